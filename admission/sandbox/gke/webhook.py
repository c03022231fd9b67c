"""GKE's pod webhook, which confines a pod that consumes a ProvisioningRequest to that request's nodes."""

import asyncio
import base64
import ssl
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus

import orjson
import trustme
from aiohttp import web

from admission.errors import UserError
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import PODS, Resource
from admission.sandbox.gke import wire
from admission.sandbox.gke.pod_policy import enforce_policy, policy_api_version
from admission.sandbox.gke.wire import Json

_CONFIGURATIONS = Resource(
    "admissionregistration.k8s.io/v1",
    "MutatingWebhookConfiguration",
    "mutatingwebhookconfigurations",
    namespaced=False,
)
_NAME = "gke.sandbox.flexkeeper.dev"
_HOST = "127.0.0.1"
PROBE_SECONDS = 20

Review = Callable[[Json], list[Json]]
"""From an admission request to a JSON patch."""


class DeniedError(Exception):
    """A review refuses the write."""


def mutations(pod: Json, namespace: str) -> list[Json]:
    """The JSON patch for a new pod."""
    request = wire.consumed_request(pod)
    if request is None:
        return []
    selector = {wire.REQUEST_LABEL: wire.resize_request_name(namespace, request)}
    tolerations = pod["spec"].get("tolerations") or []
    if wire.QUEUED_TOLERATION not in tolerations:
        tolerations = [*tolerations, wire.QUEUED_TOLERATION]
    values = {
        "/spec/nodeSelector": (pod["spec"].get("nodeSelector") or {}) | selector,
        "/spec/tolerations": tolerations,
        "/metadata/annotations": pod["metadata"]["annotations"] | {wire.SAFE_TO_EVICT: "false"},
    }
    return [{"op": "add", "path": path, "value": value} for path, value in values.items()]


@asynccontextmanager
async def serve_webhook(client: KubeClient) -> AsyncIterator[None]:
    """A policy where the API server has them, as it needs no way back to this host. Else a real webhook."""
    version = await policy_api_version(client)
    async with enforce_policy(client, version) if version else _serve(client):
        yield


@asynccontextmanager
async def _serve(client: KubeClient) -> AsyncIterator[None]:
    consumes = " || ".join(
        f"'{prefix}/consume-provisioning-request' in object.metadata.annotations"
        for prefix in wire.CONSUME_PREFIXES
    )
    matching = {
        "rules": [
            {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}
        ],
        "matchConditions": [
            {"name": "consumes-a-request", "expression": f"has(object.metadata.annotations) && ({consumes})"}
        ],
    }
    async with registered(
        client, _NAME, matching, lambda asked: mutations(asked["object"], asked["namespace"])
    ):
        await _wait_until_called(client)
        yield


@asynccontextmanager
async def registered(client: KubeClient, name: str, matching: Json, review: Review) -> AsyncIterator[None]:
    """Serve a mutating webhook on loopback. `matching` are the fields that say what it is called for."""
    authority = trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(_HOST).configure_cert(tls)
    application = web.Application(client_max_size=8 * 2**20)
    application.router.add_post("/", partial(_answer, review))
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, _HOST, 0, ssl_context=tls).start()
        webhook = matching | {
            "name": name,
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "failurePolicy": "Fail",
            "clientConfig": {
                "url": f"https://{_HOST}:{runner.addresses[0][1]}/",
                "caBundle": base64.b64encode(authority.cert_pem.bytes()).decode(),
            },
        }
        configuration = {"metadata": {"name": name}, "webhooks": [webhook]}
        await client.apply(_CONFIGURATIONS, configuration, manager=wire.FIELD_MANAGER)
        yield
    finally:
        # The cluster may have gone first.
        with suppress(ApiError):
            await client.delete(_CONFIGURATIONS, name)
        await runner.cleanup()


async def _answer(review: Review, request: web.Request) -> web.Response:
    body = orjson.loads(await request.read())
    asked = body.pop("request")
    try:
        patch = base64.b64encode(orjson.dumps(review(asked))).decode()
        verdict = {"allowed": True, "patchType": "JSONPatch", "patch": patch}
    except DeniedError as error:
        verdict = {"allowed": False, "status": {"code": HTTPStatus.BAD_REQUEST, "message": str(error)}}
    return web.json_response(body | {"response": verdict | {"uid": asked["uid"]}})


async def _wait_until_called(client: KubeClient) -> None:
    """The API server takes a moment to load a webhook, and says so only by calling it."""
    prefix = wire.CONSUME_PREFIXES[0]
    annotations = {
        f"{prefix}/consume-provisioning-request": "probe",
        f"{prefix}/provisioning-class-name": wire.QUEUED_CLASS,
    }
    probe = {
        "metadata": {"generateName": "webhook-probe-", "annotations": annotations},
        "spec": {"containers": [{"name": "probe", "image": "probe"}]},
    }
    deadline, answer = time.monotonic() + PROBE_SECONDS, "the webhook was not called"
    while time.monotonic() < deadline:
        try:
            pod = await client.request("POST", PODS.path("default"), body=probe, query={"dryRun": "All"})
            if wire.REQUEST_LABEL in pod["spec"].get("nodeSelector", {}):
                return
        except ApiError as error:
            answer = str(error)
        await asyncio.sleep(0.1)
    raise UserError(
        f"the API server cannot call the simulated GKE pod webhook on this host's loopback ({answer}). "
        "If it runs in a container, as on kind, turn on its MutatingAdmissionPolicy API, "
        "or pass --no-pod-webhook and give pods their node selector and toleration yourself."
    )
