"""A job's totals at any time: those on its claim, plus what it has held since the claim was saved."""

from datetime import datetime

from admission.accounting.holdings import Activity, Use, activity_of, holdings_of
from admission.api.claim import ClaimStatus
from admission.api.times import stamp
from admission.api.usage import AcceleratorSeconds, Prices, Usage
from admission.api.workload import Workload


def usage_at(status: ClaimStatus, workload: Workload, now: datetime) -> Usage:
    # A job may have ended while no controller ran.
    finished = workload.condition("Finished")
    until = stamp(min(now, (finished and finished.last_transition_time) or now))
    last = status.usage or Usage(at=_last_change(status) or until)
    seconds = max(0, int((until - last.at).total_seconds()))
    totals = dict(last.accelerator_seconds or {})
    held, activity = holdings_of(status), activity_of(status)
    for accelerator in {accelerator for accelerator, _ in held}:
        so_far = totals.get(accelerator, AcceleratorSeconds())
        totals[accelerator] = AcceleratorSeconds(
            running=so_far.running + seconds * held[accelerator, Use.RUNNING],
            overlap=so_far.overlap + seconds * held[accelerator, Use.OVERLAP],
            idle=so_far.idle + seconds * held[accelerator, Use.IDLE],
        )
    return Usage(
        at=max(until, last.at),  # The next leader's clock may be behind.
        waiting_seconds=last.waiting_seconds + seconds * (activity is Activity.WAITING),
        running_seconds=last.running_seconds + seconds * (activity is Activity.RUNNING),
        stopped_seconds=last.stopped_seconds + seconds * (activity is Activity.STOPPED),
        accelerator_seconds=totals or None,
        prices=last.prices,
    )


def usage_to_save(
    recorded: ClaimStatus, status: ClaimStatus, workload: Workload, prices: Prices | None, now: datetime
) -> Usage:
    """Closes the period for which `recorded` held, as `status` is about to replace it."""
    usage = usage_at(recorded, workload, now)
    if prices:
        usage.prices = _relevant(prices, usage, status)
    return usage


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
