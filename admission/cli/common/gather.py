"""Reads the quota, the claims, what decides their order, and what they do not tell."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from admission import clock
from admission.accounting.others import is_others
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.names import MULTIKUEUE_CONTROLLER, QUOTA_NAME, REQUEST_NODE_LABEL
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.cli.cluster import Connection, if_available, if_permitted
from admission.cli.common.entries import preemptor_uid
from admission.cli.common.history import stored_history
from admission.cli.common.job.details import QueuedWorkload
from admission.cli.common.line import awaited
from admission.cli.common.pods import PendingPod
from admission.cli.common.regions.dispatch import Dispatch, is_copy
from admission.cli.common.visible import VisibleObjects
from admission.controller.permissions import LEASE_NAME
from admission.forecast.history import History
from admission.forecast.requests import wait_of
from admission.forecast.stored import CONFIG_MAP_NAME
from admission.kube import resources
from admission.kube.client import KubeClient

T = TypeVar("T")


async def look(connection: Connection, *, all_pods: bool = False) -> VisibleObjects:
    """The whole cluster if the caller may see it, since the line spans namespaces. Else its own namespace."""
    here, client = connection.namespace, connection.client
    if not await is_installed(client) and await _may_be_manager(client):
        return await if_permitted(_look_at_manager(client, None)) or await _look_at_manager(client, here)
    return await if_permitted(_look(connection, None, None if all_pods else here)) or await _look(
        connection, here, here
    )


async def is_installed(client: KubeClient) -> bool:
    """Asks discovery, as a caller without rights is refused a kind whether it exists or not."""
    return bool(await if_available(client.request("GET", f"/apis/{resources.CAPACITY_CLAIMS.api_version}")))


async def _may_be_manager(client: KubeClient) -> bool:
    checks = await if_permitted(client.list(resources.ADMISSION_CHECKS))
    return checks is None or any(raw["spec"].get("controllerName") == MULTIKUEUE_CONTROLLER for raw in checks)


async def _look_at_manager(client: KubeClient, namespace: str | None) -> VisibleObjects:
    workloads: dict[str, Workload] = {}
    dispatches: dict[str, Dispatch] = {}
    async for page in client.pages(resources.WORKLOADS, namespace):
        for raw in filter(_under_check, page["items"] or ()):
            with suppress(ValueError):
                workloads[raw["metadata"]["uid"]] = Workload.read(raw | {"spec": {}})
                dispatches |= _dispatch_of(raw)
    return VisibleObjects(
        confined_to=namespace, workloads=workloads, dispatches=dispatches, installed=False, quota_hidden=True
    )


def _dispatch_of(workload: Json) -> dict[str, Dispatch]:
    dispatch = Dispatch.read(workload.get("status") or {})
    return {workload["metadata"]["uid"]: dispatch} if dispatch.workers else {}


async def _look(connection: Connection, namespace: str | None, pods_in: str | None) -> VisibleObjects:
    client = connection.client
    unreadable: list[tuple[str, str]] = []

    def readable(read: Callable[[Json], T], kind: str, items: Iterable[Json]) -> list[T]:
        found = []
        for raw in items:
            try:
                found.append(read(raw))
            except ValueError as error:
                metadata = raw["metadata"]
                unreadable.append(
                    (metadata.get("namespace", ""), f"{kind} {metadata['name']} cannot be read: {error}")
                )
        return found

    claims = readable(
        CapacityClaim.read, "CapacityClaim", await client.list(resources.CAPACITY_CLAIMS, namespace)
    )
    # Other people's requests count towards what a namespace holds. Within one namespace that changes no order.
    listed = await if_available(client.list(resources.PROVISIONING_REQUESTS, namespace))
    requests = readable(ProvisioningRequest.read, "ProvisioningRequest", listed or ())
    others = list(filter(is_others, requests))

    named = {claim.spec.workload.uid for claim in claims}
    named |= {owner.uid for request in others if (owner := request.metadata.controller)}
    evictions = (claim.status.eviction for claim in claims)
    named |= {uid for each in evictions if each and (uid := preemptor_uid(each.message))}
    workloads: list[Workload] = []
    dispatches: dict[str, Dispatch] = {}

    def is_wanted(raw: Json) -> bool:
        return raw["metadata"]["uid"] in named or _under_check(raw) or is_copy(raw)

    def read_workload(raw: Json) -> Workload:
        workload = (QueuedWorkload if is_copy(raw) else Workload).read(raw)
        dispatches.update(_dispatch_of(raw))
        return workload

    async def read_workloads() -> None:
        async for page in client.pages(resources.WORKLOADS, namespace):
            workloads.extend(readable(read_workload, "Workload", filter(is_wanted, page["items"] or ())))

    # Only the line cannot do without them.
    await (read_workloads() if any(map(awaited, claims)) else if_available(read_workloads()))

    quotas = await if_permitted(_quotas(client))
    nodes = await if_permitted(_nodes(client)) if any(not request.queued for request in others) else None
    try:
        history = await stored_history(connection) or History()
    except ValueError as error:
        history = History()
        unreadable.append(
            ("", f"ConfigMap {CONFIG_MAP_NAME} cannot be read, so waits are not estimated: {error}")
        )
    # The controller saves only now and then.
    for wait in filter(None, (wait_of(request, clock.now()) for request in requests)):
        history.record(wait)
    return VisibleObjects(
        confined_to=namespace,
        quota=next(iter(readable(ResizeRequestQuota.read, "ResizeRequestQuota", quotas or ())), None),
        quota_hidden=quotas is None,
        claims=claims,
        workloads={workload.metadata.uid: workload for workload in workloads},
        dispatches=dispatches,
        requests=requests,
        unreadable=unreadable,
        pending_pods=await if_permitted(_pending_pods(client, pods_in)),
        nodes=nodes or (),
        history=history,
        lease=await if_available(client.get(resources.LEASES, LEASE_NAME, connection.controller_namespace)),
    )


def _under_check(workload: Json) -> bool:
    status = workload.get("status") or {}
    return bool(status.get("admission") and status.get("admissionChecks"))


async def _quotas(client: KubeClient) -> list[Json]:
    quota = await client.find(resources.RESIZE_REQUEST_QUOTAS, QUOTA_NAME)
    return [quota] if quota else []


async def _nodes(client: KubeClient) -> list[Node]:
    pages = client.pages(resources.NODES, labels=REQUEST_NODE_LABEL, metadata_only=True)
    return [Node.read(raw) async for page in pages for raw in page["items"] or ()]


async def _pending_pods(client: KubeClient, namespace: str | None) -> list[PendingPod]:
    pages = client.pages(resources.PODS, namespace, fields="status.phase=Pending")
    pods = (raw async for page in pages for raw in page["items"] or ())
    return [PendingPod.of(raw) async for raw in pods if "deletionTimestamp" not in raw["metadata"]]
