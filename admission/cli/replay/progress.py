"""Progress on standard error: a bar on a terminal, and otherwise a line every few seconds."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

_LINE_SECONDS = 3


@contextmanager
def progress(console: Console, steps: int) -> Iterator[Callable[[], None]]:
    columns = TextColumn("Replaying: {task.percentage:.0f}%"), BarColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_interactive) as bar:
        task, last_line = bar.add_task("", total=steps), time.monotonic()

        def advance() -> None:
            nonlocal last_line
            bar.advance(task)
            if bar.disable and time.monotonic() - last_line >= _LINE_SECONDS:
                console.print(f"Replaying: {bar.tasks[0].percentage:.0f}%")
                last_line = time.monotonic()

        yield advance
