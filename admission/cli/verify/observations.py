"""What has been seen of each job, its requests, its nodes and its pods. Pure.

The cluster is looked at now and then, so a change is known only to lie between two looks. Both are kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from admission.api import names
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.conditions import ConditionType
from admission.api.core import Node, Pod
from admission.api.phases import Phase, Reason
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.cli.verify.plan import RUN_SECONDS, Trial
from admission.sources.failures import Response, classify

_TOPOLOGY_PREFIX = "cloud.google.com/gce-topology-"


@dataclass(eq=False)
class RequestSeen:
    node_label: str
    pods: int
    provisioned_at: datetime | None = None
    booking_expired_at: datetime | None = None
    present: bool = True
    failure: str | None = None
    """GKE's reason."""
    lasting: bool = False
    """The failure is no stock-out, full quota or other cause that passes."""


@dataclass
class NodeSeen:
    request: str
    """Its request label."""
    first_seen: datetime
    last_seen: datetime
    ends_at: datetime | None = None
    place: tuple[str, str] = ("", "")
    """Its pool and zone."""
    topology: bool = False
    gone_at: datetime | None = None
    used: bool = False
    """A pod of the job was bound to it."""
    marked: bool = False
    held: bool = False
    released_at: datetime | None = None
    """Since when it has had neither a pod of the job nor a hold."""

    @property
    def released_for(self) -> timedelta:
        """At least."""
        return self.last_seen - self.released_at if self.released_at else timedelta()


@dataclass
class PodSeen:
    consumes: bool = False
    confined: bool = False
    """It has the request's node selector and the queued toleration."""
    by_label: bool = False
    node: str | None = None
    ran: bool = False
    waiting: str | None = None


@dataclass
class JobSeen:
    requests: dict[str, RequestSeen] = field(default_factory=dict)
    """Oldest first."""
    nodes: dict[str, NodeSeen] = field(default_factory=dict)
    pods: dict[str, PodSeen] = field(default_factory=dict)
    at: datetime | None = None
    """The last look before it was deleted."""
    rejected: str | None = None
    reason: str = ""
    write_refused: bool = False
    passed_by: bool = False
    """Kueue started it without nodes from flexkeeper."""
    spelt_out: bool = False
    """Its template has the selector that GKE is expected to add."""
    took_nodes: bool = False
    """It was given those of another job."""
    renewals: int = 0
    given_up: str | None = None
    resumed_at: datetime | None = None
    """When it was admitted again after giving up that node."""

    @property
    def first(self) -> RequestSeen | None:
        """The first request that was provisioned."""
        return next((each for each in self.requests.values() if each.provisioned_at), None)

    @property
    def later(self) -> list[RequestSeen]:
        made = list(self.requests.values())
        return made[made.index(self.first) + 1 :] if self.first else []

    @property
    def nodes_asked(self) -> int:
        """Those that have come, or still may."""
        made = self.requests.values()
        return sum(each.pods for each in made if each.provisioned_at or (each.present and not each.failure))

    @property
    def life(self) -> timedelta:
        """How long its nodes say that they live. Waits are shares of this, so they keep to a simulator's clock."""
        stated = (node.ends_at - node.first_seen for node in self.nodes.values() if node.ends_at)
        return max(stated, default=timedelta(seconds=RUN_SECONDS))

    def nodes_of(self, request: RequestSeen | None) -> dict[str, NodeSeen]:
        return {name: n for name, n in self.nodes.items() if request and n.request == request.node_label}

    def has_waited(self, since: datetime | None, share_of_life: float) -> bool:
        return bool(self.at and since and self.at - since >= self.life * share_of_life)


@dataclass
class Seen:
    jobs: dict[Trial, JobSeen]
    left: dict[str, int] | None = None
    """By kind, the objects that were there at the last look after the jobs were deleted."""
    left_for: timedelta = timedelta()


@dataclass(frozen=True)
class Look:
    """One job's objects at one time."""

    at: datetime
    job: Json | None
    claim: Json | None
    requests: Sequence[Json]
    deleted_requests: Sequence[Json]
    """Since the last look."""
    nodes: Sequence[Json]
    pods: Sequence[Json]


def note(seen: JobSeen, look: Look, *, deleted: bool) -> None:
    for raw in sorted(
        [*look.requests, *look.deleted_requests], key=lambda each: each["metadata"]["creationTimestamp"]
    ):
        _note_request(seen, ProvisioningRequest.read(raw), look.at)
    present = {raw["metadata"]["name"] for raw in look.requests}
    for name, request in seen.requests.items():
        request.present = name in present
    busy = {pod.node for pod in map(Pod.read, look.pods) if not pod.ended}
    for raw in look.pods:
        _note_pod(seen, raw)
    _note_nodes(seen, {node.name: node for node in map(Node.read, look.nodes)}, busy, look.at)
    if not deleted:
        _note_job(seen, look)


def _note_job(seen: JobSeen, look: Look) -> None:
    seen.at = look.at
    if look.job:
        selector = look.job["spec"]["template"]["spec"].get("nodeSelector", {})
        seen.spelt_out |= names.REQUEST_NODE_LABEL in selector
        seen.passed_by = bool(look.pods) and not any(Pod.read(pod).workload_uid for pod in look.pods)
    if look.claim is None:
        return
    status = CapacityClaim.read(look.claim).status
    blocked = status.condition(ConditionType.BLOCKED)
    seen.write_refused = blocked is not None and blocked.reason == Reason.WRITE_REFUSED
    seen.rejected = status.reason if status.phase is Phase.REJECTED else None
    seen.reason, seen.renewals = status.reason, status.renewals
    seen.took_nodes |= any(request.reused_from for request in status.requests())
    seen.passed_by |= status.phase is Phase.READY and not (status.capacity and status.capacity.requests)
    if seen.given_up and status.repairs and status.runs and look.job and not look.job["spec"].get("suspend"):
        seen.resumed_at = seen.resumed_at or look.at


def _note_request(seen: JobSeen, request: ProvisioningRequest, now: datetime) -> None:
    known = seen.requests.setdefault(request.metadata.name, RequestSeen(request.node_label, request.pods))
    known.node_label = request.node_label
    if request.condition(RequestState.PROVISIONED):
        known.provisioned_at = known.provisioned_at or now
    if request.condition(RequestState.BOOKING_EXPIRED):
        known.booking_expired_at = known.booking_expired_at or now
    if failed := request.condition(RequestState.FAILED):
        known.failure = failed.reason or "Unknown"
        known.lasting = classify(failed.reason, failed.message).response >= Response.RETRY


def _note_pod(seen: JobSeen, raw: Json) -> None:
    pod, spec = Pod.read(raw), raw["spec"]
    known, selector = seen.pods.setdefault(pod.uid, PodSeen()), spec.get("nodeSelector", {})
    tolerates = any(each.get("key") == names.QUEUED_LABEL for each in spec.get("tolerations", ()))
    known.consumes = names.CONSUME_ANNOTATION in raw["metadata"].get("annotations", {})
    known.confined = tolerates and names.REQUEST_NODE_LABEL in selector
    known.by_label = names.CAPACITY_LABEL in selector and not known.consumes
    known.node, known.waiting = pod.node, pod.waiting
    known.ran |= pod.running_since is not None


def _note_nodes(seen: JobSeen, nodes: Mapping[str, Node], busy: set[str | None], now: datetime) -> None:
    for name, node in nodes.items():
        known = seen.nodes.setdefault(name, NodeSeen(node.labels[names.REQUEST_NODE_LABEL], now, now))
        known.last_seen, known.gone_at, known.ends_at = now, None, node.ends_at
        known.place = node.labels.get(names.POOL_LABEL, ""), node.labels.get(names.ZONE_LABEL, "")
        known.topology = any(key.startswith(_TOPOLOGY_PREFIX) for key in node.labels)
        known.used |= name in busy
        known.marked = node.marks is not None
        known.held = bool(node.marks and node.marks.held_until)
        known.released_at = None if name in busy or known.held else known.released_at or now
    for name, known in seen.nodes.items():
        if name not in nodes:
            known.gone_at = known.gone_at or now
