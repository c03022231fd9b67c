"""Assembling, holding and replacing TPU slices, with the default timings."""

import pytest

from admission.kube.resources import NODES
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR


def slices(count):
    """Of two hosts each."""
    return builders.tpu_pod_set(count=2 * count, topology="2x2x2")


def test_an_early_slice_is_held_past_its_booking_and_released_with_the_rest_after_an_hour(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch("job", slices(2))
    scene.run()
    scene.gke.deliver(job.requests[0])

    scene.run(HOUR - 10)
    assert len(scene.marked_nodes) == 2
    assert "idle and billed" in job.status.message
    scene.run(20)
    assert (job.status.reason, job.requests, scene.marked_nodes) == ("HoldExpired", [], [])

    scene.gke.restock()
    scene.run(HOUR)
    assert job.running


@pytest.mark.parametrize("max_nodes", [8, 6, 4], ids=["room for both", "room for one more", "no room"])
def test_a_multislice_job_is_renewed_whole(scene, max_nodes):
    scene.gke.max_nodes = max_nodes
    job = scene.launch("job", slices(2))
    scene.run_to(FIRST_END + 2 * HOUR)

    first, second = job.runs
    assert set(first.nodes).isdisjoint(second.nodes)
    assert (job.running, job.killed, len(job.requests)) == (True, [], 2)


def lose_a_host(scene, job, how):
    name = job.runs[-1].nodes[0]
    if how == "deleted":
        scene.store.delete(NODES, name)
    else:
        scene.set_conditions(NODES, scene.store.get(NODES, name), builders.condition("Ready", "Unknown"))


@pytest.mark.parametrize("how", ["deleted", "not ready"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_slice_that_loses_a_host_is_replaced_and_the_others_are_kept(scene, count, how):
    job = scene.launch("job", slices(count))
    scene.run_to(DAY)
    lose_a_host(scene, job, how)
    scene.run(HOUR)

    first, second = job.runs
    assert job.running
    assert len(set(first.nodes) & set(second.nodes)) == 2 * (count - 1)
    assert scene.gke.made == count + 1


def test_a_host_that_is_briefly_not_ready_costs_nothing(scene):
    job = scene.launch("job", slices(2))
    scene.run_to(DAY)
    lose_a_host(scene, job, "not ready")
    scene.run(200)
    scene.set_conditions(NODES, scene.store.get(NODES, job.runs[0].nodes[0]), builders.condition("Ready"))
    scene.run(HOUR)

    assert (job.running, len(job.runs), scene.gke.made) == (True, 1, 2)


def test_losing_a_slice_every_day_does_not_use_up_the_retries(scene):
    job = scene.launch("job", slices(2))
    for day in range(1, 6):
        scene.run_to(day * DAY)
        lose_a_host(scene, job, "deleted")
    scene.run(HOUR)

    assert (job.running, len(job.runs)) == (True, 6)
