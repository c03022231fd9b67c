"""Keeping a job training through lost nodes and maintenance.

The Job controller waits ten seconds before it replaces a failed pod, so jobs go through their faults side by side.
"""

import time
from datetime import datetime, timedelta

from admission.kube import resources as r
from admission.sandbox.processes import concurrently
from e2e.support.renewals import LIFE, NO_SCALE_DOWN, make_due, renewing
from e2e.support.repairs import (
    RENEW,
    SPARE,
    is_whole,
    nodes_under,
    pods_asked,
    resilient_job,
    resilient_jobset,
)
from e2e.support.world import evictions_of, is_true, uids

ZONE = "topology.kubernetes.io/zone"


async def test_a_job_and_a_jobset_survive_a_lost_node_then_maintenance_then_a_renewal(world):
    await world.queue(renewing(maxRenewals=1), quotas={"nvidia.com/gpu": 7})
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(resilient_job("solo", 3), resilient_jobset("gang", 2, replicas=2))
    before = await world.admitted("solo", "gang")
    await world.submit(resilient_job("rival", 1))

    async def survive(name, kind, pods):
        first = await nodes_under(world, name, pods)
        status = await world.claim(name, "Ready", where=lambda s: is_whole(s) and "renewsAt" in s)
        left = datetime.fromisoformat(status["expiresAt"]) - datetime.fromisoformat(status["renewsAt"])
        assert abs(left - timedelta(seconds=LIFE / 2)) < timedelta(seconds=30)

        lost, maintained, *_ = sorted(first)
        await world.gke.lose_node(lost)
        await world.claim(name, "Ready", where=lambda s: s["repairs"] == 1 and is_whole(s))
        second = await nodes_under(world, name, pods, [lost])
        assert first - second == {lost}
        zones = {(await world.client.get(r.NODES, node))["metadata"]["labels"][ZONE] for node in second}
        assert len(zones) == 1

        await world.gke.schedule_maintenance(maintained, time.time() + LIFE / 4)
        await world.claim(name, "Ready", where=lambda s: s["repairs"] == 2)
        third = await nodes_under(world, name, pods, [maintained])
        assert second - third == {maintained}

        world.gke.settings.node_life_seconds = 3 * LIFE
        await make_due(world, kind, name)
        await nodes_under(world, name, pods, first | second | third)
        status = await world.claim(name, "Ready", where=lambda s: s["renewals"] == 1)
        assert (status["repairs"], status["failures"], status.get("renewsAt")) == (2, 0, None)
        assert pods_asked(world, name) == [pods, 1, 1, pods]

    await concurrently(survive("solo", r.JOBS, 3), survive("gang", r.JOBSETS, 4))

    after = await world.admitted("solo", "gang")
    assert (uids(after), [evictions_of(each) for each in after]) == (uids(before), [0, 0])
    assert not is_true(await world.workload("rival"), "QuotaReserved")
    assert len(world.gke.record.killed_pods) == 2
    await world.gke.finish_pods(world.name)
    await world.completed(2)


async def test_a_job_that_does_not_renew_is_told_of_its_loss_and_repaired_once_it_does(world):
    await world.queue({"recycling": {"graceSeconds": 0}})
    await world.submit(resilient_jobset("train", 2))
    lost, survivor = sorted(await nodes_under(world, "train", 2))
    assert "renewsAt" not in await world.claim("train", "Ready", where=is_whole)

    await world.gke.lose_node(lost)

    status = await world.claim("train", "Ready", "NodeLost")
    assert (status["lostNodes"], pods_asked(world, "train")) == (1, [2])
    assert "flexkeeper.dev/renew" in status["message"]
    assert {event["type"] for event in await world.told("train", "NodeLost")} == {"Warning"}

    await world.client.patch(r.JOBSETS, "train", {"metadata": {"annotations": RENEW}}, world.name)

    await world.claim("train", "Ready", "Provisioned", where=is_whole)
    assert survivor in await nodes_under(world, "train", 2, [lost])
    assert pods_asked(world, "train") == [2, 1]


async def test_a_spare_takes_over_and_is_replenished_without_a_restart(world):
    await world.queue(renewing())
    await world.submit(resilient_job("train", 2, annotations=SPARE))
    lost, survivor = sorted(await nodes_under(world, "train", 2))
    await world.claim("train", "Ready", where=is_whole)
    (spare,) = world.gke.flex_start_nodes() - {lost, survivor}
    kept = uids(await world.list(r.PODS, fields=f"spec.nodeName={survivor}"))
    # The autoscaler would now remove any idle node that is not held.
    await world.until(lambda: is_held(world, spare))
    world.gke.settings.booking_seconds = world.gke.settings.unneeded_seconds = 2
    world.gke.stock_out()

    await world.gke.lose_node(lost)

    assert await nodes_under(world, "train", 2, [lost]) == {survivor, spare}
    world.gke.restock()
    await world.claim("train", "Ready", where=lambda s: is_whole(s) and len(s["capacity"]["requests"]) == 2)
    (fresh,) = world.gke.flex_start_nodes() - {survivor, spare}
    await world.until(lambda: is_held(world, fresh))
    assert kept < uids(await world.running_pods(2))
    assert (world.claims()["train"]["repairs"], pods_asked(world, "train")) == (0, [3, 1])


async def is_held(world, node):
    return NO_SCALE_DOWN in (await world.client.get(r.NODES, node))["metadata"].get("annotations", {})
