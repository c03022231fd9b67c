"""Stops that are not this claim's doing, but that it must not take for a preemption, which releases everything."""

from datetime import timedelta

from admission.api import names
from admission.api.claim import Capacity, CapacityClaim, Handover, Reason
from admission.api.policy import HandoverMethod
from admission.api.times import after, stamp
from admission.demand.errors import RejectedError
from admission.lifecycle import transitions
from admission.lifecycle.disruption import causes, handover
from admission.lifecycle.draft import Draft

# VMs go one by one when their time is up, and Kueue evicts at the first.
_NEAR_THE_END = timedelta(minutes=2)


def follow(draft: Draft) -> None:
    status = draft.status
    if draft.running or not (status.runs and status.capacity):
        return
    evicted = not draft.workload.holds_quota or status.reservation != draft.workload.reservation
    if any(map(_is_stopped, draft.snapshot.siblings)):
        _join_stop_of_sibling(draft, status.capacity, evicted=evicted)
    elif evicted and draft.workload.evicted_for == "NodeFailures":
        _follow_node_failure(draft, status.capacity)


def nodes_ended(detail: str) -> RejectedError:
    return RejectedError(
        Reason.CAPACITY_REVOKED,
        f"The job's nodes have reached the end of their run duration. {detail} Ask for longer with the "
        f'maxRunDurationSeconds annotation, or for fresh nodes with {names.RENEW_ANNOTATION}: "true", '
        "and resume from a checkpoint.",
    )


def _join_stop_of_sibling(draft: Draft, capacity: Capacity, *, evicted: bool) -> None:
    """When another check of ours stops the job, this one's nodes wait for it as survivors do."""
    status = draft.status
    status.resuming, status.handover, status.growing, capacity.used = True, None, None, True
    capacity.held_until = after(draft.now, draft.policy.repair.max_idle_seconds)
    if evicted:
        now, keep_until = stamp(draft.now), after(draft.now, draft.policy.hold_seconds)
        status.handover = Handover(
            reason=Reason.OTHER_CHECK,
            method=HandoverMethod.REQUEUE,
            stop_at=now,
            stopping_since=now,
            keep_until=keep_until,
            released=True,
        )


def _is_stopped(claim: CapacityClaim) -> bool:
    stop = claim.status.handover
    return bool(claim.status.resuming or (stop and stop.stopping_since))


def _follow_node_failure(draft: Draft, capacity: Capacity) -> None:
    """Topology-aware scheduling evicts a job that loses a node, often before we have seen the loss."""
    ended = capacity.ends_at is not None and draft.now >= capacity.ends_at - _NEAR_THE_END
    if capacity.renewing if ended else causes.restartable(draft, capacity):
        reason = Reason.NODES_ENDING if ended else Reason.CAPACITY_LOST
        stop = Handover(reason=reason, method=HandoverMethod.REQUEUE, stop_at=stamp(draft.now))
        draft.status.handover = stop
        handover.record_stop(draft, stop)
    elif ended:
        # Kueue hears a rejection only under a reservation, so it is kept for the next one.
        handover.forget(draft)
        transitions.to_released(draft, Reason.CAPACITY_REVOKED, str(nodes_ended("Kueue has evicted it.")))
    else:
        message = "The job has lost a node, so Kueue has evicted it. It starts again on a whole new set."
        draft.job_event(Reason.NODE_LOST, message, warning=True, once=f"lost/{draft.status.reservation}")
