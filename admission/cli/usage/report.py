"""The report, which is also the JSON. Pure."""

from collections import defaultdict
from datetime import datetime

from admission.accounting.cost import HOUR
from admission.accounting.retention import oldest_kept
from admission.accounting.window import summed, within
from admission.api.base import Model
from admission.api.record import KEPT_DAYS, Money, NodeUse, Period, UsageRecord
from admission.api.text import counted, listed, moment
from admission.cli.common.job.details import Target
from admission.cli.usage.gather import Records
from admission.cli.usage.window import Window
from admission.errors import UserError


class Hours(Model):
    running: float
    overlap: float
    idle: float


class Figures(Model):
    waiting_seconds: int
    running_seconds: int
    stopped_seconds: int
    lost_seconds: dict[str, int]
    goodput: float | None = None
    hours: float
    """Accelerator-hours."""
    wasted_hours: float
    accelerators: dict[str, Hours]
    cost: dict[str, Money]
    """By currency."""


class NamespaceUsage(Figures):
    namespace: str
    jobs: int


class JobUsage(Figures):
    namespace: str
    job: str
    uid: str
    admission_check: str | None = None
    ended_at: datetime | None = None
    end_estimated: bool | None = None
    periods: list[Period] | None = None
    nodes: list[NodeUse] | None = None
    nodes_left_out: bool | None = None


class Report(Model):
    since: datetime
    until: datetime
    namespaces: list[NamespaceUsage] | None = None
    """Absent in the story of one job."""
    jobs: list[JobUsage]
    notes: list[str] = []


def totals_of(found: Records, namespace: str | None, window: Window, now: datetime) -> Report:
    """With each job that has a record of its own, if one namespace is chosen."""
    parts: defaultdict[str, list[Period]] = defaultdict(list)
    uids: defaultdict[str, set[str]] = defaultdict(set)
    jobs, unpriced, by_day = [], set(), set()
    for record in found.records:
        if not (periods := within(record.status, *window)):
            continue
        own, prices = record.metadata.namespace, record.status.prices
        parts[own].append(total := summed(periods))
        if record.spec.job is None:
            by_day.add(own)
            continue
        uids[own].add(record.spec.job.uid)
        unpriced |= set(total.accelerator_seconds or ()) - set(prices.per_accelerator_hour if prices else ())
        if namespace:
            jobs.append(_job(record, total))
    rows = [
        NamespaceUsage(**_figures(total).__dict__, namespace=name, jobs=len(uids[name]) + (total.jobs or 0))
        for name, total in ((name, summed(periods)) for name, periods in sorted(parts.items()))
    ]
    notes = _unreadable(found)
    if unpriced:
        notes.append(f"The cost leaves out {listed(sorted(unpriced))}, for which the policy had no price.")
    if by_day:
        notes.append(
            f"The earlier jobs of {listed(sorted(by_day))} are in the totals by the day, and not by name."
        )
    if window.since < oldest_kept(now):
        notes.append(f"Jobs that ended more than {KEPT_DAYS} days ago may be missing.")
    jobs.sort(key=lambda job: (-job.hours, job.job))
    return Report(since=window.since, until=window.until, namespaces=rows, jobs=jobs, notes=notes)


def stories_of(found: Records, target: Target, namespace: str | None, window: Window) -> Report:
    """One story for each job that has had the name, oldest first."""
    named = [record for record in found.records if _name_of(record) == str(target)]
    if not named:
        where = f"namespace {namespace}" if namespace else "any namespace"
        raise UserError(
            f"there is no record of {target} in {where}. A job has one from its first nodes until at most "
            f"{KEPT_DAYS} days after its end. To list them: flexkeeper usage -n NAMESPACE"
        )
    told = [(periods, record) for record in named if (periods := within(record.status, *window))]
    jobs = []
    for periods, record in sorted(told, key=lambda each: each[0][0].since):
        job = _job(record, summed(periods))
        job.periods, job.nodes_left_out = periods, record.status.nodes_left_out
        job.nodes = [
            node
            for node in record.status.nodes
            if node.since <= window.until and (node.until is None or node.until >= window.since)
        ]
        jobs.append(job)
    since = min((periods[0].since for periods, _ in told), default=window.since)
    notes = _unreadable(found)
    if not jobs:
        notes.append(f"{target} used nothing in the window that ends at {moment(window.until)}.")
    return Report(since=since, until=window.until, jobs=jobs, notes=notes)


def _name_of(record: UsageRecord) -> str | None:
    job = record.spec.job
    return f"{job.kind.lower()}/{job.name}" if job else None


def _job(record: UsageRecord, total: Period) -> JobUsage:
    assert record.spec.job is not None
    return JobUsage(
        **_figures(total).__dict__,
        namespace=record.metadata.namespace,
        job=_name_of(record) or "",
        uid=record.spec.job.uid,
        admission_check=record.spec.admission_check,
        ended_at=record.status.ended_at,
        end_estimated=record.status.end_estimated,
    )


def _figures(total: Period) -> Figures:
    used = sorted((total.accelerator_seconds or {}).items())
    wasted = sum(seconds.overlap + seconds.idle for _, seconds in used)
    return Figures(
        waiting_seconds=total.waiting_seconds,
        running_seconds=total.running_seconds,
        stopped_seconds=total.stopped_seconds,
        lost_seconds=total.lost_seconds or {},
        goodput=total.goodput and round(total.goodput, 4),
        hours=_hours(wasted + sum(seconds.running for _, seconds in used)),
        wasted_hours=_hours(wasted),
        accelerators={
            name: Hours(running=_hours(each.running), overlap=_hours(each.overlap), idle=_hours(each.idle))
            for name, each in used
        },
        cost={
            currency: Money(spent=round(money.spent, 4), wasted=round(money.wasted, 4))
            for currency, money in sorted((total.cost or {}).items())
        },
    )


def _hours(seconds: int) -> float:
    return round(seconds / HOUR, 4)


def _unreadable(found: Records) -> list[str]:
    return (
        [f"This leaves out {counted(found.unreadable, 'object')} that cannot be read."]
        if found.unreadable
        else []
    )
