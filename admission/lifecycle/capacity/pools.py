"""Count what is in the node pools that GKE calls full, and tell whether the job could use them."""

from collections.abc import Iterable
from dataclasses import dataclass

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.provisioning import RequestState
from admission.api.text import counted, listed
from admission.demand.errors import UnservableError
from admission.lifecycle.inputs import Inputs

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
    """Nodes and queued requests."""
    pools: int
    """How many of the pools they are in."""
    description: str
    only_own: bool = False
    """They are all the job's own."""


def bought_with(capacity: Capacity, request: Request) -> list[Request]:
    """The slices of a new set that this is one of. Each takes a pool, and none is of use without the others."""
    if capacity.used or request.cause or not request.shape:
        return []
    return [each for each in capacity.requests if each.shape == request.shape]


def has_a_pool(inputs: Inputs, request: Request) -> bool:
    found = inputs.snapshot.cluster.request(inputs.snapshot.key.namespace, request.name or "")
    return bool(request.provisioned_at or (found and found.state is RequestState.ACCEPTED))


def occupancy_of(inputs: Inputs, capacity: Capacity, pools: Iterable[str]) -> Occupancy:
    """What is in the pools, besides the rest of a new set that is being assembled."""
    cluster, namespace = inputs.snapshot.cluster, inputs.snapshot.key.namespace
    adding = any(request.pending_addition for request in capacity.requests)
    assembling = [] if adding else [cluster.request(namespace, r.name) for r in capacity.requests if r.name]
    left_out = {request.node_label for request in assembling if request}
    own = {request.node_label for request in inputs.status.requests() if request.node_label}
    # What it has given up is still its own, if the marks could not be taken off.
    if claim := inputs.snapshot.claim:
        marked = cluster.nodes_labelled(names.CLAIM_UID_LABEL, claim.metadata.uid)
        own |= {node.labels.get(names.REQUEST_NODE_LABEL, "") for node in marked}
    own_requests = {(namespace, request.name) for request in inputs.status.requests()}
    nodes = its_own = queued = elsewhere = in_use = 0
    here = []
    for pool in pools:
        before = nodes + queued
        labels = [
            n.labels.get(names.REQUEST_NODE_LABEL) for n in cluster.nodes_labelled(names.POOL_LABEL, pool)
        ]
        nodes += sum(label not in left_out for label in labels)
        its_own += sum(label in own and label not in left_out for label in labels)
        for request in cluster.requests_in_pool(pool):
            if request.state in (RequestState.FAILED, RequestState.REVOKED) or request.node_label in left_out:
                continue
            queued += request.queued
            its_own += request.queued and (request.metadata.namespace, request.metadata.name) in own_requests
            # Tenants read these messages, so other namespaces are counted and not named.
            if request.metadata.namespace == namespace:
                here.append(request.metadata.name)
            else:
                elsewhere += 1
        in_use += nodes + queued > before
    if not nodes + queued:
        return Occupancy(0, 0, "Nothing else can be seen in the pool now.")
    holders = [listed(sorted(here))] if here else []
    if elsewhere:
        holders.append(f"{counted(elsewhere, 'request')} of other namespaces")
    whose = f", for {' and '.join(holders)}" if holders else ""
    description = f"It holds {counted(nodes, 'node')} and {counted(queued, 'queued request')}{whose}."
    return Occupancy(nodes + queued, in_use, description, only_own=its_own == nodes + queued)


def usable_among(
    inputs: Inputs, capacity: Capacity, request: Request, pools: Iterable[str]
) -> tuple[str, ...]:
    """GKE checks whether a pool is full before whether the pods fit it, so it also lists pools of no use to them."""
    try:
        template = inputs.group_for(capacity, request).template
    except UnservableError:
        return tuple(pools)
    selected = {key: value for key in _SAME_THROUGHOUT_A_POOL if (value := template.selects(key))} | (
        request.within or {}
    )
    selected.pop(names.ZONE_LABEL, None)
    cluster, accelerator = (
        inputs.snapshot.cluster,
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
