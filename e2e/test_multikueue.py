"""A MultiKueue manager and two workers, on real Kueue."""

from admission.kube import resources as r
from admission.sandbox.processes import concurrently
from e2e.support.jobs import DURATION, job, pod
from e2e.support.renewals import LIFE, NOTICE, assert_no_failure, make_due, marked_nodes, renewing
from e2e.support.repairs import (
    RENEW,
    SPARE,
    is_whole,
    nodes_under,
    pods_asked,
    resilient_job,
    resilient_jobset,
)
from e2e.support.topology import add_example
from e2e.support.tpus import multislice, running_whole
from e2e.support.world import check_of, evictions_of, is_true, name_of, uids

PORTABLE = {"flexkeeper.dev/portable-checkpoints": "true"}


def copies_seen(world, condition=None):
    """How many copies of Workloads the manager has sent to a worker, or how many of them have had a condition."""
    versions = (each.obj for each in world.auditor.history if each.resource == r.WORKLOADS)
    return len(uids(each for each in versions if condition is None or is_true(each, condition)))


async def withdrawn_from(world):
    """Waits until a worker has no job, request, slot or mark left."""
    await world.until(lambda: not world.claims())
    await world.nothing_held()
    await world.in_googles_queue(0)
    assert await world.list(r.WORKLOADS) == await world.list(r.JOBS) == []


async def raced_again(race, name):
    """Waits until the manager has reserved quota afresh. A region that won before then would lose its nodes."""
    await race.workload(name, lambda each: evictions_of(each) == 1 and not is_true(each, "Evicted"))


async def finished(race, name):
    """The message with which the manager's Workload has failed."""
    workload = await race.workload(name, lambda each: is_true(each, "Finished"))
    (end,) = (each for each in workload["status"]["conditions"] if each["type"] == "Finished")
    assert end["reason"] == "Failed"
    return end["message"]


async def test_the_loser_cancels_and_the_winner_renews_a_job_whose_pods_are_slow_to_stop(race):
    east, west = race.east, race.west
    await race.queue({"recycling": {"graceSeconds": 2}})
    for world in (east, west):
        world.gke.stock_out()
    west.gke.settings.pod_termination_seconds, west.gke.settings.node_life_seconds = 10, LIFE
    # It has no retries and no failure policy, and says only on the Job itself that it renews.
    await race.submit(job("train", pods=2, annotations=RENEW))
    await concurrently(east.in_googles_queue(1), west.in_googles_queue(1))

    west.gke.restock()
    assert await race.winner("train") is west
    first = await nodes_under(west, "train", 2)
    await withdrawn_from(east)

    west.gke.settings.node_life_seconds = 3 * LIFE
    await make_due(west, r.JOBS, "train")
    await west.running_pods(2, lambda each: NOTICE in each["metadata"]["annotations"])
    await west.claim("train", where=lambda status: "podPause" in status)
    assert all(
        "flexkeeper.dev/capacity" not in node["metadata"]["labels"] for node in await marked_nodes(west)
    )
    second = await nodes_under(west, "train", 2, avoiding=first)

    status = await west.claim("train", "Ready", where=lambda status: "trainingSince" in status)
    assert (status["renewals"], pods_asked(west, "train")) == (1, [2, 2])
    assert set(map(name_of, await marked_nodes(west))) == second
    assert (copies_seen(east), copies_seen(west), len(east.gke.record.requests)) == (1, 1, 1)
    assert not east.gke.flex_start_nodes()
    assert evictions_of(await race.workload("train")) == 0
    await assert_no_failure(west)

    await west.gke.finish_pods(race.name)
    await race.workload("train", lambda each: is_true(each, "Finished"))
    assert is_true(await race.client.get(r.JOBS, "train", race.name), "Complete")


async def test_the_winner_renews_a_multislice_jobset(race):
    west = race.west
    await race.queue(renewing())
    race.east.gke.stock_out()
    west.gke.settings.pod_termination_seconds, west.gke.settings.node_life_seconds = 3, LIFE
    await race.submit(multislice("train", 2))
    first = await running_whole(west, "train", 2)

    west.gke.settings.node_life_seconds = 3 * LIFE
    await make_due(west, r.JOBSETS, "train")
    await west.claim("train", "Ready", where=lambda status: status["renewals"])
    assert first.isdisjoint(await running_whole(west, "train", 2))
    assert copies_seen(west) == 1
    await assert_no_failure(west)


async def test_the_winner_repairs_a_job_with_its_spare_and_with_a_new_node(race):
    west = race.west
    at_once = {"unhealthy": {"signals": [{"name": "gke-xid", "tolerationSeconds": 0}]}}
    await race.queue(renewing() | {"repair": at_once})
    race.east.gke.stock_out()
    gang = resilient_jobset("gang", 2)
    gang["spec"]["replicatedJobs"][0]["template"]["spec"]["template"] = pod(annotations=SPARE)
    await race.submit(resilient_job("solo", 2), gang)
    lost, _ = await nodes_under(west, "gang", 2)
    sick, survivor = await nodes_under(west, "solo", 2)
    await concurrently(*(west.claim(name, "Ready", where=is_whole) for name in ("gang", "solo")))

    # With no stock, only its spare can take the pod.
    west.gke.stock_out()
    await west.gke.lose_node(lost)
    await nodes_under(west, "gang", 2, avoiding=[lost])
    west.gke.restock()

    await west.gke.set_node_condition(sick, "XidCriticalError", '{"79":true}')
    (added,) = await nodes_under(west, "solo", 2, avoiding=[sick]) - {survivor}
    await west.claim("solo", "Ready", where=lambda status: status["repairs"] == 1 and is_whole(status))

    await west.gke.lose_node(added)
    await west.claim("solo", "Ready", where=lambda status: status["repairs"] == 2)
    assert survivor in await nodes_under(west, "solo", 2, avoiding=[added])
    assert (pods_asked(west, "solo"), pods_asked(west, "gang")) == ([2, 1, 1], [3, 1])
    assert copies_seen(west) == copies_seen(race.east) == 2
    assert not (await west.client.get(r.JOBS, "solo", race.name))["status"].get("failed")


async def test_a_region_that_refuses_a_job_leaves_it_to_the_other_and_says_so_once(race):
    east, west = race.east, race.west
    await east.queue({"runDuration": {"maxSeconds": 600}})
    await west.queue()
    west.gke.stock_out()
    await race.submit(job("long", annotations={DURATION: "7200"}))

    refused = await race.claim(east, "long", "Rejected", "InvalidAnnotation")
    assert "Other regions may still serve the job" in refused["message"]
    name = name_of(await race.workload("long"))
    copy = await east.workload_where(name, lambda each: check_of(each)["message"] == refused["message"])
    assert (check_of(copy)["state"], copy["spec"]["active"]) == ("Pending", True)

    await west.in_googles_queue(1)
    west.gke.restock()
    assert await race.winner("long") is west
    await withdrawn_from(east)
    assert (copies_seen(east), east.gke.record.requests) == (1, [])


async def test_a_job_that_no_region_can_serve_or_whose_nodes_have_ended_fails_on_the_manager(race):
    await race.queue()
    race.east.gke.stock_out()
    await race.submit(job("typo", pod(annotations={"flexkeeper.dev/renew": "yes"})))
    assert 'flexkeeper.dev/renew is "yes"' in (await finished(race, "typo")).replace("'", '"')

    race.west.gke.settings.node_life_seconds = 8
    await race.submit(job("short", backoffLimit=6))
    assert "reached the end of their run duration" in await finished(race, "short")
    await concurrently(*map(withdrawn_from, race.workers.values()))
    assert pods_asked(race.west, "short") == [1]


async def test_node_by_node_does_not_win_without_nodes(race):
    east, west = race.east, race.west
    await east.queue({"source": "NodeByNode"}, flavor_labels={"cloud.google.com/gke-flex-start": "true"})
    await west.queue()
    west.gke.stock_out()
    await race.submit(job("train"))

    assert "multikueue-unsupported" in (await race.claim(east, "train", "Rejected"))["message"]
    await west.in_googles_queue(1)
    west.gke.restock()
    assert await race.winner("train") is west


async def test_a_loser_that_got_nodes_too_keeps_none(race):
    await race.queue()
    for world in race.workers.values():
        world.gke.stock_out()
    await race.submit(job("train", pods=2))
    await concurrently(*(world.in_googles_queue(1) for world in race.workers.values()))

    # Both are admitted before the manager can choose.
    name = name_of(await race.workload("train"))
    with race.manager_frozen():
        for world in race.workers.values():
            world.gke.restock()
        await concurrently(*(world.admitted(name) for world in race.workers.values()))
    winner = await race.winner("train")
    (loser,) = (world for world in race.workers.values() if world is not winner)
    await winner.running_pods(2)

    assert len(loser.gke.flex_start_nodes()) == 2
    loser.gke.settings.unneeded_seconds = 1
    await withdrawn_from(loser)
    await loser.until(lambda: not loser.gke.flex_start_nodes())


async def test_a_stopped_job_races_again_only_if_its_checkpoints_are_portable(race):
    east, west = race.east, race.west
    await race.queue(renewing() | {"repair": {"maxIdleSeconds": 3}})
    east.gke.stock_out()
    await race.submit(resilient_job("roams", 1, annotations=PORTABLE), resilient_job("stays", 1))
    nodes = [(await nodes_under(west, name, 1)).pop() for name in ("stays", "roams")]
    await concurrently(*(west.claim(name, "Ready", where=is_whole) for name in ("stays", "roams")))
    await withdrawn_from(east)

    west.gke.stock_out()
    for name, node in zip(("stays", "roams"), nodes, strict=True):
        await west.gke.lose_node(node)
        await west.claim(name, where=lambda status: "podPause" in status)
    await raced_again(race, "roams")
    east.gke.restock()
    await nodes_under(east, "roams", 1)

    assert copies_seen(east, "Admitted") == 1
    assert await race.winner("roams") is east
    assert evictions_of(await race.workload("stays")) == 0
    west.gke.restock()
    await nodes_under(west, "stays", 1, avoiding=nodes)


async def test_a_copy_that_is_preempted_while_it_waits_gives_its_quota_back(race):
    west = race.west
    await race.queue(quotas={"nvidia.com/gpu": 1}, preemption={"withinClusterQueue": "LowerPriority"})
    for world in race.workers.values():
        world.gke.stock_out()
    await race.submit(job("low"))
    await west.in_googles_queue(1)

    await west.submit(job("urgent", labels=await west.add_priority(100)))
    await west.claim("urgent", "Provisioning")
    await west.until(lambda: copies_seen(west) == 3)
    await west.client.delete(r.JOBS, "urgent", race.name)
    await race.claim(west, "low", "Provisioning")


async def test_a_topology_aware_job_that_loses_a_node_races_again(race):
    east, west = race.east, race.west
    await concurrently(add_example(east), add_example(west))
    queue = {"metadata": {"name": "flex-topology", "namespace": race.name}, "spec": {"clusterQueue": "flex"}}
    await race.client.create(r.LOCAL_QUEUES, queue)
    east.gke.stock_out()
    labels = {"kueue.x-k8s.io/queue-name": "flex-topology"}
    await race.submit(resilient_job("train", 2, annotations=RENEW, labels=labels))
    lost, _ = await nodes_under(west, "train", 2)
    await west.claim("train", "Ready", where=is_whole)
    await withdrawn_from(east)

    west.gke.stock_out()
    await west.gke.lose_node(lost)
    await raced_again(race, "train")
    east.gke.restock()
    await nodes_under(east, "train", 2)
    await withdrawn_from(west)
    assert (pods_asked(west, "train"), copies_seen(east, "Admitted")) == ([2, 2], 1)
