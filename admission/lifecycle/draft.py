"""A decision in the making.

The steps of the lifecycle edit a copy of the claim's status and say what the check should show. `writes`
compares both with the snapshot, so a step never has to ask whether anything changed.
"""

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from admission.api import names
from admission.api.claim import (
    Capacity,
    ClaimStatus,
    Reason,
    Reference,
    Request,
)
from admission.api.core import Pod
from admission.api.policy import PolicySpec
from admission.api.times import stamp
from admission.api.workload import CheckEntry, CheckState, PodSetUpdate, Workload
from admission.demand.errors import RejectedError, UnservableError
from admission.demand.groups import Group, Member, group_of, members_of
from admission.demand.settings import JobSettings, gather_annotations, read_settings
from admission.jobs.registry import kind_of
from admission.lifecycle.actions import Action, RecordEvent
from admission.lifecycle.snapshot import Snapshot
from admission.quota.displacement import Displaceable
from admission.quota.line import Ask

_MAX_WARNINGS = 20
_NO_STATUS = ClaimStatus()


class Draft:
    def __init__(self, snapshot: Snapshot, workload: Workload, now: datetime) -> None:
        self.snapshot = snapshot
        self.workload = workload
        self.now = now
        self.kind = kind_of(workload.owner)
        self.policy = snapshot.configuration.policy if snapshot.configuration else PolicySpec()
        self.entry = workload.check(snapshot.key.check) if snapshot.configuration else None
        self.recorded = snapshot.claim.status if snapshot.claim else _NO_STATUS
        self.status = self.recorded.deep_copy()
        self.ask: Ask | None = None
        self.displaceable: Displaceable | None = None
        self.creations: list[Action] = []
        self.steps: list[Action] = []
        self.awaited_lock: str | None = None
        self.ready_first = False
        self.maintenance_at: datetime | None = None
        self.pausing = False
        self.wanted_entry: CheckEntry | None = None
        self.events: list[RecordEvent] = []
        self.wake_at: datetime | None = None

    @property
    def phase_or_reason_changed(self) -> bool:
        return (self.status.phase, self.status.reason) != (self.recorded.phase, self.recorded.reason)

    @property
    def arrival(self) -> int | None:
        return self.snapshot.claim.spec.arrival if self.snapshot.claim else self.snapshot.arrival

    @cached_property
    def members(self) -> list[Member]:
        return members_of(self.workload, self.snapshot.flavors)

    @cached_property
    def annotations(self) -> dict[str, str]:
        # Kueue copies some of the job's annotations to the Workload, once. The job's own are the newer.
        of_job = self.workload.metadata.annotations | (
            self.snapshot.job.annotations if self.snapshot.job else {}
        )
        return gather_annotations(of_job, (member.template.annotations for member in self.members))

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
        return replace(settings, renew=False, spare_nodes=0) if self.kind.why_not_restartable else settings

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
    def policy_is_broken(self) -> bool:
        return self.snapshot.configuration is None or self.snapshot.configuration.broken

    @property
    def queue_is_held(self) -> bool:
        queues = (self.snapshot.queue, self.snapshot.local_queue(self.workload.spec.queue_name))
        return any(queue.spec.held for queue in queues if queue)

    @cached_property
    def live_pods(self) -> list[Pod]:
        return [pod for pod in self.snapshot.cluster.pods_of(self.workload) if pod.live]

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

    def operator_annotation(self, key: str) -> str:
        job = self.snapshot.job
        return ((job and job.annotations.get(key)) or self.workload.metadata.annotations.get(key, "")).strip()

    def pods_declared(self, request: Request) -> int:
        """The pods of its podSets that Kueue has admitted, and does not know to have finished."""
        pod_sets = [pod_set for pod_set in self.workload.spec.pod_sets if pod_set.name in request.pod_sets]
        return sum(map(self.workload.pods_needed, pod_sets)) if pod_sets else request.count

    def group_for(self, capacity: Capacity, request: Request) -> Group:
        members = [member for member in self.members if member.name in request.pod_sets]
        return group_of(members, capacity.terms.ignored_resources)

    def set_check(self, state: CheckState, updates: tuple[PodSetUpdate, ...] = (), message: str = "") -> None:
        """Set what the Workload shows: by default, the claim's message."""
        if self.entry:
            same_state = self.entry.state is state and self.entry.last_transition_time
            self.wanted_entry = CheckEntry(
                name=self.entry.name,
                state=state,
                message=message or self.status.message,
                last_transition_time=self.entry.last_transition_time if same_state else stamp(self.now),
                pod_set_updates=updates,
            )

    def pause(self, updates: tuple[PodSetUpdate, ...]) -> None:
        self.set_check(CheckState.PENDING, updates)
        self.pausing = True

    def warn(self, reason: str, message: str) -> None:
        """Tell the job's owner something once in the claim's life."""
        if message not in self.status.warnings and len(self.status.warnings) < _MAX_WARNINGS:
            self.status.warnings.append(message)
            self.job_event(reason, message, warning=True, once=message)

    def job_event(
        self,
        reason: Reason | str,
        message: str,
        *,
        warning: bool = False,
        once: str | None = None,
        routine: bool = False,
    ) -> None:
        about = self.job_reference or self.workload_reference
        occasion = once and f"{self.snapshot.key.workload_uid}/{self.snapshot.key.check}/{once}"
        self.events.append(RecordEvent(about, str(reason), message, warning, occasion, routine))

    def workload_event(self, reason: str, message: str, *, warning: bool = False) -> None:
        self.events.append(RecordEvent(self.workload_reference, reason, message, warning))

    def reached(self, deadline: datetime) -> bool:
        """Whether the time has come. If not, the claim is looked at again when it does."""
        if self.now < deadline:
            self.wake_at = min(deadline, self.wake_at or deadline)
        return self.now >= deadline
