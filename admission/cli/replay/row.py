"""`--jobs`: like jobs in a row, with and without passing their nodes on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from statistics import fmean

from admission.api.base import Model
from admission.api.policy import NodeReuse
from admission.simulation.row import in_a_row
from admission.simulation.scenario import JobSpec, Scenario

# A job states a limit that is a little longer than its work.
_LIMIT_MARGIN_SECONDS = 60


class JobsInARow(Model):
    node_reuse: NodeReuse
    jobs: int
    job_seconds: int
    mean_seconds: int
    """From the first job's start to the last one's end. A run that is cut off counts as all of its days."""
    median_seconds: int
    p90_seconds: int
    requests: float
    """In the mean run."""
    wasted_bill: float | None = None
    unfinished: int
    """Jobs of all runs that failed, were stopped at their limit, or were cut off."""


def rows_of(
    job: JobSpec,
    jobs: int,
    seconds: int,
    scenario: Scenario,
    seeds: Sequence[str],
    on_step: Callable[[], object],
) -> list[JobsInARow]:
    short = replace(job, renew=False, run_seconds=seconds, limit_seconds=seconds + _LIMIT_MARGIN_SECONDS)

    def under(reuse: NodeReuse) -> JobsInARow:
        policy, runs = scenario.policy.model_copy(update={"node_reuse": reuse}), []
        for seed in seeds:
            runs.append(in_a_row(short, jobs, replace(scenario, policy=policy), seed))
            on_step()
        times, billed = sorted(run.seconds for run in runs), sum(run.billed_node_seconds for run in runs)
        return JobsInARow(
            node_reuse=reuse,
            jobs=jobs,
            job_seconds=seconds,
            mean_seconds=round(fmean(times)),
            median_seconds=times[ceil(0.5 * len(times)) - 1],
            p90_seconds=times[ceil(0.9 * len(times)) - 1],
            requests=fmean(run.requests for run in runs),
            wasted_bill=sum(run.wasted_node_seconds for run in runs) / billed if billed else None,
            unfinished=sum(run.unfinished for run in runs),
        )

    return [under(reuse) for reuse in NodeReuse]
