"""How nodes come without a request, and how they go: at their end, unneeded, or recycled."""

from dataclasses import replace

import pytest

from admission.sandbox.gke import NodePool
from tests.support.gke_builders import FOUR_CHIPS, V6E, World, pod_spec

FLEX = NodePool("flex", "flex-start", accelerator="nvidia-l4")
ANY_TPU = pod_spec({}, FOUR_CHIPS)


@pytest.mark.parametrize(
    ("settings", "real_seconds"), [({}, 3600), ({"speed": 60}, 60), ({"node_life_seconds": 90}, 90)]
)
def test_a_vm_ends_on_time(settings, real_seconds):
    world = World(time_to_capacity_seconds=0, unneeded_seconds=10**6, **settings)
    world.request(maxRunDurationSeconds="3600")
    world.run(30)
    world.run(real_seconds - 10)
    assert world.vms()
    world.run(10)
    assert not world.vms()


def provisioned(*pod_sets, **settings):
    world = World(**settings)
    request = world.request(*pod_sets)
    world.run(50)
    assert request.has("Provisioned")
    return world, request


@pytest.mark.parametrize("unneeded_seconds", [60, 600])
def test_empty_nodes_go_when_the_booking_ends_and_busy_or_held_ones_stay(unneeded_seconds):
    world, _ = provisioned((pod_spec(), 3), unneeded_seconds=unneeded_seconds)
    busy, held, _ = world.vms()
    world.pod(pod_spec(), busy.name)
    world.held.add(held.name)
    world.run(590)
    assert len(world.vms()) == 3
    world.run(20)
    assert world.vms() == [busy, held]


def test_deleting_a_request_ends_the_protection_of_its_nodes():
    world, request = provisioned(unneeded_seconds=60)
    world.delete(request)
    world.run(70)
    assert not world.vms()


def busy(*pod_sets, **settings):
    world, request = provisioned(*pod_sets, **settings)
    for vm in world.vms():
        world.pod(pod_spec(), vm.name)
    return world, request


@pytest.mark.parametrize(
    ("pod_set", "held", "partitioned", "left"),
    [
        ((pod_spec(), 4), False, False, 3),
        ((pod_spec(), 4), True, False, 4),
        ((pod_spec(), 4), False, True, 4),
        ((pod_spec(V6E, FOUR_CHIPS), 4), False, False, 0),
    ],
)
def test_the_autoscaler_removes_a_silent_node_and_nothing_replaces_it(pod_set, held, partitioned, left):
    world, request = busy(pod_set)
    vm = world.vms()[1]
    vm.silent_since, world.compute.partitioned = world.now, partitioned
    if held:
        world.held.add(vm.name)
    world.run(1190)
    assert len(world.vms()) == 4
    world.run(600)
    assert len(world.vms()) == left
    assert set(request.conditions) == {"Accepted", "Provisioned", "BookingExpired"}


def test_maintenance_stops_a_vm_at_its_time_and_restarts_it():
    world, _ = busy(maintenance_seconds=300)
    [vm] = world.vms()
    vm.schedule_maintenance(int(world.now) + 100)
    world.run(90)
    assert not world.compute.is_silent(vm)
    world.run(300)
    assert world.compute.is_silent(vm)
    assert vm.labels["cloud.google.com/scheduled-maintenance-time"] == "1800000150"
    world.run(10)
    assert not world.compute.is_silent(vm)
    assert (vm.restarted_at, vm.labels["cloud.google.com/scheduled-maintenance-time"]) == (world.now, None)


def test_one_pod_keeps_a_whole_slice():
    world, _ = provisioned((pod_spec(V6E, FOUR_CHIPS), 4))
    world.pod(pod_spec(V6E, FOUR_CHIPS), world.vms()[2].name)
    world.run(1000)
    assert len(world.vms()) == 4


@pytest.mark.parametrize(
    ("pool", "spec", "pods", "slots", "nodes"),
    [
        (FLEX, pod_spec(), 3, 3, 3),
        (FLEX, pod_spec(), 60, 50, 60),
        (replace(FLEX, max_nodes=2), pod_spec(), 3, 2, 2),
        (replace(FLEX, accelerators_per_node=8), pod_spec(), 9, 2, 2),
        (replace(FLEX, bulk=True), pod_spec(), 3, 0, 3),
        (
            replace(FLEX, accelerator="tpu-v6e-slice", accelerators_per_node=4, tpu_topology="2x2"),
            ANY_TPU,
            3,
            0,
            3,
        ),
        (NodePool.tpu_slice("slice", mode="flex-start"), ANY_TPU, 1, 1, 4),
        (replace(FLEX, mode="queued"), pod_spec(tolerations=[{"operator": "Exists"}]), 1, 0, 0),
    ],
)
def test_unschedulable_pods_bring_nodes(pool, spec, pods, slots, nodes):
    world = World(pools=(pool,))
    for _ in range(pods):
        world.pod(spec)
    world.run(10)
    assert world.record.active_resize_requests == slots
    world.run(100)
    assert (len(world.vms()), world.record.active_resize_requests) == (nodes, 0)


def test_a_pod_that_consumes_a_request_brings_no_node():
    world = World(pools=(FLEX,))
    annotations = {
        "cluster-autoscaler.kubernetes.io/consume-provisioning-request": "train",
        "cluster-autoscaler.kubernetes.io/provisioning-class-name": "queued-provisioning.gke.io",
    }
    world.pod(pod_spec(), annotations=annotations)
    world.run(100)
    assert not world.vms()


def test_plain_flex_start_overflows_the_quota_and_gives_up_after_fifteen_minutes():
    world = World(pools=(FLEX,), quota_limit=2, stocked_out=True)
    for _ in range(3):
        world.pod(pod_spec())
    world.run(300)
    assert len(world.record.overflows) == 1
    world.run(600)
    assert not world.record.cancels
    world.run(10)
    assert (len(world.record.cancels), world.record.active_resize_requests) == (2, 0)


def about_to_be_recycled(**settings):
    world = World(pools=(replace(FLEX, run_seconds=3600, recycle_lead_seconds=1000),), **settings)
    pod = world.pod(pod_spec())
    world.run(40)
    [vm] = world.vms()
    pod["spec"]["nodeName"] = vm.name
    world.run(2600)
    assert not vm.recycling_since
    return world, vm, pod


def test_recycling_drains_a_node_only_once_its_replacement_is_up():
    world, old, pod = about_to_be_recycled(time_to_capacity_seconds=30)
    world.run(40)
    assert old.recycling_since
    assert (world.record.active_resize_requests, world.evicted) == (1, [])
    world.run(20)
    assert world.evicted == [pod]
    world.pods.remove(pod)
    world.run(10)
    assert world.record.recycled_nodes == [old.name]
    assert len(world.vms()) == 1


@pytest.mark.parametrize(
    "opt_out",
    [
        lambda world, vm, _: world.cordoned.add(vm.name),
        lambda world, vm, _: world.held.add(vm.name),
        lambda _, __, pod: pod["metadata"]["annotations"].update(
            {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}
        ),
    ],
    ids=["cordoned", "scale-down-disabled", "not safe to evict"],
)
def test_recycling_passes_over(opt_out):
    world, vm, pod = about_to_be_recycled()
    opt_out(world, vm, pod)
    world.run(100)
    assert (vm.recycling_since, world.vms()) == (None, [vm])


def test_a_candidate_with_no_replacement_is_dropped_picked_again_and_ends_on_time():
    world, vm, _ = about_to_be_recycled(recycling_replacements=False)
    world.run(610)
    assert not vm.recycling_since
    world.run(60)
    assert vm.recycling_since
    world.run(330)
    assert (world.vms(), world.evicted) == ([], [])
