"""Jobs that span several TPU slices, each of which is a node pool and a request of its own."""

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.support.renewals import (
    LIFE,
    NO_SCALE_DOWN,
    assert_no_failure,
    make_due,
    marked_nodes,
    renewing,
)
from e2e.support.tpus import CAPACITY, HOSTS, POOL, arrivals, multislice, running_whole
from e2e.support.world import check_of, evictions_of, name_of

EXCLUSIVE = "alpha.jobset.sigs.k8s.io/exclusive-topology"


async def add_pools(world, total):
    for index in range(4, total):
        await world.gke.add_pool(NodePool.tpu_slice(f"v6e-{index}"))


async def test_four_slices_come_one_by_one_start_together_and_survive_a_renewal(world):
    await add_pools(world, 8)
    await world.queue(renewing())
    world.gke.settings.node_life_seconds = LIFE
    world.gke.stock_out()
    world.gke.fail_next("InternalError", "Try again.", after_acceptance=True)
    await world.submit(multislice("train", 4))
    await world.told("train", "RequestFailed")

    for count in (1, 2, 3):
        world.gke.release(1)
        status = await world.claim("train", where=lambda status, n=count: len(arrivals(status)) == n)

        async def held(nodes=count * HOSTS):
            marked = await marked_nodes(world)
            return sum(NO_SCALE_DOWN in node["metadata"]["annotations"] for node in marked) == nodes

        await world.until(held)
        assert f"{count} of 4 requests have come" in status["message"]
        assert check_of(await world.workload("train"))["state"] == "Pending"
        assert await world.list(r.PODS) == []
    world.gke.restock()

    first = await running_whole(world, "train", 4)
    assert [seen.pods for seen in world.gke.record.requests] == [HOSTS] * 5
    old = arrivals(await world.claim("train", "Ready"))

    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBSETS, "train")
    label = arrivals(await world.claim("train", where=lambda status: status["renewals"]))[0]["sharedLabel"]
    for request in old:
        await world.gke.end_nodes(world.name, request["name"])

    second = await running_whole(
        world, "train", 4, lambda pod: pod["spec"]["nodeSelector"][CAPACITY] == label
    )
    assert first.isdisjoint(second)
    assert evictions_of(await world.workload("train")) == 0
    await assert_no_failure(world)


async def test_two_jobsets_that_compete_for_six_pools_both_finish(world):
    await world.set_quota(100)  # With a short cool-down.
    await add_pools(world, 6)
    await world.queue()
    world.gke.stock_out()
    await world.submit(multislice("one", 4), multislice("two", 4))

    await world.phases(Provisioning=1, Waiting=1)
    await world.in_googles_queue(4)
    (first,), (second,) = world.claims("Provisioning"), world.claims("Waiting")
    assert "one job at a time" in world.claims()[second]["message"]
    world.gke.restock()

    await running_whole(world, first, 4)
    refused = await world.claim(second, "BackingOff", "PoolFull")
    assert (arrivals(refused), "can add 2 node pools" in refused["message"]) == ([], True)
    used = arrivals(await world.claim(first, "Ready"))
    await world.gke.finish_pods(world.name)
    await world.completed(1)
    for request in used:
        await world.gke.end_nodes(world.name, request["name"])  # As GKE does when they have stood empty.
    await running_whole(world, second, 4)
    await world.gke.finish_pods(world.name)

    await world.completed(2)
    await assert_no_failure(world)


async def test_a_slice_that_loses_one_host_is_replaced_whole_and_the_other_slice_is_kept(world):
    await world.queue()
    await world.submit(multislice("train", 2))
    await running_whole(world, "train", 2)
    before = {pod["metadata"]["uid"] for pod in await world.list(r.PODS)}
    lost, kept = arrivals(await world.claim("train", "Ready"))

    host, *_ = await world.client.list(r.NODES, labels=f"{POOL}={lost['pool']}")
    await world.gke.lose_node(name_of(host))

    await world.told("train", "CapacityLost")
    pools = await running_whole(world, "train", 2, lambda pod: pod["metadata"]["uid"] not in before)
    assert kept["pool"] in pools
    assert lost["pool"] not in pools
    assert [request.pods for request in world.gke.record.requests] == [HOSTS] * 3
    remaining = set(map(name_of, await world.requests()))
    assert kept["name"] in remaining
    assert lost["name"] not in remaining
    assert evictions_of(await world.workload("train")) == 0


async def test_when_the_hold_expires_the_early_slice_is_released_and_the_other_keeps_its_place(world):
    await world.queue({"holdSeconds": 2})
    world.gke.stock_out()
    world.gke.release(1)
    await world.submit(multislice("train", 2))

    await world.told("train", "HoldExpired")

    async def released():
        return len(await world.requests()) == 1 and not await marked_nodes(world)

    await world.until(released)
    assert (len(world.gke.record.requests), world.gke.record.active_resize_requests) == (2, 1)
    idle = await world.client.list(r.NODES, labels="cloud.google.com/gke-tpu-topology")
    assert [NO_SCALE_DOWN in node["metadata"]["annotations"] for node in idle] == [False] * HOSTS
    assert await world.list(r.PODS) == []


async def test_a_doomed_jobset_is_rejected_before_a_slot_is_spent(world):
    await world.queue()
    doomed = multislice("doomed", 2)
    template = doomed["spec"]["replicatedJobs"][0]["template"]["spec"]["template"]
    template["spec"]["nodeSelector"]["cloud.google.com/gke-tpu-topology"] = "3x5"
    await world.submit(doomed)

    assert "3x5" in await world.rejected("doomed", "PreflightFailed")
    assert world.claims()["doomed"]["grants"] == 0
    assert world.gke.record.requests == []


async def test_exclusive_topology_follows_whichever_label_it_is_given(world):
    """Two slices in what looks like one pool, as under dynamic slicing."""
    key = "cloud.google.com/gke-tpu-slice"
    for name in "ab":
        labels = {key: f"slice-{name}", POOL: "shared"}
        await world.gke.add_pool(NodePool.tpu_slice(f"fixed-{name}", mode="fixed", labels=labels))
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [])
    train = multislice("train", 2)
    train["metadata"]["annotations"][EXCLUSIVE] = key
    await world.submit(train)

    assert await running_whole(world, "train", 2, domain=key) == {"slice-a", "slice-b"}
