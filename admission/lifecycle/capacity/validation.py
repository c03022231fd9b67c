"""What can be told of a job before a slot is spent on it."""

from admission.api import names
from admission.api.claim import Capacity, Reason
from admission.api.policy import OverrunAction
from admission.api.text import plain, span
from admission.demand.errors import RejectedError
from admission.demand.settings import lead_time, renews
from admission.demand.slices import catalogue_of
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.draft import Draft
from admission.preflight import JobFacts, PodSet, Severity, Subject, check, nodes
from admission.preflight.rules import CHECKED_BY_THE_LIFECYCLE, enabled
from admission.preflight.subject import Number

_MAX_ERRORS = 3


def validate(draft: Draft, capacity: Capacity) -> None:
    """Raises RejectedError for what is certain to fail, and warns of the rest."""
    pod_set_updates(draft, capacity)  # A conflict found now saves a wait of days.
    if draft.status.resuming:
        return
    if capacity.requests and capacity.terms.run_duration_seconds:
        _validate_lifetime(draft, capacity.terms.run_duration_seconds)
    disabled = {*draft.policy.preflight.disabled_rules, *CHECKED_BY_THE_LIFECYCLE}
    subject = _subject(draft, capacity)
    if capacity.requests:
        findings = check(subject, catalogue_of(draft.policy), disabled)
    else:  # The job is none of our business, unless it can run only on nodes that nobody asks for.
        findings = enabled(nodes.check(subject), disabled)
    if errors := [str(finding) for finding in findings if finding.severity is Severity.ERROR]:
        raise RejectedError(Reason.PREFLIGHT_FAILED, " ".join(errors[:_MAX_ERRORS]))
    for finding in findings:
        draft.warn("PreflightWarning", plain(str(finding)))


def _subject(draft: Draft, capacity: Capacity) -> Subject:
    workload, job, snapshot = draft.workload, draft.snapshot.job, draft.snapshot
    on_flavors = snapshot.queue.flavors_under(snapshot.key.check) if snapshot.queue else ()
    pod_sets = [
        PodSet(
            spec.name,
            spec.count,
            spec.topology_request.sub_group_count if spec.topology_request else None,
            member.template,
            JobFacts(exclusive_topology=job.exclusive_topology.get(spec.name) if job else None),
            elsewhere=not member.is_under(on_flavors),
            min_count=_number(spec.min_count),
            scaled_to_zero=spec.count == 0,
        )
        for spec, member in zip(workload.spec.pod_sets, draft.members, strict=True)
    ]
    on_gke = capacity.terms.provisioning_class_name in (None, names.QUEUED_CLASS)
    owner = draft.job_reference
    source = capacity.terms.source if on_gke else None
    other_deadline = _number(job.role_deadline_seconds if job else None)
    return Subject(
        pod_sets,
        draft.annotations,
        source,
        name=owner.name if owner else None,
        policy=draft.policy,
        kind=owner.kind if owner else None,
        misplaced=job.misplaced if job else (),
        deadline=_number(draft.execution_seconds_left),
        other_deadlines=[other_deadline] if other_deadline else [],
        other_checks=len(workload.status.admission_checks) > 1,
    )


def _number(value: int | None) -> Number | None:
    return None if value is None else Number(value, ())


def _validate_lifetime(draft: Draft, life: int) -> None:
    settings, policy = draft.settings, draft.policy
    run_time = draft.execution_seconds_left
    ends_first = run_time is not None and run_time <= life
    renewing = renews(settings, draft.status.renewals, policy)
    chose_life = names.RUN_DURATION_PARAMETER in settings.parameters

    if settings.lead_time_seconds and settings.lead_time_seconds >= life and (chose_life or not ends_first):
        raise RejectedError(
            Reason.INVALID_ANNOTATION,
            f"Annotation {names.LEAD_TIME_ANNOTATION} is {settings.lead_time_seconds}, but the nodes last only "
            f"{life} seconds, so they would be due for renewal from the start, for ever. Make it shorter than that.",
        )
    lead = lead_time(settings, life, policy)
    if (
        renewing
        and not ends_first
        and settings.lead_time_seconds is None
        and policy.recycling.lead_time_seconds
        and lead < policy.recycling.lead_time_seconds
    ):
        draft.warn(
            "LeadTimeShortened",
            f"The policy's lead time of {span(policy.recycling.lead_time_seconds)} is too long for nodes that last "
            f"{span(life)}, so this job is renewed {span(lead)} before they end.",
        )
    if run_time and not ends_first and not renewing:
        message = (
            f"The job may run for {span(run_time)}, but its nodes last only {span(life)}. Ask for longer with the "
            f'{names.RUN_DURATION_PARAMETER} annotation, or for fresh nodes with {names.RENEW_ANNOTATION}: "true".'
        )
        if policy.recycling.on_overrun is OverrunAction.REJECT:
            raise RejectedError(Reason.OUTLASTS_NODES, message)
        draft.warn(Reason.OUTLASTS_NODES, message)
