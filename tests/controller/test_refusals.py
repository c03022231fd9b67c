"""A refused or slow write stops only what needs it, and never makes a planned stop late."""

import asyncio
from contextlib import closing

import pytest

from admission.controller import claims
from admission.kube.client import ApiError
from admission.kube.resources import NODES, PODS
from tests.support.builders import DURATION, pod_set
from tests.support.memory_api import Client
from tests.support.running_jobs import HOUR, TrainingSimulation, seconds

FORBIDDEN = ApiError(403, "Forbidden", "denied by a policy")
WEBHOOK = ApiError(500, "InternalError", "failed calling webhook")
NO_ANSWER = ApiError(0, "NoAnswer", "no answer")


@pytest.fixture
def scene():
    with closing(TrainingSimulation()) as made:
        yield made


@pytest.fixture
def reported(monkeypatch):
    """The kinds of refusal that each decision was told of."""
    seen, decide = [], claims.decide

    def spy(snapshot, now):
        seen.append([refusal.kind for refusal in snapshot.refusals])
        return decide(snapshot, now)

    monkeypatch.setattr(claims, "decide", spy)
    return seen


def nearly_due(scene, nodes=2):
    job = scene.launch("job", pod_set(count=nodes), annotations={DURATION: str(4 * HOUR)})
    scene.run_to(3 * HOUR + 90)
    assert (job.running, len(job.requests)) == (True, 2)
    return job


@pytest.mark.parametrize("error", [FORBIDDEN, WEBHOOK, NO_ANSWER], ids=lambda error: error.reason)
def test_failing_node_patches_hold_up_neither_the_notice_nor_the_stop(scene, reported, error):
    job = nearly_due(scene)
    scene.network.refusals[NODES] = error
    scene.run(HOUR / 4)
    first = job.runs[0]
    assert first.stopped - seconds(first.notice) == pytest.approx(0, abs=1)
    assert (job.whole, len(job.runs), job.killed, scene.gke.made) == (True, 2, [], 2)
    assert (["Node"] in reported) == (error is not NO_ANSWER)
    assert sum(resource is NODES for _, resource, _ in scene.network.writes) < 200


@pytest.mark.parametrize(("error", "at_once"), [(FORBIDDEN, True), (WEBHOOK, False)], ids=["403", "500"])
def test_a_server_error_is_reported_only_if_it_lasts_and_a_refusal_ends_with_its_cause(
    scene, reported, error, at_once
):
    job = nearly_due(scene)
    scene.network.refusals[PODS] = error
    scene.run_until(lambda: job.status.handover)
    scene.run(2)
    assert reported[-1] == (["Pod"] if at_once else [])
    scene.run(20)
    assert reported[-1] == ["Pod"]
    scene.network.refusals.clear()
    scene.run(20)
    assert (reported[-1], None in job.notices) == ([], False)


@pytest.mark.parametrize("latency", [0.4, 25])
def test_slow_patches_of_many_nodes_do_not_make_the_stop_late(scene, monkeypatch, latency):
    job, patch = nearly_due(scene, nodes=128), Client.patch

    async def slow(self, resource, *arguments, **options):
        await asyncio.sleep(latency if resource in (NODES, PODS) else 0)
        return await patch(self, resource, *arguments, **options)

    monkeypatch.setattr(Client, "patch", slow)
    scene.run_until(lambda: job.status.handover)
    scene.run_until(lambda: not job.running, step=10)
    assert job.runs[0].stopped - seconds(job.status.handover.stop_at) < 1 + 2 * latency
