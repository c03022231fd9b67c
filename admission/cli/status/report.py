"""Sorts claims into what `status` shows. Pure. These models are also its JSON."""

from collections import defaultdict
from datetime import datetime

from admission.api.base import Model
from admission.api.claim import CapacityClaim, Phase
from admission.api.times import stamp
from admission.cli.status.line import Obstacle, Place, Sight, places
from admission.lifecycle.allocation import key_of

# A phase that is not listed is shown as held up, with its own reason and message.
_SECTIONS = {
    Phase.PROVISIONING: "provisioning",
    Phase.READY: "running",
    Phase.RENEWING: "running",
    Phase.HANDING_OVER: "running",
    Phase.RELEASED: "released",
}


class Slots(Model):
    limit: int
    effective_limit: int
    ours: int
    others: int
    waiting: int
    paused_until: datetime | None = None


class Entry(Model):
    namespace: str
    job: str
    """As kubectl names it: job/train."""
    claim: str
    phase: str
    reason: str
    message: str
    asked: str | None = None
    waiting_since: datetime | None = None
    position: int | None = None
    priority: int | None = None
    slots: int | None = None
    renewal: bool | None = None
    behind: Obstacle | None = None
    nodes_since: datetime | None = None
    expires_at: datetime | None = None
    stops_at: datetime | None = None
    renewals: int = 0


class Overview(Model):
    at: datetime
    namespace: str | None = None
    """Absent for all of them."""
    positions_within: str | None = None
    """The namespace that positions are counted in. Absent for the whole cluster."""
    slots: Slots | None = None
    line: list[Entry] = []
    provisioning: list[Entry] = []
    running: list[Entry] = []
    held_up: list[Entry] = []
    notes: list[str] = []


def overview_of(sight: Sight, namespace: str | None, now: datetime) -> Overview:
    namespace = sight.confined_to or namespace
    in_line = places(sight, now)
    sections: dict[str, list[Entry]] = defaultdict(list)
    for claim in sight.claims:
        if namespace in (None, claim.metadata.namespace):
            place = in_line.get(key_of(claim))
            entry = entry_of(claim, place)
            section = _SECTIONS.get(claim.status.phase)
            if place:
                sections["line"].append(entry)
            if section or not place:
                sections[section or "held_up"].append(entry)

    notes = [problem for where, problem in sight.unreadable if namespace is None or where in ("", namespace)]
    if sight.confined_to:
        notes.append(f"You may see only namespace {namespace}, so positions are within it.")
    return Overview(
        at=stamp(now),
        namespace=namespace,
        positions_within=sight.confined_to,
        slots=slots_of(sight, len(in_line), now),
        line=sorted(sections["line"], key=lambda entry: entry.position or 0),
        provisioning=sorted(sections["provisioning"], key=lambda entry: entry.waiting_since or now),
        running=sorted(
            sections["running"], key=lambda entry: (not entry.expires_at, entry.expires_at or now)
        ),
        held_up=sections["held_up"],
        notes=notes,
    )


def slots_of(sight: Sight, waiting: int, now: datetime) -> Slots | None:
    """What the controller has published, which alone knows of cool-downs, and any grants made since."""
    allocator = sight.allocation(now).allocator
    published = sight.quota.status if sight.quota else None
    if sight.confined_to and not published:
        return None
    status = published or allocator.status()
    paused_until = status.refusal.paused_until if status.refusal else now
    return Slots(
        limit=allocator.quota.limit,
        effective_limit=status.effective_limit,
        ours=allocator.ledger.used - status.used.others,
        others=status.used.others,
        waiting=status.waiting if sight.confined_to else waiting,
        paused_until=paused_until if paused_until > now else None,
    )


def entry_of(claim: CapacityClaim, place: Place | None) -> Entry:
    status, job = claim.status, claim.spec.job or claim.spec.workload
    requests = status.capacity.requests if status.capacity else []
    entry = Entry(
        namespace=claim.metadata.namespace,
        job=f"{job.kind.lower()}/{job.name}",
        claim=claim.metadata.name,
        phase=status.phase,
        reason=status.reason,
        message=status.message,
        asked=status.asked,
        waiting_since=status.waiting_since,
        nodes_since=min((r.provisioned_at for r in requests if r.provisioned_at), default=None),
        expires_at=status.expires_at,
        stops_at=status.handover.stop_at if status.handover else None,
        renewals=status.renewals,
    )
    if place:
        entry.position, entry.behind, entry.renewal = place.position, place.behind, place.ask.rank.renewal
        entry.priority, entry.slots = place.ask.rank.priority, place.ask.slots
    return entry
