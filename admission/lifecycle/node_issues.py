"""Record what is wrong with a job's nodes on its claim, and tell the job of each loss."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from admission.api import names
from admission.api.causes import CAUSES, Cause, Remedy
from admission.api.conditions import ConditionType
from admission.api.health import NodeIssueRecord
from admission.api.phases import Reason
from admission.api.text import counted, listed
from admission.api.times import stamp
from admission.health.crashes import look_again, record_crashes
from admission.health.issues import NodeIssue
from admission.health.readiness import recent_losses
from admission.health.requested import record_reports
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

_MOST_RECORDS = 64
_ONLY_REPORTED = {cause.value for cause, rule in CAUSES.items() if rule.remedy is Remedy.REPORT}


def describe(issues: Iterable[NodeIssue]) -> str:
    """One sentence for each cause, which names its nodes."""

    def alike(issue: NodeIssue) -> tuple[str, str]:
        return issue.cause, NodeIssue(None, issue.cause, issue.deadline, issue.detail).message

    groups = [list(group) for _, group in groupby(sorted(issues, key=alike), alike)]
    return " ".join(
        NodeIssue(
            listed(sorted({i.node or "" for i in each})), each[0].cause, each[0].deadline, each[0].detail
        ).message
        for each in groups[:5]
    )


def describe_loss(inputs: Inputs, issues: Sequence[NodeIssue]) -> str:
    lost = inputs.status.lost_nodes
    count = f"The job has lost {counted(lost, 'node')}." if lost else "The job has too few nodes."
    return f"{count} {describe(issues)}".strip()


def losses(inputs: Inputs, found: Iterable[NodeIssue]) -> list[NodeIssue]:
    """The issues for which the job is short of nodes: those found now, and those of nodes that have since gone."""
    now, cluster = inputs.now, inputs.snapshot.cluster
    lost = {issue.node: issue for issue in found if issue.deadline <= now and not issue.rule.notice}
    abandoned = {name for request in inputs.status.requests() for name in request.abandoned or ()}
    for each in inputs.status.node_issues or ():
        cause = Cause(each.cause) if each.cause in CAUSES else None
        if (
            cause
            and each.node
            and not CAUSES[cause].notice
            and (each.node in abandoned or not cluster.node(each.node))
        ):
            lost.setdefault(
                each.node, NodeIssue(each.node, cause, min(each.deadline, stamp(now)), each.detail or "")
            )
    for pod in inputs.pods if inputs.running else ():
        if pod.node and not pod.succeeded and not cluster.node(pod.node):
            lost.setdefault(pod.node, NodeIssue(pod.node, Cause.GONE, stamp(now)))
    return list(lost.values())


def record_what_pods_say(draft: Draft) -> None:
    """Failed pods are soon deleted, so the detectors read their crashes and reports from the claim."""
    status, policy = draft.status, draft.policy.repair.unhealthy
    status.crashes = record_crashes(status, draft.pods, policy, draft.now)
    draft.wake_by(look_again(status, policy))
    status.reported_nodes = record_reports(status, draft.pods, draft.job_annotations, policy, draft.now)


def record(draft: Draft) -> None:
    """Store the issues that this decision has found, each with the time at which it was first seen."""
    status, cluster = draft.status, draft.snapshot.cluster
    found = [issue for issues in draft.issues.values() for issue in issues]
    degraded = draft.conditions.get(ConditionType.DEGRADED)
    if not draft.issues or not (found or status.node_issues or status.lost_nodes or degraded):
        return
    lost = losses(draft, found) if status.lost_nodes else []
    more = (status.lost_nodes or 0) > (draft.recorded.lost_nodes or 0)
    if more or (degraded and not draft.recorded.condition(ConditionType.DEGRADED)):
        draft.job_event(
            Reason.NODE_LOST, degraded[1] if degraded else describe_loss(draft, lost), warning=True
        )
    not_ready = (
        cluster.node(i.node or "") for i in found if i.cause is Cause.NOT_READY and draft.reached(i.deadline)
    )
    status.recent_losses = recent_losses(
        status, list(filter(None, not_ready)), cluster.reachable_since(), draft.now
    )

    old = {(each.node, each.cause): each for each in status.node_issues or ()}
    new = {
        (issue.node, issue.cause.value): _record_of(draft, issue, old.get((issue.node, issue.cause)))
        for issue in (*lost, *found)
        if not _is_only_starting(draft, issue)
    }
    # A node that was given up is no longer examined. Its issue is why it stays given up, or may be taken back.
    given_up = {name for request in status.requests() for name in request.abandoned or ()}
    any_lost = any(request.lost for request in status.requests())
    # Nor is the successor in every decision.
    skipped = (each for each in status.capacities() if each.generation not in draft.issues)
    unexamined = {request.node_label for each in skipped for request in each.requests if request.node_label}
    for key, each in old.items():
        left = each.node in given_up or (any_lost and each.cause == Cause.MAINTENANCE)
        node = cluster.node(each.node or "")
        if node and (left or node.labels.get(names.REQUEST_NODE_LABEL) in unexamined):
            new.setdefault(key, each)
    # A deadline counts from the record, so mere reports must not crowd out an issue that replaces a node.
    records = sorted(
        new.values(),
        key=lambda each: (each.cause in _ONLY_REPORTED, each.deadline, each.node or "", each.cause),
    )
    status.node_issues = records[:_MOST_RECORDS] or None
    draft.wake_by(*(each.deadline for each in records))  # One that has since moved is corrected then.


def _record_of(inputs: Inputs, issue: NodeIssue, old: NodeIssueRecord | None) -> NodeIssueRecord:
    # A deadline that moves with the clock is no reason to write.
    steady = old and not issue.rule.notice and inputs.reached(old.deadline) == inputs.reached(issue.deadline)
    return NodeIssueRecord(
        node=issue.node,
        cause=issue.cause.value,
        detail=issue.detail or None,
        since=old.since if old else stamp(inputs.now),
        deadline=old.deadline if old and steady else stamp(issue.deadline),
    )


def _is_only_starting(inputs: Inputs, issue: NodeIssue) -> bool:
    """New nodes are not Ready, and then have no drivers. Recording each step would cost a write for each node."""
    capacity = inputs.status.capacity
    starting = issue.cause in (Cause.NOT_READY, Cause.NO_ACCELERATORS_YET) and not inputs.reached(
        issue.deadline
    )
    return starting and not (capacity and capacity.used)
