"""Watching an admitted job. Nothing here may stop it, unless it asked to be renewed or its nodes are gone."""

from admission.api.claim import Capacity, Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.text import moment
from admission.api.times import stamp
from admission.api.workload import CheckState
from admission.demand.errors import RejectedError
from admission.lifecycle import jobsets, transitions
from admission.lifecycle.capacity import hardware, retries
from admission.lifecycle.capacity.acquire import arrived, observe
from admission.lifecycle.disruption import handover, recycling, renewal
from admission.lifecycle.draft import Draft
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES

_RUNNING = (Phase.READY, Phase.RENEWING, Phase.HANDING_OVER)
# Faults this far apart are separate faults, and not one that keeps coming back.
_CLEAN_SLATE_SECONDS = 3600


def reconcile(draft: Draft) -> None:
    status, entry, capacity = draft.status, draft.entry, draft.status.capacity
    # Only we write Ready, and every eviction resets it, so a Ready entry means this capacity.
    ours = status.reservation == draft.workload.reservation or (entry and entry.state is CheckState.READY)
    overtaken = status.phase is Phase.PROVISIONING and entry and entry.state is CheckState.READY
    running = ours and (status.phase in _RUNNING or overtaken)
    # Our entry can linger on a flavor without our check, and leave behind a claim for nothing.
    if not running or capacity is None or not (entry or capacity.requests):
        _admitted_without_us(draft)
        return
    status.reservation = draft.workload.reservation
    status.resuming = capacity.held_until = None
    if overtaken:  # Ready was written, and the claim's own write was lost.
        capacity.assembled, status.setback, status.fall_backs = True, None, 0

    seen = observe(draft, capacity)
    broken = _missed(draft, seen)
    source = SOURCES[capacity.terms.source]
    renewing = source.may_renew(capacity) and renewal.wanted(draft, capacity)
    capacity.renewing = renewing or None
    if broken and entry:
        _stop_at_once(draft, broken, renewing=renewing)
        return

    end = source.end_of(capacity)
    timeline = renewal.timeline_of(draft, capacity, end) if end else None
    if timeline and renewing and (status.successor or draft.reached(timeline.due)):
        renewal.renew(draft, capacity, timeline)
        return
    status.successor = status.handover = None
    result = arrived(draft, capacity)
    transitions.to_ready(draft, result.reason, result.message)
    if timeline:
        _warn_before_the_end(draft, capacity, timeline)
    else:
        recycling.report_to_job(draft, capacity)


def _admitted_without_us(draft: Draft) -> None:
    """On another flavor, or our check was added under the job, or its claim was deleted. It has its nodes."""
    if draft.snapshot.claim:
        handover.forget(draft)
        transitions.to_released(draft, Reason.CHECK_REMOVED, "Kueue admitted the job without this check.")
        jobsets.clean_after_release(draft)
    if draft.entry and draft.entry.state is CheckState.PENDING:
        message = "The job was admitted before this check applied to it, so nothing is requested for it."
        draft.set_check(CheckState.PENDING, draft.entry.pod_set_updates, message)


def _missed(draft: Draft, seen: list[Observation]) -> list[Observation]:
    """What has failed or ended, unless the pods that are left to run can do without it."""
    workload = draft.workload
    missed = []
    for one in seen:
        if one.progress in (Progress.FAILED, Progress.ENDED):
            pod_sets = [pod_set for pod_set in workload.spec.pod_sets if pod_set.name in one.record.pod_sets]
            alike = [other for other in seen if other.record.pod_sets == one.record.pod_sets]
            room = sum(other.record.count for other in alike if other.progress is Progress.READY)
            if not pod_sets or room < sum(map(workload.pods_needed, pod_sets)):
                missed.append(one)
            else:
                one.record.ends_at = None
    return missed


def _stop_at_once(draft: Draft, broken: list[Observation], *, renewing: bool) -> None:
    status = draft.status
    if ended := next((one for one in broken if one.progress is Progress.ENDED), None):
        if not renewing:
            raise RejectedError(
                Reason.CAPACITY_REVOKED,
                f"The job's nodes have reached the end of their run duration. {ended.detail} Ask for longer with "
                'the maxRunDurationSeconds annotation, or for fresh nodes with flexkeeper.dev/renew: "true", '
                "and resume from a checkpoint.",
            )
        handover.announce(draft, Reason.NODES_ENDING, stamp(draft.now))
    else:
        failure = broken[0].failure
        assert failure is not None
        if draft.workload.seconds_admitted(draft.now) > _CLEAN_SLATE_SECONDS:
            status.failures = 0
        for one in broken:
            one.record.lost = True
            hardware.quarantine(draft, one.record, one.failure or failure)
        retries.note(draft, broken[0].record, failure)
        # A request that fails after admission is not of GKE's class. Kueue's built-in requeues those.
        method = None if failure.reason is Reason.CAPACITY_LOST else HandoverMethod.REQUEUE
        handover.announce(draft, Reason.CAPACITY_LOST, stamp(draft.now), method)
    assert status.handover is not None
    handover.stop_when_due(draft, status.handover)


def _warn_before_the_end(draft: Draft, capacity: Capacity, timeline: renewal.Timeline) -> None:
    draft.reached(timeline.end)
    if not draft.reached(timeline.due):
        return
    message = (
        f"The job's nodes end at {moment(timeline.end)}, and GKE will not replace them. "
        "Finish or write a checkpoint before then."
    )
    transitions.to_ready(draft, Reason.NODES_ENDING, message)
    if not capacity.warned:
        capacity.warned = True
        draft.job_event(
            Reason.NODES_ENDING, message, warning=True, once=f"ending/{capacity.requests[0].name}"
        )
