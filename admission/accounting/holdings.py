"""What a job is doing and what it is billed for, by its claim's status alone.

Since nothing else is consulted, the answer holds from one save of the claim to the next.
"""

from collections import Counter
from enum import StrEnum

from admission.api.claim import WITH_NODES, Capacity, ClaimStatus, Phase, Reason, Request
from admission.api.names import BULK_ACCELERATORS
from admission.quantity import parse_quantity

_ACCELERATOR_RESOURCES = ("nvidia.com/gpu", "nvidia.com/mig-", "amd.com/gpu", "google.com/tpu")
_ENDED = (Phase.RELEASED, Phase.REJECTED)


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
    if status.resuming or status.reason == Reason.NODE_LOST or (handover and handover.stopping_since):
        return Activity.STOPPED
    if status.growing:
        return Activity.RUNNING
    # A Ready claim's nodes are held only until Kueue admits the job.
    if status.phase not in WITH_NODES or (status.phase is Phase.READY and capacity and capacity.held_until):
        return Activity.WAITING
    return Activity.RUNNING


def holdings_of(status: ClaimStatus) -> Holdings:
    held: Holdings = Counter()
    running = activity_of(status) is Activity.RUNNING
    for capacity in status.capacities():
        use = Use.IDLE if not running else Use.RUNNING if capacity is status.capacity else Use.OVERLAP
        for accelerator, chips in chips_of(capacity).items():
            held[accelerator, use] += chips
    if running and status.capacity:
        early = [(r, _pods_billed(r, status.capacity)) for r in maintenance_replacements(status)]
        for use, unused in ((Use.OVERLAP, early), (Use.IDLE, _spares(status.capacity))):
            for request, pods in unused:
                chips = min(pods * _chips_per_pod(request), held[request.accelerator, Use.RUNNING])
                held[request.accelerator, Use.RUNNING] -= chips
                held[request.accelerator, use] += chips
    return +held


def chips_of(capacity: Capacity) -> Counter[str]:
    chips: Counter[str] = Counter()
    for request in capacity.requests:
        chips[request.accelerator] += _pods_billed(request, capacity) * _chips_per_pod(request)
    return +chips


def maintenance_replacements(status: ClaimStatus) -> list[Request]:
    """What the job has yet to move to. Those of earlier moves were granted before it last stopped."""
    capacity, stopped = status.capacity, status.waiting_since
    return [
        request
        for request in (capacity.requests if capacity and capacity.held_until else ())
        if request.cause == Reason.MAINTENANCE
        and not (request.granted_at and stopped and request.granted_at < stopped)
    ]


def _spares(capacity: Capacity) -> list[tuple[Request, int]]:
    """For each set of like nodes, one of its requests and the pods that its spares have room for."""
    if not capacity.terms.spare_nodes:
        return []
    spares = []
    divisible = [r for r in capacity.requests if not (r.topology or r.accelerator in BULK_ACCELERATORS)]
    for pod_sets in {tuple(request.pod_sets) for request in divisible}:
        alike = [request for request in divisible if tuple(request.pod_sets) == pod_sets]
        room = capacity.terms.spare_nodes * max(request.pods_per_node or 1 for request in alike)
        in_use = sum(r.count for r in alike if r.cause == Reason.CAPACITY_LOST and not r.provisioned_at)
        spares.append((alike[0], max(0, room - in_use)))
    return spares


def _pods_billed(request: Request, capacity: Capacity) -> int:
    if request.provisioned_at:
        return max(0, request.count - (request.missing_nodes or 0) * (request.pods_per_node or 1))
    if request.cause or not (request.name and capacity.assembled):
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
