"""Keeping a capacity whole, by adding requests for what it has lost or is about to lose.

This is the same for a running job, a stopped one, a successor, and a job that has yet to start. What is added
follows from a count made afresh each time, so it is withdrawn if a node comes back or maintenance is called off.
"""

from collections.abc import Collection

from admission.api import names
from admission.api.claim import Capacity, Reason, Request
from admission.api.policy import RepairScope
from admission.api.text import counted
from admission.lifecycle.capacity.health import Health, NodeSet
from admission.lifecycle.capacity.timeline import Maintenance
from admission.lifecycle.draft import Draft
from admission.lifecycle.naming import shared_label
from admission.sources.registry import SOURCES


def in_place(draft: Draft, capacity: Capacity) -> bool:
    """Whether a job that loses a node keeps its others."""
    return draft.policy.repair.scope is RepairScope.MISSING_NODES or not SOURCES[
        capacity.terms.source
    ].may_renew(capacity)


def count_losses(draft: Draft, capacity: Capacity, health: Health, *, tell: bool = True) -> None:
    status = draft.status
    if capacity is not status.capacity:
        return
    lost = sum(each.lost_nodes for each in health.node_sets) + sum(bool(one.failure) for one in health.failed)
    # A loss stays on show until its replacement has come, even if what it replaces has been given up.
    awaited = any(
        request.cause == Reason.CAPACITY_LOST and not request.whole for request in capacity.requests
    )
    status.lost_nodes = lost or (status.lost_nodes if awaited else None)
    if tell and lost > (draft.recorded.lost_nodes or 0):
        draft.job_event(Reason.NODE_LOST, f"The job has lost {counted(lost, 'node')}.", warning=True)


def make_whole(
    draft: Draft, capacity: Capacity, health: Health, due: Collection[Maintenance], *, may_restart: bool
) -> None:
    """`may_restart` is whether the job can be bound to nodes that it cannot reach by itself."""
    source = SOURCES[capacity.terms.source]
    causes = {each.request.name: Reason.MAINTENANCE for each in due if not source.divisible(each.request)}
    causes |= {one.record.name: Reason.CAPACITY_LOST for one in health.failed if may_restart and one.failure}
    causes |= {request.name: Reason.CAPACITY_LOST for request in capacity.requests if request.lost}
    _replace_whole_requests(capacity, causes)
    for node_set in health.node_sets:
        if not any(request.name in causes or request.replaces for request in node_set.requests):
            wanted = may_restart or node_set.spare_nodes or draft.status.growing
            _add_missing_nodes(draft, capacity, node_set, {each.node for each in due}, wanted=bool(wanted))


def leave(capacity: Capacity, due: Collection[Maintenance]) -> None:
    """Give up the nodes that are due for maintenance."""
    source = SOURCES[capacity.terms.source]
    for request in capacity.requests:
        if nodes := [each.node for each in due if each.request.name == request.name]:
            if source.divisible(request):
                request.abandoned = [*(request.abandoned or ()), *nodes]
            else:
                request.lost = True


def drop_lost(capacity: Capacity) -> None:
    """Once no pod uses them."""
    _replace_whole_requests(
        capacity, {r.name: Reason.CAPACITY_LOST for r in capacity.requests if r.lost}, withdraw=False
    )
    gone = {request.name for request in capacity.requests if request.lost}
    capacity.requests = [request for request in capacity.requests if not request.lost]
    for request in capacity.requests:
        request.replaces = None if request.replaces in gone else request.replaces


def _replace_whole_requests(
    capacity: Capacity, causes: dict[str | None, Reason], *, withdraw: bool = True
) -> None:
    if withdraw:
        capacity.requests = [r for r in capacity.requests if r.replaces is None or r.replaces in causes]
    replaced = {request.replaces for request in capacity.requests}
    capacity.requests += [
        request.ungranted().model_copy(update={"cause": str(causes[request.name]), "replaces": request.name})
        for request in capacity.requests
        if request.name in causes and request.name not in replaced and not request.replaces
    ]


def _add_missing_nodes(
    draft: Draft, capacity: Capacity, node_set: NodeSet, leaving: set[str], *, wanted: bool
) -> None:
    source, like = SOURCES[capacity.terms.source], node_set.requests[0]
    room = node_set.room(leaving) - node_set.spare_room
    # A request that is in Google's queue keeps its place for as long as any of it is needed.
    kept: list[Request] = []
    for request in node_set.added:
        if wanted and request.name and room < node_set.declared:
            kept.append(request)
            room += request.count
    dropped = [request for request in node_set.added if request not in kept]
    if wanted and room < node_set.needed:
        survivors = [host.node for host in node_set.working]
        added = source.for_missing(
            like, node_set.needed - room, survivors, capacity.terms, draft.snapshot.quota
        )
        kept.append(added)
        whole_but_for_maintenance = node_set.room() - node_set.spare_room >= node_set.needed
        shortfall = Reason.GROWING if draft.status.growing and not node_set.gone else Reason.CAPACITY_LOST
        added.cause = str(Reason.MAINTENANCE if whole_but_for_maintenance else shortfall)
        capacity.requests.append(added)
    # A request with no node left has no end to wait for.
    present = {host.node.labels.get(names.REQUEST_NODE_LABEL) for host in node_set.hosts}
    empty = (
        [r for r in node_set.requests if r.whole and r.node_label not in present]
        if wanted and not node_set.uncounted
        else []
    )
    if kept or node_set.hosts:
        dropped += empty
    capacity.requests = [r for r in capacity.requests if not any(r is other for other in dropped)]
    alike = [request for request in capacity.requests if request.pod_sets == like.pod_sets]
    for request in alike if len(alike) > 1 else ():
        request.shared_label = like.shared_label or shared_label(
            draft.workload, draft.snapshot.key.check, capacity.generation, like.pod_sets
        )
