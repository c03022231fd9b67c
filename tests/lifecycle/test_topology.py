"""Topology-aware flavors, on which Kueue places the pods itself once the check is Ready."""

import pytest

from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR, REQUEST_LABEL, TrainingSimulation

NO_RENEWAL = {"flexkeeper.dev/renew": "false"}


@pytest.fixture
def scene():
    with TrainingSimulation() as scene:
        scene.kueue.topology_aware = True
        yield scene


def placed(scene, required=None, **options):
    pod_set = builders.pod_set(count=3) | {"topologyRequest": {"required": required}}
    job = scene.launch("job", pod_set, **options)
    scene.run_to(DAY)
    assert job.whole
    return job


def test_kueue_is_shown_the_requests_nodes_and_their_taint(scene):
    update = placed(scene).update_of("main")
    assert list(update["nodeSelector"]) == [REQUEST_LABEL]
    assert [toleration["key"] for toleration in update["tolerations"]] == ["cloud.google.com/gke-queued"]


def test_a_renewal_resumes_on_the_successor_that_it_waited_for(scene):
    job = placed(scene)
    scene.run_to(FIRST_END + HOUR)
    assert (job.whole, job.evictions, scene.gke.made, job.killed) == (True, 1, 2, [])


@pytest.mark.parametrize("watching", [True, False])
def test_a_job_that_does_not_renew_ends_with_its_nodes(scene, watching):
    job = placed(scene, annotations=NO_RENEWAL)
    scene.run_to(FIRST_END - 10)
    if not watching:
        scene.stop()
    scene.lose(min(job.nodes))
    scene.kueue.evict(job, "NodeFailures")
    scene.run(5)
    scene.restart()
    scene.run(HOUR)
    assert (job.active, job.status.reason, scene.gke.made) == (False, "CapacityRevoked", 1)


@pytest.mark.parametrize("watching", [True, False])
@pytest.mark.parametrize(("required", "kept"), [(None, 2), ("cloud.google.com/gce-topology-block", 0)])
def test_survivors_outlast_kueues_eviction_unless_the_pods_must_share_a_block(
    scene, watching, required, kept
):
    job = placed(scene, required)
    before = job.nodes
    if not watching:
        scene.stop()
    scene.lose(min(before))
    scene.kueue.evict(job, "NodeFailures")
    scene.run(5)
    scene.restart()
    scene.run(HOUR)
    assert (job.whole, len(job.nodes & before), scene.gke.made, job.status.failures) == (True, kept, 2, 0)
