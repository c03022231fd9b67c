"""Drives a real API server with bare Workloads, and times what it sees through watches of its own."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from typing import TypeVar

import psutil

from admission.kube import resources as r
from admission.kube.client import ApiError, Json, KubeClient
from admission.kube.informer import Informer
from admission.sandbox.gke.wire import resize_request_name

T = TypeVar("T")

OURS, BASELINE, BUILT_IN = "flexkeeper", "baseline", "built-in"
_CONTROLLERS = dict.fromkeys([OURS, BASELINE], "flexkeeper.dev/capacity") | {
    BUILT_IN: "kueue.x-k8s.io/provisioning-request"
}
_WRITERS = 16
_runs = itertools.count()


class Arena:
    """A namespace and a queue under one contender's check. Both use the same ProvisioningRequestConfig."""

    def __init__(self, client: KubeClient, contender: str) -> None:
        self.client, self.contender = client, contender
        self.name = f"bench-{next(_runs)}"
        self.workloads = Informer(client, r.WORKLOADS, self._read_workload, namespace=self.name)
        self.requests = Informer(client, r.PROVISIONING_REQUESTS, self._read_request, namespace=self.name)
        self.request_of: dict[str, str] = {}
        self.requests_made: dict[str, float] = {}
        self.ready_at: dict[str, float] = {}
        self.admitted: set[str] = set()
        self.deactivated: set[str] = set()
        self._changed = asyncio.Event()

    @classmethod
    @asynccontextmanager
    async def open(cls, client: KubeClient, contender: str, **retries: int) -> AsyncIterator["Arena"]:
        arena = cls(client, contender)
        await arena._set_up(retries)
        tasks = [asyncio.create_task(informer.run()) for informer in (arena.workloads, arena.requests)]
        try:
            yield arena
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def until(self, reached: Callable[[], object], seconds: float = 1800) -> None:
        async with asyncio.timeout(seconds):
            while not reached():
                self._changed.clear()
                await self._changed.wait()

    async def submit(
        self, job: str, pods: Json | None = None, *, reserve: bool = False, owner: Json | None = None
    ) -> None:
        """With `reserve`, the driver does Kueue's part too."""
        body = workload(job, self.name, pods or template(job))
        if owner:
            reference = {
                "apiVersion": "batch/v1",
                "kind": "Job",
                "name": job,
                "uid": owner["metadata"]["uid"],
            }
            body["metadata"]["ownerReferences"] = [reference | {"controller": True}]
        made = await self.client.create(r.WORKLOADS, body)
        while reserve:
            try:
                await self.client.replace(
                    r.WORKLOADS, made | {"status": _reservation(self.name)}, subresource="status"
                )
                return
            except ApiError as error:
                if not error.conflict:
                    raise
                made = await self.client.get(r.WORKLOADS, job, self.name)
                reserve = "admission" not in made.get("status", {})

    async def submit_job(self, job: str, annotations: Json | None = None) -> Json:
        """For evictions, as Kueue never takes a bare Workload's quota back. Nothing makes this Job's pods."""
        metadata = {"name": job, "namespace": self.name, "labels": {"kueue.x-k8s.io/queue-name": "bench"}}
        spec = {"managedBy": "example.com/nobody", "suspend": True, "template": template(job)}
        return await self.client.create(
            r.JOBS, {"metadata": metadata | {"annotations": annotations}, "spec": spec}
        )

    async def provision(self, job: str) -> None:
        """GKE's part, in one write."""
        name = self.request_of[job]
        status = {
            "conditions": [condition("Accepted"), condition("Provisioned")],
            "provisioningClassDetails": {"ResizeRequestName": resize_request_name(self.name, name)},
        }
        await self.client.patch(
            r.PROVISIONING_REQUESTS, name, {"status": status}, self.name, subresource="status"
        )

    async def clear(self) -> None:
        """Leave nothing for the garbage collector to do during the next measurement."""
        for resource in (r.JOBS, r.WORKLOADS, r.CAPACITY_CLAIMS, r.PROVISIONING_REQUESTS, r.POD_TEMPLATES):
            pages = self.client.pages(resource, self.name, metadata_only=True)
            names = [item["metadata"]["name"] async for page in pages for item in page["items"] or ()]
            await for_each(
                names, lambda name, resource=resource: self.client.delete(resource, name, self.name)
            )

    async def _set_up(self, retries: dict[str, int]) -> None:
        name, config = self.name, r.PROVISIONING_REQUEST_CONFIGS
        parameters = {"apiGroup": config.group, "kind": config.kind, "name": name}
        quotas = [{"name": each, "nominalQuota": "1P"} for each in ("cpu", "memory", "nvidia.com/gpu")]
        queue = {
            "namespaceSelector": {},
            "resourceGroups": [
                {
                    "coveredResources": [q["name"] for q in quotas],
                    "flavors": [{"name": name, "resources": quotas}],
                }
            ],
            "admissionChecksStrategy": {"admissionChecks": [{"name": name}]},
        }
        exempt = {"flexkeeper.dev/node-isolation": "exempt"}  # The driver binds pods itself.
        await self.client.create(r.NAMESPACES, {"metadata": {"name": name, "labels": exempt}})
        for resource, spec in (
            (config, {"provisioningClassName": "queued-provisioning.gke.io", "retryStrategy": retries}),
            (r.ADMISSION_CHECKS, {"controllerName": _CONTROLLERS[self.contender], "parameters": parameters}),
            (r.RESOURCE_FLAVORS, {}),
            (r.CLUSTER_QUEUES, queue),
        ):
            await self.client.create(resource, {"metadata": {"name": name}, "spec": spec})
        local = {"metadata": {"name": "bench", "namespace": name}, "spec": {"clusterQueue": name}}
        await self.client.create(r.LOCAL_QUEUES, local)

    def _read_workload(self, raw: Json) -> None:
        job, status = raw["metadata"]["name"], raw.get("status", {})
        if any(entry["state"] == "Ready" for entry in status.get("admissionChecks", ())):
            self.ready_at.setdefault(job, time.monotonic())
        if any(c["type"] == "Admitted" and c["status"] == "True" for c in status.get("conditions", ())):
            self.admitted.add(job)
        if raw["spec"].get("active") is False:
            self.deactivated.add(job)
        self._changed.set()

    def _read_request(self, raw: Json) -> None:
        # Both contenders begin a request's name with its Workload's.
        name = raw["metadata"]["name"]
        self.request_of[name.partition("-")[0]] = name
        self.requests_made.setdefault(name, time.monotonic())
        self._changed.set()


def jobs(count: int, first: int = 0) -> list[str]:
    return [f"w{number:06}" for number in range(first, first + count)]


async def for_each(items: Iterable[T], act: Callable[[T], Awaitable[object]]) -> None:
    remaining = iter(items)

    async def work() -> None:
        for item in remaining:
            await act(item)

    await asyncio.gather(*(work() for _ in range(_WRITERS)))


async def set_limit(client: KubeClient, limit: int) -> None:
    body = {"metadata": {"name": "default"}, "spec": {"limit": limit, "cancelCooldownSeconds": 0}}
    await client.apply(r.RESIZE_REQUEST_QUOTAS, body, manager="bench")


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def resident_mib(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 2**20


async def until_quiet(*pids: int, seconds: float = 2, share: float = 0.1) -> None:
    """Until these processes together use under `share` of a core."""
    while True:
        before = sum(map(cpu_seconds, pids))
        await asyncio.sleep(seconds)
        if sum(map(cpu_seconds, pids)) - before < share * seconds:
            return


def workload(job: str, namespace: str, pods: Json) -> Json:
    pod_set = {"name": "main", "count": 1, "template": pods}
    return {
        "metadata": {"name": job, "namespace": namespace},
        "spec": {"queueName": "bench", "podSets": [pod_set]},
    }


def template(job: str) -> Json:
    """About 3 kB, like a training job's, and differs from every other."""
    container = {
        "name": "train",
        "image": "example.com/research/trainer:2026.12",
        "args": [f"--option-{n}=/mnt/data/{job}/shard-{n:04}" for n in range(20)],
        "env": [{"name": f"TRAINING_SETTING_{n}", "value": f"{job}-value-{n:04}"} for n in range(28)],
        "resources": {"requests": {"cpu": "4", "memory": "16Gi"}, "limits": {"nvidia.com/gpu": "1"}},
    }
    spec = {
        "restartPolicy": "Never",
        "nodeSelector": {"cloud.google.com/gke-accelerator": "nvidia-l4"},
        "tolerations": [{"key": "nvidia.com/gpu", "operator": "Exists"}],
        "containers": [container],
    }
    return {"spec": spec}


def node(name: str, request_label: str = "") -> Json:
    """With as many labels as GKE gives one."""
    labels = {f"cloud.google.com/gke-property-{n}": f"value-{n}" for n in range(24)}
    labels |= {
        "kubernetes.io/hostname": name,
        "autoscaling.gke.io/provisioning-request": request_label or name,
    }
    ends = {"node.gke.io/machine-termination-datetime": _time(timedelta(days=7))}
    allocatable = {"cpu": "32", "memory": "128Gi", "pods": "110", "nvidia.com/gpu": "1"}
    return {
        "metadata": {"name": name, "labels": labels, "annotations": ends},
        "status": {"allocatable": allocatable, "conditions": [condition("Ready")]},
    }


def _reservation(queue: str) -> Json:
    usage = {"cpu": "4", "memory": "16Gi", "nvidia.com/gpu": "1"}
    assignment = {"name": "main", "count": 1, "flavors": dict.fromkeys(usage, queue), "resourceUsage": usage}
    return {
        "admission": {"clusterQueue": queue, "podSetAssignments": [assignment]},
        "admissionChecks": [
            {"name": queue, "state": "Pending", "message": "", "lastTransitionTime": _time()}
        ],
        "conditions": [condition("QuotaReserved") | {"message": f"Quota reserved in ClusterQueue {queue}"}],
    }


def condition(kind: str) -> Json:
    return {"type": kind, "status": "True", "reason": kind, "message": "", "lastTransitionTime": _time()}


def _time(ahead: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + ahead).strftime("%Y-%m-%dT%H:%M:%SZ")
