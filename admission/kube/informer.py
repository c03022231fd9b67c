"""A cache of one kind of object, kept current by list and watch.

Objects are parsed as they arrive, so only a narrow view of each stays in memory. The replies to our own
writes can be absorbed, which lets a controller read its writes without waiting for the watch.
"""

import asyncio
import random
from collections.abc import Callable, Hashable, Iterable, ValuesView
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Generic, TypeVar

import structlog

from admission.kube.client import ApiError, Json, KubeClient
from admission.kube.resources import Resource

T = TypeVar("T")
Key = tuple[str, str]
"""Namespace and name. The namespace of a cluster-scoped object is empty."""

_MAX_BACKOFF_SECONDS = 15
_ABSENT_KIND_POLL_SECONDS = 30
_WATCH_PATIENCE_SECONDS = 1

log = structlog.get_logger()


def key_of(raw: Json) -> Key:
    return raw["metadata"].get("namespace", ""), raw["metadata"]["name"]


@dataclass(frozen=True, slots=True)
class Unreadable:
    """An object that exists, but that the parser refused."""

    namespace: str
    name: str
    uid: str
    problem: str


class Index(Generic[T]):
    """The cached objects that share a value, such as an owner."""

    def __init__(self, values_of: Callable[[T], Iterable[Hashable]]) -> None:
        self._values_of = values_of
        # Most groups have one member, and a pair is a quarter the size of a dict.
        self._groups: dict[Hashable, dict[Key, T] | tuple[Key, T]] = {}

    def __getitem__(self, value: Hashable) -> list[T]:
        group = self._groups.get(value, {})
        return list(group.values()) if isinstance(group, dict) else [group[1]]

    def values(self) -> Iterable[Hashable]:
        """List the values that any object has."""
        return self._groups.keys()

    def move(self, key: Key, old: T | None, new: T | None) -> None:
        for value in set(self._values_of(old)) if old is not None else ():
            group = self._groups[value]
            if isinstance(group, dict) and len(group) > 1:
                del group[key]
            else:
                del self._groups[value]
        if new is not None:
            for value in set(self._values_of(new)):
                self._add(value, key, new)

    def _add(self, value: Hashable, key: Key, member: T) -> None:
        group = self._groups.get(value)
        if group is None:
            self._groups[value] = key, member
        elif isinstance(group, dict):
            group[key] = member
        else:
            self._groups[value] = dict([group, (key, member)])


class Informer(Generic[T]):
    def __init__(
        self,
        client: KubeClient,
        resource: Resource,
        parse: Callable[[Json], T],
        *,
        namespace: str | None = None,
        labels: str = "",
        metadata_only: bool = False,
        optional: bool = False,
        from_cache: bool = False,
        watch_seconds: float = 60,
    ) -> None:
        """`parse` raises ValueError for what it cannot read. An `optional` kind need not be installed.

        One that starts `from_cache`, the API server's, can be older than what the last leader saw. Until it is
        `current`, whoever acts on an object must read it live.
        """
        self.resource = resource
        self.namespace = namespace
        self.synced = asyncio.Event()
        self.current = asyncio.Event()
        self.unreadable: dict[Key, Unreadable] = {}
        self.failed_watches = 0
        self._client = client
        self._parse = parse
        self._labels = labels
        self._metadata_only = metadata_only
        self._optional = optional
        self._from_cache = from_cache
        self._current_at: int | None = None
        self._watch_seconds = watch_seconds
        self._objects: dict[Key, T] = {}
        self._versions: dict[Key, int] = {}
        self._deleted: set[Key] = set()
        self._caught_up_to = 0
        self._indexes: list[Index[T]] = []
        self._listeners: list[Callable[[T | None, T | None], None]] = []
        self._unreadable_listeners: list[Callable[[Unreadable], None]] = []
        self._served_listeners: list[Callable[[], None]] = []
        self._listing = asyncio.Lock()

    @property
    def served(self) -> bool:
        """False while an optional kind is not installed."""
        return bool(self._caught_up_to)

    def get(self, name: str, namespace: str = "") -> T | None:
        return self._objects.get((namespace, name))

    def values(self) -> ValuesView[T]:
        return self._objects.values()

    def index(self, values_of: Callable[[T], Iterable[Hashable]]) -> Index[T]:
        index = Index(values_of)
        for key, value in self._objects.items():
            index.move(key, None, value)
        self._indexes.append(index)
        return index

    def on_change(self, listener: Callable[[T | None, T | None], None]) -> None:
        """Call `listener(old, new)` whenever the parsed view of an object changes."""
        self._listeners.append(listener)

    def on_unreadable(self, listener: Callable[[Unreadable], None]) -> None:
        self._unreadable_listeners.append(listener)

    def on_served_change(self, listener: Callable[[], None]) -> None:
        self._served_listeners.append(listener)

    def absorb(self, raw: Json) -> None:
        """Take in an object from a reply, unless the watch has passed it, and may have seen it deleted."""
        if _version_of(raw) > self._caught_up_to:
            self._store(raw)

    def mark_deleted(self, name: str, namespace: str = "") -> None:
        """Remember a deletion of ours until the watch reports it, so that it is not sent twice."""
        if (namespace, name) in self._objects:
            self._deleted.add((namespace, name))

    def is_deleted(self, name: str, namespace: str = "") -> bool:
        return (namespace, name) in self._deleted

    async def catch_up(self) -> None:
        """See all that has been written so far: now, or if this starts from the cache, once it is `current`."""
        if not self._from_cache:
            await self.relist()
            return
        self.current.clear()
        self._current_at = await self._client.version(self.resource, self.namespace)
        self._advance(self._caught_up_to)

    async def become_current(self) -> None:
        """Any new event shows that the watch has caught up. If none comes, only a list can."""
        while not self.current.is_set():
            try:
                async with asyncio.timeout(_WATCH_PATIENCE_SECONDS):
                    await self.current.wait()
            except TimeoutError:
                with suppress(ApiError):
                    await self.relist()

    async def relist(self, *, from_cache: bool = False) -> None:
        """Safe to call while the watch runs."""
        async with self._listing:
            listed: set[Key] = set()
            version = 0
            try:
                async for page in self._client.pages(
                    self.resource,
                    self.namespace,
                    labels=self._labels,
                    metadata_only=self._metadata_only,
                    from_cache=from_cache,
                ):
                    for raw in page["items"] or ():
                        listed.add(key_of(raw))
                        self._store(raw)
                version = _version_of(page)
            except ApiError as error:
                if not (self._optional and error.not_found):
                    raise
            for key in self._versions.keys() - listed:
                if not version or self._versions[key] <= version:
                    self._remove(key)
            was_served = self.served
            self._advance(version)
        for listener in self._served_listeners if was_served != self.served else ():
            listener()
        self.synced.set()

    async def run(self) -> None:
        """Keep the cache current until cancelled."""
        failures = 0
        must_list = not self.synced.is_set()
        while True:
            watched_from = None
            try:
                if must_list:
                    await self.relist(from_cache=self._from_cache and not self.synced.is_set())
                if not self._caught_up_to:
                    must_list = True
                    await asyncio.sleep(_ABSENT_KIND_POLL_SECONDS)
                    continue
                must_list, watched_from = False, self._caught_up_to
                await self._watch()
                failures = 0
            except ApiError as error:
                # 504 is how a server that is behind our version answers.
                must_list |= error.status in (
                    HTTPStatus.GONE,
                    HTTPStatus.NOT_FOUND,
                    HTTPStatus.GATEWAY_TIMEOUT,
                )
                if error.status != HTTPStatus.GONE:
                    self.failed_watches += 1
                    log.warning("watch failed", resource=self.resource.qualified_name, error=str(error))
                if watched_from and self._caught_up_to > watched_from:
                    failures = 0
                await asyncio.sleep(min(0.1 * 2**failures, _MAX_BACKOFF_SECONDS) * random.uniform(0.5, 1))
                failures = min(failures + 1, 10)

    async def _watch(self) -> None:
        async for kind, raw in self._client.watch(
            self.resource,
            str(self._caught_up_to),
            namespace=self.namespace,
            labels=self._labels,
            metadata_only=self._metadata_only,
            seconds=self._watch_seconds * random.uniform(1, 1.5),
        ):
            # A list in progress could otherwise bring back an object that this event deletes.
            async with self._listing:
                version = _version_of(raw)
                if version < self._caught_up_to:
                    continue
                if kind == "DELETED":
                    if self._versions.get(key_of(raw), 0) <= version:
                        self._remove(key_of(raw))
                elif kind != "BOOKMARK":
                    self._store(raw)
                self._advance(version)

    def _advance(self, version: int) -> None:
        self._caught_up_to = version
        if self._current_at is not None and version >= self._current_at:
            self.current.set()

    def _store(self, raw: Json) -> None:
        key, version = key_of(raw), _version_of(raw)
        if version <= self._versions.get(key, 0):
            return
        self._versions[key] = version
        self._deleted.discard(key)
        raw["metadata"].pop("managedFields", None)
        try:
            parsed = self._parse(raw)
        except ValueError as error:
            unreadable = Unreadable(*key, uid=raw["metadata"].get("uid", ""), problem=str(error))
            if self.unreadable.get(key) != unreadable:
                self.unreadable[key] = unreadable
                self._replace(key, None)
                for listener in self._unreadable_listeners:
                    listener(unreadable)
        else:
            self.unreadable.pop(key, None)
            self._replace(key, parsed)

    def _remove(self, key: Key) -> None:
        self._versions.pop(key, None)
        self._deleted.discard(key)
        unreadable = self.unreadable.pop(key, None)
        self._replace(key, None)
        if unreadable:
            for listener in self._unreadable_listeners:
                listener(unreadable)

    def _replace(self, key: Key, new: T | None) -> None:
        old = self._objects.get(key)
        if old == new:
            return
        if new is None:
            del self._objects[key]
        else:
            self._objects[key] = new
        for index in self._indexes:
            index.move(key, old, new)
        for listener in self._listeners:
            listener(old, new)


def _version_of(raw: Json) -> int:
    # Within one kind, resource versions are ordered integers.
    return int(raw["metadata"]["resourceVersion"])
