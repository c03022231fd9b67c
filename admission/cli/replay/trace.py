"""`--waits FILE`: a CSV, as programs write it and as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from admission.api.text import quoted
from admission.cli.common.manifests.files import UnreadableError, read_text
from admission.cli.replay.numbers import read_number, readings
from admission.errors import InputError
from admission.simulation.waits import Row

MAX_LINES = 200_000
MAX_SECONDS = 10**10
_COLUMNS = ("offset_seconds", "wait_seconds", "nodes")
_SEPARATORS = "\t;|, "  # If a header has several, the earlier separates and the later is in a name.
_TITLE_LINES = 100
_SNIFFED = 500
_REMARK = re.compile(r"```|#+(\s|$)")


def read_trace(path: Path) -> list[Row]:
    try:
        return _rows(read_text(path))
    except UnreadableError as error:
        raise InputError(f"{path}{f', line {error.line}' if error.line else ''}: {error}") from error


def _rows(text: str) -> list[Row]:
    if text.count("\n") > MAX_LINES:
        raise UnreadableError(f"It has more than the limit of {MAX_LINES:,} lines. Keep fewer waits.")
    header_line, separator, header = _find_header(text)
    columns = {name: header.index(_key(name)) for name in _COLUMNS if _key(name) in header}
    if repeated := [name for name in columns if header.count(_key(name)) > 1]:
        raise UnreadableError(f"Two columns are named {repeated[0]}. Remove one.", header_line)
    records = [
        (line, _select(cells, columns, len(header), line))
        for line, cells in _records(text, separator, after=header_line)
        if list(map(_key, cells)) != header  # Files joined with `cat` repeat it.
    ]
    if not records:
        raise UnreadableError("There are no waits below the header. Add at least one row.", header_line)
    return [_row(cells, separator, line) for line, cells in records]


def _find_header(text: str) -> tuple[int, str, list[str]]:
    """Its line, its separator and its names. Whatever stands above it is a title."""
    wanted, sniffer = set(map(_key, _COLUMNS[:2])), csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    for line, content in enumerate(islice(io.StringIO(text), _TITLE_LINES), 1):
        with suppress(csv.Error):  # A title may have no separator.
            separator = sniffer.sniff(content[:_SNIFFED], _SEPARATORS).delimiter
            cells = next(csv.reader([content], delimiter=separator, skipinitialspace=True))
            if wanted <= set(header := list(map(_key, cells))):
                return line, separator, header
    for line, content in enumerate(islice(io.StringIO(text), _TITLE_LINES), 1):
        if all(name in _key(content) for name in wanted):
            raise UnreadableError(
                "This header's separator is unclear. Give its columns names without quotes or punctuation, "
                "as in offset_seconds,wait_seconds,note.",
                line,
            )
    first = text.lstrip().partition("\n")[0]
    found = f"It begins with {quoted(first)}." if first else "It is empty."
    raise UnreadableError(
        f"No header names the columns offset_seconds and wait_seconds. {found} "
        "Begin it with offset_seconds,wait_seconds."
    )


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _records(text: str, separator: str, after: int) -> Iterator[tuple[int, list[str]]]:
    lines = islice(io.StringIO(text), after, None)
    # Strict, or a quote that is never closed would swallow the rows below it.
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), after + 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells) and not _is_remark(cells):
                yield line, cells
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError("This row is not CSV. Check that its quotes are closed.", line) from error


def _is_remark(cells: list[str]) -> bool:
    """A comment or a Markdown fence. A row with a number is never one, even if it begins with #."""
    return bool(_REMARK.match(cells[0])) and not any(map(readings, cells))


def _select(cells: list[str], columns: dict[str, int], width: int, line: int) -> dict[str, str]:
    if any(cells[width:]):
        raise UnreadableError(
            f"This row has {len(cells)} values, and the header has {width}. If a number has a comma, remove it.",
            line,
        )
    return {name: cells[index] if index < len(cells) else "" for name, index in columns.items()}


def _row(cells: dict[str, str], separator: str, line: int) -> Row:
    values = []
    for name, cell in cells.items():
        if not cell:
            raise UnreadableError(f"{name} is missing. Fill it in, or remove the row.", line)
        try:
            values.append(value := read_number(cell, separator))
            if name == "nodes" and not (value >= 1 and value.is_integer()):
                raise ValueError("Use a whole number from 1")
            if value < 0:
                raise ValueError("It cannot be negative")
            if value > MAX_SECONDS:
                raise ValueError(f"That is over the limit of {MAX_SECONDS:,}. Check that it is in seconds")
        except ValueError as error:
            hint = " If this is a comment, remove the line." if _REMARK.match(cell) else ""
            raise UnreadableError(f"{name} is {quoted(cell)}. {error}.{hint}", line) from error
    return Row(values[0], values[1], *map(int, values[2:]))
