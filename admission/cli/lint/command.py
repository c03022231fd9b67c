"""`flexkeeper lint`."""

import difflib
from pathlib import Path
from typing import Annotated

import typer

from admission.api import names
from admission.api.names import SourceName
from admission.api.text import quoted
from admission.cli.options import Context, ControllerNamespace, Format, Kubeconfig, Output
from admission.errors import InputError


def lint(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", readable=False, help="Manifests, folders of them, or - for standard input."
        ),
    ],
    source: Annotated[
        SourceName | None,
        typer.Option(
            case_sensitive=False,
            help="The source of every queued object and accelerator job. Default: as each manifest shows.",
        ),
    ] = None,
    policy: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CapacityPolicy: its caps, TPU generations and disabled rules."),
    ] = None,
    disable: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Turn a rule off. May be repeated.")
    ] = None,
    live: Annotated[
        bool,
        typer.Option(
            "--live",
            help="Say which of the cluster's jobs each CapacityPolicy would reject or change, if applied.",
        ),
    ] = False,
    output: Output = Format.TEXT,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    controller_namespace: ControllerNamespace = names.DEFAULT_NAMESPACE,
) -> None:
    """Find jobs that would fail on flex-start or TPUs. Only --live needs a cluster, and it writes nothing.

    Exits with 0 if clean or there are only warnings, 1 for errors or a job that --live would reject,
    and 2 for input that cannot be read.
    """
    # Imported here, so that --help and the other commands start quickly.
    from admission.accelerators.catalogue import Catalogue
    from admission.cli.common.manifests.policy import read_policy
    from admission.cli.lint.linter import RULE_IDS, Linter
    from admission.cli.lint.report import show_report
    from admission.cli.terminal import open_console, show_data

    disabled = {rule.strip() for rules in disable or () for rule in rules.split(",")}
    for unknown in sorted(disabled - RULE_IDS):
        close = difflib.get_close_matches(unknown, RULE_IDS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The rules are {', '.join(sorted(RULE_IDS))}."
        raise typer.BadParameter(f"there is no rule {quoted(unknown)}. {hint}", param_hint="--disable")
    spec = read_policy(policy)

    catalogue = Catalogue.extended(spec.tpu_generations)
    linter = Linter(catalogue, spec if policy else None, source, {*disabled, *spec.preflight.disabled_rules})
    report = linter.lint(files)
    if live and (policies := linter.sound_policies()):
        import asyncio
        import logging

        from admission.cli.cluster import open_cluster
        from admission.cli.lint.preview.gather import preview
        from admission.telemetry.logs import configure_logs

        async def add_previews() -> None:
            async with open_cluster(kubeconfig, context, None, controller_namespace) as connection:
                report.previews = await preview(connection, policies)

        configure_logs(logging.CRITICAL)  # The controller's caches log what they cannot read.
        asyncio.run(add_previews())
    elif live and not report.exit_code:
        raise InputError(
            "--live previews a CapacityPolicy, and the files have none. Give the policy's file as FILE."
        )
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        show_report(report, open_console())
    raise typer.Exit(report.exit_code)
