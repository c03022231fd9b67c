"""Reads the records, and brings those of jobs that still have a claim up to now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from admission.accounting import retention, story
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.record import EARLIER_JOBS, UsageRecord
from admission.kube.client import KubeClient
from admission.kube.resources import CAPACITY_CLAIMS, USAGE_RECORDS, Resource

T = TypeVar("T")


@dataclass(frozen=True)
class Records:
    records: list[UsageRecord]
    unreadable: int = 0


async def read_records(client: KubeClient, namespace: str | None, now: datetime) -> Records:
    # Claims first: a job that is deleted in between is then in at least one of the lists.
    claims, bad_claims = await _read(client, CAPACITY_CLAIMS, namespace, CapacityClaim.read)
    records, bad_records = await _read(client, USAGE_RECORDS, namespace, UsageRecord.read)
    return Records(up_to_date(records, claims, now), bad_claims + bad_records)


def up_to_date(
    stored: Iterable[UsageRecord], claims: Iterable[CapacityClaim], now: datetime
) -> list[UsageRecord]:
    """Edits the records as the controller would, and leaves out those that a sum of earlier jobs includes."""
    records = {(record.metadata.namespace, record.metadata.name): record for record in stored}
    followed = story.latest_claims(claims)
    for key, claim in followed.items():
        entry = story.entry_of(claim, None)
        story.add_entry(records.setdefault(key, story.blank_record(key, entry.spec)).status, entry)
    for key, record in records.items():
        if key in followed:
            story.bring_up_to(record.status, now)
        elif not record.status.ended_at:
            story.end_unseen(record.status, now)
    sums = {key[0]: record.status.ended_at for key, record in records.items() if key[1] == EARLIER_JOBS}
    return [
        record
        for (namespace, name), record in records.items()
        if name == EARLIER_JOBS or not retention.is_summed(record.status.ended_at, sums.get(namespace))
    ]


async def _read(
    client: KubeClient, resource: Resource, namespace: str | None, parse: Callable[[Json], T]
) -> tuple[list[T], int]:
    found, unreadable = [], 0
    async for page in client.pages(resource, namespace):
        for raw in page["items"] or ():
            try:
                found.append(parse(raw))
            except ValueError:
                unreadable += 1
    return found, unreadable
