"""A job's first wait when MultiKueue copies it to several regions, each of which runs flexkeeper.

The first region to admit the job wins, and the manager deletes the other copies. The job then stays where it is,
so its renewals and repairs are those of one region.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from admission.simulation.agenda import DAY, HOUR, Agenda
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.waits import WaitModel, Waits
from admission.simulation.world import World

HORIZON_SECONDS = 28 * DAY
# The median and the 90th percentile each fall in the middle of one of so many equal shares.
RACES = 75
_HISTORIES, _MOMENTS, _MOMENT_SECONDS = 200, 100, 12 * HOUR
_MANAGER_SECONDS = 1
_JOB = "job"


class Start(NamedTuple):
    """A moment at which the job is submitted."""

    shortest_first: list[float]
    """How long Google would take in each region."""
    at: int
    regions: Sequence[Waits]


class Result(NamedTuple):
    wait: float
    """Seconds until the job's pods run. Infinite if they do not within the horizon."""
    losers_node_seconds: int
    """What the other regions were billed."""


def starts(model: WaitModel, nodes: int, regions: int, correlation: float, seed: str) -> list[Start]:
    """Choose a few moments that stand for many.

    A few long outages decide the 90th percentile, so it takes thousands of moments to find, and a race is too slow
    to replay so often. Hence they are ranked by Google's waits, and taken at even steps.

    Each region has a history of its own. At a share of the moments, which is the correlation between any two
    regions' waits, all follow the first one's. Either way, each region alone waits as the model says.
    """
    random, drawn = Random(f"{seed}/shared"), []
    for history in range(_HISTORIES):
        own = [model(f"{seed}/{history}/{region}") for region in range(regions)]
        for at in range(0, _MOMENTS * _MOMENT_SECONDS, _MOMENT_SECONDS):
            followed = own[:1] * regions if random.random() < correlation else own
            drawn.append(Start(sorted(wait(at, nodes) for wait in followed), at, followed))
    drawn.sort(key=lambda start: start.shortest_first)
    return [drawn[int((share + 0.5) / RACES * len(drawn))] for share in range(RACES)]


def race(job: JobSpec, scenario: Scenario, start: Start) -> Result:
    agenda = Agenda()
    worlds = [
        World(replace(scenario, waits=partial(_shifted, waits, start.at), fault_rate=0), "", agenda)
        for waits in start.regions
    ]
    timelines = {world: world.submit(job, _JOB) for world in worlds}

    def first_admitted() -> World | None:
        return next((world for world in worlds if world.jobs[_JOB].workload.admitted), None)

    agenda.run(HORIZON_SECONDS, done=first_admitted)
    winner = first_admitted()
    if winner is None:
        return Result(inf, 0)
    losers = [world for world in worlds if world is not winner]
    agenda.run(agenda.seconds + _MANAGER_SECONDS)
    for world in losers:
        world.jobs[_JOB].job.end("Deleted")

    def settled() -> bool:
        return timelines[winner].started is not None and not any(
            world.machines.vms or world.cluster.requests[_JOB] for world in losers
        )

    agenda.run(agenda.seconds + HORIZON_SECONDS, done=settled)
    for world in losers:
        world.close()
    started = timelines[winner].started
    return Result(
        inf if started is None else started, sum(timelines[world].billed_node_seconds for world in losers)
    )


def _shifted(waits: Waits, by: int, _seed: str) -> Waits:
    return lambda at, nodes: waits(at + by, nodes)
