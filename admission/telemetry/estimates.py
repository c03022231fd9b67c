"""The estimates of how long a new request would wait."""

import math
from collections.abc import Iterator
from datetime import datetime

from prometheus_client.metrics_core import Metric

from admission.forecast.history import History
from admission.telemetry import catalogue


def wait_estimates(history: History, now: datetime) -> Iterator[Metric]:
    # The accelerator is GKE's word and not a job author's, and the history is bounded, so the labels are few.
    curves = history.curves(now)
    yield catalogue.WAIT_ESTIMATE.samples(
        {
            (*wait_class, statistic): math.inf if seconds is None else seconds
            for wait_class, curve in curves.items()
            if (estimate := curve.estimate())
            for statistic, seconds in (
                ("median", estimate.median_seconds),
                ("upper_bound", estimate.upper_bound_seconds),
            )
        }
    )
    yield catalogue.WAITS_RECORDED.samples({key: len(curve.samples) for key, curve in curves.items()})
