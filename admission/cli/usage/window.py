"""Reads the window that --since and --until choose."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from admission.api.text import moment, quoted
from admission.api.times import stamp
from admission.cli.durations import seconds_in
from admission.errors import InputError

_DEFAULT = timedelta(days=30)
_EVER = datetime(1970, 1, 1, tzinfo=UTC)


class Window(NamedTuple):
    since: datetime
    until: datetime


def window_of(since: str | None, until: str | None, now: datetime, *, whole_life: bool = False) -> Window:
    now = stamp(now)
    end = now if until is None else min(now, _time_in(until, "--until", now))
    default = _EVER if whole_life else end - _DEFAULT
    start = default if since is None else _time_in(since, "--since", now)
    if start >= end:
        raise InputError(
            f"the window from {moment(start)} to {moment(end)} is empty. Give an earlier --since."
        )
    return Window(start, end)


def _time_in(typed: str, option: str, now: datetime) -> datetime:
    try:
        if not re.match(r"\s*\d{4}-", typed):
            return now - timedelta(seconds=seconds_in(typed))
        when = datetime.fromisoformat(typed.strip())
        if _EVER.year < when.year < 9000:
            return stamp(when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC))
    except ValueError:
        pass
    raise InputError(
        f"{option} cannot use {quoted(typed)}. Give a time ago of up to a year, such as 12h or 7d, "
        "or a date such as 2026-10-01 or 2026-10-01T09:00Z."
    )
