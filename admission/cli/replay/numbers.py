"""A number with either decimal mark. One that could be read in two ways is refused."""

import re

_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?=\{mark}?\d)(\d*|[1-9]\d{{0,2}}([{other} '\u2019\u00a0\u202f]\d{{3}})+)(\{mark}\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def readings(cell: str) -> dict[str, float]:
    """What it would mean under each decimal mark. Empty if it is no number."""
    return {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(",", "."))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(cell)
    }


def read_number(cell: str, separator: str) -> float:
    if cell.isdecimal():
        return float(cell)
    found = readings(cell)
    if not found:
        raise ValueError("Write a plain number, such as 3600")
    if separator == "," and "." in found and "," not in cell:
        return found["."]  # As programs write CSV.
    least, most = min(found.values()), max(found.values())
    if least != most:
        raise ValueError(
            f"That may mean {least:g} or {most:g}, as its mark could be a decimal one or part the thousands. "
            "Save it as a whole number, with no separator"
        )
    return least
