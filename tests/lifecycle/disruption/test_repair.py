"""Lost nodes, with the default timings."""

import pytest

from admission.kube.resources import NODES, POD_TEMPLATES, PODS
from tests.support import builders
from tests.support.builders import NAMESPACE, STRATEGY
from tests.support.running_jobs import DAY, DUE, FIRST_END, GRACE, HOUR, MAINTENANCE, POD_SET, WAIT

RENEW, SPARES = "flexkeeper.dev/renew", "flexkeeper.dev/spare-nodes"


def training(scene, nodes=4, **options):
    job = scene.launch("job", builders.pod_set(count=nodes), **options)
    scene.run_to(DAY)
    assert job.whole
    return job


def sizes(job):
    return sorted(request["spec"]["podSets"][0]["count"] for request in job.requests)


def test_a_deleted_node_is_replaced_and_the_survivors_are_kept(scene):
    job = training(scene)
    lost, *survivors = sorted(job.nodes)
    scene.gke.in_stock = False
    scene.lose(lost)
    scene.run(60)
    assert (sizes(job), job.running, job.status.lost_nodes) == ([1, 4], False, 1)
    selectors = [each["template"]["spec"]["nodeSelector"] for each in scene.store.all(POD_TEMPLATES)]
    assert {"cloud.google.com/gke-nodepool": "pool", "topology.kubernetes.io/zone": "a"}.items() <= max(
        selectors, key=len
    ).items()

    scene.run(HOUR / 2)
    scene.gke.restock()
    scene.run(60)
    assert job.whole
    assert set(survivors) < job.nodes
    status = job.status
    assert (status.repairs, status.renewals, status.failures, status.lost_nodes) == (1, 0, 0, None)
    assert len(job.events("NodeLost")) == 1


def test_repairs_count_against_neither_renewals_nor_retries(stage):
    scene = stage(recycling={"maxRenewals": 1}, policy={"retryStrategy": {"backoffLimitCount": 0}})
    job = training(scene)
    for _ in range(6):
        scene.lose(max(job.nodes))
        scene.run(900)
        assert job.whole
    scene.run_to(FIRST_END + HOUR)
    assert (job.whole, job.status.repairs, job.status.renewals, sizes(job)) == (True, 6, 1, [4])


@pytest.mark.parametrize(("maintenance", "tolerance"), [(False, 300), (True, 3600)])
def test_a_node_that_is_not_ready_is_lost_after_the_tolerance(scene, maintenance, tolerance):
    job = training(scene)
    node = min(job.nodes)
    if maintenance:
        scene.store.patch(NODES, node, {"metadata": {"labels": {MAINTENANCE: "1893456000"}}})
    scene.set_ready(node, False)
    scene.run(tolerance - 5)
    assert (len(job.runs), sizes(job)) == (1, [4])
    scene.run(WAIT + 60)
    assert job.whole
    assert node not in job.nodes


def test_a_node_that_comes_back_is_used_and_its_replacement_is_cancelled(scene):
    job = training(scene)
    nodes, scene.gke.in_stock = job.nodes, False
    scene.set_ready(min(nodes), False)
    scene.run(400)
    assert sizes(job) == [1, 4]
    scene.set_ready(min(nodes), True)
    scene.run(60)
    assert (job.whole, job.nodes, sizes(job)) == (True, nodes, [4])


def test_a_blip_of_the_whole_cluster_is_no_loss(scene):
    job = training(scene)
    for node in job.nodes:
        scene.set_ready(node, False)
    scene.run(HOUR / 2)
    for node in job.nodes:
        scene.set_ready(node, True)
        scene.run(20)
    scene.run(HOUR)
    assert (len(job.runs), job.whole, scene.gke.made) == (1, True, 1)


@pytest.mark.parametrize(
    "pod_set",
    [
        builders.pod_set(count=4),
        builders.pod_set(count=4, gpus=4, accelerator="nvidia-gb200"),
        builders.tpu_pod_set(count=4, topology="2x2x4"),
    ],
    ids=["GPUs", "A4X", "a slice"],
)
def test_a_node_whose_pods_have_finished_is_no_loss(stage, pod_set):
    scene = stage()
    job = scene.launch("job", pod_set)
    scene.run(DAY)
    pod = job.pods[0]
    scene.store.patch(PODS, pod["metadata"]["name"], {"status": {"phase": "Succeeded"}}, NAMESPACE)
    scene.lose(pod["spec"]["nodeName"])
    scene.run(HOUR)
    assert (len(job.runs), job.status.reason, scene.gke.made) == (1, "Provisioned", 1)

    scene.kueue.replace_pod(job, job.pods[0])
    scene.run(HOUR)
    assert (len(job.runs), job.whole, scene.gke.made) == (1, True, 1)
    assert job.status.renews_at

    scene.lose(min(job.nodes))
    scene.run(HOUR)
    assert (len(job.runs), job.whole) == (2, True)


@pytest.mark.parametrize("spares", "01")
def test_a_drained_node_is_left_to_the_autoscaler_and_replaced(scene, spares):
    job = training(scene, annotations={SPARES: spares})
    pod = job.pods[0]
    scene.cordon(pod["spec"]["nodeName"])
    scene.run(HOUR)
    assert (len(job.runs), scene.gke.made) == (1, 1)
    scene.kueue.replace_pod(job, pod)
    scene.run(HOUR)
    assert (job.whole, len(job.runs), len(scene.gke.nodes)) == (True, 2 - int(spares), 4 + int(spares))
    assert pod["spec"]["nodeName"] not in scene.gke.nodes


def test_a_survivor_that_is_cordoned_is_replaced_too(scene):
    job = training(scene)
    lost, cordoned, *_ = sorted(job.nodes)
    scene.cordon(cordoned)
    scene.lose(lost)
    scene.run(HOUR / 2)
    assert job.whole


@pytest.mark.parametrize(("pods", "nodes"), [(4, 1), (8, 1), (12, 2), (16, 2), (17, 3), (32, 4)])
def test_pods_that_share_nodes_get_just_the_spare_that_was_asked_for(stage, pods, nodes):
    scene = stage()
    scene.gke.pods_per_node = 8
    job = scene.launch("job", builders.pod_set(count=pods, gpus=1), annotations={SPARES: "1"})
    for _ in range(3):
        scene.run(HOUR)
        made = scene.gke.made
        scene.run(HOUR)
        assert (len(scene.gke.nodes), scene.gke.made) == (nodes + 1, made)
        assert (job.whole, len(job.runs), job.status.lost_nodes) == (True, 1, None)
        scene.lose(min(job.nodes))
    assert len(job.events("NodeLost")) == 2


def test_a_template_that_allows_eviction_does_not_get_a_repaired_job_rejected(scene):
    evictable = {"cluster-autoscaler.kubernetes.io/safe-to-evict": "true"}
    job = scene.launch("job", builders.pod_set(count=2, annotations=evictable))
    scene.run(DAY)
    scene.lose(min(job.nodes))
    scene.run(600)
    assert (job.active, job.whole) == (True, True)


def test_a_search_of_all_zones_for_missing_nodes_counts_a_slot_for_each(stage):
    scene = stage()
    job = training(scene, 2, annotations={STRATEGY: "OBTAINABILITY"})
    for node in job.nodes:
        scene.lose(node)
        scene.run(600)
    scene.gke.in_stock = False
    for node in job.nodes:
        scene.lose(node)
    scene.run(600)
    assert sum(each.slots_held for each in job.status.requests()) >= scene.gke.slots.total() == 3


def test_a_slice_whose_pods_have_finished_is_not_bought_again_for_a_repair(scene):
    job = scene.launch("job", builders.tpu_pod_set("prepare", 2, topology="2x2x2"), builders.pod_set(count=2))
    scene.run(HOUR)
    for pod in (pod for pod in job.pods if pod["metadata"]["labels"][POD_SET] == "prepare"):
        scene.store.patch(PODS, pod["metadata"]["name"], {"status": {"phase": "Succeeded"}}, NAMESPACE)
    job.patch({"status": {"reclaimablePods": [{"name": "prepare", "count": 2}]}})
    scene.run(HOUR)
    for node in scene.gke.nodes - job.nodes:
        scene.lose(node)
    scene.run(HOUR)
    scene.lose(min(job.nodes))
    scene.run(600)
    assert (job.whole, len(job.runs), scene.gke.made) == (True, 2, 3)


def test_survivors_that_end_during_the_repair_cost_no_retry(stage):
    scene = stage(recycling={"maxRenewals": 0}, policy={"retryStrategy": {"backoffLimitCount": 0}})
    job = training(scene)
    scene.run_to(FIRST_END - 600)
    scene.gke.in_stock = False
    scene.lose(min(job.nodes))
    scene.run(HOUR)
    assert (job.active, sizes(job)) == (True, [4])
    assert "ended while it was stopped" in job.status.setback.message


def test_a_group_that_gets_no_spare_is_not_told_that_nodes_are_coming(stage):
    scene = stage()
    a4x = builders.pod_set(count=4, gpus=4, accelerator="nvidia-gb200")
    job = scene.launch("job", a4x, annotations={SPARES: "1", RENEW: "false"})
    scene.run(HOUR)
    scene.lose(min(job.nodes))
    scene.run(60)
    assert "none is replaced" in job.status.message


def test_a_policy_can_ask_for_a_whole_new_set(stage, method):
    scene = stage(method, policy={"repair": {"scope": "AllNodes"}})
    job = training(scene)
    before = job.nodes
    scene.lose(min(before))
    scene.run(HOUR)
    assert (job.whole, sizes(job), job.nodes & before) == (True, [4], set())
    assert (job.status.repairs, job.status.renewals) == (1, 0)


def test_survivors_idle_no_longer_than_the_policy_allows(stage, method):
    scene = stage(method, policy={"repair": {"maxIdleSeconds": 2 * HOUR}})
    job = training(scene)
    scene.gke.in_stock = False
    scene.lose(min(job.nodes))
    scene.run(2 * HOUR - 60)
    assert len(scene.store.all(NODES)) == 3
    scene.run(HOUR)
    assert (scene.store.all(NODES), sizes(job), job.active) == ([], [4], True)
    scene.gke.restock()
    scene.run(60)
    assert job.whole


@pytest.mark.parametrize(
    ("first_to_come", "wait", "kept"),
    [(1, HOUR, 3), (4, HOUR, 0), (4, 5 * DAY // 2, 0)],
    ids=["the missing node", "the whole set", "the whole set, with the survivors released"],
)
def test_a_slow_repair_also_asks_for_a_whole_set_and_takes_the_first(
    stage, method, first_to_come, wait, kept
):
    scene = stage(method, policy={"repair": {"maxIdleSeconds": 2 * DAY}})
    job = training(scene)
    before, scene.gke.in_stock = job.nodes, False
    scene.lose(min(before))
    scene.run(HOUR - 60)
    assert sizes(job) == [1, 4]
    scene.run(wait)
    (request,) = (each for each in scene.gke.accepted if each["spec"]["podSets"][0]["count"] == first_to_come)
    scene.gke.deliver(request)
    scene.run(HOUR)
    assert (job.whole, len(job.nodes & before), len(scene.store.all(NODES))) == (True, kept, 4)
    assert (scene.gke.made, scene.gke.accepted, job.status.repairs, job.status.renewals) == (3, [], 1, 0)


def test_a_slow_repair_goes_on_in_a_pool_with_no_room_for_a_second_set(scene):
    job = training(scene)
    before, scene.gke.in_stock, scene.gke.max_nodes = job.nodes, False, 4
    scene.lose(min(before))
    scene.run(5 * HOUR)
    scene.gke.restock()
    scene.run(60)
    assert (job.whole, len(job.nodes & before), sizes(job)) == (True, 3, [1, 4])
    assert (job.status.failures, job.status.setback) == (0, None)


def test_a_repair_goes_ahead_of_new_jobs(stage):
    scene = stage(limit=1)
    job = training(scene)
    scene.gke.in_stock = False
    first, second = (scene.launch(name, priority=100) for name in ("first", "second"))
    scene.run()
    scene.lose(min(job.nodes))
    scene.run(60)
    assert (sizes(job), first.requests, second.requests) == ([1, 4], [], [])


def test_a_second_loss_during_a_repair_keeps_the_first_requests_place(scene):
    job = training(scene)
    nodes, scene.gke.in_stock = sorted(job.nodes), False
    for node in nodes[:2]:
        scene.lose(node)
        scene.run(600)
    assert (sizes(job), scene.gke.made, job.status.lost_nodes) == ([1, 1, 4], 3, 2)
    scene.gke.restock()
    scene.run(60)
    assert job.whole
    assert set(nodes[2:]) < job.nodes


@pytest.mark.parametrize("first_to_come", [1, 4], ids=["the missing node", "the successor"])
@pytest.mark.parametrize("lost_at", [DUE - 600, DUE + 600], ids=["loss first", "renewal first"])
def test_a_repair_that_overlaps_a_renewal_resumes_on_what_is_whole_first(scene, lost_at, first_to_come):
    job = training(scene)
    scene.gke.in_stock = False
    scene.run_to(lost_at)
    scene.lose(min(job.nodes))
    scene.run_to(DUE + 1200)
    (request,) = (each for each in scene.gke.accepted if each["spec"]["podSets"][0]["count"] == first_to_come)
    scene.gke.deliver(request)
    scene.run(60)
    assert job.whole
    scene.gke.restock()
    scene.run_to(FIRST_END + HOUR)
    assert (job.whole, sizes(job), job.status.renewals, len(job.killed)) == (True, [4], 1, 1)


def test_a_successor_that_loses_a_node_during_the_grace_is_made_whole(scene):
    job = training(scene)
    scene.run_to(DUE + WAIT + GRACE / 2)
    fresh = {node["metadata"]["name"] for node in scene.store.all(NODES)} - job.nodes
    scene.gke.in_stock = False
    scene.lose(min(fresh))
    scene.run(GRACE * 2)
    assert (len(job.runs), job.whole, job.notices, sizes(job)) == (1, True, {None}, [1, 4, 4])
    scene.gke.restock()
    scene.run(GRACE * 2)
    assert (len(job.runs), job.whole, job.killed) == (2, True, [])
    assert len(job.nodes & fresh) == 3


def test_an_early_slice_that_loses_a_host_is_asked_for_again(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch("job", builders.tpu_pod_set(count=4, topology="2x2x2"))
    scene.run()
    scene.gke.deliver(job.requests[0])
    scene.run(60)
    scene.lose(scene.store.all(NODES)[0]["metadata"]["name"])
    scene.run(60)
    assert (len(scene.gke.accepted), job.status.failures) == (2, 0)
    scene.gke.restock()
    scene.run(60)
    assert job.whole


def test_an_a4x_group_is_requested_whole_while_its_pods_stop(scene):
    job = scene.launch("job", builders.pod_set(count=4, gpus=4, accelerator="nvidia-gb200"))
    scene.run_to(DAY)
    before = job.nodes
    scene.lose(min(before))
    scene.run(10)
    assert job.pods
    assert [each["spec"]["podSets"][0]["count"] for each in scene.gke.accepted] == [4]
    scene.run(600)
    assert (job.whole, job.nodes & before) == (True, set())


def test_a_job_that_does_not_renew_is_told_and_turning_renewal_on_repairs_it(scene):
    job = training(scene, annotations={RENEW: "false"})
    scene.lose(min(job.nodes))
    scene.run(HOUR)
    assert (job.status.reason, job.status.lost_nodes, scene.gke.made) == ("NodeLost", 1, 1)
    assert [RENEW in event["message"] for event in job.events("NodeLost")] == [True]
    assert job.claim["status"]["conditions"][0]["status"] == "False"
    job.annotate({RENEW: "true"})
    scene.run(600)
    assert (job.whole, sizes(job), job.events("CapacityLost")) == (True, [1, 4], [])


def test_a_spare_is_held_takes_the_lost_nodes_pod_and_is_replenished_without_a_restart(scene):
    job = training(scene, annotations={SPARES: "1"})
    for _ in range(3):
        assert len(scene.store.all(NODES)) == 5
        scene.gke.in_stock = False
        scene.lose(min(job.nodes))
        scene.run(5)
        assert job.whole
        scene.run(HOUR)
        scene.gke.restock()
        scene.run(HOUR)
    assert (len(job.runs), job.status.reason, len(scene.store.all(NODES))) == (1, "Provisioned", 5)
    scene.kueue.finish(job)
    scene.run(60)
    scene.assert_nothing_held()


def test_a_job_resumes_without_waiting_for_its_spare(scene):
    job = training(scene, annotations={SPARES: "1"})
    scene.gke.in_stock = False
    for node in sorted(job.nodes)[:2]:
        scene.lose(node)
        scene.run(600)
    assert not job.running
    scene.gke.deliver(scene.gke.accepted[0])
    scene.run(60)
    assert (job.whole, len(scene.gke.accepted)) == (True, 1)


def test_the_policy_caps_spares(stage):
    scene = stage()
    job = scene.launch(annotations={SPARES: "5"})
    scene.run()
    assert (job.status.reason, scene.gke.made) == ("InvalidAnnotation", 0)
    assert SPARES in job.status.message


def test_a_job_that_outruns_its_spare_says_so_even_once_its_first_request_is_gone(scene):
    job = training(scene, 1, annotations={SPARES: "1", RENEW: "false"})
    scene.gke.in_stock = False
    for _ in range(2):
        scene.lose(min(job.nodes))
        scene.run(HOUR)
    assert (job.status.reason, job.status.lost_nodes) == ("NodeLost", 2)
    scene.gke.restock()
    scene.run(60)
    assert (job.whole, job.status.reason, job.status.lost_nodes) == (True, "Provisioned", None)


def test_a_pod_that_is_stuck_on_a_silent_node_and_not_replaced_is_reported(scene):
    job = training(scene)
    silent = min(job.nodes)
    scene.kueue.termination, scene.kueue.tolerates_old_pods = DAY, True
    scene.edit_policy(holdSeconds=120)
    scene.set_ready(silent, False)
    scene.run(HOUR / 2)
    assert (job.whole, job.status.warnings) == (True, [])
    scene.store.delete(PODS, job.live_pods[0]["metadata"]["name"], NAMESPACE)
    scene.run(5)
    assert silent in job.events("PodStuck")[-1]["message"]
    assert [silent in warning for warning in job.status.warnings] == [True]

    scene.lose(silent)
    scene.run(5)
    assert not any(silent in warning for warning in job.status.warnings)
