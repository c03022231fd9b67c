"""Which records of ended jobs are kept, and how those that make room are summed by day.

A namespace's sum has every job that ended by its `endedAt`. Readers ignore such a job's own record, so no hour
counts twice if the controller dies between saving the sum and deleting the records.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from admission.accounting.window import summed, within
from admission.api.record import KEPT_DAYS, RecordStatus

_DAY = timedelta(days=1)


def oldest_kept(now: datetime) -> datetime:
    return now - KEPT_DAYS * _DAY


def is_summed(ended_at: datetime | None, summed_until: datetime | None) -> bool:
    return ended_at is not None and summed_until is not None and ended_at <= summed_until


def cutoffs(
    ends: Mapping[str, Sequence[datetime]],
    in_namespace: int,
    in_cluster: int,
) -> dict[str, datetime]:
    """For each namespace with too many records, the time by which those that must make room had ended.

    The fullest namespaces give way first, so no tenant's jobs push out the stories of one that has fewer.
    """
    while in_namespace and sum(min(len(times), in_namespace) for times in ends.values()) > in_cluster:
        in_namespace -= 1
    return {
        namespace: sorted(times)[-in_namespace - 1]
        for namespace, times in ends.items()
        if len(times) > in_namespace
    }


def add_job(earlier: RecordStatus, story: RecordStatus, now: datetime) -> None:
    """Adds an ended job to the sum of earlier jobs, which has a period for each day."""
    if not story.periods or is_summed(story.ended_at, earlier.ended_at):
        return
    first_day = _day_of(oldest_kept(now))
    days = {_day_of(period.since): period for period in earlier.periods}
    day, last = max(first_day, _day_of(story.periods[0].since)), None
    while day <= min(story.periods[-1].until, now):
        if parts := within(story, day, day + _DAY):
            days[day] = last = summed([*parts, days[day]] if day in days else parts)
        day += _DAY
    if last:
        last.jobs = (last.jobs or 0) + 1
    earlier.periods = [days[day] for day in sorted(days) if day >= first_day]


def _day_of(when: datetime) -> datetime:
    return when.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
