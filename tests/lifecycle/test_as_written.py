"""The gate, on jobs as people write them."""

import pytest

from admission.api import names
from tests.support.builders import GPU_LABEL, H100, pod_set, tpu_pod_set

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
