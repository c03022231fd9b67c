"""What a job's owner should do about a claim, beyond what its message says."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from admission.api import names
from admission.api.base import Owner
from admission.api.causes import CAUSES
from admission.api.claim import CapacityClaim, ClaimStatus, StallReason
from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from admission.api.roles import Role
from admission.api.text import counted
from admission.jobs.kind import JobKind
from admission.jobs.registry import kind_of
from admission.views.parts import IssueView, RequestView, State, nodes_given_up

INDEFINITE = (
    '"Indefinite" means that Google cannot foresee having these machines in this zone. The request stays '
    "queued, but may wait for days. Choose another accelerator, fewer nodes or a shorter run, or ask an admin "
    "for a node pool in another zone."
)
STARTING = "Nodes and images take a few minutes. If this lasts, see kubectl describe pod."
SHOW_AN_ADMIN = "Show this message to an admin. flexkeeper keeps trying."

_RESUMES = "Nothing. flexkeeper stopped the job, no failure is counted, and it starts again by itself."
_TURN_RENEWAL_ON = f'If it can resume from a checkpoint, annotate it with {names.RENEW_ANNOTATION}: "true"'
_BILLED = "The job's nodes are billed meanwhile."
_ASK_FOR_DOCTOR = "Ask an admin to run flexkeeper doctor. The job carries on by itself once that is mended."
_CHECKPOINT = "Write a checkpoint before the stop. The job starts again by itself."
_BY_REASON: dict[str, str] = {
    Reason.WAITING_FOR_SLOT: "Wait. A higher priority goes sooner; submitting again goes to the back.",
    Reason.WAITING_FOR_HARDWARE: "Wait for other jobs to end. If no hardware could ever suit, change the shape.",
    Reason.WAITING_FOR_CAPACITY: "Wait. Submitting again loses the place in Google's queue. "
    "Fewer nodes or a shorter run are easier to find.",
    Reason.EXCEEDS_QUOTA: "Ask an admin to raise the limit or the cap, and the job carries on by itself. "
    "Or submit a smaller job.",
    Reason.PARTIAL_SLICE: "Wait for Kueue to have quota for whole slices, or submit it without partial admission.",
    Reason.UNSUPPORTED: "Submit it to a queue that can serve it, or ask an admin to run flexkeeper doctor.",
    Reason.INVALID_ANNOTATION: "Correct the annotation on the job. It then carries on by itself.",
    Reason.NOT_PLACED: "Check that a queued node pool matches the pods' selectors, tolerations and resources.",
    Reason.WAITING_FOR_OTHER_JOBS: "Nothing. The job takes another's nodes, or asks for its own, in a moment.",
    Reason.FORMING: "Nothing. The slice is forming.",
    Reason.CHECK_INACTIVE: _ASK_FOR_DOCTOR,
    Reason.FLAVOR_MISSING: _ASK_FOR_DOCTOR,
    Reason.CREATE_FAILED: SHOW_AN_ADMIN,
    Reason.CLOUD_QUOTA_EXCEEDED: "Wait for other jobs to end, or ask an admin to raise that Google Cloud quota.",
    Reason.POOL_FULL: "Wait for other jobs to end, or ask an admin to raise the node pool's maximum size.",
    Reason.WAITING_FOR_NODES: "Nothing. The nodes have come, and are starting.",
    Reason.RENEWAL_FAILED: "Write a checkpoint. The job is stopped before its nodes end, and asks again then.",
    Reason.NODES_ENDING: "Finish or write a checkpoint before the nodes end.",
    Reason.MAINTENANCE: "Finish or write a checkpoint before the maintenance.",
    Reason.RACES_AGAIN: "Write a checkpoint that every region can read. The job gets notice before it is stopped.",
    Reason.QUEUE_HELD: "Ask an admin to end the queue's Hold. Until then any nodes that wait for the job are billed.",
}
_USUAL_WAITS = (Reason.WAITING_FOR_SLOT, Reason.WAITING_FOR_CAPACITY)
# {pod} is the pod's name and namespace, as kubectl takes them.
_BY_STALL: dict[str, str] = {
    StallReason.PODS_MISSING: "Mend what refuses its pods, such as a missing ServiceAccount, a ResourceQuota or a "
    "webhook: kubectl get events -n {namespace} --field-selector reason=FailedCreate",
    StallReason.POD_UNSCHEDULED: "Compare the pod's selectors, tolerations and requests with the job's nodes: "
    "kubectl describe pod {pod}",
    StallReason.POD_CANNOT_START: "Provide the image, Secret or ConfigMap that the pod lacks, or delete the job and "
    "submit it corrected: kubectl describe pod {pod}",
    StallReason.NODE_LOST: "Wait for the node to come back. If it does not, a job that renews gets another.",
    StallReason.POD_NOT_READY: "See why the pod is not Ready: kubectl describe pod {pod}",
    StallReason.POD_STUCK: "Once you are sure that the pod writes no more checkpoints, remove it, or ask an admin to: "
    "kubectl delete pod {pod} --force --grace-period=0",
}
# Between two crashes a job's pods are Ready, which does not mean that all is well.
_RECENT_CRASH = timedelta(minutes=10)


def advice_for(
    claim: CapacityClaim,
    state: State,
    requests: Sequence[RequestView],
    issues: Sequence[IssueView],
    now: datetime,
) -> str:
    status, job = claim.status, claim.spec.job or claim.spec.workload
    retry = f"flexkeeper retry {job.kind.lower()}/{job.name} -n {claim.metadata.namespace}"
    if state is State.REJECTED:
        return after_rejection(retry, by_author=_kind(claim).suspendable)
    if not _kind(claim).plural:
        retry = f"ask an admin to run {retry}"
    if state is State.EVICTED:
        return "Wait. Kueue queues the job again, and it asks for nodes once it has quota."
    if advice := _for_blocked(status, retry):
        return advice
    if state is State.DEGRADED:
        return _for_lost_node(claim, requests)
    stall, lost = status.stall, [each for each in issues if each.deadline <= now and each.advice]
    # A node that is known to be at fault says more than what it does to a pod.
    if stall and (advice := next((each.advice for each in lost if each.node == stall.node), None)):
        return advice
    if stall and state is not State.STARTING and stall.reason in _BY_STALL:
        return for_pod(stall.reason, stall.pod, claim.metadata.namespace)
    if status.handover and status.handover.reason == Reason.EVICTED:
        return "Wait. Kueue queues the job again, and its nodes are kept for it. Its Events say why it was evicted."
    if state is State.HANDING_OVER:
        return _RESUMES if status.handover and status.handover.stopping_since else _CHECKPOINT
    if status.runs and (advice := _for_crashes(claim, now)):
        return advice
    if state is State.STARTING:
        return STARTING
    if state is State.NOT_TRAINING:
        return f"{_BILLED} Look at its pods: kubectl get pods -n {claim.metadata.namespace}"
    if state is State.RUNNING and (advice := next((each.advice for each in issues if each.advice), None)):
        return advice
    return _for_reason(status, retry)


def for_pod(reason: str, pod: str | None, namespace: str) -> str:
    """Advises on a pod that keeps a job from training. `reason` is that of a stall."""
    named = f"{pod} -n {namespace}" if pod else f"-n {namespace}"
    return f"{_BILLED} {_BY_STALL[reason].format(pod=named, namespace=namespace)}"


def after_rejection(command: str, *, by_author: bool) -> str:
    if by_author:
        return f"Put that right, then run {command}, or delete the job and submit it again."
    return f"Put that right, then delete the job and submit it again, or ask an admin to run {command}"


def is_indefinite(message: str) -> bool:
    return "expected time is indefinite" in message.lower()


def _kind(claim: CapacityClaim) -> JobKind:
    """Without a `plural` it is steered through its Workload, which Kueue lets an author only read."""
    return kind_of(Owner(**dict(claim.spec.job)) if claim.spec.job else None)


def _for_blocked(status: ClaimStatus, retry: str) -> str | None:
    blocked = status.condition(ConditionType.BLOCKED)
    if blocked and blocked.reason == Reason.WRITE_REFUSED:
        return (
            "Ask an admin to allow that write, in flexkeeper's RBAC or in the webhook or policy that refuses it. "
            "flexkeeper keeps trying, and the job then carries on by itself."
        )
    if blocked and blocked.reason == Reason.NO_PROGRESS:
        return (
            "Find out from its pods' logs and Events why the job did not train on the nodes that it was given. "
            f"Once that is put right, end the wait: {retry}"
        )
    return None


def _for_lost_node(claim: CapacityClaim, requests: Sequence[RequestView]) -> str:
    status = claim.status
    if status.capacity and status.capacity.renewing:
        return "Ask an admin to end the queue's Hold. The node is then replaced."
    if any(each.role in (Role.REPLACEMENT, Role.SPARE) for each in requests):
        return "Wait. Other nodes have been asked for, and the job's pods start on them when they come."
    if _kind(claim).why_not_restartable:
        return "Delete its pods to stop paying, and create them again."
    if not _kind(claim).plural:
        return (
            "Delete it, to stop paying. If it can resume from a checkpoint, submit it again with "
            f'{names.RENEW_ANNOTATION}: "true" on its pod templates, so that lost nodes are replaced.'
        )
    return f"{_TURN_RENEWAL_ON}, and the node is replaced. Otherwise delete it, to stop paying."


def _for_crashes(claim: CapacityClaim, now: datetime) -> str | None:
    status, namespace = claim.status, claim.metadata.namespace
    # What happened on a node that the job has left, or that has an issue of its own, needs no more looking into.
    settled = nodes_given_up(status)
    recent = status.crashes.recent if status.crashes else []
    crashes = [crash for crash in recent if crash.node not in settled and crash.explained not in CAUSES]
    crashed = status.stall if status.stall and status.stall.reason == StallReason.POD_CRASHED else None
    if not (crashed or (crashes and now - crashes[-1].at < _RECENT_CRASH)):
        return None
    nodes = {crash.node for crash in crashes[-3:]}
    advice = "Its pods have crashed, which may use up the job's retries."
    if status.crashes and status.crashes.own_bug:
        advice += (
            " Other nodes did not help, so no more are bought for its crashes: look for a bug in the job."
        )
    elif len(crashes) > 1 and len(nodes) == 1 and (node := nodes.pop()):
        renews = status.capacity and status.capacity.renewing
        run = "run" if _kind(claim).plural else "ask an admin to run"
        remedy = f"{run} flexkeeper replace {node} -n {namespace}" if renews else "submit the job again"
        advice += f" If node {node} is at fault, {remedy}."
    if crashed and crashed.pod:
        return f"{advice} To see why: kubectl logs {crashed.pod} -n {namespace}"
    return f"{advice} Read the failed pods' logs."


def _for_reason(status: ClaimStatus, retry: str) -> str:
    if status.reason == Reason.WAITING_FOR_CAPACITY and is_indefinite(status.message):
        return INDEFINITE
    if status.phase is Phase.RENEWING and status.reason in _USUAL_WAITS:
        return "Nothing. The job runs on, and gets notice before it is moved."
    if status.resuming and status.reason in _USUAL_WAITS:
        return "Wait. The job is stopped, goes ahead of new jobs, and starts again by itself when nodes come."
    advice = _BY_REASON.get(status.reason)
    if status.setback and status.setback.reason == status.reason:
        if missing := status.setback.pools_missing:
            advice = f"Wait for other jobs to end, or ask an admin for {counted(missing, 'more node pool')}."
        advice = advice or "Wait. flexkeeper asks again by itself, and the job keeps its place in line."
        return f"{advice} To ask again at once: {retry}"
    return advice or ("Nothing." if status.phase is Phase.READY else "Nothing, unless the message says so.")
