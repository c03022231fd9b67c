"""Gathers the wake-ups of claims while decisions come thick and fast.

The pods of a large job change by the hundred, and in a burst one change of a job soon follows another. One
decision then serves for many, and decisions that run back to back take less CPU each. Timers never wait.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from admission.quota.line import ClaimKey

BUSY_DECISIONS, BUSY_SECONDS = 50, 2
GATHER_SECONDS = 0.25


class Pacer:
    def __init__(self, wake: Callable[[ClaimKey], None]) -> None:
        self._wake = wake
        self._loop = asyncio.get_running_loop()
        self._decisions: deque[float] = deque(maxlen=BUSY_DECISIONS)
        self._gathered: dict[ClaimKey, bool] = {}
        """For each claim, whether anything has changed."""
        self._timer: asyncio.TimerHandle | None = None

    def wake(self, key: ClaimKey) -> None:
        decisions = self._decisions
        busy = len(decisions) == BUSY_DECISIONS and self._loop.time() - decisions[0] < BUSY_SECONDS
        if busy or key in self._gathered:
            self.gather(key)
            self._gathered[key] = True
        else:
            self._wake(key)

    def gather(self, key: ClaimKey) -> None:
        """Wake the claim shortly, once for all that changes until then, and not at all if nothing does."""
        self._gathered.setdefault(key, False)
        self._timer = self._timer or self._loop.call_later(GATHER_SECONDS, self._release)

    def deciding(self, key: ClaimKey) -> None:
        """Note a decision, which sees every change that was gathered for its claim."""
        self._decisions.append(self._loop.time())
        self._gathered.pop(key, None)

    def _release(self) -> None:
        gathered, self._gathered, self._timer = self._gathered, {}, None
        for key, changed in gathered.items():
            if changed:
                self._wake(key)
