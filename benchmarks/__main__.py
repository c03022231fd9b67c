"""`make bench`: the benchmarks that need a control plane. Name some to run only those."""

import argparse
import asyncio
import os
import shutil
import statistics
from collections import defaultdict

from benchmarks import contests, handover, large, recovery, standing
from benchmarks.driver import BUILT_IN, OURS
from benchmarks.stage import stage

_CONTESTS = ("latency", "burst", "stock-out", "restart")
_ALL = (*_CONTESTS, "handover", "recovery", "large", "standing")


async def side_by_side(names: list[str], options: argparse.Namespace) -> None:
    has_kueue = shutil.which("kueue") is not None
    if not has_kueue:
        print(
            "There is no kueue program on PATH, so flexkeeper is measured alone and the driver reserves quota."
        )
    contenders = [OURS, BUILT_IN] if has_kueue else [OURS]
    runs = {
        "latency": (options.rounds, lambda ring, who: contests.latency(ring, who, 50)),
        "burst": (options.rounds, lambda ring, who: contests.burst(ring, who, options.jobs)),
        "stock-out": (1, lambda ring, who: contests.stock_out(ring, who, options.jobs)),
        "restart": (1, lambda ring, who: contests.restart(ring, who, options.workloads // 2, 3)),
    }
    async with stage(real_kueue=has_kueue) as (sandbox, controller):
        ring = contests.Ring(sandbox, controller, has_kueue)
        print(sandbox.description)
        for name in names:
            rounds, contest = runs[name]
            results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
            for turn in range(rounds):
                # They take turns at going first, as the control plane slows with use.
                for contender in contenders[:: -1 if turn % 2 else 1]:
                    await ring.clear()
                    for measure, value in (await contest(ring, contender)).items():
                        results[measure][contender].append(value)
            print(f"{name}, with a load average of {os.getloadavg()[0]:.1f} at its end")
            for measure, by_contender in results.items():
                print(_row(measure, by_contender), flush=True)


def _row(measure: str, by_contender: dict[str, list[float]]) -> str:
    medians = {who: statistics.median(values) for who, values in by_contender.items()}
    cells = [
        f"{who if len(medians) > 1 else 'median'} {medians[who]:.2f} ({', '.join(f'{v:.1f}' for v in values)})"
        for who, values in by_contender.items()
    ]
    if OURS in medians and medians.get(BUILT_IN):
        cells.append(f"ratio {medians[OURS] / medians[BUILT_IN]:.2f}")
    return f"{measure}: {'; '.join(cells)}"


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(_ALL))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=1000, help="in the burst and the stock-out")
    parser.add_argument(
        "--workloads", type=int, default=10_000, help="standing; the restart has half as many"
    )
    parser.add_argument("--churn-minutes", type=int, default=60)
    options = parser.parse_args()
    if unknown := set(options.names) - set(_ALL):
        parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(_ALL)}")
    if min(options.rounds, options.jobs) < 1 or options.workloads < 100:
        parser.error("give at least 1 round, 1 job and 100 workloads")
    names = options.names or _ALL
    if chosen := [name for name in names if name in _CONTESTS]:
        await side_by_side(chosen, options)
    if "handover" in names:
        await handover.report(handovers=10)
    if "recovery" in names:
        await recovery.report(options.rounds)
    if "large" in names:
        await large.report()
    if "standing" in names:
        await standing.report(options.workloads, options.churn_minutes)


asyncio.run(main())
