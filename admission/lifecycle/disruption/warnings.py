"""Warn a running job about node ends, maintenance and losses that flexkeeper will not repair."""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.causes import Cause
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.text import counted, moment
from admission.api.times import after
from admission.health.issues import NodeIssue
from admission.lifecycle import node_issues, transitions
from admission.lifecycle.capacity import edits
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.capacity.schedule import Departure, StopSchedule
from admission.lifecycle.disruption import gke_recycling
from admission.lifecycle.disruption.choose import Choice, renewals_used_up
from admission.lifecycle.disruption.diagnose import Diagnosis
from admission.lifecycle.draft import Draft
from admission.sources.registry import SOURCES

# Other jobs' nodes wake no claim, so whether a signal is still widespread is looked up this often.
_OTHER_NODES_SECONDS = 60
_TURN_ON = f'If it can resume from a checkpoint, annotate it with {names.RENEW_ANNOTATION}: "true"'


def warn(draft: Draft, capacity: Capacity, seen: Seen, diagnosis: Diagnosis, choice: Choice) -> None:
    """The most urgent warning comes last, as it is the one that the claim's message keeps."""
    if draft.valid_settings and not draft.policy_is_broken:
        for error in draft.ignored.values():
            draft.warn_while(error.reason, f"{error} Until then the job runs on without it.")
    edits.warn_of_late_edit(draft, capacity)
    if renewals_used_up(draft) and any(each.issue.cause is Cause.REQUESTED for each in diagnosis.all_nodes):
        most = counted(draft.policy.recycling.max_renewals or 0, "renewal")
        message = f"Fresh nodes were asked for by hand, but the policy allows {most} (recycling.maxRenewals)."
        draft.warn_while("RenewalRefused", message)
    _of_unhealthy_nodes(draft, [issue for issue in seen.reported if draft.reached(issue.deadline)])
    if diagnosis.end is None:
        gke_recycling.report_to_job(draft, capacity)
    else:
        _of_the_end(draft, capacity, diagnosis.end)
    if choice.unavoided:
        _of_maintenance(draft, capacity, choice.unavoided)
    if diagnosis.halted_by is not None:
        _of_a_loss(draft, capacity, diagnosis.halted_by, choice)


def _of_unhealthy_nodes(draft: Draft, issues: list[NodeIssue]) -> None:
    for cause in sorted({issue.cause for issue in issues}):
        alike = [issue for issue in issues if issue.cause is cause]
        if cause is Cause.SIGNAL_IGNORED:
            draft.wake_by(after(draft.now, _OTHER_NODES_SECONDS))
        recorded = (each.since for each in draft.status.node_issues or () if each.cause == cause)
        message = f"{node_issues.describe(alike)} {alike[0].rule.advice}".strip()
        draft.warn_while("NodeUnhealthy", message, min(recorded, default=None))


def _of_the_end(draft: Draft, capacity: Capacity, times: StopSchedule) -> None:
    if draft.reached(times.last_notice):
        draft.notice_at = times.end
    # A job whose renewal began only now needs no warning that it has not come.
    if (capacity.renewing and times.warning <= times.due) or not draft.reached(times.warning):
        capacity.warned = None
        return
    outlook = "no fresh ones have come yet" if capacity.renewing else "GKE will not replace them"
    message = f"The job's nodes end at {moment(times.end)}, and {outlook}. Finish or write a checkpoint before then."
    message = f"{message} {draft.kind.why_not_restartable}".strip()
    if draft.status.phase is Phase.READY:
        draft.set_condition(ConditionType.EXPIRING, Reason.NODES_ENDING, message)
        transitions.enter(draft, Phase.READY, Reason.NODES_ENDING, message)
    if not capacity.warned:
        capacity.warned = True
        occasion = f"ending/{capacity.requests[0].name}/{moment(times.end)}"
        draft.job_event(Reason.NODES_ENDING, message, warning=True, once=occasion)


def _of_maintenance(draft: Draft, capacity: Capacity, ahead: list[Departure]) -> None:
    times = ahead[0].schedule
    if draft.reached(times.last_notice):
        draft.notice_at = times.end
    if draft.reached(times.warning):
        issues = [each.issue for each in ahead if each.schedule.end == times.end]
        movable = draft.may_stop and SOURCES[capacity.terms.source].replacer.may_renew
        remedy = f" {_TURN_ON}, and it is moved first." if movable else ""
        message = f"{node_issues.describe(issues)} {issues[0].rule.advice}{remedy}"
        draft.conditions.pop(ConditionType.EXPIRING, None)
        draft.set_condition(ConditionType.EXPIRING, Reason.MAINTENANCE, message)
        transitions.enter(draft, Phase.READY, Reason.MAINTENANCE, message)
        draft.warn_while(Reason.MAINTENANCE, message)


def _of_a_loss(draft: Draft, capacity: Capacity, issues: list[NodeIssue], choice: Choice) -> None:
    if until := choice.stop_postponed_until:
        effect = f"Its queue is held, so it is repaired when the Hold ends, or at {moment(until)}."
        if not draft.queue_is_held:
            effect = f"It has been restarted often without progress, so it is repaired at {moment(until)}."
            draft.set_condition(ConditionType.BLOCKED, Reason.NO_PROGRESS, effect)
    elif capacity.terms.spare_nodes and any(request.pending_addition for request in capacity.requests):
        effect = "It has no spare left, so its pods wait for the nodes that have been requested."
    else:
        remedy = draft.kind.why_not_restartable or f"{_TURN_ON}, or else delete it."
        effect = f"It does not renew, so none is replaced, and the rest are billed. {remedy}"
    message = f"{node_issues.describe_loss(draft, issues)} {effect}"
    draft.set_condition(ConditionType.DEGRADED, Reason.NODE_LOST, message)
    transitions.enter(draft, Phase.READY, Reason.NODE_LOST, message)
