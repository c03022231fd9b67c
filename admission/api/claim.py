"""CapacityClaim: all that flexkeeper knows about one Workload under one AdmissionCheck."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Self

from pydantic import AwareDatetime

from admission.api.base import Metadata, Model
from admission.api.conditions import Conditions, ConditionType, StatusCondition
from admission.api.health import CrashHistory, NodeIssueRecord, ReportedNode
from admission.api.names import SourceName
from admission.api.policy import DetailSelector, HandoverMethod
from admission.api.upgrade import upgrade
from admission.api.usage import Usage
from admission.api.workload import Workload


class Phase(StrEnum):
    WAITING = "Waiting"
    """Nothing has been asked of Google yet."""
    PROVISIONING = "Provisioning"
    """Capacity has been asked for, and has not all come."""
    BACKING_OFF = "BackingOff"
    """A request failed, and another follows. The job keeps its Kueue quota and its place in line."""
    READY = "Ready"
    """The job may run. That does not say whether it trains."""
    RENEWING = "Renewing"
    """The job runs on while other nodes are sought."""
    HANDING_OVER = "HandingOver"
    """The job has been given notice or has been stopped, and starts again by itself."""
    REJECTED = "Rejected"
    """Kueue deactivates the job."""
    RELEASED = "Released"
    """The claim holds nothing."""


WITH_NODES = (Phase.READY, Phase.RENEWING, Phase.HANDING_OVER)
"""The phases of a job that has been given its nodes."""


class Reason(StrEnum):
    # Waiting
    WAITING_FOR_SLOT = "WaitingForSlot"
    """The job is in line for Google's request quota."""
    WAITING_FOR_HARDWARE = "WaitingForHardware"
    """No suitable TPU partition or instance group is free."""
    WAITING_FOR_OTHER_JOBS = "WaitingForOtherJobs"
    """Another job is leaving nodes that suit this one, or like jobs may be about to join it. This is brief."""
    CHECK_INACTIVE = "CheckInactive"
    """The AdmissionCheck or its policy is broken."""
    FLAVOR_MISSING = "FlavorMissing"
    """The job's ResourceFlavor does not exist."""
    PARTIAL_SLICE = "PartialSlice"
    """Kueue reserved quota for only part of a TPU slice. The job is requeued every five minutes."""
    UNSUPPORTED = "Unsupported"
    """The job's pods could not be sent to any nodes, so none are requested."""
    # Provisioning
    WAITING_FOR_CAPACITY = "WaitingForCapacity"
    """The request is in Google's queue."""
    NOT_PLACED = "NotPlaced"
    """GKE has found no node pool for the request so far."""
    FORMING = "Forming"
    """A dynamic Slice is forming."""
    WAITING_FOR_NODES = "WaitingForNodes"
    """The nodes have come, and are starting."""
    # BackingOff, and the cause of a request's failure
    RESIZE_QUOTA_EXCEEDED = "ResizeQuotaExceeded"
    """Google's request quota was full. This costs no retry."""
    CLOUD_QUOTA_EXCEEDED = "CloudQuotaExceeded"
    """Another of Google's quotas, such as that for GPUs, is full. This costs no retry."""
    POOL_FULL = "PoolFull"
    """The node pool or the cluster is at its maximum size. This costs no retry."""
    POOL_BACKING_OFF = "PoolBackingOff"
    """GKE has backed off the node pool after a failure. This costs no retry."""
    DISPLACED = "Displaced"
    """A more urgent job took the slot. This costs no retry."""
    REQUEST_DELETED = "RequestDeleted"
    """Something else deleted the request. This costs no retry."""
    CREATE_FAILED = "CreateFailed"
    """The API server refused the request or its template. A new job is rejected only if that is invalid."""
    BOOKING_EXPIRED = "BookingExpired"
    """The nodes came, but the job did not start in time. This costs no retry."""
    REQUEST_FAILED = "RequestFailed"
    """The request failed in another way. This costs a retry, unless the cause passes by itself."""
    CAPACITY_LOST = "CapacityLost"
    """Nodes, a Slice or an instance group failed, and are being replaced. This costs no retry."""
    NO_PROGRESS = "NoProgress"
    """Sets of nodes came and the job did not train on them, so nothing is bought for a time."""
    WRITE_REFUSED = "WriteRefused"
    """The API server refuses a write that the job needs."""
    HOLD_EXPIRED = "HoldExpired"
    """Nodes stood idle for too long, and were released. This costs no retry."""
    # Ready
    PROVISIONED = "Provisioned"
    """All of the job's capacity exists."""
    SLOTS_GRANTED = "SlotsGranted"
    """The job has its slots, and GKE adds nodes one by one while its pods are pending."""
    NOTHING_NEEDED = "NothingNeeded"
    """No podSet needs capacity."""
    NODES_ENDING = "NodesEnding"
    """The job's nodes end soon, and no fresh ones have come."""
    RENEWAL_FAILED = "RenewalFailed"
    """No successor could be had. The job asks again every hour, and is stopped before its nodes end."""
    NODE_LOST = "NodeLost"
    """The job has lost a node. It does not renew, or its repair waits for a Hold or a backoff."""
    MAINTENANCE = "Maintenance"
    """Google will soon stop one of the job's nodes."""
    GROWING = "Growing"
    """An elastic job runs, and its added pods wait for nodes."""
    # Renewing
    QUEUE_HELD = "QueueHeld"
    """The job's queue is on Hold, so it cannot start or move. What it has is kept for a time."""
    RACES_AGAIN = "RacesAgain"
    """The job cannot be moved within its MultiKueue worker, so it is requeued, and races in all regions again."""
    # HandingOver, besides NodesEnding and CapacityLost. Renewing has the reasons of the three waiting phases.
    SUCCESSOR_READY = "SuccessorReady"
    """Fresh nodes are ready, and the job moves to them."""
    FALLING_BACK = "FallingBack"
    """An earlier flavor has room, so Kueue chooses afresh."""
    RENEWAL_REQUESTED = "RenewalRequested"
    """Someone ran `flexkeeper renew`, and the nodes end before fresh ones have come."""
    OTHER_CHECK = "OtherCheck"
    """Another check of flexkeeper's stopped the job, and these nodes are kept."""
    # Rejected
    PREFLIGHT_FAILED = "PreflightFailed"
    """The job was rejected by the preflight rule that the message names."""
    OUTLASTS_NODES = "OutlastsNodes"
    """The job was rejected, as the policy forbids an execution limit beyond the nodes' life."""
    INVALID_ANNOTATION = "InvalidAnnotation"
    """An annotation is missing, malformed or out of range. A job that has run is not rejected for it."""
    INVALID_WORKLOAD = "InvalidWorkload"
    """The job was rejected, as a field cannot be read or its pods do not fill whole slices."""
    POD_SET_CONFLICT = "PodSetConflict"
    """The job was rejected, as its pod template sets a key that flexkeeper must set."""
    EXCEEDS_QUOTA = "ExceedsQuota"
    """The job needs more slots than the limit or a cap allows. It waits, and smaller jobs pass it."""
    POOL_TOO_SMALL = "PoolTooSmall"
    """The job was rejected, as it does not fit the node pool even when that is empty."""
    RETRIES_EXHAUSTED = "RetriesExhausted"
    """The job was rejected after too many failed requests."""
    WAIT_LIMIT_EXCEEDED = "WaitLimitExceeded"
    """The job was rejected, as nothing came within its own or the policy's wait limit."""
    CAPACITY_REVOKED = "CapacityRevoked"
    """The job was rejected, as its nodes ended while it ran."""
    # Released
    FINISHED = "Finished"
    """The job has ended, or an elastic job has grown and has another claim."""
    EVICTED = "Evicted"
    """Kueue preempted or stopped the job. After a pods-ready timeout its nodes are kept."""
    CHECK_REMOVED = "CheckRemoved"
    """The check no longer applies to the job."""
    CHANGED_QUEUE = "ChangedQueue"
    """The job is moving to its fallback queue."""


class Reference(Model):
    api_version: str
    """Its group and version."""
    kind: str
    """Its kind."""
    name: str
    """Its name, in the claim's namespace."""
    uid: str
    """Its UID."""


class Need(Model):
    """The part of a request that outlives an attempt."""

    pod_sets: list[str]
    """The podSets whose pods it is for."""
    count: int
    """How many pods."""
    accelerator: str
    """The accelerator type, else its resource name, else cpu."""
    selectors: str | None = None
    """A digest of its node selectors, if they name no accelerator type. It counts under the type that GKE reports."""
    slots: int
    """What it costs in slots of the quota."""
    pod_requests: dict[str, str] = {}
    """What each pod asks for, to tell when enough nodes are Ready."""
    shape: str | None = None
    """The accelerator and topology, if this is one of several TPU slices."""
    topology: str | None = None
    """The shape of the multi-host slice that it is for."""
    compact: bool | None = None
    """Its pods must share a block or another topology domain, so its nodes are of use only together."""
    pinned_label: str | None = None
    """The node label by which Kueue's topology-aware scheduling has placed its pods."""
    pinned_values: list[str] | None = None
    """The values of that label."""
    shared_label: str | None = None
    """The value of flexkeeper.dev/capacity on its nodes, if its podSets span several requests."""
    cause: str | None = None
    """CapacityLost, Maintenance or Growing, if it was added to the job's other requests."""
    replaces: str | None = None
    """The request whose slice it replaces as a whole."""
    within: dict[str, str] | None = None
    """Node selectors that keep it in the pool and the zone of the job's other nodes."""
    node_kind: str | None = None
    """A digest that is equal for pods that need the same nodes. Present only if the policy lets them be reused."""


class Request(Need):
    name: str | None = None
    """Given with the slots, and fresh for each attempt. The name of the ProvisioningRequest, if there is one."""
    assets: list[str] | None = None
    """The partitions or the instance group that it was given."""
    granted_at: AwareDatetime | None = None
    """When the slots were granted."""
    slots_held: int = 0
    """Slots granted and not yet freed."""
    uid: str | None = None
    """The UID of the Slice or lease once made, or of the ProvisioningRequest once provisioned."""
    provisioned_at: AwareDatetime | None = None
    """When the capacity came."""
    pool: str | None = None
    """The node pool that GKE chose."""
    zone: str | None = None
    """Where an instance group's VMs are."""
    node_label: str | None = None
    """The value of autoscaling.gke.io/provisioning-request on its nodes."""
    node_selector: dict[str, str] | None = None
    """Selectors read from the provisioning class details."""
    ends_at: AwareDatetime | None = None
    """When the first of its nodes ends."""
    end_estimated: bool | None = None
    """True while no node states its end, and endsAt is worked out from the run duration."""
    whole: bool | None = None
    """All its nodes have been seen, so one that is missing has been lost."""
    pods_per_node: int | None = None
    """How many of its pods one node stands for."""
    missing_nodes: int | None = None
    """How many of its nodes have gone or no longer work. Usage leaves them out."""
    abandoned: list[str] | None = None
    """Its nodes that the job has given up, as they are unhealthy or due for maintenance."""
    lost: bool | None = None
    """It is replaced as a whole, and is given up once the job's pods are gone."""
    reused_from: str | None = None
    """The job that left its nodes to this one, which counts them as provisioned from when it took them."""
    nodes: list[str] | None = None
    """Those of its nodes that this job took."""

    @property
    def pending_addition(self) -> bool:
        """It was added to the job's other requests, and its nodes have yet to join theirs."""
        return bool(self.cause) and not self.whole

    @property
    def size(self) -> int:
        """In nodes, with those that it has lost."""
        return -(-self.count // (self.pods_per_node or 1))

    def ungranted(self) -> "Request":
        """The same need, to be asked for afresh."""
        return Request(**{field: getattr(self, field) for field in Need.model_fields})


class Terms(Model):
    source: SourceName
    """Where the capacity comes from."""
    provisioning_class_name: str | None = None
    """The class of the ProvisioningRequests."""
    parameters: dict[str, str] = {}
    """Their parameters."""
    run_duration_seconds: int | None = None
    """How long the job asked for its nodes. The parameters say more if they are to serve other jobs too."""
    limited: bool | None = None
    """The nodes may last longer than that, and the job is stopped as if they did not."""
    ignored_resources: list[str] = []
    """Resources left out of the pod templates."""
    detail_selectors: list[DetailSelector] = []
    """Node selectors to read from the provisioning class details."""
    spare_nodes: int | None = None
    """Nodes to keep beyond those that the pods need."""


class Capacity(Model):
    generation: int
    """1 for the first nodes of a job, and one more with each renewal."""
    terms: Terms
    """What the policy and the job said when slots were first granted. Later edits do not change it."""
    requests: list[Request]
    """One for each set of pods that need the same nodes."""
    placement: str = ""
    """A digest of the pod templates and their flavors, to tell whether a later reservation can use it."""
    cause: str | None = None
    """Why it replaces the job's earlier nodes, if not because they end."""
    assembled: bool | None = None
    """Whether all of it has come."""
    held_until: AwareDatetime | None = None
    """Its idle nodes are kept from scale-down until then."""
    renewing: bool | None = None
    """Whether the job on it is to be renewed."""
    renewal_failure: str | None = None
    """No longer written. The setback has the same message."""
    unbound_since: AwareDatetime | None = None
    """Since when its empty nodes have been held for pods of the admitted job."""
    used: bool | None = None
    """Whether the job's pods have run on it."""
    warned: bool | None = None
    """Whether the job has been told that these nodes end soon."""

    @property
    def started(self) -> bool:
        return any(request.name for request in self.requests)

    @property
    def began_at(self) -> AwareDatetime | None:
        return min(
            (request.provisioned_at for request in self.requests if request.provisioned_at), default=None
        )

    @property
    def ends_at(self) -> AwareDatetime | None:
        return min((request.ends_at for request in self.requests if request.ends_at), default=None)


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
