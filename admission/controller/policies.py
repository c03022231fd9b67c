"""Keeps the Ready condition of each CapacityPolicy true, or false with the cause."""

from admission import clock
from admission.api.conditions import with_ready
from admission.api.policy import CapacityPolicy, PolicyStatus
from admission.controller.caches import Caches
from admission.kube.client import KubeClient
from admission.kube.resources import CAPACITY_POLICIES
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.checks import configuration_from


class PolicyReconciler:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._queue: WorkQueue[str] = WorkQueue("policies")
        caches.policies.on_change(self._wake_all)
        caches.policies.on_unreadable(self._wake_all)
        caches.hardware.on_inventory_change(self._wake_all)

    async def run(self) -> None:
        self._wake_all()
        await self._queue.run(self._reconcile)

    def _wake_all(self, *_: object) -> None:
        for policy in self._caches.policies.values():
            self._queue.add(policy.metadata.name)
        for broken in self._caches.policies.unreadable.values():
            self._queue.add(broken.name)

    async def _reconcile(self, name: str) -> None:
        policies = self._caches.policies
        policy, broken = policies.get(name), policies.unreadable.get(("", name))
        if broken:
            policy = CapacityPolicy.read(await self._client.get(CAPACITY_POLICIES, name) | {"spec": {}})
        if policy is None:
            return
        found = configuration_from(
            f"CapacityPolicy {name}", broken.problem if broken else policy.spec, self._caches
        )
        metadata, old = policy.metadata, policy.status.conditions if policy.status else []
        message = found.problem or f"Checks can use this policy. {found.note}".strip()
        new = with_ready(old, not found.problem, found.reason, message, clock.now(), metadata.generation)
        if new != old:
            body = {
                "metadata": {"name": name, "uid": metadata.uid, "resourceVersion": metadata.resource_version},
                "status": PolicyStatus(conditions=new).to_json(),
            }
            policies.absorb(
                await self._client.apply(CAPACITY_POLICIES, body, manager="flexkeeper", subresource="status")
            )
