"""The times that lead up to the end of a job's nodes, whether their run duration or maintenance ends them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.api import names
from admission.api.claim import Capacity, Request
from admission.api.names import MAX_RUN_SECONDS
from admission.api.times import stamp
from admission.demand.errors import UnservableError
from admission.demand.settings import DEFAULT_WARNING_SECONDS, JobSettings, lead_time
from admission.lifecycle.draft import Draft
from admission.sources.registry import SOURCES


@dataclass(frozen=True)
class Timeline:
    due: datetime
    """A job that renews asks for other nodes."""
    warning: datetime
    last_notice: datetime
    last_stop: datetime
    end: datetime

    @classmethod
    def at(cls, time: datetime) -> "Timeline":
        """For an end that came without warning."""
        return cls(time, time, time, time, time)


@dataclass(frozen=True)
class Maintenance:
    request: Request
    node: str
    timeline: Timeline


def timeline_of(draft: Draft, end: datetime, life_seconds: float, due: datetime | None = None) -> Timeline:
    settings, recycling = draft.valid_settings or JobSettings(), draft.policy.recycling
    lead = lead_time(settings, life_seconds, draft.policy)
    warning = lead_time(settings, life_seconds, draft.policy, DEFAULT_WARNING_SECONDS)
    try:
        termination = max((member.template.termination_grace_seconds for member in draft.members), default=0)
    except UnservableError:
        termination = 0
    earliest = stamp(end - timedelta(seconds=lead))
    last_stop = stamp(end - timedelta(seconds=min(recycling.stop_margin_seconds + termination, lead / 2)))
    last_notice = max(earliest, last_stop - timedelta(seconds=recycling.grace_seconds))
    return Timeline(
        min(due or earliest, last_notice), end - timedelta(seconds=warning), last_notice, last_stop, end
    )


def timeline_of_end(draft: Draft, capacity: Capacity) -> Timeline | None:
    end = SOURCES[capacity.terms.source].end_of(capacity)
    if end is None:
        return None
    # If its lead time cannot be read, a job keeps the time that it was given.
    unread = draft.policy_is_broken or not draft.valid_settings or names.LEAD_TIME_ANNOTATION in draft.ignored
    kept = draft.recorded.renews_at if unread else None
    return timeline_of(draft, end, (end - (capacity.began_at or end)).total_seconds(), kept)


def maintenance_ahead(draft: Draft, capacity: Capacity) -> list[Maintenance]:
    """What would stop the job's nodes before they end, soonest first."""
    source, renews_at, found = SOURCES[capacity.terms.source], draft.status.renews_at, []
    for request in capacity.requests:
        for node in (
            source.nodes(request, draft.workload, draft.snapshot.cluster)
            if request.provisioned_at or request.ends_at
            else ()
        ):
            at, end = node.maintenance_at, source.end_of(capacity) or node.ends_at
            if request.lost or at is None or at <= draft.now or (end and at >= end):
                continue
            # Nodes that were themselves a replacement are used for half of their time, or the job could move for ever.
            replaced = request.provisioned_at if request.cause or capacity.cause else None
            life = (at - replaced).total_seconds() if replaced else MAX_RUN_SECONDS
            # A renewal that is due first will most likely move the job anyway.
            due = renews_at + (at - renews_at) / 2 if renews_at and renews_at < at else None
            found.append(Maintenance(request, node.name, timeline_of(draft, at, life, due)))
    return sorted(found, key=lambda each: (each.timeline.end, each.node))
