"""`flexkeeper shutdown`."""

import sys
from typing import Annotated

import typer

from admission.api import names
from admission.cli.common.compute import ComputeEndpoint, ComputeTokenFile
from admission.cli.options import Context, Format, Kubeconfig, Output
from admission.errors import InputError


def shutdown(
    namespace: Annotated[
        str,
        typer.Option(
            "--namespace",
            "-n",
            envvar=["FLEXKEEPER_NAMESPACE", "POD_NAMESPACE"],
            help="Where flexkeeper is installed.",
        ),
    ] = names.DEFAULT_NAMESPACE,
    deployment: Annotated[str, typer.Option(help="The controller's Deployment.")] = "flexkeeper",
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")
    ] = False,
    wait_seconds: Annotated[
        int, typer.Option(min=1, max=3600, help="How long to wait for the controller to stop.")
    ] = 60,
    compute_endpoint: ComputeEndpoint = None,
    compute_token_file: ComputeTokenFile = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Stop the controller, release idle capacity and list the rest, as `helm uninstall` does first.

    Running jobs keep what they run on. Waiting jobs lose their places in Google's queue. Exits 1 if something
    idle could not be released.
    """
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.cluster import open_cluster
    from admission.cli.shutdown.gather import take_inventory
    from admission.cli.shutdown.plan import plan_shutdown
    from admission.cli.shutdown.release import release
    from admission.cli.shutdown.report import Report, lines_of, report_of
    from admission.cli.shutdown.stop import controller_stopped, require_right_namespace
    from admission.cli.terminal import open_console, show, show_data, text
    from admission.gcp.compute import ComputeClient

    if not (yes or dry_run):
        if not sys.stdin.isatty():
            raise InputError(
                "this stops the controller and cancels waiting requests. Give --yes or --dry-run."
            )
        typer.confirm("Stop the controller, and cancel every waiting request?", abort=True, err=True)

    async def carry_out() -> Report:
        async with (
            ComputeClient.open(compute_endpoint, compute_token_file) as compute,
            open_cluster(kubeconfig, context, namespace) as connection,
        ):
            client = connection.client
            await require_right_namespace(client, namespace)
            if dry_run:
                return report_of(plan_shutdown(await take_inventory(client, namespace)), None)
            async with controller_stopped(client, namespace, deployment, wait_seconds):
                plan = plan_shutdown(await take_inventory(client, namespace))
                return report_of(plan, await release(client, compute, plan))

    report = asyncio.run(carry_out())
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        console = open_console()
        for line in lines_of(report):
            show(console, text(line))
    raise typer.Exit(1 if report.failed else 0)
