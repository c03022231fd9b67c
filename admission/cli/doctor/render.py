"""Draws a diagnosis: one row for each finding, with its fix beneath."""

import re
from collections import Counter

from rich.console import Console
from rich.text import Text

from admission.api.text import counted, plain
from admission.cli.columns import Columns
from admission.cli.doctor.findings import Diagnosis, Finding, Level
from admission.cli.terminal import show, text

_STYLES = {Level.OK: "green", Level.UNKNOWN: "dim", Level.WARNING: "yellow", Level.ERROR: "bold red"}


def draw(console: Console, diagnosis: Diagnosis) -> None:
    widths = [
        max((len(word) for word in column), default=0)
        for column in zip(*((one.level, one.topic) for one in diagnosis.findings), strict=True)
    ]
    for finding in diagnosis.findings:
        advice, *command = re.split(r"(?<=:) (?=kubectl |gcloud |helm )", finding.fix or "", maxsplit=1)
        show(console, _row(finding, advice, widths))
        for line in command:
            # Neither wrapped nor cut, so that it can be pasted.
            console.out(" " * (sum(widths) + 4) + plain(line, len(line)), style="cyan")
    levels = Counter(finding.level for finding in diagnosis.findings)
    unknown = f", {levels[Level.UNKNOWN]} not checked" if levels[Level.UNKNOWN] else ""
    total = f"{counted(levels[Level.ERROR], 'error')}, {counted(levels[Level.WARNING], 'warning')}{unknown}."
    show(console, Text(f"\n{total}", "bold"))


def _row(finding: Finding, advice: str, widths: list[int]) -> Columns:
    table = Columns()
    level, topic = map(str.ljust, (finding.level, finding.topic), widths)
    table.add_row(Text(level, _STYLES[finding.level]), topic, text(finding.message))
    if advice:
        table.add_row("", "", text(f"Fix: {advice}", "cyan"))
    return table
