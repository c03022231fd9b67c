"""Reads a duration as people write it."""

import re

from admission.api.text import quoted

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        7 * 86400: "w wk wks week weeks",
    }.items()
    for spelling in spellings.split()
}
# A comma before three digits could as well part thousands.
_TERM = r"([0-9]*\.[0-9]+|[0-9]+(?:,[0-9]{1,2})?)\s*([a-z]+)"
_MAX_LENGTH = 64
_MAX_SECONDS = 366 * 86400


def seconds_in(typed: str) -> int:
    """From `12h`, `1h30m`, `1.5 days` or `2 days, 3 hours`. Raises a ValueError that names the remedy."""
    text = typed.strip().lower()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text):
        raise ValueError(f"{quoted(typed)} has no unit. Write {text}m, {text}h or {text}d.")
    valid = len(text) <= _MAX_LENGTH and re.fullmatch(rf"{_TERM}(,?\s*(and\s+)?{_TERM})*", text)
    terms = re.findall(_TERM, text) if valid else []
    if not terms or any(unit not in _UNITS for _, unit in terms):
        raise ValueError(f"{quoted(typed)} is not a duration. Write it like 90m, 12h, 1h30m or 2 days.")
    seconds = round(sum(float(amount.replace(",", ".")) * _UNITS[unit] for amount, unit in terms))
    if seconds > _MAX_SECONDS:
        raise ValueError(f"{quoted(typed)} is over a year. Flex-start nodes last at most 7d.")
    return seconds
