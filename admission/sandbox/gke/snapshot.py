"""The nodes and pods that one pass of the autoscaler looks at."""

from collections.abc import Iterable

from admission.sandbox.gke import wire
from admission.sandbox.gke.compute import JobKey, Vm
from admission.sandbox.gke.scheduling import Host, Pod
from admission.sandbox.gke.wire import Json


class Snapshot:
    def __init__(self, nodes: Iterable[Json] = (), pods: Iterable[Json] = ()) -> None:
        self.nodes = {node["metadata"]["name"]: node for node in nodes}
        self.unschedulable: list[Json] = []
        self._bound: dict[str, list[Json]] = {}
        for pod in pods:
            if is_finished(pod):
                continue
            if node := pod["spec"].get("nodeName"):
                self._bound.setdefault(node, []).append(pod)
            elif condition(pod, "PodScheduled").get("reason") == "Unschedulable" and not is_deleted(pod):
                self.unschedulable.append(pod)

    def pods_on(self, vm: Vm) -> list[Json]:
        """The pods that need the node, which a DaemonSet's do not."""
        return [
            pod
            for pod in self._bound.get(vm.name, [])
            if not any(owner["kind"] == "DaemonSet" for owner in pod["metadata"].get("ownerReferences") or [])
        ]

    def is_ready(self, vm: Vm) -> bool:
        return vm.name in self.nodes and condition(self.nodes[vm.name], "Ready").get("status") == "True"

    def is_cordoned(self, vm: Vm) -> bool:
        return vm.name in self.nodes and bool(self.nodes[vm.name]["spec"].get("unschedulable"))

    def has_taint(self, vm: Vm, key: str) -> bool:
        return vm.name in self.nodes and any(taint["key"] == key for taint in taints(self.nodes[vm.name]))

    def annotation(self, vm: Vm, key: str) -> str | None:
        return annotation(self.nodes[vm.name], key) if vm.name in self.nodes else None

    def scale_down_disabled(self, vm: Vm) -> bool:
        return self.annotation(vm, wire.SCALE_DOWN_DISABLED) == "true"

    def hosts(self, vms: Iterable[Vm]) -> list[Host]:
        """The room on those VMs that take new pods, or will once they are up."""
        hosts = []
        for vm in vms:
            if vm.recycling_since or vm.draining_since or self.is_cordoned(vm):
                continue
            host = Host.empty(vm.pool, vm.zone)
            for pod in self._bound.get(vm.name, []):
                host.free.subtract(Pod(pod["spec"]).requests)
            if node := self.nodes.get(vm.name):
                host.labels = node["metadata"].get("labels") or {}
                host.taints = [taint for taint in taints(node) if taint["key"] != wire.NOT_READY]
            hosts.append(host)
        return hosts


def job_of(pod: Json) -> JobKey | None:
    labels = pod["metadata"].get("labels") or {}
    for kind, label in wire.JOB_LABELS.items():
        if label in labels:
            return JobKey(pod["metadata"]["namespace"], kind, labels[label])
    return None


def is_finished(pod: Json) -> bool:
    return (pod.get("status") or {}).get("phase") in ("Succeeded", "Failed")


def is_deleted(obj: Json) -> bool:
    return "deletionTimestamp" in obj["metadata"]


def annotation(obj: Json, key: str) -> str | None:
    value: str | None = (obj["metadata"].get("annotations") or {}).get(key)
    return value


def condition(obj: Json, kind: str) -> Json:
    return next((c for c in (obj.get("status") or {}).get("conditions") or [] if c["type"] == kind), {})


def taints(node: Json) -> list[Json]:
    return node["spec"].get("taints") or []
