"""Every state that a job can be in has a verdict and advice."""

from dataclasses import replace

import pytest

from admission.api.quota import QuotaStatus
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
    RESERVED,
    TARGET,
    TEN_WAITS,
    awaiting_placement,
    braked,
    capacity,
    case,
    claim,
    crashes,
    degraded,
    drawn,
    issue,
    job_object,
    others_request,
    pending_pod,
    preempted,
    running,
    sight,
    stall,
    stalled,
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
LOST = degraded()
REFUSAL = {"pods_refused": "Job job cannot create its pods: exceeded quota."}
UNSCHEDULED = stalled("PodUnscheduled", "Pod job-0 is unschedulable: 0/3 nodes")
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
    ("Unschedulable", "Pod job-0 is unschedulable: 0/3 nodes", with_pods(claims=[UNSCHEDULED])),
    ("Unschedulable", "Pod job-0 is", with_pods(pending_pod("a", "ContainerCreating"), pending_pod())),
    ("Starting", "job-0 is pending: no image", with_pods(pending_pod("job-0", "ErrImagePull", "no image"))),
    (
        "Starting",
        "Provided. Pod job-0 is pending",
        with_pods(pending_pod(reason="X"), claims=[stalled("Starting")]),
    ),
    ("NotTraining", "exceeded quota", with_pods(**REFUSAL)),
    ("NotTraining", "exceeded quota", with_pods(claims=[stalled("PodsMissing", pod=None)], **REFUSAL)),
    (
        "NotTraining",
        "Pod job-0 has no image",
        with_pods(claims=[stalled("PodCannotStart", "Pod job-0 has no image")]),
    ),
    ("NotTraining", "Stuck.", with_pods(claims=[stalled("PodStuck", "Stuck.")], **REFUSAL)),
    ("Unschedulable", "The scheduler says: 0/3", with_pods(pending_pod(), claims=[UNSCHEDULED])),
    ("NotTraining", "Stuck.", with_pods(claims=[running("other"), stalled("PodStuck", "Stuck.")])),
    ("Running", "Provided.", with_pods(claims=[running(message="Provided.")], **REFUSAL)),
    ("BackingOff", "No progress. Job job cannot", case(RESERVED, claims=[braked()], **REFUSAL)),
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


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (running(), f"Nodes end in 12m30s, at {iso(at(1000))} Renews no"),
        (running(renewsAt=iso(at(550))), f"Renews in 5m, at {iso(at(550))}"),
        (running(expiresAt=iso(at(310))), f"Maintenance in 1m, at {iso(at(310))}"),
        (running(repairs=2), "Moved 2 times"),
        (running(maxRenewals=0), "Renews no, as the policy's recycling.maxRenewals is 0"),
        (LOST, "Lost 1 node"),
        (
            running(nodeIssues=[issue("NotReady")]),
            "Node issue NotReady, seen 1m ago: Node node-a is not Ready.",
        ),
        (
            running(nodeIssues=[issue("NotReady", f"n{n}") for n in range(12)]),
            "n9 is not Ready. Node issue and 2 more",
        ),
        (
            running(crashes=crashes((10, "a", 1), (20, None, 2), (30, "a", 139))),
            "Crashed 2 times, beginning on node a, exit codes 1, 139, last 3m40s ago Crashed 1 time, with no",
        ),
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
    lost = degraded(conditions=[condition("Degraded", when=at(100))])
    renewing = running("job", "Renewing", successor=capacity(granted="r", grantedAt=iso(at(200))))

    since = [explanation_of(with_pods(claims=[one]), NOW).since for one in (running(), lost, renewing)]

    assert since == [at(0), at(100), at(200)]


def test_a_stopped_job_is_told_when_its_other_nodes_end():
    stopped = running("job", "Provisioning", "WaitingForCapacity", expiresAt=None, trainingSince=None)

    assert "Nodes end in 12m30s" in shown(case(RESERVED, claims=[stopped]))


def test_the_purchase_limit_is_shown_with_its_end_and_the_way_out():
    output = shown(case(RESERVED, claims=[braked()]))

    assert "Asks again in 2h" in output
    assert output.endswith("flexkeeper retry job/job -n team")


def test_a_preempted_job_is_told_by_whom_if_the_caller_may_see_that():
    evicted = condition("Evicted", reason="Preempted", message=preempted().status.eviction.message)
    rival = {"workloads": {"rival": case(owner="JobSet").workload}}

    assert "jobset/job preempted it. Preempted to" in explanation_of(case(evicted, seen=rival), NOW).why
    assert "It was evicted: Preempted to" in explanation_of(case(evicted), NOW).why


def test_a_silent_controller_is_the_first_line():
    lease = {"spec": {"holderIdentity": "one", "renewTime": iso(at(0))}}

    assert shown(case(seen={"lease": lease})).startswith("Warning flexkeeper is not running")


def test_a_job_is_told_why_its_variant_gets_no_nodes():
    variant = claim("job", "Waiting", "Unsupported", message="Concurrent admission.")

    assert explanation_of(case(seen={"claims": [variant]}), NOW).warnings == ["Concurrent admission."]


HOLDER = claim("holder", "Provisioning", "WaitingForCapacity", capacity=capacity(granted="r"))
RENEWING = running("job", "Renewing", "WaitingForSlot", successor=capacity())
RENEWER = running("holder", "Renewing", "WaitingForCapacity", successor=capacity(granted="r"))


@pytest.mark.parametrize(
    ("quota", "claims", "advice"),
    [
        ({"limit": 0}, [claim()], "the limit less headroom is 0"),
        ({"perNamespace": {"default": 0}}, [claim()], "the cap for namespace team is 0"),
        ({"perAccelerator": {"default": 0}}, [RENEWING], "the cap for l4 is 0"),
        (
            {"perNamespace": {"default": 1}},
            [claim(), HOLDER],
            "the cap of 1 slot for team (perNamespace.default)",
        ),
        (
            {"perNamespace": {"default": 5}, "perAccelerator": {"overrides": {"l4": 1}}},
            [claim(), HOLDER],
            "the cap of 1 slot for l4 (perAccelerator.overrides.l4)",
        ),
        ({"maxOverlappingRenewals": 1}, [RENEWING, RENEWER], "1 renewal at once (maxOverlappingRenewals)"),
        ({"limit": 1, "perNamespace": {"default": 5}}, [claim(), HOLDER], "A higher priority"),
    ],
)
def test_the_cap_that_holds_a_job_is_named_with_its_value(quota, claims, advice):
    seen = {"quota": sight(**quota).quota, "claims": claims}

    said = explanation_of(case(RESERVED, claims=claims[:1], seen=seen), NOW).advice

    assert advice in said
    assert ("priority" in said) == ("priority" in advice)


@pytest.mark.parametrize(("used", "capped"), [(1, True), (9, False)])
def test_a_tenant_learns_of_a_cap_that_other_namespaces_fill(used, capped):
    quota = sight(perAccelerator={"default": 1}).quota
    quota.status = QuotaStatus(effective_limit=9, used={"ours": used})

    known = case(RESERVED, claims=[claim()], seen={"quota": quota, "confined_to": NAMESPACE})

    assert ("behind the cap of 1 slot for l4" in shown(known)) is capped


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


def test_lost_time_is_shown_by_cause():
    usage = {"at": iso(at(100)), "runningSeconds": 800, "stoppedSeconds": 50, "lostSeconds": {"Repair": 50}}
    crashing = running(stall=stall("PodCrashed", cause="Crashes"), usage=usage)

    assert "Goodput 80.0%, 2m30s lost to crashes, 50s lost to repair" in shown(with_pods(claims=[crashing]))


def test_a_quota_that_may_not_be_read_is_not_taken_for_the_default():
    report = explanation_of(case(RESERVED, claims=[claim()], seen={"quota": None, "quota_hidden": True}), NOW)

    assert (report.slots, "priority" in report.advice) == (None, False)


def test_messages_are_drawn_as_text():
    one = running(
        message=HOSTILE, warnings=[f"Mind {HOSTILE}"], nodeIssues=[issue("SliceFailed", detail=HOSTILE)]
    )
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
