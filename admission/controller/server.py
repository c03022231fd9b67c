"""/metrics, /healthz and /readyz."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry
from prometheus_client.exposition import choose_encoder

from admission.controller.scrapers import Scrapers
from admission.errors import UserError


@asynccontextmanager
async def serving(
    host: str,
    port: int,
    registry: CollectorRegistry,
    ready: Callable[[], bool],
    scrapers: Scrapers,
) -> AsyncIterator[None]:
    async def metrics(request: web.Request) -> web.Response:
        await scrapers.require(request)
        # On the event loop, so that collectors can read the caches without locks.
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(registry), headers={"Content-Type": content_type})

    async def healthz(_: web.Request) -> web.Response:
        # Any task that dies ends the process, so an answer from the event loop is proof of health.
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n") if ready() else web.Response(status=503, text="caches are loading\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics), web.get("/healthz", healthz), web.get("/readyz", readyz)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host or None, port).start()
        except OSError as error:
            raise UserError(
                f"cannot listen on {host}:{port}: {error.strerror or error}. Choose another --metrics-address."
            ) from error
        yield
    finally:
        await runner.cleanup()
