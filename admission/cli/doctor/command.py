"""`flexkeeper doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from admission.api import names
from admission.cli.options import Context, Format, Kubeconfig, Output, Worker


def doctor(
    namespace: Annotated[
        str,
        typer.Option(
            "--namespace", "-n", envvar="FLEXKEEPER_NAMESPACE", help="Where flexkeeper is installed."
        ),
    ] = names.DEFAULT_NAMESPACE,
    service_account: Annotated[str, typer.Option(help="The controller's ServiceAccount.")] = "flexkeeper",
    project: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Also check node pools and quotas in this Google Cloud project."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="NAME", help="The GKE cluster. Default: as the kubeconfig names it.")
    ] = None,
    location: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Its region or zone. Default: as the kubeconfig names it."),
    ] = None,
    print_queue: Annotated[
        str | None,
        typer.Option(
            metavar="POOL", help="Check nothing, and print a policy and a queue for this node pool."
        ),
    ] = None,
    google_token_file: Annotated[
        Path | None,
        typer.Option(help="An access token for Google's APIs. Default: application default credentials."),
    ] = None,
    google_endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="One server in place of all of Google's APIs.")
    ] = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    worker: Worker = None,
) -> None:
    """Check the cluster's setup, and give the fix for each fault. Exits 1 on an error.

    It looks for Google credentials only if you give --project.
    """
    of_the_project = {
        "--cluster": cluster,
        "--location": location,
        "--print-queue": print_queue,
        "--google-token-file": google_token_file,
        "--google-endpoint": google_endpoint,
    }
    for option, value in of_the_project.items():
        if value is not None and project is None:
            raise typer.BadParameter("it needs --project too.", param_hint=option)
    if print_queue is not None and output is Format.JSON:
        raise typer.BadParameter("it prints YAML, so leave --output out.", param_hint="--print-queue")
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission import clock
    from admission.cli.cluster import open_cluster
    from admission.cli.common.regions.workers import Workers, named_contexts
    from admission.cli.doctor.findings import Diagnosis
    from admission.cli.doctor.gather import examine
    from admission.cli.doctor.multikueue import workers_of
    from admission.cli.doctor.project import address_of, read_pools, read_project
    from admission.cli.doctor.render import draw
    from admission.cli.doctor.rules import diagnose
    from admission.cli.doctor.starter import queue_for
    from admission.cli.terminal import open_console, show_data
    from admission.gcp.project import ProjectClient

    named = named_contexts(worker)

    async def starter(project: str, pool: str) -> str:
        in_kubeconfig = ""
        if not (cluster and location):
            async with open_cluster(kubeconfig, context, namespace) as connection:
                in_kubeconfig = connection.cluster
        address = address_of(project, location, cluster, in_kubeconfig)
        async with ProjectClient.open(address, google_endpoint, google_token_file) as google:
            return queue_for(pool, await read_pools(google))

    async def check() -> Diagnosis:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            found = None
            if project is not None:
                address = address_of(project, location, cluster, connection.cluster)
                async with ProjectClient.open(address, google_endpoint, google_token_file) as google:
                    found = await read_project(google)
            setup = await examine(connection.client, namespace, service_account, with_pools=bool(found))
            async with Workers(
                connection, kubeconfig, named, lambda there: examine(there.client, namespace, service_account)
            ) as workers:
                readings = await workers.read(workers_of(setup))
        return diagnose(setup, clock.now(), found, readings)

    if project is not None and print_queue is not None:
        typer.echo(asyncio.run(starter(project, print_queue)), nl=False)
        return
    report = asyncio.run(check())
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        draw(open_console(), report)
    raise typer.Exit(0 if report.ok else 1)
