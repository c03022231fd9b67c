"""The main loop: take a snapshot, decide, act."""

import asyncio
from collections.abc import Iterator, Mapping

import structlog

from admission import clock
from admission.api.claim import CapacityClaim
from admission.api.core import Job
from admission.api.kueue import ResourceFlavor
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.workload import CheckState, Workload
from admission.controller.caches import Caches
from admission.controller.pacing import Pacer
from admission.controller.slots import Slots
from admission.controller.triggers import Triggers
from admission.controller.writer import DecisionWriter
from admission.forecast.history import History
from admission.kube.client import KubeClient
from admission.kube.informer import Informer
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.actions import Decision, SetCheck
from admission.lifecycle.decide import decide
from admission.lifecycle.naming import claim_name
from admission.lifecycle.snapshot import Snapshot
from admission.quota.line import Ask, ClaimKey

_WORKERS = 16
_STALE_CACHE_POLL_SECONDS = 0.5

log = structlog.get_logger()


class ClaimReconciler:
    def __init__(self, client: KubeClient, caches: Caches, history: History | None = None) -> None:
        self._client = client
        self._history = History() if history is None else history
        self._caches = caches
        self._triggers = Triggers(caches)
        self._flavors = _ByName(caches.flavors)
        self.queue: WorkQueue[ClaimKey] = WorkQueue("claims")
        self.slots = Slots(client, caches, self.queue.add)
        self._writer = DecisionWriter(client, caches, self.slots, self.queue)
        self._leading_since = clock.now()
        self._deciding = asyncio.Lock()
        self._last_offer: Ask | None = None
        self._pacer = Pacer(self.queue.add)
        self._acting: set[ClaimKey] = set()
        self._maybe_deleted: set[str] = set()
        self._deleted: set[str] = set()
        """UIDs of Workloads that are gone, though the cache still has them."""
        caches.claims.on_change(self._doubt_the_owner)
        caches.workloads.on_change(self._forget_doubts)
        self._triggers.connect(self._pacer.wake)
        caches.requests.on_change(self._rejoin_before_the_slot_goes)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self.queue.run(self._reconcile, workers=_WORKERS))
            group.create_task(self._writer.deferred.run())
            group.create_task(self._caches.workloads.become_current())
            await self._rebuild_line()
            group.create_task(self.slots.run())

    async def _rebuild_line(self) -> None:
        """Put everyone in line before any slot is granted. Jobs whose nodes have come need none, and go first."""
        answered = (
            request for request in self._caches.requests.values() if request.state is RequestState.PROVISIONED
        )
        urgent = {key for request in answered for key in self._triggers.of_child(request)}
        asking = []
        for key in sorted(self._triggers.everything(), key=lambda key: key not in urgent):
            decision = self._put_in_line(key)
            if decision is None or (decision.actions and decision.ask is None):
                self.queue.add(key)
            elif decision.actions:
                asking.append(key)
            elif (seconds := clock.seconds_until(decision.wake_at)) is not None:
                self.queue.add_after(key, seconds)
            await asyncio.sleep(0)
        # Not before now, or a job that finds a slot free would first be told that it has to wait.
        self.slots.open()
        for key in asking:
            self.queue.add(key)

    async def _reconcile(self, key: ClaimKey) -> float | None:
        self._acting.add(key)
        self._pacer.deciding(key)
        try:
            await self._writer.settle_doubts(key)
            await self._confirm_workload(key)
            if self._awaits_other_workloads(key):
                return _STALE_CACHE_POLL_SECONDS
            jobs = await self._fetch_uncached_jobs(key)
            # One decision to a turn of the event loop, so that large jobs together cannot hold up /healthz.
            async with self._deciding:
                await asyncio.sleep(0)
                snapshot, decision = self._decide_and_allocate(key, jobs)
            if decision.actions:
                self.queue.add_after(key, clock.seconds_until(decision.wake_at))  # Even if a write fails.
            if any(isinstance(a, SetCheck) and a.entry.state is CheckState.READY for a in decision.actions):
                self._pacer.gather(
                    key
                )  # Kueue admits the job in a moment, so our own echoes can wait for that.
            await self._writer.carry_out(snapshot, decision)
        finally:
            self._acting.remove(key)
        return clock.seconds_until(decision.wake_at)

    def _decide_and_allocate(self, key: ClaimKey, jobs: Mapping[str, Job]) -> tuple[Snapshot, Decision]:
        """Decide with the offer that the claim's ask brings, which spares the writes that would say that it waits.

        While nobody waits, a new job is first taken to be offered what the last one was. The decision stands
        only if the allocator then does offer that.
        """
        allocator = self.slots.allocation.allocator
        new = not allocator.line and self._caches.claim(key) is None
        snapshot, decision = self._decide(key, jobs, self._last_offer if new else None)
        self.slots.allocate(deciding=key)
        assumed, offer = snapshot.offer, allocator.offer_to(key)
        want = decision.reuse_want
        if (want and snapshot.claim and snapshot.reuse_offer(want)) or (
            decision.ask and not (assumed is offer or (assumed and offer and assumed.same_need(offer)))
        ):
            snapshot, decision = self._decide(key, jobs)
        if new and offer and not offer.want:
            self._last_offer = offer
        return snapshot, decision

    def _decide(
        self, key: ClaimKey, jobs: Mapping[str, Job], guess: Ask | None = None
    ) -> tuple[Snapshot, Decision]:
        snapshot, decision = self._snapshot(key, jobs, guess), Decision()
        try:
            if not self._unreadable(snapshot):
                decision = decide(snapshot, clock.now())
        finally:
            # Even after a crash in the rules: a claim that cannot use its offer must not sit on it.
            self.slots.decided(key, decision)
        return snapshot, decision

    def _put_in_line(self, key: ClaimKey) -> Decision | None:
        """Decide without acting, unless a write of the claim's is under way or in doubt."""
        if key in self._acting or self._writer.in_doubt(key):
            return None
        try:
            return self._decide(key, {})[1]
        except Exception:
            log.exception("cannot decide", key=str(key))
            return None

    def _rejoin_before_the_slot_goes(self, _: object, request: ProvisioningRequest | None) -> None:
        """A failure frees a slot. Its job must be back in line before that slot is offered to a younger one."""
        if request and request.state is RequestState.FAILED:
            for key in self._triggers.of_child(request):
                self._put_in_line(key)

    def _doubt_the_owner(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if old and new is None and self._caches.workload(old.spec.workload.uid):
            self._maybe_deleted.add(old.spec.workload.uid)

    def _forget_doubts(self, old: Workload | None, _: object) -> None:
        if old and self._caches.workload(old.metadata.uid) is None:
            self._maybe_deleted.discard(old.metadata.uid)
            self._deleted.discard(old.metadata.uid)

    async def _confirm_workload(self, key: ClaimKey) -> None:
        """Read it live if our cache may be older than the last leader's, or than the garbage collector's.

        The first could release a running job's nodes. The second would delete every claim that we made again.
        """
        uid, caches = key.workload_uid, self._caches
        if caches.workloads.current.is_set() and uid not in self._maybe_deleted:
            return
        cached, claim = caches.workload(uid), caches.claim(key)
        if name := cached.metadata.name if cached else claim and claim.spec.workload.name:
            found = await self._client.find(caches.workloads.resource, name, key.namespace)
            if found:
                caches.workloads.absorb(found)
            if caches.workload(uid) and not (found and found["metadata"]["uid"] == uid):
                self._deleted.add(uid)
        self._maybe_deleted.discard(uid)

    def _awaits_other_workloads(self, key: ClaimKey) -> bool:
        """An elastic job passes its nodes from one Workload to the next, and an old cache may lack the next."""
        workload = self._caches.workload(key.workload_uid)
        return bool(workload and workload.elastic) and not self._caches.workloads.current.is_set()

    async def _fetch_uncached_jobs(self, key: ClaimKey) -> Mapping[str, Job]:
        workload = self._caches.workload(key.workload_uid)
        return await self._caches.jobs.fetch_uncached(workload) if workload and workload.holds_quota else {}

    def _snapshot(self, key: ClaimKey, jobs: Mapping[str, Job], guess: Ask | None) -> Snapshot:
        caches, allocation = self._caches, self.slots.allocation
        workload = None if key.workload_uid in self._deleted else caches.workload(key.workload_uid)
        claim = caches.claim(key)
        entries = workload.status.admission_checks if workload else ()
        others = {each.name: caches.configuration(each.name) for each in entries if each.name != key.check}
        admission = workload.status.admission if workload else None
        return Snapshot(
            key=key,
            cluster=caches,
            workload=workload,
            claim=claim,
            predecessor=caches.predecessors.of(workload, key.check)
            if workload and workload.dispatched
            else None,
            arrival=caches.arrivals.get(key.workload_uid),
            job=caches.jobs.of(workload, jobs) if workload else None,
            children=caches.children_of(claim) if claim else (),
            configuration=caches.configuration(key.check),
            queue=caches.queues.get(admission.cluster_queue) if admission else None,
            flavors=self._flavors,
            quota=allocation.allocator.quota,
            offer=allocation.allocator.offer_to(key) or guess,
            displaced=allocation.allocator.is_displaced(key),
            taken_locks=allocation.locks.taken_from(key),
            quarantined=allocation.allocator.hardware.quarantined,
            last_quota_failure=allocation.last_quota_failure,
            leading_since=self._leading_since,
            create_error=self._writer.create_errors.get(key),
            refusals=self._writer.refusals.get(key, ()),
            history=self._history,
            local_queue=lambda name: caches.local_queues.get(name, key.namespace),
            topology=caches.topologies.get,
            siblings=[other for other in caches.claims_by_workload[key.workload_uid] if other is not claim],
            other_checks={name: found.policy for name, found in others.items() if found},
            reuse_offer=lambda want: allocation.reuse.offer_to(key, want, clock.now()),
            is_being_left=lambda want: allocation.reuse.is_being_left(key, want, clock.now()),
            like_jobs=lambda: caches.like_jobs(workload) if workload else (),
            next_workload_waits=any(
                not (each.finished or each.admitted) for each in caches.related_workloads(key.workload_uid)
            ),
            related=[
                c for c in caches.related_claims(key.workload_uid) if c.spec.admission_check == key.check
            ],
        )

    def _unreadable(self, snapshot: Snapshot) -> bool:
        """What we cannot read has not gone, so nothing may be released or made again on its account."""
        caches, namespace, claim = self._caches, snapshot.key.namespace, snapshot.claim
        if claim is None:
            return snapshot.workload is not None and (
                (namespace, claim_name(snapshot.workload, snapshot.key.check)) in caches.claims.unreadable
            )
        broken = caches.workloads.unreadable.get((namespace, claim.spec.workload.name))
        return bool(broken and broken.uid == claim.spec.workload.uid)


class _ByName(Mapping[str, ResourceFlavor]):
    def __init__(self, flavors: Informer[ResourceFlavor]) -> None:
        self._flavors = flavors

    def __getitem__(self, name: str) -> ResourceFlavor:
        if flavor := self._flavors.get(name):
            return flavor
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (flavor.metadata.name for flavor in self._flavors.values())

    def __len__(self) -> int:
        return len(self._flavors.values())
