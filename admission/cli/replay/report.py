"""Replays a job under flexkeeper and the baselines. The report is what `-o json` prints."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from admission.api.base import Model
from admission.cli.replay.regions import FirstWait, Races, first_wait
from admission.cli.replay.row import JobsInARow
from admission.simulation import baselines
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.summary import Summary
from admission.simulation.timeline import Activity, Timeline
from admission.simulation.world import with_flexkeeper


class Span(Model):
    start: int
    end: int
    activity: Activity


class Run(Model):
    """Times are seconds from when the job first started."""

    goodput: float
    spans: list[Span]
    renewals: list[int]
    faults: list[int]

    @classmethod
    def of(cls, run: Timeline) -> "Run":
        origin = run.origin
        return cls(
            goodput=run.goodput,
            spans=[Span(start=s.start - origin, end=s.end - origin, activity=s.activity) for s in run.spans],
            renewals=[renewal.at - origin for renewal in run.renewals],
            faults=[at - origin for at in run.faults if at >= origin],
        )


class Outcome(Summary):
    timeline: Run
    """The run in which flexkeeper's goodput was the median."""


class Baselines(Model):
    built_in_resubmitted: Outcome
    built_in_unattended: Outcome
    no_waits: Outcome


class Settings(Model):
    nodes: int
    spare_nodes: int | Literal["auto"]
    fault_rate: float
    ready_share: float
    silent_share: float
    retries: int | None = None
    days: int
    runs: int
    seed: int
    restart_seconds: int
    checkpoint_seconds: int
    waits: str | None = None
    """The file. Absent for the generator."""


class Report(Outcome):
    baselines: Baselines
    settings: Settings
    never_started: int
    """Runs in which no nodes came for as many days as a run has. Their goodput is 0."""
    rejected: int
    """Runs in which flexkeeper rejected the job."""
    rejection: str | None = None
    """Why, in the first of them."""
    first_waits: list[FirstWait] | None = None
    """With --regions: in one region, then in that many independent ones, then in correlated ones."""
    in_a_row: list[JobsInARow] | None = None
    """With --jobs: without reuse, and then with it."""

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "flexkeeper": self,
            "Built-in, resubmitted": self.baselines.built_in_resubmitted,
            "Limit: no waits": self.baselines.no_waits,
        }


def replayed(
    job: JobSpec,
    scenario: Scenario,
    runs: int,
    seed: int,
    waits: Path | None,
    on_step: Callable[[], object],
    races: Sequence[Races] = (),
) -> Report:
    seeds = [f"{seed}/{run}" for run in range(runs)]
    ours = [with_flexkeeper(job, scenario, each, on_step) for each in seeds]
    first_waits = [first_wait(job, scenario, each, ours, on_step) for each in races]
    # The report's own bill is that of the independent regions.
    losers = max((each.losers_node_seconds for each in first_waits if not each.correlation), default=0)
    for run in ours:
        run.billed_node_seconds += 0 if run.started is None else losers
    median = sorted(range(runs), key=lambda run: ours[run].goodput)[(runs - 1) // 2]

    def outcome(timelines: list[Timeline]) -> Outcome:
        return Outcome(**dict(Summary.of(timelines)), timeline=Run.of(timelines[median]))

    rejections = [run.rejection for run in ours if run.rejection]
    return Report(
        **dict(outcome(ours)),
        baselines=Baselines(
            built_in_resubmitted=outcome([baselines.resubmitted(job, scenario, each) for each in seeds]),
            built_in_unattended=outcome([baselines.unattended(job, scenario, each) for each in seeds]),
            no_waits=outcome([baselines.limit(job, scenario, each) for each in seeds]),
        ),
        settings=Settings(
            nodes=job.nodes,
            spare_nodes=job.spare_nodes,
            fault_rate=scenario.fault_rate,
            ready_share=scenario.ready_share,
            silent_share=scenario.silent_share,
            retries=job.retries,
            days=scenario.days,
            runs=runs,
            seed=seed,
            restart_seconds=job.restart_seconds,
            checkpoint_seconds=job.checkpoint_seconds,
            waits=str(waits) if waits else None,
        ),
        never_started=sum(run.started is None for run in ours),
        rejected=len(rejections),
        rejection=next(iter(rejections), None),
        first_waits=first_waits or None,
    )
