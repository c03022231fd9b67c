"""`decide(snapshot, now)`: what to do next about one Workload under one check.

A stage says which code runs, and is worked out afresh each time. A phase is what people see on the claim.
"""

from datetime import datetime
from enum import Enum, auto

from admission.api.claim import ClaimStatus
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.workload import CheckEntry, CheckState, Workload
from admission.demand.errors import RejectedError
from admission.lifecycle import node_issues, progress, transitions, writes
from admission.lifecycle.actions import Decision
from admission.lifecycle.capacity import growth, setbacks
from admission.lifecycle.disruption import evictions
from admission.lifecycle.draft import Draft
from admission.lifecycle.multikueue import copies, pod_pause
from admission.lifecycle.snapshot import Snapshot
from admission.lifecycle.stages import admitting, growing, leaving, rejected, releasing, running, stopping


class Stage(Enum):
    ADMITTING = auto()
    """Kueue has reserved quota, and waits for our check."""
    RUNNING = auto()
    """The job is admitted."""
    GROWING = auto()
    """An elastic job runs, and its larger Workload waits for our check."""
    STOPPING = auto()
    """We have begun to stop the job, to move it."""
    LEAVING = auto()
    """A MultiKueue worker had the job, and Kueue has evicted it."""
    AWAITING_EVICTION = auto()
    """Our check says Retry or Rejected, and Kueue acts next."""
    REJECTED = auto()
    """The claim has rejected this reservation."""
    RELEASING = auto()
    """The job holds no quota, or our check no longer applies."""


def decide(snapshot: Snapshot, now: datetime) -> Decision:
    if snapshot.workload is None:
        return releasing.delete_claim(snapshot)
    draft = Draft(snapshot, snapshot.workload, now)
    try:
        growth.inherit(draft)
        copies.inherit(draft)
        setbacks.apply_manual_retry(draft)
        evictions.follow(draft)
        _reconcile(draft)
    except RejectedError as error:
        rejected.reject(draft, error)
    if draft.workload.dispatched:
        pod_pause.follow(draft)
        copies.replace_if_evicted(draft)
    if draft.wanted_entry and draft.wanted_entry.state is CheckState.RETRY:
        draft.leave_line()  # It may not get its quota back, and would have displaced others for nothing.
    _record_findings(draft)
    return writes.in_order(draft)


def stage_of(workload: Workload, status: ClaimStatus, check: CheckEntry | None) -> Stage:
    if not workload.holds_quota or (check is None and not workload.admitted):
        return Stage.RELEASING
    if status.phase is Phase.REJECTED and status.reservation == workload.reservation:
        return Stage.REJECTED
    if check and check.state in (CheckState.RETRY, CheckState.REJECTED):
        return Stage.AWAITING_EVICTION
    paused = status.pods_paused and status.reservation == workload.reservation
    if workload.dispatched and workload.owner and not (workload.admitted or paused):
        return Stage.LEAVING
    if check and status.handover and status.handover.stopping_since:
        return Stage.STOPPING
    if workload.admitted:
        return Stage.RUNNING
    return Stage.GROWING if status.grows_under(workload) else Stage.ADMITTING


def _record_findings(draft: Draft) -> None:
    if not (draft.running and draft.status.capacity):
        progress.record_stopped(draft)
    node_issues.record(draft)
    if draft.reported and (refused := transitions.refusals_in_words(draft)):
        draft.set_condition(ConditionType.BLOCKED, Reason.WRITE_REFUSED, refused)
        draft.warn_while(Reason.WRITE_REFUSED, refused)
    transitions.record_conditions(draft)


def _reconcile(draft: Draft) -> None:
    match stage_of(draft.workload, draft.status, draft.entry):
        case Stage.ADMITTING:
            admitting.reconcile(draft)
        case Stage.RUNNING:
            running.reconcile(draft)
        case Stage.GROWING:
            growing.reconcile(draft)
        case Stage.STOPPING:
            stopping.reconcile(draft)
            if draft.status.handover is None:  # The job resumes in this same decision.
                _reconcile(draft)
        case Stage.LEAVING:
            leaving.reconcile(draft)
        case Stage.AWAITING_EVICTION:
            pass
        case Stage.REJECTED if admitting.refusal_has_lapsed(draft):
            draft.status.reservation = None
            admitting.reconcile(draft)
        case Stage.REJECTED:
            rejected.reconcile(draft)
        case Stage.RELEASING:
            releasing.reconcile(draft)
