"""The only code that sets a claim's phase and conditions.

Any phase may follow any other after a crash, so none is forbidden. The reason and the message are only shown.
"""

from admission.api.conditions import ConditionType, StatusCondition, with_ready
from admission.api.phases import WITH_NODES, Phase
from admission.api.text import plain
from admission.api.times import stamp
from admission.api.upgrade import conditions_for
from admission.api.workload import CheckState
from admission.lifecycle.draft import Draft

# The message is also the check's, which Kueue limits to 32,768 characters.
_MAX_MESSAGE = 32000
_REFUSED = "A write to a"


def enter(draft: Draft, phase: Phase, reason: str, message: str) -> None:
    status, blocked = draft.status, refusals_in_words(draft)
    status.phase, status.reason = phase, str(reason)
    status.message = plain(f"{message} {blocked}" if blocked else message, _MAX_MESSAGE)
    draft.reported = True


def restate(draft: Draft) -> None:
    """Leave the claim as it stands, but for what it says of refused writes."""
    status = draft.status
    for each in status.conditions:
        if each.type == ConditionType.REVOKED:
            draft.set_condition(ConditionType.REVOKED, each.reason)
    enter(draft, status.phase, status.reason, status.message.partition(f" {_REFUSED}")[0])


def refusals_in_words(draft: Draft) -> str:
    # A claim that cannot be written cannot say so.
    return " ".join(
        f"{_REFUSED} {each.kind} was refused, and is tried again. Ask an admin to allow it: {each.message}"
        for each in draft.snapshot.refusals
        if each.kind != "CapacityClaim"
    )


def record_conditions(draft: Draft) -> None:
    """Store the conditions and the current warnings that this decision has found, and drop the others."""
    status, recorded = draft.status, draft.recorded
    if not draft.reported:
        return
    if draft.ask is None:
        draft.conditions.pop(ConditionType.IN_LINE, None)
    ready = [each for each in recorded.conditions if each.type == ConditionType.READY]
    status.conditions = with_ready(ready, _has_capacity(draft), status.reason, status.message, draft.now)
    for kind, (reason, message) in sorted(draft.conditions.items()):
        old = recorded.condition(kind)
        status.conditions.append(
            StatusCondition(
                type=kind.value,
                status="True",
                reason=reason,
                message=plain(message),
                last_transition_time=old.last_transition_time if old else stamp(draft.now),
            )
        )
    status.conditions_for = conditions_for(status)
    if draft.current_warnings or status.current_warnings:
        passing = {*(status.current_warnings or ()), *draft.current_warnings}
        status.warnings = [each for each in status.warnings if each not in passing] + draft.current_warnings
        status.current_warnings = draft.current_warnings or None


def _has_capacity(draft: Draft) -> bool:
    status, check = draft.status, draft.wanted_entry or draft.entry
    stopping = status.handover is not None and status.handover.stopping_since is not None
    growing = status.growing and not (check and check.state is CheckState.READY)
    return status.phase in WITH_NODES and not (
        stopping or growing or ConditionType.DEGRADED in draft.conditions
    )
