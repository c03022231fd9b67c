"""The report as text."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from admission.api.record import NodeUse, Period
from admission.api.text import counted, listed, moment
from admission.api.usage import Totals
from admission.cli.columns import Columns
from admission.cli.terminal import roughly, text
from admission.cli.usage.report import Figures, JobUsage, Report

_JOBS_SHOWN = 20
_HEADS = ("HOURS", "WASTED HOURS", "SPENT", "WASTED", "GOODPUT")


def render(report: Report) -> RenderableType:
    parts = _totals(report) if report.namespaces is not None else _stories(report)
    return Group(*parts, *(text(note, "dim") for note in report.notes))


def _totals(report: Report) -> Iterator[RenderableType]:
    window = f"from {moment(report.since)} to {moment(report.until)}"
    if not report.namespaces:
        yield Text(f"No job had nodes {window}. Choose others with -n, -A or --since.")
        return
    yield Text(f"Accelerator-hours and cost {window}\n")
    table = Columns("NAMESPACE", "JOBS", *_HEADS)
    for row in report.namespaces:
        table.add_row(text(row.namespace), f"{row.jobs:,}", *_cells(row))
    yield table
    if report.jobs:
        table = Columns("JOB", "ENDED", *_HEADS)
        for job in report.jobs[:_JOBS_SHOWN]:
            table.add_row(text(job.job), moment(job.ended_at) if job.ended_at else "-", *_cells(job))
        yield from (Text(), table)
    if (more := len(report.jobs) - _JOBS_SHOWN) > 0:
        yield Text(f"{counted(more, 'smaller job')} not shown. -o json lists all.", "dim")


def _stories(report: Report) -> Iterator[RenderableType]:
    for index, job in enumerate(report.jobs):
        summary = Columns()
        for heading, value in _summary(job):
            summary.add_row(Text(heading, "dim"), text(value))
        yield from (Text(), summary) if index else (summary,)
        periods = Columns("FROM", "FOR", "ACCELERATORS", "WHAT")
        for period in job.periods or ():
            seconds = (period.until - period.since).total_seconds()
            billed = sum(e.running + e.overlap + e.idle for e in (period.accelerator_seconds or {}).values())
            held = f"{billed / max(1, seconds):,.0f}"
            periods.add_row(moment(period.since), roughly(seconds), held, text(_what(period)))
        yield from (Text(), periods)
        if job.nodes:
            yield from (Text(), _nodes(job.nodes))
        if job.nodes_left_out:
            yield Text("It has had more nodes than a record lists.", "dim")


def _summary(job: JobUsage) -> Iterator[tuple[str, str]]:
    yield "Job", f"{job.job} in namespace {job.namespace}, under check {job.admission_check}"
    if job.ended_at:
        yield "Ended", moment(job.ended_at) + (" or earlier" if job.end_estimated else "")
    yield "Time", _times(job) or "none"
    if job.goodput is not None:
        yield "Goodput", _percent(job.goodput)
    for name, hours in job.accelerators.items():
        yield (
            "Used",
            f"{name} hours: {hours.running:,.2f} running, {hours.overlap:,.2f} overlap, {hours.idle:,.2f} idle",
        )
    for currency, money in job.cost.items():
        yield "Spent", f"{money.spent:,.2f} {currency}, of which {money.wasted:,.2f} on overlap and idle"


def _shares(totals: Figures | Totals) -> dict[str, int]:
    lost = totals.lost_seconds or {}
    shares = {
        "waiting to start": totals.waiting_seconds,
        "training": totals.running_seconds,
        **{f"lost to {cause.lower()}": seconds for cause, seconds in sorted(lost.items())},
        # Earlier releases recorded no cause.
        "stopped": totals.stopped_seconds - sum(lost.values()),
    }
    return {what: seconds for what, seconds in shares.items() if seconds > 0}


def _times(totals: Figures | Totals) -> str:
    return ", ".join(f"{roughly(seconds)} {what}" for what, seconds in _shares(totals).items())


def _what(period: Period) -> str:
    shares = _shares(period)
    what = next(iter(shares)) if len(shares) == 1 else _times(period)
    return (
        what
        + (f" ({period.reason})" if period.reason else "")
        + (f": {period.message}" if period.message else "")
    )


def _nodes(nodes: list[NodeUse]) -> Columns:
    alike: defaultdict[tuple[datetime, datetime | None, str | None], list[str]] = defaultdict(list)
    for node in nodes:
        alike[node.since, node.until, node.cause].append(node.name)
    table = Columns("FROM", "UNTIL", "ISSUE", "NODES")
    for (since, until, cause), names in alike.items():
        table.add_row(
            moment(since), moment(until) if until else "-", text(cause or "-"), text(listed(names, 3))
        )
    return table


def _cells(figures: Figures) -> list[Text]:
    spent = " + ".join(f"{money.spent:,.2f} {currency}" for currency, money in figures.cost.items())
    wasted = " + ".join(f"{money.wasted:,.2f} {currency}" for currency, money in figures.cost.items())
    goodput = "" if figures.goodput is None else _percent(figures.goodput)
    cells = (f"{figures.hours:,.2f}", f"{figures.wasted_hours:,.2f}", spent, wasted, goodput)
    return [text(cell or "-") for cell in cells]


def _percent(share: float) -> str:
    """Rounded down, so that only a job that lost nothing shows 100%."""
    return f"{math.floor(round(1000 * share, 6)) / 10:.1f}%"
