"""Stop a job on purpose, and keep for it what it will resume on.

The stop is recorded before it is made, and from then on is seen through. Once the old pods are gone, the
successor becomes the claim's capacity, and the job is admitted again the ordinary way.
"""

from contextlib import suppress
from datetime import datetime

from admission.api.capacity import Capacity
from admission.api.claim import Handover
from admission.api.phases import Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.text import moment
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.health.crashes import is_futile
from admission.health.pods import stuck_pod
from admission.lifecycle import children, operations, transitions
from admission.lifecycle.capacity import budget, holds, repair, retries, setbacks
from admission.lifecycle.capacity.adoption import is_under_other_checks
from admission.lifecycle.capacity.observation import Seen, hold_idle_nodes, observe, record
from admission.lifecycle.capacity.planning import still_suits
from admission.lifecycle.capacity.schedule import termination_seconds
from admission.lifecycle.disruption.stragglers import stragglers_among
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.multikueue import pod_pause
from admission.sources.protocol import Progress

# Pausing is outside Kueue's contract with checks, so a version of Kueue may ignore it.
_PAUSE_PATIENCE_SECONDS = 30
# A pod that outlasts its grace has been killed, and hangs in the kernel or a driver.
_STUCK_POD_SECONDS = 600
# A pod that uses all of its grace is gone a moment after it.
_KUBELET_SECONDS = 5
# Kueue reserves again within this time, unless the quota has gone to another job.
_REQUEUE_SECONDS = 120
# Nodes with less time left are not worth another restart.
_WORTH_RESUMING_SECONDS = 3600
_REPAIRS = (Reason.CAPACITY_LOST, Reason.MAINTENANCE)

_WHY: dict[str, str] = {
    Reason.SUCCESSOR_READY: "Fresh nodes are ready.",
    Reason.NODES_ENDING: "The job's nodes are ending, and it resumes when fresh ones have come.",
    Reason.CAPACITY_LOST: "Part of the job's capacity failed, and it resumes when that is replaced.",
    Reason.MAINTENANCE: "A node of the job is due for maintenance, and the job resumes on its replacement.",
    Reason.RENEWAL_REQUESTED: "The job's nodes are ending, and it resumes when fresh ones have come.",
    Reason.OTHER_CHECK: "The job was stopped for another admission check's nodes, and keeps these.",
    Reason.FALLING_BACK: "An earlier flavor of the queue has room, so Kueue chooses afresh. Any request is kept.",
    Reason.QUEUE_HELD: "Kueue has taken the job's quota without evicting it, as it does under a Hold.",
    Reason.EVICTED: "Kueue has evicted the job, as its pods were not Ready in time.",
}


def announce(
    draft: Draft, reason: Reason, stop_at: datetime, method: HandoverMethod | None = None
) -> Handover:
    method = method or (HandoverMethod.PAUSE if draft.may_pause else HandoverMethod.REQUEUE)
    draft.status.handover = Handover(reason=reason, method=method, stop_at=stop_at)
    if stop_at > draft.now:
        message = (
            f"{_WHY[reason]} The job will be stopped at {moment(stop_at)}. Write a checkpoint before then."
        )
        draft.job_event("HandoverScheduled", message, warning=reason is not Reason.SUCCESSOR_READY)
    return draft.status.handover


def call_off(draft: Draft) -> None:
    draft.status.handover = None


def stop_when_due(draft: Draft, handover: Handover) -> None:
    why = _WHY.get(handover.reason, "")
    if draft.wait_until(handover.stop_at):
        message = f"{why} It stops at {moment(handover.stop_at)}."
        transitions.enter(draft, Phase.HANDING_OVER, handover.reason, message)
        return
    record_stop(draft, handover)
    if draft.queue_is_held and handover.method is HandoverMethod.PAUSE:
        handover.method = HandoverMethod.REQUEUE  # Kueue would take the quota from a paused job anyway.
    draft.job_event("HandoverStarted", f"{why} Stopping the job by {handover.method}.")
    continue_stop(draft, handover)


def record_stop(draft: Draft, handover: Handover) -> None:
    """From here on the stop is seen through, and what is kept across it has one deadline."""
    status = draft.status
    handover.stopping_since = stamp(draft.now)
    handover.keep_until = after(draft.now, draft.policy.repair.max_idle_seconds)
    operations.hold_successor(draft)
    if handover.reason in _REPAIRS:
        budget.record_restart(draft)
    if status.capacity and _keeps_nodes(draft, handover):
        status.capacity.held_until = handover.keep_until
    else:
        draft.leave_line()
        draft.displaceable = None


def keep_without_quota(draft: Draft, reason: Reason) -> None:
    """Keep what the job has, as if we had requeued it ourselves."""
    now = stamp(draft.now)
    draft.status.handover = Handover(
        reason=reason,
        method=HandoverMethod.REQUEUE,
        stop_at=now,
        stopping_since=now,
        keep_until=after(draft.now, draft.policy.repair.max_idle_seconds),
        released=True,
    )


def continue_stop(draft: Draft, handover: Handover) -> None:
    """Take a stop one step further, while quota is reserved. When it is over, the claim has no handover."""
    status, workload = draft.status, draft.workload
    if status.reservation != workload.reservation and not _carry_over(draft, handover):
        operations.release_all(draft)
        return
    message = f"{_WHY.get(handover.reason, '')} Waiting for the job's pods to stop."
    transitions.enter(draft, Phase.HANDING_OVER, handover.reason, message)
    if not handover.released:
        _stop(draft, handover)
        ready = draft.entry is not None and draft.entry.state is CheckState.READY
        if (
            workload.admitted
            or ready
            or handover.method is HandoverMethod.REQUEUE
            or not children.suspended(draft)
        ):
            return
    # A new pod that meets an old one of its JobSet fails pod affinity, and is not retried for minutes.
    if _wait_for_old_pods(draft, handover, message):
        return
    release_old(draft, handover)
    if status.capacity:
        holds.extend(draft, status.capacity, draft.now)
    status.handover = None


def keep_through_eviction(draft: Draft) -> bool:
    """Look after what is kept while the Workload is between reservations. Returns whether anything is."""
    handover, workload = draft.status.handover, draft.workload
    if handover is None or not _outlives_eviction(draft, handover):
        return False
    # Kueue puts a check that is limited to some flavors back only a moment after it has reserved quota.
    if workload.admitted or workload.finished or not workload.spec.active or is_under_other_checks(draft):
        return False
    release_old(draft, handover)
    _choose_successor_unless_back_soon(draft, handover)
    for capacity in draft.status.capacities():
        if capacity.used:
            repair.take_back(draft, capacity)
        record(draft, capacity, seen := observe(draft, capacity))
        repair.abandon_unhealthy(draft, capacity, seen)
        # Without a reservation we know neither the job's pods nor its templates. So what has come is counted
        # later, and a grant that cannot be used gives its slot back.
        ended = {each.name for each in capacity.requests if each.ends_at and draft.reached(each.ends_at)}
        awaited = Seen(
            [one for one in seen.observations if not one.record.provisioned_at or one.record.name in ended]
        )
        retries.reset_failed_requests(draft, capacity, awaited)
        unmade = {one.record.name for one in awaited.observations if one.progress is Progress.UNMADE}
        if unmade and not _may_be_back_soon(draft, handover):
            operations.ask_again(draft, capacity, unmade)
        hold_idle_nodes(draft, capacity)
        draft.wake_by(capacity.held_until)
        if holds.is_overdue(draft, capacity):
            holds.release_idle_nodes(draft, capacity, seen)
    draft.wake_by(handover.keep_until)
    message = (
        "Waiting for Kueue to reserve quota again. "
        f"What was requested is kept until {moment(handover.keep_until or draft.now)}."
    )
    if handover.reason in (Reason.QUEUE_HELD, Reason.EVICTED):
        message = f"{_WHY[handover.reason]} {message}"
    phase = Phase.WAITING if handover.reason == Reason.QUEUE_HELD else Phase.HANDING_OVER
    transitions.enter(draft, phase, handover.reason, message)
    return True


def next_capacity(inputs: Inputs, handover: Handover) -> Capacity | None:
    """What the job is meant to resume on."""
    successor = inputs.status.successor
    if successor and successor.assembled:
        return successor
    keeps = handover.released or (handover.reason in _REPAIRS and _keeps_nodes(inputs, handover))
    return inputs.status.capacity if keeps else successor


def move_to_successor(
    draft: Draft, old: Capacity, cause: str | None = None, *, repair_counted: bool = False
) -> None:
    setbacks.pass_to_successor(draft, old)
    operations.promote_successor(draft, cause, repair_counted=repair_counted)
    draft.issues.pop(old.generation, None)


def _may_resume_on_old(inputs: Inputs) -> bool:
    old, new = inputs.status.capacity, inputs.status.successor
    if not (new and old and old.ends_at and old.ends_at > after(inputs.now, _WORTH_RESUMING_SECONDS)):
        return False
    if new.cause == Reason.MAINTENANCE:
        return repair.has_enough(inputs, old)
    return new.cause in (None, Reason.RENEWAL_REQUESTED)


def _may_be_back_soon(draft: Draft, handover: Handover) -> bool:
    # An outage or a refusal can put the eviction long after the time that was announced.
    evicted = draft.workload.condition("Evicted")
    since = (evicted and evicted.last_transition_time) or handover.stopping_since or draft.now
    return draft.wait_until(after(since, _REQUEUE_SECONDS))


def _choose_successor_unless_back_soon(draft: Draft, handover: Handover) -> None:
    """Two whole sets are not kept for a job that has to wait for quota."""
    old, new = draft.status.capacity, draft.status.successor
    undecided = handover.reason == Reason.SUCCESSOR_READY and new and new.assembled
    if old and new and undecided and not _may_be_back_soon(draft, handover):
        if repair.has_enough(draft, new):
            move_to_successor(draft, old)
        else:
            new.assembled = None


def _keeps_nodes(inputs: Inputs, handover: Handover) -> bool:
    status, new = inputs.status, inputs.status.successor
    if handover.reason == Reason.SUCCESSOR_READY and new and not new.assembled:
        # The successor has lost a node since the stop began. The job trains on its old ones until that is mended.
        return _may_resume_on_old(inputs)
    if status.capacity is None or handover.reason not in _REPAIRS:
        return False
    if not (repair.in_place(inputs, status.capacity) or repair.has_enough(inputs, status.capacity)):
        return False
    if status.successor and is_futile(status.crashes):
        return False  # The job has only crashed on them, and its new set is asked for.
    return status.successor is None or not status.successor.assembled


def _stop(draft: Draft, handover: Handover) -> None:
    workload, entry = draft.workload, draft.entry
    if handover.method is HandoverMethod.PAUSE and draft.has_won:
        if pod_pause.begin(draft):
            return
        handover.method = HandoverMethod.REQUEUE
    if handover.method is HandoverMethod.PAUSE and (workload.admitted or not children.suspended(draft)):
        # Time for which no controller ran is not Kueue's to answer for.
        began = max(filter(None, (handover.stopping_since, draft.snapshot.leading_since)))
        if not draft.wait_until(after(began, _PAUSE_PATIENCE_SECONDS)):
            handover.method = HandoverMethod.REQUEUE
    # The old updates stay: if they added a toleration, Kueue would take the job for another and replace it.
    updates = entry.pod_set_updates if entry else ()
    if draft.kueue_is_stuck:
        handover.method = HandoverMethod.REQUEUE
        draft.pause(updates)
    elif handover.method is HandoverMethod.REQUEUE:
        draft.set_check(CheckState.RETRY, updates)
    elif workload.admitted:
        draft.pause(updates)
    elif entry and entry.state is CheckState.READY:
        draft.set_check(CheckState.PENDING, updates)  # Another check of ours paused the job first.


def _wait_for_old_pods(draft: Draft, handover: Handover, message: str) -> bool:
    """Returns whether any is still in the way, and names one that has outlasted its grace."""
    cluster, patience = draft.snapshot.cluster, min(draft.policy.hold_seconds, _STUCK_POD_SECONDS)
    stragglers = stragglers_among(draft.pods, cluster, draft.now, patience)
    if not stragglers.remain:
        quiet_at = children.quiet_at(draft)
        return quiet_at is not None and draft.wait_until(quiet_at)
    # A pod that nothing deletes has no grace to count from.
    grace_ends = after(handover.stopping_since or draft.now, termination_seconds(draft))
    pod = min(stragglers.remain, key=lambda pod: (pod.grace_ends_at or grace_ends, pod.name))
    until = after(max(each.grace_ends_at or grace_ends for each in stragglers.remain), patience)
    draft.wake_by(stragglers.look_again)
    if not draft.wait_until(until):
        return False
    if not draft.wait_until(after(pod.grace_ends_at or grace_ends, _KUBELET_SECONDS)):
        draft.awaited_pod = stuck_pod(pod, cluster.node(pod.node or ""))
        held_up = f"{draft.awaited_pod.message} The job resumes at {moment(until)} at the latest."
        draft.warn_while(draft.awaited_pod.reason, held_up)
        transitions.enter(draft, Phase.HANDING_OVER, handover.reason, f"{message} {held_up}")
    return True


def _outlives_eviction(inputs: Inputs, handover: Handover) -> bool:
    # A paused job that is evicted was preempted, and that releases everything.
    in_time = handover.keep_until is not None and not inputs.reached(handover.keep_until)
    return handover.method is HandoverMethod.REQUEUE and in_time


def _carry_over(draft: Draft, handover: Handover) -> bool:
    """Bring what was kept into a new reservation, if Kueue has placed the job as before."""
    status = draft.status
    if draft.workload.admitted or handover.method is not HandoverMethod.REQUEUE:
        return False
    release_old(draft, handover)
    status.reservation = draft.workload.reservation
    with suppress(UnservableError):  # No reason to lose a place in Google's queue.
        if status.capacity and not still_suits(draft, status.capacity):
            if status.successor and still_suits(draft, status.successor):
                move_to_successor(draft, status.capacity)
            else:
                status.capacity = status.successor = None
    return True


def release_old(draft: Draft, handover: Handover) -> None:
    status, old = draft.status, draft.status.capacity
    if handover.released or old is None or handover.reason == Reason.FALLING_BACK:
        handover.released = True
        return
    keeps_nodes, handover.released = _keeps_nodes(draft, handover), True
    # A requeued job's pods have yet to stop, and its successor may lose a node meanwhile. Then it needs the old ones.
    requeued = handover.method is HandoverMethod.REQUEUE
    operations.keep_survivors(draft, old)
    if keeps_nodes:
        status.repairs += 1
        old.held_until = handover.keep_until
    elif not (requeued and handover.reason == Reason.SUCCESSOR_READY and _may_resume_on_old(draft)):
        move_to_successor(draft, old, handover.reason if handover.reason in _REPAIRS else None)
