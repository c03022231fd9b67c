"""What a claim puts on objects that it cannot own: labels and holds on nodes, and notices on pods.

Both follow from the status alone, so whatever the status no longer calls for is taken off again.
"""

from admission.api import names
from admission.api.claim import ClaimStatus
from admission.api.core import Marks
from admission.api.text import moment
from admission.api.workload import Workload
from admission.lifecycle.actions import MarkNode, NotifyPod
from admission.lifecycle.snapshot import Snapshot
from admission.sources.registry import SOURCES


def node_marks(snapshot: Snapshot, workload: Workload, status: ClaimStatus) -> list[MarkNode]:
    if snapshot.claim is None:
        return []
    uid, cluster = snapshot.claim.metadata.uid, snapshot.cluster
    wanted = {node.name: MarkNode(node, None) for node in cluster.nodes_labelled(names.CLAIM_UID_LABEL, uid)}
    for capacity in status.capacities():
        for request in capacity.requests:
            idle_until = SOURCES[capacity.terms.source].scale_down_disabled_until(capacity)
            if not (idle_until or request.shared_label):
                continue
            namespace = snapshot.key.namespace if request.shared_label else None
            for node in SOURCES[capacity.terms.source].nodes(request, workload, cluster):
                held_until = None if node.held_by_others else idle_until
                wanted[node.name] = MarkNode(node, Marks(uid, request.shared_label, namespace, held_until))
    return [mark for mark in wanted.values() if mark.marks != mark.node.marks]


def pod_notices(snapshot: Snapshot, workload: Workload, status: ClaimStatus) -> list[NotifyPod]:
    """Only the claim that announces a stop writes it. Withdrawn, it is erased."""
    handover, before = status.handover, snapshot.claim.status.handover if snapshot.claim else None
    # With a second check, a notice that this claim knows nothing of may be the other's.
    speaks = handover or before or (snapshot.claim and len(workload.status.admission_checks) == 1)
    if not workload.admitted or not speaks or (handover and handover.stopping_since):
        return []
    at = moment(handover.stop_at) if handover else None
    pods = snapshot.cluster.pods_of(workload)
    return [NotifyPod(pod, at) for pod in pods if not (pod.ended or pod.deleting) and pod.handover_at != at]
