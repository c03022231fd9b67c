"""Flex-start nodes that GKE recycles itself. We keep new pods off those that are due, and say when it fails to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.conditions import ConditionType
from admission.api.core import Node
from admission.api.names import MAX_RUN_SECONDS
from admission.api.phases import Phase, Reason
from admission.api.policy import PolicySpec
from admission.api.text import listed, moment
from admission.demand.settings import DEFAULT_WARNING_SECONDS
from admission.lifecycle import transitions
from admission.lifecycle.draft import Draft
from admission.sources.protocol import Cluster
from admission.sources.registry import SOURCES

# How long GKE looks for room before it gives a node up for the time being.
_GKES_PATIENCE = timedelta(minutes=10)


@dataclass(frozen=True)
class Coverage:
    """The nodes of one flavor, and the policy of a check over it."""

    node_labels: Mapping[str, str]
    policy: PolicySpec


@dataclass(frozen=True)
class NodeVerdict:
    tainted: bool = False
    wake_at: datetime | None = None


def judge_node(node: Node, coverages: Iterable[Coverage], cluster: Cluster, now: datetime) -> NodeVerdict:
    """A taint and never a cordon: GKE does not recycle a cordoned node."""
    if node.labels.get(names.FLEX_START_LABEL) != "true" or names.QUEUED_LABEL in node.labels:
        return NodeVerdict()
    policies = [c.policy for c in coverages if c.node_labels.items() <= node.labels.items()]
    dues = [
        due_at(node, policy, cluster)
        for policy in policies
        if SOURCES[policy.source].recycler.taints_ending_nodes(policy)
    ]
    due = min(filter(None, dues), default=None)
    if due is None:
        return NodeVerdict()
    return NodeVerdict(tainted=True) if now >= due else NodeVerdict(wake_at=due)


def due_at(node: Node, policy: PolicySpec, cluster: Cluster) -> datetime | None:
    if node.ends_at is None:
        return None
    life = (node.ends_at - node.created_at).total_seconds() if node.created_at else MAX_RUN_SECONDS
    stated = _stated_lead_time(node, cluster)
    # Nothing stops a ComputeClass from making its nodes due at birth, and then no pod could ever use one.
    asked = stated or policy.recycling.lead_time_seconds or DEFAULT_WARNING_SECONDS
    lead = stated if stated and stated < life else min(asked, life / 2)
    return node.ends_at - timedelta(seconds=lead)


def report_to_job(draft: Draft, capacity: Capacity) -> None:
    cluster, source = draft.snapshot.cluster, SOURCES[capacity.terms.source]
    nodes = {
        n.name: n
        for request in capacity.requests
        for n in source.recycler.recycled_nodes(request, draft.workload, cluster)
    }
    recycled = {name for name, node in nodes.items() if _stated_lead_time(node, cluster)}
    if draft.suspendable and any(pod.node in recycled and not pod.indexed for pod in draft.pods):
        draft.warn(
            "NotIndexed",
            "GKE recycles this job's nodes by evicting pods, and supports that only for Indexed Jobs. "
            "Set completionMode: Indexed.",
        )

    stranded = {}
    for name, node in sorted(nodes.items()):
        if node.ends_at and (due := due_at(node, draft.policy, cluster)):
            # With a replacement in hand GKE would have drained it by then.
            patience = min(_GKES_PATIENCE, (node.ends_at - due) / 2) if name in recycled else timedelta()
            if not draft.wait_until(due + patience):
                stranded[name] = node.ends_at
    if not stranded:
        capacity.warned = None
        return
    end = min(stranded.values())
    remedy = (
        "GKE has found no room for its pods."
        if recycled
        else "Set nodeRecycling in a ComputeClass to get one."
    )
    message = f"Node {listed(list(stranded))} ends at {moment(end)} and has no replacement. {remedy}"
    recycling = draft.policy.recycling
    if not draft.wait_until(end - timedelta(seconds=recycling.grace_seconds + recycling.stop_margin_seconds)):
        draft.notice_at = end
    draft.set_condition(ConditionType.EXPIRING, Reason.NODES_ENDING, message)
    transitions.enter(draft, Phase.READY, Reason.NODES_ENDING, message)
    if not capacity.warned:
        capacity.warned = True
        draft.job_event(Reason.NODES_ENDING, message, warning=True, once=f"ending/{moment(end)}")


def _stated_lead_time(node: Node, cluster: Cluster) -> int | None:
    label = node.labels.get(names.LEAD_TIME_LABEL, "")
    if label.isdecimal() and 0 < int(label) <= MAX_RUN_SECONDS:
        return int(label)
    compute_class = cluster.compute_class(node.labels.get(names.COMPUTE_CLASS_LABEL, ""))
    return compute_class.lead_time_seconds if compute_class else None
