"""GKE's queued provisioning, in one pool with room for everyone: waits, the end of nodes, faults and scale-down."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from math import ceil
from random import Random

from admission.api import names
from admission.api.base import Condition, Json
from admission.api.core import Node
from admission.api.provisioning import ProvisioningRequest, RequestState, RequestStatus
from admission.api.times import after
from admission.simulation.agenda import DAY, HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.scenario import Scenario
from admission.simulation.timeline import Timeline, Wait

ACCELERATOR = "nvidia-h100-80gb"
RESOURCES = {"nvidia.com/gpu": "8"}
UNNEEDED_SECONDS = 600
_BOOKING_SECONDS = 600
_MAINTENANCE_SECONDS = 3 * HOUR
_QUEUE_LIMIT_SECONDS = 14 * DAY
_POOL, _ZONE = "flex", "us-central1-a"
_LABELS = {names.GPU_LABEL: ACCELERATOR, names.POOL_LABEL: _POOL, names.ZONE_LABEL: _ZONE}
_ALLOCATABLE = RESOURCES | {"pods": "110"}


def patience(parameters: Mapping[str, str]) -> int:
    """How long a request stays in Google's queue before it fails."""
    stated = parameters.get(names.VALID_UNTIL_PARAMETER, "")
    return min(int(stated) if stated.isdecimal() else 0, _QUEUE_LIMIT_SECONDS) or _QUEUE_LIMIT_SECONDS


def _within(life: int, events: Iterator[tuple[float, int]]) -> Iterator[tuple[int, int]]:
    seconds = 0
    for gap, index in events:
        if (seconds := seconds + ceil(gap)) >= life:
            return
        yield seconds, index


@dataclass
class _Vm:
    namespace: str
    created: int
    idle_since: int | None = None


class Gke:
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
        self._wait = scenario.waits(seed)
        self._random = Random(f"{seed}/nodes")
        self._uids = count()
        self._vms: dict[str, _Vm] = {}
        self._queued: dict[str, Wait] = {}
        cluster.on_pod.append(self._check_need)
        cluster.on_node.append(lambda _, old, new: self._check_need(new.name) if new else None)

    def create(self, body: Json) -> None:
        uid = f"request-{next(self._uids)}"
        metadata = body["metadata"] | {"uid": uid, "creationTimestamp": self._agenda.now}
        details = {"NodePoolName": _POOL, "SelectedZone": _ZONE, "AcceleratorType": ACCELERATOR}
        status = {"provisioningClassDetails": details | {"ResizeRequestName": uid}}
        request = ProvisioningRequest.read(body | {"metadata": metadata, "status": status})
        nodes = sum(pod_set["count"] for pod_set in body["spec"]["podSets"])
        wait = self._queued[uid] = Wait(self._agenda.seconds, nodes)
        self._timelines[request.metadata.namespace].waits.append(wait)
        self._cluster.put_request(request.metadata.namespace, request.metadata.name, request)
        self._set(request, RequestState.ACCEPTED)
        seconds, limit = self._wait(wait.start, nodes), patience(request.spec.parameters)
        self._agenda.later(min(seconds, limit), self._answer, request, seconds <= limit)

    def delete(self, namespace: str, name: str) -> None:
        """The nodes that it has brought stay."""
        if wait := self._queued.pop(self._cluster.requests[namespace][name].metadata.uid, None):
            wait.end = self._agenda.seconds
        self._cluster.put_request(namespace, name, None)

    def close(self) -> None:
        for vm in self._vms.values():
            self._bill(vm)

    def fail(self, name: str) -> None:
        node, vm, downtime = self._cluster.node(name), self._vms.get(name), self._scenario.downtime
        if node is None or vm is None or not node.ready:
            return
        self._timelines[vm.namespace].faults.append(self._agenda.seconds)
        if downtime:
            self._set_ready(name, False)
            self._agenda.later(downtime.draw(self._random), self._set_ready, name, True)
        else:
            self._remove(name)

    def _answer(self, request: ProvisioningRequest, provisioned: bool) -> None:
        wait, agenda = self._queued.pop(request.metadata.uid, None), self._agenda
        if wait is None:
            return
        wait.end, wait.provisioned = agenda.seconds, provisioned
        if not provisioned:
            message = "Provisioning Request could not provision queued instances in the allocated time."
            self._set(request, RequestState.FAILED, "WaitTimeExceeded", message)
            return
        life = int(request.spec.parameters[names.RUN_DURATION_PARAMETER])
        namespace, label = request.metadata.namespace, request.node_label
        labels, now = _LABELS | {names.REQUEST_NODE_LABEL: label}, agenda.now
        for name in (f"{label}-{index}" for index in range(wait.nodes)):
            self._vms[name] = _Vm(namespace, agenda.seconds)
            node = Node(name, labels, after(now, life), name, now, _ALLOCATABLE, (names.QUEUED_LABEL,))
            self._cluster.put_node(namespace, name, node)
            agenda.later(life, self._remove, name)
        self._plan_trouble(label, wait.nodes, life)
        self._set(request, RequestState.PROVISIONED)
        agenda.later(_BOOKING_SECONDS, self._set, request, RequestState.BOOKING_EXPIRED)
        agenda.later(life, self._set, request, RequestState.REVOKED)

    def _plan_trouble(self, label: str, nodes: int, life: int) -> None:
        scenario, seed = self._scenario, f"{self._seed}/{label}"
        # Nodes with a pod fail by their job's own series of faults, which every strategy of a run shares.
        for seconds, index in _within(life, scenario.faults(nodes, seed)):
            self._agenda.later(seconds, self._fail_if_idle, f"{label}-{index}")
        for seconds, index in _within(life, scenario.maintenance(nodes, seed)):
            name, at = f"{label}-{index}", after(self._agenda.now, seconds)
            self._agenda.later(seconds - scenario.maintenance_notice_seconds, self._announce, name, at)

    def _announce(self, name: str, at: datetime) -> None:
        if (node := self._cluster.node(name)) and node.maintenance_at is None:
            self._cluster.put_node(self._vms[name].namespace, name, replace(node, maintenance_at=at))
            self._agenda.at(at, self._set_ready, name, False)
            self._agenda.at(after(at, _MAINTENANCE_SECONDS), self._set_ready, name, True)

    def _fail_if_idle(self, name: str) -> None:
        if not self._cluster.occupied(name):
            self.fail(name)

    def _set(
        self, request: ProvisioningRequest, state: RequestState, reason: str = "", message: str = ""
    ) -> None:
        namespace, name = request.metadata.namespace, request.metadata.name
        found = self._cluster.request(namespace, name)
        if found is None or found.metadata.uid != request.metadata.uid:
            return
        condition = Condition(
            type=state.value,
            status="True",
            reason=reason or state.value,
            message=message,
            last_transition_time=self._agenda.now,
        )
        status = RequestStatus(
            conditions=(*found.status.conditions, condition),
            provisioning_class_details=found.status.provisioning_class_details,
        )
        self._cluster.put_request(namespace, name, found.model_copy(update={"status": status}))

    def _set_ready(self, name: str, ready: bool) -> None:
        if node := self._cluster.node(name):
            node = replace(node, ready=ready, not_ready_since=None if ready else self._agenda.now)
            self._cluster.put_node(self._vms[name].namespace, name, node)

    def _check_need(self, name: str) -> None:
        node, vm = self._cluster.node(name), self._vms.get(name)
        if node is None or vm is None:
            return
        if self._cluster.occupied(name) or (node.marks and node.marks.held_until):
            vm.idle_since = None
        elif vm.idle_since is None:
            vm.idle_since = self._agenda.seconds
            self._agenda.later(UNNEEDED_SECONDS, self._scale_down, name, vm, vm.idle_since)

    def _scale_down(self, name: str, vm: _Vm, idle_since: int) -> None:
        if vm.idle_since == idle_since:
            self._remove(name)

    def _remove(self, name: str) -> None:
        if vm := self._vms.pop(name, None):
            self._bill(vm)
            self._cluster.put_node(vm.namespace, name, None)

    def _bill(self, vm: _Vm) -> None:
        self._timelines[vm.namespace].billed_node_seconds += self._agenda.seconds - vm.created
