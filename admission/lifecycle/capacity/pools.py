"""What is in the node pools that GKE calls full, and whether the job could use them."""

from collections.abc import Iterable
from dataclasses import dataclass

from admission.api import names
from admission.api.claim import Capacity, Request
from admission.api.provisioning import RequestState
from admission.api.text import counted, listed
from admission.demand.errors import UnservableError
from admission.lifecycle.draft import Draft

_SAME_THROUGHOUT_A_POOL = (
    names.POOL_LABEL,
    names.GPU_LABEL,
    names.TPU_LABEL,
    names.TPU_TOPOLOGY_LABEL,
    "cloud.google.com/machine-family",
    "node.kubernetes.io/instance-type",
)


@dataclass(frozen=True)
class Occupancy:
    size: int
    description: str


def occupancy_of(draft: Draft, pools: Iterable[str]) -> Occupancy:
    """What is in the pools, besides the rest of the capacity that is being assembled."""
    cluster, namespace = draft.snapshot.cluster, draft.snapshot.key.namespace
    assembling = draft.status.successor if draft.running else draft.status.capacity
    own = [cluster.request(namespace, r.name) for r in assembling.requests if r.name] if assembling else []
    own_labels = {request.node_label for request in own if request}
    nodes = queued = elsewhere = 0
    here = []
    for pool in pools:
        in_pool = cluster.nodes_labelled(names.POOL_LABEL, pool)
        nodes += sum(node.labels.get(names.REQUEST_NODE_LABEL) not in own_labels for node in in_pool)
        for request in cluster.requests_in_pool(pool):
            if (
                request.state in (RequestState.FAILED, RequestState.REVOKED)
                or request.node_label in own_labels
            ):
                continue
            queued += request.queued
            # Tenants read these messages, so other namespaces are counted and not named.
            if request.metadata.namespace == namespace:
                here.append(request.metadata.name)
            else:
                elsewhere += 1
    if not nodes + queued:
        return Occupancy(0, "Nothing else can be seen in the pool now.")
    holders = [listed(sorted(here))] if here else []
    if elsewhere:
        holders.append(f"{counted(elsewhere, 'request')} of other namespaces")
    whose = f", for {' and '.join(holders)}" if holders else ""
    return Occupancy(
        nodes + queued, f"It holds {counted(nodes, 'node')} and {counted(queued, 'queued request')}{whose}."
    )


def usable_among(draft: Draft, capacity: Capacity, request: Request, pools: Iterable[str]) -> tuple[str, ...]:
    """GKE checks whether a pool is full before whether the pods fit it, so it also lists pools of no use to them."""
    try:
        template = draft.group_for(capacity, request).template
    except UnservableError:
        return tuple(pools)
    selected = {key: value for key in _SAME_THROUGHOUT_A_POOL if (value := template.selects(key))} | (
        request.within or {}
    )
    selected.pop(names.ZONE_LABEL, None)
    cluster, accelerator = (
        draft.snapshot.cluster,
        selected.get(names.GPU_LABEL) or selected.get(names.TPU_LABEL),
    )

    def may_suit(pool: str) -> bool:
        if nodes := cluster.nodes_labelled(names.POOL_LABEL, pool):
            labels = nodes[0].labels
            other_kind = names.GPU_LABEL if names.TPU_RESOURCE in template.accelerators else names.TPU_LABEL
            return other_kind not in labels and all(
                labels.get(key, value) == value for key, value in selected.items()
            )
        theirs = {found.detail("AcceleratorType") for found in cluster.requests_in_pool(pool)} - {None}
        return selected.get(names.POOL_LABEL, pool) == pool and not (
            accelerator and theirs and accelerator not in theirs
        )

    return tuple(filter(may_suit, pools))
