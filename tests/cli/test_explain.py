"""Every state that a job can be in has a verdict and advice."""

from dataclasses import replace

import pytest

from admission.api.claim import Reason
from admission.cli.common.job.advice import advice_for
from admission.cli.common.job.details import JobDetails, Target
from admission.cli.explain.render import render
from admission.cli.explain.report import explanation_of
from admission.errors import UserError
from admission.forecast.history import History
from tests.support.builders import (
    CHECK,
    LEAD_TIME,
    NAMESPACE,
    at,
    condition,
    iso,
    pod_set,
)
from tests.support.cli_objects import (
    ADMITTED,
    DEACTIVATED,
    HOSTILE,
    INDEFINITE,
    RESERVED,
    TARGET,
    TEN_WAITS,
    awaiting_placement,
    backing_off,
    capacity,
    case,
    claim,
    drawn,
    job_object,
    others_request,
    pending_pod,
    running,
    sight,
)
from tests.support.waits import waits

NOW = at(250)
PREEMPTED = condition("Evicted", reason="Preempted", message="to make room")
STOPPING = {"reason": "SuccessorReady", "method": "Pause", "stopAt": iso(NOW), "stoppingSince": iso(NOW)}


def without_workload(labels, **annotations):
    return JobDetails(TARGET, NAMESPACE, job={"metadata": {"labels": labels, "annotations": annotations}})


def with_pods(*pods, claims=(), **more):
    return case(RESERVED, ADMITTED, claims=claims, seen={"pending_pods": pods}, **more)


def shown(known):
    return " ".join(drawn(render(explanation_of(known, NOW)), 400).split())


QUEUED, GROUP = {"kueue.x-k8s.io/queue-name": "q"}, {"kueue.x-k8s.io/pod-group-total-count": "3"}
LOST = running("job", "Ready", "NodeLost", message="Lost.", lostNodes=1)
REFUSAL = {"FailedCreate": "exceeded quota"}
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
    ("NoWorkload", "all of its 3 pods", without_workload(QUEUED, **GROUP)),
    (
        "ClaimRefused",
        "denied",
        case(RESERVED, checks={CHECK: "Pending Cannot create the job's CapacityClaim: denied"}),
    ),
    ("WaitingForPlacement", "has not placed", awaiting_placement()),
    ("WaitingForPlacement", "no domain", awaiting_placement(events={"SecondPassFailed": "no domain"})),
    ("Unschedulable", "Pod job-0 is unschedulable: 0/3 nodes", with_pods(pending_pod(), claims=[running()])),
    ("Unschedulable", "Pod job-0 is", with_pods(pending_pod("a", "ContainerCreating"), pending_pod())),
    ("Starting", "job-0 is pending: no image", with_pods(pending_pod("job-0", "ErrImagePull", "no image"))),
    ("Starting", "0/3 nodes", with_pods(pending_pod(), claims=[running("job", "Ready", "SlotsGranted")])),
    ("Starting", "exceeded quota", with_pods(job=job_object(), events=REFUSAL)),
    ("Running", "Kueue admitted", with_pods(job=job_object(status={"active": 1}), events=REFUSAL)),
    ("Degraded", "Lost. Pod job-0 is unschedulable", with_pods(pending_pod(), claims=[LOST])),
    ("Degraded", "Lost.", with_pods(claims=[LOST])),
    ("Rejected", "Too small. It was set active again", case(*DEACTIVATED, claims=[REJECTED])),
    ("Deactivated", "It was set active again", case(*DEACTIVATED)),
    ("WaitingForKueue", "not reserved", case(DEACTIVATED[0], condition("Requeued"), claims=[REJECTED])),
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


OWNER = {"ownerReferences": [{"uid": "job-job"}]}


@pytest.mark.parametrize(
    ("metadata", "its"),
    [
        (OWNER, True),
        ({"labels": {"jobset.sigs.k8s.io/jobset-uid": "job-job"}}, True),
        ({"labels": {"flexkeeper.dev/workload-uid": "another"}} | OWNER, False),
        ({"ownerReferences": [{"uid": "another"}]}, False),
    ],
)
def test_a_pod_without_our_label_is_known_by_its_owner(metadata, its):
    assert (explanation_of(with_pods(pending_pod(**metadata)), NOW).state == "Unschedulable") is its


def test_whoever_may_not_list_pods_is_told_that_they_were_not_looked_at():
    assert "may not list pods" in shown(case(RESERVED, ADMITTED, seen={"pending_pods": None}))


ADVICE = [
    (claim("job", "Waiting", "ExceedsQuota"), "carries on by itself"),
    (claim("job", "Waiting", "InvalidAnnotation"), "Correct the annotation"),
    (claim("job", "Provisioning", "WaitingForCapacity", message=INDEFINITE), "another zone"),
    (running("job", "Renewing", "WaitingForCapacity", message=INDEFINITE), "another zone"),
    (claim("job", "Provisioning", "WaitingForCapacity", resuming=True), "ahead of new jobs"),
    (backing_off(), "To ask again at once: COMMAND"),
    (LOST, 'flexkeeper.dev/renew: "true"'),
    (running("job", "Ready", "NodeLost", renewsAt=iso(at(500))), "end the queue's Hold"),
    (running("job", "Renewing", "QueueHeld"), "end the queue's Hold"),
    (running("job", "Ready", "Maintenance"), "before the maintenance"),
    (REJECTED, "run COMMAND"),
]


@pytest.mark.parametrize(("one", "expected"), ADVICE, ids=[advice for _, advice in ADVICE])
def test_advice(one, expected):
    assert expected in advice_for(one.status, "COMMAND")


def test_every_reason_for_which_a_job_waits_has_advice_of_its_own():
    order = list(Reason)
    waiting = [*order[: order.index(Reason.RESIZE_QUOTA_EXCEEDED)], Reason.EXCEEDS_QUOTA, Reason.QUEUE_HELD]
    unknown = advice_for(claim("job", "Waiting", "FromTheFuture").status, "")

    assert [each for each in waiting if advice_for(claim("job", "Waiting", each).status, "") == unknown] == []


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (running(), f"Nodes end in 12m30s, at {iso(at(1000))} Renews no"),
        (running(renewsAt=iso(at(550))), f"Renews in 5m, at {iso(at(550))}"),
        (running(expiresAt=iso(at(310))), f"Maintenance in 1m, at {iso(at(310))}"),
        (running(repairs=2), "Moved 2 times"),
        (LOST, "Lost 1 node"),
        (running(warnings=["Mind this."]), "Warning Mind this."),
    ],
)
def test_what_is_shown_of_a_running_job(one, expected):
    assert expected in shown(with_pods(claims=[one]))


def estimate_of(history, one=None):
    report = explanation_of(case(RESERVED, claims=[one or claim()], seen={"history": history}), NOW)
    return report.to_json().get("estimate")


def test_a_waiting_job_gets_an_estimate_from_ten_like_waits():
    assert estimate_of(TEN_WAITS) == {
        "accelerator": "l4",
        "size": "1",
        "waits": 10,
        "unfinished": 0,
        "medianSeconds": 360,
        "upperBoundSeconds": 600,
        "longestSeconds": 600,
        "outlasted": False,
    }
    assert estimate_of(History(waits([60] * 9))) is None
    assert estimate_of(History(waits([60] * 10, pods=8))) is None
    assert estimate_of(History(waits([60] * 10, accelerator="h100"))) is None
    assert estimate_of(TEN_WAITS, running()) is None


@pytest.mark.parametrize(("asked_at", "outlasted"), [(-350, False), (-351, True)])
def test_a_job_that_has_outlasted_the_bound_is_told_so(asked_at, outlasted):
    queued = claim("job", "Provisioning", capacity=capacity(granted="r", grantedAt=iso(at(asked_at))))

    assert estimate_of(TEN_WAITS, queued)["outlasted"] is outlasted


def test_a_running_jobs_state_is_dated_from_when_it_began():
    lost = running("job", "Ready", "NodeLost", conditions=[condition("Ready", "False", when=at(100))])
    renewing = running("job", "Renewing", successor=capacity(granted="r", grantedAt=iso(at(200))))

    since = [explanation_of(with_pods(claims=[one]), NOW).since for one in (running(), lost, renewing)]

    assert since == [at(0), at(100), at(200)]


def test_a_pod_that_lost_a_node_is_not_told_to_renew():
    assert "create them again" in explanation_of(with_pods(claims=[LOST], owner="Pod"), NOW).advice


def test_a_job_is_told_why_its_variant_gets_no_nodes():
    variant = claim("job", "Waiting", "Unsupported", message="Concurrent admission.")

    assert explanation_of(case(seen={"claims": [variant]}), NOW).warnings == ["Concurrent admission."]


@pytest.mark.parametrize(
    ("quota", "advice"),
    [
        ({"limit": 0}, "Ask an admin"),
        ({"perNamespace": {"default": 0}}, "Ask an admin"),
        ({"limit": 1}, "Wait."),
    ],
)
def test_a_job_behind_a_closed_quota_is_not_told_to_wait(quota, advice):
    known = case(RESERVED, claims=[claim()], seen={"quota": sight(**quota).quota})

    assert explanation_of(known, NOW).advice.startswith(advice)


def test_a_job_of_a_held_queue_is_not_shown_its_checks_old_message():
    held = condition("QuotaReserved", "False", message="ClusterQueue flex is inactive")

    output = shown(case(held, checks={CHECK: "Pending Waiting for GKE."}))

    assert ("on Hold" in output, "Waiting for GKE" in output) == (True, False)


def test_a_job_with_several_requests_waits_for_the_slowest():
    both = capacity()
    both["requests"] += capacity(accelerator="h100")["requests"]
    slow = waits([9000] * 10, accelerator="h100")

    assert estimate_of(History([*TEN_WAITS, *slow]), claim(capacity=both))["medianSeconds"] == 9000
    assert estimate_of(TEN_WAITS, claim(capacity=both)) is None


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        (range(60, 601, 60), "median 6m, 9 in 10 within 10m. From 10 waits, for l4, 1 pod."),
        ([60] * 7 + [None] * 3, "median 1m, some over 4m3s. From 10 waits, 3 unfinished"),
        ([None] * 10, "most not served yet, longest 4m10s"),
    ],
)
def test_the_estimate_claims_no_more_than_is_known(lengths, expected):
    assert expected in shown(case(RESERVED, claims=[claim()], seen={"history": History(waits(lengths))}))


SEEN = {"seen": {"history": TEN_WAITS}}
LEADS = {
    "a short one": (case(RESERVED, ADMITTED, claims=[running(renewsAt=iso(at(900)))], **SEEN), True),
    "a long one": (case(RESERVED, ADMITTED, claims=[running(renewsAt=iso(at(400)))], **SEEN), False),
    "no renewal": (case(RESERVED, ADMITTED, claims=[running()], **SEEN), False),
    "no history": (case(RESERVED, ADMITTED, claims=[running(renewsAt=iso(at(900)))]), False),
    "on a waiting job": (
        case(RESERVED, claims=[claim()], job=job_object(annotations={LEAD_TIME: "100"}), **SEEN),
        True,
    ),
    "on its template": (
        case(RESERVED, claims=[claim()], spec={"podSets": [pod_set(annotations={LEAD_TIME: "100"})]}, **SEEN),
        True,
    ),
    "a typo": (
        case(RESERVED, claims=[claim()], job=job_object(annotations={LEAD_TIME: "soon"}), **SEEN),
        False,
    ),
}


@pytest.mark.parametrize(("known", "warned"), LEADS.values(), ids=LEADS)
def test_a_lead_time_shorter_than_recent_waits_is_warned_of(known, warned):
    assert ("lead time of 1m40s is shorter than recent waits" in shown(known)) is warned


def test_a_job_under_the_built_in_check_gets_the_estimate_too():
    seen = {"history": TEN_WAITS, "requests": [others_request(Accepted=1)]}

    report = explanation_of(case(RESERVED, seen=seen), NOW)

    assert (report.state, report.other.asked, report.estimate.waits) == ("WaitingForCheck", "1 l4 pod", 10)


def test_cost_is_brought_up_to_now_and_outlives_the_job():
    nodes = capacity(granted="r", provisionedAt=iso(at(0)), podRequests={"nvidia.com/gpu": "8"})
    used = {"l4": {"running": 5200, "overlap": 1800, "idle": 900}}
    usage = {"at": iso(at(0)), "waitingSeconds": 90, "runningSeconds": 650, "acceleratorSeconds": used}
    prices = {"prices": {"currency": "EUR", "perAcceleratorHour": {"l4": 4}}}
    ended = claim("job", "Released", "Finished", capacity=None, usage=usage)

    priced = shown(with_pods(claims=[running(capacity=nodes, usage=usage | prices)]))
    unpriced = shown(case(condition("Finished", reason="Succeeded"), claims=[ended]))

    assert "waited 1m30s, ran 15m, stopped for 0s" in priced
    assert "l4 hours: 2.00 running, 0.50 overlap, 0.25 idle Spent 11.00 EUR, of which 3.00 on" in priced
    assert "l4 hours: 1.44 running" in unpriced
    assert "Spent" not in unpriced


def test_messages_are_drawn_as_text():
    one = running(message=HOSTILE, warnings=[HOSTILE])
    output = drawn(render(explanation_of(with_pods(pending_pod(message=HOSTILE), claims=[one]), NOW)))

    assert output.count("[bold red]:boom:[/]") == 3
    assert output.replace("\n", "").isprintable()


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
    [
        ("job/a", "job/a"),
        ("Jobs a.b", "job/a.b"),
        ("job.batch/a", "job/a"),
        ("wl/a", "workload/a"),
        ("po/a", "pod/a"),
        ("deployments.apps/a", "deployment/a"),
        ("sts a", "statefulset/a"),
    ],
)
def test_jobs_are_named_as_kubectl_names_them(typed, read):
    assert str(Target.parse(typed.split())) == read


@pytest.mark.parametrize("typed", ["train", "job/", "job/..", "job/a/b", "job/\x1b[2J", "job/" + "a" * 300])
def test_a_bad_name_is_refused(typed):
    with pytest.raises(UserError, match="Give job/NAME"):
        Target.parse([typed])
