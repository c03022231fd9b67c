"""Runs the allocator against the live cluster, and publishes the ResizeRequestQuota's status."""

import asyncio
from collections.abc import Callable

from admission import clock
from admission.api.claim import CapacityClaim
from admission.api.conditions import StatusCondition, with_ready
from admission.api.core import Node
from admission.api.names import QUOTA_NAME
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import QuotaStatus, ResizeRequestQuota
from admission.controller.caches import Caches
from admission.kube.client import KubeClient
from admission.kube.resources import RESIZE_REQUEST_QUOTAS
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.actions import Decision
from admission.lifecycle.allocation import AllocationState
from admission.quota.line import ClaimKey

_PUBLISH_EVERY_SECONDS = 1
_LOOK_EVERY_SECONDS = 0.2


class Slots:
    def __init__(self, client: KubeClient, caches: Caches, wake: Callable[[ClaimKey], None]) -> None:
        self._client = client
        self._caches = caches
        self._wake = wake
        self._open = False
        self._allocations: WorkQueue[str] = WorkQueue("allocations")
        self._publications: WorkQueue[str] = WorkQueue("quota status")
        quota = caches.quotas.get(QUOTA_NAME)
        self.allocation = AllocationState(
            quota,
            caches.claims.values(),
            caches.requests.values(),
            clock.now(),
            caches.nodes.values(),
            caches,
        )
        caches.hardware.on_inventory_change(self._hardware_changed)
        caches.hardware.on_use_change(self._hardware_changed)
        caches.nodes.on_change(self._node_changed)
        for vacating in (caches.nodes, caches.pods, caches.unlabelled_pods.informer, caches.workloads):
            vacating.on_change(self._vacancy_changed)
        caches.claims.on_change(self._claim_changed)
        caches.requests.on_change(self._request_changed)
        caches.quotas.on_change(self._quota_changed)

    def open(self) -> None:
        """Start granting. Everyone who waits must be in line by now, or a latecomer would go first."""
        self._open = True

    async def run(self) -> None:
        self._allocations.add(QUOTA_NAME)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._allocations.run(self._allocate_until_next_deadline))
            group.create_task(self._publications.run(self._publish))

    def decided(self, key: ClaimKey, decision: Decision) -> None:
        for other in self.allocation.decided(key, decision):
            self._wake(other)

    def allocate(self, deciding: ClaimKey | None = None) -> None:
        """A claim that is being decided sees its offer at once. Waking it too would undo its backoff."""
        # An unreadable quota is not an absent one: its limit may be far below the default.
        if self._open and ("", QUOTA_NAME) not in self._caches.quotas.unreadable:
            for key in self.allocation.allocate(clock.now()):
                if key != deciding:
                    self._wake(key)
            self._publications.add(QUOTA_NAME)

    async def _allocate_until_next_deadline(self, _: str) -> float | None:
        before = clock.now()
        self.allocate()
        return clock.seconds_until(self.allocation.next_wake(before))

    def _claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        self.allocation.claim_changed(old, new, clock.now())
        self._allocations.add(QUOTA_NAME)

    def _request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        self.allocation.request_changed(old, new, clock.now())
        self._allocations.add(QUOTA_NAME)

    def _hardware_changed(self) -> None:
        self.allocation.allocator.hardware.invalidate()
        self._allocations.add(QUOTA_NAME)

    def _vacancy_changed(self, *_: object) -> None:
        if self.allocation.reuse.invalidate():
            self._allocations.add(QUOTA_NAME)

    def _node_changed(self, old: Node | None, new: Node | None) -> None:
        self.allocation.node_changed(old, new, clock.now())
        self._allocations.add(QUOTA_NAME)

    def _quota_changed(self, old: ResizeRequestQuota | None, new: ResizeRequestQuota | None) -> None:
        if not (old and new and old.spec == new.spec):
            self.allocation.quota_changed(
                self._caches.quotas.get(QUOTA_NAME), self._caches.requests.values(), clock.now()
            )
        self._allocations.add(QUOTA_NAME)

    async def _publish(self, _: str) -> None:
        quota, status = self._caches.quotas.get(QUOTA_NAME), self.allocation.allocator.status()
        metadata = {"name": QUOTA_NAME}
        if quota is None:
            # Only once there is something to show or to remember, so that admins get to create it first.
            if status.waiting or status.refusal:
                self._caches.quotas.absorb(
                    await self._client.create(RESIZE_REQUEST_QUOTAS, {"metadata": metadata})
                )
            return
        status.conditions = _conditions(quota, status)
        if quota.status != status:
            body = {"metadata": metadata, "status": status.to_json()}
            saved = await self._client.apply(
                RESIZE_REQUEST_QUOTAS, body, manager="flexkeeper", subresource="status"
            )
            self._caches.quotas.absorb(saved)
            await asyncio.sleep(_PUBLISH_EVERY_SECONDS)  # A burst of grants becomes one write.
        else:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)


def _conditions(quota: ResizeRequestQuota, status: QuotaStatus) -> list[StatusCondition]:
    usable = quota.spec.usable
    if not usable:
        reason, message = "LimitIsZero", "The limit less headroom is 0, so every job that needs a slot waits."
    elif status.effective_limit < usable:
        reason, message = (
            "LimitedByGoogle",
            "Google has refused a request, so fewer slots are granted for now.",
        )
    else:
        reason, message = "Granting", "Slots are granted up to the limit."
    old = quota.status.conditions if quota.status else []
    return with_ready(old, bool(usable), reason, message, clock.now(), quota.metadata.generation)
