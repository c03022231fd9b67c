"""Say how long idle nodes are kept from the autoscaler, and release them when that time is up."""

from datetime import datetime

from admission.api.capacity import Capacity, Request
from admission.api.claim import Setback
from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.text import span
from admission.api.times import after, stamp
from admission.health.pods import PodsState
from admission.lifecycle import operations
from admission.lifecycle.capacity import setbacks
from admission.lifecycle.capacity.observation import Seen, idle_seconds
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

# Pods are usually bound by then, and a hold costs two writes for each node.
_BIND_PATIENCE_SECONDS = 15
# What is kept for a job is not let go at the very moment that it can use it.
_LAST_MOMENT_SECONDS = 60


def hold_until_bound(
    draft: Draft, capacity: Capacity, pods: PodsState, *, early_until: datetime | None
) -> None:
    """Hold the empty nodes of an admitted job until its pods are on them.

    `early_until` is for nodes that have come before the job can move or grow onto them.
    """
    status = draft.status
    if pods.staged or not pods.unbound:
        capacity.unbound_since = None
        capacity.held_until = capacity.ends_at if pods.staged else early_until
        return
    if capacity.unbound_since and capacity.began_at and capacity.unbound_since < capacity.began_at:
        capacity.unbound_since = None  # None of these nodes was there then.
    if capacity.unbound_since is None:
        admitted = draft.workload.condition("Admitted")
        starts = (
            admitted.last_transition_time if admitted else None,
            status.stall.since if status.stall else None,
        )
        since = draft.now if status.training_since else max(filter(None, starts), default=draft.now)
        if draft.wait_until(after(since, _BIND_PATIENCE_SECONDS)) or not _has_nodes(draft, capacity):
            return
        capacity.unbound_since = stamp(draft.now)
    deadline = after(capacity.unbound_since, draft.policy.bind_seconds)
    capacity.held_until = (
        max(deadline, early_until or deadline) if draft.wait_until(deadline) else early_until
    )


def hold_added_until(draft: Draft, capacity: Capacity) -> datetime | None:
    """How long added nodes wait for the running job to move or grow onto them."""
    status, source = draft.status, SOURCES[capacity.terms.source]
    on_trial = (status.budget.on_trial if status.growing and status.budget else None) or ()
    busy = {pod.node for pod in draft.live_pods}
    parts: list[datetime] = []
    added: list[datetime] = []
    for request in capacity.requests:
        if request.cause and request.provisioned_at:
            new = request.cause != Reason.MAINTENANCE and request.name in on_trial
            nodes = source.nodes(request, draft.workload, draft.snapshot.cluster) if new else ()
            idle = nodes and not any(node.name in busy for node in nodes)
            (parts if idle else added).append(request.provisioned_at)
    # Growth that comes in parts is one set, whose hold counts from its first part.
    since = max([*added, *sorted(parts)[:1]], default=None)
    deadline = since and after(since, draft.policy.hold_seconds + draft.policy.recycling.grace_seconds + 60)
    return deadline if deadline and draft.wait_until(deadline) else None


def extend(draft: Draft, capacity: Capacity, needed_at: datetime) -> None:
    if capacity.held_until and capacity.held_until <= needed_at:
        capacity.held_until = after(needed_at, _LAST_MOMENT_SECONDS)


def is_overdue(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether its nodes have stood idle for too long. A whole set that the job can have now is used, however late."""
    if not (capacity.held_until and capacity.began_at):
        return False
    if not inputs.reached(capacity.held_until):
        return _cannot_be_completed(inputs, capacity)
    if capacity is inputs.status.successor and inputs.running:
        unusable = inputs.queue_is_held or inputs.stop_is_refused
    else:
        unusable = (
            not inputs.workload.holds_quota or inputs.recorded.condition(ConditionType.READY) is not None
        )
    return unusable or not capacity.assembled


def release_idle_nodes(draft: Draft, capacity: Capacity, seen: Seen) -> None:
    """What still waits in Google's queue keeps its place, unless it was only to complete these nodes."""
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    seconds, setting = idle_seconds(draft, capacity)
    early = capacity.held_until is not None and not draft.reached(capacity.held_until)
    operations.withdraw(capacity, [request for request in capacity.requests if request.lost])
    come = {request.name for request in capacity.requests if request.provisioned_at}
    partial = (r for r in capacity.requests if r.cause and divisible(r) and r.count < draft.pods_declared(r))
    awaited = [r.pod_sets for r in capacity.requests if r.name and not (r.cause or r.provisioned_at)]
    gone = come | {request.name for request in partial if request.pod_sets not in awaited}
    gone |= {request.name for request in _asked_too_late(draft, capacity)}
    operations.ask_again(draft, capacity, gone)
    seen.observations = [one for one in seen.observations if one.record.name not in gone]
    # Whatever kept the job off a whole set may well keep it off the next.
    delay = draft.policy.retry_strategy.backoff_base_seconds if capacity.assembled else 0
    capacity.assembled = None
    message = (
        f"The job's nodes stood idle for {span(seconds)} without the job starting on them, so they were released, "
        f"and are asked for afresh at no cost in retries. An admin can raise the policy's {setting}."
    )
    if early:
        message = "Some of the job's slices came, and were released, as the rest could not be bought in time."
    now = stamp(draft.now)
    setback = Setback(
        reason=Reason.HOLD_EXPIRED,
        message=message,
        at=now,
        retry_at=after(now, delay),
        generation=capacity.generation,
    )
    setbacks.record(draft, capacity, setback)


def _asked_too_late(inputs: Inputs, capacity: Capacity) -> list[Request]:
    """After one release, parts are asked for when the rest has come. If that fails too, all are asked for together."""
    last, began = setbacks.latest(inputs.status, capacity), capacity.began_at
    if not (last and last.reason == Reason.HOLD_EXPIRED and began):
        return []
    enough = operations.queued_for_all(inputs, capacity)
    return [r for r in capacity.requests if r.granted_at and r.granted_at >= began and r not in enough]


def _cannot_be_completed(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether new slices would be kept, and other jobs' turn with them, though no more may be bought in that time."""
    status, requests = inputs.status, capacity.requests
    retry_at = status.budget.retry_at if status.budget else None
    if not (retry_at and any(at and at <= retry_at for at in (capacity.held_until, capacity.ends_at))):
        return False
    began, stopped = capacity.began_at, status.waiting_since
    survivors = status.handover or (capacity.used and began and stopped and began < stopped)
    queued = any(request.name and not request.provisioned_at for request in requests)
    return any(request.shape and not request.name for request in requests) and not (
        survivors or queued or capacity.assembled
    )


def _has_nodes(inputs: Inputs, capacity: Capacity) -> bool:
    source = SOURCES[capacity.terms.source]
    come = (request for request in capacity.requests if request.provisioned_at)
    return source.replacer.may_renew and any(
        source.nodes(r, inputs.workload, inputs.snapshot.cluster) for r in come
    )
