"""The VMs and their Nodes: their end, faults, sickness, maintenance, scale-down and the bill."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from math import ceil
from random import Random
from typing import Any, TypeVar

from admission.api import names
from admission.api.core import Node
from admission.api.times import after
from admission.simulation.agenda import HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.pools import Pool
from admission.simulation.scenario import Fault, Scenario, Sickness
from admission.simulation.timeline import Timeline

UNNEEDED_SECONDS = 600
_MAINTENANCE_SECONDS = 3 * HOUR
_NO_ACCELERATORS = {"pods": "110"}

_Event = TypeVar("_Event", Fault, tuple[float, int])


class Removal(StrEnum):
    ENDED = "Ended"
    FAILED = "Failed"
    UNNEEDED = "Unneeded"
    UNREADY = "Unready"


@dataclass
class Vm:
    job: str
    """The job that it was bought for, or that has taken it since."""
    pool: Pool
    billed_from: int
    group: list[str]
    """The nodes that are scaled down together with it, itself among them."""
    idle_since: int | None = None
    sickness: Sickness | None = None
    outages: int = 0
    """How many causes keep it from being Ready."""
    removal: Removal | None = None


def _within(life: int, events: Iterator[_Event]) -> Iterator[tuple[int, _Event]]:
    seconds = 0
    for event in events:
        if (seconds := seconds + ceil(event[0])) >= life:
            return
        yield seconds, event


class Machines:
    def __init__(
        self,
        agenda: Agenda,
        cluster: SimulatedCluster,
        scenario: Scenario,
        timelines: Mapping[str, Timeline],
        seed: str,
    ) -> None:
        self._agenda, self._cluster, self._scenario, self._timelines = agenda, cluster, scenario, timelines
        self._seed = seed
        self._random = Random(f"{seed}/nodes")
        self.vms: dict[str, Vm] = {}
        self.in_pool: Counter[str] = Counter()
        self.sick: set[str] = set()
        self.duds: Counter[str] = Counter()
        """For each job, how many of its next deliveries have a node whose accelerators never come up."""
        self.on_sickness: list[Callable[[str, str], None]] = []
        """Called with the job and the node."""
        self.on_passing: list[Callable[[str, str, str], None]] = []
        """Called with the job that had a node, the job that has it now, and the node."""
        cluster.on_pod.append(self._check_need)
        cluster.on_node.append(lambda _, old, new: self._check_need(new.name) if new else None)

    def create(self, job: str, pool: Pool, label: str, nodes: int, life: int) -> None:
        agenda, now, delay = self._agenda, self._agenda.now, self._scenario.driver_seconds
        labels, full = pool.labels | {names.REQUEST_NODE_LABEL: label}, pool.resources | _NO_ACCELERATORS
        made = [f"{label}-{index}" for index in range(nodes)]
        dud = made[0] if self.duds[job] else None
        self.duds[job] -= bool(dud)
        self.in_pool[pool.name] += nodes
        self.vms |= {
            name: Vm(job, pool, agenda.seconds, made if pool.slice_hosts else [name]) for name in made
        }
        for name in made:
            allocatable = _NO_ACCELERATORS if delay or name == dud else full
            node = Node(name, labels, after(now, life), name, now, allocatable, (names.QUEUED_LABEL,))
            self._cluster.put_node(job, name, node)
            agenda.later(life, self.remove, name, Removal.ENDED)
            if delay and name != dud:
                agenda.later(delay, self._install_drivers, name, full)
        self._plan_trouble(label, nodes, life)

    def fail(self, name: str, sickness: Sickness | None = None) -> None:
        """Play one of the scenario's faults."""
        node, downtime = self._cluster.node(name), self._scenario.downtime
        if node is None or not node.ready:
            return
        self._timelines[self.vms[name].job].faults.append(self._agenda.seconds)
        if sickness:
            self.sicken(name, sickness)
        elif downtime:
            self.drop_out(name, downtime.draw(self._random))
        else:
            self.remove(name, Removal.FAILED)

    def sicken(self, name: str, sickness: Sickness) -> None:
        """Leave the Node Ready, but make every pod on it crash from now on."""
        node, vm = self._cluster.node(name), self.vms.get(name)
        if node is None or vm is None or vm.sickness:
            return
        vm.sickness = sickness
        self.sick.add(name)
        if sickness is Sickness.XID:
            self.edit(name, conditions=(*node.conditions, ("XidCriticalError", '{"79":true}')))
        elif sickness is Sickness.FEWER_ACCELERATORS:
            fewer = {key: str(int(amount) - 1) for key, amount in vm.pool.resources.items()}
            self.edit(name, allocatable=node.allocatable | fewer, unhealthy_devices=1)
        for watcher in self.on_sickness:
            watcher(vm.job, name)

    def drop_out(self, name: str, seconds: float | None) -> None:
        """Make the Node NotReady for so long, or for good."""
        self._count_outage(name, 1)
        if seconds is not None:
            self._agenda.later(seconds, self._count_outage, name, -1)

    def announce_maintenance(self, name: str, at: datetime) -> None:
        if (node := self._cluster.node(name)) and node.maintenance_at is None:
            self.edit(name, maintenance_at=at)
            self._agenda.at(at, self._maintain, name, at)

    def remove(self, name: str, removal: Removal) -> None:
        if vm := self.vms.pop(name, None):
            vm.removal = removal
            self.in_pool[vm.pool.name] -= 1
            self.sick.discard(name)
            self._bill(vm)
            self._cluster.put_node(vm.job, name, None)
            for other in vm.group:
                self._scale_down(other)

    def pass_on(self, name: str, job: str) -> None:
        """File the node, and its bill from now on, under another job."""
        if vm := self.vms.get(name):
            self._bill(vm)
            earlier, vm.job, vm.billed_from = vm.job, job, self._agenda.seconds
            for watcher in self.on_passing:
                watcher(earlier, job, name)

    def edit(self, name: str, **fields: Any) -> None:
        if node := self._cluster.node(name):
            self._cluster.put_node(self.vms[name].job, name, replace(node, **fields))

    def close(self) -> None:
        for vm in self.vms.values():
            self._bill(vm)

    def _install_drivers(self, name: str, allocatable: dict[str, str]) -> None:
        if (vm := self.vms.get(name)) and vm.sickness is not Sickness.FEWER_ACCELERATORS:
            self.edit(name, allocatable=allocatable)

    def _plan_trouble(self, label: str, nodes: int, life: int) -> None:
        scenario, seed = self._scenario, f"{self._seed}/{label}"
        # Nodes with a pod fail by their job's own series of faults, which every strategy of a run shares.
        for seconds, fault in _within(life, scenario.faults(nodes, seed)):
            self._agenda.later(seconds, self._fail_if_idle, f"{label}-{fault.node}", fault.sickness)
        for seconds, (_, index) in _within(life, scenario.maintenance(nodes, seed)):
            name, at = f"{label}-{index}", after(self._agenda.now, seconds)
            self._agenda.later(
                seconds - scenario.maintenance_notice_seconds, self.announce_maintenance, name, at
            )

    def _maintain(self, name: str, at: datetime) -> None:
        if (node := self._cluster.node(name)) and node.maintenance_at == at:
            self.drop_out(name, _MAINTENANCE_SECONDS)

    def _fail_if_idle(self, name: str, sickness: Sickness | None) -> None:
        if not self._cluster.occupant(name):
            self.fail(name, sickness)

    def _count_outage(self, name: str, change: int) -> None:
        node, vm = self._cluster.node(name), self.vms.get(name)
        if node is None or vm is None:
            return
        vm.outages += change
        if node.ready != (ready := not vm.outages):
            now = self._agenda.now
            self.edit(
                name, ready=ready, ready_since=now if ready else None, not_ready_since=None if ready else now
            )

    def _check_need(self, name: str) -> None:
        node, vm = self._cluster.node(name), self.vms.get(name)
        if node is None or vm is None:
            return
        held, patience = node.marks and node.marks.held_until, self._scenario.unready_seconds
        if node.not_ready_since and patience is not None and not held:
            self._agenda.at(after(node.not_ready_since, patience), self._remove_if_unready, node)
        if held or self._cluster.occupant(name):
            vm.idle_since = None
        elif vm.idle_since is None:
            vm.idle_since = self._agenda.seconds
            self._agenda.later(UNNEEDED_SECONDS, self._scale_down, name)

    def _remove_if_unready(self, seen: Node) -> None:
        node = self._cluster.node(seen.name)
        if (
            node
            and node.not_ready_since == seen.not_ready_since
            and not (node.marks and node.marks.held_until)
        ):
            self.remove(node.name, Removal.UNREADY)

    def _scale_down(self, name: str) -> None:
        vm, latest = self.vms.get(name), self._agenda.seconds - UNNEEDED_SECONDS
        group = [self.vms[each] for each in vm.group if each in self.vms] if vm else []
        if group and all(each.idle_since is not None and each.idle_since <= latest for each in group):
            self.remove(name, Removal.UNNEEDED)

    def _bill(self, vm: Vm) -> None:
        if timeline := self._timelines.get(vm.job):
            timeline.billed_node_seconds += self._agenda.seconds - vm.billed_from
