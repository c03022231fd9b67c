"""A queue of things to reconcile: each waits at most once, and is never worked on twice at a time."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Sized
from contextvars import ContextVar
from typing import Generic, TypeVar

import structlog

from admission.kube.client import ApiError

K = TypeVar("K", bound=Hashable)

_FIRST_RETRY_SECONDS = 0.05
# A retry takes two calls, so when a third of calls fail, most retries do. Doubling would then run away.
_RETRY_GROWTH = 1.4
_MAX_RETRY_SECONDS = 60

Reconciled = Callable[[float, Exception | None], None]
"""Hears how long a reconcile took, and what it raised."""

queue_observer: ContextVar[Callable[[str, Sized], Reconciled] | None] = ContextVar("observer", default=None)
"""Told the name of each queue that runs in this context, so that no reconciler need pass it on."""

log = structlog.get_logger()


class WorkQueue(Generic[K]):
    def __init__(self, name: str) -> None:
        self.name = name
        self._ready: asyncio.Queue[K] = asyncio.Queue()
        self._dirty: set[K] = set()
        self._working: set[K] = set()
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._retries: dict[K, asyncio.TimerHandle] = {}
        self._failures: dict[K, int] = {}

    def __len__(self) -> int:
        return len(self._dirty)

    def add(self, key: K) -> None:
        if key not in self._dirty:
            self._dirty.add(key)
            if key not in self._working:
                self._ready.put_nowait(key)

    def add_after(self, key: K, seconds: float | None) -> None:
        """Add the key later, or with None not at all. This replaces any earlier wish."""
        self._set(self._timers, key, seconds)

    def progressed(self, key: K) -> None:
        """Its reconcile has got a step further, so a failure after this is a first failure."""
        self._failures.pop(key, None)

    async def run(self, reconcile: Callable[[K], Awaitable[float | None]], *, workers: int = 1) -> None:
        """Work until cancelled. `reconcile` returns the seconds until it wants the key again, if it does.

        A key whose reconcile raises is retried with backoff, and holds up no other. Its own timer runs on
        meanwhile, so a long backoff never makes it late.
        """
        observer = queue_observer.get()
        reconciled: Reconciled = observer(self.name, self) if observer else lambda *_: None
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(workers):
                    group.create_task(self._work(reconcile, reconciled))
        finally:
            for timer in (*self._timers.values(), *self._retries.values()):
                timer.cancel()

    async def _work(self, reconcile: Callable[[K], Awaitable[float | None]], reconciled: Reconciled) -> None:
        while True:
            key = await self._ready.get()
            self._dirty.remove(key)
            self._working.add(key)
            self._set(self._retries, key, None)
            began = time.monotonic()
            try:
                self.add_after(key, await reconcile(key))
                self._failures.pop(key, None)
            except Exception as error:
                self._set(self._retries, key, self._failed(key, error))
                reconciled(time.monotonic() - began, error)
            else:
                reconciled(time.monotonic() - began, None)
            self._working.remove(key)
            if key in self._dirty:
                self._ready.put_nowait(key)
            # A reconcile with nothing to write never suspends; a long run of them must not starve the loop.
            await asyncio.sleep(0)

    def _failed(self, key: K, error: Exception) -> float:
        if not isinstance(error, ApiError):
            log.error("reconcile crashed", queue=self.name, key=str(key), exc_info=error)
        elif not (error.conflict or error.not_found):  # Those only mean that the cache was behind.
            log.warning("reconcile failed", queue=self.name, key=str(key), error=str(error))
        failures = self._failures.get(key, 0)
        self._failures[key] = min(failures + 1, 30)
        return min(_FIRST_RETRY_SECONDS * _RETRY_GROWTH**failures, _MAX_RETRY_SECONDS)

    def _set(self, timers: dict[K, asyncio.TimerHandle], key: K, seconds: float | None) -> None:
        if timer := timers.pop(key, None):
            timer.cancel()
        if seconds is not None:
            timers[key] = asyncio.get_running_loop().call_later(seconds, self.add, key)
