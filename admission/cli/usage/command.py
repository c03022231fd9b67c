"""`flexkeeper usage`."""

from typing import Annotated

import typer

from admission.cli.options import AllNamespaces, Context, Format, Kubeconfig, Namespace, Output

_WHEN = "a time ago such as 12h or 7d, or a date such as 2026-10-01 or 2026-10-01T09:00, in UTC by default."


def usage(
    job: Annotated[
        list[str] | None,
        typer.Argument(metavar="KIND/NAME", help="Tell this job's story, even if it is deleted."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="WHEN", help=f"The window's start: {_WHEN} Default: 30d, or all of one job's life."
        ),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="WHEN", help="The window's end. Default: now.")] = None,
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Total hours, spending and waste by namespace, finished jobs included, or tell one job's story."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission import clock
    from admission.cli.cluster import open_cluster
    from admission.cli.common.job.details import Target
    from admission.cli.terminal import open_console, show, show_data
    from admission.cli.usage.gather import read_records
    from admission.cli.usage.render import render
    from admission.cli.usage.report import Report, stories_of, totals_of
    from admission.cli.usage.window import window_of

    target, now = Target.parse(job) if job else None, clock.now()
    window = window_of(since, until, now, whole_life=target is not None)

    async def gather() -> Report:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            scope = None if all_namespaces else connection.namespace
            records = await read_records(connection.client, scope, now)
        return (
            stories_of(records, target, scope, window) if target else totals_of(records, scope, window, now)
        )

    report = asyncio.run(gather())
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        show(open_console(), render(report))
