"""Groups a sweep of like jobs, so that it takes one row. Pure."""

import re
from collections.abc import Hashable, Sequence
from os.path import commonprefix

from admission.cli.common.entries import Entry

MIN_SWEEP = 5


def group_sweeps(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A sweep stands where its first job stood, and any other job alone."""
    alike: dict[Hashable, list[Entry]] = {}
    keys = [_likeness(entry) for entry in entries]
    for key, entry in zip(keys, entries, strict=True):
        alike.setdefault(key, []).append(entry)
    return [
        alike[key] if len(alike[key]) >= MIN_SWEEP else [entry]
        for key, entry in zip(keys, entries, strict=True)
        if len(alike[key]) < MIN_SWEEP or alike[key][0] is entry
    ]


def name_of(sweep: Sequence[Entry]) -> str:
    if len(sweep) == 1:
        return sweep[0].job
    prefix = commonprefix([entry.job for entry in sweep])  # noqa: RUF071  These are no paths.
    return f"{prefix.rstrip('0123456789')}* ({len(sweep)})"


def _likeness(entry: Entry) -> Hashable:
    """The first word of the name, and all that a row shows besides times."""
    if (entry.stall and entry.stall.pod) or entry.lost_nodes or entry.node_issues or entry.maintenance_at:
        return id(entry)
    stem = re.match(r"[^/]*/[a-z]*", entry.job)
    return (
        (entry.namespace, entry.region, stem and stem[0], entry.asked, bool(entry.claim)),
        (
            entry.state,
            entry.reason,
            entry.blocked,
            entry.preempted_by,
            tuple(entry.warnings),
            bool(entry.renews_at),
        ),
        (
            entry.priority,
            entry.slots,
            entry.renewal,
            entry.in_line_for,
            entry.behind,
            entry.cap and entry.cap.description,
        ),
    )
