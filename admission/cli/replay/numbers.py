"""Numbers with either decimal mark, and with or without thousands separators."""

import re
from collections.abc import Iterable

_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?=\{mark}?\d)(\d*|[1-9]\d{{0,2}}([{other} '\u2019\u00a0\u202f]\d{{3}})+)(\{mark}\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


class NumberFormat:
    """Whether 3.600 is an hour or a few seconds is settled by the file's other numbers, and never guessed."""

    def __init__(self, cells: Iterable[str], separator: str) -> None:
        readings = (_readings(cell) for cell in cells if not cell.isdecimal())
        self._marks = {mark for each in readings if len(each) == 1 for mark in each}
        if not self._marks and separator == ",":
            self._marks = {"."}  # Where the comma is the decimal mark, CSV has another separator.

    def read(self, cell: str) -> float:
        readings = _readings(cell)
        if not readings:
            raise ValueError("Write a plain number, such as 3600")
        values = set(readings.values())
        if len(values) > 1 and len(self._marks) == 1:
            values = {readings[mark] for mark in self._marks}
        if len(values) > 1:
            raise ValueError(
                f"That may mean {min(values):g} or {max(values):g}. Save it as a whole number, with no separator"
            )
        return values.pop()


def _readings(cell: str) -> dict[str, float]:
    """What it would mean under each decimal mark."""
    if cell.isdecimal():
        return dict.fromkeys(_SPELLINGS, float(cell))
    return {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(",", "."))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(cell)
    }
