"""Places in line, which are never stored. Pure.

The controller's own allocator is given room for everyone, and the order of its offers is the line.
"""

import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from admission.api.base import Model
from admission.api.claim import Capacity, CapacityClaim
from admission.api.quota import Cap
from admission.api.roles import Role
from admission.api.text import counted
from admission.cli.common.visible import VisibleObjects
from admission.lifecycle.allocation import key_of
from admission.lifecycle.turns import slots_asked, turns_held
from admission.quota.accelerators import without_selectors
from admission.quota.allocator import Allocator
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import Ask, ClaimKey
from admission.views.parts import RequestState, requests_of, waits_for_hardware


class Obstacle(StrEnum):
    CAP = "cap"
    """On its namespace or its accelerator."""
    TURN = "turn"
    """At renewing, or at assembling slices of one shape."""


class CapInTheWay(Model):
    field: str
    """Of the ResizeRequestQuota's spec."""
    name: str | None = None
    """The namespace or the accelerator."""
    limit: int

    def __str__(self) -> str:
        if self.name is None:
            return f"the cap of {counted(self.limit, 'renewal')} at once ({self.field})"
        return f"the cap of {counted(self.limit, 'slot')} for {self.name} ({self.field})"


@dataclass(frozen=True)
class Place:
    position: int
    ask: Ask
    behind: Obstacle | None
    """What has to make room for it, besides the limit."""
    cap: CapInTheWay | None = None


def awaited(claim: CapacityClaim) -> Capacity | None:
    """The nodes for which a claim stands in line. It has one place, which a repair takes before a successor."""
    status = claim.status
    first = next((each for each in requests_of(status) if each.state is RequestState.IN_LINE), None)
    # Hardware is handed out by another allocator, and a wait for it has no position.
    if first is None or waits_for_hardware(status):
        return None
    return status.successor if first.role is Role.SUCCESSOR else status.capacity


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
    quota, found = allocator.quota, dict[ClaimKey, Place]()

    def serve(behind: Obstacle | None, **lifted: object) -> None:
        allocator.configure(allocator.quota.model_copy(update=lifted))
        for key in allocator.allocate(now):
            found[key] = Place(len(found) + 1, asks[key], behind, caps.get(key) if behind else None)

    for key, ask in asks.items():
        allocator.ask(key, ask)
    caps: dict[ClaimKey, CapInTheWay | None] = {}
    serve(None, limit=sys.maxsize)
    caps |= {key: _cap_on(key, asks[key], allocator) for key in asks.keys() - found.keys()}
    serve(Obstacle.CAP, per_namespace=Cap(), per_accelerator=Cap(), extra_accelerators=Cap())
    for key in asks.keys() - found.keys():
        allocator.ask(key, replace(asks[key], turns=frozenset()))
        most = quota.max_overlapping_renewals if RENEWAL_TURN in asks[key].turns else None
        caps[key] = None if most is None else CapInTheWay(field="maxOverlappingRenewals", limit=most)
    serve(Obstacle.TURN)
    if visible.confined_to and _has_free_slots(visible, now):
        # Other namespaces' requests cannot be seen, but what keeps a job from a free slot must be a cap.
        allocator.configure(quota)
        for key, place in found.items():
            if not place.behind and (cap := _cap_on(key, place.ask, allocator, among=("perAccelerator",))):
                found[key] = replace(place, behind=Obstacle.CAP, cap=cap)
    return found


def _cap_on(
    key: ClaimKey, ask: Ask, allocator: Allocator, among: Collection[str] = ("perNamespace", "perAccelerator")
) -> CapInTheWay | None:
    """Returns the cap that leaves an ask the least room."""
    quota, ledger = allocator.quota, allocator.ledger
    namespace = key.namespace
    caps = [("perNamespace", namespace, quota.per_namespace, ledger.by_namespace[namespace] + ask.slots)]
    for asked, slots in ask.by_accelerator:
        name = without_selectors(ledger.types.resolve(namespace, asked))
        caps.append(("perAccelerator", name, quota.per_accelerator, ledger.by_accelerator[name] + slots))
    rooms = [
        (limit - wanted, CapInTheWay(field=field, name=name, limit=limit))
        for field, name, cap, wanted in caps
        if field in among and (limit := cap.of(name)) is not None
    ]
    return min(rooms, key=lambda each: each[0])[1] if rooms else None


def _has_free_slots(visible: VisibleObjects, now: datetime) -> bool:
    status = visible.quota.status if visible.quota else None
    if status is None or (status.refusal and status.refusal.paused_until > now):
        return False
    return status.used.ours + status.used.others < status.effective_limit
