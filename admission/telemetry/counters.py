"""Counts and times what happens to claims and requests, by comparing each with its last version.

It hears only of changes made while this replica leads, so neither a restart nor a failover replays anything.
"""

from collections.abc import Callable
from datetime import datetime

from prometheus_client import CollectorRegistry

from admission.api.claim import Capacity, CapacityClaim, ClaimStatus, Phase, Reason, Request
from admission.api.provisioning import ProvisioningRequest, RequestState, claim_uid_of
from admission.sources.failures import classify
from admission.sources.registry import SOURCES
from admission.telemetry import catalogue
from admission.telemetry.gauges import accelerator_of
from admission.telemetry.labels import LabelLimiter, gke_reason_labels, reason_label

_NOTHING = ClaimStatus()
_ENDED = (Phase.RELEASED, Phase.REJECTED)


class ClaimCounters:
    def __init__(
        self, registry: CollectorRegistry, accelerator_label: LabelLimiter, now: Callable[[], datetime]
    ) -> None:
        self._accelerator_label = accelerator_label
        self._gke_reason_label = gke_reason_labels()
        self._now = now
        self._began = now().replace(microsecond=0)
        self._slot_wait = catalogue.SLOT_WAIT.histogram(registry)
        self._capacity_wait = catalogue.CAPACITY_WAIT.histogram(registry)
        self._request_failures = catalogue.REQUEST_FAILURES.counter(registry)
        self._setbacks = catalogue.SETBACKS.counter(registry)
        self._rejections = catalogue.REJECTIONS.counter(registry)
        self._renewals = catalogue.RENEWALS.counter(registry)
        self._handovers = catalogue.HANDOVERS.counter(registry)
        self._handover_duration = catalogue.HANDOVER_DURATION.histogram(registry)
        # What claims do not record, by their UID.
        self._renewing_since: dict[str, datetime] = {}
        self._stopped_since: dict[str, datetime] = {}
        # increase() misses a series' first step, and an alert watches these.
        for reason in (Reason.RESIZE_QUOTA_EXCEEDED, Reason.CLOUD_QUOTA_EXCEEDED):
            self._setbacks.labels(reason.value)

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and new and old.metadata.uid != new.metadata.uid:
            self.claim_changed(old, None)
            old = None
        claim = new or old
        assert claim is not None
        if old is None and (claim.metadata.creation_timestamp or self._began) < self._began:
            return  # It was unreadable until now, and its past is no news.
        uid, before = claim.metadata.uid, old.status if old else _NOTHING
        after = new.status if new else ClaimStatus(phase=Phase.RELEASED)
        failed = self._count_failures(before, after)
        self._time_slot_wait(uid, before, after)
        self._time_capacity_waits(before, after, failed=failed)
        self._follow_handover(uid, before, after)

    def request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        if not (old and new and claim_uid_of(new)) or old.condition(RequestState.FAILED):
            return
        if failed := new.condition(RequestState.FAILED):
            response = classify(failed.reason, failed.message).response
            self._request_failures.labels(response.name.lower(), self._gke_reason_label(failed.reason)).inc()

    def _count_failures(self, before: ClaimStatus, after: ClaimStatus) -> bool:
        if after.phase is Phase.REJECTED and before.phase is not Phase.REJECTED:
            self._rejections.labels(reason_label(after.reason)).inc()
            return True
        last, setback = before.setback, after.setback
        # Its retryAt may move later on.
        if setback and not (last and (last.at, last.message) == (setback.at, setback.message)):
            self._setbacks.labels(reason_label(setback.reason)).inc()
            return True
        return bool(after.capacity and after.capacity.renewal_failure and before.successor)

    def _time_slot_wait(self, uid: str, before: ClaimStatus, after: ClaimStatus) -> None:
        if after.successor and not before.successor:
            self._renewing_since[uid] = self._now()
        if after.grants > before.grants:
            known = {request.name for request in before.requests()}
            for capacity in after.capacities():
                fresh = (r for r in capacity.requests if r.name and r.slots and r.name not in known)
                if granted := next(fresh, None):
                    since = self._in_line_since(uid, after, renewal=capacity is after.successor)
                    self._observe_slot_wait(after, "granted", since, granted.granted_at)
        elif before.reason == Reason.WAITING_FOR_SLOT and after.phase in _ENDED:
            since = self._in_line_since(uid, before, renewal=before.successor is not None)
            outcome = "rejected" if after.phase is Phase.REJECTED else "abandoned"
            self._observe_slot_wait(before, outcome, since, self._now())
        if not after.successor:
            self._renewing_since.pop(uid, None)

    def _in_line_since(self, uid: str, status: ClaimStatus, *, renewal: bool) -> datetime | None:
        since = self._renewing_since.get(uid) if renewal else status.waiting_since
        # A later attempt joins the line when its backoff ends.
        return max(since, status.setback.retry_at) if since and status.setback else since

    def _observe_slot_wait(
        self, status: ClaimStatus, outcome: str, since: datetime | None, until: datetime | None
    ) -> None:
        if since and until:
            accelerator = accelerator_of(status, self._accelerator_label)
            self._slot_wait.labels(accelerator, outcome).observe(_seconds(since, until))

    def _time_capacity_waits(self, before: ClaimStatus, after: ClaimStatus, *, failed: bool) -> None:
        awaited = [r for capacity in before.capacities() for r in _awaited_in(capacity)]
        if not awaited:
            return
        current = {request.name: request for request in after.requests()}
        for request in awaited:
            later = current.get(request.name)
            if later is None:
                outcome, until = "failed" if failed else "abandoned", self._now()
            elif later.provisioned_at:
                outcome, until = "provisioned", later.provisioned_at
            else:
                continue
            waited = _seconds(request.granted_at or until, until)
            self._capacity_wait.labels(self._accelerator_label(request.accelerator), outcome).observe(waited)

    def _follow_handover(self, uid: str, before: ClaimStatus, after: ClaimStatus) -> None:
        if after.renewals > before.renewals:
            accelerator = accelerator_of(before, self._accelerator_label)
            self._renewals.labels(accelerator).inc(after.renewals - before.renewals)
        handover = after.handover
        if handover and handover.stopping_since and not (before.handover and before.handover.stopping_since):
            self._handovers.labels(reason_label(handover.reason), handover.method.value).inc()
            if handover.reason != Reason.FALLING_BACK:  # That job was not running.
                self._stopped_since.setdefault(uid, self._now())
        elif after.phase in _ENDED:
            self._stopped_since.pop(uid, None)
        elif after.phase is Phase.READY and (since := self._stopped_since.pop(uid, None)):
            self._handover_duration.observe(_seconds(since, self._now()))


def _awaited_in(capacity: Capacity) -> list[Request]:
    return SOURCES[capacity.terms.source].awaited(capacity)


def _seconds(since: datetime, until: datetime) -> float:
    return max(0, (until - since).total_seconds())
