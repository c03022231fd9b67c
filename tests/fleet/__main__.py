"""Plays many seeds, or looks into one: `python -m tests.fleet --help`."""

import argparse
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.fleet.generate import generate
from tests.fleet.judge import judge, losses
from tests.fleet.play import play
from tests.fleet.shrink import shrink
from tests.fleet.story import Story, clock
from tests.fleet.trace import trace


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.fleet", description="Judge the rules on a simulated fleet."
    )
    parser.add_argument("--seeds", type=int, default=200, help="how many seeds to play")
    parser.add_argument("--from", dest="first", type=int, default=0, help="the first seed")
    parser.add_argument("--workers", type=int, help="processes; by default one for each core")
    parser.add_argument("--seed", type=int, help="shrink this seed, and print its story")
    parser.add_argument("--story", type=Path, help="play a story that was kept")
    parser.add_argument("--kind", help="shrink for this kind of finding, rather than the first")
    parser.add_argument(
        "--trace", action="store_true", help="print every change to the jobs and their claims"
    )
    parser.add_argument(
        "--keep", type=Path, help="write the story to this file, such as tests/fleet/stories/NAME.json"
    )
    parser.add_argument(
        "--reuse", action=argparse.BooleanOptionalAction, help="pass nodes on in every seed, or in none"
    )
    options = parser.parse_args()
    if options.seed is None and options.story is None:
        return soak(range(options.first, options.first + options.seeds), options.workers, options.reuse)
    story = (
        Story.from_json(options.story.read_text()) if options.story else generate(options.seed, options.reuse)
    )
    kinds = [finding.kind for finding in judge(play(story))]
    if kinds and not options.story:
        story = shrink(story, options.kind if options.kind in kinds else kinds[0])
    run = play(story)
    print(story.told())
    if options.trace:
        print(trace(run))
    for finding in judge(run):
        print(_line(finding))
    if options.keep:
        options.keep.write_text(story.to_json())
    return int(bool(kinds))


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
            print(f"    {seed}: {_line(finding)}")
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


def _line(finding):
    return f"{clock(finding.at)} {finding.kind} ({finding.job}): {finding.text}"


if __name__ == "__main__":
    sys.exit(main())
