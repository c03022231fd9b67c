"""TPU VMs in Compute Engine managed instance groups. They are no nodes, so the job is a launcher that drives them.

The claim only takes a lease. Resizing the group to match it is done elsewhere, and shows here as reports.
"""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.base import Json
from admission.api.capacity import Request, Terms
from admission.api.claim import CapacityClaim
from admission.api.compute import InstanceGroup
from admission.api.core import Node
from admission.api.groups import BEGUN_ANNOTATION, RESIZED_ANNOTATION, SIZE_ANNOTATION, GroupLease, lease_name
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.text import counted, listed, plain, quoted, sentence, span
from admission.api.times import stamp
from admission.api.tracked import tracking_metadata
from admission.api.workload import PodSetUpdate, Workload
from admission.demand.errors import RejectedError
from admission.demand.groups import Group
from admission.demand.settings import JobSettings
from admission.quota.line import Assets
from admission.sources.failures import QUOTA_REMEDY, Failure, Response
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

IN_USE = "The group was already in use."
_MACHINE = re.compile(r"(?:ct5p|ct6e|tpu7x)-[a-z]+-([1-9])t")
_TOPOLOGY, _INSTANCES, _MACHINE_TYPE = "topology", "instances", "machineType"


def breach_of(group: InstanceGroup) -> str | None:
    """Why we may not lease a group."""
    if group.owned_by_gke:
        return "GKE owns it"
    if not _MACHINE.fullmatch(group.machine_type or ""):
        return f"its machine type {plain(str(group.machine_type))} is not v5p, v6e or TPU7x"
    if group.regional and group.distribution_shape != "ANY_SINGLE_ZONE":
        return "it is regional, and its distribution shape is not ANY_SINGLE_ZONE"
    if group.topology and not group.bulk:
        return "its target size policy is not BULK"
    if (group.bulk or group.topology) and Topology.parse(group.topology) is None:
        return "it has no workload policy with an accelerator topology"
    return None


def size_for(lease: GroupLease, group: InstanceGroup) -> int:
    """A multi-host group is only ever whole, whatever the lease says."""
    topology, machine = Topology.parse(group.topology), _MACHINE.fullmatch(group.machine_type or "")
    return max(1, topology.chips // int(machine[1])) if topology and machine else lease.size or 1


@dataclass(frozen=True)
class _Want:
    paths: tuple[str, ...]
    topology: str | None
    machine_type: str | None

    def suits(self, group: InstanceGroup | None) -> bool:
        if group is None or breach_of(group):
            return False
        return group.topology == self.topology and self.machine_type in (None, group.machine_type)


class Groups(HardwareScheduler):
    def want(
        self, needed: Iterable[tuple[Request, Group]], kept: Collection[str], terms: Terms, policy: PolicySpec
    ) -> Hashable:
        ((request, _),) = needed
        return _Want(
            tuple(policy.instance_group.groups), request.topology, terms.parameters.get(_MACHINE_TYPE)
        )

    def choose(
        self, wants: Sequence[Hashable], taken: Collection[str], avoid: Sequence[str], hardware: Hardware
    ) -> Mapping[int, Assets]:
        chosen: dict[int, Assets] = {}
        gone = set(taken)
        failed_last = {path: rank for rank, path in enumerate(avoid, 1)}
        for index, want in enumerate(wants):
            if isinstance(want, _Want):
                free = [path for path in want.paths if path not in gone and _is_free(path, want, hardware)]
                if free:
                    # The one that failed last goes last, but is better than none.
                    best = min(free, key=lambda path: failed_last.get(path, 0))
                    chosen[index] = ((best,),)
                    gone.add(best)
        return chosen

    def why_waiting(self, want: Hashable, avoid: Collection[str], hardware: Hardware) -> str:
        assert isinstance(want, _Want)
        reports = [hardware.group_report(path) for path in want.paths]
        kind = f"{want.topology or 'single-host'} {want.machine_type or 'TPU'}"
        if any(want.suits(report.group) for report in reports):
            return f"Waiting in line for a {kind} instance group to be free. This needs no action."
        if any(report.group is None and not report.lasting for report in reports):
            return "Waiting for Compute Engine to describe the policy's instance groups."
        return (
            f"The policy lists no usable {kind} instance group. Correct the job, or ask an admin to add one."
        )

    def audit(self, policy: PolicySpec, hardware: Hardware) -> Audit:
        paths, breaches = policy.instance_group.groups, []
        for path in paths:
            report = hardware.group_report(path)
            if breach := report.error if report.lasting else report.group and breach_of(report.group):
                breaches.append(f"{path}: {breach.rstrip('.')}")
        if policy.managed_resources:
            return Audit(
                problem="A launcher uses no accelerator, so managedResources would let it past. Remove that field."
            )
        if not paths:
            return Audit(problem="The policy lists no groups. Set instanceGroup.groups.")
        found = f"{listed(breaches)}. Correct that, or take the group out of the policy."
        if len(breaches) == len(paths):
            return Audit(problem=f"No instance group can be used. {found}")
        # One bad group must not close the whole ClusterQueue.
        return Audit(note=f"Some instance groups cannot be used. {found}" if breaches else "")


class InstanceGroups(NamedHardwareSource):
    name = SourceName.INSTANCE_GROUP
    scheduler = Groups()

    def terms(self, policy: PolicySpec, settings: JobSettings, execution_seconds_left: int | None) -> Terms:
        keys = {
            _TOPOLOGY: names.GROUP_TOPOLOGY_ANNOTATION,
            _INSTANCES: names.GROUP_INSTANCES_ANNOTATION,
            _MACHINE_TYPE: names.GROUP_MACHINE_ANNOTATION,
        }
        asked = {
            name: settings.annotations[key].strip()
            for name, key in keys.items()
            if key in settings.annotations
        }
        most = policy.instance_group.max_instances
        if (_TOPOLOGY in asked) == (_INSTANCES in asked):
            problem = f"Set either {keys[_TOPOLOGY]} (such as 4x4) for a slice, or {keys[_INSTANCES]} for single hosts."
        elif _TOPOLOGY in asked and Topology.parse(asked[_TOPOLOGY]) is None:
            problem = (
                f"Annotation {keys[_TOPOLOGY]} is {quoted(asked[_TOPOLOGY])}. Set it to a shape such as 4x4."
            )
        elif (
            (count := asked.get(_INSTANCES, "1"))
            and re.fullmatch(r"[0-9]{1,6}", count)
            and 0 < int(count) <= most
        ):
            return Terms(
                source=SourceName.INSTANCE_GROUP, parameters={k: plain(v, 63) for k, v in asked.items()}
            )
        else:
            problem = f"Annotation {keys[_INSTANCES]} is {quoted(count)}. Set it to a whole number from 1 to {most}."
        raise RejectedError(Reason.INVALID_ANNOTATION, problem)

    def plan(
        self, groups: Sequence[Group], terms: Terms, policy: PolicySpec, quota: QuotaSpec
    ) -> list[Request]:
        pod_sets = [name for group in groups for name in group.pod_sets]
        count, topology = sum(group.count for group in groups), terms.parameters.get(_TOPOLOGY)
        request = Request(pod_sets=pod_sets, count=count, accelerator="tpu-vm", slots=0, topology=topology)
        return [request] if groups else []

    def summary(self, groups: Sequence[Group], terms: Terms) -> str:
        topology = terms.parameters.get(_TOPOLOGY)
        return f"a {topology} TPU slice" if topology else counted(int(terms.parameters[_INSTANCES]), "TPU VM")

    def objects(self, request: Request, group: Group, terms: Terms, claim: CapacityClaim) -> list[Json]:
        return [_lease_for(request, terms, claim, {})]

    def observe(self, request: Request, context: SourceContext) -> Observation:
        path = _path_of(request)
        lease, report = (
            context.cluster.hardware.group_lease(path),
            context.cluster.hardware.group_report(path),
        )
        if lease is None or lease.request != request.name:
            return _without_lease(request, context)

        record = request.model_copy(update={"uid": lease.metadata.uid})
        if lease.refused:
            return _failed(record, _refusal(path, lease.refused), context)
        if report.gone:
            cause = f"Instance group {path} no longer exists."
            return _failed(record, Failure(Response.WAIT, Reason.CAPACITY_LOST, cause), context)
        # Old news and no news both leave the verdict as it was: an outage of the API stops no job.
        current = report.group if lease.resized_at and report.at and report.at >= lease.resized_at else None
        if current and (
            fault := _fault_of(current, size_for(lease, current), came=bool(record.provisioned_at))
        ):
            failure = Failure(Response.WAIT, Reason.CAPACITY_LOST, sentence(f"Instance group {path} {fault}"))
            return _failed(record, failure, context)
        if current and _is_up(current, size_for(lease, current)) and current.zone:
            record.provisioned_at = record.provisioned_at or stamp(context.now)
            record.zone = current.zone
        elif not (record.provisioned_at and (context.in_use or current is None)):
            return _starting(record, path, (current and current.error) or report.error, context)
        return Observation(Progress.READY, record)

    def nodes(self, request: Request, workload: Workload, cluster: Cluster) -> Sequence[Node]:
        return ()

    def recover(self, planned: list[Request], update: PodSetUpdate, context: SourceContext) -> list[Request]:
        lease = context.cluster.hardware.group_lease(
            update.annotations.get(names.INSTANCE_GROUP_ANNOTATION, "")
        )
        if lease is None or lease.workload_uid != context.workload.metadata.uid:
            return []
        came = {
            "zone": update.annotations.get(names.GROUP_ZONE_ANNOTATION),
            "provisioned_at": stamp(context.now),
        }
        return [planned[0].model_copy(update=came | {"name": lease.request, "assets": [lease.path]})]

    def bind(self, request: Request, terms: Terms, namespace: str) -> Binding:
        path = _path_of(request)
        return Binding(
            annotations={
                names.INSTANCE_GROUP_ANNOTATION: path,
                names.GROUP_NAME_ANNOTATION: path.rpartition("/")[2],
                names.GROUP_ZONE_ANNOTATION: request.zone or "",
            }
        )


def _path_of(request: Request) -> str:
    return request.assets[0] if request.assets else ""


def _lease_for(request: Request, terms: Terms, claim: CapacityClaim, progress: dict[str, str]) -> Json:
    path = _path_of(request)
    metadata = tracking_metadata(lease_name(path), claim, request.name or "")
    metadata["annotations"] |= {names.INSTANCE_GROUP_ANNOTATION: path, **progress}
    if _INSTANCES in terms.parameters:
        metadata["annotations"][SIZE_ANNOTATION] = terms.parameters[_INSTANCES]
    return {"kind": "Lease", "metadata": metadata, "spec": {"holderIdentity": claim.metadata.uid}}


def _without_lease(request: Request, context: SourceContext) -> Observation:
    path, hardware = _path_of(request), context.cluster.hardware
    came, group = context.in_use or request.provisioned_at, hardware.group_report(path).group
    if request.uid is None and not came:
        return Observation(Progress.UNMADE, request)
    if not (came or (group and group.target_size)):
        cause = f"Something else deleted the lease on {path}."
        return Observation(
            Progress.FAILED, request, failure=Failure(Response.WAIT, Reason.REQUEST_DELETED, cause)
        )
    # We have filled the group, and only a lease will get it emptied again.
    filled = {BEGUN_ANNOTATION: "true", RESIZED_ANNOTATION: context.now.isoformat()}
    claim = context.claim if hardware.group_lease(path) is None else None
    repairs = (_lease_for(request, context.terms, claim, filled),) if claim else ()
    return Observation(Progress.READY if came else Progress.QUEUED, request, repairs=repairs)


def _failed(record: Request, failure: Failure, context: SourceContext) -> Observation:
    """Whatever went wrong, the next attempt should try another group first."""
    seconds = context.policy.instance_group.activation_timeout_seconds
    return Observation(Progress.FAILED, record, failure=replace(failure, quarantine_seconds=seconds))


def _is_free(path: str, want: _Want, hardware: Hardware) -> bool:
    report = hardware.group_report(path)
    group = report.group
    empty = group is not None and not (group.target_size or group.instances or report.error)
    return empty and want.suits(group) and hardware.group_lease(path) is None


def _is_up(group: InstanceGroup, size: int) -> bool:
    return group.state in ("ACTIVE", "ACTIVE_DEGRADED") if group.topology else group.running >= size


def _fault_of(group: InstanceGroup, size: int, *, came: bool) -> str | None:
    """What only going to 0 and back can mend. REACTIVATING mends itself, as does a single-host group."""
    if group.target_size != size:
        return f"was resized to {group.target_size} by something else"
    if group.state == "FAILED" or (came and group.state in ("INCOMPLETE", "DEACTIVATING")):
        return f"is {group.state}. {group.error}"
    return None


def _starting(record: Request, path: str, error: str, context: SourceContext) -> Observation:
    patience = context.policy.instance_group.activation_timeout_seconds
    deadline = (record.granted_at or context.now) + timedelta(seconds=patience)
    said = sentence(f"Compute Engine says: {error}") if error else ""
    if record.provisioned_at is None and context.now >= deadline:
        cause = f"Instance group {path} did not start within {span(patience)}. {said}".strip()
        return _failed(record, Failure(Response.RETRY, Reason.REQUEST_FAILED, cause), context)
    detail = f"Instance group {path} is starting. {said}".strip()
    return Observation(Progress.QUEUED, record, Reason.WAITING_FOR_CAPACITY, detail, look_again=deadline)


def _refusal(path: str, why: str) -> Failure:
    cause = sentence(f"Instance group {path} was not resized: {why}")
    if why == IN_USE:
        return Failure(Response.WAIT, Reason.POOL_FULL, cause)
    if "QUOTA_EXCEEDED" in why or "Quota '" in why:
        return Failure(Response.WAIT, Reason.CLOUD_QUOTA_EXCEEDED, cause, QUOTA_REMEDY)
    return Failure(Response.RETRY, Reason.REQUEST_FAILED, cause)
