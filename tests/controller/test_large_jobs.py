"""Large jobs keep neither the event loop nor much memory."""

import asyncio
import tracemalloc
from itertools import count
from unittest.mock import patch

import orjson

from admission.api.workload import Workload
from admission.controller import claims
from admission.kube.streams import batches_of
from tests.support.builders import container, pod_set, reserved, workload


def test_the_event_loop_gets_a_turn_between_the_decisions_of_two_jobs(simulate):
    sim, turns, decided = simulate(0), count(), []
    turn = 0

    def tick():
        nonlocal turn
        if (turn := next(turns)) < 2000:
            asyncio.get_running_loop().call_soon(tick)

    def decide(snapshot, now, real=claims.decide):
        if not decided:
            tick()
        decided.append((turn, snapshot.key))
        return real(snapshot, now)

    sim.run()
    with patch.object(claims, "decide", decide):
        for number in range(16):
            sim.submit(f"job-{number}")
        sim.run()
    first = decided[:16]
    assert len({turn for turn, _ in first}) == len({key for _, key in first}) == 16


async def test_listing_large_workloads_takes_less_memory_than_their_json():
    env = [{"name": f"V{n}", "value": f"{n * 7919:x}"} for n in range(3000)]
    one = orjson.dumps(reserved(workload("job", pod_set(containers=[container(env=env)]))))
    assert len(one) > 100_000

    async def reply():
        yield b'{"items":[' + one
        for _ in range(59):
            yield b"," + one
        yield b'],"metadata":{}}'

    tracemalloc.start()
    try:
        cached = [Workload.read(raw) async for page in batches_of(reply()) for raw in page["items"]]
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(cached) == 60
    assert kept < 60 * len(one) / 2
    assert peak - kept < 60 * len(one)
