"""Telling GKE's failures apart. GKE never retries a failed request, and gives every failure the same shape."""

import re
from dataclasses import dataclass
from enum import IntEnum

from admission.api.phases import Reason
from admission.api.text import plain, sentence
from admission.quota.cost import is_overflow


class Response(IntEnum):
    """Of several failures, the one with the highest rank decides."""

    REJOIN = 1
    """Back into line at once, at no cost."""
    WAIT = 2
    """Back off, at no cost in retries."""
    RETRY = 3
    """Back off, and count a retry."""
    REJECT = 4


@dataclass(frozen=True)
class Failure:
    response: Response
    reason: Reason
    cause: str
    remedy: str = ""
    pools: tuple[str, ...] = ()
    may_never_fit: bool = False
    """A limit that the request might exceed all by itself."""
    patience_seconds: int = 0
    """A wait that has lasted this long will not pass by itself."""
    quarantine_seconds: int = 0
    """How long to keep everyone off the hardware that it was given."""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


_FULL = {
    "NodepoolSizeReached": "An admin can raise the node pool's maximum size.",
    "CannotExecuteObtainabilityStrategy": "OBTAINABILITY needs room for the whole job in every zone of the pool.",
    "ClusterNodeLimitExceeded": "An admin can raise the cluster's node limit.",
    "OutOfResources": "An admin can raise the cluster's autoscaling resource limits.",
}

_NO_RESERVATIONS = "Flex-start cannot use reservations: create the pool with --reservation-affinity=none."
_CHECK_POOL = "Check the node pool's machine type, accelerator and zones."
_CHECK_PERMISSIONS = "Ask an admin to check the roles of GKE's service agent and the nodes' service account."
_MATCH_A_POOL = (
    "Make the pods' selectors, tolerations and requests match a queued node pool. "
    "List resources that only a DaemonSet advertises in the policy's ignoredResources."
)
# GKE also says these of a pool that is being created, updated or backed off, without saying so.
_UNPLACED = {
    "NoQueuedNodepoolAvailable": "Create a node pool with --enable-queued-provisioning that suits the job.",
    "ProvisioningRequestNotSchedulableInNodepool": _MATCH_A_POOL,
}
_STOCK_OUT = "does not currently have sufficient capacity"
# Longer than the longest backoff of a node pool, and the two minutes for which GKE keeps trying a request.
_PATIENCE_SECONDS = 40 * 60
_PERMANENT = {
    "ProvisioningRequestSingleZoneInfeasible": "Make the job fit one zone of one node pool.",
    "MultiplePodSetsUnsupported": "Upgrade GKE, or give the job one podSet.",
    "InvalidArgumentMaxRunDurationParseError": "Set maxRunDurationSeconds to a whole number of seconds.",
    "ObtainabilityStrategyAndZoneIncompatible": "Remove either the zone selector or capacitySearchStrategy.",
    "ObtainabilityStrategyUnsupported": "Remove capacitySearchStrategy, which this cluster does not support.",
    "InvalidArgument": "Correct the value that Google names.",
    "UnsupportedOperation": _CHECK_POOL,
    "InvalidMachineType": _CHECK_POOL,
    "InvalidGPUType": _CHECK_POOL,
    "ZoneNotSupported": "Use a node pool in a zone that offers this accelerator on flex-start.",
    "PermissionDenied": _CHECK_PERMISSIONS,
    "PermissionsError": _CHECK_PERMISSIONS,
    "VMExternalIPAccessPolicyConstraint": "Use private nodes, or ask for an exception to the organisation policy.",
    "MissingPodTemplates": "Find what deletes PodTemplates in this namespace, and stop it.",
    "InvalidReservation": _NO_RESERVATIONS,
    "ReservationNotFound": _NO_RESERVATIONS,
    "ReservationNotReady": _NO_RESERVATIONS,
    "ReservationCapacityExceeded": _NO_RESERVATIONS,
    "ReservationIncompatible": _NO_RESERVATIONS,
}

# These pass by themselves, as do all reasons that begin with InternalError.
_PASSING = {
    "IPSpaceExhausted": "Addresses come free as other nodes go. An admin can add node or pod IP ranges.",
    "NodepoolNotReady": "",
    "QueuingInfeasibleNoCapacity": "This is a stock-out.",
    "ResourcePoolExhausted": "This is a stock-out.",
    "MissingResizeRequest": "",
    "DuplicateResizeRequestName": "",
    "RequestWasCancelled": "",
}

QUOTA_REMEDY = "An admin can ask Google to raise that quota."
_POOL_NAME = re.compile(r"[a-z][-a-z0-9]{0,62}")


def classify(
    reason: str, message: str, *, may_hide_overflow: bool = False, has_deadline: bool = False
) -> Failure:
    """`may_hide_overflow`: under OBTAINABILITY, GKE reports a refusal only as a request gone missing."""
    cause = sentence(f"GKE failed the request ({plain(reason, 80) or 'no reason given'}): {message}")
    if is_overflow(reason, message):
        return Failure(Response.REJOIN, Reason.RESIZE_QUOTA_EXCEEDED, cause)
    if reason == "MissingResizeRequest" and may_hide_overflow:
        return Failure(
            Response.WAIT, Reason.RESIZE_QUOTA_EXCEEDED, cause, "A full quota is the likely cause."
        )
    if reason in ("QuotaExceeded", "LimitExceeded") or re.search(r"Quota '\w+' exceeded", message):
        return Failure(Response.WAIT, Reason.CLOUD_QUOTA_EXCEEDED, cause, QUOTA_REMEDY)
    if reason in _FULL:
        pool_limit = reason in ("NodepoolSizeReached", "CannotExecuteObtainabilityStrategy")
        pools = _pools_in(message) if pool_limit else ()
        return Failure(
            Response.WAIT, Reason.POOL_FULL, cause, _FULL[reason], pools, may_never_fit=bool(pools)
        )
    if reason in _UNPLACED:
        return unplaced(cause, _UNPLACED[reason])
    if reason == "InvalidReservation" and _STOCK_OUT in message:
        return Failure(Response.WAIT, Reason.REQUEST_FAILED, cause, "This is a stock-out.")
    if reason == "WaitTimeExceeded" and not has_deadline:
        return Failure(
            Response.REJOIN,
            Reason.REQUEST_FAILED,
            cause,
            "Google keeps a request for 14 days, so the job asks again.",
        )
    if reason in _PERMANENT:
        return Failure(Response.REJECT, Reason.REQUEST_FAILED, cause, _PERMANENT[reason])
    if reason == "NodepoolInBackoff":
        return Failure(Response.WAIT, Reason.POOL_BACKING_OFF, cause)
    if reason in _PASSING or reason.startswith("InternalError"):
        return Failure(Response.WAIT, Reason.REQUEST_FAILED, cause, _PASSING.get(reason, ""))
    # Reasons we do not know are retried: that costs a little time, where a wrong rejection costs the job.
    return Failure(Response.RETRY, Reason.REQUEST_FAILED, cause)


def unplaced(cause: str, remedy: str = _MATCH_A_POOL) -> Failure:
    """GKE found no pool for the request."""
    return Failure(Response.WAIT, Reason.REQUEST_FAILED, cause, remedy, patience_seconds=_PATIENCE_SECONDS)


def _pools_in(message: str) -> tuple[str, ...]:
    if one := re.search(rf"in nodepool ({_POOL_NAME.pattern})\. max node group size", message):
        return (one[1],)
    listing = message.partition("affected nodepools:")[2]
    matches = (_POOL_NAME.match(part.strip()) for part in listing.split(","))
    return tuple(sorted({match[0] for match in matches if match}))
