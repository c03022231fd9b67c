"""The gate applies the rules of `lint`, and `disabledRules` turns each off."""

import pytest

from admission.api import names
from admission.kube.resources import JOBS, LOCAL_QUEUES
from tests.support.builders import DURATION, NAMESPACE, pod_set, tpu_pod_set

DAY = 86400
RENEW = {names.RENEW_ANNOTATION: "true"}
FALLBACK = {names.FALLBACK_QUEUE_ANNOTATION: "dear"}
ON_ERROR = {"action": "FailJob", "onExitCodes": {"operator": "NotIn", "values": [137]}}


def submit(sim, annotations, pods=None, **spec):
    """Submits a Job with its Workload."""
    metadata = {
        "name": "job",
        "namespace": NAMESPACE,
        "labels": {names.QUEUE_LABEL: "flex"},
        "annotations": annotations,
    }
    created = sim.store.create(JOBS, {"metadata": metadata, "spec": {"suspend": True} | spec})
    job = sim.submit("job", pods or pod_set(count=2), reserve=False)
    (owner,) = job.raw["metadata"]["ownerReferences"]
    job.patch({"metadata": {"ownerReferences": [owner | {"uid": created["metadata"]["uid"]}]}})
    sim.kueue.reserve(job)
    sim.run(10)
    return job


def policy_without(rule, *, disabled, **spec):
    return spec | {"preflight": {"disabledRules": [rule] if disabled else []}}


REJECTED = {
    "outlasts-nodes": ({DURATION: "600"}, "OutlastsNodes"),
    "lead-time": (RENEW | {DURATION: "600", names.LEAD_TIME_ANNOTATION: "600"}, "InvalidAnnotation"),
    "fallback-queue": (FALLBACK, "InvalidAnnotation"),
}


@pytest.mark.parametrize("disabled", [False, True])
@pytest.mark.parametrize("rule", REJECTED)
def test_a_rule_rejects_under_its_own_reason_unless_it_is_disabled(simulate, rule, disabled):
    annotations, reason = REJECTED[rule]
    sim = simulate(policy=policy_without(rule, disabled=disabled, recycling={"onOverrun": "Reject"}))
    sim.store.create(
        LOCAL_QUEUES, {"metadata": {"name": "dear", "namespace": NAMESPACE}, "spec": {"clusterQueue": "dear"}}
    )
    job = submit(sim, annotations, activeDeadlineSeconds=DAY)
    if disabled:
        assert (job.active, sim.gke.made, job.status.warnings) == (True, 1, [])
    else:
        assert (job.active, sim.gke.made, job.status.reason) == (False, 0, reason)
        assert f"[{rule}]" in job.status.message


WARNED = {
    "no retries": ("renew-backoff-limit", RENEW, None, {"backoffLimit": 0}),
    "a peer's exit code": ("renew-backoff-limit", RENEW, None, {"podFailurePolicy": {"rules": [ON_ERROR]}}),
    "a spare for a slice": (
        "spare-nodes",
        {names.SPARE_NODES_ANNOTATION: "1"},
        tpu_pod_set(count=4, topology="2x2x4"),
        {},
    ),
    "ten days": ("outlasts-nodes", {}, None, {"activeDeadlineSeconds": 10 * DAY}),
}


@pytest.mark.parametrize("disabled", [False, True])
@pytest.mark.parametrize("case", WARNED)
def test_a_rule_warns_unless_it_is_disabled(simulate, case, disabled):
    rule, annotations, pods, spec = WARNED[case]
    sim = simulate(policy=policy_without(rule, disabled=disabled))
    job = submit(sim, annotations, pods, **spec)
    assert [warning.endswith(f"[{rule}]") for warning in job.status.warnings] == [True] * (not disabled)
    assert (job.active, sim.gke.made) == (True, 1)


@pytest.mark.parametrize("disabled", [False, True])
def test_a_pod_that_asks_to_renew_is_told_that_it_will_not(simulate, disabled):
    sim = simulate(policy=policy_without("never-renewed", disabled=disabled))
    job = sim.submit("job", pod_set(annotations=RENEW), reserve=False)
    (owner,) = job.raw["metadata"]["ownerReferences"]
    job.patch({"metadata": {"ownerReferences": [owner | {"apiVersion": "v1", "kind": "Pod"}]}})
    sim.kueue.reserve(job)
    sim.run(10)
    assert ["[never-renewed]" in warning for warning in job.status.warnings] == [True] * (not disabled)


@pytest.mark.parametrize(
    ("recycling", "advice"),
    [({}, f'{names.RENEW_ANNOTATION}: "true"'), ({"maxRenewals": 0}, "maxRenewals of 0")],
)
def test_a_job_that_may_outlast_the_longest_run_is_told_to_renew_and_not_to_ask_for_longer(
    simulate, recycling, advice
):
    job = submit(simulate(policy={"recycling": recycling}), {}, activeDeadlineSeconds=10 * DAY)
    (event,) = job.events("OutlastsNodes")
    assert advice in event["message"]
    assert DURATION not in event["message"]
