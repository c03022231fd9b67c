"""How often the controller decides, in simulated time."""

from contextlib import closing

import pytest

from admission.controller import claims, pacing
from admission.kube.resources import PODS
from tests.support.builders import A100, needing, pod_set
from tests.support.running_jobs import TrainingSimulation


@pytest.fixture
def decisions(monkeypatch):
    """The kinds of action of each decision."""
    made, decide = [], claims.decide

    def spy(snapshot, now):
        decision = decide(snapshot, now)
        made.append([type(action).__name__ for action in decision.actions])
        return decision

    monkeypatch.setattr(claims, "decide", spy)
    return made


def test_every_decision_writes_until_a_job_like_the_last_has_its_request(sim, decisions):
    sim.submit("first")
    sim.run()
    decisions.clear()
    sim.submit("second")
    sim.run(0.9)
    assert decisions == [["SaveClaim"], ["Create", "Create", "RecordEvent"], ["SetCheck"]]


def test_a_job_is_granted_only_what_the_allocator_offers_it_whatever_the_last_one_got(simulate):
    sim = simulate(4)
    for name, pod_sets in (("a", []), ("b", [pod_set(accelerator=A100)]), ("c", needing(2))):
        job = sim.submit(name, *pod_sets)
        sim.run()
        assert len(job.requests) == max(1, len(pod_sets))
    late = sim.submit("d", *needing(2))
    sim.run()
    assert (late.requests, late.status.grants, sim.gke.made) == ([], 0, 4)


def test_a_stream_of_changes_to_a_jobs_pods_takes_few_decisions(decisions):
    with closing(TrainingSimulation()) as scene:
        job = scene.launch()
        scene.run(120)
        metadata = job.pods[0]["metadata"]
        decisions.clear()
        for number in range(1000):
            change = {"metadata": {"annotations": {"flexkeeper.dev/instance-group": str(number)}}}
            scene.later(number / 500, scene.store.patch, PODS, metadata["name"], change, job.namespace)
        scene.run(3)
        assert pacing.BUSY_DECISIONS <= len(decisions) < 100
