"""What docs/admin/sources.md says of a cluster whose nodes cannot be patched."""

import pytest

from admission.api.conditions import ConditionType
from admission.kube.client import ApiError
from admission.kube.resources import NODES
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR, TrainingSimulation


@pytest.fixture(params=["Pause", "Requeue"])
def scene(request):
    with TrainingSimulation(request.param) as scene:
        scene.network.refusals[NODES] = ApiError(400, "", "Operation on nodes is not allowed in Autopilot.")
        yield scene


def test_a_plain_job_starts_and_is_renewed(scene):
    job = scene.launch()
    scene.run_to(DAY)
    assert (job.whole, job.status.condition(ConditionType.BLOCKED)) == (True, None)
    scene.run_to(FIRST_END + HOUR)
    assert (job.whole, len(job.runs), scene.gke.made, job.killed) == (True, 2, 2, [])


def test_a_job_with_a_request_for_each_pod_set_starts(scene):
    job = scene.launch("job", *builders.needing(2))
    scene.run(HOUR)
    assert (job.whole, scene.gke.made) == (True, 2)


def test_a_job_that_asks_for_a_spare_still_starts(scene):
    job = scene.launch(annotations={"flexkeeper.dev/spare-nodes": "1"})
    scene.run(HOUR)
    assert (job.whole, len(job.runs), scene.gke.made) == (True, 1, 1)


def test_multislice_says_why_it_cannot_start_and_neither_buys_nor_writes_without_end(scene):
    job = scene.launch("job", builders.tpu_pod_set(count=4, topology="2x2x2"))
    scene.run(300)
    assert (job.admitted, "not allowed in Autopilot" in job.status.message) == (False, True)
    assert len(scene.network.writes) < 200
    scene.run(2 * HOUR)
    assert (job.status.condition(ConditionType.BLOCKED).reason, scene.gke.made) == ("NoProgress", 3 * 2)
