"""What a claim puts on objects that it cannot own: labels and holds on nodes, and notices on pods.

Both are worked out afresh at each decision, so whatever is no longer called for is taken off again.
"""

from collections.abc import Mapping
from datetime import datetime

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.causes import CAUSES, Remedy
from admission.api.core import Marks, Node
from admission.api.divisible import divisible
from admission.api.text import moment
from admission.lifecycle.actions import MarkNode, NotifyPod
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

_DEAD = {
    cause.value
    for cause, rule in CAUSES.items()
    if rule.remedy is not Remedy.REPORT and not (rule.notice or rule.unhealthy)
}


def node_marks(draft: Draft) -> list[MarkNode]:
    claim, cluster = draft.snapshot.claim, draft.snapshot.cluster
    if claim is None:
        return []
    uid = claim.metadata.uid
    wanted = {node.name: MarkNode(node, None) for node in cluster.nodes_labelled(names.CLAIM_UID_LABEL, uid)}
    for capacity in draft.status.capacities():
        source = SOURCES[capacity.terms.source]
        idle_until = source.scale_down_disabled_until(capacity)
        marked = [
            request
            for request in capacity.requests
            if (idle_until or request.shared_label or capacity.terms.spare_nodes) and not request.lost
        ]
        nodes = [
            (request, node) for request in marked for node in source.nodes(request, draft.workload, cluster)
        ]
        if not nodes:
            continue
        # The autoscaler is what removes a dead or cordoned node, and with it the pods that are stuck there.
        unwanted = _lost_nodes(draft) | _busy_nodes(draft, capacity)
        holdable = [
            (request, node)
            for request, node in nodes
            if not (node.held_by_others or node.cordoned or node.name in unwanted)
        ]
        holds = {node.name: idle_until for _, node in holdable} if idle_until else _spares(capacity, holdable)
        # Where all of a job's sets have one label, its pods would spread over the old one and the next.
        # The next is marked all the same, which shows before the move whether it can be labelled.
        withheld = draft.keeps_pods_off or (draft.keeps_its_label and capacity is draft.status.successor)
        for request, node in nodes:
            label = None if withheld else request.shared_label
            marks = Marks(uid, label, claim.metadata.namespace if label else None, holds.get(node.name))
            if marks != Marks(uid) or request.shared_label:
                wanted[node.name] = MarkNode(node, marks)
    return [mark for mark in wanted.values() if mark.marks != mark.node.marks]


def _lost_nodes(draft: Draft) -> set[str | None]:
    """Unhealthy nodes are not among these: they are either abandoned, or only reported."""
    issues = [(each.node, each.cause, each.deadline) for each in draft.status.node_issues or ()]
    issues += [(each.node, each.cause, each.deadline) for found in draft.issues.values() for each in found]
    return {node for node, cause, deadline in issues if cause in _DEAD and draft.reached(deadline)}


def _busy_nodes(inputs: Inputs, capacity: Capacity) -> set[str | None]:
    """A running pod keeps its node without a hold."""
    stop = inputs.status.handover
    runs = inputs.in_use(capacity) and not (stop and stop.stopping_since)
    return {pod.node for pod in inputs.live_pods} if runs else set()


def _spares(capacity: Capacity, nodes: list[tuple[Request, Node]]) -> Mapping[str, datetime | None]:
    """Only so many idle nodes are held, so that those whose pods have finished can go."""
    if not capacity.terms.spare_nodes:
        return {}
    idle: dict[tuple[str, ...], list[tuple[bool, str, datetime | None]]] = {}
    for request, node in nodes:
        if divisible(request):
            unheld = not (node.marks and node.marks.held_until)
            idle.setdefault(tuple(request.pod_sets), []).append((unheld, node.name, request.ends_at))
    return {
        name: end for alike in idle.values() for _, name, end in sorted(alike)[: capacity.terms.spare_nodes]
    }


def pod_notices(draft: Draft) -> list[NotifyPod]:
    """Only the claim that announces a stop writes it. Withdrawn, it is erased."""
    snapshot, workload, status = draft.snapshot, draft.workload, draft.status
    handover, before = status.handover, snapshot.claim.status.handover if snapshot.claim else None
    # With a second check, a notice that this claim knows nothing of may be the other's.
    speaks = (
        handover
        or before
        or draft.notice_at
        or (snapshot.claim and len(workload.status.admission_checks) == 1)
    )
    if not draft.running or not speaks or (handover and handover.stopping_since):
        return []
    stop_at = handover.stop_at if handover else draft.notice_at
    at = moment(stop_at) if stop_at else None
    return [NotifyPod(pod, at) for pod in draft.live_pods if pod.handover_at != at]
