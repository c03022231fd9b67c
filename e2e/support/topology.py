"""The example of a topology-aware flavor, on a pool that has its labels."""

from dataclasses import replace

import yaml

from admission.kube import resources as r
from admission.sandbox.controller import manifests_directory

KINDS = (
    *(r.TOPOLOGIES, r.RESOURCE_FLAVORS, r.CAPACITY_POLICIES, r.ADMISSION_CHECKS),
    *(r.PROVISIONING_REQUEST_CONFIGS, r.CLUSTER_QUEUES),
)


async def add_example(world):
    """Its LocalQueue is flex-topology."""
    pool = world.gke.pools["l4-queued"]
    levels = {f"cloud.google.com/gce-topology-{level}": "one" for level in ("block", "subblock", "host")}
    await world.gke.remove_pool(pool.name)
    await world.gke.add_pool(replace(pool, labels=levels))
    *shared, queue = yaml.safe_load_all((manifests_directory() / "examples/topology-aware.yaml").read_text())
    for each in shared:
        (resource,) = (kind for kind in KINDS if kind.kind == each["kind"])
        name = each["metadata"]["name"]
        await world.until(lambda resource=resource, name=name: _absent(world, resource, name))
        spec = {"recycling": {"graceSeconds": 0}} if resource == r.CAPACITY_POLICIES else each["spec"]
        await world.add(resource, name, spec=spec)
    await world.client.create(
        r.LOCAL_QUEUES, queue | {"metadata": queue["metadata"] | {"namespace": world.name}}
    )


async def _absent(world, resource, name):
    return not await world.client.find(resource, name)
