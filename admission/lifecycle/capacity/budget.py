"""The one limit on what a job may buy, and on how often it is restarted, without making progress.

Nodes that have come are on trial until the job has run on them for a while. If they are lost or given up before
then, they were bought in vain. Waiting in Google's queue never counts. The limit rejects no job, and never delays
a stop at the end of its nodes.
"""

from datetime import datetime

from admission.api.capacity import Capacity, Request
from admission.api.claim import Budget, ClaimStatus
from admission.api.phases import Reason
from admission.api.text import counted, moment
from admission.api.times import after, stamp
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

_FIRST_RESTART_DELAY, _LAST_RESTART_DELAY = 600, 3600
# The least time on a set of nodes doubles with each renewal, so that no lead time can renew a job without pause.
_FIRST_FLOOR_SECONDS, _LAST_FLOOR_SECONDS = 15, 3600
_MOST_ON_TRIAL = 64


def record_delivery(draft: Draft, request: Request) -> None:
    budget = _budget(draft)
    budget.on_trial = [*(budget.on_trial or ()), request.name or ""][-_MOST_ON_TRIAL:]


def record_progress(draft: Draft, capacity: Capacity, running_since: datetime | None) -> None:
    """Forgive what came before, once all of the job's pods have run for long enough."""
    budget = draft.status.budget
    if budget is None or running_since is None:
        return
    seconds = _progress_seconds(draft, capacity)
    if draft.wait_until(after(running_since, seconds)):
        return
    budget.restarts, budget.restart_at = 0, None
    on_trial = budget.on_trial or []
    growing = draft.status.growing  # No pod is yet on what has come for that.
    # The job runs, so its first request has served, even without its spare.
    proven = {
        request.name
        for request in capacity.requests
        if request.name in on_trial
        and request.provisioned_at
        and not (request.pending_addition or (request.cause and (_is_damaged(request) or growing)))
        and not draft.wait_until(after(request.provisioned_at, seconds))
    }
    if proven:
        budget.deliveries, budget.retry_at = 0, None
        listed = {request.name for request in draft.status.requests() if not _is_damaged(request)}
        budget.on_trial = [name for name in on_trial if name in listed - proven] or None
    if not (budget.on_trial or budget.deliveries):
        draft.status.budget = None


def hold_back_purchase(draft: Draft) -> str | None:
    """Count what was bought in vain, before more is bought. Returns why nothing may be, if that is so."""
    budget, limit = draft.status.budget, draft.policy.purchase_limit
    if budget is None:
        return None
    sound = {r.name for r in draft.status.requests() if r.provisioned_at and not _is_damaged(r)}
    if any(name not in sound for name in budget.on_trial or ()):
        budget.on_trial = [name for name in budget.on_trial or () if name in sound] or None
        budget.deliveries, budget.at = budget.deliveries + 1, stamp(draft.now)
        if (beyond := budget.deliveries - limit.attempts) >= 0:
            delay = min(limit.backoff_base_seconds * 3 ** min(beyond, 31), limit.backoff_max_seconds)
            budget.retry_at = after(draft.now, delay)
    if budget.retry_at is None or not draft.wait_until(budget.retry_at):
        return None
    cause = f" {draft.status.setback.message}" if draft.status.setback else ""
    message = (
        f"{counted(budget.deliveries, 'set')} of nodes came, and the job made no progress on them, so nothing more "
        f"is bought until {moment(budget.retry_at)}.{cause} See flexkeeper explain for why, and run flexkeeper retry "
        "once that is mended."
        if budget.deliveries
        else "None of the job's pods ever started on its last nodes, so nothing more is bought until "
        f"{moment(budget.retry_at)}. Mend the job, and run flexkeeper retry."
    )
    if draft.recorded.budget is None or draft.recorded.budget.retry_at != budget.retry_at:
        draft.job_event(Reason.NO_PROGRESS, message, warning=True, once=f"brake/{budget.retry_at}")
    return message


def record_unused_life(draft: Draft) -> None:
    """The job had nodes until they ended, and has never started. Others would be as idle, and for as long."""
    retry_at = after(draft.now, draft.policy.purchase_limit.backoff_max_seconds)
    draft.status.budget = Budget(at=stamp(draft.now), retry_at=retry_at)


def record_restart(draft: Draft) -> bool:
    """Count a stop for a repair. Returns whether the job is still within its limit."""
    budget = _budget(draft)
    if not budget.restarts and budget.deliveries:
        budget.retry_at = (
            None  # It has trained until now, so what its spares or successors wasted does not hold it up.
        )
    budget.restarts, budget.at = budget.restarts + 1, stamp(draft.now)
    if (beyond := budget.restarts - draft.policy.purchase_limit.attempts) >= 0:
        budget.restart_at = after(
            draft.now, min(_FIRST_RESTART_DELAY << min(beyond, 16), _LAST_RESTART_DELAY)
        )
    return beyond < 0


def next_restart(inputs: Inputs) -> datetime | None:
    """The time before which the job is not stopped for another repair, if it lies ahead."""
    at = inputs.status.budget.restart_at if inputs.status.budget else None
    return at if at and not inputs.reached(at) else None


def earliest_renewal(status: ClaimStatus, capacity: Capacity) -> datetime | None:
    if not (status.renewals and capacity.began_at):
        return None
    return after(
        capacity.began_at, min(_FIRST_FLOOR_SECONDS << min(status.renewals - 1, 16), _LAST_FLOOR_SECONDS)
    )


def lift(budget: Budget) -> None:
    budget.deliveries = budget.restarts = 0
    budget.retry_at = budget.restart_at = None


def _budget(draft: Draft) -> Budget:
    draft.status.budget = draft.status.budget or Budget(at=stamp(draft.now))
    return draft.status.budget


def _is_damaged(request: Request) -> bool:
    return bool(request.lost or request.missing_nodes or request.abandoned)


def _progress_seconds(inputs: Inputs, capacity: Capacity) -> float:
    began, end, seconds = capacity.began_at, capacity.ends_at, inputs.policy.purchase_limit.progress_seconds
    return min(seconds, (end - began).total_seconds() / 4) if began and end else seconds
