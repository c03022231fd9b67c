"""Places in line, which are never stored. Pure.

The controller's own allocator is given room for everyone, and the order of its offers is the line.
"""

import sys
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from admission.api.claim import Capacity, CapacityClaim, Reason
from admission.api.quota import Cap
from admission.cli.common.visible import VisibleObjects
from admission.lifecycle.allocation import key_of
from admission.lifecycle.turns import slots_asked, turns_held
from admission.quota.line import Ask, ClaimKey


class Obstacle(StrEnum):
    CAP = "cap"
    """On its namespace or its accelerator."""
    TURN = "turn"
    """At renewing, or at assembling slices of one shape."""


@dataclass(frozen=True)
class Place:
    position: int
    ask: Ask
    behind: Obstacle | None
    """What has to make room for it, besides the limit."""


def awaited(claim: CapacityClaim) -> Capacity | None:
    """The nodes for which a claim stands in line."""
    status = claim.status
    capacity = status.successor or status.capacity
    if capacity is None or all(request.name for request in capacity.requests):
        return None
    # Once a stop is announced the reason speaks of that, while the successor still waits.
    announced = (
        status.successor and status.handover and not (status.handover.stopping_since or status.setback)
    )
    return capacity if status.reason == Reason.WAITING_FOR_SLOT or announced else None


def places(visible: VisibleObjects, now: datetime) -> dict[ClaimKey, Place]:
    """In the order that slots would be granted, if nobody else came and no slot were freed meanwhile."""
    allocator = visible.allocation(now).allocator
    allocator.refusal = None
    asks = {
        key_of(claim): slots_asked(
            workload, claim.status, capacity, now, turns_held(claim.status), claim.spec.arrival
        )
        for claim in visible.claims
        if (capacity := awaited(claim)) and (workload := visible.workloads.get(claim.spec.workload.uid))
    }
    found: dict[ClaimKey, Place] = {}

    def serve(behind: Obstacle | None, **lifted: object) -> None:
        allocator.configure(allocator.quota.model_copy(update=lifted))
        for key in allocator.allocate(now):
            found[key] = Place(len(found) + 1, asks[key], behind)

    for key, ask in asks.items():
        allocator.ask(key, ask)
    serve(None, limit=sys.maxsize)
    serve(Obstacle.CAP, per_namespace=Cap(), per_accelerator=Cap())
    for key in asks.keys() - found.keys():
        allocator.ask(key, replace(asks[key], turns=frozenset()))
    serve(Obstacle.TURN)
    return found
