"""Who holds the slots.

Nothing here is stored: the ledger is derived from the grants on claims and the requests in the cluster.
Where both speak of one request, the request wins, as it knows its true cost and when it left the queue.
"""

import heapq
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime

from admission.quota.accelerators import ReportedTypes, is_resource

RequestId = tuple[str, str]
"""Namespace and name."""


@dataclass(frozen=True, slots=True)
class Holding:
    slots: int
    namespace: str
    accelerator: str
    ours: bool = True
    accepted: bool = False
    """Google has taken it, which shows that it fits the quota."""
    unanswered: bool = False
    """Google has yet to take or refuse it."""


class Ledger:
    def __init__(self) -> None:
        self.ours = 0
        self.others = 0
        self.accepted = 0
        self.unanswered = 0
        self.by_namespace: Counter[str] = Counter()
        self.by_accelerator: Counter[str] = Counter()
        self.changed_namespaces: set[str] = set()
        self.types = ReportedTypes()
        self.held: dict[RequestId, Holding] = {}
        """The requests that hold any slot."""
        self._granted: dict[RequestId, Holding] = {}
        self._observed: dict[RequestId, Holding] = {}
        self._cooldowns: list[tuple[datetime, int, Holding]] = []
        self._cooldowns_begun = 0

    @property
    def used(self) -> int:
        return self.ours + self.others

    @property
    def next_release(self) -> datetime | None:
        return self._cooldowns[0][0] if self._cooldowns else None

    @property
    def cooling(self) -> list[Holding]:
        return [holding for _, _, holding in self._cooldowns]

    def slots_in(self, request: RequestId) -> int:
        holding = self.held.get(request)
        return holding.slots if holding else 0

    def set_granted(self, request: RequestId, holding: Holding | None, cool_until: datetime) -> None:
        self._set(self._granted, request, holding, cool_until)

    def set_observed(self, request: RequestId, holding: Holding | None, cool_until: datetime) -> None:
        self._set(self._observed, request, holding, cool_until)

    def forgive(self, request: RequestId) -> None:
        """A granted request was never made, so it holds nothing and there is nothing to cool down."""
        if granted := self._granted.get(request):
            self._set(self._granted, request, replace(granted, slots=0), None)

    def cool(self, holding: Holding, until: datetime) -> None:
        holding = replace(holding, accepted=False, unanswered=False)
        self.count(holding)
        self._cooldowns_begun += 1
        heapq.heappush(self._cooldowns, (until, self._cooldowns_begun, holding))

    def release_cooled(self, now: datetime) -> None:
        while self._cooldowns and self._cooldowns[0][0] <= now:
            self.count(heapq.heappop(self._cooldowns)[2], -1)

    def count(self, holding: Holding, sign: int = 1) -> None:
        slots = sign * holding.slots
        if not slots:
            return
        if holding.ours:
            self.ours += slots
        else:
            self.others += slots
        self.accepted += slots * holding.accepted
        self.unanswered += slots * holding.unanswered
        for tally, name in (
            (self.by_namespace, holding.namespace),
            (self.by_accelerator, holding.accelerator),
        ):
            tally[name] += slots
            if not tally[name]:
                del tally[name]
        self.changed_namespaces.add(holding.namespace)

    def _set(
        self,
        book: dict[RequestId, Holding],
        request: RequestId,
        holding: Holding | None,
        cool_until: datetime | None,
    ) -> None:
        if holding:
            book[request] = holding
        else:
            book.pop(request, None)
        before, after = self.held.pop(request, None), self._merged(request)
        if before:
            self.count(before, -1)
        if after and after.slots:
            self.held[request] = after
            self.count(after)
        elif before and cool_until and not after:
            self.cool(before, cool_until)

    def _merged(self, request: RequestId) -> Holding | None:
        granted, observed = self._granted.get(request), self._observed.get(request)
        if granted is None:
            return observed
        name = granted.accelerator
        if observed and is_resource(name) and (observed.accelerator or observed.accepted):
            self.types.learn(granted.namespace, name, observed.accelerator)
            name = observed.accelerator or name
        # Caps were checked under the job's own name for the type, which GKE's may not match.
        holding, name = observed or granted, self.types.resolve(granted.namespace, name)
        return holding if holding.accelerator == name else replace(holding, accelerator=name)
