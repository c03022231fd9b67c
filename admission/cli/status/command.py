"""`flexkeeper status`."""

from typing import Annotated

import typer

from admission.api import names
from admission.cli.options import (
    AllNamespaces,
    Context,
    ControllerNamespace,
    Format,
    Kubeconfig,
    Namespace,
    Output,
    Worker,
)


def status(
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    watch: Annotated[bool, typer.Option("--watch", "-w", help="Keep it current, until Ctrl-C.")] = False,
    ending_within: Annotated[
        str | None,
        typer.Option(
            metavar="DURATION", help="Show only jobs whose nodes end within 12h, 90m, 2 days or the like."
        ),
    ] = None,
    group: Annotated[bool, typer.Option(help="Give five or more like jobs one row. JSON lists each.")] = True,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    worker: Worker = None,
    controller_namespace: ControllerNamespace = names.DEFAULT_NAMESPACE,
) -> None:
    """Show the slots, the line, and how long running jobs' nodes have left."""
    # Imported here, so that --help and completion are quick.
    from admission.cli.durations import seconds_in

    try:
        seconds = None if ending_within is None else seconds_in(ending_within)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--ending-within") from error

    import asyncio
    from functools import partial

    from admission.cli.cluster import open_cluster
    from admission.cli.common.gather import look
    from admission.cli.common.regions.workers import Workers, named_contexts
    from admission.cli.status.follow import Query, follow, show_once
    from admission.cli.terminal import open_console

    async def report() -> None:
        named = named_contexts(worker)
        async with (
            open_cluster(kubeconfig, context, namespace, controller_namespace) as connection,
            Workers(connection, kubeconfig, named, partial(look, all_pods=all_namespaces)) as workers,
        ):
            query = Query(all_namespaces, seconds, group, output, workers)
            await (follow if watch else show_once)(connection, query, open_console(fits_columns=True))

    asyncio.run(report())
