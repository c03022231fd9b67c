"""Where the jobs' time and accelerators go while this replica leads, and what that costs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from prometheus_client.metrics_core import Metric

from admission.accounting.cost import cost_of
from admission.accounting.holdings import activity_of, holdings_of
from admission.api.claim import CapacityClaim
from admission.api.usage import Prices
from admission.telemetry import catalogue
from admission.telemetry.entries import accelerator_of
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
        self._accelerators = Tally(now)
        self._priced: dict[Labels, float] = {}
        self._cost: defaultdict[Labels, float] = defaultdict(float)

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        for claim, sign in ((old, -1), (new, 1)):
            if claim and (activity := activity_of(claim.status)):
                namespace, account = claim.metadata.namespace, self._label.account
                first = accelerator_of(claim.status, self._label.accelerator)
                self._jobs.add((*account(namespace, first), activity.value), sign)
                for (accelerator, use), count in holdings_of(claim.status).items():
                    # The first two find the price, and the rest are the labels.
                    key = claim.spec.admission_check, accelerator, *account(namespace, accelerator), use.value
                    self._accelerators.add(key, sign * count)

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
