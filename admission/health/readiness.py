"""Detect nodes that are not Ready, and those that keep dropping out."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from admission.api.causes import Cause
from admission.api.claim import ClaimStatus
from admission.api.core import Node
from admission.api.policy import Repair
from admission.api.times import stamp
from admission.health.issues import Facts, NodeIssue
from admission.health.maintenance import under_maintenance

_DAY = timedelta(days=1)
_MOST_LOSSES = 64


def not_ready(facts: Facts) -> Iterator[NodeIssue]:
    for node in facts.nodes:
        if not node.ready:
            since = node.not_ready_since or facts.first_seen(node.name, Cause.NOT_READY)
            deadline = lost_at(node, since, facts.repair, facts.reachable_since, facts.now)
            yield NodeIssue(node.name, Cause.NOT_READY, deadline)


def lost_twice(facts: Facts) -> Iterator[NodeIssue]:
    losses = facts.status.recent_losses
    for node in facts.nodes if losses else ():
        before, since = losses and losses.get(node.name), node.not_ready_since
        if (
            before
            and since
            and before < since <= before + _DAY
            and _own_fault(node, facts.reachable_since, facts.now)
        ):
            deadline = lost_at(node, since, facts.repair, facts.reachable_since, facts.now)
            yield NodeIssue(node.name, Cause.FLAPPING, deadline)


def recent_losses(
    status: ClaimStatus, lost: list[Node], reachable_since: datetime | None, now: datetime
) -> dict[str, datetime] | None:
    """The claim's record, with these nodes that are lost for not being Ready."""
    known = status.recent_losses or {}
    new = {
        node.name: node.not_ready_since
        for node in lost
        if node.not_ready_since
        and _own_fault(node, reachable_since, now)
        and (node.name not in known or known[node.name] + _DAY < node.not_ready_since)
    }
    if not new:
        return status.recent_losses  # Time passing is no reason to write.
    recent = {name: at for name, at in known.items() if now - at <= _DAY} | new
    return dict(sorted(recent.items(), key=lambda item: (item[1], item[0]))[-_MOST_LOSSES:])


def lost_at(
    node: Node, since: datetime, repair: Repair, reachable_since: datetime | None, now: datetime
) -> datetime:
    seconds = repair.not_ready_seconds
    if under_maintenance(node, now):
        seconds = max(seconds, repair.maintenance_not_ready_seconds)
    # With no node Ready, the fault is more likely the control plane's or the network's, so that time is not counted.
    if reachable_since is None:
        return stamp(now) + timedelta(seconds=max(1, seconds))
    return max(since, stamp(reachable_since)) + timedelta(seconds=seconds)


def _own_fault(node: Node, reachable_since: datetime | None, now: datetime) -> bool:
    in_outage = reachable_since is None or (node.not_ready_since or now) < reachable_since
    return not (in_outage or under_maintenance(node, now))
