"""Makes every counter of events begin at zero.

increase() cannot see the event that creates a series, and Google's Managed Prometheus drops it altogether.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeVar

from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

T = TypeVar("T", Counter, Histogram)


def from_zero(metric: T, *values: Iterable[str]) -> T:
    """Creates the series for every combination of the values, which are given for each label."""
    for labels in product(*values):
        metric.labels(*labels)
    return metric


class ZeroFirst(Collector):
    """For labels that could not be known beforehand: a new series shows 0 once, and then its count."""

    def __init__(self, source: CollectorRegistry) -> None:
        self._source = source
        self._shown = {(s.name, *s.labels.values()) for family in source.collect() for s in family.samples}

    def collect(self) -> Iterator[Metric]:
        for family in self._source.collect():
            for index, sample in enumerate(family.samples):
                if (series := (sample.name, *sample.labels.values())) not in self._shown:
                    self._shown.add(series)
                    family.samples[index] = sample._replace(value=0)
            yield family
