"""Queued provisioning: a ProvisioningRequest for each set of pods that need the same nodes, or each TPU slice."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from admission.api import names
from admission.api.base import Json
from admission.api.capacity import Capacity, Request, Terms
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.divisible import divisible
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import NodeReuse, PolicySpec
from admission.api.provisioning import ProvisioningRequest, RequestState, node_label_of
from admission.api.quota import QuotaSpec
from admission.api.text import listed, sentence, span
from admission.api.times import stamp
from admission.api.workload import PodSetUpdate, Workload
from admission.demand.groups import Group, summary_of
from admission.demand.likeness import node_kind_of
from admission.demand.settings import JobSettings, run_duration
from admission.demand.slices import hosts_per_slice, slices_of
from admission.demand.templates import for_the_autoscaler
from admission.quota.accelerators import digest_of_selectors, is_resource
from admission.quota.cost import slots_for
from admission.sources.failures import QUOTA_REMEDY, Failure, Response, classify
from admission.sources.protocol import (
    Binding,
    Cluster,
    Observation,
    Progress,
    Replacer,
    Source,
    SourceContext,
)
from admission.sources.queued_nodes import nodes_of, observe_nodes, outlives, pods_fitting

_QUEUED_TOLERATION = {"key": names.QUEUED_LABEL, "operator": "Equal", "value": "true", "effect": "NoSchedule"}
_DELETED = Failure(
    Response.WAIT,
    Reason.REQUEST_DELETED,
    "Something else deleted the ProvisioningRequest.",
    "If this goes on, find it in the audit log.",
)
_ENDED = Failure(Response.WAIT, Reason.CAPACITY_LOST, "The job's nodes ended while it was stopped.")
_UNUSED = Failure(
    Response.WAIT,
    Reason.BOOKING_EXPIRED,
    "The nodes came, but GKE's booking ran out before the job could start.",
    "See what else the Workload was waiting for.",
)


class QueuedReplacer(Replacer):
    may_renew = True

    def can_grow(self, terms: Terms) -> bool:
        return terms.provisioning_class_name == names.QUEUED_CLASS  # Other classes label no nodes.

    def divisible(self, request: Request) -> bool:
        return divisible(request)

    def restarts_any_job(self, request: Request) -> bool:
        return bool(request.topology) or divisible(request)

    def for_missing(
        self, like: Request, pods: int, survivors: Sequence[Node], terms: Terms, quota: QuotaSpec
    ) -> Request:
        labels = survivors[0].labels if survivors else {}
        within = {key: labels[key] for key in (names.POOL_LABEL, names.ZONE_LABEL) if key in labels}
        request = super().for_missing(like, pods, survivors, terms, quota)
        request.within = within or None
        request.slots = slots_for(terms.provisioning_class_name or "", _parameters_of(request, terms), quota)
        return request

    def end_of(self, capacity: Capacity) -> datetime | None:
        return capacity.ends_at


class Queued(Source):
    replacer = QueuedReplacer()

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
            spare_nodes=(seconds and settings.spare_nodes) or None,
        )

    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        slots = slots_for(terms.provisioning_class_name or "", terms.parameters, quota)
        requests = [request for group in groups for request in self._requests_for(group, slots, policy)]
        for request in filter(divisible, requests):
            # If a node takes several pods, the rest is asked for later.
            request.count += terms.spare_nodes or 0
        return requests

    def summary(self, groups: Sequence[Group], terms: Terms) -> str:
        lasting = f" for {span(terms.run_duration_seconds)}" if groups and terms.run_duration_seconds else ""
        return summary_of(groups) + lasting

    def _requests_for(self, group: Group, slots: int, policy: PolicySpec) -> list[Request]:
        whole = group.request(slots)
        if slots and is_resource(whole.accelerator):
            whole.selectors = digest_of_selectors(
                group.template.node_selector, group.template.spec.get("affinity")
            )
        if slots and policy.node_reuse is not NodeReuse.NEVER:
            whole.node_kind = node_kind_of(group)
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
        template = for_the_autoscaler(group.template)
        if request.within:
            template = template | {
                "spec": template["spec"]
                | {"nodeSelector": template["spec"].get("nodeSelector", {}) | request.within}
            }
        # Has GKE change the template as it would the pods, so that it sizes the nodes for them.
        as_pods = metadata | {
            "labels": {names.CLAIM_UID_LABEL: claim.metadata.uid, names.WARDEN_LABEL: "true"}
        }
        spec = {
            "provisioningClassName": terms.provisioning_class_name,
            "parameters": _parameters_of(request, terms),
            "podSets": [{"count": request.count, "podTemplateRef": {"name": request.name}}],
        }
        # The template first: GKE fails a request whose template it cannot find.
        return [
            {"kind": "PodTemplate", "metadata": as_pods, "template": template},
            {"kind": "ProvisioningRequest", "metadata": metadata, "spec": spec},
        ]

    def observe(self, request: Request, context: SourceContext) -> Observation:
        namespace, name = context.workload.metadata.namespace, request.name or ""
        found = None if request.reused_from else context.cluster.request(namespace, name)
        if found and request.uid in (None, found.metadata.uid):
            return _observe(request.model_copy(), found, context)
        kept = context.has_run or (context.awaits_nodes and nodes_of(request, context.cluster))
        if context.in_use or request.reused_from or (kept and request.provisioned_at):
            # The VMs and their pods outlive the request.
            outlived = replace(observe_nodes(request.model_copy(), context), deleted=True)
            ended = outlived.progress is Progress.ENDED and not context.in_use
            return Observation(Progress.FAILED, outlived.record, failure=_ENDED) if ended else outlived
        if request.uid is None and not context.cluster.saw_deleted(namespace, name):
            return Observation(Progress.UNMADE, request)
        return Observation(Progress.FAILED, request, failure=_DELETED)

    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return nodes_of(request, cluster)

    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding:
        if request.shared_label:
            # A pod can consume only one request, so we do here what GKE's webhook does for those that do.
            return Binding(
                annotations={names.SAFE_TO_EVICT_ANNOTATION: "false"},
                node_selector={names.CAPACITY_LABEL: request.shared_label, names.NAMESPACE_LABEL: namespace},
                tolerations=(_QUEUED_TOLERATION,),
            )
        consume = {
            names.CONSUME_ANNOTATION: request.name or "",
            names.CLASS_ANNOTATION: terms.provisioning_class_name or "",
        }
        return Binding(annotations=consume, node_selector=request.node_selector or {})

    def spell_out(self, binding: Binding, request: Request) -> Binding:
        if binding.annotations.get(names.CLASS_ANNOTATION) != names.QUEUED_CLASS:
            return binding
        own = {names.REQUEST_NODE_LABEL: request.node_label} if request.node_label else {}
        return replace(binding, node_selector=own | binding.node_selector, tolerations=(_QUEUED_TOLERATION,))

    def needs_hold(self, capacity: Capacity, *, replaces: bool) -> bool:
        # For a new job's only request, GKE's booking covers the wait, and ends it.
        return replaces or len(capacity.requests) > 1

    def ready_message(self, capacity: Capacity, asked: str) -> tuple[Reason, str]:
        if earlier := sorted({request.reused_from for request in capacity.requests if request.reused_from}):
            return (
                Reason.PROVISIONED,
                f"The job asked for {asked}, and has nodes that {listed(earlier)} left.",
            )
        return super().ready_message(capacity, asked)

    def scale_down_disabled_until(self, capacity: Capacity) -> datetime | None:
        return capacity.held_until

    def recover(self, planned: list[Request], update: PodSetUpdate, context: SourceContext) -> list[Request]:
        cluster, shared = context.cluster, update.node_selector.get(names.CAPACITY_LABEL)
        consumed = update.annotations.get(names.CONSUME_ANNOTATION, "")
        if shared:
            nodes = cluster.nodes_labelled(names.CAPACITY_LABEL, shared)
            labels = sorted({node.labels.get(names.REQUEST_NODE_LABEL, "") for node in nodes})
        else:
            labels = [node_label_of(context.workload.metadata.namespace, consumed)]
        requests = []
        for label in labels:
            nodes = cluster.nodes_labelled(names.REQUEST_NODE_LABEL, label)
            request = planned[0].model_copy(
                update={"name": consumed or label, "node_label": label, "shared_label": shared}
            )
            request.provisioned_at = min(
                (node.created_at for node in nodes if node.created_at), default=stamp(context.now)
            )
            request.pool = nodes[0].labels.get(names.POOL_LABEL) if nodes else None
            request.node_selector = None if shared else update.node_selector or None
            if shared and divisible(request):
                request.whole, request.pods_per_node = True, max(1, pods_fitting(request, nodes[0]))
                request.count = len(nodes) * request.pods_per_node
                request.abandoned = [
                    node.name for node in nodes if node.labels.get(names.CAPACITY_LABEL) != shared
                ] or None
            requests.append(request)
        return requests


def _parameters_of(request: Request, terms: Terms) -> dict[str, str]:
    parameters = dict(terms.parameters)
    if request.within:
        parameters.pop(names.STRATEGY_PARAMETER, None)  # GKE refuses a search of zones for one zone.
    return parameters


def _observe(record: Request, request: ProvisioningRequest, context: SourceContext) -> Observation:
    if request.queued:
        return Observation(Progress.QUEUED, record, *_why_waiting(request))
    record.slots_held = 0
    if failed := request.condition(RequestState.FAILED):
        spread = context.terms.parameters.get(names.STRATEGY_PARAMETER) == names.OBTAINABILITY
        deadline = context.terms.parameters.get(names.VALID_UNTIL_PARAMETER, "0") != "0"
        failure = classify(failed.reason, failed.message, may_hide_overflow=spread, has_deadline=deadline)
        return Observation(Progress.FAILED, record, failure=failure)

    if record.provisioned_at is None:
        _record_arrival(record, request, context)
    observation = observe_nodes(record, context)
    # It is only a timer, and VMs that were made in bulk live for as long as their pool says.
    lives_on = outlives(record, context.now) and nodes_of(record, context.cluster)
    revoked = None if lives_on else request.condition(RequestState.REVOKED)
    if context.in_use:
        return (
            replace(observation, progress=Progress.ENDED, detail=sentence(revoked.message))
            if revoked
            else observation
        )
    kept = (context.held or context.has_run) and (record.whole or nodes_of(record, context.cluster))
    if (
        revoked
        or observation.progress is Progress.ENDED
        or (request.condition(RequestState.BOOKING_EXPIRED) and not kept)
    ):
        return Observation(Progress.FAILED, record, failure=_ENDED if context.has_run else _UNUSED)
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
