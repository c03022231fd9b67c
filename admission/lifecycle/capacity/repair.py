"""Keep a capacity whole, by adding requests for what it has lost or is about to lose.

This is the same for a running job, a stopped one, a successor, and a job that has yet to start. What is added
follows from a count made afresh each time, so it is withdrawn if a node comes back or maintenance is called off.
"""

from collections.abc import Collection, Sequence

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.causes import Cause
from admission.api.core import Node
from admission.api.phases import Reason
from admission.api.policy import RepairScope
from admission.api.times import after
from admission.health.detectors import issues_in
from admission.lifecycle import operations
from admission.lifecycle.capacity.health import (
    UNHEALTHY,
    CapacityHealth,
    NodeSet,
    health_of,
    is_bound_by_label,
)
from admission.lifecycle.capacity.observation import Seen, facts_about, observe
from admission.lifecycle.capacity.schedule import Departure
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES

_WORTH_A_START_SECONDS = 3600


def in_place(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether a job that loses a node keeps its others."""
    missing_only = inputs.policy.repair.scope is RepairScope.MISSING_NODES
    may_renew = SOURCES[capacity.terms.source].replacer.may_renew
    return missing_only or not may_renew or _spare_is_a_whole_set(inputs, capacity)


def _spare_is_a_whole_set(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether the job has spares and needs one node, so that a request for a spare can serve the job itself."""
    if not capacity.terms.spare_nodes or len({tuple(each.pod_sets) for each in capacity.requests}) != 1:
        return False
    return inputs.pods_declared(capacity.requests[0]) <= (capacity.requests[0].pods_per_node or 1)


def has_enough(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether all of the job's pods could start on it as it is, without nodes that maintenance is about to stop."""
    seen, soon = observe(inputs, capacity), after(inputs.now, _WORTH_A_START_SECONDS)
    leaving = {each.node for each in seen.planned if each.node and each.deadline <= soon}
    troubled = {seen.request_of[node or ""] for node in (*leaving, *(each.node for each in seen.faults))}
    ready = {one.record.name for one in seen.observations if one.progress is Progress.READY}
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    needed = (request for request in capacity.requests if not (request.pending_addition or request.replaces))
    if not all(each.name in ready and (divisible(each) or each.name not in troubled) for each in needed):
        return False
    return all(
        each.usable_room(leaving) >= each.declared for each in health_of(inputs, capacity, seen).node_sets
    )


def new_set_avoids_refusal(inputs: Inputs, capacity: Capacity) -> bool:
    """Whether nodes cannot be labelled, and the pods could consume a whole new set's request without a label."""
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    single = (divisible(each) or each.count >= inputs.pods_declared(each) for each in capacity.requests)
    return inputs.refused("Node") and not inputs.keeps_its_label and all(single)


def covered(
    capacity: Capacity,
    seen: Seen,
    health: CapacityHealth,
    due: Sequence[Departure],
    idle: Collection[Departure] = (),
) -> list[Departure]:
    """Those of the nodes that the job can do without now. The soonest are the first to be given a replacement.

    `idle` nodes are due as well, so they replace none.
    """
    come = (one.record for one in seen.observations if one.progress is Progress.READY)
    unfit = {seen.request_of[each.node] for each in (*seen.faults, *(i.issue for i in idle)) if each.node}
    replaced = {request.replaces for request in come if request.name not in unfit}
    found: list[Departure] = []
    for each in due:
        assert each.request is not None
        if SOURCES[capacity.terms.source].replacer.divisible(each.request):
            leaving = {each.node, *(other.node for other in (*found, *idle))}
            alike = (one for one in health.node_sets if one.requests[0].pod_sets == each.request.pod_sets)
            if all(node_set.can_start(leaving) for node_set in alike):
                found.append(each)
        elif each.request.name in replaced:
            found.append(each)
    return found


def leave(capacity: Capacity, departures: Collection[Departure]) -> None:
    """Give up these nodes, each with any that are of no use without it."""
    for each in departures:
        assert each.request is not None
        if SOURCES[capacity.terms.source].replacer.divisible(each.request):
            operations.abandon_node(each.request, each.node)
        elif each.request.replaces and any(
            r.name == each.request.replaces and not r.lost for r in capacity.requests
        ):
            operations.withdraw(capacity, [each.request])  # The slice that it was to replace gets another.
        else:
            operations.set_lost(each.request)


def abandon_unhealthy(draft: Draft, capacity: Capacity, seen: Seen) -> None:
    """Such a node is Ready, so pods would return to it, and it may look well again."""
    for issue in seen.faults:
        if issue.node and issue.rule.unhealthy and draft.reached(issue.deadline):
            for request in capacity.requests:
                if request.name == seen.request_of[issue.node]:
                    operations.abandon_node(request, issue.node)


def set_aside_broken_slices(draft: Draft, capacity: Capacity, seen: Seen) -> None:
    """A stopped job's slice that still has all of its hosts may be whole again before its replacement comes."""
    replaced = {request.replaces for request in capacity.requests}
    for one in list(seen.observations):
        broken = not one.in_use and one.failure and one.failure.reason is Reason.CAPACITY_LOST
        # One that has a replacement is not asked for again.
        if broken and (
            one.record.name in replaced or (capacity.used and _has_all_its_nodes(draft, capacity, one.record))
        ):
            operations.set_lost(one.record)
            seen.observations.remove(one)


def take_back(draft: Draft, capacity: Capacity) -> None:
    """Count again on what a job that still waits has given up, if the cause has passed or is still far off."""
    cluster, source = draft.snapshot.cluster, SOURCES[capacity.terms.source]
    recorded = draft.status.node_issues or ()
    left_for_maintenance = {each.node for each in recorded if each.cause == Cause.MAINTENANCE}
    left_for_maintenance -= {each.node for each in recorded if each.cause in UNHEALTHY}

    def lasts(node: Node) -> bool:
        # The label with its time may stay on the node when the maintenance is long over.
        at = node.maintenance_at
        return at is None or abs((at - draft.now).total_seconds()) > _WORTH_A_START_SECONDS

    for request in capacity.requests:
        for name in left_for_maintenance.intersection(request.abandoned or ()):
            if (node := cluster.node(name or "")) and node.usable and lasts(node):
                operations.take_back_node(request, node.name)
        if request.lost and _has_all_its_nodes(draft, capacity, request):
            nodes = source.nodes(request, draft.workload, cluster)
            issues = issues_in(facts_about(draft, capacity, request, nodes))
            if all(map(lasts, nodes)) and all(issue.rule.notice for issue in issues):
                operations.set_lost(request, False)


def fill_losses_first(capacity: Capacity) -> None:
    """Slices are alike, so one that has come stands in for a lost one before one that still works."""
    _add_replacements(capacity, {r.name: Reason.CAPACITY_LOST for r in capacity.requests if r.lost})
    working = {request.name for request in capacity.requests if not request.lost}
    for come in [r for r in capacity.requests if r.whole and r.replaces and r.replaces in working]:
        for awaited in capacity.requests:
            for_a_loss = _is_awaited(awaited) and not (awaited.replaces and awaited.replaces in working)
            if for_a_loss and (awaited.pod_sets, awaited.count) == (come.pod_sets, come.count):
                operations.swap_purposes(come, awaited)
                break


def drop_lost(draft: Draft, capacity: Capacity) -> None:
    """Withdraw what was given up, once no pod uses it, and it can no longer be taken back."""
    lost = [request for request in capacity.requests if request.lost]
    if not lost:
        return
    operations.withdraw(capacity, [request for request in lost if request.replaces])
    _add_replacements(capacity, {request.name: Reason.CAPACITY_LOST for request in lost})
    # While any loss is still to be made good, a slice that recovers can stand in for it.
    needed = (r for r in capacity.requests if not r.replaces or any(r.replaces == each.name for each in lost))
    come = () if any(map(_is_awaited, needed)) else {r.replaces for r in capacity.requests if r.whole}
    operations.withdraw(
        capacity, [r for r in lost if r.name in come or not _has_all_its_nodes(draft, capacity, r)]
    )


def forget_unneeded(draft: Draft, capacity: Capacity, seen: Seen, unneeded: list[Observation]) -> None:
    """The end of nodes that the job does without is no reason to move it."""
    for one in unneeded:
        one.record.ends_at = None
        divisible = SOURCES[capacity.terms.source].replacer.divisible(one.record)
        spent = divisible and one.progress is not Progress.FAILED and draft.pods_declared(one.record)
        if spent or any(each.whole and each.replaces == one.record.name for each in capacity.requests):
            # The job runs on their replacements.
            operations.withdraw(capacity, [one.record])
            seen.observations.remove(one)


def ending_spares(
    inputs: Inputs, capacity: Capacity, seen: Seen, health: CapacityHealth
) -> list[Observation]:
    """The requests that end first, if the job neither uses nor needs their nodes."""
    first = [one for one in seen.observations if one.hosts and one.record.ends_at == capacity.ends_at]
    nodes = {host.node.name for one in first for host in one.hosts or ()}
    concerned = (each for each in health.node_sets if any(host.node.name in nodes for host in each.hosts))
    enough = all(each.usable_room(nodes) >= max(1, each.declared) for each in concerned)
    in_reach = all(is_bound_by_label(inputs, one.record.pod_sets) for one in first)
    return first if enough and in_reach and not any(pod.node in nodes for pod in inputs.live_pods) else []


def count_losses(draft: Draft, capacity: Capacity, health: CapacityHealth) -> None:
    status = draft.status
    if capacity is status.capacity:
        lost = sum(each.lost_nodes for each in health.node_sets) + sum(
            bool(one.failure) for one in health.failed
        )
        # A loss stays on show until its replacement has come, even if what it replaces has been given up.
        awaited = any(r.pending_addition and r.cause == Reason.CAPACITY_LOST for r in capacity.requests)
        status.lost_nodes = lost or (status.lost_nodes if awaited else None)


def make_whole(
    draft: Draft, capacity: Capacity, health: CapacityHealth, due: Collection[Departure], *, may_restart: bool
) -> None:
    """`may_restart` is whether the job can be bound to nodes that it cannot reach by itself."""
    divisible = SOURCES[capacity.terms.source].replacer.divisible
    causes = {e.request.name: e.issue.rule.reason for e in due if e.request and not divisible(e.request)}
    causes |= {one.record.name: Reason.CAPACITY_LOST for one in health.failed if may_restart and one.failure}
    causes |= {request.name: Reason.CAPACITY_LOST for request in capacity.requests if request.lost}
    operations.withdraw(capacity, [r for r in capacity.requests if r.replaces and r.replaces not in causes])
    _add_replacements(capacity, causes)
    for node_set in health.node_sets:
        if not any(request.name in causes or request.replaces for request in node_set.requests):
            wanted = may_restart or node_set.spare_nodes or draft.status.growing
            _add_missing_nodes(draft, capacity, node_set, {each.node for each in due}, wanted=bool(wanted))
            operations.bind_by_label(draft, capacity, node_set.requests[0].pod_sets)


def _is_awaited(request: Request) -> bool:
    return request.pending_addition or not request.provisioned_at


def _has_all_its_nodes(inputs: Inputs, capacity: Capacity, request: Request) -> bool:
    source = SOURCES[capacity.terms.source]
    if not (source.replacer.may_renew and request.whole):
        return False
    nodes = source.nodes(request, inputs.workload, inputs.snapshot.cluster)
    return len(nodes) >= request.size


def _add_replacements(capacity: Capacity, causes: dict[str | None, Reason]) -> None:
    replaced = {request.replaces for request in capacity.requests}
    for request in list(capacity.requests) if causes else ():
        if request.name in causes and request.name not in replaced and not request.replaces:
            operations.add_request(capacity, request.ungranted(), causes[request.name], request.name)


def _add_missing_nodes(
    draft: Draft, capacity: Capacity, node_set: NodeSet, leaving: set[str], *, wanted: bool
) -> None:
    room = node_set.room(leaving) - node_set.spare_room
    # A request that is in Google's queue keeps its place for as long as any of it is needed. That includes the
    # moments in which the job's pods have crashed and are made anew, so that none of them needs a node.
    between_pods = node_set.declared and not (node_set.needed or node_set.uncounted)
    enough = node_set.declared + (node_set.spare_nodes * node_set.pods_per_node if between_pods else 0)
    kept: list[Request] = []
    for request in node_set.added:
        if wanted and request.name and room < enough:
            kept.append(request)
            room += request.count
    dropped = [request for request in node_set.added if not any(request is other for other in kept)]
    if node_set.usable_room() - node_set.uncounted >= node_set.declared > 0:
        # The job has shrunk to what was added for its growth, which came before its first request.
        dropped += [each for each in node_set.requests if not (each.cause or each.provisioned_at)]
    if wanted and room < node_set.needed:
        survivors = [host.node for host in node_set.working]
        missing = SOURCES[capacity.terms.source].replacer.for_missing(
            node_set.requests[0], node_set.needed - room, survivors, capacity.terms, draft.snapshot.quota
        )
        if node_set.room() - node_set.spare_room >= node_set.needed:
            cause = Reason.MAINTENANCE
        else:
            cause = Reason.GROWING if draft.status.growing and not node_set.gone else Reason.CAPACITY_LOST
        kept.append(operations.add_request(capacity, missing, cause))
    # If the job has no other end, the successor that is on its way would be withdrawn with this one.
    moving = draft.in_use(capacity) and draft.status.successor and not node_set.hosts
    if (
        wanted
        and not (node_set.uncounted or moving)
        and (kept or node_set.hosts)
        and len(node_set.requests) + len(kept) > 1
    ):
        # A request with no node left has no end to wait for. One whose node may be taken back has.
        present = {host.node.labels.get(names.REQUEST_NODE_LABEL) for host in node_set.hosts}
        dropped += [
            request
            for request in node_set.requests
            if request.whole
            and request.node_label not in present
            and not (
                (kept or draft.status.handover)
                and any(map(draft.snapshot.cluster.node, request.abandoned or ()))
            )
        ]
    operations.withdraw(capacity, dropped)
