"""Record on the claim whether the job trains, and if not, why. Every reader takes that from here."""

from collections import Counter
from datetime import datetime

from admission.api.capacity import Capacity
from admission.api.claim import Eviction, Stall, StallCause, StallReason
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.text import plain
from admission.api.times import after, stamp
from admission.health.pods import PodProblem, PodsState, state_of
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

# Until then these are an ordinary start, and naming one pod after another would only cost writes.
_PATIENCE_SECONDS = {
    StallReason.PODS_MISSING: 20,
    StallReason.POD_UNSCHEDULED: 60,
    StallReason.POD_NOT_READY: 600,
}
# The longest that the Job controller waits before it replaces a failed pod.
_JOB_BACKOFF_SECONDS = 620
_WORTH_AN_EVENT = (StallReason.POD_STUCK, StallReason.POD_CANNOT_START, StallReason.PODS_MISSING)
_STARTING = PodProblem(StallReason.STARTING, "")
_STOPPED = PodProblem(StallReason.STOPPED, "")
_STAGED = PodProblem(StallReason.EARLIER_STAGE, "The job's pods wait for an earlier stage of it, which runs.")
_REPAIRS = (Reason.CAPACITY_LOST, Reason.MAINTENANCE)


def pods_on(inputs: Inputs, capacity: Capacity) -> PodsState:
    workload, pods = inputs.workload, inputs.pods
    served = {name for request in capacity.requests for name in request.pod_sets}
    # Kueue hears of finished pods late, if at all.
    done = Counter(pod.pod_set for pod in pods if pod.succeeded)
    wanted = {each.name: workload.pods_needed(each) for each in workload.spec.pod_sets if each.name in served}
    for each in workload.spec.pod_sets:
        # With more done than run at once, the job makes pod after pod, and only Kueue knows how many are left.
        if each.name in wanted and done[each.name] <= each.count:
            wanted[each.name] = min(wanted[each.name], each.count - done[each.name])
    if inputs.status.growing and not workload.admitted:
        # The added pods, which Kueue gates, are not due yet.
        before = inputs.status.admitted_pods or {}
        gated = Counter(pod.pod_set for pod in pods if pod.gated and pod.live)
        wanted = {name: min(count - gated[name], before.get(name, 0)) for name, count in wanted.items()}
        pods = [pod for pod in pods if not pod.gated]
    staged = [name for name in inputs.kind.awaiting_earlier_stage(inputs.children, wanted) if wanted[name]]
    return state_of(pods, wanted, staged, inputs.snapshot.cluster.node, inputs.now)


def working_since(inputs: Inputs, capacity: Capacity, pods: PodsState) -> datetime | None:
    """Since when a job whose pods all run has been at work. Pods that succeed and make way for others are no break."""
    admitted = inputs.workload.condition("Admitted")
    if not (pods.running_since and admitted and (admitted_at := admitted.last_transition_time)):
        return pods.running_since
    served = {name for request in capacity.requests for name in request.pod_sets}
    done = (pod.created_at for pod in inputs.pods if pod.succeeded and pod.pod_set in served)
    return min([pods.running_since, *(at for at in done if at and at >= admitted_at)])


def record_running(draft: Draft, capacity: Capacity, pods: PodsState, *, node_at_fault: bool = False) -> None:
    """For an admitted job."""
    status, admitted = draft.status, draft.workload.condition("Admitted")
    admitted_at = (admitted and admitted.last_transition_time) or stamp(draft.now)
    draft.wake_by(pods.look_again)
    status.eviction = None
    before = sum((status.admitted_pods or {}).values())
    if draft.workload.elastic and draft.workload.admitted:
        status.admitted_pods = {each.name: each.count for each in draft.workload.spec.pod_sets}
    if since := pods.ready_since if capacity.requests else admitted_at:
        if sum((status.admitted_pods or {}).values()) < before:
            since = stamp(draft.now)  # Its other pods were Ready before it gave up on the missing ones.
        since = min(max(since, status.stall.since if status.stall else since), stamp(draft.now))
        status.training_since, status.stall = status.training_since or since, None
        status.started_at = status.started_at or since
        return
    if not (pods.due or pods.staged):
        return  # Its pods have all finished, or the next are about to be created.
    problem = pods.problem or _STAGED
    cause = _cause_while_admitted(draft, problem, node_at_fault)
    last_crash = _last_crash(draft)
    starts = (
        admitted_at,
        status.stall.since if status.stall else draft.now,
        problem.pod_created_at,
        last_crash,
    )
    waiting_since = max(filter(None, starts)) if status.stall or status.training_since else admitted_at
    patience = _PATIENCE_SECONDS.get(problem.reason)
    if problem.reason is StallReason.PODS_MISSING and (last_crash or cause == StallCause.REPAIR):
        patience = _JOB_BACKOFF_SECONDS
    unknown = problem.reason is StallReason.PODS_MISSING and draft.snapshot.job is None
    if unknown or (patience and draft.wait_until(after(waiting_since, patience))):
        problem = _STARTING
    if status.started_at or status.ran_before or problem is not _STARTING:
        _record_stall(draft, cause, problem)
    if problem.reason in _WORTH_AN_EVENT and status.stall:
        draft.warn_while(problem.reason, problem.message, status.stall.since)


def record_stopped(draft: Draft) -> None:
    """For any other job."""
    status, workload, stop = draft.status, draft.workload, draft.status.handover
    evicted = workload.condition("Evicted")
    if evicted and not workload.finished and draft.snapshot.claim:
        status.eviction = Eviction(reason=evicted.reason, message=plain(evicted.message, 1024))
    elif workload.holds_quota or workload.finished:
        status.eviction = None
    over = (
        workload.finished or not workload.spec.active or workload.admitted or status.phase is Phase.REJECTED
    )
    if status.phase is Phase.REJECTED and _cannot_be_stopped(draft):
        status.training_since = status.training_since or stamp(draft.now)
    elif over and not workload.replaced:
        status.training_since = status.stall = None
    elif not over and (status.started_at or draft.awaited_pod):
        if evicted and evicted.reason == "Preempted":
            cause: str = StallCause.PREEMPTION
        elif stop and stop.stopping_since and (status.training_since or not status.stall):
            cause = StallCause.REPAIR if stop.reason in _REPAIRS else StallCause.HANDOVER
        elif status.lost_nodes or (stop and stop.reason in _REPAIRS):
            cause = StallCause.REPAIR
        else:
            cause = status.stall.cause if status.stall else StallCause.WAITING
        if cause == StallCause.HANDOVER and not (stop or (status.capacity and status.capacity.assembled)):
            cause = StallCause.WAITING  # Its successor is late.
        _record_stall(draft, cause, draft.awaited_pod or _STOPPED)
    elif not over:
        status.stall = None


def _cannot_be_stopped(inputs: Inputs) -> bool:
    """Whether the job trains on, as the write that would stop it is refused."""
    if not (inputs.workload.admitted and inputs.refused("Workload")):
        return False
    wanted = {each.name: inputs.workload.pods_needed(each) for each in inputs.workload.spec.pod_sets}
    return state_of(inputs.pods, wanted, (), inputs.snapshot.cluster.node, inputs.now).ready_since is not None


def _cause_while_admitted(inputs: Inputs, problem: PodProblem, node_at_fault: bool) -> str:
    status = inputs.status
    if node_at_fault or problem.reason is StallReason.NODE_LOST or status.condition(ConditionType.DEGRADED):
        return StallCause.REPAIR
    since = status.training_since or (status.stall and status.stall.since)
    last_crash = _last_crash(inputs)
    if problem.reason is StallReason.POD_CRASHED or (since and last_crash and last_crash >= since):
        return StallCause.CRASHES
    return status.stall.cause if status.stall else StallCause.WAITING


def _last_crash(inputs: Inputs) -> datetime | None:
    crashes = inputs.status.crashes
    return crashes.recent[-1].at if crashes and crashes.recent else None


def _record_stall(draft: Draft, cause: str, problem: PodProblem) -> None:
    status, now = draft.status, stamp(draft.now)
    since: datetime = now
    if status.stall and status.stall.cause == cause:
        since = status.stall.since
    elif status.training_since:
        # The pods know better than we do, if no controller ran.
        evicted = draft.workload.condition("Evicted")
        known = (
            problem.since,
            evicted and evicted.last_transition_time,
            status.capacity and status.capacity.ends_at,
        )
        since = min(at for at in (now, *known) if at and (at is now or at >= status.training_since))
    status.training_since = None
    status.stall = Stall(
        since=since,
        cause=str(cause),
        reason=str(problem.reason),
        message=problem.message,
        pod=problem.pod,
        node=problem.node,
    )
