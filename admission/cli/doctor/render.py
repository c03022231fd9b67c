"""Draws a diagnosis: one row for each finding, with its fix beneath."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from admission.api.text import counted
from admission.cli.doctor.findings import Diagnosis, Level
from admission.cli.terminal import text

_STYLES = {Level.OK: "green", Level.UNKNOWN: "dim", Level.WARNING: "yellow", Level.ERROR: "bold red"}


def render(diagnosis: Diagnosis) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for finding in diagnosis.findings:
        table.add_row(Text(finding.level, _STYLES[finding.level]), finding.topic, text(finding.message))
        if finding.fix:
            table.add_row("", "", text(f"Fix: {finding.fix}", "cyan"))
    levels = Counter(finding.level for finding in diagnosis.findings)
    unknown = f", {levels[Level.UNKNOWN]} not checked" if levels[Level.UNKNOWN] else ""
    total = f"{counted(levels[Level.ERROR], 'error')}, {counted(levels[Level.WARNING], 'warning')}{unknown}."
    return Group(table, Text(), Text(total, "bold"))
