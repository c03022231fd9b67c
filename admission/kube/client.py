"""A Kubernetes client on plain dicts.

kubernetes-asyncio supplies configuration and the TLS session. Its generated calls are not used: they
build models by reflection on the event loop, and have neither timeouts nor any handling of 429.
"""

import asyncio
import re
import ssl
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import orjson
from kubernetes_asyncio.client.rest import RESTClientObject
from yarl import URL

from admission.errors import UserError
from admission.kube.credentials import Credentials
from admission.kube.resources import Resource
from admission.kube.streams import BATCH_BYTES, batches_of, lines_of
from admission.proxies import proxy_for, proxy_url
from admission.unanswered import why_unanswered

Json = dict[str, Any]
Items = list[Json]

_CALL_TIMEOUT = aiohttp.ClientTimeout(total=30, sock_connect=5)
_LIST_TIMEOUT = aiohttp.ClientTimeout(sock_read=30, sock_connect=5)
_MAX_TRIES = 6
_MAX_RETRY_AFTER_SECONDS = 60
_PAGE_SIZE = 250
_WATCH_SLACK_SECONDS = 5
_METADATA_ONLY = "application/json;as=PartialObjectMetadata{};g=meta.k8s.io;v=v1"
_TRANSPORT_ERRORS = (aiohttp.ClientError, OSError, TimeoutError, orjson.JSONDecodeError, UnicodeDecodeError)


class ApiError(Exception):
    """The server refused a call. Status 0 means no answer, so a write may or may not have happened."""

    def __init__(self, status: int, reason: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.reason = reason

    @property
    def not_found(self) -> bool:
        return self.status == HTTPStatus.NOT_FOUND

    @property
    def conflict(self) -> bool:
        """A precondition failed, or the object to create exists."""
        return self.status == HTTPStatus.CONFLICT

    @property
    def unavailable(self) -> bool:
        """The server is away or overloaded."""
        return (
            self.status in (0, HTTPStatus.TOO_MANY_REQUESTS)
            or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )

    @property
    def refused(self) -> bool:
        """The server understood and said no: validation, permissions, a ResourceQuota or a webhook."""
        return self.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.UNPROCESSABLE_ENTITY)


class KubeClient:
    def __init__(
        self,
        credentials: Credentials,
        session: aiohttp.ClientSession,
        user_agent: str,
        proxy: str | None = None,
    ) -> None:
        self._credentials = credentials
        self._session = session
        self._user_agent = user_agent
        self._proxy = proxy
        self.host = str(credentials.configuration.host)
        # Called before each try of each write. It raises to stop the write.
        self.write_guard: Callable[[], None] = lambda: None
        # Called after each try, with the method, the status (0 for no answer) and the seconds that it took.
        self.observer: Callable[[str, int, float], None] = lambda *_: None

    def fork(self) -> "KubeClient":
        """A client on the same connections, with a write guard of its own."""
        forked = KubeClient(self._credentials, self._session, self._user_agent, self._proxy)
        forked.observer = self.observer
        return forked

    async def get(self, resource: Resource, name: str, namespace: str | None = None) -> Json:
        return await self.request("GET", resource.path(namespace, name))

    async def find(self, resource: Resource, name: str, namespace: str | None = None) -> Json | None:
        try:
            return await self.get(resource, name, namespace)
        except ApiError as error:
            if error.not_found:
                return None
            raise

    async def pages(
        self,
        resource: Resource,
        namespace: str | None = None,
        *,
        labels: str = "",
        fields: str = "",
        metadata_only: bool = False,
        from_cache: bool = False,
    ) -> AsyncIterator[Json]:
        """One list, in pages of bounded size. The last page has its version.

        It is consistent, unless it is `from_cache`: that is several times faster, and may be out of date.
        """
        query = {"labelSelector": labels, "fieldSelector": fields}
        headers = {"Accept": _METADATA_ONLY.format("List")} if metadata_only else {}
        if from_cache:
            query["resourceVersion"] = "0"
            headers["Accept-Encoding"] = (
                "identity"  # Within a cluster, compressing takes longer than sending.
            )
        else:
            query["limit"] = str(_PAGE_SIZE)
        try:
            while True:
                async with await self._send(
                    "GET", resource.path(namespace), query, headers, None, _LIST_TIMEOUT
                ) as reply:
                    async for page in batches_of(reply.content.iter_any()):
                        yield page
                query["continue"] = page["metadata"].get("continue")
                if not query["continue"]:
                    return
        except _TRANSPORT_ERRORS as error:
            raise self._unanswered(error) from error

    async def version(self, resource: Resource, namespace: str | None = None) -> int:
        """The version that a consistent list would have now."""
        headers = {"Accept": _METADATA_ONLY.format("List")}
        page = await self.request("GET", resource.path(namespace), query={"limit": "1"}, headers=headers)
        return int(page["metadata"]["resourceVersion"])

    async def list(
        self, resource: Resource, namespace: str | None = None, *, labels: str = "", fields: str = ""
    ) -> Items:
        pages = self.pages(resource, namespace, labels=labels, fields=fields)
        return [item async for page in pages for item in page["items"] or ()]

    async def create(self, resource: Resource, body: Json) -> Json:
        path = resource.path(body.get("metadata", {}).get("namespace"))
        return await self.request("POST", path, body=_typed(resource, body))

    async def replace(self, resource: Resource, body: Json, *, subresource: str = "") -> Json:
        return await self.request("PUT", _path_of(resource, body, subresource), body=_typed(resource, body))

    async def patch(
        self,
        resource: Resource,
        name: str,
        patch: Json,
        namespace: str | None = None,
        *,
        subresource: str = "",
    ) -> Json:
        """A JSON merge patch. A `metadata.resourceVersion` in it acts as a precondition."""
        headers = {"Content-Type": "application/merge-patch+json"}
        path = resource.path(namespace, name, subresource)
        return await self.request("PATCH", path, body=patch, headers=headers)

    async def apply(self, resource: Resource, body: Json, *, manager: str, subresource: str = "") -> Json:
        """Server-side apply, forced."""
        return await self.request(
            "PATCH",
            _path_of(resource, body, subresource),
            body=_typed(resource, body),
            query={"fieldManager": manager, "force": "true"},
            headers={"Content-Type": "application/apply-patch+yaml"},
        )

    async def delete(
        self,
        resource: Resource,
        name: str,
        namespace: str | None = None,
        *,
        uid: str | None = None,
        resource_version: str | None = None,
        grace_seconds: int | None = None,
    ) -> None:
        """Delete an object, and its dependants in the background. One that is gone already is no error."""
        options = {
            "propagationPolicy": "Background",
            "preconditions": {"uid": uid, "resourceVersion": resource_version},
            "gracePeriodSeconds": grace_seconds,
        }
        try:
            await self.request("DELETE", resource.path(namespace, name), body=options)
        except ApiError as error:
            replaced = error.conflict and resource_version is None
            if not (error.not_found or replaced):
                raise

    async def watch(
        self,
        resource: Resource,
        resource_version: str,
        *,
        namespace: str | None = None,
        labels: str = "",
        metadata_only: bool = False,
        seconds: float = 300,
    ) -> AsyncIterator[tuple[str, Json]]:
        """Yield (type, object) for `seconds`. A stream that outlasts them is dead, and raises."""
        query = {
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": resource_version,
            "labelSelector": labels,
            "timeoutSeconds": str(max(1, int(seconds))),
        }
        headers = {"Accept": _METADATA_ONLY.format("")} if metadata_only else {}
        limit = aiohttp.ClientTimeout(total=seconds + min(seconds, _WATCH_SLACK_SECONDS), sock_connect=5)
        try:
            async with await self._send(
                "GET", resource.path(namespace), query, headers, None, limit
            ) as response:
                async for line in lines_of(response.content.iter_any()):
                    yield _watch_event(line)
        except _TRANSPORT_ERRORS as error:
            raise self._unanswered(error) from error

    async def request(
        self,
        method: str,
        path: str,
        *,
        body: object = None,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Json:
        data = None if body is None else orjson.dumps(body)
        try:
            async with await self._send(
                method, path, query or {}, headers or {}, data, _CALL_TIMEOUT
            ) as reply:
                answer: Json = orjson.loads(await reply.read())
                return answer
        except _TRANSPORT_ERRORS as error:
            raise self._unanswered(error) from error

    async def _send(
        self,
        method: str,
        path: str,
        query: Mapping[str, str],
        headers: Mapping[str, str],
        data: bytes | None,
        limit: aiohttp.ClientTimeout,
    ) -> aiohttp.ClientResponse:
        """Send until the server takes it. A 401 or 429 had no effect, so even a write can be repeated."""
        configuration = self._credentials.configuration
        url = URL(self.host + path, encoded=True)
        url = url.with_query({k: v for k, v in query.items() if v}) if query else url
        fixed = {"User-Agent": self._user_agent, "Content-Type": "application/json", **headers}
        tries, reauthenticated = 0, False
        while True:
            tries += 1
            authorization = await self._credentials.headers()
            if method != "GET":
                self.write_guard()
            began = time.monotonic()
            try:
                response = await self._session.request(
                    method,
                    url,
                    data=data,
                    headers=fixed | authorization,
                    timeout=limit,
                    read_bufsize=BATCH_BYTES,
                    proxy=self._proxy,
                    server_hostname=configuration.tls_server_name,
                )
            except _TRANSPORT_ERRORS:
                self.observer(method, 0, time.monotonic() - began)
                raise
            self.observer(method, response.status, time.monotonic() - began)
            if response.ok:
                return response
            async with response:
                refusal = await response.read()
            if response.status == HTTPStatus.UNAUTHORIZED and not reauthenticated:
                reauthenticated = True
                self._credentials.expire()
            elif response.status == HTTPStatus.TOO_MANY_REQUESTS and tries < _MAX_TRIES:
                asked = response.headers.get("Retry-After", "")
                await asyncio.sleep(min(int(asked), _MAX_RETRY_AFTER_SECONDS) if asked.isdecimal() else tries)
            else:
                # Not through a variable: with its traceback that is a cycle, which would keep every body alive.
                raise _refusal(response.status, refusal)

    def _unanswered(self, error: Exception) -> ApiError:
        return ApiError(0, "NoAnswer", f"no answer from {self.host}: {why_unanswered(error)}")


@asynccontextmanager
async def connect(
    kubeconfig: Path | None, *, context: str | None = None, user_agent: str = "flexkeeper"
) -> AsyncIterator[KubeClient]:
    credentials = await Credentials.load(kubeconfig, context)
    configuration = credentials.configuration
    # Left to aiohttp, the proxy variables are read again for every call, on a thread: a third of our CPU.
    configuration.trust_env = False
    named = configuration.proxy and proxy_url(configuration.proxy, "the kubeconfig's proxy-url")
    proxy = named or proxy_for(URL(str(configuration.host)))
    # From 3.13 Python demands extensions that older clusters' certificates lack, and that kubectl does without.
    configuration.disable_strict_ssl_verification = True
    try:
        transport = RESTClientObject(configuration)
    except OSError as error:
        why = "they are not valid" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"cannot load the kubeconfig's certificates: {why}. Fetch it afresh.") from error
    try:
        yield KubeClient(credentials, transport.pool_manager, user_agent, proxy)
    finally:
        await transport.pool_manager.close()


def _typed(resource: Resource, body: Json) -> Json:
    return {"apiVersion": resource.api_version, "kind": resource.kind, **body}


def _path_of(resource: Resource, body: Json, subresource: str) -> str:
    return resource.path(body["metadata"].get("namespace"), body["metadata"]["name"], subresource)


def _refusal(code: int, body: bytes) -> ApiError:
    try:
        status = orjson.loads(body)
        return ApiError(code, status.get("reason", ""), status["message"])
    except (orjson.JSONDecodeError, AttributeError, KeyError):
        return ApiError(code, "", f"HTTP {code}: {body[:200].decode(errors='replace').strip()}")


def _watch_event(line: bytes) -> tuple[str, Json]:
    match orjson.loads(line):
        case {"type": "ERROR", "object": dict(status)}:
            raise ApiError(status.get("code", 0), status.get("reason", ""), status.get("message", ""))
        case {
            "type": str(kind),
            "object": {"metadata": {"resourceVersion": str(version)} as metadata} as body,
        }:
            named = isinstance(metadata.get("name"), str) and isinstance(metadata.get("namespace", ""), str)
            if re.fullmatch(r"[0-9]{1,30}", version) and (named or kind == "BOOKMARK"):
                return kind, body
    raise ApiError(0, "BadEvent", f"the watch sent something that is not an event: {line[:200]!r}")
