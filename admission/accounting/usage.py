"""A job's totals at any time: those on its claim, plus what it has held since the claim was saved."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from admission.accounting.holdings import Activity, activity_of, holdings_of
from admission.accounting.totals import per_second, weighted_sum
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.times import stamp
from admission.api.usage import Prices, Totals, Usage
from admission.api.workload import Workload

Change = tuple[datetime, Totals]
"""A time, and what each second adds from then on."""


def usage_at(status: ClaimStatus, workload: Workload | None, now: datetime) -> Usage:
    return _advanced(status, (), _end(workload, now))


def usage_to_save(
    recorded: ClaimStatus, status: ClaimStatus, workload: Workload, prices: Prices | None, now: datetime
) -> Usage:
    """Closes the period for which `recorded` held, as `status` is about to replace it."""
    if status.usage and not recorded.usage:
        recorded = status  # It has just been passed on.
    usage = _advanced(recorded, _changes(recorded, status), _end(workload, now))
    if prices:
        usage.prices = _relevant(prices, usage, status)
    return usage


def passed_on(earlier: CapacityClaim, now: datetime) -> Usage:
    """The totals with which an elastic job's next claim begins. Its pods outlive the earlier Workload."""
    usage = usage_at(earlier.status, None, now)
    usage.first_claim = usage.first_claim or earlier.metadata.name
    return usage


def activity_since(status: ClaimStatus) -> datetime | None:
    """When, by its pods, the job began to train or to lose time to its present cause."""
    activity = activity_of(status)
    if activity is Activity.STOPPED and status.stall:
        return status.stall.since
    return status.training_since if activity is Activity.RUNNING else None


def _end(workload: Workload | None, now: datetime) -> datetime:
    # A job may have ended while no controller ran.
    finished = workload.condition("Finished") if workload else None
    return stamp(min(now, (finished and finished.last_transition_time) or now))


def _changes(recorded: ClaimStatus, status: ClaimStatus) -> Iterator[Change]:
    """What the pods show to have happened between two saves, which matters after an outage."""
    if status.started_at and not recorded.started_at:
        yield status.started_at, per_second(recorded, Activity.RUNNING)
    since, earlier = activity_since(status), activity_since(recorded)
    if since and (earlier is None or since > earlier):
        yield since, per_second(status)


def _advanced(status: ClaimStatus, changes: Iterable[Change], until: datetime) -> Usage:
    last = status.usage or Usage(at=_last_change(status) or until)
    until = max(until, last.at)  # The next leader's clock may be behind.
    terms: list[tuple[Totals, float]] = [(last, 1)]
    if until > last.at:
        since, rate = last.at, per_second(status)
        for at, next_rate in (*changes, (until, rate)):
            end = min(max(at, since), until)
            terms.append((rate, (end - since).total_seconds()))
            since, rate = end, next_rate
    return Usage(**weighted_sum(terms).__dict__, at=until, prices=last.prices, first_claim=last.first_claim)


def has_old_prices(status: ClaimStatus, prices: Prices | None) -> bool:
    """Only a job that is being billed is worth a write, or a new price would rewrite every waiting claim."""
    if prices is None or not holdings_of(status):
        return False
    return status.usage is None or status.usage.prices != _relevant(prices, status.usage, status)


def _relevant(prices: Prices, usage: Usage, status: ClaimStatus) -> Prices:
    used = {*(usage.accelerator_seconds or ()), *(request.accelerator for request in status.requests())}
    relevant = {name: price for name, price in prices.per_accelerator_hour.items() if name in used}
    return Prices(currency=prices.currency, per_accelerator_hour=relevant)


def _last_change(status: ClaimStatus) -> datetime | None:
    """For a claim that an earlier release saved: the time since which it is known to have stood as it does."""
    stopping = status.handover.stopping_since if status.handover else None
    times = (status.waiting_since, stopping, *(request.provisioned_at for request in status.requests()))
    return max(filter(None, times), default=None)
