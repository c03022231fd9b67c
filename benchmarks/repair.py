"""From deleting a running job's Node until its replacement is requested. The driver plays Kueue and GKE."""

import asyncio
import time

from admission.kube import resources as r
from admission.sandbox.gke.wire import resize_request_name
from benchmarks.driver import Arena, condition, node, template


async def seconds_to_replace(arena: Arena, job: str) -> float:
    """The quota must have room for it."""
    client, namespace = arena.client, arena.name
    owner = await arena.submit_job(job, {"flexkeeper.dev/renew": "true"})
    await arena.submit(job, template(job), reserve=True, owner=owner)
    await arena.until(lambda: job in arena.request_of)
    first = arena.request_of[job]
    await client.create(r.NODES, node(job, resize_request_name(namespace, first)))
    await arena.provision(job)
    await arena.until(lambda: job in arena.ready_at)

    status = (await client.get(r.WORKLOADS, job, namespace))["status"]
    admitted = {"status": {"conditions": [*status["conditions"], condition("Admitted")]}}
    await client.patch(r.WORKLOADS, job, admitted, namespace, subresource="status")
    labels = status["admissionChecks"][0]["podSetUpdates"][0]["labels"]
    spec = {"nodeName": job, "containers": [{"name": "train", "image": "example.com/trainer"}]}
    await client.create(
        r.PODS, {"metadata": {"name": job, "namespace": namespace, "labels": labels}, "spec": spec}
    )
    await asyncio.sleep(1)  # What follows admission must not run into the measurement.

    began = time.monotonic()
    await client.delete(r.NODES, job)
    await arena.until(lambda: arena.request_of[job] != first, seconds=60)
    took = arena.requests_made[arena.request_of[job]] - began
    await client.delete(r.WORKLOADS, job, namespace)
    return took
