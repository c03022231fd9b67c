"""Polls the instance groups that policies list, and resizes each to match its lease.

Nothing here calls Compute, or looks for credentials, until a policy or a lease names a group.
"""

import uuid
from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus

import structlog

from admission import clock
from admission.api.compute import InstanceGroup
from admission.api.groups import (
    BEGUN_ANNOTATION,
    REFUSED_ANNOTATION,
    RESIZED_ANNOTATION,
    GroupLease,
    GroupReport,
)
from admission.api.text import plain
from admission.controller.caches import Caches
from admission.controller.ownership import HardwareOwnership
from admission.gcp.compute import ComputeClient, ComputeError
from admission.kube.client import KubeClient
from admission.kube.resources import LEASES
from admission.kube.workqueue import WorkQueue
from admission.sources.instance_group import IN_USE, breach_of, size_for

_WORKERS = 8
_IDLE_POLL_FACTOR = 6
# One "not found" is too little to stop a job on, or to forget a group that may be full.
_GONE_AFTER = timedelta(seconds=30)

log = structlog.get_logger()


class GroupReconciler:
    def __init__(
        self, client: KubeClient, caches: Caches, compute: ComputeClient, poll_seconds: float
    ) -> None:
        self._client = client
        self._caches = caches
        self._hardware = caches.hardware
        self._ownership = HardwareOwnership(caches)
        self._compute = compute
        self._poll_seconds = poll_seconds
        self._queue: WorkQueue[str] = WorkQueue("instance groups")
        self._by_workload = caches.group_leases.index(lambda lease: [lease.workload_uid])
        self._launchers = caches.pods.index(
            lambda pod: [(pod.workload_uid, pod.instance_group)] if pod.instance_group else []
        )
        caches.policies.on_change(self._wake_all)
        caches.group_leases.on_change(
            lambda old, new: self._queue.add(lease.path) if (lease := new or old) else None
        )
        self._ownership.on_change(self._wake_released)

    async def run(self) -> None:
        self._wake_all()
        await self._queue.run(self._reconcile, workers=_WORKERS)

    def _listed(self) -> set[str]:
        return {path for policy in self._caches.policies.values() for path in policy.spec.groups_in_use}

    def _wake_all(self, *_: object) -> None:
        for path in self._listed() | {lease.path for lease in self._caches.group_leases.values()}:
            self._queue.add(path)

    def _wake_released(self, workload_uid: str) -> None:
        for lease in self._by_workload[workload_uid]:
            if not self._ownership.in_use(lease):
                self._queue.add(lease.path)

    async def _reconcile(self, path: str) -> float | None:
        hardware = self._hardware
        if hardware.group_lease(path) is None and path not in self._listed():
            hardware.report_group(path, None)
            return None
        try:
            group = await self._describe(path)
            if lease := hardware.group_lease(path):
                await (self._grow if self._ownership.in_use(lease) else self._shrink)(lease, group)
        except ComputeError as error:
            log.warning("Compute Engine call failed", group=path, error=str(error))
            lease = hardware.group_lease(path)
            if lease and hardware.group_report(path).gone and not self._ownership.in_use(lease):
                await self._end(lease)
        return self._poll_seconds * (1 if hardware.group_lease(path) else _IDLE_POLL_FACTOR)

    async def _describe(self, path: str) -> InstanceGroup:
        asked_at = clock.now()
        try:
            group = await self._compute.describe(path)
        except ComputeError as error:
            last = self._hardware.group_report(path)
            since = (last.missing_since or asked_at) if error.status == HTTPStatus.NOT_FOUND else None
            gone = since is not None and asked_at - since >= _GONE_AFTER
            known = GroupReport(gone=True) if gone else last
            report = replace(known, error=plain(str(error)), lasting=error.lasting, missing_since=since)
            self._hardware.report_group(path, report)
            raise
        self._hardware.report_group(path, GroupReport(group, asked_at))
        return group

    async def _grow(self, lease: GroupLease, group: InstanceGroup) -> None:
        if lease.resized_at or lease.refused:
            return
        if not lease.begun:
            in_use = IN_USE if group.target_size or group.instances else None
            if why := breach_of(group) or in_use:
                await self._annotate(lease, REFUSED_ANNOTATION, why)
                return
            # Recorded first: after a crash, a group that is not empty must still be known for ours.
            lease = await self._annotate(lease, BEGUN_ANNOTATION, "true")
        try:
            if group.target_size != (size := size_for(lease, group)):
                await self._resize(group, size)
        except ComputeError as error:
            if not error.lasting:
                raise
            await self._annotate(lease, REFUSED_ANNOTATION, plain(str(error), 1000))
        else:
            await self._annotate(lease, RESIZED_ANNOTATION, clock.now().isoformat())

    async def _shrink(self, lease: GroupLease, group: InstanceGroup) -> None:
        if not lease.begun or group.owned_by_gke:
            await self._end(lease)
        elif group.target_size:
            launchers = self._launchers[lease.workload_uid, lease.path]
            if not self._ownership.users_among(launchers).remain:
                await self._resize(group, 0)
        elif group.stable and not group.instances:
            if not (lease.resized_at or lease.refused):
                await self._overrule_late_resize(group)
            await self._end(lease)

    async def _overrule_late_resize(self, group: InstanceGroup) -> None:
        """One that we never heard the end of could still fill the group, with no lease left to empty it."""
        try:
            await self._resize(group, 0)
        except ComputeError as error:
            # If it is forbidden, so was the first.
            if error.status != HTTPStatus.FORBIDDEN or error.rate_limited:
                raise

    async def _resize(self, group: InstanceGroup, size: int) -> None:
        self._client.write_guard()
        # The id makes the client's own retries safe. Ours need none, as the size is absolute.
        await self._compute.resize(group.path, size, uuid.uuid4())
        log.info("resized an instance group", group=group.path, size=size)

    async def _annotate(self, lease: GroupLease, key: str, value: str) -> GroupLease:
        metadata = lease.metadata
        patch = {"metadata": {"resourceVersion": metadata.resource_version, "annotations": {key: value}}}
        saved = await self._client.patch(LEASES, metadata.name, patch, metadata.namespace)
        self._caches.group_leases.absorb(saved)
        return GroupLease.read(saved)

    async def _end(self, lease: GroupLease) -> None:
        await self._client.delete(
            LEASES, lease.metadata.name, lease.metadata.namespace, uid=lease.metadata.uid
        )
