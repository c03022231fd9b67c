"""The Job controller, the scheduler and the training process of one job."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from admission.api import names
from admission.api.core import Node, Pod
from admission.api.times import after
from admission.api.workload import PodSetUpdate
from admission.simulation.agenda import Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.timeline import Timeline

TERMINATION_SECONDS = 30
# Kubernetes waits 40 s for a missing node, looks for its pods every 20 s, and backs off 10 s after a failure.
_ORPHAN_SECONDS = 60
_NOT_READY_TOLERATION_SECONDS = 300


class Pods:
    def __init__(self, agenda: Agenda, cluster: SimulatedCluster, namespace: str, timeline: Timeline) -> None:
        self._agenda, self._cluster, self._namespace, self._timeline = agenda, cluster, namespace, timeline
        self._pods = cluster.pods[namespace]
        self._names = (f"pod-{number}" for number in count())
        self._ranks: list[str] = []
        """The name of the live pod at each index. Empty while the job is suspended."""
        self._selector: dict[str, str] = {}
        self._scheduling = False

    def start(self, update: PodSetUpdate) -> None:
        self._selector = dict(update.node_selector)
        # As GKE's webhook does.
        consumed = self._cluster.request(
            self._namespace, update.annotations.get(names.CONSUME_ANNOTATION, "")
        )
        if consumed:
            self._selector[names.REQUEST_NODE_LABEL] = consumed.node_label
        self._ranks = [self._create() for _ in range(self._timeline.job.nodes)]

    def stop(self, *, finished: bool = False) -> None:
        live, self._ranks = [self._pods[name] for name in self._ranks], []
        self._timeline.halt(self._agenda.seconds, saved=finished or all(pod.handover_at for pod in live))
        for pod in live:
            self._delete(pod)

    def node_of(self, rank: int) -> str | None:
        return self._pods[self._ranks[rank]].node if self._ranks else None

    def node_changed(self, old: Node | None, new: Node | None) -> None:
        self._schedule_soon()
        if old is None or (new and new.ready == old.ready) or not self._cluster.occupied(old.name):
            return
        pod = next(pod for pod in self._pods.values() if pod.node == old.name)
        if new and new.ready:
            if pod.deleting:
                self._agenda.later(TERMINATION_SECONDS, self._remove, pod.name)
            return
        if not pod.deleting:
            # A job knows when its nodes end, and saves before then.
            self._timeline.halt(self._agenda.seconds, saved=old.ends_at == self._agenda.now)
        if new:
            self._agenda.later(_NOT_READY_TOLERATION_SECONDS, self._evict, pod.name, new)
        else:
            self._agenda.later(_ORPHAN_SECONDS, self._remove, pod.name)

    def _create(self) -> str:
        name = next(self._names)
        self._put(Pod(self._namespace, name, self._namespace, "main", uid=name, indexed=True))
        self._schedule_soon()
        return name

    def _replace(self, name: str) -> None:
        if name in self._ranks:
            self._ranks[self._ranks.index(name)] = self._create()

    def _evict(self, name: str, unready: Node) -> None:
        node = self._cluster.node(unready.name)
        if name in self._ranks and node and node.not_ready_since == unready.not_ready_since:
            self._delete(self._pods[name])
            self._replace(name)

    def _delete(self, pod: Pod) -> None:
        self._put(replace(pod, deleting=True, grace_ends_at=after(self._agenda.now, TERMINATION_SECONDS)))
        self._agenda.later(TERMINATION_SECONDS if pod.node else 0, self._terminate, pod.name)

    def _terminate(self, name: str) -> None:
        pod = self._pods.get(name)
        node = self._cluster.node(pod.node) if pod and pod.node else None
        if node is None or node.ready:  # Only its kubelet can confirm that a pod has stopped.
            self._remove(name)

    def _remove(self, name: str) -> None:
        if name in self._pods:
            self._cluster.put_pod(self._namespace, name, None)
            self._replace(name)
            self._schedule_soon()

    def _schedule_soon(self) -> None:
        if not self._scheduling:
            self._scheduling = True
            self._agenda.later(0, self._schedule)

    def _schedule(self) -> None:
        self._scheduling = False
        pending = [self._pods[name] for name in self._ranks if self._pods[name].node is None]
        for pod, free in zip(pending, self._free_nodes(), strict=False):
            self._put(replace(pod, node=free.name))
        nodes = (self._cluster.node(self._pods[name].node or "") for name in self._ranks)
        if self._ranks and all(node and node.ready for node in nodes):
            self._timeline.run(self._agenda.seconds)

    def _free_nodes(self) -> Iterator[Node]:
        key = min(self._selector.keys() & {names.CAPACITY_LABEL, names.REQUEST_NODE_LABEL}, default=None)
        for node in self._cluster.nodes_labelled(key, self._selector[key]) if key else ():
            free = node.usable and not self._cluster.occupied(node.name)
            if free and self._selector.items() <= node.labels.items():
                yield node

    def _put(self, pod: Pod) -> None:
        self._cluster.put_pod(self._namespace, pod.name, pod)
