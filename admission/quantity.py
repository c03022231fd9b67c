"""Kubernetes resource quantities, as exact numbers."""

import re
from fractions import Fraction
from functools import lru_cache

_SCALES: dict[str, Fraction] = {
    **{unit: Fraction(1000) ** power for power, unit in enumerate(["n", "u", "m", "", *"kMGTPE"], -3)},
    **{f"{unit}i": Fraction(1024) ** power for power, unit in enumerate("KMGTPE", 1)},
}
# Digits are bounded: 1e999999999 is short to type and slow to compute.
_QUANTITY = re.compile(
    r"([+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30}))(?:[eE]([+-]?\d{1,2})|([a-zA-Z]{0,2}))", re.ASCII
)


def parse_quantity(value: str | float) -> Fraction:
    """Read `500m`, `1.5Gi`, `2e3` or a plain number. Raises ValueError for anything else."""
    match = _QUANTITY.fullmatch(str(value).strip())
    if match is None or (match[3] or "") not in _SCALES:
        raise ValueError(f"{str(value)[:64]!r} is not a quantity such as 4, 500m or 16Gi")
    return _amount(*match.groups())


@lru_cache(maxsize=1024)
def _amount(number: str, exponent: str | None, unit: str) -> Fraction:
    return Fraction(number) * (Fraction(10) ** int(exponent) if exponent else _SCALES[unit])


def format_quantity(amount: Fraction) -> str:
    """Write an amount the way Kubernetes stores it: rounded up to a thousandth."""
    return str(amount.numerator) if amount.denominator == 1 else f"{-(-amount * 1000 // 1)}m"
