"""The cluster that a benchmark runs on, and the controller under measurement."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.controller import Controller
from benchmarks.driver import resident_mib


@asynccontextmanager
async def stage(*, real_kueue: bool) -> AsyncIterator[tuple[Sandbox, Controller]]:
    """Nothing is simulated: the driver answers requests itself, and without Kueue it reserves quota too."""
    async with (
        Sandbox.start(SandboxOptions(simulate=False, stand_ins=not real_kueue)) as sandbox,
        sandbox.run_controller("--no-leader-elect") as controller,
    ):
        yield sandbox, controller


@dataclass
class Extremes:
    slowest_answer: float = 0
    """In seconds. No stall of the event loop was longer than this and the pause between two probes."""
    most_mib: float = 0


@asynccontextmanager
async def probing(controller: Controller) -> AsyncIterator[Extremes]:
    """Ask for /healthz twice a second, which the controller answers from its one event loop."""
    extremes = Extremes()

    async def probe() -> None:
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            while True:
                began = time.monotonic()
                async with http.get(f"{controller.url}/healthz"):
                    extremes.slowest_answer = max(extremes.slowest_answer, time.monotonic() - began)
                extremes.most_mib = max(extremes.most_mib, resident_mib(controller.process.pid))
                await asyncio.sleep(0.5)

    async with asyncio.TaskGroup() as group:
        task = group.create_task(probe())
        yield extremes
        task.cancel()


async def samples(controller: Controller, name: str) -> list[tuple[dict[str, str], float]]:
    async with aiohttp.request("GET", f"{controller.url}/metrics") as reply:
        families = text_string_to_metric_families(await reply.text())
    return [
        (sample.labels, sample.value)
        for family in families
        for sample in family.samples
        if sample.name == name
    ]


async def writes(controller: Controller) -> float:
    """Every write that the controller has sent, refused ones too."""
    calls = await samples(controller, "flexkeeper_api_requests_total")
    return sum(count for labels, count in calls if labels["method"] != "GET")


async def until_waiting(controller: Controller, count: int) -> None:
    while sum(length for _, length in await samples(controller, "flexkeeper_line_length")) < count:  # noqa: ASYNC110
        await asyncio.sleep(1)
