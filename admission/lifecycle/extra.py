"""Count the accelerators that a claim buys beyond its Kueue quota: its successor and its spares."""

from collections import Counter
from collections.abc import Callable

from admission.accounting.holdings import chips_per_pod
from admission.api.capacity import Capacity, Request
from admission.api.claim import ClaimStatus
from admission.api.divisible import divisible
from admission.api.phases import Reason
from admission.quota.limits import Extra

Counted = Callable[[Request], object]


def extra_granted(status: ClaimStatus) -> tuple[Extra, Extra]:
    """Count all that has been granted, and the part of it that has yet to come."""
    if not (status.successor or (status.capacity and status.capacity.terms.spare_nodes)):
        return (), ()
    granted, come = Counter[str](), Counter[str]()
    for capacity in status.capacities():
        granted += _extra(status, capacity, lambda request: request.name)
        come += _extra(status, capacity, lambda request: request.provisioned_at)
    return _frozen(granted), _frozen(granted - come)


def extra_asked(status: ClaimStatus, capacity: Capacity) -> Extra:
    """Count what a grant of the rest of this capacity would add."""
    if not (capacity is status.successor or capacity.terms.spare_nodes):
        return ()
    whole = _extra(status, capacity, lambda _: True)
    return _frozen(whole - _extra(status, capacity, lambda request: request.name))


def _extra(status: ClaimStatus, capacity: Capacity, counted: Counted) -> Counter[str]:
    extra = Counter[str]()
    if capacity is status.successor:
        for request in filter(counted, capacity.requests):
            extra[request.accelerator] += request.room * chips_per_pod(request)
        return extra
    for pod_sets in {tuple(request.pod_sets) for request in filter(divisible, capacity.requests)}:
        alike = [request for request in capacity.requests if tuple(request.pod_sets) == pod_sets]
        room = (capacity.terms.spare_nodes or 0) * max(request.pods_per_node or 1 for request in alike)
        # The spares stand in for whatever is missing.
        missing = sum(r.count for r in alike if not counted(r) and r.cause in (None, Reason.CAPACITY_LOST))
        extra[alike[0].accelerator] += max(0, room - missing) * chips_per_pod(alike[0])
    return extra


def _frozen(extra: Counter[str]) -> Extra:
    return tuple(sorted(extra.items()))
