"""What a claim's view says in each situation."""

import pytest

from admission.api.causes import CAUSES, Cause
from admission.api.claim import StallReason
from admission.api.phases import Phase, Reason
from admission.views.claim import view_of
from tests.support.builders import at, condition, iso
from tests.support.cli_objects import (
    INDEFINITE,
    backing_off,
    braked,
    capacity,
    claim,
    crashes,
    degraded,
    issue,
    nodes,
    preempted,
    running,
    stall,
    stalled,
    with_request,
)

NOW = at(250)
RETRY = "flexkeeper retry job/job -n team"
NOTICE = {"reason": "SuccessorReady", "method": "Pause", "stopAt": iso(at(280))}
STOPPING = NOTICE | {"stoppingSince": iso(at(240))}
STUCK = stall("PodStuck", "Pod job-0 is stuck on node-a.", "Handover", pod="job-0")
NO_SPARE_LEFT = with_request(nodes(spares=1), granted="added", cause="CapacityLost")
REFUSED = condition("Blocked", reason="WriteRefused", message="Cannot patch Node node-a.")
RESTART_WAIT = [condition("Degraded"), condition("Blocked", reason="NoProgress")]
FULL_POOLS = backing_off().status.setback.to_json() | {"poolsMissing": 2}
ON_ONE_NODE = crashes((9, "a", 1), (99, "a", 1))

SITUATIONS = [
    ("Waiting", "carries on by itself", claim("job", "Waiting", "ExceedsQuota")),
    ("Waiting", "Correct the annotation", claim("job", "Waiting", "InvalidAnnotation")),
    ("Provisioning", "another zone", claim("job", "Provisioning", "WaitingForCapacity", message=INDEFINITE)),
    ("Provisioning", "ahead of new jobs", claim("job", "Provisioning", "WaitingForCapacity", resuming=True)),
    ("BackingOff", f"To ask again at once: {RETRY}", backing_off()),
    ("BackingOff", f"end the wait: {RETRY}", braked()),
    ("Starting", "take a few minutes", running(trainingSince=None, startedAt=None)),
    (
        "Starting",
        "take a few minutes",
        running("job", "Ready", "SlotsGranted", stall=stall("PodUnscheduled")),
    ),
    ("Running", "Nothing.", running()),
    ("Running", "before the maintenance", running("job", "Ready", "Maintenance")),
    ("Running", "check the agent", running(nodeIssues=[issue("SignalIgnored")])),
    ("Running", "allow that write", running(conditions=[REFUSED])),
    ("Running", "flexkeeper replace a -n team", running(crashes=ON_ONE_NODE, renewsAt=iso(at(500)))),
    ("Running", "at fault, submit the job again", running(crashes=ON_ONE_NODE)),
    ("Running", "a bug in the job", running(crashes=ON_ONE_NODE | {"verdict": "OwnBug"})),
    (
        "NotTraining",
        CAUSES[Cause.SIGNAL].advice,
        running(
            stall=stall("PodCrashed", node="node-a"), nodeIssues=[issue("UnhealthySignal", deadline=iso(NOW))]
        ),
    ),
    ("Running", "retries. Read the failed pods' logs", running(crashes=crashes((9, "a", 1), (99, "b", 1)))),
    ("Running", "Nothing.", running(crashes=crashes((-350, "a", 1)))),
    ("Renewing", "another zone", running("job", "Renewing", "WaitingForCapacity", message=INDEFINITE)),
    ("Renewing", "end the queue's Hold", running("job", "Renewing", "QueueHeld")),
    ("HandingOver", "Write a checkpoint", running("job", "HandingOver", handover=NOTICE)),
    ("HandingOver", "no failure", running("job", "HandingOver", handover=STOPPING, stall=stall("Stopped"))),
    (
        "HandingOver",
        "delete pod job-0 -n team",
        running("job", "HandingOver", handover=STOPPING, stall=STUCK),
    ),
    (
        "HandingOver",
        "why it was evicted",
        running("job", "HandingOver", handover=STOPPING | {"reason": "Evicted"}),
    ),
    ("BackingOff", "for 2 more node pools", backing_off(setback=FULL_POOLS)),
    ("Degraded", 'flexkeeper.dev/renew: "true"', degraded()),
    ("Degraded", "Wait. Other nodes", degraded(capacity=NO_SPARE_LEFT)),
    ("Degraded", "end the queue's Hold", degraded(renewsAt=iso(at(500)))),
    ("Degraded", RETRY, degraded(renewsAt=iso(at(500)), conditions=RESTART_WAIT)),
    ("Degraded", "create them again", degraded(kind="Pod")),
    ("Unschedulable", "describe pod job-0 -n team", stalled("PodUnscheduled")),
    ("NotTraining", "Provide the image", stalled("PodCannotStart")),
    ("NotTraining", "reason=FailedCreate", stalled("PodsMissing", pod=None)),
    ("NotTraining", "kubectl logs job-0 -n team", stalled("PodCrashed")),
    ("NotTraining", "--force", running("job", "Renewing", "WaitingForSlot", stall=STUCK)),
    ("Evicted", "queues the job again", preempted()),
    ("Rejected", f"run {RETRY}", claim("job", "Rejected", "PoolTooSmall")),
]


@pytest.mark.parametrize(("state", "advice", "one"), SITUATIONS, ids=[f"{s}: {a}" for s, a, _ in SITUATIONS])
def test_state_and_advice(state, advice, one):
    view = view_of(one, NOW)

    assert view.state == state
    assert advice in view.advice


def test_every_reason_for_which_a_job_waits_has_advice_of_its_own():
    order = list(Reason)
    waiting = [*order[: order.index(Reason.RESIZE_QUOTA_EXCEEDED)], Reason.EXCEEDS_QUOTA, Reason.QUEUE_HELD]
    unknown = view_of(claim("job", "Waiting", "FromTheFuture"), NOW).advice

    assert [each for each in waiting if view_of(claim("job", "Waiting", each), NOW).advice == unknown] == []


@pytest.mark.parametrize("phase", [Phase.READY, Phase.RENEWING, Phase.HANDING_OVER])
@pytest.mark.parametrize("reason", [*StallReason, "FromTheFuture"])
def test_a_stalled_job_is_never_running_nor_told_that_all_is_well(phase, reason):
    view = view_of(running("job", phase, stall=stall(reason, "In the way.")), NOW)

    assert view.state in ("Starting", "Unschedulable", "NotTraining")
    assert (view.trains, view.usual, view.since) == (False, False, at(100))
    assert view.why.startswith("In the way.")
    assert not view.advice.startswith("Nothing")


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (claim(), ["Current in line"]),
        (backing_off(), ["Current planned"]),
        (degraded(capacity=NO_SPARE_LEFT), ["Current provisioned", "Spare queued"]),
        (
            running("job", "Renewing", "WaitingForSlot", successor=capacity()),
            ["Current provisioned", "Successor in line"],
        ),
        (running(capacity=capacity(granted="r") | {"terms": {"source": "NodeByNode"}}), ["Current granted"]),
        (running(capacity=capacity(granted="r", lost=True)), ["Current lost"]),
    ],
)
def test_requests_by_role_and_state(one, expected):
    assert [f"{each.role} {each.state}" for each in view_of(one, NOW).requests] == expected


@pytest.mark.parametrize("cause", [*Cause, "FromTheFuture"])
def test_every_cause_is_put_into_words(cause):
    (shown,) = view_of(running(nodeIssues=[issue(cause, detail="{detail} %s")]), NOW).node_issues

    assert shown.message
    assert "{node}" not in shown.message + (shown.advice or "")


def test_nothing_is_advised_about_a_node_that_the_job_has_given_up():
    left = capacity(granted="r", provisionedAt=iso(at(0)), abandoned=["a"])
    view = view_of(running(capacity=left, crashes=ON_ONE_NODE, nodeIssues=[issue("CrashesFirst", "a")]), NOW)

    assert (view.advice, view.node_issues[0].advice) == ("Nothing.", None)
    assert view.node_issues[0].message.endswith("has given it up.")


def test_a_refused_write_is_named_once():
    said = [view_of(running(conditions=[REFUSED], message=m), NOW).why for m in ("Fine.", REFUSED["message"])]

    assert said == ["Fine. Cannot patch Node node-a.", "Cannot patch Node node-a."]
