"""What follows a failed request: a wait that costs nothing, a retry that counts, or rejection.

The check stays Pending throughout. Retry would give the job's Kueue quota away.
"""

from dataclasses import replace
from datetime import timedelta

from admission.api import names
from admission.api.claim import Capacity, Reason, Request, Setback
from admission.api.policy import RetryStrategy
from admission.api.text import counted, moment, sentence, span
from admission.api.times import after, read_time, stamp
from admission.demand.errors import RejectedError
from admission.lifecycle.capacity import hardware
from admission.lifecycle.capacity.pools import Occupancy, occupancy_of, usable_among
from admission.lifecycle.draft import Draft
from admission.sources.failures import Failure, Response, unplaced
from admission.sources.protocol import Observation, Progress

# The longest backoff of a node pool, and the two minutes for which GKE keeps trying a request.
_POOL_BACKOFF = timedelta(minutes=32)
_POSTPONE_SECONDS = 3600
_NO_ROOM = (Reason.POOL_FULL, Reason.CLOUD_QUOTA_EXCEEDED, Reason.RESIZE_QUOTA_EXCEEDED)
_DISPLACED = Failure(
    Response.REJOIN,
    Reason.DISPLACED,
    "The request was cancelled to make room for a more urgent job, or to keep within its accelerator's cap.",
)
_TAKEN_BACK = Failure(Response.REJOIN, Reason.DISPLACED, "The slot went to another job before it was used.")


def absorb(draft: Draft, capacity: Capacity, seen: list[Observation]) -> list[Observation]:
    """Mark failed requests as needing a slot again, and return the rest. The others keep their places."""
    failed = [
        (one.record, failure) for one in seen if not one.in_use and (failure := _failure_of(draft, one))
    ]
    if capacity.held_until and not failed and draft.reached(capacity.held_until):
        failed = [(one.record, _held_too_long(draft, capacity)) for one in seen]
    if not failed:
        return seen
    for request, failure in failed:
        hardware.quarantine(draft, request, failure)
    excused = [(request, _excused(draft, capacity, request, failure)) for request, failure in failed]
    request, failure = max(excused, key=lambda pair: pair[1].response)
    gone = {request.name for request, _ in failed}
    try:
        note(draft, capacity, request, failure)
    except RejectedError as error:
        if draft.running or capacity is draft.status.successor:
            _postpone(draft, capacity, error)
        elif request.cause:
            # Perhaps only the survivors' pool or zone will not do.
            cause = f"The missing nodes cannot be had, so all are asked for afresh. {error}"
            note(draft, capacity, request, Failure(Response.WAIT, failure.reason, cause))
            gone = {request.name for request in capacity.requests}
        else:
            raise
    capacity.requests = [
        request.ungranted() if request.name in gone else request for request in capacity.requests
    ]
    if not any(request.provisioned_at for request in capacity.requests):
        capacity.held_until = None
    return [one for one in seen if one.record.name not in gone]


def note(draft: Draft, capacity: Capacity, request: Request, failure: Failure) -> None:
    """Count a failure and set the time of the next attempt. Raises RejectedError if there is to be none."""
    status, strategy, last = draft.status, draft.policy.retry_strategy, draft.status.setback
    message, occupancy, since = failure.message, None, None
    if failure.pools:
        occupancy = occupancy_of(draft, failure.pools)
        if not request.cause:  # The job's own nodes are in the pool, a dead one among them.
            _reject_if_it_never_fits(draft, capacity, failure, occupancy)
        message = f"{failure.cause} {occupancy.description} {failure.remedy}"
    if failure.patience_seconds:
        # A refusal from before an eviction or a long pause says nothing of the time in between.
        recent = last is not None and draft.now < after(last.retry_at, failure.patience_seconds)
        since = (last.since if last and recent else None) or stamp(draft.now)
        if draft.now >= (end := after(since, failure.patience_seconds)):
            raise RejectedError(
                failure.reason, f"{message} That has not changed in {span(failure.patience_seconds)}."
            )
        message += f" A pool may only be out of service for now, so the job keeps asking until {moment(end)}."

    match failure.response:
        case Response.REJECT:
            raise RejectedError(failure.reason, message)
        case Response.RETRY:
            # The requests of one job that fail within one backoff count as one attempt.
            if not (status.failures and in_force(draft, capacity)):
                status.failures += 1
            if status.failures > strategy.backoff_limit_count:
                raise RejectedError(
                    Reason.RETRIES_EXHAUSTED,
                    f"Gave up after {counted(status.failures, 'attempt')}. {message}",
                )
            delay = backoff(strategy, status.failures)
            message += f" Retry {status.failures} of {strategy.backoff_limit_count} follows by itself."
        case Response.WAIT:
            status.waits += 1
            # What is left of the job's capacity stands idle, so its first loss is made good at once.
            first_loss = failure.reason is Reason.CAPACITY_LOST and status.waits == 1
            delay = 0 if first_loss else max(1, backoff(strategy, status.waits))
            message += " The job waits at no cost in retries."
        case Response.REJOIN if failure.reason in (Reason.POOL_BACKING_OFF, Reason.REQUEST_FAILED):
            # Paced from the grant. GKE takes two minutes or more to say this, so the job is normally back at once.
            age = (draft.now - (request.granted_at or draft.now)).total_seconds()
            delay = int(max(1, strategy.backoff_base_seconds) - age)
        case Response.REJOIN:
            delay = 0  # The allocator sets the pace.

    retry_at, earlier = after(draft.now, delay), in_force(draft, capacity)
    status.setback = Setback(
        reason=failure.reason,
        message=message,
        at=stamp(draft.now),
        retry_at=max(retry_at, earlier.retry_at) if earlier else retry_at,
        since=since,
        generation=capacity.generation,
        pools=list(failure.pools) or None,
        occupancy=occupancy.size if occupancy else None,
    )
    draft.job_event(failure.reason, message, warning=True)


def in_force(draft: Draft, capacity: Capacity) -> Setback | None:
    """The setback that still holds this capacity back, if there is one."""
    status, setback = draft.status, draft.status.setback
    if setback is None or draft.now >= setback.retry_at:
        return None
    if status.successor and setback.generation == status.successor.generation != capacity.generation:
        return None  # A repair does not wait for the successor's backoff.
    if (
        read_time(draft.operator_annotation(names.RETRY_ANNOTATION)) == setback.at
        and setback == draft.recorded.setback
    ):
        setback.retry_at, setback.since = stamp(draft.now), None
        status.failures = status.waits = 0
    if setback.occupancy and setback.pools and occupancy_of(draft, setback.pools).size < setback.occupancy:
        setback.retry_at = stamp(draft.now)
    return None if draft.reached(setback.retry_at) else setback


def _postpone(draft: Draft, capacity: Capacity, error: RejectedError) -> None:
    """What would reject a new job must not end one that is running."""
    status, renewal = draft.status, capacity is draft.status.successor
    message = f"No {'successor' if renewal else 'replacement'} could be had. {error}"
    reason = Reason.RENEWAL_FAILED if renewal else error.reason
    delay = max(_POSTPONE_SECONDS, draft.policy.retry_strategy.backoff_max_seconds)
    status.failures = 0
    status.setback = Setback(
        reason=reason,
        message=message,
        at=stamp(draft.now),
        retry_at=after(draft.now, delay),
        generation=capacity.generation,
    )
    if renewal and status.capacity:
        status.capacity.renewal_failure = message
    draft.job_event(reason, message, warning=True)


def backoff(strategy: RetryStrategy, attempt: int) -> int:
    return min(strategy.backoff_base_seconds << min(attempt - 1, 31), strategy.backoff_max_seconds)


def _failure_of(draft: Draft, seen: Observation) -> Failure | None:
    error = draft.snapshot.create_error
    if seen.progress is Progress.UNMADE and error and error.refused and error.request == seen.record.name:
        # Holding the slot meanwhile would let one namespace's broken jobs sit on the whole quota.
        cause = sentence(f"Cannot create the job's {error.kind}: {error.message}")
        draft.workload_event("FailedCreate", cause, warning=True)
        if error.invalid:
            return Failure(Response.REJECT, Reason.CREATE_FAILED, cause, "Correct the job.")
        return Failure(Response.WAIT, Reason.CREATE_FAILED, cause, "Ask an admin to allow it.")
    if draft.snapshot.displaced and not seen.record.provisioned_at:
        return seen.failure or (_TAKEN_BACK if seen.progress is Progress.UNMADE else _DISPLACED)
    return seen.failure


def _held_too_long(draft: Draft, capacity: Capacity) -> Failure:
    if any(request.cause and not request.whole for request in capacity.requests):
        cause = "The missing nodes did not come in time, so the others were released, and all are asked for afresh."
        setting = "repair.maxIdleSeconds" if draft.status.resuming else "holdSeconds"
        return Failure(
            Response.WAIT, Reason.HOLD_EXPIRED, cause, f"An admin can raise the policy's {setting}."
        )
    come = sum(request.provisioned_at is not None for request in capacity.requests)
    cause = (
        f"{come} of {len(capacity.requests)} requests had come, and their nodes stood idle for "
        f"{span(draft.policy.hold_seconds)} without the job starting, so all were released."
    )
    # It is not the job's failure if the rest was still waiting for a slot, a quota or a pool.
    setback = draft.status.setback
    blameless = not all(request.name for request in capacity.requests) or (
        setback and setback.reason in _NO_ROOM
    )
    response = Response.WAIT if blameless else Response.RETRY
    return Failure(response, Reason.HOLD_EXPIRED, cause, "An admin can raise the policy's holdSeconds.")


def _excused(draft: Draft, capacity: Capacity, request: Request, failure: Failure) -> Failure:
    """The failure as it counts for this job. What is not the job's fault costs it no retry."""
    if failure.pools:
        pools = usable_among(draft, capacity, request, failure.pools)
        failure = (
            replace(failure, pools=pools)
            if pools
            else unplaced(f"{failure.cause} No such pool suits the job.")
        )
    last = draft.snapshot.last_quota_failure
    if failure.reason is Reason.POOL_BACKING_OFF and last and draft.now - last < _POOL_BACKOFF:
        return replace(
            failure, response=Response.REJOIN, remedy="A full quota caused that, so it costs no retry."
        )
    if failure.reason is Reason.BOOKING_EXPIRED and not all(request.name for request in capacity.requests):
        return replace(failure, response=Response.REJOIN, remedy="The rest of the job had no slot yet.")
    # A job that has run has shown that it can be served, and without its policy nobody knows a job's limit.
    trusted = draft.policy_is_broken or (draft.status.resuming and not request.cause)
    if trusted and failure.reason in (Reason.REQUEST_FAILED, Reason.POOL_BACKING_OFF):
        failure = replace(failure, patience_seconds=0)
        return replace(failure, response=Response.WAIT) if failure.response is Response.RETRY else failure
    return failure


def _reject_if_it_never_fits(
    draft: Draft, capacity: Capacity, failure: Failure, occupancy: Occupancy
) -> None:
    # Twice, because whatever filled the pool may have left between GKE's look and ours.
    last = draft.status.setback
    empty_last_time = last is not None and last.occupancy == 0 and last.pools == list(failure.pools)
    if failure.may_never_fit and occupancy.size == 0 and empty_last_time and not in_force(draft, capacity):
        raise RejectedError(
            Reason.POOL_TOO_SMALL,
            f"{failure.cause} Nothing else is in the pool, so the job can never fit. Make it smaller. {failure.remedy}",
        )
