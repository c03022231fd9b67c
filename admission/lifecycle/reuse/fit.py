"""Choose, among sets of nodes, those that a waiting job can start on."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.api import names
from admission.api.capacity import Request
from admission.api.claim import ClaimStatus
from admission.api.core import Node
from admission.api.divisible import divisible
from admission.api.policy import Repair
from admission.health.detectors import issues_in
from admission.health.issues import Facts
from admission.health.maintenance import under_maintenance
from admission.lifecycle.reuse.sets import ReusableSet
from admission.quantity import parse_quantity
from admission.quota.line import NO_END, Rank
from admission.sources.protocol import Cluster
from admission.sources.queued_nodes import nodes_of

# A pod that uses all of its grace is gone a moment after it.
_KUBELET_TIME = timedelta(seconds=5)


@dataclass(frozen=True, slots=True)
class Part:
    """What one of a job's requests is for."""

    node_kind: str
    pods: int
    spare_nodes: int
    """Taken if they are there."""
    divisible: bool
    pod_requests: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Demand:
    """Equal for jobs that the same nodes would suit, if they last."""

    check: str
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Want:
    rank: Rank
    demand: Demand
    seconds: int
    """How long the nodes must last."""
    repair: Repair
    """The policy's, which says what a healthy node is."""


@dataclass(frozen=True, slots=True)
class Share:
    """The nodes of one set that serve one part."""

    of: ReusableSet
    requests: tuple[Request, ...]
    """The earlier job's, each with only the nodes that are taken."""


Offer = tuple[Share, ...]
"""One share for each part of a demand."""
Vacancy = Callable[[Node, Cluster, datetime], bool]


def is_empty(node: Node, cluster: Cluster, now: datetime) -> bool:
    """The earlier claim's marks must be off too, or its last write could undo the next claim's first."""
    return node.marks is None and all(pod.ended for pod in cluster.pods_on(node.name))


def will_be_empty(node: Node, cluster: Cluster, now: datetime) -> bool:
    graces = (pod.grace_ends_at for pod in cluster.pods_on(node.name) if not pod.ended)
    return all(end is None or now < end + _KUBELET_TIME for end in graces)


def choose(
    want: Want, sets: Sequence[ReusableSet], vacant: Vacancy, cluster: Cluster, now: datetime
) -> Offer | None:
    """All of the demand, or nothing. Each part gets the smallest set that will do."""
    left, shares = sorted(sets, key=lambda each: sum(request.count for request in each.requests)), []

    def usable(found: ReusableSet, request: Request) -> list[Node]:
        nodes = [node for node in nodes_of(request, cluster) if node.name not in found.distrusted]
        return [
            node for node in _fit_to_use(want, request, nodes, cluster, now) if vacant(node, cluster, now)
        ]

    for part in want.demand.parts:
        share = next(filter(None, (_share_of(each, part, usable) for each in left)), None)
        if share is None:
            return None
        left.remove(share.of)
        shares.append(share)
    return tuple(shares)


def _share_of(
    found: ReusableSet, part: Part, usable: Callable[[ReusableSet, Request], list[Node]]
) -> Share | None:
    if not all(_was_bought_for(request, part) for request in found.requests):
        return None
    per_node = min(request.pods_per_node or 1 for request in found.requests)
    needed = math.ceil(part.pods / per_node)
    nodes = [(request, node) for request in found.requests for node in usable(found, request)]
    if len(nodes) < needed:
        return None
    nodes.sort(key=lambda pair: pair[1].ends_at or NO_END, reverse=True)
    taken = nodes[: needed + part.spare_nodes]
    requests = []
    for request in found.requests:
        if own := sorted(node.name for source, node in taken if source is request):
            count = len(own) * per_node if part.divisible else request.count
            requests.append(
                request.model_copy(update={"nodes": own, "count": count, "pods_per_node": per_node})
            )
    return Share(found, tuple(requests))


def _was_bought_for(request: Request, part: Part) -> bool:
    """Only GKE knows what room DaemonSets leave, so a pod may ask for no more than the earlier job's did."""
    return (
        request.node_kind == part.node_kind
        and divisible(request) == part.divisible
        and (part.divisible or request.count == part.pods)
        and all(
            parse_quantity(amount) <= parse_quantity(request.pod_requests.get(name, 0))
            for name, amount in part.pod_requests
        )
    )


def _fit_to_use(
    want: Want, request: Request, nodes: Sequence[Node], cluster: Cluster, now: datetime
) -> Iterable[Node]:
    until = now + timedelta(seconds=want.seconds)
    lasting = [
        node
        for node in nodes
        if node.usable
        and node.ends_at
        and until <= min(node.ends_at, node.maintenance_at or node.ends_at)
        and names.SCALE_DOWN_TAINT not in node.taints
        and not under_maintenance(node, now)
    ]
    if not lasting:
        return ()
    facts = Facts(
        request=request,
        nodes=lasting,
        pods=(),
        annotations={},
        status=ClaimStatus(),
        repair=want.repair,
        now=now,
        in_use=False,
        reachable_since=cluster.reachable_since(),
        claimed_nodes=cluster.claimed_nodes,
    )
    unhealthy = {issue.node for issue in issues_in(facts) if not issue.rule.notice}
    return (node for node in lasting if node.name not in unhealthy)
