"""Works out where a job stands and what its owner should do. Pure."""

from dataclasses import dataclass, replace
from datetime import datetime

from admission.api import names
from admission.api.base import Condition, find_condition
from admission.api.claim import CapacityClaim, StallReason
from admission.api.phases import Phase, Reason
from admission.api.text import listed, moment, sentence
from admission.api.workload import CheckEntry, CheckState, Workload
from admission.cli.common.entries import (
    CLAIM_REFUSED,
    NOT_PLACED_BY_KUEUE,
    WAITING_FOR_PLACEMENT,
    preemptor_in,
)
from admission.cli.common.job.details import JobDetails, QueuedWorkload
from admission.cli.common.pods import describe_pending, with_pending
from admission.cli.common.regions.dispatch import Dispatch
from admission.views.advice import SHOW_AN_ADMIN, STARTING, after_rejection, for_pod
from admission.views.claim import ClaimView, view_of
from admission.views.parts import State

# A job under several checks is summed up by the one that matters most.
_URGENCY = (CheckState.REJECTED, CheckState.RETRY, CheckState.PENDING)


@dataclass(frozen=True)
class Verdict:
    state: str
    why: str
    advice: str
    since: datetime | None = None


NO_COPY = Verdict(
    "NoWorkload",
    "The manager has not copied the job to this worker.",
    "If this lasts, ask an admin to run flexkeeper doctor against the manager. The worker may lack the namespace.",
)


def verdict_of(details: JobDetails, now: datetime) -> Verdict:
    workload = details.workload
    if workload is None:
        return _unqueued(details)
    evicted = workload.condition("Evicted")
    if finished := workload.condition("Finished"):
        failed = finished.reason != "Succeeded"
        advice = "Read its pods' logs, then submit it again." if failed else "Nothing."
        if failed and details.dispatch and not workload.condition("Admitted"):
            advice = "Put that right, then submit it again."  # A worker has rejected it, and it had no pods.
        state = "Failed" if finished.reason == "Failed" else "Finished"
        return Verdict(state, finished.message or finished.reason, advice, finished.last_transition_time)
    if deleted := workload.metadata.deletion_timestamp:
        return Verdict("Deleting", "Its Workload is being deleted.", "Nothing.", deleted)
    if not workload.spec.active or workload.deactivated_by_kueue:
        return _deactivated(details, workload)
    for claim in details.claims:
        if claim.status.handover and claim.status.handover.stopping_since:
            return _of_view(details, view_of(claim, now))
    if evicted and workload.reserved:
        why = f"Kueue is stopping the job: {_eviction(details, evicted)}"
        return Verdict(State.EVICTED, why, "Nothing: it will be queued again.", evicted.last_transition_time)
    if not workload.reserved:
        return _before_reservation(details, workload, now)
    if details.dispatch:
        return verdict_of_dispatch(details.dispatch, workload)
    if admitted := workload.condition("Admitted"):
        verdict = _admitted(details, workload, now)
        return replace(verdict, since=verdict.since or admitted.last_transition_time)
    open_checks = [entry for entry in workload.status.admission_checks if entry.state in _URGENCY]
    if open_checks:
        return _under_check(details, min(open_checks, key=lambda entry: _URGENCY.index(entry.state)), now)
    if workload.awaits_placement:
        return _not_placed(details, workload)
    why = "Every admission check is Ready, and Kueue has yet to admit the job."
    return Verdict("Admitting", why, "If this lasts, ask an admin whether Kueue runs.")


def verdict_of_dispatch(dispatch: Dispatch, workload: Workload) -> Verdict:
    """All that a manager knows."""
    workers = listed(dispatch.workers, len(dispatch.workers))
    if dispatch.cluster_name:
        admitted = workload.condition("Admitted")
        why, advice = f"Worker {workers} has admitted it.", "To see whether it trains, ask that worker."
        return Verdict("Admitted", why, advice, admitted.last_transition_time if admitted else None)
    why = f"MultiKueue has sent it to {workers}, and it runs in the first that admits it."
    advice = "Wait, unless a region says otherwise. Submitting again loses the place in each queue."
    return Verdict("WaitingForRegion", why, advice, workload.reserved_at)


def claim_for(details: JobDetails, entry: CheckEntry) -> CapacityClaim | None:
    """The check's claim, unless it holds nothing."""
    own = (claim for claim in details.claims if claim.spec.admission_check == entry.name)
    return next((claim for claim in own if claim.status.phase is not Phase.RELEASED), None)


def _retry(details: JobDetails) -> str:
    return f"flexkeeper retry {details.target} -n {details.namespace}"


def _of_view(details: JobDetails, view: ClaimView) -> Verdict:
    # Only an Event says why pods are refused, and the controller reads none.
    refused = details.pods_refused
    lacks_pods = view.state in (State.STARTING, State.NOT_TRAINING) and not (view.stall and view.stall.pod)
    if refused and lacks_pods and not view.blocked:
        return _pods_refused(details, view.since)
    why = f"{view.why} {refused}" if refused and view.blocked == Reason.NO_PROGRESS else view.why
    return Verdict(view.state, why, view.advice, view.since)


def _pods_refused(details: JobDetails, since: datetime | None = None) -> Verdict:
    advice = for_pod(StallReason.PODS_MISSING, None, details.namespace)
    return Verdict(State.NOT_TRAINING, details.pods_refused or "", advice, since)


def _eviction(details: JobDetails, evicted: Condition) -> str:
    preemptor = preemptor_in(evicted.message, details.namespace, details.visible)
    said = evicted.message or evicted.reason
    return f"{preemptor} preempted it. {said}" if preemptor else said


def _unqueued(details: JobDetails) -> Verdict:
    metadata = details.job["metadata"] if details.job else {}
    since = metadata.get("creationTimestamp")
    if names.QUEUE_LABEL not in metadata.get("labels", {}):
        advice = f"Submit it with the label {names.QUEUE_LABEL}. To see the queues: kubectl get localqueues"
        return Verdict("NotQueued", "The job names no queue, so Kueue does not manage it.", advice, since)
    if total := metadata.get("annotations", {}).get(f"{names.KUEUE_GROUP}/pod-group-total-count"):
        why = f"Kueue makes the Workload of a pod group only once all of its {total} pods exist."
        return Verdict("NoWorkload", why, "Create the rest of the group's pods.", since)
    advice = "If this lasts, ask an admin whether Kueue runs, and manages this kind of job in this namespace."
    return Verdict("NoWorkload", "Kueue has no Workload for the job.", advice, since)


def _deactivated(details: JobDetails, workload: QueuedWorkload) -> Verdict:
    evicted = workload.condition("Evicted")
    since = evicted.last_transition_time if evicted else None
    futile = " It was set active again, but Kueue does not requeue a job that it deactivated itself."
    futile = futile if workload.spec.active else ""
    ours = any(claim.status.phase is Phase.REJECTED for claim in details.claims)
    again = (
        "Put that right, and create the pods again."
        if workload.owned_by_pods
        else after_rejection(_retry(details), by_author=ours and details.workload_is_made_again)
    )
    # Kueue resets the checks when it evicts, so only the claim still has the cause.
    for claim in details.claims:
        if claim.status.phase is Phase.REJECTED:
            return Verdict(Phase.REJECTED, claim.status.message + futile, again, since)
    why = sentence(evicted.message) if evicted else "Its Workload has spec.active set to false."
    if evicted and evicted.reason == names.DEACTIVATED_BY_CHECK:
        advice = again
    elif workload.deactivated_by_kueue:
        advice = "Delete the job and submit it again."
    else:
        advice = "If it was paused, ask an admin to set its Workload's spec.active to true. Otherwise submit it again."
    return Verdict("Deactivated", why + futile, advice, since)


def _before_reservation(details: JobDetails, workload: QueuedWorkload, now: datetime) -> Verdict:
    queue, evicted = workload.spec.queue_name, workload.condition("Evicted")
    refused = find_condition(workload.status.conditions, "QuotaReserved", "False")
    since = refused.last_transition_time if refused else workload.metadata.creation_timestamp
    before = f" It was evicted: {_eviction(details, evicted)}" if evicted else ""
    if details.queue_missing:
        why = f"There is no LocalQueue {queue} in namespace {details.namespace}."
        advice = f"Correct the job's {names.QUEUE_LABEL} label. To see the queues: kubectl get localqueues"
        return Verdict("QueueMissing", why, advice, since)
    if (requeue_at := workload.status.requeue_state.requeue_at) and requeue_at > now:
        return Verdict(
            "Requeueing", f"Kueue queues it again at {moment(requeue_at)}.{before}", "Nothing.", since
        )
    said = f" Kueue says: {sentence(refused.message)}" if refused and refused.message else ""
    advice = (
        "Wait for other jobs to end, ask for less, or ask an admin about the ClusterQueue. "
        "Nothing is asked of Google until Kueue reserves quota."
    )
    if refused and refused.message.endswith((" is inactive", " is stopped")):
        advice = "Ask an admin about the queue. It is on Hold, or a flavor or a check of it is broken."
    return Verdict("WaitingForKueue", f"Kueue has not reserved quota for it.{said}{before}", advice, since)


def _not_placed(details: JobDetails, workload: QueuedWorkload) -> Verdict:
    said = details.events.get("SecondPassFailed")
    why = NOT_PLACED_BY_KUEUE + (f" Kueue says (SecondPassFailed): {said}" if said else "")
    advice = (
        "Its nodes are idle and billed. If this lasts, ask an admin to compare the nodes' topology labels and "
        "taints with the flavor, and to run flexkeeper doctor."
    )
    ready = (entry.last_transition_time for entry in workload.status.admission_checks)
    return Verdict(WAITING_FOR_PLACEMENT, why, advice, max(filter(None, ready), default=None))


def _admitted(details: JobDetails, workload: QueuedWorkload, now: datetime) -> Verdict:
    views = [view_of(claim, now) for claim in details.claims if claim.status.phase is not Phase.RELEASED]
    pods = details.visible.pending_pods_of(workload)
    pending = describe_pending(pods, len(pods)) if pods else ""
    if views:
        view = min(
            views, key=lambda view: (view.trains, view.usual, not view.nodes_end_at, view.nodes_end_at or 0)
        )
        verdict = _of_view(details, view)
        return verdict if view.trains else replace(verdict, why=with_pending(verdict.why, pods))
    # With no claim, its pods are all that there is to go by.
    if details.pods_refused:
        return _pods_refused(details)
    if pods and pods[0].unschedulable:
        advice = for_pod(StallReason.POD_UNSCHEDULED, pods[0].name, details.namespace)
        return Verdict(State.UNSCHEDULABLE, pending, advice)
    if pods:
        return Verdict(State.STARTING, f"Admitted. {pending}", STARTING)
    return Verdict(State.RUNNING, "Kueue admitted it, with no capacity from flexkeeper.", "Nothing.")


def _under_check(details: JobDetails, entry: CheckEntry, now: datetime) -> Verdict:
    if claim := claim_for(details, entry):
        return _of_view(details, view_of(claim, now))
    if entry.message.startswith(names.CLAIM_REFUSED):
        return Verdict(CLAIM_REFUSED, entry.message, SHOW_AN_ADMIN, entry.last_transition_time)
    why = f"Admission check {entry.name} is {entry.state}. {entry.message}".strip()
    advice = (
        f"Ask whoever runs that check. flexkeeper has no claim under it, so if {entry.name} "
        "should be flexkeeper's, ask an admin to run flexkeeper doctor."
    )
    return Verdict("WaitingForCheck", why, advice, entry.last_transition_time)
