"""Take a job from a quota reservation to a Ready check."""

from admission.api.capacity import Capacity
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.text import span
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.demand.errors import BlockedError, PartialSliceError, RejectedError, UnservableError
from admission.demand.slices import require_whole_slices
from admission.lifecycle import children, node_issues, operations, transitions
from admission.lifecycle.capacity import edits, holds, reuse, setbacks
from admission.lifecycle.capacity.acquire import acquire, is_assembled
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.health import health_of
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.planning import plan, why_unsupported
from admission.lifecycle.capacity.results import AcquireResult, AcquireState
from admission.lifecycle.capacity.validation import validate
from admission.lifecycle.disruption import renewal, wait_limit
from admission.lifecycle.disruption.earlier_flavor import fall_back
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

# Kueue would reserve the same part again at once, so the job waits before it gives that back.
_PARTIAL_SLICE_SECONDS = 300
_PHASES = {
    AcquireState.IN_LINE: Phase.WAITING,
    AcquireState.REQUESTED: Phase.PROVISIONING,
    AcquireState.BACKING_OFF: Phase.BACKING_OFF,
}


def reconcile(draft: Draft) -> None:
    status, workload = draft.status, draft.workload
    if _withdraw_unfounded_ready(draft):
        return
    if status.reservation != workload.reservation:
        status.reservation = workload.reservation
        if status.phase is Phase.RELEASED and draft.has_condition(ConditionType.REVOKED):
            raise RejectedError(Reason.CAPACITY_REVOKED, status.message)
        operations.release_all(draft)
        status.waiting_since = stamp(draft.now)

    if why := why_unsupported(draft):
        # Neither Retry nor Rejected, not even at a deadline: either would stop pods that run elsewhere.
        operations.release_all(draft)
        draft.set_condition(ConditionType.BLOCKED, Reason.UNSUPPORTED, why)
        transitions.enter(draft, Phase.WAITING, Reason.UNSUPPORTED, why)
        draft.set_check(CheckState.PENDING)
        return
    if wait_limit.is_moving(draft):
        wait_limit.move(draft)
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
        draft.set_condition(ConditionType.BLOCKED, error.reason, str(error))
        if isinstance(error, PartialSliceError) and not draft.wait_until(
            after(status.waiting_since or draft.now, _PARTIAL_SLICE_SECONDS)
        ):
            _report(draft, result)
            draft.set_check(CheckState.RETRY)
            return

    wait_limit.enforce(draft)
    _report(draft, result)
    if result.state is AcquireState.IN_LINE and not result.fleeting and _is_news(draft, result):
        draft.job_event(result.reason, result.message, routine=True)
    if not result.fleeting:
        # A paused job's old updates stay, or a slow cache of Kueue's could take the job for another.
        draft.set_check(
            CheckState.PENDING, draft.entry.pod_set_updates if draft.entry and status.resuming else ()
        )


def refusal_has_lapsed(inputs: Inputs) -> bool:
    """Whether a copy that this MultiKueue worker refused at the gate would pass now. Nothing else would requeue it."""
    status = inputs.status
    final = status.rejected_everywhere or status.grants or wait_limit.has_passed(inputs)
    if final or not inputs.workload.dispatched or inputs.policy_is_broken:
        return False
    trial = Draft(inputs.snapshot, inputs.workload, inputs.now)
    try:
        require_whole_slices(trial.workload, trial.snapshot.flavors, trial.policy)
        _plan(trial)
    except UnservableError:
        return False
    return True


def _acquire(draft: Draft) -> AcquireResult:
    status = draft.status
    if (
        status.capacity
        and not status.capacity.began_at
        and (longer := edits.asks_for_longer(draft, status.capacity))
    ):
        if status.capacity.started:
            message = f"The job now asks for nodes that last {span(longer)}, so its request is made anew."
            draft.job_event("RunDurationEdited", message, warning=True)
        status.capacity = None
    if status.resuming and (stopped := status.capacity) and (stopped.began_at or stopped.used):
        node_issues.record_what_pods_say(draft)
        # The repair asks first, as it is likely to come first.
        result = acquire(draft, stopped) if stopped.started else None
        if result is None or result.state is not AcquireState.ARRIVED or status.successor:
            renewal.renew_while_stopped(draft, stopped)
        if result and status.capacity is stopped:
            return result
        draft.stop_asking()
        draft.conditions.clear()
    if status.capacity is None or not status.capacity.started:
        status.capacity = _plan(draft)
    result = acquire(draft, status.capacity)
    return acquire(draft, status.capacity) if reuse.take_offer(draft, status.capacity) else result


def _plan(draft: Draft) -> Capacity:
    status = draft.status
    try:
        capacity, status.asked = plan(
            draft, status.renewals + status.repairs + 1, for_work_left=bool(status.resuming)
        )
        if not draft.policy_is_broken:
            validate(draft, capacity)
        if capacity.requests and not (status.resuming or status.grants):
            wait_limit.require_fallback_queue(draft)
    except RejectedError as error:
        if draft.has_run:
            # What was changed while the job ran can be corrected, and must not cost it its training.
            raise BlockedError(error.reason, str(error)) from error
        raise
    spares = capacity.terms.spare_nodes and status.setback and status.setback.reason in setbacks.NO_ROOM
    if spares and not status.resuming:
        draft.warn(
            "NoRoomForSpare", "There was no room for the job with its spares, so it starts without them."
        )
    status.lost_nodes = None
    return capacity


def _report(draft: Draft, result: AcquireResult) -> None:
    transitions.enter(draft, _PHASES[result.state], result.reason, result.message)


def _is_news(inputs: Inputs, result: AcquireResult) -> bool:
    """Whether the job was not already known to wait for this."""
    before = (inputs.recorded.condition(kind) for kind in (ConditionType.IN_LINE, ConditionType.BLOCKED))
    return inputs.recorded.phase is not Phase.WAITING or not any(
        each and each.reason == result.reason for each in before
    )


def _withdraw_unfounded_ready(draft: Draft) -> bool:
    """Kueue may admit at any moment, so Ready goes first and alone. If that write loses, nothing else moved."""
    if draft.entry is None or draft.entry.state is not CheckState.READY:
        return False
    capacity = draft.status.capacity
    if (
        capacity
        and draft.status.reservation == draft.workload.reservation
        and not holds.is_overdue(draft, capacity)
    ):
        seen = observe(draft, capacity)
        if is_assembled(draft, capacity, seen, health_of(draft, capacity, seen)):
            return False
    draft.set_check(CheckState.PENDING, message="The capacity that was ready is no longer there.")
    return True


def _turn_ready(draft: Draft, result: AcquireResult) -> None:
    status = draft.status
    assert status.capacity is not None
    if status.successor is None:
        setbacks.clear(draft)
    status.fall_backs = 0
    delayed = any(member.delayed for member in draft.members) and status.capacity.requests
    placing = " Kueue has yet to place the pods on them. If that lasts, see the Workload's Events."
    transitions.enter(draft, Phase.READY, result.reason, result.message + (placing if delayed else ""))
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
