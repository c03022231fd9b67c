"""Each lifecycle, played by the smallest job that has it. Faults strike during `play`, not during `stage`."""

import itertools
import time

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.chaos.outcome import is_leaving, outcome_of
from e2e.support.deadlines import FALLBACK, ON_DEMAND, add_on_demand_queue, impatient
from e2e.support.jobs import job, pod, replicated
from e2e.support.renewals import (
    LIFE,
    make_due,
    on_generation,
    renewing,
)
from e2e.support.repairs import SPARE, is_whole, nodes_under, resilient_jobset
from e2e.support.tpus import (
    host,
    launcher,
    multislice,
    slices_of,
)
from e2e.support.world import uids


def _knows_its_end(status):
    return not any("endEstimated" in request for request in status["capacity"]["requests"])


class Lifecycle:
    policy = {}
    promised = ()
    # Nodes that the test itself takes away, with their pods.
    lost = ()
    slots_when_staged = 0

    def __init__(self, world, compute):
        self.world, self.compute = world, compute

    async def set_up(self):
        """Once for all the runs."""
        await self.world.queue(self.policy)
        await self.world.set_quota(5, cancelCooldownSeconds=0)

    async def stage(self):
        pass

    async def play(self):
        raise NotImplementedError

    async def outcome(self):
        return await outcome_of(self.world, self.promised, self.lost)

    async def start_job(self, manifest=None, pods=1):
        await self.world.submit(manifest or job("train"))
        running = await self.world.running_pods(pods)
        await self.world.claim("train", "Ready", where=_knows_its_end)
        return running

    async def finish_job(self):
        await self.world.claim("train", "Ready", where=lambda status: "startedAt" in status)
        await self.world.gke.finish_pods(self.world.name)
        await self.world.claim("train", "Released", "Finished")

    async def clear(self):
        """Deleting the job must free everything."""
        world = self.world
        for kind in (r.JOBSETS, r.JOBS, r.STATEFUL_SETS):
            await world.client.delete(kind, "train", world.name)

        async def gone():
            if world.claims() or await world.list(r.WORKLOADS):
                return False
            return all(map(is_leaving, await world.list(r.PODS))) and not await world.auditor.leaks()

        await world.until(gone)
        await world.gke.reset()


class Admit(Lifecycle):
    async def play(self):
        await self.start_job()


class Retry(Lifecycle):
    async def play(self):
        self.world.gke.fail_next("InternalError", "Try again.", after_acceptance=True)
        await self.start_job()


class Reject(Lifecycle):
    promised = ("RequestFailed",)

    async def play(self):
        self.world.gke.fail_next("ZoneNotSupported", "This zone has none.")
        await self.world.submit(job("train"))
        await self.world.rejected("train", "RequestFailed")


class Release(Lifecycle):
    async def stage(self):
        await self.start_job()

    async def play(self):
        await self.finish_job()


class Warn(Lifecycle):
    promised = ("NodesEnding",)

    async def stage(self):
        self.world.gke.settings.node_life_seconds = LIFE
        await self.start_job()

    async def play(self):
        await make_due(self.world, r.JOBS, "train")
        await self.world.claim("train", "Ready", "NodesEnding")


class Renew(Warn):
    policy = renewing(graceSeconds=1)
    promised = ()

    async def play(self):
        self.world.gke.settings.node_life_seconds += LIFE
        await make_due(self.world, r.JOBS, "train")
        await on_generation(self.world, "train", 2, 1)


class Repair(Lifecycle):
    """A JobSet, whose restart is not held up by the Job controller's backoff."""

    policy = renewing()
    annotations = None

    async def stage(self):
        await self.start_job(resilient_jobset("train", 2, annotations=self.annotations), pods=2)
        await self.world.claim("train", "Ready", where=is_whole)
        self.node = min(await nodes_under(self.world, "train", 2))

    async def play(self):
        await self.strike()
        await self.world.claim("train", "Ready", where=self.is_mended)
        await nodes_under(self.world, "train", 2, [self.node])

    async def strike(self):
        self.lost = [self.node]
        await self.world.gke.lose_node(self.node)

    def is_mended(self, status):
        return status["repairs"] == 1 and is_whole(status)


class Maintenance(Repair):
    policy = renewing(graceSeconds=1)

    async def strike(self):
        await self.world.gke.schedule_maintenance(self.node, time.time() + LIFE)


class Spare(Repair):
    annotations = SPARE

    def is_mended(self, status):
        return len(status["capacity"]["requests"]) == 2 and is_whole(status)


class FallbackQueue(Lifecycle):
    slots_when_staged = 1

    async def set_up(self):
        await super().set_up()
        await add_on_demand_queue(self.world)

    async def stage(self):
        await self.world.gke.add_pool(ON_DEMAND)
        self.world.gke.stock_out()
        await self.world.submit(job("train", annotations=impatient(3600, FALLBACK)))
        await self.world.claim("train", where=lambda status: "enough resources" in status["message"])

    async def play(self):
        world = self.world
        await world.client.patch(r.JOBS, "train", {"metadata": {"annotations": impatient(1)}}, world.name)
        await world.running_pods(1)
        await world.until(lambda: not world.claims())


class StatefulSet(Lifecycle):
    policy = renewing(graceSeconds=1)

    async def set_up(self):
        self.world.require_real_kueue("Pod kinds")
        await super().set_up()

    async def stage(self):
        self.world.gke.settings.node_life_seconds = LIFE
        await self.start_job(replicated("StatefulSet", 1, name="train"))

    async def play(self):
        self.world.gke.settings.node_life_seconds += LIFE
        await make_due(self.world, r.STATEFUL_SETS, "train")
        await on_generation(self.world, "train", 2, 1)


class Growth(Lifecycle):
    async def set_up(self):
        self.world.require_real_kueue("elastic jobs")
        await super().set_up()

    async def stage(self):
        await self.start_job(job("train", completions=9, annotations={"kueue.x-k8s.io/elastic-job": "true"}))
        await self.world.require_elastic("train")
        await self.world.claim("train", "Ready", where=is_whole)

    async def play(self):
        await self.world.client.patch(r.JOBS, "train", {"spec": {"parallelism": 2}}, self.world.name)
        await self.world.running_pods(2)
        await self.world.claim("train", "Ready", "Provisioned", where=_knows_its_end)


class NodeByNode(Lifecycle):
    policy = {"source": "NodeByNode"}

    async def play(self):
        await self.start_job(job("train", pod(selector={"cloud.google.com/gke-flex-start": "true"})))


class Multislice(Lifecycle):
    """Two slices of two hosts."""

    async def stage(self):
        for name in ("left", "right"):
            await self.world.gke.add_pool(NodePool.tpu_slice(name, "2x4"))

    async def play(self):
        manifest = multislice("train", 2)
        slice_job = manifest["spec"]["replicatedJobs"][0]["template"]["spec"]
        slice_job["parallelism"] = slice_job["completions"] = 2
        slice_job["template"]["spec"]["nodeSelector"]["cloud.google.com/gke-tpu-topology"] = "2x4"
        await self.start_job(manifest, pods=4)


class SliceRecovery(Lifecycle):
    policy = {"source": "DynamicSlice"}

    async def stage(self):
        settings = self.world.gke.settings
        settings.slice_forming_seconds = settings.slice_label_seconds = settings.slice_teardown_seconds = 0.1
        await self.world.gke.add_block("block")

    async def play(self):
        world = self.world
        before = uids(await self.start_job(job("train", host("2x2x1"))))
        (first,) = await slices_of(world, "train")
        await world.gke.fail_partition(first["spec"]["partitionIds"][0])
        await world.running_pods(1, lambda pod: pod["metadata"]["uid"] not in before)


class InstanceGroup(Lifecycle):
    async def set_up(self):
        self.path = self.compute.add_group(f"{self.world.name}-slice")
        self.policy = {"source": "InstanceGroup", "instanceGroup": {"groups": [self.path]}}
        await super().set_up()

    async def stage(self):
        self._earlier = len(self.compute.sizes(self.path))

    async def play(self):
        await self.start_job(launcher("train"))
        assert self.compute.group(self.path).state == "ACTIVE"
        await self.finish_job()
        await self.world.until(lambda: not self.compute.group(self.path).instances)

    async def outcome(self):
        # A size is absolute, so asking for it twice running does nothing.
        sizes = [size for size, _ in itertools.groupby(self.compute.sizes(self.path)[self._earlier :])]
        return await super().outcome() | {"sizes": sizes, "refused": list(self.compute.refused_resizes)}


LIFECYCLES = {
    "admit": Admit,
    "retry": Retry,
    "reject": Reject,
    "release": Release,
    "warn": Warn,
    "renew": Renew,
    "repair": Repair,
    "maintenance": Maintenance,
    "spare": Spare,
    "fallback-queue": FallbackQueue,
    "statefulset": StatefulSet,
    "growth": Growth,
    "node-by-node": NodeByNode,
    "multislice": Multislice,
    "slice-recovery": SliceRecovery,
    "instance-group": InstanceGroup,
}
