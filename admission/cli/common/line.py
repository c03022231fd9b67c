"""Places in line, which are never stored. Pure.

The controller's own allocator is given room for everyone, and the order of its offers is the line.
"""

import sys
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Self

from admission.api.base import Model
from admission.api.capacity import Capacity
from admission.api.claim import CapacityClaim
from admission.api.quota import Cap, QuotaSpec
from admission.api.roles import Role
from admission.api.text import counted
from admission.cli.common.visible import VisibleObjects
from admission.lifecycle.allocation import key_of
from admission.lifecycle.turns import slots_asked, turns_held
from admission.quota.accelerators import awaits_report
from admission.quota.limits import Limit, Scope, setting_of
from admission.quota.line import Ask, ClaimKey
from admission.views.parts import RequestState, requests_of, waits_for_hardware


class Obstacle(StrEnum):
    CAP = "cap"
    """On its namespace or its accelerator."""
    TURN = "turn"
    """At renewing, or at assembling slices of one shape."""


class CapInTheWay(Model):
    setting: str
    """Of the ResizeRequestQuota's spec, such as perNamespace.default."""
    limit: int
    description: str

    @classmethod
    def of(cls, limit: Limit, setting: str, size: int) -> Self:
        match limit.scope:
            case Scope.TURN:
                amount = f"{counted(size, 'renewal')} at once"
            case Scope.EXTRA:
                amount = f"{size} {limit.name} in successors and spares"
            case _:
                amount = f"{counted(size, 'slot')} for {limit.name}"
        return cls(setting=setting, limit=size, description=f"the cap of {amount} ({setting})")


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
    found: dict[ClaimKey, Place] = {}

    def serve(behind: Obstacle | None, **lifted: object) -> None:
        # What is short before a limit is lifted is what held back those who are served after it.
        short = {
            key: allocator.shortage_of(key, asks[key], now) for key in asks.keys() - found.keys() if behind
        }
        allocator.configure(allocator.quota.model_copy(update=lifted))
        for key in allocator.allocate(now):
            lack = short.get(key)
            cap = CapInTheWay.of(lack.limit, lack.setting, lack.size) if lack and lack.setting else None
            found[key] = Place(len(found) + 1, asks[key], behind, cap)

    for key, ask in asks.items():
        allocator.ask(key, ask)
    serve(None, limit=sys.maxsize)
    serve(Obstacle.CAP, per_namespace=Cap(), per_accelerator=Cap(), extra_accelerators=Cap())
    for key in asks.keys() - found.keys():
        allocator.ask(key, replace(asks[key], turns=frozenset()))
    serve(Obstacle.TURN)
    if visible.quota and visible.confined_to and _has_free_slots(visible, now):
        # Other namespaces' requests cannot be seen, but what keeps a job from a free slot must be a cap.
        for key, place in found.items():
            if not place.behind and (cap := _accelerator_cap(place.ask, visible.quota.spec)):
                found[key] = replace(place, behind=Obstacle.CAP, cap=cap)
    return found


def _accelerator_cap(ask: Ask, quota: QuotaSpec) -> CapInTheWay | None:
    for name, _ in ask.by_accelerator:
        if not awaits_report(name) and (size := quota.per_accelerator.of(name)) is not None:
            limit = Limit(Scope.ACCELERATOR, name)
            return CapInTheWay.of(limit, setting_of(limit, quota), size)
    return None


def _has_free_slots(visible: VisibleObjects, now: datetime) -> bool:
    status = visible.quota.status if visible.quota else None
    if status is None or (status.refusal and status.refusal.paused_until > now):
        return False
    return status.used.ours + status.used.others < status.effective_limit
