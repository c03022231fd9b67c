"""The life of one replica: check the cluster, warm the caches, wait for the lead, reconcile, stop."""

import asyncio
import gc
import signal
import socket
import uuid
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path

import structlog

from admission.controller.caches import Caches
from admission.controller.checks import CheckReconciler
from admission.controller.claims import ClaimReconciler
from admission.controller.groups import GroupReconciler
from admission.controller.metrics_auth import MetricsAuth
from admission.controller.nodes import NodeReconciler
from admission.controller.permissions import LEASE_NAME
from admission.controller.policies import PolicyReconciler
from admission.controller.prerequisites import require_prerequisites
from admission.controller.records import UsageRecorder
from admission.controller.scrapers import Scrapers
from admission.controller.server import serving
from admission.controller.slices import SliceSweeper
from admission.controller.unreadable import report_unreadable
from admission.controller.waits import WaitRecorder
from admission.gcp.compute import ComputeClient
from admission.kube.client import ApiError, KubeClient, connect
from admission.kube.credentials import in_a_pod
from admission.kube.election import Elector
from admission.kube.workqueue import queue_observer
from admission.telemetry.metrics import Metrics

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    kubeconfig: Path | None
    context: str | None
    host: str
    port: int
    namespace: str
    leader_elect: bool
    compute_endpoint: str | None
    compute_token_file: Path | None
    compute_poll_seconds: float
    metrics_auth: MetricsAuth = MetricsAuth.REMOTE


async def run_controller(options: Options) -> None:
    """Run until SIGTERM or SIGINT."""
    # The caches are many small objects without cycles. By default, collecting them stalls the event loop often.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await _until_first_ends(stop.wait(), _run(options))
    log.info("stopped")


async def _run(options: Options) -> None:
    async with connect(options.kubeconfig, context=options.context) as client:
        # Outside a pod, a server that does not answer is more likely a wrong kubeconfig than an outage.
        if not in_a_pod():
            await require_prerequisites(client, options.namespace, patient=False)
        await _serve(client, options, check=in_a_pod())
        while True:
            # Exiting would put the pod into a back-off that outlasts the outage.
            log.warning("lost the lease, so this replica starts afresh as a standby")
            gc.collect()
            await _serve(client, options, check=False)


async def _serve(client: KubeClient, options: Options, *, check: bool) -> None:
    """Return once the lease is lost. Nothing is kept, as the next leader knows nothing of this one's offers."""
    caches = Caches(client, options.namespace)
    metrics = Metrics(caches)
    client.observer = metrics.health.called
    queue_observer.set(metrics.health.watch_queue)
    scrapers = Scrapers(client, options.metrics_auth)
    async with serving(options.host, options.port, metrics.registry, lambda: caches.synced, scrapers):
        if check:  # Only now, so that the liveness probe is answered during the wait.
            await require_prerequisites(client, options.namespace, patient=True)
        log.info("started", server=client.host, metrics=f"{options.host}:{options.port}")
        await _until_first_ends(caches.run(), _take_turn(client, caches, metrics, options))


async def _take_turn(client: KubeClient, caches: Caches, metrics: Metrics, options: Options) -> None:
    if not options.leader_elect:
        # Nobody else writes, so the first lists will do for the other caches.
        await _insist(caches.workloads.catch_up)
        await caches.wait_until_synced()
        await _lead(client, caches, metrics, options)
        return
    await caches.wait_until_synced()
    identity = f"{socket.gethostname()}_{uuid.uuid4().hex[:8]}"
    elector = Elector(client, options.namespace, LEASE_NAME, identity)
    guarded = client.fork()
    guarded.write_guard = elector.require
    log.info("waiting for the lease", identity=identity)
    try:
        await elector.acquire()
        await _until_first_ends(elector.hold(), _take_over(guarded, caches, metrics, options))
    finally:
        await elector.release()


async def _take_over(client: KubeClient, caches: Caches, metrics: Metrics, options: Options) -> None:
    await _insist(caches.catch_up)
    await _lead(client, caches, metrics, options)


async def _lead(client: KubeClient, caches: Caches, metrics: Metrics, options: Options) -> None:
    waits = WaitRecorder(client, caches.requests, options.namespace)
    caches.claims.on_change(waits.claim_changed)
    claims, checks = ClaimReconciler(client, caches, waits.history), CheckReconciler(client, caches)
    log.info("leading")
    with metrics.leading(claims.slots.allocation.allocator, waits.history):
        async with ComputeClient.open(options.compute_endpoint, options.compute_token_file) as compute:
            await _until_first_ends(
                claims.run(),
                checks.run(),
                PolicyReconciler(client, caches).run(),
                _once_current(caches, NodeReconciler(client, caches).run),
                _once_current(caches, SliceSweeper(client, caches).run),
                _once_current(
                    caches, GroupReconciler(client, caches, compute, options.compute_poll_seconds).run
                ),
                waits.run(),
                UsageRecorder(client, caches).run(),
                report_unreadable(client, caches),
            )


async def _once_current(caches: Caches, sweep: Callable[[], Awaitable[None]]) -> None:
    """What has lost its claim is kept while its job runs, which an old Workload would not show."""
    await caches.workloads.current.wait()
    await sweep()


async def _insist(catch_up: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await catch_up()
        except ApiError as error:
            log.warning("cannot list", error=str(error))
            await asyncio.sleep(1)


async def _until_first_ends(*work: Coroutine[object, object, object]) -> None:
    """Run together until one returns or raises, and see the others stopped before going on."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
