"""`flexkeeper explain`."""

from typing import Annotated

import typer

from admission.cli.options import Context, Format, Kubeconfig, Namespace, Output


def explain(
    job: Annotated[
        list[str], typer.Argument(metavar="KIND/NAME", help="job/NAME, jobset/NAME or workload/NAME.")
    ],
    namespace: Namespace = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Say what a job waits for, since when, and what to do."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission import clock
    from admission.cli.cluster import open_cluster
    from admission.cli.explain.case import Case, Target
    from admission.cli.explain.gather import investigate
    from admission.cli.explain.render import render
    from admission.cli.explain.report import explanation_of
    from admission.cli.terminal import open_console, show, show_json

    async def gather(target: Target) -> Case:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            return await investigate(connection, target)

    report = explanation_of(asyncio.run(gather(Target.parse(job))), clock.now())
    if output is Format.JSON:
        show_json(report)
    else:
        show(open_console(), render(report))
