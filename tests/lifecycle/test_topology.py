"""Topology-aware flavors, on which Kueue places the pods itself once the check is Ready."""

import pytest

from admission.kube.resources import NODES, RESOURCE_FLAVORS, TOPOLOGIES
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR, REQUEST_LABEL, TrainingSimulation

NO_RENEWAL = {"flexkeeper.dev/renew": "false"}
BLOCK = "cloud.google.com/gce-topology-block"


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


def on_a_topology(scene):
    levels = [{"nodeLabel": "topology.kubernetes.io/zone"}, {"nodeLabel": BLOCK}]
    scene.store.create(TOPOLOGIES, {"metadata": {"name": "gke"}, "spec": {"levels": levels}})
    scene.store.create(RESOURCE_FLAVORS, {"metadata": {"name": "placed"}, "spec": {"topologyName": "gke"}})
    scene.run(1)
    return scene.launch("job", builders.pod_set(count=2), flavors={"main": "placed"})


def label_nodes(scene):
    for node in scene.gke.nodes:
        scene.store.patch(NODES, node, {"metadata": {"labels": {BLOCK: "one"}}})


@pytest.mark.parametrize("booking", [600, 30])
def test_nodes_without_a_label_of_the_topology_cost_one_set(scene, monkeypatch, booking):
    monkeypatch.setattr(scene.kueue, "admits", lambda: False)
    scene.gke.BOOKING_SECONDS = booking
    job = on_a_topology(scene)
    scene.run(DAY)
    assert (job.active, scene.gke.made, scene.gke.nodes) == (False, 1, set())
    assert f"label {BLOCK}, which Topology gke" in job.status.message


def test_labels_that_come_a_minute_late_cost_nothing(scene, monkeypatch):
    job = on_a_topology(scene)
    with monkeypatch.context() as unlabelled:
        unlabelled.setattr(scene.kueue, "admits", lambda: False)
        scene.run_until(lambda: scene.gke.nodes)
        scene.run(60)
        label_nodes(scene)
        scene.run(300)
    assert (job.check["state"], scene.gke.made, job.status.setback) == ("Ready", 1, None)


def test_a_job_is_not_stopped_for_a_successor_that_kueue_could_not_place_it_on(scene):
    job = on_a_topology(scene)
    scene.run_until(lambda: job.running)
    label_nodes(scene)
    scene.run_to(FIRST_END - HOUR / 2)
    assert (len(job.runs), job.whole, scene.gke.made) == (1, True, 2)
    assert BLOCK in job.status.message
