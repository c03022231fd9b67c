"""What the metrics say as the real controller meets lost nodes, maintenance and refusals, in virtual time."""

import asyncio

import pytest

from admission.accounting.usage import usage_at
from admission.controller.caches import Caches
from admission.controller.claims import ClaimReconciler
from admission.controller.nodes import NodeReconciler
from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS, PROVISIONING_REQUESTS
from admission.telemetry.metrics import Metrics
from tests.support import builders
from tests.support.builders import H100, NAMESPACE
from tests.support.claims import scrape
from tests.support.running_jobs import HOUR, WAIT, TrainingSimulation

TRAIN = (NAMESPACE, "Job", "train", H100)
MORTAL = {"flexkeeper.dev/renew": "false"}


class Measured(TrainingSimulation):
    def shown(self):
        with self._running():
            return scrape(self._metrics)

    async def _lead(self, client):
        caches = Caches(client)
        self._metrics = Metrics(caches)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            claims = ClaimReconciler(client, caches)
            with self._metrics.leading(claims.slots.allocation.allocator):
                group.create_task(NodeReconciler(client, caches).run())
                await claims.run()


@pytest.fixture
def sim():
    with Measured() as simulation:
        simulation.run(1)
        yield simulation


def start(sim, annotations=None):
    job = sim.launch("train", builders.pod_set(count=4), annotations=annotations)
    sim.run_to(HOUR)
    return job


def test_a_lost_node_is_unrepaired_until_renewal_is_turned_on_and_is_counted_once(sim):
    job = start(sim, MORTAL)
    sim.gke.in_stock = False
    sim.lose(min(job.nodes))
    sim.run(HOUR)
    assert sim.shown()["job_lost_nodes"] == {(*TRAIN, "none"): 1}

    job.annotate({"flexkeeper.dev/renew": "true"})
    sim.run(HOUR)
    shown = sim.shown()
    assert (shown["lost_nodes"], shown["idle_accelerators"]) == ({(H100, "under_way"): 1}, {(H100,): 24})

    sim.gke.restock()
    sim.run(60)
    shown = sim.shown()
    assert shown["lost_nodes"] == shown["job_lost_nodes"] == shown["idle_accelerators"] == {}
    assert shown["node_losses_total"] == {(H100,): 1}
    stopped = shown["job_activity_seconds_total"][NAMESPACE, H100, "stopped"]
    assert stopped == pytest.approx(2 * HOUR, abs=5)


@pytest.mark.parametrize("scope", ["MissingNodes", "AllNodes"])
def test_repairs_are_counted_by_cause_and_apart_from_renewals(sim, scope):
    sim.edit_policy(repair={"scope": scope})
    job = start(sim)
    sim.lose(min(job.nodes))
    sim.run(2 * HOUR)
    sim.schedule_maintenance(min(job.nodes), sim.elapsed + HOUR)
    sim.run(2 * HOUR)
    job.annotate({"flexkeeper.dev/renew-request": job.status.capacity.requests[0].name})
    sim.run(HOUR)

    shown = sim.shown()
    causes = ("CapacityLost", "Maintenance")
    assert shown["repairs_total"] == {(H100, cause): 1 for cause in causes}
    assert shown["renewals_total"] == {(H100,): 1}


def test_a_spares_replacement_on_day_two_has_waited_for_no_slot(sim):
    job = start(sim, {"flexkeeper.dev/spare-nodes": "1"})
    sim.run(48 * HOUR)
    sim.lose(min(job.nodes))
    sim.run(HOUR)
    shown = sim.shown()
    assert (shown["slot_wait_seconds_count"], shown["slot_wait_seconds_sum"]) == ({(H100, "granted"): 2}, {})
    assert shown["accelerators_beyond_quota"] == {(NAMESPACE, H100, "spare"): 8}


def test_a_job_that_is_preempted_for_half_its_life_has_half_the_goodput(sim):
    job = start(sim)
    sim.kueue.has_quota = False
    sim.kueue.evict(job, "Preempted")
    sim.run(HOUR - WAIT)
    shown = sim.shown()
    assert shown["lost_seconds_total"] == {(NAMESPACE, H100, "Preemption"): pytest.approx(HOUR - WAIT, abs=5)}
    running, stopped = (shown["job_time_seconds_total"][*TRAIN[:3], each] for each in ("running", "stopped"))
    live = usage_at(job.status, None, sim.now).goodput
    assert (running / (running + stopped), live) == pytest.approx((0.5, 0.5), abs=0.002)


def test_maintenance_puts_a_job_at_risk_until_the_replacement_has_come_and_idles_only_that(sim):
    def standing():
        shown = sim.shown()
        return shown["due_jobs"], shown["at_risk_jobs"].get((H100, "1h")), shown["idle_accelerators"]

    job = start(sim)
    sim.gke.in_stock = False
    sim.schedule_maintenance(min(job.nodes), sim.elapsed + HOUR)
    sim.run(60)
    assert standing() == ({(H100, "awaited"): 1}, 1, {})
    sim.gke.restock()
    sim.run(60)
    assert standing() == ({(H100, "ready"): 1}, None, {(H100,): 8})
    sim.run(HOUR)
    assert standing() == ({}, None, {})


def test_maintenance_under_a_job_that_does_not_renew_reaches_the_expiry_alert(sim):
    job = start(sim, MORTAL)
    sim.schedule_maintenance(min(job.nodes), 2 * HOUR)
    sim.run_to(2 * HOUR - 600)
    assert sim.shown()["job_time_left_seconds"] == {(*TRAIN, "none"): 600}


@pytest.mark.parametrize(
    ("resource", "label"), [(CAPACITY_CLAIMS, "claim"), (PROVISIONING_REQUESTS, "request")]
)
def test_a_refusal_shows_for_as_long_as_it_lasts_and_across_a_restart(sim, resource, label):
    sim.network.refusals[resource] = ApiError(403, "Forbidden", "denied by a policy")
    job = sim.launch()
    for _ in range(3):
        sim.run(500)
        assert sim.shown()["refused_jobs"] == {(NAMESPACE, label): 1}
        sim.restart()

    sim.network.refusals.clear()
    sim.run(HOUR)
    assert (job.running, sim.shown()["refused_jobs"]) == (True, {})
