"""Divides flexkeeper's capacity into what is idle and what a job runs on. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Node, Pod
from admission.api.groups import GroupLease
from admission.api.provisioning import ProvisioningRequest
from admission.api.slices import Slice
from admission.api.tracked import Tracked
from admission.api.unlabelled import UnlabelledPod
from admission.api.workload import CheckState, PodSetUpdate, Workload


@dataclass(frozen=True)
class Inventory:
    claims: Sequence[CapacityClaim] = ()
    requests: Sequence[ProvisioningRequest] = ()
    """Only flexkeeper's, as are the Slices, the leases and the pods."""
    nodes: Sequence[Node] = ()
    slices: Sequence[Slice] = ()
    leases: Sequence[GroupLease] = ()
    workloads: Sequence[Workload] = ()
    pods: Sequence[Pod] = ()
    unlabelled_pods: Sequence[UnlabelledPod] = ()
    """Any job's. Those of an adopted job are among them."""
    unreadable: Mapping[str, str] = field(default_factory=dict)
    """The problem, by UID."""


@dataclass(frozen=True)
class NodeRelease:
    node: Node
    hold: bool
    """Always lifted: a node with a job's pod is not scaled down, and must be able to go once the pod has."""
    labels: bool
    taint: bool
    idle: bool


@dataclass(frozen=True)
class BusyNodes:
    job: str
    names: tuple[str, ...]
    ends_at: datetime | None


@dataclass(frozen=True)
class Plan:
    requests: Sequence[ProvisioningRequest]
    nodes: Sequence[NodeRelease]
    idle_slices: Sequence[Slice]
    idle_groups: Sequence[GroupLease]
    busy_nodes: Sequence[BusyNodes]
    busy_slices: Sequence[Slice]
    busy_groups: Sequence[GroupLease]
    waiting: Sequence[str]
    """Jobs that go on waiting for our check."""
    jobs: Mapping[str, str]
    """By the UID of a claim, or the label on a job's pods."""
    unreadable: Sequence[str]


def plan_shutdown(inventory: Inventory) -> Plan:
    claims = {claim.metadata.uid: claim for claim in inventory.claims}
    workloads = {workload.metadata.uid: workload for workload in inventory.workloads}
    jobs = {workload.pod_label: _job_of(workload) for workload in inventory.workloads}
    jobs |= {
        uid: _job_of(workloads[c.spec.workload.uid])
        for uid, c in claims.items()
        if c.spec.workload.uid in workloads
    }
    # A pod that is being deleted may still be writing its checkpoint.
    pods = [pod for pod in (*inventory.pods, *_adopted_pods(inventory)) if not pod.ended]
    nodes = {node.name: node for node in inventory.nodes}
    occupied = {pod.node for pod in pods}
    # A job's next pod still needs these labels to find its nodes.
    selected = {
        update.node_selector.get(names.CAPACITY_LABEL)
        for workload in inventory.workloads
        for update in _bindings(workload)
    } - {None}
    on_slice = {
        (pod.workload_uid, nodes[pod.node].labels.get(names.SLICE_LABEL)) for pod in pods if pod.node in nodes
    }
    on_group = {(pod.workload_uid, pod.instance_group) for pod in pods}

    def given_to_its_job(tracked: Tracked) -> bool:
        if tracked.workload_uid in inventory.unreadable:
            return True
        workload, claim = workloads.get(tracked.workload_uid), claims.get(tracked.claim_uid or "")
        if workload is None or not any(_bindings(workload)):
            return False
        capacity = claim.status.capacity if claim else None
        return capacity is None or any(request.name == tracked.request for request in capacity.requests)

    busy_slices = [
        found
        for found in inventory.slices
        if (found.workload_uid, found.metadata.name) in on_slice or given_to_its_job(found)
    ]
    busy_groups = [
        lease
        for lease in inventory.leases
        if (lease.workload_uid, lease.path) in on_group or given_to_its_job(lease)
    ]
    busy = {tracked.metadata.uid for tracked in (*busy_slices, *busy_groups)}
    releases = (
        NodeRelease(
            node,
            hold=bool(node.marks and node.marks.held_until),
            labels=bool(node.marks and node.name not in occupied and node.marks.shared_label not in selected),
            taint=names.ENDING_TAINT in node.taints,
            idle=node.name not in occupied,
        )
        for node in inventory.nodes
    )
    return Plan(
        # One that has been served holds nothing: its empty nodes go once GKE's booking ends.
        requests=[request for request in inventory.requests if request.queued],
        nodes=[release for release in releases if release.hold or release.labels or release.taint],
        idle_slices=[
            found
            for found in inventory.slices
            if found.metadata.uid not in busy and not found.metadata.deletion_timestamp
        ],
        idle_groups=[lease for lease in inventory.leases if lease.metadata.uid not in busy],
        busy_nodes=_busy_nodes(pods, nodes, jobs),
        busy_slices=busy_slices,
        busy_groups=busy_groups,
        waiting=sorted(
            {
                _job_of(workload)
                for claim in inventory.claims
                if (workload := workloads.get(claim.spec.workload.uid))
                and workload.holds_quota
                and (entry := workload.check(claim.spec.admission_check))
                and (
                    claim.status.pods_paused or (not workload.admitted and entry.state is CheckState.PENDING)
                )
            }
        ),
        jobs=jobs,
        unreadable=sorted(inventory.unreadable.values()),
    )


def _adopted_pods(inventory: Inventory) -> Iterator[Pod]:
    """The pods on flex-start nodes of jobs that have a claim, but that another check started."""
    claimed = {claim.spec.workload.uid for claim in inventory.claims if claim.status.capacity}
    labels = {
        (workload.metadata.namespace, workload.metadata.name): workload.pod_label
        for workload in inventory.workloads
        if workload.metadata.uid in claimed
    }
    ending = {node.name for node in inventory.nodes if node.ends_at}
    for pod in inventory.unlabelled_pods:
        if (label := labels.get((pod.namespace, pod.workload_name))) and (pod.consumes or pod.node in ending):
            yield replace(pod, workload_uid=label)


def _bindings(workload: Workload) -> Iterator[PodSetUpdate]:
    """What our Ready checks tell its pods. It may be admitted at any moment, if it is not yet."""
    for entry in workload.status.admission_checks if workload.holds_quota else ():
        if entry.state is CheckState.READY:
            yield from (u for u in entry.pod_set_updates if names.WORKLOAD_UID_LABEL in u.labels)


def _job_of(workload: Workload) -> str:
    owner, metadata = workload.owner, workload.metadata
    kind, name = (owner.kind, owner.name) if owner else ("Workload", metadata.name)
    return f"{metadata.namespace} {kind.lower()}/{name}"


def _busy_nodes(pods: Sequence[Pod], nodes: Mapping[str, Node], jobs: Mapping[str, str]) -> list[BusyNodes]:
    by_job: dict[str, dict[str, Node]] = defaultdict(dict)
    for pod in pods:
        if pod.node and pod.node in nodes:
            job = jobs.get(pod.workload_uid, f"{pod.namespace} pod/{pod.name}")
            by_job[job][pod.node] = nodes[pod.node]
    return [
        BusyNodes(
            job, tuple(sorted(used)), min(filter(None, (n.ends_at for n in used.values())), default=None)
        )
        for job, used in sorted(by_job.items())
    ]
