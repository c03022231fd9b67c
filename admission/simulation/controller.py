"""Drives the real `decide` and allocator, and carries out their actions on the simulated cluster."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from admission.api import names
from admission.api.base import Metadata
from admission.api.claim import CapacityClaim, ClaimStatus, Phase
from admission.api.core import Marks, Node
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import ResizeRequestQuota
from admission.lifecycle import actions
from admission.lifecycle.allocation import AllocationState
from admission.lifecycle.checks import Configuration
from admission.lifecycle.decide import decide
from admission.lifecycle.snapshot import Child, Snapshot
from admission.quota.line import ClaimKey
from admission.simulation.agenda import Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.gke import Gke
from admission.simulation.kueue import CHECK, QueuedJob
from admission.simulation.scenario import Scenario
from admission.simulation.timeline import Renewal, Timeline

_REQUEST = "ProvisioningRequest"
_MARK_LABELS = (names.CLAIM_UID_LABEL, names.CAPACITY_LABEL, names.NAMESPACE_LABEL)


class Controller:
    def __init__(
        self,
        agenda: Agenda,
        cluster: SimulatedCluster,
        scenario: Scenario,
        gke: Gke,
        jobs: Mapping[str, QueuedJob],
        timelines: Mapping[str, Timeline],
    ) -> None:
        self._agenda, self._cluster, self._gke = agenda, cluster, gke
        self._jobs, self._timelines = jobs, timelines
        self._configuration = Configuration(scenario.policy)
        quota = ResizeRequestQuota(metadata=Metadata(name=names.QUOTA_NAME), spec=scenario.quota)
        self._allocation = AllocationState(quota, (), (), agenda.now)
        self._claims: dict[str, CapacityClaim] = {}
        self._queued: set[str] = set()
        self._timers: dict[str | None, datetime | None] = {}
        """When each claim is due, and under None the allocator."""
        cluster.on_change.append(self._wake)
        cluster.on_request.append(self._request_changed)

    def _wake(self, namespace: str) -> None:
        if namespace not in self._queued:
            self._queued.add(namespace)
            self._agenda.later(0, self._reconcile, namespace)

    def _request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        self._allocation.request_changed(old, new, self._agenda.now)

    def _set_timer(self, namespace: str | None, when: datetime | None) -> None:
        if when and when != self._timers.get(namespace):
            self._agenda.at(when, self._ring, namespace, when)
        self._timers[namespace] = when

    def _ring(self, namespace: str | None, when: datetime) -> None:
        if self._timers[namespace] == when:
            self._wake(namespace) if namespace else self._allocate()

    def _allocate(self) -> None:
        allocator, now = self._allocation.allocator, self._agenda.now
        for key in allocator.allocate(now):
            self._wake(key.namespace)
        self._set_timer(None, allocator.next_wake(now))

    def _reconcile(self, namespace: str) -> None:
        self._queued.remove(namespace)
        snapshot = self._snapshot(namespace)
        decision = decide(snapshot, self._agenda.now)
        for other in self._allocation.decided(snapshot.key, decision):
            self._wake(other.namespace)
        for action in decision.actions:
            self._perform(namespace, action)
        self._set_timer(namespace, decision.wake_at)
        self._allocate()

    def _snapshot(self, namespace: str) -> Snapshot:
        key, job, allocation = ClaimKey(namespace, namespace, CHECK), self._jobs[namespace], self._allocation
        return Snapshot(
            key=key,
            cluster=self._cluster,
            workload=job.workload,
            claim=self._claims.get(namespace),
            job=job.job,
            children=[Child.of(_REQUEST, each) for each in self._cluster.requests[namespace].values()],
            configuration=self._configuration,
            quota=allocation.allocator.quota,
            offer=allocation.allocator.offer_to(key),
            displaced=allocation.allocator.is_displaced(key),
            taken_locks=allocation.locks.taken_from(key),
            last_quota_failure=allocation.last_quota_failure,
        )

    def _perform(self, namespace: str, action: actions.Action) -> None:
        match action:
            case actions.SaveClaim(claim):
                self._save(namespace, claim)
            case actions.SetCheck(entry):
                self._jobs[namespace].set_check(entry)
            case actions.Pause(entry, execution_seconds):
                self._jobs[namespace].pause(entry, execution_seconds)
            case actions.MarkNode(node, marks):
                self._cluster.put_node(namespace, node.name, _marked(node, marks))
            case actions.NotifyPod(pod, at):
                self._cluster.put_pod(namespace, pod.name, replace(pod, handover_at=at))
            case actions.Create(body):
                if body["kind"] == _REQUEST:  # A PodTemplate changes nothing here.
                    self._gke.create(body)
            case actions.Delete(child):
                self._gke.delete(namespace, child.name)
            case actions.RecordEvent():
                pass
            case _:
                raise AssertionError(f"A simulated Job gives no cause for {action}.")

    def _save(self, namespace: str, claim: CapacityClaim) -> None:
        old = self._claims.get(namespace)
        claim.metadata.uid = f"claim-{namespace}"
        self._claims[namespace] = claim
        self._allocation.claim_changed(old, claim, self._agenda.now)
        _note(
            self._timelines[namespace],
            self._agenda.seconds,
            old.status if old else ClaimStatus(),
            claim.status,
        )
        self._wake(namespace)


def _marked(node: Node, marks: Marks | None) -> Node:
    labels = {key: value for key, value in node.labels.items() if key not in _MARK_LABELS}
    if marks:
        values = (marks.claim_uid, marks.shared_label, marks.namespace)
        labels |= {key: value for key, value in zip(_MARK_LABELS, values, strict=True) if value}
    return replace(node, labels=labels, marks=marks)


def _note(timeline: Timeline, at: int, old: ClaimStatus, new: ClaimStatus) -> None:
    if new.phase is Phase.REJECTED:
        timeline.rejection = new.message
    if new.renewals > old.renewals:
        timeline.renewals.append(Renewal(at, late=not (new.capacity and new.capacity.assembled)))
