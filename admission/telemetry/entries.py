"""What one job adds to the metrics, read from the view of its claim."""

from datetime import datetime
from typing import NamedTuple

from admission.accounting.holdings import (
    Activity,
    Use,
    beyond_quota,
    cause_of,
    chips_of,
    maintenance_replacements,
)
from admission.api.capacity import Capacity
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.roles import Role
from admission.telemetry.labels import (
    NO_ACCELERATOR,
    LabelLimiter,
    Labels,
    issue_label,
    reason_label,
    stall_label,
)
from admission.views.claim import ClaimView, view_of
from admission.views.parts import RequestState, RequestView, State

NOT_DUE, READY = "not_due", "ready"
_WAITING = (State.WAITING, State.PROVISIONING, State.BACKING_OFF)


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
    in_line: bool = False
    """It is a new or stopped job that waits for a slot."""
    blocked: tuple[str, float] | None = None
    """Why, and since when."""
    issues: tuple[str, ...] = ()
    check: str = ""
    cause: str | None = None
    """What a stopped job's time is lost to."""
    billed: tuple[tuple[str, str, int], ...] = ()
    """Accelerator, use and count."""
    beyond_quota: tuple[tuple[str, str, int], ...] = ()
    """Accelerator, role and count."""


def entry_of(claim: CapacityClaim, label: LabelLimiter, now: datetime) -> Entry:
    status, job, view = claim.status, claim.spec.job or claim.spec.workload, view_of(claim, now)
    waiting, cause = view.state in _WAITING, cause_of(status)
    blocked, in_line = status.condition(ConditionType.BLOCKED), status.condition(ConditionType.IN_LINE)
    queued = (each.record.granted_at for each in view.requests_in(RequestState.QUEUED))
    return Entry(
        job=(job.kind, job.name),
        accelerator=accelerator_of(status, label),
        activity=view.activity,
        reason=shown_reason(status),
        waiting_since=epoch(status.waiting_since) if waiting else None,
        requested_at=epoch(min(filter(None, queued), default=None)),
        expires_at=epoch(status.expires_at),
        successor=_successor_state(status),
        phase=status.phase,
        slices=tuple(
            (label(each.record.accelerator), _slice_state(each, status))
            for each in view.requests
            if each.record.topology
        ),
        assembling=any(map(_assembling, status.capacities())),
        idle=tuple((label(name), chips) for name, chips in _held(status, view)),
        lost_nodes=view.lost_nodes,
        repair="none" if view.state is State.DEGRADED else "under_way",
        in_line=waiting and in_line is not None and in_line.reason == Reason.WAITING_FOR_SLOT,
        blocked=(reason_label(blocked.reason), blocked.last_transition_time.timestamp()) if blocked else None,
        issues=tuple(issue_label(issue.cause) for issue in view.node_issues),
        check=claim.spec.admission_check,
        cause=cause and stall_label(cause),
        billed=tuple((name, use.value, chips) for (name, use), chips in view.billed.items()),
        beyond_quota=tuple(
            (name, role.lower(), chips) for (name, role), chips in beyond_quota(status).items()
        ),
    )


def shown_reason(status: ClaimStatus) -> str:
    """Only ever a label's value. No figure depends on it."""
    return reason_label(status.reason)


def accelerator_of(status: ClaimStatus, label: LabelLimiter) -> str:
    """A job is counted once, under the first accelerator that it needs, or that it had before it was evicted."""
    needed = [each.accelerator for each in status.capacity.requests] if status.capacity else []
    names = needed or (status.usage and status.usage.accelerator_seconds)
    return label(next((name for name in names if name != "cpu"), "cpu")) if names else NO_ACCELERATOR


def epoch(time: datetime | None) -> float | None:
    return time.timestamp() if time else None


def _held(status: ClaimStatus, view: ClaimView) -> list[tuple[str, int]]:
    held = [capacity for capacity in status.capacities() if capacity.held_until]
    if held and (view.trains or status.growing):
        return [(name, chips) for (name, use), chips in view.billed.items() if use is Use.OVERLAP]
    return [each for capacity in held for each in chips_of(capacity).items()]


def _successor_state(status: ClaimStatus) -> str:
    if status.successor:
        return READY if status.successor.assembled else "awaited"
    if replacements := maintenance_replacements(status):
        return READY if all(request.provisioned_at for request in replacements) else "awaited"
    warned = status.condition(ConditionType.EXPIRING) or (status.capacity and status.capacity.warned)
    return "none" if warned or status.phase is Phase.RENEWING else NOT_DUE


def _assembling(capacity: Capacity) -> bool:
    return {bool(request.provisioned_at) for request in capacity.requests if request.topology} == {
        True,
        False,
    }


def _slice_state(request: RequestView, status: ClaimStatus) -> str:
    capacity = status.successor if request.role is Role.SUCCESSOR else status.capacity
    match request.state:
        case RequestState.LOST:
            return "lost"
        case RequestState.PROVISIONED:
            return "ready" if capacity and capacity.assembled and not capacity.held_until else "held"
        case RequestState.QUEUED | RequestState.GRANTED:
            return "requested"
    return "waiting"
