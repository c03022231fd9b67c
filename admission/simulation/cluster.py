"""The simulated cluster's objects, as the rules read them. Whoever changes one tells the watchers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

from admission.api import names
from admission.api.claim import CapacityClaim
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
    """Each object is filed under the name of the job that it is for, which is also that job's UID."""

    def __init__(self) -> None:
        self.requests: defaultdict[str, dict[str, ProvisioningRequest]] = defaultdict(dict)
        self.pods: defaultdict[str, dict[str, Pod]] = defaultdict(dict)
        self.children: defaultdict[str, dict[str, ChildJob]] = defaultdict(dict)
        self.claims: defaultdict[str, dict[str, CapacityClaim]] = defaultdict(dict)
        """By the UID of their Workload."""
        self.workloads: dict[str, Workload] = {}
        """By UID."""
        self.on_change: list[Callable[[str], None]] = []
        self.on_request: list[
            Callable[[str, ProvisioningRequest | None, ProvisioningRequest | None], None]
        ] = []
        self.on_claim: list[Callable[[str, CapacityClaim | None, CapacityClaim | None], None]] = []
        self.on_node: list[Callable[[str, Node | None, Node | None], None]] = []
        self.on_pod: list[Callable[[str], None]] = []
        """Called with a node's name, when a pod comes to it or leaves it."""
        self.deleted_by_others: set[str] = set()
        self._requests: dict[str, ProvisioningRequest] = {}
        self._nodes: dict[str, Node] = {}
        self._labelled: defaultdict[tuple[str, str], dict[str, Node]] = defaultdict(dict)
        self._occupants: dict[str, Pod] = {}

    def changed(self, job: str) -> None:
        for watcher in self.on_change:
            watcher(job)

    def put_request(self, job: str, name: str, new: ProvisioningRequest | None) -> None:
        old = self._requests.get(name)
        if new:
            self.requests[job][name] = self._requests[name] = new
        else:
            del self.requests[job][name], self._requests[name]
        for watcher in self.on_request:
            watcher(job, old, new)
        self.changed(job)

    def put_claim(self, job: str, workload_uid: str, new: CapacityClaim | None) -> None:
        old = self.claims[job].pop(workload_uid, None)
        if new:
            self.claims[job][workload_uid] = new
        for watcher in self.on_claim:
            watcher(job, old, new)
        self.changed(job)

    def put_node(self, job: str, name: str, new: Node | None) -> None:
        if old := self._nodes.pop(name, None):
            for label in old.labels.keys() & _INDEXED_LABELS:
                del self._labelled[label, old.labels[label]][name]
        if new:
            self._nodes[name] = new
            for label in new.labels.keys() & _INDEXED_LABELS:
                self._labelled[label, new.labels[label]][name] = new
        for watcher in self.on_node:
            watcher(job, old, new)
        self.changed(job)

    def put_pod(self, job: str, name: str, new: Pod | None) -> None:
        old = self.pods[job].pop(name, None)
        if new:
            self.pods[job][name] = new
        left, taken = old and not old.ended and old.node, new and not new.ended and new.node
        if new and taken:
            self._occupants[taken] = new
        if node := left != taken and (left or taken):
            if not taken:
                del self._occupants[node]
            for watcher in self.on_pod:
                watcher(node)
        self.changed(job)

    def put_child(self, job: str, child: ChildJob) -> None:
        if self.children[job].get(child.name) != child:
            self.children[job][child.name] = child
            self.changed(job)

    def occupant(self, node: str) -> str | None:
        """The pod that has the node's accelerators. It keeps them while it terminates."""
        pod = self._occupants.get(node)
        return pod.name if pod else None

    def all_requests(self) -> Sequence[ProvisioningRequest]:
        return list(self._requests.values())

    def request(self, namespace: str, name: str) -> ProvisioningRequest | None:
        return self._requests.get(name)

    def saw_deleted(self, namespace: str, request: str) -> bool:
        return request in self.deleted_by_others

    def requests_in_pool(self, pool: str) -> Sequence[ProvisioningRequest]:
        return [one for one in self._requests.values() if one.pool == pool]

    def node(self, name: str) -> Node | None:
        return self._nodes.get(name)

    def claimed_nodes(self) -> Sequence[Node]:
        labels = {
            request.node_label
            for claims in self.claims.values()
            for claim in claims.values()
            for request in claim.status.requests()
        }
        return [node for node in self._nodes.values() if node.labels[names.REQUEST_NODE_LABEL] in labels]

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]:
        if label in _INDEXED_LABELS:
            return list(self._labelled.get((label, value), {}).values())
        return [node for node in self._nodes.values() if node.labels.get(label) == value]

    def pods_of(self, workload: Workload) -> Sequence[Pod]:
        label, job = workload.pod_label, workload.owner.uid if workload.owner else ""
        return [pod for pod in self.pods[job].values() if pod.workload_uid == label]

    def pods_on(self, node: str) -> Sequence[Pod]:
        return [self._occupants[node]] if node in self._occupants else []

    def workload(self, uid: str) -> Workload | None:
        return self.workloads.get(uid)

    def children_of_jobset(self, jobset: Job) -> Sequence[ChildJob]:
        return list(self.children[jobset.uid].values())

    def compute_class(self, name: str) -> ComputeClass | None:
        return None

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
