"""Show the rules a job whose pods we have stopped as if Kueue had suspended it, so that they need no second case."""

from admission.api.claim import ClaimStatus
from admission.api.workload import CheckState, Workload


def with_pod_pause(workload: Workload, status: ClaimStatus, check: str) -> Workload:
    pause, admitted = status.pod_pause, workload.condition("Admitted")
    if not (pause and admitted and workload.holds_quota and status.reservation == workload.reservation):
        return workload
    changed_at = pause.until or pause.since
    shown = admitted.model_copy(
        update={"status": str(pause.until is not None), "last_transition_time": changed_at}
    )
    checks = (
        entry.model_copy(update={"state": CheckState.PENDING})
        if entry.name == check and entry.state is CheckState.READY and pause.until is None
        else entry
        for entry in workload.status.admission_checks
    )
    # Kueue's count of the execution time runs on through the pause.
    seconds = workload.status.accumulated_past_execution_time_seconds + workload.seconds_admitted(changed_at)
    update = {
        "conditions": tuple(shown if each is admitted else each for each in workload.status.conditions),
        "admission_checks": tuple(checks),
        "accumulated_past_execution_time_seconds": seconds,
    }
    return workload.model_copy(update={"status": workload.status.model_copy(update=update)})
