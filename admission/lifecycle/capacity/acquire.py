"""Getting one set of nodes: plan, wait for slots, record the grant, request, watch."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

from admission.api import names
from admission.api.claim import Capacity, Reason, Request, Terms
from admission.api.text import counted, listed, moment
from admission.api.times import after, stamp
from admission.demand.errors import BlockedError, RejectedError
from admission.demand.groups import groups_of, placement_of
from admission.demand.settings import sized_to_work_left
from admission.lifecycle.actions import Create, RecordEvent
from admission.lifecycle.capacity import hardware, retries
from admission.lifecycle.draft import Draft
from admission.lifecycle.naming import request_name, shared_label
from admission.lifecycle.turns import slots_asked, turns_held
from admission.quota.allocator import RENEWAL_TURN, Displaceable, why_never
from admission.quota.line import Ask
from admission.sources.protocol import Observation, Progress, SourceContext
from admission.sources.registry import SOURCES

_RESIZE_EVERY_SECONDS = 600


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


def plan(draft: Draft, generation: int, *, for_work_left: bool = False) -> Capacity:
    """What the job needs by today's policy. Worked out afresh until the first slot is granted."""
    _require_active_check(draft)
    snapshot, policy, workload = draft.snapshot, draft.policy, draft.workload
    source = SOURCES[policy.source]
    on_flavors = snapshot.queue.flavors_under(snapshot.key.check) if snapshot.queue else ()
    groups = groups_of(draft.members, policy, on_flavors)
    left = workload.execution_seconds_left(draft.now)
    settings = sized_to_work_left(draft.settings, left, policy) if for_work_left else draft.settings
    terms = source.terms(policy, settings, left)
    if (earlier := draft.recorded.successor) and workload.admitted and _nearly(earlier.terms, terms):
        terms = earlier.terms
    draft.status.asked = source.summary(groups, terms)
    requests = source.plan(groups, terms, policy, snapshot.quota)
    source.validate(workload, requests)
    sharing = Counter(tuple(request.pod_sets) for request in requests)
    for request in requests:
        if sharing[tuple(request.pod_sets)] > 1:
            request.shared_label = shared_label(workload, snapshot.key.check, generation, request.pod_sets)
    return Capacity(generation=generation, terms=terms, requests=requests, placement=placement_of(groups))


def observe(draft: Draft, capacity: Capacity, *, record: bool = True) -> list[Observation]:
    """Look at every granted request, and bring its record up to date."""
    status, source = draft.status, SOURCES[capacity.terms.source]
    in_use = capacity is status.capacity and draft.workload.admitted
    replaces = capacity is status.successor or bool(status.resuming)
    held = not in_use and source.needs_hold(capacity, replaces=replaces)
    context = SourceContext(
        draft.workload,
        capacity.terms,
        draft.policy,
        draft.snapshot.cluster,
        draft.now,
        in_use,
        held,
        replaces,
        draft.snapshot.claim,
    )
    seen = []
    for index, request in enumerate(capacity.requests):
        if not request.name:
            continue
        seen.append(one := source.observe(request, context))
        if one.look_again:
            draft.reached(one.look_again)
        if record:
            capacity.requests[index] = one.record
            draft.creations += [Create(body, request.name) for body in one.repairs]
    if record and held and capacity.held_until is None and any(one.record.provisioned_at for one in seen):
        capacity.held_until = after(draft.now, draft.policy.hold_seconds)
    return seen


def acquire(draft: Draft, capacity: Capacity) -> AcquireResult:
    seen = retries.absorb(draft, capacity, observe(draft, capacity))
    hardware.review_quarantines(draft, capacity)
    for observation in seen:
        if observation.progress is Progress.UNMADE:
            _make(draft, capacity, observation.record)

    missing = [request for request in capacity.requests if not request.name]
    outstanding = [one for one in seen if one.progress is not Progress.READY]
    capacity.assembled = None if missing or outstanding else True
    if missing:
        return _with_idle_cost(_ask_for(draft, capacity, missing), capacity)
    if outstanding:
        _offer_for_displacement(draft, capacity)
        return _with_idle_cost(_in_googles_queue(draft, outstanding), capacity)
    return arrived(draft, capacity)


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
    if setback := retries.in_force(draft):
        return AcquireResult(
            AcquireState.BACKING_OFF,
            setback.reason,
            f"{setback.message} Asking again by {moment(setback.retry_at)}.",
        )
    _require_active_check(draft)
    ask = _ask_of(draft, capacity, missing)
    if why := why_never(ask, draft.snapshot.key.namespace, draft.snapshot.quota):
        raise RejectedError(
            Reason.EXCEEDS_QUOTA,
            f"{why} Make the job smaller, or ask an admin to edit the ResizeRequestQuota.",
        )
    if failure := hardware.misplaced(draft, capacity, ask):
        retries.note(draft, missing[0], failure)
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
    granted = [Observation(Progress.UNMADE, request) for request in capacity.requests]
    return _in_googles_queue(draft, granted)


def _ask_of(draft: Draft, capacity: Capacity, missing: list[Request]) -> Ask:
    ask = slots_asked(draft.workload, draft.status, capacity, draft.now, turns_held(draft.recorded))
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
    if RENEWAL_TURN in ask.turns:
        message += " Only so many jobs are renewed at once (maxOverlappingRenewals)."
    if any(turn != RENEWAL_TURN for turn in ask.turns):
        message += " Slices of one shape are assembled for one job at a time."
    return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_SLOT, message + last)


def _in_googles_queue(draft: Draft, outstanding: list[Observation]) -> AcquireResult:
    waited_for = listed([one.record.name or "" for one in outstanding])
    message = f"Waiting for GKE to provide {draft.status.asked} (request {waited_for})."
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
    since = min(request.provisioned_at for request in come if request.provisioned_at)
    idle = (
        f" {len(come)} of {len(capacity.requests)} requests have come, the first at {moment(since)}. "
        f"Their nodes are idle and billed, and are held until {moment(capacity.held_until)}."
    )
    return replace(result, message=result.message + idle)


def _nearly(earlier: Terms, terms: Terms) -> bool:
    """The work left shrinks by the second, and a successor that waits in line must not be rewritten for that."""
    drift = (earlier.run_duration_seconds or 0) - (terms.run_duration_seconds or 0)
    unsized = [
        t.model_dump(exclude={"run_duration_seconds": True, "parameters": {names.RUN_DURATION_PARAMETER}})
        for t in (earlier, terms)
    ]
    return 0 <= drift < _RESIZE_EVERY_SECONDS and unsized[0] == unsized[1]


def _offer_for_displacement(draft: Draft, capacity: Capacity) -> None:
    renewal = capacity is draft.status.successor or draft.status.resuming
    if not renewal and len(SOURCES[capacity.terms.source].awaited(capacity)) == len(capacity.requests):
        newest = max(request.granted_at or draft.now for request in capacity.requests)
        draft.displaceable = Displaceable(draft.workload.spec.priority, newest)


def _require_active_check(draft: Draft) -> None:
    configuration = draft.snapshot.configuration
    if configuration and configuration.problem:
        raise BlockedError(
            Reason.CHECK_INACTIVE,
            f"AdmissionCheck {draft.snapshot.key.check} is inactive, which an admin must mend: {configuration.problem}",
        )
