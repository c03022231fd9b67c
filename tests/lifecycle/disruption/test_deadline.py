"""A job's own limit on its wait, and its fallback queue."""

import pytest

from admission.kube.resources import JOBS, LOCAL_QUEUES, WORKLOADS
from tests.support import builders
from tests.support.builders import NAMESPACE
from tests.support.memory_api import Fault
from tests.support.running_jobs import DAY, HOUR

LIMIT = {"flexkeeper.dev/max-wait-seconds": str(HOUR)}
FALLBACK = {"flexkeeper.dev/fallback-queue": "dear"}


@pytest.fixture
def scene(stage):
    scene = stage()
    scene.gke.in_stock = False
    scene.store.create(
        LOCAL_QUEUES, {"metadata": {"name": "dear", "namespace": NAMESPACE}, "spec": {"clusterQueue": "dear"}}
    )
    return scene


def queue_of(scene):
    return scene.store.get(JOBS, "job", NAMESPACE)["metadata"]["labels"]["kueue.x-k8s.io/queue-name"]


def test_without_a_fallback_the_job_is_rejected_at_its_limit(scene):
    job = scene.launch(annotations=LIMIT)
    scene.run(HOUR - 5)
    assert job.active
    scene.run(60)
    assert (job.active, job.status.reason) == (False, "WaitLimitExceeded")
    scene.assert_nothing_held()


@pytest.mark.parametrize("fault", list(Fault))
@pytest.mark.parametrize("writes", range(6))
def test_the_move_survives_a_fault_at_each_write(scene, writes, fault):
    job = scene.launch(annotations=LIMIT | FALLBACK, queueName="flex")
    scene.run(HOUR - 5)
    scene.network.faults += [None] * writes + [fault]
    scene.run(120)
    assert (queue_of(scene), job.raw, len(job.events("ChangedQueue"))) == ("dear", None, 1)
    scene.assert_nothing_held()


def test_a_job_that_was_admitted_on_slots_alone_is_told_why_it_cannot_move(scene):
    scene.edit_policy(source="NodeByNode")
    scene.kueue.cannot_place = True
    job = scene.launch(annotations=LIMIT | FALLBACK, queueName="flex")
    scene.run(HOUR + 60)
    assert (job.active, queue_of(scene)) == (False, "flex")
    assert "cannot move to LocalQueue dear" in job.status.message


def test_a_job_moves_only_once(scene):
    job = scene.launch(annotations=LIMIT | FALLBACK, queueName="dear")
    scene.run(DAY)
    assert (job.active, len(scene.store.all(WORKLOADS)), scene.gke.made) == (True, 1, 1)


@pytest.mark.parametrize(
    ("annotations", "kind", "cause"),
    [
        (LIMIT | {"flexkeeper.dev/fallback-queue": "daer"}, "Job", "no such LocalQueue"),
        (FALLBACK, "Job", "no deadline"),
        (LIMIT | FALLBACK, "RayJob", "only a Job or a JobSet"),
    ],
)
def test_a_move_that_cannot_work_is_refused_at_the_start(scene, annotations, kind, cause):
    job = scene.launch("job", builders.pod_set(annotations=annotations), kind=kind)
    scene.run(10)
    assert (job.active, scene.gke.made) == (False, 0)
    assert cause in job.status.message
