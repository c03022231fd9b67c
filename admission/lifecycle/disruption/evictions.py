"""Follow stops that are not this claim's doing. Those whose cause passes by itself release nothing."""

from datetime import timedelta

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.claim import CapacityClaim
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.policy import HandoverMethod
from admission.api.times import after, stamp
from admission.demand.errors import RejectedError
from admission.lifecycle import operations, transitions
from admission.lifecycle.capacity import budget
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

# VMs go one by one when their time is up, and Kueue evicts at the first.
_NEAR_THE_END = timedelta(minutes=2)
# Once its backoff is over, that is all that the Workload says of a pods-ready timeout.
_PODS_NOT_READY = ("PodsReadyTimeout", "BackoffFinished")


def follow(draft: Draft) -> None:
    status, workload = draft.status, draft.workload
    if status.capacity is None or draft.running:
        return
    lost_quota = not workload.holds_quota or status.reservation != workload.reservation
    if status.runs and any(map(_is_stopped, draft.snapshot.siblings)):
        # Another check of ours has stopped the job, and this one's nodes wait for it as survivors do.
        operations.keep_survivors(draft, status.capacity)
        handover.call_off(draft)
        if lost_quota:
            handover.keep_without_quota(draft, Reason.OTHER_CHECK)
    elif lost_quota and status.reservation and workload.spec.active and not workload.finished:
        keep_good_nodes(draft, status.capacity)


def keep_good_nodes(draft: Draft, capacity: Capacity) -> None:
    """Kueue has taken the job's quota. Keep its nodes and its requests, unless someone else is to have them."""
    status, stop = draft.status, draft.status.handover
    evicted_for = _evicted_for(draft)
    if stop and stop.stopping_since:
        if not stop.released:
            # The stop may have been refused for days, and what is kept has waited for the job only from now on.
            stop.keep_until = after(draft.now, draft.policy.repair.max_idle_seconds)
        if evicted_for is None or evicted_for in _PODS_NOT_READY:
            stop.method = HandoverMethod.REQUEUE
        elif evicted_for == "Preempted":
            operations.release_all(draft)
    elif evicted_for is None:
        if capacity.started or status.resuming:
            handover.keep_without_quota(draft, Reason.QUEUE_HELD)
    elif evicted_for == "NodeFailures" and status.runs:
        _follow_node_failure(draft, capacity)
    elif evicted_for in _PODS_NOT_READY:
        _follow_pods_ready_timeout(draft, capacity)


def _follow_pods_ready_timeout(draft: Draft, capacity: Capacity) -> None:
    keeps_nodes = _worth_keeping(draft, capacity)
    whole = {each.name for each in operations.queued_for_all(draft, capacity) if not each.provisioned_at}
    # Without the limit on restarts, pods that are never Ready would keep their nodes for good.
    if (keeps_nodes or whole) and budget.record_restart(draft):
        if not keeps_nodes:
            operations.ask_again(draft, capacity, {each.name for each in capacity.requests} - whole)
        operations.keep_survivors(draft, capacity)
        handover.keep_without_quota(draft, Reason.EVICTED)


def nodes_ended(detail: str) -> RejectedError:
    return RejectedError(
        Reason.CAPACITY_REVOKED,
        f"The job's nodes have reached the end of their run duration. {detail} Ask for longer with the "
        f'maxRunDurationSeconds annotation, or for fresh nodes with {names.RENEW_ANNOTATION}: "true", '
        "and resume from a checkpoint.",
    )


def _worth_keeping(inputs: Inputs, capacity: Capacity) -> bool:
    """A job that does not renew starts over and ends with its nodes, so it needs at least the time it has used."""
    began, end = capacity.began_at, capacity.ends_at
    if began is None or end is None or inputs.may_restart(capacity):
        return began is not None
    return end - inputs.now > inputs.now - began


def _evicted_for(inputs: Inputs) -> str | None:
    """Why the claim's reservation ended. None if it was no eviction."""
    workload = inputs.workload
    counted = (inputs.status.reservation or "").partition("@")[0] != workload.reservation.partition("@")[0]
    return (workload.evicted_for or "") if counted or workload.condition("Evicted") else None


def _is_stopped(claim: CapacityClaim) -> bool:
    stop = claim.status.handover
    return bool(claim.status.resuming or (stop and stop.stopping_since and stop.reason != Reason.QUEUE_HELD))


def _follow_node_failure(draft: Draft, capacity: Capacity) -> None:
    """Topology-aware scheduling evicts a job that loses a node, often before we have seen the loss."""
    ended = capacity.ends_at is not None and draft.now >= capacity.ends_at - _NEAR_THE_END
    restartable = SOURCES[capacity.terms.source].replacer.may_renew and draft.may_restart(capacity)
    if capacity.renewing if ended else restartable:
        reason = Reason.NODES_ENDING if ended else Reason.CAPACITY_LOST
        handover.record_stop(
            draft, handover.announce(draft, reason, stamp(draft.now), HandoverMethod.REQUEUE)
        )
    elif ended:
        # Kueue hears a rejection only under a reservation, so it is kept for the next one.
        operations.release_all(draft)
        draft.set_condition(ConditionType.REVOKED, Reason.CAPACITY_REVOKED)
        message = str(nodes_ended("Kueue has evicted it."))
        transitions.enter(draft, Phase.RELEASED, Reason.CAPACITY_REVOKED, message)
    else:
        message = "The job has lost a node, so Kueue has evicted it. It starts again on a whole new set."
        draft.job_event(Reason.NODE_LOST, message, warning=True, once=f"lost/{draft.status.reservation}")
