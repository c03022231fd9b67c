"""Simulated time, which jumps from one event to the next."""

import heapq
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count
from math import ceil
from typing import TypeVarTuple

HOUR, DAY = 3600, 86_400
EPOCH = datetime(2030, 1, 1, tzinfo=UTC)

Arguments = TypeVarTuple("Arguments")


class Agenda:
    def __init__(self) -> None:
        self.seconds = 0
        self._events: list[tuple[int, int, Callable[[], object]]] = []
        self._order = count()

    @property
    def now(self) -> datetime:
        return EPOCH + timedelta(seconds=self.seconds)

    def later(self, seconds: float, event: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Events of the same second happen in the order in which they were added."""
        when = self.seconds + max(0, ceil(seconds))
        heapq.heappush(self._events, (when, next(self._order), lambda: event(*arguments)))

    def at(self, when: datetime, event: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        self.later((when - self.now).total_seconds(), event, *arguments)

    def run(self, until: int, done: Callable[[], object] = lambda: False) -> None:
        while self._events and self._events[0][0] < until:
            self.seconds, _, event = heapq.heappop(self._events)
            event()
            if done():
                return
        self.seconds = until
