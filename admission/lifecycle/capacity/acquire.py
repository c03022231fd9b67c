"""Getting one set of nodes: wait for slots, record the grant, request, watch."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from admission.api import names
from admission.api.claim import Capacity, Reason, Request
from admission.api.text import counted, listed, moment
from admission.api.times import stamp
from admission.lifecycle.actions import Create, RecordEvent
from admission.lifecycle.capacity import hardware, repair, retries
from admission.lifecycle.capacity.health import health_of
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.planning import require_active_check
from admission.lifecycle.draft import Draft
from admission.lifecycle.naming import request_name
from admission.lifecycle.turns import due_of, rank_of, slots_asked, turns_held
from admission.quota.allocator import limit_exceeded
from admission.quota.displacement import Displaceable
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import Ask
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES


class AcquireState(Enum):
    IN_LINE = auto()
    REQUESTED = auto()
    BACKING_OFF = auto()
    ARRIVED = auto()


@dataclass(frozen=True)
class AcquireResult:
    state: AcquireState
    reason: str
    message: str
    fleeting: bool = False
    """About to change by our own next step, so not worth a write to the Workload."""
    requeue: bool = False
    """Only a new reservation can help."""


def acquire(draft: Draft, capacity: Capacity) -> AcquireResult:
    """For capacity that no job is running on."""
    seen = retries.absorb(draft, capacity, observe(draft, capacity))
    if capacity.started:
        health = health_of(draft, capacity, seen)
        repair.count_losses(draft, capacity, health)
        repair.make_whole(draft, capacity, health, (), may_restart=True)
    return pursue(draft, capacity, seen)


def pursue(draft: Draft, capacity: Capacity, seen: list[Observation]) -> AcquireResult:
    """Take each request a step further. A spare's replacement is pursued too, but nothing waits for it."""
    hardware.review_quarantines(draft, capacity)
    listed_now = {request.name for request in capacity.requests}
    seen = [one for one in seen if one.record.name in listed_now]
    for observation in seen:
        if observation.progress is Progress.UNMADE:
            _make(draft, capacity, observation.record)

    capacity.assembled = is_assembled(draft, capacity, seen) or None
    outstanding = [one for one in seen if not (one.progress is Progress.READY or one.in_use)]
    if missing := [request for request in capacity.requests if not request.name]:
        result = _ask_for(draft, capacity, missing)
    elif outstanding:
        _offer_for_displacement(draft, capacity)
        result = _in_googles_queue(draft, outstanding)
    else:
        result = AcquireResult(
            AcquireState.REQUESTED,
            Reason.WAITING_FOR_NODES,
            "Waiting for all of the job's nodes to be Ready.",
        )
        return arrived(draft, capacity) if capacity.assembled or _in_use(draft, capacity) else result
    if capacity.assembled and not _in_use(draft, capacity):
        return arrived(draft, capacity)
    return _with_idle_cost(result, capacity)


def is_assembled(draft: Draft, capacity: Capacity, seen: list[Observation]) -> bool:
    health = health_of(draft, capacity, seen)
    optional = [request for node_set in health.node_sets for request in node_set.added]
    come = {one.record.name for one in seen if one.progress is Progress.READY or one.in_use}
    essential = (r for r in capacity.requests if not r.lost and not any(r is other for other in optional))
    return all(request.name in come for request in essential) and (
        _in_use(draft, capacity) or health.can_start()
    )


def _in_use(draft: Draft, capacity: Capacity) -> bool:
    return capacity is draft.status.capacity and draft.running


def arrived(draft: Draft, capacity: Capacity) -> AcquireResult:
    if not capacity.requests:
        return AcquireResult(
            AcquireState.ARRIVED, Reason.NOTHING_NEEDED, "None of the job's pods needs flex-start capacity."
        )
    reason, message = SOURCES[capacity.terms.source].ready_message(capacity, draft.status.asked or "")
    return AcquireResult(AcquireState.ARRIVED, reason, message)


def _make(draft: Draft, capacity: Capacity, request: Request) -> None:
    # Only what the snapshot showed as granted is observed, so the grant is already on record.
    claim = draft.snapshot.claim
    assert claim is not None
    existing = {(child.kind, child.name) for child in draft.snapshot.children}
    group = draft.group_for(capacity, request)
    bodies = SOURCES[capacity.terms.source].objects(request, group, capacity.terms, claim)
    for body in bodies:
        if (body["kind"], request.name) not in existing:
            draft.creations.append(Create(body, request.name or ""))
    kind, name = bodies[-1]["kind"], bodies[-1]["metadata"]["name"]
    draft.creations.append(
        RecordEvent(draft.workload_reference, f"{kind}Created", f"Created {kind} {name}", routine=True)
    )


def _ask_for(draft: Draft, capacity: Capacity, missing: list[Request]) -> AcquireResult:
    if setback := retries.in_force(draft, capacity):
        message = f"{setback.message} Asking again by {moment(setback.retry_at)}."
        return AcquireResult(AcquireState.BACKING_OFF, setback.reason, message)
    require_active_check(draft)
    ask = _ask_of(draft, capacity, missing)
    if draft.ask:  # A claim has one place in line, and its repair has taken it.
        return _in_line(draft, capacity, ask)
    if exceeded := limit_exceeded(ask, draft.snapshot.key.namespace, draft.snapshot.quota):
        return _over_the_limit(draft, ask, *exceeded)
    if failure := hardware.misplaced(draft, capacity, ask):
        retries.note(draft, capacity, missing[0], failure)
        assert draft.status.setback is not None
        return AcquireResult(
            AcquireState.BACKING_OFF, failure.reason, draft.status.setback.message, requeue=True
        )
    if ask.slots or ask.turns or ask.want:
        draft.ask = ask
        offer = draft.snapshot.offer
        if offer is None or not offer.same_need(ask):
            return _in_line(draft, capacity, ask)
        for request, assets in zip(missing, offer.given, strict=False):
            request.assets = list(assets)

    for request in missing:
        draft.status.grants += 1
        request.granted_at = stamp(draft.now)
        request.name = request_name(draft.workload, draft.snapshot.key.check, draft.status.grants, draft.now)
        request.slots_held = request.slots
    granted = [
        Observation(Progress.UNMADE, request) for request in capacity.requests if not request.provisioned_at
    ]
    return _in_googles_queue(draft, granted)


def _over_the_limit(draft: Draft, ask: Ask, limit: int, why: str) -> AcquireResult:
    message = f"{why} It waits, at no cost in retries, until an admin raises that in the ResizeRequestQuota."
    if limit:
        # Out of the line, where it would keep the slots from every job behind it.
        return AcquireResult(
            AcquireState.IN_LINE, Reason.EXCEEDS_QUOTA, f"{message} Or make the job smaller."
        )
    draft.ask = ask
    return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_SLOT, message)


def _ask_of(draft: Draft, capacity: Capacity, missing: list[Request]) -> Ask:
    # A job keeps its turn through a failed request, but not if the turn is what it was displaced for.
    held = turns_held(draft.status if draft.snapshot.displaced else draft.recorded)
    ask = slots_asked(draft.workload, draft.status, capacity, draft.now, held, draft.arrival)
    want = hardware.want_of(draft, capacity, missing)
    return Ask(ask.rank, (), want=want) if want else ask


def _in_line(draft: Draft, capacity: Capacity, ask: Ask) -> AcquireResult:
    last = f" Last attempt: {draft.status.setback.message}" if draft.status.setback else ""
    if ask.want:
        why = hardware.why_waiting(draft, capacity, ask)
        return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_HARDWARE, why + last)
    # No position and no count of free slots: a change in either would rewrite every waiting job.
    message = (
        f"Waiting in line for {counted(ask.slots, 'slot')} of the {names.RESIZE_QUOTA} quota. This costs the "
        "job no retries, and needs no action. To see the quota: kubectl get resizerequestquota."
    )
    if RENEWAL_TURN in ask.turns and draft.snapshot.quota.max_overlapping_renewals is not None:
        message += " Only so many jobs are renewed at once (maxOverlappingRenewals)."
    if any(turn != RENEWAL_TURN for turn in ask.turns):
        message += " Slices of one shape are assembled for one job at a time."
    return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_SLOT, message + last)


def _in_googles_queue(draft: Draft, outstanding: list[Observation]) -> AcquireResult:
    waited_for = listed([one.record.name or "" for one in outstanding])
    what = "the missing nodes" if all(one.record.cause for one in outstanding) else draft.status.asked
    message = f"Waiting for GKE to provide {what} (request {waited_for})."
    error = draft.snapshot.create_error
    if error and any(
        one.record.name == error.request and one.progress is Progress.UNMADE for one in outstanding
    ):
        failed = f"Cannot create {error.kind} {error.request}, and will keep trying: {error.message}"
        return AcquireResult(AcquireState.REQUESTED, Reason.CREATE_FAILED, failed)
    telling = next((one for one in outstanding if one.detail), outstanding[0])
    fleeting = all(one.progress is Progress.UNMADE for one in outstanding)
    return AcquireResult(
        AcquireState.REQUESTED, telling.reason, f"{message} {telling.detail}".strip(), fleeting
    )


def _with_idle_cost(result: AcquireResult, capacity: Capacity) -> AcquireResult:
    come = [request for request in capacity.requests if request.provisioned_at]
    if not (come and capacity.held_until) or len(come) == len(capacity.requests):
        return result
    if any(request.cause for request in capacity.requests):
        idle = (
            f" The job's other nodes are idle and billed, and are held until {moment(capacity.held_until)}."
        )
        return replace(result, message=result.message + idle)
    since = min(request.provisioned_at for request in come if request.provisioned_at)
    idle = (
        f" {len(come)} of {len(capacity.requests)} requests have come, the first at {moment(since)}. "
        f"Their nodes are idle and billed, and are held until {moment(capacity.held_until)}."
    )
    return replace(result, message=result.message + idle)


def _offer_for_displacement(draft: Draft, capacity: Capacity) -> None:
    """All that the claim waits for would be cancelled, so none of it may have come."""
    status, source = draft.status, SOURCES[capacity.terms.source]
    awaited = [request for each in status.capacities() for request in source.awaited(each)]
    unused = [r for each in status.capacities() if not _in_use(draft, each) for r in each.requests if r.name]
    if awaited and not any(request.provisioned_at for request in unused):
        draft.displaceable = Displaceable(
            rank_of(draft.workload, draft.now, draft.arrival, due_of(draft.workload, status, capacity)),
            max(request.granted_at or draft.now for request in awaited),
            tuple(request.name or "" for request in awaited),
        )
