"""Counts single jobs' time, from which a query gives each one's goodput over any window."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from prometheus_client.metrics_core import Metric

from admission.accounting.holdings import Activity
from admission.api.text import plain
from admission.telemetry import catalogue
from admission.telemetry.entries import Entry
from admission.telemetry.labels import Labels


@dataclass(slots=True)
class _Clock:
    """A job may have several claims. It trains while one does and none is stopped."""

    until: float
    claims: int = 0
    running_claims: int = 0
    stopped_claims: int = 0
    billed_claims: int = 0
    running: float = 0
    stopped: float = 0
    billed_idle: float = 0

    @property
    def trains(self) -> bool:
        return bool(self.running_claims) and not self.stopped_claims

    @property
    def idles(self) -> bool:
        return bool(self.billed_claims) and not self.trains

    def advance(self, now: float) -> None:
        seconds, self.until = max(0, now - self.until), now
        self.running += seconds * self.trains
        self.stopped += seconds * bool(self.stopped_claims)
        self.billed_idle += seconds * self.idles


class JobTimes:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        # Both are oldest first, so a job that has series keeps them until it ends.
        self._clocks: dict[Labels, _Clock] = {}
        self._idle: dict[Labels, _Clock] = {}

    def job_changed(self, namespace: str, old: Entry | None, new: Entry | None) -> None:
        # The new first, so that the job keeps its clock and its place.
        for entry, sign in ((new, 1), (old, -1)):
            if entry and (entry.billed or entry.activity in (Activity.RUNNING, Activity.STOPPED)):
                self._count((namespace, plain(entry.job[0], 63), plain(entry.job[1], 253)), entry, sign)

    def collect(self) -> Iterator[Metric]:
        now = self._now().timestamp()
        oldest = dict(islice(self._clocks.items(), catalogue.TIMED_JOBS))
        others = ((job, clock) for job, clock in self._idle.items() if job not in oldest)
        shown = oldest | dict(islice(others, catalogue.TIMED_IDLE_JOBS))
        times: dict[Labels, float] = {}
        for clock in shown.values():
            clock.advance(now)
        for job, clock in oldest.items():
            times[*job, Activity.RUNNING.value] = clock.running
            times[*job, Activity.STOPPED.value] = clock.stopped
        yield catalogue.JOB_TIME.samples(times)
        yield catalogue.JOB_BILLED_IDLE.samples({job: clock.billed_idle for job, clock in shown.items()})

    def _count(self, job: Labels, entry: Entry, sign: int) -> None:
        now = self._now().timestamp()
        clock = self._clocks.setdefault(job, _Clock(now))
        clock.advance(now)
        clock.claims += sign
        clock.running_claims += sign * (entry.activity is Activity.RUNNING)
        clock.stopped_claims += sign * (entry.activity is Activity.STOPPED)
        clock.billed_claims += sign * bool(entry.billed)
        if clock.idles:
            self._idle[job] = clock
        else:
            self._idle.pop(job, None)
        if not clock.claims:
            del self._clocks[job]
