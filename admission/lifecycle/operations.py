"""The only code that changes which requests a claim has, and which of their nodes it counts on.

A request that the claim no longer lists is deleted, and a node that it no longer counts on loses its marks.
"""

from collections.abc import Collection, Iterable

from admission.api.capacity import Capacity, Request
from admission.api.phases import Reason
from admission.api.times import after, stamp
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.naming import request_name, shared_label
from admission.quota.line import NO_END


def add_request(capacity: Capacity, request: Request, cause: Reason, replaces: str | None = None) -> Request:
    """Add a request to those that the job has. `replaces` names one that it takes the place of as a whole."""
    request.cause, request.replaces = str(cause), replaces
    capacity.requests.append(request)
    return request


def grant(draft: Draft, requests: Iterable[Request]) -> None:
    """Record that these have their slots. They are created once that is stored."""
    for request in requests:
        draft.status.grants += 1
        request.granted_at = stamp(draft.now)
        request.name = request_name(draft.workload, draft.snapshot.key.check, draft.status.grants, draft.now)
        request.slots_held = request.slots


def update(capacity: Capacity, records: Iterable[Request]) -> None:
    """Replace granted requests by what has been observed of them."""
    by_name = {record.name: record for record in records}
    capacity.requests = [by_name.get(request.name, request) for request in capacity.requests]


def withdraw(capacity: Capacity, requests: Collection[Request]) -> None:
    """Give these up for good."""
    if requests:
        names = {request.name for request in requests}
        capacity.requests = [r for r in capacity.requests if not any(r is other for other in requests)]
        for request in capacity.requests:
            request.replaces = None if request.replaces in names else request.replaces


def queued_for_all(inputs: Inputs, capacity: Capacity) -> list[Request]:
    """The added requests that are on their way, and are each enough for all of their podSets' pods."""
    added = (request for request in capacity.requests if request.name and request.pending_addition)
    return [request for request in added if request.count >= inputs.pods_declared(request)]


def ask_again(inputs: Inputs, capacity: Capacity, names: Collection[str | None]) -> None:
    """Give these up, and have each wait for a slot again, unless one that stays in Google's queue stands in for it."""
    served = [each.pod_sets for each in queued_for_all(inputs, capacity) if each.name not in names]
    replaced = {r.replaces for r in capacity.requests if r.replaces and r.name and r.name not in names}
    given_up = (r for r in capacity.requests if r.name in names and (r.cause or r.provisioned_at))
    withdraw(capacity, [r for r in given_up if r.pod_sets in served or r.name in replaced])
    capacity.requests = [r.ungranted() if r.name in names else r for r in capacity.requests]
    if not any(request.provisioned_at for request in capacity.requests):
        capacity.held_until = None


def swap_purposes(one: Request, other: Request) -> None:
    one.cause, other.cause = other.cause, one.cause
    one.replaces, other.replaces = other.replaces, one.replaces


def abandon_node(request: Request, node: str) -> None:
    if node not in (request.abandoned or ()):
        request.abandoned = [*(request.abandoned or ()), node]


def take_back_node(request: Request, node: str) -> None:
    request.abandoned = [name for name in request.abandoned or () if name != node] or None


def set_lost(request: Request, lost: bool = True) -> None:
    """Give up, or take back, all the nodes of a request whose nodes are of use only together."""
    request.lost = lost or None


def bind_by_label(draft: Draft, capacity: Capacity, pod_sets: list[str], *, always: bool = False) -> None:
    """A pod can consume only one request, and all of it. Any other choice of nodes takes a label of ours."""
    alike = [request for request in capacity.requests if request.pod_sets == pod_sets]
    label = next(filter(None, (request.shared_label for request in alike)), None)
    if always or label or len(alike) > 1 or any(request.abandoned for request in alike):
        label = label or draft.lasting_label(pod_sets)
        label = label or shared_label(draft.workload, draft.snapshot.key.check, capacity.generation, pod_sets)
        for request in alike:
            request.shared_label = label


def bind_without_labels(capacity: Capacity) -> None:
    """Wherever pods can consume a single request instead."""
    for request in capacity.requests:
        if not request.abandoned and sum(r.pod_sets == request.pod_sets for r in capacity.requests) == 1:
            request.shared_label = None


def take_nodes(draft: Draft, capacity: Capacity, requests: list[Request]) -> None:
    """Give the job's own requests up for those that another job has left, which its pods cannot consume."""
    capacity.requests = requests
    draft.status.grants += len(requests)
    draft.status.displacements = None
    for request in requests:
        bind_by_label(draft, capacity, request.pod_sets, always=True)


def keep_survivors(draft: Draft, capacity: Capacity) -> None:
    """The job has stopped, and is to resume on these nodes. They wait for it up to one deadline."""
    status = draft.status
    status.resuming, status.growing, status.waiting_since = True, None, stamp(draft.now)
    capacity.assembled, capacity.used, capacity.unbound_since = None, True, None
    capacity.held_until = after(draft.now, draft.policy.repair.max_idle_seconds)
    hold_successor(draft)


def hold_successor(draft: Draft) -> None:
    """It waits for a job that stops as the job's own nodes do, but stop after stop does not keep it for good."""
    new, idle = draft.status.successor, draft.policy.repair.max_idle_seconds
    if new and new.held_until and new.began_at:
        # Always a new time: if nodes cannot be patched, that then shows before the job is stopped again.
        latest = after(new.began_at, draft.policy.hold_seconds + draft.policy.recycling.grace_seconds + idle)
        new.held_until = max(after(new.held_until, 1), min(after(draft.now, idle), latest))


def promote_successor(draft: Draft, cause: str | None = None, *, repair_counted: bool = False) -> None:
    """Give up the job's nodes for their successor, or for a wait if it has none."""
    status, new = draft.status, draft.status.successor
    cause = new.cause if new else cause
    if status.capacity and new:
        _keep_places(status.capacity, new)
    status.capacity, status.successor, status.lost_nodes = new, None, None
    if cause in (None, Reason.RENEWAL_REQUESTED):
        status.renewals += 1
    elif not (repair_counted and cause == Reason.CAPACITY_LOST):
        status.repairs += 1
    if new and new.held_until and new.assembled:
        new.held_until = after(draft.now, draft.policy.repair.max_idle_seconds)


def _keep_places(old: Capacity, new: Capacity) -> None:
    """Have a request that is still queued for the old nodes stand in for a like one that was made later."""
    queued = [r for r in old.requests if r.granted_at and not (r.provisioned_at or r.within)]
    for request in queued if (old.terms.source, old.placement) == (new.terms.source, new.placement) else ():
        for index, later in enumerate(new.requests):
            alike = (later.pod_sets, later.count) == (request.pod_sets, request.count)
            if (
                alike
                and not later.provisioned_at
                and (later.granted_at or NO_END) > (request.granted_at or NO_END)
            ):
                purpose = {
                    "cause": later.cause,
                    "replaces": later.replaces,
                    "shared_label": later.shared_label,
                }
                new.requests[index] = request.model_copy(update=purpose)
                new.terms.limited = new.terms.limited or old.terms.limited
                break


def withdraw_successor(draft: Draft) -> None:
    draft.status.successor = None


def release_all(draft: Draft) -> None:
    status = draft.status
    status.capacity = status.successor = status.handover = status.resuming = None
    status.lost_nodes = status.renews_at = status.growing = status.displacements = None
    status.node_issues = status.recent_losses = status.pod_pause = None
    draft.issues.clear()
