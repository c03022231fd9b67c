"""Mistakes that admission checks have made before, each under its own name."""

import pytest

from admission.kube import resources
from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS, POD_TEMPLATES, PROVISIONING_REQUESTS, WORKLOADS
from tests.support.builders import CHECK, DURATION, QUEUED_CLASS, condition, flavor, pod_set
from tests.support.memory_api import Fault

CONSUME = "autoscaling.x-k8s.io/consume-provisioning-request"
CLASS = "autoscaling.x-k8s.io/provisioning-class-name"


def queued(sim, *pod_sets, **fields):
    job = sim.submit("job", *pod_sets, **fields)
    sim.run()
    return job


def provisioned(sim, *pod_sets, **fields):
    job = queued(sim, *pod_sets, **fields)
    sim.gke.provision(job.request)
    sim.run()
    return job


def name_of(raw):
    return raw["metadata"]["name"]


def remove(sim, resource, raw):
    sim.store.delete(resource, name_of(raw), raw["metadata"]["namespace"])
    sim.run()


def template_of(sim, job):
    reference = job.request["spec"]["podSets"][0]["podTemplateRef"]
    return sim.store.get(POD_TEMPLATES, reference["name"], job.namespace)["template"]


@pytest.mark.parametrize("lost", ["request", "claim"])
def test_recreating_a_request_for_a_running_job(sim, lost):
    job = provisioned(sim)
    remove(
        sim, *{"request": (PROVISIONING_REQUESTS, job.request), "claim": (CAPACITY_CLAIMS, job.claim)}[lost]
    )
    sim.run(3600)
    assert (job.admitted, job.check["state"], sim.gke.made) == (True, "Ready", 1)


def test_check_state_out_of_step_with_a_recreated_request(sim):
    sim.kueue.checks = [CHECK, "slow"]
    job = provisioned(sim)
    first = job.request
    assert job.check["state"] == "Ready"
    remove(sim, PROVISIONING_REQUESTS, first)
    assert (job.check["state"], job.check["podSetUpdates"]) == ("Pending", [])
    sim.run(70)
    sim.gke.provision(job.request)
    sim.run()
    assert job.check["podSetUpdates"][0]["annotations"][CONSUME] == name_of(job.request) != name_of(first)


def test_fighting_whoever_deletes_our_requests(sim):
    def delete_at_once(old, new):
        if old is None:
            sim.later(0.1, sim.store.delete, PROVISIONING_REQUESTS, name_of(new), "team")

    sim.store.observers[PROVISIONING_REQUESTS].append(delete_at_once)
    job = queued(sim)
    sim.run(3600)
    assert 2 <= sim.gke.made <= 8
    assert (job.active, job.status.reason) == (True, "RequestDeleted")


def test_a_request_with_an_owner_named_like_the_workload(sim):
    job = queued(sim)
    (owner,) = job.request["metadata"]["ownerReferences"]
    assert owner["uid"] == job.claim["metadata"]["uid"]
    assert owner["name"] != job.name


@pytest.mark.parametrize("reach", [queued, provisioned])
def test_a_restart_or_a_policy_edit_replacing_requests(sim, reach):
    job = reach(sim)
    request, entry = job.request, job.check
    sim.edit_policy(source="NodeByNode", runDuration={"defaultSeconds": 600}, managedResources=["other"])
    sim.run()
    sim.restart()
    sim.run()
    sim.store.delete(resources.CAPACITY_POLICIES, CHECK)
    sim.run()
    assert (job.request, job.check) == (request, entry)


def test_a_per_job_duration_that_differs_from_the_configs(simulate):
    sim = simulate(policy={"parameters": {"maxRunDurationSeconds": "3600", "other": "kept"}})
    job = queued(sim, pod_set(annotations={DURATION: "7200"}))
    sim.run(600)
    assert job.request["spec"]["parameters"] == {"maxRunDurationSeconds": "7200", "other": "kept"}
    assert sim.gke.made == 1


def test_ignoring_resources_given_only_as_limits(sim):
    (main,) = template_of(sim, queued(sim))["spec"]["containers"]
    assert main["resources"]["requests"]["nvidia.com/gpu"] == "8"


def test_updating_the_launcher_or_missing_a_merged_pod_set(sim):
    job = provisioned(sim, pod_set("launcher", gpus=0), pod_set("leader"), pod_set("workers", 3))
    bound = {CONSUME: name_of(job.request), CLASS: QUEUED_CLASS}
    updates = {update["name"]: update["annotations"] for update in job.check["podSetUpdates"]}
    assert updates == {"leader": bound, "workers": bound}
    assert [each["count"] for each in job.request["spec"]["podSets"]] == [4]


def test_injecting_or_duplicating_a_toleration(sim):
    toleration = {"key": "cloud.google.com/gke-queued", "operator": "Exists"}
    sim.store.create(resources.RESOURCE_FLAVORS, flavor("flex", tolerations=[toleration]))
    job = provisioned(sim, pod_set(tolerations=[toleration]), flavors={"main": "flex"})
    assert template_of(sim, job)["spec"]["tolerations"] == [toleration]
    assert "tolerations" not in job.check["podSetUpdates"][0]


def test_dropping_the_labels_that_pod_affinity_selects(sim):
    labels = {"batch.kubernetes.io/job-name": "job"}
    assert template_of(sim, queued(sim, pod_set(labels=labels)))["metadata"]["labels"] == labels


@pytest.mark.parametrize("state", ["Retry", "Rejected", "Ready"])
def test_a_leftover_state_deciding_the_next_reservation(sim, state):
    job = sim.submit(reserve=False)
    job.patch({"status": {"admissionChecks": [{"name": CHECK, "state": state}]}})
    sim.run()
    sim.kueue.reserve(job)
    sim.run()
    assert (job.active, job.admitted, job.evictions, len(job.requests)) == (True, False, 0, 1)


def test_a_creation_error_not_shown_or_shown_for_ever(simulate):
    sim = simulate(1)
    sim.network.refusals[PROVISIONING_REQUESTS] = ApiError(403, "Forbidden", "exceeded quota: objects")
    job = queued(sim)
    assert "exceeded quota: objects" in job.check["message"]
    assert sim.quota_status["used"]["ours"] == 0
    sim.network.refusals.clear()
    sim.run(70)
    assert job.requests
    assert "exceeded" not in job.check["message"]


def test_already_exists_from_a_lagging_cache_blamed_on_the_job(sim):
    sim.network.lag[PROVISIONING_REQUESTS] = 20
    sim.store.observers[POD_TEMPLATES].append(lambda *_: sim.network.faults.append(Fault.LOSE_REPLY))
    job = queued(sim)
    assert sim.network.writes.count(("create", PROVISIONING_REQUESTS, name_of(job.request))) == 1
    assert (job.status.reason, job.status.setback) == ("WaitingForCapacity", None)
    assert "exists" not in job.check["message"]


def test_cutting_the_check_message_at_the_event_limit(sim):
    job = queued(sim)
    sim.gke.fail(job.request, "InternalError", "é" * 2000 + " the end")
    sim.run()
    assert "the end" in job.check["message"]
    assert [len(event["message"].encode()) <= 1024 for event in job.events("RequestFailed")] == [True]


def test_a_status_write_without_a_transition_time_or_an_event(sim):
    job = queued(sim)
    assert job.check["lastTransitionTime"] == "2030-01-01T00:00:00Z"
    sim.gke.provision(job.request)
    sim.run()
    assert job.check["lastTransitionTime"] == "2030-01-01T00:00:05Z"
    (event,) = job.events("AdmissionCheckUpdated")
    assert "from Pending to Ready" in event["message"]


def test_creating_the_request_before_its_template_or_its_grant(sim):
    queued(sim)
    created = [kind for verb, kind, _ in sim.network.writes if verb == "create" and kind != resources.EVENTS]
    assert created == [CAPACITY_CLAIMS, POD_TEMPLATES, PROVISIONING_REQUESTS]


def test_no_new_request_after_the_second_failure(sim):
    job, names = queued(sim), set()
    for delay in (60, 120, 240):
        names.add(name_of(job.request))
        sim.gke.fail(job.request, "ConditionNotMet")
        sim.run(delay - 1)
        # Retry would give the Kueue quota away, so the backoff is spent Pending.
        assert (job.requests, job.check["state"], job.evictions) == ([], "Pending", 0)
        sim.run(5)
    assert len(names | {name_of(job.request)}) == 4
    sim.gke.fail(job.request, "ConditionNotMet")
    sim.run()
    assert (job.active, job.status.reason) == (False, "RetriesExhausted")


@pytest.mark.parametrize("reach", [queued, provisioned])
@pytest.mark.parametrize("end", ["finished", "evicted", "deleted"])
def test_requests_that_outlive_their_workload(sim, reach, end):
    job = reach(sim)
    {
        "finished": sim.kueue.finish,
        "evicted": lambda _: sim.kueue.evict(job, requeue=False),
        "deleted": lambda _: job.delete(),
    }[end](job)
    sim.run(40)
    assert sim.store.all(PROVISIONING_REQUESTS) + sim.store.all(POD_TEMPLATES) == []
    assert sim.quota_status["used"]["ours"] == 0


def test_writing_to_an_evicted_workload(sim):
    job = queued(sim)
    sim.kueue.delay, sim.network.lag[WORKLOADS] = 100, 10
    sim.kueue.evict(job)
    evicted = job.raw
    sim.gke.provision(job.request)
    sim.run(60)
    assert job.raw == evicted


def test_old_capacity_admitting_a_new_reservation_that_we_slept_through(sim):
    job = provisioned(sim)
    first = job.request
    sim.stop()
    sim.kueue.evict(job)
    sim.run(1)
    sim.restart()
    sim.run()
    assert (job.admitted, job.check["state"]) == (False, "Pending")
    assert name_of(job.request) != name_of(first)


def test_zero_count_pod_sets_making_an_invalid_request(sim):
    job = queued(sim, pod_set(count=0))
    assert (job.admitted, job.status.reason, sim.gke.made) == (True, "NothingNeeded", 0)


def test_a_claim_for_nothing_outliving_its_check(sim):
    """Kueue can leave our entry on a job for a moment after it has chosen a flavor without our check."""
    running, idle = provisioned(sim), sim.submit("idle", pod_set(count=0))
    sim.run()
    for job in (idle, running):
        job.patch({"status": {"admissionChecks": []}})
    sim.run()
    assert (idle.status.phase, idle.status.reason) == ("Released", "CheckRemoved")
    assert (running.status.phase, len(running.requests)) == ("Ready", 1)


def test_a_conflicting_update_killing_the_job(sim):
    job = queued(sim, pod_set(annotations={CONSUME: "by-hand"}))
    assert (job.active, job.status.reason, sim.gke.made) == (False, "PodSetConflict", 0)
    assert CONSUME in job.status.message


def test_requesting_for_a_job_that_ran_before_the_check_was_added(sim):
    sim.kueue.checks = []
    job = queued(sim)
    job.patch({"status": {"admissionChecks": [{"name": CHECK, "state": "Pending"}]}})
    sim.run(60)
    assert (job.admitted, job.claim, sim.gke.made) == (True, None, 0)


def test_taking_a_booking_expiry_for_the_end_of_a_running_job(sim):
    job = provisioned(sim)
    sim.run(3600)
    assert any(each["type"] == "BookingExpired" for each in job.request["status"]["conditions"])
    assert (job.admitted, job.status.phase, sim.gke.made) == (True, "Ready", 1)


def test_taking_a_quota_on_a_waiting_request_for_a_failure(sim):
    job = queued(sim)
    waiting = condition("Provisioned", "False", "QuotaExceeded", "Quota 'GPUS' exceeded.")
    sim.set_conditions(PROVISIONING_REQUESTS, job.request, waiting)
    sim.run(3600)
    assert (len(job.requests), sim.gke.made) == (1, 1)
    assert "Quota 'GPUS' exceeded." in job.check["message"]
