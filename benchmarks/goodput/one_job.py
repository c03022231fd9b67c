"""One job under each setting. Every row of a study has the same seeds, and so the same waits and faults."""

from dataclasses import replace

from admission.api.policy import PolicySpec
from admission.simulation.agenda import HOUR
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.summary import Summary
from admission.simulation.waits import Quantiles
from admission.simulation.world import with_flexkeeper
from benchmarks.goodput.traces import TRACES

# How long the servers of the InfiniteHBD trace were down. The two ends are guesses.
_DOWNTIME = Quantiles(
    (0.02, 1 / 12, 0.23, 0.5, 1, 2.1, 20, 76, 311, 1000), (0, 0.03, 0.1, 0.16, 0.2, 0.25, 0.5, 0.75, 0.9, 1)
)


def figures(timelines):
    summary = Summary.of(timelines)
    return (
        f"goodput {summary.goodput:.2%} ± {summary.standard_error or 0:.2%}, late {summary.late_renewals or 0:.1%}, "
        f"wasted {summary.wasted_bill or 0:.2%}, rejected {sum(bool(run.rejection) for run in timelines)}"
    )


def measured(job, runs, repair=None, **settings):
    scenario = replace(Scenario(**settings), policy=PolicySpec.read({"repair": repair or {}}))
    return figures([with_flexkeeper(job, scenario, f"0/{run}") for run in range(runs)])


def traces(runs=20):
    for name in ("correlated", "heavy tail", "stock-outs", "batch queue"):
        yield f"{name}, no faults", measured(JobSpec(16), runs, waits=TRACES[name], fault_rate=0)
        for count in (0, 1):
            yield (
                f"{name}, 64 nodes, {count} spare",
                measured(JobSpec(64, spare_nodes=count), runs, waits=TRACES[name]),
            )


def repair(runs=20):
    job = JobSpec(64)
    yield "the defaults", measured(job, runs)
    for setting in (
        {"maxIdleSeconds": 6 * HOUR},
        {"maxIdleSeconds": 72 * HOUR},
        {"askForAllAfterSeconds": 24 * HOUR},
        {"scope": "AllNodes"},
    ):
        yield setting, measured(job, runs, setting)
    for setting in (
        {"askForAllAfterSeconds": 24 * HOUR},
        {"maxIdleSeconds": 6 * HOUR},
        {"maxIdleSeconds": 72 * HOUR},
    ):
        yield f"correlated, {setting}", measured(job, runs, setting, waits=TRACES["correlated"])


def not_ready(runs=20):
    """A failed node stays, and may mend."""
    for setting in ({"notReadySeconds": seconds} for seconds in (60, 300, 1800)):
        yield setting, measured(JobSpec(64), runs, setting, downtime=_DOWNTIME)


def maintenance(runs=20):
    """Each node is due every 90 days."""
    for hours in (168, 3):
        settings = {"fault_rate": 0, "maintenance_rate": 11, "maintenance_notice_seconds": hours * HOUR}
        yield f"16 nodes, {hours} h of notice", measured(JobSpec(16), runs, **settings)
