"""Draws an explanation, in the manner of `kubectl describe`."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from admission.api.text import counted, moment
from admission.cli.explain.report import CheckReport, Explanation
from admission.cli.status.line import Obstacle
from admission.cli.terminal import age, roughly, text

_OBSTACLES = {
    None: "",
    Obstacle.CAP: ", behind a cap on its namespace or accelerator",
    Obstacle.TURN: ", behind other renewals or another job's slices of this shape",
}
_COLOURS = {"Running": "green", "Finished": "green"} | dict.fromkeys(
    ("Failed", "Rejected", "Deactivated", "QueueMissing", "NotQueued"), "red"
)


def render(report: Explanation) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for label, value in _rows(report):
        table.add_row(label, value)
    if report.log_filter is None:
        return table
    # Outside the table, so that it can be copied as it is.
    lines = map(text, report.log_filter.splitlines())
    return Group(table, Text(), Text("All workers' logs, in Cloud Logging:", "dim"), *lines)


def _rows(report: Explanation) -> Iterator[tuple[str, Text]]:
    yield "Job", text(report.job, "bold") + text(f" in namespace {report.namespace}")
    if report.workload:
        yield "Workload", text(report.workload + (f" in queue {report.queue}" if report.queue else ""))
    since = f" for {age(report.since, report.at)}, since {moment(report.since)}" if report.since else ""
    yield "State", text(report.state, f"bold {_COLOURS.get(report.state, 'yellow')}") + Text(since)
    yield "Why", text(report.why)
    for check in report.checks:
        yield from _check_rows(check, report)
    yield "What to do", text(report.advice, "bold")


def _check_rows(check: CheckReport, report: Explanation) -> Iterator[tuple[str, Text]]:
    claim = check.claim
    message = claim.message if claim else check.message
    cause = f" ({claim.reason})" if claim and claim.reason else ""
    more = "" if message in report.why else f". {message}"
    yield "Check", text(f"{check.name} is {check.state}{cause}{more}")
    if claim is None:
        return
    if claim.asked:
        yield "Asked for", text(claim.asked)
    if claim.position:
        within = f" within namespace {report.positions_within}" if report.positions_within else ""
        behind = _OBSTACLES[claim.behind]
        yield (
            "In line",
            text(f"{claim.position} of {report.in_line}{within}, at priority {claim.priority}{behind}"),
        )
        if slots := report.slots:
            used = f"{slots.ours + slots.others} of {slots.effective_limit} in use"
            yield "Slots", Text(f"{used}, {counted(slots.waiting, 'job')} in line in the cluster")
    for request in check.requests:
        pool = f" in pool {request.pool}" if request.pool else ""
        yield "Request", text(f"{request.name}: {counted(request.pods, 'pod')}, {request.state}{pool}")
        if request.google_says and request.state != "provisioned" and request.google_says not in message:
            yield "Google says", text(request.google_says)
    if claim.renewals:
        yield "Renewed", Text(counted(claim.renewals, "time"))
    if claim.expires_at:
        left = roughly((claim.expires_at - report.at).total_seconds())
        yield "Nodes end", Text(f"in {left}, at {moment(claim.expires_at)}")
