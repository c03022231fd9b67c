"""Assembling, holding and replacing TPU slices, with the default timings."""

import re

import pytest

from admission.kube.resources import NODES
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR, POOL_FULL


def slices(count):
    """Of two hosts each."""
    return builders.tpu_pod_set(count=2 * count, topology="2x2x2")


def test_an_early_slice_is_held_past_its_booking_and_released_alone_when_the_hold_ends(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch("job", slices(2))
    scene.run()
    early, late = job.requests
    scene.gke.deliver(early)

    scene.run(6 * HOUR - 10)
    assert len(scene.marked_nodes) == 2
    assert "idle and billed" in job.status.message
    scene.run(20)
    assert (job.status.setback.reason, job.status.failures, scene.marked_nodes) == ("HoldExpired", 0, [])
    scene.run(DAY)
    assert (job.requests, scene.gke.made) == ([late], 2)

    scene.gke.restock()
    scene.run(HOUR)
    assert job.running


def test_slices_that_each_take_longer_than_the_hold_are_asked_for_together_again(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch("job", slices(2))
    scene.run()
    for request in job.requests:
        scene.gke.deliver(request)
        scene.run(7 * HOUR)
    assert (len(job.requests), scene.gke.made) == (2, 5)

    scene.run(DAY)
    for request in job.requests:
        scene.gke.deliver(request)
    scene.run(60)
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


def test_slices_that_come_hours_apart_are_each_bought_once_and_outlast_the_job(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch("job", slices(2), maximumExecutionTimeSeconds=4 * HOUR)
    scene.run()
    scene.gke.deliver(job.requests[0])
    scene.run(3 * HOUR)
    scene.gke.restock()
    scene.run(4 * HOUR - 60)
    assert (job.whole, len(job.runs), job.killed, scene.gke.made) == (True, 1, [], 2)


def test_a_second_lost_slice_is_replaced_at_once(stage):
    scene = stage()
    job = scene.launch("job", slices(2))
    scene.run_to(DAY)
    for _ in range(2):
        scene.lose(min(job.nodes))
        scene.run(120)
        assert job.whole


def test_no_part_of_a_set_is_kept_that_the_pools_cannot_complete(stage):
    scene = stage()
    job = scene.launch("job", slices(3))
    scene.run_to(DAY)
    old, scene.gke.in_stock = job.nodes, False
    scene.run_to(FIRST_END - HOUR + 10)
    first, *others = scene.gke.accepted
    for request in others:
        scene.gke.fail(request, *POOL_FULL)
    scene.run(5)
    assert (scene.gke.accepted, job.whole, job.nodes) == ([], True, old)
    assert re.search(r"An admin can add \d node pools? of this shape", job.status.message)
    assert first not in job.requests


def test_a_slice_whose_maintenance_is_called_off_after_the_stop_is_taken_back(scene):
    job = scene.launch("job", slices(2))
    scene.run_to(DAY)
    before, scene.gke.in_stock = job.nodes, False
    scene.schedule_maintenance(min(before), DAY + HOUR)
    scene.run_until(lambda: not job.running, step=10)
    scene.run(50)
    scene.schedule_maintenance(min(before), None)
    scene.run(60)
    assert (job.whole, job.nodes, len(job.requests)) == (True, before, 2)
