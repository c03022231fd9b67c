"""`flexkeeper status`."""

from typing import Annotated

import typer

from admission.cli.options import AllNamespaces, Context, Format, Kubeconfig, Namespace, Output


def status(
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    watch: Annotated[bool, typer.Option("--watch", "-w", help="Keep it current, until Ctrl-C.")] = False,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Show the slots, the line, and how long running jobs' nodes have left."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.cluster import open_cluster
    from admission.cli.status.follow import follow, read_overview, show_overview
    from admission.cli.terminal import open_console

    async def report() -> None:
        console = open_console()
        async with open_cluster(kubeconfig, context, namespace) as connection:
            if watch:
                await follow(connection, all_namespaces, console, output)
            else:
                show_overview(await read_overview(connection, all_namespaces), console, output)

    asyncio.run(report())
