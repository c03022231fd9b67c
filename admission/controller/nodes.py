"""Writes to nodes: a claim's marks, the taint on nodes that are due, and sweeping marks whose claim has gone."""

from admission import clock
from admission.api import names
from admission.api.claim import CapacityClaim, Reference
from admission.api.core import Marks, Node
from admission.api.kueue import ClusterQueue
from admission.api.text import moment
from admission.api.workload import Workload
from admission.controller.caches import Caches, capacity_labels_of
from admission.kube.client import KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import NODES
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.actions import RecordEvent
from admission.lifecycle.disruption.gke_recycling import Coverage, judge_node
from admission.telemetry.events import record_event

_WORKERS = 4


async def mark_node(client: KubeClient, nodes: Informer[Node], node: Node, marks: Marks | None) -> None:
    labels = {
        names.CLAIM_UID_LABEL: marks and marks.claim_uid,
        names.CAPACITY_LABEL: marks and marks.shared_label,
        names.NAMESPACE_LABEL: marks and marks.namespace,
    }
    annotations: dict[str, str | None] = {}
    if marks and marks.held_until:
        annotations = {
            names.NO_SCALE_DOWN_ANNOTATION: "true",
            names.HELD_UNTIL_ANNOTATION: moment(marks.held_until),
        }
    elif node.marks and node.marks.held_until:
        annotations = dict.fromkeys([names.NO_SCALE_DOWN_ANNOTATION, names.HELD_UNTIL_ANNOTATION])
    patch = {"metadata": {"uid": node.uid, "labels": labels, "annotations": annotations}}
    nodes.absorb(await client.patch(NODES, node.name, patch))


class NodeReconciler:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._queue: WorkQueue[str] = WorkQueue("nodes")
        self._coverages: list[Coverage] = []
        caches.nodes.on_change(lambda _, node: self._queue.add(node.name) if node else None)
        caches.claims.on_change(self._claim_changed)
        caches.workloads.on_change(self._workload_changed)
        caches.queues.on_change(self._queue_changed)
        for settings in (caches.checks, caches.policies, caches.flavors, caches.compute_classes):
            settings.on_change(self._settings_changed)

    async def run(self) -> None:
        self._settings_changed()
        await self._queue.run(self._reconcile, workers=_WORKERS)

    def _claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and (new is None or new.metadata.uid != old.metadata.uid):
            for node in self._caches.nodes_labelled(names.CLAIM_UID_LABEL, old.metadata.uid):
                self._queue.add(node.name)

    def _workload_changed(self, old: Workload | None, new: Workload | None) -> None:
        for label in capacity_labels_of(old) - (capacity_labels_of(new) if new else set()) if old else ():
            for node in self._caches.nodes_labelled(names.CAPACITY_LABEL, label):
                self._queue.add(node.name)

    def _queue_changed(self, old: ClusterQueue | None, new: ClusterQueue | None) -> None:
        if old is None or new is None or old.spec != new.spec:
            self._settings_changed()

    def _settings_changed(self, *_: object) -> None:
        caches = self._caches
        self._coverages = []
        for queue in caches.queues.values():
            for rule in queue.spec.admission_checks_strategy.admission_checks:
                configuration = caches.configuration(rule.name)
                if configuration:
                    every = [flavor.name for group in queue.spec.resource_groups for flavor in group.flavors]
                    flavors = filter(None, map(caches.flavors.get, rule.on_flavors or every))
                    self._coverages += [
                        Coverage(flavor.spec.node_labels, configuration.policy) for flavor in flavors
                    ]
        for node in caches.nodes.values():
            self._queue.add(node.name)

    async def _reconcile(self, name: str) -> float | None:
        node = self._caches.node(name)
        if node is None:
            return None
        if node.marks and not (self._claim_exists(node.marks.claim_uid) or self._in_use(node)):
            await mark_node(self._client, self._caches.nodes, node, None)
        verdict = judge_node(node, self._coverages, self._caches, clock.now())
        if verdict.tainted != (names.ENDING_TAINT in node.taints):
            await self._set_taint(node, tainted=verdict.tainted)
        return clock.seconds_until(verdict.wake_at)

    def _claim_exists(self, uid: str) -> bool:
        unreadable = self._caches.claims.unreadable.values()
        return bool(self._caches.claims_by_uid[uid]) or any(broken.uid == uid for broken in unreadable)

    def _in_use(self, node: Node) -> bool:
        """A running job's pods select the node by its marks, even if the job's claim was deleted."""
        return bool(node.marks and self._caches.workloads_by_capacity[node.marks.shared_label])

    async def _set_taint(self, node: Node, *, tainted: bool) -> None:
        # Taints are one atomic list that others write too, so it is read afresh and written conditionally.
        live = await self._client.get(NODES, node.name)
        taints = [taint for taint in live["spec"].get("taints", []) if taint["key"] != names.ENDING_TAINT]
        if tainted:
            taints.append({"key": names.ENDING_TAINT, "value": "true", "effect": "NoSchedule"})
        preconditions = {"uid": node.uid, "resourceVersion": live["metadata"]["resourceVersion"]}
        patch = {"metadata": preconditions, "spec": {"taints": taints}}
        self._caches.nodes.absorb(await self._client.patch(NODES, node.name, patch))
        if tainted and node.ends_at:
            about = Reference(api_version="v1", kind="Node", name=node.name, uid=node.uid)
            message = f"The node ends at {moment(node.ends_at)}, so new pods are kept off it."
            await record_event(
                self._client, "", RecordEvent(about, "NodeEnding", message, once=f"ending/{node.uid}")
            )
