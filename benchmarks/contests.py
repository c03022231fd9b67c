"""Measurements that flexkeeper and Kueue's built-in check take in turn, on one control plane."""

import asyncio
import os
import statistics
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

from admission.kube import resources as r
from admission.sandbox.cluster import Sandbox
from admission.sandbox.controller import Controller
from admission.sandbox.gke import GkeSettings, GkeSimulator, NodePool
from admission.sandbox.gke.wire import resize_request_name
from admission.sandbox.webhooks import MUTATING, VALIDATING
from benchmarks.driver import (
    BASELINE,
    BUILT_IN,
    OURS,
    Arena,
    cpu_seconds,
    for_each,
    jobs,
    node,
    set_limit,
    until_quiet,
)
from benchmarks.stage import writes

Figures = Mapping[str, float | list[float]]
_AMPLE = 10**6


@dataclass
class Ring:
    """A control plane with Kueue, and one flexkeeper at a time."""

    sandbox: Sandbox
    controller: Controller
    has_kueue: bool
    baseline: Path | None
    """The code of the flexkeeper that this one is compared with."""
    _running: str = OURS

    async def enter(self, contender: str) -> None:
        """Both flexkeepers answer to one controller name, so they take turns. This one runs beside the built-in."""
        wanted = BASELINE if contender == BASELINE else OURS
        if wanted != self._running:
            self._running = wanted
            await self.controller.stop()
            await self._start()

    @asynccontextmanager
    async def down(self, contender: str) -> AsyncIterator[None]:
        if contender == BUILT_IN:
            async with self.sandbox.services["kueue"].down():
                yield
        else:
            await self.controller.kill()
            yield
            await self._start()

    @asynccontextmanager
    async def without_kueue(self) -> AsyncIterator[None]:
        """Kueue would race the driver to reserve each Workload, and its webhooks would be called for each write."""
        if not self.has_kueue:
            yield
            return
        client = self.sandbox.client
        hooks = [(kind, hook) for kind in (MUTATING, VALIDATING) for hook in await client.list(kind)]
        for kind, hook in hooks:
            await client.delete(kind, hook["metadata"]["name"])
        async with self.down(BUILT_IN):
            yield
            for kind, hook in hooks:
                await client.create(kind, hook | {"metadata": {"name": hook["metadata"]["name"]}})

    async def _start(self) -> None:
        with patch.dict(os.environ, {"PYTHONPATH": str(self.baseline)} if self._running == BASELINE else {}):
            await self.controller.start()

    async def settle(self) -> None:
        await until_quiet(*self.sandbox.pids.values(), self.controller.process.pid, share=0.35)


async def latency(ring: Ring, contender: str, samples: int) -> Figures:
    """One job at a time on an idle cluster: from sending Provisioned to seeing the check Ready."""
    client, gaps = ring.sandbox.client, []
    await set_limit(client, _AMPLE)
    async with Arena.open(client, contender) as arena:
        await for_each(jobs(samples), lambda job: arena.submit(job, reserve=not ring.has_kueue))
        await arena.until(lambda: len(arena.request_of) == samples)
        labels = {job: resize_request_name(arena.name, request) for job, request in arena.request_of.items()}
        await for_each(labels, lambda job: client.create(r.NODES, node(job, labels[job])))
        await ring.settle()
        for job in jobs(samples):
            began = time.monotonic()
            await arena.provision(job)
            await arena.until(lambda job=job: job in arena.ready_at)
            gaps.append(arena.ready_at[job] - began)
            await asyncio.sleep(0.15)  # What follows Ready must not run into the next sample.
        await for_each(labels, lambda job: client.delete(r.NODES, job))
        await arena.clear()
    return {"Provisioned to Ready, median ms": 1000 * statistics.median(gaps)}


async def burst(ring: Ring, contender: str, count: int) -> Figures:
    """From the first Workload created until all are admitted. All requests are made before any is provisioned."""
    controller, pid = ring.controller, ring.controller.process.pid
    await set_limit(ring.sandbox.client, _AMPLE)
    async with Arena.open(ring.sandbox.client, contender) as arena:
        await ring.settle()
        wrote, cpu, began = await writes(controller), cpu_seconds(pid), time.monotonic()
        await for_each(jobs(count), lambda job: arena.submit(job, reserve=not ring.has_kueue))
        await arena.until(lambda: len(arena.request_of) == count)
        await for_each(jobs(count), arena.provision)
        await arena.until(lambda: len(arena.admitted if ring.has_kueue else arena.ready_at) == count)
        figures = {f"Burst of {count}, s": time.monotonic() - began}
        await until_quiet(pid, seconds=5, share=0.02)  # Events that waited for the rush to end count too.
        per_job = "per job of the built-in's" if contender == BUILT_IN else "per job of its own"
        figures[f"flexkeeper's CPU {per_job}, ms"] = 1000 * (cpu_seconds(pid) - cpu) / count
        figures[f"flexkeeper's writes {per_job}"] = (await writes(controller) - wrote) / count
    return figures


async def stock_out(ring: Ring, contender: str, count: int) -> Figures:
    """Against simulated GKE with a quota of 100. Capacity comes only when every job is waiting or lost."""
    limit = 100
    pool = NodePool("l4", max_nodes=10 * count, accelerator="nvidia-l4", accelerators_per_node=8)
    # Per-pass caps are lifted and pool backoff is brief: they slow both contenders, and spare the built-in overflows.
    caps = dict.fromkeys(
        ("initialized_per_pass", "queued_per_pass", "status_updates_per_pass", "unplaceable_per_pass"), 100
    )
    brief = {
        "pass_seconds": 0.5,
        "time_to_capacity_seconds": 0,
        "backoff_initial_seconds": 0.1,
        "backoff_max_seconds": 0.1,
    }
    settings = GkeSettings(speed=1, pools=(pool,), quota_limit=limit, stocked_out=True, **caps, **brief)
    await set_limit(ring.sandbox.client, limit)
    async with (
        GkeSimulator.run(ring.sandbox.client, settings) as gke,
        Arena.open(ring.sandbox.client, contender, backoffBaseSeconds=1) as arena,
    ):
        await for_each(
            jobs(count), arena.submit_job if ring.has_kueue else partial(arena.submit, reserve=True)
        )
        # Longer than the built-in's three retries of 1, 2 and 4 seconds take.
        await until_quiet(ring.sandbox.pids["kube-apiserver"], seconds=10, share=0.25)
        gke.restock()
        await arena.until(lambda: len(arena.ready_at) + len(arena.deactivated) >= count)
        return {
            f"Stock-out, {count} jobs: lost": float(len(arena.deactivated)),
            "Stock-out: overflows": float(len(gke.record.overflows)),
            "Stock-out: requests made": float(len(arena.requests_made)),
        }


async def restart(ring: Ring, contender: str, count: int, rounds: int) -> Figures:
    """Kill the process, provision ten requests, start it: the time to the first Ready."""
    sandbox, took = ring.sandbox, []
    await set_limit(sandbox.client, _AMPLE)
    async with Arena.open(sandbox.client, contender) as arena:
        await ring.settle()
        async with ring.without_kueue():
            await for_each(jobs(count), lambda job: arena.submit(job, reserve=True))
        await arena.until(lambda: len(arena.request_of) == count)
        for attempt in range(rounds):
            await ring.settle()
            batch = jobs(count)[attempt :: count // 10]
            async with ring.down(contender):
                await for_each(batch, arena.provision)
                began = time.monotonic()
            await arena.until(lambda batch=batch: not arena.ready_at.keys().isdisjoint(batch))
            took.append(min(arena.ready_at[job] for job in batch if job in arena.ready_at) - began)
    return {f"Restart with {count} to the first Ready, s": took}
