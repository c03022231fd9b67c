"""Add nodes to a running elastic job, whose larger Workload waits for our check. Rejecting that would stop it."""

from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import transitions
from admission.lifecycle.capacity import growth
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.draft import Draft
from admission.lifecycle.stages import running


def reconcile(draft: Draft) -> None:
    status, problem, updates = draft.status, None, None
    try:
        for each in status.capacities():
            growth.add_requests(draft, each)
    except UnservableError as error:
        problem = error
    diagnosis, capacity = running.reconcile(draft), status.capacity
    if diagnosis is None or capacity is None or (status.handover and status.handover.stopping_since):
        return
    given_up = {node for request in capacity.requests for node in request.abandoned or ()}
    # Nodes get their label only once the claim is stored.
    if draft.snapshot.claim and not problem and capacity.assembled and diagnosis.health.can_start(given_up):
        try:
            updates = pod_set_updates(draft, capacity)
        except UnservableError as error:
            problem = error
    worse = draft.conditions.keys() & {ConditionType.DEGRADED, ConditionType.EXPIRING}
    if problem and status.phase is Phase.READY and not worse:
        draft.set_condition(ConditionType.BLOCKED, problem.reason, str(problem))
        transitions.enter(draft, Phase.READY, Reason.GROWING, f"The job runs, but cannot grow. {problem}")
    if updates is None:
        draft.set_check(CheckState.PENDING)
    elif draft.entry and draft.entry.state is not CheckState.READY:
        draft.set_check(CheckState.READY, updates)
