"""Whose node `replace` takes it for, and what it changes."""

import pytest

from admission.api.core import Pod
from admission.api.unlabelled import UnlabelledPod
from admission.cli.replace.plan import job_on, node_name, plan_replace
from admission.errors import UserError
from tests.support.builders import at, iso
from tests.support.cli_objects import (
    ADMITTED,
    RESERVED,
    case,
    claim,
    crashes,
    issue,
    job_object,
    nodes,
    running,
)

KEY, RENEW = "flexkeeper.dev/replace-nodes", {"flexkeeper.dev/renew": "true"}


def pod(job="job", **fields):
    return Pod("team", "pod", job, **{"pod_set": "main", "node": "a", "created_at": at(5)} | fields)


def admitted(*claims, annotations=RENEW, **more):
    return case(RESERVED, ADMITTED, claims=claims, **{"job": job_object(annotations=annotations)} | more)


def named(*names, seconds=100):
    return running(reportedNodes=[{"node": node, "at": iso(at(seconds))} for node in names])


def plan(known):
    return plan_replace("a", known, at(250))


def test_a_node_is_named_as_kubectl_prints_it():
    assert node_name("node/gke-a.1") == node_name("gke-a.1") == "gke-a.1"
    for typed in ("job/train", "a,b", "a\n", ""):
        with pytest.raises(UserError, match="is no node's name"):
            node_name(typed)


OWNERS = {
    "its pod": ([pod()], running(), "job/job"),
    "its failed pod": ([pod(ended=True)], running(), "job/job"),
    "a crash whose pod has gone": ([], running(crashes=crashes((90, "a", 1))), "job/job"),
    "a spare with a warning": ([], running(nodeIssues=[issue("SignalWarning", "a")]), "job/job"),
    "a JobSet": ([pod()], running(kind="JobSet"), "jobset/job"),
    "a failed pod on nodes that it has left": ([pod(ended=True, created_at=at(-9))], running(), None),
    "its head's node": ([pod(pod_set="head")], running(), None),
    "a job that waits": ([pod()], claim(), None),
}


@pytest.mark.parametrize(("pods", "known", "expected"), OWNERS.values(), ids=OWNERS)
def test_the_nodes_job_is_found_without_reading_the_node(pods, known, expected):
    claims = [running("other"), known]
    if expected:
        assert str(job_on("a", "team", pods, claims)) == expected
    else:
        with pytest.raises(UserError, match="Check the name, or give -n"):
            job_on("a", "team", pods, claims)


def test_an_adopted_jobs_pod_is_known_by_its_workloads_name():
    claims = [running("other"), running()]
    adopted = UnlabelledPod("team", "pod", "", "main", "a", workload_name=claims[1].spec.workload.name)
    assert job_on("a", "team", [adopted], claims) == job_on("a", "team", [pod()], claims)


def test_a_node_with_pods_of_two_jobs_needs_a_choice():
    with pytest.raises(UserError, match=r"job/job, job/other\. Choose one with --job"):
        job_on("a", "team", [pod(), pod("other")], [running("other"), running()])


def test_the_annotation_keeps_only_the_names_that_still_wait():
    (write,) = plan(admitted(named("b"), annotations=RENEW | {KEY: "b,c"})).writes

    assert (str(write), write.patch["metadata"]["annotations"]) == ("patch job/job", {KEY: "c,a"})


def test_it_tells_of_the_limit_and_how_to_call_off_what_may_wait():
    at_the_limit, long_after = plan(admitted(named(*"bcd"))), plan(admitted(named(*"bcd", seconds=-90_000)))

    assert "3 other nodes of the job were named" in at_the_limit.effects[-1]
    assert at_the_limit.undo == f"kubectl annotate job/job -n team {KEY}-"
    assert (len(long_after.effects), long_after.undo) == (1, None)


def test_asking_twice_changes_nothing():
    left = running()
    left.status.capacity.requests[0].abandoned = ["a"]

    assert plan(admitted(named("a"))).writes == plan(admitted(left)).writes == []


REFUSALS = {
    "waiting": (case(RESERVED, claims=[claim()]), "has no nodes from flexkeeper"),
    "a Pod": (admitted(running(), owner="Pod", job=job_object("Pod")), "nothing would resume it"),
    "GKE's choice": (
        admitted(running(capacity=nodes() | {"terms": {"source": "NodeByNode"}})),
        "kubectl drain a",
    ),
    "not renewing": (admitted(running(), annotations={}), "--overwrite flexkeeper.dev/renew=true"),
}


@pytest.mark.parametrize(("known", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_what_is_refused(known, cause):
    with pytest.raises(UserError, match=cause):
        plan(known)


def test_a_job_that_renews_by_its_policy_needs_no_annotation():
    assert plan(admitted(running(renewsAt=iso(at(500))), annotations={})).writes
