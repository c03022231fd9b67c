"""Authenticated, retried calls to one of Google's APIs.

Every call may be repeated: the only write is a resize, and its requestId makes it happen once.
"""

import random
from asyncio import sleep
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import aiohttp
import orjson
from yarl import URL

from admission.api.text import quoted
from admission.errors import InputError, UserError
from admission.gcp.credentials import Credentials
from admission.gcp.errors import ComputeError
from admission.gcp.wire import Refusal
from admission.proxies import proxy_for
from admission.unanswered import why_unanswered

DEFAULT_ENDPOINT = "https://compute.googleapis.com/compute/v1"


@dataclass(frozen=True)
class Patience:
    tries: int = 5
    call_seconds: float = 30
    first_backoff_seconds: float = 0.5
    max_backoff_seconds: float = 30
    """A longer Retry-After ends the call, as trying sooner would defy it."""
    first_poll_seconds: float = 0.1
    max_poll_seconds: float = 2
    operation_seconds: float = 120


def base_url(endpoint: str | None, *, google_only: bool) -> URL:
    """Check an endpoint. One without a path gets that of Compute v1."""
    endpoint = endpoint or DEFAULT_ENDPOINT
    try:
        url = URL(endpoint)
    except ValueError:
        url = URL()
    if (
        url.scheme not in ("http", "https")
        or not url.raw_host
        or "@" in url.raw_authority
        or url.query_string
    ):
        # Not quoted back, as it may hold a password.
        raise InputError(f"the Compute endpoint is not a plain URL. Write it like {DEFAULT_ENDPOINT}.")
    if google_only and not (url.scheme == "https" and url.raw_host.endswith(".googleapis.com")):
        raise InputError(
            f"will not send Google credentials to {quoted(endpoint)}. "
            "Use an https endpoint under googleapis.com, or give a token file."
        )
    return url.with_path(url.path.rstrip("/") or "/compute/v1")


class Transport:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        base: URL,
        credentials: Credentials,
        patience: Patience,
        name: str = "Compute Engine",
    ) -> None:
        self.name = name
        self._session = session
        self._base = base
        self._credentials = credentials
        self._patience = patience

    async def call(self, method: str, path: str, query: Mapping[str, str] | None = None) -> object:
        url = (self._base / path).with_query(query)
        failures, reauthenticated = 0, False
        while True:
            headers = await self._credentials.headers()
            asked = 0.0
            try:
                # A redirect could lead to another host.
                async with self._session.request(
                    method, url, headers=headers, allow_redirects=False, proxy=self._proxy()
                ) as reply:
                    body = await reply.read()
                if reply.status == HTTPStatus.OK:
                    return orjson.loads(body)
            except (aiohttp.ClientError, OSError, TimeoutError, orjson.JSONDecodeError) as cause:
                error = ComputeError(0, f"no answer from {self._base.origin()}: {why_unanswered(cause)}")
            else:
                error = _refusal(self.name, reply.status, body)
                if reply.status == HTTPStatus.UNAUTHORIZED and not reauthenticated:
                    reauthenticated = True
                    self._credentials.expire()
                    continue
                if not (error.rate_limited or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR):
                    raise error
                asked = _retry_after(reply.headers.get("Retry-After", ""))
            failures += 1
            if failures >= self._patience.tries or asked > self._patience.max_backoff_seconds:
                raise error
            await sleep(asked + self._backoff(failures))

    def _proxy(self) -> str | None:
        try:
            # A proxy could read the token in plain HTTP.
            return proxy_for(self._base) if self._base.scheme == "https" else None
        except UserError as error:
            raise ComputeError(HTTPStatus.BAD_REQUEST.value, str(error)) from error

    def _backoff(self, failures: int) -> float:
        doubled = self._patience.first_backoff_seconds * 2.0 ** (failures - 1)
        return min(doubled, self._patience.max_backoff_seconds) * random.uniform(0.5, 1)


def _refusal(api: str, status: int, body: bytes) -> ComputeError:
    try:
        said = Refusal.read(orjson.loads(body)).error
        message, reasons = said.message, {error.reason for error in said.errors}
    except ValueError:  # A proxy or a load balancer spoke.
        message, reasons = body[:200].decode(errors="replace").strip(), set()
    return ComputeError(status, f"{api} answered {status}: {message or 'no details'}", reasons)


def _retry_after(header: str) -> float:
    if header.isdecimal():
        return float(header)
    try:
        return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return 0
