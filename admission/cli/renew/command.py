"""`flexkeeper renew`."""

from admission.cli.options import Context, DryRun, Format, Job, Kubeconfig, Namespace, Output


def renew(
    job: Job,
    dry_run: DryRun = False,
    namespace: Namespace = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Move a running job to fresh nodes now. It restarts, and must resume from its own checkpoint."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.common.changes import carry_out, show_outcome
    from admission.cli.common.job.details import Target
    from admission.cli.renew.plan import plan_renew

    cluster = kubeconfig, context, namespace
    show_outcome(
        asyncio.run(carry_out("renew", plan_renew, Target.parse(job), cluster, dry_run=dry_run)), output
    )
