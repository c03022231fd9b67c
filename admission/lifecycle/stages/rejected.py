"""Reject a job, which has Kueue deactivate it. On a MultiKueue worker, end it or leave it to the other regions."""

from admission.api import names
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.workload import CheckState
from admission.demand.errors import RejectedError
from admission.lifecycle import operations, transitions
from admission.lifecycle.actions import DeleteWorkload, FinishWorkload
from admission.lifecycle.capacity import setbacks
from admission.lifecycle.draft import Draft
from admission.lifecycle.multikueue import rejection


def reconcile(draft: Draft) -> None:
    if not draft.reported and (draft.snapshot.refusals or draft.has_condition(ConditionType.BLOCKED)):
        transitions.restate(draft)
    updates = draft.entry.pod_set_updates if draft.entry else ()
    if not draft.workload.dispatched:
        draft.set_check(CheckState.REJECTED, updates)
    elif draft.status.rejected_everywhere:
        draft.steps.append(FinishWorkload(draft.status.message))
    else:
        draft.set_check(CheckState.PENDING, updates)


def retry_if_asked(draft: Draft) -> None:
    """Delete the Workload that `flexkeeper retry` has named, as its author may not. Kueue then makes another."""
    metadata = draft.workload.metadata
    asked = draft.operator_annotation(names.RETRY_ANNOTATION) == metadata.uid
    stopped = any(each.reason == names.DEACTIVATED_BY_CHECK for each in draft.workload.status.conditions)
    if asked and stopped and draft.suspendable and not metadata.deletion_timestamp:
        draft.steps.append(DeleteWorkload(draft.workload))


def reject(draft: Draft, error: RejectedError) -> None:
    status = draft.status
    operations.release_all(draft)
    setbacks.clear(draft)
    status.failures = status.waits = 0
    status.budget = None
    draft.stop_asking()
    draft.conditions.clear()
    if error.reason is Reason.CAPACITY_REVOKED:
        draft.set_condition(ConditionType.REVOKED, error.reason)
    # Setting spec.active back to true is no remedy: Kueue 0.19 never requeues a job that a check deactivated.
    retry = "run flexkeeper retry, or " if draft.kind.suspendable else ""
    remedy = f"To try again, {retry}submit the job anew."
    if draft.workload.dispatched:
        status.rejected_everywhere = rejection.holds_everywhere(draft, error) or None
        remedy = rejection.remedy(everywhere=bool(status.rejected_everywhere))
    transitions.enter(draft, Phase.REJECTED, error.reason, f"{error} {remedy}")
    draft.job_event(error.reason, status.message, warning=True, once=f"rejected/{status.reservation}")
    reconcile(draft)
