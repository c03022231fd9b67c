"""Builds a job's UsageRecord from versions of its claim.

A claim's totals are cumulative, so a version that is missed costs the story a detail, and never an hour.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.accounting.holdings import activity_of
from admission.accounting.totals import per_second, weighted_sum
from admission.accounting.usage import activity_since, usage_at
from admission.api.base import Metadata
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.conditions import READY
from admission.api.phases import Reason
from admission.api.record import (
    MAX_MESSAGE,
    MAX_NODES,
    MAX_PERIODS,
    NodeUse,
    Period,
    RecordSpec,
    RecordStatus,
    Standing,
    UsageRecord,
)
from admission.api.text import plain
from admission.api.times import stamp
from admission.api.usage import Prices, Totals

RecordKey = tuple[str, str]
"""A record's namespace and name."""

_NOTHING = Totals()


@dataclass(frozen=True, slots=True)
class Entry:
    """What one version of a claim adds to the story."""

    spec: RecordSpec
    standing: Standing
    began_at: datetime | None
    """When the pods say that the job came to stand so, which may be before the claim was saved."""
    inherited: bool
    nodes: tuple[str, ...] | None
    """Those that its pods are on, or None if that is not known."""
    released: bool
    issues: Mapping[str, str]
    prices: Prices | None
    ended: bool
    digest: str
    """The same for versions that tell the same story."""


def has_story(status: ClaimStatus) -> bool:
    """Whether the job has ever had nodes."""
    usage = status.usage
    return usage is not None and bool(
        status.started_at
        or usage.running_seconds
        or usage.accelerator_seconds
        or any(request.provisioned_at for request in status.requests())
    )


def record_key(claim: CapacityClaim) -> RecordKey:
    usage = claim.status.usage
    return claim.metadata.namespace, (usage and usage.first_claim) or claim.metadata.name


def latest_claims(claims: Iterable[CapacityClaim]) -> dict[RecordKey, CapacityClaim]:
    """The claim that each record follows. An elastic job has several."""
    told = sorted((c for c in claims if has_story(c.status)), key=lambda claim: claim.spec.arrival or 0)
    return {record_key(claim): claim for claim in told}


def entry_of(claim: CapacityClaim, nodes: Iterable[str] | None, deleted_at: datetime | None = None) -> Entry:
    status, usage, finished = claim.status, claim.status.usage, _finished(claim.status)
    assert usage is not None
    if deleted_at and not finished:
        usage = usage_at(status, None, deleted_at)
    ended = finished or deleted_at is not None
    stall, eviction = None if ended else status.stall, status.eviction
    message = stall and ((eviction and eviction.message) or stall.message)
    standing = Standing(
        since=usage.at,
        reason=stall.reason if stall else None,
        message=plain(message, MAX_MESSAGE) if message else None,
        per_second=_NOTHING if ended else per_second(status),
        counted=weighted_sum([(usage, 1)]),
        expires_at=status.expires_at,
        claim_uid=claim.metadata.uid,
        order=[claim.spec.arrival or 0, int(claim.metadata.resource_version or 0), int(ended)],
    )
    released = ended or status.capacity is None
    on = None if released or nodes is None else tuple(sorted(set(nodes))[: MAX_NODES + 1])
    issues = {} if ended else {each.node: each.cause for each in status.node_issues or () if each.node}
    began_at = None if ended else activity_since(status)
    told = (standing.claim_uid, ended, began_at and began_at.timestamp(), standing.reason, on, issues)
    rates = standing.per_second.model_dump_json(), usage.prices and usage.prices.model_dump_json()
    return Entry(
        spec=RecordSpec(
            job=claim.spec.job or claim.spec.workload, admission_check=claim.spec.admission_check
        ),
        standing=standing,
        began_at=began_at,
        inherited=usage.first_claim is not None,
        nodes=on,
        released=released,
        issues=issues,
        prices=usage.prices,
        ended=ended,
        digest=hashlib.sha256(repr((told, rates)).encode()).hexdigest()[:16],
    )


def blank_record(key: RecordKey, spec: RecordSpec) -> UsageRecord:
    return UsageRecord(metadata=Metadata(namespace=key[0], name=key[1]), spec=spec, status=RecordStatus())


def add_entry(story: RecordStatus, entry: Entry) -> bool:
    """Edits the story, unless it already has later news. Returns whether it did."""
    last = story.current
    if last and entry.standing.order < last.order:
        return False
    # A claim that someone deleted counts from nothing when it is made again.
    goes_on = last and (entry.inherited or last.claim_uid == entry.standing.claim_uid)
    base = last.counted if last and goes_on else _NOTHING
    standing = _backdated(entry, base, last.since if last else None)
    totals = weighted_sum([(standing.counted, 1), (base, -1)])
    at = standing.since
    if last and goes_on and _continues(last, standing, totals):
        standing = standing.model_copy(update={"since": last.since, "counted": last.counted})
    elif last:
        _add_period(story, last, totals, at)
    else:
        length = timedelta(seconds=totals.waiting_seconds + totals.running_seconds + totals.stopped_seconds)
        first = {"since": standing.since - length, "reason": None, "message": None}
        _add_period(story, standing.model_copy(update=first), totals, standing.since)
    _follow_nodes(story, entry, at)
    story.current, story.prices = standing, entry.prices or story.prices
    story.ended_at, story.end_estimated = at if entry.ended else None, None
    return True


def bring_up_to(story: RecordStatus, now: datetime) -> None:
    """Closes the period under way, and begins another like it."""
    last, now = story.current, stamp(now)
    if last and not story.ended_at and now > last.since:
        totals = weighted_sum([(last.per_second, (now - last.since).total_seconds())])
        _add_period(story, last, totals, now)
        counted = weighted_sum([(last.counted, 1), (totals, 1)])
        story.current = last.model_copy(update={"since": now, "counted": counted})


def end_unseen(story: RecordStatus, gone_by: datetime) -> None:
    """Ends the story of a job whose claim went unseen, no later than its nodes did."""
    last, gone_by = story.current, stamp(gone_by)
    until = max(last.since, min(gone_by, last.expires_at or gone_by)) if last else gone_by
    bring_up_to(story, until)
    for node in story.nodes:
        node.until = node.until or until
    # Not `until`, which may be so long ago that the record would pass for one that has been summed.
    story.ended_at, story.end_estimated = max(until, gone_by), True


def _finished(status: ClaimStatus) -> bool:
    told = any(each.type == READY and each.reason == Reason.FINISHED for each in status.conditions)
    return told and activity_of(status) is None


def _continues(last: Standing, standing: Standing, totals: Totals) -> bool:
    """Whether the job has stood the same throughout, so that no new period begins."""
    expected = weighted_sum([(last.per_second, (standing.since - last.since).total_seconds())])
    return (last.per_second, last.reason, expected) == (standing.per_second, standing.reason, totals)


def _backdated(entry: Entry, base: Totals, not_before: datetime | None) -> Standing:
    """Moves the start of the new period back to the pods' time, as the claim's totals did."""
    standing, began_at = entry.standing, entry.began_at
    if not began_at or began_at >= standing.since or (not_before and began_at <= not_before):
        return standing
    seconds = (standing.since - began_at).total_seconds()
    before = weighted_sum([(standing.counted, 1), (standing.per_second, -seconds), (base, -1)])
    if weighted_sum([(base, 1), (before, 1), (standing.per_second, seconds)]) != standing.counted:
        return standing  # Its nodes have changed since.
    return standing.model_copy(update={"since": began_at, "counted": weighted_sum([(base, 1), (before, 1)])})


def _add_period(story: RecordStatus, standing: Standing, totals: Totals, until: datetime) -> None:
    if totals == _NOTHING:
        return
    periods, since = story.periods, min(standing.since, until)
    periods.append(
        Period(**totals.__dict__, since=since, until=until, reason=standing.reason, message=standing.message)
    )
    if len(periods) > MAX_PERIODS:
        # The pair that is shortest for its age, so that a recent window is the most exact.
        def share(index: int) -> float:
            since = periods[index].since
            return (periods[index + 1].until - since) / (until - since + timedelta(seconds=1))

        index = min(range(len(periods) - 1), key=share)
        first, second = periods[index : index + 2]
        both = weighted_sum([(first, 1), (second, 1)])
        periods[index : index + 2] = [Period(**both.__dict__, since=first.since, until=second.until)]


def _follow_nodes(story: RecordStatus, entry: Entry, at: datetime) -> None:
    held = {node.name: node for node in story.nodes if node.until is None}
    for name in entry.nodes or ():
        if name not in held:
            story.nodes.append(held.setdefault(name, NodeUse(name=name, since=at)))
    for name in entry.issues.keys() & held.keys():
        held[name].cause = entry.issues[name]
    # The pods of a stopped job may come back to their nodes, so only its next start shows which it has left.
    if entry.released:
        for node in held.values():
            node.until = at
    elif entry.nodes and entry.standing.per_second.running_seconds:
        resumes = story.current and not story.current.per_second.running_seconds
        stopped_at = next((p.until for p in reversed(story.periods) if resumes and p.running_seconds), at)
        for name in held.keys() - set(entry.nodes):
            held[name].until = stopped_at if stopped_at > held[name].since else at
    if len(story.nodes) > MAX_NODES:
        ranked = sorted(
            story.nodes, key=lambda node: (not node.cause, bool(node.until), at - node.since, node.name)
        )
        story.nodes = sorted(ranked[:MAX_NODES], key=lambda node: (node.since, node.name))
        story.nodes_left_out = True
