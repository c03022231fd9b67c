"""The only code that sets a claim's phase. Any phase may follow any other after a crash, so none is forbidden."""

from admission.api.claim import WITH_NODES, ClaimStatus, Phase, Reason
from admission.api.conditions import with_ready
from admission.api.text import plain
from admission.lifecycle.draft import Draft

# The message is also the check's, which Kueue limits to 32,768 characters.
_MAX_MESSAGE = 32000


def to_waiting(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.WAITING, reason, message)


def to_provisioning(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.PROVISIONING, reason, message)


def to_backing_off(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.BACKING_OFF, reason, message)


def to_ready(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.READY, reason, message)


def to_renewing(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.RENEWING, reason, message)


def to_handing_over(draft: Draft, reason: str, message: str) -> None:
    _enter(draft, Phase.HANDING_OVER, reason, message)


def to_rejected(draft: Draft, reason: Reason, message: str) -> None:
    _enter(draft, Phase.REJECTED, reason, message)


def to_released(draft: Draft, reason: Reason, message: str) -> None:
    _enter(draft, Phase.RELEASED, reason, message)


def _enter(draft: Draft, phase: Phase, reason: str, message: str) -> None:
    status = draft.status
    status.phase, status.reason, status.message = phase, str(reason), plain(message, _MAX_MESSAGE)
    status.conditions = with_ready(
        draft.recorded.conditions, _has_capacity(status), status.reason, status.message, draft.now
    )


def _has_capacity(status: ClaimStatus) -> bool:
    stopping = status.handover is not None and status.handover.stopping_since is not None
    running = status.phase in WITH_NODES
    return running and not stopping and status.reason not in (Reason.NODE_LOST, Reason.GROWING)
