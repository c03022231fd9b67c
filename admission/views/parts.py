"""The parts of a claim's view: its state, and its requests, node issues and crashes."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from admission.api.base import Model
from admission.api.capacity import Request
from admission.api.causes import CAUSES, Cause
from admission.api.claim import ClaimStatus
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.roles import Role, role_of
from admission.api.text import moment
from admission.sources.registry import SOURCES


class State(StrEnum):
    """Where a job stands, in a word. It is the claim's phase, unless that would hide that the job does not train."""

    WAITING = Phase.WAITING.value
    PROVISIONING = Phase.PROVISIONING.value
    BACKING_OFF = Phase.BACKING_OFF.value
    STARTING = "Starting"
    RUNNING = "Running"
    RENEWING = Phase.RENEWING.value
    HANDING_OVER = Phase.HANDING_OVER.value
    DEGRADED = "Degraded"
    UNSCHEDULABLE = "Unschedulable"
    NOT_TRAINING = "NotTraining"
    EVICTED = "Evicted"
    REJECTED = Phase.REJECTED.value
    RELEASED = Phase.RELEASED.value


class RequestState(StrEnum):
    PLANNED = "planned"
    """It is needed, but is not asked for yet, as during a backoff."""
    IN_LINE = "in line"
    GRANTED = "granted"
    """It has its slots, and its pods bring its nodes."""
    QUEUED = "queued"
    PROVISIONED = "provisioned"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class RequestView:
    record: Request
    role: Role
    state: RequestState


class IssueView(Model):
    node: str | None = None
    cause: str
    message: str
    advice: str | None = None
    since: datetime
    deadline: datetime
    """From then on, the node is lost."""


class CrashesOnNode(Model):
    node: str | None = None
    """Absent for the crashes in which no pod was clearly the first."""
    count: int
    exit_codes: list[int]
    last_at: datetime


def requests_of(status: ClaimStatus) -> tuple[RequestView, ...]:
    in_line = status.condition(ConditionType.IN_LINE)
    views = []
    for capacity in status.capacities():
        queued = {request.name for request in SOURCES[capacity.terms.source].awaited(capacity)}
        for request in capacity.requests:
            if request.lost:
                state = RequestState.LOST
            elif request.provisioned_at:
                state = RequestState.PROVISIONED
            elif request.name:
                state = RequestState.QUEUED if request.name in queued else RequestState.GRANTED
            else:
                state = RequestState.IN_LINE if in_line else RequestState.PLANNED
            views.append(RequestView(request, role_of(request, status), state))
    return tuple(views)


def waits_for_hardware(status: ClaimStatus) -> bool:
    in_line = status.condition(ConditionType.IN_LINE)
    return in_line is not None and in_line.reason == Reason.WAITING_FOR_HARDWARE


def nodes_given_up(status: ClaimStatus) -> set[str]:
    return {node for request in status.requests() for node in request.abandoned or ()}


def issues_of(status: ClaimStatus) -> tuple[IssueView, ...]:
    """Returns the node issues, the soonest deadline first."""
    views, left = [], nodes_given_up(status)
    for issue in sorted(status.node_issues or (), key=lambda issue: issue.deadline):
        try:
            rule = CAUSES[Cause(issue.cause)]
            template, advice = rule.message, rule.advice
        except ValueError:  # A later release wrote it.
            template, advice = "Node {node} has an issue. {detail}" if issue.node else "{detail}", ""
        if issue.node in left:
            template, advice = f"{template} The job has given it up.", ""
        fields = {"node": issue.node, "detail": issue.detail or "", "deadline": moment(issue.deadline)}
        views.append(
            IssueView(
                node=issue.node,
                cause=issue.cause,
                message=template.format(**fields).strip(),
                advice=advice.format(**fields) or None,
                since=issue.since,
                deadline=issue.deadline,
            )
        )
    return tuple(views)


def crashes_of(status: ClaimStatus) -> tuple[CrashesOnNode, ...]:
    """Returns the recent crashes by the node whose pod failed first, the most first."""
    recent = status.crashes.recent if status.crashes else []
    by_node = {crash.node: [each for each in recent if each.node == crash.node] for crash in recent}
    views = (
        CrashesOnNode(
            node=node,
            count=len(crashes),
            exit_codes=sorted({crash.exit_code for crash in crashes}),
            last_at=max(crash.at for crash in crashes),
        )
        for node, crashes in by_node.items()
    )
    return tuple(sorted(views, key=lambda each: -each.count))
