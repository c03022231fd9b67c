"""The order of the line, against examples and against a naive reference."""

import math
from collections import Counter
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from admission.quota.allocator import Allocator, Grants
from admission.quota.ledger import Holding
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import Ask, ClaimKey, Rank
from benchmarks.line import drain
from tests.support.builders import A100, CHECK, H100, START, at, quota


def key(name, namespace="a"):
    return ClaimKey(namespace, name, CHECK)


def ask(age=0, priority=0, renewal=False, accelerator=H100):
    return Ask(Rank(priority, at(-age), due=at(3600) if renewal else None), ((accelerator, 1),))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(("busy", ask(renewal=True)), ("idle", ask(99, priority=9)), id="renewal, then priority"),
        pytest.param(("busy", ask(priority=1)), ("idle", ask(99)), id="priority, then fewest slots"),
        pytest.param(("idle", ask()), ("busy", ask(99)), id="fewest slots, then age"),
        pytest.param(("idle", ask(2)), ("idle", ask(1)), id="age"),
        pytest.param(("idle", ask(2, accelerator=A100)), ("idle", ask(1)), id="age across accelerators"),
        pytest.param(("idle", ask()), ("idle", ask(99, priority=-1)), id="negative priority"),
    ],
)
def test_who_gets_the_last_slot(first, second):
    allocator = Allocator(quota(limit=2))
    allocator.observe(("busy", "held"), Holding(1, "busy", H100), START)
    allocator.ask(key("a-second", second[0]), second[1])
    allocator.ask(key("z-first", first[0]), first[1])
    assert allocator.allocate(START) == [key("z-first", first[0])]


def test_namespaces_take_turns_within_one_allocation():
    allocator = Allocator(quota(limit=4))
    for number in range(4):
        allocator.ask(key(f"old-{number}", "a"), ask(100 - number))
        allocator.ask(key(f"new-{number}", "b"), ask(10 - number))
    assert [each.workload_uid for each in allocator.allocate(START)] == ["old-0", "new-0", "old-1", "new-1"]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({}, None),
        ({"limit": 2}, ("limit", 2, 2, 1)),
        ({"limit": 2, "perNamespace": {"default": 2}}, ("perNamespace.default", 2, 2, 1)),
        ({"perNamespace": {"default": 9, "overrides": {"a": 1}}}, ("perNamespace.overrides.a", 1, 2, 1)),
        ({"perAccelerator": {"overrides": {H100: 2}}}, (f"perAccelerator.overrides.{H100}", 2, 2, 1)),
        ({"maxOverlappingRenewals": 1}, ("maxOverlappingRenewals", 1, 1, 1)),
        ({"extraAccelerators": {"default": 20}}, ("extraAccelerators.default", 20, 16, 8)),
    ],
)
def test_the_setting_that_holds_an_ask_is_named_with_its_value(spec, expected):
    allocator, turns = Allocator(quota(**spec)), frozenset([RENEWAL_TURN])
    allocator.record(key("holder"), Grants({"r": Holding(2, "a", H100)}, turns, extra=((H100, 16),)), START)
    wanted = Ask(Rank(0, START, due=at(60)), ((H100, 1),), turns, extra=((H100, 8),))
    shortage = allocator.shortage_of(key("waiter"), wanted, START)
    assert (shortage and shortage[1:]) == expected


def naive_offers(waiting, holding, limit, namespace_cap, accelerator_cap):
    """Sort everyone afresh for each grant. Moves those who get a slot from `waiting` to `holding`."""
    offers = []
    while len(holding) < limit:
        namespaces = Counter(who.namespace for who in holding)
        accelerators = Counter(what.by_accelerator for what in holding.values())
        order = sorted(
            (not what.rank.renewal, -what.rank.priority, namespaces[who.namespace], what.rank.since, who)
            for who, what in waiting.items()
            if namespaces[who.namespace] < namespace_cap
            and accelerators[what.by_accelerator] < accelerator_cap
        )
        if not order:
            break
        offers.append(order[0][-1])
        holding[offers[-1]] = waiting.pop(offers[-1])
    return offers


keys = st.builds(key, st.sampled_from("123456"), st.sampled_from("abc"))
asks = st.builds(ask, st.integers(0, 5), st.integers(0, 2), st.booleans(), st.sampled_from([H100, A100]))
rounds = st.lists(st.lists(st.tuples(keys, st.none() | asks), min_size=1, max_size=12), max_size=6)


@given(rounds, st.integers(1, 6), st.integers(1, 5), st.integers(1, 5))
def test_the_line_agrees_with_sorting_everyone_each_time(rounds, limit, namespace_cap, accelerator_cap):
    caps = {"perNamespace": {"default": namespace_cap}, "perAccelerator": {"default": accelerator_cap}}
    allocator = Allocator(quota(limit=limit, **caps))
    waiting, holding = {}, {}
    for changes in rounds:
        for who, what in changes:
            if holding.pop(who, None):
                allocator.ask(who, None)
            waiting.pop(who, None)
            waiting |= {who: what} if what else {}
            allocator.ask(who, what)
        assert allocator.allocate(START) == naive_offers(
            waiting, holding, limit, namespace_cap, accelerator_cap
        )
        assert allocator.status().waiting == len(waiting)


def comparisons_per_grant(waiting, namespaces):
    compared = 0

    class Counted(datetime):
        __hash__ = datetime.__hash__

        def __eq__(self, other):  # Tuples test each field for equality before they order by it.
            nonlocal compared
            compared += 1
            return super().__eq__(other)

    allocator = Allocator(quota(limit=0))
    for number in range(waiting):
        since = Counted.fromtimestamp(number, START.tzinfo)
        allocator.ask(key(str(number), f"team-{number % namespaces}"), Ask(Rank(0, since), ((H100, 1),)))
    allocator.allocate(START)
    allocator.configure(quota(limit=1))
    compared, grants = 0, 32
    for _ in range(grants):
        (who,) = allocator.allocate(START)
        for slots in (1, 0):
            allocator.record(who, Grants({who.workload_uid: Holding(slots, who.namespace, H100)}), START)
    return compared / grants


@pytest.mark.parametrize("jobs_per_namespace", [4096, 4, 1])
def test_a_grant_takes_logarithmically_many_comparisons(jobs_per_namespace):
    short, long = (comparisons_per_grant(n, math.ceil(n / jobs_per_namespace)) for n in (64, 4096))
    assert short > 0
    # The line is 64 times as long, and its logarithm twice.
    assert long <= 3 * short


def test_slots_stay_busy_and_waiting_jobs_are_not_written_to():
    result = drain(jobs=100, limit=10)
    assert (result.served, result.requests, result.peak_slots) == (100, 100, 10)
    assert result.busy_share >= 0.99
    assert result.writes_to_waiting == 0
