"""Detect nodes that Google will stop for maintenance."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from admission.api import names
from admission.api.causes import Cause
from admission.api.claim import ClaimStatus
from admission.api.core import Node
from admission.api.phases import Reason
from admission.health.issues import Facts, NodeIssue

_MAY_BEGIN_LATE = timedelta(hours=1)


def scheduled_maintenance(facts: Facts) -> Iterator[NodeIssue]:
    for node in facts.nodes:
        at = node.maintenance_at
        if not (at and at > facts.now):
            late = at and facts.now < at + _MAY_BEGIN_LATE and (node.ready_since or at) <= at
            at = _was_to_be_left_by(facts.status, node) if late or not node.ready else None
        if at and not (node.ends_at and at >= node.ends_at):
            yield NodeIssue(node.name, Cause.MAINTENANCE, at)


def _was_to_be_left_by(status: ClaimStatus, node: Node) -> datetime | None:
    """If maintenance comes before the job's move, what was asked for in the node's place is still needed."""
    causes = [each.cause for each in status.requests()] + [each.cause for each in status.capacities()]
    recorded = (
        each
        for each in status.node_issues or ()
        if each.node == node.name and each.cause == Cause.MAINTENANCE
    )
    return next((each.deadline for each in recorded), None) if Reason.MAINTENANCE in causes else None


def under_maintenance(node: Node, now: datetime) -> bool:
    # Only the scheduled time is certain to be there: GKE sets the rest only under graceful termination.
    return (
        (node.maintenance_at is not None and node.maintenance_at <= now)
        or names.ACTIVE_MAINTENANCE_LABEL in node.labels
        or any(taint in node.taints for taint in names.MAINTENANCE_TAINTS)
    )
