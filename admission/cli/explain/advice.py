"""What a job's owner should do about a claim, beyond what its message says."""

from admission.api.claim import ClaimStatus, Phase, Reason

RESUBMIT = "Put that right, then delete the job and submit it again. Kueue does not requeue a rejected job."
RESUMES = "Nothing. flexkeeper stopped the job, no failure is counted, and it starts again by itself."

_ASK_FOR_DOCTOR = "Ask an admin to run flexkeeper doctor. The job carries on by itself once that is mended."
_BY_REASON: dict[str, str] = {
    Reason.WAITING_FOR_SLOT: "Wait. A higher priority goes sooner; submitting again goes to the back.",
    Reason.WAITING_FOR_CAPACITY: "Wait. Google gives no estimate, and submitting again loses the place in "
    "its queue. Fewer nodes or a shorter run are easier to find.",
    Reason.NOT_PLACED: "Check that a queued node pool matches the pods' selectors, tolerations and resources.",
    Reason.CHECK_INACTIVE: _ASK_FOR_DOCTOR,
    Reason.FLAVOR_MISSING: _ASK_FOR_DOCTOR,
    Reason.CREATE_FAILED: "Show this message to an admin. flexkeeper keeps trying.",
    Reason.CLOUD_QUOTA_EXCEEDED: "Wait for other jobs to end, or ask an admin to raise that Google Cloud quota.",
    Reason.POOL_FULL: "Wait for other jobs to end, or ask an admin to raise the node pool's maximum size.",
    Reason.WAITING_FOR_NODES: "Nothing. The nodes have come, and are starting.",
    Reason.RENEWAL_FAILED: "Write a checkpoint. The job is stopped before its nodes end, and asks again then.",
    Reason.NODES_ENDING: "Finish or write a checkpoint before the nodes end.",
}
_BY_PHASE: dict[str, str] = {
    Phase.BACKING_OFF: "Wait. flexkeeper asks again by itself, and the job keeps its place in line.",
    Phase.READY: "Nothing.",
}


def advice_for(status: ClaimStatus) -> str:
    if status.phase is Phase.REJECTED:
        return RESUBMIT
    if status.phase is Phase.HANDING_OVER:
        return "Write a checkpoint before the stop. The job starts again by itself."
    if status.phase is Phase.RENEWING and status.reason in (
        Reason.WAITING_FOR_SLOT,
        Reason.WAITING_FOR_CAPACITY,
    ):
        return "Nothing. The job runs on, and gets notice before it is moved."
    return _BY_REASON.get(status.reason) or _BY_PHASE.get(
        status.phase, "Nothing, unless the message says so."
    )
