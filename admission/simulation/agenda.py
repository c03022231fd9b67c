"""Simulated time, which jumps from one event to the next."""

import heapq
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from itertools import count
from math import ceil
from typing import Any, TypeVarTuple

HOUR, DAY = 3600, 86_400
EPOCH = datetime(2030, 1, 1, tzinfo=UTC)

Arguments = TypeVarTuple("Arguments")


class Turn(IntEnum):
    """The order within one second. The controller comes after the world, so that one decision sees it all."""

    WORLD = 0
    CONTROLLER = 1
    OBSERVER = 2


class Agenda:
    def __init__(self) -> None:
        self.seconds, self.now = 0, EPOCH
        self._events: list[tuple[int, Turn, int, Callable[..., object], tuple[Any, ...]]] = []
        self._order = count()

    def later(
        self,
        seconds: float,
        event: Callable[[*Arguments], object],
        *arguments: *Arguments,
        turn: Turn = Turn.WORLD,
    ) -> None:
        """Events of the same second and turn happen in the order in which they were added."""
        when = self.seconds + max(0, ceil(seconds))
        heapq.heappush(self._events, (when, turn, next(self._order), event, arguments))

    def at(self, when: datetime, event: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        self.later((when - self.now).total_seconds(), event, *arguments)

    def run(self, until: int, done: Callable[[], object] = lambda: False) -> None:
        while self._events and self._events[0][0] < until:
            seconds, _, _, event, arguments = heapq.heappop(self._events)
            self._move_to(seconds)
            event(*arguments)
            if done():
                return
        self._move_to(until)

    def _move_to(self, seconds: int) -> None:
        if seconds != self.seconds:
            self.seconds, self.now = seconds, EPOCH + timedelta(seconds=seconds)


class Soon:
    """Calls a function once in this second, however often it is asked to before then."""

    def __init__(self, agenda: Agenda, event: Callable[[], object], turn: Turn = Turn.WORLD) -> None:
        self._agenda, self._event, self._turn = agenda, event, turn
        self._due = False

    def __call__(self) -> None:
        if not self._due:
            self._due = True
            self._agenda.later(0, self._run, turn=self._turn)

    def _run(self) -> None:
        self._due = False
        self._event()
