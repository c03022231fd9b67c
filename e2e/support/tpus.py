"""Jobs for TPU slices, dynamic slices and instance groups."""

from collections import defaultdict

import yaml
from typer.testing import CliRunner

from admission.cli.tpu.command import tpu
from admission.kube import resources as r
from e2e.support.jobs import cpu_pod, job, pod
from e2e.support.world import name_of

CAPACITY = "flexkeeper.dev/capacity"
POOL = "cloud.google.com/gke-nodepool"
HOSTS = 4
SHAPE = "cloud.google.com/gke-tpu-slice-topology"
TPU7X = {"cloud.google.com/gke-tpu-accelerator": "tpu7x"}
TOPOLOGY = "flexkeeper.dev/tpu-topology"


def multislice(name, slices):
    """What `flexkeeper tpu jobset` prints."""
    arguments = f"jobset v6e-16 --slices {slices} --queue flex --image busybox --name {name}"
    result = CliRunner().invoke(tpu, arguments.split())
    assert result.exit_code == 0, result.output
    return yaml.safe_load(result.stdout)


def arrivals(status):
    return [
        request for request in status.get("capacity", {}).get("requests", []) if "provisionedAt" in request
    ]


async def running_whole(world, name, slices, where=lambda pod: True, domain=POOL):
    """Waits for every pod, sees that each Job has a domain to itself, and returns those."""
    pods = await world.running_pods(
        slices * HOSTS, lambda pod: name_of(pod).startswith(f"{name}-") and where(pod)
    )
    nodes = {name_of(node): node["metadata"]["labels"] for node in await world.client.list(r.NODES)}
    by_job = defaultdict(set)
    for each in pods:
        by_job[each["metadata"]["labels"]["job-name"]].add(nodes[each["spec"]["nodeName"]][domain])
    domains = set().union(*by_job.values())
    assert [len(spanned) for spanned in by_job.values()] == [1] * slices
    assert len(domains) == slices
    return domains


def host(shape):
    return pod(
        gpus=0, selector=TPU7X, limits={"google.com/tpu": 4}, annotations={SHAPE: shape} if shape else {}
    )


async def slices_of(world, name):
    uid = (await world.workload(name))["metadata"]["uid"]
    return await world.client.list(r.SLICES, labels=f"flexkeeper.dev/workload-uid={uid}")


def launcher(name, topology="4x4", **annotations):
    return job(name, cpu_pod(), annotations=annotations or {TOPOLOGY: topology})
