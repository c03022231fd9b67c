"""Stopping a job on purpose, and keeping for it what it will resume on.

The stop is recorded before it is made, and from then on is seen through. Once the old pods are gone, the
successor becomes the claim's capacity, and the job is admitted again the ordinary way.
"""

from datetime import datetime

from admission.api.claim import Capacity, Handover, Reason
from admission.api.policy import HandoverMethod
from admission.api.text import moment
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import children, transitions
from admission.lifecycle.capacity import repair
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.planning import still_suits
from admission.lifecycle.disruption.stragglers import stragglers_among
from admission.lifecycle.draft import Draft

# Pausing is outside Kueue's contract with checks, so a version of Kueue may ignore it.
_PAUSE_PATIENCE_SECONDS = 30
# What is kept for a job is not let go at the very moment that it can resume.
_RESUME_SECONDS = 60
# How long the autoscaler leaves an empty node.
_SCALE_DOWN_SECONDS = 720
_REPAIRS = (Reason.CAPACITY_LOST, Reason.MAINTENANCE)
_NO_ROOM_FOR_BOTH = (Reason.POOL_FULL, Reason.CLOUD_QUOTA_EXCEEDED)

_WHY = {
    Reason.SUCCESSOR_READY: "Fresh nodes are ready.",
    Reason.NODES_ENDING: "The job's nodes are ending, and it resumes when fresh ones have come.",
    Reason.CAPACITY_LOST: "Part of the job's capacity failed, and it resumes when that is replaced.",
    Reason.MAINTENANCE: "A node of the job is due for maintenance, and the job resumes on its replacement.",
    Reason.RENEWAL_REQUESTED: "The job's nodes are ending, and it resumes when fresh ones have come.",
    Reason.OTHER_CHECK: "The job was stopped for another admission check's nodes, and keeps these.",
    Reason.FALLING_BACK: "An earlier flavor of the queue has room, so Kueue chooses afresh. Any request is kept.",
}


def announce(draft: Draft, reason: Reason, stop_at: datetime, method: HandoverMethod | None = None) -> None:
    # Only a new reservation can move pods that Kueue itself has placed.
    pausable = draft.suspendable and not (draft.workload.elastic or draft.workload.placed_by_kueue)
    method = method or (draft.policy.recycling.handover if pausable else HandoverMethod.REQUEUE)
    draft.status.handover = Handover(reason=reason, method=method, stop_at=stop_at)
    if stop_at > draft.now:
        message = (
            f"{_WHY[reason]} The job will be stopped at {moment(stop_at)}. Write a checkpoint before then."
        )
        draft.job_event("HandoverScheduled", message, warning=reason is not Reason.SUCCESSOR_READY)


def stop_when_due(draft: Draft, handover: Handover) -> None:
    if not draft.reached(handover.stop_at):
        transitions.to_handing_over(
            draft, handover.reason, f"{_why(handover)} It stops at {moment(handover.stop_at)}."
        )
        return
    record_stop(draft, handover)
    if draft.queue_is_held and handover.method is HandoverMethod.PAUSE:
        handover.method = HandoverMethod.REQUEUE  # Kueue would take the quota from a paused job anyway.
    draft.job_event("HandoverStarted", f"{_why(handover)} Stopping the job by {handover.method}.")
    continue_stop(draft, handover)


def record_stop(draft: Draft, handover: Handover) -> None:
    """From here on the stop is seen through, and what is kept across it has a deadline."""
    handover.stopping_since = stamp(draft.now)
    handover.keep_until = after(draft.now, draft.policy.hold_seconds)
    for capacity in draft.status.capacities():
        capacity.held_until = capacity.held_until and handover.keep_until
    if old := draft.status.capacity if _keeps_nodes(draft, handover) else None:
        old.held_until = after(draft.now, draft.policy.repair.max_idle_seconds)
    else:
        draft.ask = draft.displaceable = None


def continue_stop(draft: Draft, handover: Handover) -> None:
    """Take a stop one step further, while quota is reserved. When it is over, the claim has no handover."""
    status, workload = draft.status, draft.workload
    if status.reservation != workload.reservation and not _carry_over(draft, handover):
        forget(draft)
        return
    transitions.to_handing_over(
        draft, handover.reason, f"{_why(handover)} Waiting for the job's pods to stop."
    )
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
    if (_pods_remain(draft) or children.strays_may_come(draft)) and not _overdue(draft, handover):
        return
    _release_old(draft, handover)
    if status.capacity and status.capacity.held_until:
        status.capacity.held_until = max(status.capacity.held_until, after(draft.now, _RESUME_SECONDS))
    status.handover = None


def keep_through_eviction(draft: Draft) -> bool:
    """Whether the Workload is between reservations by our doing, with something kept that it will want."""
    handover, workload = draft.status.handover, draft.workload
    if handover is None or not _outlives_eviction(draft, handover):
        return False
    # Kueue puts a check that is limited to some flavors back only a moment after it has reserved quota.
    if workload.admitted or workload.finished or not workload.spec.active:
        return False
    _release_old(draft, handover)
    for capacity in draft.status.capacities():
        observe(draft, capacity)
    until = moment(handover.keep_until or draft.now)
    transitions.to_handing_over(
        draft,
        handover.reason,
        f"Waiting for Kueue to reserve quota again. What was requested is kept until {until}.",
    )
    return True


def next_capacity(draft: Draft, handover: Handover) -> Capacity | None:
    """What the job will resume on."""
    return (
        draft.status.capacity
        if handover.released or _keeps_nodes(draft, handover)
        else draft.status.successor
    )


def promote_successor(draft: Draft, cause: str | None = None, *, repair_counted: bool = False) -> None:
    """Give up the job's nodes for their successor, or for a wait if it has none."""
    status, old = draft.status, draft.status.capacity
    cause = status.successor.cause if status.successor else cause
    status.capacity, status.successor, status.lost_nodes = status.successor, None, None
    if not cause:
        status.renewals += 1
    elif not (repair_counted and cause == Reason.CAPACITY_LOST):
        status.repairs += 1
    status.failures = status.waits = 0
    setback = status.setback
    if setback and setback.reason == Reason.RENEWAL_FAILED:
        status.setback = None
    elif setback and setback.reason in _NO_ROOM_FOR_BOTH and old and not cause:
        # The old nodes were in the way. Asking before they have gone would only back off the pool.
        gone = max((request.ends_at for request in old.requests if request.ends_at), default=setback.retry_at)
        setback.retry_at = min(gone, after(draft.now, _SCALE_DOWN_SECONDS))


def _keeps_nodes(draft: Draft, handover: Handover) -> bool:
    status = draft.status
    if (
        status.capacity is None
        or handover.reason not in _REPAIRS
        or not repair.in_place(draft, status.capacity)
    ):
        return False
    return status.successor is None or not status.successor.assembled


def forget(draft: Draft) -> None:
    status = draft.status
    status.capacity = status.successor = status.handover = status.resuming = None
    status.lost_nodes = status.renews_at = status.growing = None


def _why(handover: Handover) -> str:
    return next((text for reason, text in _WHY.items() if reason == handover.reason), "")


def _stop(draft: Draft, handover: Handover) -> None:
    workload, entry = draft.workload, draft.entry
    if handover.method is HandoverMethod.PAUSE and (workload.admitted or not children.suspended(draft)):
        # Time for which no controller ran is not Kueue's to answer for.
        began = max(filter(None, (handover.stopping_since, draft.snapshot.leading_since)))
        if draft.reached(after(began, _PAUSE_PATIENCE_SECONDS)):
            handover.method = HandoverMethod.REQUEUE
    # The old updates stay: if they added a toleration, Kueue would take the job for another and replace it.
    updates = entry.pod_set_updates if entry else ()
    if handover.method is HandoverMethod.REQUEUE:
        draft.set_check(CheckState.RETRY, updates)
    elif workload.admitted:
        draft.pause(updates)
    elif entry and entry.state is CheckState.READY:
        draft.set_check(CheckState.PENDING, updates)  # Another check of ours paused the job first.


def _pods_remain(draft: Draft) -> bool:
    cluster = draft.snapshot.cluster
    stragglers = stragglers_among(cluster.pods_of(draft.workload), cluster, draft.now)
    if stragglers.look_again:
        draft.reached(stragglers.look_again)
    return stragglers.remain


def _overdue(draft: Draft, handover: Handover) -> bool:
    return handover.keep_until is None or draft.reached(handover.keep_until)


def _outlives_eviction(draft: Draft, handover: Handover) -> bool:
    # A paused job that is evicted was preempted, and that releases everything. A Hold evicts nothing.
    if draft.queue_is_held and not draft.workload.condition("Evicted"):
        handover.method = HandoverMethod.REQUEUE
    return handover.method is HandoverMethod.REQUEUE and not _overdue(draft, handover)


def _carry_over(draft: Draft, handover: Handover) -> bool:
    """Bring what was kept into a new reservation, if Kueue has placed the job as before."""
    status = draft.status
    if draft.workload.admitted or not _outlives_eviction(draft, handover):
        return False
    _release_old(draft, handover)
    status.reservation = draft.workload.reservation
    try:
        suits = status.capacity is not None and still_suits(draft, status.capacity)
    except UnservableError:
        suits = True  # No reason to lose a place in Google's queue.
    if not suits:
        status.capacity = status.successor = None
    return True


def _release_old(draft: Draft, handover: Handover) -> None:
    status, old = draft.status, draft.status.capacity
    if handover.released or old is None or handover.reason == Reason.FALLING_BACK:
        handover.released = True
        return
    keeps_nodes = _keeps_nodes(draft, handover)
    handover.released = status.resuming = True
    status.waiting_since, status.growing = stamp(draft.now), None
    if not keeps_nodes:
        promote_successor(draft, handover.reason if handover.reason in _REPAIRS else None)
        return
    status.repairs += 1
    repair.drop_lost(old)
    old.assembled, old.used = None, True
