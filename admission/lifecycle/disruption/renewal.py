"""Getting a running job fresh nodes before its own end. Whatever goes wrong here, the job runs on."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.api.claim import Capacity, Reason
from admission.api.text import moment
from admission.api.times import after, stamp
from admission.demand.errors import RejectedError, UnservableError
from admission.demand.settings import JobSettings, lead_time, renews
from admission.lifecycle import transitions
from admission.lifecycle.capacity.acquire import AcquireResult, AcquireState, acquire, plan
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft


@dataclass(frozen=True)
class Timeline:
    due: datetime
    last_notice: datetime
    last_stop: datetime
    end: datetime


def timeline_of(draft: Draft, capacity: Capacity, end: datetime) -> Timeline:
    recycling = draft.policy.recycling
    began = min(
        (request.provisioned_at for request in capacity.requests if request.provisioned_at), default=end
    )
    lead = lead_time(_settings(draft) or JobSettings(), (end - began).total_seconds(), draft.policy)
    try:
        termination = max((member.template.termination_grace_seconds for member in draft.members), default=0)
    except UnservableError:
        termination = 0
    due = end - timedelta(seconds=lead)
    last_stop = stamp(end - timedelta(seconds=min(recycling.stop_margin_seconds + termination, lead / 2)))
    return Timeline(due, max(due, last_stop - timedelta(seconds=recycling.grace_seconds)), last_stop, end)


def wanted(draft: Draft, capacity: Capacity) -> bool:
    deadline, configuration, settings = (
        draft.workload.execution_deadline,
        draft.snapshot.configuration,
        _settings(draft),
    )
    if draft.entry is None or (deadline and capacity.ends_at and deadline <= capacity.ends_at):
        return False
    if settings is None or configuration is None or configuration.problem:
        # A typo in an annotation or the policy neither starts nor stops what was asked for before it.
        return capacity.renewing or False
    return renews(settings, draft.status.renewals, draft.policy)


def renew(draft: Draft, capacity: Capacity, timeline: Timeline) -> None:
    status = draft.status
    result = _pursue_successor(draft, capacity)
    arrived = result.state is AcquireState.ARRIVED
    if status.handover and status.handover.reason == Reason.SUCCESSOR_READY and not arrived:
        status.handover = None  # The successor failed during the grace.
    if (
        status.handover
        and draft.now >= status.handover.stop_at
        and _unnoticed(draft, status.handover.stop_at)
        and draft.now < timeline.last_stop
    ):
        status.handover = None  # Pods were not told, so the grace begins again.
    if status.handover is None:
        if arrived:
            stop_at = min(after(draft.now, draft.policy.recycling.grace_seconds), timeline.last_stop)
            handover.announce(draft, Reason.SUCCESSOR_READY, stop_at)
        elif draft.reached(timeline.last_notice):
            handover.announce(draft, Reason.NODES_ENDING, timeline.last_stop)
    if status.handover is None:
        transitions.to_renewing(
            draft,
            result.reason,
            f"The job's nodes end at {moment(timeline.end)}. {result.message}",
        )
        return
    if arrived:
        status.handover.reason = Reason.SUCCESSOR_READY  # A time that was announced is never brought forward.
    status.handover.stop_at = min(status.handover.stop_at, timeline.last_stop)
    if status.successor and status.successor.assembled:
        status.successor.held_until = after(status.handover.stop_at, draft.policy.hold_seconds)
    handover.stop_when_due(draft, status.handover)


def _pursue_successor(draft: Draft, capacity: Capacity) -> AcquireResult:
    status = draft.status
    if capacity.renewal_failure is None:
        try:
            if status.successor is None:
                status.failures = status.waits = 0
            if status.successor is None or not status.successor.started:
                status.successor = None
                status.successor = plan(draft, capacity.generation + 1, for_work_left=True)
                pod_set_updates(draft, status.successor)
        except UnservableError as error:
            status.successor = None
            return AcquireResult(
                AcquireState.IN_LINE, error.reason, f"Fresh ones cannot be asked for. {error}"
            )
        try:
            return acquire(draft, status.successor)
        except RejectedError as error:
            status.successor = status.setback = draft.ask = draft.displaceable = None
            draft.creations.clear()
            capacity.renewal_failure = (
                f"No successor could be had. {error} The job asks again once it has stopped."
            )
            draft.job_event(Reason.RENEWAL_FAILED, capacity.renewal_failure, warning=True)
        except UnservableError as error:
            return AcquireResult(AcquireState.IN_LINE, error.reason, str(error))
    return AcquireResult(AcquireState.BACKING_OFF, Reason.RENEWAL_FAILED, capacity.renewal_failure)


def _unnoticed(draft: Draft, stop_at: datetime) -> bool:
    live = [pod for pod in draft.snapshot.cluster.pods_of(draft.workload) if not (pod.ended or pod.deleting)]
    untold = [pod for pod in live if not pod.handover_at]
    # A pod that has only just started is no reason to wait. One that the last leader never reached is.
    interrupted = draft.snapshot.leading_since is not None and draft.snapshot.leading_since >= stop_at
    return bool(untold) and (interrupted or untold == live)


def _settings(draft: Draft) -> JobSettings | None:
    try:
        return draft.settings
    except UnservableError:
        return None
