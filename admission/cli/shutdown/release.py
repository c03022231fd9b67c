"""Releases what a plan found idle. It goes on past a failure, so that one object keeps nothing else billed."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from admission.api import names
from admission.api.base import Json, Metadata
from admission.api.groups import GroupLease
from admission.cli.shutdown.plan import NodeRelease, Plan
from admission.gcp.compute import ComputeClient, ComputeError
from admission.kube import resources as r
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource

_AT_ONCE = 16
_TRIES = 3


async def release(client: KubeClient, compute: ComputeClient, plan: Plan) -> dict[str, str]:
    """Returns why each object that could not be released was not, by its UID."""
    failures: dict[str, str] = {}
    turn = asyncio.Semaphore(_AT_ONCE)

    async def attempt(uid: str, write: Callable[[], Awaitable[None]]) -> None:
        async with turn:
            try:
                await write()
            except (ApiError, ComputeError) as error:
                if error.status != HTTPStatus.NOT_FOUND:
                    failures[uid] = str(error)

    await asyncio.gather(
        *(attempt(one.metadata.uid, partial(_empty, client, compute, one)) for one in plan.idle_groups),
        *(
            attempt(one.metadata.uid, partial(_delete, client, r.PROVISIONING_REQUESTS, one.metadata))
            for one in plan.requests
        ),
        *(
            attempt(one.metadata.uid, partial(_delete, client, r.SLICES, one.metadata))
            for one in plan.idle_slices
        ),
        *(attempt(one.node.uid, partial(_unmark, client, one)) for one in plan.nodes),
    )
    return failures


async def _delete(client: KubeClient, resource: Resource, metadata: Metadata) -> None:
    await client.delete(resource, metadata.name, metadata.namespace, uid=metadata.uid)


async def _empty(client: KubeClient, compute: ComputeClient, lease: GroupLease) -> None:
    # Until the lease has begun, whatever is in the group is someone else's.
    if lease.begun:
        try:
            if not (await compute.describe(lease.path)).owned_by_gke:
                await compute.resize(lease.path, 0, uuid.uuid4())
        except ComputeError as error:
            # What is missing may be only its template, so the lease stays as the record of the group.
            raise ComputeError(0, str(error)) from error
    # Left behind, it would have a later controller empty the group under its next user.
    await _delete(client, r.LEASES, lease.metadata)


async def _unmark(client: KubeClient, release: NodeRelease) -> None:
    node = release.node
    metadata: Json = {"uid": node.uid}
    if release.hold:
        metadata["annotations"] = dict.fromkeys([names.NO_SCALE_DOWN_ANNOTATION, names.HELD_UNTIL_ANNOTATION])
    if release.labels:
        metadata["labels"] = dict.fromkeys(
            [names.CLAIM_UID_LABEL, names.CAPACITY_LABEL, names.NAMESPACE_LABEL]
        )
    if release.hold or release.labels:
        await client.patch(r.NODES, node.name, {"metadata": metadata})
    # Taints are one list that others write too, so it is read afresh and written conditionally.
    for tries_left in reversed(range(_TRIES if release.taint else 0)):
        live = await client.get(r.NODES, node.name)
        taints = [taint for taint in live["spec"].get("taints", []) if taint["key"] != names.ENDING_TAINT]
        version = {"resourceVersion": live["metadata"]["resourceVersion"]}
        try:
            await client.patch(r.NODES, node.name, {"metadata": version, "spec": {"taints": taints}})
        except ApiError as error:
            if not (error.conflict and tries_left):
                raise
        else:
            return
