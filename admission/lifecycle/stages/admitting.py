"""From a quota reservation to a Ready check."""

from admission.api.claim import Phase, Reason
from admission.api.text import span
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.demand.errors import BlockedError, RejectedError
from admission.lifecycle import jobsets, transitions
from admission.lifecycle.capacity.acquire import AcquireResult, AcquireState, acquire, observe, plan
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.validation import validate
from admission.lifecycle.disruption import handover
from admission.lifecycle.disruption.fallback import fall_back
from admission.lifecycle.draft import Draft
from admission.sources.protocol import Progress


def reconcile(draft: Draft) -> None:
    status, workload = draft.status, draft.workload
    if _withdraw_unfounded_ready(draft):
        return
    if status.reservation != workload.reservation:
        status.reservation = workload.reservation
        handover.forget(draft)
        status.waiting_since = stamp(draft.now)

    try:
        if status.capacity is None or not status.capacity.started:
            status.capacity = plan(draft, status.renewals + 1, for_work_left=bool(status.resuming))
            validate(draft, status.capacity)
        result = acquire(draft, status.capacity)
        if result.state is AcquireState.ARRIVED:
            _turn_ready(draft, result)
            return
        if result.requeue:
            _report(draft, result)
            draft.set_check(CheckState.RETRY, draft.entry.pod_set_updates if draft.entry else ())
            return
        if fall_back(draft, status.capacity):
            return
    except BlockedError as error:
        result = AcquireResult(AcquireState.IN_LINE, error.reason, str(error))

    _enforce_wait_limit(draft)
    _report(draft, result)
    if result.state is AcquireState.IN_LINE and draft.phase_or_reason_changed:
        draft.job_event(result.reason, result.message, routine=True)
    if not result.fleeting:
        # A paused job's old updates stay, or a slow cache of Kueue's could take the job for another.
        draft.set_check(
            CheckState.PENDING, draft.entry.pod_set_updates if draft.entry and status.resuming else ()
        )


def _report(draft: Draft, result: AcquireResult) -> None:
    match result.state:
        case AcquireState.IN_LINE:
            transitions.to_waiting(draft, result.reason, result.message)
        case AcquireState.REQUESTED:
            transitions.to_provisioning(draft, result.reason, result.message)
        case AcquireState.BACKING_OFF:
            transitions.to_backing_off(draft, result.reason, result.message)


def _withdraw_unfounded_ready(draft: Draft) -> bool:
    """Kueue may admit at any moment, so Ready goes first and alone. If that write loses, nothing else moved."""
    if draft.entry is None or draft.entry.state is not CheckState.READY:
        return False
    capacity = draft.status.capacity
    expired = capacity is not None and capacity.held_until is not None and draft.now >= capacity.held_until
    if capacity and not expired and draft.status.reservation == draft.workload.reservation:
        seen = observe(draft, capacity, record=False)
        if len(seen) == len(capacity.requests) and all(one.progress is Progress.READY for one in seen):
            return False
    draft.set_check(CheckState.PENDING, message="The capacity that was ready is no longer there.")
    return True


def _turn_ready(draft: Draft, result: AcquireResult) -> None:
    status = draft.status
    assert status.capacity is not None
    status.setback = None
    status.fall_backs = 0
    transitions.to_ready(draft, result.reason, result.message)
    if draft.entry and draft.entry.state is CheckState.READY:
        return  # Another check is holding the job. Kueue forbids changing the updates of a Ready one.
    updates = pod_set_updates(draft, status.capacity)
    jobsets.clean_for(draft, updates)
    draft.set_check(CheckState.READY, updates)
    # The nodes are being billed, so Ready goes out before the claim's own write wherever that is safe:
    # the claim already lists this very capacity, and nothing has to be done to a node or a Job first.
    unprepared = draft.steps or status.capacity.held_until
    draft.ready_first = draft.recorded.phase is Phase.PROVISIONING and not (unprepared or status.resuming)


def _enforce_wait_limit(draft: Draft) -> None:
    limit, since = draft.policy.wait_limit_seconds, draft.status.waiting_since
    if limit and since and draft.reached(after(since, limit)):
        raise RejectedError(
            Reason.WAIT_LIMIT_EXCEEDED,
            f"No capacity came within the policy's wait limit of {span(limit)}. "
            "Ask for fewer or other accelerators, or ask an admin to raise waitLimitSeconds.",
        )
