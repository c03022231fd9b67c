"""Six jobs under a limit of two, while a proxy refuses one call in three: the time until all of them run."""

import random
import statistics
import time

from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.compute import ComputeSimulator
from admission.sandbox.gke import GkeSettings
from e2e.chaos.crowd import Crowd
from e2e.chaos.proxy import Call, refusal
from e2e.chaos.replica import Replica
from e2e.support.world import World


async def report(rounds: int) -> None:
    settings = GkeSettings(speed=1, pass_seconds=0.1, time_to_capacity_seconds=0.2, cancel_delay_seconds=0.2)
    async with (
        Sandbox.start(SandboxOptions(gke=settings)) as sandbox,
        ComputeSimulator.run(token="static-token") as compute,
        Replica.open("proxied", sandbox, compute) as replica,
    ):
        await replica.start()
        took = {
            code: [await _recover(sandbox, replica, code, seed) for seed in range(rounds)]
            for code in (429, 500, 503, 504)
        }
    every = [seconds for each in took.values() for seconds in each]
    by_code = "; ".join(f"{code}: {', '.join(f'{s:.1f}' for s in each)}" for code, each in took.items())
    print(
        f"One call in three refused, s: median {statistics.median(every):.1f}, longest {max(every):.1f} ({by_code})"
    )


async def _recover(sandbox: Sandbox, replica: Replica, code: int, seed: int) -> float:
    chance = random.Random(code + seed)

    async def refuse(_: Call) -> object:
        return refusal(code, **{"Retry-After": "1"}) if chance.random() < 1 / 3 else None

    async with World.open(sandbox, replica) as world:
        crowd = await Crowd.gather(world)
        replica.proxy.before = refuse
        replica.proxy.drop_watches()
        began = time.monotonic()
        await crowd.all_run()
        replica.proxy.heal()
        return time.monotonic() - began
