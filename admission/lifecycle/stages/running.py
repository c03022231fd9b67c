"""Watching an admitted job. Nothing here may stop it, unless it asked to be renewed or its capacity is gone."""

from admission.api.claim import WITH_NODES, Capacity, Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.times import stamp
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import children, transitions
from admission.lifecycle.capacity import hardware, recovery, repair, retries
from admission.lifecycle.capacity.acquire import AcquireResult, AcquireState, arrived, pursue
from admission.lifecycle.capacity.health import Health, health_of, is_bound_by_label
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.timeline import Maintenance, maintenance_ahead
from admission.lifecycle.disruption import causes, deadline, evictions, handover, renewal, warnings
from admission.lifecycle.disruption.causes import Outlook
from admission.lifecycle.draft import Draft
from admission.sources.failures import Failure, Response
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES

# Faults this far apart are separate faults, and not one that keeps coming back.
_CLEAN_SLATE_SECONDS = 3600
_NEVER_USED = Failure(
    Response.WAIT,
    Reason.CAPACITY_LOST,
    "Nodes went before the job's pods were placed on them.",
    "See why its pods are Pending.",
)


def reconcile(draft: Draft) -> None:
    capacity = _capacity_in_use(draft)
    if capacity is None:
        _admitted_without_us(draft)
        return
    seen = retries.absorb(draft, capacity, observe(draft, capacity))
    if draft.entry:
        deadline.enforce_until_placed(draft, capacity)
    health = health_of(draft, capacity, seen)
    _record_use(draft, capacity, health)
    ended = next((one for one in health.failed if one.progress is Progress.ENDED), None)
    if ended and draft.entry:
        _nodes_ended(draft, capacity, ended)
        return

    outlook = _look_ahead(draft, capacity, health)
    repair.count_losses(draft, capacity, health, tell=outlook.stops or outlook.loss is None)
    if outlook.stops:
        _give_up_what_failed(draft, capacity, health)
    in_place = repair.in_place(draft, capacity)
    repair.make_whole(
        draft, capacity, health, outlook.leaving if in_place else (), may_restart=outlook.mends and in_place
    )
    _move_if_needed(draft, capacity, health, outlook, _pursue(draft, capacity, seen))
    if draft.status.handover is None:
        warnings.warn(draft, capacity, outlook)


def _record_use(draft: Draft, capacity: Capacity, health: Health) -> None:
    for one in health.unneeded:
        one.record.ends_at = None
    capacity.renewing = causes.will_renew(draft, capacity) or None
    if not capacity.used and causes.restartable(draft, capacity):
        pods = draft.live_pods
        # We cannot tell when another kind's operator makes its pods.
        placed = all(pod.node for pod in pods) if pods else not draft.suspendable
        capacity.used = placed or None


def _look_ahead(draft: Draft, capacity: Capacity, health: Health) -> Outlook:
    source, restartable = SOURCES[capacity.terms.source], causes.restartable(draft, capacity)
    end = causes.renewal_timeline(draft, capacity)
    draft.status.renews_at = end.due if end and capacity.renewing else None
    ahead = causes.before_the_job_ends(draft, maintenance_ahead(draft, capacity))
    draft.maintenance_at = ahead[0].timeline.end if ahead else None
    due = [each for each in ahead if restartable and draft.reached(each.timeline.due)]
    leaving = _leave_idle_nodes(draft, capacity, health, due)
    loss = causes.loss(draft, capacity, health)
    mends = restartable or (
        draft.may_stop and any(source.restarts_any_job(one.record) for one in health.failed)
    )
    return Outlook(
        end=end,
        leaving=leaving,
        unavoided=None if restartable else causes.maintenance(draft, capacity, ahead),
        loss=loss,
        mends=mends,
        # Under a Hold, Kueue would take the quota from a stopped job. What it needs is asked for all the same.
        stops=loss is not None and mends and not draft.queue_is_held,
    )


def _move_if_needed(
    draft: Draft, capacity: Capacity, health: Health, outlook: Outlook, result: AcquireResult
) -> None:
    status, leaving = draft.status, outlook.leaving
    if (leaving or (outlook.loss and outlook.mends)) and repair.in_place(draft, capacity):
        capacity.held_until = capacity.ends_at  # For what has come early, which no pod is on yet.
    found = (
        outlook.loss if outlook.stops else None,
        causes.maintenance(draft, capacity, leaving),
        causes.nodes_ending(draft, capacity, outlook.end),
        causes.requested(draft, capacity, outlook.end),
    )
    disruptions = [each for each in found if each]
    if not disruptions:
        status.successor = status.handover = None
        _report_ready(draft, capacity, result)
        return
    replaced = bool(leaving and capacity.assembled) and health.can_start({each.node for each in leaving})
    renewal.move(draft, capacity, disruptions, result, repaired=replaced and not outlook.stops)
    stop = status.handover
    if stop and stop.stopping_since and stop.reason == Reason.MAINTENANCE:
        repair.leave(capacity, leaving)


def _report_ready(draft: Draft, capacity: Capacity, result: AcquireResult) -> None:
    ready = arrived(draft, capacity)
    if result.state is AcquireState.ARRIVED:
        draft.status.setback = None
        transitions.to_ready(draft, ready.reason, ready.message)
    elif draft.status.growing:
        transitions.to_ready(
            draft, Reason.GROWING, f"The job runs, and its added pods wait. {result.message}"
        )
    else:
        transitions.to_ready(
            draft, ready.reason, f"{ready.message} Its spare is being replaced. {result.message}"
        )


def _capacity_in_use(draft: Draft) -> Capacity | None:
    status, entry = draft.status, draft.entry
    # Only we write Ready, and every eviction resets it, so a Ready entry means this capacity.
    ready = entry is not None and entry.state is CheckState.READY
    overtaken = (
        ready and status.phase is Phase.PROVISIONING
    )  # Ready was written, and the claim's own write was lost.
    if draft.snapshot.claim is None and ready:
        status.capacity = recovery.rebuild(draft)
    elif not (
        (ready or status.reservation == draft.workload.reservation)
        and (status.phase in WITH_NODES or overtaken)
    ):
        return None
    capacity = status.capacity
    # Our entry can linger on a flavor without our check, and leave behind a claim for nothing.
    if capacity is None or not (entry or capacity.requests):
        return None
    status.reservation = draft.workload.reservation
    if draft.workload.admitted:
        status.growing = None
    if status.resuming:
        capacity.used = None
    status.resuming = capacity.held_until = None
    if overtaken:
        status.setback, status.fall_backs = None, 0
    return capacity


def _admitted_without_us(draft: Draft) -> None:
    """On another flavor, or our check was added under the job. It has its nodes."""
    if draft.snapshot.claim:
        handover.forget(draft)
        transitions.to_released(draft, Reason.CHECK_REMOVED, "Kueue admitted the job without this check.")
        children.clean_after_release(draft)
    if draft.entry and draft.entry.state is CheckState.PENDING:
        message = "The job was admitted before this check applied to it, so nothing is requested for it."
        draft.set_check(CheckState.PENDING, draft.entry.pod_set_updates, message)


def _pursue(draft: Draft, capacity: Capacity, seen: list[Observation]) -> AcquireResult:
    try:
        return pursue(draft, capacity, seen)
    except UnservableError as error:
        return AcquireResult(AcquireState.IN_LINE, error.reason, str(error))


def _leave_idle_nodes(
    draft: Draft, capacity: Capacity, health: Health, due: list[Maintenance]
) -> list[Maintenance]:
    """A spare that is due for maintenance is let go without a stop. Returns the rest."""
    source, busy = SOURCES[capacity.terms.source], {pod.node for pod in draft.live_pods}
    idle = [each for each in due if each.node not in busy and source.divisible(each.request)]
    if not (idle and draft.live_pods and all(busy) and health.can_start({each.node for each in idle})):
        return due
    repair.leave(capacity, [each for each in idle if is_bound_by_label(draft, each.request.pod_sets)])
    return [each for each in due if each not in idle]


def _give_up_what_failed(draft: Draft, capacity: Capacity, health: Health) -> None:
    status = draft.status
    if draft.workload.seconds_admitted(draft.now) > _CLEAN_SLATE_SECONDS:
        status.failures = status.waits = 0
    failures = [(one.record, one.failure) for one in health.failed if one.failure]
    for request, failure in failures:
        request.lost = True
        hardware.quarantine(draft, request, failure)
    # Use is recorded only while the job renews, which it may not have done when it lost the node.
    if failures or not (capacity.used or draft.recorded.reason == Reason.NODE_LOST):
        request, failure = failures[0] if failures else (capacity.requests[0], _NEVER_USED)
        retries.note(draft, capacity, request, failure)
        if failure.reason is not Reason.CAPACITY_LOST:
            # A request that fails after admission is not of GKE's class. Kueue's built-in requeues those.
            handover.announce(draft, Reason.CAPACITY_LOST, stamp(draft.now), HandoverMethod.REQUEUE)


def _nodes_ended(draft: Draft, capacity: Capacity, ended: Observation) -> None:
    if not capacity.renewing:
        raise evictions.nodes_ended(ended.detail)
    handover.announce(draft, Reason.NODES_ENDING, stamp(draft.now))
    assert draft.status.handover is not None
    handover.stop_when_due(draft, draft.status.handover)
