"""What a test of MultiKueue works with: a queue on the manager, and a `World` of the same name on each worker."""

import os
import signal
import uuid
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from admission.kube import resources as r
from admission.sandbox.regions import CHECK
from e2e.support.world import World, is_true, name_of


class Race:
    def __init__(self, regions, name, workers):
        self.name, self.workers, self.kubeconfig = name, workers, regions.kubeconfig
        self.east, self.west = workers.values()
        self.client = regions.manager.client
        self.manager = regions.manager

    @classmethod
    @asynccontextmanager
    async def open(cls, regions, controllers):
        name = f"t{uuid.uuid4().hex[:6]}"
        async with AsyncExitStack() as stack:
            workers = {
                region: await stack.enter_async_context(World.open(box, controllers[region], name))
                for region, box in regions.workers.items()
            }
            for world in workers.values():
                await world.set_quota(100)  # Shortens the cool-down of the loser's slot.
            race = cls(regions, name, workers)
            await race.client.create(r.NAMESPACES, {"metadata": {"name": name}})
            queue = {"metadata": {"name": "flex", "namespace": name}, "spec": {"clusterQueue": "flex"}}
            await race.client.create(r.LOCAL_QUEUES, queue)
            # Before the workers are cleaned, or the manager would send its jobs again.
            stack.push_async_callback(race._clean_up)
            yield race

    def log(self):
        return "\n".join(f"{name}:\n{world.log()[-2900:]}" for name, world in self.workers.items())

    @contextmanager
    def manager_frozen(self):
        """Not restarted: Kueue then forgets which workers it has nominated, and can accept no winner."""
        os.kill(self.manager.pids["kueue"], signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self.manager.pids["kueue"], signal.SIGCONT)

    async def queue(self, policy=None, **options):
        """The usual scene on both workers."""
        for world in self.workers.values():
            await world.queue(policy, **options)

    async def submit(self, *jobs):
        for job in jobs:
            metadata = job["metadata"] | {"namespace": self.name}
            metadata["labels"] = {"kueue.x-k8s.io/queue-name": "flex"} | metadata.get("labels", {})
            kind = r.JOBSETS if job["kind"] == "JobSet" else r.JOBS
            await self.client.create(kind, job | {"metadata": metadata})

    async def kubectl(self, *args, **options):
        return await self.manager.run_kubectl("--namespace", self.name, *args, **options)

    async def until(self, condition, seconds=40):
        return await self.east.until(condition, seconds)

    async def workload(self, job, where=lambda workload: True):
        """The manager's. The workers' copies have its name, and so their claims go by that until one has won."""

        async def find():
            for workload in await self.client.list(r.WORKLOADS, self.name):
                if workload["metadata"]["ownerReferences"][0]["name"] == job and where(workload):
                    return workload
            return None

        return await self.until(find)

    async def claim(self, world, job, *args, **options):
        """Waits until the job's claim on one worker matches, and returns its status."""
        return await world.claim(name_of(await self.workload(job)), *args, **options)

    async def winner(self, job):
        """Waits until the manager has admitted the job, and returns the worker that runs it."""
        workload = await self.workload(job, lambda each: is_true(each, "Admitted"))
        assert [check["name"] for check in workload["status"]["admissionChecks"]] == [CHECK]
        return self.workers[workload["status"]["clusterName"]]

    async def _clean_up(self):
        for resource in (r.JOBSETS, r.JOBS, r.WORKLOADS):
            for found in await self.client.list(resource, self.name):
                await self.client.delete(resource, name_of(found), self.name)

        async def withdrawn():
            return not [each for world in self.workers.values() for each in await world.list(r.WORKLOADS)]

        await self.until(withdrawn)
        await self.client.delete(r.NAMESPACES, self.name)
