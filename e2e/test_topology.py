"""The example of a topology-aware flavor, from zero nodes. Only on real Kueue."""

import time
from dataclasses import replace

import pytest

from admission.kube import resources as r
from e2e.support.commands import explanation, overview
from e2e.support.jobs import DURATION, pod
from e2e.support.renewals import LIFE, make_due
from e2e.support.repairs import RENEW, is_whole, nodes_under, pods_asked, resilient_job
from e2e.support.topology import add_example
from e2e.support.world import evictions_of, name_of

QUEUE = {"kueue.x-k8s.io/queue-name": "flex-topology"}


@pytest.fixture(autouse=True)
async def _example(world):
    world.require_real_kueue("topology-aware scheduling")
    await add_example(world)


def training(annotations):
    template = pod(
        annotations={"kueue.x-k8s.io/podset-preferred-topology": "cloud.google.com/gce-topology-block"}
    )
    body = resilient_job("train", 2, labels=QUEUE, annotations={DURATION: str(LIFE)} | annotations)
    body["spec"]["template"] = template
    return body


async def test_a_job_resumes_on_its_successor_and_keeps_its_survivors(world):
    await world.submit(training(RENEW))
    first = await nodes_under(world, "train", 2)

    longer = {"metadata": {"annotations": {DURATION: str(10 * LIFE)}}}
    await world.client.patch(r.JOBS, "train", longer, world.name)
    await make_due(world, r.JOBS, "train")
    lost, survivor = await nodes_under(world, "train", 2, avoiding=first)
    assert pods_asked(world, "train") == [2, 2]

    await world.claim(
        "train", "Ready", where=lambda status: is_whole(status) and status["capacity"].get("used")
    )
    await world.gke.lose_node(lost)
    await world.claim("train", "Ready", where=lambda status: status["repairs"] == 1)
    assert survivor in await nodes_under(world, "train", 2, avoiding={lost})
    assert pods_asked(world, "train") == [2, 2, 1]


async def test_a_job_that_does_not_renew_ends_with_its_nodes_and_buys_no_more(world):
    await world.submit(training({}))
    nodes = await nodes_under(world, "train", 2)
    await world.claim("train", "Ready", where=is_whole)
    # Only the first goes, so that it is Kueue that acts.
    await world.gke.move_end(nodes, time.time() + 60)
    await world.claim("train", "Ready", "NodesEnding")
    await world.gke.lose_node(min(nodes))

    await world.rejected("train", "CapacityRevoked")
    assert evictions_of(await world.workload("train")) in (1, 2)  # Newer Kueue also counts the deactivation.
    assert pods_asked(world, "train") == [2]


async def test_a_ready_job_that_kueue_cannot_place_is_not_said_to_run_and_buys_one_set(world):
    pool = world.gke.pools["l4-queued"]
    await world.gke.remove_pool(pool.name)
    await world.gke.add_pool(replace(pool, labels={}))  # Its nodes are in no topology domain.
    await world.submit(training({}))
    await world.told(name_of(await world.workload("train")), "SecondPassFailed")

    said = await explanation(world, "job/train", state="WaitingForPlacement")

    assert "Kueue says (SecondPassFailed): " in said["why"]
    assert [entry["reason"] for entry in (await overview(world))["heldUp"]] == ["WaitingForPlacement"]

    world.gke.settings.booking_seconds = 1

    assert "lacks the label cloud.google.com/gce-topology-block" in await world.rejected(
        "train", "RequestFailed"
    )
    assert pods_asked(world, "train") == [2]
