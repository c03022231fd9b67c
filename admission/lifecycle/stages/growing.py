"""An elastic job runs, while Kueue waits for our check on its larger Workload. Rejecting that would stop it."""

from admission.api.claim import Capacity, Phase, Reason
from admission.api.workload import CheckState, PodSetUpdate
from admission.demand.errors import UnservableError
from admission.lifecycle import transitions
from admission.lifecycle.capacity import growth
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.health import health_of
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.draft import Draft
from admission.lifecycle.stages import running


def reconcile(draft: Draft) -> None:
    status, problem = draft.status, None
    try:
        for each in status.capacities():
            growth.add_requests(draft, each)
    except UnservableError as error:
        problem = error
    running.reconcile(draft)
    capacity = status.capacity
    if capacity is None or (status.handover and status.handover.stopping_since):
        return
    capacity.held_until = capacity.ends_at  # For what has come early, which no pod is on yet.
    try:
        updates = None if problem else _updates_once_whole(draft, capacity)
    except UnservableError as error:
        problem, updates = error, None
    if problem and status.phase is Phase.READY and status.reason in (Reason.PROVISIONED, Reason.GROWING):
        transitions.to_ready(draft, Reason.GROWING, f"The job runs, but cannot grow. {problem}")
    if updates is None:
        draft.set_check(CheckState.PENDING)
    elif draft.entry and draft.entry.state is not CheckState.READY:
        draft.set_check(CheckState.READY, updates)


def _updates_once_whole(draft: Draft, capacity: Capacity) -> tuple[PodSetUpdate, ...] | None:
    health = health_of(draft, capacity, observe(draft, capacity, record=False))
    return pod_set_updates(draft, capacity) if capacity.assembled and health.can_start() else None
