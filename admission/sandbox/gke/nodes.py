"""Keeping a Node object for each simulated VM, and none for a VM that has gone.

Only GKE's own labels, annotations and taints are written, so marks that others put on a node stay.
The sandbox has no node lifecycle controller, so its part for a silent node is played here too.
"""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from admission.kube.client import KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import LEASES, NODES
from admission.sandbox.gke import wire
from admission.sandbox.gke.compute import Compute, Vm
from admission.sandbox.gke.snapshot import annotation, condition, taints
from admission.sandbox.gke.wire import Json

Write = Callable[[], Awaitable[None]]

_OUR_TAINTS = {wire.NOT_READY, wire.UNREACHABLE, wire.TO_BE_DELETED, wire.DEFRAG, wire.DEFRAG_SOFT}
_HEARTBEAT_SECONDS = 10
_STARTING, _READY, _SILENT = "KubeletStarting", "KubeletReady", "NodeStatusUnknown"
_STATUS = {_STARTING: "False", _READY: "True", _SILENT: "Unknown"}


class NodeRegistry:
    def __init__(self, client: KubeClient, nodes: Informer[Json]) -> None:
        self._client = client
        self._nodes = nodes
        # The VMs whose Node has existed, and when each last gave a sign of life.
        self._registered: dict[str, float] = {}

    def writes(self, compute: Compute, now: float) -> Iterator[Write]:
        """What is still to be written. Each write touches a different node."""
        for vm in list(compute.vms.values()):
            if node := self._nodes.get(vm.name):
                beat_at = self._registered.setdefault(vm.name, now)
                state = _state(vm, compute, now)
                beats = compute.settings.node_heartbeats and state != _SILENT
                if _is_news(state, node):
                    yield partial(self.report, vm, {"conditions": [_ready_condition(state, now)]})
                elif vm.drivers_at and now >= vm.drivers_at:
                    yield partial(self._install_drivers, vm)
                elif patch := _changes(vm, node, compute, now):
                    yield partial(self._patch, vm, patch)
                elif beats and now - beat_at >= _HEARTBEAT_SECONDS:
                    yield partial(self._beat, node, now)
            elif vm.name in self._registered:
                # Someone deleted the Node.
                del compute.vms[vm.name]
            else:
                yield partial(self._register, vm, compute, now)
        self._registered = {name: at for name, at in self._registered.items() if name in compute.vms}
        for node in self.simulated():
            if node["metadata"]["name"] not in compute.vms:
                yield partial(self._client.delete, NODES, node["metadata"]["name"])

    def simulated(self) -> list[Json]:
        return [
            node for node in self._nodes.values() if node["metadata"]["name"].startswith(wire.NODE_PREFIX)
        ]

    async def _register(self, vm: Vm, compute: Compute, now: float) -> None:
        resources = vm.pool.allocatable()
        if vm.drivers_at:
            del resources[vm.pool.accelerator_resource]
        own = {key: value for key, value in vm.labels.items() if value is not None}
        node = await self._client.create(
            NODES,
            {
                "metadata": {
                    "name": vm.name,
                    "labels": {**vm.pool.node_labels(vm.zone), **own, wire.HOSTNAME: vm.name},
                },
                "spec": {
                    "providerID": f"gce://sandbox/{vm.zone}/{vm.name}",
                    "taints": vm.pool.node_taints(),
                },
                "status": {
                    "capacity": resources,
                    "allocatable": resources,
                    "conditions": [_ready_condition(_state(vm, compute, now), now)],
                },
            },
        )
        self._nodes.absorb(node)
        self._registered[vm.name] = now
        await self._patch(vm, _changes(vm, node, compute, now))

    async def report(self, vm: Vm, status: Json) -> None:
        """Merge into the node's status as a kubelet or an agent does, keeping the conditions of others."""
        headers = {"Content-Type": "application/strategic-merge-patch+json"}
        path = NODES.path(None, vm.name, "status")
        self._nodes.absorb(
            await self._client.request("PATCH", path, body={"status": status}, headers=headers)
        )

    async def _install_drivers(self, vm: Vm) -> None:
        await self.report(vm, {"capacity": vm.pool.allocatable(), "allocatable": vm.pool.allocatable()})
        vm.drivers_at = None

    async def _patch(self, vm: Vm, patch: Json) -> None:
        if patch:
            self._nodes.absorb(await self._client.patch(NODES, vm.name, patch))

    async def _beat(self, node: Json, now: float) -> None:
        name = node["metadata"]["name"]
        owner = {"apiVersion": "v1", "kind": "Node", "name": name, "uid": node["metadata"]["uid"]}
        lease = {
            "metadata": {"name": name, "namespace": "kube-node-lease", "ownerReferences": [owner]},
            "spec": {
                "holderIdentity": name,
                "leaseDurationSeconds": 4 * _HEARTBEAT_SECONDS,
                "renewTime": wire.format_time(now).replace("Z", ".000000Z"),
            },
        }
        await self._client.apply(LEASES, lease, manager=wire.FIELD_MANAGER)
        self._registered[name] = now


def _changes(vm: Vm, node: Json, compute: Compute, now: float) -> Json:
    """The merge patch that brings a node up to date, or an empty one."""
    settings, age, metadata = compute.settings, now - vm.created_at, {}
    labels = node["metadata"].get("labels", {})
    stale = {key: value for key, value in vm.labels.items() if labels.get(key) != value}
    labelled = wire.REQUEST_LABEL in labels
    if vm.request_name and not labelled and age >= settings.real(settings.node_label_seconds):
        stale[wire.REQUEST_LABEL] = vm.request_name
    if stale:
        metadata["labels"] = stale
    if vm.ends_at and age >= settings.real(settings.node_annotation_seconds):
        stated, end = annotation(node, wire.TERMINATION), wire.format_time(vm.ends_at)
        if stated is None or (vm.end_moved and stated != end):
            metadata["annotations"] = {wire.TERMINATION: end}

    wanted = []
    ready = condition(node, "Ready").get("status")
    if ready == "Unknown":
        # Kubernetes evicts nothing while every node is unreachable.
        effects = ("NoSchedule",) if compute.partitioned else ("NoSchedule", "NoExecute")
        wanted += [{"key": wire.UNREACHABLE, "effect": effect} for effect in effects]
    # The API server taints every new node so, and nobody else is there to undo it.
    elif ready != "True":
        wanted.append({"key": wire.NOT_READY, "effect": "NoSchedule"})
    for key, effect, since in (
        (wire.DEFRAG, "NoSchedule", vm.recycling_since),
        (wire.DEFRAG_SOFT, "PreferNoSchedule", vm.recycling_since),
        (wire.TO_BE_DELETED, "NoSchedule", vm.draining_since),
    ):
        if since:
            wanted.append({"key": key, "value": str(int(since)), "effect": effect})
    present = {(taint["key"], taint["effect"]) for taint in taints(node) if taint["key"] in _OUR_TAINTS}
    missing = {(taint["key"], taint["effect"]) for taint in wanted} - present
    if not missing and {key for key, _ in present} == {taint["key"] for taint in wanted}:
        return {"metadata": metadata} if metadata else {}
    return {
        # A merge patch replaces the whole list, so it must not be applied over someone else's edit.
        "metadata": {**metadata, "resourceVersion": node["metadata"]["resourceVersion"]},
        "spec": {"taints": [taint for taint in taints(node) if taint["key"] not in _OUR_TAINTS] + wanted},
    }


def _state(vm: Vm, compute: Compute, now: float) -> str:
    """The reason that the node's Ready condition should give."""
    if compute.is_silent(vm):
        return _SILENT
    starting = now - vm.created_at < compute.settings.real(compute.settings.node_ready_seconds)
    return _STARTING if starting and vm.pool.mode != "fixed" else _READY


def _is_news(state: str, node: Json) -> bool:
    # By reason, so that a test can mark a running node not ready and have it stay so.
    shown = condition(node, "Ready").get("reason")
    return state != shown and (state == _SILENT or shown in (_STARTING, _SILENT))


def _ready_condition(state: str, now: float) -> Json:
    return {
        "type": "Ready",
        "status": _STATUS[state],
        "reason": state,
        "lastHeartbeatTime": wire.format_time(now),
        "lastTransitionTime": wire.format_time(now),
    }
