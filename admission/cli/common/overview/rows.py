"""What `status` says of one job, or of a sweep of them."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from admission.api.claim import WITH_NODES, Phase, Reason
from admission.api.text import counted
from admission.cli.common.entries import WAITING_FOR_PLACEMENT, Entry
from admission.cli.common.forecast import is_indefinite
from admission.cli.common.line import Obstacle
from admission.cli.common.pods import describe_pending
from admission.cli.terminal import age, roughly, text

_OBSTACLES = {Obstacle.CAP: "behind a cap", Obstacle.TURN: "waits its turn"}
_USUAL = (
    Reason.WAITING_FOR_SLOT,
    Reason.WAITING_FOR_CAPACITY,
    Reason.WAITING_FOR_NODES,
    Reason.PROVISIONED,
    Reason.SUCCESSOR_READY,
)
_STYLES: dict[str, str] = {
    Phase.REJECTED: "red",
    Phase.BACKING_OFF: "yellow",
    Phase.RENEWING: "cyan",
    Phase.HANDING_OVER: "magenta",
    Reason.RENEWAL_FAILED: "red",
    Reason.NODE_LOST: "red",
    Reason.NODES_ENDING: "yellow",
    Reason.MAINTENANCE: "yellow",
    Reason.QUEUE_HELD: "yellow",
    Reason.NOT_PLACED: "yellow",
    Reason.EXCEEDS_QUOTA: "yellow",
    Reason.CREATE_FAILED: "red",
    Reason.CHECK_INACTIVE: "red",
    WAITING_FOR_PLACEMENT: "yellow",
}


def bar(fraction: float, style: str, width: int) -> Text:
    if not width:
        return Text()
    filled = min(width, max(round(fraction * width), 1 if fraction > 0 else 0))
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "bright_black"), " ")


def life(sweep: Sequence[Entry], now: datetime, bar_width: int) -> Text:
    entry = sweep[0]
    if entry.expires_at is None:
        return text(_outlook(entry, now) if _is_troubled(entry) else entry.reason, _style(entry) or "dim")
    left = (entry.expires_at - now).total_seconds()
    whole = (entry.expires_at - (entry.nodes_since or now)).total_seconds()
    cell = bar(left / max(whole, 1), _style(entry) or "green", bar_width)
    cell.append(_range(roughly(left), age(now, sweep[-1].expires_at or entry.expires_at)))
    return cell + text(f"  {_outlook(entry, now)}", _style(entry) or "dim")


def wait(sweep: Sequence[Entry], now: datetime, _bar_width: int) -> Text:
    entry = sweep[0]
    cell = Text(f"{age(entry.waiting_since, now):<7}")
    if entry.reason != Reason.WAITING_FOR_CAPACITY:
        return cell + text(entry.reason or entry.phase, _style(entry))
    remarks = [f"repairing {counted(entry.lost_nodes, 'node')}"] if entry.lost_nodes else []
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
    if entry.renewal:
        remarks.append("repair" if entry.lost_nodes else "renewal")
    if entry.behind:
        remarks.append(_OBSTACLES[entry.behind])
    return Text.assemble(f"{age(entry.waiting_since, now):<7}", (", ".join(remarks), "dim"))


def remarks(entry: Entry) -> list[Text]:
    """What is wrong, for the lines under a row."""
    found = []
    if entry.reason not in _USUAL or entry.phase in (Phase.REJECTED, Phase.BACKING_OFF):
        found.append(text(entry.message, "dim"))
    if entry.unschedulable:
        found.append(text(describe_pending(entry.pending_pods, entry.pending_pod_count), "red"))
    return [line for line in (*found, *(text(warning, "yellow") for warning in entry.warnings)) if line]


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _is_troubled(entry: Entry) -> bool:
    return entry.unschedulable or entry.reason == Reason.NODE_LOST


def _style(entry: Entry) -> str:
    if entry.phase in WITH_NODES and _is_troubled(entry):
        return "red"
    return _STYLES.get(entry.reason) or _STYLES.get(entry.phase, "")


def _outlook(entry: Entry, now: datetime) -> str:
    if entry.stops_at:
        return f"moves in {age(now, entry.stops_at)}" if entry.stops_at > now else "moving"
    if entry.reason == Reason.NODE_LOST:
        return f"lost {counted(max(1, entry.lost_nodes), 'node')}"
    if entry.unschedulable:
        return "unschedulable"
    if entry.phase == Phase.RENEWING:
        return "renewing" if entry.reason in _USUAL else f"renewing: {entry.reason}"
    if entry.maintenance_at:
        return "maintenance"
    if not entry.claim:
        return "not flexkeeper's"
    return f"renews in {age(now, entry.renews_at)}" if entry.renews_at else "does not renew"
