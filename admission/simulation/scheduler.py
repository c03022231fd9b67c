"""GKE's pod webhook, and the scheduler's choice of nodes."""

from collections.abc import Iterator, Mapping

from admission.api import names
from admission.api.core import Node, Steering
from admission.simulation.cluster import SimulatedCluster

# A queued node has a taint, which only the pods that select one of these tolerate.
POINTERS = (names.REQUEST_NODE_LABEL, names.CAPACITY_LABEL)


class Scheduler:
    def __init__(self, cluster: SimulatedCluster, resources: Mapping[str, str]) -> None:
        self._cluster, self._resources = cluster, resources.items()
        self._labels: dict[str, str] = {}
        """The node label of each request. GKE derives it from the name, so it outlasts the request."""

    def selector_for(self, steering: Steering) -> dict[str, str]:
        consumed = steering.annotations.get(names.CONSUME_ANNOTATION)
        if consumed is None:
            return steering.node_selector
        if request := self._cluster.request("", consumed):
            self._labels[consumed] = request.node_label
        return steering.node_selector | {names.REQUEST_NODE_LABEL: self._labels.get(consumed, consumed)}

    def selected(self, selector: Mapping[str, str]) -> Iterator[Node]:
        key = next((key for key in POINTERS if key in selector), None)
        nodes = self._cluster.nodes_labelled(key, selector[key]) if key else ()
        return (node for node in nodes if selector.items() <= node.labels.items())

    def free_nodes(self, selector: Mapping[str, str]) -> list[Node]:
        return [
            node
            for node in self.selected(selector)
            if node.usable
            and not self._cluster.occupant(node.name)
            and self._resources <= node.allocatable.items()
        ]

    def free_in_one_pool(
        self, selector: Mapping[str, str], own: str | None, taken: set[str | None]
    ) -> list[Node]:
        """JobSet's exclusive topology: a Job's pods share a pool, and no other Job's pods are in it."""
        free = [node for node in self.free_nodes(selector) if node.labels[names.POOL_LABEL] not in taken]
        pool = own or (free[0].labels[names.POOL_LABEL] if free else None)
        return [node for node in free if node.labels[names.POOL_LABEL] == pool]
