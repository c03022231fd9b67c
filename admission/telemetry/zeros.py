"""Makes every counter of events begin at zero.

increase() cannot see the event that creates a series, and Google's Managed Prometheus drops it altogether.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeVar

from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector
from prometheus_client.samples import Sample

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
        self._zeros_due = {_series(sample): 0 for family in source.collect() for sample in family.samples}

    def collect(self) -> Iterator[Metric]:
        for family in self._source.collect():
            for index, sample in enumerate(family.samples):
                if due := self._zeros_due.get(series := _series(sample), ZERO_SCRAPES):
                    self._zeros_due[series] = due - 1
                    family.samples[index] = sample._replace(value=0)
            yield family


def _series(sample: Sample) -> tuple[str, ...]:
    return sample.name, *sample.labels.values()
