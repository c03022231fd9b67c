"""Who may read the controller's /metrics, under its defaults and the shipped RBAC."""

import sys

import aiohttp
import pytest

from admission.sandbox.controller import NAMESPACE


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_another_pod_reads_the_probes_but_the_metrics_only_with_the_readers_token(world):
    async def token_of(namespace, account):
        return (await world.sandbox.run_kubectl("create", "token", account, "-n", namespace)).strip()

    # To the controller, any address but localhost's is another pod's.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))) as pod:

        async def get(path, token=None):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            async with pod.get(world.controller.url + path, headers=headers) as reply:
                return reply.status, "flexkeeper_resize_requests_limit" in await reply.text()

        assert await get("/healthz") == await get("/readyz") == (200, False)
        assert await get("/metrics") == await get("/metrics", "made-up") == (401, False)
        assert await get("/metrics", await token_of("default", "default")) == (403, False)
        await world.set_quota(10)
        assert await get("/metrics", await token_of(NAMESPACE, "flexkeeper-metrics-reader")) == (200, True)
