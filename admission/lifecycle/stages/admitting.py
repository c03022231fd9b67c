"""From a quota reservation to a Ready check."""

from admission.api.claim import Capacity, Phase, Reason
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.demand.errors import BlockedError, PartialSliceError, RejectedError
from admission.demand.slices import require_whole_slices
from admission.lifecycle import children, transitions
from admission.lifecycle.capacity.acquire import AcquireResult, AcquireState, acquire, is_assembled
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.planning import plan, why_unsupported
from admission.lifecycle.capacity.validation import validate
from admission.lifecycle.disruption import deadline, handover, renewal
from admission.lifecycle.disruption.fallback import fall_back
from admission.lifecycle.draft import Draft

# Kueue would reserve the same part again at once, so the job waits before it gives that back.
_PARTIAL_SLICE_SECONDS = 300


def reconcile(draft: Draft) -> None:
    status, workload = draft.status, draft.workload
    if _withdraw_unfounded_ready(draft):
        return
    if status.reservation != workload.reservation:
        status.reservation = workload.reservation
        if (status.phase, status.reason) == (Phase.RELEASED, Reason.CAPACITY_REVOKED):
            raise RejectedError(Reason.CAPACITY_REVOKED, status.message)
        handover.forget(draft)
        status.waiting_since = stamp(draft.now)

    if why := why_unsupported(draft):
        # Neither Retry nor Rejected, not even at a deadline: either would stop pods that run elsewhere.
        handover.forget(draft)
        transitions.to_waiting(draft, Reason.UNSUPPORTED, why)
        draft.set_check(CheckState.PENDING)
        return
    if deadline.is_moving(draft):
        deadline.move(draft)
        return

    try:
        require_whole_slices(workload, draft.snapshot.flavors, draft.policy)
        result = _acquire(draft)
        assert status.capacity is not None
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
        if isinstance(error, PartialSliceError) and draft.reached(
            after(status.waiting_since or draft.now, _PARTIAL_SLICE_SECONDS)
        ):
            _report(draft, result)
            draft.set_check(CheckState.RETRY)
            return

    if deadline.enforce(draft):
        return
    _report(draft, result)
    if result.state is AcquireState.IN_LINE and draft.phase_or_reason_changed:
        draft.job_event(result.reason, result.message, routine=True)
    if not result.fleeting:
        # A paused job's old updates stay, or a slow cache of Kueue's could take the job for another.
        draft.set_check(
            CheckState.PENDING, draft.entry.pod_set_updates if draft.entry and status.resuming else ()
        )


def _acquire(draft: Draft) -> AcquireResult:
    status = draft.status
    if status.resuming and (stopped := status.capacity) and stopped.used:
        # The repair asks first, as it is likely to come first.
        result = acquire(draft, stopped) if stopped.started else None
        if result is None or result.state is not AcquireState.ARRIVED or status.successor:
            renewal.renew_while_stopped(draft, stopped)
        if result and status.capacity is stopped:
            return result
        draft.ask = None
        draft.creations.clear()
    if status.capacity is None or not status.capacity.started:
        status.capacity = _plan(draft)
    return acquire(draft, status.capacity)


def _plan(draft: Draft) -> Capacity:
    status = draft.status
    try:
        capacity = plan(draft, status.renewals + status.repairs + 1, for_work_left=bool(status.resuming))
        if not draft.policy_is_broken:
            validate(draft, capacity)
        if capacity.requests and not (status.resuming or status.grants):
            deadline.validate(draft)
    except RejectedError as error:
        if status.resuming and error.reason is Reason.INVALID_ANNOTATION:
            # A typo made while the job ran can be corrected, and must not cost it its training.
            raise BlockedError(error.reason, str(error)) from error
        raise
    status.lost_nodes = None
    return capacity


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
    current = not expired and draft.status.reservation == draft.workload.reservation
    if capacity and current and is_assembled(draft, capacity, observe(draft, capacity, record=False)):
        return False
    draft.set_check(CheckState.PENDING, message="The capacity that was ready is no longer there.")
    return True


def _turn_ready(draft: Draft, result: AcquireResult) -> None:
    status = draft.status
    assert status.capacity is not None
    if status.successor is None:
        status.setback = None
    status.fall_backs = 0
    delayed = any(member.delayed for member in draft.members) and status.capacity.requests
    placing = " Kueue has yet to place the pods on them. If that lasts, see the Workload's Events."
    transitions.to_ready(draft, result.reason, result.message + (placing if delayed else ""))
    if draft.entry and draft.entry.state is CheckState.READY:
        return  # Another check is holding the job. Kueue forbids changing the updates of a Ready one.
    updates = pod_set_updates(draft, status.capacity)
    children.clean_for(draft, updates)
    draft.set_check(CheckState.READY, updates)
    # The nodes are being billed, so Ready goes out before the claim's own write wherever that is safe:
    # the claim already lists this very capacity, and nothing has to be done to a node or a Job first.
    unprepared = (
        draft.steps or status.capacity.held_until or any(r.shared_label for r in status.capacity.requests)
    )
    draft.ready_first = draft.recorded.phase is Phase.PROVISIONING and not (unprepared or status.resuming)
