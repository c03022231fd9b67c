"""Sharing the quota: what is counted, caps, large jobs, displacement and edits of the limit."""

import pytest

from admission.kube.resources import PROVISIONING_REQUESTS
from tests.support.builders import A100, H100, STRATEGY, needing, pod_set, request

SPREAD = {STRATEGY: "OBTAINABILITY"}


def submit(sim, count, *pod_sets, prefix="job", **fields):
    jobs = [sim.submit(f"{prefix}-{number:03}", *pod_sets, **fields) for number in range(count)]
    sim.run()
    return jobs


def requested(jobs):
    return [len(job.requests) for job in jobs]


def provision(sim, *jobs):
    for job in jobs:
        for each in job.requests:
            sim.gke.provision(each)
    sim.run()


def test_thirty_jobs_against_ten_slots_make_thirty_requests(simulate):
    sim = simulate(10, google_limit=10)
    sim.gke.wait = lambda: 30
    jobs = submit(sim, 30)
    sim.run(200)
    assert all(job.admitted for job in jobs)
    assert (sim.gke.made, sim.gke.overflows) == (30, 0)


def test_other_peoples_requests_and_headroom_are_left_room(simulate):
    sim = simulate(5, quota={"headroom": 1})
    theirs = sim.store.create(PROVISIONING_REQUESTS, request("by-hand", namespace="elsewhere"))
    sim.run()
    jobs = submit(sim, 5)
    assert requested(jobs) == [1, 1, 1, 0, 0]
    expected = {"effectiveLimit": 4, "used": {"ours": 3, "others": 1}, "waiting": 2}
    assert {key: sim.quota_status[key] for key in expected} == expected
    sim.gke.provision(theirs)
    sim.run()
    assert requested(jobs) == [1, 1, 1, 1, 0]


def test_obtainability_gives_back_the_zones_it_did_not_take(simulate):
    sim = simulate(4)
    spread, plain = sim.submit("a", annotations=SPREAD), sim.submit("b")
    sim.run(0.5)
    assert requested([spread, plain]) == [1, 0]
    sim.run()
    assert requested([spread, plain]) == [1, 1]


@pytest.mark.parametrize("restart", [False, True], ids=["steady", "across a restart"])
def test_a_cancelled_request_keeps_its_slot_while_it_cools(simulate, restart):
    sim = simulate(1, google_limit=1)
    first, second = submit(sim, 2)
    first.delete()
    sim.run(3)
    if restart:
        sim.restart()
    sim.run(25)
    assert not second.requests
    sim.run(10)
    assert second.requests
    assert sim.gke.overflows == 0


def test_editing_the_limit_acts_at_once_and_cancels_nothing(simulate):
    sim = simulate(2)
    jobs = submit(sim, 5)
    sim.edit_quota(limit=3)
    sim.run(0.5)
    assert requested(jobs) == [1, 1, 1, 0, 0]
    sim.edit_quota(limit=1)
    sim.run()
    provision(sim, *jobs[:2])
    assert requested(jobs) == [1, 1, 1, 0, 0]
    provision(sim, jobs[2])
    assert requested(jobs) == [1, 1, 1, 1, 0]
    assert sim.gke.made == 4


def test_a_limit_of_zero_holds_jobs_and_rejects_none(simulate):
    sim = simulate(0)
    (job,) = submit(sim, 1)
    assert (job.active, job.status.reason) == (True, "WaitingForSlot")


def test_a_flood_does_not_keep_another_namespace_from_the_next_slot(simulate):
    sim = simulate(3)
    flood = submit(sim, 20, namespace="flood")
    (single,) = submit(sim, 1, namespace="other")
    provision(sim, flood[0])
    assert requested([single, flood[3]]) == [1, 0]


def test_a_namespace_at_its_cap_holds_up_no_other(simulate):
    sim = simulate(10, quota={"perNamespace": {"default": 1, "overrides": {"large": 2}}})
    assert requested(submit(sim, 3, namespace="small", priority=9)) == [1, 0, 0]
    assert requested(submit(sim, 3, namespace="large")) == [1, 1, 0]


def test_a_stocked_out_type_at_its_cap_holds_up_no_other(simulate):
    sim = simulate(4, quota={"perAccelerator": {"overrides": {H100: 2}}})
    assert requested(submit(sim, 4, prefix="h100")) == [1, 1, 0, 0]
    assert requested(submit(sim, 3, pod_set(accelerator=A100), prefix="a100")) == [1, 1, 0]


@pytest.mark.parametrize(
    "spec",
    [{"limit": 3}, {"perNamespace": {"default": 3}}, {"perAccelerator": {"default": 3}}],
    ids=["limit", "namespace cap", "accelerator cap"],
)
def test_a_large_job_gets_all_or_none_and_small_ones_wait_behind_it(simulate, spec):
    sim = simulate(quota=spec)
    early = submit(sim, 2, prefix="early")
    (large,) = submit(sim, 1, *needing(3), prefix="large")
    late = submit(sim, 2, prefix="late")
    provision(sim, early[0])
    assert requested([large, *late]) == [0, 0, 0]
    provision(sim, early[1])
    assert requested([large, *late]) == [3, 0, 0]


def test_a_large_job_is_not_starved_by_small_ones_of_a_namespace_that_holds_less(simulate):
    sim = simulate(4)
    submit(sim, 1, prefix="stocked-out", namespace="a")
    sim.gke.wait = lambda: 60
    submit(sim, 3, prefix="early", namespace="b")
    (large,) = submit(sim, 1, *needing(3), prefix="large", namespace="a")
    submit(sim, 30, prefix="late", namespace="b")
    sim.run(600)
    assert large.admitted


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"limit": 2}, "limit"),
        ({"limit": 3, "headroom": 1}, "headroom"),
        ({"perNamespace": {"default": 2}}, "namespace team"),
        ({"perAccelerator": {"default": 2}}, H100),
    ],
)
def test_a_job_wider_than_a_limit_waits_out_of_the_line_until_it_is_raised(simulate, spec, named):
    sim = simulate(quota=spec)
    (job,) = submit(sim, 1, *needing(3))
    assert (job.active, job.status.reason, sim.gke.made) == (True, "ExceedsQuota", 0)
    assert named in job.status.message
    assert requested(submit(sim, 1, prefix="small")) == [1]
    sim.edit_quota(limit=100, perNamespace=None, perAccelerator=None)
    sim.run()
    assert requested([job]) == [3]


def test_an_urgent_job_displaces_the_newest_request_of_lower_priority(simulate):
    sim = simulate(3, quota={"displacement": {"minPriority": 100}}, google_limit=3)
    (oldest,), (newest,) = submit(sim, 1, prefix="oldest"), submit(sim, 1, prefix="newest")
    (peer,) = submit(sim, 1, prefix="peer", priority=100)
    (behind,) = submit(sim, 1, prefix="behind")
    (urgent,) = submit(sim, 1, prefix="urgent", priority=100)
    sim.run(60)
    assert requested([oldest, newest, peer, urgent]) == [1, 0, 1, 1]
    assert (newest.status.failures, newest.evictions, sim.gke.overflows) == (0, 0, 0)
    assert newest.events("Displaced")
    provision(sim, urgent)
    assert requested([newest, behind]) == [1, 0]


@pytest.mark.parametrize(
    ("spec", "priority", "slots"),
    [
        pytest.param({}, 1000, 1, id="not opted in"),
        pytest.param({"displacement": {"minPriority": 100}}, 99, 1, id="not urgent"),
        pytest.param({"displacement": {"minPriority": 100}}, 100, 2, id="would still not fit"),
    ],
)
def test_nobody_is_displaced(simulate, spec, priority, slots):
    sim = simulate(2, quota=spec)
    holders = submit(sim, 1, prefix="low") + submit(sim, 1, prefix="high", priority=1000)
    (job,) = submit(sim, 1, *needing(slots), priority=priority)
    sim.run(120)
    assert (requested([*holders, job]), sim.gke.made) == ([1, 1, 0], 2)
