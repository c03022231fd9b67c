"""Find what is wrong with a running job, and what lies ahead of it. `choose` says what to do about that."""

from dataclasses import dataclass
from datetime import datetime

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.causes import Cause, Remedy
from admission.api.times import stamp
from admission.demand.settings import renews
from admission.health.crashes import is_futile
from admission.health.issues import NodeIssue
from admission.health.pods import PodsState
from admission.lifecycle import node_issues, progress
from admission.lifecycle.capacity import schedule
from admission.lifecycle.capacity.health import CapacityHealth, cannot_go_on, health_of
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.capacity.schedule import Departure, StopSchedule
from admission.lifecycle.inputs import Inputs
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES


@dataclass(frozen=True)
class Diagnosis:
    pods: PodsState
    health: CapacityHealth
    restartable: bool
    """The job may be stopped to change its nodes."""
    renewing: bool
    """It will be given fresh ones before these end."""
    end: StopSchedule | None
    ended: Observation | None
    """A request whose nodes have reached their end under the job."""
    halted_by: list[NodeIssue] | None
    """If the job cannot go on with the nodes that it can reach: the causes, as far as they are known."""
    single_nodes: list[Departure]
    """Nodes that will be stopped before the others end, soonest first."""
    all_nodes: list[Departure]
    """Reasons to move to a whole new set."""

    @property
    def deadlines(self) -> list[datetime]:
        schedules = (self.end, *(each.schedule for each in self.single_nodes))
        return [time for each in schedules if each for time in each.times]


def diagnose(inputs: Inputs, capacity: Capacity, seen: Seen) -> Diagnosis:
    pods = progress.pods_on(inputs, capacity)
    health = health_of(inputs, capacity, seen, pods.staged)
    restartable = SOURCES[capacity.terms.source].replacer.may_renew and inputs.may_restart(capacity)
    renewing = restartable and _will_renew(inputs, capacity)
    end = schedule.schedule_of_end(inputs, capacity)
    return Diagnosis(
        pods=pods,
        health=health,
        restartable=restartable,
        renewing=renewing,
        end=end,
        ended=next((one for one in health.failed if one.progress is Progress.ENDED), None),
        halted_by=_halted_by(inputs, seen, health, pods),
        single_nodes=schedule.nodes_to_leave(inputs, capacity, seen, end.due if end and renewing else None),
        all_nodes=_reasons_for_a_new_set(inputs, capacity, seen, end) if end else [],
    )


def _will_renew(inputs: Inputs, capacity: Capacity) -> bool:
    finish, settings = schedule.known_finish(inputs), inputs.valid_settings
    if finish and capacity.ends_at and finish <= capacity.ends_at:
        return False
    return (
        settings is None or inputs.policy_is_broken or renews(settings, inputs.status.renewals, inputs.policy)
    )


def _halted_by(inputs: Inputs, seen: Seen, health: CapacityHealth, pods: PodsState) -> list[NodeIssue] | None:
    failures = [one.failure.cause for one in health.failed if one.failure]
    # Pods that wait for an earlier stage miss no node yet, and a stop would cost that stage its work.
    due = (
        each
        for each in health.node_sets
        if not any(name in pods.staged for name in each.requests[0].pod_sets)
    )
    if not (failures or any(cannot_go_on(inputs, each, health.lost) for each in due)):
        return None
    slices = [NodeIssue(None, Cause.SLICE_FAILED, stamp(inputs.now), cause) for cause in failures]
    return [*slices, *node_issues.losses(inputs, seen.faults)]


def _reasons_for_a_new_set(
    inputs: Inputs, capacity: Capacity, seen: Seen, end: StopSchedule
) -> list[Departure]:
    found = [schedule.ending(end)]
    named = inputs.operator_annotation(names.RENEW_REQUEST_ANNOTATION)
    if named and any(request.name == named for request in capacity.requests):
        found.append(Departure(NodeIssue(None, Cause.REQUESTED, end.end), end))
    whole = {
        issue.cause: issue
        for issue in seen.planned
        if issue.rule.remedy is Remedy.REPLACE_ALL and inputs.reached(issue.deadline)
    }
    futile = is_futile(inputs.status.crashes) and not inputs.queue_is_held
    when = StopSchedule.at(stamp(inputs.now)) if futile else end
    return [*found, *(Departure(issue, when) for issue in whole.values())]
