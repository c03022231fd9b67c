"""What to ask for: the terms, and the requests that a job's pods need."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from admission.api import names
from admission.api.claim import Capacity, ClaimStatus, Reason, Terms
from admission.api.policy import PolicySpec
from admission.demand.errors import BlockedError, UnservableError
from admission.demand.groups import Group, Member, group_of, groups_of, placement_of
from admission.demand.settings import sized_to_work_left
from admission.lifecycle.draft import Draft
from admission.lifecycle.naming import job_label, shared_label
from admission.sources.registry import SOURCES

_RESIZE_EVERY_SECONDS = 600


def plan(
    draft: Draft, generation: int, *, for_work_left: bool = False, including: Collection[str] = ()
) -> Capacity:
    """What the job needs by today's policy. Worked out afresh until the first slot is granted.

    The podSets in `including` are planned for even if all their pods have finished.
    """
    require_active_check(draft)
    snapshot, policy, workload = draft.snapshot, draft.policy, draft.workload
    members = [replace(m, count=m.count or m.declared) if m.name in including else m for m in draft.members]
    earlier = draft.recorded.capacity
    if draft.policy_is_broken and earlier:
        terms, served = earlier.terms, _pod_sets_of(earlier)
        members = [member for member in members if member.name in served]
        policy = policy.model_copy(update={"ignored_resources": terms.ignored_resources})
    else:
        terms = _terms(draft, for_work_left=for_work_left)
    source = SOURCES[terms.source]
    elastic = workload.elastic and source.can_grow(terms)
    groups = _own_groups(draft, members, policy)
    if elastic:
        groups = [part for group in groups for part in _by_pod_set(group, policy)]
    draft.status.asked = source.summary(groups, terms)
    requests = source.plan(groups, terms, policy, snapshot.quota)
    source.validate(workload, requests)
    sharing = Counter(tuple(request.pod_sets) for request in requests)
    for request in requests:
        # A pod can consume only one request. Added nodes, and a spare's replacement, come by others.
        if elastic:
            request.shared_label = job_label(workload, snapshot.key.check, request.pod_sets)
        elif sharing[tuple(request.pod_sets)] > 1 or (terms.spare_nodes and source.divisible(request)):
            request.shared_label = shared_label(workload, snapshot.key.check, generation, request.pod_sets)
    placement = placement_of(groups, pinned=any(request.pinned_label for request in requests))
    renewing = earlier.renewing if earlier else None  # For when the settings that say so cannot be read.
    return Capacity(
        generation=generation, terms=terms, requests=requests, placement=placement, renewing=renewing
    )


def still_suits(draft: Draft, kept: Capacity) -> bool:
    """Whether the pods of a new reservation can run on what was kept from the last. Raises UnservableError."""
    needed = plan(draft, kept.generation, including=_pod_sets_of(kept))
    source, missing = SOURCES[needed.terms.source], Counter[tuple[str, ...]]()
    for request in needed.requests:
        spares = needed.terms.spare_nodes if source.divisible(request) else None
        missing[tuple(request.pod_sets)] += request.count - (spares or 0)
    for request in kept.requests:
        missing[tuple(request.pod_sets)] -= request.count
    return kept.placement == needed.placement and not +missing


def _pod_sets_of(capacity: Capacity) -> set[str]:
    return {name for request in capacity.requests for name in request.pod_sets}


def groups_under(draft: Draft, check: str, members: Sequence[Member], policy: PolicySpec) -> list[Group]:
    queue = draft.snapshot.queue
    return groups_of(members, policy, queue.flavors_under(check) if queue else ())


def _own_groups(draft: Draft, members: Sequence[Member], policy: PolicySpec) -> list[Group]:
    groups = groups_under(draft, draft.snapshot.key.check, members, policy)
    if not (theirs := _served_by_other_checks(draft)):
        return groups
    rest = ([member for member in group.members if member.name not in theirs] for group in groups)
    return [group_of(each, policy.ignored_resources) for each in rest if each]


def _served_by_other_checks(draft: Draft) -> Collection[str]:
    """Of two checks of ours over the same pods, the one that began serves them, or else the first by name."""

    def served(status: ClaimStatus) -> set[str]:
        current = status.reservation == draft.workload.reservation or status.handover or status.resuming
        return {name for request in status.requests() for name in request.pod_sets} if current else set()

    snapshot, check = draft.snapshot, draft.snapshot.key.check
    if not snapshot.other_checks:
        return ()
    own, theirs = served(draft.recorded), set()
    for other, policy in snapshot.other_checks.items():
        if other < check:
            theirs |= {
                n for group in groups_under(draft, other, draft.members, policy) for n in group.pod_sets
            } - own
    for claim in snapshot.siblings:
        theirs |= served(claim.status) - (set() if claim.spec.admission_check < check else own)
    return theirs


def _by_pod_set(group: Group, policy: PolicySpec) -> list[Group]:
    """An elastic job's podSets come and go, and each must keep its label. A TPU slice cannot be parted."""
    if group.template.selects(names.TPU_TOPOLOGY_LABEL):
        return [group]
    return [group_of([member], policy.ignored_resources) for member in group.members]


def why_unsupported(draft: Draft) -> str:
    if names.REPLACEMENT_ANNOTATION not in draft.workload.metadata.annotations:
        return draft.kind.why_unsupported
    try:
        consumes = any(names.CONSUME_ANNOTATION in member.template.annotations for member in draft.members)
    except UnservableError:
        return ""
    stuck = (
        "Its pods are bound to a single ProvisioningRequest, so they could use no other nodes, and none are "
        "requested. Submit it anew."
    )
    return stuck if consumes else ""


def require_active_check(draft: Draft) -> None:
    """A job that is under way carries on by the terms that it has."""
    configuration, recorded = draft.snapshot.configuration, draft.recorded
    if why := why_unsupported(draft):
        raise BlockedError(Reason.UNSUPPORTED, why)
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
    return earlier.terms if earlier and draft.running and _nearly(earlier.terms, terms) else terms


def _nearly(earlier: Terms, terms: Terms) -> bool:
    """The work left shrinks by the second, and a successor that waits in line must not be rewritten for that."""
    drift = (earlier.run_duration_seconds or 0) - (terms.run_duration_seconds or 0)
    unsized = [
        t.model_dump(exclude={"run_duration_seconds": True, "parameters": {names.RUN_DURATION_PARAMETER}})
        for t in (earlier, terms)
    ]
    return 0 <= drift < _RESIZE_EVERY_SECONDS and unsized[0] == unsized[1]
