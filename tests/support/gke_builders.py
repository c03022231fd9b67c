"""Objects for the simulator's tests, and an in-memory world that steps the cloud without a cluster."""

import itertools
from typing import Any

from admission.sandbox.gke import GkeSettings, wire
from admission.sandbox.gke.cloud import Cloud
from admission.sandbox.gke.request import Request
from admission.sandbox.gke.snapshot import Snapshot

L4 = {"cloud.google.com/gke-accelerator": "nvidia-l4"}
H100 = {"cloud.google.com/gke-accelerator": "nvidia-h100-80gb"}
V6E = {"cloud.google.com/gke-tpu-accelerator": "tpu-v6e-slice", "cloud.google.com/gke-tpu-topology": "4x4"}
ONE_GPU = {"nvidia.com/gpu": "1"}
FOUR_CHIPS = {"google.com/tpu": "4"}


def pod_spec(selector=L4, limits=ONE_GPU, **fields: Any) -> dict:
    return {
        "nodeSelector": dict(selector),
        "tolerations": [{"key": key, "operator": "Exists"} for key in ("nvidia.com/gpu", "google.com/tpu")],
        "restartPolicy": "Never",
        "containers": [{"name": "main", "image": "trainer", "resources": {"limits": dict(limits)}}],
        **fields,
    }


def request_object(name: str, namespace: str, counts: list[int], parameters: dict[str, str]) -> dict:
    """A request whose templates are named `<name>-0`, `<name>-1` and so on."""
    pod_sets = [{"count": n, "podTemplateRef": {"name": f"{name}-{i}"}} for i, n in enumerate(counts)]
    return {
        "metadata": {"name": name, "namespace": namespace},
        "spec": {
            "provisioningClassName": "queued-provisioning.gke.io",
            "parameters": parameters,
            "podSets": pod_sets,
        },
    }


def states(conditions) -> dict[str, str]:
    return {c["type"]: f"{c['status']}/{c['reason']}" for c in conditions}


class World:
    """Time runs at speed 1, a pass at a time, and nodes are Ready as soon as their VMs exist."""

    def __init__(self, **settings: Any) -> None:
        self.settings = GkeSettings(**{"speed": 1, **settings})
        self.cloud = Cloud(self.settings)
        self.compute, self.record = self.cloud.compute, self.cloud.compute.record
        self.now = 1_800_000_000.0
        self.templates: dict[tuple[str, str], dict] = {}
        self.pods: list[dict] = []
        self.evicted: list[dict] = []
        self.cordoned: set[str] = set()
        self.held: set[str] = set()
        self._serials = itertools.count()
        for pool in self.settings.pools:
            self.compute.set_pool(pool, self.now)

    def request(self, *pod_sets: tuple[dict, int], name=None, namespace="team", **parameters: str) -> Request:
        pod_sets = pod_sets or ((pod_spec(), 1),)
        uid = f"uid-{next(self._serials)}"
        name = name or f"job-{uid}"
        for index, (spec, _) in enumerate(pod_sets):
            self.templates[namespace, f"{name}-{index}"] = {"template": {"spec": spec}}
        obj = request_object(name, namespace, [count for _, count in pod_sets], parameters)
        obj["metadata"] |= {"uid": uid, "creationTimestamp": wire.format_time(self.now)}
        self.cloud.queued.observe(obj, self.now)
        return self.cloud.queued.requests[uid]

    def delete(self, request: Request) -> None:
        self.cloud.queued.forget({"metadata": {"uid": request.uid}})

    def pod(self, spec: dict, node: str | None = None, annotations=None) -> dict:
        unschedulable = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
        pod = {
            "metadata": {"name": f"pod-{next(self._serials)}", "annotations": annotations or {}},
            "spec": {**spec, "nodeName": node},
            "status": {"phase": "Running"} if node else {"phase": "Pending", "conditions": [unschedulable]},
        }
        self.pods.append(pod)
        return pod

    def vms(self) -> list:
        return [vm for vm in self.compute.vms.values() if vm.pool.mode != "fixed"]

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / self.settings.pass_seconds)):
            self.now += self.settings.pass_seconds
            self.compute.advance(self.now)
            snapshot = Snapshot(map(self._node, self.compute.vms.values()), self.pods)
            self.evicted += self.cloud.run_pass(snapshot, lambda *key: self.templates.get(key), self.now)

    def _node(self, vm) -> dict:
        annotations = {wire.TERMINATION: wire.format_time(vm.ends_at)} if vm.ends_at else {}
        if vm.name in self.held:
            annotations["cluster-autoscaler.kubernetes.io/scale-down-disabled"] = "true"
        draining = [{"key": wire.TO_BE_DELETED, "effect": "NoSchedule"}] if vm.draining_since else []
        return {
            "metadata": {"name": vm.name, "labels": vm.pool.node_labels(vm.zone), "annotations": annotations},
            "spec": {"taints": vm.pool.node_taints() + draining, "unschedulable": vm.name in self.cordoned},
            "status": {"conditions": [{"type": "Ready", "status": "True"}]},
        }
