"""The stand-ins' pure rules: scheduling, a Workload's life, templates and child Jobs."""

from datetime import UTC, datetime, timedelta

import pytest

from admission.sandbox.standins import childjobs, scheduling, workloads
from admission.sandbox.standins.jobs import QUEUE_LABEL, BatchJob, JobSet
from admission.sandbox.standins.objects import clone, condition, is_true, set_condition, timestamp
from admission.sandbox.standins.templates import ConflictError

NOW = datetime(2030, 1, 1, tzinfo=UTC)
GPU = "nvidia.com/gpu"
FLAVORS = {name: {"spec": {"nodeLabels": {"pool": name}}} for name in ("reserved", "flex")}


def at(seconds):
    return NOW + timedelta(seconds=seconds)


def template(**spec):
    return {"spec": {"containers": [{"name": "c", "image": "i", "resources": {"limits": {GPU: 1}}}], **spec}}


def queue(reserved=0, flex=4, on_flavors=(), **spec):
    flavors = [
        {"name": name, "resources": [{"name": GPU, "nominalQuota": quota}]}
        for name, quota in (("reserved", reserved), ("flex", flex))
    ]
    return {
        "metadata": {"name": "queue"},
        "spec": {
            "namespaceSelector": {},
            "resourceGroups": [{"coveredResources": [GPU], "flavors": flavors}],
            "admissionChecksStrategy": {"admissionChecks": [{"name": "check", "onFlavors": on_flavors}]},
            **spec,
        },
    }


def waiting(name, count=1, priority=0, age=0, **pod_set):
    workload = {
        "metadata": {"name": name, "uid": name, "creationTimestamp": timestamp(at(-age))},
        "spec": {
            "priority": priority,
            "podSets": [{"name": "main", "count": count, "template": template(), **pod_set}],
        },
    }
    workloads.advance(workload, None, NOW)
    return workload


def reserved(workload, cluster_queue=None):
    cluster_queue = cluster_queue or queue()
    (decision,) = scheduling.schedule(cluster_queue, FLAVORS, [workload])
    workloads.reserve(workload, decision.admission, cluster_queue, NOW)
    return workload


def answer(workload, state, now=NOW, **fields):
    workload["status"]["admissionChecks"][0].update(state=state, lastTransitionTime=timestamp(now), **fields)
    return workloads.advance(workload, queue(), now)


def decide(cluster_queue, *members):
    decisions = scheduling.schedule(cluster_queue, FLAVORS, members)
    return [f"{type(decision).__name__} {decision.workload['metadata']['name']}" for decision in decisions]


def assignment(workload):
    return workload["status"]["admission"]["podSetAssignments"][0]


def test_the_line_is_by_priority_then_age():
    line = waiting("new", 2), waiting("old", 2, age=9), waiting("urgent", 2, priority=1)
    assert decide(queue(), *line) == ["Reserve urgent", "Reserve old", "Wait new"]


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [("BestEffortFIFO", ["Wait big", "Reserve small"]), ("StrictFIFO", ["Wait big"])],
)
def test_only_strict_fifo_blocks_behind_the_head(strategy, expected):
    assert decide(queue(queueingStrategy=strategy), waiting("big", 5, age=9), waiting("small")) == expected


@pytest.mark.parametrize(
    ("count", "selector", "flavor", "checks"),
    [(2, {}, "reserved", 0), (3, {}, "flex", 1), (2, {"pool": "flex"}, "flex", 1)],
)
def test_the_first_flavor_that_fits_decides_the_checks(count, selector, flavor, checks):
    workload = waiting("job", count, template=template(nodeSelector=selector))
    reserved(workload, queue(reserved=2, on_flavors=["flex"]))
    assert assignment(workload)["flavors"] == {GPU: flavor}
    assert len(workloads.checks_of(workload)) == checks
    assert is_true(workload, "Admitted") == (not checks)


def test_a_flavor_scoped_check_goes_with_the_reservation():
    scoped = queue(on_flavors=["flex"])
    workload = reserved(waiting("job"), scoped)
    answer(workload, "Retry")
    workloads.release(workload, NOW)
    workloads.advance(workload, scoped, NOW)
    assert workloads.checks_of(workload) == []


def test_partial_admission_takes_the_most_that_fits():
    assert assignment(reserved(waiting("job", 100, minCount=2)))["count"] == 4
    assert decide(queue(), waiting("job", 100, minCount=5)) == ["Wait job"]


def test_reclaimable_pods_free_quota():
    holder = reserved(waiting("holder", 4))
    assert decide(queue(), holder, waiting("next")) == ["Wait next"]
    holder["status"]["reclaimablePods"] = [{"name": "main", "count": 1}]
    assert decide(queue(), holder, waiting("next")) == ["Reserve next"]


def test_preemption_takes_the_fewest_and_lowest_and_keeps_their_quota_from_others():
    preempting = queue(preemption={"withinClusterQueue": "LowerPriority"})
    low, middle = reserved(waiting("low", 2)), reserved(waiting("middle", 1, priority=1))
    urgent = waiting("urgent", 2, priority=2)
    assert decide(preempting, low, middle, urgent, waiting("small")) == ["Preempt low"]
    assert decide(preempting, low, middle, waiting("peer", 2)) == ["Wait peer"]
    assert decide(queue(), low, middle, urgent) == ["Wait urgent"]
    workloads.preempt(low, urgent, NOW)
    assert decide(preempting, low, middle, urgent) == []


def test_an_unreadable_workload_holds_up_no_other():
    broken = waiting("broken", template={"spec": {"containers": ["oops"]}})
    assert decide(queue(), broken, waiting("sound")) == ["Wait broken", "Reserve sound"]


def test_an_inactive_check_blocks_the_queue_whatever_its_flavors():
    check = {}
    assert scheduling.inactivity(queue(on_flavors=["flex"]), FLAVORS, {"check": check})
    set_condition(check, "Active", True, "Active", "", NOW)
    assert scheduling.inactivity(queue(on_flavors=["flex"]), FLAVORS, {"check": check}) is None


def test_a_retry_delay_postpones_the_eviction_and_then_costs_the_place_in_line():
    workload = reserved(waiting("first", 4, age=60))
    assert answer(workload, "Retry", requeueAfterSeconds=20) == 20
    assert not is_true(workload, "Evicted")

    workloads.advance(workload, queue(), at(20))
    (check,) = workloads.checks_of(workload)
    assert (check["state"], check["retryCount"], check["requeueAfterSeconds"]) == ("Pending", 1, 20)
    workloads.release(workload, at(20))
    workloads.advance(workload, queue(), at(20))
    assert decide(queue(), workload, waiting("rival", 4)) == ["Reserve rival", "Wait first"]


def test_a_check_that_leaves_ready_does_not_stop_the_job():
    workload = reserved(waiting("job"))
    answer(workload, "Ready")
    answer(workload, "Pending")
    assert is_true(workload, "Admitted")


def test_execution_time_adds_up_across_admissions():
    workload = reserved(waiting("job"))
    workload["spec"]["maximumExecutionTimeSeconds"] = 100
    assert answer(workload, "Ready") == 100
    answer(workload, "Retry", at(30))
    workloads.release(workload, at(30))
    workloads.advance(workload, queue(), at(30))
    assert answer(reserved(workload), "Ready", at(500)) == 70
    workloads.advance(workload, queue(), at(570))
    assert workloads.must_deactivate(workload)


@pytest.mark.parametrize(("rejected", "revives"), [(False, True), (True, False)])
def test_reactivation_revives_only_what_a_person_deactivated(rejected, revives):
    workload = reserved(waiting("job"))
    if rejected:
        answer(workload, "Rejected")
    workload["spec"]["active"] = False
    workloads.advance(workload, queue(), NOW)
    workloads.release(workload, NOW)
    workload["spec"]["active"] = True
    workloads.advance(workload, queue(), NOW)
    assert workloads.is_waiting(workload) == revives


def metadata():
    return {"name": "train", "namespace": "team", "uid": "uid", "labels": {QUEUE_LABEL: "local"}}


def admitted_job(**update):
    job = BatchJob({"metadata": metadata(), "spec": {"suspend": True, "template": template()}})
    workload = job.workload()
    workload["metadata"]["creationTimestamp"] = timestamp(NOW)
    workloads.advance(workload, None, NOW)
    answer(reserved(workload), "Ready", podSetUpdates=[{"name": "main", **update}])
    return job, workload


def test_what_a_start_adds_a_stop_takes_away():
    job, workload = admitted_job(nodeSelector={"claim": "a"}, tolerations=[{"key": "queued"}])
    job.start(workload, FLAVORS)
    assert job.templates["main"]["spec"]["nodeSelector"] == {"pool": "flex", "claim": "a"}
    job.restore(workload)
    assert job.templates["main"]["spec"] == template()["spec"]
    assert not job.started_by_kueue


def test_an_update_that_contradicts_the_flavor_is_a_conflict():
    job, workload = admitted_job(nodeSelector={"pool": "other"})
    with pytest.raises(ConflictError, match="key=pool"):
        job.start(workload, FLAVORS)


def test_a_pause_that_drops_a_toleration_no_longer_matches_the_job():
    job, workload = admitted_job(tolerations=[{"key": "queued"}])
    job.start(workload, FLAVORS)
    set_condition(workload, "Admitted", False, "Paused", "", NOW)
    answer(workload, "Pending")
    assert job.matches(workload, FLAVORS)
    answer(workload, "Pending", podSetUpdates=[])
    assert not job.matches(workload, FLAVORS)


def jobset(selector=None, **spec):
    job = {"spec": {"parallelism": 4, "completions": 3, "template": template(nodeSelector=selector or {})}}
    workers = {"name": "workers", "groupName": "default", "replicas": 2, "template": job}
    return {"metadata": metadata(), "spec": {"replicatedJobs": [workers], **spec}}


def test_a_replicated_job_is_one_pod_set_that_remembers_its_replicas():
    (pod_set,) = JobSet(jobset()).pod_sets()
    assert (pod_set["count"], pod_set["topologyRequest"]["subGroupCount"]) == (6, 2)


def test_stale_keys_linger_on_a_resumed_child():
    child, _ = childjobs.desired_children(jobset({"old": "1", "both": "1"}, suspend=True))
    childjobs.resume(jobset({"both": "2"}), child)
    assert child["spec"]["template"]["spec"]["nodeSelector"] == {"old": "1", "both": "2"}


def test_a_jobset_restarts_up_to_its_limit_and_then_fails():
    parent = jobset(failurePolicy={"maxRestarts": 1})
    for outcome in (None, "Failed"):
        children = childjobs.desired_children(parent)
        set_condition(children[0], "Failed", True, "BackoffLimitExceeded", "", NOW)
        childjobs.update_status(parent, children, NOW)
        assert (parent["status"]["restarts"], parent["status"].get("terminalState")) == (1, outcome)
        assert childjobs.is_current(parent, children[1]) == bool(outcome)
    assert condition(parent, "Failed")["reason"] == "ReachedMaxRestarts"


@pytest.mark.parametrize(
    ("action", "reason", "restarts", "outcome"),
    [
        ("RestartJobSetAndIgnoreMaxRestarts", "PodFailurePolicy", 1, None),
        ("RestartJobSetAndIgnoreMaxRestarts", "BackoffLimitExceeded", 0, "Failed"),
        ("FailJobSet", "PodFailurePolicy", 0, "Failed"),
    ],
)
def test_a_failure_policy_rule_applies_to_its_reasons(action, reason, restarts, outcome):
    parent = jobset(
        failurePolicy={"rules": [{"action": action, "onJobFailureReasons": ["PodFailurePolicy"]}]}
    )
    children = childjobs.desired_children(parent)
    set_condition(children[0], "Failed", True, reason, "", NOW)
    childjobs.update_status(parent, children, NOW)
    assert (parent["status"]["restarts"], parent["status"].get("terminalState")) == (restarts, outcome)


@pytest.mark.parametrize(("operator", "completed"), [("All", False), ("Any", True)])
def test_the_success_policy_says_how_many_children_must_complete(operator, completed):
    parent = jobset(successPolicy={"operator": operator})
    children = [clone(child) for child in childjobs.desired_children(parent)]
    set_condition(children[0], "Complete", True, "CompletionsReached", "", NOW)
    childjobs.update_status(parent, children, NOW)
    assert is_true(parent, "Completed") == completed
