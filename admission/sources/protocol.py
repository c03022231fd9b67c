"""What the lifecycle needs from a source of capacity.

A source says what to ask for and what it costs, how an ask is getting on, and how pods bind to the
result. Waiting, retrying and releasing are the lifecycle's, and the same for every source.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from admission.api import names
from admission.api.base import Json
from admission.api.capacity import Capacity, Request, Terms
from admission.api.claim import CapacityClaim
from admission.api.core import ChildJob, ComputeClass, Job, Node, Pod
from admission.api.groups import GroupLease, GroupReport
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import QuotaSpec
from admission.api.slices import Slice
from admission.api.text import listed
from admission.api.workload import PodSetUpdate, Workload
from admission.demand.errors import RejectedError
from admission.demand.groups import Group, summary_of
from admission.demand.settings import JobSettings
from admission.health.issues import NodeIssue
from admission.quota.accelerators import name_of
from admission.quota.ledger import Holding
from admission.quota.line import Assets
from admission.sources.dynamic_slice.fleet import Fleet
from admission.sources.failures import Failure


class Hardware(Protocol):
    """Partitions and instance groups, and what is on them."""

    def serves_slices(self) -> bool: ...
    def slice(self, name: str) -> Slice | None: ...
    def slices(self) -> Iterable[Slice]: ...
    def fleet(self) -> Fleet: ...
    def group_lease(self, path: str) -> GroupLease | None: ...
    def group_report(self, path: str) -> GroupReport: ...


class Cluster(Protocol):
    """The caches, as the rules may read them. They do not change during a decision."""

    def request(self, namespace: str, name: str) -> ProvisioningRequest | None: ...
    def saw_deleted(self, namespace: str, request: str) -> bool: ...
    def requests_in_pool(self, pool: str) -> Sequence[ProvisioningRequest]: ...
    def node(self, name: str) -> Node | None: ...
    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]: ...
    def pods_of(self, workload: Workload) -> Sequence[Pod]: ...
    def pods_on(self, node: str) -> Sequence[Pod]: ...
    def workload(self, uid: str) -> Workload | None: ...
    def children_of_jobset(self, jobset: Job) -> Sequence[ChildJob]: ...
    def compute_class(self, name: str) -> ComputeClass | None: ...

    def claimed_nodes(self) -> Sequence[Node]:
        """The nodes of all claims. It may take time in proportion to them."""

    def reachable_since(self) -> datetime | None:
        """When the cluster last went from no Ready node to some. None while it has several and none is Ready."""

    @property
    def hardware(self) -> Hardware: ...


@dataclass(frozen=True)
class SourceContext:
    """What a source may look at."""

    workload: Workload
    terms: Terms
    policy: PolicySpec
    cluster: Cluster
    now: datetime
    in_use: bool = False
    """The job has been admitted onto this capacity."""
    held: bool = False
    """We keep its idle nodes from scale-down, so GKE's booking no longer matters."""
    awaits_nodes: bool = False
    """It counts as come only when its nodes are Ready."""
    claim: CapacityClaim | None = None
    has_run: bool = False
    """The job has been stopped, and is to resume on these very nodes."""
    began_at: datetime | None = None
    """When the first of the capacity came, if the job's time on it is limited."""
    faults_of: Callable[[Request, Sequence[Node]], Sequence[NodeIssue]] = lambda *_: ()
    """The issues that make any of a request's nodes suspect or lost."""


class Progress(Enum):
    UNMADE = auto()
    """Granted, but its objects have yet to be created."""
    QUEUED = auto()
    ARRIVING = auto()
    """Provided, but its nodes are not all Ready."""
    READY = auto()
    FAILED = auto()
    ENDED = auto()
    """It came, and its time is up."""


@dataclass(frozen=True)
class Host:
    """One of a request's nodes."""

    node: Node
    pods: int
    """How many of the request's pods it stands for."""
    lost: bool = False
    usable: bool = True
    """It is neither lost nor suspect, so a job can start on it."""


@dataclass(frozen=True)
class Observation:
    progress: Progress
    record: Request
    """The claim's record of it, brought up to date."""
    reason: Reason = Reason.WAITING_FOR_CAPACITY
    detail: str = ""
    failure: Failure | None = None
    look_again: datetime | None = None
    repairs: tuple[Json, ...] = ()
    """Objects to make again, because the capacity is still there without them."""
    hosts: tuple[Host, ...] | None = None
    """Its nodes, if they can be replaced one by one, and all have had the time to appear."""
    in_use: bool = False
    """The running job counts on it."""
    deleted: bool = False
    """Its nodes have outlived it, so new pods can reach them only by a label."""


@dataclass(frozen=True)
class Binding:
    """What a pod must carry to land on the capacity."""

    annotations: dict[str, str] = field(default_factory=dict)
    node_selector: dict[str, str] = field(default_factory=dict)
    tolerations: tuple[Json, ...] = ()


@dataclass(frozen=True)
class Audit:
    problem: str | None = None
    """Makes the check inactive."""
    note: str = ""


class HardwareScheduler:
    """Picks the named hardware that a source's claims compete for. This one is for sources that have none."""

    def want(
        self, needed: Iterable[tuple[Request, Group]], kept: Collection[str], terms: Terms, policy: PolicySpec
    ) -> Hashable:
        """`kept` are the assets that the claim has for its other requests."""
        return None

    def choose(
        self, wants: Sequence[Hashable], taken: Collection[str], avoid: Sequence[str], hardware: Hardware
    ) -> Mapping[int, Assets]:
        """Meet what can be met of the wants that are this scheduler's. They come in order of rank."""
        return {}

    def why_waiting(self, want: Hashable, avoid: Collection[str], hardware: Hardware) -> str:
        return ""

    def misplaced(self, want: Hashable, hardware: Hardware) -> Failure | None:
        """Why the want cannot be met where Kueue has placed the job, even with everything free."""
        return None

    def culprits(self, assets: Sequence[str], policy: PolicySpec, hardware: Hardware) -> list[str]:
        """Which of a failed request's assets can be seen to be at fault."""
        return []

    def audit(self, policy: PolicySpec, hardware: Hardware) -> Audit:
        return Audit()


class Replacer:
    """Says how a source's nodes are replaced under a job. This one replaces a failed request as a whole."""

    may_renew = False
    """Whether a successor can take a capacity's place."""
    replaces_nodes = True
    """Whether a job can be moved off an unhealthy node."""

    def can_grow(self, terms: Terms) -> bool:
        """Whether more can be added to what a job runs on."""
        return False

    def divisible(self, request: Request) -> bool:
        """Whether the rest of it is of use without one of its nodes."""
        return False

    def restarts_any_job(self, request: Request) -> bool:
        """Whether its loss stops and restarts even a job that did not ask to be renewed."""
        return True

    def for_missing(
        self, like: Request, pods: int, survivors: Sequence[Node], terms: Terms, quota: QuotaSpec
    ) -> Request:
        """A request for room for more pods beside these nodes. Only for one that is divisible."""
        return like.ungranted().model_copy(update={"count": pods})

    def end_of(self, capacity: Capacity) -> datetime | None:
        """When its nodes end with nobody but us to replace them."""
        return None


class Recycler:
    """Says which of a source's nodes GKE replaces by itself. This one is for sources that have none."""

    def recycled_nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        """Those of its nodes that are GKE's to replace."""
        return ()

    def taints_ending_nodes(self, policy: PolicySpec) -> bool:
        return False


class Source(ABC):
    """The defaults suit capacity that is asked for and awaited, and that has no end."""

    scheduler = HardwareScheduler()
    replacer = Replacer()
    recycler = Recycler()

    @abstractmethod
    def terms(
        self, policy: PolicySpec, settings: JobSettings, execution_seconds_left: int | None
    ) -> Terms: ...

    @abstractmethod
    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        """What to ask for for these pods, and what each ask costs."""

    @abstractmethod
    def objects(self, request: Request, group: Group, terms: Terms, claim: CapacityClaim) -> list[Json]:
        """What to create for a granted request, in order."""

    @abstractmethod
    def observe(self, request: Request, context: SourceContext) -> Observation: ...

    @abstractmethod
    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        """The nodes that a request has brought."""

    @abstractmethod
    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding: ...

    def spell_out(self, binding: Binding, request: Request) -> Binding:
        """With what the provider's webhook adds to a new pod, for where that would come too late or too early."""
        return binding

    def summary(self, groups: Sequence[Group], terms: Terms) -> str:
        """What `plan` asks for, in a few words."""
        return summary_of(groups)

    def validate(self, workload: Workload, requests: Sequence[Request]) -> None:
        """Raises RejectedError for a job that this source cannot serve."""
        return

    def holding(self, request: Request, namespace: str) -> Holding:
        """How a granted request counts against the quota until Google has answered it."""
        return Holding(request.slots_held, namespace, name_of(request), accepted=False, unanswered=True)

    def awaited(self, capacity: Capacity) -> list[Request]:
        """The granted requests that have yet to come."""
        return [request for request in capacity.requests if request.name and not request.provisioned_at]

    def needs_hold(self, capacity: Capacity, *, replaces: bool) -> bool:
        """Whether we must limit how long it stands idle before the job starts on it."""
        return True

    def scale_down_disabled_until(self, capacity: Capacity) -> datetime | None:
        """Only nodes that the autoscaler would take away need that."""
        return None

    def ready_message(self, capacity: Capacity, asked: str) -> tuple[Reason, str]:
        provided = listed([r.name for r in capacity.requests if r.name and not r.pending_addition])
        return Reason.PROVISIONED, f"GKE has provided {asked} (request {provided})."

    def recover(self, planned: list[Request], update: PodSetUpdate, context: SourceContext) -> list[Request]:
        """The requests that a running job's pods were bound to, after its claim was deleted. Empty if unknown."""
        return []


class NamedHardwareSource(Source):
    """Its hardware exists already, and goes to one claim at a time."""

    name: SourceName

    def validate(self, workload: Workload, requests: Sequence[Request]) -> None:
        if requests and workload.elastic:
            raise RejectedError(
                Reason.INVALID_WORKLOAD,
                f"Source {self.name} cannot serve an elastic job, as each resize would take the hardware from "
                f"under its running pods. Remove the annotation {names.ELASTIC_ANNOTATION}.",
            )
