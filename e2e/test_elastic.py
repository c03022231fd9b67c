"""An elastic Job grows onto added nodes, and is renewed with all of them. Only on real Kueue."""

from admission.kube import resources as r
from e2e.support.jobs import DURATION, job, pod
from e2e.support.renewals import LEAD_TIME, LIFE, NOTICE, renewing
from e2e.support.repairs import nodes_under, pods_asked
from e2e.support.world import uids


async def test_growth_asks_only_for_the_added_nodes_and_every_pod_gets_the_notice(world):
    world.require_real_kueue("elastic jobs")
    await world.queue(renewing(graceSeconds=2))
    annotations = {"kueue.x-k8s.io/elastic-job": "true", DURATION: str(LIFE)}
    await world.submit(job("train", pod(), pods=2, completions=100, annotations=annotations))
    await world.require_elastic("train")
    first = await world.running_pods(2)
    ends = (await world.claim("train", "Ready", where=lambda status: "expiresAt" in status))["expiresAt"]

    world.gke.stock_out()
    for size in (3, 4):
        await world.client.patch(r.JOBS, "train", {"spec": {"parallelism": size}}, world.name)
        await world.in_googles_queue(size - 2)
    assert (await world.claim("train", "Ready", "Growing"))["expiresAt"] <= ends
    world.gke.restock()
    assert uids(first) < uids(await world.running_pods(4))
    assert pods_asked(world, "train") == [2, 1, 1]

    old = await nodes_under(world, "train", 4)
    due = {DURATION: str(10 * LIFE), LEAD_TIME: str(LIFE - 1)}
    await world.client.patch(r.JOBS, "train", {"metadata": {"annotations": due}}, world.name)
    await world.running_pods(4, lambda each: NOTICE in each["metadata"]["annotations"])
    await nodes_under(world, "train", 4, avoiding=old)
    assert pods_asked(world, "train") == [2, 1, 1, 4]
