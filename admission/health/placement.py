"""Detect Ready nodes on which the job's pod cannot start again: cordoned ones, and those that refuse it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from admission.api import names
from admission.api.causes import Cause
from admission.api.core import Node, Pod
from admission.api.health import Refusals
from admission.health.issues import Facts, NodeIssue
from admission.health.maintenance import under_maintenance

_MOST_NODES = 16
# The autoscaler cordons a node that it is about to remove, and uncordons it if that fails.
_DRAIN_TAINTS = frozenset({names.SCALE_DOWN_TAINT, names.RECYCLING_TAINT})


def cordoned(facts: Facts) -> Iterator[NodeIssue]:
    nodes = [node for node in facts.nodes if node.cordoned and _is_in_service(node, facts)]
    if not nodes:
        return
    live = Counter(pod.node for pod in facts.pods if pod.live and pod.pod_set in facts.request.pod_sets)
    finished = {pod.node for pod in facts.pods if pod.succeeded}
    for node in nodes:
        # While a pod finds no node, any room that the cordon takes away is missed.
        if live[None]:
            missed = live[node.name] < (facts.request.pods_per_node or 1)
        else:
            missed = not live[node.name] and node.name not in finished
        if missed:
            yield _lost_later(facts, node, Cause.CORDONED)


def refusing(facts: Facts) -> Iterator[NodeIssue]:
    refusals = facts.status.crashes and facts.status.crashes.refusals
    for node in facts.nodes if refusals else ():
        known = refusals and refusals.get(node.name)
        # One burst of refusals is usual just after a reboot.
        if known and not known.over and known.first_at < known.last_at and _is_in_service(node, facts):
            yield _lost_later(facts, node, Cause.REFUSES_PODS)


def record_refusals(known: Mapping[str, Refusals] | None, pods: Sequence[Pod]) -> dict[str, Refusals] | None:
    """Return the record with what these pods show. It outlasts them, as JobSet deletes failed pods at once."""
    record = dict(known or {})
    for at, node in sorted((pod.refused_at, pod.node) for pod in pods if pod.refused_at and pod.node):
        before = record.get(node)
        if before is None or at > before.last_at:
            record[node] = Refusals(
                first_at=before.first_at if before and not before.over else at, last_at=at
            )
    for pod in pods if record else ():
        started = pod.running_since or (pod.exit and pod.exit.started_at)
        if pod.node and started and (before := record.get(pod.node)) and started > before.last_at:
            record[pod.node] = before.model_copy(update={"over": True})
    return dict(sorted(record.items(), key=lambda item: (item[1].last_at, item[0]))[-_MOST_NODES:]) or None


def _is_in_service(node: Node, facts: Facts) -> bool:
    return node.ready and _DRAIN_TAINTS.isdisjoint(node.taints) and not under_maintenance(node, facts.now)


def _lost_later(facts: Facts, node: Node, cause: Cause) -> NodeIssue:
    since = facts.first_seen(node.name, cause)
    return NodeIssue(node.name, cause, since + timedelta(seconds=facts.repair.not_ready_seconds))
