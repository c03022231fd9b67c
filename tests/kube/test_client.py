"""The client against a server that is busy, broken or no longer likes its token."""

import asyncio
import random
import socket
import sys
from itertools import pairwise
from types import SimpleNamespace

import pytest
from aiohttp import web

from admission.errors import UserError
from admission.kube import client as client_module
from admission.kube.client import ApiError, connect
from admission.kube.credentials import Credentials
from admission.kube.resources import PODS
from tests.support.fake_server import event, item, status, write_kubeconfig

PLUGIN = """
import json, pathlib, sys
status = {"token": pathlib.Path(sys.argv[1]).read_text()}
print(json.dumps({"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": status}))
"""


def plugin(*arguments):
    spec = {"apiVersion": "client.authentication.k8s.io/v1", "command": sys.executable}
    return {"exec": spec | {"args": ["-S", "-c", *arguments]}}


@pytest.fixture
def waits(monkeypatch):
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(client_module, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return asked


async def watched(client, **options):
    return [each async for each in client.watch(PODS, "1", **options)]


async def test_a_list_follows_its_pages(server, client):
    server.items = [item(f"pod-{number}", 1) for number in range(600)]
    assert await client.list(PODS) == server.items
    assert len(server.calls) > 1


@pytest.mark.parametrize(("header", "seconds"), [("7", 7), ("99999", 60), ("-1", 1), ("tomorrow", 1)])
async def test_a_429_is_tried_again_when_the_server_says(server, client, waits, header, seconds):
    server.replies.append(status(429, {"Retry-After": header}))
    await client.create(PODS, item("pod", 1))
    assert (waits, len(server.calls)) == ([seconds], 2)


async def test_endless_429s_end_in_an_error(server, client, waits):
    server.replies.extend(status(429) for _ in range(50))
    with pytest.raises(ApiError, match="status 429"):
        await client.list(PODS)
    assert 1 < len(waits) < 10


async def test_a_write_that_may_have_landed_is_not_repeated(server, client):
    server.replies.append(web.Response(status=502, text="<html>Bad gateway</html>"))
    with pytest.raises(ApiError, match="HTTP 502") as caught:
        await client.create(PODS, item("pod", 1))
    assert (caught.value.refused, len(server.calls)) == (False, 1)


@pytest.mark.parametrize("source", ["token file", "exec plugin"])
async def test_a_401_fetches_a_fresh_token(server, tmp_path, source):
    token = tmp_path / "token"
    user = {"tokenFile": str(token)} if source == "token file" else plugin(PLUGIN, str(token))
    token.write_text("first")
    async with connect(write_kubeconfig(tmp_path, server.url, user)) as client:
        server.token = "second"
        token.write_text("second")
        await client.list(PODS)
    assert [call.headers["Authorization"] for call in server.calls] == ["Bearer first", "Bearer second"]


async def test_a_token_that_stays_bad_is_tried_twice(server, client):
    server.token = "another"
    with pytest.raises(ApiError, match="status 401"):
        await client.list(PODS)
    assert len(server.calls) == 2


async def test_a_name_stays_one_segment_of_the_path(server, client):
    await client.get(PODS, "a/b?c", "team")
    assert server.calls[0].raw_path == "/api/v1/namespaces/team/pods/a%2Fb%3Fc"


async def test_a_dead_watch_times_out(client):
    with pytest.raises(ApiError, match="timed out"):
        await watched(client, seconds=0.05)


async def test_events_survive_any_chunking_and_any_length(server, client):
    chance = random.Random(0)
    bodies = [item("pod", n + 2, note="é\n" * size) for n, size in enumerate([0, 700_000, 3, 40_000, 1])]
    stream = b"\n".join(event("ADDED", body) for body in bodies)
    cuts = sorted([0, *range(1, 120, 7), *chance.sample(range(120, len(stream)), 30), len(stream)])
    server.streams.append([stream[start:end] for start, end in pairwise(cuts)])
    assert await watched(client) == [("ADDED", body) for body in bodies]


BAD_KUBECONFIGS = {
    "empty": "",
    "not YAML": "token: hunter2: [",
    "a list": "- a\n- b",
    "binary": "\x00\x01",
    "no context": "clusters: []",
    "unknown context": "{current-context: gone, contexts: []}",
    "unknown cluster": "{current-context: a, contexts: [{name: a, context: {cluster: gone}}], clusters: []}",
}


async def refusal_of(path):
    with pytest.raises(UserError) as caught:
        await Credentials.load(path)
    assert str(caught.value).isprintable()
    assert str(path) in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("text", BAD_KUBECONFIGS.values(), ids=BAD_KUBECONFIGS)
async def test_a_bad_kubeconfig_gives_one_line_that_quotes_no_secret(tmp_path, text):
    (tmp_path / "kubeconfig").write_text(text)
    assert "hunter2" not in await refusal_of(tmp_path / "kubeconfig")


async def test_a_missing_kubeconfig_is_not_replaced_by_another(tmp_path):
    assert "no such file" in await refusal_of(tmp_path / "absent")


@pytest.mark.parametrize("url", [None, "127.0.0.1:1"])
async def test_a_kubeconfig_without_a_server_url_says_so(tmp_path, url):
    assert "server" in (await refusal_of(write_kubeconfig(tmp_path, url, {}))).replace(str(tmp_path), "")


async def test_a_failing_exec_plugin_is_named_as_the_cause(server, tmp_path):
    path = write_kubeconfig(tmp_path, server.url, plugin("import sys; sys.exit('please log in')"))
    assert "please log in" in await refusal_of(path)


async def test_no_answer_is_told_without_the_librarys_words(tmp_path, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        causes = {
            f"http://127.0.0.1:{closed.getsockname()[1]}": "connection refused",
            server.url.replace("http:", "https:"): "the TLS handshake failed",
        }
        for url, cause in causes.items():
            async with connect(write_kubeconfig(tmp_path, url, {})) as client:
                with pytest.raises(ApiError) as error:
                    await client.list(PODS)
            assert str(error.value) == f"no answer from {url}: {cause}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words", "it is not laid out as a kubeconfig"),
        ("clusters: []\ncontexts: []\nusers: []\n", "it has no current-context"),
        ("current-context: a\nclusters: []\ncontexts: []\nusers: []\n", "it has no context named a"),
    ],
)
async def test_nor_is_a_bad_kubeconfig(tmp_path, text, cause):
    (tmp_path / "kubeconfig").write_text(text)
    assert cause in await refusal_of(tmp_path / "kubeconfig")
