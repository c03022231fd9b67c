"""What to ask for: the terms, and the requests that a job's pods need."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from admission.api import names
from admission.api.capacity import Capacity, Terms
from admission.api.claim import ClaimStatus
from admission.api.phases import Reason
from admission.api.policy import HandoverMethod, PolicySpec
from admission.demand.errors import BlockedError, UnservableError
from admission.demand.groups import Group, Member, group_of, groups_of, placement_of
from admission.demand.settings import sized_to_work_left
from admission.lifecycle.capacity.setbacks import NO_ROOM
from admission.lifecycle.capacity.spares import with_spares_chosen
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.naming import job_label, shared_label
from admission.sources.registry import SOURCES

_RESIZE_EVERY_SECONDS = 600


class Plan(NamedTuple):
    capacity: Capacity
    summary: str
    """For people."""


def plan(
    inputs: Inputs, generation: int, *, for_work_left: bool = False, including: Collection[str] = ()
) -> Plan:
    """What the job needs by today's policy. Worked out afresh until the first slot is granted.

    The podSets in `including` are planned for even if all their pods have finished.
    """
    require_active_check(inputs)
    snapshot, policy, workload = inputs.snapshot, inputs.policy, inputs.workload
    members = [replace(m, count=m.count or m.declared) if m.name in including else m for m in inputs.members]
    earlier = inputs.recorded.capacity
    if inputs.policy_is_broken and earlier:
        terms, served = earlier.terms, _pod_sets_of(earlier)
        members = [member for member in members if member.name in served]
        policy = policy.model_copy(update={"ignored_resources": terms.ignored_resources})
        groups = _own_groups(inputs, members, policy)
    else:
        groups = _own_groups(inputs, members, policy)
        terms = _terms(inputs, groups, for_work_left=for_work_left)
    source = SOURCES[terms.source]
    elastic = workload.elastic and source.replacer.can_grow(terms)
    if elastic:
        groups = [part for group in groups for part in _by_pod_set(group, policy)]
    requests = source.plan(groups, terms, policy, snapshot.quota)
    if (len(requests) > 1 or workload.dispatched) and not inputs.policy_is_broken:
        # The first to come stands idle until the last has, and on a MultiKueue worker until all of them work.
        terms = _terms(inputs, groups, for_work_left=for_work_left, extra_seconds=policy.hold_seconds)
    if not (inputs.policy_is_broken and earlier):
        terms = _unless_nearly_as_before(inputs, terms)
    source.validate(workload, requests)
    if terms.spare_nodes and _found_no_room(inputs, generation):
        for request in filter(source.replacer.divisible, requests):
            request.count -= terms.spare_nodes  # They are asked for once the job has its own nodes.
    sharing = Counter(tuple(request.pod_sets) for request in requests)
    # A worker sees only after it has won whether the job renews, and cannot bind its pods anew from then on.
    moves_by_label = (
        workload.dispatched
        and source.replacer.can_grow(terms)
        and policy.recycling.handover is HandoverMethod.PAUSE
        and not (workload.placed_by_kueue or any(member.delayed for member in members))
    )
    for request in requests:
        # A pod can consume only one request. Added nodes, and a spare's replacement, come by others.
        if elastic:
            request.shared_label = job_label(workload, snapshot.key.check, request.pod_sets)
        elif lasting := inputs.lasting_label(request.pod_sets):
            request.shared_label = lasting
        elif (
            moves_by_label
            or sharing[tuple(request.pod_sets)] > 1
            or (terms.spare_nodes and source.replacer.divisible(request))
        ):
            request.shared_label = shared_label(workload, snapshot.key.check, generation, request.pod_sets)
    placement = placement_of(groups, pinned=any(request.pinned_label for request in requests))
    renewing = earlier.renewing if earlier else None  # For when the settings that say so cannot be read.
    capacity = Capacity(
        generation=generation,
        terms=terms,
        requests=requests,
        placement=placement,
        renewing=renewing,
    )
    return Plan(capacity, source.summary(groups, terms))


def still_suits(inputs: Inputs, kept: Capacity) -> bool:
    """Whether the pods of a new reservation can run on what was kept from the last. Raises UnservableError."""
    needed = plan(inputs, kept.generation, including=_pod_sets_of(kept)).capacity
    source, missing = SOURCES[needed.terms.source], Counter[tuple[str, ...]]()
    for request in needed.requests:
        spares = needed.terms.spare_nodes if source.replacer.divisible(request) else None
        missing[tuple(request.pod_sets)] += request.count - (spares or 0)
    for request in kept.requests:
        missing[tuple(request.pod_sets)] -= request.count
    return kept.placement == needed.placement and not +missing


def _pod_sets_of(capacity: Capacity) -> set[str]:
    return {name for request in capacity.requests for name in request.pod_sets}


def groups_under(inputs: Inputs, check: str, members: Sequence[Member], policy: PolicySpec) -> list[Group]:
    queue = inputs.snapshot.queue
    return groups_of(members, policy, queue.flavors_under(check) if queue else ())


def _own_groups(inputs: Inputs, members: Sequence[Member], policy: PolicySpec) -> list[Group]:
    groups = groups_under(inputs, inputs.snapshot.key.check, members, policy)
    if not (theirs := _served_by_other_checks(inputs)):
        return groups
    rest = ([member for member in group.members if member.name not in theirs] for group in groups)
    return [group_of(each, policy.ignored_resources) for each in rest if each]


def _served_by_other_checks(inputs: Inputs) -> Collection[str]:
    """Of two checks of ours over the same pods, the one that began serves them, or else the first by name."""

    def served(status: ClaimStatus) -> set[str]:
        current = status.reservation == inputs.workload.reservation or status.handover or status.resuming
        return {name for request in status.requests() for name in request.pod_sets} if current else set()

    snapshot, check = inputs.snapshot, inputs.snapshot.key.check
    if not snapshot.other_checks:
        return ()
    own, theirs = served(inputs.recorded), set()
    for other, policy in snapshot.other_checks.items():
        if other < check:
            theirs |= {
                n for group in groups_under(inputs, other, inputs.members, policy) for n in group.pod_sets
            } - own
    for claim in snapshot.siblings:
        theirs |= served(claim.status) - (set() if claim.spec.admission_check < check else own)
    return theirs


def _by_pod_set(group: Group, policy: PolicySpec) -> list[Group]:
    """An elastic job's podSets come and go, and each must keep its label. A TPU slice cannot be parted."""
    if group.template.selects(names.TPU_TOPOLOGY_LABEL):
        return [group]
    return [group_of([member], policy.ignored_resources) for member in group.members]


def why_unsupported(inputs: Inputs) -> str:
    if names.REPLACEMENT_ANNOTATION not in inputs.workload.metadata.annotations:
        return inputs.kind.why_unsupported
    try:
        consumes = any(names.CONSUME_ANNOTATION in member.template.annotations for member in inputs.members)
    except UnservableError:
        return ""
    stuck = (
        "Its pods are bound to a single ProvisioningRequest, so they could use no other nodes, and none are "
        "requested. Submit it anew."
    )
    return stuck if consumes else ""


def require_active_check(inputs: Inputs) -> None:
    """A job that is under way carries on by the terms that it has."""
    configuration, recorded = inputs.snapshot.configuration, inputs.recorded
    if why := why_unsupported(inputs):
        raise BlockedError(Reason.UNSUPPORTED, why)
    if (
        configuration
        and configuration.problem
        and not (configuration.broken and recorded.capacity and recorded.grants)
    ):
        raise BlockedError(
            Reason.CHECK_INACTIVE,
            f"AdmissionCheck {inputs.snapshot.key.check} is inactive, which an admin must mend: "
            f"{configuration.problem}",
        )


def _found_no_room(inputs: Inputs, generation: int) -> bool:
    setbacks = (inputs.status.setback, inputs.status.other_setback)
    return any(each and each.generation == generation and each.reason in NO_ROOM for each in setbacks)


def _terms(inputs: Inputs, groups: Sequence[Group], *, for_work_left: bool, extra_seconds: int = 0) -> Terms:
    policy, left = inputs.policy, inputs.execution_seconds_left
    left = None if left is None else left + extra_seconds
    settings = sized_to_work_left(inputs.settings, left, policy) if for_work_left else inputs.settings
    return SOURCES[policy.source].terms(policy, with_spares_chosen(inputs, settings, groups), left)


def _unless_nearly_as_before(inputs: Inputs, terms: Terms) -> Terms:
    earlier = inputs.recorded.successor
    return earlier.terms if earlier and inputs.running and _nearly(earlier.terms, terms) else terms


def _nearly(earlier: Terms, terms: Terms) -> bool:
    """The work left shrinks by the second, and a successor that waits in line must not be rewritten for that."""
    drift = (earlier.run_duration_seconds or 0) - (terms.run_duration_seconds or 0)
    unsized = [
        t.model_dump(exclude={"run_duration_seconds": True, "parameters": {names.RUN_DURATION_PARAMETER}})
        for t in (earlier, terms)
    ]
    return 0 <= drift < _RESIZE_EVERY_SECONDS and unsized[0] == unsized[1]
