"""The things that claims compete for. Each is a number, so one set of rules shares them all."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from admission.api.quota import QuotaSpec
from admission.quota.accelerators import without_selectors
from admission.quota.ledger import Holding

RENEWAL_TURN = "renewal"


class Scope(IntEnum):
    """Narrowest first."""

    TURN = 0
    EXTRA = 1
    """Accelerators of one type beyond Kueue's quota."""
    NAMESPACE = 2
    ACCELERATOR = 3
    QUOTA = 4


class Limit(NamedTuple):
    scope: Scope
    name: str = ""


QUOTA = Limit(Scope.QUOTA)
Amounts = Counter[Limit]
Extra = tuple[tuple[str, int], ...]
"""GPUs or TPU chips beyond Kueue's quota, by type."""


class Shortage(NamedTuple):
    """A limit that has too little room for an ask."""

    limit: Limit
    setting: str
    """The field of the ResizeRequestQuota's spec that sets it, such as perNamespace.default. Empty if none does."""
    size: int
    used: int
    needed: int


def setting_of(limit: Limit, quota: QuotaSpec) -> str:
    """Name the field of the spec that sets a limit."""
    match limit.scope:
        case Scope.QUOTA:
            return "limit"
        case Scope.TURN:
            return "maxOverlappingRenewals" if limit.name == RENEWAL_TURN else ""
        case Scope.EXTRA:
            field, cap = "extraAccelerators", quota.extra_accelerators
        case Scope.NAMESPACE:
            field, cap = "perNamespace", quota.per_namespace
        case Scope.ACCELERATOR:
            field, cap = "perAccelerator", quota.per_accelerator
    name = without_selectors(limit.name)
    if name in cap.overrides:
        return f"{field}.overrides.{name}"
    return "" if cap.default is None else f"{field}.default"


def amounts_of(holdings: Iterable[Holding], turns: Iterable[str] = (), extra: Extra = ()) -> Amounts:
    amounts = Counter(Limit(Scope.TURN, turn) for turn in turns)
    for name, accelerators in extra:
        amounts[Limit(Scope.EXTRA, name)] += accelerators
    for each in holdings:
        if each.slots:
            amounts[Limit(Scope.NAMESPACE, each.namespace)] += each.slots
            amounts[Limit(Scope.ACCELERATOR, each.accelerator)] += each.slots
            amounts[QUOTA] += each.slots
    return amounts
