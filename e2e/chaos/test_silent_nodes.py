"""Nodes that stop answering. The Job controller's backoff makes this too slow for every run."""

import time

import pytest

from admission.kube import resources as r
from e2e.support.renewals import NO_SCALE_DOWN, renewing
from e2e.support.repairs import is_whole, nodes_under, pods_asked, resilient_job

pytestmark = pytest.mark.exhaustive


async def test_a_silent_node_is_replaced_but_a_silent_cluster_is_no_loss(world):
    await world.queue(renewing() | {"repair": {"notReadySeconds": 2}})
    await world.submit(resilient_job("train", 2))
    silent, survivor = sorted(await nodes_under(world, "train", 2))
    await world.claim("train", "Ready", where=is_whole)

    await world.gke.set_cluster_ready(False)
    outlasted = time.time() + 3
    await world.until(lambda: time.time() > outlasted)
    await world.gke.set_cluster_ready(True)
    assert (world.claims()["train"]["phase"], pods_asked(world, "train")) == ("Ready", [2])

    await world.gke.set_node_ready(silent, False)
    await world.claim("train", "Ready", where=lambda status: status["repairs"] == 1)

    # Under a podFailurePolicy, the pod that cannot be stopped holds its index for as long as its Node is there.
    await world.running_pods(1)
    stuck = await world.list(r.PODS, fields=f"spec.nodeName={silent}")
    assert ["deletionTimestamp" in pod["metadata"] for pod in stuck] == [True]
    assert len(await world.list(r.PODS)) == 2
    assert NO_SCALE_DOWN not in (await world.client.get(r.NODES, silent))["metadata"]["annotations"]
    world.gke.settings.unready_seconds = 0
    assert survivor in await nodes_under(world, "train", 2, [silent])
    assert pods_asked(world, "train") == [2, 1]
