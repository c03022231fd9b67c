"""Move a job to other nodes, whatever the cause: get them, give notice, and stop the job when they have come or at
the last safe moment. Whatever goes wrong before then, the job runs on.
"""

from collections.abc import Sequence
from datetime import datetime

from admission.api.capacity import Capacity
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.text import moment
from admission.api.times import after
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import node_issues, operations, transitions
from admission.lifecycle.capacity import holds, repair, schedule, setbacks
from admission.lifecycle.capacity.acquire import acquire
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.planning import plan
from admission.lifecycle.capacity.results import AcquireResult, AcquireState
from admission.lifecycle.capacity.schedule import Departure
from admission.lifecycle.disruption import handover
from admission.lifecycle.disruption.choose import Choice, renewal_is_due
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.quota.line import NO_END
from admission.sources.registry import SOURCES

_FAILURES_BEFORE_ALL = 3


def move(draft: Draft, capacity: Capacity, choice: Choice, repairs: AcquireResult) -> None:
    """`repairs` is how the requests for single nodes are getting on."""
    status, first = draft.status, choice.moves[0]
    times, needs_successor = first.schedule, first.issue.rule.reason in choice.successor_for
    successor = pursue_successor(
        draft,
        capacity,
        choice.successor_for,
        must_last_until=times.end if status.training_since else None,
        # Under a Hold the job cannot move, so a successor would only stand idle.
        ask_from=times.near_the_end if draft.queue_is_held else None,
    )
    ready: Reason | None = None
    if _can_move_to(draft, successor):
        ready = Reason.SUCCESSOR_READY
    elif choice.replaced and first in choice.leaving:
        ready = first.issue.rule.reason

    _schedule_stop(draft, first, None if draft.queue_is_held else ready)
    description = node_issues.describe(
        each.issue for each in choice.moves if each.issue.cause is first.issue.cause
    )
    if status.handover:
        if status.successor and status.successor.assembled:
            holds.extend(draft, status.successor, status.handover.stop_at)
        handover.stop_when_due(draft, status.handover)
    elif ready:
        message = (
            f"{description} Other nodes are ready, idle and billed. The job's queue is held, so Kueue would not "
            f"admit it again. It moves when the Hold ends, and stops at {moment(times.last_stop)} at the latest."
        )
        transitions.enter(draft, Phase.RENEWING, Reason.QUEUE_HELD, message)
    else:
        result = successor if successor and needs_successor else repairs
        transitions.enter(draft, Phase.RENEWING, result.reason, f"{description} {result.message}")


def pursue_successor(
    draft: Draft,
    capacity: Capacity,
    wanted_for: Sequence[Reason],
    *,
    must_last_until: datetime | None = None,
    ask_from: datetime | None = None,
) -> AcquireResult | None:
    """Plan a whole new set and take it one step further, or withdraw it if nothing calls for it any more."""
    status = draft.status
    if not wanted_for:
        operations.withdraw_successor(draft)
        return None
    try:
        if status.successor is None and draft.running:
            status.failures = status.waits = 0
        if status.successor is None or not status.successor.started:
            operations.withdraw_successor(draft)
            successor, status.asked = plan(draft, capacity.generation + 1, for_work_left=True)
            pod_set_updates(draft, successor)
            status.successor = successor
        status.successor.cause = None if Reason.NODES_ENDING in wanted_for else str(wanted_for[0])
        return acquire(draft, status.successor, must_last_until=must_last_until, ask_from=ask_from)
    except UnservableError as error:
        draft.set_condition(ConditionType.BLOCKED, error.reason, str(error))
        return AcquireResult(AcquireState.IN_LINE, error.reason, f"Fresh ones cannot be asked for. {error}")


def renew_while_stopped(draft: Draft, capacity: Capacity) -> None:
    """Ask for a whole new set beside a stopped job's survivors, if its missing nodes do not come, or the survivors
    near their end. The job resumes on what is whole first.
    """
    status, end = draft.status, schedule.schedule_of_end(draft, capacity)
    # A request for missing nodes is not a whole set, so neither it nor its rival is enough alone.
    partial = capacity.started and any(request.within for request in status.requests())
    if end is None and not partial:
        # It has no nodes left to keep, so one whole set is enough: the one that has waited longer.
        all_requested = all(request.name for request in capacity.requests)
        if status.successor and (not all_requested or _asked_at(status.successor) <= _asked_at(capacity)):
            handover.move_to_successor(draft, capacity, repair_counted=True)
        operations.withdraw_successor(draft)
        return
    draft.wake_by(*(end.times if end else ()))
    if end:
        ending = bool(capacity.renewing) and renewal_is_due(draft, end, used=bool(capacity.used))
    else:
        ending = status.successor is not None and status.successor.cause is None
    causes = [Reason.NODES_ENDING] if ending else []
    # Once the missing nodes are starting, a whole set that has no slot yet is not worth another job's place.
    added = [request for request in capacity.requests if request.pending_addition]
    starting = added and all(request.provisioned_at for request in added)
    if status.successor and status.successor.cause and (status.successor.started or not starting):
        causes.append(Reason(status.successor.cause))
    elif (at := _ask_for_all_at(draft, capacity)) and not draft.wait_until(at):
        causes.append(Reason.CAPACITY_LOST)
    result = pursue_successor(draft, capacity, causes)
    if draft.entry and draft.entry.state is CheckState.READY:
        return  # Kueue may admit the job on these nodes at any moment.
    if _can_move_to(draft, result) or (ending and end and draft.reached(end.last_notice)):
        handover.move_to_successor(draft, capacity, repair_counted=True)


def _can_move_to(inputs: Inputs, successor: AcquireResult | None) -> bool:
    """Pods cannot reach nodes that are yet to get their label."""
    new = inputs.status.successor
    if new is None or successor is None or successor.state is not AcquireState.ARRIVED:
        return False
    by_label = [request for request in new.requests if request.shared_label and not request.lost]
    if by_label and inputs.refused("Node"):
        return False
    # A refusal shows during a running job's grace. A stopped job has none, so it waits to see the marks.
    source, cluster = SOURCES[new.terms.source], inputs.snapshot.cluster
    return inputs.running or all(
        node.marks for request in by_label for node in source.nodes(request, inputs.workload, cluster)
    )


def _asked_at(capacity: Capacity) -> datetime:
    return min((request.granted_at for request in capacity.requests if request.granted_at), default=NO_END)


def _ask_for_all_at(inputs: Inputs, capacity: Capacity) -> datetime | None:
    # A missing node must come in the others' pool and zone, and needs a label. A successor does not.
    status, confined = (
        inputs.status,
        any(each.within and not each.provisioned_at for each in capacity.requests),
    )
    if repair.new_set_avoids_refusal(inputs, capacity) and any(r.shared_label for r in capacity.requests):
        return inputs.now
    if capacity.assembled or not confined or status.waiting_since is None:
        return None
    setback = setbacks.latest(status, capacity)
    if setback and (setback.needs_admin or status.waits >= _FAILURES_BEFORE_ALL):
        return inputs.now
    return after(status.waiting_since, inputs.policy.repair.ask_for_all_after_seconds)


def _schedule_stop(draft: Draft, first: Departure, ready: Reason | None) -> None:
    """Announce, move or withdraw the stop. A time that was announced is brought forward only by an earlier end."""
    status, times, cause = draft.status, first.schedule, first.issue.rule.reason
    forced, untold = draft.reached(times.last_notice), False
    if announced := status.handover:
        # Pods that were not told get the grace again, but only once: the notice may be refused for good.
        untold = (
            announced.stop_at <= draft.now < times.last_stop
            and not announced.postponed
            and _unnoticed(draft, announced.stop_at)
        )
        # Otherwise what was ready failed during the grace, or the end has moved.
        if untold or (not ready and (announced.stop_at < times.last_stop or not forced)):
            handover.call_off(draft)
    if status.handover:
        status.handover.reason = str(ready or cause)
        status.handover.stop_at = min(status.handover.stop_at, times.last_stop)
    elif ready:
        stop_at = min(after(draft.now, draft.policy.recycling.grace_seconds), times.last_stop)
        handover.announce(draft, ready, stop_at).postponed = untold or None
    elif forced:
        handover.announce(draft, cause, times.last_stop)


def _unnoticed(inputs: Inputs, stop_at: datetime) -> bool:
    live = inputs.live_pods
    untold = [pod for pod in live if not pod.handover_at]
    # A pod that has only just started is no reason to wait. One that the last leader never reached is.
    interrupted = inputs.snapshot.leading_since is not None and inputs.snapshot.leading_since >= stop_at
    return bool(untold) and (interrupted or untold == live)
