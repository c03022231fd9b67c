"""What one job can and cannot do to the others: renewals by due time, gathering, and jobs that name no type."""

import pytest

from admission.api.names import MAX_WAIT_ANNOTATION
from tests.support.builders import A100, DURATION, H100, LEAD_TIME, needing, pod_set
from tests.support.running_jobs import DAY, HOUR, WAIT, WEEK, TrainingSimulation

GREEDY = {LEAD_TIME: str(WEEK - HOUR)}
SPARES = "flexkeeper.dev/spare-nodes"
SHORT = {DURATION: str(4 * HOUR)}


@pytest.fixture
def training():
    made = []
    yield lambda **options: made.append(TrainingSimulation(**options)) or made[-1]
    for scene in made:
        scene.close()


def start(scene, prefix, count, annotations):
    jobs = [scene.launch(f"{prefix}-{n}", pod_set(), annotations=annotations) for n in range(count)]
    scene.run_until(lambda: all(job.running for job in jobs), step=30)
    return jobs


def renewing(jobs):
    return [len(job.requests) > 1 for job in jobs]


def requested(jobs):
    return [len(job.requests) for job in jobs]


def submit(sim, count, *pod_sets, prefix="job", **fields):
    jobs = [sim.submit(f"{prefix}-{number:03}", *pod_sets, **fields) for number in range(count)]
    sim.run()
    return jobs


def on_pool(name):
    return pod_set(nodeSelector={"cloud.google.com/gke-nodepool": name})


def test_long_lead_times_are_honoured_and_hold_up_no_job_that_is_due_sooner(training):
    scene = training()
    greedy, soon = start(scene, "greedy", 10, GREEDY), start(scene, "soon", 1, SHORT)
    scene.gke.in_stock = False
    scene.run_to(2 * HOUR)
    assert renewing(greedy + soon) == [True] * 10 + [False]
    scene.run_to(3 * HOUR + 300)
    assert renewing(greedy + soon) == [True] * 11
    assert scene.gke.made == 22


@pytest.mark.parametrize(
    "quota",
    [
        {"limit": 3},
        {"maxOverlappingRenewals": 3},
        {"perNamespace": {"default": 3}},
        {"perAccelerator": {"overrides": {H100: 3}}},
    ],
    ids=lambda quota: next(iter(quota)),
)
def test_jobs_that_are_due_sooner_take_the_places_of_those_due_last(training, quota):
    scene = training(quota=quota)
    greedy = [start(scene, f"greedy-{n}", 1, GREEDY)[0] for n in range(3)]
    soon = start(scene, "soon", 2, SHORT)
    scene.gke.in_stock = False
    scene.run_to(3 * HOUR)
    assert renewing(greedy + soon) == [True, True, True, False, False]

    scene.run_until(lambda: soon[0].status.successor)
    scene.run(35)  # One cool-down serves both.
    assert renewing(greedy + soon) == [True, False, False, True, True]
    assert [len(job.events("Displaced")) for job in greedy] == [0, 1, 1]

    scene.gke.restock()
    scene.run(HOUR / 2)
    assert [(len(job.runs), job.killed, job.status.failures) for job in greedy + soon] == [(2, [], 0)] * 5


def test_a_repair_goes_before_renewals_and_new_jobs(training):
    scene = training(limit=1)
    (broken,), (greedy,) = start(scene, "broken", 1, {}), start(scene, "greedy", 1, GREEDY)
    scene.gke.in_stock = False
    scene.run(2 * HOUR)
    new = scene.launch("new", priority=1000)
    scene.lose(*broken.nodes)
    scene.run(120)
    (only,) = scene.gke.queued
    assert only in broken.requests
    assert (renewing([greedy]), new.requests) == ([False], [])


@pytest.mark.parametrize("trouble", ["repair", "renewal"])
def test_a_job_that_has_trained_displaces_the_newest_new_job(training, trouble):
    scene = training(limit=2)
    (trained,) = start(scene, "trained", 1, SHORT)
    scene.gke.in_stock = False
    older = scene.launch("older")
    scene.run(60)
    newer = scene.launch("newer", priority=1000)
    scene.run(60)
    if trouble == "repair":
        scene.lose(*trained.nodes)
    scene.run(3 * HOUR)
    assert [each in scene.gke.queued for each in trained.requests].count(True) == 1
    assert (requested([older, newer]), newer.status.failures, scene.gke.made) == ([1, 0], 0, 4)


def test_the_cap_on_extra_accelerators_holds_a_successor_but_never_a_stopped_job(training):
    scene = training(quota={"extraAccelerators": {"overrides": {H100: 8}}})
    first, second = (start(scene, name, 1, SHORT)[0] for name in ("first", "second"))
    scene.gke.in_stock = False
    scene.run_to(3 * HOUR + 600)
    assert renewing([first, second]) == [True, False]
    scene.lose(*second.nodes)
    scene.run(120)
    assert len(scene.gke.queued) == 2


def test_spares_count_against_the_cap_on_extra_accelerators_until_their_job_ends(training):
    scene = training(quota={"extraAccelerators": {"default": 8}})
    (first,) = start(scene, "first", 1, {SPARES: "1"})
    second, plain = scene.launch("second", annotations={SPARES: "1"}), scene.launch("plain")
    scene.run(300)
    scene.restart()
    scene.run(300)
    assert requested([second, plain]) == [0, 1]
    scene.kueue.finish(first)
    scene.run(300)
    assert second.running


def test_a_successor_that_is_wider_than_the_cap_comes_once_the_job_has_stopped(training):
    scene = training(quota={"extraAccelerators": {"default": 4}})
    (job,) = start(scene, "job", 1, SHORT)
    scene.run_to(3 * HOUR + 600)
    assert (scene.gke.made, "extraAccelerators" in job.status.message) == (1, True)
    scene.run_to(4 * HOUR + 600)
    assert (job.running, len(job.runs), job.killed) == (True, 2, [])


def test_renewals_leave_a_fifth_of_the_slots_to_new_jobs_that_wait(training):
    scene = training(limit=5)
    fleet = start(scene, "fleet", 12, {LEAD_TIME: str(WEEK - DAY)})
    scene.gke.in_stock = False
    scene.run(DAY + HOUR)
    assert sum(renewing(fleet)) == 5

    new = [scene.launch(f"new-{n}") for n in range(2)]
    for request in scene.gke.queued:
        scene.gke.deliver(request)
        scene.run(WAIT)
    assert (len(scene.gke.queued), requested(new)) == (5, [1, 0])


@pytest.mark.parametrize(
    "spec",
    [{"limit": 4}, {"perNamespace": {"default": 4}}, {"perAccelerator": {"default": 4}}],
    ids=lambda spec: next(iter(spec)),
)
def test_small_jobs_pass_a_wide_one_after_gather_seconds_and_it_is_served_in_the_end(simulate, spec):
    sim = simulate(quota=spec | {"gatherSeconds": 600})
    (stuck,) = submit(sim, 1, prefix="stuck")
    sim.gke.wait = lambda: 100
    (wide,) = submit(sim, 1, *needing(4), prefix="wide")
    small = submit(sim, 30, prefix="small")
    sim.run(580)
    assert sum(requested(small)) == 0
    sim.run(30)
    assert sum(requested(small)) == 3
    sim.run(300)
    assert sum(requested(small)) == 12

    sim.gke.provision(stuck.request)
    sim.run(220)
    assert wide.admitted
    assert not small[-1].requests


def test_a_wide_job_is_served_even_if_every_wait_is_longer_than_gather_seconds(simulate):
    sim = simulate(3, quota={"gatherSeconds": 60})
    waits = iter(range(100))
    sim.gke.wait = lambda: 500 + 170 * (next(waits) % 3)
    submit(sim, 2, prefix="early")
    (wide,) = submit(sim, 1, *needing(3), prefix="wide")
    small = submit(sim, 30, prefix="small")
    sim.run(6000)
    assert wide.admitted
    assert small[0].admitted
    assert not small[-1].admitted


def test_more_wide_jobs_do_not_make_the_gathering_longer(simulate):
    sim = simulate(8, quota={"gatherSeconds": 600})
    submit(sim, 3, prefix="stuck")
    (first,) = submit(sim, 1, *needing(8), prefix="first", priority=1)
    small = submit(sim, 10, prefix="small")
    sim.run(500)
    submit(sim, 1, *needing(7), prefix="second", priority=1)
    first.delete()
    sim.run(110)
    assert sum(requested(small)) == 5
    submit(sim, 1, *needing(6), prefix="third", priority=1)
    sim.gke.provision(small[0].request)
    sim.run()
    assert sum(requested(small)) == 6


@pytest.mark.parametrize("restart", [False, True], ids=["steady", "across a restart"])
def test_jobs_that_select_a_pool_count_under_the_type_that_gke_reports(simulate, restart):
    sim = simulate(6, quota={"perAccelerator": {"overrides": {H100: 2}}})
    sim.gke.accelerator = H100
    jobs = submit(sim, 6, on_pool("a3"))
    if restart:
        sim.restart()
    named = submit(sim, 1, prefix="named")
    assert (requested(jobs + named), sim.gke.made) == ([1, 1, 0, 0, 0, 0, 0], 2)

    sim.gke.accelerator = A100
    assert requested(submit(sim, 3, on_pool("a2"), prefix="other")) == [1, 1, 1]


def test_other_selectors_for_the_same_type_do_not_get_round_its_cap(simulate):
    sim = simulate(6, quota={"perAccelerator": {"overrides": {H100: 2}}})
    sim.gke.accelerator = H100
    jobs = [sim.submit(f"job-{n}", on_pool(f"pool-{n}")) for n in range(6)]
    sim.run(600)
    assert (sum(requested(jobs)), sim.gke.made) == (2, 6)
    assert all(job.active and not job.status.failures for job in jobs)


@pytest.mark.parametrize("caps", [{}, {"overrides": {H100: 2}}], ids=["no caps", "no type reported"])
def test_jobs_that_select_a_pool_are_otherwise_not_held_up(simulate, caps):
    sim = simulate(6, quota={"perAccelerator": caps})
    assert requested(submit(sim, 6, on_pool("a3"))) == [1] * 6


@pytest.mark.parametrize("restart", [False, True], ids=["steady", "across a restart"])
def test_the_jobs_of_one_second_keep_the_order_of_their_arrival(simulate, restart):
    sim = simulate(0)
    jobs = [sim.submit(name) for name in ("m", "z", "job-10", "a", "job-9")]
    sim.run()
    jobs[0].patch({"metadata": {"labels": {"edited": "later"}}})
    if restart:
        sim.restart()
    for limit in range(1, 6):
        sim.edit_quota(limit=limit)
        sim.run()
        assert requested(jobs) == [1] * limit + [0] * (5 - limit)


@pytest.mark.parametrize(
    ("policy", "annotations"), [({"waitLimitSeconds": 600}, {}), ({}, {MAX_WAIT_ANNOTATION: "600"})]
)
def test_the_wait_limit_ends_a_node_by_node_job_that_is_never_placed(simulate, policy, annotations):
    sim = simulate(3, policy={"source": "NodeByNode"} | policy)
    (holder,) = submit(sim, 1, pod_set(count=3, annotations=annotations), prefix="holder")
    sim.kueue.start_pod(holder, "pending")
    sim.run(300)
    (behind,) = submit(sim, 1, pod_set(count=3, annotations=annotations), prefix="behind")
    assert (holder.admitted, behind.admitted) == (True, False)
    sim.run(340)
    assert (holder.active, holder.status.reason, behind.admitted) == (False, "WaitLimitExceeded", True)

    sim.kueue.start_pod(behind, "placed", node="node")
    sim.run(DAY)
    assert behind.admitted
