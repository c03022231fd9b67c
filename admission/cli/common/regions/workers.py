"""Reads a manager's workers through the caller's own kubeconfig contexts, never through the manager's Secrets."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import Generic, Self, TypeVar

from admission.api.text import quoted, sentence
from admission.cli.cluster import Connection, contexts_in, explained, open_cluster
from admission.errors import InputError, UserError
from admission.kube.client import ApiError

T = TypeVar("T")

_SILENCE_SECONDS: float = 10
_LONGEST_SECONDS = 60


@dataclass(frozen=True)
class Reading(Generic[T]):
    """Has either what was found or a problem."""

    context: str | None
    found: T | None = None
    problem: str | None = None


def named_contexts(pairs: Sequence[str] | None) -> dict[str, str]:
    """Read the values of --worker."""
    named: dict[str, str] = {}
    for pair in pairs or ():
        worker, _, context = (part.strip() for part in pair.partition("="))
        if not (worker and context) or named.setdefault(worker, context) != context:
            raise InputError(
                f"--worker cannot be {quoted(pair)}. Give NAME=CONTEXT, once for each MultiKueueCluster."
            )
    return named


def context_for(worker: str, contexts: Collection[str], manager: str) -> str | None:
    """The context of that name, or else gcloud's only one for a cluster of that name in the manager's project."""
    if worker in contexts:
        return worker
    project = re.match(r"gke_[^_]+_", manager)
    pattern = project and f"{re.escape(project[0])}[^_]+_{re.escape(worker)}"
    matches = [each for each in contexts if pattern and re.fullmatch(pattern, each) and each != manager]
    return matches[0] if len(matches) == 1 else None


class Workers(Generic[T]):
    """Keeps its connections from one reading to the next."""

    def __init__(
        self,
        manager: Connection,
        kubeconfig: Path | None,
        named: Mapping[str, str],
        reader: Callable[[Connection], Awaitable[T]],
    ) -> None:
        self._manager, self._kubeconfig, self._named, self._reader = manager, kubeconfig, named, reader
        self._stack = AsyncExitStack()
        self._connections: dict[str, Connection] = {}
        self._tasks: dict[str, asyncio.Task[Reading[T]]] = {}
        self._last: dict[str, Reading[T]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await self._stack.aclose()

    async def read(self, workers: Iterable[str]) -> dict[str, Reading[T]]:
        """Read them all at once. One that failed last time is tried again, but is not waited for."""
        wanted = sorted(set(workers))
        self._tasks |= {
            name: asyncio.create_task(self._read(name)) for name in wanted if name not in self._tasks
        }
        for name in wanted:
            if self._tasks[name].done() or not (name in self._last and self._last[name].problem):
                self._last[name] = await self._tasks.pop(name)
        return {name: self._last[name] for name in wanted}

    @cached_property
    def _contexts(self) -> list[str]:
        return contexts_in(self._kubeconfig)

    async def _read(self, worker: str) -> Reading[T]:
        context = self._named.get(worker) or context_for(worker, self._contexts, self._manager.cluster)
        if context is None or context not in self._contexts:
            lacks = f"no context {quoted(context)}" if context else "no context for it"
            return Reading(None, problem=f"Your kubeconfig has {lacks}. Give --worker {worker}=CONTEXT.")
        try:
            return Reading(context, await self._ask(worker, context))
        except TimeoutError:
            problem = "it did not answer in time. Check that the cluster is up, and that you can reach it."
        except ApiError as error:
            forbidden = f"{error}. Ask an admin for the rights there that you have on the manager."
            problem = forbidden if error.status == HTTPStatus.FORBIDDEN else str(explained(error))
        except UserError as error:
            problem = str(error)
        return Reading(context, problem=f"Context {context} cannot be read: {sentence(problem)}")

    async def _ask(self, worker: str, context: str) -> T:
        manager, now = self._manager, asyncio.get_running_loop().time
        end = now() + _LONGEST_SECONDS
        async with asyncio.timeout(_SILENCE_SECONDS) as limit:

            def answered(*_: object) -> None:
                """A large cluster takes many calls."""
                if not limit.expired():
                    limit.reschedule(min(end, now() + _SILENCE_SECONDS))

            if worker not in self._connections:
                self._connections[worker] = await self._stack.enter_async_context(
                    open_cluster(self._kubeconfig, context, manager.namespace, manager.controller_namespace)
                )
            client = self._connections[worker].client
            client.observer = answered
            try:
                return await self._reader(self._connections[worker])
            finally:
                client.observer = lambda *_: None
