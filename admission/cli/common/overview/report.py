"""Sorts jobs into what `status` shows. Pure. These models are also its JSON."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from admission.accounting.others import is_others, jobs_of_others
from admission.api.base import Model
from admission.api.phases import WITH_NODES
from admission.api.times import stamp
from admission.api.workload import Workload
from admission.cli.common.entries import (
    NOT_PLACED_BY_KUEUE,
    WAITING_FOR_PLACEMENT,
    Entry,
    entry_of,
    entry_of_other,
    entry_of_refused,
)
from admission.cli.common.forecast import Forecast
from admission.cli.common.line import places
from admission.cli.common.visible import VisibleObjects
from admission.lifecycle.allocation import key_of
from admission.quota.cost import holding_of, refused_at
from admission.views.claim import view_of
from admission.views.parts import State

SECTIONS = ("line", "provisioning", "running", "held_up", "others", "dispatched")
_ON_ITS_WAY = (State.PROVISIONING, State.STARTING)


class Slots(Model):
    limit: int
    effective_limit: int
    ours: int
    others: int
    waiting: int
    paused_until: datetime | None = None
    refused_at: datetime | None = None
    """When Google last refused anyone's request for this quota."""


class Region(Model):
    """A MultiKueue worker to which a job has been sent."""

    name: str
    context: str | None = None
    problem: str | None = None
    """Why it could not be read."""
    stale: str | None = None
    slots: Slots | None = None
    estimates: list[Forecast] = []


class Overview(Model):
    at: datetime
    stale: str | None = None
    """Why the claims may be out of date."""
    namespace: str | None = None
    """Absent for all of them."""
    positions_within: str | None = None
    """The namespace that positions are counted in. Absent for the whole cluster."""
    ending_within_seconds: int | None = None
    slots: Slots | None = None
    line: list[Entry] = []
    provisioning: list[Entry] = []
    running: list[Entry] = []
    """The jobs that train."""
    held_up: list[Entry] = []
    others: list[Entry] = []
    """Jobs whose queued requests someone else made, such as Kueue's built-in check."""
    dispatched: list[Entry] = []
    """Jobs that were sent to a worker which has no claim for them, or could not be read."""
    regions: list[Region] | None = None
    """Present on a MultiKueue manager."""
    estimates: list[Forecast] = []
    """For each accelerator and size that has enough waits."""
    notes: list[str] = []

    def entries(self) -> list[Entry]:
        """Returns each entry once, though a job that is in line may be in another section too."""
        return list({id(entry): entry for section in SECTIONS for entry in getattr(self, section)}.values())


def overview_of(visible: VisibleObjects, namespace: str | None, now: datetime) -> Overview:
    namespace = visible.confined_to or namespace
    in_line, estimates = places(visible, now), visible.history.estimates(now)
    sections: dict[str, list[Entry]] = defaultdict(list)
    for claim in visible.claims:
        if namespace in (None, claim.metadata.namespace):
            place, workload = in_line.get(key_of(claim)), visible.workload(claim.spec.workload.uid)
            entry = entry_of(claim, view_of(claim, now), place, visible, estimates, now)
            if _is_over(entry, workload):
                continue
            if entry.phase in WITH_NODES and workload and workload.awaits_placement:
                entry.state = entry.reason = WAITING_FOR_PLACEMENT
                entry.why = entry.message = NOT_PLACED_BY_KUEUE
                entry.training = entry.usual = False
            if place:
                sections["line"].append(entry)
            if not (place and entry.state == State.WAITING):
                sections[section_of(entry)].append(entry)
    claimed = {claim.spec.workload.uid for claim in visible.claims}
    refused = (
        entry_of_refused(workload) for uid, workload in visible.workloads.items() if uid not in claimed
    )
    sections["held_up"] += (entry for entry in refused if entry and namespace in (None, entry.namespace))
    others = (
        other
        for other in jobs_of_others(visible.requests, visible, now)
        if namespace in (None, other.namespace)
    )

    notes = [
        problem for where, problem in visible.unreadable if namespace is None or where in ("", namespace)
    ]
    if not (visible.installed or visible.dispatches):
        notes.append("flexkeeper is not installed here, which is right only for a MultiKueue manager.")
    if visible.confined_to and visible.installed:
        notes.append(f"You may see only namespace {namespace}, so positions are within it.")
    if visible.pending_pods is None:
        notes.append("You may not list pods, so those that are pending are not shown.")
    return Overview(
        at=stamp(now),
        stale=visible.why_stale(now),
        namespace=namespace,
        positions_within=visible.confined_to,
        slots=slots_of(visible, len(in_line), now),
        line=sorted(sections["line"], key=lambda entry: entry.position or 0),
        provisioning=longest_wait_first(sections["provisioning"], now),
        running=soonest_end_first(sections["running"], now),
        held_up=sections["held_up"],
        others=[entry_of_other(other, visible, estimates, now) for other in others],
        regions=None if visible.installed else [],
        estimates=[Forecast.of(*each) for each in sorted(estimates.items())],
        notes=notes,
    )


def section_of(entry: Entry) -> str:
    return "running" if entry.training else "provisioning" if entry.state in _ON_ITS_WAY else "held_up"


def _is_over(entry: Entry, workload: Workload | None) -> bool:
    if entry.state == State.EVICTED:
        return workload is None or workload.finished or not workload.spec.active
    if entry.state == State.REJECTED and workload:
        # After a retry in place, the claim keeps its rejection until Kueue reserves quota again.
        return workload.spec.active and bool(workload.condition("Requeued")) and not workload.reserved
    return entry.state == State.RELEASED


def ending_within(overview: Overview, seconds: int) -> Overview:
    """Keeps the jobs, running or not, that have nodes which end or are stopped for maintenance by then."""
    limit = overview.at + timedelta(seconds=seconds)
    kept = {
        section: [e for e in getattr(overview, section) if e.expires_at and e.expires_at <= limit]
        for section in SECTIONS
    }
    # A job that is in line and in another section is listed once.
    kept["line"] = [entry for entry in kept["line"] if entry.state == State.WAITING]
    return overview.model_copy(update={**kept, "ending_within_seconds": seconds})


def longest_wait_first(entries: Iterable[Entry], now: datetime) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.since or now)


def soonest_end_first(entries: Iterable[Entry], now: datetime) -> list[Entry]:
    return sorted(entries, key=lambda entry: (not entry.expires_at, entry.expires_at or now))


def slots_of(visible: VisibleObjects, waiting: int, now: datetime) -> Slots | None:
    """What the controller has published, which alone knows of cool-downs, and any grants made since."""
    allocator = visible.allocation(now).allocator
    published = visible.quota.status if visible.quota else None
    if visible.quota_hidden or (visible.confined_to and not published):
        return None
    status = published or allocator.status()
    paused_until = published.refusal.paused_until if published and published.refusal else now
    refusals = (status.refusal.at if status.refusal else None, *map(refused_at, visible.requests))
    # Others may have made requests since the controller last published.
    others = max(
        status.used.others,
        sum(holding_of(r, allocator.quota).slots for r in filter(is_others, visible.requests)),
    )
    return Slots(
        limit=allocator.quota.limit,
        effective_limit=status.effective_limit,
        ours=allocator.ledger.used - others,
        others=others,
        waiting=status.waiting if visible.confined_to else waiting,
        paused_until=paused_until if paused_until > now else None,
        refused_at=max(filter(None, refusals), default=None),
    )
