"""Start a waiting job on the nodes that another has left, and ask for nodes that will serve the jobs behind it.

The job lists the earlier job's requests as its own. From there it is like a stopped job with survivors: the nodes
are held and labelled for it, and whatever is missing is asked for.
"""

from itertools import islice

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.conditions import ConditionType
from admission.api.core import Job
from admission.api.divisible import divisible
from admission.api.phases import Reason
from admission.api.policy import NodeReuse
from admission.api.text import counted, span
from admission.api.times import after, stamp
from admission.api.workload import CheckState, Workload
from admission.demand.errors import UnservableError
from admission.demand.settings import gather_annotations, may_restart, read_settings, run_duration
from admission.lifecycle import operations
from admission.lifecycle.capacity import budget, setbacks
from admission.lifecycle.capacity.observation import hold_idle_nodes
from admission.lifecycle.capacity.results import AcquireResult, AcquireState
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.reuse.fit import Demand, Offer, Part, Want
from admission.lifecycle.turns import due_of, rank_of

# Jobs that are submitted together arrive one by one, and a request cannot be changed once it is made.
_GATHER_SECONDS = 5
# The longest that a job puts its own request off for another job's pods to stop, and how often it looks.
_PATIENCE_SECONDS, _LOOK_SECONDS = 600, 10
# From the end of one job until the next has taken its nodes.
_PASSING_SECONDS = 300
# What nodes must have left for a job that renews: to be worth a start, and to be worth its place in Google's queue.
_WORTH_A_START_SECONDS, _WORTH_A_PLACE_SECONDS = 3600, 86400
_MOST_JOBS_COUNTED = 1000


def want_of(inputs: Inputs, capacity: Capacity) -> Want | None:
    """What nodes of other jobs would do, if this one may take any."""
    status = inputs.status
    retry_at = status.budget.retry_at if status.budget else None
    if (
        not _applies(inputs, capacity)
        or status.successor
        or capacity.used
        or inputs.workload.placed_by_kueue
        or inputs.queue_is_held
        or inputs.snapshot.refusals
        or (retry_at and not inputs.reached(retry_at))
        or _awaits_another_check(inputs)
    ):
        return None
    seconds = _own_seconds(inputs, capacity)
    if _renews_for_good(inputs):
        queued = inputs.recorded.capacity and inputs.recorded.capacity.started
        seconds = min(seconds, _WORTH_A_PLACE_SECONDS if queued else _WORTH_A_START_SECONDS)
    parts = tuple(_part_for(inputs, capacity, request) for request in capacity.requests)
    rank = rank_of(inputs.workload, inputs.now, inputs.arrival, due_of(inputs.workload, status, capacity))
    return Want(rank, Demand(inputs.snapshot.key.check, parts), seconds, inputs.policy.repair)


def take_offer(draft: Draft, capacity: Capacity) -> bool:
    """Stand in line for nodes that others leave. Returns whether the capacity has been given some."""
    # The want stands until the claim shows the nodes, so that a failed write does not cost it the offer.
    want = draft.reuse_want = want_of(draft, capacity)
    # A new claim must be stored first, as the marks on its nodes name it.
    offer = want and draft.snapshot.claim and draft.snapshot.reuse_offer(want)
    if not offer or budget.hold_back_purchase(draft):
        return False
    seconds = _own_seconds(draft, capacity)
    _set_duration(capacity, seconds, limited=True)
    capacity.terms.run_duration_seconds = seconds
    cancelled = " Its own request is cancelled." if capacity.started else ""
    operations.take_nodes(draft, capacity, _requests_from(draft, capacity, offer))
    for request in capacity.requests:
        budget.record_delivery(draft, request)  # They are billed for this job, as if it had bought them.
    hold_idle_nodes(draft, capacity)
    setbacks.clear(draft)
    draft.stop_asking()
    draft.conditions.clear()
    nodes = counted(sum(len(request.nodes or ()) for request in capacity.requests), "node")
    draft.job_event("NodesReused", f"The job takes {nodes} that {offer[0].of.job} has left.{cancelled}")
    return True


def hold_back_request(draft: Draft, capacity: Capacity) -> AcquireResult | None:
    """Put the job's own request off for a moment, if that may spare it or a later job a wait."""
    want = None if capacity.started else want_of(draft, capacity)
    if want is None:
        return None
    created = draft.workload.metadata.creation_timestamp
    # A job that is in line for slots stays there, or each job that ends would rewrite the whole line.
    may_wait = not (
        draft.recorded.condition(ConditionType.IN_LINE)
        or draft.reached(after(draft.status.waiting_since or draft.now, _PATIENCE_SECONDS))
    )
    if draft.snapshot.reuse_offer(want) or (may_wait and draft.snapshot.is_being_left(want)):
        draft.wake_by(after(draft.now, _LOOK_SECONDS))
        message = "Another job is leaving nodes that suit this one, so no request is made for now."
    elif created and _room_for_others(draft, capacity) and draft.wait_until(after(created, _GATHER_SECONDS)):
        message = "Waiting a few seconds for like jobs, to ask for nodes that will serve them too."
    else:
        return None
    return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_OTHER_JOBS, message, fleeting=True)


def lengthen_for_like_jobs(draft: Draft, capacity: Capacity) -> None:
    """Only as the slots are granted, so that a job in line is not rewritten for each that joins it."""
    if capacity.started or not _applies(draft, capacity):
        return
    room, added, jobs = _room_for_others(draft, capacity), 0, 0
    others = (
        each for each in draft.snapshot.like_jobs() if each[0].metadata.uid != draft.workload.metadata.uid
    )
    for workload, job in islice(others, _MOST_JOBS_COUNTED if room else 0):
        seconds = _seconds_for(draft, workload, job)
        if seconds is None or seconds + _PASSING_SECONDS > room:
            continue
        if added + seconds + _PASSING_SECONDS > room:
            break
        added, jobs = added + seconds + _PASSING_SECONDS, jobs + 1
    seconds = (capacity.terms.run_duration_seconds or 0) + added
    _set_duration(capacity, seconds, limited=bool(added))
    if added:
        message = (
            f"The nodes are asked for {span(seconds)}, to serve {counted(jobs, 'waiting job')} afterwards."
        )
        draft.job_event("RunDurationExtended", message, routine=True)


def _applies(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether it is a whole set that a job waits for, none of which has come."""
    return (
        inputs.policy.node_reuse is NodeReuse.SAME_NAMESPACE
        and capacity is inputs.status.capacity
        and not (inputs.running or inputs.policy_is_broken or inputs.valid_settings is None)
        and bool(capacity.requests)
        and all(r.node_kind and not (r.provisioned_at or r.cause) for r in capacity.requests)
    )


def _awaits_another_check(inputs: Inputs) -> bool:
    """It would hold the nodes idle, where the next job could start on them."""
    ours = {inputs.snapshot.key.check, *inputs.snapshot.other_checks}
    entries = inputs.workload.status.admission_checks
    return any(entry.name not in ours and entry.state is not CheckState.READY for entry in entries)


def _renews_for_good(inputs: Inputs) -> bool:
    """Under a cap on renewals, nodes that end early would cost the job one of them."""
    return may_restart(inputs.settings, inputs.policy) and inputs.policy.recycling.max_renewals is None


def _own_seconds(inputs: Inputs, capacity: Capacity) -> int:
    """Without the time for which the first of several requests would stand idle."""
    seconds = run_duration(inputs.settings, inputs.execution_seconds_left, inputs.policy)
    return min(seconds, capacity.terms.run_duration_seconds or seconds)


def _room_for_others(inputs: Inputs, capacity: Capacity) -> int:
    """The seconds that the policy allows beyond the job's own, if they could serve any job."""
    if any(request.accelerator in names.BULK_ACCELERATORS for request in capacity.requests):
        return 0  # Their pool sets their life, and GKE cannot place a request for more.
    room = inputs.policy.run_duration.max_seconds - (capacity.terms.run_duration_seconds or 0)
    return room if room >= names.MIN_RUN_SECONDS + _PASSING_SECONDS else 0


def _seconds_for(inputs: Inputs, workload: Workload, job: Job | None) -> int | None:
    """The run duration of a like job, whose pod templates have the same settings as this one's."""
    own = workload.metadata.annotations | (job.annotations if job else {})
    try:
        annotations = gather_annotations(own, (member.template.annotations for member in inputs.members))
        settings = read_settings(annotations, inputs.policy)
    except UnservableError:
        return None
    limits = (workload.execution_seconds_left(inputs.now), job.deadline_seconds if job else None)
    return run_duration(
        settings, min((each for each in limits if each is not None), default=None), inputs.policy
    )


def _set_duration(capacity: Capacity, seconds: int, *, limited: bool) -> None:
    terms = capacity.terms
    terms.parameters = terms.parameters | {names.RUN_DURATION_PARAMETER: str(seconds)}
    terms.limited = limited or None


def _part_for(inputs: Inputs, capacity: Capacity, request: Request) -> Part:
    # Spares that count against a cap are asked for in the usual way.
    capped = inputs.snapshot.quota.extra_accelerators.of(request.accelerator) is not None
    return Part(
        node_kind=request.node_kind or "",
        pods=inputs.pods_declared(request) if divisible(request) else request.count,
        spare_nodes=(capacity.terms.spare_nodes or 0) if divisible(request) and not capped else 0,
        divisible=divisible(request),
        pod_requests=tuple(sorted(request.pod_requests.items())),
    )


def _requests_from(inputs: Inputs, capacity: Capacity, offer: Offer) -> list[Request]:
    """The job's own needs, with what the earlier job knew of the nodes."""
    known = {"name", "count", "pool", "node_label", "pods_per_node", "nodes"}
    return [
        own.ungranted().model_copy(
            update=earlier.model_dump(include=known, by_alias=False)
            | {"provisioned_at": stamp(inputs.now), "whole": True, "reused_from": share.of.job}
        )
        for own, share in zip(capacity.requests, offer, strict=True)
        for earlier in share.requests
    ]
