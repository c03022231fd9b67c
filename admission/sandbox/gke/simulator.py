"""The simulator's controls: what a test or the demo can have GKE do."""

import math
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

from admission.kube.client import KubeClient
from admission.kube.resources import PODS
from admission.sandbox.gke import wire
from admission.sandbox.gke.compute import AcceleratorQuota, JobKey, Problem, Sickness, Vm
from admission.sandbox.gke.loop import SETTLE_SECONDS, Loop
from admission.sandbox.gke.pod_status import Exit
from admission.sandbox.gke.pools import NodePool, PoolStatus
from admission.sandbox.gke.queued import Fault
from admission.sandbox.gke.record import Record
from admission.sandbox.gke.settings import GkeSettings
from admission.sandbox.gke.slices import SLICES
from admission.sandbox.gke.slices_blocks import CUBE, Partition, Trouble

_KILLED_EXIT = 137


class GkeSimulator:
    def __init__(self, client: KubeClient, settings: GkeSettings) -> None:
        self._client = client
        self._loop = Loop(client, settings)

    @classmethod
    @asynccontextmanager
    async def run(
        cls, client: KubeClient, settings: GkeSettings | None = None
    ) -> AsyncIterator["GkeSimulator"]:
        """Play GKE until the block ends. The fixed pools are up and the webhook works when it begins.

        A crash interrupts the block with SimulatorCrashedError. Where another task holds the simulator,
        as a pytest fixture does, `check`, `record` and every control raise it.
        """
        gke = cls(client, settings or GkeSettings())
        async with gke._loop.running():
            yield gke

    def check(self) -> None:
        self._loop.check()

    @property
    def settings(self) -> GkeSettings:
        """The live settings: assign to a field to change it."""
        return self._loop.compute.settings

    @property
    def record(self) -> Record:
        return self._loop.compute.record

    @property
    def pools(self) -> Mapping[str, NodePool]:
        return self._loop.compute.pools

    async def reset(self, settings: GkeSettings | None = None) -> None:
        """Start afresh, by default with the settings given to `run`.

        Slices go, and so do nodes, except those of unchanged fixed pools. Requests that exist are ignored from now on.
        """
        await self._loop.reset(settings)

    def set_quota(self, limit: int, *, unseen: int = 0) -> None:
        """Set ACTIVE_RESIZE_REQUESTS, and how many of its slots others hold."""
        self.settings.quota_limit, self.settings.unseen_slots = limit, unseen

    def set_accelerator_quota(self, accelerator: str, limit: int | None, *, waits: bool = False) -> None:
        """Limit the chips of one type. A request over the limit fails at creation, unless it `waits`."""
        if limit is None:
            self._loop.compute.accelerator_quotas.pop(accelerator, None)
        else:
            self._loop.compute.accelerator_quotas[accelerator] = AcceleratorQuota(limit, waits)

    def stock_out(self, pool: str | None = None) -> None:
        self._set_stock(pool, out=True)

    def restock(self, pool: str | None = None) -> None:
        self._set_stock(pool, out=False)

    def release(self, count: int = 1) -> None:
        """Serve the oldest queued requests, or the next to come, whatever the stock."""
        self._loop.compute.releases += count

    def fail_next(
        self,
        reason: str,
        message: str,
        *,
        count: int = 1,
        namespace: str | None = None,
        after_acceptance: bool = False,
    ) -> None:
        """Fail the next requests that find a pool. The pool does not back off."""
        self.check()
        self._loop.cloud.queued.faults.append(
            Fault(Problem(reason, message), count, namespace, after_acceptance)
        )

    async def add_pool(self, pool: NodePool) -> None:
        if pool.name in self.pools:
            raise ValueError(f"pool {pool.name} exists")
        self._loop.compute.set_pool(pool, time.time())
        await self._loop.settle()

    async def resize_pool(self, name: str, max_nodes: int) -> None:
        self._loop.compute.set_pool(replace(self._pool(name), max_nodes=max_nodes), time.time())
        await self._loop.settle()

    def set_pool_status(self, name: str, status: PoolStatus) -> None:
        """Have GKE work on a pool, which can leave it out of the search for a request's nodes."""
        self._loop.compute.pools[name] = replace(self._pool(name), status=status)

    async def remove_pool(self, name: str) -> None:
        self._loop.compute.remove_pool(self._pool(name).name)
        await self._loop.settle()

    async def add_block(self, name: str, cubes: int = 1, *, reservation: str = "reserved") -> list[str]:
        """Add a block of TPU7x cubes for dynamic slicing, and return the cubes' partition ids."""
        return await self._loop.add_block(name, cubes, reservation)

    def partitions(self, size: str = CUBE) -> list[Partition]:
        """The partitions of one size, in the order of their blocks, cubes and nodes."""
        return [each for each in self._loop.blocks.partitions.values() if each.size == size]

    async def fail_partition(self, target: str, *, kill_pods: bool = False) -> str:
        """Break a partition, and any Slice on its nodes. Like the next three, this returns the partition's id.

        `target` is that id, or the name of a Slice, whose first partition is meant.
        """
        partition = await self._set_trouble(target, "UNHEALTHY")
        if kill_pods:
            pods = [
                pod for pod in await self._client.list(PODS) if pod["spec"].get("nodeName") in partition.nodes
            ]
            await self._loop.finish(pods, _KILLED_EXIT)
        return partition.id

    async def degrade_partition(self, target: str) -> str:
        return (await self._set_trouble(target, "DEGRADED")).id

    async def stall_partition(self, target: str) -> str:
        """Have a partition look healthy, but keep any Slice that forms on it ACTIVATING."""
        return (await self._set_trouble(target, "STALLED")).id

    async def heal_partition(self, target: str) -> str:
        """Undo any of the three. A Slice that has FAILED stays so."""
        return (await self._set_trouble(target, None)).id

    async def end_nodes(self, namespace: str, request: str) -> list[str]:
        """End a ProvisioningRequest's nodes now, and return their names. The request is not told."""
        label = wire.resize_request_name(namespace, request)
        names = [vm.name for vm in self._loop.compute.vms.values() if vm.request_name == label]
        if not names:
            raise ValueError(f"request {namespace}/{request} has no nodes")
        for name in names:
            del self._loop.compute.vms[name]
        await self._loop.settle()
        return names

    def flex_start_nodes(self) -> set[str]:
        """The names of the nodes that have an end."""
        return {vm.name for vm in self._loop.compute.vms.values() if vm.ends_at}

    async def move_end(self, names: Iterable[str], at: float) -> None:
        """Bring the end of some nodes forward to a Unix time, which they then state. Real GKE never does."""
        vms = [self._vm(name) for name in names]
        for vm in vms:
            if vm.ends_at is None:
                raise ValueError(f"node {vm.name} is not a flex-start node, so it has no end")
            if vm.ends_at < at:
                raise ValueError(f"node {vm.name} ends sooner than that, at {wire.format_time(vm.ends_at)}")
        for vm in vms:
            vm.ends_at, vm.end_moved = math.ceil(at), True
        await self._loop.settle()

    async def lose_node(self, name: str) -> None:
        """Delete one VM and its Node. Nothing replaces it, and its request is not told."""
        del self._loop.compute.vms[self._vm(name).name]
        await self._loop.settle()

    async def set_node_ready(self, name: str, ready: bool) -> None:
        """Silence a node's kubelet, or bring it back with its pods still running.

        The autoscaler removes a node that stays silent for `unready_seconds`.
        """
        vm = self._vm_in_service(name)
        vm.silent_since = None if ready else vm.silent_since or time.time()
        await self._loop.settle()

    def set_sickness(self, name: str, sickness: Sickness | None = Sickness.CRASHES_PODS) -> None:
        """Have a node harm its pods from now on, or heal it with None. The Node object does not change."""
        self._vm(name).sickness = sickness
        self._loop.kubelet.wake()

    async def set_node_condition(self, name: str, kind: str, reason: str = "", *, true: bool = True) -> None:
        """Write a condition on a node, as a health agent does."""
        stamp = wire.format_time(time.time())
        times = {"lastHeartbeatTime": stamp, "lastTransitionTime": stamp}
        condition = {"type": kind, "status": str(true), "reason": reason, **times}
        await self._loop.registry.report(self._vm(name), {"conditions": [condition]})

    async def lose_accelerators(self, name: str, count: int = 1) -> int:
        """Have a node's device plugin call so many devices unhealthy, and return how many are left."""
        vm = self._vm(name)
        if not vm.pool.accelerator:
            raise ValueError(f"node {name} has no accelerators")
        left = max(0, vm.pool.accelerators_per_node - count)
        await self._loop.registry.report(vm, {"allocatable": {vm.pool.accelerator_resource: str(left)}})
        return left

    def set_bug(self, namespace: str, kind: str, name: str, *, present: bool = True) -> None:
        """Have the first rank of a `job` or `jobset` crash on any flex-start node, or end that."""
        jobs = self._loop.compute.buggy_jobs
        (jobs.add if present else jobs.discard)(JobKey(namespace, kind, name))
        self._loop.kubelet.wake()

    def crash_pods(self, node: str, exit_code: int = 1, message: str | None = None) -> None:
        """Have the pods that run on a node fail once, with a termination message. Their peers follow."""
        self._loop.kubelet.crash(self._vm(node).name, Exit(exit_code, message))

    async def set_cluster_ready(self, ready: bool) -> None:
        """Cut the control plane off from every node, or end that. No node is removed meanwhile."""
        self._loop.compute.partitioned = not ready
        await self._loop.settle()

    async def schedule_maintenance(self, name: str, at: float | None) -> list[str]:
        """Announce or move a node's maintenance, to a Unix time, or withdraw it with None.

        At that time the VM stops for `maintenance_seconds`, and then restarts without its pods.
        A multi-host TPU slice is maintained as a whole. Returns the nodes concerned.
        """
        vms = self._loop.compute.slice_of(self._vm_in_service(name))
        for vm in vms:
            vm.schedule_maintenance(None if at is None else math.ceil(at))
        await self._loop.settle()
        return [vm.name for vm in vms]

    async def finish_pods(
        self, namespace: str, labels: Mapping[str, str] | None = None, *, exit_code: int = 0
    ) -> list[str]:
        """End the matching pods that have a node now, and return their names."""
        selector = ",".join(f"{key}={value}" for key, value in (labels or {}).items())
        return await self._loop.finish(await self._client.list(PODS, namespace, labels=selector), exit_code)

    async def wait_until(self, condition: Callable[[], object], seconds: float = SETTLE_SECONDS) -> None:
        """Wait for something in the record, say. Raises on a crash, and TimeoutError."""
        await self._loop.wait_until(condition, seconds)

    def _pool(self, name: str) -> NodePool:
        if name not in self.pools:
            raise ValueError(f"there is no pool {name}; the pools are {', '.join(self.pools)}")
        return self.pools[name]

    def _vm(self, name: str) -> Vm:
        if name not in self._loop.compute.vms:
            raise ValueError(f"there is no node {name}")
        return self._loop.compute.vms[name]

    def _vm_in_service(self, name: str) -> Vm:
        vm = self._vm(name)
        if vm.in_maintenance(time.time()):
            raise ValueError(f"node {name} is stopped for maintenance")
        return vm

    def _set_stock(self, pool: str | None, *, out: bool) -> None:
        if pool is None:
            self.settings.stocked_out = out
            self._loop.compute.stocked_out.clear()
        else:
            self._loop.compute.stocked_out[self._pool(pool).name] = out

    async def _set_trouble(self, target: str, trouble: Trouble | None) -> Partition:
        blocks = self._loop.blocks
        partition = blocks.partitions.get(target)
        if partition is None and target and (obj := await self._client.find(SLICES, target)):
            partition = blocks.partitions.get(next(iter(obj["spec"].get("partitionIds", ())), ""))
        if partition is None:
            raise ValueError(f"{target!r} is neither a partition's id nor the name of a Slice on one")
        blocks.set_trouble(partition, trouble)
        await self._loop.settle()
        return partition
