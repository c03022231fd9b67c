"""`flexkeeper replay`."""

from pathlib import Path
from typing import Annotated

import typer

from admission.cli.options import Format, Output
from admission.simulation import defaults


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
    spare_nodes: Annotated[int, typer.Option(metavar="K", min=0, help="As flexkeeper.dev/spare-nodes.")] = 0,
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
    # Imported here, so that --help and completion start quickly.
    from admission.cli.replay import limits
    from admission.cli.replay.policy import read_replay_policy
    from admission.cli.replay.progress import progress
    from admission.cli.replay.render import show_report
    from admission.cli.replay.report import replayed
    from admission.cli.replay.trace import read_trace
    from admission.cli.terminal import open_console, show_json
    from admission.simulation.scenario import JobSpec, Scenario
    from admission.simulation.waits import Trace, generated

    job = JobSpec(
        nodes, spare_nodes=spare_nodes, restart_seconds=restart_seconds, checkpoint_seconds=checkpoint_seconds
    )
    scenario = Scenario(
        policy=read_replay_policy(policy, spare_nodes),
        waits=Trace(read_trace(waits)) if waits else generated,
        fault_rate=fault_rate,
        days=days,
    )
    runs = limits.runs_for(job, scenario, runs)
    with progress(open_console(stderr=True), runs * days) as advance:
        report = replayed(job, scenario, runs, seed, waits, advance)
    if output == Format.JSON:
        show_json(report)
    else:
        show_report(report, open_console())
