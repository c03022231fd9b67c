"""Text in columns that breaks no word and no command, so that labels and commands can be copied.

What does not fit runs past the edge, where the terminal folds it without adding a line break.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

_GAP = "  "
_LAST_COLUMN = 24
"""The most that the other columns give up for a long word in the last."""
_ARGUMENT = r"(?:'[^']*'|\S)+"
# Ours have at most one argument, before their options. The others run to the end of their clause.
_OURS = r"flexkeeper [a-z]+(?: [^\s-]\S*(?= -))?(?:(?<![.,]) --?[a-zA-Z]\S*(?:(?<![.,]) [^\s-]\S*)?)*"
_OTHERS = rf"(?:kubectl|gcloud|helm)(?:(?<![.,]) {_ARGUMENT})+"
_WORD = re.compile(rf"(?:{_OTHERS}|{_OURS}|\S)+")


class Columns:
    def __init__(self, *heads: str, style: str = "dim") -> None:
        self._rows: list[list[Text]] = [[Text(head, style) for head in heads]] if heads else []

    def add_row(self, *cells: Text | str) -> "Columns":
        self._rows.append([cell if isinstance(cell, Text) else Text(cell) for cell in cells])
        return self

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = self._widths(options.max_width)
        for row in self._rows:
            wrapped = [_wrap(cell, width) for cell, width in zip(row, widths, strict=False)]
            for parts in zip_longest(*wrapped, fillvalue=Text()):
                line = Text(_GAP).join(
                    Text.assemble(part, " " * (width - part.cell_len))
                    for part, width in zip(parts, widths, strict=False)
                )
                line.rstrip()
                yield from line.render(console)
                yield Segment.line()

    def _widths(self, room: int) -> list[int]:
        """The widest columns give way first, each down to its longest word."""
        columns = list(zip_longest(*self._rows, fillvalue=Text()))
        widths = [min(room, max(cell.cell_len for cell in column)) for column in columns]
        least = [
            max((cell_len(word) for cell in column for word in _WORD.findall(cell.plain)), default=0)
            for column in columns
        ]
        least[-1:] = [min(each, _LAST_COLUMN) for each in least[-1:]]
        widths[:-1] = map(max, widths[:-1], least)
        while sum(widths) + len(_GAP) * (len(widths) - 1) > room:
            loose = [index for index, width in enumerate(widths) if width > least[index] > 0]
            if not loose:
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
        return widths


def _wrap(cell: Text, width: int) -> Iterator[Text]:
    for paragraph in cell.split("\n", allow_blank=True):
        start, breaks = 0, []
        for index, word in enumerate(_WORD.finditer(paragraph.plain) if paragraph.cell_len > width else ()):
            if index and cell_len(paragraph.plain[start : word.end()]) > width:
                breaks.append(start := word.start())
        for line in paragraph.divide(breaks):
            line.rstrip()
            yield line
