"""A bounded history of waits, by accelerator and size, and of faults, by accelerator.

A wait that is going on is stored without a length, so the passing of time changes nothing that is stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import AwareDatetime, Field

from admission.api.base import Model
from admission.forecast.estimate import Estimate, Sample, Survival
from admission.forecast.faults import FaultCount

MAX_AGE = timedelta(days=28)
MAX_WAITS_PER_CLASS = 200
MAX_WAITS = 2000
MAX_ACCELERATORS = 100

_SIZES = ((1, "1"), (4, "2-4"), (16, "5-16"), (64, "17-64"))


class WaitClass(NamedTuple):
    """Requests that are expected to wait alike."""

    accelerator: str
    size: str

    @classmethod
    def of(cls, accelerator: str, pods: int) -> "WaitClass":
        return cls(accelerator, size_of(pods))


def size_of(pods: int) -> str:
    return next((name for most, name in _SIZES if pods <= most), "65+")


class Wait(Model):
    id: str
    """Tells one request from another."""
    accelerator: str
    pods: int
    since: AwareDatetime
    seconds: int | None = Field(None, ge=0, le=2**31)
    """Absent while it goes on."""
    finished: bool = False
    """Whether the nodes came."""

    @property
    def wait_class(self) -> WaitClass:
        return WaitClass.of(self.accelerator, self.pods)

    def ended(self, at: datetime, *, finished: bool) -> "Wait":
        return self.model_copy(update={"seconds": self._seconds_until(at), "finished": finished})

    def sample(self, now: datetime) -> Sample:
        return Sample(self._seconds_until(now) if self.seconds is None else self.seconds, self.finished)

    def _seconds_until(self, moment: datetime) -> int:
        return max(0, int((moment - self.since).total_seconds()))


class History:
    def __init__(self, waits: Iterable[Wait] = ()) -> None:
        self._waits = {wait.id: wait for wait in waits}
        self.faults: dict[str, FaultCount] = {}

    def __iter__(self) -> Iterator[Wait]:
        """Oldest first."""
        return iter(sorted(self._waits.values(), key=lambda wait: (wait.since, wait.id)))

    def record(self, wait: Wait) -> bool:
        """Add a wait, or the end of one that was going on. Returns whether that was news."""
        known = self._waits.get(wait.id)
        if known and (known.seconds is not None or known == wait):
            return False
        self._waits[wait.id] = wait
        if len(self._waits) > 2 * MAX_WAITS:
            self.trim()
        return True

    def count(self, faults: Mapping[str, FaultCount]) -> None:
        for accelerator, more in faults.items():
            self.faults[accelerator] = self.faults.pop(accelerator, FaultCount()).plus(more)
        for least_recent in list(self.faults)[:-MAX_ACCELERATORS]:
            del self.faults[least_recent]

    def trim(self) -> None:
        """Keep the newest of each class, so that a sweep of one sort of job does not push out the others.

        Age is counted from the newest wait and not from now, so an idle cluster's history stays as it is.
        """
        if self._waits:
            classes = self.recent(max(wait.since for wait in self._waits.values())).values()
            ranked = sorted((rank, wait.id) for waits in classes for rank, wait in enumerate(reversed(waits)))
            self._waits = {key: self._waits[key] for _, key in ranked[:MAX_WAITS]}

    def recent(self, now: datetime) -> dict[WaitClass, list[Wait]]:
        """The waits that estimates rest on, oldest first."""
        classes: dict[WaitClass, list[Wait]] = defaultdict(list)
        for wait in self:
            if now - wait.since <= MAX_AGE:
                classes[wait.wait_class].append(wait)
        return {wait_class: waits[-MAX_WAITS_PER_CLASS:] for wait_class, waits in classes.items()}

    def curves(self, now: datetime) -> dict[WaitClass, Survival]:
        return {
            wait_class: Survival(wait.sample(now) for wait in waits)
            for wait_class, waits in self.recent(now).items()
        }

    def estimates(self, now: datetime) -> dict[WaitClass, Estimate]:
        """For each class that has enough waits."""
        found = {wait_class: curve.estimate() for wait_class, curve in self.curves(now).items()}
        return {wait_class: estimate for wait_class, estimate in found.items() if estimate}
