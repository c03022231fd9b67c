"""`flexkeeper explain`."""

from admission.api import names
from admission.cli.options import (
    Context,
    ControllerNamespace,
    Format,
    Job,
    Kubeconfig,
    Namespace,
    Output,
    Worker,
)


def explain(
    job: Job,
    namespace: Namespace = None,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    worker: Worker = None,
    controller_namespace: ControllerNamespace = names.DEFAULT_NAMESPACE,
) -> None:
    """Say what a job waits for, when it may start, what it has cost, and what to do."""
    # Imported here, so that --help and completion are quick.
    import asyncio

    from admission.cli.cluster import open_cluster
    from admission.cli.common.job.details import Target
    from admission.cli.common.regions.workers import named_contexts
    from admission.cli.explain.regions import read_explanation
    from admission.cli.explain.render import render
    from admission.cli.explain.report import Explanation
    from admission.cli.terminal import open_console, show, show_data

    async def gather(target: Target, named: dict[str, str]) -> Explanation:
        async with open_cluster(kubeconfig, context, namespace, controller_namespace) as connection:
            return await read_explanation(connection, target, kubeconfig, named)

    report = asyncio.run(gather(Target.parse(job), named_contexts(worker)))
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        show(open_console(), render(report))
