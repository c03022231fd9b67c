"""flexkeeper alone, under a standing load: the time to pass a slot on or to replace a node, and memory."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from admission.kube import resources as r
from admission.sandbox.controller import Controller
from benchmarks.driver import (
    OURS,
    Arena,
    cpu_seconds,
    for_each,
    jobs,
    node,
    resident_mib,
    set_limit,
    until_quiet,
)
from benchmarks.repair import seconds_to_replace
from benchmarks.stage import probing, stage, until_waiting, writes

_LIMIT = 100
_SAMPLES = 40
_REPAIRS, _FAR_AHEAD = 10, 900_000
_ONE_FREE = {"limit": _LIMIT + 1, "perNamespace": {"default": _LIMIT}}


@dataclass(frozen=True)
class Standing:
    waiting: int
    nodes: int
    mib: float
    cpu_seconds: float
    """Since the controller started."""
    slot_to_request_ms: float
    idle_writes: float


class Line:
    """Jobs are served in the order of their numbers, and each one served is replaced at the back."""

    def __init__(self, arena: Arena, controller: Controller) -> None:
        self.arena, self.controller = arena, controller
        self._submitted = self._nodes = 0
        self._served: set[str] = set()

    async def grow(self, waiting: int, nodes: int) -> Standing:
        arena, pid = self.arena, self.controller.process.pid
        more = _LIMIT + waiting + len(self._served) - self._submitted
        await for_each(jobs(more, self._submitted), lambda job: arena.submit(job, reserve=True))
        await for_each(range(self._nodes, nodes), lambda n: arena.client.create(r.NODES, node(f"node-{n}")))
        self._submitted, self._nodes = self._submitted + more, nodes
        await until_waiting(self.controller, waiting)
        await until_quiet(pid, seconds=5, share=0.02)
        before = await writes(self.controller)
        await asyncio.sleep(5)
        idle_writes, cpu = await writes(self.controller) - before, cpu_seconds(pid)
        gaps = []
        for _ in range(_SAMPLES):
            gaps.append(await self.serve_one())
            await asyncio.sleep(0.2)
        return Standing(waiting, nodes, resident_mib(pid), cpu, 1000 * statistics.median(gaps), idle_writes)

    async def serve_one(self) -> float:
        """Provision a request, and return the seconds until the next is made. Then replace its job and a node."""
        arena = self.arena
        job = min(arena.request_of.keys() - self._served)
        self._served.add(job)
        made, began = len(arena.requests_made), time.monotonic()
        await arena.provision(job)
        await arena.until(lambda: len(arena.requests_made) > made)
        gap = next(reversed(arena.requests_made.values())) - began
        await arena.until(lambda: job in arena.ready_at)
        await arena.client.create(r.NODES, node(job))
        await arena.client.delete(r.WORKLOADS, job, arena.name)
        await arena.client.delete(r.NODES, job)
        await arena.submit(jobs(1, self._submitted)[0], reserve=True)
        self._submitted += 1
        return gap

    async def churn(self, minutes: int) -> AsyncIterator[tuple[int, int, float]]:
        """A job a second. Yields the minute, the jobs served and the resident memory."""
        began, first = time.monotonic(), len(self._served)
        for minute in range(1, minutes + 1):
            while time.monotonic() < began + 60 * minute:
                await asyncio.gather(self.serve_one(), asyncio.sleep(1))
            yield minute, len(self._served) - first, resident_mib(self.controller.process.pid)


async def report(workloads: int, churn_minutes: int) -> None:
    async with (
        stage(real_kueue=False) as (sandbox, controller),
        Arena.open(sandbox.client, OURS) as arena,
        probing(controller) as extremes,
    ):
        await set_limit(sandbox.client, _LIMIT)
        line = Line(arena, controller)
        print("waiting  nodes   MiB  CPU s  slot to next request, ms  writes in 5 idle s")
        for waiting, nodes in ((10, 0), (workloads // 10, workloads // 20), (workloads, workloads // 2)):
            s = await line.grow(waiting, nodes)
            print(
                f"{s.waiting:7} {s.nodes:6} {s.mib:5.0f} {s.cpu_seconds:6.1f} "
                f"{s.slot_to_request_ms:25.1f} {s.idle_writes:19.0f}",
                flush=True,
            )
        async for minute, served, mib in line.churn(churn_minutes):
            if minute % 5 == 0 or minute in (1, churn_minutes):
                print(f"churn: {mib:.1f} MiB after {minute} min and {served} jobs", flush=True)
        # A namespace of its own, and the line's at its cap, so that a slot is free.
        await sandbox.client.patch(r.RESIZE_REQUEST_QUOTAS, "default", {"spec": _ONE_FREE})
        async with Arena.open(sandbox.client, OURS) as apart:
            await until_quiet(controller.process.pid, share=0.02)
            took = [await seconds_to_replace(apart, job) for job in jobs(_REPAIRS, _FAR_AHEAD)]
        print(
            f"A Node deleted to its replacement requested, among {workloads // 2} nodes: "
            f"median {1000 * statistics.median(took):.0f} ms, longest {1000 * max(took):.0f} ms"
        )
        print(
            f"throughout: at most {extremes.most_mib:.0f} MiB; slowest /healthz {extremes.slowest_answer:.2f} s"
        )
