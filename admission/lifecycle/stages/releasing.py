"""Give capacity up. Dropping it from the status is enough: what a claim does not list is deleted."""

from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.workload import CheckState
from admission.lifecycle import children, node_issues, operations, transitions
from admission.lifecycle.actions import Decision, Delete, DeleteClaim
from admission.lifecycle.capacity import growth
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft
from admission.lifecycle.reuse.sets import has_reusable_nodes
from admission.lifecycle.snapshot import Snapshot
from admission.lifecycle.stages import rejected


def delete_claim(snapshot: Snapshot) -> Decision:
    """The garbage collector would do this too, unless the Workload's deletion orphaned its dependants."""
    claim = snapshot.claim
    return Decision((*map(Delete, snapshot.children), DeleteClaim(claim))) if claim else Decision()


def reconcile(draft: Draft) -> None:
    """The Workload has ended, was evicted, or is no longer under our check."""
    workload, status, entry = draft.workload, draft.status, draft.entry
    in_queue = workload.spec.active and not workload.finished and not workload.reserved
    if entry and entry.state is not CheckState.PENDING and in_queue:
        # Kueue resets checks only when it evicts. If a reservation ends any other way, a leftover Retry
        # or Rejected would block the next one, and a leftover Ready would admit it without capacity.
        draft.set_check(CheckState.PENDING, message="Waiting for Kueue to reserve quota.")
    if draft.snapshot.claim is None:
        return
    children.clean_after_release(draft)
    if handover.keep_through_eviction(draft) or growth.awaits_next_claim(draft):
        return
    if has_reusable_nodes(status):
        node_issues.record_what_pods_say(draft)  # A node that ended this job is not to end the next.
    operations.release_all(draft)
    status.reservation = status.waiting_since = None
    status.fall_backs = 0
    if status.phase is Phase.READY and status.setback is None:
        status.failures = status.waits = 0
    if status.phase is Phase.REJECTED:
        rejected.retry_if_asked(draft)
    if status.phase is Phase.REJECTED or draft.has_condition(ConditionType.REVOKED):
        if not draft.reported and draft.has_condition(ConditionType.BLOCKED):
            transitions.restate(draft)
        return  # Setting it active again does not requeue it, so the reason stays on show until Kueue does.
    if workload.finished:
        status.budget = status.budget if workload.dispatched else None  # Its next copy inherits that.
        message = "The job has grown, and has another claim." if workload.replaced else "The job has ended."
        transitions.enter(draft, Phase.RELEASED, Reason.FINISHED, message)
    elif workload.holds_quota:
        transitions.enter(
            draft, Phase.RELEASED, Reason.CHECK_REMOVED, "The admission check no longer applies to the job."
        )
    else:
        evicted = workload.condition("Evicted")
        cause = f"Kueue evicted the job ({evicted.reason})." if evicted else "The job holds no Kueue quota."
        transitions.enter(
            draft, Phase.RELEASED, Reason.EVICTED, f"{cause} It asks afresh once its quota is reserved again."
        )
