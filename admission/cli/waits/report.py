"""The history of waits as a table, as JSON and as CSV."""

import csv
from datetime import datetime
from typing import TextIO

from rich.console import Group, RenderableType
from rich.text import Text

from admission.api.base import Model
from admission.api.text import listed
from admission.api.times import stamp
from admission.cli.columns import Columns
from admission.cli.terminal import roughly, text
from admission.errors import UserError
from admission.forecast.estimate import MIN_WAITS, Estimate
from admission.forecast.history import History, size_of


class ClassSummary(Model):
    accelerator: str
    size: str
    waits: int
    estimate: Estimate | None = None


class Summary(Model):
    at: datetime
    classes: list[ClassSummary]


def select(history: History, accelerator: str | None, nodes: int | None, now: datetime) -> History:
    recent = history.recent(now)
    chosen = [
        wait
        for wait_class, waits in recent.items()
        if (accelerator is None or accelerator.strip().lower() == wait_class.accelerator.lower())
        and (nodes is None or size_of(nodes) == wait_class.size)
        for wait in waits
    ]
    if recent and not chosen:
        known = listed([f"{each.accelerator} ({each.size})" for each in sorted(recent)], 10)
        raise UserError(f"no recent wait is for that accelerator and size. There are waits for: {known}.")
    return History(chosen)


def summary_of(history: History, now: datetime) -> Summary:
    classes = [
        ClassSummary(**wait_class._asdict(), waits=len(curve.samples), estimate=curve.estimate())
        for wait_class, curve in sorted(history.curves(now).items(), key=lambda each: each[0])
    ]
    return Summary(at=stamp(now), classes=classes)


def write_csv(history: History, now: datetime, file: TextIO) -> None:
    """An unfinished wait is given the length that it would likely have had, as a replay needs one."""
    waits, curves = list(history), history.curves(now)
    if not waits:
        raise UserError("there are no recent waits to export.")
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(("offset_seconds", "wait_seconds"))
    for wait in waits:
        offset = (wait.since - waits[0].since).total_seconds()
        writer.writerow((round(offset), round(curves[wait.wait_class].likely_length(wait.sample(now)))))


def render(summary: Summary) -> RenderableType:
    if not summary.classes:
        return Text("No request has waited in Google's queue lately.")
    table = Columns("ACCELERATOR", "PODS", "WAITS", "UNFINISHED", "MEDIAN", "9 IN 10", "LONGEST")
    for each in summary.classes:
        figures = []
        if estimate := each.estimate:
            lengths = (estimate.median_seconds, estimate.upper_bound_seconds, estimate.longest_seconds)
            figures = [str(estimate.unfinished), *("unknown" if s is None else roughly(s) for s in lengths)]
        table.add_row(text(each.accelerator), each.size, str(each.waits), *figures)
    few = any(each.estimate is None for each in summary.classes)
    return Group(table, *([Text(f"An estimate needs {MIN_WAITS} waits.", "dim")] if few else []))
