"""Plays a range of seeds on several processes, and reports what the judge found."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.fleet.generate import generate
from tests.fleet.judge import judge, losses
from tests.fleet.play import play
from tests.fleet.story import clock


def soak(seeds, workers, reuse=None):
    began, failures, troubles, lost, cpu = time.monotonic(), defaultdict(dict), Counter(), Counter(), {}
    with ProcessPoolExecutor(workers) as pool:
        for seed, (findings, met, counted, seconds) in zip(
            seeds, pool.map(partial(_judged, reuse=reuse), seeds, chunksize=5), strict=True
        ):
            troubles.update(met)
            lost.update(counted)
            cpu[seed] = seconds
            for finding in findings:
                failures[finding.kind].setdefault(seed, finding)
    for kind, found in sorted(failures.items(), key=lambda item: -len(item[1])):
        print(f"{kind}: {len(found)} seeds: {' '.join(map(str, list(found)[:25]))}")
        for seed, finding in list(found.items())[:3]:
            print(f"    {seed}: {line_of(finding)}")
    print("Troubles:", ", ".join(f"{kind} {count}" for kind, count in troubles.most_common()))
    print("In all:", ", ".join(f"{count:,.0f} {what}" for what, count in lost.items()))
    print("Slowest:", ", ".join(f"{seed} ({cpu[seed]:.1f} s)" for seed in sorted(cpu, key=cpu.get)[:-6:-1]))
    failed = {seed for found in failures.values() for seed in found}
    took = f"{time.monotonic() - began:.0f} s ({sum(cpu.values()):.0f} CPU s)"
    print(f"{len(failed)} of {len(seeds)} seeds failed, in {took}.")
    return int(bool(failed))


def _judged(seed, reuse):
    began, story = time.process_time(), generate(seed, reuse)
    run = play(story)
    met = [each.kind for each in run.troubles]
    return judge(run), met, losses(run), time.process_time() - began


def line_of(finding):
    return f"{clock(finding.at)} {finding.kind} ({finding.job}): {finding.text}"
