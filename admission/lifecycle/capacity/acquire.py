"""Get one set of nodes: wait for slots, record the grant, create the requests, and watch them."""

from datetime import datetime

from admission.api.capacity import Capacity, Request
from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.text import moment
from admission.api.workload import CheckState
from admission.lifecycle import operations
from admission.lifecycle.actions import Create, RecordEvent
from admission.lifecycle.capacity import (
    budget,
    hardware,
    holds,
    repair,
    results,
    retries,
    reuse,
    schedule,
    setbacks,
)
from admission.lifecycle.capacity.health import CapacityHealth, health_of
from admission.lifecycle.capacity.observation import Seen, hold_idle_nodes, observe, record
from admission.lifecycle.capacity.planning import require_active_check
from admission.lifecycle.capacity.results import AcquireResult, AcquireState
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.turns import due_of, rank_of, slots_asked, turns_held
from admission.quota.allocator import limit_exceeded
from admission.quota.displacement import Displaceable
from admission.quota.line import Ask
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES


def acquire(
    draft: Draft,
    capacity: Capacity,
    *,
    must_last_until: datetime | None = None,
    ask_from: datetime | None = None,
) -> AcquireResult:
    """Take a capacity that no job runs on one step further.

    Nodes that will be stopped before `must_last_until` are replaced first, as the job's present ones are better.
    """
    if not capacity.started:
        return advance_requests(draft, capacity, Seen(), None, ask_from=ask_from)
    if capacity.used and not capacity.assembled:
        repair.take_back(draft, capacity)
    if draft.refused("Node") and not draft.keeps_its_label:
        operations.bind_without_labels(capacity)
    seen = look(draft, capacity)
    repair.fill_losses_first(capacity)
    for request in seen.unconsumable:
        operations.bind_by_label(draft, capacity, request.pod_sets, always=True)
    health = health_of(draft, capacity, seen)
    due, left = _nodes_to_replace(draft, capacity, seen, health, must_last_until)
    if left:
        repair.leave(capacity, left)
        issues, seen = draft.issues[capacity.generation], look(draft, capacity)
        draft.issues[capacity.generation] = issues
        health = health_of(draft, capacity, seen)
    repair.count_losses(draft, capacity, health)
    repair.make_whole(draft, capacity, health, [each for each in due if each not in left], may_restart=True)
    repair.drop_lost(draft, capacity)
    capacity.assembled = is_assembled(draft, capacity, seen, health) or None
    if not capacity.assembled:
        hold_idle_nodes(draft, capacity)
    draft.wake_by(capacity.held_until)
    if holds.is_overdue(draft, capacity):
        holds.release_idle_nodes(draft, capacity, seen)
        if not capacity.started and (setback := draft.status.setback):
            # The next decision plans one whole set, in place of the parts that this one had.
            return AcquireResult(AcquireState.BACKING_OFF, setback.reason, setback.message, fleeting=True)
    return advance_requests(draft, capacity, seen, health, ask_from=ask_from)


def look(draft: Draft, capacity: Capacity) -> Seen:
    """Observe a capacity, and record what has come, what has failed and which nodes are unhealthy."""
    seen = observe(draft, capacity)
    record(draft, capacity, seen)
    repair.abandon_unhealthy(draft, capacity, seen)
    repair.set_aside_broken_slices(draft, capacity, seen)
    retries.reset_failed_requests(draft, capacity, seen)
    return seen


def advance_requests(
    draft: Draft,
    capacity: Capacity,
    seen: Seen,
    health: CapacityHealth | None,
    *,
    ask_from: datetime | None = None,
) -> AcquireResult:
    """Take each request a step further. A spare's replacement is asked for too, but nothing waits for it."""
    hardware.review_quarantines(draft, capacity)
    listed_now = {request.name for request in capacity.requests}
    observations = [one for one in seen.observations if one.record.name in listed_now]
    for one in observations:
        if one.progress is Progress.UNMADE:
            _create(draft, capacity, one.record)

    in_use = draft.in_use(capacity)
    capacity.assembled = is_assembled(draft, capacity, seen, health) or None
    outstanding = [one for one in observations if not (one.progress is Progress.READY or one.in_use)]
    if outstanding:
        _offer_for_displacement(draft, capacity)
    if missing := [request for request in capacity.requests if not request.name]:
        result = _hold_back(draft, capacity, missing, outstanding, ask_from) or _ask_for(
            draft, capacity, missing
        )
    elif outstanding:
        result = results.in_googles_queue(draft, outstanding)
    elif capacity.assembled or in_use:
        return results.arrived(draft, capacity)
    else:
        result = results.NODES_STARTING
    if result.blocked:
        draft.set_condition(ConditionType.BLOCKED, result.reason, result.message)
    if capacity.assembled and not in_use:
        return results.arrived(draft, capacity)
    return result if in_use else results.with_idle_cost(result, capacity)


def is_assembled(inputs: Inputs, capacity: Capacity, seen: Seen, health: CapacityHealth | None) -> bool:
    """Whether the job can start on it. What only replaces a spare, or nodes that still work, need not have come."""
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    come = {one.record.name for one in seen.observations if one.progress is Progress.READY or one.in_use}
    for request in capacity.requests:
        optional = (
            request.replaces in come if request.replaces else request.pending_addition and divisible(request)
        )
        if not (request.name in come or request.lost or optional):
            return False
    if not (come or inputs.in_use(capacity)):
        return not capacity.requests
    return inputs.in_use(capacity) or (health is not None and health.can_start())


def _nodes_to_replace(
    draft: Draft, capacity: Capacity, seen: Seen, health: CapacityHealth, must_last_until: datetime | None
) -> tuple[list[schedule.Departure], list[schedule.Departure]]:
    """Those that are due for maintenance, and those of them that are left at once."""
    if not seen.planned:
        return [], []
    end = schedule.schedule_of_end(draft, capacity) if capacity.renewing else None
    ahead = schedule.nodes_to_leave(draft, capacity, seen, end.due if end else None)
    draft.wake_by(*(at for each in ahead for at in (each.schedule.due, each.schedule.last_notice)))
    forced = [
        each
        for each in ahead
        if draft.reached(each.schedule.last_notice)
        or (must_last_until and each.schedule.end < must_last_until)
    ]
    due = schedule.due_together(ahead, draft.now) if capacity.used and draft.may_restart(capacity) else []
    due = [*forced, *(each for each in due if each not in forced)]
    if draft.entry and draft.entry.state is CheckState.READY and not draft.running:
        return due, []  # Kueue may admit the job on them at any moment.
    # A replacement may yet have to stand in for a slice that is in doubt.
    doubt = any(one.record.whole and one.progress is Progress.ARRIVING for one in seen.observations)
    covered = [] if doubt else repair.covered(capacity, seen, health, due)
    spare = all(each in covered for each in forced)
    return due, covered if spare else forced


def _create(draft: Draft, capacity: Capacity, request: Request) -> None:
    claim = draft.snapshot.claim
    if claim is None:
        return  # An elastic job's new claim has inherited the grant, and must be stored first, to own the request.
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


def _hold_back(
    draft: Draft,
    capacity: Capacity,
    missing: list[Request],
    outstanding: list[Observation],
    ask_from: datetime | None,
) -> AcquireResult | None:
    """Keep these requests from asking for slots, if anything calls for that, and return why."""
    spare = capacity is draft.status.capacity and capacity.terms.spare_nodes and not draft.status.handover
    if draft.has_won and not (draft.may_pause or spare or draft.status.pods_paused):
        message = (
            "Only a requeue can move this job, and MultiKueue then takes it from this cluster. So no nodes are "
            "bought for it here, and it races in all regions again when it has to stop."
        )
        return AcquireResult(AcquireState.IN_LINE, Reason.RACES_AGAIN, message)
    if rivals := _asked_for_in_its_place(draft, capacity):
        return results.in_googles_queue(draft, [Observation(Progress.QUEUED, each) for each in rivals])
    if setback := setbacks.active_setback(draft, capacity):
        draft.wake_by(setback.retry_at)
        message = f"{setback.message} Asking again by {moment(setback.retry_at)}."
        blocked = bool(setback.needs_admin) or setback.reason == Reason.CREATE_FAILED
        return AcquireResult(AcquireState.BACKING_OFF, setback.reason, message, blocked=blocked)
    setbacks.end_backoff(draft, capacity)
    if ask_from and draft.wait_until(ask_from):
        message = (
            f"The job's queue is held, so others are asked for when the Hold ends, or at {moment(ask_from)}."
        )
        return AcquireResult(AcquireState.IN_LINE, Reason.QUEUE_HELD, message)
    last = setbacks.latest(draft.status, capacity)
    if (
        last
        and last.reason == Reason.HOLD_EXPIRED
        and any(not one.record.provisioned_at for one in outstanding)
    ):
        return results.in_googles_queue(draft, outstanding)  # What came early once would stand idle again.
    needs_labels = any(r.shared_label for r in missing) and (
        len(capacity.requests) > 1 or draft.keeps_its_label
    )
    if draft.stop_is_refused or (needs_labels and draft.refused("Node")):
        message = "The job could not be started on new nodes, so none are bought."
        return AcquireResult(AcquireState.IN_LINE, Reason.WRITE_REFUSED, message)
    if why := budget.hold_back_purchase(draft):
        return AcquireResult(AcquireState.BACKING_OFF, Reason.NO_PROGRESS, why, blocked=True)
    return reuse.hold_back_request(draft, capacity)


def _asked_for_in_its_place(inputs: Inputs, capacity: Capacity) -> list[Request]:
    """Repairing a set that has nothing left would only repeat its successor's requests, and displace others."""
    successor = inputs.status.successor
    if successor is None or capacity is successor or not all(each.name for each in successor.requests):
        return []
    if any(each.name and each.room and not each.lost for each in capacity.requests):
        return []
    return [each for each in successor.requests if not each.whole]


def _ask_for(draft: Draft, capacity: Capacity, missing: list[Request]) -> AcquireResult:
    require_active_check(draft)
    ask = _ask_of(draft, capacity, missing)
    # A claim has one place in line. Its repair keeps that, but growth that still waits gives it to the renewal.
    growth_waits = draft.ask and draft.ask.rank.due is None and draft.status.grants == draft.recorded.grants
    if draft.ask and not growth_waits:
        return results.in_line(draft, capacity, ask)
    if exceeded := limit_exceeded(ask, draft.snapshot.key.namespace, draft.snapshot.quota):
        limit, why = exceeded
        if (
            not limit
        ):  # Otherwise it stays out of the line, where it would keep the slots from every job behind it.
            _join_line(draft, ask, Reason.WAITING_FOR_SLOT)
        return results.over_the_limit(limit, why)
    if failure := hardware.misplaced(draft, capacity, ask):
        retries.record_failure(draft, capacity, missing[0], failure)
        assert draft.status.setback is not None
        return AcquireResult(
            AcquireState.BACKING_OFF, failure.reason, draft.status.setback.message, requeue=True
        )
    if ask.slots or ask.turns or ask.want or ask.extra:
        offer = draft.snapshot.offer
        if offer is None or not offer.same_need(ask):
            result = results.in_line(draft, capacity, ask)
            _join_line(draft, ask, result.reason)
            return result
        draft.ask = ask
        for request, assets in zip(missing, offer.given, strict=False):
            request.assets = list(assets)
    reuse.lengthen_for_like_jobs(draft, capacity)
    operations.grant(draft, missing)
    granted = [Observation(Progress.UNMADE, r) for r in capacity.requests if not (r.provisioned_at or r.lost)]
    return results.in_googles_queue(draft, granted)


def _join_line(draft: Draft, ask: Ask, reason: str) -> None:
    draft.ask = ask
    draft.set_condition(ConditionType.IN_LINE, reason)


def _ask_of(inputs: Inputs, capacity: Capacity, missing: list[Request]) -> Ask:
    # A job keeps its turn through a failed request, but not if the turn is what it was displaced for.
    held = turns_held(inputs.status if inputs.snapshot.displaced else inputs.recorded)
    ask = slots_asked(inputs.workload, inputs.status, capacity, inputs.now, held, inputs.arrival)
    want = hardware.want_of(inputs, capacity, missing)
    return Ask(ask.rank, (), want=want) if want else ask


def _offer_for_displacement(draft: Draft, capacity: Capacity) -> None:
    """All that the claim waits for would be cancelled, so none of it may have come."""
    status, source = draft.status, SOURCES[capacity.terms.source]
    awaited = [request for each in status.capacities() for request in source.awaited(each)]
    unused = [r for each in status.capacities() if not draft.in_use(each) for r in each.requests if r.name]
    if awaited and not any(request.provisioned_at for request in unused):
        draft.displaceable = Displaceable(
            rank_of(draft.workload, draft.now, draft.arrival, due_of(draft.workload, status, capacity)),
            max(request.granted_at or draft.now for request in awaited),
            tuple(request.name or "" for request in awaited),
            protected=bool(status.displacements),
        )
