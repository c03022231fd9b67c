"""`flexkeeper replace`."""

from typing import Annotated

import typer

from admission.cli.options import Context, DryRun, Format, Kubeconfig, Namespace, Output


def replace(
    node: Annotated[str, typer.Argument(metavar="NODE", help="The node's name, or node/NAME.")],
    job: Annotated[
        str | None,
        typer.Option(metavar="KIND/NAME", help="Its job. Default: the one whose pods are or were on it."),
    ] = None,
    dry_run: DryRun = False,
    namespace: Namespace = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Replace one node of a renewing job. The job stops now, and resumes from its own checkpoint."""
    # Imported here, so that --help and completion are quick.
    import asyncio
    from functools import partial

    from admission.cli.common.changes import Outcome, carry_out, show_outcome
    from admission.cli.common.job.details import Target
    from admission.cli.replace.gather import find_job
    from admission.cli.replace.plan import node_name, plan_replace

    name, cluster = node_name(node), (kubeconfig, context, namespace)

    async def ask() -> Outcome:
        target = Target.parse([job]) if job else await find_job(name, cluster)
        plan = partial(plan_replace, name)
        return await carry_out(f"replace {name} --job", plan, target, cluster, dry_run=dry_run)

    show_outcome(asyncio.run(ask()), output)
