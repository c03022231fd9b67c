"""The gate, on jobs as people write them."""

import copy

import pytest

from admission.api import names
from admission.kube.resources import JOBS
from tests.support.builders import DURATION, GPU_LABEL, H100, NAMESPACE, pod_set, tpu_pod_set

SLICE = tpu_pod_set("workers", 4, topology="2x2x4")
ON_SLICE = SLICE["template"]["spec"]["nodeSelector"]


def provided(sim, job):
    sim.run()
    for request in job.requests:
        sim.gke.provision(request)
    sim.run()


@pytest.mark.parametrize(
    ("workers", "selector"), [(SLICE, ON_SLICE), (pod_set("workers", 4), {GPU_LABEL: H100})]
)
def test_a_head_that_selects_its_workers_nodes_is_bound_to_them_and_adds_none(sim, workers, selector):
    job = sim.submit("job", pod_set("head", gpus=0, nodeSelector=selector), pod_set("log", gpus=0), workers)
    provided(sim, job)
    sim.run(600)
    consumed = {u["name"]: u["annotations"][names.CONSUME_ANNOTATION] for u in job.check["podSetUpdates"]}
    assert consumed == dict.fromkeys(["head", "workers"], job.request["metadata"]["name"])
    assert (job.request["spec"]["podSets"][0]["count"], job.status.reason) == (4, "Provisioned")


def test_part_of_a_slice_is_never_started_and_the_job_is_requeued_until_it_has_quota_for_all(sim):
    job = sim.submit("job", SLICE, counts={"workers": 2})
    sim.run(60)
    assert (job.status.reason, job.check["state"], sim.gke.made) == ("PartialSlice", "Pending", 0)
    sim.run(300)  # This Kueue's next reservation is whole.
    provided(sim, job)
    assert (job.admitted, job.evictions, job.status.failures) == (True, 1, 0)


@pytest.mark.parametrize("key", names.CONSUME_ANNOTATIONS)
@pytest.mark.parametrize("slices", [1, 2])
def test_a_job_that_names_a_request_of_its_own_is_rejected_before_one_is_made(sim, key, slices):
    workers = tpu_pod_set("workers", 4 * slices, topology="2x2x4")
    workers["template"]["metadata"]["annotations"] = {key: "mine"}
    job = sim.submit("job", workers)
    sim.run()
    assert (job.status.reason, sim.gke.made) == ("PodSetConflict", 0)
    assert key in job.status.message


def test_a_job_that_selects_queued_accelerator_nodes_gets_them_though_it_requests_no_accelerator(simulate):
    sim = simulate(policy={"managedResources": ["nvidia.com/gpu"]})
    job = sim.submit("job", pod_set(gpus=0, nodeSelector={GPU_LABEL: H100, names.QUEUED_LABEL: "true"}))
    sim.run()
    assert (job.admitted, len(job.requests)) == (False, 1)


def test_a_negative_termination_grace_does_not_delay_the_stop_past_the_nodes_end(simulate):
    sim = simulate(policy={"recycling": {"action": "Renew"}, "runDuration": {"defaultSeconds": 7200}})
    job = sim.submit("job", pod_set(terminationGracePeriodSeconds=-(2**63)))
    provided(sim, job)
    assert job.admitted
    sim.run(7180)
    assert (job.admitted, job.active) == (False, True)


def warnings_of(job):
    return [event["message"] for event in job.events("PreflightWarning")]


def owned_by_job(sim, job, *pod_sets):
    """A Workload whose Job is this one."""
    metadata = job.get("metadata", {}) | {"name": "job", "namespace": NAMESPACE}
    metadata["labels"] = metadata.get("labels", {}) | {names.QUEUE_LABEL: "flex"}
    created = sim.store.create(JOBS, {"metadata": metadata, "spec": {"suspend": True} | job.get("spec", {})})
    submitted = sim.submit("job", *pod_sets, reserve=False)
    (owner,) = submitted.raw["metadata"]["ownerReferences"]
    submitted.patch({"metadata": {"ownerReferences": [owner | {"uid": created["metadata"]["uid"]}]}})
    sim.kueue.reserve(submitted)
    sim.run()
    return submitted


def test_a_jobs_deadline_sizes_its_run(sim):
    job = owned_by_job(sim, {"spec": {"activeDeadlineSeconds": 3600}}, pod_set(activeDeadlineSeconds=60))
    assert (job.request["spec"]["parameters"], job.status.warnings) == ({"maxRunDurationSeconds": "4500"}, [])


def test_a_deadline_past_the_nodes_end_is_warned_of_once(sim):
    written = {"metadata": {"annotations": {DURATION: "3600"}}, "spec": {"activeDeadlineSeconds": 90000}}
    assert [message[:27] for message in owned_by_job(sim, written).status.warnings] == [
        "The job may run for 1d1h, b"
    ]


def test_no_deadline_for_gke_is_passed_on(sim):
    job = sim.submit("job", annotations={"provreq.kueue.x-k8s.io/ValidUntilSeconds": "0"})
    sim.run()
    assert job.request["spec"]["parameters"]["ValidUntilSeconds"] == "0"


NO_TOPOLOGY = pod_set(
    containers=SLICE["template"]["spec"]["containers"], nodeSelector={names.TPU_LABEL: "tpu7x"}
)
WARNED = {
    "a pod's deadline": ({}, pod_set(activeDeadlineSeconds=3600), f'{DURATION}: "4500"'),
    "a duration as a label": ({"metadata": {"labels": {DURATION: "600"}}}, pod_set(), "no effect as a label"),
    "Kueue's limit as an annotation": (
        {"metadata": {"annotations": {"kueue.x-k8s.io/max-exec-time-seconds": "600"}}},
        pod_set(),
        "Make it a label of the Job.",
    ),
    "no topology": ({}, NO_TOPOLOGY, "[tpu-selectors]"),
    "partial admission": ({}, SLICE | {"minCount": 1}, "[tpu-partial-admission]"),
    "a single host": ({}, tpu_pod_set(), "[queued-single-host-tpu]"),
}


@pytest.mark.parametrize(("written", "pods", "words"), WARNED.values(), ids=WARNED)
def test_what_may_fail_gets_one_event_and_its_request(sim, written, pods, words):
    job = owned_by_job(sim, written, pods)
    assert [words in message for message in warnings_of(job)] == [True]
    assert len(job.requests) == 1


DYNAMIC = copy.deepcopy(NO_TOPOLOGY) | {"count": 16}
DYNAMIC["template"]["metadata"]["annotations"] = {names.SLICE_TOPOLOGY_ANNOTATION: "4x4x4"}
REJECTED = {
    "sixteen GPUs": (pod_set(gpus=16), {}, "Run 2 pods of 8"),
    "a dynamic slice": (DYNAMIC, {}, "[dynamic-slice-source]"),
    "5,000 slices": (tpu_pod_set(count=20000, topology="2x2x4"), {}, "needs 5000 slices"),
    "queued nodes that the policy does not manage": (
        pod_set(nodeSelector={names.QUEUED_LABEL: "true"}),
        {"managedResources": ["google.com/tpu"]},
        "no node will come",
    ),
}


@pytest.mark.parametrize(("pods", "policy", "words"), REJECTED.values(), ids=REJECTED)
def test_what_must_fail_is_rejected_before_a_slot_is_spent(simulate, pods, policy, words):
    sim = simulate(policy=policy)
    job = sim.submit("job", pods)
    sim.run()
    assert (job.active, job.status.grants, sim.gke.made) == (False, 0, 0)
    assert words in job.status.message


def test_a_job_that_the_policy_does_not_manage_is_not_judged(simulate):
    sim = simulate(policy={"managedResources": ["google.com/tpu"]})
    job = sim.submit("job", pod_set(gpus=16))
    sim.run()
    assert (job.admitted, job.status.reason) == (True, "NothingNeeded")


def test_a_group_without_pods_does_not_get_its_job_rejected(sim):
    job = sim.submit("job", pod_set(), pod_set("later", 0, gpus=16))
    sim.run()
    assert (len(job.requests), ["[gpu-count]" in message for message in warnings_of(job)]) == (1, [True])
