"""Observe a capacity's requests and nodes, and record what was seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from admission.api.capacity import Capacity, Request
from admission.api.causes import Remedy
from admission.api.core import Node
from admission.api.health import UnhealthyAction
from admission.api.times import after
from admission.health.detectors import issues_in
from admission.health.issues import Facts, NodeIssue
from admission.lifecycle import operations
from admission.lifecycle.actions import Create
from admission.lifecycle.capacity import budget, topology
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.protocol import Observation, Progress, SourceContext
from admission.sources.registry import SOURCES


@dataclass
class Seen:
    observations: list[Observation] = field(default_factory=list)
    """One for each granted request that is not given up."""
    faults: list[NodeIssue] = field(default_factory=list)
    """Each makes its node suspect, and from its deadline lost."""
    planned: list[NodeIssue] = field(default_factory=list)
    """The job can train on, and is to move before the deadline."""
    reported: list[NodeIssue] = field(default_factory=list)
    """Nothing is replaced for these."""
    request_of: dict[str, str | None] = field(default_factory=dict)
    """The request's name, for each node that has an issue."""
    held: bool = False
    """Its idle nodes are to be kept from scale-down."""

    @property
    def unconsumable(self) -> list[Request]:
        return [
            one.record for one in self.observations if one.deleted and one.progress is not Progress.FAILED
        ]


def observe(inputs: Inputs, capacity: Capacity) -> Seen:
    """Ask the source how each request is getting on, and the detectors what is wrong with its nodes."""
    status, source = inputs.status, SOURCES[capacity.terms.source]
    running = inputs.in_use(capacity)
    stopping = status.handover is not None and not status.handover.released
    replaces = running or stopping or capacity is status.successor or bool(status.resuming)
    # Winning MultiKueue's race ends the job's wait in every other region, so it takes nodes that work.
    replaces |= inputs.workload.dispatched
    seen = Seen(held=bool(capacity.held_until) or source.needs_hold(capacity, replaces=replaces))
    judged: dict[str | None, list[NodeIssue]] = {}

    def faults_of(request: Request, nodes: Sequence[Node]) -> list[NodeIssue]:
        if request.name not in judged:
            before = len(seen.faults)
            for issue in issues_in(facts_about(inputs, capacity, request, nodes)):
                _list_for(inputs, capacity, request, issue, seen).append(issue)
                seen.request_of[issue.node or ""] = request.name
            judged[request.name] = seen.faults[before:]
        return judged[request.name]

    for request in capacity.requests:
        if not request.name or request.lost:
            continue
        # What was added to a capacity is part of it only once it has come.
        in_use = running and not request.pending_addition
        context = SourceContext(
            inputs.workload,
            capacity.terms,
            inputs.policy,
            inputs.snapshot.cluster,
            inputs.now,
            in_use=in_use,
            held=seen.held and not in_use,
            awaits_nodes=replaces or request.pending_addition,
            claim=inputs.snapshot.claim,
            has_run=bool(capacity.used) and not (running or request.pending_addition),
            began_at=capacity.began_at if capacity.terms.limited else None,
            faults_of=faults_of,
        )
        one = source.observe(request, context)
        if not in_use:
            one = topology.require_labels(inputs, capacity, one, awaits_nodes=context.awaits_nodes)
        if in_use:
            one = replace(one, in_use=True)
            faults_of(one.record, source.nodes(one.record, inputs.workload, inputs.snapshot.cluster))
        elif one.failure and not running and request.provisioned_at and not inputs.pods_declared(request):
            one = Observation(Progress.READY, one.record)  # Its pods have all finished, so it is not missed.
        seen.observations.append(one)
    return seen


def facts_about(inputs: Inputs, capacity: Capacity, request: Request, nodes: Sequence[Node]) -> Facts:
    cluster = inputs.snapshot.cluster
    return Facts(
        request=request,
        nodes=nodes,
        pods=inputs.pods,
        annotations=inputs.job_annotations,
        status=inputs.status,
        repair=inputs.policy.repair,
        now=inputs.now,
        in_use=inputs.in_use(capacity) and not request.pending_addition,
        reachable_since=cluster.reachable_since(),
        claimed_nodes=cluster.claimed_nodes,
    )


def record(draft: Draft, capacity: Capacity, seen: Seen) -> None:
    """Bring the claim's requests up to date, and start the hold on nodes that have come early."""
    record_requests(draft, capacity, seen.observations)
    issues = draft.issues[capacity.generation] = [*seen.faults, *seen.planned, *seen.reported]
    draft.wake_by(*(issue.deadline for issue in issues))
    if seen.held and not draft.in_use(capacity):
        hold_idle_nodes(draft, capacity)


def record_requests(draft: Draft, capacity: Capacity, observations: Sequence[Observation]) -> None:
    come = {request.name for request in capacity.requests if request.provisioned_at}
    operations.update(capacity, (one.record for one in observations))
    for one in observations:
        request = one.record
        # No node goes at the job's own limit, so nothing else would show that it has passed.
        draft.wake_by(one.look_again, request.ends_at if capacity.terms.limited else None)
        draft.creations += [Create(body, request.name or "") for body in one.repairs]
        if request.cause and one.progress is Progress.READY:
            request.whole = True
        if request.provisioned_at and request.name not in come:
            draft.status.displacements, draft.status.waits = None, 0
            budget.record_delivery(draft, request)


def hold_idle_nodes(draft: Draft, capacity: Capacity) -> None:
    if capacity.began_at is None:
        capacity.held_until = None
        return
    seconds = idle_seconds(draft, capacity)[0]
    since = min(
        (r.provisioned_at for r in capacity.requests if r.provisioned_at and r.room),
        default=capacity.began_at,
    )
    # Nodes that have all been replaced take none of their replacements' time.
    capacity.held_until = max(capacity.held_until or after(draft.now, seconds), after(since, seconds))


def idle_seconds(inputs: Inputs, capacity: Capacity) -> tuple[int, str]:
    """How long its nodes may wait for the job, and the setting that says so."""
    if inputs.status.resuming and capacity is inputs.status.capacity:
        return inputs.policy.repair.max_idle_seconds, "repair.maxIdleSeconds"
    return inputs.policy.hold_seconds, "holdSeconds"


def lost_nodes(issues: Sequence[NodeIssue], now: datetime) -> set[str]:
    return {issue.node for issue in issues if issue.node and issue.deadline <= now}


def _list_for(
    inputs: Inputs, capacity: Capacity, request: Request, issue: NodeIssue, seen: Seen
) -> list[NodeIssue]:
    rule = issue.rule
    if rule.remedy is Remedy.REPORT or (rule.unhealthy and _stays_on(inputs, capacity, request, issue)):
        return seen.reported
    return seen.planned if rule.notice or rule.remedy is Remedy.REPLACE_ALL else seen.faults


def _stays_on(inputs: Inputs, capacity: Capacity, request: Request, issue: NodeIssue) -> bool:
    """Whether an unhealthy node is only reported. No job is moved onto one."""
    running = inputs.in_use(capacity)
    if request.pending_addition or not (running or capacity.used):
        return False
    if inputs.policy.repair.unhealthy.action is UnhealthyAction.WARN and not issue.rule.by_hand:
        return True
    if not running:
        return False
    if inputs.may_restart(capacity) and SOURCES[capacity.terms.source].replacer.replaces_nodes:
        return False
    # A job that cannot be restarted still goes to its spare, once its pod has left the node.
    busy = any(pod.node == issue.node for pod in inputs.live_pods)
    return busy or not (request.shared_label and capacity.terms.spare_nodes)
