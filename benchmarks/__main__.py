"""`make bench`: the benchmarks that need a control plane. Name some to run only those."""

import argparse
import asyncio
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks import contests, handover, large, recovery, standing
from benchmarks.driver import BASELINE, BUILT_IN, OURS
from benchmarks.stage import stage

_CONTESTS = ("latency", "burst", "stock-out", "restart")
_ALL = (*_CONTESTS, "handover", "recovery", "large", "standing")


async def side_by_side(name: str, options: argparse.Namespace, baseline: Path | None) -> None:
    has_kueue = shutil.which("kueue") is not None
    if not has_kueue:
        print("There is no kueue program on PATH, so the built-in is left out and the driver reserves quota.")
    contenders = [OURS, *[BASELINE] * bool(baseline), *[BUILT_IN] * (has_kueue and options.built_in)]
    rounds, contest = {
        "latency": (options.rounds, partial(contests.latency, samples=options.samples)),
        "burst": (options.rounds, partial(contests.burst, count=options.jobs)),
        "stock-out": (1, partial(contests.stock_out, count=options.jobs)),
        "restart": (1, partial(contests.restart, count=options.workloads // 2, rounds=options.rounds)),
    }[name]
    # They take turns at going first.
    runs = [who for turn in range(rounds) for who in contenders[:: -1 if turn % 2 else 1]]
    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    began = time.monotonic()
    # A fresh control plane starts in seconds, while deleting thousands of objects takes minutes.
    for together in [runs] if name == "latency" else [[who] for who in runs]:
        async with stage(real_kueue=has_kueue) as (sandbox, controller):
            ring = contests.Ring(sandbox, controller, has_kueue, baseline)
            for contender in together:
                await ring.enter(contender)
                figures = await contest(ring, contender)
                print(
                    f"{time.monotonic() - began:4.0f} s  {contender}: {figures}", file=sys.stderr, flush=True
                )
                for measure, value in figures.items():
                    results[measure][contender] += value if isinstance(value, list) else [value]
    print(f"{name}, with a load average of {os.getloadavg()[0]:.1f} at its end. {sandbox.description}")
    for measure, by_contender in results.items():
        print(_row(measure, by_contender), flush=True)


def _row(measure: str, by_contender: dict[str, list[float]]) -> str:
    medians = {who: statistics.median(values) for who, values in by_contender.items()}
    cells = [
        f"{who if len(medians) > 1 else 'median'} {medians[who]:.2f} ({', '.join(f'{v:.1f}' for v in values)})"
        for who, values in by_contender.items()
    ]
    rivals = [who for who in (BASELINE, BUILT_IN) if OURS in medians and medians.get(who)]
    cells += [f"{medians[OURS] / medians[who]:.2f} times the {who}'s" for who in rivals]
    return f"{measure}: {'; '.join(cells)}"


def check_out(revision: str, folder: Path) -> Path:
    """Unpack and compile another revision's code, so that it starts as fast as this one."""
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", revision, "admission"],
        cwd=Path(__file__).parents[1],
        capture_output=True,
    )
    if archive.returncode:
        sys.exit(f"Cannot check out {revision}: {archive.stderr.decode().strip()}. Give a commit or a tag.")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    compileall.compile_dir(folder, quiet=1)
    return folder


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(_ALL))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--baseline", metavar="REVISION", help="a git revision to measure beside this checkout"
    )
    parser.add_argument(
        "--no-built-in", dest="built_in", action="store_false", help="leave Kueue's check out"
    )
    parser.add_argument("--samples", type=int, default=50, help="in each round of the latency")
    parser.add_argument("--jobs", type=int, default=1000, help="in the burst and the stock-out")
    parser.add_argument(
        "--workloads", type=int, default=10_000, help="standing; the restart has half as many"
    )
    parser.add_argument("--churn-minutes", type=int, default=60)
    options = parser.parse_args()
    if unknown := set(options.names) - set(_ALL):
        parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(_ALL)}")
    if min(options.rounds, options.samples, options.jobs) < 1 or options.workloads < 100:
        parser.error("give at least 1 round, 1 sample, 1 job and 100 workloads")
    names = options.names or _ALL
    with tempfile.TemporaryDirectory() as folder:
        baseline = check_out(options.baseline, Path(folder)) if options.baseline else None
        for name in (name for name in names if name in _CONTESTS):
            await side_by_side(name, options, baseline)
    if "handover" in names:
        await handover.report(handovers=10)
    if "recovery" in names:
        await recovery.report(options.rounds)
    if "large" in names:
        await large.report()
    if "standing" in names:
        await standing.report(options.workloads, options.churn_minutes)


asyncio.run(main())
