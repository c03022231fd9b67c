"""Kueue's scheduler, for one ClusterQueue: finite quota, priorities, preemption and stopped queues."""

from collections import defaultdict

from admission.api.core import Job
from admission.api.kueue import ClusterQueue, ClusterQueueSpec, LocalQueue, Named, QueueSpec
from admission.api.workload import Workload
from admission.demand.likeness import waits_among
from admission.simulation.agenda import Agenda, Soon
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.dispatched_job import DispatchedJob
from admission.simulation.job import BatchJob
from admission.simulation.queued_job import FALLBACK_QUEUE, QUEUE, QueuedJob
from admission.simulation.scenario import Scenario

_FALLBACK = LocalQueue(metadata=Named(name=FALLBACK_QUEUE))


class Kueue:
    def __init__(self, agenda: Agenda, cluster: SimulatedCluster, scenario: Scenario) -> None:
        self._agenda, self._cluster, self._scenario = agenda, cluster, scenario
        self.jobs: dict[str, QueuedJob] = {}
        self.queue = ClusterQueue(metadata=Named(name=QUEUE))
        self._local_queues: defaultdict[str, LocalQueue] = defaultdict(
            lambda: LocalQueue(metadata=Named(name=QUEUE))
        )
        self.schedule_soon = Soon(agenda, self._schedule)

    def submit(self, job: BatchJob) -> None:
        seconds = self._scenario.pods_ready_seconds
        kind = DispatchedJob if job.spec.dispatched else QueuedJob
        self.jobs[job.name] = kind(self._agenda, self._cluster, job, seconds, self.schedule_soon)
        self.schedule_soon()

    def local_queue(self, namespace: str, name: str) -> LocalQueue | None:
        return {QUEUE: self._local_queues[namespace], FALLBACK_QUEUE: _FALLBACK}.get(name)

    def like_jobs(self, workload: Workload) -> list[tuple[Workload, Job]]:
        group = waits_among(workload)
        alike = (
            each for each in self.jobs.values() if each.workloads and waits_among(each.workload) == group
        )
        return [(each.workload, each.job.view) for each in alike]

    def stop_policy_of(self, job: QueuedJob) -> str:
        specs = (self.queue.spec, self._local_queues[job.workload.metadata.namespace].spec)
        return max((spec.stop_policy for spec in specs if spec.held), default="None")

    def set_stop_policy(self, policy: str, namespace: str | None = None) -> None:
        """Of the ClusterQueue, or of a namespace's LocalQueue."""
        named = Named(name=QUEUE)
        if namespace:
            self._local_queues[namespace] = LocalQueue(metadata=named, spec=QueueSpec(stop_policy=policy))
        else:
            self.queue = ClusterQueue(metadata=named, spec=ClusterQueueSpec(stop_policy=policy))
        for name in self.jobs:
            self._cluster.changed(name)
        self.schedule_soon()

    def has_room(self, nodes: int) -> bool:
        quota = self._scenario.kueue_nodes
        return quota is None or nodes + sum(each.job.spec.nodes for each in self._holders()) <= quota

    def _holders(self) -> list[QueuedJob]:
        return [
            each
            for each in self.jobs.values()
            if not each.job.outcome and each.workload.reserved and each.workload.spec.queue_name == QUEUE
        ]

    def _schedule(self) -> None:
        for holder in self._holders():
            self._follow_stop_policy(holder)
        now = self._agenda.seconds
        pending = [each for each in self.jobs.values() if each.pending and each.requeue_at <= now]
        for each in sorted(pending, key=lambda each: (-each.job.spec.priority, each.queued_at)):
            if each.workload.spec.queue_name != QUEUE:
                each.reserve()
            elif self.stop_policy_of(each) != "None":
                continue
            elif self.has_room(each.job.spec.nodes):
                each.reserve()
            elif self._preempt_for(each):
                return

    def _follow_stop_policy(self, holder: QueuedJob) -> None:
        policy = self.stop_policy_of(holder)
        if policy == "None" or not holder.workload.holds_quota:
            return
        if not (holder.workload.admitted or holder.growing):
            holder.unreserve()
        elif policy == "HoldAndDrain":
            holder.evict("ClusterQueueStopped" if self.queue.spec.held else "LocalQueueStopped")

    def _preempt_for(self, preemptor: QueuedJob) -> bool:
        spec, victims, freed = preemptor.job.spec, [], 0
        lower = [each for each in self._holders() if each.job.spec.priority < spec.priority]
        for each in sorted(lower, key=lambda each: (each.workload.holds_quota, each.job.spec.priority)):
            victims.append(each)
            freed += each.job.spec.nodes
            if self.has_room(spec.nodes - freed):
                uid = preemptor.workload.metadata.uid
                message = f"Preempted to accommodate a workload (UID: {uid}) due to prioritization in the ClusterQueue"
                for victim in reversed(victims):
                    # Kueue spares those whose quota the later ones have made unnecessary.
                    if self.has_room(spec.nodes - freed + victim.job.spec.nodes):
                        freed -= victim.job.spec.nodes
                    else:
                        victim.evict("Preempted", message)
                return True
        return False
