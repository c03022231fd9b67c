"""Drives the real `decide` and allocator, and has their actions carried out on the simulated cluster."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import count

from admission.api import names
from admission.api.base import Metadata
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.core import Node
from admission.api.phases import Phase
from admission.api.provisioning import ProvisioningRequest, claim_uid_of
from admission.api.quota import QuotaSpec, ResizeRequestQuota
from admission.api.times import after
from admission.api.workload import Workload
from admission.forecast.faults import faults_between
from admission.forecast.history import History
from admission.forecast.requests import waits_between
from admission.lifecycle import actions
from admission.lifecycle.actions import Decision
from admission.lifecycle.allocation import AllocationState
from admission.lifecycle.checks import Configuration
from admission.lifecycle.decide import decide
from admission.lifecycle.execution import Execution
from admission.lifecycle.snapshot import Child, CreateError, Refusal, Snapshot
from admission.quota.line import ClaimKey
from admission.simulation.agenda import DAY, Agenda, Soon, Turn
from admission.simulation.api_server import REQUEST, ApiServer
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.kueue import Kueue
from admission.simulation.queued_job import CHECK
from admission.simulation.scenario import Scenario

# The controller repeats a refused write every minute. While the answer stays the same, ever fewer tries are played.
_RETRY_GROWTH = 4
_MOST_DECISIONS_A_SECOND = 2000


class RestlessError(RuntimeError):
    """The rules keep writing without time passing."""


@dataclass
class _Memory:
    """What the controller knows of one Workload, and forgets when it stops."""

    job: str
    arrival: int
    wake_at: datetime | None = None
    refusals: tuple[Refusal, ...] = ()
    create_error: CreateError | None = None
    failures: int = 0


@dataclass
class _Leader:
    allocation: AllocationState
    since: datetime
    memories: dict[ClaimKey, _Memory] = field(default_factory=dict)
    predecessors: dict[str, ClaimStatus] = field(default_factory=dict)
    wake_at: datetime | None = None
    """The allocator's."""


class Controller:
    def __init__(
        self, agenda: Agenda, cluster: SimulatedCluster, scenario: Scenario, kueue: Kueue, api: ApiServer
    ) -> None:
        self._agenda, self._cluster, self._kueue, self._api = agenda, cluster, kueue, api
        self.configuration = Configuration(scenario.policy)
        self.quota = ResizeRequestQuota(metadata=Metadata(name=names.QUOTA_NAME), spec=scenario.quota)
        self._history = History()
        self._leader: _Leader | None = None
        self._keys: defaultdict[str, set[ClaimKey]] = defaultdict(set)
        self._dirty: dict[str, None] = {}
        self._awaiting_room: dict[str, None] = {}
        self._arrivals = count(1)
        self._second = self._decisions = 0
        self._work_soon = Soon(agenda, self._work, Turn.CONTROLLER)
        cluster.on_change.append(self.wake)
        cluster.on_request.append(self._request_changed)
        cluster.on_claim.append(self._claim_changed)
        cluster.on_node.append(self._node_changed)
        self.start()

    @property
    def runs(self) -> bool:
        return self._leader is not None

    def start(self) -> None:
        cluster, now = self._cluster, self._agenda.now
        claims = [claim for each in cluster.claims.values() for claim in each.values()]
        self._leader = _Leader(
            AllocationState(self.quota, claims, cluster.all_requests(), now, (), cluster), now
        )
        cluster.deleted_by_others.clear()
        # Everyone is put in line before any slot is granted.
        for job in self._kueue.jobs:
            self._api.collect_garbage(job)
            for key in self._keys_of(self._leader, job):
                self._decide(self._leader, key)
        self.wake_all()

    def stop(self) -> None:
        if self._leader:
            self.quota.status, self._leader = self._leader.allocation.allocator.status(), None
            self._keys.clear()

    def configure(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.wake_all()

    def set_quota(self, spec: QuotaSpec) -> None:
        self.quota.spec = spec
        if self._leader:
            self._leader.allocation.quota_changed(self.quota, self._cluster.all_requests(), self._agenda.now)
        self.wake_all()

    def wake(self, job: str) -> None:
        self._dirty[job] = None
        self._work_soon()
        if self._leader:
            self._leader.allocation.reuse.invalidate()

    def wake_all(self) -> None:
        for job in self._kueue.jobs:
            self.wake(job)

    def _request_changed(
        self, _: str, old: ProvisioningRequest | None, new: ProvisioningRequest | None
    ) -> None:
        if self._leader:
            self._leader.allocation.request_changed(old, new, self._agenda.now)
            for wait in waits_between(old, new, self._agenda.now):
                self._history.record(wait)
        self._pool_changed(*(each.pool for each in (old, new) if each))

    def _node_changed(self, _: str, old: Node | None, new: Node | None) -> None:
        if (node := old or new) and not (old and new):
            self._pool_changed(node.labels[names.POOL_LABEL])

    def _pool_changed(self, *pools: str | None) -> None:
        for job in self._awaiting_room:
            statuses = (claim.status for claim in self._cluster.claims[job].values())
            setbacks = (setback for each in statuses for setback in (each.setback, each.other_setback))
            if any(pool in pools for setback in setbacks if setback for pool in setback.pools or ()):
                self.wake(job)

    def _claim_changed(self, job: str, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if self._leader:
            self._leader.allocation.claim_changed(old, new, self._agenda.now)
            if old and old.spec.dispatched and new is None:
                self._leader.predecessors[job] = old.status
            self._history.count(faults_between(old.status, new.status) if old and new else {})
        if new and new.status.setback and new.status.setback.pools:
            self._awaiting_room[job] = None

    def _work(self) -> None:
        """Decide one job, and let the world answer before the next."""
        if self._dirty:
            job = next(iter(self._dirty))
            del self._dirty[job]
            if job in self._kueue.jobs:
                self._api.collect_garbage(job)
                self._reconcile(job)
        if self._dirty:
            self._work_soon()
        elif leader := self._leader:
            self._allocate(leader)

    def _reconcile(self, job: str) -> None:
        if (leader := self._leader) is None:
            return
        self._api.sweep_marks()
        for key in self._keys_of(leader, job):
            snapshot, decision = self._decide(leader, key)
            if decision.ask and not snapshot.offer and not self._dirty:
                self._allocate(leader, deciding=key)
                if leader.allocation.allocator.offer_to(key):
                    snapshot, decision = self._decide(leader, key)
            self._act(leader, snapshot, decision)

    def _keys_of(self, leader: _Leader, job: str) -> list[ClaimKey]:
        """Also lets go of what belonged to the job's deleted Workloads."""
        claims, keys = self._cluster.claims[job], []
        workloads = self._kueue.jobs[job].workloads
        for key in sorted(each for each in self._keys[job] if each.workload_uid not in workloads):
            self._keys[job].remove(key)
            self._decided(leader, key, Decision())
        for uid, workload in workloads.items():
            if not self._is_over(job, workload, claims.get(uid)) and (workload.check(CHECK) or uid in claims):
                keys.append(key := ClaimKey(workload.metadata.namespace, uid, CHECK))
                if key not in leader.memories:
                    arrival = claims[uid].spec.arrival if uid in claims else None
                    leader.memories[key] = _Memory(job, arrival or next(self._arrivals))
                    self._keys[job].add(key)
        return keys

    def _is_over(self, job: str, workload: Workload, claim: CapacityClaim | None) -> bool:
        """Whether an elastic job's earlier Workload has passed on all that it had."""
        if claim is None or not workload.replaced:
            return workload.replaced
        marked = self._cluster.nodes_labelled(names.CLAIM_UID_LABEL, claim.metadata.uid)
        return claim.status.phase is Phase.RELEASED and not (marked or self._children_of(job, claim))

    def _decide(self, leader: _Leader, key: ClaimKey) -> tuple[Snapshot, Decision]:
        seconds = self._agenda.seconds
        self._decisions, self._second = self._decisions * (seconds == self._second) + 1, seconds
        if self._decisions > _MOST_DECISIONS_A_SECOND + 50 * len(self._kueue.jobs):
            raise RestlessError(f"The claim of {leader.memories[key].job} does not come to rest.")
        snapshot = self._snapshot(leader, key)
        decision = decide(snapshot, self._agenda.now)
        self._decided(leader, key, decision)
        return snapshot, decision

    def _decided(self, leader: _Leader, key: ClaimKey, decision: Decision) -> None:
        for other in leader.allocation.decided(key, decision):
            self.wake(leader.memories[other].job)

    def _allocate(self, leader: _Leader, deciding: ClaimKey | None = None) -> None:
        allocation, now = leader.allocation, self._agenda.now
        for key in allocation.allocate(now):
            if key != deciding and key in leader.memories:
                self.wake(leader.memories[key].job)
        if (when := allocation.next_wake(now)) and when != leader.wake_at:
            self._agenda.at(when, self._work_soon)
        leader.wake_at = when

    def _act(self, leader: _Leader, snapshot: Snapshot, decision: Decision) -> None:
        key, execution = snapshot.key, Execution(decision.actions)
        memory, create_error = leader.memories[key], None
        for action in (action for batch in execution.batches() for action in batch):
            if (message := self._api.perform(memory.job, action)) is None:
                continue
            execution.refuse(action, message)
            if isinstance(action, actions.Create):
                create_error = CreateError(action.request, action.body["kind"], message, refused=True)
                leader.allocation.allocator.ledger.forgive((key.namespace, action.request))
            elif isinstance(action, actions.SaveClaim):
                self._decided(leader, key, Decision())  # The offer goes to someone who can use it.
        news = (execution.refusals, create_error) != (memory.refusals, memory.create_error)
        memory.refusals, memory.create_error, when = execution.refusals, create_error, decision.wake_at
        if execution.refusals or create_error:
            memory.failures = 0 if news else memory.failures + 1
            retry_at = after(self._agenda.now, min(_RETRY_GROWTH ** min(memory.failures, 10), DAY))
            # With its claim refused, a decision does nothing else, so its timer is not worth playing.
            stuck = any(each.kind == "CapacityClaim" for each in execution.refusals)
            when = retry_at if stuck else min(retry_at, when or retry_at)
        elif news:
            self.wake(memory.job)
        if when and when != memory.wake_at:
            self._agenda.at(when, self._ring, memory, when)
        memory.wake_at = when

    def _ring(self, memory: _Memory, when: datetime) -> None:
        if memory.wake_at == when:
            self.wake(memory.job)

    def _children_of(self, job: str, claim: CapacityClaim) -> list[Child]:
        requests = self._cluster.requests[job].values()
        return [Child.of(REQUEST, each) for each in requests if claim_uid_of(each) == claim.metadata.uid]

    def _snapshot(self, leader: _Leader, key: ClaimKey) -> Snapshot:
        memory, allocation = leader.memories[key], leader.allocation
        queued, claims = self._kueue.jobs[memory.job], self._cluster.claims[memory.job]
        workload, claim = queued.workloads[key.workload_uid], claims.get(key.workload_uid)
        return Snapshot(
            key=key,
            cluster=self._cluster,
            workload=workload,
            claim=claim,
            job=queued.job.view if workload.owner else None,
            predecessor=leader.predecessors.get(memory.job),
            children=self._children_of(memory.job, claim) if claim else (),
            configuration=self.configuration,
            queue=self._kueue.queue if workload.status.admission else None,
            quota=allocation.allocator.quota,
            offer=allocation.allocator.offer_to(key),
            displaced=allocation.allocator.is_displaced(key),
            taken_locks=allocation.locks.taken_from(key),
            last_quota_failure=allocation.last_quota_failure,
            history=self._history,
            leading_since=leader.since,
            create_error=memory.create_error,
            refusals=memory.refusals,
            local_queue=partial(self._kueue.local_queue, key.namespace),
            next_workload_waits=any(
                not (w.finished or w.admitted) for w in queued.workloads.values() if w is not workload
            ),
            related=[
                other
                for uid, other in claims.items()
                if other is not claim
                and uid in queued.workloads
                and not self._is_over(memory.job, queued.workloads[uid], other)
            ],
            arrival=memory.arrival,
            reuse_offer=partial(allocation.reuse.offer_to, key, now=self._agenda.now),
            is_being_left=partial(allocation.reuse.is_being_left, key, now=self._agenda.now),
            like_jobs=partial(self._kueue.like_jobs, workload),
        )
