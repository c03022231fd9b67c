"""The report as text: the figures, and a timeline of one run."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from admission.api.text import counted, span
from admission.cli.replay.regions import FirstWait
from admission.cli.replay.report import Outcome, Report, Run
from admission.cli.replay.row import JobsInARow
from admission.cli.terminal import roughly, show, text
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.race import HORIZON_SECONDS
from admission.simulation.timeline import Activity

_COLUMNS = 56
# The least goodput of a column, its character, the same in ASCII, and its colour.
_LEVELS = ((0.9, "█", "#", "green"), (0.5, "▄", "=", "yellow"), (0, "_", "_", "red"))


def show_report(report: Report, console: Console) -> None:
    for part in (_heading(report), "", _figures(report), "", *_notes(report), ""):
        show(console, part)
    show(console, _timeline(report, plain=console.options.ascii_only))
    if report.first_waits:
        for part in ("", _first_waits(report.first_waits), *_race_notes(report, report.first_waits[-1])):
            show(console, part)
    if report.in_a_row:
        for part in ("", _in_a_row(report.in_a_row), "", _row_note(report.in_a_row[0])):
            show(console, part)


def _heading(report: Report) -> Text:
    given = report.settings
    count = given.spare_nodes
    spares = f" and {'auto spares' if count == 'auto' else counted(count, 'spare')}" if count else ""
    return text(
        f"{counted(given.nodes, 'node')}{spares} for {counted(given.days, 'day')}, {given.fault_rate:g} faults per "
        f"1,000 node-days, {counted(given.runs, 'run')}, seed {given.seed}."
    )


def _figures(report: Report) -> Table:
    table = Table("", box=None, pad_edge=False)
    for name in ("GOODPUT", "STD. ERROR", "LATE RENEWALS", "BILL WASTED"):
        table.add_column(name, justify="right")
    for name, each in report.outcomes().items():
        shares = (each.goodput, each.standard_error, each.late_renewals, each.wasted_bill)
        table.add_row(name, *map(_percent, shares), style="bold" if each is report else None)
    return table


def _notes(report: Report) -> list[Text]:
    given = report.settings
    notes = [
        f"With flexkeeper, {_percent(report.stopped)} of the time went to waiting, {_percent(report.restarting)} to "
        f"restarts, and {_percent(report.lost)} to unsaved work.",
        f"The waits are those of {given.waits}."
        if given.waits
        else "The waits are a proxy, fitted to spot GPUs. Give your own with --waits.",
    ]
    if given.fault_rate:
        notes.append(
            f"It is assumed that {given.ready_share:.0%} of faults leave the Node Ready, and that "
            f"{given.silent_share:.0%} of those give no signal."
        )
    if report.failed:
        notes.append(
            f"In {counted(report.failed, 'run')} the job failed for good, as it crashed more often than "
            f"--retries={given.retries} allows."
        )
    if report.never_started:
        notes.append(
            f"In {counted(report.never_started, 'run')} the job never started, and its goodput is 0."
        )
    if report.rejection:
        notes.append(f"In {counted(report.rejected, 'run')} the job was rejected: {report.rejection}")
    return [text(note) for note in notes]


def _first_waits(rows: list[FirstWait]) -> Table:
    table = Table("FIRST WAIT", box=None, pad_edge=False)
    for name in ("MEDIAN", "90TH PERCENTILE", "LOSERS' NODE-HOURS", "BILL WASTED"):
        table.add_column(name, justify="right")
    for row in rows:
        sort = "" if row.regions == 1 else ", correlated" if row.correlation else ", independent"
        waits = (
            f"over {span(HORIZON_SECONDS)}" if seconds is None else roughly(seconds)
            for seconds in (row.median_seconds, row.p90_seconds)
        )
        losers = f"{row.losers_node_seconds / HOUR:.1f}"
        table.add_row(counted(row.regions, "region") + sort, *waits, losers, _percent(row.wasted_bill))
    return table


def _race_notes(report: Report, last: FirstWait) -> list[Text]:
    if last.regions == 1:
        return []
    notes = ["", "The job stays in the region that wins, so its renewals, repairs and goodput gain nothing."]
    if report.settings.waits:
        notes.append(f"Each independent region enters {report.settings.waits} at a different moment.")
    if last.correlation:
        notes.append(f"It is assumed that correlated regions wait alike {last.correlation:.0%} of the time.")
    return [text(note) for note in notes]


def _in_a_row(rows: list[JobsInARow]) -> Table:
    table = Table("NODE REUSE", box=None, pad_edge=False)
    for name in ("MEAN", "MEDIAN", "90TH PCT", "REQUESTS", "BILL WASTED", "UNFINISHED"):
        table.add_column(name, justify="right")
    for row in rows:
        times = (f"{each / HOUR:.1f} h" for each in (row.mean_seconds, row.median_seconds, row.p90_seconds))
        table.add_row(
            row.node_reuse, *times, f"{row.requests:.1f}", _percent(row.wasted_bill), str(row.unfinished)
        )
    return table


def _row_note(row: JobsInARow) -> Text:
    return text(
        f"These are {row.jobs} jobs of {span(row.job_seconds)} in a row, from the first start to the last end. "
        "It is assumed that a request for longer waits no longer."
    )


def _timeline(report: Report, *, plain: bool) -> Table:
    days, seconds = report.settings.days, report.settings.days * DAY
    levels = [(least, Text(simple if plain else block, colour)) for least, block, simple, colour in _LEVELS]

    def bar(outcome: Outcome) -> Text:
        shares = _goodput_by_column(outcome.timeline, seconds)
        return Text().join(next(mark for least, mark in levels if share >= least) for share in shares)

    def marks(times: list[int], mark: str) -> str:
        columns = {at * _COLUMNS // seconds for at in times}
        return "".join(mark if column in columns else " " for column in range(_COLUMNS))

    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_row("The median run", f"day 0{f'day {days}':>{_COLUMNS - 5}}", style="bold")
    for name, outcome in report.outcomes().items():
        table.add_row(name, bar(outcome))
        if outcome is report:
            table.add_row("  renewals", marks(report.timeline.renewals, "^"))
            table.add_row("  faults", marks(report.timeline.faults, "x"))
    high, middle, low = (mark for _, mark in levels)
    legend = Text.assemble(high, " over 90%  ", middle, " over 50%  ", low, " less")
    table.add_row(f"Goodput in each {span(round(seconds / _COLUMNS / 60) * 60)}", legend)
    return table


def _goodput_by_column(run: Run, seconds: int) -> list[float]:
    width, shares = seconds / _COLUMNS, [0.0] * _COLUMNS
    for each in run.spans:
        if each.activity is Activity.TRAINING:
            start, end = each.start / width, each.end / width
            for column in range(int(start), min(int(end) + 1, _COLUMNS)):
                shares[column] += min(end, column + 1) - max(start, column)
    return shares


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"
