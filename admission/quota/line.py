"""The line for slots: by when a job is due, then priority, then the namespace that holds fewest, then age.

The third key changes with every grant, so one sorted list would have to be sorted again each time.
Instead each namespace has lanes, in which it is constant, and only the heads of lanes are ranked against
each other. A grant then re-ranks one namespace's heads, in O(log n).
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from sortedcontainers import SortedList

from admission.quota.limits import Extra

OVERDUE = datetime.min.replace(tzinfo=UTC)
NO_END = datetime.max.replace(tzinfo=UTC)
# Of one namespace, ranked at a time. A tenant who makes up a thousand accelerator types then delays only itself.
_MOST_LANES = 32


class ClaimKey(NamedTuple):
    namespace: str
    workload_uid: str
    check: str


class Tier(IntEnum):
    STOPPED = 0
    RUNNING = 1
    NEW = 2


_Order = tuple[Tier, datetime, int, datetime, int, str]


@dataclass(frozen=True, slots=True)
class Rank:
    priority: int
    since: datetime
    name: str = ""
    due: datetime | None = None
    """When the job stops for want of what it asks. OVERDUE if it has stopped, and None for a new job."""
    arrival: int = 0
    """Orders the jobs of one second."""

    @property
    def renewal(self) -> bool:
        return self.due is not None

    @property
    def tier(self) -> Tier:
        return Tier.NEW if self.due is None else Tier.STOPPED if self.due == OVERDUE else Tier.RUNNING

    @property
    def order(self) -> _Order:
        return self.tier, self.due or NO_END, -self.priority, self.since, self.arrival, self.name


Assets = tuple[tuple[str, ...], ...]
"""For each request of an ask, the partitions or the instance group that it is given."""


@dataclass(frozen=True, slots=True)
class Ask:
    """All the slots that a claim needs now. It gets all or none."""

    rank: Rank
    by_accelerator: tuple[tuple[str, int], ...]
    turns: frozenset[str] = frozenset()
    """Things besides slots that only so many claims may do at once."""
    want: Hashable = None
    """What hardware would do, in terms that only the source understands. Such an ask needs no slots."""
    given: Assets = ()
    """In an offer, the answer to the want."""
    extra: Extra = ()

    @property
    def slots(self) -> int:
        return sum(slots for _, slots in self.by_accelerator)

    def same_need(self, other: "Ask") -> bool:
        return _lane_of(self)[1:] == _lane_of(other)[1:] and self.want == other.want


class Verdict(Enum):
    SERVE = auto()
    NAMESPACE_WAITS = auto()
    LANE_WAITS = auto()
    TIER_WAITS = auto()


_Lane = tuple[Tier, tuple[tuple[str, int], ...], frozenset[str], Extra]
"""Asks for the same things. When one must wait, so must those behind it."""
_Place = tuple[Tier, datetime, int, datetime, int, str, ClaimKey]
_Head = tuple[datetime, int, int, datetime, int, str, ClaimKey]


def _lane_of(ask: Ask) -> _Lane:
    return ask.rank.tier, ask.by_accelerator, ask.turns, ask.extra


def _place_of(key: ClaimKey, ask: Ask) -> _Place:
    return (*ask.rank.order, key)


class Line:
    def __init__(self, held_by: Callable[[str], int]) -> None:
        self._held_by = held_by
        self._asks: dict[ClaimKey, Ask] = {}
        self._gathering: set[ClaimKey] = set()
        self._lanes: dict[str, dict[_Lane, SortedList[_Place]]] = {}
        self._heads: dict[_Lane, SortedList[_Head]] = defaultdict(SortedList)
        self._ranked: dict[str, list[tuple[_Lane, _Head]]] = {}
        self._stale: set[str] = set()

    def __len__(self) -> int:
        return len(self._asks)

    def __iter__(self) -> Iterator[ClaimKey]:
        return iter(self._asks)

    def put(self, key: ClaimKey, ask: Ask | None) -> None:
        """Join the line, change an ask, or with None leave."""
        old = self._asks.get(key)
        if old == ask:
            return
        lanes = self._lanes.setdefault(key.namespace, {})
        if old:
            del self._asks[key]
            self._gathering.discard(key)
            lanes[_lane_of(old)].remove(_place_of(key, old))
            if not lanes[_lane_of(old)]:
                del lanes[_lane_of(old)]
        if ask:
            self._asks[key] = ask
            if _lane_of(ask) not in lanes:
                lanes[_lane_of(ask)] = SortedList()
            lanes[_lane_of(ask)].add(_place_of(key, ask))
        if not lanes:
            del self._lanes[key.namespace]
        self.rerank(key.namespace)

    def gather_for(self, key: ClaimKey) -> None:
        """A job that needs several slots has come first, and stays ahead of its equals until it has them.

        Otherwise each slot freed by another namespace would put that namespace ahead again.
        """
        if self._asks[key].slots > 1 and key not in self._gathering:
            self._gathering.add(key)
            self.rerank(key.namespace)

    def rerank(self, namespace: str) -> None:
        """Call when what a namespace holds has changed."""
        self._stale.add(namespace)

    def first(
        self, judge: Callable[[ClaimKey, Ask], Verdict], ahead_until: Callable[[], datetime]
    ) -> tuple[ClaimKey, Ask] | None:
        """Find the first that `judge` would serve. It is shown only those for which no earlier verdict speaks.

        Running jobs that are due after `ahead_until` go behind new ones.
        """
        while self._stale:
            self._rank_heads(self._stale.pop())
        if not self._heads:
            return None
        fronts: dict[Tier, list[tuple[_Head, int, SortedList[_Head]]]] = {tier: [] for tier in Tier}
        for lane, heads in self._heads.items():
            heapq.heappush(fronts[lane[0]], (heads[0], 0, heads))
        for tier, latest in (
            (Tier.STOPPED, NO_END),
            (Tier.RUNNING, ahead_until() if fronts[Tier.RUNNING] and fronts[Tier.NEW] else NO_END),
            (Tier.NEW, NO_END),
            (Tier.RUNNING, NO_END),
        ):
            front = fronts[tier]
            while front and front[0][0][0] <= latest:
                head, index, heads = heapq.heappop(front)
                key = head[-1]
                verdict = judge(key, self._asks[key])
                if verdict is Verdict.SERVE:
                    return key, self._asks[key]
                if verdict is Verdict.TIER_WAITS:
                    break
                if verdict is Verdict.NAMESPACE_WAITS and index + 1 < len(heads):
                    heapq.heappush(front, (heads[index + 1], index + 1, heads))
        return None

    def next_due(self, after: datetime) -> datetime | None:
        """Find the earliest time after this one at which a running job that heads a lane is due."""
        running = (heads for lane, heads in self._heads.items() if lane[0] is Tier.RUNNING)
        dues = (next((head[0] for head in heads if head[0] > after), NO_END) for heads in running)
        return min((due for due in dues if due != NO_END), default=None)

    def _rank_heads(self, namespace: str) -> None:
        for lane, head in self._ranked.pop(namespace, ()):
            self._heads[lane].remove(head)
            if not self._heads[lane]:
                del self._heads[lane]
        held = self._held_by(namespace)
        firsts = ((places[0], lane) for lane, places in self._lanes.get(namespace, {}).items())
        for (_, due, priority, since, arrival, name, key), lane in heapq.nsmallest(_MOST_LANES, firsts):
            head = (due, priority, -1 if key in self._gathering else held, since, arrival, name, key)
            self._heads[lane].add(head)
            self._ranked.setdefault(namespace, []).append((lane, head))
