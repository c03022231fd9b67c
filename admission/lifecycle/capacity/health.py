"""Counting what a capacity has against what its pods need. Nothing here changes the claim."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from admission.api import names
from admission.api.claim import Capacity, Reason, Request
from admission.api.core import Pod
from admission.lifecycle.draft import Draft
from admission.sources.node_health import is_lost
from admission.sources.protocol import Host, Observation, Progress, Source
from admission.sources.registry import SOURCES


@dataclass
class NodeSet:
    """The requests that serve the same podSets, if their nodes can be replaced one by one. Room is counted in pods."""

    requests: list[Request]
    declared: int
    """The pods that Kueue has admitted, and that have not finished."""
    needed: int
    """Fewer, if the job is seen to do without the rest."""
    hosts: list[Host] = field(default_factory=list)
    uncounted: int = 0
    """Room in first requests whose nodes have yet to be seen."""
    added: list[Request] = field(default_factory=list)
    """Requests for missing nodes that have yet to come."""
    spare_nodes: int = 0
    gone: int = 0
    """Nodes that its requests have lost, whether or not they were replaced."""

    @property
    def working(self) -> list[Host]:
        return [host for host in self.hosts if not host.lost]

    @property
    def pods_per_node(self) -> int:
        return max((request.pods_per_node or 1) for request in self.requests)

    @property
    def spare_room(self) -> int:
        return self.spare_nodes * self.pods_per_node if self.needed else 0

    def room(self, leaving: Collection[str] = ()) -> int:
        return self.uncounted + sum(host.pods for host in self.working if host.node.name not in leaving)

    def can_start(self, leaving: Collection[str] = ()) -> bool:
        usable = sum(host.pods for host in self.hosts if host.node.usable and host.node.name not in leaving)
        return self.uncounted + usable >= self.needed

    @property
    def lost_nodes(self) -> int:
        return min(
            self.gone, math.ceil(max(0, self.needed + self.spare_room - self.room()) / self.pods_per_node)
        )


@dataclass(frozen=True)
class Health:
    node_sets: list[NodeSet]
    failed: list[Observation]
    """Requests that have failed or ended as a whole under the running job, and that it cannot do without."""
    unneeded: list[Observation]
    """Those that it can."""

    def can_start(self, leaving: Collection[str] = ()) -> bool:
        return all(each.can_start(leaving) for each in self.node_sets)


def health_of(draft: Draft, capacity: Capacity, seen: list[Observation]) -> Health:
    source, hosts_of = SOURCES[capacity.terms.source], {one.record.name: one.hosts for one in seen}
    running = capacity is draft.status.capacity and draft.running
    node_sets: dict[tuple[str, ...], NodeSet] = {}
    for request in capacity.requests:
        if not source.divisible(request) or request.lost:
            continue
        if (each := node_sets.get(tuple(request.pod_sets))) is None:
            declared = draft.pods_declared(request)
            each = node_sets[tuple(request.pod_sets)] = NodeSet(
                [], declared, declared, spare_nodes=capacity.terms.spare_nodes or 0
            )
        each.requests.append(request)
        if (hosts := hosts_of.get(request.name)) is not None:
            each.hosts += hosts
            size = math.ceil(request.count / (request.pods_per_node or 1)) - len(request.abandoned or ())
            each.gone += max(0, size - sum(not host.lost for host in hosts))
        elif request.cause and not request.whole and not request.replaces:
            each.added.append(request)
        else:
            each.uncounted += request.count
    for each in node_sets.values():
        if each.added and capacity is draft.status.capacity:
            # A request that has lost all of its nodes is no longer listed.
            each.gone = max(each.gone, draft.recorded.lost_nodes or 0)
        if running and not draft.status.growing and each.room() < each.declared + each.spare_room:
            each.needed = _pods_in_need(draft, each)
    over = [one for one in seen if one.in_use and one.progress in (Progress.FAILED, Progress.ENDED)]
    over = [one for one in over if not (one.failure and _does_without(draft, one.record, source))]
    failed = [one for one in over if _is_missed(draft, one, seen)]
    return Health(list(node_sets.values()), failed, [one for one in over if one not in failed])


def cannot_go_on(draft: Draft, node_set: NodeSet) -> bool:
    """Whether the running job has lost a node, and its pods cannot reach another by themselves."""
    if not node_set.gone:
        return False
    pod_sets = node_set.requests[0].pod_sets
    dead = {host.node.name for host in node_set.hosts if host.lost}
    if node_set.room() < node_set.needed or any(pod.node in dead for pod in draft.live_pods):
        return True
    # A pod that consumes one request cannot use the nodes of another.
    added = {request.node_label for request in node_set.requests if request.cause}
    out_of_reach = {
        host.node.name for host in node_set.hosts if host.node.labels.get(names.REQUEST_NODE_LABEL) in added
    }
    return not is_bound_by_label(draft, pod_sets) and node_set.room(out_of_reach) < node_set.needed


def is_bound_by_label(draft: Draft, pod_sets: Collection[str]) -> bool:
    updates = draft.entry.pod_set_updates if draft.entry else ()
    return any(names.CAPACITY_LABEL in update.node_selector for update in updates if update.name in pod_sets)


def _pods_in_need(draft: Draft, node_set: NodeSet) -> int:
    """Kueue hears of finished pods late, if at all. So a node is missed only if a pod shows that it is."""
    pods = _pods_of(draft, node_set.requests[0])
    live = [pod for pod in pods if pod.live]
    if sum(_has_a_node(draft, pod) for pod in live) >= node_set.declared:
        return node_set.declared if node_set.room() >= node_set.declared else 0  # They run on other nodes.
    return node_set.declared if _shows_a_loss(draft, pods) else min(len(live), node_set.declared)


def _does_without(draft: Draft, request: Request, source: Source) -> bool:
    """The same for nodes that are of use only together: whether the pods that are left fit on those that are."""
    if not request.missing_nodes:
        return False
    pods = _pods_of(draft, request)
    nodes = {node.name for node in source.nodes(request, draft.workload, draft.snapshot.cluster)}
    left = sum(pod.live and (not pod.node or pod.node in nodes) for pod in pods)
    room = request.count - request.missing_nodes * (request.pods_per_node or 1)
    return not _shows_a_loss(draft, pods) and 0 < left <= room


def _pods_of(draft: Draft, request: Request) -> list[Pod]:
    return [pod for pod in draft.snapshot.cluster.pods_of(draft.workload) if pod.pod_set in request.pod_sets]


def _has_a_node(draft: Draft, pod: Pod) -> bool:
    cluster = draft.snapshot.cluster
    return not is_lost(cluster.node(pod.node or ""), draft.policy.repair, cluster, draft.now)


def _shows_a_loss(draft: Draft, pods: list[Pod]) -> bool:
    stranded = any(pod.node and not pod.succeeded and not _has_a_node(draft, pod) for pod in pods)
    return stranded or not pods or draft.recorded.reason == Reason.NODE_LOST


def _is_missed(draft: Draft, one: Observation, seen: list[Observation]) -> bool:
    alike = [
        other
        for other in seen
        if other.record.pod_sets == one.record.pod_sets and other.record.replaces != one.record.name
    ]
    room = sum(other.record.count for other in alike if other.progress is Progress.READY)
    return room < draft.pods_declared(one.record)
