"""Jobs that Kueue's built-in check admitted, and that run when ours is swapped in."""

import pytest

from admission.api.conditions import ConditionType
from admission.kube.resources import (
    CAPACITY_CLAIMS,
    CLUSTER_QUEUES,
    NODES,
    PODS,
    PROVISIONING_REQUESTS,
    WORKLOADS,
)
from tests.support import builders
from tests.support.builders import CHECK, NAMESPACE, QUEUED_CLASS
from tests.support.running_jobs import CONSUME, DAY, GRACE, HOUR, WEEK, TrainingSimulation

THEIRS = "job-built-in-1"
ENDS = "node.gke.io/machine-termination-datetime"
NO_RENEWAL = {"flexkeeper.dev/renew": "false"}


@pytest.fixture(params=["Pause", "Requeue"])
def scene(request):
    with TrainingSimulation(request.param) as scene:
        yield scene


def under_the_built_in(scene, *pod_sets, **options):
    """A job that has run for a day on the nodes of one request for all of its podSets."""
    pod_sets = pod_sets or [builders.pod_set(count=2)]
    request = builders.request(THEIRS)
    request["spec"]["podSets"] = [{"count": sum(each["count"] for each in pod_sets)}]
    scene.gke.deliver(scene.store.create(PROVISIONING_REQUESTS, request))
    scene.gke.made = 0
    scene.kueue.checks = ["built-in"]
    job = scene.launch("job", *pod_sets, **options)
    consume = {CONSUME: THEIRS, "autoscaling.x-k8s.io/provisioning-class-name": QUEUED_CLASS}
    updates = [{"name": each["name"], "annotations": consume} for each in pod_sets]
    job.patch(
        {"status": {"admissionChecks": [{"name": "built-in", "state": "Ready", "podSetUpdates": updates}]}}
    )
    scene.run_to(DAY)
    assert (job.whole, job.claim) == (True, None)
    return job


def swap(scene, job, *, deletes_its_request=True):
    job.patch({"status": {"admissionChecks": [{"name": CHECK, "state": "Pending"}]}})
    if deletes_its_request:
        scene.store.delete(PROVISIONING_REQUESTS, THEIRS, NAMESPACE)
    scene.run(60)
    return job


@pytest.mark.parametrize("deletes_its_request", [True, False])
def test_it_gets_a_claim_and_nothing_is_bought_stopped_or_rewritten(scene, deletes_its_request):
    job = swap(scene, under_the_built_in(scene), deletes_its_request=deletes_its_request)
    status = job.status
    assert (status.phase, status.expires_at, bool(status.training_since)) == (
        "Ready",
        builders.at(WEEK),
        True,
    )
    assert (job.check["state"], job.check.get("podSetUpdates", [])) == ("Pending", [])
    assert len(job.events("Adopted")) == 1

    scene.network.writes.clear()
    scene.restart()
    scene.run_to(6 * DAY)

    assert (len(job.runs), job.whole, scene.gke.made, scene.marked_nodes) == (1, True, 0, [])
    assert [write for write in scene.network.writes if write[1] in (CAPACITY_CLAIMS, WORKLOADS)] == []
    assert bool(scene.store.get(PROVISIONING_REQUESTS, THEIRS, NAMESPACE)) != deletes_its_request


def test_one_that_does_not_renew_is_warned_and_its_pods_are_told(scene):
    job = swap(scene, under_the_built_in(scene, annotations=NO_RENEWAL))
    scene.run_to(WEEK - 60)
    assert (len(job.events("NodesEnding")), job.notices) == (1, {builders.iso(builders.at(WEEK))})
    assert (len(job.runs), job.whole, scene.gke.made) == (1, True, 0)


def test_one_that_renews_moves_after_notice_and_once_its_old_pods_are_gone(scene):
    job = swap(scene, under_the_built_in(scene))
    scene.run_to(WEEK + HOUR)
    first, second = job.runs
    assert (job.whole, scene.gke.made, job.killed, job.check["state"]) == (True, 1, [], "Ready")
    assert first.notice
    assert second.began - first.stopped < GRACE
    scene.kueue.finish(job)
    scene.run(HOUR)
    scene.assert_nothing_held()


def test_one_that_renews_keeps_its_survivors_when_a_node_is_lost(scene):
    job = swap(scene, under_the_built_in(scene, builders.pod_set(count=3)))
    before = job.nodes
    scene.lose(min(before))
    scene.run(HOUR)
    assert (job.whole, len(job.nodes & before), scene.gke.made, job.status.repairs) == (True, 2, 1, 1)


def test_one_that_renews_leaves_a_node_that_is_due_for_maintenance_after_notice(scene):
    job = swap(scene, under_the_built_in(scene))
    due, other = sorted(job.nodes)
    scene.schedule_maintenance(due, 2 * DAY)
    scene.run_to(2 * DAY)
    assert (job.whole, job.nodes & {due, other}, len(job.runs)) == (True, {other}, 2)
    assert job.runs[0].notice


def test_one_that_does_not_renew_is_only_told_of_a_lost_node(scene):
    job = swap(scene, under_the_built_in(scene, annotations=NO_RENEWAL))
    scene.lose(min(job.nodes))
    scene.run(HOUR)
    assert job.status.condition(ConditionType.DEGRADED)
    assert (len(job.runs), job.running, scene.gke.made) == (1, True, 0)


def test_unlike_pod_sets_that_share_the_request_are_counted_once(scene):
    job = swap(scene, under_the_built_in(scene, builders.pod_set("a", 1, gpus=7), builders.pod_set("b", 2)))
    scene.run_to(6 * DAY)
    assert [(each.pod_sets, each.count) for each in job.status.requests()] == [(["a", "b"], 3)]
    assert (len(job.runs), scene.gke.made) == (1, 0)
    scene.run_to(WEEK + HOUR)
    assert (job.whole, len(job.runs), job.killed) == (True, 2, [])


def test_a_spare_that_it_asks_for_is_the_only_node_bought(scene):
    job = swap(scene, under_the_built_in(scene, annotations={"flexkeeper.dev/spare-nodes": "1"}))
    scene.run(DAY)
    assert (len(job.runs), len(scene.gke.nodes), job.status.lost_nodes) == (1, 3, None)


def test_a_deleted_claim_is_made_again(scene):
    job = swap(scene, under_the_built_in(scene))
    scene.store.delete(CAPACITY_CLAIMS, job.claim["metadata"]["name"], NAMESPACE)
    scene.run(60)
    assert (job.status.phase, len(job.runs), scene.gke.made) == ("Ready", 1, 0)


def test_it_is_adopted_once_its_pods_are_seen(scene):
    job = under_the_built_in(scene)
    pods = job.pods
    for pod in pods:
        scene.store.delete(PODS, pod["metadata"]["name"], NAMESPACE)
    assert swap(scene, job).claim is None
    for pod in pods:
        scene.store.create(PODS, pod)
    scene.run(5)
    assert job.status.phase == "Ready"


def test_pods_on_other_nodes_than_their_requests_are_not_adopted(scene):
    job = under_the_built_in(scene)
    for node in job.nodes:
        scene.store.patch(
            NODES, node, {"metadata": {"labels": {"autoscaling.gke.io/provisioning-request": None}}}
        )
    assert swap(scene, job).claim is None
    assert "admitted before" in job.check["message"]


def test_a_job_that_names_a_request_of_its_own_could_not_be_moved_and_is_left_alone(scene):
    job = swap(scene, under_the_built_in(scene, builders.pod_set(count=2, annotations={CONSUME: THEIRS})))
    assert (job.claim, job.whole) == (None, True)


@pytest.mark.parametrize("ending", [True, False])
def test_node_by_node_adopts_a_job_only_if_its_nodes_end(ending):
    with TrainingSimulation(policy={"source": "NodeByNode", "recycling": {}}) as scene:
        job = under_the_built_in(scene)
        for node in () if ending else job.nodes:
            scene.store.patch(NODES, node, {"metadata": {"annotations": {ENDS: None}}})
        swap(scene, job)
        scene.run_to(WEEK - 60)
        assert (bool(job.claim), len(job.events("NodesEnding")), len(job.runs)) == (ending, ending, 1)
        assert scene.quota_status["used"]["ours"] == 0


@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        ({"name": CHECK, "onFlavors": ["next"]}, True),
        ({"name": CHECK, "onFlavors": ["old"]}, False),
        ({"name": "built-in"}, False),
    ],
)
def test_what_was_kept_through_a_hold_is_released_if_the_job_goes_back_to_the_built_in(scene, rule, kept):
    scene.gke.in_stock = False
    job = scene.launch()
    scene.run(60)
    scene.set_conditions(WORKLOADS, job.raw, builders.condition("QuotaReserved", "False"), admission=None)
    scene.run(60)
    spec = {"admissionChecksStrategy": {"admissionChecks": [rule]}}
    scene.store.create(CLUSTER_QUEUES, {"metadata": {"name": "queue"}, "spec": spec})
    scene.run(1)
    assert len(job.requests) == 1

    job.patch({"status": {"admissionChecks": [{"name": "built-in", "state": "Pending"}]}})
    job.flavors = {"main": "next"}
    scene.kueue.reserve(job)
    scene.run(5)

    assert bool(job.requests) == kept
