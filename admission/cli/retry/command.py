"""`flexkeeper retry`."""

from admission.cli.options import Context, DryRun, Format, Job, Kubeconfig, Namespace, Output


def retry(
    job: Job,
    dry_run: DryRun = False,
    namespace: Namespace = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Give a rejected job, or one that is backing off, a fresh try in place."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.common.changes import carry_out, show_outcome
    from admission.cli.common.job.details import Target
    from admission.cli.retry.plan import plan_retry

    cluster = kubeconfig, context, namespace
    show_outcome(
        asyncio.run(carry_out("retry", plan_retry, Target.parse(job), cluster, dry_run=dry_run)), output
    )
