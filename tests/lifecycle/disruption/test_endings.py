"""Every way that a renewal can end, with the default timings and nodes that last a week."""

from collections import deque

import pytest

from admission.kube.client import ApiError
from admission.kube.resources import NODES, PROVISIONING_REQUESTS, RESOURCE_FLAVORS, WORKLOADS
from tests.support import builders
from tests.support.memory_api import Fault
from tests.support.running_jobs import (
    DAY,
    DUE,
    FIRST_END,
    GRACE,
    HOUR,
    POOL_FULL,
    REQUEST_LABEL,
    TERMINATION,
    WAIT,
    WEEK,
    TrainingSimulation,
    seconds,
)
from tests.support.simulation import holds

NOTICE_AT = DUE + WAIT
STOP_AT = NOTICE_AT + GRACE
LAST_STOP = FIRST_END - 60 - TERMINATION
GPU_QUOTA = ("QuotaExceeded", "Quota 'PREEMPTIBLE_NVIDIA_H100_GPUS' exceeded.  Limit: 16.0 in region r.")


def about(second):
    return pytest.approx(second, abs=5)


def assert_moved_once(job):
    first, second = job.runs
    assert job.running
    assert set(first.nodes).isdisjoint(second.nodes)
    assert job.killed == []
    assert (job.status.phase, job.status.renewals, len(job.requests)) == ("Ready", 1, 1)


def test_a_job_is_renewed_week_after_week(scene):
    job = scene.launch()
    scene.run_to(4 * WEEK)

    assert len(job.runs) == 5
    assert job.runs[0].stopped == about(STOP_AT)
    for old, new in zip(job.runs, job.runs[1:], strict=False):
        assert seconds(old.notice) == pytest.approx(old.stopped, abs=1)
        assert new.began - old.stopped == pytest.approx(TERMINATION, abs=1)
    assert job.killed == []
    assert job.evictions == (0 if scene.method == "Pause" else 4)
    assert (scene.gke.made, len(job.requests), scene.marked_nodes) == (5, 1, [])
    assert len(job.events("HandoverScheduled")) == 4


def test_a_kind_that_cannot_be_paused_is_requeued(stage):
    scene = stage("Pause")
    job = scene.launch(kind="RayJob")
    scene.run_to(FIRST_END + HOUR)

    assert_moved_once(job)
    assert job.evictions == 1


STEPS = {
    "successor queued": (DUE + 10, lambda status: status.phase == "Renewing"),
    "notice given": (NOTICE_AT + 10, lambda status: status.handover and not status.handover.stopping_since),
    "pods stopping": (STOP_AT + 10, lambda status: status.handover.stopping_since),
    "stopped with no successor": (FIRST_END + 10, lambda status: status.resuming),
}


def at_step(scene, step):
    job = scene.launch()
    scene.run_to(DAY)
    scene.gke.in_stock = step != "stopped with no successor"
    second, reached = STEPS[step]
    scene.run_to(second)
    assert reached(job.status)
    return job


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("ending", ["finished", "deleted", "deactivated", "preempted"])
def test_whatever_ends_the_job_midway_frees_both_generations(scene, step, ending):
    job = at_step(scene, step)
    scene.kueue.has_quota = False
    if ending == "finished":
        scene.kueue.finish(job)
    elif ending == "deleted":
        job.delete()
    else:
        job.patch({"spec": {"active": ending == "preempted"}})
        scene.kueue.evict(job, requeue=False)
    # An eviction during our own cannot be told from it, so the successor is kept until the hold ends.
    kept = (scene.method, step, ending) == ("Requeue", "pods stopping", "preempted")
    scene.run(120 + HOUR * kept)

    scene.assert_nothing_held()
    assert (scene.gke.made, len(job.runs), job.killed) == (2, 1, [])


@pytest.mark.parametrize("step", STEPS)
def test_a_job_preempted_midway_runs_again_when_its_quota_comes_back(scene, step):
    job = at_step(scene, step)
    scene.kueue.evict(job)
    scene.run(1)
    scene.gke.restock()
    scene.run(HOUR)

    assert job.running
    assert (len(job.runs), len(job.requests), job.killed, scene.marked_nodes) == (2, 1, [], [])


def fail_with(reason, message="It did not work."):
    return lambda scene, request: scene.gke.fail(request, reason, message)


def delete_request(scene, request):
    scene.store.delete(PROVISIONING_REQUESTS, request["metadata"]["name"], builders.NAMESPACE)


def delete_nodes(scene, request):
    label = scene.gke.label_of(builders.NAMESPACE, request["metadata"]["name"])
    for node in scene.store.all(NODES):
        if node["metadata"]["labels"][REQUEST_LABEL] == label:
            scene.store.delete(NODES, node["metadata"]["name"])


@pytest.mark.parametrize(
    ("step", "mishap"),
    [
        pytest.param("successor queued", fail_with("InternalError"), id="transient"),
        pytest.param("successor queued", fail_with("NodepoolInBackoff"), id="backoff"),
        pytest.param("successor queued", fail_with("QuotaExceeded", builders.OVERFLOW), id="slot quota"),
        pytest.param("successor queued", fail_with(*GPU_QUOTA), id="GPU quota"),
        pytest.param("successor queued", fail_with(*POOL_FULL), id="pool full"),
        pytest.param("successor queued", delete_request, id="deleted in the queue"),
        pytest.param("notice given", delete_nodes, id="nodes gone in the grace"),
    ],
)
def test_a_successor_that_fails_once_is_asked_for_again_while_the_job_runs_on(scene, step, mishap):
    job = at_step(scene, step)
    mishap(scene, job.requests[-1])
    scene.run(5)
    assert job.running
    assert job.notices == {None}

    scene.run_to(LAST_STOP - GRACE - 10)
    assert_moved_once(job)
    assert job.runs[1].began - job.runs[0].stopped < TERMINATION + 1
    assert scene.gke.made == 3


@pytest.mark.parametrize("step", ["notice given", "pods stopping"])
def test_the_nodes_of_a_successor_whose_request_is_deleted_are_used_by_their_label(scene, step):
    job = at_step(scene, step)
    delete_request(scene, job.requests[-1])
    scene.run(HOUR)

    assert (job.whole, job.status.renewals, job.killed, scene.gke.made) == (True, 1, [], 2)
    assert "flexkeeper.dev/capacity" in job.update_of("main")["nodeSelector"]


def test_a_successor_lost_while_the_pods_stop_is_replaced_before_the_job_resumes(scene):
    job = at_step(scene, "pods stopping")
    delete_nodes(scene, job.requests[-1])
    scene.run(HOUR)

    assert_moved_once(job)
    assert scene.gke.made == 3


@pytest.mark.parametrize(("reason", "attempts"), [("InvalidArgument", 1), ("ConditionNotMet", 4)])
def test_when_no_successor_can_be_had_the_job_uses_its_nodes_up_and_then_asks_again(scene, reason, attempts):
    job = scene.launch()
    scene.run_to(DUE - 1)
    for _ in range(attempts):
        scene.run_until(lambda: scene.gke.accepted, step=5)
        scene.gke.fail(scene.gke.accepted[0], reason)
    scene.run_to(LAST_STOP - GRACE - 10)
    assert (job.running, job.status.reason, scene.gke.made) == (True, "RenewalFailed", 1 + attempts)
    assert len(job.events("RenewalFailed")) == 1

    scene.run_to(FIRST_END + HOUR)
    assert_moved_once(job)
    assert job.runs[0].stopped == about(LAST_STOP)


@pytest.mark.parametrize("refusal", [POOL_FULL, GPU_QUOTA], ids=["pool", "GPU quota"])
def test_with_no_room_for_both_the_job_stops_in_time_releases_and_then_requests(scene, refusal):
    scene.gke.max_nodes, scene.gke.when_full = 2, refusal
    job = scene.launch()
    scene.run_to(FIRST_END + HOUR)

    assert_moved_once(job)
    assert job.runs[0].stopped == about(LAST_STOP)
    assert seconds(job.runs[0].notice) == about(LAST_STOP)
    assert job.runs[1].began == about(FIRST_END + WAIT)
    assert job.status.failures == 0


def test_when_the_old_nodes_end_first_the_successor_keeps_its_place_for_days(scene):
    job = scene.launch()
    scene.run_to(DAY)
    scene.gke.in_stock = False
    scene.run_to(LAST_STOP - GRACE + 5)
    (queued,) = scene.gke.queued
    assert job.running
    assert [seconds(notice) for notice in job.notices] == [about(LAST_STOP)]

    scene.run_to(FIRST_END + 3 * DAY)
    assert job.requests == [queued]
    assert holds(job.raw, "QuotaReserved")
    scene.gke.restock()
    scene.run()

    assert_moved_once(job)
    assert scene.gke.made == 2


def test_a_successor_that_comes_after_the_last_notice_does_not_bring_the_stop_forward(scene):
    job = scene.launch()
    scene.run_to(DAY)
    scene.gke.in_stock = False
    scene.run_to(LAST_STOP - 100)
    scene.gke.restock()
    scene.run(HOUR)

    assert_moved_once(job)
    assert job.runs[0].stopped == about(LAST_STOP)


def test_a_job_whose_nodes_ended_while_the_controller_was_down_is_still_renewed(scene):
    job = scene.launch()
    scene.run_to(DAY)
    scene.stop()
    scene.run_to(FIRST_END + HOUR)
    scene.restart()
    scene.run(HOUR)

    assert (job.running, job.active, job.status.renewals) == (True, True, 1)


def requeued_and_waiting(stage):
    scene = stage("Requeue")
    for name in ("east", "west"):
        scene.store.create(RESOURCE_FLAVORS, builders.flavor(name, {"zone": name}))
    job = scene.launch(flavors={"main": "east"})
    scene.run_to(DAY)
    scene.kueue.has_quota = False
    scene.run_to(STOP_AT + 60)
    assert scene.marked_nodes
    scene.kueue.has_quota = True
    return scene, job


@pytest.mark.parametrize(
    ("away", "flavor", "requests"), [(6 * HOUR - 120, "east", 2), (6 * HOUR + 120, "east", 3), (0, "west", 3)]
)
def test_a_requeued_job_resumes_on_its_successor_only_on_the_same_flavor_and_before_the_idle_deadline(
    stage, away, flavor, requests
):
    scene, job = requeued_and_waiting(stage)
    scene.run(away)
    job.flavors = {"main": flavor}
    scene.kueue.reserve(job)
    scene.run(HOUR)

    assert_moved_once(job)
    assert (scene.gke.made, scene.marked_nodes) == (requests, [])


def test_the_successor_is_kept_until_kueue_has_put_the_check_back(stage):
    """Kueue adds a check that only some flavors need in a write of its own, after the reservation."""
    scene, job = requeued_and_waiting(stage)
    scene.kueue.reserve_without_the_check(job)
    scene.run(1)
    job.patch({"status": {"admissionChecks": [{"name": builders.CHECK, "state": "Pending"}]}})
    scene.run()

    assert_moved_once(job)
    assert scene.gke.made == 2


def test_a_requeued_job_that_gets_a_flavor_without_the_check_gives_its_successor_up(stage):
    scene, job = requeued_and_waiting(stage)
    scene.kueue.admit_elsewhere(job)
    scene.run(120)

    scene.assert_nothing_held()
    assert (job.admitted, job.status.phase) == (True, "Released")


def test_a_job_that_kueue_does_not_suspend_is_requeued_after_half_a_minute(stage):
    scene = stage("Pause")
    scene.kueue.honours_pause = False
    job = scene.launch()
    scene.run_to(FIRST_END + HOUR)

    assert_moved_once(job)
    assert job.runs[0].stopped == about(STOP_AT + 30)
    assert (job.evictions, scene.gke.made) == (1, 2)


def test_a_job_whose_pause_is_refused_is_requeued(stage, monkeypatch):
    scene = stage("Pause")
    patch = scene.store.patch

    def guarded(resource, name, change, namespace=""):
        conditions = change.get("status", {}).get("conditions", ()) if resource == WORKLOADS else ()
        if "resourceVersion" in change.get("metadata", {}) and conditions:
            raise ApiError(403, "Forbidden", "admission webhook denied the request")
        return patch(resource, name, change, namespace)

    monkeypatch.setattr(scene.store, "patch", guarded)
    job = scene.launch()
    scene.run_to(FIRST_END + HOUR)

    assert_moved_once(job)
    assert job.evictions == 1


def test_pods_that_never_finish_stopping_do_not_cost_the_successor(stage, method):
    scene = stage(method, policy={"holdSeconds": 900})
    scene.kueue.termination = DAY
    scene.kueue.tolerates_old_pods = True
    job = scene.launch()
    scene.run_to(STOP_AT + 1200)

    assert job.running
    assert (len(job.runs), scene.gke.made) == (2, 2)


def writes_of_a_handover(method):
    with TrainingSimulation(method) as scene:
        scene.launch()
        scene.run_to(DUE - 10)
        before = len(scene.network.writes)
        scene.run_to(FIRST_END)
        return len(scene.network.writes) - before


@pytest.mark.parametrize(
    ("fault", "downtime"),
    [(Fault.CRASH, 0), (Fault.CRASH, 400), (Fault.DROP, 0), (Fault.LOSE_REPLY, 0)],
    ids=["crash", "crash for longer than the grace", "write dropped", "reply lost"],
)
def test_a_handover_survives_a_fault_at_each_of_its_writes(method, fault, downtime):
    writes = writes_of_a_handover(method)
    assert writes > 15
    for index in range(writes):
        with TrainingSimulation(method) as scene:
            job = scene.launch()
            scene.run_to(DUE - 10)
            scene.network.on_crash = lambda s=scene: (s.stop(), s.later(downtime, s.restart))
            scene.network.faults = deque([None] * index + [fault])
            scene.run_to(FIRST_END + HOUR)

            assert not scene.network.faults
            assert_moved_once(job)
            assert job.runs[0].notice, f"stopped without notice after write {index}"
            assert (scene.gke.made, scene.marked_nodes) == (2, []), index
            assert job.evictions == (method == "Requeue"), index


@pytest.mark.parametrize("writes", range(4))
def test_a_notice_is_withdrawn_even_if_the_controller_dies_while_doing_so(scene, writes):
    job = at_step(scene, "notice given")
    scene.network.faults += [None] * writes + [Fault.CRASH]
    scene.edit_policy(recycling={"action": "Warn"})
    scene.run(60)

    assert job.notices == {None}
