"""Draws the demo: the live status view on a terminal, and lines of progress in a pipe."""

import io
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from admission.cli.common.overview.render import Canvas, canvas_of, render
from admission.cli.common.overview.report import Overview
from admission.cli.demo.outcome import Outcome
from admission.cli.terminal import show, text
from admission.errors import UserError

_SECONDS_BETWEEN_LINES = 2
_PICTURE = Canvas(width=100, height=26)
_TITLES = {"quota": "Within the quota", "handover": "On to fresh nodes", "repair": "Through a lost node"}


class DemoView:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.busiest: tuple[str, Overview] | None = None
        self._live = Live(console=console, auto_refresh=False, transient=True)
        self._caption = ""
        self._last_line = ""
        self._quiet_until = 0.0

    def step(self, line: str, style: str = "dim") -> None:
        if line != self._last_line:
            show(self.console, text(line, style))
        self._last_line = line

    def narrate(self, caption: str) -> None:
        self._caption = caption
        if not self.console.is_interactive:
            self.step(caption, "")

    @contextmanager
    def live(self) -> Iterator[None]:
        if self.console.is_interactive:
            with self._live:
                yield
        else:
            yield

    def update(self, overview: Overview) -> None:
        if self.busiest is None or _bustle(overview) > _bustle(self.busiest[1]):
            self.busiest = self._caption, overview
        if self.console.is_interactive:
            canvas = canvas_of(self.console, self.console.height - 6)
            self._live.update(_frame(self._caption, overview, canvas), refresh=True)
        elif time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_LINES
            queued = sum(entry.queued_requests for entry in overview.entries())
            self.step(
                f"  {len(overview.line)} in line, {queued} in Google's queue, {len(overview.running)} running"
            )


def _bustle(overview: Overview) -> int:
    return len(overview.line) * len(overview.provisioning) * len(overview.running)


def _frame(caption: str, overview: Overview, canvas: Canvas) -> RenderableType:
    return Group(Text(), text(caption, "bold"), Text(), render(overview, canvas))


def show_outcome(console: Console, outcome: Outcome) -> None:
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "left"):
        table.add_column(justify=justify)
    for act, counts in outcome.acts.items():
        table.add_row()
        table.add_row(Text(_TITLES[act], "bold"))
        for count in counts.values():
            right = count.counted == count.expected
            verdict = Text("ok", "green") if right else Text(f"should be {count.expected}", "bold red")
            table.add_row(f"  {count.label}", str(count.counted), verdict)
    closing = "Counted from the cluster and the simulator's record. " + (
        "Next: flexkeeper sandbox" if outcome.ok else "Some are wrong: run it with --logs to see why."
    )
    show(console, Group(table, Text(), Text(closing)))


def save_picture(view: DemoView, path: Path) -> None:
    assert view.busiest is not None
    console = Console(file=io.StringIO(), record=True, width=_PICTURE.width, force_terminal=True)
    console.print(_frame(*view.busiest, _PICTURE))
    svg = console.export_svg(title="flexkeeper demo", unique_id="demo")
    # Rich would have the reader's browser fetch a font.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, Consolas, monospace")
    try:
        path.write_text(svg, encoding="utf-8")
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}. Give --picture another path.") from error
