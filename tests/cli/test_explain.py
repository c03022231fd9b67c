"""Every state that a job can be in has a verdict and advice."""

from dataclasses import replace

import pytest

from admission.cli.explain.case import Case, QueuedWorkload, Target
from admission.cli.explain.render import render
from admission.cli.explain.report import explanation_of
from admission.errors import UserError
from tests.support.builders import CHECK, NAMESPACE, at, condition, iso, reserved, workload
from tests.support.cli_objects import HOSTILE, capacity, claim, drawn, running, sight

NOW = at(250)
TARGET = Target("job", "job")
RESERVED, ADMITTED = condition("QuotaReserved"), condition("Admitted")
PREEMPTED = condition("Evicted", reason="Preempted", message="to make room")
STOPPING = {"reason": "SuccessorReady", "method": "Pause", "stopAt": iso(NOW), "stoppingSince": iso(NOW)}


def case(*conditions, claims=(), checks=None, spec=None, status=None, owner="Job", **more):
    raw = workload(**spec or {})
    raw["metadata"]["ownerReferences"][0]["kind"] = owner
    raw = reserved(raw) if RESERVED in conditions else raw
    raw["status"] |= {"conditions": list(conditions)} | (status or {})
    if checks:
        raw["status"]["admissionChecks"] = [{"name": name, "state": state} for name, state in checks.items()]
    return Case(
        TARGET, NAMESPACE, workload=QueuedWorkload.read(raw), claims=claims, sight=sight(*claims), **more
    )


def without_workload(labels):
    return Case(TARGET, NAMESPACE, job={"metadata": {"labels": labels}})


UNSCHEDULED = {"status": {"conditions": [{"type": "PodScheduled", "message": "0/3 nodes"}]}}
REJECTED = claim("job", "Rejected", "PoolTooSmall", message="Too small.")
STATES = [
    ("NotQueued", "names no queue", without_workload({})),
    ("NoWorkload", "no Workload", without_workload({"kueue.x-k8s.io/queue-name": "q"})),
    ("QueueMissing", "no LocalQueue typo", case(spec={"queueName": "typo"}, queue_missing=True)),
    ("WaitingForKueue", "not reserved", case()),
    ("WaitingForKueue", "no room", case(condition("QuotaReserved", "False", message="no room"))),
    ("WaitingForKueue", "to make room", case(PREEMPTED)),
    ("Requeueing", iso(at(300)), case(PREEMPTED, status={"requeueState": {"requeueAt": iso(at(300))}})),
    ("Evicted", "to make room", case(RESERVED, PREEMPTED)),
    ("WaitingForCheck", "flex is Pending", case(RESERVED)),
    (
        "WaitingForCheck",
        "budget is Pending",
        case(RESERVED, claims=[running()], checks={CHECK: "Ready", "budget": "Pending"}),
    ),
    (
        "WaitingForCheck",
        "budget is Retry",
        case(RESERVED, claims=[claim()], checks={CHECK: "Pending", "budget": "Retry"}),
    ),
    ("Waiting", "In line.", case(RESERVED, claims=[claim(message="In line.")])),
    (
        "BackingOff",
        "New.",
        case(RESERVED, claims=[claim("job", "BackingOff", "FromTheFuture", message="New.")]),
    ),
    ("Admitting", "yet to admit", case(RESERVED, checks={CHECK: "Ready"})),
    ("Starting", "0/3 nodes", case(RESERVED, ADMITTED, pending_pods=[UNSCHEDULED])),
    ("Running", "no capacity from flexkeeper", case(RESERVED, ADMITTED)),
    ("Running", "Provided.", case(RESERVED, ADMITTED, claims=[running(message="Provided.")])),
    (
        "Renewing",
        "Full.",
        case(RESERVED, ADMITTED, claims=[running("job", "Renewing", "PoolFull", message="Full.")]),
    ),
    (
        "HandingOver",
        "Moving.",
        case(PREEMPTED, claims=[running("job", "HandingOver", handover=STOPPING, message="Moving.")]),
    ),
    ("Rejected", "Too small.", case(claims=[REJECTED], spec={"active": False})),
    ("Deactivated", "spec.active", case(spec={"active": False})),
    ("Failed", "BackoffLimit", case(condition("Finished", reason="Failed", message="BackoffLimit"))),
    ("Finished", "Succeeded", case(condition("Finished", reason="Succeeded"))),
]


@pytest.mark.parametrize(("state", "why", "known"), STATES, ids=[f"{s}: {why}" for s, why, _ in STATES])
def test_each_state(state, why, known):
    report = explanation_of(known, NOW)

    assert report.state == state
    assert why in report.why
    assert report.advice in drawn(render(report), 400)


def test_messages_are_drawn_as_text():
    shown = drawn(render(explanation_of(case(RESERVED, claims=[claim(message=HOSTILE)]), NOW)))

    assert "[bold red]:boom:[/]" in shown
    assert shown.replace("\n", "").isprintable()


def tpu_jobset(slices, hosts=4):
    pods = {"spec": {"containers": [{"resources": {"limits": {"google.com/tpu": 4}}}]}}
    role = {"replicas": slices, "template": {"spec": {"parallelism": hosts, "template": pods}}}
    return {"kind": "JobSet", "spec": {"replicatedJobs": [role]}}


def test_a_running_multislice_job_gets_its_log_filter():
    known = case(RESERVED, ADMITTED, owner="JobSet", job=tpu_jobset(2), cluster="gke_acme_us-east5_tpus")

    assert explanation_of(known, NOW).log_filter.splitlines() == [
        'resource.type="k8s_container"',
        'resource.labels.cluster_name="tpus"',
        'resource.labels.namespace_name="team"',
        'labels."k8s-pod/jobset_sigs_k8s_io/jobset-name"="job"',
    ]
    assert "cluster_name" not in explanation_of(replace(known, cluster="renamed"), NOW).log_filter
    for single in (tpu_jobset(1), tpu_jobset(2, hosts=1)):
        assert explanation_of(replace(known, job=single), NOW).log_filter is None


def test_the_claim_tells_of_slices_where_the_jobset_may_not_be_read():
    two = capacity(granted="r", shape="4x4")
    two["requests"] *= 2

    assert explanation_of(
        case(RESERVED, ADMITTED, owner="JobSet", claims=[running(capacity=two)]), NOW
    ).log_filter


@pytest.mark.parametrize(
    ("typed", "read"),
    [("job/a", "job/a"), ("Jobs a.b", "job/a.b"), ("job.batch/a", "job/a"), ("wl/a", "workload/a")],
)
def test_jobs_are_named_as_kubectl_names_them(typed, read):
    assert str(Target.parse(typed.split())) == read


@pytest.mark.parametrize("typed", ["train", "job/", "job/..", "job/a/b", "job/\x1b[2J", "job/" + "a" * 300])
def test_a_bad_name_is_refused(typed):
    with pytest.raises(UserError, match="Give job/NAME"):
        Target.parse([typed])
