"""A claim's course: failures and waits, crashes at every step, and the end of its nodes."""

import pytest

from admission.kube import resources
from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS, NODES, PROVISIONING_REQUESTS, WORKLOADS
from tests.support.builders import CHECK, DURATION, OVERFLOW, at, flavor, needing, node, pod_set
from tests.support.memory_api import Fault

POOL_FULL = ("NodepoolSizeReached", "Max nodepool size reached, affected nodepools: pool")
DAY = 86400


def fail(sim, job, *failure):
    """Fail the job's request, as soon as it has one."""
    for _ in range(100):
        sim.run(20)
        if job.requests:
            break
    sim.gke.fail(job.request, *failure)
    sim.run()


@pytest.mark.parametrize("fault", Fault)
@pytest.mark.parametrize("write", range(22))
def test_a_fault_at_any_write_makes_no_second_request(simulate, fault, write):
    sim = simulate(1, google_limit=1)
    sim.gke.wait = lambda: 10
    sim.network.faults.extend([None] * write + [fault])
    jobs = [sim.submit("a"), sim.submit("b")]
    sim.run(120)
    assert not sim.network.faults
    assert ([job.admitted for job in jobs], sim.gke.made, sim.gke.overflows) == ([True, True], 2, 0)


def test_a_permanent_failure_is_rejected_at_once_with_the_remedy(sim):
    job = sim.submit()
    fail(sim, job, "ZoneNotSupported")
    assert (job.active, job.status.phase, job.requests) == (False, "Rejected", [])
    assert ["Use a node pool in a zone" in e["message"] for e in job.events("RequestFailed")] == [True]


def test_an_eviction_does_not_refund_retries(simulate):
    sim = simulate(policy={"retryStrategy": {"backoffLimitCount": 1}})
    job = sim.submit()
    fail(sim, job, "ConditionNotMet")
    sim.kueue.evict(job)
    fail(sim, job, "ConditionNotMet")
    assert job.status.reason == "RetriesExhausted"


@pytest.mark.parametrize("after_overflow", [True, False])
def test_a_pool_that_is_backed_off_costs_no_retry(sim, after_overflow):
    job = sim.submit()
    if after_overflow:
        fail(sim, job, "QuotaExceeded", OVERFLOW)
    fail(sim, job, "NodepoolInBackoff")
    assert (job.status.failures, "A full quota caused that" in job.status.setback.message) == (
        0,
        after_overflow,
    )


def test_one_failed_part_leaves_the_other_its_place(sim):
    job = sim.submit("job", *needing(2))
    sim.run()
    failing, kept = job.requests
    sim.gke.fail(failing, "InternalError")
    sim.run(70)
    assert (job.requests[0], len(job.requests)) == (kept, 2)
    sim.gke.provision(kept)
    sim.run()
    assert job.check["state"] == "Pending"


def test_a_full_pool_is_a_free_wait_that_names_the_occupant_and_ends_when_it_leaves(sim):
    occupant, stranger = sim.submit("occupant"), sim.submit("private", namespace="other")
    job = sim.submit()
    for _ in range(6):
        fail(sim, job, *POOL_FULL)
    assert (job.status.reason, job.status.failures) == ("PoolFull", 0)
    assert occupant.request["metadata"]["name"] in job.check["message"]
    assert stranger.name not in job.check["message"]
    sim.kueue.finish(occupant)
    sim.run()
    assert job.requests


@pytest.mark.parametrize(("occupied", "reason"), [(False, "PoolTooSmall"), (True, "PoolFull")])
def test_a_job_too_large_for_an_empty_pool_is_rejected(sim, occupied, reason):
    if occupied:
        sim.store.create(NODES, node())
    job = sim.submit()
    fail(sim, job, *POOL_FULL)
    fail(sim, job, *POOL_FULL)
    assert job.status.reason == reason


@pytest.mark.parametrize("limit", [0, 1], ids=["in line", "in Google's queue"])
def test_the_wait_limit_is_off_until_set(simulate, limit):
    sim = simulate(limit)
    job = sim.submit()
    sim.run(30 * DAY)
    sim.edit_policy(waitLimitSeconds=31 * DAY)
    sim.run(DAY - 5)
    assert job.active
    sim.run(10)
    assert (job.active, job.status.reason, job.requests) == (False, "WaitLimitExceeded", [])


def test_a_booking_that_expires_before_admission_is_asked_for_again(sim):
    sim.kueue.checks = [CHECK, "slow"]
    job = sim.submit()
    sim.run()
    sim.gke.provision(job.request)
    sim.run(610)
    assert (job.check["state"], job.status.reason) == ("Pending", "BookingExpired")
    sim.run(60)
    assert (len(job.requests), sim.gke.made) == (1, 2)


def test_the_end_comes_from_the_nodes_and_is_announced_once(sim):
    job = sim.submit(annotations={DURATION: "10000"})
    sim.run(10)
    sim.gke.provision(job.request, life=9000)
    sim.run(9000 - 3600 - 5)
    assert (job.status.expires_at, job.events("NodesEnding")) == (at(9010), [])
    sim.network.faults.append(Fault.CRASH)
    sim.run(10)
    assert len(job.events("NodesEnding")) == 1
    sim.run(3590)
    assert (job.admitted, len(job.events("NodesEnding"))) == (True, 1)
    sim.run(10)
    assert (job.active, job.status.reason) == (False, "CapacityRevoked")


def test_an_annotation_edited_into_nonsense_does_not_stop_a_running_job(sim):
    sim.gke.wait = lambda: 1
    job = sim.submit()
    sim.run()
    job.patch({"metadata": {"annotations": {DURATION: "nonsense"}}})
    sim.run(7 * DAY - 60)
    assert (job.admitted, len(job.events("NodesEnding"))) == (True, 1)


def test_selectors_come_from_the_class_details(simulate):
    wanted = {"pool": "NodePoolName", "skipped": "Absent"}
    selectors = [{"key": key, "valueFromProvisioningClassDetail": name} for key, name in wanted.items()]
    sim = simulate(policy={"podSetUpdates": {"nodeSelector": selectors}})
    sim.gke.wait = lambda: 1
    job = sim.submit()
    sim.run()
    assert job.check["podSetUpdates"][0]["nodeSelector"] == {"pool": "pool"}


def test_a_job_waits_out_a_broken_policy_and_a_missing_flavor(simulate):
    sim = simulate(policy={"source": "Nonsense"})
    job = sim.submit(flavors={"main": "late"})
    sim.run()
    assert (job.status.reason, "source" in job.check["message"]) == ("CheckInactive", True)
    sim.edit_policy(source="Queued")
    sim.run()
    assert job.status.reason == "FlavorMissing"
    sim.store.create(resources.RESOURCE_FLAVORS, flavor("late"))
    sim.run()
    assert job.requests


@pytest.mark.parametrize(
    ("pods", "reason"),
    [
        (pod_set(annotations={DURATION: "a week"}), "InvalidAnnotation"),
        (pod_set(requests={"cpu": "lots"}), "InvalidWorkload"),
        (pod_set(containers=[]), "InvalidWorkload"),
    ],
)
def test_a_bad_job_is_told_and_harms_no_other(simulate, pods, reason):
    sim = simulate(1)
    bad, good = sim.submit("bad", pods), sim.submit("good")
    sim.run()
    assert (bad.active, len(bad.events(reason)), len(good.requests)) == (False, 1, 1)


def test_an_unreadable_quota_is_not_taken_for_an_absent_one(simulate):
    sim = simulate(1)
    sim.run()
    sim.edit_quota(limit="one")
    sim.submit("a"), sim.submit("b")
    sim.run()
    assert sim.gke.made == 0
    sim.edit_quota(limit=1)
    sim.run()
    assert sim.gke.made == 1


def test_an_offer_that_cannot_be_recorded_is_not_sat_on(simulate):
    sim = simulate(1)
    sim.network.refusals[CAPACITY_CLAIMS] = ApiError(403, "Forbidden", "the namespace is being deleted")
    sim.submit()
    sim.run(3)
    assert len(sim.network.writes) < 30, "the refused write is repeated without backoff"
    assert (sim.gke.made, sim.controller.slots.allocation.allocator.offers) == (0, {})


def test_a_request_made_without_a_reply_keeps_its_slot_until_it_is_deleted(simulate):
    """The job is evicted before the watch shows the request, so for a while nothing but memory knows of it."""
    sim = simulate(1)
    sim.network.lag[PROVISIONING_REQUESTS] = 45
    first, peaks = sim.submit("a"), []

    def lose_the_next_reply(*_):
        if not peaks:
            sim.network.faults.append(Fault.LOSE_REPLY)

    def evict(*_):
        peaks.append(len(sim.gke.queued))
        sim.kueue.evict(first, requeue=False)

    sim.store.observers[resources.POD_TEMPLATES].append(lose_the_next_reply)
    sim.store.observers[PROVISIONING_REQUESTS].append(evict)
    sim.run()
    second = sim.submit("b")
    sim.run(200)
    assert (max(peaks), len(second.requests)) == (1, 1)


def test_a_collected_claim_is_not_made_again_for_a_workload_that_only_the_cache_has(sim):
    job = sim.submit()
    sim.run()
    sim.network.lag[WORKLOADS] = 60
    sim.network.writes.clear()
    job.delete()
    sim.run(120)
    assert [write for write in sim.network.writes if write[0] == "create"] == []
    assert sim.store.all(CAPACITY_CLAIMS) == sim.gke.queued == []
