"""Move a job that has waited too long to its fallback queue, or reject it if it has never run."""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.phases import Phase, Reason
from admission.api.text import span
from admission.api.times import after
from admission.demand.errors import BlockedError, RejectedError
from admission.demand.settings import JobSettings
from admission.lifecycle import children, operations, transitions
from admission.lifecycle.actions import ChangeQueue, DeleteWorkload
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.preflight.lifetime import FALLBACK

# A queue that was applied together with the job may reach us a moment after it.
_QUEUE_PATIENCE_SECONDS = 3


def require_fallback_queue(draft: Draft) -> None:
    """Check that the LocalQueue exists at the start, and not days later at the deadline."""
    queue = _fallback_queue(draft)
    if (
        queue is None
        or draft.snapshot.local_queue(queue)
        or FALLBACK.id in draft.policy.preflight.disabled_rules
    ):
        return
    if draft.wait_until(after(draft.status.waiting_since or draft.now, _QUEUE_PATIENCE_SECONDS)):
        raise BlockedError(Reason.INVALID_ANNOTATION, f"Looking for LocalQueue {queue}.")
    raise RejectedError(
        Reason.INVALID_ANNOTATION,
        f"Annotation {names.FALLBACK_QUEUE_ANNOTATION} is {queue!r}, but the job's namespace has no such LocalQueue. "
        "Correct the name, or create the queue.",
    )


def is_moving(inputs: Inputs) -> bool:
    """The job's label is the record of a move that has begun, so a crash can neither lose nor repeat it."""
    job = inputs.snapshot.job
    return job is not None and job.queue == _fallback_queue(inputs)


def has_passed(inputs: Inputs) -> bool:
    limit, since = _limit(inputs), inputs.status.waiting_since
    return bool(limit and since and inputs.reached(after(since, limit)))


def enforce(draft: Draft) -> None:
    """The job keeps what it has until its label shows the other queue. Raises RejectedError."""
    limit, since = _limit(draft), draft.status.waiting_since
    if not (limit and since) or draft.wait_until(after(since, limit)):
        return
    # Kueue lets only a suspended job change queue.
    if (queue := _fallback_queue(draft)) and draft.suspendable and not draft.workload.admitted:
        if draft.snapshot.local_queue(queue) is None:
            draft.warn_while(
                "FallbackQueueMissing",
                f"LocalQueue {queue} has gone, so the job waits here until it is back.",
            )
        elif job := draft.workload.owner:
            draft.steps.append(ChangeQueue(job, queue))
            if not draft.refused("Job"):
                draft.stop_asking()  # It would displace others for nothing.
        return
    if draft.has_run:
        return
    stuck = (
        f" It cannot move to LocalQueue {queue}, as Kueue has admitted it."
        if queue and draft.workload.admitted
        else ""
    )
    own = limit != draft.policy.wait_limit_seconds
    remedy = f"raise {names.MAX_WAIT_ANNOTATION}" if own else "ask an admin to raise waitLimitSeconds"
    raise RejectedError(
        Reason.WAIT_LIMIT_EXCEEDED,
        f"No capacity came within the {'job' if own else 'policy'}'s wait limit of {span(limit)}.{stuck} "
        f"Ask for fewer or other accelerators, or {remedy}.",
    )


def enforce_until_placed(draft: Draft, capacity: Capacity) -> None:
    """A job that was admitted on slots alone is still waiting until its first pod has a node."""
    costly = [request for request in capacity.requests if request.slots]
    if not costly or draft.workload.elastic or any(r.slots_held < r.slots or r.cause for r in costly):
        return
    pod_sets = {name for request in costly for name in request.pod_sets}
    if not any(pod.node and pod.pod_set in pod_sets for pod in draft.pods):
        enforce(draft)


def move(draft: Draft) -> None:
    """Kueue will not change the queue of a Workload that holds quota, but makes a deleted one again from the job."""
    queue = _fallback_queue(draft)
    children.clean_after_release(draft)
    message = f"No capacity came in time, so the job moves to LocalQueue {queue}."
    draft.job_event(Reason.CHANGED_QUEUE, message, once="moved")
    draft.steps.append(DeleteWorkload(draft.workload))
    operations.release_all(draft)
    transitions.enter(
        draft, Phase.RELEASED, Reason.CHANGED_QUEUE, f"The job is moving to LocalQueue {queue}."
    )


def _settings(inputs: Inputs) -> JobSettings:
    settings = inputs.valid_settings or JobSettings()
    # A job moves once: in its fallback queue, neither annotation applies.
    moved = settings.fallback_queue == inputs.workload.spec.queue_name
    # On a MultiKueue worker it cannot move, and its limit was never meant to end it.
    return JobSettings() if moved or (settings.fallback_queue and inputs.workload.dispatched) else settings


def _fallback_queue(inputs: Inputs) -> str | None:
    return _settings(inputs).fallback_queue


def _limit(inputs: Inputs) -> int | None:
    return min(
        filter(None, (_settings(inputs).max_wait_seconds, inputs.policy.wait_limit_seconds)), default=None
    )
