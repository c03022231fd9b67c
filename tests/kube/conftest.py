"""A scripted API server on loopback, and a client for it."""

import asyncio
from contextlib import suppress

import pytest
from aiohttp.test_utils import RawTestServer

from admission.kube.client import connect
from tests.support.fake_server import FakeServer, write_kubeconfig


@pytest.fixture
async def server():
    fake = FakeServer()
    async with RawTestServer(fake.handle, host="127.0.0.1") as running:
        fake.url = str(running.make_url("")).rstrip("/")
        yield fake
        fake.closing.set()


@pytest.fixture
async def client(server, tmp_path):
    async with connect(write_kubeconfig(tmp_path, server.url, {"token": "first"})) as connected:
        yield connected


@pytest.fixture
async def background(client):
    """Starts tasks, and at the end raises whatever killed one."""
    tasks = []

    def start(coroutine):
        tasks.append(asyncio.create_task(coroutine))
        return tasks[-1]

    yield start
    for task in tasks:
        task.cancel()
    for task in tasks:
        with suppress(asyncio.CancelledError):
            await task
