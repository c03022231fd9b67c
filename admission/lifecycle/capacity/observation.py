"""Looking at what has been requested."""

from dataclasses import replace

from admission.api.claim import Capacity
from admission.api.times import after
from admission.lifecycle.actions import Create
from admission.lifecycle.draft import Draft
from admission.sources.protocol import Observation, Progress, SourceContext
from admission.sources.registry import SOURCES


def observe(draft: Draft, capacity: Capacity, *, record: bool = True) -> list[Observation]:
    """Look at every granted request that is not given up, and bring its record up to date."""
    status, source = draft.status, SOURCES[capacity.terms.source]
    running = capacity is status.capacity and draft.running
    replaces = running or capacity is status.successor or bool(status.resuming)
    held = source.needs_hold(capacity, replaces=replaces)
    waiting = replace(context_of(draft, capacity), held=held, awaits_nodes=replaces)
    joined = (
        replace(waiting, in_use=True, held=False)
        if running
        else replace(waiting, has_run=bool(capacity.used))
    )
    seen = []
    for index, request in enumerate(capacity.requests):
        if not request.name or request.lost:
            continue
        # What was added to a capacity is part of it only once it has come.
        context = replace(waiting, awaits_nodes=True) if request.cause and not request.whole else joined
        one = replace(source.observe(request, context), in_use=context.in_use)
        if one.failure and not running and request.provisioned_at and not draft.pods_declared(request):
            one = Observation(Progress.READY, one.record)  # Its pods have all finished, so it is not missed.
        seen.append(one)
        if one.look_again:
            draft.reached(one.look_again)
        if record:
            capacity.requests[index] = one.record
            draft.creations += [Create(body, request.name) for body in one.repairs]
            if request.cause and one.progress is Progress.READY:
                one.record.whole = True
    idle = record and held and not running and any(one.record.provisioned_at for one in seen)
    if idle and capacity.held_until is None:
        capacity.held_until = after(draft.now, draft.policy.hold_seconds)
    return seen


def context_of(draft: Draft, capacity: Capacity) -> SourceContext:
    snapshot = draft.snapshot
    return SourceContext(
        draft.workload, capacity.terms, draft.policy, snapshot.cluster, draft.now, claim=snapshot.claim
    )
