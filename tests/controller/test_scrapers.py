"""Who may read /metrics, and how often the API server is asked."""

from types import SimpleNamespace

import pytest
from aiohttp import web

from admission.controller.metrics_auth import MetricsAuth
from admission.controller.scrapers import Scrapers
from admission.kube.client import ApiError

POD = "10.8.0.7"


class Reviewer:
    """Takes a token for the name of its user."""

    def __init__(self):
        self.readers, self.down, self.calls, self.now = {"reader"}, False, 0, 0

    async def create(self, resource, body):
        self.calls += 1
        if self.down:
            raise ApiError(0, "NoAnswer", "no answer")
        if token := body["spec"].get("token"):
            return {"status": {"authenticated": token != "made-up", "user": {"username": token}}}
        return {"status": {"allowed": body["spec"]["user"] in self.readers}}


async def status_of(scrapers, header, peer=POD):
    try:
        await scrapers.require(
            SimpleNamespace(remote=peer, headers={"Authorization": header} if header else {})
        )
    except web.HTTPException as answer:
        return answer.status
    return 200


@pytest.mark.parametrize(
    ("auth", "peer", "header", "status"),
    [
        ("remote", POD, None, 401),
        ("remote", "127.0.0.6", None, 401),
        ("remote", None, None, 401),
        ("remote", POD, "Basic reader", 401),
        ("remote", POD, "Bearer ", 401),
        ("remote", POD, "Bearer \udcff", 401),
        ("remote", POD, "Bearer made-up", 401),
        ("remote", POD, "Bearer tenant", 403),
        ("remote", POD, "bearer reader", 200),
        ("remote", "127.0.0.1", None, 200),
        ("remote", "::1", None, 200),
        ("all", "127.0.0.1", None, 401),
        ("none", POD, None, 200),
    ],
    ids=ascii,
)
async def test_only_localhost_and_those_with_the_right_read(auth, peer, header, status):
    assert await status_of(Scrapers(Reviewer(), MetricsAuth(auth)), header, peer) == status


async def test_a_right_is_trusted_for_a_minute_and_through_an_hour_of_outage():
    api = Reviewer()
    scrapers = Scrapers(api, MetricsAuth.REMOTE, lambda: api.now)

    async def at(seconds, token="reader"):
        api.now = seconds
        return await status_of(scrapers, f"Bearer {token}")

    assert (await at(0), await at(59), api.calls) == (200, 200, 2)
    api.down = True
    assert (await at(3599), await at(3599, "tenant"), await at(3600)) == (200, 503, 503)
    api.down = False
    assert await at(4000) == 200
    api.readers.clear()
    assert await at(4060) == 403
    api.down = True
    assert await at(4061) == 503
