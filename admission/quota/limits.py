"""The things that claims compete for. Each is a number, so one set of rules shares them all."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from admission.quota.ledger import Holding

RENEWAL_TURN = "renewal"


class Scope(IntEnum):
    """Narrowest first."""

    TURN = 0
    NAMESPACE = 1
    ACCELERATOR = 2
    QUOTA = 3


class Limit(NamedTuple):
    scope: Scope
    name: str = ""


QUOTA = Limit(Scope.QUOTA)
Amounts = Counter[Limit]


def amounts_of(holdings: Iterable[Holding], turns: Iterable[str] = ()) -> Amounts:
    amounts = Counter(Limit(Scope.TURN, turn) for turn in turns)
    for each in holdings:
        if each.slots:
            amounts[Limit(Scope.NAMESPACE, each.namespace)] += each.slots
            amounts[Limit(Scope.ACCELERATOR, each.accelerator)] += each.slots
            amounts[QUOTA] += each.slots
    return amounts
