"""Rebuilding the claim of a running job after someone has deleted it, from how the job's pods are bound."""

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.demand.errors import UnservableError
from admission.lifecycle.capacity.planning import plan
from admission.lifecycle.draft import Draft
from admission.sources.protocol import SourceContext
from admission.sources.registry import SOURCES


def rebuild(draft: Draft) -> Capacity | None:
    """None if it was not we who admitted the job. The count of its renewals is lost."""
    entry, status = draft.entry, draft.status
    updates = {update.name: update for update in entry.pod_set_updates} if entry else {}
    if not any(names.POD_SET_LABEL in update.labels for update in updates.values()):
        return None
    try:
        capacity, status.asked = plan(draft, 1)
    except UnservableError:
        return None
    planned: dict[tuple[str, ...], list[Request]] = {}
    for request in capacity.requests:
        planned.setdefault(tuple(request.pod_sets), []).append(request)
    source, snapshot = SOURCES[capacity.terms.source], draft.snapshot
    context = SourceContext(
        draft.workload, capacity.terms, draft.policy, snapshot.cluster, draft.now, in_use=True
    )
    capacity.requests = [
        request
        for pod_sets, alike in planned.items()
        if pod_sets[0] in updates
        for request in source.recover(alike, updates[pod_sets[0]], context)
    ]
    # The next generation must not take the label that these nodes have.
    numbers = [(request.shared_label or "").rpartition("-")[2] for request in capacity.requests]
    capacity.generation = max((int(number) for number in numbers if number.isdecimal()), default=1)
    status.repairs, status.grants = capacity.generation - 1, len(capacity.requests)
    return capacity if capacity.requests else None
