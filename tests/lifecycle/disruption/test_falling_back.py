"""A waiting job and the reservation that comes before flex-start in its queue."""

import pytest

from admission.kube.resources import CLUSTER_QUEUES, RESOURCE_FLAVORS
from tests.support import builders
from tests.support.builders import CHECK, GPU_LABEL
from tests.support.running_jobs import DAY, HOUR

GPU = "nvidia.com/gpu"
ON_FLEX_START = {"main": "flex"}
JOB_GPUS = 16


def set_room(scene, gpus):
    reserved = [{"name": "reserved", "resources": [{"name": GPU, "total": str(64 - gpus)}]}]
    scene.store.patch(CLUSTER_QUEUES, "queue", {"status": {"flavorsReservation": reserved}})


def stocked_out(stage, *, policy=None, order=("reserved", "flex"), **reservation):
    scene = stage(policy={"fallBack": {}} if policy is None else policy)
    scene.gke.in_stock = False
    scene.store.create(RESOURCE_FLAVORS, builders.flavor("flex"))
    scene.store.create(RESOURCE_FLAVORS, {"metadata": {"name": "reserved"}, "spec": reservation})
    flavors = [{"name": name, "resources": [{"name": GPU, "nominalQuota": 64}]} for name in order]
    checks = {"admissionChecks": [{"name": CHECK, "onFlavors": ["flex"]}]}
    spec = {"resourceGroups": [{"flavors": flavors}], "admissionChecksStrategy": checks}
    scene.store.create(CLUSTER_QUEUES, {"metadata": {"name": "queue"}, "spec": spec})
    set_room(scene, 0)
    return scene


@pytest.mark.parametrize(
    ("options", "room", "evictions"),
    [
        pytest.param({}, JOB_GPUS, 1, id="room"),
        pytest.param({}, JOB_GPUS - 1, 0, id="too little room"),
        pytest.param({"policy": {}}, JOB_GPUS, 0, id="not opted in"),
        pytest.param({"order": ("flex", "reserved")}, JOB_GPUS, 0, id="a later flavor"),
        pytest.param({"nodeLabels": {GPU_LABEL: builders.A100}}, JOB_GPUS, 0, id="other accelerators"),
        pytest.param({"nodeTaints": [{"key": "k", "effect": "NoSchedule"}]}, JOB_GPUS, 0, id="a taint"),
    ],
)
def test_a_job_is_requeued_only_for_an_earlier_flavor_that_it_fits(stage, options, room, evictions):
    scene = stocked_out(stage, **options)
    job = scene.launch(flavors=ON_FLEX_START)
    scene.run(HOUR)
    set_room(scene, room)
    scene.run()

    assert job.evictions == evictions


def test_wrong_guesses_grow_rarer_and_never_cost_the_request(stage):
    scene = stocked_out(stage)
    set_room(scene, JOB_GPUS)
    job = scene.launch(flavors=ON_FLEX_START)

    scene.run_to(300 + 600 + 1200 + 60)
    assert job.evictions == 3
    scene.run_to(DAY)
    assert job.evictions == 4 + (DAY - 4500) // 4800
    scene.gke.restock()
    scene.run()

    assert (job.running, scene.gke.made) == (True, 1)


def test_the_request_is_given_up_if_kueue_has_no_quota_by_the_idle_deadline(stage):
    scene = stocked_out(stage)
    job = scene.launch(flavors=ON_FLEX_START)
    scene.run(HOUR)
    scene.kueue.has_quota = False
    set_room(scene, JOB_GPUS)

    scene.run(6 * HOUR - 10)
    assert len(job.requests) == 1
    scene.run(120)
    scene.assert_nothing_held()


def test_room_for_one_job_does_not_requeue_all_that_wait(stage):
    scene = stocked_out(stage)
    jobs = [scene.launch(f"job-{index}", flavors=ON_FLEX_START) for index in range(5)]
    scene.run(HOUR)
    scene.kueue.has_quota = False
    set_room(scene, JOB_GPUS)
    scene.run()
    (first,) = (job for job in jobs if job.evictions)

    scene.kueue.admit_elsewhere(first)
    set_room(scene, 0)
    scene.run(HOUR)

    assert sum(job.evictions for job in jobs) == 1
    assert len(scene.gke.queued) == 4


def too_large_to_fall_back(scene, name, **spec):
    return scene.launch(name, builders.pod_set(count=4), flavors=ON_FLEX_START, **spec)


def test_a_job_falls_back_while_a_more_urgent_one_waits_for_a_slot(stage):
    scene = stocked_out(stage)
    scene.edit_quota(limit=1)
    job = scene.launch(flavors=ON_FLEX_START)
    scene.run()
    too_large_to_fall_back(scene, "urgent", priority=1000)
    scene.run(HOUR)
    set_room(scene, JOB_GPUS)
    scene.run()

    assert job.evictions == 1


def test_waiting_for_a_turn_to_fall_back_does_not_cost_the_place_in_line_for_a_slot(stage):
    scene = stocked_out(stage)
    scene.edit_quota(limit=2)
    first = scene.launch("first", flavors=ON_FLEX_START)
    holder = too_large_to_fall_back(scene, "holder")
    scene.run(60)
    second = scene.launch("second", flavors=ON_FLEX_START)
    scene.run()
    younger = too_large_to_fall_back(scene, "younger")
    scene.kueue.has_quota = False
    set_room(scene, JOB_GPUS)
    scene.run(600)
    assert (first.evictions, second.evictions) == (1, 0)

    scene.gke.deliver(holder.request)
    scene.run()

    assert (len(second.requests), len(younger.requests)) == (1, 0)
