"""Lets only those read /metrics whom the API server would let read its own.

A NetworkPolicy would not do, as a GKE Standard cluster ignores one unless it has Dataplane V2 or Calico.
"""

import asyncio
import hashlib
import time
from collections.abc import Callable

import structlog
from aiohttp import web

from admission.controller.metrics_auth import MetricsAuth
from admission.controller.permissions import SUBJECT_REVIEWS, TOKEN_REVIEWS
from admission.kube.client import ApiError, KubeClient

_TRUSTED_SECONDS = 60
# The metrics matter most when the API server is down, so a known scraper is then believed for longer.
_TRUSTED_IN_OUTAGE_SECONDS = 3600
# Any pod can send made-up tokens, and their reviews must not crowd out the controller's own calls.
_REVIEWS_AT_ONCE = 2
_REVIEW_SECONDS = 3

log = structlog.get_logger()


class Scrapers:
    def __init__(
        self, client: KubeClient, auth: MetricsAuth, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._client = client
        self._auth = auth
        self._clock = clock
        self._allowed_at: dict[bytes, float] = {}
        self._unknown = asyncio.Semaphore(_REVIEWS_AT_ONCE)
        self._known = asyncio.Semaphore(_REVIEWS_AT_ONCE)

    async def require(self, request: web.Request) -> None:
        """Raise the HTTP answer for a request that may not read the metrics."""
        if not self._auth.applies_to(request.remote):
            return
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        token = token.strip()
        if scheme.lower() != "bearer" or not token or not token.isascii():
            raise _unauthenticated("/metrics needs a bearer token.")
        digest, now = hashlib.sha256(token.encode()).digest(), self._clock()
        self._allowed_at = {
            known: at for known, at in self._allowed_at.items() if now - at < _TRUSTED_IN_OUTAGE_SECONDS
        }
        allowed_at = self._allowed_at.get(digest)
        if allowed_at is not None and now - allowed_at < _TRUSTED_SECONDS:
            return
        try:
            async with asyncio.timeout(_REVIEW_SECONDS), self._unknown if allowed_at is None else self._known:
                await self._review(token)
        except web.HTTPClientError:
            self._allowed_at.pop(digest, None)
            raise
        except (ApiError, TimeoutError) as error:
            log.debug("cannot review a scraper's token", error=str(error) or "timed out")
            if allowed_at is None:
                raise web.HTTPServiceUnavailable(
                    text="The API server did not review the token. Try again, or run: flexkeeper doctor\n"
                ) from error
        else:
            self._allowed_at[digest] = now

    async def _review(self, token: str) -> None:
        review = (await self._client.create(TOKEN_REVIEWS, {"spec": {"token": token}}))["status"]
        if not review.get("authenticated"):
            raise _unauthenticated("The API server does not accept the token.")
        user = review["user"]
        question = {field: user[field] for field in ("uid", "groups", "extra") if field in user} | {
            "user": user["username"],
            "nonResourceAttributes": {"path": "/metrics", "verb": "get"},
        }
        if not (await self._client.create(SUBJECT_REVIEWS, {"spec": question}))["status"]["allowed"]:
            raise web.HTTPForbidden(
                text="This account may not get /metrics. Bind it to the ClusterRole flexkeeper-metrics-reader.\n"
            )


def _unauthenticated(cause: str) -> web.HTTPUnauthorized:
    return web.HTTPUnauthorized(
        headers={"WWW-Authenticate": "Bearer"},
        text=f"{cause} Send one of the ServiceAccount flexkeeper-metrics-reader.\n",
    )
