"""Flex-start without queued provisioning. Only pending pods bring its nodes, so it promises slots, not nodes."""

import math
from collections.abc import Sequence

from admission.api import names
from admission.api.base import Json
from admission.api.capacity import Capacity, Request, Terms
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.workload import PodSetUpdate, Workload
from admission.demand.groups import Group
from admission.demand.settings import JobSettings
from admission.demand.slices import hosts_per_slice
from admission.quota.ledger import Holding
from admission.sources.protocol import (
    Binding,
    Cluster,
    Observation,
    Progress,
    Recycler,
    Replacer,
    Source,
    SourceContext,
)


class _NoReplacer(Replacer):
    replaces_nodes = False  # GKE chooses the nodes, and the pods select none.


class _GkeRecycler(Recycler):
    def recycled_nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return _nodes_under_pods(request, workload, cluster)

    def taints_ending_nodes(self, policy: PolicySpec) -> bool:
        return policy.node_by_node.taint_ending_nodes


class NodeByNode(Source):
    replacer = _NoReplacer()
    recycler = _GkeRecycler()

    def terms(self, policy: PolicySpec, settings: JobSettings, execution_seconds_left: int | None) -> Terms:
        return Terms(source=SourceName.NODE_BY_NODE)

    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        return [
            group.request(math.ceil(group.count / pods) if (pods := _pods_per_slot(group, policy)) else 0)
            for group in groups
        ]

    def objects(self, request: Request, group: Group, terms: Terms, claim: CapacityClaim) -> list[Json]:
        return []

    def observe(self, request: Request, context: SourceContext) -> Observation:
        workload = context.workload
        pods = context.cluster.pods_of(workload) if context.in_use else ()
        placed = [pod for pod in pods if pod.node and pod.pod_set in request.pod_sets]
        unplaced = max(0, request.count - len(placed))
        if context.in_use and workload.condition("PodsReady"):
            unplaced = 0  # Also covers pods that do not carry our label, as those of elastic jobs.
        nodes = self.nodes(request, workload, context.cluster) if context.in_use else ()
        record = request.model_copy(
            update={
                "slots_held": min(request.slots_held, math.ceil(request.slots * unplaced / request.count)),
                "ends_at": min((node.ends_at for node in nodes if node.ends_at), default=None),
            }
        )
        return Observation(Progress.READY, record, Reason.SLOTS_GRANTED)

    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return _nodes_under_pods(request, workload, cluster)

    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding:
        return Binding()

    def holding(self, request: Request, namespace: str) -> Holding:
        # GKE makes the resize requests itself, so we never see its answer, and have to assume a yes.
        return Holding(request.slots_held, namespace, request.accelerator, accepted=True, unanswered=False)

    def awaited(self, capacity: Capacity) -> list[Request]:
        return []

    def needs_hold(self, capacity: Capacity, *, replaces: bool) -> bool:
        return False

    def ready_message(self, capacity: Capacity, asked: str) -> tuple[Reason, str]:
        return (
            Reason.SLOTS_GRANTED,
            "The job has its slots. GKE adds nodes one by one while its pods are pending.",
        )

    def recover(self, planned: list[Request], update: PodSetUpdate, context: SourceContext) -> list[Request]:
        return [request.model_copy(update={"name": f"recovered-{update.name}"}) for request in planned]


def _nodes_under_pods(request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
    pods = [pod for pod in cluster.pods_of(workload) if pod.pod_set in request.pod_sets and not pod.ended]
    return [node for host in sorted({pod.node or "" for pod in pods}) if (node := cluster.node(host))]


def _pods_per_slot(group: Group, policy: PolicySpec) -> int | None:
    """One resize request brings one VM, or one multi-host TPU slice. None where GKE makes no request."""
    template = group.template
    if template.accelerator in names.BULK_ACCELERATORS:
        return None
    if names.TPU_RESOURCE in template.accelerators:
        if template.selects(names.TPU_TOPOLOGY_LABEL) is None:
            return 1
        hosts = hosts_per_slice(template, policy)
        return hosts if hosts > 1 else None
    per_node = policy.node_by_node.gpus_per_node.get(template.accelerator, 0)
    return max(1, per_node // max(1, template.chips))
