"""`flexkeeper lint`."""

import difflib
from pathlib import Path
from typing import Annotated

import typer

from admission.api.names import SourceName
from admission.api.text import quoted
from admission.cli.options import Format, Output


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
    output: Output = Format.TEXT,
) -> None:
    """Find jobs that would fail on flex-start or TPUs, without a cluster.

    Exits with 0 if clean or there are only warnings, 1 for errors, and 2 for input that cannot be read.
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
    report = Linter(
        catalogue, spec if policy else None, source, {*disabled, *spec.preflight.disabled_rules}
    ).lint(files)
    if output is not Format.TEXT:
        show_data(report, output)
    else:
        show_report(report, open_console())
    raise typer.Exit(report.exit_code)
