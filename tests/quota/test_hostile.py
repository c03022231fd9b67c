"""Seeded runs of the allocator alone, among tenants that ask for whatever hurts the others most."""

import random
from collections import Counter

import pytest

from admission.quota.allocator import Allocator, Grants
from admission.quota.displacement import Displaceable
from admission.quota.ledger import Holding
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import NO_END, OVERDUE, Ask, ClaimKey, Rank, Tier, Verdict
from tests.support.builders import A100, CHECK, H100, at, quota

STEP, GATHER = 60, 300
NEVER, DAY = 10**9, 86_400
SEEDS = range(25)


class Tenants:
    """Plays the claims and GKE: an offer is recorded at once, and its request comes after the job's wait."""

    def __init__(self, **spec):
        self.allocator = Allocator(quota(gatherSeconds=GATHER, cancelCooldownSeconds=STEP, **spec))
        self.second = self.made = 0
        self.waiting, self.holding, self.waits = {}, {}, {}
        self.served, self.displaced, self.protected = set(), [], set()
        self.granted_at, self.kept_for = {}, []

    def submit(self, namespace, slots=1, wait=STEP, accelerator=H100, priority=0, due=None):
        self.made += 1
        key = ClaimKey(namespace, str(self.made), CHECK)
        rank = Rank(priority, at(self.second), due=due, arrival=self.made)
        turns = frozenset([RENEWAL_TURN] if rank.tier is Tier.RUNNING else [])
        self.waits[key] = wait
        self._ask(key, Ask(rank, ((accelerator, slots),), turns))
        return key

    def delete(self, key):
        self._ask(key, None)
        self._release(key)

    def step(self):
        self.second += STEP
        for key, (_, name, comes) in list(self.holding.items()):
            if comes <= self.second:
                self.allocator.record(key, Grants({name: Holding(0, key.namespace, "")}), at(self.second))
                self._release(key)
                self.served.add(key)
        while told := self.allocator.allocate(at(self.second)):
            for key in told:
                if self.allocator.is_displaced(key):
                    self.displaced.append(ask := self.holding[key][0])
                    self.kept_for.append((key, self.second - self.granted_at[key]))
                    self.protected.add(key)
                    self._release(key)
                    self._ask(key, ask)
                else:
                    self._take(key)

    def held(self, by):
        total = Counter()
        for key, (ask, _, _) in self.holding.items():
            total[by(key, ask)] += ask.slots
        return total

    def _ask(self, key, ask):
        self.waiting.pop(key, None)
        self.waiting |= {key: ask} if ask else {}
        self.allocator.ask(key, ask)

    def _take(self, key):
        ask, name = self.waiting.pop(key), f"{key.workload_uid}-{self.second}"
        assert self.allocator.offer_to(key).same_need(ask)
        holding = Holding(ask.slots, key.namespace, ask.by_accelerator[0][0])
        self.allocator.record(key, Grants({name: holding}, ask.turns), at(self.second))
        self.allocator.expose(key, Displaceable(ask.rank, at(self.second), (name,), key in self.protected))
        self.granted_at[key] = self.second
        self.holding[key] = ask, name, self.second + self.waits[key]

    def _release(self, key):
        self.holding.pop(key, None)
        self.allocator.expose(key, None)
        self.allocator.record(key, Grants(), at(self.second))


def misbehave(tenants, chance, widest, waits):
    for namespace in ("flood", "wide", "renews", "churns"):
        if chance.random() < 0.3:
            due = chance.choice([OVERDUE, at(chance.randrange(10**6)), at(chance.randrange(10**6))])
            tenants.submit(
                namespace,
                slots=chance.randint(1, widest) if namespace != "flood" else 1,
                wait=chance.choice(waits),
                accelerator=chance.choice([H100, A100]),
                priority=chance.choice([0, 0, 9]),
                due=due if namespace == "renews" else None,
            )
    for key in [*tenants.waiting, *tenants.holding]:
        if key.namespace == "churns" and chance.random() < 0.2:
            tenants.delete(key)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_limit_is_passed_nothing_leaks_and_everyone_is_served_in_the_end(seed):
    chance = random.Random(seed)
    limit, namespace_cap, type_cap, turns = (
        chance.randint(*each) for each in ((4, 9), (4, 6), (4, 7), (1, 4))
    )
    tenants = Tenants(
        limit=limit,
        perNamespace={"default": namespace_cap},
        perAccelerator={"default": type_cap},
        maxOverlappingRenewals=turns,
        displacement={"minPriority": 9} if seed % 2 else None,
    )
    for step in range(1500):
        if step < 40:
            misbehave(tenants, chance, 4, [STEP, 3 * STEP, 3 * GATHER])
        elif not (tenants.waiting or tenants.holding):
            break
        tenants.step()
        assert tenants.held(lambda *_: None).total() <= tenants.allocator.ledger.used <= limit
        assert max(tenants.held(lambda key, _: key.namespace).values(), default=0) <= namespace_cap
        assert max(tenants.held(lambda _, ask: ask.by_accelerator[0][0]).values(), default=0) <= type_cap
        assert sum(bool(ask.turns) for ask, _, _ in tenants.holding.values()) <= turns
        assert tenants.allocator.status().waiting == len(tenants.waiting)
    tenants.step()
    assert (tenants.waiting, tenants.holding, tenants.allocator.ledger.used) == ({}, {}, 0)
    assert all(ask.rank.due != OVERDUE for ask in tenants.displaced)


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_waits_for_a_job_that_is_due_later(seed):
    chance = random.Random(seed)
    limit, turns = chance.randint(2, 8), chance.choice([None, 2, 4])
    tenants = Tenants(limit=limit, maxOverlappingRenewals=turns)
    for _ in range(15):
        for _ in range(chance.randrange(4)):
            due = at(chance.randrange(10**6)) if chance.random() < 0.7 else None
            tenants.submit(chance.choice("abc"), wait=NEVER, priority=chance.randrange(3), due=due)
        for _ in range(3):
            tenants.step()
        waiting = [ask.rank.due for ask in tenants.waiting.values() if ask.rank.due]
        holding = [
            ask.rank.due or NO_END
            for key, (ask, _, _) in tenants.holding.items()
            if key not in tenants.protected
        ]
        if waiting:
            new_may_stay = turns or min(waiting) > at(DAY)
            assert all(due <= min(waiting) or (due == NO_END and new_may_stay) for due in holding)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_new_job_is_displaced_as_soon_as_it_is_granted_and_no_running_job_twice(seed):
    chance = random.Random(seed)
    tenants = Tenants(limit=chance.randint(2, 10))
    waits = [STEP, 5 * STEP, 20 * STEP]
    for _ in range(20):
        tenants.submit("new", wait=chance.choice(waits[1:]))
    tenants.step()
    running = {
        tenants.submit(
            "old", slots=chance.randint(1, 2), wait=chance.choice(waits), due=at(chance.randrange(5 * DAY))
        )
        for _ in range(30)
    }
    tenants.step()
    assert tenants.displaced
    while tenants.waiting:
        tenants.step()
    assert all(seconds for key, seconds in tenants.kept_for if key not in running)
    assert all(
        times == 1 for key, times in Counter(key for key, _ in tenants.kept_for).items() if key in running
    )


def test_a_renewal_beyond_the_share_displaces_a_new_job_only_on_its_last_day():
    tenants = Tenants(limit=2)
    tenants.submit("a", wait=NEVER, due=at(3600))
    new = tenants.submit("new", wait=NEVER)
    late = tenants.submit("a", wait=NEVER, due=at(DAY + 10 * STEP))
    tenants.step()
    assert (new in tenants.holding, tenants.allocator.next_wake(at(STEP))) == (True, at(10 * STEP))
    for _ in range(10):
        tenants.step()
    assert (list(tenants.waiting), late in tenants.holding) == ([new], True)


@pytest.mark.parametrize("seed", SEEDS)
def test_capped_tenants_cannot_keep_an_honest_job_waiting(seed):
    chance = random.Random(seed)
    tenants = Tenants(limit=9, perNamespace={"default": 2})
    for _ in range(30):
        misbehave(tenants, chance, 2, [STEP, NEVER])
        honest = tenants.submit("honest")
        tenants.step()
        assert honest in tenants.holding


@pytest.mark.parametrize("seed", SEEDS)
def test_wide_jobs_behind_a_request_that_never_comes_idle_the_quota_only_once(seed):
    chance = random.Random(seed)
    tenants = Tenants(limit=10)
    tenants.submit("stuck", slots=3, wait=NEVER)
    tenants.step()
    idle, wide = 0, []
    for _ in range(40):
        wide.append(
            tenants.submit(chance.choice("abc"), slots=chance.randint(8, 10), priority=chance.randrange(9))
        )
        if chance.random() < 0.5:
            tenants.delete(wide.pop(0))
        for _ in range(7):
            tenants.submit("honest")
        tenants.step()
        idle += STEP * (tenants.allocator.ledger.used < 10)
    assert idle <= 2 * GATHER


@pytest.mark.parametrize("seed", SEEDS)
def test_endless_early_renewals_do_not_starve_new_jobs(seed):
    chance = random.Random(seed)
    tenants = Tenants(limit=chance.randint(2, 10))
    new = []
    for step in range(40):
        for _ in range(6):
            tenants.submit(
                chance.choice("abc"), wait=chance.randint(1, 3) * STEP, due=at(tenants.second + 3 * DAY)
            )
        new += [tenants.submit("honest") for _ in range(5 * (step == 10))]
        tenants.step()
    assert tenants.served >= set(new)


def test_a_tenant_who_makes_up_accelerators_adds_a_bounded_amount_of_work():
    tenants = Tenants(perNamespace={"default": 1})
    for number in range(500):
        tenants.submit("inventive", accelerator=f"type-{number}", wait=NEVER)
    tenants.step()
    honest, judged = tenants.submit("honest"), []
    tenants.allocator.line.first(lambda key, _: judged.append(key) or Verdict.NAMESPACE_WAITS, lambda: NO_END)
    assert honest in judged
    assert len(judged) == 33


def test_jobs_that_pass_a_wide_one_do_not_start_its_gathering_afresh():
    tenants = Tenants(limit=5)
    tenants.submit("stuck", wait=NEVER)
    tenants.step()
    tenants.submit("wide", slots=5)
    small = tenants.submit("honest")
    for _ in range(GATHER // STEP + 2):
        tenants.submit("important", priority=1)
        tenants.step()
    assert small not in tenants.waiting


def test_each_wide_job_that_is_served_leaves_the_next_its_whole_time():
    tenants = Tenants(limit=2)
    wide = [tenants.submit("wide", slots=2, wait=GATHER - STEP) for _ in range(4)]
    small = tenants.submit("wide")
    while small in tenants.waiting:
        tenants.step()
    assert tenants.served == set(wide)


def test_a_lowered_limit_does_not_have_one_job_cancel_many():
    tenants = Tenants(limit=5)
    for day in range(5):
        tenants.submit("a", wait=NEVER, due=at(10**5 * (day + 1)))
    tenants.step()
    tenants.allocator.configure(quota(limit=2))
    tenants.submit("b", due=at(3600))
    tenants.step()
    assert tenants.displaced == []
