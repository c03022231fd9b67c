"""`flexkeeper verify`."""

import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from admission.api.text import plain
from admission.cli.options import Context, Format, Kubeconfig, Namespace, Output
from admission.errors import InputError


def say(line: str) -> None:
    """Show progress. A terminal or pipe that has closed must neither stop the clean-up nor lose the report."""
    with suppress(OSError):
        # Unbuffered, as Python exits with 120 if it cannot flush.
        os.write(sys.stderr.fileno(), f"{plain(line)}\n".encode(errors="backslashreplace"))


def verify(
    queue: Annotated[str, typer.Option(metavar="NAME", help="A LocalQueue under flexkeeper's check.")],
    namespace: Namespace = None,
    accelerator: Annotated[
        str | None,
        typer.Option(
            metavar="TYPE", help="The GPU type. Default: that of the queue's flavor, else nvidia-l4."
        ),
    ] = None,
    gpus: Annotated[
        int, typer.Option(min=1, max=64, help="The GPUs on one node. Each pod takes them all.")
    ] = 1,
    image: Annotated[str, typer.Option(help="An image that has the sleep command.")] = "busybox:1.37",
    timeout: Annotated[
        str, typer.Option(metavar="DURATION", help="When to give up on checks that still wait.")
    ] = "3h",
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Test flexkeeper's assumptions about GKE with three tiny jobs, which rent GPU nodes for about an hour.

    The plan and the progress go to standard error. The report goes to standard output, and names nothing of
    yours. Exits 1 if an assumption fails, and 3 if none fails but one is left unsettled.
    """
    # Imported here, so that --help and completion are quick.
    import asyncio
    import secrets

    from admission.cli.cluster import open_cluster
    from admission.cli.durations import seconds_in
    from admission.cli.terminal import open_console, show, show_data, text
    from admission.cli.verify.gather import check_rights, read_queue
    from admission.cli.verify.plan import Options, Plan, describe, plan_for
    from admission.cli.verify.report import Report, lines_of
    from admission.cli.verify.run import Run

    try:
        options = Options(accelerator, gpus, image, seconds_in(timeout))
    except ValueError as error:
        raise InputError(f"--timeout: {error}") from error
    if not options.timeout_seconds:
        raise InputError("--timeout leaves no time. The checks take over an hour, so give 2h or more.")

    async def prepare() -> Plan:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            plan = plan_for(await read_queue(connection, queue), options, secrets.token_hex(3))
            await check_rights(connection.client, plan)
            return plan

    plan = asyncio.run(prepare())
    for line in describe(plan):
        say(line)
    if not yes:
        if not sys.stdin.isatty():
            raise InputError("nothing was created, as there is no terminal to ask. To go ahead, give --yes.")
        typer.confirm("Go ahead?", abort=True, err=True)

    async def carry_out() -> Report:
        async with open_cluster(kubeconfig, context, plan.namespace) as connection:
            run = Run(connection.client, plan, say)
            run.stop_on_signals()
            return await run.to_the_end()

    report = asyncio.run(carry_out())
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        console = open_console()
        for line, style in lines_of(report):
            show(console, text(line, style))
    raise typer.Exit(report.exit_code)
