"""What a claim stands in line for: slots, and turns at what only so many claims may do at once."""

from collections import Counter
from datetime import datetime

from admission.api.claim import Capacity, ClaimStatus, Reason
from admission.api.workload import Workload
from admission.quota.allocator import RENEWAL_TURN
from admission.quota.line import Ask, Rank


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


def rank_of(workload: Workload, now: datetime, *, renewal: bool = False) -> Rank:
    # The Workload's age, not the claim's or the attempt's: nothing that we do can cost a job its place.
    return Rank(
        workload.spec.priority, workload.metadata.creation_timestamp or now, workload.metadata.name, renewal
    )


def slots_asked(
    workload: Workload, status: ClaimStatus, capacity: Capacity, now: datetime, held: frozenset[str]
) -> Ask:
    """For all of the capacity that has not been granted. `held` are the turns that the claim has on record."""
    slots: Counter[str] = Counter()
    for request in capacity.requests:
        slots[request.accelerator] += 0 if request.name else request.slots
    ran = workload.admitted or capacity is status.successor or bool(status.resuming)
    # What makes up for a loss keeps the turn that the job had, and waits for none.
    repair = capacity.cause == Reason.CAPACITY_LOST or all(r.name or r.cause for r in capacity.requests)
    turns = frozenset() if repair else turns_for(capacity, status) - held
    return Ask(rank_of(workload, now, renewal=ran), tuple(sorted((+slots).items())), turns)
