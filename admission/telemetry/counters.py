"""Counts and times what happens to claims and requests, by comparing each with its last version.

It hears only of changes made while this replica leads, so neither a restart nor a failover replays anything.
"""

from collections.abc import Callable
from datetime import datetime

from prometheus_client import CollectorRegistry

from admission.accounting.others import is_others
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.provisioning import ProvisioningRequest, RequestState, claim_uid_of
from admission.api.times import stamp
from admission.sources.failures import Response, classify
from admission.telemetry import catalogue
from admission.telemetry.entries import accelerator_of, shown_reason
from admission.telemetry.labels import LabelLimiter, gke_reason_labels, issue_label, reason_label
from admission.telemetry.others import accelerator_asked
from admission.telemetry.zeros import from_zero
from admission.views.parts import RequestState as Progress
from admission.views.parts import requests_of

_NOTHING = ClaimStatus()
_ENDED = (Phase.RELEASED, Phase.REJECTED)
_BEGUN_BY_KUEUE = (Reason.QUEUE_HELD, Reason.EVICTED)
_REFUSALS = (Reason.RESIZE_QUOTA_EXCEEDED, Reason.CLOUD_QUOTA_EXCEEDED)
_repair_cause_label = LabelLimiter((Reason.CAPACITY_LOST, Reason.MAINTENANCE))


class EventCounters:
    def __init__(
        self, registry: CollectorRegistry, accelerator_label: LabelLimiter, now: Callable[[], datetime]
    ) -> None:
        self._accelerator_label = accelerators = accelerator_label
        self._gke_reason_label = gke_reason_labels()
        self._now = now
        self.began = now()
        self._slot_wait = from_zero(
            catalogue.SLOT_WAIT.histogram(registry), accelerators, ("granted", "rejected", "abandoned")
        )
        self._capacity_wait = from_zero(
            catalogue.CAPACITY_WAIT.histogram(registry), accelerators, ("provisioned", "failed", "abandoned")
        )
        self._request_failures = from_zero(
            catalogue.REQUEST_FAILURES.counter(registry),
            (response.name.lower() for response in Response),
            self._gke_reason_label,
        )
        self._others_refused = from_zero(catalogue.OTHERS_REFUSED.counter(registry), _REFUSALS)
        self._setbacks = from_zero(catalogue.SETBACKS.counter(registry), reason_label)
        self._rejections = from_zero(catalogue.REJECTIONS.counter(registry), reason_label)
        self._renewals = from_zero(catalogue.RENEWALS.counter(registry), accelerators)
        self._reuses = from_zero(catalogue.NODE_REUSES.counter(registry), accelerators)
        self._repairs = from_zero(catalogue.REPAIRS.counter(registry), accelerators, _repair_cause_label)
        self._node_losses = from_zero(catalogue.NODE_LOSSES.counter(registry), accelerators)
        self._node_issues = from_zero(catalogue.NODE_ISSUES_SEEN.counter(registry), issue_label)
        self._handovers = from_zero(catalogue.HANDOVERS.counter(registry), reason_label, HandoverMethod)
        self._handover_duration = catalogue.HANDOVER_DURATION.histogram(registry)
        # What claims do not record, by their UID.
        self._stopped_since: dict[str, datetime] = {}

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and new and old.metadata.uid != new.metadata.uid:
            self.claim_changed(old, None)
            old = None
        claim = new or old
        assert claim is not None
        if old is None and (claim.metadata.creation_timestamp or self.began) < stamp(self.began):
            return  # It was unreadable until now, and its past is no news.
        if old is None and claim.status.growing:
            return  # It has taken over the past of an elastic job's last claim, which was counted.
        uid, before = claim.metadata.uid, old.status if old else _NOTHING
        after = new.status if new else ClaimStatus(phase=Phase.RELEASED)
        failed = self._count_failures(before, after)
        self._time_slot_wait(before, after)
        self._time_capacity_waits(before, after, failed=failed)
        self._count_changes_of_nodes(before, after)
        self._follow_handover(uid, before, after)

    def request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        if old and old.queued and not (new and new.queued) and is_others(old):
            self._end_others_wait(old, new)
        if not (old and new and claim_uid_of(new)) or old.condition(RequestState.FAILED):
            return
        if failed := new.condition(RequestState.FAILED):
            response = classify(failed.reason, failed.message).response
            self._request_failures.labels(response.name.lower(), self._gke_reason_label(failed.reason)).inc()

    def _end_others_wait(self, old: ProvisioningRequest, new: ProvisioningRequest | None) -> None:
        failed = new and new.condition(RequestState.FAILED)
        if failed and (reason := classify(failed.reason, failed.message).reason) in _REFUSALS:
            self._others_refused.labels(reason.value).inc()
        outcome = "failed" if failed else "provisioned" if new else "abandoned"
        waited = _seconds(old.metadata.creation_timestamp or self._now(), self._now())
        accelerator = accelerator_asked(new or old, self._accelerator_label)
        self._capacity_wait.labels(accelerator, outcome).observe(waited)

    def _count_failures(self, before: ClaimStatus, after: ClaimStatus) -> bool:
        if after.phase is Phase.REJECTED and before.phase is not Phase.REJECTED:
            self._rejections.labels(shown_reason(after)).inc()
            return True
        last, setback = before.setback, after.setback
        # Its retryAt may move later on.
        if setback and not (last and (last.at, last.message) == (setback.at, setback.message)):
            self._setbacks.labels(reason_label(setback.reason)).inc()
            return True
        return False

    def _time_slot_wait(self, before: ClaimStatus, after: ClaimStatus) -> None:
        in_line = before.condition(ConditionType.IN_LINE)
        if after.grants > before.grants:
            known = {request.name for request in before.requests()}
            fresh = (r.granted_at for r in after.requests() if r.name and r.slots and r.name not in known)
            granted_at = next(fresh, None)
            # A request that finds a slot free is never in line.
            since = in_line.last_transition_time if in_line else granted_at
            self._observe_slot_wait(after, "granted", since, granted_at)
        elif in_line and in_line.reason == Reason.WAITING_FOR_SLOT and after.phase in _ENDED:
            outcome = "rejected" if after.phase is Phase.REJECTED else "abandoned"
            self._observe_slot_wait(before, outcome, in_line.last_transition_time, self._now())

    def _observe_slot_wait(
        self, status: ClaimStatus, outcome: str, since: datetime | None, until: datetime | None
    ) -> None:
        if since and until:
            accelerator = accelerator_of(status, self._accelerator_label)
            self._slot_wait.labels(accelerator, outcome).observe(_seconds(since, until))

    def _time_capacity_waits(self, before: ClaimStatus, after: ClaimStatus, *, failed: bool) -> None:
        awaited = [each.record for each in requests_of(before) if each.state is Progress.QUEUED]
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

    def _count_changes_of_nodes(self, before: ClaimStatus, after: ClaimStatus) -> None:
        accelerator = accelerator_of(before if before.capacity else after, self._accelerator_label)
        if (renewals := after.renewals - before.renewals) > 0:
            self._renewals.labels(accelerator).inc(renewals)
        if _has_reused_nodes(after) and not _has_reused_nodes(before):
            self._reuses.labels(accelerator).inc()
        if (repairs := after.repairs - before.repairs) > 0:
            self._repairs.labels(accelerator, _repair_cause_label(_cause_of_repair(before, after))).inc(
                repairs
            )
        if (losses := (after.lost_nodes or 0) - (before.lost_nodes or 0)) > 0:
            self._node_losses.labels(accelerator).inc(losses)
        known = {(issue.node, issue.cause) for issue in before.node_issues or ()}
        for issue in after.node_issues or ():
            if (issue.node, issue.cause) not in known:
                self._node_issues.labels(issue_label(issue.cause)).inc()

    def _follow_handover(self, uid: str, before: ClaimStatus, after: ClaimStatus) -> None:
        handover = after.handover
        if handover and handover.stopping_since and not (before.handover and before.handover.stopping_since):
            if handover.reason in _BEGUN_BY_KUEUE:
                return
            self._handovers.labels(reason_label(handover.reason), handover.method.value).inc()
            if handover.reason != Reason.FALLING_BACK:  # That job was not running.
                self._stopped_since.setdefault(uid, self._now())
        elif after.phase in _ENDED:
            self._stopped_since.pop(uid, None)
        elif after.phase is Phase.READY and (since := self._stopped_since.pop(uid, None)):
            self._handover_duration.observe(_seconds(since, self._now()))


def _has_reused_nodes(status: ClaimStatus) -> bool:
    return any(request.reused_from for request in status.requests())


def _cause_of_repair(before: ClaimStatus, after: ClaimStatus) -> str:
    if before.successor and before.successor.cause and not after.successor:
        return before.successor.cause
    handover = before.handover or after.handover
    return handover.reason if handover else ""


def _seconds(since: datetime, until: datetime) -> float:
    return max(0, (until - since).total_seconds())
