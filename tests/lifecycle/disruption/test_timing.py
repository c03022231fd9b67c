"""Who is renewed, when, and for how long."""

import pytest

from admission.kube.resources import CAPACITY_POLICIES
from tests.support import builders
from tests.support.builders import CHECK, DURATION, LEAD_TIME
from tests.support.running_jobs import DAY, DUE, FIRST_END, GRACE, HOUR, LEAD, WAIT, WEEK, seconds

RENEW = "flexkeeper.dev/renew"
STARTUP_MARGIN = 900


def duration_of(request):
    return int(request["spec"]["parameters"]["maxRunDurationSeconds"])


@pytest.mark.parametrize(
    ("action", "annotations", "renewed"),
    [("Warn", {}, False), ("Warn", {RENEW: "true"}, True), ("Renew", {RENEW: "false"}, False)],
)
def test_renewal_is_opt_in_and_other_jobs_are_warned(stage, action, annotations, renewed):
    scene = stage(recycling={"action": action})
    job = scene.launch(annotations=annotations)
    scene.run_to(FIRST_END + HOUR)

    assert job.running == job.active == renewed
    assert len(job.events("NodesEnding")) == (not renewed)


@pytest.mark.parametrize("annotations", [{}, {DURATION: str(WEEK)}])
def test_the_successor_is_sized_to_the_work_left_and_the_limit_is_not_reset(scene, annotations):
    limit = WEEK + DAY
    job = scene.launch(annotations=annotations, maximumExecutionTimeSeconds=limit)
    scene.run_to(DUE + 10)
    assert duration_of(job.requests[-1]) == pytest.approx(DAY + LEAD + STARTUP_MARGIN, abs=5)

    scene.run_to(2 * WEEK)
    assert job.seconds_run == pytest.approx(limit, abs=3)
    assert (len(job.runs), job.killed, scene.gke.made) == (2, [], 2)
    scene.assert_nothing_held()


def test_no_successor_is_requested_if_the_execution_limit_ends_first(scene):
    job = scene.launch(maximumExecutionTimeSeconds=WEEK - 100)
    scene.run_to(FIRST_END + HOUR)

    assert (len(job.runs), job.killed, scene.gke.made) == (1, [], 1)


def test_max_renewals_ends_the_renewals(stage):
    scene = stage(recycling={"maxRenewals": 1})
    job = scene.launch(annotations={RENEW: "true"})
    scene.run_to(3 * WEEK)

    assert (len(job.runs), job.status.reason) == (2, "CapacityRevoked")


def test_only_so_many_renewals_overlap(stage, method):
    scene = stage(method, quota={"maxOverlappingRenewals": 2})
    jobs = [scene.launch(f"job-{index}") for index in range(5)]
    scene.run_to(DUE + 10)
    messages = [job.status.message for job in jobs if len(job.requests) == 1]

    overlaps = []
    while scene.elapsed < FIRST_END:
        overlaps.append(sum(len(job.requests) > 1 for job in jobs))
        scene.run(20)

    assert max(overlaps) == 2
    assert [(len(job.runs), job.killed) for job in jobs] == [(2, [])] * 5
    assert ["maxOverlappingRenewals" in message for message in messages] == [True] * 3


def test_a_renewal_goes_before_older_and_more_urgent_jobs(stage, method):
    scene = stage(method, limit=1)
    job = scene.launch()
    scene.run_to(DAY)
    scene.gke.in_stock = False
    holder = scene.launch("holder")
    scene.run()
    urgent = scene.launch("urgent", priority=1000)
    scene.run_to(DUE + 60)

    assert (len(job.requests), holder.requests, urgent.requests) == (2, [], [])


@pytest.mark.parametrize("lead", [HOUR, HOUR + 1])
def test_a_lead_time_of_the_jobs_own_that_would_renew_for_ever_is_refused(stage, lead):
    scene = stage()
    job = scene.launch(annotations={DURATION: str(HOUR), LEAD_TIME: str(lead)})
    scene.run()

    assert (job.active, job.status.reason, scene.gke.made) == (False, "InvalidAnnotation", 0)
    assert "for ever" in job.status.message


def test_the_policys_lead_time_is_shortened_for_a_short_run_and_the_job_is_told(scene):
    job = scene.launch(annotations={DURATION: "600"})
    scene.run_to(WAIT + 295)
    assert scene.gke.made == 1
    scene.run(10)
    assert scene.gke.made == 2

    scene.run(HOUR)
    (event,) = job.events("LeadTimeShortened")
    assert "too long" in event["message"]
    assert len(job.runs) > 6
    assert job.killed == []


def test_a_job_is_stopped_early_enough_for_its_pods_termination_grace(scene):
    scene.kueue.termination = 1200
    job = scene.launch("job", builders.pod_set(terminationGracePeriodSeconds=1200))
    scene.run_to(DAY)
    scene.gke.in_stock = False
    scene.run_to(FIRST_END + HOUR)

    assert job.runs[0].stopped == pytest.approx(FIRST_END - 1200 - 60, abs=5)
    assert job.killed == []


@pytest.mark.parametrize(
    ("recycling", "limit", "told", "active"),
    [
        ({"action": "Warn"}, 2 * WEEK, True, True),
        ({"action": "Warn", "onOverrun": "Reject"}, 2 * WEEK, True, False),
        ({"action": "Warn", "onOverrun": "Reject"}, DAY, False, True),
        ({"action": "Renew", "onOverrun": "Reject"}, 2 * WEEK, False, True),
    ],
)
def test_a_job_that_would_outlast_its_nodes_hears_of_it_at_submission(stage, recycling, limit, told, active):
    scene = stage(recycling=recycling)
    job = scene.launch(maximumExecutionTimeSeconds=limit)
    scene.run()

    assert len(job.events("OutlastsNodes")) == told
    assert job.active == scene.gke.made == active


@pytest.mark.parametrize("second", [DUE + 10, DUE + WAIT + 10], ids=["queued", "in the grace"])
def test_turning_renewal_off_midway_gives_the_successor_up_and_leaves_the_job_alone(scene, second):
    job = scene.launch()
    scene.run_to(second)
    scene.edit_policy(recycling={"action": "Warn"})
    scene.run_to(FIRST_END - 600)

    assert (job.running, len(job.runs), len(job.requests)) == (True, 1, 1)
    assert (job.notices, scene.marked_nodes) == ({None}, [])


EDITS = {
    "a spare": lambda scene, job: job.annotate({"flexkeeper.dev/spare-nodes": "1"}),
    "lead time": lambda scene, _: scene.edit_policy(recycling={"leadTimeSeconds": 1200}),
    "run duration": lambda scene, _: scene.edit_policy(runDuration={"maxSeconds": DAY}),
    "parameters": lambda scene, _: scene.edit_policy(parameters={"ValidUntilSeconds": "9999"}),
    "broken policy": lambda scene, _: scene.edit_policy(parameters={"maxRunDurationSeconds": "soon"}),
    "no policy": lambda scene, _: scene.store.delete(CAPACITY_POLICIES, CHECK),
    "typo on the job": lambda _, job: job.annotate({RENEW: "yes"}),
}


@pytest.mark.parametrize("edit", EDITS)
def test_other_edits_neither_replace_a_queued_successor_nor_stop_the_renewal(scene, edit):
    job = scene.launch()
    scene.run_to(DUE + 10)
    successor = job.requests[-1]["metadata"]["uid"]
    EDITS[edit](scene, job)
    scene.run_to(FIRST_END + HOUR)

    assert (job.running, len(job.runs), job.killed) == (True, 2, [])
    assert job.requests[0]["metadata"]["uid"] == successor


def test_a_role_that_finishes_does_not_cost_the_others_their_successor(scene):
    job = scene.launch("job", builders.pod_set("train", 2), builders.pod_set("prepare", gpus=1))
    scene.run_to(DUE + 10)
    job.patch({"status": {"reclaimablePods": [{"name": "prepare", "count": 1}]}})
    scene.run_to(FIRST_END + HOUR)

    assert (job.running, len(job.runs), scene.gke.made) == (True, 2, 4)


def test_a_shorter_grace_does_not_bring_an_announced_stop_forward(scene):
    job = scene.launch()
    scene.run_to(DUE + WAIT + 10)
    scene.edit_policy(recycling={"graceSeconds": 0})
    scene.run(HOUR)

    assert job.runs[0].stopped == pytest.approx(DUE + WAIT + GRACE, abs=5)


@pytest.mark.parametrize(
    ("in_stock", "since", "until"),
    [
        pytest.param(True, HOUR, DUE - 5, id="running"),
        pytest.param(False, DUE + 60, DUE + 3000, id="successor queued"),
        pytest.param(True, DUE + WAIT + 60, DUE + WAIT + GRACE - 5, id="in the grace"),
        pytest.param(False, FIRST_END + HOUR, 2 * WEEK, id="stopped"),
    ],
)
def test_nothing_is_written_while_nothing_changes_even_across_a_restart(scene, in_stock, since, until):
    scene.launch(maximumExecutionTimeSeconds=WEEK + DAY)
    scene.run_to(HOUR - 1)
    scene.gke.in_stock = in_stock
    scene.run_to(since)
    scene.network.writes.clear()

    scene.run_to((since + until) / 2)
    scene.restart()
    scene.run_to(until)

    assert scene.network.writes == []


@pytest.mark.parametrize(("life", "lead"), [(WEEK, 3 * DAY), (DAY, DAY / 2)])
def test_with_no_lead_time_set_the_successor_is_asked_for_days_ahead(stage, life, lead):
    scene = stage(recycling={"leadTimeSeconds": None}, policy={"runDuration": {"defaultSeconds": life}})
    job = scene.launch()
    scene.run_to(WAIT + life - lead - 5)
    assert abs(seconds(job.status.renews_at) - (WAIT + life - lead)) < 2
    scene.gke.in_stock = False
    scene.run_to(WAIT + life - HOUR - 5)
    assert (len(scene.gke.accepted), job.events("NodesEnding")) == (1, [])
    scene.run(10)
    assert len(job.events("NodesEnding")) == 1


def test_a_job_whose_pods_are_never_placed_gets_no_successor_ahead_of_time(scene):
    scene.kueue.cannot_place = True
    scene.launch(annotations={LEAD_TIME: str(WEEK - 1)})
    scene.run(600)
    assert scene.gke.made == 1


def test_no_lead_time_renews_a_job_without_pause(scene):
    scene.edit_policy(recycling={"graceSeconds": 0})
    job = scene.launch(annotations={LEAD_TIME: str(WEEK - 1)})
    scene.run(12 * HOUR)
    assert job.runs[-2].stopped - job.runs[-2].began > HOUR - 60
    assert job.status.renewals < 24


def test_fresh_nodes_that_are_asked_for_by_hand_come_once_and_count_as_a_renewal(scene):
    job = scene.launch(annotations={"flexkeeper.dev/renew": "false"})
    scene.run(HOUR)
    job.annotate({"flexkeeper.dev/renew-request": job.request["metadata"]["name"]})
    scene.run(DAY)
    assert (len(job.runs), job.whole, job.status.renewals, scene.gke.made) == (2, True, 1, 2)
