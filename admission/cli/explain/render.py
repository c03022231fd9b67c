"""Draws an explanation, in the manner of `kubectl describe`."""

from collections.abc import Iterator
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from admission.api.phases import Phase, Reason
from admission.api.roles import Role
from admission.api.text import counted, listed, moment
from admission.cli.columns import Columns
from admission.cli.common.entries import Entry
from admission.cli.common.line import Obstacle
from admission.cli.explain.cost import Cost
from admission.cli.explain.report import CheckReport, Explanation, RegionReport
from admission.cli.terminal import age, roughly, text

_OBSTACLES = {
    None: "",
    Obstacle.CAP: ", behind a cap on its namespace or accelerator",
    Obstacle.TURN: ", behind other renewals or another job's slices of this shape",
}
_PURPOSES: dict[str, str] = {
    Role.SUCCESSOR: ", to move to",
    Role.SPARE: ", as a spare",
    Reason.GROWING: ", to grow",
    Reason.CAPACITY_LOST: ", for a lost or sick node",
    Reason.MAINTENANCE: ", for maintenance",
}
_MAX_ISSUES = 10
_COLOURS = {"Running": "green", "Finished": "green"} | dict.fromkeys(
    (
        "Failed",
        "Rejected",
        "Deactivated",
        "QueueMissing",
        "NotQueued",
        "Degraded",
        "Unschedulable",
        "NotTraining",
        "ClaimRefused",
    ),
    "red",
)


def render(report: Explanation) -> RenderableType:
    table = Columns()
    for label, value in _rows(report):
        table.add_row(Text(label, "dim"), value)
    if report.log_filter is None:
        return table
    # Outside the table, so that it can be copied as it is.
    lines = map(text, report.log_filter.splitlines())
    return Group(table, Text(), Text("All workers' logs, in Cloud Logging:", "dim"), *lines)


def _rows(report: Explanation) -> Iterator[tuple[str, Text]]:
    if report.stale:
        yield "Warning", text(report.stale, "bold red")
    yield "Job", text(report.job, "bold") + text(f" in namespace {report.namespace}")
    if report.workload:
        yield "Workload", text(report.workload + (f" in queue {report.queue}" if report.queue else ""))
    if report.region:
        yield "Region", text(report.region, "bold")
    yield from _state_rows(report)


def _state_rows(report: Explanation) -> Iterator[tuple[str, Text]]:
    since = f" for {age(report.since, report.at)}, since {moment(report.since)}" if report.since else ""
    for note in report.notes:
        yield "Note", text(note)
    yield "State", text(report.state, f"bold {_COLOURS.get(report.state, 'yellow')}") + Text(since)
    yield "Why", text(report.why)
    for check in report.checks:
        yield from _check_rows(check, report)
    if other := report.other:
        yield "Asked for", text(f"{other.asked}, not by flexkeeper")
        if other.phase != Phase.READY and other.message not in report.why:
            yield "Google says", text(other.message)
        yield from _node_rows(other, report.at)
    for region in report.regions or ():
        if region.problem or not report.region:
            yield from _region_rows(region)
    if (estimate := report.estimate) and (report.region or not report.regions):
        outlasted = " This job has waited longer already, which suggests a stock-out." * estimate.outlasted
        yield (
            "Estimate",
            text(
                f"In Google's queue: {estimate.brief}. From {estimate.basis}, for {estimate.subject}.{outlasted}"
            ),
        )
    if report.cost:
        yield from _cost_rows(report.cost)
    for warning in report.warnings:
        if warning not in report.why:
            yield "Warning", text(warning, "yellow")
    yield "What to do", text(report.advice, "bold")


def _region_rows(region: RegionReport) -> Iterator[tuple[str, Text]]:
    if (there := region.explanation) is None:
        yield "Not read", text(f"{region.name}: {region.problem}", "yellow")
        return
    yield "Region", text(region.name, "bold")
    if there.stale:
        yield "  Warning", text(there.stale, "bold red")
    yield from ((f"  {label}", value) for label, value in _state_rows(there))


def _check_rows(check: CheckReport, report: Explanation) -> Iterator[tuple[str, Text]]:
    claim = check.claim
    message = claim.message if claim else check.message
    cause = f" ({claim.reason})" if claim and claim.reason else ""
    # Kueue leaves a check's last message in place when it takes the reservation back.
    stale = claim is None and report.state in ("WaitingForKueue", "Requeueing")
    more = "" if stale or message in report.why else f". {message}"
    yield "Check", text(f"{check.name} is {check.state}{cause}{more}")
    if claim is None:
        return
    if claim.asked:
        yield "Asked for", text(claim.asked)
    if claim.position:
        within = f" within namespace {report.positions_within}" if report.positions_within else ""
        behind = f", behind {claim.cap.description}" if claim.cap else _OBSTACLES[claim.behind]
        yield (
            "In line",
            text(f"{claim.position} of {report.in_line}{within}, at priority {claim.priority}{behind}"),
        )
        if slots := report.slots:
            used = f"{slots.ours + slots.others} of {slots.effective_limit} in use"
            yield "Slots", Text(f"{used}, {counted(slots.waiting, 'job')} in line in the cluster")
    for request in check.requests:
        pool = f" in pool {request.pool}" if request.pool else ""
        purpose = _PURPOSES.get(request.role) or _PURPOSES.get(request.cause or "", "")
        yield (
            "Request",
            text(f"{request.name}: {counted(request.pods, 'pod')}, {request.state}{pool}{purpose}"),
        )
        if request.google_says and request.state != "provisioned" and request.google_says not in message:
            yield "Google says", text(request.google_says)
    yield from _node_rows(claim, report.at)
    yield from _health_rows(claim, report)


def _health_rows(entry: Entry, report: Explanation) -> Iterator[tuple[str, Text]]:
    for issue in entry.node_issues[:_MAX_ISSUES]:
        advice = f" {issue.advice}" if issue.advice and issue.advice not in report.advice else ""
        seen = f"{issue.cause}, seen {age(issue.since, report.at)} ago"
        yield "Node issue", text(f"{seen}: {issue.message}{advice}", "yellow")
    if (more := len(entry.node_issues) - _MAX_ISSUES) > 0:
        yield "Node issue", Text(f"and {more} more, which -o json lists", "yellow")
    for each in entry.crashes:
        where = f"beginning on node {each.node}" if each.node else "with no node clearly the first"
        codes = f"exit code{'s' * (len(each.exit_codes) > 1)} {listed(list(map(str, each.exit_codes)))}"
        last = f"last {age(each.last_at, report.at)} ago"
        yield "Crashed", text(f"{counted(each.count, 'time')}, {where}, {codes}, {last}", "red")
    if entry.retry_at:
        yield "Asks again", Text(f"in {age(report.at, entry.retry_at)}, at {moment(entry.retry_at)}")


def _node_rows(entry: Entry, now: datetime) -> Iterator[tuple[str, Text]]:
    def when(time: datetime) -> Text:
        return Text(f"in {age(now, time)}, at {moment(time)}" if time > now else f"due since {moment(time)}")

    if entry.lost_nodes:
        yield "Lost", Text(f"{counted(entry.lost_nodes, 'node')}, not yet replaced", "red")
    if entry.renewals:
        yield "Renewed", Text(counted(entry.renewals, "time"))
    if entry.repairs:
        yield (
            "Moved",
            Text(f"{counted(entry.repairs, 'time')}, for lost or sick nodes, or maintenance"),
        )
    if entry.expires_at:
        yield "Maintenance" if entry.maintenance_at else "Nodes end", when(entry.expires_at)
        if entry.renews_at:
            yield "Renews", when(entry.renews_at)
        elif entry.max_renewals is not None and entry.renewals >= entry.max_renewals:
            yield "Renews", Text(f"no, as the policy's recycling.maxRenewals is {entry.max_renewals}")
        elif entry.phase == Phase.READY:
            yield "Renews", Text("no")


def _cost_rows(cost: Cost) -> Iterator[tuple[str, Text]]:
    times = {"waited": cost.waiting_seconds, "ran": cost.running_seconds, "stopped for": cost.stopped_seconds}
    if cost.running_seconds or cost.accelerators:
        yield "Time", Text(", ".join(f"{what} {roughly(seconds)}" for what, seconds in times.items()))
    if cost.goodput is not None and cost.stopped_seconds:
        causes = sorted(cost.lost_seconds.items(), key=lambda each: -each[1])
        lost = "".join(
            f", {roughly(seconds)} lost to {cause.lower()}" for cause, seconds in causes if seconds
        )
        yield "Goodput", text(f"{cost.goodput:.1%}{lost}")
    for each in cost.accelerators:
        hours = f"{each.running_hours:,.2f} running, {each.overlap_hours:,.2f} overlap, {each.idle_hours:,.2f} idle"
        yield "Used", text(f"{each.accelerator} hours: {hours}")
        if each.spent is not None:
            yield (
                "Spent",
                Text(f"{each.spent:,.2f} {each.currency}, of which {each.wasted:,.2f} on overlap and idle"),
            )
