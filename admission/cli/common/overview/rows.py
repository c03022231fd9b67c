"""What `status` says of one job, or of a sweep of them."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from admission.api.phases import Phase, Reason
from admission.api.roles import Role
from admission.api.text import counted
from admission.cli.common.entries import Entry
from admission.cli.common.line import Obstacle
from admission.cli.terminal import age, roughly, text
from admission.views.advice import is_indefinite
from admission.views.parts import State

_OBSTACLES = {Obstacle.CAP: "behind a cap", Obstacle.TURN: "waits its turn"}
_PURPOSES = {
    Role.SUCCESSOR: "renewal",
    Role.REPLACEMENT: "repair",
    Role.SPARE: "spare",
    Role.GROWTH: "growth",
}
_TROUBLES: dict[str, str] = {State.UNSCHEDULABLE: "unschedulable", State.NOT_TRAINING: "not training"}
_STYLES: dict[str, str] = {
    State.RENEWING: "cyan",
    State.HANDING_OVER: "magenta",
    **dict.fromkeys((State.REJECTED, State.DEGRADED, State.UNSCHEDULABLE, State.NOT_TRAINING), "red"),
}
_MAX_ISSUES = 3


def bar(fraction: float, style: str, width: int) -> Text:
    if not width:
        return Text()
    filled = min(width, max(round(fraction * width), 1 if fraction > 0 else 0))
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "bright_black"), " ")


def life(sweep: Sequence[Entry], now: datetime, bar_width: int) -> Text:
    entry = sweep[0]
    if entry.expires_at is None:
        return text(entry.reason if entry.training else _outlook(entry, now), _style(entry) or "dim")
    left = (entry.expires_at - now).total_seconds()
    whole = (entry.expires_at - (entry.nodes_since or now)).total_seconds()
    cell = bar(left / max(whole, 1), _style(entry) or "green", bar_width)
    cell.append(_range(roughly(left), age(now, sweep[-1].expires_at or entry.expires_at)))
    return cell + text(f"  {_outlook(entry, now)}", _style(entry) or "dim")


def wait(sweep: Sequence[Entry], now: datetime, _bar_width: int) -> Text:
    entry = sweep[0]
    cell = Text(f"{age(entry.since or entry.waiting_since, now):<7}")
    if entry.reason != Reason.WAITING_FOR_CAPACITY:
        word = entry.eviction.reason if entry.eviction else entry.reason or entry.phase
        words = ["Starting"] if entry.state == State.STARTING else [word, *_idle_nodes(entry, now)]
        return cell + text(", ".join(words), _style(entry))
    remarks = [f"repairing {counted(entry.lost_nodes, 'node')}"] if entry.lost_nodes else []
    remarks += _idle_nodes(entry, now)
    if is_indefinite(entry.message):
        remarks.append("Google says indefinite")
    elif entry.estimate and entry.estimate.outlasted:
        remarks.append("longer than usual")
    if not entry.claim:
        remarks.append("not flexkeeper's")
    return cell + Text(", ".join(remarks), "dim")


def place(sweep: Sequence[Entry], now: datetime, _bar_width: int) -> Text:
    entry = sweep[0]
    remarks = [counted(entry.slots or 0, "slot") + (" each" if len(sweep) > 1 else "")]
    if entry.priority:
        remarks.append(f"priority {entry.priority}")
    if entry.in_line_for in _PURPOSES:
        remarks.append(_PURPOSES[entry.in_line_for])
    elif entry.renewal:
        remarks.append("repair" if entry.lost_nodes else "renewal")
    if entry.phase == Phase.WAITING:
        remarks += _idle_nodes(entry, now)
    if entry.behind:
        remarks.append(_OBSTACLES[entry.behind])
    return Text.assemble(f"{age(entry.waiting_since, now):<7}", (", ".join(remarks), "dim"))


def state(sweep: Sequence[Entry], now: datetime, _bar_width: int) -> Text:
    entry = sweep[0]
    return Text(f"{age(entry.since, now):<7}") + text(entry.state, _style(entry))


def remarks(entry: Entry) -> list[Text]:
    """What is wrong, for the lines under a row."""
    why = "" if entry.usual else entry.why
    issues = [issue.message for issue in entry.node_issues if issue.message not in why]
    issues = [issue for issue in issues if not any(issue in warning for warning in entry.warnings)]
    if len(issues) > _MAX_ISSUES:
        issues[_MAX_ISSUES - 1 :] = [f"Its nodes have {len(issues) - _MAX_ISSUES + 1} more issues."]
    found = [text(why, "red" if entry.stall else "dim")] if why else []
    return found + [text(each, "yellow") for each in (*issues, *entry.warnings) if each not in why]


def _idle_nodes(entry: Entry, now: datetime) -> list[str]:
    return [f"its nodes end in {age(now, entry.expires_at)}"] if entry.expires_at else []


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _style(entry: Entry) -> str:
    return "red" if entry.blocked else _STYLES.get(entry.state, "" if entry.usual else "yellow")


def _outlook(entry: Entry, now: datetime) -> str:
    if entry.state == State.DEGRADED:
        return f"lost {counted(entry.lost_nodes, 'node')}"
    if entry.state in _TROUBLES:
        return _TROUBLES[entry.state] + (f" for {age(entry.since, now)}" if entry.since else "")
    if entry.stops_at:
        return f"moves in {age(now, entry.stops_at)}" if entry.stops_at > now else "moving"
    if not entry.training:
        return entry.state
    if entry.state == State.RENEWING:
        return "renewing" if entry.usual else f"renewing: {entry.blocked or entry.reason}"
    if entry.maintenance_at:
        return "maintenance"
    if not entry.claim:
        return "not flexkeeper's"
    return f"renews in {age(now, entry.renews_at)}" if entry.renews_at else "does not renew"
