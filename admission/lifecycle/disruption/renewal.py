"""Moving a job to other nodes, whatever the cause: get them, give notice, and stop the job when they have come
or at the last safe moment. Whatever goes wrong before then, the job runs on.
"""

from collections.abc import Sequence
from datetime import datetime

from admission.api.claim import Capacity, Reason
from admission.api.text import moment
from admission.api.times import after
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import transitions
from admission.lifecycle.capacity.acquire import AcquireResult, AcquireState, acquire
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.planning import plan
from admission.lifecycle.disruption import causes, handover
from admission.lifecycle.disruption.causes import Disruption
from admission.lifecycle.draft import Draft


def move(
    draft: Draft,
    capacity: Capacity,
    disruptions: Sequence[Disruption],
    repair: AcquireResult,
    *,
    repaired: bool,
) -> None:
    """`repair` is how the requests for single nodes are getting on, and `repaired` whether enough have come."""
    status, first = draft.status, min(disruptions, key=lambda each: each.timeline.end)
    timeline = first.timeline
    successor = pursue_successor(
        draft, capacity, [each.cause for each in disruptions if each.needs_successor]
    )
    ready: Reason | None = None
    if successor and successor.state is AcquireState.ARRIVED:
        ready = Reason.SUCCESSOR_READY
    elif repaired and not first.needs_successor:
        ready = first.cause

    _schedule(draft, first, None if draft.queue_is_held else ready)
    idle_until = after(
        status.handover.stop_at if status.handover else timeline.last_stop, draft.policy.hold_seconds
    )
    if status.successor and status.successor.assembled:
        status.successor.held_until = idle_until

    if status.handover:
        handover.stop_when_due(draft, status.handover)
    elif ready:
        message = (
            f"{first.description} Other nodes are ready, idle and billed. The job's queue is held, so Kueue would not "
            f"admit it again. It moves when the Hold ends, and stops at {moment(timeline.last_stop)} at the latest."
        )
        transitions.to_renewing(draft, Reason.QUEUE_HELD, message)
    else:
        result = successor if successor and first.needs_successor else repair
        transitions.to_renewing(draft, result.reason, f"{first.description} {result.message}")


def pursue_successor(draft: Draft, capacity: Capacity, wanted_for: Sequence[Reason]) -> AcquireResult | None:
    status = draft.status
    if not wanted_for:
        status.successor = None
        return None
    try:
        if status.successor is None:
            status.failures = status.waits = 0
        if status.successor is None or not status.successor.started:
            status.successor = None
            successor = plan(draft, capacity.generation + 1, for_work_left=True)
            pod_set_updates(draft, successor)
            status.successor = successor
        status.successor.cause = None if Reason.NODES_ENDING in wanted_for else str(wanted_for[0])
        return acquire(draft, status.successor)
    except UnservableError as error:
        return AcquireResult(AcquireState.IN_LINE, error.reason, f"Fresh ones cannot be asked for. {error}")


def renew_while_stopped(draft: Draft, capacity: Capacity) -> None:
    """A job that waits for a missing node asks for a successor too, if that takes long or its other nodes near
    their end. It resumes on what is whole first.
    """
    status, timeline = draft.status, causes.renewal_timeline(draft, capacity)
    if timeline is None:
        if status.successor:  # It has no nodes left to keep.
            handover.promote_successor(draft, repair_counted=True)
        return
    ending = causes.nodes_ending(draft, capacity, timeline)
    cause = Reason(status.successor.cause) if status.successor and status.successor.cause else None
    if cause is None and _repair_is_slow(draft, capacity):
        cause = Reason.CAPACITY_LOST
    result = pursue_successor(draft, capacity, [each for each in (ending and ending.cause, cause) if each])
    if draft.entry and draft.entry.state is CheckState.READY:
        return  # Kueue may admit the job on these nodes at any moment.
    if (result and result.state is AcquireState.ARRIVED) or (ending and draft.reached(timeline.last_notice)):
        handover.promote_successor(draft, repair_counted=True)


def _repair_is_slow(draft: Draft, capacity: Capacity) -> bool:
    # A missing node must come in the others' pool and zone, whereas a successor may come in any.
    confined = not capacity.assembled and any(each.within and not each.whole for each in capacity.requests)
    since = draft.status.waiting_since
    return bool(
        confined and since and draft.reached(after(since, draft.policy.repair.ask_for_all_after_seconds))
    )


def _schedule(draft: Draft, first: Disruption, ready: Reason | None) -> None:
    """Announce, move or withdraw the stop. A time that was announced is brought forward only by an earlier end."""
    status, timeline = draft.status, first.timeline
    forced = draft.reached(timeline.last_notice)
    if announced := status.handover:
        untold = (
            draft.now >= announced.stop_at
            and _unnoticed(draft, announced.stop_at)
            and draft.now < timeline.last_stop
        )
        # What was ready failed during the grace, the end has moved, or pods were not told and the grace begins again.
        if untold or (not ready and (announced.stop_at < timeline.last_stop or not forced)):
            status.handover = None
    if status.handover:
        status.handover.reason = str(ready or first.cause)
        status.handover.stop_at = min(status.handover.stop_at, timeline.last_stop)
    elif ready:
        handover.announce(
            draft, ready, min(after(draft.now, draft.policy.recycling.grace_seconds), timeline.last_stop)
        )
    elif forced:
        handover.announce(draft, first.cause, timeline.last_stop)


def _unnoticed(draft: Draft, stop_at: datetime) -> bool:
    live = draft.live_pods
    untold = [pod for pod in live if not pod.handover_at]
    # A pod that has only just started is no reason to wait. One that the last leader never reached is.
    interrupted = draft.snapshot.leading_since is not None and draft.snapshot.leading_since >= stop_at
    return bool(untold) and (interrupted or untold == live)
