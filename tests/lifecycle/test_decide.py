"""The state machine as a table: a snapshot in, and the stage, the phase and the actions out."""

from dataclasses import dataclass, replace

import pytest

from admission.api.claim import ClaimStatus
from admission.api.core import Pod
from admission.lifecycle.actions import Create, RecordEvent, SaveClaim, SetCheck
from admission.lifecycle.decide import decide, stage_of
from admission.lifecycle.snapshot import Snapshot
from admission.quota.line import Ask, Rank
from tests.support.builders import CHECK, DURATION, H100, NAMESPACE, START, at, condition
from tests.support.snapshots import REQUEST, SUCCESSOR, UID, WEEK, capacity, node, request, snapshot, workload

RENEW = {"recycling": {"action": "Renew", "leadTimeSeconds": 3600}}
DUE = WEEK - 3600
SLOT = Ask(Rank(0, START), ((H100, 1),))
ADMITTED = workload("Ready", "Admitted")
REQUESTED = {"phase": "Provisioning", "capacity": capacity()}
RUNNING = {"phase": "Ready", "capacity": capacity(came=0)}
RENEWING = RUNNING | {"phase": "Renewing", "successor": capacity(SUCCESSOR, came=DUE, generation=2)}
OLD = (request("Provisioned"), node())
NEW = (request("Provisioned", name=SUCCESSOR), node(SUCCESSOR, DUE + WEEK))
POD = Pod(NAMESPACE, "pod", UID, "main", REQUEST, owner_uid="job-job", running_since=START, ready_since=START)


def handing_over(method="Pause", **handover):
    announced = {"reason": "SuccessorReady", "method": method, "stopAt": at(DUE + 300)}
    return RENEWING | {"phase": "HandingOver", "handover": announced | handover}


def stopping(method="Pause"):
    return handing_over(method, stoppingSince=at(DUE + 300), keepUntil=at(DUE + 3900))


@dataclass
class Row:
    snapshot: Snapshot
    stage: str | None
    phase: str | None
    actions: str
    second: int = 0


TABLE = {
    "a job without quota gets no claim": Row(snapshot(workload(reserved=False)), "RELEASING", None, ""),
    "a reserved job joins the line": Row(
        snapshot(workload()), "ADMITTING", "Waiting/WaitingForSlot", "SaveClaim SetCheck:Pending"
    ),
    "an offer is recorded before anything is made": Row(
        snapshot(workload(), offer=SLOT), "ADMITTING", "Provisioning/WaitingForCapacity", "SaveClaim"
    ),
    "a recorded grant is requested": Row(
        snapshot(workload(), REQUESTED),
        "ADMITTING",
        "Provisioning/WaitingForCapacity",
        "SaveClaim Create:PodTemplate Create:ProvisioningRequest",
    ),
    "a failed request is dropped, and the job backs off": Row(
        snapshot(workload(), REQUESTED, request(condition("Failed", reason="InternalError"))),
        "ADMITTING",
        "BackingOff/RequestFailed",
        "SaveClaim SetCheck:Pending Delete",
    ),
    "Ready goes out before the claim is saved": Row(
        snapshot(workload(), REQUESTED, *OLD), "ADMITTING", "Ready/Provisioned", "SetCheck:Ready SaveClaim"
    ),
    "a Ready with no capacity is withdrawn": Row(
        snapshot(workload("Ready")), "ADMITTING", None, "SetCheck:Pending"
    ),
    "a bad annotation rejects the job": Row(
        snapshot(workload(annotations={DURATION: "soon"})),
        "ADMITTING",
        "Rejected/InvalidAnnotation",
        "SaveClaim SetCheck:Rejected",
    ),
    "a rejection whose write was lost is repeated": Row(
        snapshot(workload(), {"phase": "Rejected", "reason": "RequestFailed"}),
        "REJECTED",
        "Rejected/RequestFailed",
        "SetCheck:Rejected",
    ),
    "after Retry, Kueue acts next": Row(
        snapshot(workload("Retry"), REQUESTED | {"reason": "NotPlaced"}, request("Accepted")),
        "AWAITING_EVICTION",
        "Provisioning/NotPlaced",
        "",
    ),
    "a running job is left alone": Row(
        snapshot(ADMITTED, RUNNING, *OLD), "RUNNING", "Ready/Provisioned", "SaveClaim", 60
    ),
    "a job admitted without us gets no request": Row(
        snapshot(workload("Pending", "Admitted")), "RUNNING", None, "SetCheck:Pending"
    ),
    "a job is warned of its nodes' end": Row(
        snapshot(ADMITTED, RUNNING, *OLD), "RUNNING", "Ready/NodesEnding", "SaveClaim", DUE
    ),
    "a job that does not renew ends with its nodes": Row(
        snapshot(ADMITTED, RUNNING, OLD[0]),
        "RUNNING",
        "Rejected/CapacityRevoked",
        "SaveClaim SetCheck:Rejected Delete",
        WEEK,
    ),
    "a job that renews asks for a successor": Row(
        snapshot(ADMITTED, RUNNING, *OLD, POD, policy=RENEW),
        "RUNNING",
        "Renewing/WaitingForSlot",
        "SaveClaim",
        DUE,
    ),
    "one whose pods have never been placed does not": Row(
        snapshot(ADMITTED, RUNNING, *OLD, policy=RENEW), "RUNNING", "Ready/Provisioned", "SaveClaim", DUE
    ),
    "the successor is held, and the pods get notice": Row(
        snapshot(ADMITTED, RENEWING, *OLD, *NEW, POD, policy=RENEW),
        "RUNNING",
        "HandingOver/SuccessorReady",
        "SaveClaim MarkNode NotifyPod",
        DUE,
    ),
    "after the grace the job is paused": Row(
        snapshot(ADMITTED, handing_over(), *OLD, *NEW, replace(POD, handover_at="told"), policy=RENEW),
        "RUNNING",
        "HandingOver/SuccessorReady",
        "SaveClaim MarkNode Pause",
        DUE + 300,
    ),
    "a requeue asks Kueue to evict": Row(
        snapshot(ADMITTED, stopping("Requeue"), *OLD, *NEW),
        "STOPPING",
        "HandingOver/SuccessorReady",
        "SaveClaim MarkNode SetCheck:Retry",
        DUE + 301,
    ),
    "a paused job waits for its pods to go": Row(
        snapshot(workload(), stopping(), *OLD, *NEW, POD, suspended=True),
        "STOPPING",
        "HandingOver/SuccessorReady",
        "SaveClaim MarkNode",
        DUE + 301,
    ),
    "it resumes in the decision that sees them gone": Row(
        snapshot(workload(), stopping(), *OLD, *NEW, suspended=True),
        "STOPPING",
        "Ready/Provisioned",
        "SaveClaim MarkNode SetCheck:Ready Delete",
        DUE + 301,
    ),
    "an eviction that we caused keeps the successor": Row(
        snapshot(workload("Pending", "Evicted"), stopping("Requeue"), *OLD, *NEW),
        "RELEASING",
        "HandingOver/SuccessorReady",
        "SaveClaim MarkNode Delete",
        DUE + 301,
    ),
    "any other eviction releases everything": Row(
        snapshot(workload("Pending", "Evicted"), RUNNING, *OLD),
        "RELEASING",
        "Released/Evicted",
        "SaveClaim Delete",
    ),
    "so does the job's end": Row(
        snapshot(workload("Ready", "Finished"), RUNNING, *OLD),
        "RELEASING",
        "Released/Finished",
        "SaveClaim Delete",
    ),
    "a claim goes with its Workload": Row(
        snapshot(None, RUNNING | {"reason": "Provisioned"}, *OLD),
        None,
        "Ready/Provisioned",
        "Delete DeleteClaim",
    ),
}


def described(action):
    name = type(action).__name__
    if isinstance(action, SetCheck):
        return f"{name}:{action.entry.state}"
    return f"{name}:{action.body['kind']}" if isinstance(action, Create) else name


def claim_after(row, actions):
    return next((action.claim for action in actions if isinstance(action, SaveClaim)), row.snapshot.claim)


@pytest.mark.parametrize("row", TABLE.values(), ids=TABLE)
def test_a_snapshot_leads_to_its_stage_phase_and_actions(row):
    given = row.snapshot
    status = given.claim.status if given.claim else ClaimStatus()
    actions = decide(given, at(row.second)).actions

    assert (
        given.workload and stage_of(given.workload, status, given.workload.check(CHECK)).name
    ) == row.stage
    claim = claim_after(row, actions)
    assert (claim and f"{claim.status.phase}/{claim.status.reason}") == row.phase
    assert (
        " ".join(described(action) for action in actions if not isinstance(action, RecordEvent))
        == row.actions
    )


@pytest.mark.parametrize("row", [row for row in TABLE.values() if "SaveClaim" in row.actions])
def test_the_ready_condition_rides_on_the_write_that_is_made_anyway(row):
    claim = claim_after(row, decide(row.snapshot, at(row.second)).actions)

    ready, *_ = claim.status.conditions
    stopping = claim.status.handover and claim.status.handover.stopping_since
    has_capacity = claim.status.phase in ("Ready", "Renewing", "HandingOver") and not stopping
    assert (ready.type, ready.status, ready.reason) == ("Ready", str(has_capacity), claim.status.reason)
    again = decide(replace(row.snapshot, claim=claim), at(row.second + 1))
    assert (
        claim_after(replace(row, snapshot=replace(row.snapshot, claim=claim)), again.actions)
        .status.conditions[0]
        .last_transition_time
        == ready.last_transition_time
    )
