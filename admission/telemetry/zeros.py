"""Makes every counter of events begin at zero.

increase() cannot see the event that creates a series, and Google's Managed Prometheus drops it altogether.
"""

import collections
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeVar

from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

T = TypeVar("T", Counter, Histogram)

# One for Managed Prometheus to drop, and one for it to keep.
ZERO_SCRAPES = 2


def from_zero(metric: T, *values: Iterable[str]) -> T:
    """Creates the series for every combination of the values, which are given for each label."""
    for labels in product(*values):
        metric.labels(*labels)
    return metric


class ZeroFirst(Collector):
    """For labels that could not be known beforehand: a new series shows 0 at first, and then its count."""

    def __init__(self, source: CollectorRegistry) -> None:
        self._source = source
        self._known = {family.name: len(family.samples) for family in source.collect()}
        self._zeros_shown: collections.Counter[tuple[str, ...]] = collections.Counter()

    def collect(self) -> Iterator[Metric]:
        for family in self._source.collect():
            # A family lists its series in the order of their making, so the new ones come last.
            for index in range(self._known[family.name], len(family.samples)):
                sample = family.samples[index]
                series = sample.name, *sample.labels.values()
                if self._zeros_shown[series] < ZERO_SCRAPES:
                    self._zeros_shown[series] += 1
                    family.samples[index] = sample._replace(value=0)
            yield family
