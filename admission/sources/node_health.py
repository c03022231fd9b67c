"""When a node that is not Ready counts as lost."""

from datetime import datetime, timedelta

from admission.api import names
from admission.api.core import Node
from admission.api.policy import Repair
from admission.sources.protocol import Cluster


def lost_at(node: Node, repair: Repair, cluster: Cluster, now: datetime) -> datetime | None:
    """None for a node that works. The time may lie ahead."""
    if node.ready or node.not_ready_since is None:
        return None
    seconds = repair.not_ready_seconds
    if under_maintenance(node, now):
        seconds = max(seconds, repair.maintenance_not_ready_seconds)
    # With no node Ready, the fault is more likely the control plane's or the network's, so that time is not counted.
    reachable = cluster.reachable_since()
    if reachable is None:
        return now + timedelta(seconds=max(1, seconds))
    return max(node.not_ready_since, reachable) + timedelta(seconds=seconds)


def is_lost(node: Node | None, repair: Repair, cluster: Cluster, now: datetime) -> bool:
    return node is None or ((at := lost_at(node, repair, cluster, now)) is not None and at <= now)


def under_maintenance(node: Node, now: datetime) -> bool:
    # Only the scheduled time is certain to be there: GKE sets the rest only under graceful termination.
    return (
        (node.maintenance_at is not None and node.maintenance_at <= now)
        or names.ACTIVE_MAINTENANCE_LABEL in node.labels
        or any(taint in node.taints for taint in names.MAINTENANCE_TAINTS)
    )
