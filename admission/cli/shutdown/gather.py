"""Reads all that flexkeeper has asked for or marked, and what runs on it."""

from collections.abc import Callable
from typing import TypeVar

from admission.api import names
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.core import Node, Pod
from admission.api.groups import GroupLease
from admission.api.provisioning import ProvisioningRequest
from admission.api.slices import Slice
from admission.api.unlabelled import SELECTOR, UnlabelledPod
from admission.api.workload import Workload
from admission.cli.shutdown.plan import Inventory
from admission.kube import resources as r
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource

T = TypeVar("T")


async def take_inventory(client: KubeClient, namespace: str) -> Inventory:
    unreadable: dict[str, str] = {}

    async def all_of(
        resource: Resource, read: Callable[[Json], T], labels: str = "", within: str | None = None
    ) -> list[T]:
        found = []
        try:
            async for page in client.pages(resource, within, labels=labels):
                for raw in page["items"] or ():
                    try:
                        found.append(read(raw))
                    except ValueError as error:
                        metadata = raw["metadata"]
                        name = "/".join(filter(None, [metadata.get("namespace"), metadata["name"]]))
                        unreadable[metadata["uid"]] = f"{resource.kind} {name} cannot be read: {error}"
        except ApiError as error:
            if not error.not_found:  # Without its CRD, there is none of that kind.
                raise
        return found

    ours = names.CLAIM_UID_LABEL
    # Pods come last, so that none starts unseen on what the Workloads showed to be idle.
    return Inventory(
        claims=await all_of(r.CAPACITY_CLAIMS, CapacityClaim.read),
        requests=await all_of(r.PROVISIONING_REQUESTS, ProvisioningRequest.read, ours),
        nodes=await all_of(r.NODES, Node.read),
        slices=await all_of(r.SLICES, Slice.read, ours),
        leases=await all_of(r.LEASES, GroupLease.read, ours, namespace),
        workloads=await all_of(r.WORKLOADS, Workload.read),
        pods=await all_of(r.PODS, Pod.read, names.WORKLOAD_UID_LABEL),
        unlabelled_pods=await all_of(r.PODS, UnlabelledPod.read, SELECTOR),
        unreadable=unreadable,
    )
