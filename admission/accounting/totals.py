"""Arithmetic on totals of time and accelerators."""

from collections import defaultdict
from collections.abc import Iterable

from admission.accounting.holdings import Activity, activity_of, cause_of, holdings_of
from admission.api.claim import ClaimStatus
from admission.api.usage import AcceleratorSeconds, Totals


def per_second(status: ClaimStatus, activity: Activity | None = None) -> Totals:
    """What each second adds while the claim stands as it does, or as it would under another `activity`."""
    activity = activity or activity_of(status)
    cause = cause_of(status) if activity is Activity.STOPPED else None
    accelerators: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (accelerator, use), chips in holdings_of(status, activity).items():
        accelerators[accelerator][use.value] = chips
    return Totals(
        waiting_seconds=int(activity is Activity.WAITING),
        running_seconds=int(activity is Activity.RUNNING),
        stopped_seconds=int(activity is Activity.STOPPED),
        lost_seconds={cause: 1} if cause else None,
        accelerator_seconds={name: AcceleratorSeconds(**uses) for name, uses in accelerators.items()} or None,
    )


def weighted_sum(terms: Iterable[tuple[Totals, float]]) -> Totals:
    """The sum of each term times its weight, in whole seconds. A figure that would be negative is 0."""
    waiting = running = stopped = 0.0
    lost: defaultdict[str, float] = defaultdict(float)
    accelerators: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for totals, weight in terms:
        waiting += totals.waiting_seconds * weight
        running += totals.running_seconds * weight
        stopped += totals.stopped_seconds * weight
        for cause, seconds in (totals.lost_seconds or {}).items():
            lost[cause] += seconds * weight
        for name, uses in (totals.accelerator_seconds or {}).items():
            for use, seconds in uses.__dict__.items():
                accelerators[name][use] += seconds * weight
    used = {
        name: AcceleratorSeconds(**whole) for name, uses in accelerators.items() if (whole := _whole(uses))
    }
    return Totals(
        waiting_seconds=max(0, round(waiting)),
        running_seconds=max(0, round(running)),
        stopped_seconds=max(0, round(stopped)),
        lost_seconds=_whole(lost) or None,
        accelerator_seconds=used or None,
    )


def _whole(amounts: dict[str, float]) -> dict[str, int]:
    return {name: whole for name, amount in amounts.items() if (whole := round(amount)) > 0}
