"""The part of recorded usage that falls between two times, and what it cost."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from admission.accounting.cost import cost_of
from admission.accounting.totals import weighted_sum
from admission.api.record import Money, Period, RecordStatus
from admission.api.usage import Prices


def within(story: RecordStatus, since: datetime, until: datetime) -> list[Period]:
    """The story's periods, cut to the window and priced. A period's totals are spread evenly over it."""
    parts = []
    for period in story.periods:
        start, end = max(period.since, since), min(period.until, until)
        if end > start or since <= period.since == period.until < until:
            share = (end - start) / (period.until - period.since) if end > start else 1
            part = period.model_copy(update={"since": start, "until": end})
            if share < 1:
                part = part.model_copy(update=weighted_sum([(period, share)]).__dict__)
                part.jobs = period.jobs and round(period.jobs * share)
            part.cost = _money([(period.cost or _priced(period, story.prices), share)])
            parts.append(part)
    return parts


def summed(periods: list[Period]) -> Period:
    """Takes at least one, as `within` gives them."""
    return Period(
        **weighted_sum((period, 1) for period in periods).__dict__,
        since=min(period.since for period in periods),
        until=max(period.until for period in periods),
        jobs=sum(period.jobs or 0 for period in periods) or None,
        cost=_money((period.cost or {}, 1) for period in periods),
    )


def _priced(period: Period, prices: Prices | None) -> dict[str, Money]:
    cost: defaultdict[str, Money] = defaultdict(Money)
    for accelerator, seconds in (period.accelerator_seconds or {}).items():
        if prices and (price := cost_of(accelerator, 1, prices)) is not None:
            cost[prices.currency].spent += price * (seconds.running + seconds.overlap + seconds.idle)
            cost[prices.currency].wasted += price * (seconds.overlap + seconds.idle)
    return cost


def _money(terms: Iterable[tuple[dict[str, Money], float]]) -> dict[str, Money] | None:
    total: defaultdict[str, Money] = defaultdict(Money)
    for cost, weight in terms:
        for currency, money in cost.items():
            total[currency].spent += money.spent * weight
            total[currency].wasted += money.wasted * weight
    return dict(total) or None
