"""Figures over many runs."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from admission.api.base import Model
from admission.simulation.timeline import Activity, Timeline


class Summary(Model):
    """Every figure but `renewals` and `failed` is a fraction."""

    goodput: float
    standard_error: float | None = None
    """Of the goodput. Absent after a single run."""
    restarting: float
    lost: float
    stopped: float
    renewals: float
    """In the mean run."""
    late_renewals: float | None = None
    """Absent if there were none."""
    wasted_bill: float | None = None
    """Node time that was billed, and made no lasting progress. Absent if none was billed."""
    failed: int
    """Runs in which the job used up its retries."""

    @classmethod
    def of(cls, runs: Sequence[Timeline]) -> "Summary":
        goodputs = [run.goodput for run in runs]
        late = [renewal.late for run in runs for renewal in run.renewals]
        billed = sum(run.billed_node_seconds for run in runs)
        return cls(
            goodput=fmean(goodputs),
            standard_error=stdev(goodputs) / sqrt(len(runs)) if len(runs) > 1 else None,
            restarting=fmean(run.share(Activity.RESTARTING) for run in runs),
            lost=fmean(run.share(Activity.LOST) for run in runs),
            stopped=fmean(run.share(Activity.STOPPED) for run in runs),
            renewals=len(late) / len(runs),
            late_renewals=fmean(late) if late else None,
            wasted_bill=sum(run.wasted_node_seconds for run in runs) / billed if billed else None,
            failed=sum(run.failed for run in runs),
        )
