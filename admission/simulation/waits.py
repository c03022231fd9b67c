"""How long Google takes to provide nodes: by a generator, or by a trace."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log
from operator import attrgetter
from random import Random
from typing import NamedTuple

from admission.simulation.agenda import DAY, HOUR

Waits = Callable[[int, int], float]
"""From the second at which a request is made and its number of nodes, to the seconds that it waits."""

WaitModel = Callable[[str], Waits]
"""From a seed to one history of capacity, which every job and strategy of a run then shares."""


@dataclass(frozen=True)
class Quantiles:
    """A distribution of durations, whose logarithm is interpolated between the given points."""

    hours: Sequence[float]
    shares: Sequence[float] = (0, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 1)

    def draw(self, random: Random) -> float:
        share = random.random()
        above = bisect_right(self.shares, share)
        low, high = self.hours[above - 1], self.hours[above]
        between = (share - self.shares[above - 1]) / (self.shares[above] - self.shares[above - 1])
        return float(HOUR * low * (high / low) ** between)


class Spells(NamedTuple):
    outage: Quantiles
    available: Quantiles


# Of V100 spot instances on AWS in 2023, from the traces of "Can't Be Late" (Wu et al., NSDI 2024).
ONE_NODE = Spells(
    Quantiles((0.16, 0.22, 0.49, 1.73, 4.39, 7.2, 17.3, 80)),
    Quantiles((0.16, 0.22, 0.54, 1.95, 7.03, 14.2, 44.6, 143)),
)
SIXTEEN_NODES = Spells(
    Quantiles((0.08, 0.25, 0.58, 1.33, 3.93, 8.3, 43.1, 68)),
    Quantiles((0.08, 0.25, 0.38, 0.98, 2.33, 5.4, 18.6, 87)),
)
# Otherwise every run would begin at the very start of a spell, and so seldom inside a long one.
_WARM_UP = 14 * DAY


class Availability:
    def __init__(self, spells: Spells, random: Random) -> None:
        self._spells, self._random = spells, random
        self._changes: list[float] = [-_WARM_UP]
        """An outage begins at each even index, and ends at the next."""

    def wait(self, at: int) -> float:
        changes = self._changes
        while changes[-1] <= at:
            changes.append(changes[-1] + self._spells.outage.draw(self._random))
            changes.append(changes[-1] + self._spells.available.draw(self._random))
        following = bisect_right(changes, at)
        return changes[following] - at if following % 2 else 0


def generated(seed: str) -> Waits:
    """Outages alternate with spells of availability. Any request for several nodes waits as one for 16 does."""
    one = Availability(ONE_NODE, Random(f"{seed}/one"))
    several = Availability(SIXTEEN_NODES, Random(f"{seed}/several"))
    return lambda at, nodes: (one if nodes == 1 else several).wait(at)


class Row(NamedTuple):
    offset: float
    wait: float
    nodes: int = 1


_OFFSET = attrgetter("offset")


class Trace:
    """Recorded waits. A request waits as long as the latest row before it, among those of the nearest size."""

    def __init__(self, rows: Iterable[Row]) -> None:
        ordered = sorted(rows)
        self._by_size: dict[int, list[Row]] = {}
        for row in ordered:
            self._by_size.setdefault(row.nodes, []).append(row)
        self._start, offsets = ordered[0].offset, len({row.offset for row in ordered})
        # The last row holds for as long as the average one.
        self._seconds = max(1.0, (ordered[-1].offset - self._start) * offsets / max(1, offsets - 1))

    def __call__(self, seed: str) -> Waits:
        def wait(at: int, nodes: int) -> float:
            rows = self._by_size[min(self._by_size, key=lambda size: (abs(log(size / nodes)), -size))]
            # Each pass enters at a random offset and wraps around, so that no part counts more than another.
            entry = Random(f"{seed}/{at // self._seconds}").random() * self._seconds
            offset = self._start + (entry + at) % self._seconds
            last = (bisect_right(rows, offset, key=_OFFSET) - 1) % len(rows)
            first = bisect_left(rows, rows[last].offset, key=_OFFSET)
            return rows[Random(f"{seed}/{at}/tie").randint(first, last)].wait

        return wait
