"""Remembers a dispatched job's claim from the moment that its Workload is deleted until the next copy comes."""

from collections import deque
from datetime import datetime, timedelta

from admission import clock
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.workload import Workload
from admission.kube.informer import Informer

# Kueue waits an hour at most before it dispatches an evicted job again.
_KEPT_FOR = timedelta(hours=6)

_Key = tuple[str, str, str]


class Predecessors:
    def __init__(self, claims: Informer[CapacityClaim]) -> None:
        self._latest: dict[_Key, CapacityClaim] = {}
        self._deleted: deque[tuple[datetime, CapacityClaim]] = deque()
        claims.on_change(self._claim_changed)

    def of(self, workload: Workload, check: str) -> ClaimStatus | None:
        """Every copy has the name of the manager's Workload, which is the job's alone."""
        self._forget_old()
        metadata = workload.metadata
        claim = self._latest.get((metadata.namespace, metadata.name, check))
        return claim.status if claim and claim.spec.workload.uid != metadata.uid else None

    def _claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if new and new.spec.dispatched:
            self._latest[_key_of(new)] = new
        elif old and old.spec.dispatched:
            self._deleted.append((clock.now(), old))
            self._forget_old()

    def _forget_old(self) -> None:
        while self._deleted and self._deleted[0][0] + _KEPT_FOR <= clock.now():
            _, claim = self._deleted.popleft()
            latest = self._latest.get(_key_of(claim))
            if latest and latest.metadata.uid == claim.metadata.uid:
                del self._latest[_key_of(claim)]


def _key_of(claim: CapacityClaim) -> _Key:
    return claim.metadata.namespace, claim.spec.workload.name, claim.spec.admission_check
