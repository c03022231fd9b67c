"""Derive the conditions of a claim that an earlier release wrote last.

Saves are merge patches, so a version number would survive a rollback. `conditionsFor` repeats the phase and the
reason instead, and stops matching them as soon as a release that knows nothing of it changes either.
"""

from datetime import datetime
from typing import TYPE_CHECKING

from admission.api.conditions import ConditionType, StatusCondition

if TYPE_CHECKING:
    from admission.api.claim import ClaimStatus

# What earlier releases stored, so these never change.
_IMPLIED_BY = {
    "WaitingForSlot": ConditionType.IN_LINE,
    "WaitingForHardware": ConditionType.IN_LINE,
    "NodeLost": ConditionType.DEGRADED,
    "NodesEnding": ConditionType.EXPIRING,
    "Maintenance": ConditionType.EXPIRING,
    "CheckInactive": ConditionType.BLOCKED,
    "Unsupported": ConditionType.BLOCKED,
    "CreateFailed": ConditionType.BLOCKED,
    "CapacityRevoked": ConditionType.REVOKED,
}
DERIVED_FIELDS = ("conditions", "conditionsFor", "currentWarnings", "startedAt", "trainingSince", "stall")
"""The stored claim may lack what was read into these, so every save sends them whole."""
_STUCK_POD_WARNING = "A pod cannot be stopped on node "


def conditions_for(status: "ClaimStatus") -> str:
    return f"{status.phase}/{status.reason}"


def upgrade(status: "ClaimStatus", created_at: datetime | None) -> None:
    since = status.waiting_since or created_at
    if status.conditions_for == conditions_for(status) or not status.reason or since is None:
        return
    status.conditions = [each for each in status.conditions if each.type == ConditionType.READY]
    if kind := _implied(status):
        reason = status.reason if _IMPLIED_BY.get(status.reason) is kind else "WaitingForSlot"
        message = "" if kind in (ConditionType.IN_LINE, ConditionType.REVOKED) else status.message
        status.conditions.append(
            StatusCondition(
                type=kind.value, status="True", reason=reason, message=message, last_transition_time=since
            )
        )
    status.conditions_for = conditions_for(status)
    _derive_training(status, status.usage.at if status.usage else since)
    stuck = [each for each in status.warnings if each.startswith(_STUCK_POD_WARNING)]
    status.current_warnings = [*(status.current_warnings or ()), *stuck] or None


def _derive_training(status: "ClaimStatus", since: datetime) -> None:
    """Earlier releases took a job with nodes to be training. The next decision looks at its pods."""
    capacity, stop = status.capacity, status.handover
    stopping = stop is not None and stop.stopping_since is not None and stop.reason != "FallingBack"
    stopped = status.resuming or stopping or status.reason == "NodeLost"
    awaits_admission = status.phase == "Ready" and capacity is not None and capacity.held_until is not None
    runs = not stopped and (status.growing or (status.runs and not awaits_admission))
    status.training_since = (status.training_since or since) if runs else None
    status.stall = None if runs else status.stall
    if runs or stopped:
        status.started_at = status.started_at or since


def _implied(status: "ClaimStatus") -> ConditionType | None:
    kind = _IMPLIED_BY.get(status.reason)
    if (kind is ConditionType.EXPIRING and status.phase != "Ready") or (
        kind is ConditionType.BLOCKED and status.phase == "Rejected"
    ):
        kind = None
    # Once a stop is announced the reason speaks of that, while the successor still waits.
    announced = status.handover and not (status.handover.stopping_since or status.setback)
    waits = announced and status.successor and not all(request.name for request in status.successor.requests)
    return ConditionType.IN_LINE if waits else kind
