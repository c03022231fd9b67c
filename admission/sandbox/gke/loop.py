"""The simulator's loop, which keeps an API server in step with the in-memory cloud."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

import structlog

from admission.kube.client import ApiError, KubeClient
from admission.kube.informer import Informer, Key, key_of
from admission.kube.resources import NODES, POD_TEMPLATES, PODS, PROVISIONING_REQUESTS
from admission.kube.workqueue import WorkQueue
from admission.sandbox.gke.cloud import Cloud
from admission.sandbox.gke.compute import Compute
from admission.sandbox.gke.kubelet import Kubelet, runs_here
from admission.sandbox.gke.nodes import NodeRegistry, Write
from admission.sandbox.gke.request import Request
from admission.sandbox.gke.settings import GkeSettings
from admission.sandbox.gke.slices import SLICES, SliceController
from admission.sandbox.gke.slices_blocks import Blocks
from admission.sandbox.gke.slices_rules import install_slice_rules, remove_slice_rules
from admission.sandbox.gke.snapshot import Snapshot, is_deleted, is_finished
from admission.sandbox.gke.webhook import serve_webhook
from admission.sandbox.gke.wire import Json

# Real seconds. The floor spares the CPU at high speed; the ceiling keeps a node's end punctual at low speed.
_SHORTEST_TICK = 0.05
_LONGEST_TICK = 0.25
_CONCURRENT_WRITES = 6
SETTLE_SECONDS = 60

log = structlog.get_logger()


class SimulatorCrashedError(RuntimeError):
    """The simulator stopped on the error that is this one's cause."""


class Loop:
    def __init__(self, client: KubeClient, settings: GkeSettings) -> None:
        self._client = client
        self._initial_settings = replace(settings)
        # Node names differ between runs, so that what an earlier run left behind is never adopted.
        self._serials = itertools.count(random.randrange(0x1000, 0xE000))
        self.cloud = Cloud(replace(settings), self._serials)
        self._forgotten: set[str] = set()
        self._crash: BaseException | None = None
        self._host = asyncio.current_task()
        self._ticking = asyncio.Lock()
        self._write_slots = asyncio.Semaphore(_CONCURRENT_WRITES)

        self._requests: Informer[Json] = Informer(client, PROVISIONING_REQUESTS, dict)
        self._templates: Informer[Json] = Informer(client, POD_TEMPLATES, dict)
        self._nodes: Informer[Json] = Informer(client, NODES, dict)
        self._pods: Informer[Json] = Informer(client, PODS, dict)
        self._requests.on_change(self._request_changed)
        self.registry = NodeRegistry(client, self._nodes)
        self.kubelet = Kubelet(client, self._pods, self._nodes, lambda: self.cloud.compute)
        self._evictions: WorkQueue[Key] = WorkQueue("evictions")

        # Slices are not watched until there is a block.
        self._slice_watch: asyncio.Task[None] | None = None
        self._has_slice_rules = False
        self._slices: Informer[Json] = Informer(client, SLICES, dict)
        self._slice_controller = SliceController(client, self._slices, self._nodes, self.cloud.compute)
        self._slices.on_change(lambda old, new: self._slice_controller.observe(old, new, time.time()))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with AsyncExitStack() as stack:
                await self._start(stack)
                yield
        except asyncio.CancelledError:
            if self._crash is None or self._host is None or self._host.uncancel() > 0:
                raise
        self.check()

    def check(self) -> None:
        if self._crash:
            raise SimulatorCrashedError(f"the GKE simulator crashed: {self._crash!r}") from self._crash

    @property
    def compute(self) -> Compute:
        self.check()
        return self.cloud.compute

    @property
    def blocks(self) -> Blocks:
        self.check()
        return self._slice_controller.blocks

    async def reset(self, settings: GkeSettings | None) -> None:
        settings = replace(settings or self._initial_settings)
        async with self._ticking:
            kept = [vm for vm in self.compute.vms.values() if vm.pool.mode == "fixed"]
            await self._requests.relist()
            self._forgotten = {request["metadata"]["uid"] for request in self._requests.values()}
            await self._stop_slicing()
            self.cloud = Cloud(settings, self._serials)
            self._slice_controller = SliceController(self._client, self._slices, self._nodes, self.compute)
            self.compute.vms = {vm.name: vm for vm in kept if vm.pool in settings.pools}
            self.compute.ever_started.update(self.compute.vms)
            self._add_initial_pools()
        await self.settle()

    async def add_block(self, name: str, cubes: int, reservation: str) -> list[str]:
        self.check()
        async with self._ticking:
            await self._start_slicing()
            cube_ids = self._slice_controller.blocks.add(name, cubes, reservation, time.time())
        await self.settle()
        return cube_ids

    async def finish(self, listed: list[Json], exit_code: int) -> list[str]:
        pods = [pod for pod in listed if runs_here(pod) and not is_finished(pod) and not is_deleted(pod)]
        for pod in pods:
            self._pods.absorb(pod)
            self.kubelet.finish(pod, exit_code)
        uids = {pod["metadata"]["uid"] for pod in pods}
        await self.wait_until(
            lambda: all(is_finished(pod) for pod in self._pods.values() if pod["metadata"]["uid"] in uids)
        )
        return [pod["metadata"]["name"] for pod in pods]

    async def wait_until(self, condition: Callable[[], object], seconds: float = SETTLE_SECONDS) -> None:
        async with asyncio.timeout(seconds):
            while True:
                self.check()
                if condition():
                    return
                await asyncio.sleep(_SHORTEST_TICK)

    async def _start_slicing(self) -> None:
        if self._slice_watch is None:
            await install_slice_rules(self._client)
            self._has_slice_rules = True
            await self._slices.relist()
            self._slice_watch = self._spawn(self._slices.run())

    async def _stop_slicing(self) -> None:
        if watch := self._slice_watch:
            self._slice_watch = None
            await _stop([watch])
            await self._slice_controller.let_go()

    async def _remove_slicing(self) -> None:
        # The cluster may have gone first.
        with suppress(ApiError):
            await self._stop_slicing()
            # Not on reset: the API server would enforce the old policy, then none for a moment, then the new.
            if self._has_slice_rules:
                await remove_slice_rules(self._client)

    def _add_initial_pools(self) -> None:
        for pool in self.compute.settings.pools:
            self.compute.set_pool(pool, time.time())

    async def settle(self) -> None:
        """Wait until the Node objects match the VMs."""
        await self.wait_until(lambda: not list(self.registry.writes(self.compute, time.time())))

    async def _start(self, stack: AsyncExitStack) -> None:
        informers = (self._requests, self._templates, self._nodes, self._pods)
        # Listed here, so that a missing CRD or permission is an error and not an endless retry.
        for informer in informers:
            await informer.relist()
        self._add_initial_pools()
        stack.push_async_callback(self._remove_nodes)
        stack.push_async_callback(self._remove_slicing)
        work = [
            *(informer.run() for informer in informers),
            self.kubelet.queue.run(self._reconcile_pod, workers=_CONCURRENT_WRITES),
            self._evictions.run(self._evict),
            self._loop(),
        ]
        stack.push_async_callback(_stop, [self._spawn(coroutine) for coroutine in work])
        if self.compute.settings.pod_webhook:
            await stack.enter_async_context(serve_webhook(self._client))
        await self.settle()

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def done(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self._crashed(error)

        task = asyncio.create_task(coroutine)
        task.add_done_callback(done)
        return task

    def _crashed(self, error: BaseException) -> None:
        if self._crash is None:
            self._crash = error
            log.error("the GKE simulator crashed", exc_info=error)
            if self._host:
                self._host.cancel()

    async def _remove_nodes(self) -> None:
        # The cluster may have gone first.
        with suppress(ApiError):
            for node in self.registry.simulated():
                await self._client.delete(NODES, node["metadata"]["name"])

    def _request_changed(self, old: Json | None, new: Json | None) -> None:
        if old and (new is None or new["metadata"]["uid"] != old["metadata"]["uid"]):
            self.cloud.queued.forget(old)
        if new and new["metadata"]["uid"] not in self._forgotten:
            self.cloud.queued.observe(new, time.time())

    async def _loop(self) -> None:
        passed_at = 0.0
        while True:
            async with self._ticking:
                cloud, now = self.cloud, time.time()
                interval = self.compute.settings.real(self.compute.settings.pass_seconds)
                cloud.compute.advance(now)
                if now - passed_at >= interval:
                    passed_at = now
                    await self._run_pass(cloud, now)
                if self._slice_watch:
                    await self._write(self._slice_controller.writes(now))
                await self._write(self.registry.writes(cloud.compute, now))
                changed = [request for request in cloud.queued.requests.values() if request.unwritten]
                await self._write(partial(self._write_status, request) for request in changed)
            await asyncio.sleep(min(max(passed_at + interval - time.time(), _SHORTEST_TICK), _LONGEST_TICK))

    async def _run_pass(self, cloud: Cloud, now: float) -> None:
        snapshot = Snapshot(self._nodes.values(), self._pods.values())
        for pod in cloud.run_pass(
            snapshot, lambda namespace, name: self._templates.get(name, namespace), now
        ):
            self._evictions.add(key_of(pod))
        await self._write(
            partial(self._client.delete, PROVISIONING_REQUESTS, old.name, old.namespace, uid=old.uid)
            for old in cloud.queued.expired(now)
        )

    async def _write(self, writes: Iterable[Write]) -> None:
        """Try each write. One that fails for a passing reason comes up again on the next tick."""

        async def attempt(write: Write) -> None:
            async with self._write_slots:
                try:
                    await write()
                except ApiError as error:
                    if _is_bug(error):
                        raise
                    if not (error.conflict or error.not_found):
                        log.warning("the GKE simulator could not write", error=str(error))

        await asyncio.gather(*map(attempt, writes))

    async def _write_status(self, request: Request) -> None:
        while request.unwritten:
            obj = self._requests.get(request.name, request.namespace)
            if obj is None or obj["metadata"]["uid"] != request.uid:
                return
            body = {**obj, "status": request.unwritten[0]}
            self._requests.absorb(
                await self._client.replace(PROVISIONING_REQUESTS, body, subresource="status")
            )
            request.unwritten.popleft()

    async def _reconcile_pod(self, key: Key) -> float | None:
        try:
            return await self.kubelet.reconcile(key)
        except Exception as error:
            # The work queue would retry a bug for ever.
            if _is_bug(error):
                self._crashed(error)
            raise

    async def _evict(self, key: Key) -> None:
        namespace, name = key
        pod = self._pods.get(name, namespace)
        vm = self.cloud.compute.vms.get(pod["spec"].get("nodeName", "")) if pod else None
        if vm and vm.draining_since:
            eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
            await self._client.request("POST", PODS.path(namespace, name, "eviction"), body=eviction)


def _is_bug(error: Exception) -> bool:
    return not isinstance(error, ApiError) or error.refused or error.status == HTTPStatus.UNAUTHORIZED


async def _stop(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
