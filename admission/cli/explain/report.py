"""Works out where a job stands and what its owner should do. Pure. These models are also the JSON."""

from dataclasses import dataclass
from datetime import datetime

from admission.api import names
from admission.api.base import Json, Model, find_condition
from admission.api.claim import CapacityClaim, Phase
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.text import counted, moment
from admission.api.times import stamp
from admission.api.workload import CheckEntry, CheckState
from admission.cli.explain.advice import RESUBMIT, RESUMES, advice_for
from admission.cli.explain.case import Case, QueuedWorkload
from admission.cli.explain.multislice import log_filter
from admission.cli.status.line import places
from admission.cli.status.report import Entry, Slots, entry_of, slots_of
from admission.lifecycle.allocation import key_of

# A job under several checks is summed up by the one that matters most.
_URGENCY = (CheckState.REJECTED, CheckState.RETRY, CheckState.PENDING)


class RequestReport(Model):
    name: str
    pods: int
    accelerator: str
    state: str
    pool: str | None = None
    google_says: str | None = None


class CheckReport(Model):
    name: str
    state: str
    message: str
    claim: Entry | None = None
    requests: list[RequestReport] = []


class Explanation(Model):
    at: datetime
    namespace: str
    job: str
    workload: str | None = None
    queue: str | None = None
    state: str
    why: str
    since: datetime | None = None
    advice: str
    checks: list[CheckReport] = []
    in_line: int | None = None
    """How many jobs the position is among."""
    positions_within: str | None = None
    slots: Slots | None = None
    log_filter: str | None = None


@dataclass(frozen=True)
class Verdict:
    state: str
    why: str
    advice: str
    since: datetime | None = None


def explanation_of(case: Case, now: datetime) -> Explanation:
    workload = case.workload
    verdict = _verdict(case, workload, now) if workload else _unqueued(case)
    report = Explanation(at=stamp(now), namespace=case.namespace, job=str(case.target), **vars(verdict))
    if workload is None:
        return report
    report.workload, report.queue = workload.metadata.name, workload.spec.queue_name or None
    in_line = places(case.sight, now)
    for entry in workload.status.admission_checks:
        check = CheckReport(name=entry.name, state=entry.state, message=entry.message)
        report.checks.append(check)
        if (claim := _claim_for(case, entry)) and claim.status.phase is not Phase.RELEASED:
            check.claim = entry_of(claim, in_line.get(key_of(claim)))
            check.requests = _requests(case, claim)
            if check.claim.position:
                report.in_line, report.positions_within = len(in_line), case.sight.confined_to
                report.slots = slots_of(case.sight, len(in_line), now)
    if workload.admitted:
        report.log_filter = log_filter(case)
    return report


def _unqueued(case: Case) -> Verdict:
    metadata = case.job["metadata"] if case.job else {}
    since = metadata.get("creationTimestamp")
    if names.QUEUE_LABEL not in metadata.get("labels", {}):
        advice = f"Submit it with the label {names.QUEUE_LABEL}. To see the queues: kubectl get localqueues"
        return Verdict("NotQueued", "The job names no queue, so Kueue does not manage it.", advice, since)
    advice = "If this lasts, ask an admin whether Kueue runs, and manages this kind of job in this namespace."
    return Verdict("NoWorkload", "Kueue has no Workload for the job.", advice, since)


def _verdict(case: Case, workload: QueuedWorkload, now: datetime) -> Verdict:
    evicted = workload.condition("Evicted")
    if finished := workload.condition("Finished"):
        failed = finished.reason != "Succeeded"
        advice = "Read its pods' logs, then submit it again." if failed else "Nothing."
        state = "Failed" if finished.reason == "Failed" else "Finished"
        return Verdict(state, finished.message or finished.reason, advice, finished.last_transition_time)
    if deleted := workload.metadata.deletion_timestamp:
        return Verdict("Deleting", "Its Workload is being deleted.", "Nothing.", deleted)
    if not workload.spec.active:
        return _deactivated(case, workload)
    for claim in case.claims:
        if claim.status.handover and (stopping := claim.status.handover.stopping_since):
            return Verdict(Phase.HANDING_OVER, claim.status.message, RESUMES, stopping)
    if evicted and workload.reserved:
        why = f"Kueue is stopping the job: {evicted.message or evicted.reason}"
        return Verdict("Evicted", why, "Nothing: it will be queued again.", evicted.last_transition_time)
    if not workload.reserved:
        return _before_reservation(case, workload, now)
    if admitted := workload.condition("Admitted"):
        return _admitted(case, admitted.last_transition_time)
    open_checks = [entry for entry in workload.status.admission_checks if entry.state in _URGENCY]
    if not open_checks:
        why = "Every admission check is Ready, and Kueue has yet to admit the job."
        return Verdict("Admitting", why, "If this lasts, ask an admin whether Kueue runs.")
    return _under_check(case, min(open_checks, key=lambda entry: _URGENCY.index(entry.state)))


def _deactivated(case: Case, workload: QueuedWorkload) -> Verdict:
    evicted = workload.condition("Evicted")
    since = evicted.last_transition_time if evicted else None
    # Kueue resets the checks when it evicts, so only the claim still has the cause.
    for claim in case.claims:
        if claim.status.phase is Phase.REJECTED:
            return Verdict("Rejected", claim.status.message, RESUBMIT, since)
    why = evicted.message if evicted else "Its Workload has spec.active set to false."
    advice = "If someone paused it, set the Workload's spec.active to true. Otherwise submit it again."
    return Verdict("Deactivated", why, advice, since)


def _before_reservation(case: Case, workload: QueuedWorkload, now: datetime) -> Verdict:
    queue, evicted = workload.spec.queue_name, workload.condition("Evicted")
    refused = find_condition(workload.status.conditions, "QuotaReserved", "False")
    since = refused.last_transition_time if refused else workload.metadata.creation_timestamp
    before = f" It was evicted: {evicted.message or evicted.reason}" if evicted else ""
    if case.queue_missing:
        why = f"There is no LocalQueue {queue} in namespace {case.namespace}."
        advice = f"Correct the job's {names.QUEUE_LABEL} label. To see the queues: kubectl get localqueues"
        return Verdict("QueueMissing", why, advice, since)
    if (requeue_at := workload.status.requeue_state.requeue_at) and requeue_at > now:
        return Verdict(
            "Requeueing", f"Kueue queues it again at {moment(requeue_at)}.{before}", "Nothing.", since
        )
    said = f" Kueue says: {refused.message}" if refused and refused.message else ""
    advice = (
        "Wait for other jobs to end, ask for less, or ask an admin about the ClusterQueue. "
        "Nothing is asked of Google until Kueue reserves quota."
    )
    return Verdict("WaitingForKueue", f"Kueue has not reserved quota for it.{said}{before}", advice, since)


def _admitted(case: Case, since: datetime | None) -> Verdict:
    if case.pending_pods:
        causes = (cause for pod in case.pending_pods for cause in _holding_up(pod))
        why = f"Admitted, with {counted(len(case.pending_pods), 'pod')} pending. {next(causes, '')}".strip()
        advice = "Nodes and images take a few minutes. If this lasts, see kubectl describe pod."
        return Verdict("Starting", why, advice, since)
    held = [claim.status for claim in case.claims if claim.status.phase is not Phase.RELEASED]
    if not held:
        return Verdict("Running", "Kueue admitted it, with no capacity from flexkeeper.", "Nothing.", since)
    status = min(held, key=lambda status: (status.expires_at is None, status.expires_at or 0))
    state = "Running" if status.phase is Phase.READY else status.phase
    return Verdict(state, status.message, advice_for(status), since)


def _holding_up(pod: Json) -> list[str]:
    status = pod.get("status", {})
    scheduling = [c for c in status.get("conditions", ()) if c["type"] == "PodScheduled"]
    waiting = [c.get("state", {}).get("waiting", {}) for c in status.get("containerStatuses", ())]
    return [one["message"] for one in (*scheduling, *waiting) if one.get("message")]


def _under_check(case: Case, entry: CheckEntry) -> Verdict:
    if (claim := _claim_for(case, entry)) and claim.status.phase is not Phase.RELEASED:
        status = claim.status
        return Verdict(status.phase, status.message, advice_for(status), status.waiting_since)
    why = f"Admission check {entry.name} is {entry.state}. {entry.message}".strip()
    advice = (
        f"Ask whoever runs that check. flexkeeper has no claim under it, so if {entry.name} "
        "should be flexkeeper's, ask an admin to run flexkeeper doctor."
    )
    return Verdict("WaitingForCheck", why, advice, entry.last_transition_time)


def _claim_for(case: Case, entry: CheckEntry) -> CapacityClaim | None:
    return next((claim for claim in case.claims if claim.spec.admission_check == entry.name), None)


def _requests(case: Case, claim: CapacityClaim) -> list[RequestReport]:
    found = {request.metadata.name: request for request in case.requests}
    return [
        RequestReport(
            name=request.name,
            pods=request.count,
            accelerator=request.accelerator,
            state="provisioned" if request.provisioned_at else "queued" if request.uid else "granted",
            pool=request.pool,
            google_says=_google_says(found[request.name]) if request.name in found else None,
        )
        for request in claim.status.requests()
        if request.name
    ]


def _google_says(request: ProvisioningRequest) -> str | None:
    # While a request waits, the news is in the conditions that are still False.
    telling = (
        request.condition(RequestState.PROVISIONED, "False")
        or request.condition(RequestState.ACCEPTED, "False")
        if request.queued
        else None
    ) or request.condition(request.state)
    return telling.message or None if telling else None
