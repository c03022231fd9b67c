"""Draws an overview for a terminal of any size, or for a pipe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from admission.api.claim import Phase, Reason
from admission.api.text import counted, moment
from admission.cli.status.line import Obstacle
from admission.cli.status.report import Entry, Overview, Slots
from admission.cli.terminal import age, roughly, text

_BAR = 16
_GAP = 2
_LINES_PER_HEADING = 2
_OBSTACLES = {Obstacle.CAP: "behind a cap", Obstacle.TURN: "waits its turn"}
_USUAL_WAITS = (Reason.WAITING_FOR_SLOT, Reason.WAITING_FOR_CAPACITY, Reason.WAITING_FOR_NODES)
_STYLES: dict[str, str] = {
    Phase.REJECTED: "red",
    Phase.BACKING_OFF: "yellow",
    Phase.RENEWING: "cyan",
    Phase.HANDING_OVER: "magenta",
    Reason.RENEWAL_FAILED: "red",
    Reason.NODES_ENDING: "yellow",
    Reason.NOT_PLACED: "yellow",
    Reason.CREATE_FAILED: "red",
    Reason.CHECK_INACTIVE: "red",
}


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int | None = None
    """With one, long sections are cut so that the whole fits."""
    bars: bool = True


@dataclass(frozen=True)
class _Section:
    title: str
    colour: str
    entries: Sequence[Entry]
    heading: str
    detail: Callable[[Entry, datetime, Canvas], Text]


def render(overview: Overview, canvas: Canvas) -> RenderableType:
    sections = [
        _Section("Running", "green", overview.running, "NODES' LIFE LEFT", _life),
        _Section("Provisioning", "cyan", overview.provisioning, "WAITED", _wait),
        _Section("In line", "magenta", overview.line, "WAITED", _place),
        _Section("Held up", "yellow", overview.held_up, "WAITED", _wait),
    ]
    sections = [section for section in sections if section.entries]
    head = [*_slots(overview.slots, canvas), *(text(note, "yellow") for note in overview.notes)]
    if not sections:
        where = f"namespace {overview.namespace}" if overview.namespace else "any namespace"
        return Group(*head, Text(), text(f"No job in {where} holds or waits for capacity.", "dim"))

    rows = [len(section.entries) for section in sections]
    if canvas.height:
        used = sum(1 + (line.cell_len - 1) // canvas.width for line in head)
        rows = share_out(canvas.height - used - _LINES_PER_HEADING * len(sections), rows)
    tables = [_cells(section, room, overview, canvas) for section, room in zip(sections, rows, strict=True)]
    # One set of widths for all sections, so that they read as one table. The details keep room for a bar.
    names, asked = (max(row[column].cell_len for cells in tables for row in cells) for column in (0, 1))
    room = canvas.width - 2 * _GAP - max(canvas.width // 3, _BAR + 16)
    names = max(1, min(names, room - min(asked, room // 3)))
    asked = max(1, min(asked, room - names))
    parts: list[RenderableType] = [*head]
    for cells in tables:
        table = Table.grid(padding=(0, _GAP, 0, 0))
        for width in (names, asked):
            table.add_column(width=width, no_wrap=True)
        table.add_column(max_width=max(1, canvas.width - names - asked - 2 * _GAP), no_wrap=True)
        for row in cells:
            table.add_row(*row)
        parts += [Text(), table]
    return Group(*parts)


def share_out(room: int, wants: Sequence[int]) -> list[int]:
    """Equal shares of at least one, with what the modest leave going to the rest."""
    shares = list(wants)
    for served, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], max(1, room // (len(wants) - served)))
        room -= shares[index]
    return shares


def _cells(section: _Section, room: int, overview: Overview, canvas: Canvas) -> list[tuple[Text, Text, Text]]:
    entries = section.entries if len(section.entries) <= room else section.entries[: room - 1]
    title = Text(f"{section.title} ({len(section.entries)})", f"bold {section.colour}")
    cells = [(title, Text("ASKED FOR", "dim"), Text(section.heading, "dim"))]
    digits = len(str(max((entry.position or 0 for entry in entries), default=0)))
    for entry in entries:
        name = entry.job if overview.namespace else f"{entry.namespace} {entry.job}"
        position = f"{entry.position:>{digits}} " if section.entries is overview.line else ""
        label = Text.assemble("  ", (position, section.colour), text(name))
        cells.append((label, text(entry.asked or ""), section.detail(entry, overview.at, canvas)))
    if left_out := len(section.entries) - len(entries):
        cells.append((Text(f"  and {left_out} more", "dim"), Text(), Text()))
    return cells


def _slots(slots: Slots | None, canvas: Canvas) -> list[Text]:
    if slots is None:
        return [Text("Slots: the ResizeRequestQuota shows no count yet, or you may not read it.", "dim")]
    used = slots.ours + slots.others
    line = Text.assemble(("Slots  ", "bold"))
    if canvas.bars:
        full = used >= slots.effective_limit
        line += _bar(1 if full else used / slots.effective_limit, "yellow" if full else "cyan")
    line.append(f"{used} of {slots.effective_limit} in use")
    if slots.others:
        line.append(f" ({slots.others} by others)")
    line.append(f", {counted(slots.waiting, 'job')} in line")
    lines = [line]
    if slots.effective_limit < slots.limit:
        lines.append(Text(f"The limit is {slots.limit}, less headroom or what Google refused.", "dim"))
    if slots.paused_until:
        lines.append(
            Text(f"Google refused a request: no grants until {moment(slots.paused_until)}.", "yellow")
        )
    return lines


def _bar(fraction: float, style: str) -> Text:
    filled = min(_BAR, max(round(fraction * _BAR), 1 if fraction > 0 else 0))
    return Text.assemble(("━" * filled, style), ("─" * (_BAR - filled), "bright_black"), " ")


def _style(entry: Entry) -> str:
    return _STYLES.get(entry.reason) or _STYLES.get(entry.phase, "")


def _life(entry: Entry, now: datetime, canvas: Canvas) -> Text:
    if entry.expires_at is None:
        return text(entry.message, "dim")
    left = (entry.expires_at - now).total_seconds()
    life = (entry.expires_at - (entry.nodes_since or now)).total_seconds()
    cell = _bar(left / max(life, 1), _style(entry) or "green") if canvas.bars else Text()
    cell.append(roughly(left))
    return cell + text(f"  {_outlook(entry, now)}".rstrip(), _style(entry))


def _outlook(entry: Entry, now: datetime) -> str:
    if entry.stops_at:
        return f"moves in {age(now, entry.stops_at)}" if entry.stops_at > now else "moving"
    if entry.phase == Phase.RENEWING:
        return "renewing" if entry.reason in _USUAL_WAITS else f"renewing: {entry.reason}"
    if entry.reason != Reason.PROVISIONED:
        return entry.reason
    return counted(entry.renewals, "renewal") if entry.renewals else ""


def _wait(entry: Entry, now: datetime, canvas: Canvas) -> Text:
    cell = Text(f"{age(entry.waiting_since, now):<7}")
    if entry.reason != Reason.WAITING_FOR_CAPACITY:
        return cell + text(f"{entry.reason or entry.phase}: ", _style(entry)) + text(entry.message, "dim")
    # The start of the message repeats the other columns.
    return cell + text(entry.message.partition("). ")[2], "dim")


def _place(entry: Entry, now: datetime, canvas: Canvas) -> Text:
    remarks = [counted(entry.slots or 0, "slot")]
    if entry.priority:
        remarks.append(f"priority {entry.priority}")
    if entry.renewal:
        remarks.append("renewal")
    if entry.behind:
        remarks.append(_OBSTACLES[entry.behind])
    return Text.assemble(f"{age(entry.waiting_since, now):<7}", (", ".join(remarks), "dim"))
