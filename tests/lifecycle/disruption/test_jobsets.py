"""A JobSet's handover when its pods go at once, so that only its children can show that no more will come."""

import pytest

from admission.kube.resources import JOBS, JOBSETS
from tests.support.builders import NAMESPACE, condition, iso
from tests.support.running_jobs import DUE, GRACE, WAIT


def launch_jobset(scene, child_status):
    """The scene's Job stands for Kueue: the JobSet and its one child follow its suspension."""
    job = scene.launch()
    template = {"spec": {"template": {}}}
    metadata = {"name": "set", "namespace": NAMESPACE, "labels": {"kueue.x-k8s.io/queue-name": "flex"}}
    spec = {"suspend": True, "replicatedJobs": [{"name": "main", "template": template}]}
    uid = scene.store.create(JOBSETS, {"metadata": metadata, "spec": spec})["metadata"]["uid"]
    owner = {
        "apiVersion": JOBSETS.api_version,
        "kind": "JobSet",
        "name": "set",
        "uid": uid,
        "controller": True,
    }
    job.patch({"metadata": {"ownerReferences": [owner]}})
    metadata |= {"labels": {"jobset.sigs.k8s.io/jobset-name": "set"}, "ownerReferences": [owner]}
    scene.store.create(JOBS, template | {"metadata": metadata})

    def follow(suspend):
        said = condition("Suspended", str(suspend)) | {"lastTransitionTime": iso(scene.now)}
        for kind, status in ((JOBS, child_status if suspend else {}), (JOBSETS, {"conditions": [said]})):
            scene.store.patch(kind, "set", {"spec": {"suspend": suspend}, "status": status}, NAMESPACE)

    scene.store.observers[JOBS].append(
        lambda _, new: new["metadata"]["name"] == job.name and scene.later(0, follow, new["spec"]["suspend"])
    )
    return job


STARTED, SUSPENDED = {"startTime": "2026-01-01T00:00:00Z"}, {"conditions": [condition("Suspended")]}


@pytest.mark.parametrize(
    ("child_status", "least", "most"),
    [
        pytest.param(STARTED | SUSPENDED, 0, 1, id="the Job controller has stopped it"),
        pytest.param(STARTED, 2, 4, id="the Job controller is behind"),
        pytest.param(SUSPENDED, 2, 4, id="JobSet resumed it in between"),
    ],
)
def test_a_jobset_does_not_resume_while_a_stray_pod_may_come(stage, child_status, least, most):
    scene = stage("Pause")
    scene.kueue.termination = 0
    job = launch_jobset(scene, child_status)

    scene.run_to(DUE + WAIT + GRACE + 60)

    first, second = job.runs
    assert least <= second.began - first.stopped <= most
    assert job.evictions == 0
