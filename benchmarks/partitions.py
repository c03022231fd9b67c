"""Chip utilisation and large jobs' wait against first-fit, and what a choice of partitions costs.

Every chooser gets the same seeded jobs, which arrive at random. First-fit takes the first free partitions
in the fleet's order. It comes in two kinds: one passes over a job that does not fit, and one stops there.
Utilisation is measured while jobs arrive, after a warm-up. Waits count every job, to the last one served.
"""

import argparse
import heapq
import random
import statistics
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from admission.sources.dynamic_slice.fleet import CUBE, CUBE_HOSTS, HOSTS, Fleet, hosts_of
from admission.sources.dynamic_slice.partitions import Need, Want, assign
from tests.support.cubes import block

Grants = dict[int, tuple[tuple[str, ...], ...]]
Chooser = Callable[[Fleet, Sequence[Want], Collection[str]], Grants]

# Topology: share of the jobs, and mean hours. Run times are exponential.
MIX = {
    "2x2x1": (0.30, 1.0),
    "2x2x2": (0.20, 1.0),
    "2x2x4": (0.15, 1.5),
    "2x4x4": (0.12, 2.0),
    "4x4x4": (0.11, 2.0),
    "4x4x8": (0.07, 3.0),
    "4x8x8": (0.04, 3.0),
    "8x8x8": (0.01, 3.0),
}
_WARM_UP_HOURS = 10


@dataclass(frozen=True)
class Job:
    arrives: float
    hours: float
    hosts: int
    want: Want


@dataclass(frozen=True)
class Outcome:
    utilisation: float
    large_wait: float
    """The mean for jobs of more than one cube, in hours."""
    largest_wait: float
    """The mean for the largest shape."""
    longest_wait: float
    other_wait: float


def job_mix(seed: int, hosts: int, load: float, hours: float) -> list[Job]:
    rng = random.Random(seed)
    work = sum(share * mean * hosts_of(topology) for topology, (share, mean) in MIX.items())
    jobs, now = [], 0.0
    while (now := now + rng.expovariate(load * hosts / work)) < hours:
        (topology,) = rng.choices(list(MIX), [share for share, _ in MIX.values()])
        run = rng.expovariate(1 / MIX[topology][1])
        jobs.append(Job(now, run, hosts_of(topology), Want((Need(topology),))))
    return jobs


def first_fit(fleet: Fleet, wants: Sequence[Want], taken: Collection[str], *, in_order: bool) -> Grants:
    busy = [0] * len(fleet.cubes)
    for partition in fleet.find(taken):
        busy[partition.cube] |= partition.mask
    granted: Grants = {}
    too_large = set()
    for index, want in enumerate(wants):
        topology = want.needs[0].topology
        if topology in too_large:
            continue
        if topology in HOSTS and topology != CUBE:
            sized = (each for cube in fleet.cubes for each in cube.partitions[topology])
            chosen = next(([each] for each in sized if not each.mask & busy[each.cube]), None)
        else:
            count = hosts_of(topology) // CUBE_HOSTS
            blocks = ([each for each in domain if not busy[each.cube]] for domain in fleet.domains)
            chosen = next((free[:count] for free in blocks if len(free) >= count), None)
        if chosen:
            granted[index] = (tuple(partition.id for partition in chosen),)
            for partition in chosen:
                busy[partition.cube] |= partition.mask
        elif in_order:
            break
        else:
            too_large.add(topology)
    return granted


def play(choose: Chooser, fleet: Fleet, jobs: Sequence[Job], hours: float) -> Outcome:
    coming, line = list(reversed(jobs)), []
    running: list[tuple[float, tuple[str, ...]]] = []
    waits: list[tuple[int, float]] = []
    host_hours = 0.0
    while coming or line:
        if coming and (not running or coming[-1].arrives < running[0][0]):
            line.append(coming.pop())
            now = line[-1].arrives
        else:
            now, _ = heapq.heappop(running)
        granted = choose(fleet, [job.want for job in line], [each for _, ids in running for each in ids])
        for index in sorted(granted, reverse=True):
            job = line.pop(index)
            heapq.heappush(running, (now + job.hours, granted[index][0]))
            waits.append((job.hosts, now - job.arrives))
            host_hours += job.hosts * max(0, min(now + job.hours, hours) - max(now, _WARM_UP_HOURS))
    capacity = len(fleet.cubes) * CUBE_HOSTS * (hours - _WARM_UP_HOURS)
    most = max(job.hosts for job in jobs)
    return Outcome(
        host_hours / capacity,
        large_wait=statistics.mean([wait for hosts, wait in waits if hosts > CUBE_HOSTS] or [0]),
        largest_wait=statistics.mean(wait for hosts, wait in waits if hosts == most),
        longest_wait=max(wait for _, wait in waits),
        other_wait=statistics.mean(wait for hosts, wait in waits if hosts <= CUBE_HOSTS),
    )


def milliseconds(action: Callable[[], object]) -> float:
    """The median of 21 runs, in CPU time."""
    runs = []
    for _ in range(21):
        began = time.process_time()
        action()
        runs.append(time.process_time() - began)
    return statistics.median(runs) * 1e3


def time_choices() -> None:
    nodes = block("a", 144)
    fleet = Fleet.of(nodes)
    wants = [job.want for job in job_mix(0, len(nodes), 1.0, 40)]

    def churned(jobs: int) -> list[str]:
        """What is taken when that many jobs have been offered, and every third has ended."""
        granted = assign(fleet, wants[:jobs], ())
        return [each for index, plan in granted.items() if index % 3 for each in plan[0]]

    part, full = churned(1000), [cube.whole.id for cube in fleet.cubes]
    print(
        f"144 cubes; milliseconds. In use, they have {len(fleet.nodes_of(part))} of {len(nodes)} nodes taken."
    )
    for title, action in {
        "Fleet.of": partial(Fleet.of, nodes),
        "one 16x24x24, empty": partial(assign, fleet, [Want((Need("16x24x24"),))], ()),
        "one 8x8x8, in use": partial(assign, fleet, [Want((Need("8x8x8"),))], part),
        "one 2x2x1, in use": partial(assign, fleet, [Want((Need("2x2x1"),))], part),
        "a line of 20, in use": partial(assign, fleet, wants[:20], part),
        "a line of 1000, in use": partial(assign, fleet, wants[:1000], part),
        "a line of 1000, full": partial(assign, fleet, wants[:1000], full),
    }.items():
        print(f"  {title:24}{milliseconds(action):6.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--hours", type=float, default=200)
    parser.add_argument("--loads", type=float, nargs="+", default=[0.7, 0.85, 1.0])
    options = parser.parse_args()
    if options.seeds < 1 or options.hours < 5 * _WARM_UP_HOURS or min(options.loads) < 0.1:
        parser.error(f"give at least 1 seed, {5 * _WARM_UP_HOURS} hours and a load of 0.1")

    time_choices()
    nodes = block("a", 16) + block("b", 16)
    fleet = Fleet.of(nodes)
    choosers: dict[str, Chooser] = {
        "flexkeeper": assign,
        "first-fit, passing": partial(first_fit, in_order=False),
        "first-fit, in order": partial(first_fit, in_order=True),
    }
    for load in options.loads:
        mixes = [job_mix(seed, len(nodes), load, options.hours) for seed in range(options.seeds)]
        print(
            f"\n2 blocks of 16 cubes, offered load {load:.0%}, means of {options.seeds} seeds; waits in hours"
        )
        print(f"  {'':20}utilisation  over 1 cube  largest shape  longest  up to 1 cube  utilisation by seed")
        for title, choose in choosers.items():
            runs = [play(choose, fleet, jobs, options.hours) for jobs in mixes]
            print(
                f"  {title:20}{statistics.mean(run.utilisation for run in runs):11.1%}"
                f"{statistics.mean(run.large_wait for run in runs):13.2f}"
                f"{statistics.mean(run.largest_wait for run in runs):15.2f}"
                f"{statistics.mean(run.longest_wait for run in runs):9.1f}"
                f"{statistics.mean(run.other_wait for run in runs):14.2f} ",
                *(f"{run.utilisation:.1%}" for run in runs),
                flush=True,
            )


if __name__ == "__main__":
    main()
