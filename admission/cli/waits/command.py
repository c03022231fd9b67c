"""`flexkeeper waits`."""

from enum import StrEnum
from typing import Annotated

import typer

from admission.api import names
from admission.cli.options import Context, ControllerNamespace, Kubeconfig


class WaitsFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    YAML = "yaml"
    CSV = "csv"


def waits(
    accelerator: Annotated[str | None, typer.Option(help="Only this type, such as nvidia-h100-80gb.")] = None,
    nodes: Annotated[int | None, typer.Option(min=1, help="Only requests of about this size.")] = None,
    output: Annotated[
        WaitsFormat, typer.Option("--output", "-o", help="The CSV is what replay --waits reads.")
    ] = WaitsFormat.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    controller_namespace: ControllerNamespace = names.DEFAULT_NAMESPACE,
) -> None:
    """Show how long the cluster's requests have waited in Google's queue, or export their waits."""
    # Imported here, so that --help and completion are quick.
    import asyncio
    import sys

    from admission import clock
    from admission.cli.cluster import open_cluster
    from admission.cli.common.history import read_history
    from admission.cli.terminal import open_console, show, show_data
    from admission.cli.waits.report import render, select, summary_of, write_csv
    from admission.forecast.history import History

    async def gather() -> History:
        async with open_cluster(kubeconfig, context, None, controller_namespace) as connection:
            return await read_history(connection)

    history, now = asyncio.run(gather()), clock.now()
    history = select(history, accelerator, nodes, now)
    if output is WaitsFormat.CSV:
        write_csv(history, now, sys.stdout)
    elif output is not WaitsFormat.TEXT:
        show_data(summary_of(history, now), output)
    else:
        show(open_console(), render(summary_of(history, now)))
