"""An elastic job's capacity, which passes from claim to claim.

Kueue gives a job that grows a new Workload, and finishes the old one at once. The pods run on, so the new claim
takes over all that the old one had, and asks for the rest as for missing nodes. The requests stay the old
claim's objects, so they keep their places in Google's queue.
"""

from admission.accounting.usage import passed_on
from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.claim import CapacityClaim
from admission.api.phases import Phase, Reason
from admission.api.times import after
from admission.lifecycle import operations, transitions
from admission.lifecycle.capacity import observation
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.capacity.planning import plan
from admission.lifecycle.draft import Draft
from admission.sources.protocol import Progress
from admission.sources.registry import SOURCES

_LOOK_AGAIN_SECONDS = 600


def inherit(draft: Draft) -> None:
    workload = draft.workload
    evicted = workload.evicted_for is not None
    if draft.snapshot.claim or not (draft.entry and (workload.holds_quota or evicted)) or workload.admitted:
        return
    earlier = max(filter(_can_pass_on, draft.snapshot.related), key=_arrival, default=None)
    if earlier is None or names.REPLACEMENT_ANNOTATION not in workload.metadata.annotations:
        return
    fresh = {"reservation": workload.reservation, "growing": True, "usage": passed_on(earlier, draft.now)}
    draft.status = earlier.status.model_copy(update=fresh, deep=True)
    assert draft.status.capacity is not None
    if evicted:  # While no controller ran. Its pods have gone, so only its history is taken over.
        operations.release_all(draft)
        draft.status.reservation = None
        transitions.enter(draft, Phase.RELEASED, Reason.EVICTED, "Kueue evicted the job while it grew.")
    else:
        _forget_what_has_gone(draft, draft.status.capacity)


def awaits_next_claim(draft: Draft) -> bool:
    """Whether the Workload has been replaced, and what it had has yet to be taken over."""
    claim, finished = draft.snapshot.claim, draft.workload.condition("Finished")
    if not (claim and finished and draft.workload.replaced and _can_pass_on(claim)):
        return False
    if any(_arrival(other) > _arrival(claim) for other in draft.snapshot.related):
        return False
    if not (draft.snapshot.next_workload_waits or draft.live_pods):
        return False  # The job has ended since.
    if draft.snapshot.next_workload_waits and draft.live_pods:
        # The job runs on, however long its next claim cannot be written. Its pods do not wake this one.
        return draft.wait_until(after(draft.now, _LOOK_AGAIN_SECONDS))
    # Time for which no controller ran does not count.
    since = max(filter(None, (finished.last_transition_time, draft.snapshot.leading_since)), default=None)
    return since is not None and draft.wait_until(after(since, draft.policy.hold_seconds))


def add_requests(draft: Draft, capacity: Capacity) -> None:
    """For new podSets, and more slices. `repair` adds single nodes. Raises UnservableError."""
    planned, draft.status.asked = plan(draft, capacity.generation)
    source = SOURCES[capacity.terms.source]
    capacity.placement = planned.placement
    for request in planned.requests:
        alike = _alike(request, capacity)
        missing = sum(each.count for each in _alike(request, planned)) - sum(each.count for each in alike)
        if missing > 0 and not (alike and source.replacer.divisible(request)):
            added = request.model_copy(update={"count": min(missing, request.count)})
            operations.add_request(capacity, added, Reason.GROWING)


def _alike(request: Request, capacity: Capacity) -> list[Request]:
    return [each for each in capacity.requests if each.pod_sets == request.pod_sets and not each.replaces]


def _can_pass_on(claim: CapacityClaim) -> bool:
    status, capacity = claim.status, claim.status.capacity
    stopping = status.handover is not None and not status.handover.released
    return bool(
        capacity
        and (status.runs or stopping)
        and SOURCES[capacity.terms.source].replacer.can_grow(capacity.terms)
    )


def _arrival(claim: CapacityClaim) -> int:
    return claim.spec.arrival or 0


def _forget_what_has_gone(draft: Draft, capacity: Capacity) -> None:
    """The nodes that a job gave back when it shrank are no loss when it grows again."""
    seen = observe(draft, capacity)
    observation.record(draft, capacity, seen)
    for one in seen.observations:
        record = one.record
        if one.hosts is not None:
            working = sum(not host.lost for host in one.hosts)
            record.count = working and (working + len(record.abandoned or ())) * (record.pods_per_node or 1)
        elif one.in_use and one.progress is Progress.FAILED:
            record.count = 0
    operations.withdraw(capacity, [request for request in capacity.requests if not request.count])
