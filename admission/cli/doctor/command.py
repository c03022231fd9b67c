"""`flexkeeper doctor`."""

from typing import Annotated

import typer

from admission.api import names
from admission.cli.options import Context, Format, Kubeconfig, Output


def doctor(
    namespace: Annotated[
        str, typer.Option("--namespace", "-n", help="Where flexkeeper is installed.")
    ] = names.DEFAULT_NAMESPACE,
    service_account: Annotated[str, typer.Option(help="The controller's ServiceAccount.")] = "flexkeeper",
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Check the cluster's setup, and give the fix for each fault. Exits 1 on an error."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission import clock
    from admission.cli.cluster import open_cluster
    from admission.cli.doctor.gather import examine
    from admission.cli.doctor.render import render
    from admission.cli.doctor.rules import diagnose
    from admission.cli.doctor.setup import Setup
    from admission.cli.terminal import open_console, show, show_json

    async def gather() -> Setup:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            return await examine(connection.client, namespace, service_account)

    report = diagnose(asyncio.run(gather()), clock.now())
    if output is Format.JSON:
        show_json(report)
    else:
        show(open_console(), render(report))
    raise typer.Exit(0 if report.ok else 1)
