"""What a job's owner should do about a claim, beyond what its message says."""

from admission.api import names
from admission.api.claim import ClaimStatus, Phase, Reason
from admission.cli.common.forecast import INDEFINITE, is_indefinite

RESUMES = "Nothing. flexkeeper stopped the job, no failure is counted, and it starts again by itself."
TURN_RENEWAL_ON = f'If it can resume from a checkpoint, annotate it with {names.RENEW_ANNOTATION}: "true"'
QUOTA_CLOSED = "Ask an admin to raise the limit or the cap, which is 0. The job keeps its place meanwhile."
SHOW_AN_ADMIN = "Show this message to an admin. flexkeeper keeps trying."

_ASK_FOR_DOCTOR = "Ask an admin to run flexkeeper doctor. The job carries on by itself once that is mended."
_CHECKPOINT = "Write a checkpoint before the stop. The job starts again by itself."
_BY_REASON: dict[str, str] = {
    Reason.WAITING_FOR_SLOT: "Wait. A higher priority goes sooner; submitting again goes to the back.",
    Reason.WAITING_FOR_HARDWARE: "Wait for other jobs to end. If no hardware could ever suit, change the shape.",
    Reason.WAITING_FOR_CAPACITY: "Wait. Submitting again loses the place in Google's queue. "
    "Fewer nodes or a shorter run are easier to find.",
    Reason.EXCEEDS_QUOTA: "Ask an admin to raise the limit or the cap, and the job carries on by itself. "
    "Or submit a smaller job.",
    Reason.PARTIAL_SLICE: "Wait for Kueue to have quota for whole slices, or submit it without partial admission.",
    Reason.UNSUPPORTED: "Submit it to a queue that can serve it, or ask an admin to run flexkeeper doctor.",
    Reason.INVALID_ANNOTATION: "Correct the annotation on the job. It then carries on by itself.",
    Reason.NOT_PLACED: "Check that a queued node pool matches the pods' selectors, tolerations and resources.",
    Reason.FORMING: "Nothing. The slice is forming.",
    Reason.CHECK_INACTIVE: _ASK_FOR_DOCTOR,
    Reason.FLAVOR_MISSING: _ASK_FOR_DOCTOR,
    Reason.CREATE_FAILED: SHOW_AN_ADMIN,
    Reason.CLOUD_QUOTA_EXCEEDED: "Wait for other jobs to end, or ask an admin to raise that Google Cloud quota.",
    Reason.POOL_FULL: "Wait for other jobs to end, or ask an admin to raise the node pool's maximum size.",
    Reason.WAITING_FOR_NODES: "Nothing. The nodes have come, and are starting.",
    Reason.RENEWAL_FAILED: "Write a checkpoint. The job is stopped before its nodes end, and asks again then.",
    Reason.NODES_ENDING: "Finish or write a checkpoint before the nodes end.",
    Reason.NODE_LOST: f"{TURN_RENEWAL_ON}, and the node is replaced. Otherwise delete it, to stop paying.",
    Reason.MAINTENANCE: "Finish or write a checkpoint before the maintenance.",
    Reason.QUEUE_HELD: "Ask an admin to end the queue's Hold. Until then both sets of nodes are billed.",
}
_USUAL_WAITS = (Reason.WAITING_FOR_SLOT, Reason.WAITING_FOR_CAPACITY)


def advice_for(status: ClaimStatus, command: str) -> str:
    """`command` is the `flexkeeper retry` for this job."""
    if status.phase is Phase.REJECTED:
        return after_rejection(command)
    if status.phase is Phase.HANDING_OVER:
        return _CHECKPOINT
    if status.reason == Reason.WAITING_FOR_CAPACITY and is_indefinite(status.message):
        return INDEFINITE
    if status.phase is Phase.RENEWING and status.reason in _USUAL_WAITS:
        return "Nothing. The job runs on, and gets notice before it is moved."
    if status.resuming and status.reason in _USUAL_WAITS:
        return "Wait. The job is stopped, goes ahead of new jobs, and starts again by itself when nodes come."
    if status.reason == Reason.NODE_LOST and status.capacity and status.capacity.renewing:
        return "Ask an admin to end the queue's Hold. The node is then replaced."
    advice = _BY_REASON.get(status.reason)
    if status.setback and status.setback.reason == status.reason:
        advice = advice or "Wait. flexkeeper asks again by itself, and the job keeps its place in line."
        return f"{advice} To ask again at once: {command}"
    return advice or ("Nothing." if status.phase is Phase.READY else "Nothing, unless the message says so.")


def after_rejection(command: str) -> str:
    return f"Put that right, then run {command}, or delete the job and submit it again."
