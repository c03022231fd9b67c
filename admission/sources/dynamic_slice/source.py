"""TPU7x dynamic slicing: the nodes exist, and a Slice joins chosen partitions of them for each replica."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from admission.api import names
from admission.api.base import Json
from admission.api.capacity import Request, Terms
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.slices import Slice
from admission.api.text import counted, plain, quoted, sentence, span
from admission.api.times import stamp
from admission.api.tracked import tracking_metadata
from admission.api.workload import PodSetUpdate, Workload
from admission.demand.errors import RejectedError
from admission.demand.groups import Group, Member, group_of
from admission.demand.node_filter import NodeFilter
from admission.demand.settings import JobSettings
from admission.demand.slices import slices_of
from admission.quota.line import Assets
from admission.sources.dynamic_slice import partitions
from admission.sources.dynamic_slice.fleet import CHIPS_PER_HOST, hosts_of
from admission.sources.failures import Failure, Response
from admission.sources.protocol import (
    Audit,
    Binding,
    Cluster,
    Hardware,
    HardwareScheduler,
    NamedHardwareSource,
    Observation,
    Progress,
    SourceContext,
)

_BROKEN = ("FAILED", "SliceCreationFailed", "DEACTIVATING", "INCOMPLETE")
# Nodes get these only once the Slice has formed.
_LATER_LABELS = (names.TPU_TOPOLOGY_LABEL, names.SLICE_LABEL)
_REPLACE_REMEDY = (
    "If Kueue keeps doing so, set the pod annotation kueue.x-k8s.io/podset-slice-required-topology to the "
    "partitions' id label, or use a flavor without a topology."
)


def slice_name(request: str) -> str:
    """GKE allows 49 characters, and wants a letter first. The tail is what makes a request's name unique."""
    return f"fk-{request[-46:]}".rstrip("-")


class Partitions(HardwareScheduler):
    def want(
        self, needed: Iterable[tuple[Request, Group]], kept: Collection[str], terms: Terms, policy: PolicySpec
    ) -> Hashable:
        needs = (
            partitions.Need(
                request.topology or "",
                request.pinned_label or "",
                tuple(request.pinned_values or ()),
                NodeFilter.of(group.template, ignoring=_LATER_LABELS),
            )
            for request, group in needed
        )
        return partitions.Want(tuple(needs), policy.dynamic_slice.allow_degraded, frozenset(kept))

    def choose(
        self, wants: Sequence[Hashable], taken: Collection[str], avoid: Sequence[str], hardware: Hardware
    ) -> Mapping[int, Assets]:
        ours = [(index, want) for index, want in enumerate(wants) if isinstance(want, partitions.Want)]
        if not (ours and hardware.serves_slices()):
            return {}
        # Other people's Slices count, and so do those still being torn down.
        in_slices = {partition for found in hardware.slices() for partition in found.spec.partition_ids}
        chosen = partitions.assign(
            hardware.fleet(), [want for _, want in ours], in_slices.union(taken), avoid
        )
        return {ours[index][0]: assets for index, assets in chosen.items()}

    def why_waiting(self, want: Hashable, avoid: Collection[str], hardware: Hardware) -> str:
        assert isinstance(want, partitions.Want)
        why = partitions.why_waiting(hardware.fleet(), want, avoid) or "Other Slices hold them now."
        return f"Waiting in line for partitions to form {counted(len(want.needs), 'Slice')} on. {why}"

    def misplaced(self, want: Hashable, hardware: Hardware) -> Failure | None:
        assert isinstance(want, partitions.Want)
        pinned = tuple(need for need in want.needs if need.pinned_label)
        why = pinned and partitions.why_waiting(
            hardware.fleet(), partitions.Want(pinned, want.allow_degraded)
        )
        return Failure(Response.RETRY, Reason.NOT_PLACED, why, _REPLACE_REMEDY) if why else None

    def culprits(self, assets: Sequence[str], policy: PolicySpec, hardware: Hardware) -> list[str]:
        found = hardware.fleet().find(assets)
        sound = {partition.id for partition in found if partition.usable(policy.dynamic_slice.allow_degraded)}
        return [asset for asset in assets if asset not in sound]

    def audit(self, policy: PolicySpec, hardware: Hardware) -> Audit:
        if hardware.serves_slices():
            return Audit()
        return Audit(problem="The cluster has no Slice CRD. Update it with --enable-slice-controller.")


class DynamicSlice(NamedHardwareSource):
    name = SourceName.DYNAMIC_SLICE
    scheduler = Partitions()

    def terms(self, policy: PolicySpec, settings: JobSettings, execution_seconds_left: int | None) -> Terms:
        return Terms(source=SourceName.DYNAMIC_SLICE)

    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        requests: list[Request] = []
        for group in groups:
            by_topology: dict[str, list[Member]] = {}
            for member in group.members:
                if names.TPU_RESOURCE in member.template.accelerators:
                    by_topology.setdefault(_topology_of(member), []).append(member)
            for topology, members in by_topology.items():
                requests += _plan(group_of(members, ()), topology)
        return requests

    def objects(self, request: Request, group: Group, terms: Terms, claim: CapacityClaim) -> list[Json]:
        metadata = tracking_metadata(slice_name(request.name or ""), claim, request.name or "")
        spec = {"type": "tpu7x", "topology": request.topology, "partitionIds": request.assets}
        return [{"kind": "Slice", "metadata": metadata, "spec": spec}]

    def observe(self, request: Request, context: SourceContext) -> Observation:
        name = slice_name(request.name or "")
        if not context.cluster.hardware.serves_slices():
            # No news is not bad news: the verdict stays as it was.
            came = context.in_use or request.provisioned_at
            return Observation(Progress.READY if came else Progress.QUEUED, request, Reason.FORMING)
        found = context.cluster.hardware.slice(name)
        if found is None and request.uid is None:
            return Observation(Progress.UNMADE, request)
        if (
            found is None
            or found.metadata.deletion_timestamp
            or request.uid not in (None, found.metadata.uid)
        ):
            deleted = Failure(Response.WAIT, Reason.CAPACITY_LOST, f"Something else deleted Slice {name}.")
            return Observation(Progress.FAILED, request, failure=deleted)

        record = request.model_copy(update={"uid": found.metadata.uid})
        ready = found.readiness
        if fault := _fault_of(found, context):
            return _failed(record, fault, context)
        hosts = self.nodes(record, context.workload, context.cluster)
        # GKE's own verdict on the Slice covers nodes that are not Ready.
        unhealthy = [each for each in context.faults_of(record, hosts) if each.rule.unhealthy]
        if sick := next((each for each in unhealthy if each.deadline <= context.now), None):
            return _failed(record, sick.message, context)
        if context.in_use:
            # Even if its health is unknown: only a fault stops a job.
            return Observation(Progress.READY, record)
        suspect = {each.node for each in unhealthy}
        nodes = [node for node in hosts if node.usable and node.name not in suspect]
        if ready and ready.status == "True" and len(nodes) >= record.count:
            record.provisioned_at = record.provisioned_at or stamp(context.now)
            return Observation(Progress.READY, record)
        patience = context.policy.dynamic_slice.formation_timeout_seconds
        deadline = (found.metadata.creation_timestamp or context.now) + timedelta(seconds=patience)
        if record.provisioned_at is None and context.now >= deadline:
            return _failed(record, f"Slice {name} did not form within {span(patience)}.", context)
        return Observation(Progress.QUEUED, record, Reason.FORMING, "It is forming.", look_again=deadline)

    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return cluster.nodes_labelled(names.SLICE_LABEL, slice_name(request.name)) if request.name else ()

    def recover(self, planned: list[Request], update: PodSetUpdate, context: SourceContext) -> list[Request]:
        shared, cluster = update.node_selector.get(names.CAPACITY_LABEL), context.cluster
        nodes = cluster.nodes_labelled(names.CAPACITY_LABEL, shared) if shared else ()
        bound = {node.labels.get(names.SLICE_LABEL) for node in nodes} | {
            update.node_selector.get(names.SLICE_LABEL)
        }
        slices = filter(None, map(cluster.hardware.slice, sorted(filter(None, bound))))
        came = {"shared_label": shared, "provisioned_at": stamp(context.now)}
        return [
            planned[0].model_copy(
                update=came | {"name": found.request, "assets": list(found.spec.partition_ids)}
            )
            for found in slices
        ]

    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding:
        # The topology alone would let pods onto any other job's Slices of this shape.
        own = (
            {names.CAPACITY_LABEL: request.shared_label, names.NAMESPACE_LABEL: namespace}
            if request.shared_label
            else {names.SLICE_LABEL: slice_name(request.name or "")}
        )
        return Binding(node_selector={names.TPU_TOPOLOGY_LABEL: request.topology or "", **own})


def _topology_of(member: Member) -> str:
    topology = member.template.annotations.get(names.SLICE_TOPOLOGY_ANNOTATION)
    if topology is None:
        raise RejectedError(
            Reason.INVALID_ANNOTATION,
            f"PodSet {quoted(member.name)} names no shape. Give its pod template the annotation "
            f"{names.SLICE_TOPOLOGY_ANNOTATION}, such as 4x4x8.",
        )
    return topology.strip()


def _plan(group: Group, topology: str) -> Iterator[Request]:
    try:
        hosts = hosts_of(topology)
    except ValueError as error:
        message = (
            f"Annotation {names.SLICE_TOPOLOGY_ANNOTATION} is {quoted(topology)}. {sentence(str(error))}"
        )
        raise RejectedError(Reason.INVALID_ANNOTATION, message) from error
    # Pods that share a host are counted by the hosts that they fill.
    pods = hosts * max(1, CHIPS_PER_HOST // max(1, group.template.chips))
    if group.template.chips > CHIPS_PER_HOST or sum(member.declared for member in group.members) % pods:
        raise RejectedError(
            Reason.INVALID_WORKLOAD,
            f"A {topology} Slice has {counted(hosts, 'host')} of {CHIPS_PER_HOST} chips, and the pods of podSet "
            f"{quoted(group.pod_sets[0])} do not fill whole Slices. Run one pod on each host, with all its chips.",
        )
    whole, slices = group.request(slots=0), slices_of(group, pods)
    for index, pod_sets in enumerate(slices):
        request = whole.model_copy(update={"pod_sets": pod_sets, "count": hosts, "topology": topology})
        placed = [
            member.placement for member in group.members if member.name in pod_sets and member.placement
        ]
        if placed:
            # Kueue lists a podSet's domains in the order of its replicas.
            values = list(dict.fromkeys(value for placement in placed for value in placement.values))
            run, place = len(values) // slices.count(pod_sets), slices[:index].count(pod_sets)
            request.pinned_label = placed[0].label
            request.pinned_values = values[place * run : (place + 1) * run] or values
        yield request


def _fault_of(found: Slice, context: SourceContext) -> str | None:
    ready = found.readiness
    if ready is None:
        return None
    unwanted = ready.reason == "ACTIVE_DEGRADED" and not (
        context.in_use or context.policy.dynamic_slice.allow_degraded
    )
    if ready.reason in _BROKEN or unwanted:
        return sentence(f"Slice {found.metadata.name} is {plain(ready.reason)}. {ready.message}")
    return None


def _failed(record: Request, cause: str, context: SourceContext) -> Observation:
    quarantine = context.policy.dynamic_slice.quarantine_seconds
    failure = Failure(Response.WAIT, Reason.CAPACITY_LOST, cause, quarantine_seconds=quarantine)
    return Observation(Progress.FAILED, record, failure=failure)
