"""One job as `status` lists it, and as `explain` shows its claim. Pure."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime

from pydantic import Field

from admission.accounting.others import OtherJob, job_of
from admission.api import names
from admission.api.base import Model
from admission.api.claim import CapacityClaim, Eviction, Stall
from admission.api.phases import WITH_NODES, Phase, Reason
from admission.api.policy import PolicySpec
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.roles import Role
from admission.api.text import counted
from admission.api.workload import Workload, unpack_template
from admission.cli.common.forecast import (
    Estimates,
    Forecast,
    class_of,
    classes_of,
    forecast_for,
    short_lead_warning,
)
from admission.cli.common.line import CapInTheWay, Obstacle, Place
from admission.cli.common.pods import PendingPod, describe_pending, with_pending
from admission.cli.common.visible import VisibleObjects
from admission.demand.errors import UnservableError
from admission.demand.settings import gather_annotations, read_settings
from admission.forecast.requests import accelerator_of
from admission.sources.failures import classify
from admission.views import parts
from admission.views.claim import ClaimView
from admission.views.parts import CrashesOnNode, IssueView, State

CLAIM_REFUSED = "ClaimRefused"
WAITING_FOR_PLACEMENT = "WaitingForPlacement"
NOT_PLACED_BY_KUEUE = "Every check is Ready, but Kueue's topology-aware scheduling has not placed the job."
_MAX_PODS = 5


class Entry(Model):
    namespace: str
    job: str
    """As kubectl names it: job/train."""
    region: str | None = None
    """The MultiKueue worker that this is about, if the cluster is its manager."""
    claim: str
    """Empty if the job has none."""
    phase: str
    reason: str
    message: str
    state: str
    """In the words of `explain`."""
    training: bool = False
    since: datetime | None = None
    """When that state began."""
    why: str = ""
    usual: bool = Field(False, exclude=True)
    asked: str | None = None
    waiting_since: datetime | None = None
    position: int | None = None
    priority: int | None = None
    slots: int | None = None
    renewal: bool | None = None
    behind: Obstacle | None = None
    cap: CapInTheWay | None = None
    queued_requests: int = 0
    """How many of its requests are in Google's queue."""
    in_line_for: Role | None = None
    nodes_since: datetime | None = None
    expires_at: datetime | None = None
    stops_at: datetime | None = None
    renewals: int = 0
    max_renewals: int | None = None
    renews_at: datetime | None = None
    """Absent if it does not renew."""
    maintenance_at: datetime | None = None
    """Maintenance that stops one of its nodes before they end."""
    lost_nodes: int = 0
    repairs: int = 0
    retry_at: datetime | None = None
    blocked: str | None = None
    """The reason for which someone must act."""
    stall: Stall | None = None
    eviction: Eviction | None = None
    preempted_by: str | None = None
    """The job for which it was preempted, if the caller may see that."""
    node_issues: list[IssueView] = []
    crashes: list[CrashesOnNode] = []
    pending_pod_count: int = 0
    pending_pods: list[PendingPod] = []
    """The first few of an admitted job's, the unschedulable ones first."""
    warnings: list[str] = []
    estimate: Forecast | None = None
    """For the nodes that it waits for."""


def entry_of(
    claim: CapacityClaim,
    view: ClaimView,
    place: Place | None,
    visible: VisibleObjects,
    estimates: Estimates,
    now: datetime,
    job_annotations: dict[str, str] | None = None,
) -> Entry:
    status, job, namespace = claim.status, claim.spec.job or claim.spec.workload, claim.metadata.namespace
    capacity, workload = status.capacity, visible.workload(claim.spec.workload.uid)
    awaited = [
        each for held in status.capacities() for each in classes_of(held, namespace, visible, awaited=True)
    ]
    asked_at = min(
        (r.granted_at for r in status.requests() if r.granted_at and not r.provisioned_at), default=now
    )
    entry = Entry(
        namespace=namespace,
        job=f"{job.kind.lower()}/{job.name}",
        claim=claim.metadata.name,
        phase=status.phase,
        reason=status.reason,
        message=status.message,
        state=view.state,
        training=view.trains,
        since=view.since,
        why=view.why,
        usual=view.usual,
        asked=status.asked,
        queued_requests=len(view.requests_in(parts.RequestState.QUEUED)),
        waiting_since=status.waiting_since,
        nodes_since=capacity.began_at if capacity else None,
        expires_at=view.nodes_end_at,
        stops_at=status.handover.stop_at if status.handover else None,
        renewals=status.renewals,
        max_renewals=status.max_renewals,
        renews_at=status.renews_at,
        maintenance_at=view.maintenance_at,
        lost_nodes=view.lost_nodes,
        repairs=status.repairs,
        retry_at=view.retry_at,
        blocked=view.blocked,
        stall=status.stall,
        eviction=status.eviction,
        preempted_by=preemptor_in(status.eviction.message, namespace, visible) if status.eviction else None,
        node_issues=list(view.node_issues),
        crashes=list(view.crashes),
        warnings=list(status.warnings),
        estimate=forecast_for(awaited, estimates, (now - asked_at).total_seconds()),
    )
    if place:
        entry.position, entry.behind, entry.renewal = place.position, place.behind, place.ask.rank.renewal
        entry.priority, entry.slots = place.ask.rank.priority, place.ask.slots
        entry.cap, entry.in_line_for = place.cap, view.requests_in(parts.RequestState.IN_LINE)[0].role
    if entry.preempted_by:
        entry.why = f"It was preempted by {entry.preempted_by}. {entry.why}"
    # Once fresh nodes have been asked for, another lead time would change nothing.
    renewal = (
        None
        if status.successor
        else forecast_for(classes_of(capacity, namespace, visible, awaited=False), estimates)
    )
    if renewal and (lead := _lead_seconds(claim, workload, job_annotations or {})):
        entry.warnings += filter(None, [short_lead_warning(lead, renewal)])
    _add_pods(entry, workload, visible)
    if workload and workload.admitted and not view.trains:
        entry.why = with_pending(entry.why, visible.pending_pods_of(workload))
    return entry


def entry_of_other(other: OtherJob, visible: VisibleObjects, estimates: Estimates, now: datetime) -> Entry:
    """In the words that a claim would have."""
    pods: Counter[str] = Counter()
    for request in other.requests:
        pods[accelerator_of(request) or ""] += request.pods
    entry = Entry(
        namespace=other.namespace,
        job=f"{other.kind.lower()}/{other.name}",
        claim="",
        phase=Phase.READY,
        reason=Reason.PROVISIONED,
        state=State.RUNNING,
        message="Its nodes were not requested by flexkeeper, so nothing renews or repairs them.",
        asked=", ".join(counted(count, f"{accelerator} pod".strip()) for accelerator, count in pods.items()),
        expires_at=other.ends_at,
    )
    queued = [request for request in other.requests if request.queued]
    if failed := other.requests[0].condition(RequestState.FAILED):
        failure = classify(failed.reason, failed.message)
        entry.phase, entry.reason, entry.message = Phase.BACKING_OFF, failure.reason, failure.cause
        entry.waiting_since = failed.last_transition_time
    elif queued:
        entry.phase, entry.reason = Phase.PROVISIONING, Reason.WAITING_FOR_CAPACITY
        entry.message, entry.waiting_since = google_says(queued[0]) or "", other.queued_since
        waited = (now - (other.queued_since or now)).total_seconds()
        entry.queued_requests = len(queued)
        entry.estimate = forecast_for(map(class_of, queued), estimates, waited)
    else:
        came = (request.condition(RequestState.PROVISIONED) for request in other.requests)
        entry.nodes_since = min(
            filter(None, (each.last_transition_time for each in came if each)), default=None
        )
    workload = visible.workload(other.uid)
    if failed and workload and not workload.spec.active:
        entry.phase = Phase.REJECTED
    _add_pods(entry, workload, visible)
    if entry.phase != Phase.READY:
        entry.state, entry.why, entry.since = entry.phase, entry.message, entry.waiting_since
    elif pending := entry.pending_pods:
        entry.state = State.UNSCHEDULABLE if pending[0].unschedulable else State.STARTING
        entry.why = describe_pending(pending, entry.pending_pod_count)
    entry.training, entry.usual = (
        entry.state == State.RUNNING,
        not failed and entry.state != State.UNSCHEDULABLE,
    )
    return entry


def entry_of_refused(workload: Workload) -> Entry | None:
    """For a job whose claim could not be created."""
    for check in workload.status.admission_checks if workload.holds_quota else ():
        if check.message.startswith(names.CLAIM_REFUSED):
            kind, name = job_of(workload)
            return Entry(
                namespace=workload.metadata.namespace,
                job=f"{kind.lower()}/{name}",
                claim="",
                phase=Phase.WAITING,
                reason=Reason.CREATE_FAILED,
                message=check.message,
                state=CLAIM_REFUSED,
                why=check.message,
                waiting_since=workload.reserved_at,
            )
    return None


def preemptor_in(message: str, namespace: str, visible: VisibleObjects) -> str | None:
    """Names the job whose Workload's UID is in Kueue's message, if the caller may list that Workload."""
    workload = visible.workload(preemptor_uid(message) or "")
    if workload is None:
        return None
    kind, name = job_of(workload)
    where = workload.metadata.namespace
    return f"{kind.lower()}/{name}" + ("" if where == namespace else f" in namespace {where}")


def preemptor_uid(message: str) -> str | None:
    found = re.search(r"\(UID: ([^,)]+)", message)
    return found[1] if found else None


def google_says(request: ProvisioningRequest) -> str | None:
    # While a request waits, the news is in the conditions that are still False.
    telling = (
        request.condition(RequestState.PROVISIONED, "False")
        or request.condition(RequestState.ACCEPTED, "False")
        if request.queued
        else None
    ) or request.condition(request.state)
    return telling.message or None if telling else None


def _add_pods(entry: Entry, workload: Workload | None, visible: VisibleObjects) -> None:
    if workload and workload.admitted:
        pods = visible.pending_pods_of(workload)
        entry.pending_pod_count, entry.pending_pods = len(pods), pods[:_MAX_PODS]


def _lead_seconds(claim: CapacityClaim, workload: Workload | None, of_job: dict[str, str]) -> float | None:
    """The claim knows it once the job runs. Until then, only a job's own annotation is in plain sight."""
    status = claim.status
    if status.phase in WITH_NODES:
        end = status.capacity.ends_at if status.capacity else None
        return (end - status.renews_at).total_seconds() if end and status.renews_at else None
    if workload:
        templates = (unpack_template(pod_set.template) for pod_set in workload.spec.pod_sets)
        with suppress(UnservableError):
            annotations = gather_annotations(
                workload.metadata.annotations | of_job,
                ((template.get("metadata") or {}).get("annotations") or {} for template in templates),
            )
            relevant = (names.LEAD_TIME_ANNOTATION, names.RENEW_ANNOTATION)
            settings = read_settings(
                {key: annotations[key] for key in relevant if key in annotations}, PolicySpec()
            )
            return None if settings.renew is False else settings.lead_time_seconds
    return None
