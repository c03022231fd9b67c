"""What a job is doing and what it is billed for, by its claim's status alone.

Since nothing else is consulted, the answer holds from one save of the claim to the next.
"""

from collections import Counter
from enum import StrEnum

from admission.api.capacity import Capacity, Request
from admission.api.claim import ClaimStatus, StallCause
from admission.api.divisible import divisible
from admission.api.phases import Phase, Reason
from admission.api.roles import Role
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
    """None while no time counts: the job has ended, or has lost its quota before it ever trained."""
    if status.training_since and status.phase is not Phase.RELEASED:
        return Activity.RUNNING
    if status.phase in _ENDED:
        return Activity.STOPPED if status.started_at and status.stall else None
    return Activity.STOPPED if status.started_at else Activity.WAITING


def cause_of(status: ClaimStatus) -> str | None:
    """What the time of a stopped job is lost to."""
    if activity_of(status) is not Activity.STOPPED:
        return None
    return status.stall.cause if status.stall else StallCause.WAITING.value


def holdings_of(status: ClaimStatus, activity: Activity | None = None) -> Holdings:
    """The billed accelerators. `activity` is for a time at which the job did something else on the same nodes."""
    held: Holdings = Counter()
    running = (activity or activity_of(status)) is Activity.RUNNING
    for capacity in status.capacities():
        use = Use.IDLE if not running else Use.RUNNING if capacity is status.capacity else Use.OVERLAP
        for accelerator, chips in chips_of(capacity).items():
            held[accelerator, use] += chips
    if running:
        for (accelerator, role), chips in _unused(status).items():
            moved = min(chips, held[accelerator, Use.RUNNING])
            held[accelerator, Use.RUNNING] -= moved
            held[accelerator, Use.IDLE if role is Role.SPARE else Use.OVERLAP] += moved
    return +held


def beyond_quota(status: ClaimStatus) -> Counter[tuple[str, Role]]:
    """The billed accelerators that Kueue does not count, as it counts only what the job's pods ask for."""
    extra, stop = _unused(status), status.handover
    if status.capacity and (status.eviction or (stop and stop.reason == Reason.QUEUE_HELD)):
        # Its nodes are kept for it, while Kueue may give its quota to others.
        extra = Counter({(name, Role.CURRENT): chips for name, chips in chips_of(status.capacity).items()})
    for accelerator, chips in chips_of(status.successor).items() if status.successor else ():
        extra[accelerator, Role.SUCCESSOR] += chips
    return +extra


def _unused(status: ClaimStatus) -> Counter[tuple[str, Role]]:
    """The part of the job's own capacity that its pods do not need."""
    unused: Counter[tuple[str, Role]] = Counter()
    if capacity := status.capacity:
        for request in maintenance_replacements(status):
            pods = _pods_billed(request, capacity)
            unused[request.accelerator, Role.REPLACEMENT] += pods * chips_per_pod(request)
        for request, pods in _spares(capacity):
            unused[request.accelerator, Role.SPARE] += pods * chips_per_pod(request)
    return unused


def chips_of(capacity: Capacity) -> Counter[str]:
    chips: Counter[str] = Counter()
    for request in capacity.requests:
        chips[request.accelerator] += _pods_billed(request, capacity) * chips_per_pod(request)
    return +chips


def maintenance_replacements(status: ClaimStatus) -> list[Request]:
    """What the job has yet to move to. Those of earlier moves were granted before it last stopped."""
    capacity, stopped = status.capacity, status.waiting_since
    held = capacity and capacity.held_until
    return [
        request
        for request in (capacity.requests if capacity else ())
        if request.cause == Reason.MAINTENANCE
        and (
            not request.provisioned_at
            or (held and not (request.granted_at and stopped and request.granted_at < stopped))
        )
    ]


def _spares(capacity: Capacity) -> list[tuple[Request, int]]:
    """For each set of like nodes, one of its requests and the pods that its spares have room for."""
    if not capacity.terms.spare_nodes:
        return []
    spares = []
    requests = list(filter(divisible, capacity.requests))
    for pod_sets in {tuple(request.pod_sets) for request in requests}:
        alike = [request for request in requests if tuple(request.pod_sets) == pod_sets]
        room = capacity.terms.spare_nodes * max(request.pods_per_node or 1 for request in alike)
        in_use = sum(r.count for r in alike if r.cause == Reason.CAPACITY_LOST and not r.provisioned_at)
        billed = sum(_pods_billed(request, capacity) for request in alike)
        spares.append((alike[0], max(0, min(billed, room - in_use))))
    return spares


def _pods_billed(request: Request, capacity: Capacity) -> int:
    if request.provisioned_at:
        return request.room
    if request.cause or not (request.name and capacity.assembled):
        return 0
    # The job started without its nodes, and gives a slot back as each one comes.
    return request.count - request.count * request.slots_held // max(1, request.slots)


def chips_per_pod(request: Request) -> int:
    try:
        amounts = (
            parse_quantity(amount)
            for name, amount in request.pod_requests.items()
            if name.startswith(_ACCELERATOR_RESOURCES)
        )
        return int(sum(amounts))
    except ValueError:
        return 0  # Edited by hand, which must not stop the controller.
