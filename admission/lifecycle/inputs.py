"""What a decision may read. A function that takes `Inputs` answers a question, and changes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.claim import ClaimStatus, Reference
from admission.api.core import ChildJob, Pod
from admission.api.policy import HandoverMethod, PolicySpec
from admission.api.workload import Workload
from admission.demand.errors import RejectedError, UnservableError
from admission.demand.groups import Group, Member, group_of, members_of
from admission.demand.settings import JobSettings, gather_annotations, may_restart, read_settings
from admission.jobs.registry import kind_of
from admission.lifecycle.multikueue.view import with_pod_pause
from admission.lifecycle.snapshot import Snapshot

_NO_STATUS = ClaimStatus()


def has_run(status: ClaimStatus) -> bool:
    return bool(
        status.started_at or status.resuming or status.renewals or status.repairs or status.ran_before
    )


class Inputs:
    def __init__(self, snapshot: Snapshot, workload: Workload, now: datetime) -> None:
        self.snapshot = snapshot
        self.now = now
        self.kind = kind_of(workload.owner)
        self.recorded = snapshot.claim.status if snapshot.claim else _NO_STATUS
        """The claim's status as it is stored."""
        self.has_won = workload.dispatched and workload.admitted
        """The job is on this MultiKueue worker, and is taken away if its Workload is no longer admitted."""
        if self.has_won:
            workload = with_pod_pause(workload, self.recorded, snapshot.key.check)
        self.workload = self.kind.with_true_counts(workload, self.children)
        self.policy = snapshot.configuration.policy if snapshot.configuration else PolicySpec()
        self.entry = workload.check(snapshot.key.check) if snapshot.configuration else None
        self.status = self.recorded.deep_copy()
        """The claim's status, with what this decision has changed so far."""

    @property
    def arrival(self) -> int | None:
        return self.snapshot.claim.spec.arrival if self.snapshot.claim else self.snapshot.arrival

    @cached_property
    def members(self) -> list[Member]:
        return members_of(self.workload, self.snapshot.flavors)

    @cached_property
    def annotations(self) -> dict[str, str]:
        return gather_annotations(
            self.job_annotations, (member.template.annotations for member in self.members)
        )

    @cached_property
    def ignored(self) -> dict[str, RejectedError]:
        """A job that is under way does without its invalid annotations: a typo must not cost it its training."""
        found = {}
        if self.running or self.recorded.resuming or self.recorded.handover:
            for key, value in self.annotations.items():
                try:
                    read_settings({key: value}, self.policy)
                except RejectedError as error:
                    found[key] = error
        return found

    @cached_property
    def settings(self) -> JobSettings:
        settings = read_settings(
            {k: v for k, v in self.annotations.items() if k not in self.ignored}, self.policy
        )
        if names.RENEW_ANNOTATION in self.ignored:
            settings = replace(
                settings, renew=bool(self.recorded.capacity and self.recorded.capacity.renewing)
            )
        return (
            replace(settings, renew=False, spare_nodes=0, auto_spares=False)
            if self.kind.why_not_restartable
            else settings
        )

    @cached_property
    def valid_settings(self) -> JobSettings | None:
        """None if they cannot be read at all, as when the pod templates disagree."""
        try:
            return self.settings
        except UnservableError:
            return None

    @property
    def running(self) -> bool:
        """Whether the job's pods may be on its capacity."""
        workload = self.workload
        return workload.admitted or self.status.grows_under(workload)

    @property
    def suspendable(self) -> bool:
        return self.kind.suspendable and self.snapshot.job is not None

    @property
    def may_stop(self) -> bool:
        """Whether our check can stop the job, and the job would come back."""
        return self.entry is not None and not self.kind.why_not_restartable

    @property
    def may_pause(self) -> bool:
        """Whether the job can be stopped and keep its quota. Only a new reservation moves pods that Kueue placed."""
        workload = self.workload
        pausable = self.suspendable and not (workload.elastic or workload.placed_by_kueue)
        if pausable and workload.dispatched:
            updates = self.entry.pod_set_updates if self.entry else ()
            pausable = bool(updates) and all(
                names.DISPATCHED_LABEL in each.labels and self.lasting_label([each.name]) for each in updates
            )
            # Pods that get no nodes from us run on through the pause, and may exit when they lose their peers.
            fatal = self.snapshot.job.fatal_failures if self.snapshot.job else {}
            fragile = fatal.keys() - {each.name for each in updates}
            pausable &= not any(child.role in fragile and not child.ended for child in self.children)
        return pausable and self.policy.recycling.handover is HandoverMethod.PAUSE

    def lasting_label(self, pod_sets: Collection[str]) -> str | None:
        """The label that these pods select for good, as Kueue lets nothing change them while they are admitted."""
        updates = self.entry.pod_set_updates if self.entry and self.has_won else ()
        labels = (each.node_selector.get(names.CAPACITY_LABEL) for each in updates if each.name in pod_sets)
        return next(labels, None)

    @property
    def keeps_its_label(self) -> bool:
        """Whether the job's pods select the same label on all the sets of nodes that it will have."""
        return self.workload.elastic or bool(
            self.lasting_label([each.name for each in self.workload.spec.pod_sets])
        )

    @property
    def keeps_pods_off(self) -> bool:
        """Whether a job that stays admitted is being paused, or has been."""
        stop = self.status.handover
        stopping = stop is not None and stop.stopping_since and stop.method is HandoverMethod.PAUSE
        return self.has_won and bool(stopping or self.status.pods_paused)

    @property
    def stop_is_refused(self) -> bool:
        return self.refused("Workload") or (self.has_won and self.refused("Pod"))

    @property
    def policy_is_broken(self) -> bool:
        return self.snapshot.configuration is None or self.snapshot.configuration.broken

    @property
    def queue_is_held(self) -> bool:
        if self.has_won:
            return False  # A Hold does nothing to a Workload that stays admitted.
        queues = (self.snapshot.queue, self.snapshot.local_queue(self.workload.spec.queue_name))
        return any(queue.spec.held for queue in queues if queue)

    @cached_property
    def children(self) -> Sequence[ChildJob]:
        job = self.snapshot.job
        return self.snapshot.cluster.children_of_jobset(job) if job and job.roles else ()

    @cached_property
    def pods(self) -> Sequence[Pod]:
        """The job's own. A copy of one of its Jobs, made to debug it, has the same labels."""
        pods, job = self.snapshot.cluster.pods_of(self.workload), self.snapshot.job
        if self.has_won and self.recorded.pods_paused:
            pods = [pod for pod in pods if pod.node]  # The others wait for the pause to end.
        if not (pods and job and self.kind.suspendable):
            return pods
        owners = {job.uid, *(child.uid for child in self.children)}
        # A pod that is being deleted can outlive its Job.
        return [pod for pod in pods if pod.owner_uid in owners or pod.deleting]

    @cached_property
    def live_pods(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.live]

    @property
    def has_run(self) -> bool:
        """Whether the job has shown that it can be served. Nothing that fails rejects it from then on."""
        return has_run(self.status)

    @property
    def kueue_is_stuck(self) -> bool:
        """Whether finished pods have been made anew. Kueue keeps failing to record that, and then never suspends."""
        stated = self.snapshot.workload.status.reclaimable_pods if self.snapshot.workload else ()
        return sum(each.count for each in stated) > sum(
            each.count for each in self.workload.status.reclaimable_pods
        )

    def may_restart(self, capacity: Capacity) -> bool:
        """Whether the job resumes from a checkpoint, so that it may be stopped to change its nodes."""
        if not self.may_stop:
            return False
        if self.valid_settings is None or self.policy_is_broken:
            # Settings that cannot be read neither start nor stop what was asked for before.
            return bool(capacity.renewing)
        return may_restart(self.valid_settings, self.policy)

    def in_use(self, capacity: Capacity) -> bool:
        return capacity is self.status.capacity and self.running

    def refused(self, kind: str) -> bool:
        """Whether the last write to an object of this kind was refused."""
        return any(each.kind == kind for each in self.snapshot.refusals)

    def reached(self, deadline: datetime) -> bool:
        return self.now >= deadline

    @property
    def execution_seconds_left(self) -> int | None:
        """The longest that the job can run once it is next admitted."""
        job = self.snapshot.job
        limits = (self.workload.execution_seconds_left(self.now), job.deadline_seconds if job else None)
        return min((limit for limit in limits if limit is not None), default=None)

    @property
    def workload_reference(self) -> Reference:
        metadata = self.workload.metadata
        return Reference(
            api_version=f"{names.KUEUE_GROUP}/v1beta2", kind="Workload", name=metadata.name, uid=metadata.uid
        )

    @property
    def job_reference(self) -> Reference | None:
        owner = self.workload.owner
        return Reference.model_validate(owner.model_dump()) if owner else None

    @cached_property
    def job_annotations(self) -> dict[str, str]:
        # Kueue copies some of the job's annotations to the Workload, once. The job's own are the newer.
        return self.workload.metadata.annotations | (
            self.snapshot.job.annotations if self.snapshot.job else {}
        )

    def operator_annotation(self, key: str) -> str:
        return self.job_annotations.get(key, "").strip()

    def pods_declared(self, request: Request) -> int:
        """The pods of its podSets that Kueue has admitted, and does not know to have finished."""
        pod_sets = [pod_set for pod_set in self.workload.spec.pod_sets if pod_set.name in request.pod_sets]
        return sum(map(self.workload.pods_needed, pod_sets)) if pod_sets else request.count

    def group_for(self, capacity: Capacity, request: Request) -> Group:
        members = [member for member in self.members if member.name in request.pod_sets]
        return group_of(members, capacity.terms.ignored_resources)
