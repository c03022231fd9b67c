"""One set of nodes, as a claim records it: its terms and its requests."""

from pydantic import AwareDatetime

from admission.api.base import Model
from admission.api.names import SourceName
from admission.api.policy import DetailSelector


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

    @property
    def room(self) -> int:
        """In pods, without the nodes that it has lost."""
        return max(0, self.count - (self.missing_nodes or 0) * (self.pods_per_node or 1))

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
