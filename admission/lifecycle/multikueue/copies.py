"""Go from one copy of a job's Workload to the next."""

from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.workload import CheckState
from admission.demand.errors import RejectedError
from admission.lifecycle import operations, transitions
from admission.lifecycle.actions import DeleteWorkload
from admission.lifecycle.capacity import setbacks
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import has_run


def inherit(draft: Draft) -> None:
    """Keep the counts that limit a job, or each race would let it buy afresh. Raises RejectedError."""
    before, status = draft.snapshot.predecessor, draft.status
    if before is None or draft.snapshot.claim or not (draft.entry and draft.workload.holds_quota):
        return
    if before.phase is Phase.RELEASED and before.condition(ConditionType.REVOKED):
        status.reservation = draft.workload.reservation
        raise RejectedError(Reason.CAPACITY_REVOKED, before.message)
    if before.phase is not Phase.REJECTED:
        before = before.deep_copy()
        status.budget, status.crashes = before.budget, before.crashes
        status.failures, status.renewals = before.failures, before.renewals
        status.ran_before = has_run(before) or None
        setback = before.setback
        if setback and not (draft.reached(setback.retry_at) or setback.reason in setbacks.OF_A_RUNNING_JOB):
            status.setback, status.waits = setback, before.waits


def give_back_unused(draft: Draft) -> None:
    """The manager was out of reach when this copy was admitted, and the job may be running in another region."""
    message = "The nodes went before the MultiKueue manager sent the job, so it races in all regions again."
    operations.release_all(draft)
    transitions.enter(draft, Phase.RELEASED, Reason.RACES_AGAIN, message)
    draft.set_check(CheckState.RETRY, draft.entry.pod_set_updates if draft.entry else ())


def replace_if_evicted(draft: Draft) -> None:
    """Kueue takes an evicted Workload's quota back only when its job stops, and a copy that has not won has none."""
    workload = draft.workload
    stuck = workload.reserved and workload.condition("Evicted") and not workload.condition("Admitted")
    if stuck and draft.entry and not (workload.owner or workload.finished):
        draft.steps.append(DeleteWorkload(workload))
