"""Reads the quota, the claims and what decides their order."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.names import QUOTA_NAME
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.cli.cluster import if_available, if_permitted
from admission.cli.status.line import Sight, awaited
from admission.kube import resources
from admission.kube.client import KubeClient

T = TypeVar("T")


async def look(client: KubeClient, namespace: str) -> Sight:
    """The whole cluster if the caller may see it, since the line spans namespaces. Else `namespace`."""
    return await if_permitted(_look(client, None)) or await _look(client, namespace)


async def _look(client: KubeClient, namespace: str | None) -> Sight:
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
    workloads: list[Workload] = []
    if in_line := {claim.spec.workload.uid for claim in claims if awaited(claim)}:
        async for page in client.pages(resources.WORKLOADS, namespace):
            wanted = (raw for raw in page["items"] or () if raw["metadata"]["uid"] in in_line)
            workloads += readable(Workload.read, "Workload", wanted)
    # Other people's requests count towards what a namespace holds. Within one namespace that changes no order.
    requests = await if_available(client.list(resources.PROVISIONING_REQUESTS, namespace))
    quota = await if_available(client.get(resources.RESIZE_REQUEST_QUOTAS, QUOTA_NAME))
    return Sight(
        confined_to=namespace,
        quota=next(
            iter(readable(ResizeRequestQuota.read, "ResizeRequestQuota", filter(None, [quota]))), None
        ),
        claims=claims,
        workloads={workload.metadata.uid: workload for workload in workloads},
        requests=readable(ProvisioningRequest.read, "ProvisioningRequest", requests or ()),
        unreadable=unreadable,
    )
