"""One job's worker pods, as the Job controller, the scheduler and the kubelets handle them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Protocol

from admission.api import names
from admission.api.core import Node, Pod, Steering
from admission.api.exits import Exit
from admission.api.times import after
from admission.simulation.agenda import Agenda, Soon
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.scenario import JobSpec, Kind
from admission.simulation.scheduler import Scheduler
from admission.simulation.workloads import TERMINATION_SECONDS, WORKERS, pool_for

# Kubernetes waits 40 s for a missing node, looks for its pods every 20 s, and backs off 10 s after a failure.
_ORPHAN_SECONDS = 60
_NOT_READY_TOLERATION_SECONDS = 300


class Template(NamedTuple):
    """What one Job makes its pods from."""

    owner_uid: str
    label: str
    steering: Steering
    pods: int


@dataclass
class Hindrances:
    start_seconds: int = 0
    """From a pod's binding until it is Ready."""
    waiting: str | None = None
    """Why no container can start."""
    unplaceable: bool = False
    refused: bool = False
    """No pod can be created."""
    overstay_seconds: int = 0
    """How long the next pod to be deleted stays past its grace."""


class Owner(Protocol):
    def all_ready(self) -> None: ...

    def halted(self, *, saved: bool) -> None: ...

    def node_lost(self) -> None: ...

    def disrupted(self) -> None:
        """Kubernetes has failed a pod with its node."""

    def pods_changed(self) -> None: ...


class Pods:
    def __init__(
        self, agenda: Agenda, cluster: SimulatedCluster, job: str, spec: JobSpec, owner: Owner
    ) -> None:
        self._agenda, self._cluster, self._job, self._spec, self._owner = agenda, cluster, job, spec, owner
        self._pods = cluster.pods[job]
        self._names = (f"{job}-pod-{number}" for number in count())
        self._templates: Sequence[Template] = ()
        self._ranks: list[str | None] = []
        """The live pod at each index. Empty while the job is suspended."""
        self._failed: dict[int, str] = {}
        self._bound_at: dict[str, int] = {}
        """For the pods that have a node, and have yet to start."""
        self._timers: set[int] = set()
        self.scheduler = Scheduler(cluster, pool_for(spec).resources)
        self.leaving: dict[str, int] = {}
        """The pods that are terminating, with their indexes."""
        self.due = 0
        """Pods beyond this many are gated."""
        self.create_at: float = 0
        self.rest_until = 0
        """No container starts before this second."""
        self.hindrances = Hindrances()
        self.sync: Callable[[], None] = Soon(agenda, self._sync)

    @property
    def live(self) -> list[Pod]:
        return [self._pods[name] for name in self._ranks if name]

    def node_of(self, rank: int) -> str | None:
        name = self._ranks[rank] if rank < len(self._ranks) else None
        return self._pods[name].node if name else None

    def start(self, templates: Sequence[Template]) -> None:
        self._templates, self.due = templates, sum(each.pods for each in templates)
        self._ranks, self.create_at, self.rest_until = [None] * self.due, 0, 0
        self.sync()

    def resize(self, pods: int) -> None:
        """Pods that are added stay gated until `due` is raised."""
        for rank in range(pods, len(self._ranks)):
            self._delete(rank)
        self._ranks = (self._ranks + [None] * pods)[:pods]
        self._templates, self.due = [self._templates[0]._replace(pods=pods)], min(self.due, pods)
        self.sync()

    def stop(self, *, finished: bool = False) -> None:
        self._owner.halted(saved=finished or all(pod.handover_at for pod in self.live))
        for rank in range(len(self._ranks)):
            self._delete(rank)
        self._ranks, self._templates, self.due = [], (), 0
        self.sync()

    def fail(self, name: str, code: int) -> bool:
        """End a pod's container, if that runs on a node that can say so."""
        pod = self._pods.get(name)
        if not (pod and pod.live and pod.running_since and self._on_ready_node(pod)):
            return False
        rank = self._ranks.index(name)
        self._owner.halted(saved=False)
        self._ranks[rank] = None
        # Failed pods stay until their Job goes. Only the last at each index is kept, to bound their number.
        if earlier := self._failed.get(rank):
            self._remove(earlier)
        self._failed[rank] = name
        ending = Exit(code, self._agenda.now, pod.running_since)
        self._put(replace(pod, ended=True, ready_since=None, running_since=None, exit=ending))
        self.sync()
        return True

    def delete(self, name: str) -> None:
        """As someone other than its Job does. The Job counts that as a failure, if it still tracks the pod."""
        if name in self._ranks:
            pod = self._pods[name]
            self._owner.halted(saved=pod.handover_at is not None)
            self._delete(self._ranks.index(name))
            if pod.tracked:
                self._owner.disrupted()
            self.sync()

    def remove_failed(self) -> None:
        while self._failed:
            self._remove(self._failed.popitem()[1])

    def node_changed(self, old: Node | None, new: Node | None) -> None:
        self.sync()
        name = old and self._cluster.occupant(old.name)
        if old is None or not name or (new and new.ready == old.ready):
            return
        pod, now = self._pods[name], self._agenda.now
        if new and new.ready:
            if pod.deleting:
                self._agenda.later(TERMINATION_SECONDS, self._terminate, name)
            elif pod.running_since:
                self._put(replace(pod, ready_since=now))
            return
        if not pod.deleting:
            # A job knows when its nodes end, and saves before then.
            self._owner.halted(saved=old.ends_at == now)
            self._owner.node_lost()
        if new:
            self._put(replace(pod, ready_since=None))
            self._agenda.later(_NOT_READY_TOLERATION_SECONDS, self._evict, name, new)
        else:
            self._agenda.later(_ORPHAN_SECONDS, self._remove, name)

    def _sync(self) -> None:
        if self._ranks and not self.hindrances.refused and self._reached(self.create_at):
            self._create_missing()
        for rank, name in enumerate(self._ranks) if self._spec.elastic else ():
            if name and self._pods[name].gated != (rank >= self.due):
                self._put(replace(self._pods[name], gated=rank >= self.due))
        if not self.hindrances.unplaceable:
            self._bind()
        for name, at in list(self._bound_at.items()):
            self._start_container(self._pods[name], at)
        due = (self._pods[name] if name else None for name in self._ranks[: self.due])
        if self.due and all(pod and pod.ready_since and self._on_ready_node(pod) for pod in due):
            self._owner.all_ready()
        self._owner.pods_changed()

    def _create_missing(self) -> None:
        awaited = set(self.leaving.values()) if self._spec.failure_policy else ()
        for rank in (rank for rank, name in enumerate(self._ranks) if not name and rank not in awaited):
            template = self._templates[rank // self._templates[0].pods]
            name = self._ranks[rank] = next(self._names)
            self._put(
                Pod(
                    self._spec.namespace or self._job,
                    name,
                    template.label,
                    WORKERS,
                    uid=name,
                    indexed=self._spec.kind is not Kind.POD and not self._spec.elastic,
                    owner_uid=template.owner_uid,
                    created_at=self._agenda.now,
                    tracked=self._spec.kind is not Kind.POD,
                )
            )

    def _bind(self) -> None:
        for index, template in enumerate(self._templates):
            own = self._ranks[: self.due][index * template.pods : (index + 1) * template.pods]
            pending = [pod for name in own if name and (pod := self._pods[name]).node is None]
            if not pending:
                continue
            selector = self.scheduler.selector_for(template.steering)
            if self._spec.slices:
                pools = {pod.name: self._pool_of(pod) for pod in self.live}
                pool = next(filter(None, (pools[name] for name in own if name)), None)
                free = self.scheduler.free_in_one_pool(selector, pool, set(pools.values()) - {pool})
            else:
                free = self.scheduler.free_nodes(selector)
            for pod, node in zip(pending, free, strict=False):
                self._bound_at[pod.name] = self._agenda.seconds
                self._start_container(replace(pod, node=node.name), self._agenda.seconds)

    def _start_container(self, pod: Pod, bound_at: int) -> None:
        hindrances, now = self.hindrances, self._agenda.now
        waiting = hindrances.waiting or (None if self._reached(self.rest_until) else "CrashLoopBackOff")
        if not waiting and self._reached(bound_at + hindrances.start_seconds) and self._on_ready_node(pod):
            del self._bound_at[pod.name]
            self._put(replace(pod, waiting=None, running_since=now, ready_since=now))
        elif (pod := replace(pod, waiting=waiting)) != self._pods[pod.name]:
            self._put(pod)

    def _reached(self, second: float) -> bool:
        """Whether the time has come. If not, the pods are looked at again when it does."""
        if self._agenda.seconds < second < float("inf") and second not in self._timers:
            self._timers.add(int(second))
            self._agenda.later(second - self._agenda.seconds, self.sync)
        return self._agenda.seconds >= second

    def _evict(self, name: str, unready: Node) -> None:
        node = self._cluster.node(unready.name)
        if name in self._ranks and node and node.not_ready_since == unready.not_ready_since:
            self._delete(self._ranks.index(name))
            self._owner.disrupted()
            self.sync()

    def _delete(self, rank: int) -> None:
        name, self._ranks[rank] = self._ranks[rank], None
        if name is None:
            return
        pod, seconds = self._pods[name], 0
        self.leaving[name] = rank
        self._bound_at.pop(name, None)
        self._put(replace(pod, deleting=True, grace_ends_at=after(self._agenda.now, TERMINATION_SECONDS)))
        if pod.node:
            seconds, self.hindrances.overstay_seconds = (
                TERMINATION_SECONDS + self.hindrances.overstay_seconds,
                0,
            )
        self._agenda.later(seconds, self._terminate, name)

    def _terminate(self, name: str) -> None:
        pod = self._pods.get(name)
        node = self._cluster.node(pod.node) if pod and pod.node else None
        if node is None or node.ready:  # Only its kubelet can confirm that a pod has stopped.
            self._remove(name)

    def _remove(self, name: str) -> None:
        if name not in self._pods:
            return
        self._cluster.put_pod(self._job, name, None)
        self._bound_at.pop(name, None)
        if self.leaving.pop(name, None) is None and name in self._ranks:
            self._ranks[self._ranks.index(name)] = None
            self._owner.disrupted()
        self.sync()

    def _on_ready_node(self, pod: Pod) -> bool:
        node = self._cluster.node(pod.node or "")
        return node is not None and node.ready

    def _pool_of(self, pod: Pod) -> str | None:
        node = self._cluster.node(pod.node or "")
        return node.labels[names.POOL_LABEL] if node else None

    def _put(self, pod: Pod) -> None:
        self._cluster.put_pod(self._job, pod.name, pod)
