"""Holds back the writes that only inform while many jobs need the ones that admit them.

A check's message costs the API server and Kueue as much as turning the check Ready, and in a rush the next
step often overtakes it. Warnings, notices and changes of state never wait.
"""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeGuard

import structlog

from admission import clock
from admission.controller.actuator import Actuator
from admission.kube.client import ApiError
from admission.lifecycle.actions import Action, RecordEvent, SetCheck
from admission.lifecycle.snapshot import Snapshot
from admission.quota.line import ClaimKey

RUSH_WRITES, RUSH_SECONDS = 30, 2
PATIENCE_SECONDS = 60
MOST_HELD = 3000

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Held:
    until: float
    key: ClaimKey
    write: Callable[[], Awaitable[None]]


class DeferredWriter:
    def __init__(self, actuator: Actuator, wake: Callable[[ClaimKey], None]) -> None:
        self._actuator = actuator
        self._wake = wake
        self._now = asyncio.get_running_loop().time
        self._writes: deque[float] = deque(maxlen=RUSH_WRITES)
        self._held: OrderedDict[Hashable, _Held] = OrderedDict()
        """Oldest first. A message is under its claim's key, so that a later one takes its place."""
        self._holding = asyncio.Event()
        self._writing: Hashable = None

    def decided(self, actions: Iterable[Action], snapshot: Snapshot) -> None:
        """Drop a message that the latest decision no longer calls for."""
        if self._writing == snapshot.key:
            self._writing = None  # It is on its way, and the decision did not see it.
        if not any(_is_message(action, snapshot) for action in actions):
            self._held.pop(snapshot.key, None)

    def hold(self, action: Action, snapshot: Snapshot) -> bool:
        """Take the action for later. If not, the caller carries it out."""
        key, name = snapshot.key, object()
        if isinstance(action, RecordEvent) and action.routine:
            write = partial(self._actuator.record_event, key.namespace, action, clock.now())
        elif snapshot.workload and _is_message(action, snapshot):
            name, write = key, partial(self._actuator.set_check, snapshot.workload, action.entry)
        else:
            self._writes.append(self._now())
            return False
        if earlier := self._held.get(name):
            self._held[name] = _Held(earlier.until, key, write)
        elif self._now() < self._rush_ends() and len(self._held) < MOST_HELD:
            self._held[name] = _Held(self._now() + PATIENCE_SECONDS, key, write)
            self._holding.set()
        return name in self._held

    async def run(self) -> None:
        """One write at a time, which leaves the API server free for the next rush."""
        while await self._holding.wait():
            if not self._held:
                self._holding.clear()
                continue
            name, held = next(iter(self._held.items()))
            if (seconds := min(self._rush_ends(), held.until) - self._now()) > 0:
                await asyncio.sleep(seconds)
                continue
            del self._held[name]
            self._writing = name
            try:
                await held.write()
                if self._writing is None:
                    self._wake(held.key)
            except Exception as error:
                if not isinstance(error, ApiError):
                    log.exception("cannot write", key=str(held.key))
                self._wake(held.key)
            self._writing = None

    def _rush_ends(self) -> float:
        return self._writes[0] + RUSH_SECONDS if len(self._writes) == RUSH_WRITES else float("-inf")


def _is_message(action: Action, snapshot: Snapshot) -> TypeGuard[SetCheck]:
    if not isinstance(action, SetCheck) or snapshot.workload is None:
        return False
    old, new = snapshot.workload.check(action.entry.name), action.entry
    return old is not None and (old.state, old.pod_set_updates) == (new.state, new.pod_set_updates)
