"""What large jobs cost: memory for a hundred that wait, and the slowest /healthz while the largest are read."""

from admission.kube.client import Json
from benchmarks.driver import (
    OURS,
    Arena,
    cpu_seconds,
    for_each,
    jobs,
    resident_mib,
    set_limit,
    template,
    until_quiet,
)
from benchmarks.stage import probing, stage, until_waiting

_WAITING, _HUGE = 100, 2


def _bulky(job: str) -> Json:
    """100 kB of small values, which is the dearest kind to parse."""
    body = template(job)
    # Not env, for whose every entry the API server would spend its time on managed fields.
    sources = [{"configMapRef": {"name": f"{job}-{n * 7919:x}"}} for n in range(2400)]
    body["spec"]["containers"][0]["envFrom"] = sources
    return body


def _huge(job: str) -> Json:
    body = template(job)
    sidecar = {"image": "x", "resources": {"requests": {"cpu": "1m"}}}
    body["spec"]["containers"] += [{"name": f"c{n}"} | sidecar for n in range(14_000)]
    return body


async def report() -> None:
    async with stage(real_kueue=False) as (sandbox, controller), Arena.open(sandbox.client, OURS) as arena:
        await set_limit(sandbox.client, 0)
        await until_quiet(controller.process.pid)
        before = resident_mib(controller.process.pid)
        async with probing(controller) as extremes:
            await for_each(jobs(_WAITING), lambda job: arena.submit(job, _bulky(job), reserve=True))
            await until_waiting(controller, _WAITING)
            await until_quiet(controller.process.pid, seconds=5, share=0.02)
        print(f"{_WAITING} waiting jobs of 100 kB: at most {extremes.most_mib - before:.0f} MiB more")
        await controller.restart()
        async with probing(controller) as extremes:
            await until_waiting(controller, _WAITING)
            await until_quiet(controller.process.pid)
        print(f"The same after a restart: at most {extremes.most_mib - before:.0f} MiB more", flush=True)

        async with probing(controller) as extremes:
            cpu = cpu_seconds(controller.process.pid)
            await for_each(jobs(_HUGE, _WAITING), lambda job: arena.submit(job, _huge(job), reserve=True))
            await until_waiting(controller, _WAITING + _HUGE)
            await until_quiet(controller.process.pid)
        print(
            f"{_HUGE} jobs of 14,000 containers at once: slowest /healthz {extremes.slowest_answer:.2f} s, "
            f"{(cpu_seconds(controller.process.pid) - cpu) / _HUGE:.2f} s of CPU each"
        )
