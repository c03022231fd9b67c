"""A loopback proxy that records the controller's writes and lets a test come between it and a server.

It holds no credentials: the caller's own token is passed on.
"""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import aiohttp
from aiohttp import web
from yarl import URL

from admission.sandbox.ports import LOOPBACK

_VERBS = {"GET": "get", "POST": "create", "PUT": "update", "PATCH": "patch", "DELETE": "delete"}
_PASSED_ON = ("Authorization", "Accept", "Content-Type", "User-Agent")


class Cut(Exception):  # noqa: N818
    """Raised by a hook to drop the connection without an answer."""


class Point(NamedTuple):
    """A write, named so that it can be found again in another run. One that fails keeps its number."""

    verb: str
    kind: str
    nth: int

    def __str__(self):
        return f"{self.verb} {self.kind} #{self.nth}"


@dataclass
class Call:
    verb: str
    kind: str
    """The resource, and its subresource if any."""
    name: str
    body: dict = field(default_factory=dict)
    token: str = ""
    point: Point | None = None
    """Absent unless it is a write."""
    status: int = 0
    reply: dict | None = None

    @classmethod
    def read(cls, request, data):
        verb = "watch" if "watch" in request.query else _VERBS[request.method]
        match request.path.strip("/").split("/"):
            case ["compute", *_, name, "resize"]:
                return cls("resize", "instancegroups", name)
            case ["compute", *_, name]:
                return cls("get", "instancegroups", name)
            case ["api", _, *rest] | ["apis", _, _, *rest] | rest:
                kind, name, subresource, *_ = [
                    *(rest[2:] if rest[2:] and rest[0] == "namespaces" else rest),
                    "",
                    "",
                    "",
                ]
        body = json.loads(data or "{}")
        name = name or body.get("metadata", {}).get("name", "")
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return cls(verb, f"{kind}/{subresource}".strip("/"), name, body, token)

    @property
    def is_election(self):
        return self.kind == "leases" and not self.name.startswith("group-") and self.verb != "watch"

    @property
    def is_write(self):
        # The history of waits is saved on a timer, and no job depends on it.
        harmless = self.is_election or self.kind in ("selfsubjectaccessreviews", "configmaps")
        return self.verb not in ("get", "watch") and not harmless

    @property
    def succeeded(self):
        return 200 <= self.status < 300

    def __str__(self):
        return f"{self.verb} {self.kind} {self.name}"


def refusal(code, message="injected", **headers):
    return web.json_response(
        {"kind": "Status", "code": code, "message": message}, status=code, headers=headers
    )


async def _pass(call):
    return None


class Hold:
    """A `before` hook that keeps back the first write that matches, until the test lets it arrive."""

    def __init__(self, matches):
        self.call = None
        self._matches = matches
        self._released = asyncio.Event()

    async def __call__(self, call):
        if self.call is None and call.is_write and self._matches(call):
            self.call = call
            await self._released.wait()

    def release(self):
        self._released.set()


class Proxy:
    """The hooks `before(call)` and `after(call)` may wait, answer in the server's stead or raise Cut."""

    def __init__(self, session):
        self.before = self.after = self.witness = None
        self.writes = []
        self._session = session
        self._taken = set()
        self._stack = AsyncExitStack()
        self._calls = set()
        self._watches = {}
        self._silenced = set()
        self._flowing = defaultdict(_set_event)
        self._last_write_at = 0

    @classmethod
    @asynccontextmanager
    async def open(cls):
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout()) as session:
            proxy = cls(session)
            async with proxy._stack:
                yield proxy
                for task in (*proxy._calls, *proxy._watches):
                    task.cancel()

    async def serve(self, upstream, ssl=True):
        """Returns the URL that stands for `upstream`. All of a proxy's servers share its record and hooks."""
        target = URL(upstream)

        async def handle(request):
            return await self._handle(request, URL(f"{target.origin()}{request.raw_path}", encoded=True), ssl)

        runner = web.ServerRunner(
            web.Server(handle, handler_cancellation=True, access_log=None), shutdown_timeout=0.1
        )
        await runner.setup()
        self._stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, LOOPBACK, 0).start()
        return f"http://{LOOPBACK}:{runner.addresses[0][1]}{target.path.rstrip('/')}"

    def start_recording(self):
        self.writes, self._taken = [], set()

    def heal(self):
        self.before = self.after = None
        for flowing in self._flowing.values():
            flowing.set()

    def stall_watches(self, *resources):
        """Their events pile up, and the cache behind them goes stale, until `heal`."""
        for resource in resources:
            self._flowing[resource.plural].clear()

    def silence_watches(self):
        """Those that are open say no more and never end, as when a firewall forgets a connection."""
        self._silenced = set(self._watches)

    def drop_watches(self):
        """With whatever had piled up. Returns how many there were."""
        for request in self._watches.values():
            _cut(request)
        return len(self._watches)

    async def quiet(self, seconds):
        """Returns once there has been no write for so long. Nothing can signal that one will not come."""
        loop = asyncio.get_running_loop()
        began = loop.time()
        while (left := max(began, self._last_write_at) + seconds - loop.time()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)

    async def _handle(self, request, url, ssl):
        data = await request.read()
        call = Call.read(request, data)
        headers = {name: request.headers[name] for name in _PASSED_ON if name in request.headers}

        def send():
            return self._session.request(request.method, url, data=data or None, headers=headers, ssl=ssl)

        try:
            if call.verb == "watch":
                return await self._stream(request, call, send)
            # A write that is on its way arrives, whatever becomes of its sender.
            task = asyncio.create_task(self._exchange(call, send))
            self._calls.add(task)
            task.add_done_callback(self._calls.discard)
            if (answer := await asyncio.shield(task)) is not None:
                return answer
        except (Cut, aiohttp.ClientError, ConnectionError):
            pass
        _cut(request)
        return web.Response()

    def _record(self, write):
        kind = f"{write.kind}/{write.body['reason']}" if write.kind == "events" else write.kind
        points = (Point(write.verb, kind, nth) for nth in itertools.count(1))
        write.point = next(point for point in points if point not in self._taken)
        self._taken.add(write.point)
        self.writes.append(write)
        self._last_write_at = asyncio.get_running_loop().time()

    async def _exchange(self, call, send):
        if call.is_write:
            self._record(call)
        with suppress(Cut, aiohttp.ClientError):
            try:
                if (answer := await (self.before or _pass)(call)) is not None:
                    return answer
                async with send() as reply:
                    call.status, content = reply.status, await reply.read()
            finally:
                if not call.succeeded:
                    self._taken.discard(call.point)
            if call.is_write:
                call.reply = json.loads(content) if call.succeeded else None
                if self.witness:
                    self.witness(call)
            if (answer := await (self.after or _pass)(call)) is not None:
                return answer
            return web.Response(status=call.status, body=content, content_type="application/json")
        return None

    async def _stream(self, request, call, send):
        task = asyncio.current_task()
        self._watches[task] = request
        try:
            if (answer := await (self.before or _pass)(call)) is not None:
                return answer
            async with send() as reply:
                response = web.StreamResponse(status=reply.status)
                await response.prepare(request)
                async for chunk in reply.content.iter_any():
                    await self._flowing[call.kind].wait()
                    if task not in self._silenced:
                        await response.write(chunk)
            if task in self._silenced:
                await asyncio.Future()
            return response
        finally:
            del self._watches[task]


def _set_event():
    event = asyncio.Event()
    event.set()
    return event


def _cut(request):
    if request.transport:
        request.transport.abort()
