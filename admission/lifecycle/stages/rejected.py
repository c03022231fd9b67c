"""Rejecting a job, which has Kueue deactivate it."""

from admission.api.workload import CheckState
from admission.demand.errors import RejectedError
from admission.lifecycle import transitions
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft


def reconcile(draft: Draft) -> None:
    draft.set_check(CheckState.REJECTED, draft.entry.pod_set_updates if draft.entry else ())


def reject(draft: Draft, error: RejectedError) -> None:
    status = draft.status
    handover.forget(draft)
    status.setback = None
    status.failures = status.waits = 0
    draft.ask = draft.displaceable = None
    draft.creations.clear()
    # Setting spec.active back to true is no remedy: Kueue 0.19 never requeues a job that a check deactivated.
    remedy = (
        "To try again, run flexkeeper retry, delete a Job's or JobSet's Workload, or submit the job anew."
    )
    transitions.to_rejected(draft, error.reason, f"{error} {remedy}")
    draft.job_event(error.reason, status.message, warning=True, once=f"rejected/{status.reservation}")
    reconcile(draft)
