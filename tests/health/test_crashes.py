"""What counts as a crash, which node it blames, and how much crashes may buy."""

from random import Random

import pytest

from tests.support.builders import at, iso
from tests.support.health import Watched, ended, node, pod, running

HOUR = 3600
SET = (None, "CrashLoop")
PEER = pod("b", running(0))


def deleted(seconds, grace=30):
    return {"deletionTimestamp": iso(at(seconds + grace)), "deletionGracePeriodSeconds": grace}


def firsts(job):
    return [crash.node for crash in job.status.crashes.recent] if job.status.crashes else []


SIDECAR = {
    "spec": {"initContainers": [{"name": "logs", "restartPolicy": "Always"}]},
    "initContainerStatuses": [{"name": "logs", "state": ended(0, 80, 143)}],
}
EXITS = {
    "a failure": ([pod("a", ended(0, 50)), PEER], ["a"]),
    "a success": ([pod("a", ended(0, 50, 0))], []),
    "restarted in place": ([pod("a", running(50), last=ended(0, 50))], ["a"]),
    "the peer two seconds later": ([pod("b", ended(0, 52)), pod("a", ended(0, 50))], ["a"]),
    "the peer at its collective's timeout": ([pod("b", ended(0, 650)), pod("a", ended(0, 50))], ["a"]),
    "the peer a second later": ([pod("b", ended(0, 51)), pod("a", ended(0, 50))], [None]),
    "two pods of one node": ([pod("a", ended(0, 51)), pod("a", ended(0, 50))], ["a"]),
    "killed by a probe": ([pod("a", ended(0, 50, 137)), PEER], [None]),
    "a later attempt": ([pod("b", ended(60, 90)), pod("a", ended(0, 50))], ["a", "b"]),
    "a later attempt within the second": ([pod("a", ended(50, 55)), pod("a", ended(0, 50))], ["a", "a"]),
    "deleted after it failed": ([pod("a", running(50), last=ended(0, 50), metadata=deleted(51))], ["a"]),
    "stopped, and then removed by its kubelet": ([pod("a", ended(0, 50), metadata=deleted(52, grace=0))], []),
    "stopped by its deletion": ([pod("a", ended(0, 50), metadata=deleted(45))], []),
    "stopped within the second": ([pod("a", ended(0, 50), metadata=deleted(50))], []),
    "evicted": ([pod("a", ended(0, 50), conditions=[{"type": "DisruptionTarget", "status": "True"}])], []),
    "past its deadline": ([pod("a", ended(0, 50), reason="DeadlineExceeded")], []),
    "on notice": (
        [pod("a", ended(0, 50), metadata={"annotations": {"flexkeeper.dev/handover-at": "x"}})],
        [],
    ),
    "its sidecar ends later": ([pod("a", ended(0, 50), **SIDECAR), pod("b", ended(0, 60))], ["a"]),
}


@pytest.mark.parametrize(("pods", "expected"), EXITS.values(), ids=EXITS)
def test_exits_are_grouped_into_crashes(pods, expected):
    job = Watched("a", "b")
    job.decide(700, *pods)

    assert firsts(job) == expected


@pytest.mark.parametrize(("earlier", "first"), [(3, "a"), (1, None)])
def test_an_exit_that_is_reported_late_corrects_the_crash(earlier, first):
    job = Watched("a", "b")
    job.decide(50, pod("b", ended(0, 50)))
    job.decide(51, pod("a", ended(0, 50 - earlier)))

    assert firsts(job) == [first]


class Crashing(Watched):
    """Its pods fail, vanish and start again, as a JobSet's do."""

    now = 0

    def crash(self, first=None, *, after=60, code=1, **exit_):
        """With no `first`, all fail together. Returns the issues whose deadline has passed."""
        began, failed = self.now, self.now + after
        names = [each.name for each in self.nodes]
        pods = [pod(name, ended(began, failed + (3 if first else 0))) for name in names if name != first]
        if first:
            pods.append(
                pod(first, ended(began, failed, code, **exit_), pod_set="main" if first in names else "head")
            )
        self.decide(failed + 3, *pods)
        self.now = failed + 10
        return {key for key, due in self.decide(self.now).items() if due <= self.now}

    def train(self, seconds):
        self.status.training_since = at(self.now)
        self.now += seconds
        self.decide(self.now)
        self.status.training_since = None


def blames(name):
    return {(name, "CrashesFirst")}


SEQUENCES = {
    "once": ("a", set()),
    "twice": ("aa", blames("a")),
    "twice around a tie": ("a-a", blames("a")),
    "by turns": ("aba", set()),
    "by turns, and on": ("abab", {SET}),
    "always together": ("----", {SET}),
    "one node after all": ("--bb", blames("b")),
    "one node while the set is awaited": ("----bb", {SET} | blames("b")),
    "on and on, and the job is not moved": ("aaaaaaaa", blames("a")),
    "on a node that flexkeeper did not get": ("hhhhhh", set()),
}


@pytest.mark.parametrize(("order", "expected"), SEQUENCES.values(), ids=SEQUENCES)
def test_what_a_run_of_crashes_leads_to(order, expected):
    job = Crashing(*"abc")

    assert [job.crash(None if first == "-" else first) for first in order][-1] == expected


def test_a_node_is_only_suspect_until_the_other_kubelets_have_had_their_say():
    job = Crashing("a", "b")
    job.crash("a")

    assert job.decide(100, pod("a", ended(80, 100)), pod("b", running(80))) == {("a", "CrashesFirst"): 105}
    assert job.decide(102, pod("b", ended(80, 100))) == job.decide(110) == {}


def test_running_out_of_memory_and_rare_crashes_buy_nothing():
    hungry, rare, daily = Crashing("a", "b"), Crashing("a", "b"), Crashing("a", "b")

    assert not any(hungry.crash("a", code=137, reason="OOMKilled") for _ in range(8))
    assert not any(rare.crash(after=2 * HOUR) for _ in range(8))
    assert not any(daily.crash("a", after=24 * HOUR) for _ in range(8))
    assert firsts(hungry) == ["a"] * 8


def test_one_node_then_one_set_then_nothing_until_it_has_trained():
    job = Crashing("a", "b")
    assert [job.crash("a") for _ in range(2)] == [set(), blames("a")]
    job.replace("a", "c")
    assert [job.crash("c") for _ in range(3)] == [set(), {SET}, {SET}]
    job.renew(job.now, "d", "e")
    assert not any(job.crash("d") for _ in range(20))
    assert job.status.crashes.own_bug

    job.train(5 * HOUR)
    job.now += 48 * HOUR  # Stopped.
    assert not any(job.crash("d") for _ in range(4))
    job.train(6 * HOUR)
    assert not job.status.crashes.own_bug
    assert [job.crash("e") for _ in range(2)] == [set(), blames("e")]


def test_two_sick_nodes_in_a_month_are_each_found():
    job = Crashing(*"abc")
    for sick in "ab":
        assert [job.crash(sick, after=14 * 24 * HOUR), job.crash(sick)] == [set(), blames(sick)]
        job.replace(sick, f"new-{sick}")


def test_crashes_that_a_signal_explains_use_up_nothing():
    job = Crashing(*"abc")
    job.crash("a")
    job.nodes[0] = node("a", conditions={"KernelDeadlock": ""})
    job.decide(job.now)
    assert [job.crash("a") for _ in range(5)][-1] == {("a", "UnhealthySignal")}
    job.replace("a", "d")

    assert [job.crash("b") for _ in range(2)] == [set(), blames("b")]


def test_a_distrusted_signal_explains_nothing():
    job = Crashing(*(node(name, conditions={"KernelDeadlock": ""}) for name in "abc"))

    assert blames("a") < [job.crash("a") for _ in range(2)][-1]


def test_a_jobs_only_node_is_replaced_once_after_three_crashes():
    job = Crashing("a")
    assert [job.crash("a") for _ in range(3)] == [set(), set(), blames("a")]
    job.renew(job.now, "b")

    assert not any(job.crash("b") for _ in range(10))
    assert job.status.crashes.own_bug


def attempts(random, job, first_of):
    """Crash forty times, with exits that are seen late, again and again, or never. Returns what was bought."""
    bought, lingering, serial = [], [], iter(range(1000))
    keeps_pods = random.random() < 0.5
    for _ in range(40):
        names = [each.name for each in job.nodes]
        began, first = job.now, first_of(names)
        if first is False:
            break
        failed = began + random.choice((1, 5, 200, 3000))
        exits = {
            name: failed + (0 if first in (name, None) else random.choice((2, 3, 600))) for name in names
        }
        told = {name: seconds + random.choice((0, 0, 1, 4)) for name, seconds in exits.items()}
        missed = random.random() < 0.15
        for now in sorted({*told.values(), max(told.values()) + 5}):
            pods = [
                pod(name, ended(began, exits[name]) if told[name] <= now else running(began))
                for name in names
            ]
            pods = lingering + ([] if missed else pods)
            issues = job.decide(now, *pods)
            before = job.status.crashes and job.status.crashes.deep_copy()
            job.decide(now, *random.sample(pods, len(pods)))
            assert job.status.crashes == before
        job.now = now + 1
        lingering = pods[-30:] if keeps_pods else []
        for name, _ in (key for key, due in issues.items() if due <= now):
            bought.append(name)
            job.replace(name, f"n{next(serial)}") if name else job.renew(
                now, *(f"n{next(serial)}" for _ in names)
            )
    assert len(job.status.crashes.recent) <= 16
    return bought


@pytest.mark.parametrize("seed", range(30))
def test_a_jobs_own_bug_buys_one_node_and_one_set_at_most(seed):
    random = Random(seed)
    job = Crashing(*"abcde"[: random.randint(2, 5)])
    first_of = random.choice(
        (min, random.choice, lambda _: None, lambda names: random.choice((*names, None)))
    )

    assert [name is None for name in attempts(random, job, first_of)] in (
        [True],
        [False, True],
        [True, False],
    )
    assert job.status.crashes.own_bug


@pytest.mark.parametrize("seed", range(30))
def test_a_sick_node_is_the_only_one_bought_again(seed):
    random = Random(seed)
    job = Crashing(*"abcde"[: random.randint(2, 5)])

    assert attempts(random, job, lambda names: "b" in names and "b") == ["b"]
