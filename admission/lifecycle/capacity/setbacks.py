"""Keep the latest failure of a claim's capacity and of its successor, each with its own backoff."""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.claim import ClaimStatus, Setback
from admission.api.phases import Reason
from admission.api.times import after, read_time, stamp
from admission.lifecycle.capacity import budget
from admission.lifecycle.capacity.pools import occupancy_of
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

# How long the autoscaler leaves an empty node.
_SCALE_DOWN_SECONDS = 720
NO_ROOM = (Reason.POOL_FULL, Reason.CLOUD_QUOTA_EXCEEDED)
OF_A_RUNNING_JOB = (Reason.RENEWAL_FAILED, Reason.WRITE_REFUSED)
"""These only keep a job that still has its nodes from asking for more."""


def latest(status: ClaimStatus, capacity: Capacity) -> Setback | None:
    """A repair does not wait for the successor's backoff, nor a successor for the repair's."""
    for setback in (status.setback, status.other_setback):
        if setback and _is_successors(status, setback) == (capacity is status.successor):
            return setback
    return None


def active_setback(inputs: Inputs, capacity: Capacity) -> Setback | None:
    """The setback that still holds this capacity back, if there is one."""
    setback = latest(inputs.status, capacity)
    if setback is None or inputs.reached(setback.retry_at):
        return None
    if setback.occupancy and setback.pools:
        now = occupancy_of(inputs, capacity, setback.pools)
        if setback.occupancy - (now.pools if setback.pools_missing else now.size) >= (
            setback.pools_missing or 1
        ):
            return None
    return setback


def record(draft: Draft, capacity: Capacity, setback: Setback) -> None:
    status = draft.status
    if status.setback is not latest(status, capacity):
        status.other_setback = status.setback
    status.setback = setback
    draft.job_event(setback.reason, setback.message, warning=True)


def clear(draft: Draft) -> None:
    draft.status.setback = draft.status.other_setback = None


def end_backoff(draft: Draft, capacity: Capacity) -> None:
    if setback := latest(draft.status, capacity):
        setback.retry_at = min(setback.retry_at, stamp(draft.now))


def pass_to_successor(draft: Draft, old: Capacity) -> None:
    """Keep only what concerns the next nodes, as the job gives up its old ones."""
    status = draft.status
    setback = latest(status, status.successor) if status.successor else status.setback
    status.setback, status.other_setback, status.failures, status.waits = setback, None, 0, 0
    if setback and setback.reason in OF_A_RUNNING_JOB:
        status.setback = None
    elif setback and setback.reason in NO_ROOM:
        # The old nodes were in the way. Asking before they have gone would only back off the pool.
        gone = max((request.ends_at for request in old.requests if request.ends_at), default=setback.retry_at)
        setback.retry_at, setback.needs_admin = min(gone, after(draft.now, _SCALE_DOWN_SECONDS)), None


def apply_manual_retry(draft: Draft) -> None:
    """End every backoff, if `flexkeeper retry` has named the latest."""
    status = draft.status
    named = (
        read_time(draft.operator_annotation(names.RETRY_ANNOTATION))
        if status.setback or status.budget
        else None
    )
    if named is None or named != max(each.at for each in (status.setback, status.budget) if each):
        return
    for setback in (status.setback, status.other_setback):
        if setback and draft.now < setback.retry_at:
            setback.retry_at, setback.since = stamp(draft.now), None
            status.failures = status.waits = 0
    if status.budget and (status.budget.retry_at or status.budget.restart_at):
        budget.lift(status.budget)


def _is_successors(status: ClaimStatus, setback: Setback) -> bool:
    return status.successor is not None and setback.generation == status.successor.generation
