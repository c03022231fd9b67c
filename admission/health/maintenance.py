"""Detect nodes that Google will stop for maintenance."""

from collections.abc import Iterator
from datetime import datetime

from admission.api import names
from admission.api.causes import Cause
from admission.api.core import Node
from admission.api.phases import Reason
from admission.health.issues import Facts, NodeIssue


def scheduled_maintenance(facts: Facts) -> Iterator[NodeIssue]:
    for node in facts.nodes:
        at = node.maintenance_at
        if (
            at
            and (at > facts.now or _was_to_be_left(facts, node))
            and not (node.ends_at and at >= node.ends_at)
        ):
            yield NodeIssue(node.name, Cause.MAINTENANCE, at)


def _was_to_be_left(facts: Facts, node: Node) -> bool:
    """Whether maintenance has stopped it before the job's move. What was bought for that move is still needed."""
    if node.ready:
        return False
    status = facts.status
    causes = [each.cause for each in status.requests()] + [each.cause for each in status.capacities()]
    return (
        any((each.node, each.cause) == (node.name, Cause.MAINTENANCE) for each in status.node_issues or ())
        and Reason.MAINTENANCE in causes
    )


def under_maintenance(node: Node, now: datetime) -> bool:
    # Only the scheduled time is certain to be there: GKE sets the rest only under graceful termination.
    return (
        (node.maintenance_at is not None and node.maintenance_at <= now)
        or names.ACTIVE_MAINTENANCE_LABEL in node.labels
        or any(taint in node.taints for taint in names.MAINTENANCE_TAINTS)
    )
