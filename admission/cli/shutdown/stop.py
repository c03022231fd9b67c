"""Stops the controller, which would otherwise put back whatever is released."""

import asyncio
import logging
import socket
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from admission.api.text import listed, quoted
from admission.controller.permissions import LEASE_NAME
from admission.errors import UserError
from admission.kube.client import ApiError, KubeClient
from admission.kube.election import Elector
from admission.kube.resources import DEPLOYMENTS, LEASES
from admission.telemetry.logs import configure_logs


async def require_right_namespace(client: KubeClient, namespace: str) -> None:
    """With the wrong one, every request would be cancelled under a live controller, and no instance group found."""
    try:
        leases = await client.list(LEASES, fields=f"metadata.name={LEASE_NAME}")
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:  # As for Helm's Job, which is given its own namespace.
            return
        raise
    found = sorted(lease["metadata"]["namespace"] for lease in leases)
    if found and namespace not in found:
        raise UserError(
            f"the controller's Lease is in namespace {listed(found)} and not in {quoted(namespace)}, so nothing "
            "was changed. Give --namespace the one in which flexkeeper is installed."
        )


@asynccontextmanager
async def controller_stopped(
    client: KubeClient, namespace: str, deployment: str, seconds: float
) -> AsyncIterator[None]:
    """Scale the Deployment to 0, and hold the Lease, so that a replica which is still ending cannot lead.

    The Lease is left to run out, which takes as long as a replica's termination grace.
    """
    configure_logs(logging.ERROR)  # The elector's warnings would mix with the report.
    elector = Elector(
        client, namespace, LEASE_NAME, f"shutdown_{socket.gethostname()}_{uuid.uuid4().hex[:8]}"
    )
    try:
        async with asyncio.timeout(seconds):
            await _scale_to_zero(client, namespace, deployment)
            # Otherwise it has never led here, or its namespace has gone.
            if led := await client.find(LEASES, LEASE_NAME, namespace):
                await elector.acquire()
    except TimeoutError:
        raise UserError(
            f"the controller has not stopped after {seconds:g} s, so nothing was released. Stop whatever holds the "
            f"Lease {namespace}/{LEASE_NAME} or scales it up again, or name its Deployment with --deployment."
        ) from None
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            raise UserError(f"cannot stop the controller: {error}. Run this as a cluster admin.") from error
        raise
    holding = asyncio.create_task(elector.hold()) if led else None
    try:
        yield
    finally:
        if holding:
            holding.cancel()
            with suppress(asyncio.CancelledError):
                await holding


async def _scale_to_zero(client: KubeClient, namespace: str, name: str) -> None:
    try:
        scale = await client.patch(
            DEPLOYMENTS, name, {"spec": {"replicas": 0}}, namespace, subresource="scale"
        )
        while scale.get("status", {}).get("replicas"):
            await asyncio.sleep(0.2)
            scale = await client.request("GET", DEPLOYMENTS.path(namespace, name, "scale"))
    except ApiError as error:
        if not error.not_found:
            raise
