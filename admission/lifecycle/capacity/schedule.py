"""Work out when a job has to leave its nodes, whether their run duration or maintenance ends them."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.causes import Cause, Remedy
from admission.api.names import MAX_RUN_SECONDS
from admission.api.times import stamp
from admission.demand.errors import UnservableError
from admission.demand.settings import DEFAULT_WARNING_SECONDS, JobSettings, lead_time
from admission.health.issues import NodeIssue
from admission.lifecycle.capacity import budget
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

_CLOSE_TOGETHER = timedelta(hours=6)


@dataclass(frozen=True)
class StopSchedule:
    due: datetime
    """A job that renews asks for other nodes."""
    warning: datetime
    last_notice: datetime
    last_stop: datetime
    end: datetime

    @classmethod
    def at(cls, time: datetime) -> "StopSchedule":
        """For an end that came without warning."""
        return cls(time, time, time, time, time)

    @property
    def times(self) -> tuple[datetime, ...]:
        return self.due, self.warning, self.last_notice, self.last_stop, self.end

    @property
    def near_the_end(self) -> datetime:
        return min(max(self.due, self.end - timedelta(seconds=DEFAULT_WARNING_SECONDS)), self.last_notice)


@dataclass(frozen=True)
class Departure:
    """An issue for which the job has to leave nodes, and by when."""

    issue: NodeIssue
    schedule: StopSchedule
    request: Request | None = None
    """The request of the issue's node, if it has one."""

    @property
    def node(self) -> str:
        return self.issue.node or ""


def schedule_for(
    inputs: Inputs, end: datetime, life_seconds: float, due: datetime | None = None
) -> StopSchedule:
    settings, recycling = inputs.valid_settings or JobSettings(), inputs.policy.recycling
    lead = lead_time(settings, life_seconds, inputs.policy)
    warning = lead_time(settings, life_seconds, inputs.policy, DEFAULT_WARNING_SECONDS)
    earliest = stamp(end - timedelta(seconds=lead))
    margin = recycling.stop_margin_seconds + termination_seconds(inputs)
    last_stop = stamp(end - timedelta(seconds=min(margin, lead / 2)))
    last_notice = max(earliest, last_stop - timedelta(seconds=recycling.grace_seconds))
    return StopSchedule(
        min(due or earliest, last_notice), end - timedelta(seconds=warning), last_notice, last_stop, end
    )


def termination_seconds(inputs: Inputs) -> int:
    try:
        return max((member.template.termination_grace_seconds for member in inputs.members), default=0)
    except UnservableError:
        return 0


def schedule_of_end(inputs: Inputs, capacity: Capacity) -> StopSchedule | None:
    """None if the nodes have no end, or are GKE's to replace."""
    end = SOURCES[capacity.terms.source].replacer.end_of(capacity)
    if end is None:
        return None
    # If its lead time cannot be read, a job keeps the time that it was given.
    unread = (
        inputs.policy_is_broken or not inputs.valid_settings or names.LEAD_TIME_ANNOTATION in inputs.ignored
    )
    kept = inputs.recorded.renews_at if unread else None
    schedule = schedule_for(inputs, end, (end - (capacity.began_at or end)).total_seconds(), kept)
    earliest = budget.earliest_renewal(inputs.status, capacity)
    if earliest and earliest > schedule.due:
        return replace(schedule, due=min(earliest, schedule.last_notice))
    return schedule


def ending(schedule: StopSchedule) -> Departure:
    return Departure(NodeIssue(None, Cause.ENDING, schedule.end), schedule)


def nodes_to_leave(
    inputs: Inputs, capacity: Capacity, seen: Seen, renews_at: datetime | None
) -> list[Departure]:
    """The single nodes that will be stopped before the job or its nodes end, soonest first."""
    requests, found = {request.name: request for request in capacity.requests}, []
    issues = [issue for issue in seen.planned if issue.rule.remedy is Remedy.REPLACE_NODE]
    ends = (SOURCES[capacity.terms.source].replacer.end_of(capacity), known_finish(inputs)) if issues else ()
    for issue in issues:
        at, request = issue.deadline, requests.get(seen.request_of[issue.node or ""])
        if request is None or any(end and at >= end for end in ends):
            continue
        # Nodes that were themselves a replacement are used for half of their time, or the job could move for ever.
        replaced = request.provisioned_at if request.cause or capacity.cause else None
        life = (at - replaced).total_seconds() if replaced else MAX_RUN_SECONDS
        # A renewal that is due first will most likely move the job anyway.
        due = renews_at + (at - renews_at) / 2 if renews_at and renews_at < at else None
        times = schedule_for(inputs, at, life, due)
        # A replacement that was asked for with an earlier node's keeps its place once that node has been left.
        early = times.due - _CLOSE_TOGETHER
        if early <= inputs.now and any(
            each.replaces == request.name
            if each.replaces
            else each.pending_addition and each.granted_at >= early
            for each in capacity.requests
            if each.granted_at
        ):
            times = replace(times, due=min(times.due, inputs.now))
        found.append(Departure(issue, times, request))
    return sorted(found, key=lambda each: (each.schedule.end, each.node))


def due_together(ahead: list[Departure], now: datetime) -> list[Departure]:
    """Those that are due, with those that stop sooner or not much later, so that one restart serves them all."""
    due = [each for each in ahead if each.schedule.due <= now]
    if not due:
        return []
    # A replacement that the job has yet to move to is left without a restart.
    first = next((each for each in due if not (each.request and each.request.replaces)), due[0]).schedule
    horizon = max(due[-1].schedule.end, first.end + max(_CLOSE_TOGETHER, (first.end - first.due) / 3))
    return [each for each in ahead if each.schedule.end <= horizon]


def known_finish(inputs: Inputs) -> datetime | None:
    """When the job will have been stopped for running too long."""
    job, admitted = inputs.snapshot.job, inputs.workload.condition("Admitted")
    since = admitted.last_transition_time if admitted else None
    own = (
        since + timedelta(seconds=min(job.deadline_seconds, 2**31))
        if since and job and job.deadline_seconds
        else None
    )
    return min(filter(None, (own, inputs.workload.execution_deadline)), default=None)
