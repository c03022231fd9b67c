"""An API server in memory, and a client for it that can be made to lag, fail and lose replies.

Stored objects are never changed in place, so versions share whatever they have in common.
"""

import asyncio
from collections import defaultdict, deque
from enum import Enum, auto

import orjson

from admission.kube.client import ApiError
from tests.support.builders import iso

# Every call takes time, so that workers interleave and a hot loop shows as a flood of writes.
LATENCY = 0.002


class Fault(Enum):
    DROP = auto()
    """The write never arrives."""
    LOSE_REPLY = auto()
    CRASH = auto()
    """The write lands, and the controller dies before it does anything more."""


def merged(old, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    new = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = merged(new.get(key), value)
    return new


def key_of(raw):
    return raw["metadata"].get("namespace") or "", raw["metadata"]["name"]


class Store:
    def __init__(self, now, later):
        self._now, self._later = now, later
        self.version = 1
        self.objects = defaultdict(dict)
        self.observers = defaultdict(list)
        """By resource: each is called with the old and the new object, of which one may be None."""
        self._owned = defaultdict(list)

    def get(self, resource, name, namespace=""):
        return self.objects[resource].get((namespace or "", name))

    def all(self, resource):
        return list(self.objects[resource].values())

    def owned_by(self, owner, resource):
        keys = [key for kind, key in self._owned.get(owner["metadata"]["uid"], ()) if kind == resource]
        return [self.objects[resource][key] for key in dict.fromkeys(keys) if key in self.objects[resource]]

    def create(self, resource, body):
        name = body["metadata"].get("name") or f"{body['metadata']['generateName']}{self.version}"
        given = {"name": name, "uid": f"uid-{self.version}", "creationTimestamp": iso(self._now())}
        body = body | {"metadata": body["metadata"] | given}
        if key_of(body) in self.objects[resource]:
            raise ApiError(409, "AlreadyExists", f"{name} already exists")
        for owner in body["metadata"].get("ownerReferences", ()):
            self._owned[owner["uid"]].append((resource, key_of(body)))
        return self._put(resource, None, body)

    def patch(self, resource, name, patch, namespace=""):
        old = self.get(resource, name, namespace)
        if old is None:
            raise ApiError(404, "NotFound", f"{name} not found")
        for field in ("uid", "resourceVersion"):
            if patch.get("metadata", {}).get(field, old["metadata"][field]) != old["metadata"][field]:
                raise ApiError(409, "Conflict", f"the {field} of {name} has changed")
        new = merged(old, patch)
        return old if new == old else self._put(resource, old, new)

    def delete(self, resource, name, namespace="", uid=None):
        old = self.get(resource, name, namespace)
        if old and uid in (None, old["metadata"]["uid"]):
            del self.objects[resource][key_of(old)]
            self.version += 1
            self._tell(resource, old, None)
            if old["metadata"]["uid"] in self._owned:
                self._later(0.5, self._collect, old["metadata"]["uid"])

    def _collect(self, uid):
        for resource, (namespace, name) in self._owned.pop(uid, ()):
            found = self.get(resource, name, namespace)
            if found and any(owner["uid"] == uid for owner in found["metadata"].get("ownerReferences", ())):
                self.delete(resource, name, namespace)

    def _put(self, resource, old, new):
        self.version += 1
        new = new | {"metadata": new["metadata"] | {"resourceVersion": str(self.version)}}
        self.objects[resource][key_of(new)] = new
        self._tell(resource, old, new)
        return new

    def _tell(self, resource, old, new):
        for observer in list(self.observers[resource]):
            observer(old, new)


class Network:
    """What stands between the controller and the store. It outlives each controller."""

    def __init__(self, on_crash):
        self.on_crash = on_crash
        self.faults = deque()
        """What befalls each of the next writes. None lets one through."""
        self.refusals = {}
        """By resource: the ApiError that answers every write to it."""
        self.lag = {}
        """By resource: the seconds by which its watch is behind."""
        self.stale = {}
        """By resource: the version and the objects at which the API server's cache has stuck."""
        self.refuses = lambda: False
        """Says whether the next call gets a 503."""
        self.writes = []
        """Verb, resource and name of each write that reached the server."""


class Client:
    """Stands in for KubeClient. A controller that needs another verb needs it added here."""

    def __init__(self, store, network):
        self._store, self._network = store, network
        self._events = {}
        self._observers = []
        self._dead = False

    def close(self):
        self._dead = True
        for resource, observer in self._observers:
            self._store.observers[resource].remove(observer)
        self._observers.clear()

    async def version(self, resource, namespace=None):
        return self._store.version

    async def find(self, resource, name, namespace=None):
        await self._call()
        return self._store.get(resource, name, namespace)

    async def get(self, resource, name, namespace=None):
        if found := await self.find(resource, name, namespace):
            return found
        raise ApiError(404, "NotFound", f"{name} not found")

    async def list(self, resource):
        return [item async for page in self.pages(resource) for item in page["items"]]

    async def pages(self, resource, namespace=None, *, labels="", from_cache=False, **_):
        if (resource, labels) not in self._events:
            self._subscribe(resource, labels)
        stale = self._network.stale.get(resource) if from_cache else None
        version, everything = stale or (self._store.version, self._store.all(resource))
        items = [raw for raw in everything if _selected(raw, labels)]
        yield {"metadata": {"resourceVersion": str(version)}, "items": items}

    async def watch(self, resource, resource_version, *, labels="", **_):
        while True:
            due, kind, raw = await self._events[resource, labels].get()
            if (wait := due - asyncio.get_running_loop().time()) > 0:
                await asyncio.sleep(wait)
            yield kind, raw

    async def create(self, resource, body):
        name = body["metadata"].get("name")
        return await self._write("create", resource, name, lambda: self._store.create(resource, _sent(body)))

    async def patch(self, resource, name, patch, namespace=None, *, subresource=""):
        def change():
            return self._store.patch(resource, name, _sent(patch), namespace)

        return await self._write("patch", resource, name, change)

    async def apply(self, resource, body, *, manager, subresource=""):
        """Only a status: admission checks merge by name, and any other is the manager's alone."""
        assert subresource == "status"
        namespace, name = key_of(body)

        def change():
            old = (self._store.get(resource, name, namespace) or {}).get("status", {})
            status = _sent(body["status"])
            if "admissionChecks" in status:
                entries = [*old.get("admissionChecks", ()), *status["admissionChecks"]]
                status["admissionChecks"] = list({entry["name"]: entry for entry in entries}.values())
            else:
                status = _replacing(old, status)
            return self._store.patch(resource, name, body | {"status": status}, namespace)

        return await self._write("apply", resource, name, change)

    async def delete(self, resource, name, namespace=None, *, uid=None, **_):
        await self._write(
            "delete", resource, name, lambda: self._store.delete(resource, name, namespace, uid)
        )

    async def _call(self):
        await asyncio.sleep(LATENCY)
        if self._network.refuses():
            raise ApiError(503, "ServiceUnavailable", "try again")

    async def _write(self, verb, resource, name, change):
        network = self._network
        await self._call()
        fault = network.faults.popleft() if network.faults and not self._dead else None
        if self._dead or fault is Fault.DROP:
            raise ApiError(0, "NoAnswer", "no answer")
        network.writes.append((verb, resource, name))
        try:
            if resource in network.refusals:
                raise network.refusals[resource]
            reply = change()
        finally:
            if fault is Fault.CRASH:
                network.on_crash()
        await asyncio.sleep(LATENCY)
        if fault:
            raise ApiError(0, "NoAnswer", "no answer")
        return reply

    def _subscribe(self, resource, labels):
        events = self._events[resource, labels] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def changed(old, new):
            due = loop.time() + self._network.lag.get(resource, 0)
            if new and _selected(new, labels):
                events.put_nowait((due, "MODIFIED", new))
            elif old and _selected(old, labels):
                last = merged(old, {"metadata": {"resourceVersion": str(self._store.version)}})
                events.put_nowait((due, "DELETED", last))

        self._store.observers[resource].append(changed)
        self._observers.append((resource, changed))


def _selected(raw, selector):
    """Only by keys that are there, or with a `!` are not."""
    labels = raw["metadata"].get("labels", {})
    return all((key.lstrip("!") in labels) != key.startswith("!") for key in selector.split(",") if key)


def _sent(body):
    return orjson.loads(orjson.dumps(body))


def _replacing(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return dict.fromkeys(old) | {key: _replacing(old.get(key), value) for key, value in new.items()}
