"""A narrow view of the autoscaler's ProvisioningRequest (v1)."""

import hashlib
from enum import Enum

from admission.api.base import Condition, Object, View, find_condition
from admission.api.names import API_VERSION


class RequestState(Enum):
    """Each is a condition type. True conditions stay True, so the first that holds is the state."""

    REVOKED = "CapacityRevoked"
    BOOKING_EXPIRED = "BookingExpired"
    FAILED = "Failed"
    PROVISIONED = "Provisioned"
    ACCEPTED = "Accepted"
    UNANSWERED = ""


_STATES = [(state.value, state) for state in RequestState]


class RequestPodSet(View):
    count: int = 0


class RequestSpec(View):
    pod_sets: tuple[RequestPodSet, ...] = ()
    provisioning_class_name: str = ""
    parameters: dict[str, str] = {}


class RequestStatus(View):
    conditions: tuple[Condition, ...] = ()
    provisioning_class_details: dict[str, str] = {}


class ProvisioningRequest(Object):
    spec: RequestSpec = RequestSpec()
    status: RequestStatus = RequestStatus()

    def condition(self, state: RequestState, status: str = "True") -> Condition | None:
        return find_condition(self.status.conditions, state.value, status)

    def detail(self, name: str) -> str | None:
        return self.status.provisioning_class_details.get(name) or None

    @property
    def state(self) -> RequestState:
        true = {condition.type for condition in self.status.conditions if condition.status == "True"}
        return next((state for kind, state in _STATES if kind in true), RequestState.UNANSWERED)

    @property
    def queued(self) -> bool:
        return self.state in (RequestState.UNANSWERED, RequestState.ACCEPTED)

    @property
    def pods(self) -> int:
        return sum(pod_set.count for pod_set in self.spec.pod_sets)

    @property
    def pool(self) -> str | None:
        return self.detail("NodePoolName")

    @property
    def node_label(self) -> str:
        """What GKE labels the nodes with. Bulk mode leaves the detail out, but derives the same name."""
        return self.detail("ResizeRequestName") or node_label_of(self.metadata.namespace, self.metadata.name)


def node_label_of(namespace: str, request: str) -> str:
    digest = hashlib.sha256(f"{namespace}/{request}".encode()).hexdigest()
    return f"gke-{namespace[:20]}-{request[:20]}-{digest[:16]}"


def claim_uid_of(child: Object) -> str | None:
    """The UID of the CapacityClaim that controls an object, if one does."""
    owner = child.metadata.controller
    return owner.uid if owner and (owner.api_version, owner.kind) == (API_VERSION, "CapacityClaim") else None
