"""Messages and Events in a rush, with the whole controller in simulated time."""

from unittest.mock import patch

import pytest

from admission.controller import deferred
from admission.kube.client import ApiError
from admission.kube.resources import WORKLOADS
from tests.support.builders import at, iso
from tests.support.running_jobs import DUE, WEEK, TrainingSimulation
from tests.support.simulation import Simulation


def rush(sim, seconds):
    """Keep jobs arriving, and return those that came once the rush was on."""
    jobs = []
    for _ in range(seconds):
        jobs += [sim.submit(f"{sim.now:%M%S}-{n}") for n in range(deferred.RUSH_WRITES)]
        sim.run(1)
    return jobs[deferred.RUSH_WRITES :]


def told(job):
    return job.check.get("message") == job.status.message and len(job.events("WaitingForSlot")) == 1


def test_a_job_on_its_own_is_told_at_once():
    with Simulation(limit=0) as sim:
        job = sim.submit()
        sim.run(0.5)
        assert told(job)


def test_in_a_rush_requests_go_first_and_messages_and_events_follow():
    with Simulation(limit=1000) as sim:
        jobs = rush(sim, 2)
        assert all(job.requests for job in jobs)
        assert not any(job.check.get("message") or job.events("ProvisioningRequestCreated") for job in jobs)

        sim.run(10)

        for job in jobs:
            assert job.request["metadata"]["name"] in job.check["message"]
            (event,) = job.events("ProvisioningRequestCreated")
            assert event["firstTimestamp"] == iso(at(1))


def test_a_message_that_ready_overtakes_is_never_written():
    with Simulation(limit=1000) as sim:
        sim.gke.wait = lambda: 0
        shown = {}
        sim.store.observers[WORKLOADS].append(
            lambda _, new: shown.setdefault(new["metadata"]["name"], set()).update(
                entry["state"] for entry in new["status"].get("admissionChecks", ()) if entry.get("message")
            )
        )
        jobs = rush(sim, 3)
        sim.run(10)

        for job in jobs:
            assert job.admitted
            assert shown[job.name] == {"Ready"}
            assert len(job.events("AdmissionCheckUpdated")) == 1


def test_a_rejection_does_not_wait_for_the_rush():
    with Simulation(limit=0) as sim:
        rush(sim, 2)
        job = sim.submit(annotations={"flexkeeper.dev/renew": "perhaps"})
        sim.run(0.5)
        assert not job.active
        assert job.events("InvalidAnnotation")


def test_the_notice_of_a_handover_does_not_wait_for_the_rush():
    with (
        patch.object(deferred, "RUSH_WRITES", 1),
        patch.object(deferred, "RUSH_SECONDS", WEEK),
        TrainingSimulation() as scene,
    ):
        job = scene.launch()
        scene.run_to(DUE)
        scene.run_until(lambda: job.status.handover)
        scene.run(1)
        assert job.events("HandoverScheduled")


@pytest.mark.parametrize(("bound", "value"), [("PATIENCE_SECONDS", 3), ("MOST_HELD", 0)])
def test_a_rush_that_never_ends_holds_nothing_for_ever(bound, value):
    with patch.object(deferred, bound, value), Simulation(limit=0) as sim:
        early = rush(sim, 2)
        rush(sim, 5)
        assert all(map(told, early))


def test_a_message_that_a_crash_lost_is_written_by_the_next_leader():
    with Simulation(limit=0) as sim:
        jobs = rush(sim, 2)
        sim.restart()
        sim.run(10)
        assert all("It waits, at no cost" in job.check["message"] for job in jobs)


def test_a_held_message_is_tried_again_if_its_write_fails():
    with Simulation(limit=0) as sim:
        jobs = rush(sim, 2)
        sim.network.refusals[WORKLOADS] = ApiError(500, "InternalError", "the webhook is down")
        sim.run(10)
        assert not any(map(told, jobs))
        sim.network.refusals.clear()
        sim.run(120)
        assert all(map(told, jobs))
