"""Choose a remedy for each thing that `diagnose` has found.

The table in api/causes.py gives each cause its remedy. It is widened here to all of the job's nodes where the
policy demands that, and narrowed to a report where the job may not be restarted.
"""

from dataclasses import dataclass
from datetime import datetime

from admission.api.capacity import Capacity
from admission.api.causes import Cause
from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.times import after, stamp
from admission.health.issues import NodeIssue
from admission.lifecycle.capacity import budget, repair, schedule
from admission.lifecycle.capacity.health import is_bound_by_label
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.capacity.schedule import Departure, StopSchedule
from admission.lifecycle.disruption.diagnose import Diagnosis
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

# Under a Hold, Kueue takes the quota from a stopped job, which may not get it back. Most Holds are shorter than this.
_HOLD_PATIENCE_SECONDS = 3600


@dataclass(frozen=True)
class Choice:
    mends: bool
    """A lost node is made good, by a restart."""
    in_place: bool
    """The job keeps its other nodes when it does."""
    stop_now: bool
    stop_postponed_until: datetime | None
    """The job needs a restart, but its queue is held or it has been restarted too often."""
    let_go: list[Departure]
    """Idle nodes that are given up without a stop."""
    leaving: list[Departure]
    """Nodes whose replacements are asked for while the job runs on."""
    moves: list[Departure]
    """All that the job will be stopped for, the most urgent first."""
    successor_for: list[Reason]
    """Why a whole new set is asked for."""
    replaced: bool
    """Enough replacements have come for the job to move onto them."""
    unavoided: list[Departure]
    """Nodes that will be stopped under the job."""
    look_again: list[datetime]


def choose(inputs: Inputs, capacity: Capacity, seen: Seen, diagnosis: Diagnosis) -> Choice:
    replacer, health = SOURCES[capacity.terms.source].replacer, diagnosis.health
    in_place = repair.in_place(inputs, capacity)
    mends = diagnosis.restartable or (
        inputs.may_stop and any(replacer.restarts_any_job(one.record) for one in health.failed)
    )
    needs_restart = mends and diagnosis.halted_by is not None
    postponed = _earliest_stop(inputs) if needs_restart else None
    stop_now = needs_restart and postponed is None

    due = schedule.due_together(diagnosis.single_nodes, inputs.now) if diagnosis.restartable else []
    idle = _idle_among(inputs, capacity, diagnosis, due)
    leaving = [each for each in due if each not in idle]
    whole = [each for each in diagnosis.all_nodes if _calls_for_a_new_set(inputs, capacity, diagnosis, each)]
    now = stamp(inputs.now)
    loss = [Departure(NodeIssue(None, Cause.GONE, now), StopSchedule.at(now))] if stop_now else []
    unlabelled = leaving if leaving and repair.new_set_avoids_refusal(inputs, capacity) else []
    uncovered = [] if in_place or not loss or repair.has_enough(inputs, capacity) else loss
    widened = unlabelled if in_place else [*uncovered, *leaving]
    # Only labels can send pods to added nodes.
    may_move = in_place and not (stop_now or inputs.refused("Node"))
    replaced_at = _replaced_at(inputs, capacity, seen, diagnosis, leaving, idle) if may_move else None
    return Choice(
        mends=mends,
        in_place=in_place,
        stop_now=stop_now,
        stop_postponed_until=postponed,
        let_go=[each for each in idle if _can_keep_pods_off(inputs, each)],
        leaving=leaving if in_place else [],
        moves=sorted([*loss, *leaving, *whole], key=lambda each: each.schedule.end),
        successor_for=[each.issue.rule.reason for each in (*widened, *whole)],
        replaced=replaced_at is not None and inputs.reached(replaced_at),
        unavoided=[] if diagnosis.restartable else diagnosis.single_nodes,
        look_again=[at for at in (postponed, replaced_at) if at],
    )


def renewal_is_due(inputs: Inputs, end: StopSchedule, *, used: bool) -> bool:
    successor = inputs.status.successor
    # Nodes that the job has never run on are not worth replacing ahead of time.
    return (successor is not None and successor.cause is None) or inputs.reached(
        end.due if used else end.last_notice
    )


def renewals_used_up(inputs: Inputs) -> bool:
    most = inputs.policy.recycling.max_renewals
    return most is not None and inputs.status.renewals >= most


def _calls_for_a_new_set(
    inputs: Inputs, capacity: Capacity, diagnosis: Diagnosis, departure: Departure
) -> bool:
    used = bool(capacity.used or diagnosis.pods.running_since)
    match departure.issue.cause:
        case Cause.ENDING if _is_newer_than_its_successor(inputs, capacity):
            return diagnosis.renewing and inputs.reached(departure.schedule.due)
        case Cause.ENDING:
            return diagnosis.renewing and renewal_is_due(inputs, departure.schedule, used=used)
        case Cause.REQUESTED:
            return inputs.may_stop and not renewals_used_up(inputs)
        case _:
            return diagnosis.restartable


def _is_newer_than_its_successor(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether all the nodes for which the renewal was asked have been replaced since."""
    successor, began = inputs.status.successor, capacity.began_at
    return bool(
        successor and began and any(r.granted_at and r.granted_at < began for r in successor.requests)
    )


def _earliest_stop(inputs: Inputs) -> datetime | None:
    """None if a repair may stop the job now."""
    times = [budget.next_restart(inputs)]
    if inputs.queue_is_held:
        degraded = inputs.recorded.condition(ConditionType.DEGRADED)
        times.append(
            after(degraded.last_transition_time if degraded else stamp(inputs.now), _HOLD_PATIENCE_SECONDS)
        )
    return max((at for at in times if at and not inputs.reached(at)), default=None)


def _idle_among(
    inputs: Inputs, capacity: Capacity, diagnosis: Diagnosis, due: list[Departure]
) -> list[Departure]:
    """Spares and unused replacements, if the job can do without all of them."""
    if not due:
        return []
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    # The added pods of a job that grows wait for nodes anyway.
    growing = inputs.status.growing
    busy = {pod.node for pod in inputs.live_pods if not (growing and pod.gated)}
    idle = [
        each
        for each in due
        if each.node not in busy and each.request and (divisible(each.request) or each.request.replaces)
    ]
    enough = growing or diagnosis.health.can_start({each.node for each in idle})
    return idle if busy and all(busy) and enough else []


def _can_keep_pods_off(inputs: Inputs, departure: Departure) -> bool:
    """Pods that consume the first request never reach an added one."""
    request = departure.request
    return request is not None and (bool(request.cause) or is_bound_by_label(inputs, request.pod_sets))


def _replaced_at(
    inputs: Inputs,
    capacity: Capacity,
    seen: Seen,
    diagnosis: Diagnosis,
    leaving: list[Departure],
    idle: list[Departure],
) -> datetime | None:
    """When to move: once all the replacements have come, or the first has stood idle for long enough."""
    covered = repair.covered(capacity, seen, diagnosis.health, leaving, idle)
    if not covered or covered[0] is not leaving[0] or not diagnosis.health.can_start():
        return None
    come = [
        request.provisioned_at for request in capacity.requests if request.cause and request.provisioned_at
    ]
    if len(covered) < len(leaving):
        return after(max(come), inputs.policy.hold_seconds) if come else None
    return budget.next_restart(inputs) or inputs.now
