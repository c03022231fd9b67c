"""What one job adds to the gauges, and how that is read from its claim."""

from datetime import datetime
from typing import NamedTuple

from admission.accounting.holdings import (
    Activity,
    Use,
    activity_of,
    chips_of,
    holdings_of,
    maintenance_replacements,
)
from admission.api.claim import Capacity, CapacityClaim, ClaimStatus, Phase, Reason, Request
from admission.sources.registry import SOURCES
from admission.telemetry.labels import NO_ACCELERATOR, LabelLimiter, Labels, reason_label

NOT_DUE, READY = "not_due", "ready"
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
    refused: bool = False


def entry_of(claim: CapacityClaim, label: LabelLimiter) -> Entry:
    status, job = claim.status, claim.spec.job or claim.spec.workload
    unrepaired = status.reason == Reason.NODE_LOST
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
        idle=tuple((label(name), chips) for name, chips in _held(status)),
        lost_nodes=max(status.lost_nodes or 0, int(unrepaired)),
        repair="none" if unrepaired else "under_way",
        refused=status.reason == Reason.CREATE_FAILED and status.phase is not Phase.REJECTED,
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


def _held(status: ClaimStatus) -> list[tuple[str, int]]:
    held = [capacity for capacity in status.capacities() if capacity.held_until]
    if held and activity_of(status) is Activity.RUNNING:
        return [(name, chips) for (name, use), chips in holdings_of(status).items() if use is Use.OVERLAP]
    return [each for capacity in held for each in chips_of(capacity).items()]


def _successor_state(status: ClaimStatus) -> str:
    if status.successor:
        return READY if status.successor.assembled else "awaited"
    if replacements := maintenance_replacements(status):
        return READY if all(request.provisioned_at for request in replacements) else "awaited"
    warned = status.reason in (Reason.NODES_ENDING, Reason.MAINTENANCE) or (
        status.capacity and status.capacity.warned
    )
    return "none" if warned or status.phase is Phase.RENEWING else NOT_DUE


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
