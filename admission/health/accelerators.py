"""Detect Ready nodes that offer fewer accelerators than they should."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from admission.api import names
from admission.api.causes import Cause
from admission.api.core import Node, devices_in
from admission.api.times import stamp
from admission.health import widespread
from admission.health.issues import Facts, NodeIssue
from admission.health.maintenance import under_maintenance

_DRIVER_TIME = timedelta(minutes=30)


def missing_accelerators(facts: Facts) -> Iterator[NodeIssue]:
    needed = devices_in(facts.request.pod_requests) * (facts.request.pods_per_node or 1)
    short = [
        node
        for node in (facts.nodes if needed else ())
        if (node.unhealthy_devices or devices_in(node.allocatable) < needed)
        and node.ready
        and not under_maintenance(node, facts.now)
    ]
    if not short:
        return
    patience = timedelta(seconds=facts.repair.not_ready_seconds)
    used = {pod.node for pod in facts.pods}
    busy = {pod.node for pod in facts.pods if pod.live}
    distrusted = None
    for node in short:
        if _awaits_drivers(node, facts, used):
            since = facts.first_seen(node.name, Cause.NO_ACCELERATORS_YET)
            yield NodeIssue(node.name, Cause.NO_ACCELERATORS_YET, (node.created_at or since) + _DRIVER_TIME)
            continue
        if distrusted is None:
            distrusted = widespread.is_widespread(facts, partial(_has_lost_some, facts))
        offered = devices_in(node.allocatable)
        detail = f"{offered} of its {max(needed, offered + node.unhealthy_devices)} accelerators"
        if distrusted:
            yield widespread.ignored(facts, node, "fewer accelerators than it had")
            if node.name not in busy:
                # It is not lost while that lasts, but no job could start on it.
                later = stamp(facts.now) + max(patience, timedelta(minutes=1))
                yield NodeIssue(node.name, Cause.FEWER_ACCELERATORS, later, detail)
        else:
            deadline = facts.first_seen(node.name, Cause.FEWER_ACCELERATORS) + patience
            issue = NodeIssue(node.name, Cause.FEWER_ACCELERATORS, deadline, detail)
            yield widespread.after_recovery(facts, issue)


def _awaits_drivers(node: Node, facts: Facts, used: set[str | None]) -> bool:
    """Tell whether the node has never offered an accelerator, as far as is known."""
    if devices_in(node.allocatable) or node.name in used:
        return False
    known = {record.cause for record in facts.status.node_issues or () if record.node == node.name}
    if Cause.FEWER_ACCELERATORS in known:
        return False
    # The claim does not record a node that is only starting, and the decision comes just after the deadline.
    return Cause.NO_ACCELERATORS_YET in known or _is_new(node, facts.now - timedelta(minutes=1))


def _is_new(node: Node, now: datetime) -> bool:
    return node.created_at is None or now < node.created_at + _DRIVER_TIME


def _has_lost_some(facts: Facts, node: Node) -> bool:
    """Judge any job's node. Minutes after a device plugin dies, the node's capacity is zero too."""
    has_some = names.GPU_LABEL in node.labels or names.TPU_LABEL in node.labels
    return node.ready and bool(
        node.unhealthy_devices
        or (has_some and not devices_in(node.allocatable) and not _is_new(node, facts.now))
    )
