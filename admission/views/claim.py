"""Works out from a claim's conditions and fields what its job is doing, and why."""

from dataclasses import dataclass
from datetime import datetime

from admission.accounting.holdings import Activity, Holdings, activity_of, holdings_of
from admission.api.claim import CapacityClaim, ClaimStatus, Stall, StallReason
from admission.api.conditions import ConditionType
from admission.api.phases import WITH_NODES, Phase, Reason
from admission.api.roles import Role
from admission.api.text import sentence
from admission.views.advice import advice_for
from admission.views.parts import (
    CrashesOnNode,
    IssueView,
    RequestState,
    RequestView,
    State,
    crashes_of,
    issues_of,
    requests_of,
)

_ON_ITS_WAY = (StallReason.STOPPED, StallReason.STARTING, StallReason.EARLIER_STAGE)
_USUAL_REASONS = (
    Reason.WAITING_FOR_SLOT,
    Reason.WAITING_FOR_CAPACITY,
    Reason.WAITING_FOR_NODES,
    Reason.PROVISIONED,
    Reason.SUCCESSOR_READY,
)
_USUAL_STATES = (
    State.WAITING,
    State.PROVISIONING,
    State.STARTING,
    State.RUNNING,
    State.RENEWING,
    State.HANDING_OVER,
)


@dataclass(frozen=True, slots=True)
class ClaimView:
    activity: Activity | None
    """What the time counts as. It is RUNNING only while the job trains, and None if nothing counts."""
    state: State
    since: datetime | None
    why: str
    usual: bool
    """Nothing is amiss, so a list of jobs can leave `why` out."""
    blocked: str | None
    """The reason for which someone must act."""
    stall: Stall | None
    requests: tuple[RequestView, ...]
    node_issues: tuple[IssueView, ...]
    crashes: tuple[CrashesOnNode, ...]
    lost_nodes: int
    nodes_end_at: datetime | None
    """When the first of its nodes ends or is stopped for maintenance, whether or not the job runs on them."""
    maintenance_at: datetime | None
    """The same time, if it is that of maintenance."""
    retry_at: datetime | None
    """When the backoff or the purchase limit lets it ask again."""
    billed: Holdings
    advice: str

    @property
    def trains(self) -> bool:
        return self.activity is Activity.RUNNING

    def requests_in(self, state: RequestState, role: Role | None = None) -> list[RequestView]:
        return [each for each in self.requests if each.state is state and role in (None, each.role)]


def view_of(claim: CapacityClaim, now: datetime) -> ClaimView:
    status = claim.status
    activity = activity_of(status)
    state = _state(status, trains=activity is Activity.RUNNING)
    requests, issues, crashes = requests_of(status), issues_of(status), crashes_of(status)
    blocked = status.condition(ConditionType.BLOCKED)
    details = _details(status, state)
    end = status.capacity.ends_at if status.capacity else None
    retries = (each.retry_at for each in (status.setback, status.budget) if each)
    return ClaimView(
        activity=activity,
        state=state,
        since=_since(status, state),
        why=_why(status, state, details),
        usual=state in _USUAL_STATES and status.reason in _USUAL_REASONS and not details,
        blocked=blocked.reason if blocked else None,
        stall=status.stall,
        requests=requests,
        node_issues=issues,
        crashes=crashes,
        lost_nodes=max(status.lost_nodes or 0, state is State.DEGRADED),
        nodes_end_at=status.expires_at or end,
        maintenance_at=status.expires_at if end and status.expires_at and status.expires_at < end else None,
        retry_at=max((at for at in retries if at and at > now), default=None),
        billed=holdings_of(status),
        advice=advice_for(claim, state, requests, issues, now),
    )


def _state(status: ClaimStatus, *, trains: bool) -> State:
    if status.phase is Phase.RELEASED and status.eviction:
        return State.EVICTED
    if status.phase not in WITH_NODES:
        return State(status.phase)
    if status.handover and status.handover.stopping_since:
        return State.HANDING_OVER
    if status.condition(ConditionType.DEGRADED):
        return State.DEGRADED
    if trains:
        return State.RUNNING if status.phase is Phase.READY else State(status.phase)
    if status.stall is None or status.stall.reason in _ON_ITS_WAY:
        return State.STARTING
    if status.stall.reason == StallReason.POD_UNSCHEDULED:
        # Under NodeByNode, it is pods that cannot be placed that bring the nodes.
        return State.STARTING if status.reason == Reason.SLOTS_GRANTED else State.UNSCHEDULABLE
    return State.NOT_TRAINING


def _details(status: ClaimStatus, state: State) -> list[str]:
    """Returns what is in the job's way, beyond what the claim's message has room for."""
    blocked = status.condition(ConditionType.BLOCKED)
    said = (
        status.eviction and state is State.EVICTED and status.eviction.message,
        status.stall and status.stall.message,
        blocked and blocked.message,
    )
    return [sentence(each) for each in said if each]


def _why(status: ClaimStatus, state: State, details: list[str]) -> str:
    # A pod that is in the way matters more than that the nodes have come.
    stalled = state in (State.NOT_TRAINING, State.UNSCHEDULABLE, State.STARTING)
    if stalled and details and status.reason == Reason.PROVISIONED:
        return " ".join(dict.fromkeys(details))
    parts: list[str] = []
    for part in (*details, status.message) if stalled else (status.message, *details):
        if not any(part in earlier for earlier in parts):
            parts = [*(earlier for earlier in parts if earlier not in part), part]
    return " ".join(parts)


def _since(status: ClaimStatus, state: State) -> datetime | None:
    stalled = status.stall.since if status.stall else None
    match state:
        case State.RUNNING:
            return status.training_since
        case State.DEGRADED:
            degraded = status.condition(ConditionType.DEGRADED)
            return degraded.last_transition_time if degraded else stalled
        case State.HANDING_OVER if status.handover and status.handover.stopping_since:
            return status.handover.stopping_since
        case State.RENEWING | State.HANDING_OVER:
            asked = (
                status.successor.requests if status.successor else [r for r in status.requests() if r.cause]
            )
            return max((request.granted_at for request in asked if request.granted_at), default=None)
        case State.STARTING:
            ready = status.condition(ConditionType.READY)
            return stalled or (ready.last_transition_time if ready else None)
        case State.UNSCHEDULABLE | State.NOT_TRAINING | State.EVICTED:
            return stalled
    return status.waiting_since
