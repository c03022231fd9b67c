"""Starting a renewal, and seeing where it led."""

from datetime import datetime

from admission.kube import resources as r
from e2e.support.jobs import CONSUME

NOTICE = "flexkeeper.dev/handover-at"
LEAD_TIME = "flexkeeper.dev/lead-time-seconds"
NO_SCALE_DOWN = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
LIFE = 10_000


def renewing(**recycling):
    return {"recycling": {"action": "Renew", "graceSeconds": 0} | recycling}


async def make_due(world, kind, name):
    """Later nodes must last longer, or they are due from the start as well."""
    status = await world.claim(name, "Ready")
    began = min(request["provisionedAt"] for request in status["capacity"]["requests"])
    life = datetime.fromisoformat(status["expiresAt"]) - datetime.fromisoformat(began)
    annotations = {LEAD_TIME: str(int(life.total_seconds()) - 1)}
    await world.client.patch(kind, name, {"metadata": {"annotations": annotations}}, world.name)


async def on_generation(world, name, generation, pods):
    """Returns the request that the job runs on, and its pods."""
    status = await world.claim(
        name, "Ready", where=lambda status: status["capacity"]["generation"] == generation
    )
    request = status["capacity"]["requests"][0]["name"]
    return request, await world.running_pods(
        pods, lambda pod: pod["metadata"]["annotations"].get(CONSUME) == request
    )


async def marked_nodes(world):
    return await world.client.list(r.NODES, labels="flexkeeper.dev/claim-uid")


async def assert_no_failure(world):
    for child in await world.list(r.JOBS):
        assert not child["status"].get("failed")
    for parent in await world.list(r.JOBSETS):
        assert not parent["status"].get("restarts")
    assert world.gke.record.killed_pods == []
