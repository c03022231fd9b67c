"""Choosing the pool and zone for a ProvisioningRequest, or the reason why there is none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from admission.sandbox.gke.backoff import Backoff
from admission.sandbox.gke.compute import Compute, Problem
from admission.sandbox.gke.pools import NodePool
from admission.sandbox.gke.scheduling import Host, Pod, nodes_needed

INSTANCE_GROUP_LIMIT = 1000

_NO_COPIES = "CannotExecuteObtainabilityStrategy"
_NO_SINGLE_ZONE = "ProvisioningRequestSingleZoneInfeasible"
_CLUSTER_FULL = "ClusterNodeLimitExceeded"
_POOL_FULL = "NodepoolSizeReached"
_IN_BACKOFF = "NodepoolInBackoff"
_UNFIT = "ProvisioningRequestNotSchedulableInNodepool"
# When pools refuse for different reasons, the first of these is reported.
_PREFIXES = {
    _NO_COPIES: "Could not execute OBTAINABILITY capacitySearchStrategy",
    _NO_SINGLE_ZONE: "Provisioning Request cannot be scheduled in a single zone of a single nodepool",
    _CLUSTER_FULL: "Max cluster size reached",
    _POOL_FULL: "Max nodepool size reached",
    _IN_BACKOFF: "Nodepool in backoff after failed scale-up",
    _UNFIT: "Provisioning Request's pods cannot be scheduled in the nodepool",
}
_NO_POOL = Problem(
    "NoQueuedNodepoolAvailable", "No nodepool with QueuedProvisioning enabled is available for scale up"
)


@dataclass(frozen=True, slots=True)
class Demand:
    pod_sets: Sequence[tuple[Pod, int]]
    run_seconds: int
    every_zone: bool = False
    # Until a request is old enough to fail, GKE gives no reason for a pool that has too little room.
    in_grace: bool = False


@dataclass(frozen=True, slots=True)
class Placement:
    pool: NodePool
    # Each of these gets a resize request for all the nodes.
    zones: tuple[str, ...]
    nodes: int


@dataclass(frozen=True, slots=True)
class _Skip:
    """Why some instance group of a pool was passed over."""

    reason: str
    pool: str
    detail: str = ""


def place(
    demand: Demand, pools: Iterable[NodePool], compute: Compute, backoff: Backoff, now: float
) -> Placement | Problem:
    """The first queued pool that can take all the pods in one zone."""
    skips: list[_Skip] = []
    for pool in pools:
        if pool.mode != "queued" or pool.left_out:
            continue
        zones = [zone for zone in pool.zones if not backoff.holds(pool.name, zone, now)]
        if len(zones) < len(pool.zones):
            skips.append(_Skip(_IN_BACKOFF, pool.name))
        match _place_in(pool, zones, demand, compute) if zones else None:
            case Placement() as placement:
                return placement
            case _Skip() as skip:
                skips.append(skip)
    return _problem(skips)


def _place_in(pool: NodePool, zones: list[str], demand: Demand, compute: Compute) -> Placement | _Skip | None:
    """GKE looks at limits before it looks at the pods, so it can blame a pool that they could never use."""
    room = pool.max_nodes - compute.target_size(pool.name)
    cluster_room = compute.settings.max_cluster_nodes - compute.target_size()
    if room <= 0:
        return _Skip(_POOL_FULL, pool.name)
    if cluster_room <= 0:
        return _Skip(_CLUSTER_FULL, pool.name)
    if refusal := _refusal(demand, pool, zones):
        return _Skip(_UNFIT, pool.name, refusal)
    zones = [z for z in zones if not any(Host.empty(pool, z).refusal(pod) for pod, _ in demand.pod_sets)]
    if not zones:
        return _Skip(_NO_SINGLE_ZONE, pool.name)

    nodes = nodes_needed(demand.pod_sets, pool, zones[0], limit=min(room, INSTANCE_GROUP_LIMIT))
    if compute.settings.round_up_slices and pool.slice_hosts:
        nodes = max(nodes, pool.slice_hosts)
    zones = [zone for zone in zones if compute.target_size(pool.name, zone) + nodes <= INSTANCE_GROUP_LIMIT]
    if nodes > room or not zones:
        return None if demand.in_grace else _Skip(_POOL_FULL, pool.name)
    if nodes > cluster_room:
        return _Skip(_CLUSTER_FULL, pool.name)
    if not demand.every_zone:
        zones = [min(zones, key=lambda zone: compute.target_size(pool.name, zone))]
    if nodes * len(zones) > room:
        return _Skip(_NO_COPIES, pool.name, "max node group size reached")
    if nodes * len(zones) > cluster_room:
        return _Skip(_NO_COPIES, pool.name, "max cluster size reached")
    return Placement(pool, tuple(zones), nodes)


def _refusal(demand: Demand, pool: NodePool, zones: list[str]) -> str | None:
    """Why some pod can run in none of these zones, however much room they have."""
    if pool.bulk and pool.run_seconds and pool.run_seconds < demand.run_seconds:
        return "node(s) have a shorter run duration than requested"
    for pod, _ in demand.pod_sets:
        if pod.has_claims:
            # The autoscaler makes no ResourceClaims for the pods that it imagines.
            return "could not find the pod's ResourceClaim"
        refusals = [Host.empty(pool, zone).refusal(pod) for zone in zones]
        if all(refusals):
            return refusals[0]
    return None


def _problem(skips: list[_Skip]) -> Problem:
    for reason, prefix in _PREFIXES.items():
        details = {skip.pool: skip.detail for skip in skips if skip.reason == reason}
        if not details:
            continue
        pools = sorted(details)
        if reason == _NO_COPIES:
            return Problem(reason, f"{prefix} in nodepool {pools[0]}. {details[pools[0]]}")
        if reason == _UNFIT:
            errors = [f"{pool} ({details[pool]})" for pool in pools]
            return Problem(reason, f"{prefix}. Predicate checking errors: {_first(5, errors)}")
        return Problem(reason, f"{prefix}, affected nodepools: {_first(10, pools)}")
    return _NO_POOL


def _first(count: int, items: list[str]) -> str:
    return ", ".join(items if len(items) <= count else [*items[:count], "..."])
