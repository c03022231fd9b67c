"""What each of a claim's requests is for. A role follows from the status, and is never stored."""

from enum import StrEnum

from admission.api.capacity import Capacity, Request
from admission.api.claim import ClaimStatus
from admission.api.phases import Reason


class Role(StrEnum):
    CURRENT = "Current"
    """The job runs on it, or starts on it once it has come."""
    SUCCESSOR = "Successor"
    REPLACEMENT = "Replacement"
    """It is awaited in place of nodes that are lost or due for maintenance."""
    SPARE = "Spare"
    """It is awaited in place of a spare, and the job does not need it to train."""
    GROWTH = "Growth"


def role_of(request: Request, status: ClaimStatus) -> Role:
    if status.successor and any(request is each for each in status.successor.requests):
        return Role.SUCCESSOR
    if not request.pending_addition:
        return Role.CURRENT
    if request.cause == Reason.GROWING:
        return Role.GROWTH
    return Role.SPARE if only_a_spare(request, status.capacity) else Role.REPLACEMENT


def only_a_spare(request: Request, capacity: Capacity | None) -> bool:
    if not (capacity and capacity.terms.spare_nodes) or request.replaces:
        return False
    alike = [each for each in capacity.requests if each.pod_sets == request.pod_sets]
    # A spare covers maintenance only if it is not missing itself.
    causes = (
        (request.cause, Reason.CAPACITY_LOST) if request.cause == Reason.MAINTENANCE else (request.cause,)
    )
    missing = sum(each.count for each in alike if each.pending_addition and each.cause in causes)
    return missing <= capacity.terms.spare_nodes * max(each.pods_per_node or 1 for each in alike)
