"""What a job keeps, and where it stands in line, between one quota reservation and the next."""

import pytest

from admission.kube.resources import CAPACITY_CLAIMS, PODS, PROVISIONING_REQUESTS
from tests.support.builders import NAMESPACE
from tests.support.memory_api import ApiError
from tests.support.running_jobs import DAY, FIRST_END, HOUR, NO_SCALE_DOWN

SPARES = "flexkeeper.dev/spare-nodes"


@pytest.mark.parametrize("how", ["failed", "deleted with its nodes"])
def test_good_nodes_are_not_given_up_for_a_successor_that_has_failed(stage, how):
    scene = stage("Requeue", recycling={"leadTimeSeconds": DAY})
    job = scene.launch()
    scene.run_to(FIRST_END - DAY + 200)
    old = job.nodes
    scene.kueue.has_quota = scene.gke.in_stock = False
    scene.run_until(lambda: not job.running, step=5)
    scene.run(30)
    name = job.status.successor.requests[0].name
    if how == "failed":
        scene.gke.fail(scene.store.get(PROVISIONING_REQUESTS, name, NAMESPACE), "ProvisioningFailed")
    else:
        scene.store.delete(PROVISIONING_REQUESTS, name, NAMESPACE)
    for node in scene.gke.nodes - old:
        scene.lose(node)
    scene.run(HOUR / 2)
    scene.kueue.has_quota = True
    scene.kueue.reserve(job)
    scene.run(600)
    assert (job.running, scene.gke.nodes) == (True, old)


@pytest.mark.parametrize("how", ["claims refused", "admitted without our check"])
def test_the_earlier_claim_of_a_grown_job_is_released_when_the_job_ends(stage, how):
    scene = stage()
    old = scene.launch(elastic=True, annotations={SPARES: "1"})
    scene.run(HOUR)
    old.update_of("main")
    if how == "claims refused":
        scene.network.refusals[CAPACITY_CLAIMS] = ApiError(403, "Forbidden", "no")
    else:
        scene.kueue.has_quota = False
    new = scene.grow(old, main=3)
    new._updates = old._updates
    if how != "claims refused":
        scene.kueue.admit_elsewhere(new)
    scene.run(600)
    new.runs[-1].stopped = scene.elapsed
    scene.kueue.finish(new)
    scene.run(5)
    for pod in new.pods:
        scene.store.patch(PODS, pod["metadata"]["name"], {"status": {"phase": "Failed"}}, NAMESPACE)
    scene.run(60)
    scene.network.refusals.clear()
    scene.run(2 * DAY)
    pinned = [node for node in scene.marked_nodes if NO_SCALE_DOWN in node["metadata"]["annotations"]]
    assert (old.status.phase, len(pinned)) == ("Released", 0)


def test_a_preempted_job_waits_until_its_spare_fits_under_the_cap(stage):
    scene = stage(quota={"extraAccelerators": {"default": 8}})
    first = scene.launch("a", annotations={SPARES: "1"})
    scene.run(HOUR)
    scene.kueue.evict(first, requeue=False)
    scene.run(HOUR)
    scene.launch("b", annotations={SPARES: "1"})
    scene.run(HOUR)
    scene.kueue.reserve(first)
    scene.run(HOUR)
    busy = {pod["spec"].get("nodeName") for pod in scene.store.all(PODS)}
    assert len(scene.gke.nodes - busy) == 1


def test_a_successor_waits_max_idle_seconds_for_quota_after_a_long_grace(stage):
    policy = {"holdSeconds": 1800, "repair": {"maxIdleSeconds": 1800}}
    scene = stage("Requeue", recycling={"leadTimeSeconds": 3 * HOUR, "graceSeconds": HOUR}, policy=policy)
    job = scene.launch()
    scene.run_to(FIRST_END - 3 * HOUR + 600)
    successor = job.status.successor.requests[0].name
    scene.kueue.has_quota = scene.gke.in_stock = False
    scene.run_until(lambda: not job.running, step=10)
    scene.run(300)
    assert successor in [each["metadata"]["name"] for each in job.requests]


def test_a_preempted_job_does_not_take_the_slot_of_a_job_of_higher_priority(stage):
    scene = stage(limit=1)
    low = scene.launch("low", priority=0)
    scene.run(HOUR)
    scene.kueue.evict(low, requeue=False)
    scene.gke.in_stock = False
    high = scene.launch("high", priority=1000)
    scene.run(HOUR)
    name = high.request["metadata"]["name"]
    scene.kueue.reserve(low)
    scene.run(HOUR)
    assert [each["metadata"]["name"] for each in high.requests] == [name]
