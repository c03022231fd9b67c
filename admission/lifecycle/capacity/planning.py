"""What to ask for: the terms, and the requests that a job's pods need."""

from collections import Counter

from admission.api import names
from admission.api.claim import Capacity, Reason, Terms
from admission.demand.errors import BlockedError
from admission.demand.groups import groups_of, placement_of
from admission.demand.settings import sized_to_work_left
from admission.lifecycle.draft import Draft
from admission.lifecycle.naming import shared_label
from admission.sources.registry import SOURCES

_RESIZE_EVERY_SECONDS = 600


def plan(draft: Draft, generation: int, *, for_work_left: bool = False) -> Capacity:
    """What the job needs by today's policy. Worked out afresh until the first slot is granted."""
    require_active_check(draft)
    snapshot, policy, workload, members = draft.snapshot, draft.policy, draft.workload, draft.members
    if draft.policy_is_broken and (earlier := draft.recorded.capacity):
        terms, served = earlier.terms, {name for request in earlier.requests for name in request.pod_sets}
        members = [member for member in members if member.name in served]
        policy = policy.model_copy(update={"ignored_resources": terms.ignored_resources})
    else:
        terms = _terms(draft, for_work_left=for_work_left)
    source = SOURCES[terms.source]
    on_flavors = snapshot.queue.flavors_under(snapshot.key.check) if snapshot.queue else ()
    groups = groups_of(members, policy, on_flavors)
    draft.status.asked = source.summary(groups, terms)
    requests = source.plan(groups, terms, policy, snapshot.quota)
    source.validate(workload, requests)
    sharing = Counter(tuple(request.pod_sets) for request in requests)
    for request in requests:
        # A pod can consume only one request, and a spare's replacement comes by another.
        if sharing[tuple(request.pod_sets)] > 1 or (terms.spare_nodes and source.divisible(request)):
            request.shared_label = shared_label(workload, snapshot.key.check, generation, request.pod_sets)
    return Capacity(generation=generation, terms=terms, requests=requests, placement=placement_of(groups))


def require_active_check(draft: Draft) -> None:
    """A job that is under way carries on by the terms that it has."""
    configuration, recorded = draft.snapshot.configuration, draft.recorded
    if (
        configuration
        and configuration.problem
        and not (configuration.broken and recorded.capacity and recorded.grants)
    ):
        raise BlockedError(
            Reason.CHECK_INACTIVE,
            f"AdmissionCheck {draft.snapshot.key.check} is inactive, which an admin must mend: {configuration.problem}",
        )


def _terms(draft: Draft, *, for_work_left: bool) -> Terms:
    policy, left = draft.policy, draft.execution_seconds_left
    settings = sized_to_work_left(draft.settings, left, policy) if for_work_left else draft.settings
    terms = SOURCES[policy.source].terms(policy, settings, left)
    earlier = draft.recorded.successor
    return earlier.terms if earlier and draft.workload.admitted and _nearly(earlier.terms, terms) else terms


def _nearly(earlier: Terms, terms: Terms) -> bool:
    """The work left shrinks by the second, and a successor that waits in line must not be rewritten for that."""
    drift = (earlier.run_duration_seconds or 0) - (terms.run_duration_seconds or 0)
    unsized = [
        t.model_dump(exclude={"run_duration_seconds": True, "parameters": {names.RUN_DURATION_PARAMETER}})
        for t in (earlier, terms)
    ]
    return 0 <= drift < _RESIZE_EVERY_SECONDS and unsized[0] == unsized[1]
