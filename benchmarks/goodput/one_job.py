"""One job under each setting. Every row of a study has the same seeds, and so the same waits and faults."""

from dataclasses import replace

from admission.api.policy import PolicySpec
from admission.simulation import baselines
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.job import Bug
from admission.simulation.scenario import Scenario, long_job
from admission.simulation.summary import Summary
from admission.simulation.waits import Quantiles
from admission.simulation.world import World, with_flexkeeper
from benchmarks.goodput.traces import TRACES

# How long the servers of the InfiniteHBD trace were down. The two ends are guesses.
_DOWNTIME = Quantiles(
    (0.02, 1 / 12, 0.23, 0.5, 1, 2.1, 20, 76, 311, 1000), (0, 0.03, 0.1, 0.16, 0.2, 0.25, 0.5, 0.75, 0.9, 1)
)


def figures(timelines):
    summary = Summary.of(timelines)
    return (
        f"goodput {summary.goodput:.2%} ± {summary.standard_error or 0:.2%}, waiting {summary.stopped:.2%}, "
        f"late {summary.late_renewals or 0:.1%}, wasted {summary.wasted_bill or 0:.2%}, failed {summary.failed}, "
        f"rejected {sum(bool(run.rejection) for run in timelines)}"
    )


def measured(job, runs, repair=None, strategy=with_flexkeeper, **settings):
    scenario = replace(Scenario(**settings), policy=PolicySpec.read({"repair": repair or {}}))
    return figures([strategy(job, scenario, f"0/{run}") for run in range(runs)])


def headline(runs=20):
    """The README's table. `flexkeeper replay` gives the same figures."""
    for name, job, settings in (
        ("no faults", long_job(16), {"fault_rate": 0}),
        ("16 nodes", long_job(16), {}),
        ("64 nodes", long_job(64), {}),
        ("64 nodes, auto spares", long_job(64, spare_nodes="auto"), {}),
    ):
        for strategy in (with_flexkeeper, baselines.resubmitted, baselines.limit):
            yield f"{name}, {strategy.__name__}", measured(job, runs, strategy=strategy, **settings)


def sick(runs=20):
    """What the assumptions about sick nodes, and the replacement of such nodes, are worth. Compare `headline`."""
    job = long_job(64)
    yield "no fault leaves the Node Ready", measured(job, runs, ready_share=0)
    yield "every fault does, with no signal", measured(job, runs, ready_share=1, silent_share=1)
    warn = {"unhealthy": {"action": "Warn"}}
    yield "Warn", measured(job, runs, warn)


def own_bug(runs=3):
    """From its second day the job crashes a minute after each start. What is bought before its renewal is due?"""
    for name, rank in (("one rank first", 3), ("all ranks at once", None)):
        for retries in (long_job(64).retries, None):
            bought, failed = set(), 0
            for run in range(runs):
                world = World(Scenario(fault_rate=0), f"0/{run}")
                timeline = world.submit(long_job(64, retries=retries), "job")
                world.agenda.run(28 * DAY, done=lambda timeline=timeline: timeline.started is not None)
                world.agenda.run(world.agenda.seconds + DAY)
                world.jobs["job"].job.set_bug(Bug(60, rank))
                world.agenda.run(world.agenda.seconds + 3 * DAY - HOUR)
                world.close()
                bought.add(tuple(wait.nodes for wait in timeline.waits[1:] if wait.provisioned))
                failed += timeline.failed
            yield f"{name}, {retries or 'endless'} retries", f"nodes bought {sorted(bought)}, failed {failed}"


def traces(runs=20):
    for name in ("correlated", "batch queue", "stock-outs", "heavy tail"):
        waits = TRACES[name]
        yield f"{name}, no faults", measured(long_job(16), runs, waits=waits, fault_rate=0)
        for spares in (0, "auto"):
            yield f"{name}, spares {spares}", measured(long_job(64, spare_nodes=spares), runs, waits=waits)
        yield (
            f"{name}, resubmitted",
            measured(long_job(64), runs, strategy=baselines.resubmitted, waits=waits),
        )


def spares(runs=20):
    """Fixed numbers of spares, where waits are longest."""
    for name in ("stock-outs", "heavy tail"):
        for count in (2, 3):
            yield (
                f"{name}, spares {count}",
                measured(long_job(64, spare_nodes=count), runs, waits=TRACES[name]),
            )


def repair(runs=20):
    job = long_job(64)
    for setting in (
        {"maxIdleSeconds": 24 * HOUR},
        {"askForAllAfterSeconds": 24 * HOUR},
        {"scope": "AllNodes"},
    ):
        for name in ("generator", "correlated"):
            yield f"{name}, {setting}", measured(job, runs, setting, waits=TRACES[name])


def not_ready(runs=20):
    """A failed node stays as not Ready, and may mend. The autoscaler removes it after 20 minutes."""
    settings = {"downtime": _DOWNTIME, "ready_share": 0, "unready_seconds": 1200}
    for setting in ({"notReadySeconds": seconds} for seconds in (60, 300, 1800)):
        yield setting, measured(long_job(64), runs, setting, **settings)


def maintenance(runs=20):
    """Each node is due every 90 days."""
    for hours in (168, 3):
        settings = {"fault_rate": 0, "maintenance_rate": 11, "maintenance_notice_seconds": hours * HOUR}
        yield f"16 nodes, {hours} h of notice", measured(long_job(16), runs, **settings)
