"""How the jobs stand now. Each change moves one job between tallies, so a scrape walks no claims."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from itertools import islice

from prometheus_client.metrics_core import Metric
from sortedcontainers import SortedList

from admission.api.claim import CapacityClaim
from admission.api.names import CLAIM_REFUSED
from admission.api.phases import Phase, Reason
from admission.api.text import plain
from admission.api.workload import CheckState, Workload
from admission.telemetry import catalogue
from admission.telemetry.entries import NOT_DUE, READY, Entry, entry_of
from admission.telemetry.labels import Labellers, Labels, largest
from admission.telemetry.spending import Spending
from admission.telemetry.tally import Tally

_Key = tuple[str, str]
_IN_LINE = "in line"


class _Orders(defaultdict[str, "SortedList[tuple[float, _Key]]"]):
    """Jobs in the order of some figure of theirs, in groups."""

    def __init__(self) -> None:
        super().__init__(SortedList)

    def count(self, group: str, figure: float, key: _Key, sign: int) -> None:
        (self[group].add if sign > 0 else self[group].remove)((figure, key))

    def by_horizon(self, now: float) -> dict[Labels, float]:
        """For figures that are times."""
        return {
            (group, within): times.bisect_left((now + seconds, ("", "")))
            for group, times in self.items()
            for within, seconds in catalogue.HORIZONS.items()
        }


class JobGauges:
    def __init__(self, label: Labellers, spending: Spending, now: Callable[[], datetime]) -> None:
        self._spending = spending
        self._label = label
        self._now = now
        self._entries: dict[_Key, Entry] = {}
        self._others: set[_Key] = set()
        self._phases: Counter[Labels] = Counter({(phase.value,): 0 for phase in Phase})
        self._jobs: Counter[Labels] = Counter()
        self._waiting: Counter[Labels] = Counter()
        self._waiting_in: Counter[str] = Counter()
        self._due: Counter[Labels] = Counter()
        self._slices: Counter[Labels] = Counter()
        self._assembling: Counter[Labels] = Counter()
        self._lost: Counter[Labels] = Counter()
        self._refused: Counter[Labels] = Counter()
        self._blocked: Counter[Labels] = Counter()
        self._issues: Counter[Labels] = Counter()
        self._idle = Tally(now)
        self._waits_by_line = _Orders()
        self._blocks_by_reason = _Orders()
        self._requests_by_accelerator = _Orders()
        self._ends_by_accelerator = _Orders()
        self._risks_by_accelerator = _Orders()
        self._losses_by_repair = _Orders()

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        claim = new or old
        assert claim is not None
        entry = entry_of(new, self._label.accelerator, self._now()) if new else None
        self._put((claim.metadata.namespace, claim.metadata.name), entry)

    def workload_changed(self, old: Workload | None, new: Workload | None) -> None:
        """A claim that cannot be created is on record only in its Workload's check."""
        for workload, sign in ((old, -1), (new, 1)):
            if workload and _lacks_claim(workload):
                self._refused[self._label.namespace(workload.metadata.namespace), "claim"] += sign

    def set_others(self, entries: Mapping[_Key, Entry]) -> None:
        """All the jobs that have no claim."""
        for key in self._others | entries.keys():
            self._put(key, entries.get(key))
        self._others = set(entries)

    def collect(self) -> Iterator[Metric]:
        now = self._now().timestamp()
        in_line = self._waits_by_line[_IN_LINE]
        yield catalogue.LINE_OLDEST.sample(max(0, now - in_line[0][0]) if in_line else 0)
        yield catalogue.CLAIMS.samples(self._phases)
        yield catalogue.JOBS.samples(+self._jobs)
        yield catalogue.WAITING.samples(self._waiting)
        yield catalogue.REFUSED.samples(self._refused)
        yield catalogue.BLOCKED.samples(+self._blocked)
        yield catalogue.JOB_BLOCKED.samples(
            {
                (*job, reason): 1
                for reason, blocks in self._blocks_by_reason.items()
                for _, job, _ in self._first(blocks)
            }
        )
        yield catalogue.NAMESPACE_WAITING.samples(largest(self._waiting_in, catalogue.TOP_NAMESPACES))
        yield catalogue.JOB_WAIT.samples(
            {
                (*job, entry.reason): max(0, now - since)
                for since, job, entry in self._first(*self._waits_by_line.values())
            }
        )
        yield catalogue.REQUEST_OLDEST.samples(
            {
                (accelerator,): max(0, now - made[0][0]) if made else 0
                for accelerator, made in self._requests_by_accelerator.items()
            }
        )
        yield catalogue.JOB_TIME_LEFT.samples(
            {
                (*job, entry.successor): max(0, end - now)
                for end, job, entry in self._first(*self._ends_by_accelerator.values())
            }
        )
        yield catalogue.JOBS_EXPIRING.samples(self._ends_by_accelerator.by_horizon(now))
        yield catalogue.JOBS_AT_RISK.samples(self._risks_by_accelerator.by_horizon(now))
        yield catalogue.JOBS_DUE.samples(self._due)
        yield catalogue.LOST_NODES.samples(self._lost)
        # Each kind has its own places, so that repairs under way cannot hide a job from the alert.
        yield catalogue.JOB_LOST_NODES.samples(
            {
                (*job, repair): entry.lost_nodes
                for repair, losses in self._losses_by_repair.items()
                for _, job, entry in self._first(losses)
            }
        )
        yield catalogue.NODE_ISSUES.samples(self._issues)
        yield catalogue.IDLE.samples(self._idle.counts)
        yield catalogue.IDLE_SECONDS.samples(self._idle.seconds())
        yield catalogue.SLICES.samples(self._slices)
        yield catalogue.ASSEMBLING.samples(self._assembling)

    def _first(self, *orders: "SortedList[tuple[float, _Key]]") -> Iterator[tuple[float, Labels, Entry]]:
        """The first last, so that it wins where two claims are of one job and share a series."""
        for figure, key in reversed(list(islice(heapq.merge(*orders), catalogue.TOP_JOBS))):
            entry = self._entries[key]
            kind, name = entry.job
            yield figure, (key[0], plain(kind, 63), plain(name, 253), entry.accelerator), entry

    def _put(self, key: _Key, entry: Entry | None) -> None:
        if self._entries.get(key) == entry:
            return
        if before := self._entries.pop(key, None):
            self._count(key, before, -1)
        if entry:
            self._entries[key] = entry
            self._count(key, entry, 1)
        if any(each and each.check for each in (before, entry)):
            self._spending.job_changed(key[0], before, entry)

    def _count(self, key: _Key, entry: Entry, sign: int) -> None:
        if entry.phase:
            self._phases[entry.phase.value,] += sign
        if entry.activity:
            self._jobs[*self._label.account(key[0], entry.accelerator), entry.activity.value] += sign
        if entry.blocked:
            (reason, since), namespace = entry.blocked, self._label.namespace(key[0])
            self._blocked[namespace, reason] += sign
            self._blocks_by_reason.count(reason, since, key, sign)
            if reason == Reason.CREATE_FAILED:
                self._refused[namespace, "request"] += sign
        for cause in entry.issues:
            self._issues[entry.accelerator, cause] += sign
        if entry.waiting_since is not None:
            self._waiting[entry.accelerator, entry.reason] += sign
            self._waiting_in[key[0]] += sign
            if not self._waiting_in[key[0]]:
                del self._waiting_in[key[0]]
            self._waits_by_line.count(_IN_LINE if entry.in_line else "", entry.waiting_since, key, sign)
        if entry.requested_at is not None:
            self._requests_by_accelerator.count(entry.accelerator, entry.requested_at, key, sign)
        if entry.expires_at is not None:
            self._ends_by_accelerator.count(entry.accelerator, entry.expires_at, key, sign)
            if entry.successor != READY:
                self._risks_by_accelerator.count(entry.accelerator, entry.expires_at, key, sign)
            if entry.successor != NOT_DUE:
                self._due[entry.accelerator, entry.successor] += sign
        if entry.lost_nodes:
            self._lost[entry.accelerator, entry.repair] += sign * entry.lost_nodes
            self._losses_by_repair.count(entry.repair, -entry.lost_nodes, key, sign)
        for labels in entry.slices:
            self._slices[labels] += sign
        if entry.assembling:
            self._assembling[entry.accelerator,] += sign
        for accelerator, chips in entry.idle:
            self._idle.add((accelerator,), sign * chips)


def _lacks_claim(workload: Workload) -> bool:
    refused = any(
        entry.state is CheckState.PENDING and entry.message.startswith(CLAIM_REFUSED)
        for entry in workload.status.admission_checks
    )
    return refused and workload.holds_quota
