"""What became of a job's time. Goodput is the share of it that made lasting progress."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from admission.simulation.scenario import JobSpec


class Activity(StrEnum):
    TRAINING = "Training"
    RESTARTING = "Restarting"
    LOST = "Lost"
    """Training that no checkpoint kept."""
    STOPPED = "Stopped"


class Span(NamedTuple):
    start: int
    end: int
    activity: Activity


class Renewal(NamedTuple):
    at: int
    late: bool
    """The job had to give up its nodes before their successor had come."""


@dataclass
class Wait:
    start: int
    nodes: int
    end: int | None = None
    provisioned: bool = False


@dataclass
class Timeline:
    """All times are seconds of simulated time. The clock of goodput starts when the job first does."""

    job: JobSpec
    submitted: int = 0
    started: int | None = None
    ended: int = 0
    spans: list[Span] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)
    renewals: list[Renewal] = field(default_factory=list)
    billed_node_seconds: int = 0
    rejection: str | None = None
    failed: bool = False
    """It has used up its retries."""
    _running_since: int | None = None

    def run(self, at: int) -> None:
        """All of its pods are running."""
        if self._running_since is None:
            self._running_since = at
        if self.started is None:
            self.started = at

    def halt(self, at: int, *, saved: bool) -> None:
        since, self._running_since = self._running_since, None
        if since is None:
            return
        training = min(at, since + self.job.restart_seconds)
        kept = at if saved else at - (at - training) % self.job.checkpoint_seconds
        self._add(self.spans[-1].end if self.spans else since, since, Activity.STOPPED)
        self._add(since, training, Activity.RESTARTING)
        self._add(training, kept, Activity.TRAINING)
        self._add(kept, at, Activity.LOST)

    def close(self, at: int) -> None:
        self.halt(at, saved=True)
        self._add(self.spans[-1].end if self.spans else self.origin, at, Activity.STOPPED)
        self.ended = at

    @property
    def origin(self) -> int:
        return self.submitted if self.started is None else self.started

    def seconds(self, activity: Activity) -> int:
        return sum(span.end - span.start for span in self.spans if span.activity is activity)

    def share(self, activity: Activity) -> float:
        return self.seconds(activity) / (self.ended - self.origin)

    @property
    def goodput(self) -> float:
        return self.share(Activity.TRAINING)

    @property
    def wasted_node_seconds(self) -> int:
        return self.billed_node_seconds - self.job.nodes * self.seconds(Activity.TRAINING)

    def _add(self, start: int, end: int, activity: Activity) -> None:
        if end > start:
            self.spans.append(Span(start, end, activity))
