"""Where the jobs' time and accelerators go while this replica leads, and what that costs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from prometheus_client.metrics_core import Metric

from admission.accounting.cost import cost_of
from admission.api.usage import Prices
from admission.telemetry import catalogue
from admission.telemetry.entries import Entry
from admission.telemetry.job_times import JobTimes
from admission.telemetry.labels import Labellers, Labels
from admission.telemetry.tally import Tally


class Spending:
    def __init__(
        self, label: Labellers, prices_of: Callable[[str], Prices | None], now: Callable[[], datetime]
    ) -> None:
        """`prices_of` takes the name of an AdmissionCheck."""
        self._label = label
        self._prices_of = prices_of
        self._jobs = Tally(now)
        self._lost = Tally(now)
        self._times = JobTimes(now)
        self._accelerators = Tally(now)
        self._beyond_quota: Counter[Labels] = Counter()
        self._priced: dict[Labels, float] = {}
        self._cost: defaultdict[Labels, float] = defaultdict(float)

    def job_changed(self, namespace: str, old: Entry | None, new: Entry | None) -> None:
        self._times.job_changed(namespace, old, new)
        account = self._label.account
        for entry, sign in ((old, -1), (new, 1)):
            if entry is None or entry.activity is None:
                continue
            own = account(namespace, entry.accelerator)
            self._jobs.add((*own, entry.activity.value), sign)
            if entry.cause:
                self._lost.add((*own, entry.cause), sign)
            for accelerator, use, count in entry.billed:
                # The first two find the price, and the rest are the labels.
                key = entry.check, accelerator, *account(namespace, accelerator), use
                self._accelerators.add(key, sign * count)
            for accelerator, role, count in entry.beyond_quota:
                self._beyond_quota[*account(namespace, accelerator), role] += sign * count

    def collect(self) -> Iterator[Metric]:
        held: Counter[Labels] = Counter()
        used: defaultdict[Labels, float] = defaultdict(float)
        totals = self._accelerators.seconds()
        prices = {check: self._prices_of(check) for check in {key[0] for key in totals}}
        for key, seconds in totals.items():
            (check, accelerator), labels = key[:2], key[2:]
            held[labels] += self._accelerators.counts[key]
            used[labels] += seconds
            # Only the time since the last scrape gets today's price, so a new price moves no counter back.
            cost = cost_of(accelerator, seconds - self._priced.get(key, 0), prices[check])
            if cost is not None:
                self._cost[labels] += cost
        self._priced = totals
        yield catalogue.ACCELERATORS.samples(+held)
        yield catalogue.ACCELERATOR_SECONDS.samples(used)
        yield catalogue.COST.samples(self._cost)
        yield catalogue.JOB_SECONDS.samples(self._jobs.seconds())
        yield catalogue.LOST_SECONDS.samples(self._lost.seconds())
        yield catalogue.BEYOND_QUOTA.samples(+self._beyond_quota)
        yield from self._times.collect()
