"""What a job is doing and what it is billed for, by its claim's status alone.

Since nothing else is consulted, the answer holds from one save of the claim to the next.
"""

from collections import Counter
from enum import StrEnum

from admission.api.claim import Capacity, ClaimStatus, Phase, Reason, Request
from admission.quantity import parse_quantity

_ACCELERATOR_RESOURCES = ("nvidia.com/gpu", "nvidia.com/mig-", "amd.com/gpu", "google.com/tpu")
_ENDED = (Phase.RELEASED, Phase.REJECTED)
_WITH_NODES = (Phase.READY, Phase.RENEWING, Phase.HANDING_OVER)


class Activity(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    STOPPED = "stopped"


class Use(StrEnum):
    RUNNING = "running"
    OVERLAP = "overlap"
    IDLE = "idle"


Holdings = Counter[tuple[str, Use]]
"""GPUs and TPU chips, by accelerator type and use."""


def activity_of(status: ClaimStatus) -> Activity | None:
    if status.phase in _ENDED or not status.reason:
        return None
    handover, capacity = status.handover, status.capacity
    if handover and handover.reason == Reason.FALLING_BACK:
        return Activity.STOPPED if status.resuming else Activity.WAITING
    if handover and handover.stopping_since:
        return Activity.STOPPED
    # Nodes are held only until Kueue admits the job.
    if status.phase not in _WITH_NODES or (capacity and capacity.held_until):
        return Activity.STOPPED if status.resuming else Activity.WAITING
    return Activity.STOPPED if (status.lost_nodes or 0) > _spares(capacity) else Activity.RUNNING


def holdings_of(status: ClaimStatus) -> Holdings:
    held: Holdings = Counter()
    running = activity_of(status) is Activity.RUNNING
    for capacity in status.capacities():
        use = Use.IDLE if not running else Use.RUNNING if capacity is status.capacity else Use.OVERLAP
        for accelerator, chips in chips_of(capacity).items():
            held[accelerator, use] += chips
    return held


def chips_of(capacity: Capacity) -> Counter[str]:
    chips: Counter[str] = Counter()
    for request in capacity.requests:
        chips[request.accelerator] += _pods_billed(request, capacity) * _chips_per_pod(request)
    return +chips


def _spares(capacity: Capacity | None) -> int:
    return (capacity and capacity.terms.spare_nodes) or 0


def _pods_billed(request: Request, capacity: Capacity) -> int:
    if request.provisioned_at:
        return request.count
    if not (request.name and capacity.assembled):
        return 0
    # The job started without its nodes, and gives a slot back as each one comes.
    return request.count - request.count * request.slots_held // max(1, request.slots)


def _chips_per_pod(request: Request) -> int:
    try:
        amounts = (
            parse_quantity(amount)
            for name, amount in request.pod_requests.items()
            if name.startswith(_ACCELERATOR_RESOURCES)
        )
        return int(sum(amounts))
    except ValueError:
        return 0  # Edited by hand, which must not stop the controller.
