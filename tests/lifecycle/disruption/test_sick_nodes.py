"""Nodes that are sick but stay Ready, with the default timings."""

from admission.kube.resources import NODES
from tests.support import builders
from tests.support.builders import condition
from tests.support.running_jobs import DAY, DUE, GRACE, HOUR, WAIT

GPU = "nvidia.com/gpu"


def training(scene, **annotations):
    job = scene.launch("job", builders.pod_set(count=2), annotations=annotations)
    scene.run_to(DAY)
    assert job.whole
    return job


def sizes(job):
    return sorted(request["spec"]["podSets"][0]["count"] for request in job.requests)


def offer(scene, node, gpus):
    scene.store.patch(NODES, node, {"status": {"allocatable": {GPU: gpus}}})


def signal(scene, node, status="True"):
    xid = condition("XidCriticalError", status, '{"79":true}')
    scene.set_conditions(NODES, scene.store.get(NODES, node), xid)


def test_a_fatal_signal_acts_within_a_minute_and_the_node_is_not_taken_back(scene):
    job = training(scene)
    sick, well = sorted(job.nodes)
    scene.gke.in_stock = False
    signal(scene, sick)
    scene.run(59)
    assert (job.running, sizes(job)) == (False, [1, 2])

    signal(scene, sick, "False")
    scene.run(HOUR / 2)
    assert (job.running, sick in scene.gke.nodes) == (False, False)
    scene.gke.restock()
    scene.run(60)
    assert (job.whole, well in job.nodes) == (True, True)


def test_a_signal_or_a_lack_of_accelerators_that_passes_costs_nothing(scene):
    job = training(scene)
    first, second = job.nodes
    signal(scene, first)
    offer(scene, second, "0")
    scene.run(25)
    signal(scene, first, "False")
    scene.run(270)
    offer(scene, second, "8")
    scene.run(HOUR)

    assert (len(job.runs), job.running, sizes(job), job.status.node_issues) == (1, True, [2], None)


def test_a_spare_without_working_gpus_is_replaced_and_the_job_runs_on(scene):
    job = training(scene, **{"flexkeeper.dev/spare-nodes": "1"})
    (spare,) = scene.gke.nodes - job.nodes
    offer(scene, spare, "0")
    scene.run(295)
    assert sizes(job) == [3]

    scene.run(HOUR)
    assert (len(job.runs), job.running, sizes(job)) == (1, True, [1, 3])
    assert (spare in scene.gke.nodes, len(scene.gke.nodes)) == (False, 3)


def test_a_successors_node_whose_drivers_never_come_is_replaced_before_the_move(scene):
    job = training(scene)
    old = job.nodes
    scene.gke.in_stock = False
    scene.run_to(DUE + WAIT)
    scene.gke.restock()
    broken, fresh = sorted(scene.gke.nodes - old)
    offer(scene, broken, None)
    scene.gke.in_stock = False
    scene.run(HOUR / 2 - 5)
    assert (job.nodes, sizes(job)) == (old, [2, 2])

    scene.run(GRACE + 300)
    assert (job.nodes, job.running, sizes(job)) == (old, True, [1, 2, 2])
    scene.gke.restock()
    offer(scene, broken, None)  # A delivery gives every node its GPUs.
    scene.run(GRACE + 120)
    assert job.whole
    assert (fresh in job.nodes, job.nodes & {broken, *old}) == (True, set())


def test_warnings_on_more_nodes_than_the_claim_lists_hide_no_fatal_signal(stage, monkeypatch):
    monkeypatch.setattr("admission.lifecycle.node_issues._MOST_RECORDS", 2)
    scene = stage()
    job = training(scene)
    for node in job.nodes:
        labels = {"cloud.google.com/health-check-status": "warning"}
        scene.store.patch(NODES, node, {"metadata": {"labels": labels}})
    scene.run(HOUR)
    sick = min(job.nodes)
    signal(scene, sick)
    scene.run(600)
    assert (job.whole, sick in job.nodes) == (True, False)
