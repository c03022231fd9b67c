"""`--regions N`: the first wait in one region, in independent regions and in correlated ones."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from statistics import fmean
from typing import NamedTuple

from admission.api.base import Model
from admission.simulation.race import Start, race, starts
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.timeline import Timeline


class Races(NamedTuple):
    regions: int
    correlation: float
    starts: list[Start]


class FirstWait(Model):
    """From the job's submission until its pods run."""

    regions: int
    correlation: float
    median_seconds: int | None = None
    p90_seconds: int | None = None
    """Either is absent if the job had not started after 28 days."""
    losers_node_seconds: int
    """What the regions that lost were billed, in the mean race."""
    wasted_bill: float | None = None
    """Of a whole run, with that included."""


def plan_races(job: JobSpec, scenario: Scenario, regions: int, correlation: float, seed: int) -> list[Races]:
    cases = [(1, 0.0)] if regions == 1 else dict.fromkeys([(1, 0.0), (regions, 0.0), (regions, correlation)])
    return [Races(*case, starts(scenario.waits, job.nodes, *case, str(seed))) for case in cases]


def first_wait(
    job: JobSpec, scenario: Scenario, races: Races, runs: Sequence[Timeline], on_race: Callable[[], object]
) -> FirstWait:
    results = []
    for start in races.starts:
        results.append(race(job, scenario, start))
        on_race()
    waits = sorted(each.wait for each in results)
    median, p90 = (waits[ceil(share * len(waits)) - 1] for share in (0.5, 0.9))
    losers = round(fmean(each.losers_node_seconds for each in results))
    to_losers = losers * sum(run.started is not None for run in runs)
    billed = sum(run.billed_node_seconds for run in runs) + to_losers
    wasted = sum(run.wasted_node_seconds for run in runs) + to_losers
    return FirstWait(
        regions=races.regions,
        correlation=races.correlation,
        median_seconds=None if median == inf else round(median),
        p90_seconds=None if p90 == inf else round(p90),
        losers_node_seconds=losers,
        wasted_bill=wasted / billed if billed else None,
    )
