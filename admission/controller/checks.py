"""Keeps the Active condition of our AdmissionChecks true, or false with the cause."""

from admission import clock
from admission.api.base import Condition, find_condition
from admission.api.times import stamp
from admission.controller.caches import Caches
from admission.kube.client import KubeClient
from admission.kube.resources import ADMISSION_CHECKS
from admission.kube.workqueue import WorkQueue


class CheckReconciler:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._queue: WorkQueue[str] = WorkQueue("checks")
        for informer in (caches.checks, caches.policies, caches.configs):
            informer.on_change(self._wake_all)
            informer.on_unreadable(self._wake_all)
        caches.hardware.on_inventory_change(self._wake_all)

    async def run(self) -> None:
        self._wake_all()
        await self._queue.run(self._reconcile)

    def _wake_all(self, *_: object) -> None:
        for check in self._caches.checks.values():
            self._queue.add(check.metadata.name)

    async def _reconcile(self, name: str) -> None:
        check, configuration = self._caches.checks.get(name), self._caches.configuration(name)
        if check is None or configuration is None:
            return
        status = "False" if configuration.problem else "True"
        unchanged = find_condition(check.status.conditions, "Active", status)
        wanted = Condition(
            type="Active",
            status=status,
            reason=configuration.reason,
            message=configuration.problem or f"flexkeeper serves this check. {configuration.note}".strip(),
            last_transition_time=unchanged.last_transition_time if unchanged else stamp(clock.now()),
            observed_generation=check.metadata.generation,
        )
        if wanted != unchanged:
            metadata = {
                "name": name,
                "uid": check.metadata.uid,
                "resourceVersion": check.metadata.resource_version,
            }
            body = {"metadata": metadata, "status": {"conditions": [wanted.to_json()]}}
            saved = await self._client.apply(
                ADMISSION_CHECKS, body, manager="flexkeeper", subresource="status"
            )
            self._caches.checks.absorb(saved)
