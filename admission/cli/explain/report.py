"""Puts together all that `explain` says of a job. Pure. These models are also its JSON."""

from dataclasses import replace
from datetime import datetime

from admission.accounting.others import jobs_of_others
from admission.api.base import Model
from admission.api.phases import Phase, Reason
from admission.api.roles import Role
from admission.api.times import stamp
from admission.cli.common.entries import Entry, entry_of, entry_of_other, google_says
from admission.cli.common.forecast import Forecast
from admission.cli.common.job.details import JobDetails
from admission.cli.common.job.verdicts import claim_for, verdict_of
from admission.cli.common.line import Place, places
from admission.cli.common.overview.report import Slots, slots_of
from admission.cli.common.visible import VisibleObjects
from admission.cli.explain.cost import Cost, cost_of_job
from admission.cli.explain.multislice import log_filter
from admission.lifecycle.allocation import key_of
from admission.quota.allocator import limit_exceeded
from admission.views.advice import INDEFINITE, is_indefinite
from admission.views.claim import ClaimView, view_of
from admission.views.parts import RequestState, State


class RequestReport(Model):
    name: str
    pods: int
    accelerator: str
    state: str
    role: Role
    pool: str | None = None
    google_says: str | None = None
    cause: str | None = None
    """CapacityLost or Maintenance, if it makes up for other nodes."""
    successor: bool | None = None
    """True if the job is to move to it."""


class CheckReport(Model):
    name: str
    state: str
    message: str
    claim: Entry | None = None
    requests: list[RequestReport] = []


class RegionReport(Model):
    """A MultiKueue worker to which the job has been sent."""

    name: str
    context: str | None = None
    problem: str | None = None
    """Why it could not be read."""
    explanation: "Explanation | None" = None
    """Of the job's copy there."""


class Explanation(Model):
    at: datetime
    stale: str | None = None
    """Why the claims may be out of date."""
    namespace: str
    job: str
    workload: str | None = None
    queue: str | None = None
    region: str | None = None
    """The MultiKueue worker that has won. If it can be read, the rest is what it says."""
    regions: list[RegionReport] | None = None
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
    other: Entry | None = None
    """What someone else, such as Kueue's built-in check, has requested for it."""
    estimate: Forecast | None = None
    """For the slowest of the requests that it waits for."""
    cost: Cost | None = None
    warnings: list[str] = []
    notes: list[str] = []


def explanation_of(details: JobDetails, now: datetime) -> Explanation:
    workload = details.workload
    report = Explanation(
        at=stamp(now), namespace=details.namespace, job=str(details.target), **vars(verdict_of(details, now))
    )
    report.stale = details.visible.why_stale(now)
    report.notes = [details.note] if details.note else []
    if workload is None:
        return report
    report.workload, report.queue = workload.metadata.name, workload.spec.queue_name or None
    report.region = details.dispatch.cluster_name if details.dispatch else None
    visible = replace(
        details.visible, workloads={**details.visible.workloads, workload.metadata.uid: workload}
    )
    in_line, estimates = places(visible, now), visible.history.estimates(now)
    annotations = (details.job or {}).get("metadata", {}).get("annotations")
    for entry in workload.status.admission_checks:
        check = CheckReport(name=entry.name, state=entry.state, message=entry.message)
        report.checks.append(check)
        if claim := claim_for(details, entry):
            view, place = view_of(claim, now), in_line.get(key_of(claim))
            check.claim = entry_of(claim, view, place, visible, estimates, now, annotations)
            check.requests = _requests(visible, details.namespace, view)
            if place:
                report.in_line, report.positions_within = len(in_line), visible.confined_to
                report.slots = slots_of(visible, len(in_line), now)
                if report.state in (State.WAITING, State.RENEWING) and not view.blocked:
                    report.advice = _advice_in_line(place, details) or report.advice
    for other in jobs_of_others(visible.requests, visible, now):
        if other.uid == workload.metadata.uid:
            report.other = entry_of_other(other, visible, estimates, now)
            if report.other.phase == Phase.PROVISIONING and is_indefinite(report.other.message):
                report.advice = INDEFINITE

    entries = [*filter(None, (check.claim for check in report.checks)), *filter(None, [report.other])]
    report.estimate = max(
        filter(None, (entry.estimate for entry in entries)), key=Forecast.slowness, default=None
    )
    report.warnings = list(dict.fromkeys(warning for entry in entries for warning in entry.warnings))
    # Under concurrent admission the claims belong to the Workload's variants.
    variants = (c for c in visible.claims if c.spec.job and c.spec.job.uid == workload.metadata.uid)
    views = (view_of(variant, now) for variant in variants)
    report.warnings += dict.fromkeys(view.why for view in views if view.blocked == Reason.UNSUPPORTED)
    report.cost = cost_of_job(details.claims, workload, now)
    if workload.admitted:
        report.log_filter = log_filter(details)
        if visible.pending_pods is None:
            report.notes.append("You may not list pods, so those that are pending are not shown.")
    return report


def _advice_in_line(place: Place, details: JobDetails) -> str | None:
    """Advises on what the claim cannot know of: the quota's settings, and other jobs."""
    quota = details.visible.quota
    if exceeded := quota and limit_exceeded(place.ask, details.namespace, quota.spec):
        return f"Ask an admin to raise a limit in the ResizeRequestQuota. {exceeded[1]} It keeps its place meanwhile."
    if details.visible.quota_hidden:
        return (
            "Wait; submitting again goes to the back. You may not read the ResizeRequestQuota, so if this lasts, "
            "ask an admin to run this command, which then names any cap that holds the job."
        )
    if place.cap:
        return (
            f"Other jobs fill {place.cap.description}. Wait for them, or ask an admin to raise it in the "
            "ResizeRequestQuota."
        )
    return None


def _requests(visible: VisibleObjects, namespace: str, view: ClaimView) -> list[RequestReport]:
    reports = []
    for each in view.requests:
        request = each.record
        if request.name:
            made = visible.request(namespace, request.name)
            # The claim records a grant, and not the making of the request that follows it.
            unmade = each.state is RequestState.QUEUED and not (request.uid or made)
            reports.append(
                RequestReport(
                    name=request.name,
                    pods=request.count,
                    accelerator=request.accelerator,
                    state=RequestState.GRANTED if unmade else each.state,
                    role=each.role,
                    pool=request.pool,
                    google_says=google_says(made) if made else None,
                    cause=request.cause,
                    successor=each.role is Role.SUCCESSOR or None,
                )
            )
    return reports
