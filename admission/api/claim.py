"""CapacityClaim: all that flexkeeper knows about one Workload under one AdmissionCheck."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Self

from pydantic import AwareDatetime

from admission.api.base import Metadata, Model
from admission.api.capacity import Capacity, Request
from admission.api.conditions import Conditions, ConditionType, StatusCondition
from admission.api.health import CrashHistory, NodeIssueRecord, ReportedNode
from admission.api.phases import WITH_NODES, Phase
from admission.api.policy import HandoverMethod
from admission.api.upgrade import upgrade
from admission.api.usage import Usage
from admission.api.workload import Workload


class Reference(Model):
    api_version: str
    """Its group and version."""
    kind: str
    """Its kind."""
    name: str
    """Its name, in the claim's namespace."""
    uid: str
    """Its UID."""


class Setback(Model):
    reason: str
    """The kind of failure."""
    message: str
    """What happened, and what to do."""
    at: AwareDatetime
    """When it was seen."""
    retry_at: AwareDatetime
    """Nothing more is asked for before this."""
    since: AwareDatetime | None = None
    """When failures of this kind began, if it is not the first."""
    generation: int | None = None
    """The generation of the capacity that failed."""
    pools: list[str] | None = None
    """The node pools that were full."""
    occupancy: int | None = None
    """Nodes and queued requests in those pools at the time. When there are fewer, the wait ends early."""
    pools_missing: int | None = None
    """How many more pools the job's slices need. If set, occupancy counts the pools that others use."""
    needs_admin: bool | None = None
    """It will not pass by itself."""


class Quarantine(Model):
    assets: list[str]
    """Partitions that a failure is put down to."""
    until: AwareDatetime
    """No claim is given them before this."""


class Handover(Model):
    reason: str
    """Why the job is stopped."""
    method: HandoverMethod
    """How."""
    stop_at: AwareDatetime
    """When. Running pods have it in their flexkeeper.dev/handover-at annotation."""
    stopping_since: AwareDatetime | None = None
    """When the stop began. From here on it is seen through."""
    keep_until: AwareDatetime | None = None
    """The deadline for what is kept across the stop."""
    turn: str | None = None
    """Only one claim at a time has a handover with this name."""
    released: bool | None = None
    """Whether the old capacity has been given up."""
    postponed: bool | None = None
    """The grace has begun again, as the pods had not been told."""


class PodPause(Model):
    since: AwareDatetime
    """When the last of its pods was deleted."""
    until: AwareDatetime | None = None
    """When its pods were given nodes again. Absent while they are Pending."""


class Budget(Model):
    deliveries: int = 0
    """Sets of nodes that were lost or given up before the job had made progress on them."""
    restarts: int = 0
    """Stops for a repair since it last made progress."""
    at: AwareDatetime
    """When the latest of either was counted."""
    on_trial: list[str] | None = None
    """The requests that have come, and on which it has yet to make progress."""
    retry_at: AwareDatetime | None = None
    """Nothing more is bought before this."""
    restart_at: AwareDatetime | None = None
    """The job is not stopped for another repair before this."""


class StallCause(StrEnum):
    WAITING = "Waiting"
    REPAIR = "Repair"
    CRASHES = "Crashes"
    PREEMPTION = "Preemption"
    HANDOVER = "Handover"


class StallReason(StrEnum):
    STOPPED = "Stopped"
    STARTING = "Starting"
    NODE_LOST = "NodeLost"
    EARLIER_STAGE = "EarlierStage"
    PODS_MISSING = "PodsMissing"
    POD_UNSCHEDULED = "PodUnscheduled"
    POD_CANNOT_START = "PodCannotStart"
    POD_CRASHED = "PodCrashed"
    POD_NOT_READY = "PodNotReady"
    POD_STUCK = "PodStuck"


class Stall(Model):
    since: AwareDatetime
    """When the job stopped training, or when the cause last changed."""
    cause: str
    """What the time counts under: Waiting, Repair, Crashes, Preemption or Handover."""
    reason: str
    """What is in the way, in a word."""
    message: str = ""
    """What is in the way, if it is a pod."""
    pod: str | None = None
    """The first pod that is concerned."""
    node: str | None = None
    """That pod's node."""


class Eviction(Model):
    reason: str
    """Kueue's reason, such as Preempted."""
    message: str = ""
    """Kueue's message, which names the Workload that preempted the job."""


class ClaimSpec(Model):
    workload: Reference
    """The Workload that owns this claim."""
    admission_check: str
    """The AdmissionCheck that it answers."""
    job: Reference | None = None
    """The Workload's owner."""
    arrival: int | None = None
    """The Workload's resource version when it was first seen. It orders the jobs of one second."""
    dispatched: bool | None = None
    """A MultiKueue manager has sent the Workload."""


class ClaimStatus(Model):
    phase: Phase = Phase.WAITING
    """Where the claim stands."""
    # Not the enum: a release must be able to read the reasons of the next one after a rollback.
    reason: str = ""
    """Why, in a word."""
    message: str = ""
    """Why, and what to do."""
    asked: str | None = None
    """What was asked for, for people."""
    expires_at: AwareDatetime | None = None
    """When the first of the job's nodes ends, or is stopped for maintenance."""
    renews_at: AwareDatetime | None = None
    """When fresh nodes are asked for. Absent if the job does not renew."""
    lost_nodes: int | None = None
    """Nodes that the job has lost, and that have not been replaced yet."""
    reservation: str | None = None
    """Identifies the Kueue quota reservation that the capacity is for."""
    waiting_since: AwareDatetime | None = None
    """When the present wait for capacity began."""
    grants: int = 0
    """Requests granted so far, which numbers their names."""
    failures: int = 0
    """Transient failures since capacity last came. They count against backoffLimitCount."""
    waits: int = 0
    """Failures since then that cost no retry. They only lengthen the backoff."""
    setback: Setback | None = None
    """The latest failure."""
    other_setback: Setback | None = None
    """The successor's latest failure if the setback is the capacity's, or the other way round."""
    capacity: Capacity | None = None
    """What the job runs on, or waits for."""
    successor: Capacity | None = None
    """What the running job will move to."""
    handover: Handover | None = None
    """A stop of the job that flexkeeper has announced or begun."""
    pod_pause: PodPause | None = None
    """The latest pause of a job on a MultiKueue worker, through which its Workload stays admitted."""
    rejected_everywhere: bool | None = None
    """On a MultiKueue worker, the rejection ends the job. Otherwise other regions may still serve it."""
    resuming: bool | None = None
    """The job was stopped by a handover, and goes first in line."""
    growing: bool | None = None
    """The elastic job runs on the capacity, and this larger Workload of it is not admitted yet."""
    admitted_pods: dict[str, int] | None = None
    """How many pods of each podSet an elastic job was last admitted with."""
    renewals: int = 0
    """How often the job has left nodes that were ending. It counts against maxRenewals."""
    max_renewals: int | None = None
    """The policy's cap on that, for people who may not read the policy."""
    repairs: int = 0
    """How often it was stopped to change nodes for another cause, such as a lost node or maintenance."""
    fall_backs: int = 0
    """How often Kueue was asked to choose afresh during this wait."""
    quarantines: list[Quarantine] = []
    """Hardware that failed under this claim."""
    warnings: list[str] = []
    """What the job's owner has been warned of."""
    current_warnings: list[str] | None = None
    """Those of the warnings that go when their cause does."""
    usage: Usage | None = None
    """The time and the accelerators that the job has used. flexkeeper explain brings them up to now."""
    conditions: Conditions = []
    """Ready is true while the job has all of its capacity. InLine, Degraded, Expiring, Blocked and Revoked are
    listed only while they are true."""
    conditions_for: str | None = None
    """The phase and reason with which the conditions were written. If it differs, an earlier release wrote last."""
    ran_before: bool | None = None
    """The job has run on this MultiKueue worker, under an earlier copy of its Workload."""
    started_at: AwareDatetime | None = None
    """When the job first trained."""
    training_since: AwareDatetime | None = None
    """Since when all of its pods that are due to run have been Ready. Absent while one is not."""
    stall: Stall | None = None
    """Why it does not train."""
    eviction: Eviction | None = None
    """Why Kueue has taken the job's quota, until it reserves quota again."""
    node_issues: list[NodeIssueRecord] | None = None
    """What is wrong with the job's nodes, up to 64 issues."""
    recent_losses: dict[str, AwareDatetime] | None = None
    """When each node that was lost within the last day stopped being Ready."""
    crashes: CrashHistory | None = None
    """The latest failures of the job's pods."""
    reported_nodes: list[ReportedNode] | None = None
    """The nodes that a person or a pod has named as bad. They count against maxReportsPerDay."""
    budget: Budget | None = None
    """What has been bought and restarted without progress."""
    displacements: int | None = None
    """How often the job's requests were cancelled for another job during this wait."""

    def condition(self, kind: ConditionType) -> StatusCondition | None:
        """The condition, if it is true."""
        return next((each for each in self.conditions if each.type == kind and each.status == "True"), None)

    @property
    def runs(self) -> bool:
        """Whether the job was last known to be running on the capacity."""
        stopping = self.resuming or (self.handover and self.handover.stopping_since)
        return self.phase in WITH_NODES and not stopping

    @property
    def pods_paused(self) -> bool:
        return self.pod_pause is not None and self.pod_pause.until is None

    def grows_under(self, workload: Workload) -> bool:
        return bool(self.growing) and workload.holds_quota and self.reservation == workload.reservation

    def capacities(self) -> Iterator[Capacity]:
        return filter(None, (self.capacity, self.successor))

    def requests(self) -> Iterator[Request]:
        for capacity in self.capacities():
            yield from capacity.requests


class CapacityClaim(Model):
    """The capacity of one Workload under one AdmissionCheck. flexkeeper writes it; people read it."""

    metadata: Metadata
    spec: ClaimSpec
    """Whose capacity this is."""
    status: ClaimStatus = ClaimStatus()
    """What has been asked for and what has come. Not a subresource, so that one write records a decision."""

    @classmethod
    def read(cls, raw: object) -> Self:
        claim = super().read(raw)
        upgrade(claim.status, claim.metadata.creation_timestamp)
        return claim
