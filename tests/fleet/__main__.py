"""Plays many seeds, or looks into one: `python -m tests.fleet --help`."""

import argparse
import sys
from pathlib import Path

from tests.fleet.generate import generate
from tests.fleet.judge import judge
from tests.fleet.play import play
from tests.fleet.shrink import shrink
from tests.fleet.soak import line_of, soak
from tests.fleet.story import Story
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
        print(line_of(finding))
    if options.keep:
        options.keep.write_text(story.to_json())
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main())
