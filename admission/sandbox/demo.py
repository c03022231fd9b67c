"""The demo's script: what is submitted, what the cloud does, and what is counted afterwards.

The figures come from the cluster and the simulator's record, never from flexkeeper.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from admission.kube import resources
from admission.kube.client import Json
from admission.sandbox.cluster import Sandbox
from admission.sandbox.controller import manifests_directory
from admission.sandbox.errors import SandboxError
from admission.sandbox.gke import RUN_SECONDS, GkeSettings

JOBS = 30
QUOTA = 10
NAMESPACE = "default"

_ACT_LABEL = "sandbox.flexkeeper.dev/act"
_JOB_LABEL = "batch.kubernetes.io/job-name"
_PATIENCE_SECONDS = 60
_LIFE_SECONDS = 20
# Name, accelerator, GPUs in a pod, pods, and simulated seconds of life for the nodes.
_SHAPES = (
    ("finetune", "nvidia-l4", 1, 1, 1800),
    ("pretrain", "nvidia-h100-80gb", 8, 2, 3600),
    ("evaluate", "nvidia-l4", 1, 1, 2700),
)


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    counted: int
    expected: int

    @property
    def right(self) -> bool:
        return self.counted == self.expected


def gke_settings() -> GkeSettings:
    # A long booking, so that a slow machine does not lose its nodes before its pods start.
    return GkeSettings(speed=60, quota_limit=QUOTA, stocked_out=True, booking_seconds=3600)


class Demo:
    def __init__(self, sandbox: Sandbox, narrate: Callable[[str], None], pace: float) -> None:
        """`pace` stretches the pauses that are there only for the audience."""
        self._sandbox = sandbox
        self._client, self._gke = sandbox.client, sandbox.gke
        self._narrate = narrate
        self._pace = pace

    async def set_the_scene(self) -> None:
        await self._sandbox.apply(manifests_directory() / "examples" / "queue.yaml")
        await self._client.patch(resources.RESIZE_REQUEST_QUOTAS, "default", {"spec": {"limit": QUOTA}})

    async def rush(self) -> list[Figure]:
        """Three times as many jobs as slots, in a stock-out."""
        self._narrate(f"{JOBS} jobs arrive in a stock-out. Google lets {QUOTA} requests queue.")
        for number in range(JOBS):
            name, accelerator, gpus, pods, life = _SHAPES[number % len(_SHAPES)]
            job = _job(f"{name}-{number + 1:02}", "rush", accelerator, gpus, pods, life, 0.1 + 4 * self._pace)
            await self._client.create(resources.JOBS, job)
            await self._pause(0.08)

        async def all_waiting() -> bool:
            claims = await self._client.list(resources.CAPACITY_CLAIMS, NAMESPACE)
            return len(claims) == JOBS and self._gke.record.active_resize_requests >= QUOTA

        await self._until(all_waiting, "every job to ask for capacity")
        self._narrate("The quota is full. The rest wait in line, at no cost in retries.")
        await self._pause(3)
        self._narrate("Capacity returns. Each freed slot goes to the first in line.")
        for _ in range(JOBS):
            self._gke.release(1)
            await self._pause(0.35)
        self._gke.restock()

        async def all_over() -> bool:
            return sum(await self._outcomes("rush")) == JOBS

        await self._until(all_over, "the jobs to end")
        run, _, deactivated = await self._outcomes("rush")
        record = self._gke.record
        return [
            Figure("jobsRun", "Jobs run", run, JOBS),
            Figure("jobsDeactivated", "Jobs deactivated", deactivated, 0),
            Figure("requestsMade", "Requests made", len(record.requests), JOBS),
            Figure("peakQueued", "Most requests queued at once", record.peak_resize_requests, QUOTA),
            Figure("overflows", "Requests over the quota", len(record.overflows), 0),
        ]

    async def handover(self) -> list[Figure]:
        """One job that outlives its nodes."""
        self._narrate(f"Next, a job that needs longer than its nodes' {_LIFE_SECONDS} s of life.")
        record, labels = self._gke.record, {_JOB_LABEL: "marathon"}
        requests_before, killed_before = len(record.requests), len(record.killed_pods)
        recycling = {"maxRenewals": 1, "graceSeconds": round(3 * self._pace), "stopMarginSeconds": 2}
        await self._client.patch(resources.CAPACITY_POLICIES, "flex", {"spec": {"recycling": recycling}})
        job = _job("marathon", "handover", "nvidia-l4", 1, 2, int(_LIFE_SECONDS * self._gke.settings.speed))
        lead = max(_LIFE_SECONDS // 2, round(_LIFE_SECONDS - 2 - 8 * self._pace))
        job["metadata"]["annotations"] |= {
            "flexkeeper.dev/renew": "true",
            "flexkeeper.dev/lead-time-seconds": str(lead),
        }
        self._gke.stock_out()
        self._gke.release(1)
        await self._client.create(resources.JOBS, job)
        homes: list[set[str]] = []

        async def on_fresh_nodes() -> bool:
            nodes = await self._nodes_under("marathon")
            if fresh := len(nodes) == job["spec"]["parallelism"] and all(map(nodes.isdisjoint, homes)):
                homes.append(nodes)
            return fresh

        async def asked_again() -> bool:
            return len(record.requests) - requests_before > 1

        async def over() -> bool:
            return sum(await self._outcomes("handover")) > 0

        await self._until(on_fresh_nodes, "the job to start")
        await self._until(asked_again, "a request for fresh nodes")
        self._narrate("Inside the lead time, fresh nodes are asked for while the job runs on.")
        await self._pause(1.5)
        self._gke.restock()
        self._narrate("They come. The job gets notice to write a checkpoint, and is moved.")
        await self._until(on_fresh_nodes, "the job to move")
        self._narrate("It carries on, on fresh nodes, and no failure was counted.")
        await self._pause(2)
        await self._gke.finish_pods(NAMESPACE, labels)
        await self._until(over, "the job to end")

        status = (await self._client.get(resources.JOBS, "marathon", NAMESPACE))["status"]
        return [
            Figure("jobsRun", "Jobs run", (await self._outcomes("handover"))[0], 1),
            Figure("setsOfNodes", "Sets of nodes it ran on", len(homes), 2),
            Figure("requestsMade", "Requests made", len(record.requests) - requests_before, 2),
            Figure("podFailures", "Pod failures counted", status.get("failed", 0), 0),
            Figure("podsKilled", "Pods killed by a node's end", len(record.killed_pods) - killed_before, 0),
        ]

    async def repair(self) -> list[Figure]:
        """One job that loses a node."""
        self._narrate("Last, a job on four nodes, which asks for fresh ones when it needs them.")
        record, pods = self._gke.record, 4
        requests_before = len(record.requests)
        job = _job("survivor", "repair", "nvidia-h100-80gb", 8, pods, 86_400)
        job["metadata"]["annotations"]["flexkeeper.dev/renew"] = "true"
        ignore = {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget"}]}
        job["spec"]["podFailurePolicy"] = {"rules": [ignore]}
        await self._client.create(resources.JOBS, job)

        async def whole() -> bool:
            return len(await self._nodes_under("survivor") & self._gke.flex_start_nodes()) == pods

        async def asked_again() -> bool:
            return len(record.requests) - requests_before > 1

        async def over() -> bool:
            return sum(await self._outcomes("repair")) > 0

        await self._until(whole, "the job to start")
        before = await self._nodes_under("survivor")
        await self._pause(2)
        self._gke.stock_out()
        await self._gke.lose_node(min(before))
        self._narrate("A node is lost. GKE will not replace it, and its request still says Provisioned.")
        await self._until(asked_again, "a request for the missing node")
        await self._pause(2)
        self._narrate("The job is stopped. It keeps its three other nodes, and asks for one more.")
        await self._pause(4)
        self._gke.restock()
        self._narrate("The node comes, and the job is started again.")
        await self._until(whole, "the job to resume")
        after = await self._nodes_under("survivor")
        self._narrate("It is whole again, and no failure was counted.")
        await self._pause(2)
        await self._gke.finish_pods(NAMESPACE, {_JOB_LABEL: "survivor"})
        await self._until(over, "the job to end")

        status = (await self._client.get(resources.JOBS, "survivor", NAMESPACE))["status"]
        asked = sum(request.pods for request in record.requests[requests_before + 1 :])
        return [
            Figure("jobsRun", "Jobs run", (await self._outcomes("repair"))[0], 1),
            Figure("nodesKept", "Nodes it kept", len(before & after), pods - 1),
            Figure("nodesRequested", "Nodes asked for after the loss", asked, 1),
            Figure("podFailures", "Pod failures counted", status.get("failed", 0), 0),
        ]

    async def _nodes_under(self, job: str) -> set[str]:
        pods = await self._client.list(
            resources.PODS, NAMESPACE, labels=f"{_JOB_LABEL}={job}", fields="status.phase=Running"
        )
        return {pod["spec"]["nodeName"] for pod in pods}

    async def _outcomes(self, act: str) -> tuple[int, int, int]:
        """How many of an act's jobs have completed, failed, and been deactivated."""
        jobs = await self._client.list(resources.JOBS, NAMESPACE, labels=f"{_ACT_LABEL}={act}")
        uids = {job["metadata"]["uid"] for job in jobs}
        deactivated = sum(
            workload["spec"].get("active") is False
            for workload in await self._client.list(resources.WORKLOADS, NAMESPACE)
            if any(owner["uid"] in uids for owner in workload["metadata"].get("ownerReferences", ()))
        )
        return sum(_is(job, "Complete") for job in jobs), sum(_is(job, "Failed") for job in jobs), deactivated

    async def _pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self._pace)

    async def _until(self, condition: Callable[[], Awaitable[bool]], what: str) -> None:
        deadline = asyncio.get_running_loop().time() + _PATIENCE_SECONDS
        while not await condition():
            if asyncio.get_running_loop().time() > deadline:
                raise SandboxError(
                    f"The demo waited {_PATIENCE_SECONDS} s for {what}. Run it with --logs to see why."
                )
            await asyncio.sleep(0.3)


def _is(job: Json, kind: str) -> bool:
    return any(c["type"] == kind and c["status"] == "True" for c in job["status"].get("conditions", ()))


def _job(
    name: str, act: str, accelerator: str, gpus: int, pods: int, life: int, run_seconds: float | None = None
) -> Json:
    container = {"name": "main", "image": "busybox", "resources": {"limits": {"nvidia.com/gpu": gpus}}}
    return {
        "metadata": {
            "name": name,
            "namespace": NAMESPACE,
            "labels": {"kueue.x-k8s.io/queue-name": "flex", _ACT_LABEL: act},
            "annotations": {"provreq.kueue.x-k8s.io/maxRunDurationSeconds": str(life)},
        },
        "spec": {
            "suspend": True,
            "parallelism": pods,
            "completions": pods,
            "backoffLimit": 0,
            "template": {
                "metadata": {"annotations": {RUN_SECONDS: str(run_seconds)} if run_seconds else {}},
                "spec": {
                    "restartPolicy": "Never",
                    "terminationGracePeriodSeconds": 1,
                    "nodeSelector": {"cloud.google.com/gke-accelerator": accelerator},
                    "containers": [container],
                },
            },
        },
    }
