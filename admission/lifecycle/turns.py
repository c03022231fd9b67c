"""What a claim stands in line for: slots, and turns at what only so many claims may do at once."""

from collections import Counter
from datetime import datetime

from admission.api.capacity import Capacity
from admission.api.claim import ClaimStatus, StallCause
from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.roles import only_a_spare
from admission.api.workload import Workload
from admission.lifecycle.extra import extra_asked
from admission.lifecycle.inputs import has_run
from admission.quota.accelerators import name_of
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import NO_END, OVERDUE, Ask, Rank, Tier


def turns_for(capacity: Capacity, status: ClaimStatus) -> frozenset[str]:
    # One set of slices is assembled at a time per shape, or two jobs could each hold half of the pools.
    turns = {
        f"assembly/{request.shape}"
        for request in capacity.requests
        if request.shape and not capacity.assembled
    }
    return frozenset(turns | {RENEWAL_TURN} if capacity is status.successor else turns)


def turns_held(status: ClaimStatus) -> frozenset[str]:
    return frozenset(
        turn for capacity in status.capacities() if capacity.started for turn in turns_for(capacity, status)
    )


def rank_of(workload: Workload, now: datetime, arrival: int | None, due: datetime | None = None) -> Rank:
    # The Workload's age, not the claim's or the attempt's: nothing that we do can cost a job its place.
    since = workload.metadata.creation_timestamp or now
    return Rank(workload.spec.priority, since, workload.metadata.name, due, arrival or 0)


def due_of(workload: Workload, status: ClaimStatus, capacity: Capacity) -> datetime | None:
    """When the job stops for want of this capacity. Its lead time says only when it begins to ask."""
    if status.growing and capacity is not status.successor:
        return None  # Growth is new demand.
    if status.condition(ConditionType.DEGRADED):
        return OVERDUE
    awaited = [request for request in capacity.requests if not request.provisioned_at]
    if awaited and all(each.pending_addition and only_a_spare(each, capacity) for each in awaited):
        return None  # It can train without them, so they are not worth another job's place.
    if workload.admitted or status.growing:
        ends = (status.expires_at, status.capacity.ends_at if status.capacity else None)
        return min(filter(None, ends), default=NO_END)
    if capacity is status.successor or status.resuming or any(r.cause for r in capacity.requests):
        return OVERDUE
    # A preempted job would otherwise displace the one that it was preempted for.
    preempted = status.stall is not None and status.stall.cause == StallCause.PREEMPTION
    return OVERDUE if has_run(status) and not preempted else None


def slots_asked(
    workload: Workload,
    status: ClaimStatus,
    capacity: Capacity,
    now: datetime,
    held: frozenset[str],
    arrival: int | None = None,
) -> Ask:
    """For all of the capacity that has not been granted. `held` are the turns that the claim has on record."""
    slots: Counter[str] = Counter()
    for request in capacity.requests:
        slots[name_of(request)] += 0 if request.name else request.slots
    # What makes up for a loss keeps the turn that the job had, and waits for none.
    repair = capacity.cause == Reason.CAPACITY_LOST or all(r.name or r.cause for r in capacity.requests)
    turns = frozenset() if repair else turns_for(capacity, status) - held
    rank = rank_of(workload, now, arrival, due_of(workload, status, capacity))
    extra = () if rank.tier is Tier.STOPPED else extra_asked(status, capacity)
    return Ask(rank, tuple(sorted((+slots).items())), turns, extra=extra)
