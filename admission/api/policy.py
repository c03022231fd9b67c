"""CapacityPolicy: how an AdmissionCheck gets capacity for its jobs."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from admission.api.base import Metadata, Model
from admission.api.compute import GROUP_PATTERN
from admission.api.conditions import Conditions
from admission.api.health import Unhealthy
from admission.api.names import MAX_RUN_SECONDS, MIN_RUN_SECONDS, QUEUED_CLASS, SourceName
from admission.api.tpu import MAX_GENERATIONS, TpuGeneration
from admission.api.usage import Prices

MAX_PARAMETERS = 100
MAX_PARAMETER_LENGTH = 255
_INT32 = 2**31 - 1
_SUBDOMAIN = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*"

Count = Annotated[int, Field(ge=0, le=_INT32)]
Seconds = Annotated[int, Field(ge=1, le=_INT32)]
RunSeconds = Annotated[int, Field(ge=MIN_RUN_SECONDS, le=MAX_RUN_SECONDS)]
QualifiedName = Annotated[
    str, Field(max_length=317, pattern=rf"^({_SUBDOMAIN}/)?([A-Za-z0-9][-A-Za-z0-9_.]{{0,61}})?[A-Za-z0-9]$")
]


class RecyclingAction(StrEnum):
    WARN = "Warn"
    RENEW = "Renew"


class HandoverMethod(StrEnum):
    PAUSE = "Pause"
    REQUEUE = "Requeue"


class RepairScope(StrEnum):
    MISSING_NODES = "MissingNodes"
    ALL_NODES = "AllNodes"


class NodeReuse(StrEnum):
    NEVER = "Never"
    SAME_NAMESPACE = "SameNamespace"


class OverrunAction(StrEnum):
    WARN = "Warn"
    REJECT = "Reject"


class RunDuration(Model):
    default_seconds: RunSeconds | None = None
    """For a job with neither a maxRunDurationSeconds annotation nor a maximum execution time.
    Absent means the maxRunDurationSeconds parameter, else maxSeconds."""
    max_seconds: RunSeconds = MAX_RUN_SECONDS
    """The most a job may ask for."""
    startup_margin_seconds: Count = 900
    """Added to a job's maximum execution time, since a node's life includes booting and pulling images."""


class RetryStrategy(Model):
    backoff_limit_count: Count = 3
    """Transient failures to retry before the job is rejected. Waits for a quota or a pool do not count."""
    backoff_base_seconds: Count = 60
    """The first delay. Each further one doubles."""
    backoff_max_seconds: Count = 1800
    """The longest delay."""


class DetailSelector(Model):
    key: QualifiedName
    """The node label to select."""
    value_from_provisioning_class_detail: str = Field(min_length=1)
    """The entry of the request's status.provisioningClassDetails that gives its value. Skipped if absent."""


class PodSetUpdates(Model):
    node_selector: list[DetailSelector] = Field([], max_length=8)
    """Node selectors to add to the job's pods."""


class NodeByNode(Model):
    gpus_per_node: dict[str, Annotated[int, Field(ge=1, le=64)]] = {}
    """GPUs on one node, by accelerator type. Each node costs a slot; without this, so does each pod."""
    taint_ending_nodes: bool = True
    """Keep new pods off flex-start nodes of this check's flavors once they are inside their lead time."""


class DynamicSlice(Model):
    allow_degraded: bool = False
    """Use partitions and Slices that GKE calls degraded."""
    formation_timeout_seconds: Seconds = 300
    """A Slice that has not formed by then has failed."""
    quarantine_seconds: Count = 1800
    """How long the partitions at fault for a failed Slice are left alone."""


class InstanceGroups(Model):
    groups: list[Annotated[str, Field(pattern=GROUP_PATTERN, max_length=300)]] = Field([], max_length=200)
    """The groups that may be leased, in order of preference, each as
    projects/P/zones/Z/instanceGroupManagers/NAME, or with regions/R."""
    max_instances: int = Field(64, ge=1, le=1000)
    """The most single-host VMs that one job may ask for."""
    activation_timeout_seconds: Seconds = 86400
    """A group that has not started by then goes back to 0, and the attempt has failed."""


class FallBack(Model):
    interval_seconds: Seconds = 300
    """How long a job waits before it first tries an earlier flavor. Doubles each time Kueue picks ours again."""


class Recycling(Model):
    lead_time_seconds: int | None = Field(None, ge=1, le=MAX_RUN_SECONDS)
    """How long before its nodes end a job is warned or renewed. Absent means that it is renewed three days
    ahead, and warned an hour ahead. Shortened to half of a shorter run."""
    max_lead_time_seconds: int = Field(MAX_RUN_SECONDS, ge=1, le=MAX_RUN_SECONDS)
    """The longest lead time a job may ask for."""
    action: RecyclingAction = RecyclingAction.WARN
    """Renew restarts a job on fresh nodes, so it must resume from its own checkpoint.
    A job overrides this with flexkeeper.dev/renew."""
    max_renewals: Count | None = None
    """How often one job may be renewed, whatever it asks. Absent means for as long as it runs."""
    handover: HandoverMethod = HandoverMethod.PAUSE
    """Pause keeps the job's Kueue quota, and is for Jobs and JobSets. Requeue evicts, and serves every other kind."""
    grace_seconds: Count = 300
    """From the notice to the stop: the job's time to write a checkpoint."""
    stop_margin_seconds: Count = 60
    """A renewing job is stopped this long, plus its pods' termination grace, before its nodes end at the latest.
    The sum is capped at half the lead time."""
    on_overrun: OverrunAction = OverrunAction.WARN
    """For a job that does not renew, and whose maximum execution time is longer than its nodes' life."""


class Repair(Model):
    scope: RepairScope = RepairScope.MISSING_NODES
    """What is asked for when a node is lost or due for maintenance. AllNodes keeps a job's nodes close together."""
    not_ready_seconds: Count = 300
    """A node that has not been Ready for this long is lost."""
    maintenance_not_ready_seconds: Count = 3600
    """The same for a node under maintenance, which often comes back. Never less than notReadySeconds."""
    ask_for_all_after_seconds: Seconds = 3600
    """A job that has been stopped this long for a node in its own zone also asks for a whole new set, in any zone.
    It resumes on whichever comes first."""
    max_idle_seconds: Seconds = 21600
    """How long a job that is stopped, or has lost its Kueue quota for a cause that passes, keeps its good nodes.
    Then they are released, and all are asked for."""
    max_spare_nodes: int = Field(4, ge=0, le=1000)
    """The most that a job may ask for with flexkeeper.dev/spare-nodes, and the most that auto chooses."""
    unhealthy: Unhealthy = Unhealthy()
    """What happens when a node is Ready, but cannot train."""


class PurchaseLimit(Model):
    attempts: int = Field(3, ge=1, le=1000)
    """The job backs off after this many sets of nodes, or restarts for a repair, that brought no progress."""
    progress_seconds: Count = 600
    """A job has made progress once its pods have run this long, or for a quarter of their nodes' life."""
    backoff_base_seconds: Seconds = 7200
    """How long nothing more is bought. Each further set without progress triples it."""
    backoff_max_seconds: Seconds = 3 * 86400
    """The longest that nothing is bought."""


class Preflight(Model):
    disabled_rules: list[str] = Field([], max_length=100)
    """Ids of rules not to apply, as listed by flexkeeper lint."""


class PolicySpec(Model):
    source: SourceName = SourceName.QUEUED
    """Where capacity comes from. Queued files ProvisioningRequests. NodeByNode is flex-start without them.
    DynamicSlice forms TPU7x Slices. InstanceGroup resizes Compute Engine groups of TPU VMs."""
    provisioning_class_name: str = Field(QUEUED_CLASS, max_length=253, pattern=f"^{_SUBDOMAIN}$")
    """The class of each ProvisioningRequest. Only GKE's queued class costs slots and has a run duration."""
    parameters: dict[str, Annotated[str, Field(max_length=MAX_PARAMETER_LENGTH)]] = Field(
        {}, max_length=MAX_PARAMETERS
    )
    """Parameters of each ProvisioningRequest. A job overrides one with provreq.kueue.x-k8s.io/NAME."""
    managed_resources: list[QualifiedName] = Field([], max_length=100)
    """Get capacity only for podSets that use one of these.
    Empty means those with an accelerator, or all if none has one."""
    ignored_resources: list[QualifiedName] = Field([], max_length=100)
    """Left out of what GKE is asked for. List resources that only a DaemonSet advertises."""
    pod_set_updates: PodSetUpdates = PodSetUpdates()
    """Additions to the job's pods, once capacity has come."""
    run_duration: RunDuration = RunDuration()
    """How long nodes are asked for."""
    retry_strategy: RetryStrategy = RetryStrategy()
    """What follows a failed request."""
    wait_limit_seconds: Seconds | None = None
    """Reject a job that has no capacity this long after Kueue reserved its quota. Absent means no limit."""
    hold_seconds: Seconds = 21600
    """The longest that idle nodes are kept while the rest of their set, or another admission check, is awaited."""
    bind_seconds: Seconds = 3600
    """The longest that an admitted job's empty nodes are kept for its pods. It counts from the end of an earlier
    stage of the job, if one runs."""
    node_reuse: NodeReuse = NodeReuse.NEVER
    """With SameNamespace, the queued nodes of a job that ends or is preempted go to the next waiting job of its
    namespace that fits them. Their disks are not wiped. Check with flexkeeper verify that GKE allows this."""
    purchase_limit: PurchaseLimit = PurchaseLimit()
    """What stops a job that makes no progress from buying nodes again and again."""
    fall_back: FallBack | None = None
    """Lets Kueue choose afresh for a waiting job when an earlier flavor has room. Absent means never."""
    node_by_node: NodeByNode = NodeByNode()
    """Settings of the NodeByNode source."""
    dynamic_slice: DynamicSlice = DynamicSlice()
    """Settings of the DynamicSlice source."""
    instance_group: InstanceGroups = InstanceGroups()
    """Settings of the InstanceGroup source."""
    recycling: Recycling = Recycling()
    """What happens as a job's nodes near their end."""
    repair: Repair = Repair()
    """What happens when a job loses a node, or one is due for maintenance."""
    prices: Prices | None = None
    """What accelerators cost, for explain and the metrics. No decision depends on it."""
    preflight: Preflight = Preflight()
    """Checks made of each job before a slot is spent on it."""
    tpu_generations: list[TpuGeneration] = Field([], max_length=MAX_GENERATIONS)
    """Additions to the TPU catalogue. An entry with a known name replaces only the fields that it gives."""

    @property
    def groups_in_use(self) -> list[str]:
        return self.instance_group.groups if self.source is SourceName.INSTANCE_GROUP else []


class PolicyStatus(Model):
    conditions: Conditions = []
    """Ready is true while checks can use the policy."""


class CapacityPolicy(Model):
    """How an AdmissionCheck with controllerName flexkeeper.dev/capacity gets capacity for its jobs."""

    metadata: Metadata
    spec: PolicySpec = PolicySpec()
    """The policy. An empty one works."""
    status: PolicyStatus | None = None
    """Written by flexkeeper."""
