"""Distrust a signal that shows on many nodes at once, as its agent is more likely broken than they are."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from admission.api.causes import Cause
from admission.api.core import Node
from admission.api.times import stamp
from admission.health.issues import Facts, NodeIssue

_FEWEST_NODES = 3
_ONE_IN = 5
# A mended agent clears its signal node by node, and the last nodes are no sicker than the first.
_RECOVERY = timedelta(minutes=10)


def is_widespread(facts: Facts, shows: Callable[[Node], object]) -> bool:
    nodes = facts.claimed_nodes()
    count = sum(bool(shows(node)) for node in nodes)
    return count >= _FEWEST_NODES and count * _ONE_IN > len(nodes)


def ignored(facts: Facts, node: Node, detail: str) -> NodeIssue:
    return NodeIssue(
        node.name, Cause.SIGNAL_IGNORED, facts.first_seen(node.name, Cause.SIGNAL_IGNORED), detail
    )


def after_recovery(facts: Facts, issue: NodeIssue) -> NodeIssue:
    """Put off the deadline of an issue whose signal was ignored until now, or keep one that was put off."""
    deadline = issue.deadline
    for record in facts.status.node_issues or ():
        if record.node == issue.node and record.cause == Cause.SIGNAL_IGNORED:
            deadline = max(deadline, stamp(facts.now) + _RECOVERY)
        elif record.node == issue.node and record.cause == issue.cause:
            deadline = max(deadline, record.deadline)
    return replace(issue, deadline=deadline)
