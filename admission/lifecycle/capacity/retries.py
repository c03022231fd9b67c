"""What follows a failed request: a wait that costs nothing, a retry that counts, or rejection.

The check stays Pending throughout. Retry would give the job's Kueue quota away.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

from admission.api import names
from admission.api.claim import Capacity, Reason, Request, Setback
from admission.api.policy import RetryStrategy
from admission.api.provisioning import RequestState
from admission.api.text import counted, listed, sentence, span
from admission.api.times import after, stamp
from admission.demand.errors import RejectedError
from admission.lifecycle.capacity import hardware
from admission.lifecycle.draft import Draft
from admission.sources.failures import Failure, Response
from admission.sources.protocol import Observation, Progress

# The longest backoff of a node pool, and the two minutes for which GKE keeps trying a request.
_POOL_BACKOFF = timedelta(minutes=32)
_NO_ROOM = (Reason.POOL_FULL, Reason.CLOUD_QUOTA_EXCEEDED, Reason.RESIZE_QUOTA_EXCEEDED)
_DISPLACED = Failure(
    Response.REJOIN, Reason.DISPLACED, "The request was cancelled to make room for an urgent job."
)
_TAKEN_BACK = Failure(Response.REJOIN, Reason.DISPLACED, "The slot went to another job before it was used.")


@dataclass(frozen=True)
class Occupancy:
    size: int
    description: str


def absorb(draft: Draft, capacity: Capacity, seen: list[Observation]) -> list[Observation]:
    """Mark failed requests as needing a slot again, and return the rest. The others keep their places."""
    failed = [(one.record, failure) for one in seen if (failure := _failure_of(draft, one))]
    if capacity.held_until and not failed and draft.reached(capacity.held_until):
        failed = [(one.record, _held_too_long(draft, capacity)) for one in seen]
    if not failed:
        return seen
    for request, failure in failed:
        hardware.quarantine(draft, request, failure)
    excused = [(request, _excused(draft, capacity, failure)) for request, failure in failed]
    note(draft, *max(excused, key=lambda pair: pair[1].response))
    gone = {request.name for request, _ in failed}
    capacity.requests = [
        request.ungranted() if request.name in gone else request for request in capacity.requests
    ]
    if not any(request.provisioned_at for request in capacity.requests):
        capacity.held_until = None
    return [one for one in seen if one.record.name not in gone]


def note(draft: Draft, request: Request, failure: Failure) -> None:
    """Count a failure and set the time of the next attempt. Raises RejectedError if there is to be none."""
    status, strategy = draft.status, draft.policy.retry_strategy
    message, occupancy = failure.message, None
    if failure.pools:
        occupancy = _occupancy(draft, failure.pools)
        _reject_if_it_never_fits(draft, failure, occupancy)
        message = f"{failure.cause} {occupancy.description} {failure.remedy}"

    match failure.response:
        case Response.REJECT:
            raise RejectedError(failure.reason, message)
        case Response.RETRY:
            # The requests of one job that fail within one backoff count as one attempt.
            if not (status.failures and in_force(draft)):
                status.failures += 1
            if status.failures > strategy.backoff_limit_count:
                raise RejectedError(
                    Reason.RETRIES_EXHAUSTED,
                    f"Gave up after {counted(status.failures, 'attempt')}. {message}",
                )
            # What is left of the job's capacity stands idle, so its first loss is made good at once.
            first_loss = failure.reason is Reason.CAPACITY_LOST and status.failures == 1
            delay = 0 if first_loss else backoff(strategy, status.failures)
            message += f" Retry {status.failures} of {strategy.backoff_limit_count} follows by itself."
        case Response.WAIT:
            status.waits += 1
            delay = max(1, backoff(strategy, status.waits))
            message += " The job waits at no cost in retries."
        case Response.REJOIN if failure.reason is Reason.POOL_BACKING_OFF:
            # Paced from the grant. GKE takes two minutes to say this, so the job is normally back at once.
            age = (draft.now - (request.granted_at or draft.now)).total_seconds()
            delay = int(max(1, strategy.backoff_base_seconds) - age)
        case Response.REJOIN:
            delay = 0  # The allocator sets the pace.

    retry_at = after(draft.now, delay)
    status.setback = Setback(
        reason=failure.reason,
        message=message,
        at=stamp(draft.now),
        retry_at=max(retry_at, status.setback.retry_at) if status.setback and in_force(draft) else retry_at,
        pools=list(failure.pools) or None,
        occupancy=occupancy.size if occupancy else None,
    )
    draft.job_event(failure.reason, message, warning=True)


def in_force(draft: Draft) -> Setback | None:
    """The setback that still holds the job back, if there is one."""
    setback = draft.status.setback
    if setback is None or draft.now >= setback.retry_at:
        return None
    if setback.occupancy and setback.pools:
        now_holds = _occupancy(draft, setback.pools).size
        if now_holds < setback.occupancy:
            setback.retry_at = stamp(draft.now)
    return None if draft.reached(setback.retry_at) else setback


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


def _excused(draft: Draft, capacity: Capacity, failure: Failure) -> Failure:
    """Failures that are only the shadow of a full quota must cost no retry either."""
    last = draft.snapshot.last_quota_failure
    if failure.reason is Reason.POOL_BACKING_OFF and last and draft.now - last < _POOL_BACKOFF:
        return replace(
            failure, response=Response.REJOIN, remedy="A full quota caused that, so it costs no retry."
        )
    if failure.reason is Reason.BOOKING_EXPIRED and not all(request.name for request in capacity.requests):
        return replace(failure, response=Response.REJOIN, remedy="The rest of the job had no slot yet.")
    return failure


def _reject_if_it_never_fits(draft: Draft, failure: Failure, occupancy: Occupancy) -> None:
    # Twice, because whatever filled the pool may have left between GKE's look and ours.
    last = draft.status.setback
    empty_last_time = last is not None and last.occupancy == 0 and last.pools == list(failure.pools)
    if failure.may_never_fit and occupancy.size == 0 and empty_last_time and not in_force(draft):
        raise RejectedError(
            Reason.POOL_TOO_SMALL,
            f"{failure.cause} Nothing else is in the pool, so the job can never fit. Make it smaller. {failure.remedy}",
        )


def _occupancy(draft: Draft, pools: Iterable[str]) -> Occupancy:
    """What is in the pools, besides the rest of the capacity that is being assembled."""
    cluster, namespace = draft.snapshot.cluster, draft.snapshot.key.namespace
    assembling = draft.status.successor if draft.workload.admitted else draft.status.capacity
    own = [cluster.request(namespace, r.name) for r in assembling.requests if r.name] if assembling else []
    own_labels = {request.node_label for request in own if request}
    nodes = queued = elsewhere = 0
    here = []
    for pool in pools:
        in_pool = cluster.nodes_labelled(names.POOL_LABEL, pool)
        nodes += sum(node.labels.get(names.REQUEST_NODE_LABEL) not in own_labels for node in in_pool)
        for request in cluster.requests_in_pool(pool):
            if (
                request.state in (RequestState.FAILED, RequestState.REVOKED)
                or request.node_label in own_labels
            ):
                continue
            queued += request.queued
            # Tenants read these messages, so other namespaces are counted and not named.
            if request.metadata.namespace == namespace:
                here.append(request.metadata.name)
            else:
                elsewhere += 1
    if not nodes + queued:
        return Occupancy(0, "Nothing else can be seen in the pool now.")
    holders = [listed(sorted(here))] if here else []
    if elsewhere:
        holders.append(f"{counted(elsewhere, 'request')} of other namespaces")
    whose = f", for {' and '.join(holders)}" if holders else ""
    return Occupancy(
        nodes + queued, f"It holds {counted(nodes, 'node')} and {counted(queued, 'queued request')}{whose}."
    )
