"""Which pool a request gets, how many nodes, and the reason when it gets none."""

from dataclasses import replace

import pytest

from admission.sandbox.gke import GkeSettings, NodePool
from admission.sandbox.gke.backoff import Backoff
from tests.support.gke_builders import FOUR_CHIPS, H100, L4, V6E, World, pod_spec, states

ZONE = "topology.kubernetes.io/zone"
UNSCHEDULABLE = "ProvisioningRequestNotSchedulableInNodepool"
NO_POOL = "NoQueuedNodepoolAvailable"


def requiring(key, operator, *values):
    terms = [{"matchExpressions": [{"key": key, "operator": operator, "values": list(values)}]}]
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
    return pod_spec({}, affinity={"nodeAffinity": required})


def with_init_container(**fields):
    container = {"name": "init", "resources": {"requests": {"cpu": "100"}}, **fields}
    return pod_spec(H100, {"cpu": "100"}, initContainers=[container])


@pytest.mark.parametrize(
    ("pod_sets", "pool", "nodes"),
    [
        ([(pod_spec(), 3)], "l4-queued", 3),
        ([(pod_spec(H100, {"nvidia.com/gpu": "2"}), 5)], "h100-queued", 2),
        ([(pod_spec(H100), 3), (pod_spec(H100, {"nvidia.com/gpu": "7"}), 3)], "h100-queued", 3),
        ([(pod_spec({}, {"nvidia.com/gpu": "8"}), 1)], "h100-queued", 1),
        ([(pod_spec({}, {"cpu": "95500m"}, tolerations=[]), 4)], "h4d-queued", 2),
        ([(pod_spec(V6E, FOUR_CHIPS), 4)], "v6e-0", 4),
        ([(pod_spec({**L4, "autoscaling.gke.io/provisioning-request": "any"}), 1)], "l4-queued", 1),
        ([(requiring("cloud.google.com/gke-accelerator", "In", "nvidia-h100-80gb"), 1)], "h100-queued", 1),
        ([(requiring("cloud.google.com/gke-accelerator", "NotIn", "nvidia-l4"), 1)], "h100-queued", 1),
        ([(with_init_container(), 2)], "h100-queued", 1),
        ([(with_init_container(restartPolicy="Always"), 2)], "h100-queued", 2),
    ],
)
def test_pods_are_packed_onto_new_nodes(pod_sets, pool, nodes):
    world = World()
    world.request(*pod_sets)
    world.run(60)
    assert [vm.pool.name for vm in world.vms()] == [pool] * nodes


@pytest.mark.parametrize(
    ("settings", "pod_sets", "reason", "message"),
    [
        ({}, [(pod_spec(tolerations=[]), 1)], UNSCHEDULABLE, "untolerated taint {nvidia.com/gpu: present}"),
        ({}, [(pod_spec(L4, {"nvidia.com/gpu": "2"}), 1)], UNSCHEDULABLE, "Insufficient nvidia.com/gpu"),
        ({}, [(pod_spec(L4, {"example.com/nic": "1"}), 1)], UNSCHEDULABLE, "Insufficient example.com/nic"),
        ({}, [(pod_spec(L4, {"cpu": "1e999"}), 1)], UNSCHEDULABLE, "Insufficient cpu"),
        ({}, [(requiring("example.com/rack", "Exists"), 1)], UNSCHEDULABLE, "didn't match"),
        (
            {},
            [(pod_spec(), 1), (pod_spec(H100), 1)],
            UNSCHEDULABLE,
            "Predicate checking errors: h100-queued (",
        ),
        (
            {},
            [(pod_spec({**L4, ZONE: f"us-central1-{letter}"}), 1) for letter in "ab"],
            "ProvisioningRequestSingleZoneInfeasible",
            "affected nodepools: l4-queued",
        ),
        (
            {},
            [(pod_spec(), 2**31 - 1)],
            "NodepoolSizeReached",
            "Max nodepool size reached, affected nodepools",
        ),
        ({}, [(pod_spec(V6E, FOUR_CHIPS), 8)], "NodepoolSizeReached", "v6e-0, v6e-1, v6e-2, v6e-3"),
        (
            {"pools": (NodePool("big", max_nodes=5000, accelerator="nvidia-l4"),)},
            [(pod_spec(), 1001)],
            "NodepoolSizeReached",
            "big",
        ),
        ({"max_cluster_nodes": 4}, [(pod_spec(), 2)], "ClusterNodeLimitExceeded", "Max cluster size reached"),
        (
            {"pools": (NodePool("bulk", accelerator="nvidia-l4", bulk=True, run_seconds=3600),)},
            [(pod_spec(), 1)],
            UNSCHEDULABLE,
            "shorter run duration",
        ),
        (
            {"pools": ()},
            [(pod_spec(), 1)],
            "NoQueuedNodepoolAvailable",
            "No nodepool with QueuedProvisioning",
        ),
    ],
)
def test_an_unplaceable_request_waits_two_minutes_and_fails(settings, pod_sets, reason, message):
    world = World(**settings)
    request = world.request(*pod_sets)
    world.run(110)
    assert list(request.conditions) == ["Accepted"]
    # A pool with too little room is not named until the request fails.
    shown = (UNSCHEDULABLE, NO_POOL) if reason == "NodepoolSizeReached" else (reason,)
    assert states(request.conditions.values())["Accepted"] in [f"False/{each}" for each in shown]
    world.run(10)
    assert request.conditions["Failed"]["reason"] == reason
    assert message in request.conditions["Failed"]["message"]


def test_obtainability_needs_room_for_a_copy_in_each_zone():
    world = World()
    request = world.request((pod_spec(), 101), capacitySearchStrategy="OBTAINABILITY")
    world.run(20)
    assert request.conditions["Accepted"]["reason"] == "CannotExecuteObtainabilityStrategy"
    assert request.conditions["Accepted"]["message"] == (
        "Could not execute OBTAINABILITY capacitySearchStrategy in nodepool l4-queued. max node group size reached"
    )


def failure_of(world, *pod_sets):
    request = world.request(*pod_sets)
    world.run(130)
    return request.conditions["Failed"]["reason"], request.conditions["Failed"]["message"]


def test_a_full_pool_is_blamed_even_if_the_pods_could_never_use_it():
    world = World(stocked_out=True)
    world.request((pod_spec(V6E, FOUR_CHIPS), 4))
    world.run(20)
    misspelt = pod_spec({"cloud.google.com/gke-accelerator": "nvidia-14"})
    assert failure_of(world, (misspelt, 1)) == (
        "NodepoolSizeReached",
        "Max nodepool size reached, affected nodepools: v6e-0",
    )


def test_backoff_hides_that_a_pool_is_full_and_outranks_pods_that_do_not_fit():
    world = World(pools=(NodePool("tiny", max_nodes=1, accelerator="nvidia-l4"), NodePool("cpu")))
    world.request()
    world.run(20)
    world.cloud.queued._backoff.fail("tiny", "us-central1-a", world.now)
    assert failure_of(world)[0] == "NodepoolInBackoff"


def test_a_message_lists_ten_pools_at_most():
    world = World(pools=tuple(NodePool(f"p{index:02}", max_nodes=0) for index in range(12)))
    assert failure_of(world)[1].endswith("p08, p09, ...")


L4_POOL, SLICE = NodePool("l4", accelerator="nvidia-l4"), NodePool.tpu_slice("slice")


@pytest.mark.parametrize(
    ("pools", "pod_set", "reason"),
    [
        ([replace(L4_POOL, status="PROVISIONING")], (pod_spec(), 1), NO_POOL),
        ([replace(L4_POOL, status="STOPPING"), SLICE], (pod_spec(), 1), UNSCHEDULABLE),
        ([replace(L4_POOL, status="RECONCILING")], (pod_spec(), 1), None),
        ([replace(SLICE, status="RECONCILING")], (pod_spec(V6E, FOUR_CHIPS), 4), NO_POOL),
    ],
)
def test_a_pool_that_gke_is_working_on_is_left_out_without_a_word(pools, pod_set, reason):
    world = World(pools=tuple(pools))
    request = world.request(pod_set)
    world.run(130)
    assert request.conditions.get("Failed", {}).get("reason") == reason


def test_a_request_that_selects_a_pool_and_zone_joins_that_instance_group():
    twin = NodePool("twin", zones=("us-central1-a", "us-central1-b"), accelerator="nvidia-l4")
    world = World(pools=(L4_POOL, twin))
    there = pod_spec({**L4, ZONE: "us-central1-b", "cloud.google.com/gke-nodepool": "twin"})
    first = world.request((there, 3))
    world.run(60)
    second = world.request((there, 1))
    world.run(60)
    assert (
        first.details["NodeGroupName"]
        == second.details["NodeGroupName"]
        == twin.instance_group("us-central1-b")
    )
    assert len({(vm.request_name, vm.ends_at) for vm in world.vms()}) == 2


def test_each_slice_takes_a_pool_even_while_it_is_queued():
    world = World(stocked_out=True)
    requests = [world.request((pod_spec(V6E, FOUR_CHIPS), 4)) for _ in range(5)]
    world.run(120)
    assert [r.details.get("NodePoolName") for r in requests] == ["v6e-0", "v6e-1", "v6e-2", "v6e-3", None]
    assert requests[-1].conditions["Failed"]["reason"] == "NodepoolSizeReached"


@pytest.mark.parametrize(("round_up", "nodes"), [(True, 4), (False, 0)])
def test_part_of_a_slice(round_up, nodes):
    world = World(round_up_slices=round_up)
    request = world.request((pod_spec(V6E, FOUR_CHIPS), 2))
    world.run(60)
    assert (len(world.vms()), request.has("Failed")) == (nodes, not round_up)


@pytest.mark.parametrize(
    ("failures", "ends_at"),
    [([0], 300), ([0, 0], 300), ([0, 400], 1000), ([0, 2000, 4000, 6000], 7800), ([0, 11_000], 11_300)],
)
def test_backoff_doubles_up_to_a_limit_and_resets(failures, ends_at):
    backoff = Backoff(GkeSettings(speed=1))
    for at in failures:
        backoff.fail("pool", "a", at)
    assert backoff.holds("pool", "a", ends_at - 1)
    assert not backoff.holds("pool", "a", ends_at)
    assert not backoff.holds("pool", "b", ends_at - 1)
