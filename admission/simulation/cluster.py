"""The simulated cluster's objects, as the rules read them. Whoever changes one tells the watchers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

from admission.api import names
from admission.api.core import ChildJob, ComputeClass, Job, Node, Pod
from admission.api.groups import GroupLease, GroupReport
from admission.api.provisioning import ProvisioningRequest
from admission.api.slices import Slice
from admission.api.workload import Workload
from admission.simulation.agenda import EPOCH
from admission.sources.dynamic_slice.fleet import Fleet
from admission.sources.protocol import Hardware

_INDEXED_LABELS = (names.REQUEST_NODE_LABEL, names.CLAIM_UID_LABEL, names.CAPACITY_LABEL, names.POOL_LABEL)


class SimulatedCluster:
    """Each job has a namespace of its own, which is also the UID of its Workload."""

    def __init__(self) -> None:
        self.requests: defaultdict[str, dict[str, ProvisioningRequest]] = defaultdict(dict)
        self.pods: defaultdict[str, dict[str, Pod]] = defaultdict(dict)
        self.on_change: list[Callable[[str], None]] = []
        self.on_request: list[Callable[[ProvisioningRequest | None, ProvisioningRequest | None], None]] = []
        self.on_node: list[Callable[[str, Node | None, Node | None], None]] = []
        self.on_pod: list[Callable[[str], None]] = []
        """Called with a node's name, when a pod comes to it or leaves it."""
        self._nodes: dict[str, Node] = {}
        self._labelled: defaultdict[tuple[str, str], dict[str, Node]] = defaultdict(dict)
        self._occupied: set[str] = set()

    def changed(self, namespace: str) -> None:
        for watcher in self.on_change:
            watcher(namespace)

    def put_request(self, namespace: str, name: str, new: ProvisioningRequest | None) -> None:
        old = self.requests[namespace].pop(name, None)
        if new:
            self.requests[namespace][name] = new
        for watcher in self.on_request:
            watcher(old, new)
        self.changed(namespace)

    def put_node(self, namespace: str, name: str, new: Node | None) -> None:
        """`namespace` is that of the request which brought it."""
        if old := self._nodes.pop(name, None):
            for label in old.labels.keys() & _INDEXED_LABELS:
                del self._labelled[label, old.labels[label]][name]
        if new:
            self._nodes[name] = new
            for label in new.labels.keys() & _INDEXED_LABELS:
                self._labelled[label, new.labels[label]][name] = new
        for watcher in self.on_node:
            watcher(namespace, old, new)
        self.changed(namespace)

    def put_pod(self, namespace: str, name: str, new: Pod | None) -> None:
        old = self.pods[namespace].pop(name, None)
        if new:
            self.pods[namespace][name] = new
        left, taken = old.node if old else None, new.node if new else None
        if node := left != taken and (left or taken):
            (self._occupied.add if taken else self._occupied.remove)(node)
            for watcher in self.on_pod:
                watcher(node)
        self.changed(namespace)

    def occupied(self, node: str) -> bool:
        return node in self._occupied

    def request(self, namespace: str, name: str) -> ProvisioningRequest | None:
        return self.requests[namespace].get(name)

    def saw_deleted(self, namespace: str, request: str) -> bool:
        return False  # Only its own claim ever deletes a request here.

    def requests_in_pool(self, pool: str) -> Sequence[ProvisioningRequest]:
        return [one for each in self.requests.values() for one in each.values() if one.pool == pool]

    def node(self, name: str) -> Node | None:
        return self._nodes.get(name)

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]:
        if label in _INDEXED_LABELS:
            return list(self._labelled.get((label, value), {}).values())
        return [node for node in self._nodes.values() if node.labels.get(label) == value]

    def pods_of(self, workload: Workload) -> Sequence[Pod]:
        return list(self.pods[workload.metadata.namespace].values())

    def children_of_jobset(self, jobset: Job) -> Sequence[ChildJob]:
        return ()

    def compute_class(self, name: str) -> ComputeClass | None:
        return None

    def claimed_nodes(self) -> Sequence[Node]:
        return list(self._nodes.values())

    def reachable_since(self) -> datetime | None:
        return EPOCH  # Its system nodes never fail.

    @property
    def hardware(self) -> Hardware:
        return _NoHardware()


class _NoHardware:
    """Only queued provisioning is simulated."""

    def serves_slices(self) -> bool:
        return False

    def slice(self, name: str) -> Slice | None:
        return None

    def slices(self) -> Sequence[Slice]:
        return ()

    def fleet(self) -> Fleet:
        return Fleet(())

    def group_lease(self, path: str) -> GroupLease | None:
        return None

    def group_report(self, path: str) -> GroupReport:
        return GroupReport()
