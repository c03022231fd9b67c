"""`flexkeeper retry`."""

from typing import Annotated

import typer

from admission.cli.options import Context, DryRun, Format, Kubeconfig, Namespace, Output
from admission.errors import InputError


def retry(
    jobs: Annotated[
        list[str] | None,
        typer.Argument(metavar="KIND/NAME...", help="job/NAME, jobset/NAME, workload/NAME or another kind."),
    ] = None,
    selector: Annotated[
        str | None, typer.Option("--selector", "-l", help="The jobs with these labels, such as sweep=a.")
    ] = None,
    queue: Annotated[str | None, typer.Option(metavar="NAME", help="The jobs of this LocalQueue.")] = None,
    dry_run: DryRun = False,
    namespace: Namespace = None,
    all_namespaces: Annotated[
        bool, typer.Option("--all-namespaces", "-A", help="Apply --selector and --queue to every namespace.")
    ] = False,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Give rejected jobs, and those that are backing off, a fresh try in place.

    With --selector or --queue, jobs that need no retry are left alone, and the oldest goes first.
    """
    if jobs and (selector or queue or all_namespaces):
        raise InputError("give either names, or --selector and --queue. Only those take --all-namespaces.")
    if not (jobs or selector or queue):
        raise InputError("name a job, as in job/train, or choose several with --selector or --queue.")
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.cluster import open_cluster
    from admission.cli.common.changes import carry_out, show_outcome
    from admission.cli.retry.plan import plan_retry
    from admission.cli.retry.selection import select, targets_in
    from admission.cli.retry.several import Outcomes, retry_named, retry_selected, show_outcomes

    targets, cluster = targets_in(jobs or []), (kubeconfig, context, namespace)
    if len(targets) == 1:
        show_outcome(
            asyncio.run(carry_out("retry", plan_retry, targets[0], cluster, dry_run=dry_run)), output
        )
        return

    async def retry_all() -> Outcomes:
        async with open_cluster(*cluster) as connection:
            if targets:
                return await retry_named(connection, targets, dry_run=dry_run)
            scope = None if all_namespaces else connection.namespace
            chosen = await select(connection.client, scope, selector or "", queue)
            return await retry_selected(connection.client, chosen, dry_run=dry_run)

    outcomes = asyncio.run(retry_all())
    show_outcomes(outcomes, output)
    raise typer.Exit(1 if outcomes.refused else 0)
