"""Count what a capacity has against what its pods need."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.causes import CAUSES, Cause
from admission.api.conditions import ConditionType
from admission.api.core import Pod
from admission.api.workload import PodSetUpdate
from admission.lifecycle.capacity.observation import Seen, lost_nodes
from admission.lifecycle.inputs import Inputs
from admission.sources.protocol import Host, Observation, Progress, Source
from admission.sources.registry import SOURCES

UNHEALTHY = {cause.value for cause in Cause if CAUSES[cause].unhealthy}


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
        # A spare that came before the rest could take their room in the pool.
        return self.spare_nodes * self.pods_per_node if self.needed and not self.uncounted else 0

    def room(self, leaving: Collection[str] = ()) -> int:
        """On usable and suspect nodes."""
        return self.uncounted + sum(h.pods for h in self.hosts if not (h.lost or h.node.name in leaving))

    def usable_room(self, leaving: Collection[str] = ()) -> int:
        return self.uncounted + sum(h.pods for h in self.hosts if h.usable and h.node.name not in leaving)

    def can_start(self, leaving: Collection[str] = ()) -> bool:
        return self.usable_room(leaving) >= self.needed

    @property
    def lost_nodes(self) -> int:
        short = self.gone and max(0, self.needed + self.spare_room - self.room())
        return min(self.gone, math.ceil(short / self.pods_per_node))


@dataclass(frozen=True)
class CapacityHealth:
    node_sets: list[NodeSet]
    failed: list[Observation]
    """Requests that have failed or ended as a whole under the running job, and that it cannot do without."""
    unneeded: list[Observation]
    """Those that it can."""
    lost: Collection[str]
    """The nodes that are still there, but are lost or were given up."""

    def can_start(self, leaving: Collection[str] = ()) -> bool:
        return all(each.can_start(leaving) for each in self.node_sets)


def health_of(inputs: Inputs, capacity: Capacity, seen: Seen, staged: Collection[str] = ()) -> CapacityHealth:
    """`staged` are the podSets that have no pods yet, as an earlier stage of the job runs."""
    source, status = SOURCES[capacity.terms.source], inputs.status
    hosts_of = {one.record.name: one.hosts for one in seen.observations}
    unhealthy = {each.node for each in status.node_issues or () if each.cause in UNHEALTHY}
    lost = lost_nodes(seen.faults, inputs.now)
    node_sets: dict[tuple[str, ...], NodeSet] = {}
    for request in capacity.requests:
        lost.update(request.abandoned or ())
        if not source.replacer.divisible(request) or request.lost:
            continue
        if (each := node_sets.get(tuple(request.pod_sets))) is None:
            declared = inputs.pods_declared(request)
            each = node_sets[tuple(request.pod_sets)] = NodeSet(
                [], declared, declared, spare_nodes=capacity.terms.spare_nodes or 0
            )
        each.requests.append(request)
        if (hosts := hosts_of.get(request.name)) is not None:
            each.hosts += hosts
            left_in_good_order = sum(node not in unhealthy for node in request.abandoned or ())
            size = request.size - left_in_good_order
            each.gone += max(0, size - sum(not host.lost for host in hosts))
        elif request.pending_addition and not request.replaces:
            each.added.append(request)
        else:
            each.uncounted += request.count
    for each in node_sets.values():
        if each.added and capacity is status.capacity:
            # A request that has lost all of its nodes is no longer listed.
            each.gone = max(each.gone, inputs.recorded.lost_nodes or 0)
        awaited = status.growing or any(name in staged for name in each.requests[0].pod_sets)
        if inputs.in_use(capacity) and not awaited and each.room() < each.declared + each.spare_room:
            each.needed = _pods_in_need(inputs, each, lost)
    over = [
        one for one in seen.observations if one.in_use and one.progress in (Progress.FAILED, Progress.ENDED)
    ]
    over = [one for one in over if not (one.failure and _does_without(inputs, one.record, source, lost))]
    failed = [one for one in over if _is_missed(inputs, one, seen.observations)]
    return CapacityHealth(list(node_sets.values()), failed, [one for one in over if one not in failed], lost)


def cannot_go_on(inputs: Inputs, node_set: NodeSet, lost: Collection[str]) -> bool:
    """Whether the running job lacks a node, and its pods cannot reach another by themselves."""
    pod_sets = node_set.requests[0].pod_sets
    if inputs.status.growing:
        # It is short of nodes anyway, and does not miss one that came early for its added pods.
        stranded = (pod for pod in inputs.live_pods if pod.node and not _has_a_node(inputs, pod, lost))
        return any(pod.pod_set in pod_sets for pod in stranded)
    if node_set.room() < node_set.needed:
        return True
    if lost and any(pod.node in lost and pod.pod_set in pod_sets for pod in inputs.live_pods):
        return True
    # A pod that consumes one request cannot use the nodes of another.
    if not any(request.cause for request in node_set.requests) or is_bound_by_label(inputs, pod_sets):
        return False
    consumed = {update.annotations.get(names.CONSUME_ANNOTATION) for update in _updates(inputs, pod_sets)}
    consumed = consumed or {r.name for r in node_set.requests if not r.cause}  # Another check bound the pods.
    others = {request.node_label for request in node_set.requests if request.name not in consumed}
    out_of_reach = {
        h.node.name for h in node_set.hosts if h.node.labels.get(names.REQUEST_NODE_LABEL) in others
    }
    return node_set.room(out_of_reach) < node_set.needed


def is_bound_by_label(inputs: Inputs, pod_sets: Collection[str]) -> bool:
    return any(names.CAPACITY_LABEL in update.node_selector for update in _updates(inputs, pod_sets))


def _updates(inputs: Inputs, pod_sets: Collection[str]) -> list[PodSetUpdate]:
    return [
        update for update in (inputs.entry.pod_set_updates if inputs.entry else ()) if update.name in pod_sets
    ]


def _pods_in_need(inputs: Inputs, node_set: NodeSet, lost: Collection[str]) -> int:
    """Kueue hears of finished pods late, if at all. So a node is missed only if a pod shows that it is."""
    pods = _pods_of(inputs, node_set.requests[0])
    live = [pod for pod in pods if pod.live]
    if sum(_has_a_node(inputs, pod, lost) for pod in live) >= node_set.declared:
        return node_set.declared if node_set.room() >= node_set.declared else 0  # They run on other nodes.
    return node_set.declared if _shows_a_loss(inputs, pods, lost) else min(len(live), node_set.declared)


def _does_without(inputs: Inputs, request: Request, source: Source, lost: Collection[str]) -> bool:
    """The same for nodes that are of use only together: whether the pods that are left fit on those that are."""
    if not request.missing_nodes:
        return False
    pods = _pods_of(inputs, request)
    nodes = {node.name for node in source.nodes(request, inputs.workload, inputs.snapshot.cluster)}
    left = sum(pod.live and (not pod.node or pod.node in nodes) for pod in pods)
    return not _shows_a_loss(inputs, pods, lost) and 0 < left <= request.room


def _pods_of(inputs: Inputs, request: Request) -> list[Pod]:
    return [pod for pod in inputs.pods if pod.pod_set in request.pod_sets]


def _has_a_node(inputs: Inputs, pod: Pod, lost: Collection[str]) -> bool:
    return pod.node not in lost and inputs.snapshot.cluster.node(pod.node or "") is not None


def _shows_a_loss(inputs: Inputs, pods: Sequence[Pod], lost: Collection[str]) -> bool:
    stranded = any(pod.node and not pod.succeeded and not _has_a_node(inputs, pod, lost) for pod in pods)
    return stranded or not pods or inputs.recorded.condition(ConditionType.DEGRADED) is not None


def _is_missed(inputs: Inputs, one: Observation, seen: list[Observation]) -> bool:
    # Pods seldom reach a slice's replacement without a restart.
    nodes = (inputs.snapshot.cluster.node(pod.node or "") for pod in inputs.live_pods)
    placed = Counter(node.labels.get(names.REQUEST_NODE_LABEL) for node in nodes if node)
    alike = (
        o.record for o in seen if o.record.pod_sets == one.record.pod_sets and o.progress is Progress.READY
    )
    room = sum(each.room for each in alike if not each.replaces or placed[each.node_label] >= each.count)
    return room < inputs.pods_declared(one.record)
