"""How the claims stand now. Each change moves one claim between tallies, so a scrape walks none of them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from prometheus_client.metrics_core import Metric
from sortedcontainers import SortedList

from admission.api.claim import Capacity, CapacityClaim, ClaimStatus, Phase, Reason, Request
from admission.api.text import plain
from admission.quantity import parse_quantity
from admission.telemetry import catalogue
from admission.telemetry.labels import LabelLimiter, largest, reason_label

Labels = tuple[str, ...]
_Key = tuple[str, str]

_WAITING = (Phase.WAITING, Phase.PROVISIONING, Phase.BACKING_OFF)
_ACCELERATOR_RESOURCES = ("nvidia.com/gpu", "nvidia.com/mig-", "amd.com/gpu", "google.com/tpu")
_NO_ACCELERATOR = "none"
_NOT_DUE = "not_due"


class _Entry(NamedTuple):
    """All that one claim adds to the tallies."""

    phase: Phase
    reason: str
    accelerator: str
    job: tuple[str, str]
    waiting_since: float | None
    expires_at: float | None
    successor: str
    slices: tuple[Labels, ...]
    assembling: bool
    idle: tuple[tuple[str, int], ...]


class ClaimGauges:
    def __init__(self, accelerator_label: LabelLimiter, now: Callable[[], datetime]) -> None:
        self._accelerator_label = accelerator_label
        self._now = now
        self._entries: dict[_Key, _Entry] = {}
        self._phases: Counter[Labels] = Counter({(phase.value,): 0 for phase in Phase})
        self._waiting: Counter[Labels] = Counter()
        self._waiting_in: Counter[str] = Counter()
        self._due: Counter[Labels] = Counter()
        self._slices: Counter[Labels] = Counter()
        self._assembling: Counter[Labels] = Counter()
        self._idle: Counter[Labels] = Counter()
        self._idle_seconds: defaultdict[Labels, float] = defaultdict(float)
        self._idle_until = now()
        self._waits_by_reason: defaultdict[str, SortedList[tuple[float, _Key]]] = defaultdict(SortedList)
        self._ends_by_accelerator: defaultdict[str, SortedList[tuple[float, _Key]]] = defaultdict(SortedList)

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        claim = new or old
        assert claim is not None
        key = claim.metadata.namespace, claim.metadata.name
        before, after = self._entries.get(key), self._entry_of(new) if new else None
        if before == after:
            return
        if before:
            self._count(key, self._entries.pop(key), -1)
        if after:
            self._entries[key] = after
            self._count(key, after, 1)

    def collect(self) -> Iterator[Metric]:
        now = self._now().timestamp()
        self._accrue_idle_time()
        in_line = self._waits_by_reason[Reason.WAITING_FOR_SLOT]
        yield catalogue.LINE_OLDEST.sample(max(0, now - in_line[0][0]) if in_line else 0)
        yield catalogue.CLAIMS.samples(self._phases)
        yield catalogue.WAITING.samples(self._waiting)
        yield catalogue.NAMESPACE_WAITING.samples(largest(self._waiting_in, catalogue.TOP_NAMESPACES))
        yield catalogue.JOB_WAIT.samples(
            {
                (*job, entry.reason): max(0, now - since)
                for since, job, entry in self._first(self._waits_by_reason)
            }
        )
        yield catalogue.JOB_TIME_LEFT.samples(
            {
                (*job, entry.successor): max(0, end - now)
                for end, job, entry in self._first(self._ends_by_accelerator)
            }
        )
        yield catalogue.JOBS_EXPIRING.samples(
            {
                (accelerator, within): ends.bisect_left((now + seconds, ("", "")))
                for accelerator, ends in self._ends_by_accelerator.items()
                for within, seconds in catalogue.HORIZONS.items()
            }
        )
        yield catalogue.JOBS_DUE.samples(self._due)
        yield catalogue.IDLE.samples(self._idle)
        yield catalogue.IDLE_SECONDS.samples(self._idle_seconds)
        yield catalogue.SLICES.samples(self._slices)
        yield catalogue.ASSEMBLING.samples(self._assembling)

    def _first(
        self, orders: defaultdict[str, SortedList[tuple[float, _Key]]]
    ) -> Iterator[tuple[float, Labels, _Entry]]:
        """The earliest last, so that it wins where two claims are of one job and share a series."""
        for time, key in reversed(list(islice(heapq.merge(*orders.values()), catalogue.TOP_JOBS))):
            entry = self._entries[key]
            kind, name = entry.job
            yield time, (key[0], plain(kind, 63), plain(name, 253), entry.accelerator), entry

    def _count(self, key: _Key, entry: _Entry, sign: int) -> None:
        self._phases[entry.phase.value,] += sign
        if entry.waiting_since is not None:
            self._waiting[entry.accelerator, entry.reason] += sign
            self._waiting_in[key[0]] += sign
            if not self._waiting_in[key[0]]:
                del self._waiting_in[key[0]]
            waits = self._waits_by_reason[entry.reason]
            (waits.add if sign > 0 else waits.remove)((entry.waiting_since, key))
        if entry.expires_at is not None:
            ends = self._ends_by_accelerator[entry.accelerator]
            (ends.add if sign > 0 else ends.remove)((entry.expires_at, key))
            if entry.successor != _NOT_DUE:
                self._due[entry.accelerator, entry.successor] += sign
        for labels in entry.slices:
            self._slices[labels] += sign
        if entry.assembling:
            self._assembling[entry.accelerator,] += sign
        if entry.idle:
            self._accrue_idle_time()
            for accelerator, chips in entry.idle:
                self._idle[accelerator,] += sign * chips

    def _accrue_idle_time(self) -> None:
        since, self._idle_until = self._idle_until, self._now()
        seconds = max(0, (self._idle_until - since).total_seconds())
        for labels, chips in self._idle.items():
            self._idle_seconds[labels] += chips * seconds

    def _entry_of(self, claim: CapacityClaim) -> _Entry:
        status, label = claim.status, self._accelerator_label
        job = claim.spec.job or claim.spec.workload
        since = status.waiting_since if status.phase in _WAITING else None
        slices: list[Labels] = []
        idle: list[tuple[str, int]] = []
        assembling = False
        for capacity in status.capacities():
            come = missing = False
            for request in capacity.requests:
                if request.topology:
                    slices.append((label(request.accelerator), _slice_state(request, capacity)))
                    come, missing = (
                        come or bool(request.provisioned_at),
                        missing or not request.provisioned_at,
                    )
                if capacity.held_until and request.provisioned_at and (chips := _chips_of(request)):
                    idle.append((label(request.accelerator), chips))
            assembling |= come and missing
        return _Entry(
            status.phase,
            reason_label(status.reason),
            accelerator_of(status, label),
            (job.kind, job.name),
            since.timestamp() if since else None,
            status.expires_at.timestamp() if status.expires_at else None,
            _successor_state(status),
            tuple(slices),
            assembling,
            tuple(idle),
        )


def accelerator_of(status: ClaimStatus, label: LabelLimiter) -> str:
    """A job is counted once, under the first accelerator that it needs."""
    requests = status.capacity.requests if status.capacity else ()
    if not requests:
        return _NO_ACCELERATOR
    return label(next((each.accelerator for each in requests if each.accelerator != "cpu"), "cpu"))


def _successor_state(status: ClaimStatus) -> str:
    if status.successor:
        return "ready" if status.successor.assembled else "awaited"
    if status.phase is Phase.RENEWING or status.reason == Reason.NODES_ENDING:
        return "none"
    return _NOT_DUE


def _slice_state(request: Request, capacity: Capacity) -> str:
    if request.lost:
        return "lost"
    if request.provisioned_at:
        return "held" if capacity.held_until or not capacity.assembled else "ready"
    return "requested" if request.name else "waiting"


def _chips_of(request: Request) -> int:
    try:
        amounts = (
            parse_quantity(amount)
            for name, amount in request.pod_requests.items()
            if name.startswith(_ACCELERATOR_RESOURCES)
        )
        return max(0, request.count * int(sum(amounts)))
    except ValueError:
        return 0  # Edited by hand. A listener that raised would stop the controller.
