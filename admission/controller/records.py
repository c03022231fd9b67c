"""Keeps each job's UsageRecord, and removes old ones.

Records are not cached. Changes are gathered for a minute and saved together, so a short job costs one write.
"""

import asyncio
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import NamedTuple

import structlog

from admission import clock
from admission.accounting import retention, story
from admission.accounting.story import Entry, RecordKey
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.record import (
    DIGEST_ANNOTATION,
    EARLIER_JOBS,
    ENDED_AT_ANNOTATION,
    KEPT_IN_CLUSTER,
    KEPT_IN_NAMESPACE,
    RecordSpec,
    UsageRecord,
)
from admission.api.text import moment
from admission.api.times import read_time, stamp
from admission.controller.actuator import merge_patch
from admission.controller.caches import Caches
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import USAGE_RECORDS
from admission.kube.workqueue import WorkQueue

SAVE_AFTER_SECONDS = 60
SWEEP_SECONDS = 3600
_LAST_SAVE_SECONDS = 2
_MOST_UNSAVED = 30
MOST_JOBS_UNSAVED = 1000
_SETTLED = timedelta(minutes=10)

log = structlog.get_logger()


class _Listed(NamedTuple):
    digest: str | None
    ended_at: datetime | None


class UsageRecorder:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._queue: WorkQueue[RecordKey] = WorkQueue("records")
        self._digests: dict[RecordKey, str] = {}
        """Of the latest entry of each job that has a claim."""
        self._unsaved: dict[RecordKey, list[Entry]] = {}
        self._new: set[RecordKey] = set()
        """Those that have no record yet, which spares a read."""
        self._gone_by: datetime | None = clock.now()
        """Until the first sweep: a job that this leader has not seen had gone by then."""
        caches.claims.on_change(self._claim_changed)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._queue.run(self._save_entries))
                group.create_task(self._keep_sweeping())
        finally:
            # The next leader can tell the rest from the claims.
            with suppress(TimeoutError, ApiError):
                async with asyncio.timeout(_LAST_SAVE_SECONDS):
                    for key in [key for key in self._unsaved if key not in self._digests]:
                        await self._save_entries(key)

    def _claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and not (new and new.metadata.uid == old.metadata.uid) and story.has_story(old.status):
            key = story.record_key(old)
            self._add(key, story.entry_of(old, None, deleted_at=clock.now()))
            del self._digests[key]
            if key in self._unsaved:
                self._queue.add(key)  # Its totals are now nowhere else.
        if new and story.has_story(new.status):
            key = story.record_key(new)
            if old and not story.has_story(old.status):
                self._new.add(key)
            self._add(key, self._entry_of(new))

    def _entry_of(self, claim: CapacityClaim) -> Entry:
        workload = self._caches.workload(claim.spec.workload.uid)
        pods = self._caches.pods_of(workload) if workload else ()
        return story.entry_of(claim, (pod.node for pod in pods if pod.node and pod.live))

    def _add(self, key: RecordKey, entry: Entry) -> None:
        if self._digests.get(key) == entry.digest:
            return
        self._digests[key] = entry.digest
        if key not in self._unsaved:
            self._queue.add_after(key, SAVE_AFTER_SECONDS)
        entries = self._unsaved.setdefault(key, [])
        entries[_MOST_UNSAVED - 1 :] = [entry]
        self._hurry_if_crowded()

    def _hurry_if_crowded(self) -> None:
        """Saves the oldest early, so that a rush of jobs takes little memory."""
        if len(self._unsaved) > MOST_JOBS_UNSAVED:
            self._queue.add(next(iter(self._unsaved)))

    async def _save_entries(self, key: RecordKey) -> float | None:
        entries = list(self._unsaved.get(key, ()))
        if not entries:
            return None
        new = key in self._new
        self._new.discard(key)
        try:
            raw = None if new else await self._find(key)
            found = _read(raw)
            record = found or story.blank_record(key, entries[-1].spec)
            digest, changed = _listed(raw).digest if raw and found else None, False
            for entry in entries:
                if entry.digest != digest and story.add_entry(record.status, entry):
                    digest, changed = entry.digest, True
            if changed:
                await self._write(record, raw, digest)
        except ApiError as error:
            if not (error.refused or error.not_found):
                raise
            # Such as in a namespace that is being deleted. If the claim stays, the next sweep tries again.
            log.warning("cannot save a usage record", namespace=key[0], name=key[1], error=str(error))
        done = set(map(id, entries))
        if later := [entry for entry in self._unsaved.pop(key) if id(entry) not in done]:
            self._unsaved[key] = later
        self._hurry_if_crowded()
        return SAVE_AFTER_SECONDS if later else None

    async def _keep_sweeping(self) -> None:
        seconds = SAVE_AFTER_SECONDS  # Not while a new leader is busiest.
        while True:
            await asyncio.sleep(seconds)
            try:
                await self._sweep()
                seconds = SWEEP_SECONDS
            except ApiError as error:
                log.warning("cannot sweep the usage records", error=str(error))
                seconds = min(2 * seconds, SWEEP_SECONDS)
            except Exception:
                log.exception("cannot sweep the usage records")
                seconds = SWEEP_SECONDS

    async def _sweep(self) -> None:
        listed: dict[RecordKey, _Listed] = {}
        async for page in self._client.pages(USAGE_RECORDS, metadata_only=True):
            for raw in page["items"] or ():
                listed[raw["metadata"]["namespace"], raw["metadata"]["name"]] = _listed(raw)
        summed_until = {key[0]: each.ended_at for key, each in listed.items() if key[1] == EARLIER_JOBS}
        now, claims = clock.now(), story.latest_claims(self._caches.claims.values())
        for key, claim in claims.items():
            await asyncio.sleep(0.05 if len(self._unsaved) > MOST_JOBS_UNSAVED else 0)
            if key not in self._unsaved and self._caches.claims.get(claim.metadata.name, key[0]) is claim:
                self._catch_up(key, self._entry_of(claim), listed.get(key), summed_until.get(key[0]), now)
        await self._tidy(listed, claims.keys(), summed_until, now)

    async def _tidy(
        self,
        listed: Mapping[RecordKey, _Listed],
        claimed: Container[RecordKey],
        summed_until: Mapping[str, datetime | None],
        now: datetime,
    ) -> None:
        """Ends the stories whose claims have gone, and keeps the number and the age of records within bounds."""
        # A sum must not pass over a job whose end is not on record yet.
        settled: defaultdict[str, datetime] = defaultdict(lambda: stamp(now) - _SETTLED)
        for (namespace, _), entries in self._unsaved.items():
            if entries[-1].ended:
                settled[namespace] = min(settled[namespace], entries[-1].standing.since - _SETTLED)
        ends: defaultdict[str, dict[str, datetime]] = defaultdict(dict)
        for key, (_, ended_at) in listed.items():
            summed = key[1] != EARLIER_JOBS and retention.is_summed(ended_at, summed_until.get(key[0]))
            with _unless_refused(key[0]):
                if ended_at is None:
                    if self._is_orphan(key) and key not in claimed:
                        await self._end_unseen(key, self._gone_by or now)
                elif summed or ended_at < retention.oldest_kept(now):
                    await self._client.delete(USAGE_RECORDS, key[1], key[0])
                elif key[1] != EARLIER_JOBS:
                    ends[key[0]][key[1]] = ended_at
        self._gone_by = None
        times = {namespace: list(by_name.values()) for namespace, by_name in ends.items()}
        for namespace, cutoff in retention.cutoffs(times, KEPT_IN_NAMESPACE, KEPT_IN_CLUSTER).items():
            with _unless_refused(namespace):
                await self._make_room(namespace, ends[namespace], min(cutoff, settled[namespace]))

    def _catch_up(
        self,
        key: RecordKey,
        entry: Entry,
        listed: _Listed | None,
        summed_until: datetime | None,
        now: datetime,
    ) -> None:
        """Saves what an earlier leader, an earlier release or a refused write left out."""
        ended_at = entry.standing.since if entry.ended else None
        removed = any(retention.is_summed(ended_at, by) for by in (summed_until, retention.oldest_kept(now)))
        if removed or (listed and listed.digest == entry.digest):
            self._digests[key] = entry.digest
        else:
            self._digests.pop(key, None)
            self._add(key, entry)

    def _is_orphan(self, key: RecordKey) -> bool:
        """Whether no claim is left to go on with the story. One that cannot be read has not gone."""
        return not (key in self._digests or key in self._unsaved or key in self._caches.claims.unreadable)

    async def _end_unseen(self, key: RecordKey, gone_by: datetime) -> None:
        if raw := await self._find(key):
            record = _read(raw) or story.blank_record(key, RecordSpec())
            if not record.status.ended_at:
                story.end_unseen(record.status, gone_by)
            await self._write(record, raw, None)

    async def _make_room(self, namespace: str, ends: dict[str, datetime], until: datetime) -> None:
        names = [name for name, ended_at in ends.items() if ended_at <= until]
        if not names:
            return
        raw = await self._find((namespace, EARLIER_JOBS))
        earlier = _read(raw) or story.blank_record((namespace, EARLIER_JOBS), RecordSpec())
        for name in names:
            if found := _read(await self._find((namespace, name))):
                retention.add_job(earlier.status, found.status, clock.now())
        earlier.status.ended_at = max(until, earlier.status.ended_at or until)
        await self._write(earlier, raw, None)
        for name in names:
            await self._client.delete(USAGE_RECORDS, name, namespace)

    async def _find(self, key: RecordKey) -> Json | None:
        return await self._client.find(USAGE_RECORDS, key[1], key[0])

    async def _write(self, record: UsageRecord, old: Json | None, digest: str | None) -> None:
        name, namespace, ended_at = record.metadata.name, record.metadata.namespace, record.status.ended_at
        notes = {DIGEST_ANNOTATION: digest, ENDED_AT_ANNOTATION: moment(ended_at) if ended_at else None}
        status = record.status.model_dump(mode="json", exclude_defaults=True)
        if old is None:
            given = {key: value for key, value in notes.items() if value}
            metadata = {"name": name, "namespace": namespace, "annotations": given}
            body = {"metadata": metadata, "spec": record.spec.to_json(), "status": status}
            await self._client.create(USAGE_RECORDS, body)
        else:
            metadata = {"resourceVersion": old["metadata"]["resourceVersion"], "annotations": notes}
            patch = {"metadata": metadata, "status": merge_patch(old.get("status", {}), status)}
            await self._client.patch(USAGE_RECORDS, name, patch, namespace)


@contextmanager
def _unless_refused(namespace: str) -> Iterator[None]:
    """A refusal in one namespace holds up no other."""
    try:
        yield
    except ApiError as error:
        if not error.refused:
            raise
        log.warning("cannot tidy the usage records", namespace=namespace, error=str(error))


def _listed(raw: Json) -> _Listed:
    annotations = raw["metadata"].get("annotations") or {}
    return _Listed(annotations.get(DIGEST_ANNOTATION), read_time(annotations.get(ENDED_AT_ANNOTATION)))


def _read(raw: Json | None) -> UsageRecord | None:
    """None also for one that was spoilt by hand, which is begun afresh from the claim's totals."""
    try:
        return UsageRecord.read(raw) if raw else None
    except ValueError as error:
        log.warning("cannot read a usage record", error=str(error))
        return None
