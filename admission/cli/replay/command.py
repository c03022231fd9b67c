"""`flexkeeper replay`."""

from pathlib import Path
from typing import Annotated

import typer

from admission.cli.options import Format, Output
from admission.simulation import defaults

_CORRELATION = 0.5
_JOB_SECONDS = 3600


def replay(
    nodes: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="The job's nodes.")],
    policy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CapacityPolicy. Default: an empty one.")
    ] = None,
    waits: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A CSV of offset_seconds and wait_seconds, or - for standard input. Default: a generator.",
        ),
    ] = None,
    fault_rate: Annotated[
        float,
        typer.Option(
            metavar="R",
            min=0,
            max=1000,
            help="Faults per 1,000 node-days.",
        ),
    ] = defaults.FAULT_RATE,
    ready_share: Annotated[
        float,
        typer.Option(
            metavar="SHARE", min=0, max=1, help="The assumed share of faults that leave the Node Ready."
        ),
    ] = defaults.READY_SHARE,
    silent_share: Annotated[
        float,
        typer.Option(
            metavar="SHARE",
            min=0,
            max=1,
            show_default="a third",
            help="The assumed share of those that give no signal.",
        ),
    ] = defaults.SILENT_SHARE,
    retries: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**31 - 1, help="The crashes that the job outlives.")
    ] = defaults.RETRIES,
    spare_nodes: Annotated[
        str, typer.Option(metavar="K", help="A number or auto, as flexkeeper.dev/spare-nodes.")
    ] = "0",
    regions: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=10, help="Also report the first wait when N regions race on MultiKueue."
        ),
    ] = None,
    correlation: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE",
            min=0,
            max=1,
            show_default=str(_CORRELATION),
            help="The assumed share of the time in which correlated regions wait alike.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=2, max=100, help="Also report N short jobs in a row, with and without nodeReuse."
        ),
    ] = None,
    job_seconds: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=60,
            max=604_800,
            show_default=str(_JOB_SECONDS),
            help="How long each of those runs.",
        ),
    ] = None,
    days: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=365, help="The length of a run, from the job's start."),
    ] = defaults.DAYS,
    runs: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=1000,
            help=f"Default: {defaults.RUNS}, or fewer if each is slow.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="S", help="The same seed gives the same waits and faults.")
    ] = 0,
    restart_seconds: Annotated[
        int, typer.Option(metavar="N", min=0, max=86_400, help="From all pods running to training again.")
    ] = defaults.RESTART_SECONDS,
    checkpoint_seconds: Annotated[
        int, typer.Option(metavar="N", min=1, max=604_800, help="The time between checkpoints.")
    ] = defaults.CHECKPOINT_SECONDS,
    output: Output = Format.TEXT,
) -> None:
    """Measure the goodput of a long job, by running flexkeeper's rules in simulated time.

    Goodput is the share of elapsed time in which the job makes lasting progress. No cluster is needed.
    """
    if correlation is not None and regions in (None, 1):
        raise typer.BadParameter("it needs --regions of 2 or more.", param_hint="--correlation")
    if job_seconds and not jobs:
        raise typer.BadParameter("it needs --jobs.", param_hint="--job-seconds")
    # Imported here, so that --help and completion start quickly.
    from admission.cli.replay import limits
    from admission.cli.replay.policy import read_replay_policy, read_spares
    from admission.cli.replay.progress import progress
    from admission.cli.replay.regions import plan_races
    from admission.cli.replay.render import show_report
    from admission.cli.replay.report import replayed
    from admission.cli.replay.row import rows_of
    from admission.cli.replay.trace import read_trace
    from admission.cli.terminal import open_console, show_data
    from admission.simulation.scenario import Scenario, long_job
    from admission.simulation.waits import Trace, generated

    spec = read_replay_policy(policy)
    job = long_job(
        nodes,
        spare_nodes=read_spares(spare_nodes, spec),
        retries=retries,
        restart_seconds=restart_seconds,
        checkpoint_seconds=checkpoint_seconds,
    )
    scenario = Scenario(
        policy=spec,
        waits=Trace(read_trace(waits)) if waits else generated,
        fault_rate=fault_rate,
        ready_share=ready_share,
        silent_share=silent_share,
        days=days,
    )
    runs, job_seconds = limits.runs_for(job, scenario, runs), job_seconds or _JOB_SECONDS
    if jobs:
        limits.check_rows(job, scenario, runs, jobs, job_seconds)
    alike = _CORRELATION if correlation is None else correlation
    races = plan_races(job, scenario, regions, alike, seed) if regions else []
    limits.check_races(job, scenario, [start for each in races for start in each.starts])
    steps = runs * days + sum(len(each.starts) for each in races) + (2 * runs if jobs else 0)
    with progress(open_console(stderr=True), steps) as advance:
        report = replayed(job, scenario, runs, seed, waits, advance, races)
        if jobs:
            seeds = [f"{seed}/{run}" for run in range(runs)]
            report.in_a_row = rows_of(job, jobs, job_seconds, scenario, seeds, advance)
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        show_report(report, open_console())
