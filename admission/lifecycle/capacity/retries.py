"""Decide what follows a failed request: a wait that costs nothing, a retry that counts, or rejection.

The check stays Pending throughout. Retry would give the job's Kueue quota away.
"""

from dataclasses import replace
from datetime import timedelta

from admission.api.capacity import Capacity, Request
from admission.api.claim import Setback
from admission.api.phases import Reason
from admission.api.policy import RetryStrategy
from admission.api.text import counted, moment, sentence, span
from admission.api.times import after, stamp
from admission.demand.errors import RejectedError
from admission.lifecycle import operations
from admission.lifecycle.capacity import hardware, pools, setbacks
from admission.lifecycle.capacity.observation import Seen
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.failures import Failure, Response, unplaced
from admission.sources.protocol import Observation, Progress

# The longest backoff of a node pool, and the two minutes for which GKE keeps trying a request.
_POOL_BACKOFF = timedelta(minutes=32)
# Enough to see one such backoff out. A quota that stays full is asked less often.
_QUICK_ATTEMPTS = 16
_POSTPONE_SECONDS = 3600
# We see when a pool empties, so this only finds out whether an admin has added room.
_NO_ROOM_SECONDS = 12 * 3600
_DISPLACED = Failure(
    Response.REJOIN,
    Reason.DISPLACED,
    "The request was cancelled to make room for a more urgent job, or to keep within its accelerator's cap.",
)
_TAKEN_BACK = Failure(Response.REJOIN, Reason.DISPLACED, "The slot went to another job before it was used.")


def reset_failed_requests(draft: Draft, capacity: Capacity, seen: Seen) -> None:
    """Have each failed request wait for a slot again. Raises RejectedError, but never for a job that has run."""
    failed = [
        (one.record, failure)
        for one in seen.observations
        if not one.in_use and (failure := _failure_of(draft, one))
    ]
    if not failed:
        return
    for request, failure in failed:
        hardware.quarantine(draft, request, failure)
        if failure.reason is Reason.CREATE_FAILED:
            draft.workload_event("FailedCreate", failure.cause, warning=True)
    if any(failure is _DISPLACED for _, failure in failed):
        draft.status.displacements = (draft.status.displacements or 0) + 1
    weighed = [
        (request, waive_retry_if_blameless(draft, capacity, request, failure)) for request, failure in failed
    ]
    request, failure = max(weighed, key=lambda pair: (pair[1].response, bool(pair[1].pools)))
    gone = {request.name for request, _ in failed}
    try:
        record_failure(draft, capacity, request, failure)
    except RejectedError as error:
        if draft.workload.holds_quota and not (draft.has_run or draft.running or request.cause):
            raise
        _postpone(draft, capacity, error)
    if failure.pools:
        gone |= {each.name for each in pools.bought_with(capacity, request)}
    operations.ask_again(draft, capacity, gone)
    seen.observations = [one for one in seen.observations if one.record.name not in gone]


def record_failure(draft: Draft, capacity: Capacity, request: Request, failure: Failure) -> None:
    """Count a failure and set the time of the next attempt. Raises RejectedError if there is to be none."""
    last = setbacks.latest(draft.status, capacity)
    setback = Setback(
        reason=failure.reason,
        message=failure.message,
        at=stamp(draft.now),
        retry_at=stamp(draft.now),
        generation=capacity.generation,
    )
    if failure.pools:
        _describe_pools(draft, capacity, request, failure, setback)
    if failure.patience_seconds:
        # A refusal from before an eviction or a long pause says nothing of the time in between.
        recent = last is not None and draft.now < after(last.retry_at, failure.patience_seconds)
        setback.since = (last.since if last and recent else None) or stamp(draft.now)
        if draft.now >= (end := after(setback.since, failure.patience_seconds)):
            raise RejectedError(
                failure.reason, f"{setback.message} That has not changed in {span(failure.patience_seconds)}."
            )
        setback.message += (
            f" A pool may only be out of service for now, so the job keeps asking until {moment(end)}."
        )

    delay = _count_attempt(draft, capacity, request, failure, setback)
    if setback.occupancy and _is_as_full_as(last, setback) and draft.status.training_since:
        delay = draft.policy.retry_strategy.backoff_max_seconds  # It is in no hurry, and sees what leaves.
    setback.retry_at = after(draft.now, _NO_ROOM_SECONDS if setback.needs_admin else delay)
    # A wait for room ends early when the pool empties, which a failure of another kind would not show.
    if (earlier := setbacks.active_setback(draft, capacity)) and (setback.pools or not earlier.pools):
        setback.retry_at = max(setback.retry_at, earlier.retry_at)
    setbacks.record(draft, capacity, setback)


def backoff(strategy: RetryStrategy, attempt: int) -> int:
    return min(strategy.backoff_base_seconds << min(attempt - 1, 31), strategy.backoff_max_seconds)


def waive_retry_if_blameless(
    inputs: Inputs, capacity: Capacity, request: Request, failure: Failure
) -> Failure:
    """The failure as it counts for this job. What is not the job's fault costs it no retry."""
    if failure.pools:
        usable = pools.usable_among(inputs, capacity, request, failure.pools)
        failure = (
            replace(failure, pools=usable)
            if usable
            else unplaced(f"{failure.cause} No such pool suits the job.")
        )
    last = inputs.snapshot.last_quota_failure
    overflowed = last is not None and inputs.now - last < _POOL_BACKOFF
    if failure.reason is Reason.POOL_BACKING_OFF and overflowed and inputs.status.waits < _QUICK_ATTEMPTS:
        return replace(
            failure, response=Response.REJOIN, remedy="A full quota caused that, so it costs no retry."
        )
    if failure.reason is Reason.BOOKING_EXPIRED and not all(request.name for request in capacity.requests):
        return replace(failure, response=Response.REJOIN, remedy="The rest of the job had no slot yet.")
    # A job that has run has shown that it can be served, and without its policy nobody knows a job's limit.
    if inputs.policy_is_broken or (
        inputs.has_run and not (inputs.running and capacity is inputs.status.successor)
    ):
        response = Response.WAIT if failure.response is Response.RETRY else failure.response
        return replace(failure, response=response, patience_seconds=0)
    return failure


def _count_attempt(
    draft: Draft, capacity: Capacity, request: Request, failure: Failure, setback: Setback
) -> int:
    """Returns the seconds until the next."""
    status, strategy = draft.status, draft.policy.retry_strategy
    match failure.response:
        case Response.REJECT:
            raise RejectedError(failure.reason, setback.message)
        case Response.RETRY:
            # The requests of one job that fail within one backoff count as one attempt.
            if not (status.failures and setbacks.active_setback(draft, capacity)):
                status.failures += 1
            if status.failures > strategy.backoff_limit_count:
                raise RejectedError(
                    Reason.RETRIES_EXHAUSTED,
                    f"Gave up after {counted(status.failures, 'attempt')}. {setback.message}",
                )
            setback.message += (
                f" Retry {status.failures} of {strategy.backoff_limit_count} follows by itself."
            )
            return backoff(strategy, status.failures)
        case Response.WAIT:
            setback.message += " The job waits at no cost in retries."
            if failure.reason is Reason.CAPACITY_LOST and request.provisioned_at:
                return 0  # The rest stands idle, and the budget limits how often this can happen.
            status.waits += 1
            return max(1, backoff(strategy, status.waits))
        case Response.REJOIN if failure.reason in (Reason.POOL_BACKING_OFF, Reason.REQUEST_FAILED):
            # Paced from the grant. GKE takes two minutes or more to say this, so the job is normally back at once.
            status.waits += failure.reason is Reason.POOL_BACKING_OFF
            age = (draft.now - (request.granted_at or draft.now)).total_seconds()
            return int(max(1, strategy.backoff_base_seconds) - age)
        case Response.REJOIN:
            return 0  # The allocator sets the pace.


def _describe_pools(
    inputs: Inputs, capacity: Capacity, request: Request, failure: Failure, setback: Setback
) -> None:
    """Say what fills the pools, and whether that can pass by itself. Raises RejectedError if the job never fits."""
    occupancy, last = (
        pools.occupancy_of(inputs, capacity, failure.pools),
        setbacks.latest(inputs.status, capacity),
    )
    slices, remedy = pools.bought_with(capacity, request), failure.remedy
    setback.pools, setback.occupancy = list(failure.pools), occupancy.size
    if slices:
        placed = sum(pools.has_a_pool(inputs, each) for each in slices)
        setback.pools_missing, setback.occupancy = max(1, len(slices) - placed), occupancy.pools
        remedy = (
            f"Each of the job's {len(slices)} slices takes a pool, so none is bought until {setback.pools_missing} "
            f"more can be had. An admin can add {counted(setback.pools_missing, 'node pool')} of this shape."
        )
    # Twice, because whatever filled the pool may have left between GKE's look and ours.
    again = _is_as_full_as(last, setback)
    settled = again and not setbacks.active_setback(inputs, capacity)
    with_spares = capacity.terms.spare_nodes and request.count > inputs.pods_declared(request)
    if failure.may_never_fit and settled and not (occupancy.size or request.cause or with_spares):
        raise RejectedError(
            Reason.POOL_TOO_SMALL,
            f"{failure.cause} Nothing else is in the pool, so the job can never fit. Make it smaller. {remedy}",
        )
    description = occupancy.description
    if occupancy.only_own:
        description = "The job's own nodes fill it, so there is room only once it has left them."
    if ((occupancy.only_own or slices) and again) or any(r.provisioned_at for r in slices):
        setback.needs_admin = True
        remedy += " Then run flexkeeper retry."
    setback.message = f"{failure.cause} {description} {remedy}"


def _is_as_full_as(last: Setback | None, setback: Setback) -> bool:
    return last is not None and (last.pools, last.occupancy) == (setback.pools, setback.occupancy)


def _postpone(draft: Draft, capacity: Capacity, error: RejectedError) -> None:
    """What would reject a new job must not end one that has run."""
    renewal = capacity is draft.status.successor
    draft.status.failures = 0
    setback = Setback(
        reason=Reason.RENEWAL_FAILED if renewal else error.reason,
        message=f"No {'successor' if renewal else 'replacement'} could be had. {error}",
        at=stamp(draft.now),
        retry_at=after(draft.now, max(_POSTPONE_SECONDS, draft.policy.retry_strategy.backoff_max_seconds)),
        generation=capacity.generation,
        needs_admin=True,
    )
    setbacks.record(draft, capacity, setback)


def _failure_of(inputs: Inputs, seen: Observation) -> Failure | None:
    error = inputs.snapshot.create_error
    if seen.progress is Progress.UNMADE and error and error.refused and error.request == seen.record.name:
        # Holding the slot meanwhile would let one namespace's broken jobs sit on the whole quota.
        cause = sentence(f"Cannot create the job's {error.kind}: {error.message}")
        if error.invalid:
            return Failure(Response.REJECT, Reason.CREATE_FAILED, cause, "Correct the job.")
        return Failure(Response.WAIT, Reason.CREATE_FAILED, cause, "Ask an admin to allow it.")
    if inputs.snapshot.displaced and not seen.record.provisioned_at:
        return seen.failure or (_TAKEN_BACK if seen.progress is Progress.UNMADE else _DISPLACED)
    return seen.failure
