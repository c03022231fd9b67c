"""Everything that one decision may depend on."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from admission.api.base import Object
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.core import Job
from admission.api.kueue import ClusterQueue, LocalQueue, ResourceFlavor, Topology
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.workload import Workload
from admission.forecast.history import History
from admission.lifecycle.checks import Configuration
from admission.lifecycle.reuse.fit import Offer, Want
from admission.quota.line import Ask, ClaimKey
from admission.sources.protocol import Cluster


@dataclass(frozen=True)
class CreateError:
    """The API server's answer when we last tried to create a request's objects."""

    request: str
    kind: str
    message: str
    refused: bool
    """It certainly made nothing."""
    invalid: bool = False
    """It never will."""


@dataclass(frozen=True)
class Refusal:
    """A write of the last decision that the API server would not take. Creations are a CreateError instead."""

    kind: str
    """Of the object, such as Node, Pod or Workload."""
    message: str


@dataclass(frozen=True)
class Child:
    """An object that the claim owns."""

    kind: str
    name: str
    uid: str

    @classmethod
    def of(cls, kind: str, found: Object) -> "Child":
        return cls(kind, found.metadata.name, found.metadata.uid)


@dataclass(frozen=True)
class Snapshot:
    key: ClaimKey
    cluster: Cluster
    workload: Workload | None = None
    claim: CapacityClaim | None = None
    job: Job | None = None
    children: Sequence[Child] = ()
    configuration: Configuration | None = field(default_factory=lambda: Configuration(PolicySpec()))
    """None if the check is gone, or is not ours."""
    queue: ClusterQueue | None = None
    flavors: Mapping[str, ResourceFlavor] = field(default_factory=dict)
    quota: QuotaSpec = field(default_factory=QuotaSpec)
    offer: Ask | None = None
    displaced: bool = False
    taken_locks: frozenset[str] = frozenset()
    quarantined: Collection[str] = ()
    """Hardware that has lately failed under any claim."""
    last_quota_failure: datetime | None = None
    """When any request last failed on any quota, which backs off its node pool."""
    history: History = field(default_factory=History)
    """The cluster's waits and faults."""
    leading_since: datetime | None = None
    create_error: CreateError | None = None
    refusals: Sequence[Refusal] = ()
    local_queue: Callable[[str], LocalQueue | None] = lambda _: None
    """By name, in the Workload's namespace."""
    topology: Callable[[str], Topology | None] = lambda _: None
    siblings: Sequence[CapacityClaim] = ()
    """The Workload's claims under other checks of ours."""
    other_checks: Mapping[str, PolicySpec] = field(default_factory=dict)
    """The policies of those checks, by the check's name."""
    next_workload_waits: bool = False
    """One of an elastic job's other Workloads has yet to be admitted."""
    related: Sequence[CapacityClaim] = ()
    """For an elastic job: its other Workloads' claims under this check, if they still have anything."""
    predecessor: ClaimStatus | None = None
    """For a dispatched Workload: how the claim of its last copy ended."""
    arrival: int | None = None
    """The Workload's resource version when we first saw it."""
    reuse_offer: Callable[[Want], Offer | None] = lambda _: None
    """The nodes that other jobs have left, and that are set aside for this one."""
    is_being_left: Callable[[Want], bool] = lambda _: False
    """Whether such nodes are about to be free."""
    like_jobs: Callable[[], Iterable[tuple[Workload, Job | None]]] = tuple
    """Those of the Workload's queue that have its likeness, and wait for quota or nodes."""
