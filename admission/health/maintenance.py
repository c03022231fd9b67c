"""Detect nodes that Google will stop for maintenance."""

from collections.abc import Iterator
from datetime import datetime

from admission.api import names
from admission.api.causes import Cause
from admission.api.core import Node
from admission.health.issues import Facts, NodeIssue


def scheduled_maintenance(facts: Facts) -> Iterator[NodeIssue]:
    for node in facts.nodes:
        at = node.maintenance_at
        if at and at > facts.now and not (node.ends_at and at >= node.ends_at):
            yield NodeIssue(node.name, Cause.MAINTENANCE, at)


def under_maintenance(node: Node, now: datetime) -> bool:
    # Only the scheduled time is certain to be there: GKE sets the rest only under graceful termination.
    return (
        (node.maintenance_at is not None and node.maintenance_at <= now)
        or names.ACTIVE_MAINTENANCE_LABEL in node.labels
        or any(taint in node.taints for taint in names.MAINTENANCE_TAINTS)
    )
