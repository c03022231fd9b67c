"""Nothing that passes by itself rejects a job, or stops one that runs."""

import pytest

from admission.kube import resources
from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS, CAPACITY_POLICIES, NODES, PROVISIONING_REQUESTS
from tests.support import builders
from tests.support.builders import CHECK, NAMESPACE, STRATEGY
from tests.support.running_jobs import DAY, DUE, FIRST_END, GRACE, HOUR, TrainingSimulation, seconds

VALID_UNTIL = "provreq.kueue.x-k8s.io/ValidUntilSeconds"
SPARES, RENEW, LEAD_TIME = (
    f"flexkeeper.dev/{name}" for name in ("spare-nodes", "renew", "lead-time-seconds")
)
STOCK_OUT = "Zone does not currently have sufficient capacity for the requested resources"
NO_RETRIES = {"retryStrategy": {"backoffLimitCount": 0}}
UNPLACED = ["NoQueuedNodepoolAvailable", "ProvisioningRequestNotSchedulableInNodepool"]


@pytest.fixture
def scene():
    with TrainingSimulation(policy=NO_RETRIES) as scene:
        yield scene


def refuse(scene, reason, message="It did not work."):
    scene.gke.max_nodes, scene.gke.when_full = 0, (reason, message)


@pytest.mark.parametrize("reason", [*UNPLACED, "InvalidReservation"])
def test_a_refusal_that_lasts_as_long_as_gkes_backoff_costs_nothing(scene, reason):
    refuse(scene, reason, STOCK_OUT)
    job = scene.launch()
    scene.run(32 * 60)
    scene.gke.max_nodes = 100
    scene.run(HOUR)
    assert job.whole


@pytest.mark.parametrize("reason", UNPLACED)
def test_one_that_stays_is_rejected_in_the_end_with_the_cause(scene, reason):
    refuse(scene, reason)
    job = scene.launch()
    scene.run(2 * HOUR)
    assert not job.active
    assert reason in job.status.message


def test_a_refusal_of_long_ago_does_not_count_against_the_next(scene):
    refuse(scene, UNPLACED[0])
    scene.gke.in_stock = False
    job = scene.launch()
    scene.run(30)
    scene.gke.max_nodes = 100
    scene.run(DAY)
    refuse(scene, UNPLACED[0])
    scene.kueue.evict(job)
    scene.run(600)
    assert job.active


@pytest.mark.parametrize(("deadline", "survives"), [(None, True), ("0", True), ("3600", False)])
def test_googles_limit_on_a_wait_costs_a_retry_only_if_the_job_set_a_deadline(scene, deadline, survives):
    scene.gke.in_stock = False
    job = scene.launch(annotations={VALID_UNTIL: deadline} if deadline else {})
    scene.run(14 * DAY)
    scene.gke.fail(job.request, "WaitTimeExceeded")
    scene.run()
    assert (job.active, len(scene.gke.accepted)) == (survives, int(survives))


def test_a_job_that_fits_no_pool_is_rejected_though_an_unrelated_one_is_full(scene):
    other = builders.node("tpu", pool="tpus")
    other["metadata"]["labels"]["cloud.google.com/gke-tpu-accelerator"] = "tpu-v5p-slice"
    scene.gke.UNNEEDED_SECONDS = DAY
    scene.store.create(NODES, other)
    refuse(scene, "NodepoolSizeReached", "Max nodepool size reached, affected nodepools: tpus")
    job = scene.launch()
    scene.run(2 * HOUR)
    assert not job.active
    assert "No such pool suits the job" in job.status.message


def test_a_job_that_is_larger_than_its_pool_is_rejected_under_obtainability(scene):
    message = (
        "Could not execute OBTAINABILITY capacitySearchStrategy in nodepool pool. max node group size reached"
    )
    refuse(scene, "CannotExecuteObtainabilityStrategy", message)
    job = scene.launch(annotations={STRATEGY: "OBTAINABILITY"})
    scene.run(HOUR)
    assert (job.active, job.status.reason) == (False, "PoolTooSmall")


def test_an_admission_policys_refusal_is_reported_and_waited_out(scene):
    denial = "ValidatingAdmissionPolicy 'freeze' with binding 'freeze' denied request: not now"
    scene.network.refusals[PROVISIONING_REQUESTS] = ApiError(422, "Invalid", denial)
    jobs = [scene.launch(f"job-{n}") for n in range(3)]
    scene.run(HOUR)
    assert all(job.active and "not now" in job.status.message for job in jobs)
    scene.network.refusals.clear()
    scene.run(HOUR)
    assert all(job.whole for job in jobs)


def break_policy(scene, how):
    if how == "deleted":
        scene.store.delete(CAPACITY_POLICIES, CHECK)
    else:
        scene.store.patch(resources.ADMISSION_CHECKS, CHECK, {"spec": {"parameters": {"name": "felx"}}})


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("how", ["deleted", "mistyped"])
def test_jobs_under_way_keep_their_terms_without_their_policy(how, restart):
    with TrainingSimulation(policy={"retryStrategy": {"backoffLimitCount": 20}}) as scene:
        running = scene.launch("running")
        scene.run(HOUR)
        refuse(scene, "ConditionNotMet")
        retrying = scene.launch("retrying")
        scene.run(HOUR)
        assert retrying.status.failures > 3
        break_policy(scene, how)
        if restart:
            scene.restart()
        scene.run(HOUR)
        scene.gke.max_nodes = 100
        scene.run(HOUR)
        assert retrying.whole
        scene.run_to(FIRST_END + HOUR)
        assert (running.whole, running.status.renewals, running.killed) == (True, 1, [])
        scene.run_to(2 * FIRST_END)
        assert (running.whole, running.status.renewals, running.killed) == (True, 2, [])


@pytest.mark.parametrize(
    ("key", "typo"), [(SPARES, "one"), (SPARES, None), (RENEW, "yes"), (LEAD_TIME, "1h")]
)
def test_a_running_job_whose_annotation_becomes_invalid_is_told_and_still_renewed(key, typo):
    with TrainingSimulation(recycling={"action": "Warn", "leadTimeSeconds": None}) as scene:
        job = scene.launch(annotations={SPARES: "1", RENEW: "true", LEAD_TIME: "3600"})
        scene.run(HOUR)
        if typo:
            job.annotate({key: typo})
        else:
            scene.edit_policy(repair={"maxSpareNodes": 0})
        scene.run_to(DUE - 60)
        assert (job.status.phase, len(job.runs)) == ("Ready", 1)
        assert [key in event["message"] for event in job.events("InvalidAnnotation")] == [True]
        scene.run_to(2 * FIRST_END)
        assert (job.whole, job.status.renewals, job.killed) == (True, 2, [])
        assert len(scene.gke.nodes) == (2 if key == SPARES else 3)


def test_a_limit_of_zero_only_holds_jobs_back(scene):
    scene.edit_quota(limit=0)
    job = scene.launch()
    scene.run(DAY)
    assert (job.active, scene.gke.made) == (True, 0)
    assert "ResizeRequestQuota" in job.status.message
    scene.edit_quota(limit=1)
    scene.run(HOUR)
    assert job.whole


def hold(scene, kind, policy):
    resource, namespace = (
        (resources.CLUSTER_QUEUES, None) if kind == "ClusterQueue" else (resources.LOCAL_QUEUES, NAMESPACE)
    )
    if not scene.store.get(resource, "queue", namespace):
        metadata = {"name": "queue"} | ({"namespace": namespace} if namespace else {})
        scene.store.create(resource, {"metadata": metadata, "spec": {"clusterQueue": "queue"}})
    scene.store.patch(resource, "queue", {"spec": {"stopPolicy": policy}}, namespace)
    scene.kueue.has_quota = policy == "None"


@pytest.mark.parametrize("kind", ["ClusterQueue", "LocalQueue"])
def test_a_hold_puts_off_the_stop_and_the_successor_is_kept(scene, kind):
    job = scene.launch(queueName="queue")
    scene.run(HOUR)
    hold(scene, kind, "Hold")
    scene.run_to(DUE + 1800)
    assert (len(job.runs), job.whole, job.status.reason, len(scene.gke.nodes)) == (1, True, "QueueHeld", 4)
    hold(scene, kind, "None")
    scene.run(GRACE + 60)
    assert (len(job.runs), job.whole, scene.gke.made) == (2, True, 2)


def test_a_replacement_that_comes_during_a_hold_is_kept(scene):
    job = scene.launch(queueName="queue")
    scene.run(HOUR)
    hold(scene, "ClusterQueue", "Hold")
    scene.lose(min(job.nodes))
    scene.run(HOUR - 60)
    assert (job.running, job.status.reason, scene.gke.made) == (True, "NodeLost", 2)
    hold(scene, "ClusterQueue", "None")
    scene.run(120)
    assert (job.whole, scene.gke.made) == (True, 2)


def test_under_a_lasting_hold_the_job_stops_at_the_last_safe_moment(scene):
    job = scene.launch(queueName="queue")
    scene.run(HOUR)
    hold(scene, "ClusterQueue", "Hold")
    scene.run_to(FIRST_END + 600)
    assert FIRST_END - 600 < job.runs[0].stopped < FIRST_END - 30
    hold(scene, "ClusterQueue", "None")
    scene.kueue.reserve(job)
    scene.run(60)
    assert (job.whole, job.killed, scene.gke.made) == (True, [], 2)


def state_end(scene, job, text):
    change = {"metadata": {"annotations": {"node.gke.io/machine-termination-datetime": text}}}
    scene.store.patch(NODES, min(job.nodes), change)


@pytest.mark.parametrize("year", [2001, 8999])
def test_an_impossible_end_is_not_believed(scene, year):
    job = scene.launch()
    scene.run(HOUR)
    state_end(scene, job, f"{year}-01-01T00:00:00Z")
    scene.run(DAY)
    assert (len(job.runs), job.whole) == (1, True)
    assert abs(seconds(job.status.expires_at) - FIRST_END) < 2


def test_a_corrected_end_is_taken(scene):
    job = scene.launch()
    scene.run(HOUR)
    for end in (3 * DAY, FIRST_END):
        state_end(scene, job, builders.iso(builders.at(end)))
        scene.run()
        assert abs(seconds(job.status.expires_at) - end) < 2


@pytest.mark.parametrize("repaired", [False, True])
def test_a_deleted_claim_is_rebuilt_and_the_job_is_renewed_on_time(scene, repaired):
    job = scene.launch()
    scene.run(HOUR)
    if repaired:
        scene.lose(min(job.nodes))
        scene.run(HOUR)
    runs, made = len(job.runs), scene.gke.made
    scene.store.delete(CAPACITY_CLAIMS, job.claim["metadata"]["name"], NAMESPACE)
    scene.run(DAY)
    assert (len(job.runs), job.whole, scene.gke.made, job.status.phase) == (runs, True, made, "Ready")
    scene.run_to(FIRST_END + HOUR)
    assert (len(job.runs), job.whole, len(job.killed)) == (runs + 1, True, int(repaired))
