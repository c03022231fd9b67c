"""Hands out slots, one claim at a time.

It is told what the cluster shows and what claims ask for, and answers with offers. An offer counts as
used from the moment it is made until the claim has recorded it as a grant, or no longer wants it.

A job that is short of something, be it slots, room under a cap or a turn, takes it from those who must give way.
Failing that, nobody behind it is given any, for as long as it may gather.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from admission.api.quota import QuotaSpec, QuotaStatus, Refusal, Used
from admission.api.text import counted
from admission.api.times import after
from admission.quota import learning
from admission.quota.accelerators import awaits_report, without_selectors
from admission.quota.displacement import Displaceable, candidates_for, choose_victims, may_displace
from admission.quota.gathering import Gathering
from admission.quota.hardware import Chooser, HardwareAllocator, QuarantinedAssets
from admission.quota.ledger import Holding, Ledger, RequestId
from admission.quota.limits import (
    QUOTA,
    RENEWAL_TURN,
    Amounts,
    Extra,
    Limit,
    Scope,
    Shortage,
    amounts_of,
    setting_of,
)
from admission.quota.line import NO_END, Ask, ClaimKey, Line, Tier, Verdict

_RENEWALS_SHARE = 0.8
"""Once renewals hold this much of the limit, new jobs go ahead of further ones that still have time."""
_LAST_DAY = timedelta(days=1)
"""A job that is due within this has no time, and goes before new jobs whatever renewals hold."""


@dataclass(frozen=True, slots=True)
class Grants:
    """What one claim has recorded."""

    holdings: Mapping[str, Holding] = field(default_factory=dict)
    """By request name."""
    turns: frozenset[str] = frozenset()
    assets: frozenset[str] = frozenset()
    quarantines: tuple[QuarantinedAssets, ...] = ()
    extra: Extra = ()
    extra_awaited: Extra = ()
    """The part of `extra` that has yet to come, and that a displacement would free."""


_NO_GRANTS = Grants()


class Allocator:
    def __init__(
        self, quota: QuotaSpec, refusal: Refusal | None = None, choose: Chooser = lambda *_: {}
    ) -> None:
        self.hardware = HardwareAllocator(choose)
        self.quota = quota
        self.refusal = refusal
        self.ledger = Ledger()
        self.line = Line(lambda name: self.ledger.by_namespace[name])
        self.offers: dict[ClaimKey, Ask] = {}
        self._offered: dict[ClaimKey, list[Holding]] = {}
        self._promises: dict[ClaimKey, Ask] = {}
        """Those who have displaced others, and wait outside the line for what that frees."""
        self._vacating: dict[ClaimKey, list[RequestId]] = {}
        self._grants: dict[ClaimKey, Grants] = {}
        self._displaceable: dict[ClaimKey, Displaceable] = {}
        self._turns: defaultdict[str, set[ClaimKey]] = defaultdict(set)
        self._extra: Amounts = Counter()
        self._gathering = Gathering(self.ledger)
        self._told: list[ClaimKey] = []

    @property
    def effective_limit(self) -> int:
        return learning.effective_limit(self.quota, self.refusal)

    def status(self) -> QuotaStatus:
        return QuotaStatus(
            effective_limit=self.effective_limit,
            used=Used(ours=self.ledger.ours, others=self.ledger.others),
            waiting=len(self.line) + len(self._promises),
            refusal=self.refusal,
        )

    def configure(self, quota: QuotaSpec) -> None:
        self.quota = quota

    def record(self, key: ClaimKey, grants: Grants, now: datetime) -> None:
        """What a claim shows in the cluster. Empty grants for one that is gone."""
        old = self._grants.get(key, _NO_GRANTS)
        self.hardware.record(key, grants.assets, grants.quarantines)
        if grants == old:
            return
        if grants.holdings.keys() - old.holdings.keys():
            self.ask(key, None)
        turns = self._turns_of(key)
        self._grants.pop(key, None)
        if grants != _NO_GRANTS:
            self._grants[key] = grants
        self._count_turns(key, turns)
        self._count_extra(old.extra, grants.extra)
        for name in old.holdings.keys() | grants.holdings.keys():
            self.ledger.set_granted((key.namespace, name), grants.holdings.get(name), self._cooled(now))

    def take_back(self, key: ClaimKey, names: Iterable[str]) -> None:
        """Have a claim give up the slots of these requests, if there is no room for them."""
        if self.ledger.used > self.effective_limit:
            self._vacating.setdefault(key, []).extend((key.namespace, name) for name in names)

    def observe(self, request: RequestId, holding: Holding | None, now: datetime) -> None:
        """What a request shows in the cluster. None for one that is gone."""
        before = self.ledger.held.get(request)
        self.ledger.set_observed(request, holding, self._cooled(now))
        held = self.ledger.held.get(request)
        if before and held and held.accelerator != before.accelerator:
            self._enforce_cap(request, held.accelerator)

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
        if given := self.offers.get(key) or self._promises.get(key):
            if ask and ask.same_need(given):
                return
            self._promises.pop(key, None)
            self._set_offer(key, None)
        if ask is None:
            self._gathering.forget(key)
        self.line.put(key, ask)

    def expose(self, key: ClaimKey, displaceable: Displaceable | None) -> None:
        if displaceable:
            self._displaceable[key] = displaceable
        else:
            self._displaceable.pop(key, None)

    def is_displaced(self, key: ClaimKey) -> bool:
        granted = self._grants.get(key, _NO_GRANTS).holdings
        return any(name in granted for _, name in self._vacating.get(key, ()))

    def shortage_of(self, key: ClaimKey, ask: Ask, now: datetime) -> Shortage | None:
        """Name the narrowest limit that has too little room for an ask."""
        needs = self._needs(key, ask)
        limit = min(self._shortage(needs, now), default=None)
        if limit is None:
            return None
        size = self._size(limit, needs[limit]) or 0
        return Shortage(limit, setting_of(limit, self.quota), size, self._used(limit), needs[limit])

    def allocate(self, now: datetime) -> list[ClaimKey]:
        """Make every offer that can be made. Returns the claims that have something new to act on."""
        self.ledger.release_cooled(now)
        self._vacating = {
            key: requests for key, requests in self._vacating.items() if self._yet_to_vacate(key)
        }
        self.refusal = learning.after_acceptance(self.refusal, self.ledger.accepted, self.quota, now)
        self._told += self.hardware.allocate(now)
        if not (self.refusal and now < self.refusal.paused_until):
            self._keep_promises(now)
            while first := self._first_in_line(now):
                self.line.put(first[0], None)
                self._gathering.served(first[0])
                if first[0] not in self._promises:
                    self._set_offer(*first)
            self._gathering.end_passes()
        told, self._told = self._told, []
        return told

    def next_wake(self, now: datetime) -> datetime | None:
        times = [self.ledger.next_release, self.hardware.next_release, self._gathering.next_end]
        if due := self.line.next_due(now + _LAST_DAY):
            times.append(due - _LAST_DAY)
        if self.refusal:
            times += [self.refusal.paused_until, self.refusal.next_probe_at]
        return min((time for time in times if time and time > now), default=None)

    def _keep_promises(self, now: datetime) -> None:
        promises, self._promises = self._promises, {}
        for key, ask in promises.items():
            short = self._shortage(self._needs(key, ask), now)
            if not short:
                self._set_offer(key, ask)
            elif short - (self._coming() - self._promised()):
                self.line.put(key, ask)  # It will not come after all, as when the limit was lowered.
            else:
                self._promises[key] = ask

    def _first_in_line(self, now: datetime) -> tuple[ClaimKey, Ask] | None:
        while self.ledger.changed_namespaces:
            self.line.rerank(self.ledger.changed_namespaces.pop())
        self._gathering.begin_pass()
        return self.line.first(partial(self._judge, {}, now), partial(self._ahead_of_new_until, now))

    def _judge(self, awaited: dict[Limit, bool], now: datetime, key: ClaimKey, ask: Ask) -> Verdict:
        """`awaited` is what jobs further ahead are waiting for, and whether the first of them has trained."""
        needs = self._needs(key, ask)
        short = self._shortage(needs, now)
        lacking = (
            short | Counter({each: needs[each] for each in awaited if each in needs}) if awaited else short
        )
        # What a running job took past one that is due sooner, that one would take from it in turn.
        behind = ask.rank.tier is Tier.RUNNING and any(awaited.get(each) for each in needs)
        if not lacking or (not behind and self._displace_for(key, ask, needs, lacking, now)):
            return Verdict.SERVE
        scope = min(lacking).scope
        # It holds others up only under the narrowest limit that it lacks: more of a wider one is no use to it yet.
        for limit in short:
            if (
                limit.scope is scope
                and limit not in awaited
                and self._waits_for(key, limit, needs[limit], now)
            ):
                awaited[limit] = ask.rank.renewal
                if scope > Scope.NAMESPACE:
                    self.line.gather_for(key)
        if QUOTA in awaited and ask.rank.tier is Tier.NEW and not may_displace(ask.rank, self.quota):
            return Verdict.TIER_WAITS
        return (
            Verdict.NAMESPACE_WAITS
            if Limit(Scope.NAMESPACE, key.namespace) in lacking
            else Verdict.LANE_WAITS
        )

    def _waits_for(self, key: ClaimKey, limit: Limit, need: int, now: datetime) -> bool:
        size = self._size(limit, need)
        assert size is not None
        if limit.scope is Scope.EXTRA:
            return False  # Spares hold their part for days. Whoever passes can still be displaced.
        if need == 1:
            return True
        return self._gathering.may_gather(key, limit, size - need, self.quota.gather_seconds, now)

    def _displace_for(self, key: ClaimKey, ask: Ask, needs: Amounts, lacking: Amounts, now: datetime) -> bool:
        if not may_displace(ask.rank, self.quota):
            return False
        # By the rule that orders the line, so a new job that is let pass a renewal is not then displaced by it.
        ahead = ask.rank.due is not None and ask.rank.due <= self._ahead_of_new_until(now, ask.slots)
        candidates = [
            other
            for other in candidates_for(ask.rank, self._displaceable, self.quota, ahead_of_new=ahead)
            if other != key and other not in self._vacating
        ]
        if not candidates:
            return False
        short = lacking - (self._coming() - self._promised())
        # More than it needs is short only if a limit was lowered, which must cancel nothing.
        victims = [] if short - needs else choose_victims(short, candidates, self._held_by)
        for victim in victims:
            self._vacate(victim, self._displaceable[victim].requests)
        if victims:
            self._promises[key] = ask
        return bool(victims)

    def _enforce_cap(self, request: RequestId, accelerator: str) -> None:
        """GKE has named the type of a request that was granted without knowing it."""
        cap = self.quota.per_accelerator.of(accelerator)
        if cap is not None and self.ledger.by_accelerator[accelerator] > cap:
            namespace, name = request
            for key, grants in self._grants.items():
                if key.namespace == namespace and name in grants.holdings:
                    self._vacate(key, [name])

    def _vacate(self, key: ClaimKey, names: Iterable[str]) -> None:
        self._vacating[key] = [(key.namespace, name) for name in names]
        self._told.append(key)

    def _yet_to_vacate(self, key: ClaimKey) -> bool:
        # A request that costs no slot may still hold a turn.
        exposed = self._displaceable[key].requests if key in self._displaceable else ()
        return any(request in self.ledger.held or request[1] in exposed for request in self._vacating[key])

    def _ahead_of_new_until(self, now: datetime, slots: int = 1) -> datetime:
        """Find the latest time at which a running job that asks for these slots may be due, to go before new jobs."""
        share = max(1, int(self.effective_limit * _RENEWALS_SHARE))
        # Slots that are passing from one job to another count for the one that will have them.
        staying = (key for key in self._turns.get(RENEWAL_TURN, ()) if not self.is_displaced(key))
        held = sum(self._held_by(key)[QUOTA] for key in staying)
        held += sum(ask.slots for ask in self._promises.values() if RENEWAL_TURN in ask.turns)
        return NO_END if held + min(slots, share) <= share else now + _LAST_DAY

    def _shortage(self, needs: Amounts, now: datetime) -> Amounts:
        promised = self._promised() - self._coming() if self._promises else Counter()
        short: Amounts = Counter()
        for limit, need in needs.items():
            size = self._size(limit, need)
            if size is not None and (lack := self._used(limit) + promised[limit] + need - size) > 0:
                short[limit] = lack
        if QUOTA in short and self._may_probe(needs[QUOTA] + promised[QUOTA], now):
            del short[QUOTA]
        return short

    def _size(self, limit: Limit, need: int) -> int | None:
        match limit.scope:
            case Scope.QUOTA:
                return self.effective_limit
            case Scope.NAMESPACE:
                return self.quota.per_namespace.of(limit.name)
            case Scope.EXTRA:
                return self.quota.extra_accelerators.of(limit.name)
            case Scope.TURN:
                return self.quota.max_overlapping_renewals if limit.name == RENEWAL_TURN else 1
            case Scope.ACCELERATOR:
                caps = self.quota.per_accelerator
                if awaits_report(limit.name) and (caps.overrides or caps.default is not None):
                    # One job finds out the type for the rest.
                    return 0 if caps.overrides.get(without_selectors(limit.name)) == 0 else need
                return caps.of(limit.name)

    def _used(self, limit: Limit) -> int:
        match limit.scope:
            case Scope.QUOTA:
                return self.ledger.used
            case Scope.NAMESPACE:
                return self.ledger.by_namespace[limit.name]
            case Scope.EXTRA:
                return self._extra[limit]
            case Scope.TURN:
                return len(self._turns.get(limit.name, ()))
            case Scope.ACCELERATOR:
                return self.ledger.by_accelerator[limit.name]

    def _may_probe(self, slots: int, now: datetime) -> bool:
        """One job goes beyond what Google last allowed, and no other until it has answered."""
        if self.refusal is None or now < self.refusal.next_probe_at:
            return False
        return self.ledger.used + slots <= self.quota.usable and not (self.ledger.unanswered or self.offers)

    def _holdings_for(self, key: ClaimKey, ask: Ask) -> list[Holding]:
        resolve = partial(self.ledger.types.resolve, key.namespace)
        return [Holding(slots, key.namespace, resolve(name)) for name, slots in ask.by_accelerator]

    def _needs(self, key: ClaimKey, ask: Ask) -> Amounts:
        return amounts_of(self._holdings_for(key, ask), ask.turns, ask.extra)

    def _promised(self) -> Amounts:
        return sum((self._needs(key, ask) for key, ask in self._promises.items()), Counter())

    def _coming(self) -> Amounts:
        """What will be free shortly."""
        held = (self.ledger.held.get(request) for requests in self._vacating.values() for request in requests)
        displaced = list(filter(self.is_displaced, self._vacating))
        turns = (turn for key in displaced for turn in self._turns_of(key))
        extra = tuple(each for key in displaced for each in self._grants[key].extra_awaited)
        return amounts_of([*filter(None, held), *self.ledger.cooling], turns, extra)

    def _held_by(self, key: ClaimKey) -> Amounts:
        """Count what a claim would free if its waiting requests were cancelled."""
        grants = self._grants.get(key, _NO_GRANTS)
        held = (self.ledger.held.get((key.namespace, name)) for name in grants.holdings)
        holdings = [*filter(None, held), *self._offered.get(key, ())]
        return amounts_of(holdings, self._turns_of(key), grants.extra_awaited)

    def _turns_of(self, key: ClaimKey) -> frozenset[str]:
        granted, offer = self._grants.get(key, _NO_GRANTS).turns, self.offers.get(key)
        return granted | offer.turns if offer else granted

    def _count_turns(self, key: ClaimKey, before: frozenset[str]) -> None:
        turns = self._turns_of(key)
        for turn in turns - before:
            self._turns[turn].add(key)
        for turn in before - turns:
            self._turns[turn].remove(key)
            if not self._turns[turn]:
                del self._turns[turn]

    def _count_extra(self, before: Extra, after: Extra) -> None:
        if before != after:
            self._extra = self._extra + amounts_of((), extra=after) - amounts_of((), extra=before)

    def _set_offer(self, key: ClaimKey, ask: Ask | None) -> None:
        turns = self._turns_of(key)
        old = self.offers.pop(key, None)
        self._count_extra(old.extra if old else (), ask.extra if ask else ())
        for holding in self._offered.pop(key, ()):
            self.ledger.count(holding, -1)
        if ask:
            self.offers[key], self._offered[key] = ask, self._holdings_for(key, ask)
            for holding in self._offered[key]:
                self.ledger.count(holding)
            self._told.append(key)
        self._count_turns(key, turns)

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
            if not awaits_report(name)
        ),
    ]
    exceeded = [
        (limit, f"The job needs {counted(slots, 'resize-request slot')} at once, but {what} is {limit}.")
        for slots, limit, what in limits
        if limit is not None and slots > limit
    ]
    for name, extra in ask.extra:
        if (cap := quota.extra_accelerators.of(name)) is not None and extra > cap:
            needs = f"Fresh nodes and spares would take {extra} {name} beyond Kueue's quota"
            exceeded.append((cap, f"{needs}, but the cap on that (extraAccelerators) is {cap}."))
    return max(exceeded, default=None)
