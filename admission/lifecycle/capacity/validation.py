"""Runs the preflight rules on a job before a slot is spent on it."""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.phases import Reason
from admission.api.text import plain
from admission.demand.errors import RejectedError
from admission.demand.slices import catalogue_of
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.draft import Draft
from admission.preflight import (
    JobFacts,
    PodSet,
    Severity,
    Subject,
    annotations,
    check,
    lifetime,
    multikueue,
    nodes,
)
from admission.preflight.rules import enabled
from admission.preflight.subject import Number

_MAX_ERRORS = 3
# The rules that have a reason of their own.
_REJECTIONS = {
    annotations.LEAD_TIME.id: Reason.INVALID_ANNOTATION,
    lifetime.FALLBACK.id: Reason.INVALID_ANNOTATION,
    lifetime.OUTLASTS.id: Reason.OUTLASTS_NODES,
}
_WARNINGS = {annotations.LEAD_TIME.id: "LeadTimeShortened", lifetime.OUTLASTS.id: Reason.OUTLASTS_NODES}


def validate(draft: Draft, capacity: Capacity) -> None:
    """Raises RejectedError for what is certain to fail, and warns of the rest."""
    pod_set_updates(draft, capacity)  # A conflict found now saves a wait of days.
    if draft.status.resuming:
        return
    subject, disabled = _subject(draft, capacity), _disabled_rules(draft)
    if capacity.requests:
        findings = check(subject, catalogue_of(draft.policy), disabled)
    else:  # The job is none of our business, unless it can run only on nodes that nobody asks for.
        findings = enabled(nodes.check(subject), disabled)
    if errors := [finding for finding in findings if finding.severity is Severity.ERROR]:
        reason = _REJECTIONS.get(errors[0].id, Reason.PREFLIGHT_FAILED)
        raise RejectedError(reason, " ".join(map(str, errors[:_MAX_ERRORS])))
    for finding in findings:
        draft.warn(_WARNINGS.get(finding.id, "PreflightWarning"), plain(str(finding)))


def warn_of_late_settings(draft: Draft, capacity: Capacity) -> None:
    """A MultiKueue worker first sees the job itself when it has won."""
    found = multikueue.settings(_subject(draft, capacity))
    for finding in enabled(found, draft.policy.preflight.disabled_rules):
        draft.warn("PreflightWarning", plain(str(finding)))


def _disabled_rules(draft: Draft) -> set[str]:
    disabled = set(draft.policy.preflight.disabled_rules)
    # A job that has moved keeps its annotation, and one that has had a slot has passed this rule before.
    fallback = draft.annotations.get(names.FALLBACK_QUEUE_ANNOTATION, "").strip()
    if draft.status.grants or fallback == draft.workload.spec.queue_name:
        disabled.add(lifetime.FALLBACK.id)
    if draft.workload.dispatched and names.RENEW_ANNOTATION not in draft.annotations:
        disabled.add(lifetime.OUTLASTS.id)  # The job itself may say that it renews.
    return disabled


def _subject(draft: Draft, capacity: Capacity) -> Subject:
    workload, job, snapshot = draft.workload, draft.snapshot.job, draft.snapshot
    on_flavors = snapshot.queue.flavors_under(snapshot.key.check) if snapshot.queue else ()
    pod_sets = [
        PodSet(
            spec.name,
            spec.count,
            spec.topology_request.sub_group_count if spec.topology_request else None,
            member.template,
            JobFacts(
                exclusive_topology=job.exclusive_topology.get(spec.name),
                fatal=job.fatal_failures.get(spec.name),
            )
            if job
            else JobFacts(),
            elsewhere=not member.is_under(on_flavors),
            min_count=_number(spec.min_count),
            scaled_to_zero=spec.count == 0,
            compact=member.compact,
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
        kind=owner.kind if owner else "Workload",
        misplaced=job.misplaced if job else (),
        deadline=_number(draft.execution_seconds_left),
        other_deadlines=[other_deadline] if other_deadline else [],
        other_checks=len(workload.status.admission_checks) > 1,
        policy_known=True,
        renewals=draft.status.renewals,
        dispatched=workload.dispatched,
        elastic=workload.elastic,
    )


def _number(value: int | None) -> Number | None:
    return None if value is None else Number(value, ())
