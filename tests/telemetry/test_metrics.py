"""What the metrics say as claims change."""

import asyncio
import random
from contextlib import ExitStack

import pytest

from admission import clock
from admission.api.provisioning import node_label_of
from admission.api.quota import QuotaSpec
from admission.kube.client import ApiError
from admission.kube.workqueue import WorkQueue, queue_observer
from admission.quota.allocator import Allocator
from admission.sandbox.processes import eventually
from admission.telemetry import catalogue
from admission.telemetry.labels import MAX_ACCOUNTS, SPARE_ACCELERATORS
from tests.support.builders import H100, OVERFLOW, at, iso, node
from tests.support.claims import (
    Replica,
    capacity,
    holding,
    provisioning,
    request,
    running,
    scrape,
    setback,
    stalled,
    training,
    waiting,
)
from tests.support.waits import queued_request

DAY = 86400


@pytest.fixture(autouse=True)
def set_time(monkeypatch):
    now = [0]
    monkeypatch.setattr(clock, "now", lambda: at(now[0]))
    return lambda seconds: now.__setitem__(0, seconds)


@pytest.fixture
def lead():
    with ExitStack() as stack:

        def take(replica):
            stack.enter_context(replica.metrics.leading(Allocator(QuotaSpec())))
            return replica

        yield take


@pytest.fixture
def leader(lead):
    return lead(Replica())


def test_the_two_waits_are_timed_apart(leader, set_time):
    leader.put("train", waiting())
    set_time(600)
    assert leader.read("line_oldest_wait_seconds") == {(): 600}

    leader.put("train", provisioning(600))
    set_time(3 * DAY)
    assert leader.read("line_oldest_wait_seconds") == {}
    assert leader.read("job_wait_seconds") == {("team", "Job", "train", H100, "WaitingForCapacity"): 3 * DAY}

    leader.put("train", running(9 * DAY, granted=600, provisioned=3 * DAY))
    assert leader.read("slot_wait_seconds_sum") == {(H100, "granted"): 600}
    assert leader.read("capacity_wait_seconds_sum") == {(H100, "provisioned"): 3 * DAY - 600}
    assert leader.read("job_wait_seconds") == {}
    assert leader.read("expiring_jobs") == {(H100, "7d"): 1}


REJECTED = {"phase": "Rejected", "reason": "RetriesExhausted"}
RELEASED = {"phase": "Released", "reason": "Evicted"}


@pytest.mark.parametrize(
    ("before", "after", "metric", "outcome"),
    [
        (waiting(), None, "slot", "abandoned"),
        (waiting(), RELEASED, "slot", "abandoned"),
        (waiting(), REJECTED, "slot", "rejected"),
        (provisioning(0), None, "capacity", "abandoned"),
        (provisioning(0), RELEASED, "capacity", "abandoned"),
        (provisioning(0), REJECTED, "capacity", "failed"),
        (provisioning(0), waiting() | setback("PoolFull", 50, 110), "capacity", "failed"),
    ],
)
def test_waits_that_end_badly(leader, set_time, before, after, metric, outcome):
    leader.put("train", before)
    set_time(50)
    leader.put("train", after) if after else leader.delete("train")
    assert leader.read(f"{metric}_wait_seconds_sum") == {(H100, outcome): 50}


def test_a_backoff_counts_once_and_is_no_wait_for_a_slot(leader):
    leader.put("train", waiting() | {"conditions": []} | setback("PoolFull", 50, 500))
    leader.put("train", waiting() | holding("InLine", "WaitingForSlot", 110) | setback("PoolFull", 50, 110))
    leader.put("train", provisioning(130) | setback("PoolFull", 50, 110))
    assert leader.read("setbacks_total") == {("PoolFull",): 1}
    assert leader.read("slot_wait_seconds_sum") == {(H100, "granted"): 20}


def test_a_slot_that_is_free_at_once_is_no_wait_however_long_the_job_has_run(leader, set_time):
    leader.put("train", running(7 * DAY))
    set_time(2 * DAY)
    both = capacity(request("first", provisioned=0), request("spare", granted=2 * DAY, cause="CapacityLost"))
    leader.put("train", running(7 * DAY) | {"grants": 2, "capacity": both})
    assert leader.read("slot_wait_seconds_count") == {(H100, "granted"): 2}
    assert leader.read("slot_wait_seconds_sum") == {}


def issues(*causes):
    times = {"since": iso(at(0)), "deadline": iso(at(0))}
    return {"nodeIssues": [{"node": f"node-{n}", "cause": cause} | times for n, cause in enumerate(causes)]}


def test_crashes_and_a_preemption_are_lost_time_and_only_the_crashes_are_billed(leader, set_time):
    used = {"usage": {"at": iso(at(0)), "acceleratorSeconds": {H100: {"running": 1}}}}
    for when, status in {
        0: running(DAY),
        100: running(DAY) | stalled(100, "Crashes"),
        300: running(DAY) | training(300),
        400: RELEASED | stalled(400, "Preemption") | used,
    }.items():
        set_time(when)
        leader.put("train", status)
    set_time(1000)

    shown, job = scrape(leader.metrics), ("team", "Job", "train")
    assert shown["lost_seconds_total"] == {("team", H100, "Crashes"): 200, ("team", H100, "Preemption"): 600}
    assert shown["job_time_seconds_total"] == {(*job, "running"): 200, (*job, "stopped"): 800}
    assert shown["job_billed_idle_seconds_total"] == {job: 200}
    leader.delete("train")
    assert leader.read("job_time_seconds_total") == {}


def test_few_jobs_have_series_of_their_own_but_a_late_one_that_never_trains_has(leader, set_time):
    for n in range(catalogue.TIMED_JOBS + 5):
        leader.put(f"job-{n}", running(DAY))
    leader.put("no-image", running(DAY) | stalled(0, "Waiting", started=None))
    set_time(60)
    assert len(leader.read("job_time_seconds_total")) == catalogue.TIMED_JOBS
    assert leader.read("job_billed_idle_seconds_total") == {("team", "Job", "no-image"): 60}


def test_issues_blocks_and_accelerators_beyond_the_quota(leader):
    own = capacity(request("a", provisioned=0, count=3)) | {"terms": {"source": "Queued", "spareNodes": 1}}
    status = running(DAY) | {"capacity": own, "successor": capacity(request("b", provisioned=0))}
    leader.put("train", status | issues("NodeGone"))
    leader.put("train", status | issues("NodeGone", "FromANewerRelease") | holding("Blocked", "WriteRefused"))

    shown = scrape(leader.metrics)
    assert shown["node_issues"] == {(H100, "NodeGone"): 1, (H100, "other"): 1}
    assert shown["node_issues_total"] == {("NodeGone",): 1, ("other",): 1}
    assert shown["job_blocked"] == {("team", "Job", "train", H100, "WriteRefused"): 1}
    assert shown["accelerators_beyond_quota"] == {("team", H100, "spare"): 8, ("team", H100, "successor"): 16}
    leader.put("train", running(DAY))
    shown = scrape(leader.metrics)
    assert shown["node_issues"] == shown["blocked_jobs"] == shown["accelerators_beyond_quota"] == {}


def test_node_by_node_waits_for_no_request(leader):
    leader.put("train", provisioning(0) | {"capacity": capacity(request("first"), source="NodeByNode")})
    leader.delete("train")
    assert leader.read("capacity_wait_seconds_count") == {}


def test_a_renewal_from_due_to_resumed(leader, set_time):
    old = running(3600)
    leader.put("train", old)
    renewing = old | {"phase": "Renewing", "reason": "WaitingForSlot", "successor": capacity(request())}
    set_time(100)
    leader.put("train", renewing | holding("InLine", "WaitingForSlot", 100))
    assert leader.read("due_jobs") == {(H100, "awaited"): 1}
    leader.put("train", renewing | {"grants": 2, "successor": capacity(request("next", granted=130))})
    assert leader.read("slot_wait_seconds_sum") == {(H100, "granted"): 30}

    set_time(1000)
    fresh = capacity(request("next", granted=130, provisioned=1000), assembled=True)
    handover = {"reason": "SuccessorReady", "method": "Pause", "stopAt": iso(at(1300))}
    handing = old | {"phase": "HandingOver", "grants": 2, "successor": fresh | {"heldUntil": iso(at(DAY))}}
    leader.put("train", handing | {"handover": handover})
    assert leader.read("due_jobs") == {(H100, "ready"): 1}
    assert leader.read("idle_accelerators") == {(H100,): 16}
    set_time(1300)
    leader.put("train", handing | {"handover": handover | {"stoppingSince": iso(at(1300))}})
    set_time(1340)
    leader.put("train", running(DAY) | {"grants": 2, "renewals": 1, "capacity": fresh})
    set_time(5000)

    assert leader.read("idle_accelerator_seconds_total") == {(H100,): 16 * 340}
    assert leader.read("handovers_total") == {("SuccessorReady", "Pause"): 1}
    assert leader.read("handover_duration_seconds_sum") == {(): 40}
    assert leader.read("renewals_total") == {(H100,): 1}
    assert leader.read("due_jobs") == leader.read("idle_accelerators") == {}


def test_taking_the_lead_replays_nothing_and_times_open_waits_in_full(lead, set_time):
    replica = Replica()
    veteran = running(DAY) | {"renewals": 3} | setback("CapacityLost", 0, 0)
    replica.put("veteran", veteran)
    replica.put("refused", REJECTED)
    replica.put("patient", waiting())
    assert replica.read("claims") == {}

    set_time(500)
    lead(replica)
    replica.put("veteran", veteran | {"message": "Still running."})
    replica.put("was-unreadable", veteran, creationTimestamp=iso(at(0)))
    replica.put("patient", provisioning(500))

    assert replica.read("claims") == {("Ready",): 2, ("Rejected",): 1, ("Provisioning",): 1}
    for counter in ("renewals_total", "setbacks_total", "rejections_total", "capacity_wait_seconds_count"):
        assert replica.read(counter) == {}
    assert replica.read("slot_wait_seconds_count") == {(H100, "granted"): 1}
    assert replica.read("slot_wait_seconds_sum") == {(H100, "granted"): 500}


def test_an_elastic_job_runs_on_as_it_grows_and_its_past_is_not_counted_again(leader):
    past = running(DAY) | {"renewals": 3}
    leader.put("small", past)
    held = past["capacity"] | {"heldUntil": iso(at(DAY))}
    leader.put("large", past | {"growing": True, "reason": "Growing", "capacity": held})
    leader.put("small", RELEASED | {"renewals": 3})

    shown = scrape(leader.metrics)
    assert sum(shown["renewals_total"].values()) == 3
    assert (shown["accelerators"], shown["idle_accelerators"]) == ({("team", H100, "running"): 16}, {})


def test_no_label_grows_with_what_users_type(leader, set_time):
    leader.put("odd", waiting(accelerator='a"}\nb'))
    for n in range(300):
        leader.put(f"job-{n}", waiting(n + 1, accelerator=f"typo-{n}"), f"team-{n}")
    leader.put("real", waiting(400) | {"reason": "FromANewerRelease"})
    set_time(1000)

    jobs = leader.read("waiting_jobs")
    assert len(jobs) == SPARE_ACCELERATORS + 2
    assert jobs[H100, "other"] == 1
    assert jobs["other", "WaitingForSlot"] == 301 - SPARE_ACCELERATORS
    namespaces = leader.read("namespace_waiting_jobs")
    assert (len(namespaces), sum(namespaces.values())) == (catalogue.TOP_NAMESPACES + 1, 302)
    jobs = leader.read("jobs")
    assert (len({labels[:2] for labels in jobs if labels[0] != "other"}), sum(jobs.values())) == (
        MAX_ACCOUNTS,
        302,
    )
    longest = {labels[2] for labels in leader.read("job_wait_seconds")}
    assert longest == {"odd", *(f"job-{n}" for n in range(catalogue.TOP_JOBS - 1))}


def test_a_new_price_counts_from_then_on_and_an_accelerator_without_one_costs_nothing(leader, set_time):
    leader.set_prices({H100: 5})
    leader.put("train", running(DAY))
    leader.put("unpriced", running(DAY, accelerator="nvidia-l4"), "lab")
    set_time(3600)
    assert leader.read("cost_total") == {("team", H100, "running"): 16 * 5}

    leader.set_prices({H100: 1})
    leader.put("train", running(DAY) | stalled(3600, "Repair"))
    set_time(7200)
    leader.delete("train")
    set_time(DAY)
    assert leader.read("cost_total") == {("team", H100, "running"): 16 * 5, ("team", H100, "idle"): 16}
    assert leader.read("accelerator_seconds_total")["lab", "nvidia-l4", "running"] == 16 * DAY


def test_other_peoples_requests_show_their_waits_refusals_and_ends(leader, set_time):
    def theirs(name, **conditions):
        body = queued_request(name, namespace="team", message=OVERFLOW, **conditions)
        body["status"]["provisioningClassDetails"]["AcceleratorType"] = H100
        for each in body["status"]["conditions"]:
            each["reason"] = "QuotaExceeded"
        leader.store(leader.caches.requests, name, "team", **body)

    for name in ("served", "refused", "patient"):
        theirs(name)
    set_time(600)
    theirs("served", Provisioned=600)
    theirs("refused", Failed=600)
    ending = node(request_label=node_label_of("team", "served"), ends_at=at(4000))
    leader.store(leader.caches.nodes, "node", **ending)

    shown = scrape(leader.metrics)
    assert shown["capacity_wait_seconds_sum"] == {(H100, "provisioned"): 600, (H100, "failed"): 600}
    assert shown["other_requests_refused_total"] == {("ResizeQuotaExceeded",): 1}
    assert shown["request_oldest_wait_seconds"] == {(H100,): 600}
    assert shown["job_time_left_seconds"] == {("team", "ProvisioningRequest", "served", H100, "none"): 3400}
    assert shown["jobs"] == {("team", H100, "waiting"): 1, ("team", H100, "running"): 1}

    leader.caches.requests._remove(("team", "patient"))
    leader.caches.nodes._remove(("", "node"))
    shown = scrape(leader.metrics)
    assert shown["jobs"] == shown["at_risk_jobs"] == shown["request_oldest_wait_seconds"] == {}
    assert shown["capacity_wait_seconds_count"][H100, "abandoned"] == 1


def test_an_amount_edited_by_hand_stops_nothing(leader):
    held = capacity(request("a", provisioned=0, podRequests={"nvidia.com/gpu": "many"}), heldUntil=iso(at(9)))
    leader.put("train", provisioning(0) | {"capacity": held})
    assert (leader.read("claims"), leader.read("idle_accelerators")) == ({("Provisioning",): 1}, {})


@pytest.mark.parametrize("seed", range(5))
def test_tallies_kept_through_changes_equal_a_fresh_count(lead, set_time, seed):
    chance, kept, fresh, final = random.Random(seed), lead(Replica()), Replica(), {}
    slices = [request("a", provisioned=0, topology="4x4"), request("b", topology="4x4")]
    for _ in range(400):
        name, when = f"job-{chance.randrange(60)}", chance.randrange(2 * DAY)
        final[name] = chance.choice(
            [
                None,
                RELEASED,
                waiting(when, accelerator=chance.choice([H100, "cpu"])),
                provisioning(when, when) | {"capacity": capacity(*slices, heldUntil=iso(at(DAY)))},
                running(2 * DAY + when) | holding(chance.choice(["Ready", "Expiring"]), "NodesEnding"),
                running(2 * DAY + when) | stalled(when, "Crashes") | issues("NodeGone", "SignalIgnored"),
                running(2 * DAY + when)
                | holding("Degraded", "NodeLost")
                | {"lostNodes": chance.randrange(1, 4)},
                waiting(when) | {"phase": "BackingOff"} | holding("Blocked", "CreateFailed", when),
            ]
        )
        kept.put(name, final[name]) if final[name] else kept.delete(name)
    for name, status in final.items():
        if status:
            fresh.put(name, status)
    lead(fresh)
    set_time(2 * DAY)

    gauges = [
        each.name.removeprefix("flexkeeper_")
        for s in catalogue.SECTIONS
        for each in s.metrics
        if each.kind == "gauge"
    ]
    one, other = scrape(kept.metrics), scrape(fresh.metrics)
    assert {name: one[name] for name in gauges} == {name: other[name] for name in gauges}
    assert one["assembling_jobs"]
    assert one["job_lost_nodes"]


def test_reconciles_and_calls_are_told_apart_by_how_they_end():
    replica = Replica()
    reconciled = replica.metrics.health.watch_queue("claims", ["a", "b"])
    for error in (None, None, ApiError(409, "", ""), ApiError(500, "", ""), KeyError()):
        reconciled(0.1, error)
    replica.metrics.health.called("GET", 0, 5)

    results = {result: count for (_, result), count in replica.read("reconciles_total").items()}
    assert results == {"ok": 2, "stale": 1, "error": 1, "crash": 1}
    assert replica.read("workqueue_depth") == {("claims",): 2}
    assert replica.read("api_requests_total") == {("GET", "none"): 1}


async def test_failing_watches_and_reconciles_reach_the_counters_that_alerts_read():
    class Refusing:
        async def pages(self, *_, **__):
            raise ApiError(403, "Forbidden", "no")
            yield

    async def refused(_):
        raise ApiError(403, "Forbidden", "no")

    async def work():
        queue_observer.set(replica.metrics.health.watch_queue)
        queue = WorkQueue("claims")
        queue.add("train")
        await queue.run(refused)

    async def counted():
        return replica.read("watch_failures_total") and replica.read("reconciles_total")

    replica = Replica(Refusing())
    tasks = [asyncio.create_task(each) for each in (work(), replica.caches.nodes.run())]
    await eventually(counted, 30)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)

    assert list(replica.read("watch_failures_total")) == [("nodes",)]
    assert list(replica.read("reconciles_total")) == [("claims", "error")]
