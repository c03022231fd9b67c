"""Feeding the allocator from claims, requests and decisions. The controller and the simulations share it."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from datetime import datetime
from functools import partial

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.phases import Reason
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.quota import QuotaSpec, ResizeRequestQuota
from admission.lifecycle.actions import Decision
from admission.lifecycle.extra import extra_granted
from admission.lifecycle.reuse.allocator import ReuseAllocator
from admission.lifecycle.turns import turns_held
from admission.quota.allocator import Allocator, Grants
from admission.quota.cost import holding_of, refused_at
from admission.quota.hardware import QuarantinedAssets
from admission.quota.ledger import Holding
from admission.quota.line import Assets, ClaimKey
from admission.quota.locks import Locks
from admission.sources.failures import classify
from admission.sources.protocol import Cluster
from admission.sources.registry import SOURCES

_QUOTA_REASONS = (Reason.RESIZE_QUOTA_EXCEEDED, Reason.CLOUD_QUOTA_EXCEEDED)


def key_of(claim: CapacityClaim) -> ClaimKey:
    return ClaimKey(claim.metadata.namespace, claim.spec.workload.uid, claim.spec.admission_check)


class AllocationState:
    def __init__(
        self,
        quota: ResizeRequestQuota | None,
        claims: Iterable[CapacityClaim],
        requests: Iterable[ProvisioningRequest],
        now: datetime,
        nodes: Iterable[Node] = (),
        cluster: Cluster | None = None,
    ) -> None:
        """Derive everything from a consistent view of the cluster, as on taking the lead."""
        last = quota.status if quota else None
        self.allocator = Allocator(
            quota.spec if quota else QuotaSpec(), last.refusal if last else None, partial(_choose, cluster)
        )
        self.locks = Locks()
        self.reuse = ReuseAllocator(cluster)
        self.last_quota_failure = last.refusal.at if last and last.refusal else None
        # Failed requests last, so that a refusal is measured against all that was accepted.
        for request in sorted(requests, key=lambda request: request.state is RequestState.FAILED):
            self.request_changed(None, request, now)
        for claim in claims:
            self.allocator.record(key_of(claim), _grants_of(claim), now)
            self.reuse.record(key_of(claim), claim, now)
            if (setback := claim.status.setback) and setback.reason in _QUOTA_REASONS:
                self._quota_failed(setback.at)
        for node in nodes:
            self.node_changed(None, node, now)
        if last:
            self.allocator.resume_from(last, now)

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None, now: datetime) -> None:
        if old and (new is None or key_of(new) != key_of(old)):
            self.allocator.record(key_of(old), Grants(), now)
            self.reuse.record(key_of(old), None, now)
        if new:
            key, grants = key_of(new), _grants_of(new)
            offered = self.allocator.offer_to(key)
            self.allocator.record(key, grants, now)
            self.reuse.record(key, new, now)
            if not offered:
                # A write of the last leader's can arrive after we have counted, as a Lease does not fence.
                known = {request.name for request in old.status.requests()} if old else set()
                self.allocator.take_back(key, grants.holdings.keys() - known)

    def request_changed(
        self, old: ProvisioningRequest | None, new: ProvisioningRequest | None, now: datetime
    ) -> None:
        allocator = self.allocator
        if old and (new is None or new.metadata.uid != old.metadata.uid):
            allocator.observe((old.metadata.namespace, old.metadata.name), None, now)
        if new is None:
            return
        allocator.observe((new.metadata.namespace, new.metadata.name), holding_of(new, allocator.quota), now)
        if at := refused_at(new):
            allocator.refused(at, now)
        failed = new.condition(RequestState.FAILED)
        if failed and classify(failed.reason, failed.message).reason in _QUOTA_REASONS:
            self._quota_failed(failed.last_transition_time or now)

    def node_changed(self, old: Node | None, new: Node | None, now: datetime) -> None:
        """GKE makes a resize request for the replacement of each node that it has chosen to recycle."""
        before, after = (_replacement_for(node) if node else None for node in (old, new))
        if (node := new or old) and before != after:
            self.allocator.observe(("", node.name), after, now)

    def quota_changed(
        self, quota: ResizeRequestQuota | None, requests: Iterable[ProvisioningRequest], now: datetime
    ) -> None:
        if quota is None:
            self.allocator.refusal = None  # Deleting the quota forgets what was learnt.
        self.allocator.configure(quota.spec if quota else QuotaSpec())
        for request in requests:
            if request.queued:
                self.request_changed(request, request, now)

    def decided(self, key: ClaimKey, decision: Decision) -> list[ClaimKey]:
        """Returns the other claims that this lets go on."""
        self.allocator.ask(key, decision.ask)
        self.allocator.expose(key, decision.displaceable)
        self.reuse.ask(key, decision.reuse_want)
        return self.locks.update(key, decision.lock)

    def allocate(self, now: datetime) -> list[ClaimKey]:
        """Make every offer that can be made. Returns the claims that have something new to act on."""
        return [*self.reuse.allocate(now), *self.allocator.allocate(now)]

    def next_wake(self, now: datetime) -> datetime | None:
        times = (self.allocator.next_wake(now), self.reuse.next_wake)
        return min((time for time in times if time and time > now), default=None)

    def _quota_failed(self, at: datetime) -> None:
        self.last_quota_failure = max(at, self.last_quota_failure or at)


def _grants_of(claim: CapacityClaim) -> Grants:
    holdings = {
        request.name: SOURCES[capacity.terms.source].holding(request, claim.metadata.namespace)
        for capacity in claim.status.capacities()
        for request in capacity.requests
        if request.name
    }
    assets = frozenset(asset for request in claim.status.requests() for asset in request.assets or ())
    quarantines = tuple(
        QuarantinedAssets(tuple(each.assets), each.until) for each in claim.status.quarantines
    )
    return Grants(holdings, turns_held(claim.status), assets, quarantines, *extra_granted(claim.status))


def _choose(
    cluster: Cluster | None, wants: Sequence[Hashable], taken: Collection[str], avoid: Sequence[str]
) -> dict[int, Assets]:
    chosen: dict[int, Assets] = {}
    for source in SOURCES.values():
        if cluster:
            chosen |= source.scheduler.choose(wants, taken, avoid, cluster.hardware)
    return chosen


def _replacement_for(node: Node) -> Holding | None:
    if names.LEAD_TIME_LABEL not in node.labels or names.RECYCLING_TAINT not in node.taints:
        return None
    return Holding(1, "", node.labels.get(names.GPU_LABEL, ""), ours=False)
