"""A second queue, of ordinary nodes, for jobs that tire of waiting."""

from admission.kube import resources as r
from admission.sandbox.gke import NodePool

FALLBACK = "on-demand"
ON_DEMAND = NodePool("on-demand", "fixed", max_nodes=3, accelerator="nvidia-l4")


def impatient(seconds, queue=None):
    annotations = {"flexkeeper.dev/max-wait-seconds": str(seconds)}
    return annotations | ({"flexkeeper.dev/fallback-queue": queue} if queue else {})


async def add_on_demand_queue(world):
    """With no admission check. Its nodes are the pool ON_DEMAND."""
    name = f"{world.name}-{FALLBACK}"
    await world.add_flavor(name, {"cloud.google.com/gke-nodepool": ON_DEMAND.name})
    await world.add_cluster_queue({name: {}}, [], name=name)
    queue = {"metadata": {"name": FALLBACK, "namespace": world.name}, "spec": {"clusterQueue": name}}
    await world.client.create(r.LOCAL_QUEUES, queue)
