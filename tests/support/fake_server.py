"""Just enough of an API server: lists and watches from a script, and one Lease."""

import asyncio
from collections import deque

import orjson
import yaml
from aiohttp import web


def item(name, version, **fields):
    return {
        "metadata": {"name": name, "namespace": "team", "uid": name, "resourceVersion": str(version)},
        **fields,
    }


def event(kind, body):
    return orjson.dumps({"type": kind, "object": body}) + b"\n"


def status(code, headers=None):
    return web.json_response(
        {"reason": "Scripted", "message": f"status {code}"}, status=code, headers=headers
    )


def write_kubeconfig(folder, url, user):
    path = folder / "kubeconfig"
    config = {
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "clusters": [{"name": "test", "cluster": {"server": url} if url else {}}],
        "users": [{"name": "test", "user": user}],
    }
    path.write_text(yaml.safe_dump(config))
    return path


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 - the condition is on plain state
            await asyncio.sleep(0.005)


class FakeServer:
    def __init__(self):
        self.url = ""
        self.calls = []
        self.replies = deque()
        """Sent in place of the next answers."""
        self.token = None
        self.items, self.version = [], 1
        self.streams = deque()
        """The chunks that each next watch sends before it ends. Once these run out, watches hang."""
        self.lease = None
        self.closing = asyncio.Event()

    @property
    def watched_from(self):
        return [int(call.query["resourceVersion"]) for call in self.calls if "watch" in call.query]

    async def handle(self, request):
        self.calls.append(request)
        if self.token and request.headers.get("Authorization") != f"Bearer {self.token}":
            return status(401)
        if self.replies:
            return self.replies.popleft()
        if "/leases" in request.path:
            return self._lease(request.method, await request.read())
        return await self._watch(request) if "watch" in request.query else self._list(request.query)

    def _list(self, query):
        start = int(query.get("continue", 0))
        end = start + int(query.get("limit", 500))
        metadata = {
            "resourceVersion": str(self.version),
            "continue": str(end) if end < len(self.items) else "",
        }
        return web.json_response({"metadata": metadata, "items": self.items[start:end]})

    async def _watch(self, request):
        response = web.StreamResponse()
        await response.prepare(request)
        if not self.streams:
            await self.closing.wait()
            return response
        for chunk in self.streams.popleft():
            if callable(chunk):
                chunk()
            else:
                await response.write(chunk)
                await asyncio.sleep(0)
        return response

    def _lease(self, method, body):
        if method != "GET":
            sent = orjson.loads(body)
            current = self.lease and self.lease["metadata"]["resourceVersion"]
            if sent["metadata"].get("resourceVersion") != current:
                return status(409)
            self.version += 1
            self.lease = sent | {"metadata": sent["metadata"] | {"resourceVersion": str(self.version)}}
        return web.json_response(self.lease) if self.lease else status(404)
