"""What saves of a claim add up to, for a job on two nodes of eight GPUs."""

import random
from collections import Counter

import pytest

from admission.accounting.holdings import beyond_quota, holdings_of
from admission.accounting.usage import passed_on, usage_at, usage_to_save
from admission.api.claim import CapacityClaim, ClaimStatus, StallCause
from admission.api.workload import Workload
from tests.support.builders import H100, at, iso
from tests.support.claims import capacity, request, running, stalled, training

WORKLOAD = Workload.read({"metadata": {"name": "train"}})
NODES = running(10**6)
ADMITTED = NODES | {"startedAt": None, "trainingSince": None}
RELEASED = {"phase": "Released", "reason": "Evicted"}


def saved(*saves):
    """The status after each (time, status) has been saved in turn."""
    recorded = ClaimStatus()
    for when, raw in saves:
        status = ClaimStatus.read(raw | {"usage": recorded.usage})
        status.usage = usage_to_save(recorded, status, WORKLOAD, None, at(when))
        recorded = status
    return recorded


@pytest.mark.parametrize(
    ("saves", "waited", "trained", "lost"),
    [
        pytest.param([(0, ADMITTED)], 1000, 0, None, id="nodes alone are not training"),
        pytest.param(
            [(0, ADMITTED), (50, ADMITTED | stalled(10, "Crashes", None))], 1000, 0, None, id="never starts"
        ),
        pytest.param(
            [(0, NODES), (400, NODES | stalled(400, "Crashes"))], 0, 400, {"Crashes": 600}, id="crashes"
        ),
        pytest.param(
            [(0, NODES), (500, RELEASED | stalled(500, "Preemption"))],
            0,
            500,
            {"Preemption": 500},
            id="preempted",
        ),
        pytest.param([(0, NODES), (500, RELEASED | {"startedAt": iso(at(0))})], 0, 500, None, id="finished"),
        pytest.param(
            [(0, ADMITTED), (900, NODES | training(100, 100))], 100, 900, None, id="starts in an outage"
        ),
        pytest.param(
            [(0, NODES), (900, NODES | stalled(100, "Repair"))],
            0,
            100,
            {"Repair": 900},
            id="stops in an outage",
        ),
        pytest.param(
            [(0, ADMITTED), (900, NODES | stalled(300, "Crashes", 100))],
            100,
            200,
            {"Crashes": 700},
            id="starts and stops in an outage",
        ),
        pytest.param(
            [(0, NODES | stalled(0, "Handover")), (900, NODES | training(30))],
            0,
            970,
            {"Handover": 30},
            id="resumes in an outage",
        ),
        pytest.param(
            [(0, NODES | stalled(0, "Crashes")), (200, NODES | stalled(0, "Repair"))],
            0,
            0,
            {"Crashes": 200, "Repair": 800},
            id="a new cause does not claim the past",
        ),
        pytest.param(
            [(0, NODES), (100, NODES | stalled(5000, "Repair"))],
            0,
            100,
            {"Repair": 900},
            id="a node's clock is ahead",
        ),
    ],
)
def test_time_counts_by_the_pods(saves, waited, trained, lost):
    usage = usage_at(saved(*saves), WORKLOAD, at(1000))
    assert (usage.waiting_seconds, usage.running_seconds, usage.lost_seconds) == (waited, trained, lost)
    assert usage.stopped_seconds == sum((lost or {}).values())
    assert usage.goodput == (None if waited == 1000 else trained / (trained + usage.stopped_seconds))


def test_the_nodes_of_a_crashing_job_are_waste():
    usage = usage_at(saved((0, NODES), (900, NODES | stalled(400, "Crashes"))), WORKLOAD, at(1000))
    assert usage.accelerator_seconds[H100].to_json() == {"running": 16 * 400, "overlap": 0, "idle": 16 * 600}


@pytest.mark.parametrize("seed", range(20))
def test_late_saves_change_no_total(seed):
    chance, truth, saves, now = random.Random(seed), Counter(), [], 0
    for step in range(30):
        cause, seconds = chance.choice(list(StallCause)) if step % 2 else None, chance.randrange(1, 5000)
        status = NODES | (stalled(now, cause) if cause else training(now))
        delays = sorted(chance.randrange(seconds) if step else 0 for _ in range(2))
        saves += [(now + delay, status) for delay in delays]
        truth[cause] += seconds
        now += seconds
    usage = usage_at(saved(*saves), WORKLOAD, at(now))
    assert (usage.running_seconds, usage.lost_seconds) == (truth.pop(None), truth)


@pytest.mark.parametrize(
    ("stood", "trained", "stopped"), [({}, 1400, 60), ({"reason": "NodeLost"}, 500, 960), (RELEASED, 500, 60)]
)
def test_totals_that_the_last_release_stored_go_on_as_it_would_have_counted(stood, trained, stopped):
    used = {H100: {"running": 8000, "overlap": 5, "idle": 960}}
    usage = {"at": iso(at(100)), "runningSeconds": 500, "stoppedSeconds": 60, "acceleratorSeconds": used}
    workload = {"apiVersion": "v1", "kind": "Workload", "name": "w", "uid": "w"}
    spec, status = {"workload": workload, "admissionCheck": "flex"}, ADMITTED | stood | {"usage": usage}
    claim = CapacityClaim.read({"metadata": {"name": "old"}, "spec": spec, "status": status})
    now = usage_at(claim.status, WORKLOAD, at(1000))
    assert (now.running_seconds, now.stopped_seconds) == (trained, stopped)
    assert now.accelerator_seconds[H100].running == 16 * trained


def test_nodes_that_are_kept_without_quota_are_all_beyond_it():
    status = ClaimStatus.read(NODES | stalled(0, "Waiting") | {"eviction": {"reason": "PodsReadyTimeout"}})
    assert beyond_quota(status) == {(H100, "Current"): 16}


def test_an_elastic_jobs_next_claim_goes_on_from_the_last():
    workload = {"apiVersion": "v1", "kind": "Workload", "name": "w", "uid": "w"}
    status = saved((0, NODES))
    for name, when in (("small", 100), ("larger", 300)):
        spec = {"workload": workload, "admissionCheck": "flex"}
        earlier = CapacityClaim.read({"metadata": {"name": name}, "spec": spec, "status": status})
        status = status.model_copy(update={"usage": passed_on(earlier, at(when))})
        status.usage = usage_to_save(ClaimStatus(), status, WORKLOAD, None, at(when))
    usage = usage_at(status, WORKLOAD, at(1000))
    assert (usage.running_seconds, usage.first_claim) == (1000, "small")


@pytest.mark.parametrize(
    ("need", "spare"),
    [({}, 8), ({"compact": True}, 0), ({"topology": "4x4"}, 0), ({"accelerator": "nvidia-gb200"}, 0)],
)
def test_a_spare_is_counted_only_where_one_is_bought(need, spare):
    own = capacity(request("a", provisioned=0, **need)) | {"terms": {"source": "Queued", "spareNodes": 1}}
    status = ClaimStatus.read(NODES | {"capacity": own, "successor": capacity(request("b", provisioned=0))})
    by_use = Counter({use: chips for (_, use), chips in holdings_of(status).items()})
    by_role = Counter({role: chips for (_, role), chips in beyond_quota(status).items()})
    assert by_use == Counter(running=16 - spare, idle=spare, overlap=16)
    assert by_role == Counter(Successor=16, Spare=spare)
