"""A queued request's life: its conditions, its slots and its end."""

import pytest

from admission.sandbox.gke import NodePool, wire
from admission.sandbox.gke.compute import AcceleratorQuota, Problem
from admission.sandbox.gke.queued import Fault
from tests.support.gke_builders import FOUR_CHIPS, H100, L4, V6E, World, pod_spec, request_object, states

EVERY_ZONE = {"capacitySearchStrategy": "OBTAINABILITY"}
ON_H100 = (pod_spec(H100), 1)


def state(request):
    return states(request.conditions.values())


def test_the_resize_request_name_matches_googles_vector():
    assert wire.resize_request_name("default", "acc-provisioned") == (
        "gke-default-acc-provisioned-408ac6c1e929cc97"
    )


def test_each_step_is_published_in_order():
    world = World(stocked_out=True)
    request = world.request(name="train", maxRunDurationSeconds="3600")
    world.run(60)
    world.settings.stocked_out = False
    world.run(3600)
    assert not request.has("CapacityRevoked")
    world.run(10)

    queued = {"Accepted": "True/SuccessfullyQueued"}
    provisioned = {**queued, "Provisioned": "True/Provisioned"}
    expired = {**provisioned, "BookingExpired": "True/BookingExpired"}
    assert [(states(s["conditions"]), "provisioningClassDetails" in s) for s in request.unwritten] == [
        ({"Accepted": "False/NotAccepted"}, False),
        ({"Accepted": "False/NotAccepted"}, True),
        (queued, True),
        ({**queued, "Provisioned": "False/ResourcePoolExhausted"}, True),
        (provisioned, True),
        (expired, True),
        ({**expired, "CapacityRevoked": "True/CapacityRevoked"}, True),
    ]
    assert request.details == {
        "ResizeRequestName": wire.resize_request_name("team", "train"),
        "ProvisioningMode": "resize_request",
        "NodeGroupName": "gke-sandbox-l4-queued-us-central1-a-grp",
        "SelectedZone": "us-central1-a",
        "NodePoolName": "l4-queued",
        "AcceleratorType": "nvidia-l4",
        "NodePoolAutoProvisioned": "false",
        "PodTemplateName": "train-0",
    }


@pytest.mark.parametrize(
    ("settings", "pod_sets", "arguments", "reason"),
    [
        ({}, [], {"maxRunDurationSeconds": "1h"}, "InvalidArgumentMaxRunDurationParseError"),
        ({}, [], {"maxRunDurationSeconds": "1_000"}, "InvalidArgumentMaxRunDurationParseError"),
        ({}, [], {"maxRunDurationSeconds": "599"}, "InvalidArgument"),
        ({}, [], {"maxRunDurationSeconds": "604801"}, "InvalidArgument"),
        ({}, [], {"name": "train.v2"}, "InvalidArgument"),
        ({"multiple_pod_sets": False}, [ON_H100] * 2, {}, "MultiplePodSetsUnsupported"),
        ({"obtainability": False}, [], EVERY_ZONE, "ObtainabilityStrategyUnsupported"),
        (
            {},
            [(pod_spec({**L4, "topology.kubernetes.io/zone": "us-central1-a"}), 1)],
            EVERY_ZONE,
            "ObtainabilityStrategyAndZoneIncompatible",
        ),
    ],
)
def test_an_invalid_request_fails_at_once_and_harms_no_other(settings, pod_sets, arguments, reason):
    world = World(**settings)
    request = world.request(*pod_sets, **arguments)
    world.run(20)
    assert state(request) == {"Accepted": "False/NotAccepted", "Failed": f"True/{reason}"}
    other = world.request()
    world.run(20)
    assert other.details["SelectedZone"] == "us-central1-a"


@pytest.mark.parametrize(("arrives_after", "outcome"), [(100, "Provisioned"), (130, "Failed")])
def test_a_missing_template_is_awaited_for_two_minutes(arrives_after, outcome):
    world = World()
    request = world.request()
    templates, world.templates = world.templates, {}
    world.run(arrives_after)
    assert state(request)["Accepted"] == "False/MissingPodTemplates"
    world.templates = templates
    world.run(60)
    assert request.has(outcome)


@pytest.mark.parametrize(("value", "fails"), [("100", True), ("300", False), ("0", False), ("soon", False)])
def test_valid_until(value, fails):
    world = World(stocked_out=True)
    request = world.request(ValidUntilSeconds=value)
    world.run(200)
    assert state(request).get("Failed") == ("True/WaitTimeExceeded" if fails else None)
    assert world.record.active_resize_requests == (0 if fails else 1)


@pytest.mark.parametrize(("pod_set", "fails"), [(ON_H100, True), ((pod_spec(V6E, FOUR_CHIPS), 4), False)])
def test_only_a_tpu_request_stays_queued_for_more_than_fourteen_days(pod_set, fails):
    world = World(stocked_out=True)
    request = world.request(pod_set)
    world.run(20)
    world.now += 14 * 86_400 - 20
    world.run(10)
    assert request.waiting
    world.run(10)
    assert state(request).get("Failed") == ("True/WaitTimeExceeded" if fails else None)
    assert world.record.active_resize_requests == (0 if fails else 1)


def test_a_stock_out_can_read_as_an_invalid_reservation():
    world = World(stocked_out=True, stock_outs_fail=True)
    request = world.request()
    world.run(30)
    assert state(request)["Failed"] == "True/InvalidReservation"
    assert "does not currently have sufficient capacity" in request.conditions["Failed"]["message"]


def test_bulk_vms_outlive_the_revocation_of_a_shorter_request():
    world = World(pools=(NodePool("bulk", accelerator="nvidia-l4", bulk=True, run_seconds=3600),))
    request = world.request(maxRunDurationSeconds="1200")
    world.run(60)
    world.pod(pod_spec(), world.vms()[0].name)
    world.run(1300)
    assert request.has("CapacityRevoked")
    assert len(world.vms()) == 1
    world.run(2300)
    assert not world.vms()


def test_an_overflow_fails_the_request_and_backs_off_the_pool():
    world = World(quota_limit=3, unseen_slots=2, stocked_out=True)
    fits, *overflowing = (world.request(ON_H100) for _ in range(3))
    world.run(20)
    assert fits.has("Accepted")
    assert [request.conditions["Failed"]["message"] for request in overflowing] == [
        "Quota 'ACTIVE_RESIZE_REQUESTS' exceeded.  Limit: 3.0 in region us-central1."
    ] * 2
    assert (len(world.record.overflows), world.record.peak_resize_requests) == (2, 1)

    world.settings.unseen_slots = 0
    too_soon = world.request(ON_H100)
    world.run(300)
    assert state(too_soon)["Failed"] == "True/NodepoolInBackoff"
    later = world.request(ON_H100)
    world.run(20)
    assert later.has("Accepted")


def test_a_slot_is_held_only_while_queued():
    world = World(stocked_out=True)
    requests = [world.request((pod_spec(), 4)) for _ in range(3)]
    world.run(60)
    assert world.record.active_resize_requests == 3
    world.compute.releases = 2
    world.run(10)
    assert [request.has("Provisioned") for request in requests] == [True, True, False]
    assert (world.record.active_resize_requests, len(world.vms())) == (1, 8)


def test_obtainability_queues_in_every_zone_and_the_first_wins():
    world = World()
    request = world.request(**EVERY_ZONE)
    world.run(20)
    assert request.details["CommittedZones"] == "us-central1-a,us-central1-b,us-central1-c"
    assert "SelectedZone" not in request.details
    assert world.record.active_resize_requests == 3
    world.run(60)
    assert [vm.zone for vm in world.vms()] == [request.details["SelectedZone"]]
    assert (world.record.active_resize_requests, len(world.record.cancels)) == (0, 2)


def test_obtainability_hides_an_overflow_for_ten_minutes():
    world = World(quota_limit=0)
    request = world.request(**EVERY_ZONE)
    world.run(600)
    assert state(request) == {"Accepted": "False/NotAccepted"}
    world.run(40)
    assert state(request)["Failed"] == "True/MissingResizeRequest"


def test_an_unknown_strategy_never_leaves_accepted():
    world = World()
    request = world.request(capacitySearchStrategy="obtainability")
    world.run(600)
    assert state(request) == {"Accepted": "True/SuccessfullyQueued"}


def test_a_bulk_pool_takes_no_slot():
    world = World(quota_limit=0, pools=(NodePool("bulk", accelerator="nvidia-l4", bulk=True),))
    request = world.request()
    world.run(60)
    assert request.has("Provisioned")
    assert request.details["ProvisioningMode"] == "bulk_mig"
    assert "ResizeRequestName" not in request.details
    assert [vm.request_name for vm in world.vms()] == [request.resize_name]


@pytest.mark.parametrize(("waits", "kind"), [(False, "Failed"), (True, "Provisioned")])
def test_an_accelerator_quota(waits, kind):
    world = World()
    world.compute.accelerator_quotas["nvidia-h100-80gb"] = AcceleratorQuota(15, waits)
    fits, over, other_type = world.request(ON_H100), world.request(ON_H100), world.request()
    world.run(100)
    assert fits.has("Provisioned")
    assert other_type.has("Provisioned")
    assert state(over)[kind] == f"{not waits}/QuotaExceeded"
    assert "NVIDIA_H100_80GB_GPUS" in over.conditions[kind]["message"]
    assert not world.record.overflows


def test_a_deleted_request_holds_its_slot_and_its_name_for_a_while():
    world = World(stocked_out=True)
    first = world.request(name="train")
    world.run(20)
    world.delete(first)
    second = world.request(name="train")
    world.run(10)
    assert world.record.active_resize_requests == 1
    world.run(10)
    assert (world.record.active_resize_requests, len(world.record.cancels)) == (0, 1)
    assert not second.conditions
    world.run(20)
    assert second.has("Accepted")


def test_a_request_with_a_foreign_condition_is_abandoned():
    world = World(stocked_out=True)
    request = world.request()
    world.run(20)
    edited = request_object(request.name, request.namespace, [1], {})
    edited["metadata"]["uid"] = request.uid
    edited["status"] = {"conditions": [{"type": "Mine", "status": "True"}]}
    world.cloud.queued.observe(edited, world.now)
    world.run(20)
    assert [cancel.name for cancel in world.record.cancels] == [request.resize_name]


@pytest.mark.parametrize("after_acceptance", [False, True])
def test_a_staged_fault_strikes_only_as_often_and_where_it_was_told(after_acceptance):
    world = World()
    world.cloud.queued.faults.append(Fault(Problem("InternalError", "oops"), 1, "team", after_acceptance))
    requests = [world.request(namespace=namespace) for namespace in ("other", "team", "team")]
    world.run(60)
    assert [state(request).get("Failed") for request in requests] == [None, "True/InternalError", None]
    assert requests[1].has("Accepted") == after_acceptance


def test_a_pass_does_a_limited_amount_of_work():
    world = World(stocked_out=True)
    requests = [world.request() for _ in range(30)]
    world.run(10)
    assert sum(bool(request.conditions) for request in requests) == 10
    world.run(10)
    assert sum(request.has("Accepted") for request in requests) == 5
    world.run(100)
    world.settings.stocked_out = False
    world.run(10)
    assert sum(request.has("Provisioned") for request in requests) == 10


@pytest.mark.parametrize("blocks", [True, False])
def test_an_unplaceable_request_holds_up_its_own_shard(blocks):
    world = World(unplaceable_blocks_shard=blocks)
    world.request((pod_spec(), 5000))
    behind, elsewhere = world.request(), world.request(ON_H100)
    world.run(100)
    assert (behind.has("Accepted"), elsewhere.has("Accepted")) == (not blocks, True)
    world.run(50)
    assert behind.has("Accepted")


def test_a_failed_request_is_deleted_after_seven_days():
    world = World()
    request = world.request(maxRunDurationSeconds="1")
    world.run(20)
    assert world.cloud.queued.expired(world.now + 604_799) == []
    assert world.cloud.queued.expired(world.now + 604_800) == [request]
