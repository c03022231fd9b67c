"""Estimates a wait from earlier ones.

A wait that was cancelled, or is still going on, is known only to be at least so long. Leaving those out
would make a stock-out look short just when it matters, so the Kaplan-Meier curve counts them for as long as
they lasted.
"""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from admission.api.base import Model

MIN_WAITS = 10
BOUND_MISSES = Fraction(1, 10)
"""The share of waits that are expected to outlast the upper bound."""


class Sample(NamedTuple):
    seconds: float
    finished: bool = True
    """False means at least this long."""


class Estimate(Model):
    waits: int
    """How many waits are behind it."""
    unfinished: int
    """How many of those were cancelled or are still going on."""
    median_seconds: int | None = None
    """Absent if over half of the waits may be longer than any that finished."""
    upper_bound_seconds: int | None = None
    """Nine waits in ten are no longer. Absent if too many of the longest have not finished."""
    longest_seconds: int


class Survival:
    """The Kaplan-Meier curve: the share of waits that are longer than each length."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        # At equal lengths an unfinished wait is the longer one.
        self.samples = sorted(samples, key=lambda sample: (sample.seconds, not sample.finished))
        self._lengths: list[float] = []
        self._shares = [Fraction(1)]
        for index, sample in enumerate(self.samples):
            if sample.finished:
                waiting = len(self.samples) - index
                self._lengths.append(sample.seconds)
                self._shares.append(self._shares[-1] * Fraction(waiting - 1, waiting))

    def share_longer_than(self, seconds: float) -> Fraction:
        return self._shares[bisect_right(self._lengths, seconds)]

    def length_outlasted_by(self, share: Fraction) -> float | None:
        """The shortest length that less than this share of waits exceed, if the curve falls that far."""
        steps = zip(self._lengths, self._shares[1:], strict=True)
        return next((length for length, longer in steps if longer < share), None)

    def likely_length(self, sample: Sample) -> float:
        """An unfinished wait is given the median of those that outlasted it, or else the longest known."""
        if sample.finished:
            return sample.seconds
        median = self.length_outlasted_by(self.share_longer_than(sample.seconds) / 2)
        return self.samples[-1].seconds if median is None else median

    def estimate(self) -> Estimate | None:
        if len(self.samples) < MIN_WAITS:
            return None
        median, bound = map(self.length_outlasted_by, (Fraction(1, 2), BOUND_MISSES))
        return Estimate(
            waits=len(self.samples),
            unfinished=len(self.samples) - len(self._lengths),
            median_seconds=None if median is None else round(median),
            upper_bound_seconds=None if bound is None else round(bound),
            longest_seconds=round(self.samples[-1].seconds),
        )
