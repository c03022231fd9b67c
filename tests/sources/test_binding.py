"""What sends a job's pods to its capacity: there when it is needed, and gone when the capacity is."""

import pytest

from admission.api import names
from admission.kube.client import ApiError
from admission.kube.resources import JOBS, JOBSETS, NODES, WORKLOADS
from tests.support import builders
from tests.support.hardware import HardwareScene, slice_pods
from tests.support.simulation import Job


def test_the_last_nodes_of_a_job_are_held_though_kueue_is_down(sim):
    job = sim.submit("job", *builders.needing(2))
    sim.run(10)
    first, last = job.requests
    sim.gke.provision(first)
    sim.run()
    sim.network.refusals[WORKLOADS] = ApiError(500, "InternalError", "failed calling webhook")
    sim.gke.provision(last)
    sim.run(60)
    held = [names.NO_SCALE_DOWN_ANNOTATION in n["metadata"]["annotations"] for n in sim.store.all(NODES)]
    assert held == [True, True]


def admitted_jobset(scene, pod_set, annotations, *, child_suspended):
    """Its child Job has what our check added, and a selector from someone else's webhook."""
    template = pod_set["template"]
    metadata = {"name": "job", "namespace": builders.NAMESPACE}
    exclusive = {"annotations": {names.EXCLUSIVE_TOPOLOGY_ANNOTATION: names.SLICE_LABEL}}
    roles = [{"name": "main", "template": {"metadata": exclusive, "spec": {"template": template}}}]
    jobset = {"metadata": metadata | {"labels": {names.QUEUE_LABEL: "q"}}, "spec": {"replicatedJobs": roles}}
    uid = scene.store.create(JOBSETS, jobset)["metadata"]["uid"]
    raw = builders.workload("job", pod_set, annotations=annotations)
    owners = raw["metadata"]["ownerReferences"]
    owners[0] |= {"apiVersion": JOBSETS.api_version, "kind": "JobSet", "uid": uid}
    job = Job(scene, scene.store.create(WORKLOADS, raw))
    scene.kueue.reserve(job)
    scene.run(30)
    assert job.admitted, job
    (update,) = job.check["podSetUpdates"]
    selector = template["spec"]["nodeSelector"] | update.get("nodeSelector", {}) | {"theirs": "yes"}
    bound = {"metadata": {"annotations": update.get("annotations", {})}, "spec": {"nodeSelector": selector}}
    labels = {names.JOBSET_LABEL: "job", names.REPLICATED_JOB_LABEL: "main"}
    child = {
        "metadata": metadata | {"name": "child", "labels": labels, "ownerReferences": owners},
        "spec": {"suspend": child_suspended, "template": bound},
    }
    scene.store.create(JOBS, child)
    return job


SOURCES = {
    "one Slice": (lambda: HardwareScene.with_cubes({"a": 1}), slice_pods("2x2x2", 2), {}),
    "two Slices": (lambda: HardwareScene.with_cubes({"a": 1}), slice_pods("2x2x2", 4), {}),
    "a group": (
        HardwareScene.with_groups,
        builders.pod_set(gpus=0),
        {names.GROUP_TOPOLOGY_ANNOTATION: "4x4"},
    ),
}


@pytest.mark.parametrize("source", SOURCES)
def test_an_evicted_jobsets_children_lose_their_binding(source):
    stage, pod_set, annotations = SOURCES[source]
    with stage() as scene:
        job = admitted_jobset(scene, pod_set, annotations, child_suspended=True)
        scene.kueue.evict(job, requeue=False)
        scene.run()
        template = scene.store.get(JOBS, "child", job.namespace)["spec"]["template"]
        assert template["metadata"]["annotations"] == {}
        assert template["spec"]["nodeSelector"] == pod_set["template"]["spec"]["nodeSelector"] | {
            "theirs": "yes"
        }


@pytest.mark.parametrize("source", SOURCES)
def test_a_child_that_resumed_elsewhere_with_its_binding_is_replaced(source):
    stage, pod_set, annotations = SOURCES[source]
    with stage() as scene:
        job = admitted_jobset(scene, pod_set, annotations, child_suspended=False)
        scene.kueue.evict(job, requeue=False)
        scene.run()
        job.patch({"status": {"admissionChecks": []}})
        scene.kueue.checks = []
        scene.kueue.reserve(job)
        scene.run()
        assert (job.admitted, scene.store.all(JOBS)) == (True, [])
