"""Queued provisioning: a ProvisioningRequest for each set of pods that need the same nodes, or each TPU slice."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from admission.api import names
from admission.api.base import Json
from admission.api.claim import Capacity, CapacityClaim, Reason, Request, Terms
from admission.api.core import Node
from admission.api.policy import PolicySpec, SourceName
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.quota import QuotaSpec
from admission.api.text import sentence, span
from admission.api.times import stamp
from admission.api.workload import Workload
from admission.demand.groups import Group, summary_of
from admission.demand.settings import JobSettings, run_duration
from admission.demand.slices import hosts_per_slice, slices_of
from admission.demand.templates import for_the_autoscaler
from admission.quantity import parse_quantity
from admission.quota.cost import slots_for
from admission.sources.failures import QUOTA_REMEDY, Failure, Response, classify
from admission.sources.protocol import (
    Binding,
    Cluster,
    Observation,
    Progress,
    Source,
    SourceContext,
)

_DELETED = Failure(
    Response.WAIT,
    Reason.REQUEST_DELETED,
    "Something else deleted the ProvisioningRequest.",
    "If this goes on, find it in the audit log.",
)
_UNUSED = Failure(
    Response.RETRY,
    Reason.BOOKING_EXPIRED,
    "The nodes came, but GKE's booking ran out before the job could start.",
    "See what else the Workload was waiting for.",
)
_VANISHED = Failure(
    Response.RETRY, Reason.CAPACITY_LOST, "The nodes came, but went before the job could start."
)
# As long as Kubernetes leaves pods on a node that is not Ready.
_NOT_READY_TOLERANCE = timedelta(minutes=5)
_END_SPREAD = timedelta(minutes=1)


class Queued(Source):
    def terms(self, policy: PolicySpec, settings: JobSettings, execution_seconds_left: int | None) -> Terms:
        parameters = policy.parameters | settings.parameters
        seconds = None
        if policy.provisioning_class_name == names.QUEUED_CLASS:
            seconds = run_duration(settings, execution_seconds_left, policy)
            parameters[names.RUN_DURATION_PARAMETER] = str(seconds)
        return Terms(
            source=SourceName.QUEUED,
            provisioning_class_name=policy.provisioning_class_name,
            parameters=parameters,
            run_duration_seconds=seconds,
            ignored_resources=policy.ignored_resources,
            detail_selectors=policy.pod_set_updates.node_selector,
        )

    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        slots = slots_for(policy.provisioning_class_name, terms.parameters, quota)
        return [request for group in groups for request in self._requests_for(group, slots, policy)]

    def summary(self, groups: Sequence[Group], terms: Terms) -> str:
        lasting = f" for {span(terms.run_duration_seconds)}" if groups and terms.run_duration_seconds else ""
        return summary_of(groups) + lasting

    def _requests_for(self, group: Group, slots: int, policy: PolicySpec) -> list[Request]:
        whole = group.request(slots)
        hosts = hosts_per_slice(group.template, policy) if slots else 1
        if hosts == 1:
            return [whole]
        # One request brings one slice at most, and only if it asks for exactly that.
        slices = slices_of(group, hosts)
        topology = group.template.selects(names.TPU_TOPOLOGY_LABEL)
        shape = f"{whole.accelerator}/{topology}" if len(slices) > 1 else None
        return [
            whole.model_copy(
                update={"pod_sets": pod_sets, "count": hosts, "shape": shape, "topology": topology}
            )
            for pod_sets in slices
        ]

    def objects(self, request: Request, group: Group, terms: Terms, claim: CapacityClaim) -> list[Json]:
        # Only the claim owns them: Kueue's built-in deletes requests with an owner named like a Workload.
        owner = {"apiVersion": names.API_VERSION, "kind": "CapacityClaim", "controller": True}
        metadata = {
            "name": request.name,
            "namespace": claim.metadata.namespace,
            "labels": {names.CLAIM_UID_LABEL: claim.metadata.uid},
            "ownerReferences": [owner | {"name": claim.metadata.name, "uid": claim.metadata.uid}],
        }
        spec = {
            "provisioningClassName": terms.provisioning_class_name,
            "parameters": terms.parameters,
            "podSets": [{"count": request.count, "podTemplateRef": {"name": request.name}}],
        }
        # The template first: GKE fails a request whose template it cannot find.
        return [
            {"kind": "PodTemplate", "metadata": metadata, "template": for_the_autoscaler(group.template)},
            {"kind": "ProvisioningRequest", "metadata": metadata, "spec": spec},
        ]

    def observe(self, request: Request, context: SourceContext) -> Observation:
        namespace, name = context.workload.metadata.namespace, request.name or ""
        found = context.cluster.request(namespace, name)
        if found and request.uid in (None, found.metadata.uid):
            return _observe(request.model_copy(), found, context)
        if context.in_use:
            return _observe_nodes(request, context)  # The VMs and their pods outlive the request.
        if request.uid is None and not context.cluster.saw_deleted(namespace, name):
            return Observation(Progress.UNMADE, request)
        return Observation(Progress.FAILED, request, failure=_DELETED)

    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return _nodes_of(request, cluster)

    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding:
        if request.shared_label:
            # A pod can consume only one request, so we do here what GKE's webhook does for those that do.
            return Binding(
                annotations={names.SAFE_TO_EVICT_ANNOTATION: "false"},
                node_selector={names.CAPACITY_LABEL: request.shared_label, names.NAMESPACE_LABEL: namespace},
                tolerations=(
                    {"key": names.QUEUED_LABEL, "operator": "Equal", "value": "true", "effect": "NoSchedule"},
                ),
            )
        consume = {
            names.CONSUME_ANNOTATION: request.name or "",
            names.CLASS_ANNOTATION: terms.provisioning_class_name or "",
        }
        return Binding(annotations=consume, node_selector=request.node_selector or {})

    def needs_hold(self, capacity: Capacity, *, replaces: bool) -> bool:
        # For a new job's only request, GKE's booking covers the wait, and ends it.
        return replaces or len(capacity.requests) > 1

    def scale_down_disabled_until(self, capacity: Capacity) -> datetime | None:
        return capacity.held_until

    def may_renew(self, capacity: Capacity) -> bool:
        return True

    def end_of(self, capacity: Capacity) -> datetime | None:
        return capacity.ends_at


def _observe(record: Request, request: ProvisioningRequest, context: SourceContext) -> Observation:
    if request.queued:
        return Observation(Progress.QUEUED, record, *_why_waiting(request))
    record.slots_held = 0
    if failed := request.condition(RequestState.FAILED):
        spread = context.terms.parameters.get(names.STRATEGY_PARAMETER) == names.OBTAINABILITY
        failure = classify(failed.reason, failed.message, may_hide_overflow=spread)
        return Observation(Progress.FAILED, record, failure=failure)

    if record.provisioned_at is None:
        _record_arrival(record, request, context)
    observation = _observe_nodes(record, context)
    revoked = request.condition(RequestState.REVOKED)
    if context.in_use:
        return (
            replace(observation, progress=Progress.ENDED, detail=sentence(revoked.message))
            if revoked
            else observation
        )
    kept = context.held and _nodes_of(record, context.cluster)
    if (
        revoked
        or observation.progress is Progress.ENDED
        or (request.state is RequestState.BOOKING_EXPIRED and not kept)
    ):
        return replace(observation, progress=Progress.FAILED, failure=_UNUSED)
    return observation


def _record_arrival(record: Request, request: ProvisioningRequest, context: SourceContext) -> None:
    provisioned = request.condition(RequestState.PROVISIONED)
    record.provisioned_at = (provisioned and provisioned.last_transition_time) or stamp(context.now)
    record.uid = request.metadata.uid
    record.pool = request.pool
    record.node_label = request.node_label
    details = {
        s.key: request.detail(s.value_from_provisioning_class_detail) for s in context.terms.detail_selectors
    }
    record.node_selector = {key: value for key, value in details.items() if value} or None
    if context.terms.run_duration_seconds:
        record.ends_at = record.provisioned_at + timedelta(seconds=context.terms.run_duration_seconds)
        record.end_estimated = True


def _observe_nodes(record: Request, context: SourceContext) -> Observation:
    nodes = _nodes_of(record, context.cluster)
    stated = min((node.ends_at for node in nodes if node.ends_at), default=None)
    past = record.ends_at is not None and context.now >= record.ends_at
    if stated and (record.end_estimated or not past):
        record = record.model_copy(update={"ends_at": stated, "end_estimated": None})
    if past and not nodes:
        # GKE's CapacityRevoked is a timer that starts late, and never comes for a deleted request.
        return Observation(Progress.ENDED, record)
    if record.topology and not record.whole and len(nodes) >= record.count:
        record = record.model_copy(update={"whole": True})
    if context.in_use:
        return _observe_slice(record, nodes, context) if record.whole else Observation(Progress.READY, record)
    if context.awaits_nodes or record.shape:
        if not nodes and record.ends_at and not record.end_estimated:
            return Observation(Progress.FAILED, record, failure=_VANISHED)
        room = sum(_pods_fitting(record, node) for node in nodes if node.usable)
        if room < record.count:
            return Observation(Progress.ARRIVING, record, Reason.WAITING_FOR_NODES, "Its nodes are starting.")
    return Observation(Progress.READY, record)


def _observe_slice(record: Request, nodes: Sequence[Node], context: SourceContext) -> Observation:
    """A slice works only whole, and GKE repairs no flex-start node."""
    given_up = [node.not_ready_since + _NOT_READY_TOLERANCE for node in nodes if node.not_ready_since]
    working = len(nodes) - sum(deadline <= context.now for deadline in given_up)
    # VMs go one by one when their time is up, and that is no fault.
    ending = record.ends_at is not None and context.now >= record.ends_at - _END_SPREAD
    if working < record.count and not ending:
        cause = f"Only {working} of the {record.count} nodes of the slice in pool {record.pool} still work."
        return Observation(
            Progress.FAILED, record, failure=Failure(Response.RETRY, Reason.CAPACITY_LOST, cause)
        )
    return Observation(Progress.READY, record, look_again=min(given_up, default=None))


def _pods_fitting(record: Request, node: Node) -> int:
    # An accelerator is allocatable only once its driver is up, some minutes after the node is Ready.
    wanted = record.pod_requests | {"pods": "1"}
    return min(
        parse_quantity(node.allocatable.get(name, 0)) // parse_quantity(amount)
        for name, amount in wanted.items()
    )


def _nodes_of(record: Request, cluster: Cluster) -> Sequence[Node]:
    return cluster.nodes_labelled(names.REQUEST_NODE_LABEL, record.node_label or "")


def _why_waiting(request: ProvisioningRequest) -> tuple[Reason, str]:
    if request.state is RequestState.UNANSWERED:
        unplaced = request.condition(RequestState.ACCEPTED, "False")
        if unplaced and unplaced.reason not in ("", "NotAccepted"):
            return Reason.NOT_PLACED, sentence(
                f"GKE cannot place it yet: {unplaced.message or unplaced.reason}"
            )
    elif (waiting := request.condition(RequestState.PROVISIONED, "False")) and waiting.message:
        said = sentence(f"GKE says: {waiting.message}")
        if waiting.reason == "QuotaExceeded":
            return Reason.CLOUD_QUOTA_EXCEEDED, f"{said} {QUOTA_REMEDY}"
        return Reason.WAITING_FOR_CAPACITY, said
    return Reason.WAITING_FOR_CAPACITY, ""
