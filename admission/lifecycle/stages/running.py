"""Look after an admitted job. Nothing here may stop it, unless it asked to be renewed or its capacity is gone.

Each decision observes the job's requests and nodes, diagnoses what is wrong or lies ahead, chooses a remedy, and
acts. Diagnosing and choosing change nothing.
"""

from contextlib import suppress
from datetime import timedelta

from admission.api.capacity import Capacity
from admission.api.conditions import ConditionType
from admission.api.phases import WITH_NODES, Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.roles import Role, role_of
from admission.api.times import stamp
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import children, node_issues, operations, progress, transitions
from admission.lifecycle.capacity import (
    adoption,
    budget,
    edits,
    hardware,
    holds,
    recovery,
    repair,
    results,
    retries,
    setbacks,
    validation,
)
from admission.lifecycle.capacity.acquire import advance_requests, look
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.capacity.results import AcquireResult, AcquireState
from admission.lifecycle.disruption import evictions, handover, renewal, wait_limit, warnings
from admission.lifecycle.disruption.choose import Choice, choose
from admission.lifecycle.disruption.diagnose import Diagnosis, diagnose
from admission.lifecycle.draft import Draft
from admission.lifecycle.multikueue import copies

# Faults this far apart are separate faults, and not one that keeps coming back.
_CLEAN_SLATE_SECONDS = 3600


def reconcile(draft: Draft) -> Diagnosis | None:
    """Returns None if Kueue has admitted the job without our capacity."""
    capacity = _adopt_admission(draft)
    if capacity is None:
        _release_unused_claim(draft)
        return None
    if draft.has_won and draft.snapshot.job and not draft.status.started_at:
        with suppress(UnservableError):
            validation.warn_of_late_settings(draft, capacity)
    edits.follow_spare_nodes(draft, capacity)
    node_issues.record_what_pods_say(draft)
    seen = look(draft, capacity)
    diagnosis = diagnose(draft, capacity, seen)
    unneeded = diagnosis.health.unneeded
    if diagnosis.end and draft.reached(diagnosis.end.last_notice):
        unneeded = unneeded + repair.ending_spares(draft, capacity, seen, diagnosis.health)
    if unneeded:
        repair.forget_unneeded(draft, capacity, seen, unneeded)
        diagnosis = diagnose(draft, capacity, seen)
    if draft.has_won and not draft.workload.owner and (diagnosis.ended or diagnosis.halted_by is not None):
        copies.give_back_unused(draft)
        return diagnosis
    choice = choose(draft, capacity, seen, diagnosis)
    _act(draft, capacity, seen, diagnosis, choice)
    return diagnosis


def _act(draft: Draft, capacity: Capacity, seen: Seen, diagnosis: Diagnosis, choice: Choice) -> None:
    status, health, grace = draft.status, diagnosis.health, draft.policy.recycling.grace_seconds
    draft.wake_by(*diagnosis.deadlines, *choice.look_again)
    _record_findings(draft, capacity, seen, diagnosis)
    if draft.entry:
        wait_limit.enforce_until_placed(draft, capacity)
    if diagnosis.ended and draft.entry:
        _stop_at_the_end(draft, capacity, diagnosis.ended.detail)
        return

    # Ask for single nodes in place of those that are lost or about to be.
    repair.count_losses(draft, capacity, health)
    repair.leave(capacity, choice.let_go)
    if choice.stop_now:
        _give_up_failed_requests(draft, capacity, diagnosis)
    repair.make_whole(draft, capacity, health, choice.leaving, may_restart=choice.mends and choice.in_place)
    repairs = _ask_for_missing_nodes(draft, capacity, seen, diagnosis, choice)
    _hold_empty_nodes(draft, capacity, diagnosis, choice)
    # A job can train on a node that it is to leave, so a stop that has been put off is announced too.
    if at := choice.stop_postponed_until:
        draft.notice_at = None if draft.wait_until(at - timedelta(seconds=grace)) else at
        if status.successor and status.successor.assembled:
            holds.extend(draft, status.successor, at)

    # Ask for a whole new set if one is needed, give notice, and stop the job when it is time.
    if choice.moves:
        never_started = not (status.started_at or capacity.used or diagnosis.pods.staged)
        if never_started and Reason.NODES_ENDING in choice.successor_for and status.successor is None:
            budget.record_unused_life(draft)
        renewal.move(draft, capacity, choice, repairs)
    else:
        operations.withdraw_successor(draft)
        handover.call_off(draft)
        _report_ready(draft, capacity, repairs)
    if status.handover is None:
        warnings.warn(draft, capacity, seen, diagnosis, choice)


def _adopt_admission(draft: Draft) -> Capacity | None:
    """The capacity that the job's pods were sent to. The claim catches up if Kueue has only just admitted the job."""
    status, entry = draft.status, draft.entry
    # Only we write Ready, and every eviction resets it, so a Ready entry means this capacity.
    ready = entry is not None and entry.state is CheckState.READY
    claim_write_lost = ready and status.phase is Phase.PROVISIONING
    ours = ready or status.reservation == draft.workload.reservation
    if draft.snapshot.claim is None and ready:
        status.capacity = recovery.rebuild(draft)
    elif not (ours and (status.phase in WITH_NODES or claim_write_lost)):
        if (adopted := adoption.adopt(draft)) is None:
            return None
        operations.release_all(draft)
        status.capacity = adopted
    capacity = status.capacity
    # Our entry can linger on a flavor without our check, and leave behind a claim for nothing.
    if capacity is None or not (entry or capacity.requests):
        return None
    adoption.explain_pending_check(draft)
    status.reservation = draft.workload.reservation
    if draft.workload.admitted:
        status.growing = None
    if status.resuming:
        status.resuming = capacity.used = None
    if claim_write_lost:
        setbacks.clear(draft)
        status.fall_backs = 0
    return capacity


def _release_unused_claim(draft: Draft) -> None:
    """The job is on another flavor, or our check was added under it. It has its nodes."""
    if draft.snapshot.claim:
        operations.release_all(draft)
        transitions.enter(
            draft, Phase.RELEASED, Reason.CHECK_REMOVED, "Kueue admitted the job without this check."
        )
        children.clean_after_release(draft)
    if (
        draft.has_won
        and draft.keeps_its_label
        and draft.entry
        and not any(pod.node for pod in draft.live_pods)
    ):
        message = "The job's claim was deleted while it was paused, so it races in all regions again."
        draft.set_check(CheckState.RETRY, draft.entry.pod_set_updates, message)
    elif draft.entry and draft.entry.state is CheckState.PENDING:
        message = "The job was admitted before this check applied to it, so nothing is requested for it."
        draft.set_check(CheckState.PENDING, draft.entry.pod_set_updates, message)


def _record_findings(draft: Draft, capacity: Capacity, seen: Seen, diagnosis: Diagnosis) -> None:
    status, pods, end = draft.status, diagnosis.pods, diagnosis.end
    capacity.renewing = diagnosis.renewing or None
    status.renews_at = end.due if end and diagnosis.renewing else None
    status.max_renewals = draft.policy.recycling.max_renewals
    draft.maintenance_at = diagnosis.single_nodes[0].schedule.end if diagnosis.single_nodes else None
    # We cannot tell when another kind's operator makes its pods.
    if pods.running_since or (diagnosis.restartable and not (draft.pods or draft.suspendable)):
        capacity.used = True
    budget.record_progress(draft, capacity, progress.working_since(draft, capacity, pods))
    node_at_fault = diagnosis.halted_by is not None or any(
        draft.reached(issue.deadline) for issue in seen.faults
    )
    progress.record_running(draft, capacity, pods, node_at_fault=node_at_fault)


def _stop_at_the_end(draft: Draft, capacity: Capacity, detail: str) -> None:
    """The nodes have gone under the job. It waits for fresh ones if it renews, and is rejected if not."""
    if not capacity.renewing:
        raise evictions.nodes_ended(detail)
    handover.stop_when_due(draft, handover.announce(draft, Reason.NODES_ENDING, stamp(draft.now)))


def _give_up_failed_requests(draft: Draft, capacity: Capacity, diagnosis: Diagnosis) -> None:
    """A slice that has lost a node is replaced as a whole."""
    status = draft.status
    if draft.workload.seconds_admitted(draft.now) > _CLEAN_SLATE_SECONDS:
        status.failures = status.waits = 0
    setbacks.end_backoff(draft, capacity)
    failures = [(one.record, one.failure) for one in diagnosis.health.failed if one.failure]
    for request, failure in failures:
        operations.set_lost(request)
        hardware.quarantine(draft, request, failure)
    for request, failure in failures[:1]:
        retries.record_failure(draft, capacity, request, failure)
        if failure.reason is not Reason.CAPACITY_LOST:
            # A request that fails after admission is not of GKE's class. Kueue's built-in requeues those.
            handover.announce(draft, Reason.CAPACITY_LOST, stamp(draft.now), HandoverMethod.REQUEUE)


def _ask_for_missing_nodes(
    draft: Draft, capacity: Capacity, seen: Seen, diagnosis: Diagnosis, choice: Choice
) -> AcquireResult:
    # Under a Hold the job cannot move, so nodes that it does not need yet would only stand idle.
    ahead_of_time = draft.queue_is_held and choice.leaving and not draft.status.lost_nodes
    ask_from = choice.leaving[0].schedule.near_the_end if ahead_of_time else None
    try:
        return advance_requests(draft, capacity, seen, diagnosis.health, ask_from=ask_from)
    except UnservableError as error:
        draft.set_condition(ConditionType.BLOCKED, error.reason, str(error))
        return AcquireResult(AcquireState.IN_LINE, error.reason, str(error))


def _hold_empty_nodes(draft: Draft, capacity: Capacity, diagnosis: Diagnosis, choice: Choice) -> None:
    """The autoscaler would remove nodes whose pods are late, and added nodes that the job has yet to move to."""
    awaits_move = choice.leaving or choice.stop_postponed_until or draft.status.growing
    early_until = holds.hold_added_until(draft, capacity) if awaits_move else None
    holds.hold_until_bound(draft, capacity, diagnosis.pods, early_until=early_until)


def _report_ready(draft: Draft, capacity: Capacity, repairs: AcquireResult) -> None:
    ready = results.arrived(draft, capacity)
    reason, message = ready.reason, ready.message
    if repairs.state is AcquireState.ARRIVED:
        # Between a crash and its next pods a job needs no spare, which does not mean that one has come.
        if not (draft.status.stall and capacity.terms.spare_nodes):
            setbacks.clear(draft)
    elif draft.status.growing:
        reason, message = Reason.GROWING, f"The job runs, and its added pods wait. {repairs.message}"
    else:
        roles = {role_of(request, draft.status) for request in capacity.requests}
        what = "A missing node" if Role.REPLACEMENT in roles else "Its spare"
        message = f"{message} {what} is being replaced. {repairs.message}"
    transitions.enter(draft, Phase.READY, reason, message)
