"""Give a job back to its MultiKueue manager, after Kueue has evicted it here and reserved quota for it again.

The manager learns that the job has stopped only from a copy that is evicted, or admitted. Without that it would
let a region win, take the nodes from that one too, and only then start the race that counts.
"""

from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.times import after
from admission.api.workload import CheckState
from admission.demand.errors import RejectedError
from admission.lifecycle import operations, transitions
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft

# Until it has evicted its own Workload, the manager deletes a deactivated copy without reading it.
_MANAGER_SECONDS = 5


def reconcile(draft: Draft) -> None:
    status, workload = draft.status, draft.workload
    status.reservation = workload.reservation
    if draft.has_condition(ConditionType.REVOKED):
        raise RejectedError(Reason.CAPACITY_REVOKED, status.message)
    if status.handover and status.handover.stopping_since:
        handover.release_old(draft, status.handover)
    operations.release_all(draft)
    message = "The job was evicted from this MultiKueue worker, and races in all regions again."
    transitions.enter(draft, Phase.RELEASED, Reason.RACES_AGAIN, message)
    # Only a deactivated Workload stays evicted.
    early = draft.wait_until(after(workload.reserved_at or draft.now, _MANAGER_SECONDS))
    draft.set_check(CheckState.PENDING if early else CheckState.REJECTED)
