"""Retries, and where credentials may be sent."""

import asyncio
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from uuid import uuid4

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from admission.errors import UserError
from admission.gcp.compute import ComputeClient, ComputeError
from admission.gcp.transport import base_url

GROUP = "projects/p/zones/z/instanceGroupManagers/a"


@pytest.mark.parametrize("status", [0, 403, 429, 500, 503])
async def test_a_short_outage_is_ridden_out_with_growing_jittered_pauses(cloud, compute, pauses, status):
    path = cloud.add_group("a")
    cloud.outage(status, 4)
    await compute.resize(path, 4, uuid4())
    assert cloud.sizes(path) == [4]
    shares = [pause / ceiling for pause, ceiling in zip(pauses, [0.5, 1, 2, 4], strict=True)]
    assert all(0.5 <= share <= 1 for share in shares)
    assert len(set(shares)) > 1


@pytest.mark.parametrize("status", [0, 403, 429, 503])
async def test_a_long_outage_or_rate_limit_raises_an_error_that_passes(cloud, compute, status):
    cloud.outage(status)
    with pytest.raises(ComputeError) as caught:
        await compute.resize(GROUP, 4, uuid4())
    assert (caught.value.status, len(cloud.calls), caught.value.lasting) == (status, 5, False)


@pytest.mark.parametrize(
    ("code", "lasting"), [("RESOURCE_OPERATION_RATE_EXCEEDED", False), ("PERMISSIONS_ERROR", True)]
)
async def test_an_operation_that_fails_on_a_rate_limit_passes_too(cloud, compute, code, lasting):
    cloud.fail_next_resize(code, "No.", 403)
    with pytest.raises(ComputeError) as caught:
        await compute.resize(cloud.add_group("a"), 4, uuid4())
    assert caught.value.lasting is lasting


async def test_a_proxy_needs_no_scheme(cloud, token_file, monkeypatch):
    tunnels = []

    async def refuse(reader, writer):
        tunnels.append((await reader.readuntil(b"\r\n\r\n")).split()[:2])
        writer.write(b"HTTP/1.1 502 Bad Gateway\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("https_proxy", f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "example.com")
        async with ComputeClient.open(cloud.endpoint.replace("http:", "https:"), token_file) as compute:
            with pytest.raises(ComputeError, match="502"):
                await compute.describe(GROUP)
    assert tunnels[0] == [b"CONNECT", cloud.endpoint.split("/")[2].encode()]


@pytest.mark.parametrize(("header", "least", "most"), [("7", 7, 7.5), ("soon", 0, 0.5), (None, 10, 25.5)])
async def test_retry_after_is_honoured(cloud, compute, pauses, header, least, most):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=25), usegmt=True)
    cloud.outage(429, 1, retry_after=header or date)
    await compute.describe(cloud.add_group("a"))
    [pause] = pauses
    assert least < pause <= most


async def test_a_very_long_retry_after_ends_the_call(cloud, compute, pauses):
    cloud.outage(429, 1, retry_after="3600")
    with pytest.raises(ComputeError, match="429"):
        await compute.describe(cloud.add_group("a"))
    assert pauses == []


@pytest.mark.parametrize(
    ("sent", "body", "status", "tries", "message"),
    [
        (
            403,
            '{"error": {"message": "Denied.", "errors": [{"reason": "forbidden"}]}}',
            403,
            1,
            "403: Denied.",
        ),
        (502, "<h1>Bad\r\ngateway\x1b</h1>", 502, 5, "Bad  gateway </h1>"),
        (200, "<html>", 0, 5, "not JSON"),
        (200, "[]", 0, 1, "cannot read"),
        (307, "", 307, 1, "307: no details"),
    ],
)
async def test_odd_answers_become_one_line(cloud, token_file, sent, body, status, tries, message):
    calls = []

    async def answer(request):
        calls.append(request.path)
        return web.Response(status=sent, text=body, headers={"Location": f"{cloud.endpoint}/{GROUP}"})

    app = web.Application()
    app.router.add_get(f"/compute/v1/{GROUP}", answer)
    async with (
        Server(app, host="127.0.0.1") as server,
        ComputeClient.open(str(server.make_url("/")), token_file) as compute,
    ):
        with pytest.raises(ComputeError, match=message) as caught:
            await compute.describe(GROUP)
    assert (caught.value.status, len(calls)) == (status, tries)
    assert str(caught.value).isprintable()
    assert cloud.calls == []


@pytest.mark.parametrize(
    "endpoint", [None, "https://compute.googleapis.com", "https://compute.googleapis.com/"]
)
def test_the_default_endpoint(endpoint):
    assert str(base_url(endpoint, google_only=True)) == "https://compute.googleapis.com/compute/v1"


def test_a_private_google_endpoint_is_fit_for_real_credentials():
    endpoint = "https://compute-lab.p.googleapis.com/compute/v1"
    assert str(base_url(endpoint + "/", google_only=True)) == endpoint


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://compute.googleapis.com",
        "https://compute.googleapis.com.example",
        "https://notgoogleapis.com",
        "https://proxy.example/compute.googleapis.com",
    ],
)
def test_real_credentials_go_only_to_google(endpoint):
    with pytest.raises(UserError, match="give a token file"):
        base_url(endpoint, google_only=True)


async def test_the_simulator_needs_a_token_file(cloud):
    with pytest.raises(UserError, match="give a token file"):
        async with ComputeClient.open(cloud.endpoint, None):
            pass


@pytest.mark.parametrize(
    "endpoint", ["compute.example", "ftp://a.example", "https://", "https://[", "https://me:secret@a.example"]
)
def test_a_malformed_endpoint_is_refused(endpoint):
    with pytest.raises(UserError, match="not a plain URL") as caught:
        base_url(endpoint, google_only=False)
    assert "secret" not in str(caught.value)
