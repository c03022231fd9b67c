"""What one job adds to the gauges, and how that is read from its claim."""

from datetime import datetime
from typing import NamedTuple

from admission.accounting.holdings import Activity, activity_of, chips_of
from admission.api.claim import Capacity, CapacityClaim, ClaimStatus, Phase, Reason, Request
from admission.sources.registry import SOURCES
from admission.telemetry.labels import NO_ACCELERATOR, LabelLimiter, Labels, reason_label

NOT_DUE = "not_due"
_WAITING = (Phase.WAITING, Phase.PROVISIONING, Phase.BACKING_OFF)


class Entry(NamedTuple):
    job: tuple[str, str]
    """Its kind and name."""
    accelerator: str
    activity: Activity | None
    reason: str
    waiting_since: float | None
    requested_at: float | None
    """When the oldest request that has yet to come was made."""
    expires_at: float | None
    successor: str
    phase: Phase | None = None
    slices: tuple[Labels, ...] = ()
    assembling: bool = False
    idle: tuple[tuple[str, int], ...] = ()
    lost_nodes: int = 0
    repair: str = ""


def entry_of(claim: CapacityClaim, label: LabelLimiter) -> Entry:
    status, job = claim.status, claim.spec.job or claim.spec.workload
    return Entry(
        job=(job.kind, job.name),
        accelerator=accelerator_of(status, label),
        activity=activity_of(status),
        reason=reason_label(status.reason),
        waiting_since=epoch(status.waiting_since) if status.phase in _WAITING else None,
        requested_at=epoch(min((r.granted_at for r in awaited_by(status) if r.granted_at), default=None)),
        expires_at=epoch(status.expires_at),
        successor=_successor_state(status),
        phase=status.phase,
        slices=tuple(
            (label(request.accelerator), _slice_state(request, capacity))
            for capacity in status.capacities()
            for request in capacity.requests
            if request.topology
        ),
        assembling=any(map(_assembling, status.capacities())),
        idle=tuple(
            (label(name), chips)
            for capacity in status.capacities()
            if capacity.held_until
            for name, chips in chips_of(capacity).items()
        ),
        lost_nodes=status.lost_nodes or 0,
        repair="none" if status.reason == Reason.NODE_LOST else "under_way",
    )


def accelerator_of(status: ClaimStatus, label: LabelLimiter) -> str:
    """A job is counted once, under the first accelerator that it needs."""
    requests = status.capacity.requests if status.capacity else ()
    if not requests:
        return NO_ACCELERATOR
    return label(next((each.accelerator for each in requests if each.accelerator != "cpu"), "cpu"))


def awaited_by(status: ClaimStatus) -> list[Request]:
    return [r for capacity in status.capacities() for r in SOURCES[capacity.terms.source].awaited(capacity)]


def epoch(time: datetime | None) -> float | None:
    return time.timestamp() if time else None


def _successor_state(status: ClaimStatus) -> str:
    if status.successor:
        return "ready" if status.successor.assembled else "awaited"
    if status.phase is Phase.RENEWING or status.reason == Reason.NODES_ENDING:
        return "none"
    return NOT_DUE


def _assembling(capacity: Capacity) -> bool:
    return {bool(request.provisioned_at) for request in capacity.requests if request.topology} == {
        True,
        False,
    }


def _slice_state(request: Request, capacity: Capacity) -> str:
    if request.lost:
        return "lost"
    if request.provisioned_at:
        return "held" if capacity.held_until or not capacity.assembled else "ready"
    return "requested" if request.name else "waiting"
