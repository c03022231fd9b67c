"""Everything that the controller watches, indexed for the questions that the rules ask."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from admission.api import names
from admission.api.base import Json, Object
from admission.api.claim import CapacityClaim
from admission.api.conditions import ConditionType
from admission.api.core import ChildJob, ComputeClass, Job, Node, Pod
from admission.api.groups import GroupLease
from admission.api.kueue import (
    AdmissionCheck,
    ClusterQueue,
    LocalQueue,
    ProvisioningRequestConfig,
    ResourceFlavor,
    Topology,
)
from admission.api.phases import Phase, Reason
from admission.api.policy import CapacityPolicy, PolicySpec
from admission.api.provisioning import ProvisioningRequest, claim_uid_of
from admission.api.quota import ResizeRequestQuota
from admission.api.slices import Slice
from admission.api.workload import Workload
from admission.controller.compact import read_claim, read_workload
from admission.controller.hardware import Inventory
from admission.controller.jobs import Jobs
from admission.controller.predecessors import Predecessors
from admission.controller.reachability import Reachability
from admission.controller.unlabelled import UnlabelledPods
from admission.demand.likeness import waits_among
from admission.kube import resources
from admission.kube.client import KubeClient
from admission.kube.informer import Index, Informer
from admission.lifecycle.allocation import key_of
from admission.lifecycle.checks import Configuration, configuration_of
from admission.lifecycle.snapshot import Child
from admission.quota.line import ClaimKey
from admission.sources.dynamic_slice.fleet import Fleet

_INDEXED_NODE_LABELS = (
    names.REQUEST_NODE_LABEL,
    names.POOL_LABEL,
    names.CLAIM_UID_LABEL,
    names.SLICE_LABEL,
    names.CAPACITY_LABEL,
)


class Caches:
    def __init__(self, client: KubeClient, namespace: str = names.DEFAULT_NAMESPACE) -> None:
        # By far the slowest to list. The ledger needs none of them, and each can be confirmed on its own.
        self.workloads: Informer[Workload] = Informer(
            client, resources.WORKLOADS, self._read_workload, from_cache=True
        )
        self.claims = Informer(client, resources.CAPACITY_CLAIMS, read_claim)
        self.requests = Informer(client, resources.PROVISIONING_REQUESTS, ProvisioningRequest.read)
        self.templates = Informer(
            client, resources.POD_TEMPLATES, Object.read, labels=names.CLAIM_UID_LABEL, metadata_only=True
        )
        self.checks = Informer(client, resources.ADMISSION_CHECKS, AdmissionCheck.read)
        self.policies = Informer(client, resources.CAPACITY_POLICIES, CapacityPolicy.read)
        self.configs = Informer(
            client, resources.PROVISIONING_REQUEST_CONFIGS, ProvisioningRequestConfig.read
        )
        self.quotas = Informer(client, resources.RESIZE_REQUEST_QUOTAS, ResizeRequestQuota.read)
        self.flavors = Informer(client, resources.RESOURCE_FLAVORS, ResourceFlavor.read)
        self.topologies = Informer(client, resources.TOPOLOGIES, Topology.read, optional=True)
        self.queues = Informer(client, resources.CLUSTER_QUEUES, ClusterQueue.read)
        self.local_queues = Informer(client, resources.LOCAL_QUEUES, LocalQueue.read)
        self.nodes = Informer(client, resources.NODES, Node.read)
        self.pods = Informer(client, resources.PODS, Pod.read, labels=names.WORKLOAD_UID_LABEL)
        self.unlabelled_pods = UnlabelledPods(client, self.workloads)
        self.jobs = Jobs(client)
        self.child_jobs = Informer(client, resources.JOBS, ChildJob.read, labels=names.JOBSET_LABEL)
        self.compute_classes = Informer(client, resources.COMPUTE_CLASSES, ComputeClass.read, optional=True)
        self.slice_objects = Informer(client, resources.SLICES, Slice.read, optional=True)
        self.group_leases = Informer(
            client, resources.LEASES, GroupLease.read, namespace=namespace, labels=names.CLAIM_UID_LABEL
        )
        self.informers: list[Informer[Any]] = [
            *(each for each in vars(self).values() if isinstance(each, Informer)),
            *self.jobs.informers.values(),
            self.unlabelled_pods.informer,
        ]

        self._workloads_by_uid = self.workloads.index(lambda workload: [workload.metadata.uid])
        self.workloads_by_owner = self.workloads.index(lambda w: [o.uid for o in w.metadata.owner_references])
        self.workloads_by_capacity = self.workloads.index(capacity_labels_of)
        self._claims_by_key = self.claims.index(lambda claim: [key_of(claim)])
        self.claims_by_uid = self.claims.index(lambda claim: [claim.metadata.uid])
        self.claims_by_workload = self.claims.index(lambda claim: [claim.spec.workload.uid])
        self.claims_by_node_label = self.claims.index(
            lambda c: filter(None, (r.node_label for r in c.status.requests()))
        )
        self.claims_by_full_pool = self.claims.index(
            lambda c: [
                pool for s in (c.status.setback, c.status.other_setback) if s for pool in s.pools or ()
            ]
        )
        self.claims_awaiting_hardware = self.claims.index(
            lambda claim: [True] if _awaits_hardware(claim) else []
        )
        self._requests_by_claim = self.requests.index(lambda request: filter(None, [claim_uid_of(request)]))
        self._requests_by_pool = self.requests.index(lambda request: filter(None, [request.pool]))
        self._templates_by_claim = self.templates.index(
            lambda template: filter(None, [claim_uid_of(template)])
        )
        self._nodes_by_label = self.nodes.index(
            lambda node: [
                (label, node.labels[label]) for label in _INDEXED_NODE_LABELS if label in node.labels
            ]
        )
        self._pods_by_workload = self.pods.index(lambda pod: [(pod.namespace, pod.workload_uid)])
        self._child_jobs_by_owner = self.child_jobs.index(lambda child: [child.owner_uid])
        self.pods_by_node = self.pods.index(lambda pod: filter(None, [pod.node]))
        self.hardware = Inventory(self.nodes, self.slice_objects, self.group_leases)
        self.predecessors = Predecessors(self.claims)
        self._reachability = Reachability(self.nodes)
        self._last_good_policies: dict[str, PolicySpec] = {}
        self._deleted_requests: set[tuple[str, str]] = set()
        self.arrivals: dict[str, int] = {}
        """By UID, the resource version at which each Workload was first seen."""
        self.workloads.on_change(self._workload_changed)
        self.requests.on_change(self._request_changed)
        self.claims.on_change(self._claim_changed)

    @property
    def synced(self) -> bool:
        return all(informer.synced.is_set() for informer in self.informers)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for informer in self.informers:
                group.create_task(informer.run())

    async def wait_until_synced(self) -> None:
        for informer in self.informers:
            await informer.synced.wait()

    async def catch_up(self) -> None:
        """See all that the last leader wrote. Claims come first, so that none is newer than what it refers to."""
        await self.claims.catch_up()
        rest = [informer.catch_up() for informer in self.informers if informer is not self.claims]
        for outcome in await asyncio.gather(*rest, return_exceptions=True):
            if outcome:
                raise outcome

    def workload(self, uid: str) -> Workload | None:
        return next(iter(self._workloads_by_uid[uid]), None)

    def claim(self, key: ClaimKey) -> CapacityClaim | None:
        return next(iter(self._claims_by_key[key]), None)

    def children_of(self, claim: CapacityClaim) -> list[Child]:
        uid, namespace = claim.metadata.uid, claim.metadata.namespace
        owned: list[tuple[str, Sequence[Object]]] = [
            (resources.PROVISIONING_REQUESTS.kind, self._requests_by_claim[uid]),
            (resources.POD_TEMPLATES.kind, self._templates_by_claim[uid]),
        ]
        return [
            Child.of(kind, one)
            for kind, found in owned
            for one in found
            if one.metadata.namespace == namespace
        ]

    def fleet(self) -> Fleet:
        return self.hardware.fleet()

    def configuration(self, check_name: str) -> Configuration | None:
        check = self.checks.get(check_name)
        found = configuration_of(check, self._policy, self) if check else None
        if found is None:
            self._last_good_policies.pop(check_name, None)
        elif found.broken:
            return replace(found, policy=self._last_good_policies.get(check_name, found.policy))
        else:
            self._last_good_policies[check_name] = found.policy
        return found

    def related_workloads(self, workload_uid: str) -> list[Workload]:
        """An elastic job's other Workloads."""
        workload = self.workload(workload_uid)
        others = self.workloads_by_owner[workload.pod_label] if workload and workload.elastic else ()
        return [other for other in others if other is not workload]

    def related_claims(self, workload_uid: str) -> list[CapacityClaim]:
        """Those of an elastic job's other Workloads that still have anything."""
        return [
            claim
            for other in self.related_workloads(workload_uid)
            for claim in self.claims_by_workload[other.metadata.uid]
            if claim.status.capacity or self.children_of(claim)
        ]

    def like_jobs(self, workload: Workload) -> Iterator[tuple[Workload, Job | None]]:
        for group in waits_among(workload):
            yield from ((each, self.jobs.of(each, {})) for each in self._waiting_workloads[group])

    @cached_property
    def _waiting_workloads(self) -> Index[Workload]:
        """Made when first needed, as only a policy that reuses nodes asks."""
        return self.workloads.index(waits_among)

    # The rules' view: sources.protocol.Cluster.

    def request(self, namespace: str, name: str) -> ProvisioningRequest | None:
        return self.requests.get(name, namespace)

    def saw_deleted(self, namespace: str, request: str) -> bool:
        return (namespace, request) in self._deleted_requests

    def requests_in_pool(self, pool: str) -> Sequence[ProvisioningRequest]:
        return self._requests_by_pool[pool]

    def node(self, name: str) -> Node | None:
        return self.nodes.get(name)

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]:
        return self._nodes_by_label[label, value]

    def pods_of(self, workload: Workload) -> Sequence[Pod]:
        labelled = self._pods_by_workload[workload.metadata.namespace, workload.pod_label]
        return labelled or self.unlabelled_pods.of(workload)

    def pods_on(self, node: str) -> Sequence[Pod]:
        return [*self.pods_by_node[node], *self.unlabelled_pods.by_node[node]]

    def children_of_jobset(self, jobset: Job) -> Sequence[ChildJob]:
        return self._child_jobs_by_owner[jobset.uid]

    def compute_class(self, name: str) -> ComputeClass | None:
        return self.compute_classes.get(name)

    def claimed_nodes(self) -> Sequence[Node]:
        # By the indexes, as most of a cluster's nodes may be other people's.
        found = {name: self.nodes.get(str(name)) for name in self.pods_by_node.values()}
        for label in self.claims_by_node_label.values():
            found |= {node.name: node for node in self._nodes_by_label[names.REQUEST_NODE_LABEL, label]}
        return list(filter(None, found.values()))

    def reachable_since(self) -> datetime | None:
        return self._reachability.since()

    def _read_workload(self, raw: Json) -> Workload:
        metadata = raw["metadata"]
        return read_workload(raw, self.workloads.get(metadata["name"], metadata.get("namespace", "")))

    def _workload_changed(self, old: Workload | None, new: Workload | None) -> None:
        if old and not (new and new.metadata.uid == old.metadata.uid):
            self.arrivals.pop(old.metadata.uid, None)
        if new:
            self.arrivals.setdefault(new.metadata.uid, int(new.metadata.resource_version))

    def _request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        """Remembering this spares each claim a write to say that its request was made.

        One that is deleted while no controller runs is made again under its name, which GKE tolerates.
        """
        if old and new is None:
            for claim in self.claims_by_uid[claim_uid_of(old)]:
                if any(request.name == old.metadata.name for request in claim.status.requests()):
                    self._deleted_requests.add((old.metadata.namespace, old.metadata.name))

    def _claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and self._deleted_requests:
            dropped = {r.name for r in old.status.requests()} - {
                r.name for r in (new.status.requests() if new else ())
            }
            self._deleted_requests -= {(old.metadata.namespace, name) for name in dropped}

    def _policy(self, kind: str, name: str) -> PolicySpec | str | None:
        informer = self.policies if kind == self.policies.resource.kind else self.configs
        if unreadable := informer.unreadable.get(("", name)):
            return unreadable.problem
        found = informer.get(name)
        return found.spec if found else None


def capacity_labels_of(workload: Workload) -> set[str]:
    """The values of our shared label that an admitted job's pods select."""
    entries = workload.status.admission_checks if workload.admitted else ()
    selected = (
        update.node_selector.get(names.CAPACITY_LABEL)
        for entry in entries
        for update in entry.pod_set_updates
    )
    return set(filter(None, selected))


def _awaits_hardware(claim: CapacityClaim) -> bool:
    status = claim.status
    on_hardware = bool(status.quarantines) or any(request.assets for request in status.requests())
    in_line = status.condition(ConditionType.IN_LINE)
    waits = (in_line and in_line.reason == Reason.WAITING_FOR_HARDWARE) or status.condition(
        ConditionType.BLOCKED
    )
    return bool(waits) or (on_hardware and status.phase is not Phase.READY)
