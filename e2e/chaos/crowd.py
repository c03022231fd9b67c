"""A scene with something to lose: a running job, a full quota, and a line behind it."""

from admission.kube import resources as r
from e2e.support.jobs import job
from e2e.support.world import evictions_of, uids

LIMIT, JOBS = 2, 6


class Crowd:
    def __init__(self, world):
        self.world = world

    @classmethod
    async def gather(cls, world):
        crowd = cls(world)
        await world.queue()
        await world.set_quota(LIMIT)
        world.gke.set_quota(LIMIT)
        await world.submit(job("running"))
        crowd.pods = await world.running_pods(1)
        world.gke.stock_out()
        await world.submit(*(job(f"train-{n}") for n in range(JOBS - 1)))
        await world.phases(Ready=1, Provisioning=LIMIT, Waiting=JOBS - 1 - LIMIT)
        await world.in_googles_queue(LIMIT)
        return crowd

    @property
    def queued(self):
        return sorted(self.world.claims("Provisioning"))

    async def all_run(self, *, lost_requests=0):
        """With stock, every job runs: on one request each, within the quota, and never evicted."""
        world = self.world
        world.gke.restock()

        async def admitted():
            return len(await world.list(r.PODS)) == JOBS

        await world.until(admitted, seconds=150)
        assert uids(await world.running_pods(JOBS)) > uids(self.pods)
        assert len(world.gke.record.requests) == JOBS + lost_requests
        assert world.gke.record.overflows == []
        assert sum(map(evictions_of, await world.list(r.WORKLOADS))) == 0
        assert not any(status["failures"] for status in world.claims().values())
