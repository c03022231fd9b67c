"""Elastic jobs, whose Workload Kueue replaces each time that they grow."""

import pytest

from admission.kube.client import ApiError
from admission.kube.resources import NODES, POD_TEMPLATES, PODS, PROVISIONING_REQUESTS
from tests.support import builders
from tests.support.running_jobs import CONSUME, DAY, DUE, FIRST_END, GRACE, HOUR, TrainingSimulation, seconds

CAPACITY = "flexkeeper.dev/capacity"


@pytest.fixture
def scene():
    with TrainingSimulation() as scene:
        yield scene


def started(scene, *pod_sets, **annotations):
    job = scene.launch("job", *pod_sets, elastic=True, annotations=annotations)
    scene.run_to(DAY)
    assert job.whole
    return job


def asked(scene):
    return [request["spec"]["podSets"][0]["count"] for request in scene.store.all(PROVISIONING_REQUESTS)]


@pytest.mark.parametrize("renew", ["true", "false"])
def test_growth_asks_for_the_added_nodes_and_is_ready_only_when_they_have_come(scene, renew):
    old = started(scene, **{"flexkeeper.dev/renew": renew})
    selector, scene.gke.in_stock = old.update_of("main")["nodeSelector"], False
    job = scene.grow(old, main=3)
    scene.run(HOUR)
    assert (asked(scene), job.check["state"], job.status.reason) == ([2, 1], "Pending", "Growing")
    assert not any(
        CAPACITY in each["template"]["spec"]["nodeSelector"] for each in scene.store.all(POD_TEMPLATES)
    )
    assert abs(seconds(job.status.expires_at) - FIRST_END) < 2
    assert (old.status.phase, old.status.capacity) == ("Released", None)

    scene.gke.restock()
    scene.run(60)
    assert (job.admitted, job.whole, len(job.nodes), len(job.runs)) == (True, True, 3, 1)
    assert job.update_of("main")["nodeSelector"] == selector
    scene.kueue.finish(job)
    scene.run(60)
    scene.assert_nothing_held()


def test_growing_again_keeps_every_place_in_googles_queue_across_a_restart(scene):
    job = started(scene)
    scene.gke.in_stock = False
    scene.run_to(DUE + 60)
    job = scene.grow(job, main=3)
    scene.run(60)
    queued = {request["metadata"]["uid"] for request in scene.gke.accepted}
    scene.stop()
    job = scene.grow(scene.grow(job, main=4), main=5)
    scene.restart()
    scene.run(60)
    assert queued < {request["metadata"]["uid"] for request in scene.gke.accepted}
    scene.gke.restock()
    scene.run_to(FIRST_END + HOUR)
    assert (job.whole, len(job.nodes), job.killed, job.status.renewals) == (True, 5, [], 1)


def test_a_job_that_waits_to_grow_is_still_warned_and_renewed_with_notice(scene):
    job = started(scene)
    scene.gke.in_stock = False
    job = scene.grow(job, main=3)
    scene.run_to(DUE + 60)
    (successor,) = (each for each in scene.gke.accepted if each["spec"]["podSets"][0]["count"] == 3)
    scene.gke.deliver(successor)
    scene.run(GRACE / 2)
    assert len(job.notices - {None}) == len(job.notices) == 1
    scene.run(GRACE)
    assert (job.whole, len(job.runs), len(job.nodes), asked(scene)) == (True, 2, 3, [3])


def test_parts_of_a_growth_are_held_though_the_job_has_only_just_grown(scene):
    job = scene.grow(started(scene), main=3)
    scene.gke.restock()
    scene.run(300)
    scene.gke.in_stock = False
    for count in (4, 5):
        job = scene.grow(job, main=count)
        scene.run(60)
    scene.run(7 * HOUR)
    for request in scene.gke.accepted:
        scene.gke.deliver(request)
        scene.run(HOUR)
    assert (job.admitted, scene.gke.made) == (True, 4)


def test_growth_that_google_refuses_never_stops_the_job(scene):
    job = started(scene)
    scene.gke.max_nodes, scene.gke.when_full = 2, ("InvalidArgument", "No.")
    job = scene.grow(job, main=3)
    scene.run(DAY)
    assert (job.active, job.running, job.evictions) == (True, True, 0)
    assert "InvalidArgument" in job.status.message


def test_nodes_given_back_are_no_loss_when_the_job_grows_again(scene):
    job = started(scene, builders.pod_set(count=3))
    job.patch({"spec": {"podSets": [builders.pod_set(count=2)]}})
    scene.store.delete(PODS, job.pods[-1]["metadata"]["name"], job.namespace)
    scene.run(HOUR)
    assert len(scene.store.all(NODES)) == 2
    job = scene.grow(job, main=3)
    scene.run(HOUR)
    assert (job.whole, len(job.nodes), len(job.runs), job.events("NodeLost")) == (True, 3, 1, [])


def test_a_ray_group_at_zero_replicas_is_bound_in_advance(scene):
    job = started(scene, builders.pod_set("first"), builders.pod_set("second", 0))
    advance = job.update_of("second")
    assert advance["tolerations"]
    job = scene.grow(job, second=2)
    scene.run(HOUR)
    assert (job.whole, asked(scene), job.update_of("second")["nodeSelector"]) == (
        True,
        [1, 2],
        advance["nodeSelector"],
    )


def test_more_slices_are_requested_one_by_one(scene):
    job = scene.grow(started(scene, builders.tpu_pod_set(count=2, topology="2x2x2")), main=6)
    scene.run(HOUR)
    assert (job.whole, asked(scene), len(job.runs)) == (True, [2, 2, 2], 1)


def test_a_job_that_an_earlier_release_bound_to_one_request_buys_nothing(scene):
    job = started(scene)
    job.patch({"spec": {"podSets": [builders.pod_set(count=2, annotations={CONSUME: "earlier"})]}})
    job = scene.grow(job, main=3)
    scene.run(HOUR)
    assert (job.check["state"], scene.gke.made, job.running) == ("Pending", 1, True)
    assert "Submit it anew" in job.status.message


def test_a_job_that_grows_again_before_its_request_exists_keeps_its_nodes(scene):
    first = started(scene)
    nodes = first.nodes
    scene.network.refusals[POD_TEMPLATES] = ApiError(503, "ServiceUnavailable", "try again")
    second = scene.grow(first, main=3)
    scene.run(5)
    assert asked(scene) == [2]
    third = scene.grow(second, main=4)
    scene.run(5)
    scene.network.refusals.clear()
    scene.run(600)
    assert (third.admitted, third.whole, len(third.nodes), len(third.runs)) == (True, True, 4, 1)
    assert nodes < third.nodes
    assert sum(asked(scene)) == 4


def test_losing_a_node_that_came_early_for_the_growth_does_not_stop_the_job(scene):
    first = started(scene)
    nodes, scene.gke.in_stock = first.nodes, False
    second = scene.grow(first, main=3)
    scene.run(60)
    job = scene.grow(second, main=4)
    scene.run(60)
    scene.gke.deliver(scene.gke.accepted[-1])
    scene.run(8 * HOUR)
    assert (job.running, job.nodes, len(job.runs)) == (True, nodes, 1)
    scene.gke.restock()
    scene.run(600)
    assert (job.admitted, len(job.nodes), len(job.runs)) == (True, 4, 1)
