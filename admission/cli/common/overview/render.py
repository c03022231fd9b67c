"""Draws an overview for a terminal of any size, or for a pipe."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from rich.console import Console, Group, RenderableType
from rich.text import Text

from admission.api.phases import WITH_NODES, Phase
from admission.api.text import counted, moment, span
from admission.cli.columns import Columns
from admission.cli.common.entries import Entry
from admission.cli.common.overview import rows
from admission.cli.common.overview.report import (
    Overview,
    Slots,
    longest_wait_first,
    section_of,
    soonest_end_first,
)
from admission.cli.common.overview.sweeps import group_sweeps, name_of
from admission.cli.terminal import age, text

_GAP = 2
_INDENT = 4
_LINES_PER_HEADING = 2
_RECENT_REFUSAL_SECONDS = 86400
# From the longest that a row's last column usually is: "6d23h  renews in 3d23h".
_DETAILS = 24


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int | None = None
    """With one, long sections are cut so that the whole fits."""
    bars: bool = True
    sweeps: bool = False
    """Whether like jobs share a row."""

    @property
    def bar_width(self) -> int:
        return 0 if not self.bars else 16 if self.width >= 100 else 6


@dataclass(frozen=True)
class _Section:
    title: str
    colour: str
    entries: Sequence[Entry]
    heading: str
    detail: Callable[[Sequence[Entry], datetime, int], Text]
    numbered: bool = False


@dataclass(frozen=True)
class _Row:
    name: Text
    asked: Text
    detail: Text
    remarks: Sequence[Text] = ()
    jobs: int = 1


def canvas_of(console: Console, height: int | None = None, *, sweeps: bool = False) -> Canvas:
    return Canvas(console.width, height, console.is_terminal and not console.options.ascii_only, sweeps)


def render(overview: Overview, canvas: Canvas) -> RenderableType:
    sections = [section for section in _sections(overview) if section.entries]
    head = _slots(overview.slots, overview.at, canvas) if overview.slots or overview.regions is None else []
    head += [*_regions(overview, canvas), *(text(note, "yellow") for note in overview.notes)]
    if overview.stale:
        head.insert(0, text(overview.stale, "bold red"))
    if not sections:
        return Group(*head, Text(), text(_nothing(overview), "dim"))

    tables = [list(_rows(section, overview, canvas)) for section in sections]
    foot = _estimates(sections)
    if canvas.height:
        head, foot = [_fit(line, canvas.width) for line in head], foot[: canvas.height // 6]
        room = canvas.height - len(head) - len(foot) - _LINES_PER_HEADING * len(sections)
        wants = [sum(1 + len(row.remarks) for row in table) for table in tables]
        tables = list(map(_cut, tables, share_out(room, wants)))
    for section, table in zip(sections, tables, strict=True):
        title = Text(f"{section.title} ({len(section.entries)})", f"bold {section.colour}")
        table.insert(0, _Row(title, Text("ASKED FOR", "dim"), Text(section.heading, "dim")))

    # One set of widths for all sections, so that they read as one table.
    everything = [row for table in tables for row in table]
    names, asked = max(row.name.cell_len for row in everything), max(row.asked.cell_len for row in everything)
    room = canvas.width - 2 * _GAP - _DETAILS - canvas.bar_width
    names = max(1, min(names, room - min(asked, room // 3)))
    asked = max(1, min(asked, room - names))
    parts: list[RenderableType] = [*head]
    for table in tables:
        parts.append(Text())
        for row in table:
            parts += _lines(row, names, asked, canvas)
    return Group(*parts, *(_fit(line, canvas.width) if canvas.height else line for line in foot))


def share_out(room: int, wants: Sequence[int]) -> list[int]:
    """Equal shares of at least one, with what the modest leave going to the rest."""
    shares = list(wants)
    for served, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], max(1, room // (len(wants) - served)))
        room -= shares[index]
    return shares


def _sections(overview: Overview) -> list[_Section]:
    def others(section: str) -> list[Entry]:
        return [entry for entry in overview.others if section_of(entry) == section]

    running = soonest_end_first([*overview.running, *others("running")], overview.at)
    queued = longest_wait_first([*overview.provisioning, *others("provisioning")], overview.at)
    held_up = [*overview.held_up, *others("held_up")]
    idle = soonest_end_first((entry for entry in held_up if entry.phase in WITH_NODES), overview.at)
    return [
        _Section("Running", "green", running, "NODES' LIFE LEFT", rows.life),
        _Section("Not training", "red", idle, "NODES' LIFE LEFT", rows.life),
        _Section("Provisioning", "cyan", queued, "WAITED", rows.wait),
        _Section("In line", "magenta", overview.line, "WAITED", rows.place, numbered=True),
        _Section("Held up", "yellow", [e for e in held_up if e.phase not in WITH_NODES], "WAITED", rows.wait),
        _Section("Sent to a worker", "blue", overview.dispatched, "FOR", rows.state),
    ]


def _rows(section: _Section, overview: Overview, canvas: Canvas) -> Iterator[_Row]:
    digits = len(str(max(entry.position or 0 for entry in section.entries)))
    for sweep in group_sweeps(section.entries) if canvas.sweeps else ([entry] for entry in section.entries):
        first = sweep[0]
        name = name_of(sweep) if overview.namespace else f"{first.namespace} {name_of(sweep)}"
        position = f"{first.position:>{digits}} " if section.numbered else ""
        yield _Row(
            Text.assemble("  ", (position, section.colour), text(name)),
            text(": ".join(filter(None, (first.region and f"in {first.region}", first.asked)))),
            section.detail(sweep, overview.at, canvas.bar_width),
            # A running job whose renewal is in line has had its remarks.
            () if section.numbered and first.phase != Phase.WAITING else rows.remarks(first),
            len(sweep),
        )


def _cut(table: list[_Row], room: int) -> list[_Row]:
    """Remarks go before any row does."""
    if len(table) > room:
        more = sum(row.jobs for row in table[room - 1 :])
        table = [*table[: room - 1], _Row(Text(f"  and {more} more", "dim"), Text(), Text())]
    kept, spare = [], room - len(table)
    for row in table:
        kept.append(_Row(row.name, row.asked, row.detail, row.remarks[:spare]))
        spare -= len(kept[-1].remarks)
    return kept


def _lines(row: _Row, names: int, asked: int, canvas: Canvas) -> Iterator[RenderableType]:
    cells = (_fit(row.name, names, pad=True), _fit(row.asked, asked, pad=True), row.detail)
    yield _fit(Text(" " * _GAP).join(cells), canvas.width)
    for remark in row.remarks:
        shown = _fit(remark, canvas.width - _INDENT) if canvas.height else remark
        yield Columns().add_row(" " * (_INDENT - _GAP), shown)


def _fit(line: Text, width: int, *, pad: bool = False) -> Text:
    fitted = line.copy()
    fitted.truncate(max(1, width), overflow="ellipsis", pad=pad)
    return fitted


def _nothing(overview: Overview) -> str:
    where = f"namespace {overview.namespace}" if overview.namespace else "any namespace"
    if overview.ending_within_seconds is not None:
        return f"No job in {where} has nodes that end within {span(overview.ending_within_seconds)}."
    return f"No job in {where} holds or waits for capacity."


def _estimates(sections: Sequence[_Section]) -> list[Text]:
    """Once for each sort of request that a job here waits for."""
    lines = {
        f"  {', '.join(filter(None, (entry.region, each.subject)))}: {each.brief} ({each.basis})"
        for section in sections
        for entry in section.entries
        if (each := entry.estimate)
    }
    return (
        [Text(), Text("Recent waits in Google's queue", "bold"), *map(text, sorted(lines))] if lines else []
    )


def _regions(overview: Overview, canvas: Canvas) -> Iterator[Text]:
    for region in overview.regions or ():
        lines = (
            [text(region.problem, "yellow")] if region.problem else _slots(region.slots, overview.at, canvas)
        )
        lines += [text(region.stale, "bold red")] if region.stale else []
        yield from (Text.assemble(text(f"{region.name}: ", "bold"), line) for line in lines)


def _slots(slots: Slots | None, now: datetime, canvas: Canvas) -> list[Text]:
    if slots is None:
        return [Text("Slots: the ResizeRequestQuota shows no count yet, or you may not read it.", "dim")]
    used = slots.ours + slots.others
    full = used >= slots.effective_limit
    line = Text.assemble(("Slots  ", "bold"))
    line += rows.bar(
        1 if full else used / slots.effective_limit, "yellow" if full else "cyan", canvas.bar_width
    )
    line.append(f"{used} of {slots.effective_limit} in use")
    if slots.others:
        line.append(f" ({slots.others} by others)")
    line.append(f", {counted(slots.waiting, 'job')} in line")
    lines = [line]
    if slots.limit == 0:
        lines.append(Text("The limit is 0, so nothing new is asked of Google, not even a renewal.", "yellow"))
    elif slots.effective_limit < slots.limit:
        lines.append(Text(f"The limit is {slots.limit}, less headroom or what Google refused.", "dim"))
    if slots.paused_until:
        lines.append(
            Text(f"Google refused a request: no grants until {moment(slots.paused_until)}.", "yellow")
        )
    elif slots.refused_at and (now - slots.refused_at).total_seconds() < _RECENT_REFUSAL_SECONDS:
        lines.append(
            Text(f"Google last refused a request for this quota {age(slots.refused_at, now)} ago.", "yellow")
        )
    return lines
