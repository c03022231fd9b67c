"""One job under two checks of ours."""

import pytest

from admission.kube import resources
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, HOUR, WEEK, TrainingSimulation


def add_check(scene, name, **policy):
    scene.store.create(resources.ADMISSION_CHECKS, builders.admission_check(name))
    scene.store.create(resources.CAPACITY_POLICIES, {"metadata": {"name": name}, "spec": policy})
    scene.kueue.checks.append(name)


@pytest.mark.parametrize("method", ["Pause", "Requeue"])
def test_the_part_that_does_not_renew_keeps_its_nodes(method):
    with TrainingSimulation(method, policy={"managedResources": ["nvidia.com/gpu"]}) as scene:
        scene.edit_policy(runDuration={"defaultSeconds": DAY})
        add_check(scene, "tpus", managedResources=["google.com/tpu"], runDuration={"defaultSeconds": WEEK})
        job = scene.launch("job", builders.pod_set("gpus"), builders.tpu_pod_set("tpus"))
        scene.run(HOUR)
        before = job.nodes
        scene.run(DAY)
        assert (job.whole, len(job.runs), len(job.nodes & before), scene.gke.made) == (True, 2, 1, 3)


@pytest.mark.parametrize("other", ["another", "second"])
def test_nothing_is_bought_twice_for_the_same_pods(other):
    with TrainingSimulation() as scene:
        add_check(scene, other, recycling={"action": "Renew", "leadTimeSeconds": HOUR})
        job = scene.launch()
        scene.run_to(FIRST_END + HOUR)
        assert (job.whole, len(job.runs), scene.gke.made) == (True, 2, 2)


def test_a_check_that_is_added_leaves_the_request_in_googles_queue():
    with TrainingSimulation() as scene:
        scene.gke.in_stock = False
        job = scene.launch()
        scene.run(HOUR)
        add_check(scene, "another")
        job.patch({"status": {"admissionChecks": [job.check, {"name": "another", "state": "Pending"}]}})
        scene.run(HOUR)
        assert not job.admitted
        scene.gke.restock()
        scene.run(60)
        assert (job.whole, scene.gke.made) == (True, 1)
