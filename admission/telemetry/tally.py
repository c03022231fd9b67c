"""Counts that also add up over time, as accelerators do to accelerator-seconds."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime

from admission.telemetry.labels import Labels


class Tally:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self.counts: Counter[Labels] = Counter()
        self._seconds: defaultdict[Labels, float] = defaultdict(float)
        self._until: dict[Labels, datetime] = {}

    def add(self, labels: Labels, count: int) -> None:
        now = self._now()
        elapsed = (now - self._until.get(labels, now)).total_seconds()
        self._seconds[labels] += max(0, self.counts[labels] * elapsed)
        self._until[labels] = now
        self.counts[labels] += count

    def seconds(self) -> dict[Labels, float]:
        for labels in +self.counts:
            self.add(labels, 0)
        return dict(self._seconds)
