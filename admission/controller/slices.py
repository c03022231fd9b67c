"""Deletes our Slices once their jobs have let go of them and their pods are gone."""

from collections.abc import Iterator

from admission import clock
from admission.api import names
from admission.api.core import Pod
from admission.api.slices import Slice
from admission.controller.caches import Caches
from admission.controller.ownership import HardwareOwnership
from admission.kube.client import KubeClient
from admission.kube.resources import SLICES
from admission.kube.workqueue import WorkQueue


class SliceSweeper:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._ownership = HardwareOwnership(caches)
        self._queue: WorkQueue[str] = WorkQueue("slices")
        self._by_workload = caches.slice_objects.index(lambda found: [found.workload_uid])
        caches.slice_objects.on_change(lambda _, new: self._queue.add(new.metadata.name) if new else None)
        self._ownership.on_change(self._wake)

    async def run(self) -> None:
        for found in self._caches.slice_objects.values():
            self._queue.add(found.metadata.name)
        await self._queue.run(self._reconcile)

    def _wake(self, workload_uid: str) -> None:
        for found in self._by_workload[workload_uid]:
            self._queue.add(found.metadata.name)

    async def _reconcile(self, name: str) -> float | None:
        slices = self._caches.slice_objects
        found = slices.get(name)
        if found is None or found.claim_uid is None or found.metadata.deletion_timestamp:
            return None
        if slices.is_deleted(name) or self._ownership.in_use(found):
            return None
        users = self._ownership.users_among(self._pods_on(found))
        if users.remain:
            return clock.seconds_until(users.look_again)
        # GKE's finalizer stays: the teardown hangs on it.
        await self._client.delete(SLICES, name, uid=found.metadata.uid)
        slices.mark_deleted(name)
        return None

    def _pods_on(self, found: Slice) -> Iterator[Pod]:
        nodes = self._caches.nodes_labelled(names.SLICE_LABEL, found.metadata.name)
        pods = (pod for node in nodes for pod in self._caches.pods_by_node[node.name])
        return (pod for pod in pods if pod.workload_uid == found.workload_uid)
