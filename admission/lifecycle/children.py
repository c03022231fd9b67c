"""A job's child Jobs between two admissions."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from admission.api.core import ChildJob, Steering
from admission.api.workload import PodSetUpdate
from admission.jobs.kind import Leftover
from admission.lifecycle.actions import CleanChildJob, ReplaceChildJob
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs


def suspended(inputs: Inputs) -> bool:
    if inputs.has_won:
        return inputs.recorded.pods_paused
    job = inputs.snapshot.job
    # JobSet passes a new template only to the children that it finds suspended.
    return job is not None and job.suspended and all(child.suspended for child in _live(inputs))


def quiet_at(inputs: Inputs) -> datetime | None:
    """Until when the suspended job may yet create pods."""
    job = inputs.snapshot.job
    return inputs.kind.quiet_at(job, _live(inputs)) if job else None


def clean_for(draft: Draft, updates: Sequence[PodSetUpdate]) -> None:
    """Before Ready: remove what this admission will not overwrite."""
    if not _live(draft):
        return
    coming = {
        member.name: Steering(member.template.annotations, member.template.node_selector)
        for member in draft.members
    }
    for update in updates:
        own = coming[update.name]
        coming[update.name] = Steering(
            own.annotations | update.annotations, own.node_selector | update.node_selector
        )
    draft.steps += [_cleaning(each) for each in _leftovers(draft, coming) if each.child.suspended]


def clean_after_release(draft: Draft) -> None:
    """The next flavor may have no check of ours, and so no Ready to clean before."""
    job = draft.snapshot.job
    if job is None or draft.snapshot.claim is None or draft.workload.finished:
        return
    for each in _leftovers(draft, job.roles):
        if each.child.suspended:
            draft.steps.append(_cleaning(each))
        elif draft.workload.admitted and not job.suspended and each.strands:
            draft.steps.append(ReplaceChildJob(each.child))


def _live(inputs: Inputs) -> list[ChildJob]:
    return [child for child in inputs.children if not child.ended]


def _leftovers(inputs: Inputs, wanted: Mapping[str, Steering]) -> list[Leftover]:
    selectors = [selector.key for selector in inputs.policy.pod_set_updates.node_selector]
    return inputs.kind.leftovers(_live(inputs), wanted, selectors, inputs.snapshot.flavors)


def _cleaning(leftover: Leftover) -> CleanChildJob:
    return CleanChildJob(leftover.child, leftover.annotations, leftover.node_selector)
