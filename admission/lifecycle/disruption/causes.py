"""Why a running job needs other nodes, and by when. `renewal` does the same about each cause."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from admission.api import names
from admission.api.claim import Capacity, Reason
from admission.api.text import counted, listed, moment
from admission.api.times import after, stamp
from admission.demand.settings import may_restart, renews
from admission.lifecycle.capacity import repair
from admission.lifecycle.capacity.health import Health, cannot_go_on
from admission.lifecycle.capacity.timeline import Maintenance, Timeline, timeline_of_end
from admission.lifecycle.draft import Draft
from admission.sources.registry import SOURCES

# The least time on a set of nodes doubles with each renewal, so that no lead time can renew a job without pause.
_FIRST_FLOOR_SECONDS, _LAST_FLOOR_SECONDS = 15, 3600


@dataclass(frozen=True)
class Disruption:
    cause: Reason
    timeline: Timeline
    description: str
    needs_successor: bool
    """All the nodes are replaced, and not only those concerned."""


@dataclass(frozen=True)
class Outlook:
    """What lies ahead of a running job."""

    end: Timeline | None
    leaving: list[Maintenance]
    """Nodes that it is time to move off."""
    unavoided: Disruption | None
    """Maintenance that the job will not be moved for."""
    loss: Disruption | None
    mends: bool
    """A loss is made good, by a restart."""
    stops: bool
    """That restart is now."""


def restartable(draft: Draft, capacity: Capacity) -> bool:
    """Whether the job may be stopped to change its nodes."""
    settings = draft.valid_settings
    if not draft.may_stop or not SOURCES[capacity.terms.source].may_renew(capacity):
        return False
    if settings is None or draft.policy_is_broken:
        # Settings that cannot be read neither start nor stop what was asked for before.
        return bool(capacity.renewing)
    return may_restart(settings, draft.policy)


def will_renew(draft: Draft, capacity: Capacity) -> bool:
    finish, settings = _known_finish(draft), draft.valid_settings
    if not restartable(draft, capacity) or (finish and capacity.ends_at and finish <= capacity.ends_at):
        return False
    return settings is None or draft.policy_is_broken or renews(settings, draft.status.renewals, draft.policy)


def renewal_timeline(draft: Draft, capacity: Capacity) -> Timeline | None:
    timeline, renewals = timeline_of_end(draft, capacity), draft.status.renewals
    if not (timeline and renewals and capacity.began_at):
        return timeline
    floor = after(capacity.began_at, min(_FIRST_FLOOR_SECONDS << min(renewals - 1, 16), _LAST_FLOOR_SECONDS))
    return replace(timeline, due=max(timeline.due, min(floor, timeline.last_notice)))


def nodes_ending(draft: Draft, capacity: Capacity, timeline: Timeline | None) -> Disruption | None:
    if timeline is None or not capacity.renewing:
        return None
    asked = draft.status.successor is not None and draft.status.successor.cause is None
    # Nodes that the job has never run on are not worth replacing ahead of time.
    if asked or draft.reached(timeline.due if capacity.used else timeline.last_notice):
        return Disruption(
            Reason.NODES_ENDING, timeline, f"The job's nodes end at {moment(timeline.end)}.", True
        )
    return None


def requested(draft: Draft, capacity: Capacity, timeline: Timeline | None) -> Disruption | None:
    named = draft.operator_annotation(names.RENEW_REQUEST_ANNOTATION)
    if timeline and draft.may_stop and any(request.name == named for request in capacity.requests):
        return Disruption(Reason.RENEWAL_REQUESTED, timeline, "Fresh nodes were asked for by hand.", True)
    return None


def maintenance(draft: Draft, capacity: Capacity, ahead: list[Maintenance]) -> Disruption | None:
    if not ahead:
        return None
    timeline = ahead[0].timeline
    nodes = listed([each.node for each in ahead if each.timeline.end == timeline.end])
    description = f"Google will stop node {nodes} for maintenance at {moment(timeline.end)}."
    return Disruption(Reason.MAINTENANCE, timeline, description, not repair.in_place(draft, capacity))


def before_the_job_ends(draft: Draft, ahead: list[Maintenance]) -> list[Maintenance]:
    finish = _known_finish(draft)
    return [each for each in ahead if finish is None or each.timeline.end < finish]


def loss(draft: Draft, capacity: Capacity, health: Health) -> Disruption | None:
    if failure := next((one.failure for one in health.failed if one.failure), None):
        description = failure.cause
    elif broken := [each for each in health.node_sets if cannot_go_on(draft, each)]:
        description = f"The job has lost {counted(max(1, sum(each.lost_nodes for each in broken)), 'node')}."
    else:
        return None
    whole = not repair.in_place(draft, capacity)
    return Disruption(Reason.CAPACITY_LOST, Timeline.at(stamp(draft.now)), description, whole)


def _known_finish(draft: Draft) -> datetime | None:
    """When the job will have been stopped for running too long."""
    job, admitted = draft.snapshot.job, draft.workload.condition("Admitted")
    since = admitted.last_transition_time if admitted else None
    own = (
        since + timedelta(seconds=min(job.deadline_seconds, 2**31))
        if since and job and job.deadline_seconds
        else None
    )
    return min(filter(None, (own, draft.workload.execution_deadline)), default=None)
