"""What the real controller's claims account for, in virtual time. Each node has eight GPUs."""

import random

import pytest

from admission.accounting.cost import cost_of
from admission.accounting.holdings import activity_of, holdings_of
from admission.accounting.usage import usage_at
from admission.api.usage import Prices
from admission.api.workload import Workload
from admission.kube.resources import NODES
from tests.support import builders
from tests.support.builders import H100
from tests.support.running_jobs import DAY, DUE, GRACE, HOUR, TERMINATION, WAIT, TrainingSimulation

SPARE = {"flexkeeper.dev/spare-nodes": "1"}


@pytest.fixture
def sim():
    with TrainingSimulation() as simulation:
        yield simulation


def start(sim, annotations=None):
    job = sim.launch("train", builders.pod_set(count=4), annotations=annotations)
    sim.run_to(HOUR)
    return job


def standing(job):
    """What it is doing, and its nodes by their use."""
    return activity_of(job.status), {use: chips / 8 for (_, use), chips in holdings_of(job.status).items()}


def usage(sim, job):
    return usage_at(job.status, Workload.read(job.raw), sim.now)


def about(seconds):
    return pytest.approx(seconds, abs=5)


def test_a_renewal_overlaps_for_the_grace_and_stops_the_job_while_its_pods_end(sim):
    job = start(sim)
    sim.run_to(DUE + WAIT + 10)
    assert standing(job) == ("running", {"running": 4, "overlap": 4})
    sim.run_to(DUE + HOUR)

    used = usage(sim, job)
    seconds = used.accelerator_seconds[H100]
    assert (used.waiting_seconds, used.stopped_seconds) == (about(WAIT), about(TERMINATION))
    assert (used.running_seconds, seconds.running / 32) == (about(job.seconds_run), about(job.seconds_run))
    assert (seconds.overlap / 32, seconds.idle / 64) == (about(GRACE), about(TERMINATION))


def test_survivors_idle_through_a_repair_and_the_lost_node_is_never_billed_again(sim):
    job = start(sim)
    sim.gke.in_stock = False
    sim.lose(min(job.nodes))
    sim.run(HOUR)
    assert standing(job) == ("stopped", {"idle": 3})
    sim.gke.restock()
    sim.run(HOUR)

    assert standing(job) == ("running", {"running": 4})
    used = usage(sim, job)
    assert (used.stopped_seconds, used.accelerator_seconds[H100].idle / 24) == (about(HOUR), about(HOUR))


def test_a_job_that_nobody_repairs_wastes_its_other_nodes(sim):
    job = start(sim, {"flexkeeper.dev/renew": "false"})
    sim.lose(min(job.nodes))
    sim.run(60)
    assert standing(job) == ("stopped", {"idle": 3})


def test_a_spare_is_idle_but_for_the_time_that_it_stands_in(sim):
    job = start(sim, SPARE)
    assert standing(job) == ("running", {"running": 4, "idle": 1})
    sim.gke.in_stock = False
    sim.lose(min(job.nodes))
    sim.run(HOUR)
    assert standing(job) == ("running", {"running": 4})
    sim.gke.restock()
    sim.run(60)
    assert standing(job) == ("running", {"running": 4, "idle": 1})
    assert usage(sim, job).stopped_seconds == 0


def test_only_the_replacement_overlaps_before_each_maintenance(sim):
    job = start(sim)
    for repairs in (1, 2):
        sim.gke.in_stock = False
        sim.schedule_maintenance(min(job.nodes), sim.elapsed + HOUR)
        sim.run(60)
        assert (job.status.phase, standing(job)) == ("Renewing", ("running", {"running": 4}))
        sim.gke.restock()
        sim.run(60)
        assert standing(job) == ("running", {"running": 4, "overlap": 1})
        sim.run(2 * HOUR)
        assert (job.status.repairs, standing(job)) == (repairs, ("running", {"running": 4}))


def test_a_successor_is_not_billed_for_a_node_that_it_lost(sim):
    job = start(sim)
    sim.run_to(DUE + WAIT + 10)
    sim.gke.in_stock = False
    sim.lose(min({node["metadata"]["name"] for node in sim.store.all(NODES)} - job.nodes))
    sim.run(10)
    assert standing(job) == ("running", {"running": 4, "overlap": 3})


def test_an_elastic_job_keeps_its_totals_as_it_grows_twice(sim):
    job = sim.launch("train", builders.pod_set(count=2), elastic=True)
    for count in (3, 4):
        sim.run(HOUR)
        job = sim.grow(job, main=count)
    sim.run(HOUR)
    used = usage(sim, job)
    assert used.running_seconds + used.stopped_seconds == about(3 * HOUR - WAIT)
    assert used.goodput > 0.99
    assert used.accelerator_seconds[H100].running / 8 / HOUR == pytest.approx(2 + 3 + 4, abs=0.1)


def test_time_after_the_job_finished_under_no_controller_is_not_counted(sim):
    job = start(sim)
    sim.stop()
    sim.kueue.finish(job)
    sim.run(DAY)
    sim.restart()
    sim.run(DAY)
    assert usage(sim, job).running_seconds == about(HOUR - WAIT)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_befalls_a_job_it_is_billed_for_the_nodes_that_exist_and_no_time_is_lost(sim, seed):
    chance = random.Random(seed)
    job = start(sim, SPARE if seed % 2 else None)
    for _ in range(8):
        node = chance.choice(sorted(job.nodes))
        if chance.random() < 0.5:
            sim.lose(node)
        else:
            sim.schedule_maintenance(node, sim.elapsed + HOUR)
        if chance.random() < 0.3:
            sim.restart()
        sim.run(2 * HOUR)
        activity, nodes = standing(job)
        assert (activity, nodes["running"], sum(nodes.values())) == ("running", 4, len(sim.store.all(NODES)))

    used = usage(sim, job)
    assert used.waiting_seconds + used.running_seconds + used.stopped_seconds == about(sim.elapsed)
    assert used.running_seconds == pytest.approx(job.seconds_run, abs=20)


def test_new_prices_reach_a_running_job_in_one_write_and_cost_a_waiting_one_none(sim):
    job = start(sim)
    sim.gke.in_stock = False
    sim.launch("waiting")
    sim.run(HOUR)
    sim.network.writes.clear()

    sim.edit_policy(prices={"currency": "EUR", "perAcceleratorHour": {H100: 4.5, "nvidia-l4": 1}})
    sim.run(DAY)

    assert [name for _, _, name in sim.network.writes] == [job.claim["metadata"]["name"]]
    kept = job.status.usage.prices
    assert kept == Prices(currency="EUR", per_accelerator_hour={H100: 4.5})
    assert (cost_of(H100, 2 * HOUR, kept), cost_of("nvidia-l4", HOUR, kept)) == (9, None)
