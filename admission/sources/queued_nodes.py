"""The nodes of a ProvisioningRequest that has come: when they end, and how many still work.

GKE repairs no flex-start node, and the request never shows that one has gone.
"""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from admission.api import names
from admission.api.capacity import Request
from admission.api.core import Node, possible_end
from admission.api.divisible import divisible
from admission.api.phases import Reason
from admission.quantity import parse_quantity
from admission.sources.failures import Failure, Response
from admission.sources.protocol import Cluster, Host, Observation, Progress, SourceContext

# VMs go one by one when their time is up, and that is no fault.
_END_SPREAD = timedelta(minutes=1)
# A node that has not appeared by then went before we saw it, or never will.
_START_UP, _SPARE_START_UP = timedelta(minutes=30), timedelta(minutes=5)
_AT_THE_LIMIT = "They last longer only to serve other jobs."


def nodes_of(record: Request, cluster: Cluster) -> Sequence[Node]:
    nodes = cluster.nodes_labelled(names.REQUEST_NODE_LABEL, record.node_label or "")
    if record.nodes:
        taken = set(record.nodes)
        nodes = [node for node in nodes if node.name in taken]
    return [node for node in nodes if node.name not in record.abandoned] if record.abandoned else nodes


def outlives(record: Request, now: datetime) -> bool:
    """Whether its nodes themselves state an end that is still some way off."""
    return not record.end_estimated and record.ends_at is not None and now < record.ends_at - _END_SPREAD


def observe_nodes(record: Request, context: SourceContext) -> Observation:
    """Edits the record."""
    nodes, now = nodes_of(record, context.cluster), context.now
    _record_end(record, nodes, context)
    if (limit := _limit_of(record, context)) and now >= limit and nodes:
        return Observation(Progress.ENDED, record, detail=_AT_THE_LIMIT)
    if record.ends_at and now >= record.ends_at and not nodes:
        # GKE's CapacityRevoked is a timer that starts late, and never comes for a deleted request.
        return Observation(Progress.ENDED, record)
    awaited = not context.in_use and (context.awaits_nodes or record.shape)
    counted_from = _record_size(record, nodes, context, awaited=bool(awaited))
    if not record.whole:
        if awaited:
            return Observation(
                Progress.ARRIVING,
                record,
                Reason.WAITING_FOR_NODES,
                "Its nodes are starting.",
                look_again=counted_from,
            )
        return Observation(Progress.READY, record, look_again=counted_from)
    if context.in_use and record.ends_at and now >= record.ends_at - _END_SPREAD:
        return Observation(Progress.READY, record)
    return _count(record, nodes, context)


def _record_end(record: Request, nodes: Sequence[Node], context: SourceContext) -> None:
    began, seconds = record.provisioned_at, context.terms.run_duration_seconds
    if began and seconds and possible_end(record.ends_at, began) is None:
        record.ends_at, record.end_estimated = began + timedelta(seconds=seconds), True
    stated = min((node.ends_at for node in nodes if node.ends_at), default=None)
    # Once the first nodes have gone, the end of the rest is no news. A much later one is a correction.
    past = record.ends_at is not None and context.now >= record.ends_at
    if stated and (record.end_estimated or not past or stated > context.now + _END_SPREAD):
        record.ends_at, record.end_estimated = stated, None
    if record.ends_at and (limit := _limit_of(record, context)):
        record.ends_at = min(record.ends_at, limit)


def _limit_of(record: Request, context: SourceContext) -> datetime | None:
    """When the job's own run duration is up, on nodes that last longer for other jobs. A spare adds no time."""
    began, seconds = context.began_at or record.provisioned_at, context.terms.run_duration_seconds
    return began + timedelta(seconds=seconds) if context.terms.limited and began and seconds else None


def _record_size(
    record: Request, nodes: Sequence[Node], context: SourceContext, *, awaited: bool
) -> datetime | None:
    """Note when all the nodes have been seen. Until then, returns when to count them all the same."""
    if record.whole and (record.pods_per_node or 1) == 1:
        return None
    fits = [pods_fitting(record, node) for node in nodes if node.usable or not awaited]
    # Nothing waits for a spare that is slow to start.
    spares = context.terms.spare_nodes if divisible(record) else None
    enough = not awaited or (spares and sum(fits) >= max(1, record.count - spares))
    # Added nodes join the job's others, so those whose drivers are up may be all that it lacks.
    of_use = enough or (record.cause and divisible(record) and any(fits) and len(fits) == len(nodes))
    if sum(fits) >= record.count or (of_use and len(nodes) >= record.count):
        record.whole = True
        share = _pods_per_node(record.count, len(nodes), max(fits, default=1))
        record.pods_per_node = min(share, record.pods_per_node or share)
    # Other provisioning classes label no nodes.
    if record.whole or not (record.provisioned_at and context.terms.run_duration_seconds):
        return None
    vanished = not nodes and not record.end_estimated
    counted_from = record.provisioned_at + (_SPARE_START_UP if awaited and enough else _START_UP)
    if not vanished and context.now < counted_from:
        return counted_from
    # Nodes that have room for no pod tell nothing of how many there should be.
    if room := max((pods_fitting(record, node) for node in nodes), default=1):
        record.whole, record.pods_per_node = True, min(room, record.count)
    elif context.faults_of(record, nodes):
        record.whole, record.pods_per_node = True, math.ceil(record.count / len(nodes))
    return None


def _pods_per_node(pods: int, nodes: int, fitting: int) -> int:
    """`fitting` leaves out DaemonSets and anti-affinity, so it is believed only as far as GKE's count bears it out."""
    most = math.ceil(pods / (nodes - 1)) - 1 if nodes > 1 else pods
    return max(math.ceil(pods / nodes), min(fitting, most))


def _count(record: Request, nodes: Sequence[Node], context: SourceContext) -> Observation:
    faults = context.faults_of(record, nodes)
    lost = {issue.node for issue in faults if issue.deadline <= context.now}
    # A new job's pods can wait on their nodes for drivers, as they do under the built-in check.
    suspect = {issue.node for issue in faults} if context.awaits_nodes else lost
    hosts = [
        Host(node, record.pods_per_node or 1, node.name in lost, node.usable and node.name not in suspect)
        for node in nodes
    ]
    working, size = sum(not host.lost for host in hosts), record.size
    record.missing_nodes = max(0, size - working) or None
    if divisible(record):
        return Observation(Progress.READY, record, hosts=tuple(hosts))
    if working < size:
        cause = f"Only {working} of the {size} nodes in pool {record.pool} still work, and the job needs them together."
        return Observation(
            Progress.FAILED, record, failure=Failure(Response.WAIT, Reason.CAPACITY_LOST, cause)
        )
    if not context.in_use and sum(host.usable for host in hosts) < size:
        return Observation(
            Progress.ARRIVING,
            record,
            Reason.WAITING_FOR_NODES,
            "One of its nodes is not Ready.",
        )
    return Observation(Progress.READY, record)


def pods_fitting(record: Request, node: Node) -> int:
    # An accelerator is allocatable only once its driver is up, some minutes after the node is Ready.
    wanted = record.pod_requests | {"pods": "1"}
    return min(
        parse_quantity(node.allocatable.get(name, 0)) // parse_quantity(amount)
        for name, amount in wanted.items()
    )
