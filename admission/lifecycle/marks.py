"""What a claim puts on objects that it cannot own: labels and holds on nodes, and notices on pods.

Both follow from the status alone, so whatever the status no longer calls for is taken off again.
"""

from collections.abc import Mapping
from datetime import datetime

from admission.api import names
from admission.api.claim import Capacity, Request
from admission.api.core import Marks, Node
from admission.api.text import moment
from admission.lifecycle.actions import MarkNode, NotifyPod
from admission.lifecycle.draft import Draft
from admission.sources.node_health import is_lost
from admission.sources.registry import SOURCES


def node_marks(draft: Draft) -> list[MarkNode]:
    claim, cluster = draft.snapshot.claim, draft.snapshot.cluster
    if claim is None:
        return []
    uid = claim.metadata.uid
    wanted = {node.name: MarkNode(node, None) for node in cluster.nodes_labelled(names.CLAIM_UID_LABEL, uid)}
    for capacity in draft.status.capacities():
        source = SOURCES[capacity.terms.source]
        idle_until = source.scale_down_disabled_until(capacity)
        marked = [request for request in capacity.requests if idle_until or request.shared_label]
        nodes = [
            (request, node) for request in marked for node in source.nodes(request, draft.workload, cluster)
        ]
        # The autoscaler is what removes a dead or cordoned node, and with it the pods that are stuck there.
        holdable = [
            (request, node)
            for request, node in nodes
            if not (request.lost or node.held_by_others or node.cordoned)
            and not is_lost(node, draft.policy.repair, cluster, draft.now)
        ]
        holds = (
            {node.name: idle_until for _, node in holdable}
            if idle_until
            else _spares(draft, capacity, holdable)
        )
        for request, node in nodes:
            namespace = claim.metadata.namespace if request.shared_label else None
            marks = Marks(uid, request.shared_label, namespace, holds.get(node.name))
            if marks != Marks(uid):
                wanted[node.name] = MarkNode(node, marks)
    return [mark for mark in wanted.values() if mark.marks != mark.node.marks]


def _spares(
    draft: Draft, capacity: Capacity, nodes: list[tuple[Request, Node]]
) -> Mapping[str, datetime | None]:
    """Only so many idle nodes are held, so that those whose pods have finished can go."""
    if not capacity.terms.spare_nodes:
        return {}
    busy = {pod.node for pod in draft.live_pods}
    idle: dict[tuple[str, ...], list[tuple[bool, str, datetime | None]]] = {}
    for request, node in nodes:
        if node.name not in busy:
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
    speaks = handover or before or (snapshot.claim and len(workload.status.admission_checks) == 1)
    if not draft.running or not speaks or (handover and handover.stopping_since):
        return []
    at = moment(handover.stop_at) if handover else None
    pods = snapshot.cluster.pods_of(workload)
    return [NotifyPod(pod, at) for pod in pods if pod.live and pod.handover_at != at]
