"""The gap in a handover: from the last old pod gone to the check Ready again, as a watcher sees them."""

import asyncio
import statistics
import time

from admission.kube import resources as r
from admission.kube.client import Json
from admission.kube.informer import Informer
from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.controller import manifests_directory
from admission.sandbox.gke import GkeSettings
from e2e.support.jobs import job, jobset, pod, role

_LIFE = 600


async def report(handovers: int) -> None:
    settings = GkeSettings(speed=1, pass_seconds=0.2, time_to_capacity_seconds=0.2)
    async with (
        Sandbox.start(SandboxOptions(gke=settings)) as sandbox,
        sandbox.run_controller("--no-leader-elect"),
    ):
        await sandbox.apply(manifests_directory() / "examples" / "queue.yaml")
        recycling = {"action": "Renew", "graceSeconds": 0, "maxRenewals": handovers}
        await sandbox.client.patch(r.CAPACITY_POLICIES, "flex", {"spec": {"recycling": recycling}})
        # Pods that go quickly leave a JobSet's wait for strays in the gap; slower ones hide it.
        for kind, manifest, stop_seconds in (
            (r.JOBS, job("job", pod(), pods=4), 1),
            (r.JOBSETS, jobset("quick", role("workers", pods=2, replicas=2)), 1),
            (r.JOBSETS, jobset("slow", role("workers", pods=2, replicas=2)), 5),
        ):
            sandbox.gke.settings.pod_termination_seconds = stop_seconds
            gaps = await _gaps(sandbox, kind, manifest, handovers)
            print(
                f"Handover gap, {kind.kind} of 4 pods that stop in {stop_seconds} s: "
                f"median {1000 * statistics.median(gaps):.0f} ms, "
                f"longest {1000 * max(gaps):.0f} ms, of {len(gaps)}"
            )
        print(sandbox.description)


async def _gaps(sandbox: Sandbox, kind: r.Resource, manifest: Json, handovers: int) -> list[float]:
    gaps: list[float] = []
    pod_gone_at, done = 0.0, asyncio.Event()

    def pod_changed(_: Json | None, new: Json | None) -> None:
        nonlocal pod_gone_at
        if new is None:
            pod_gone_at = time.monotonic()

    def check_changed(old: bool | None, new: bool | None) -> None:
        if new and not old and pod_gone_at:
            gaps.append(time.monotonic() - pod_gone_at)
            if len(gaps) == handovers:
                done.set()

    pods = Informer(sandbox.client, r.PODS, dict, labels="flexkeeper.dev/workload-uid")
    ready = Informer(
        sandbox.client,
        r.WORKLOADS,
        lambda raw: any(c["state"] == "Ready" for c in raw.get("status", {}).get("admissionChecks", ())),
    )
    pods.on_change(pod_changed)
    ready.on_change(check_changed)
    # Due four seconds after its nodes have come.
    annotations = {
        "provreq.kueue.x-k8s.io/maxRunDurationSeconds": str(_LIFE),
        "flexkeeper.dev/lead-time-seconds": str(_LIFE - 4),
    }
    manifest["metadata"] |= {
        "namespace": "default",
        "labels": {"kueue.x-k8s.io/queue-name": "flex"},
        "annotations": annotations,
    }
    async with asyncio.TaskGroup() as group, asyncio.timeout(30 * handovers):
        watches = [group.create_task(informer.run()) for informer in (pods, ready)]
        await sandbox.client.create(kind, manifest)
        await done.wait()
        for watch in watches:
            watch.cancel()
    return gaps
