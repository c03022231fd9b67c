"""The five rules, under the default policy: each trouble, and the right outcome."""

import pytest

from admission.api.conditions import ConditionType
from admission.kube.client import ApiError
from admission.kube.resources import CLUSTER_QUEUES, NODES, PODS, PROVISIONING_REQUESTS, WORKLOADS
from tests.support import builders
from tests.support.builders import NAMESPACE, condition
from tests.support.running_jobs import DAY, FIRST_END, GRACE, HOUR, NO_SCALE_DOWN, WEEK, seconds

RENEW, SPARES = "flexkeeper.dev/renew", "flexkeeper.dev/spare-nodes"
DENIED = ApiError(403, "Forbidden", "a webhook denied the request")
DEFAULT_LEAD = {"leadTimeSeconds": None}


def training(scene, nodes=4, **options):
    job = scene.launch("job", builders.pod_set(count=nodes), **options)
    scene.run_to(DAY)
    assert job.whole
    return job


def stopped_for_one_node(scene):
    job = training(scene)
    lost, *survivors = sorted(job.nodes)
    scene.gke.in_stock = False
    scene.lose(lost)
    scene.run(120)
    assert not job.running
    return job, set(survivors)


def held(scene):
    return {
        n["metadata"]["name"] for n in scene.store.all(NODES) if NO_SCALE_DOWN in n["metadata"]["annotations"]
    }


def blocked(job):
    found = job.status.condition(ConditionType.BLOCKED)
    return found and found.reason


def take_quota(scene, job):
    """As Kueue does under a Hold: with no eviction."""
    scene.kueue._set(job, condition("QuotaReserved", "False"), admission=None)


# Keep good nodes.


@pytest.mark.parametrize("lasting", [8, HOUR / 2])
def test_a_hold_costs_a_stopped_job_neither_its_nodes_nor_its_request(scene, lasting):
    job, survivors = stopped_for_one_node(scene)
    take_quota(scene, job)
    scene.run(lasting)
    assert (held(scene), job.status.reason) == (survivors, "QueueHeld")
    scene.kueue.reserve(job)
    scene.run(60)
    scene.gke.restock()
    scene.run(60)
    assert job.whole
    assert survivors < job.nodes
    assert [r["spec"]["podSets"][0]["count"] for r in job.requests] == [4, 1]


def test_a_hold_costs_a_new_job_no_place_in_googles_queue(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch()
    scene.run(60)
    take_quota(scene, job)
    scene.run(HOUR)
    scene.kueue.reserve(job)
    scene.gke.restock()
    scene.run(60)
    assert (job.whole, scene.gke.made, job.status.repairs) == (True, 1, 0)


def test_a_hold_that_lasts_keeps_nothing_past_the_deadline(scene):
    job, _ = stopped_for_one_node(scene)
    take_quota(scene, job)
    scene.run(6 * HOUR + 60)
    scene.assert_nothing_held()


@pytest.mark.parametrize("reason", ["InternalError", "NodepoolInBackoff", "SomethingNew", "InvalidArgument"])
def test_failed_requests_for_one_node_keep_the_others_and_ask_for_a_whole_set_too(stage, reason):
    scene = stage()
    job, survivors = stopped_for_one_node(scene)

    def sized(count):
        return [each for each in scene.gke.accepted if each["spec"]["podSets"][0]["count"] == count]

    for _ in range(30):
        for request in sized(1):
            scene.gke.fail(request, reason)
        scene.run(60)
    assert (job.active, held(scene), len(sized(4))) == (True, survivors, 1)


@pytest.mark.parametrize(("reason", "kept"), [("PodsReadyTimeout", True), ("Preempted", False)])
@pytest.mark.parametrize("renew", ["true", "false"])
def test_a_pods_ready_timeout_keeps_the_nodes_and_a_preemption_does_not(stage, reason, kept, renew):
    scene = stage()
    job = training(scene, annotations={RENEW: renew})
    before, scene.kueue.has_quota = job.nodes, False
    scene.kueue.evict(job, reason)
    scene.run(HOUR)
    assert job.status.eviction.reason == reason
    scene.kueue.has_quota = True
    scene.kueue.reserve(job)
    scene.run(120)
    assert (job.whole, job.nodes == before) == (True, kept)


def test_maintenance_that_is_called_off_after_the_stop_gives_the_node_back(scene):
    job = training(scene)
    before, scene.gke.in_stock = job.nodes, False
    scene.schedule_maintenance(min(before), DAY + HOUR)
    scene.run_until(lambda: not job.running, step=10)
    scene.run(50)
    scene.schedule_maintenance(min(before), None)
    scene.run(60)
    assert (job.whole, job.nodes, len(job.requests)) == (True, before, 1)


def test_only_the_node_whose_time_has_come_is_left(scene):
    job = training(scene)
    first, second, *_ = sorted(job.nodes)
    scene.gke.in_stock = False
    scene.schedule_maintenance(first, DAY + HOUR)
    scene.run(10)
    scene.schedule_maintenance(second, 3 * DAY)
    scene.run(10)
    scene.gke.deliver(scene.gke.accepted[0])
    scene.run(2 * HOUR)
    assert (job.whole, first in job.nodes, second in job.nodes) == (True, False, True)


def test_nodes_that_fall_due_close_together_cost_one_restart(stage):
    scene = stage(recycling={"leadTimeSeconds": 2 * DAY})
    job = training(scene, 8)
    before = job.nodes
    for index, node in enumerate(sorted(before)):
        scene.schedule_maintenance(node, 3 * DAY + 600 + index * 1800)
    scene.run(2 * DAY)
    assert (job.whole, len(job.runs), job.nodes & before) == (True, 2, set())


def test_a_whole_successor_is_used_after_an_outage_however_long(stage):
    scene = stage(recycling=DEFAULT_LEAD)
    job = training(scene)
    scene.run_to(4 * DAY + 180)
    assert job.status.phase == "HandingOver"
    scene.stop()
    scene.run(DAY)
    scene.restart()
    scene.run(HOUR)
    assert (job.whole, job.status.renewals, job.status.failures, scene.gke.made) == (True, 1, 0, 2)


def test_a_job_resumes_on_its_old_nodes_if_its_successor_loses_one_while_the_pods_stop(stage):
    scene = stage(recycling=DEFAULT_LEAD)
    job = training(scene)
    old = job.nodes
    scene.run_to(4 * DAY)
    scene.run_until(lambda: not job.running, step=5)
    scene.gke.in_stock = False
    scene.lose(min(scene.gke.nodes - old))
    scene.run(HOUR)
    assert (job.whole, job.nodes, job.status.renewals) == (True, old, 0)
    scene.gke.restock()
    scene.run(HOUR)
    assert (job.whole, job.nodes & old, job.status.renewals, scene.gke.made) == (True, set(), 1, 3)


def test_a_successor_that_loses_a_node_while_the_pods_stop_is_held_as_survivors_are(stage):
    scene = stage(policy={"holdSeconds": HOUR})
    job = training(scene)
    old = job.nodes
    scene.run_to(WEEK - HOUR)
    scene.run_until(lambda: not job.running, step=5)
    lost, *others = sorted(scene.gke.nodes - old)
    scene.gke.in_stock = False
    scene.lose(lost)
    scene.run(3 * HOUR)
    assert held(scene) == set(others)


# Hold a node until its pod is bound, and never move to worse nodes.


def test_nodes_are_held_for_late_pods_and_let_go_once_those_are_bound(stage):
    scene = stage()
    scene.kueue.cannot_place = True
    job = scene.launch()
    scene.run(HOUR / 2)
    assert (len(held(scene)), job.status.stall.reason) == (2, "PodUnscheduled")
    scene.kueue.cannot_place = False
    scene.kueue._schedule(job)
    scene.run(60)
    assert (job.whole, scene.gke.made, scene.marked_nodes, job.status.stall) == (True, 1, [], None)


def test_a_successor_with_a_node_that_is_due_sooner_is_mended_before_the_move(stage):
    scene = stage(recycling=DEFAULT_LEAD)
    job = training(scene)
    old = job.nodes
    scene.run_to(4 * DAY + 180)
    due, scene.gke.in_stock = min(scene.gke.nodes - old), False
    scene.schedule_maintenance(due, scene.elapsed + 2 * HOUR)
    scene.run(3 * HOUR)
    assert (job.whole, job.nodes) == (True, old)
    scene.gke.restock()
    scene.run(HOUR)
    assert (job.whole, len(job.runs), job.nodes & (old | {due})) == (True, 2, set())


# One brake on buying.


@pytest.mark.parametrize("limit", [None, 1000], ids=["braked", "without the brake"])
def test_a_job_whose_pods_are_never_placed_stops_buying(stage, limit):
    scene = stage(policy={"purchaseLimit": {"attempts": limit}} if limit else None)
    scene.kueue.cannot_place = True
    job = scene.launch()
    scene.run(2 * DAY)
    assert job.active
    assert scene.gke.made > 30 if limit else scene.gke.made <= 6
    assert (blocked(job), bool(job.events("NoProgress"))) == (
        (None, False) if limit else ("NoProgress", True)
    )


def test_retry_releases_the_brake_and_progress_forgives(stage):
    scene = stage()
    scene.kueue.cannot_place = True
    job = scene.launch()
    scene.run_until(lambda: job.status and blocked(job), step=600, limit=DAY)
    scene.kueue.cannot_place = False
    job.annotate({"flexkeeper.dev/retry": builders.iso(job.status.budget.at)})
    scene.run(HOUR / 2)
    assert (job.whole, job.status.budget) == (True, None)


def test_a_job_of_short_pods_makes_progress_by_finishing_them(stage):
    scene = stage()
    job = scene.launch("job", builders.pod_set(count=1))
    scene.run(120)
    for _ in range(4):
        for _ in range(3):
            scene.run(300)
            done = job.live_pods[0]["metadata"]["name"]
            scene.store.patch(PODS, done, {"status": {"phase": "Succeeded"}}, NAMESPACE)
            scene.kueue._create_pods(job)
        scene.lose(job.live_pods[-1]["spec"]["nodeName"])
        scene.run(200)
        assert (job.whole, blocked(job)) == (True, None)


def test_waiting_in_googles_queue_never_counts(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch()
    for _ in range(8):
        scene.run(HOUR)
        scene.gke.fail(job.request, "ResourcePoolExhausted")
    scene.gke.restock()
    scene.run(HOUR)
    assert (job.whole, job.events("NoProgress")) == (True, [])


def test_a_job_that_fills_its_own_pool_says_so_and_seldom_asks(stage):
    scene = stage(recycling=DEFAULT_LEAD)
    scene.gke.max_nodes = 4
    job = training(scene)
    scene.run_to(FIRST_END - HOUR)
    assert scene.gke.made <= 9
    assert "own nodes fill it" in job.status.message
    assert blocked(job) == "PoolFull"
    scene.run(2 * HOUR)
    assert (job.whole, job.status.renewals) == (True, 1)


def test_under_a_hold_a_successor_is_bought_only_near_the_end(stage):
    scene = stage(recycling=DEFAULT_LEAD)
    job = training(scene)
    queue = job.raw["status"]["admission"]["clusterQueue"]
    scene.store.create(CLUSTER_QUEUES, {"metadata": {"name": queue}, "spec": {"stopPolicy": "Hold"}})
    scene.run_to(FIRST_END - HOUR - 60)
    assert (scene.gke.made, job.status.reason) == (1, "QueueHeld")
    scene.run(600)
    assert scene.gke.made == 2


def test_a_node_that_drops_out_twice_in_a_day_is_given_up(scene):
    job = training(scene)
    flapping, scene.gke.wait = min(job.nodes), lambda: 1200
    for _ in range(6):
        if flapping in scene.gke.nodes:
            scene.set_ready(flapping, False)
            scene.run(600)
            scene.set_ready(flapping, True)
        scene.run(3000)
    assert (job.whole, flapping in job.nodes, len(job.runs)) == (True, False, 3)


# A job that has trained comes first.


def test_a_wait_limit_is_for_the_first_start_only(stage):
    scene = stage(policy={"waitLimitSeconds": 600})
    job, _ = stopped_for_one_node(scene)
    scene.run(3 * HOUR)
    scene.gke.restock()
    scene.run(60)
    assert job.whole


@pytest.mark.parametrize("reason", ["NodepoolInBackoff", "IPSpaceExhausted", "InternalError"])
def test_a_cause_that_passes_rejects_no_new_job(stage, reason):
    scene = stage()
    scene.gke.max_nodes, scene.gke.when_full = 0, (reason, "Not now.")
    job = scene.launch()
    scene.run(3 * HOUR)
    scene.gke.max_nodes = 100
    scene.run(HOUR)
    assert (job.whole, job.status.failures) == (True, 0)


def test_a_job_starts_without_a_spare_for_which_the_pool_has_no_room(stage):
    scene = stage()
    scene.gke.max_nodes = 4
    job = training(scene, annotations={SPARES: "1"})
    assert len(job.events("NoRoomForSpare")) == 1
    assert scene.gke.made <= 6


# A refused write stops only what needs it.


@pytest.mark.parametrize("refused", [NODES, PODS], ids=["nodes", "pods"])
@pytest.mark.parametrize("spares", ["0", "1"])
def test_a_job_on_one_request_moves_though_patches_are_refused(stage, refused, spares):
    scene = stage(recycling=DEFAULT_LEAD)
    scene.network.refusals[refused] = DENIED
    job = scene.launch(annotations={SPARES: spares, builders.DURATION: str(2 * HOUR)})
    scene.run_to(HOUR + 60 + 60 + 2 * GRACE + 120)
    assert (job.whole, job.status.renewals) == (True, 1)
    assert len(job.events("HandoverScheduled")) <= 2
    assert scene.gke.made <= 3
    assert any("a webhook denied" in event["message"] for event in job.events("WriteRefused"))


def test_a_repair_that_cannot_label_nodes_takes_a_whole_set(stage):
    scene = stage()
    scene.kueue.expects_its_nodes = False
    job = training(scene)
    scene.network.refusals[NODES] = DENIED
    scene.lose(min(job.nodes))
    scene.run(HOUR)
    assert job.whole
    assert scene.gke.made <= 3


# The rest.


def test_a_job_that_does_not_renew_gets_notice_of_its_end(stage):
    scene = stage()
    job = training(scene, annotations={RENEW: "false"})
    scene.run_to(FIRST_END - 600)
    assert job.notices == {None}
    scene.run_to(FIRST_END - GRACE)
    assert [seconds(at) for at in job.notices] == [FIRST_END]


def test_a_renewal_by_hand_is_refused_at_the_cap(stage):
    scene = stage(recycling={"maxRenewals": 0})
    job = training(scene)
    job.annotate({"flexkeeper.dev/renew-request": job.request["metadata"]["name"]})
    scene.run(HOUR)
    assert (len(job.runs), scene.gke.made, len(job.events("RenewalRefused"))) == (1, 1, 1)


def test_an_edit_of_the_spares_is_followed(stage):
    scene = stage()
    job = training(scene)
    job.annotate({SPARES: "1"})
    scene.run(HOUR)
    assert (len(scene.gke.nodes), len(job.runs)) == (5, 1)
    job.annotate({SPARES: "0"})
    scene.run(HOUR)
    assert (len(scene.gke.nodes), len(job.runs)) == (4, 1)


def test_a_longer_run_duration_remakes_a_request_that_still_waits(stage):
    scene = stage()
    scene.gke.in_stock = False
    job = scene.launch(annotations={builders.DURATION: "3600", RENEW: "false"})
    scene.run(60)
    job.annotate({builders.DURATION: "86400"})
    scene.run(60)
    assert job.request["spec"]["parameters"]["maxRunDurationSeconds"] == "86400"
    assert len(job.events("RunDurationEdited")) == 1


def test_a_copy_of_the_jobs_pod_does_not_hold_up_a_handover(stage):
    scene = stage()
    job = training(scene)
    metadata = {"name": "copy", "namespace": NAMESPACE, "labels": job.pods[0]["metadata"]["labels"]}
    scene.store.create(PODS, {"metadata": metadata, "spec": {"nodeName": min(job.nodes)}})
    scene.run_to(FIRST_END)
    assert job.runs[1].began - job.runs[0].stopped < 60


def test_a_pod_that_holds_up_a_handover_is_named_and_awaited_for_ten_minutes(stage):
    scene = stage()
    job = training(scene)
    scene.kueue.termination, scene.kueue.tolerates_old_pods = DAY, True
    scene.run_to(WEEK - HOUR)
    scene.run_until(lambda: not job.running, step=5)
    scene.run(60)
    stuck = job.status.stall.pod
    assert stuck in job.status.message
    assert stuck in job.events("PodStuck")[0]["message"]
    scene.run(600)
    assert job.whole


def test_the_event_of_a_loss_names_the_node_and_the_cause(scene):
    job = training(scene)
    lost = min(job.nodes)
    scene.set_ready(lost, False)
    scene.run(310)
    (event,) = job.events("NodeLost")
    assert event["message"] == f"The job has lost 1 node. Node {lost} is not Ready."
    assert [(each.node, each.cause) for each in job.status.node_issues] == [(lost, "NotReady")]


def test_a_stopped_job_that_waits_for_a_slot_is_told_what_an_admin_can_do(stage):
    scene = stage()
    job = training(scene)
    other = builders.request("theirs", "Accepted")
    scene.gke.in_stock = False
    scene.edit_quota(limit=1)
    scene.store.create(PROVISIONING_REQUESTS, other)
    scene.lose(min(job.nodes))
    scene.run(120)
    assert job.status.reason == "WaitingForSlot"
    assert "needs no action" not in job.status.message
    assert "An admin can raise the limit" in job.status.message


def test_a_job_of_one_node_keeps_its_place_past_the_idle_deadline(stage):
    scene = stage()
    job = training(scene, 1)
    scene.gke.in_stock = False
    scene.lose(min(job.nodes))
    scene.run(DAY)
    assert (scene.gke.made, len(scene.gke.accepted)) == (2, 1)


def test_a_job_that_starts_over_late_in_its_nodes_life_gets_fresh_ones(stage):
    scene = stage()
    job = training(scene, annotations={RENEW: "false"})
    scene.run_to(6 * DAY)
    scene.kueue.evict(job, "PodsReadyTimeout")
    scene.run(3 * DAY)
    assert (job.whole, len(job.runs)) == (True, 2)


def test_a_stop_that_was_refused_is_called_off_once_its_successor_has_gone(stage):
    scene = stage(recycling=DEFAULT_LEAD, policy={"holdSeconds": 900, "repair": {"maxIdleSeconds": 900}})
    job = training(scene)
    scene.run_to(4 * DAY + 180)
    scene.gke.in_stock, scene.network.refusals[WORKLOADS] = False, DENIED
    scene.run(HOUR)
    scene.network.refusals.clear()
    scene.run(HOUR)
    assert (job.whole, len(job.runs)) == (True, 1)
