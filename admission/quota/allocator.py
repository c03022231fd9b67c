"""Hands out slots, one claim at a time.

It is told what the cluster shows and what claims ask for, and answers with offers. An offer counts as
used from the moment it is made until the claim has recorded it as a grant, or no longer wants it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from admission.api.quota import QuotaSpec, QuotaStatus, Refusal, Used
from admission.api.text import counted
from admission.api.times import after
from admission.quota import learning
from admission.quota.hardware import Chooser, HardwareAllocator, QuarantinedAssets
from admission.quota.ledger import Holding, Ledger, RequestId
from admission.quota.line import Ask, ClaimKey, Line

RENEWAL_TURN = "renewal"


@dataclass(frozen=True, slots=True)
class Grants:
    """What one claim has recorded."""

    holdings: Mapping[str, Holding] = field(default_factory=dict)
    """By request name."""
    turns: frozenset[str] = frozenset()
    assets: frozenset[str] = frozenset()
    quarantines: tuple[QuarantinedAssets, ...] = ()


@dataclass(frozen=True, slots=True)
class Displaceable:
    """A claim that would lose nothing but its place in Google's queue."""

    priority: int
    granted_at: datetime


class Allocator:
    def __init__(
        self, quota: QuotaSpec, refusal: Refusal | None = None, choose: Chooser = lambda *_: {}
    ) -> None:
        self.hardware = HardwareAllocator(choose)
        self.quota = quota
        self.refusal = refusal
        self.ledger = Ledger()
        self.line = Line(
            lambda name: self.ledger.by_namespace[name], lambda name: self.quota.per_namespace.of(name)
        )
        self.offers: dict[ClaimKey, Ask] = {}
        self._vacating: set[RequestId] = set()
        self._grants: dict[ClaimKey, Grants] = {}
        self._displaceable: dict[ClaimKey, Displaceable] = {}
        self._turns: Counter[str] = Counter()

    @property
    def effective_limit(self) -> int:
        return learning.effective_limit(self.quota, self.refusal)

    def status(self) -> QuotaStatus:
        return QuotaStatus(
            effective_limit=self.effective_limit,
            used=Used(ours=self.ledger.ours, others=self.ledger.others),
            waiting=len(self.line),
            refusal=self.refusal,
        )

    def configure(self, quota: QuotaSpec) -> None:
        self.quota = quota
        self.line.rerank_all()

    def record(self, key: ClaimKey, grants: Grants, now: datetime) -> None:
        """What a claim shows in the cluster. Empty grants for one that is gone."""
        old = self._grants.pop(key, Grants())
        if grants.holdings or grants.turns:
            self._grants[key] = grants
        if grants.holdings.keys() - old.holdings.keys():
            self.ask(key, None)
        for name in old.holdings.keys() | grants.holdings.keys():
            self.ledger.set_granted((key.namespace, name), grants.holdings.get(name), self._cooled(now))
        self.hardware.record(key, grants.assets, grants.quarantines)
        self._turns += Counter(grants.turns)
        self._turns -= Counter(old.turns)

    def take_back(self, requests: Iterable[RequestId]) -> None:
        """Have their claims give up these slots, if there is no room for them."""
        if self.ledger.used > self.effective_limit:
            self._vacating.update(requests)

    def observe(self, request: RequestId, holding: Holding | None, now: datetime) -> None:
        """What a request shows in the cluster. None for one that is gone."""
        self.ledger.set_observed(request, holding, self._cooled(now))

    def refused(self, at: datetime, now: datetime) -> None:
        self.refusal = learning.after_refusal(self.refusal, at, self.ledger.accepted, self.quota, now)

    def resume_from(self, last: QuotaStatus, now: datetime) -> None:
        """Slots that the last leader counted and we cannot find may be cancels that GKE has yet to make."""
        missing = last.used.ours + last.used.others - self.ledger.used
        if missing > 0:
            self.ledger.cool(Holding(missing, "", ""), self._cooled(now))

    def offer_to(self, key: ClaimKey) -> Ask | None:
        return self.offers.get(key) or self.hardware.offers.get(key)

    def ask(self, key: ClaimKey, ask: Ask | None) -> None:
        self.hardware.ask(key, ask if ask and ask.want else None)
        ask = None if ask and ask.want else ask
        if offer := self.offers.get(key):
            if ask and ask.same_need(offer):
                return
            self._count_offer(key, self.offers.pop(key), -1)
        self.line.put(key, ask)

    def expose(self, key: ClaimKey, displaceable: Displaceable | None) -> None:
        if displaceable:
            self._displaceable[key] = displaceable
        else:
            self._displaceable.pop(key, None)

    def is_displaced(self, key: ClaimKey) -> bool:
        return not self._vacating.isdisjoint(self._requests_of(key))

    def allocate(self, now: datetime) -> list[ClaimKey]:
        """Make every offer that can be made. Returns the claims that have something new to act on."""
        self.ledger.release_cooled(now)
        self._vacating = set(filter(self._slots_in, self._vacating))
        self.refusal = learning.after_acceptance(self.refusal, self.ledger.accepted, self.quota, now)
        told = self.hardware.allocate(now)
        if self.refusal and now < self.refusal.paused_until:
            return told
        while first := self._first_in_line():
            key, ask = first
            if not self._fits(ask, now):
                # Nobody passes, or a job that needs many slots would never see them free together.
                self.line.gather_for(key)
                return told + self._displace_for(ask)
            self.line.put(key, None)
            self.offers[key] = ask
            self._count_offer(key, ask, 1)
            told.append(key)
        return told

    def next_wake(self, now: datetime) -> datetime | None:
        times = [self.ledger.next_release, self.hardware.next_release]
        if self.refusal:
            times += [self.refusal.paused_until, self.refusal.next_probe_at]
        return min((time for time in times if time and time > now), default=None)

    def _first_in_line(self) -> tuple[ClaimKey, Ask] | None:
        while self.ledger.changed_namespaces:
            self.line.rerank(self.ledger.changed_namespaces.pop())
        awaited: set[str] = set()
        for key, ask in self.line.front():
            if any(self._turns[turn] >= self._turn_limit(turn) for turn in ask.turns):
                continue
            full = {
                name for name, slots in ask.by_accelerator if name in awaited or self._over_cap(name, slots)
            }
            if not full:
                return key, ask
            awaited |= full
            self.line.gather_for(key)
        return None

    def _turn_limit(self, turn: str) -> int:
        return self.quota.max_overlapping_renewals if turn == RENEWAL_TURN else 1

    def _over_cap(self, accelerator: str, slots: int) -> bool:
        cap = self.quota.per_accelerator.of(accelerator)
        return cap is not None and self.ledger.by_accelerator[accelerator] + slots > cap

    def _fits(self, ask: Ask, now: datetime) -> bool:
        total = self.ledger.used + ask.slots
        if total <= self.effective_limit or not ask.slots:
            return True
        if total > self.quota.usable or self.refusal is None or now < self.refusal.next_probe_at:
            return False
        # A probe: one job, and no other until Google has answered.
        return not (self.ledger.unanswered or self.offers)

    def _displace_for(self, ask: Ask) -> list[ClaimKey]:
        rule = self.quota.displacement
        if rule is None or ask.rank.priority < rule.min_priority:
            return []
        coming = self.ledger.cooling + sum(map(self._slots_in, self._vacating))
        short = self.ledger.used + ask.slots - self.effective_limit - coming
        candidates = sorted(
            (claim.granted_at, key)
            for key, claim in self._displaceable.items()
            if claim.priority < ask.rank.priority and not self.is_displaced(key) and self._slots_of(key)
        )
        victims: list[ClaimKey] = []
        while short > 0 and candidates:
            victims.append(candidates.pop()[1])
            short -= self._slots_of(victims[-1])
        if short > 0:
            return []  # They would lose their places, and the urgent job would still wait.
        self._vacating.update(request for key in victims for request in self._requests_of(key))
        return victims

    def _requests_of(self, key: ClaimKey) -> list[RequestId]:
        return [(key.namespace, name) for name in self._grants.get(key, Grants()).holdings]

    def _slots_of(self, key: ClaimKey) -> int:
        return sum(map(self._slots_in, self._requests_of(key)))

    def _slots_in(self, request: RequestId) -> int:
        holding = self.ledger.holding(request)
        return holding.slots if holding else 0

    def _count_offer(self, key: ClaimKey, ask: Ask, sign: int) -> None:
        for accelerator, slots in ask.by_accelerator:
            self.ledger.count(Holding(slots, key.namespace, accelerator), sign)
        if sign > 0:
            self._turns += Counter(ask.turns)
        else:
            self._turns -= Counter(ask.turns)

    def _cooled(self, now: datetime) -> datetime:
        return after(now, self.quota.cancel_cooldown_seconds)


def limit_exceeded(ask: Ask, namespace: str, quota: QuotaSpec) -> tuple[int, str] | None:
    """The largest limit that an ask exceeds all by itself, and a sentence that says so."""
    limits = [
        (ask.slots, quota.usable, "the limit less headroom"),
        (ask.slots, quota.per_namespace.of(namespace), f"the cap for namespace {namespace}"),
        *(
            (slots, quota.per_accelerator.of(name), f"the cap for {name}")
            for name, slots in ask.by_accelerator
        ),
    ]
    exceeded = [
        (limit, f"The job needs {counted(slots, 'resize-request slot')} at once, but {what} is {limit}.")
        for slots, limit, what in limits
        if limit is not None and slots > limit
    ]
    return max(exceeded, default=None)
