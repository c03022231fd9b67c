"""Hands each set of nodes that a job has left to one waiting job of the same namespace.

A job releases its nodes as it would without reuse, and nothing holds them. They are on offer for the minutes that
the autoscaler takes to remove them, so an offer adds no idle time. A set is offered once, and only by the leader that
saw it released: a restart can cost a job the offer, but cannot make it twice.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from admission.api.base import find_condition
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.conditions import ConditionType
from admission.lifecycle.reuse.fit import Demand, Offer, Want, choose, is_empty, will_be_empty
from admission.lifecycle.reuse.sets import ReusableSet, has_given_up, has_reusable_nodes, sets_of
from admission.quota.line import ClaimKey
from admission.sources.protocol import Cluster
from admission.sources.queued_nodes import nodes_of

# Time for the job's pods to stop, and then for the autoscaler to remove the nodes.
_OFFERED_FOR = timedelta(minutes=30)
# Kueue reserves quota for a preemptor only once its victim has given that up.
_PREEMPTORS_TIME = timedelta(seconds=5)


class ReuseAllocator:
    def __init__(self, cluster: Cluster | None) -> None:
        self._cluster = cluster
        self._holders: defaultdict[str, dict[ClaimKey, CapacityClaim]] = defaultdict(dict)
        """By namespace, as are the next two."""
        self._left: dict[str, list[ReusableSet]] = {}
        self._waiting: defaultdict[str, dict[Demand, dict[int, dict[ClaimKey, Want]]]] = defaultdict(dict)
        """Then by demand, and by the seconds that the nodes must last."""
        self._wants: dict[ClaimKey, Want] = {}
        self._offers: dict[ClaimKey, list[ReusableSet]] = {}
        self._stale = False
        self.next_wake: datetime | None = None

    def invalidate(self) -> bool:
        """A node, a pod or a Workload has changed. Returns whether that can matter."""
        self._stale = bool(self._left)
        return self._stale

    def record(self, key: ClaimKey, claim: CapacityClaim | None, now: datetime) -> None:
        """What a claim shows in the cluster. None for one that is gone."""
        holders = self._holders.get(key.namespace)
        before = holders.pop(key, None) if holders else None
        if claim and has_reusable_nodes(claim.status):
            self._holders[key.namespace][key] = claim
            if key.namespace in self._left:
                self._left[key.namespace] = _unlisted(self._left[key.namespace], [claim])
        elif before and (claim is None or _has_let_go(before.status, claim.status)):
            left = sets_of(before, claim.status if claim else None, now)
            self._left.setdefault(key.namespace, []).extend(
                _unlisted(left, self._holders[key.namespace].values())
            )
            self._stale = True

    def ask(self, key: ClaimKey, want: Want | None) -> None:
        old = self._wants.get(key)
        if old == want:
            return
        if old:
            by_seconds = self._waiting[key.namespace][old.demand]
            del self._wants[key], by_seconds[old.seconds][key]
            if not by_seconds[old.seconds]:
                del by_seconds[old.seconds]
            if not by_seconds:
                del self._waiting[key.namespace][old.demand]
        if want:
            by_seconds = self._waiting[key.namespace].setdefault(want.demand, {})
            self._wants[key] = by_seconds.setdefault(want.seconds, {})[key] = want
            self.invalidate()
        else:
            self._offers.pop(key, None)

    def offer_to(self, key: ClaimKey, want: Want, now: datetime) -> Offer | None:
        """The job or the nodes may have changed since the offer was made, so they are matched again."""
        sets = self._offers.get(key)
        return choose(want, sets, is_empty, self._cluster, now) if sets and self._cluster else None

    def is_being_left(self, key: ClaimKey, want: Want, now: datetime) -> bool:
        """Whether nodes that suit the job are free, or will be once another job's pods have stopped."""
        sets = self._given_up(self._left.get(key.namespace, ()))
        for other, claim in self._holders.get(key.namespace, {}).items():
            if other != key and self._has_given_up(other.workload_uid, claim.status.reservation):
                sets += sets_of(claim)
        return bool(sets and self._cluster and choose(want, sets, will_be_empty, self._cluster, now))

    def allocate(self, now: datetime) -> list[ClaimKey]:
        """Make every offer that can be made. Returns the claims that have one."""
        if not (self._stale or (self.next_wake and self.next_wake <= now)):
            return []
        self._stale, self.next_wake, told = False, None, []
        for namespace, sets in list(self._left.items()):
            sets[:] = [each for each in sets if self._is_still_there(each, now)]
            ready = [each for each in self._given_up(sets) if not self._awaits_preemptor(each, now)]
            while ready and (first := self._first_served(namespace, ready, now)):
                key, offer = first
                self._offers[key] = [share.of for share in offer]
                for each in self._offers[key]:
                    sets.remove(each)
                    ready.remove(each)
                told.append(key)
            if not sets:
                del self._left[namespace]
        return told

    def _first_served(
        self, namespace: str, sets: list[ReusableSet], now: datetime
    ) -> tuple[ClaimKey, Offer] | None:
        def offer_for(want: Want) -> Offer | None:
            return choose(want, sets, is_empty, self._cluster, now) if self._cluster else None

        suited: list[tuple[ClaimKey, Want]] = []
        for by_seconds in self._waiting.get(namespace, {}).values():
            # Nodes that last for one job last for every shorter one, so few durations need be tried.
            groups = [by_seconds[seconds] for seconds in sorted(by_seconds)]
            fitting = bisect_left(groups, True, key=lambda wants: not offer_for(next(iter(wants.values()))))
            suited += [each for wants in groups[:fitting] for each in wants.items()]
        for key, want in sorted(suited, key=lambda each: (each[1].rank.order, each[0])):
            if not self.offer_to(key, want, now) and (offer := offer_for(want)):
                return key, offer
        return None

    def _is_still_there(self, found: ReusableSet, now: datetime) -> bool:
        if not (self._cluster and found.left_at and now < found.left_at + _OFFERED_FOR):
            return False
        return any(nodes_of(request, self._cluster) for request in found.requests)

    def _has_given_up(self, workload_uid: str, reservation: str | None) -> bool:
        return self._cluster is not None and has_given_up(self._cluster.workload(workload_uid), reservation)

    def _given_up(self, sets: Iterable[ReusableSet]) -> list[ReusableSet]:
        return [each for each in sets if self._has_given_up(each.workload_uid, each.reservation)]

    def _awaits_preemptor(self, found: ReusableSet, now: datetime) -> bool:
        workload = self._cluster and self._cluster.workload(found.workload_uid)
        if not (workload and found.left_at and workload.spec.active) or workload.finished:
            return False
        if workload.reserved and not workload.holds_quota:
            return True  # Kueue frees the quota of some kinds only once their pods are gone.
        quota = find_condition(workload.status.conditions, "QuotaReserved", None)
        freed_at = quota.last_transition_time if quota else None
        if now < (until := max(found.left_at, freed_at or found.left_at) + _PREEMPTORS_TIME):
            self.next_wake = min(until, self.next_wake or until)
        return now < until


def _has_let_go(before: ClaimStatus, status: ClaimStatus) -> bool:
    """A job that is stopped at its own limit is rejected. Any other rejection may be the nodes' fault."""
    return status.reservation != before.reservation or status.condition(ConditionType.REVOKED) is not None


def _unlisted(sets: list[ReusableSet], claims: Iterable[CapacityClaim]) -> list[ReusableSet]:
    """An elastic job's next claim, or one that was deleted and made again, lists the same nodes."""
    listed = {request.node_label for claim in claims for request in claim.status.requests()}
    return [each for each in sets if listed.isdisjoint(each.labels)]
