"""A Workload near the largest that the API server stores."""

import asyncio

import aiohttp

from e2e.support.jobs import pod, workload

# As long as the shipped liveness probe waits.
PROBE = aiohttp.ClientTimeout(total=5)


async def test_healthz_answers_and_other_jobs_start_while_a_huge_workload_is_served(world, controller):
    await world.queue()
    huge = pod()
    huge["spec"]["containers"][0]["envFrom"] = [{"configMapRef": {"name": f"c{n}"}} for n in range(25_000)]
    huge["spec"]["containers"] += [{"name": f"c{n}", "image": "x"} for n in range(1000)]

    async def serve():
        await world.submit(workload("huge", huge), workload("small"))
        await world.admitted("small", "huge")

    async with (
        aiohttp.ClientSession(timeout=PROBE, raise_for_status=True) as http,
        asyncio.TaskGroup() as group,
    ):
        serving = group.create_task(serve())
        while not serving.done():
            async with http.get(f"{controller.url}/healthz"):
                await asyncio.wait([serving], timeout=0.1)
