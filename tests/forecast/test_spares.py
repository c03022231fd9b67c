from datetime import timedelta
from random import Random

import pytest

from admission.api.policy import PolicySpec
from admission.forecast.faults import FaultCount, faults_between
from admission.forecast.history import MAX_ACCELERATORS, History, Wait
from admission.forecast.spares import cheapest, spares_for
from admission.forecast.stored import StoredHistory
from admission.simulation.agenda import DAY, EPOCH, HOUR
from admission.simulation.pools import Pool
from admission.simulation.scenario import Scenario, Sickness, long_job
from admission.simulation.world import World
from tests.support.waits import status_after

NOW = EPOCH + timedelta(days=20)


def history(hours=(), pods=1, accelerator="gpu", faults=None):
    found = History(
        Wait(id=str(index), accelerator=accelerator, pods=pods, since=EPOCH, seconds=h * HOUR, finished=True)
        for index, h in enumerate(hours)
    )
    found.count({accelerator: faults} if faults else {})
    return found


@pytest.mark.parametrize(
    ("nodes", "known", "spares"),
    [
        pytest.param(8, history([400] * 50), 0, id="a small job, however long the waits"),
        pytest.param(16, history(), 0, id="16 nodes and no history"),
        pytest.param(64, history(), 2, id="64 nodes and no history"),
        pytest.param(1000, history(), 4, id="the cap"),
        pytest.param(64, history([0] * 200), 0, id="nodes come at once"),
        pytest.param(16, history([48] * 50), 1, id="16 nodes and long waits"),
        pytest.param(64, history([48] * 50), 3, id="64 nodes and long waits"),
        pytest.param(64, history([48] * 50, pods=16), 3, id="only larger requests are known"),
        pytest.param(64, history([48] * 50, accelerator="other"), 2, id="another accelerator"),
        pytest.param(64, history(faults=FaultCount(node_days=20_000)), 0, id="nothing fails"),
        pytest.param(64, history(faults=FaultCount(faults=400, node_days=20_000)), 4, id="much fails"),
    ],
)
def test_the_number_follows_the_size_the_waits_and_the_faults(nodes, known, spares):
    assert spares_for(nodes, "gpu", known, NOW, most=4) == spares


def test_a_wait_that_goes_on_counts_for_as_long_as_it_has_lasted():
    known = History(Wait(id=str(index), accelerator="gpu", pods=1, since=EPOCH) for index in range(20))
    assert [spares_for(64, "gpu", known, EPOCH + timedelta(days=days), 4) for days in (0, 2)] == [1, 3]


@pytest.mark.parametrize("seed", range(20))
def test_the_number_is_within_the_cap_and_grows_with_it(seed):
    random = Random(seed)
    nodes, rate = random.choice([1, 15, 64, 500, 10**6]), random.choice([0, 0.004, 0.1, 10**6])
    waits = [random.choice([0, 2**31, random.expovariate(1 / DAY)]) for _ in range(30)]
    chosen = [cheapest(nodes, rate, waits, most) for most in range(40)]
    assert chosen == sorted(chosen)
    assert all(count <= min(most, nodes // 16) for most, count in enumerate(chosen))


def test_old_faults_fade_and_the_accelerators_are_bounded():
    known = history(faults=FaultCount(faults=400, node_days=20_000))
    for _ in range(100):
        known.count({"gpu": FaultCount(faults=1, node_days=1000)})
    assert known.faults["gpu"].per_node_day == pytest.approx(0.001, rel=0.35)
    known.count({str(index): FaultCount(faults=1) for index in range(500)})
    assert len(known.faults) == MAX_ACCELERATORS


def test_a_history_that_was_stored_without_faults_is_read():
    stored = '{"savedAt":"2030-01-01T00:00:00Z","waits":[]}'
    assert StoredHistory.from_config_map({"data": {"history.json": stored}}).faults is None


def started(nodes, waits):
    world = World(Scenario(waits=lambda _: waits, fault_rate=0), "seed")
    timeline = world.submit(long_job(nodes, spare_nodes="auto"), "job")
    world.agenda.run(DAY)
    return world, timeline


def test_each_successor_is_sized_afresh():
    world, timeline = started(16, lambda at, nodes: 2 * DAY if at else 0)
    world.agenda.run(40 * DAY)
    sizes = [wait.nodes for wait in timeline.waits]
    assert (sizes[0], sizes[-1]) == (16, 17)


@pytest.mark.parametrize(
    ("fields", "pools", "most", "spares"),
    [
        ({}, [Pool()], 4, 2),
        ({}, [Pool()], 1, 1),
        ({}, [Pool()], 0, None),
        ({"slices": 4}, [Pool(f"slice-{index}", slice_hosts=16) for index in range(4)], 4, None),
    ],
    ids=["GPUs", "a lower cap", "a cap of none", "TPU slices"],
)
def test_the_gate_admits_auto_and_the_claim_records_the_number(fields, pools, most, spares):
    policy = PolicySpec.read({"repair": {"maxSpareNodes": most}})
    world = World(Scenario(policy, waits=lambda _: lambda at, nodes: 0, fault_rate=0, pools=pools), "seed")
    timeline = world.submit(long_job(64, spare_nodes="auto", **fields), "job")
    world.agenda.run(HOUR)
    (claim,) = world.cluster.claims["job"].values()
    assert timeline.started is not None
    assert (claim.status.capacity.terms.spare_nodes, len(world.machines.vms)) == (spares, 64 + (spares or 0))


@pytest.mark.parametrize("sickness", [None, *Sickness])
def test_a_fault_is_counted_once_with_the_time_trained(sickness):
    world, _ = started(4, lambda at, nodes: HOUR if at else 0)
    known = History()
    world.cluster.on_claim.append(lambda _, old, new: known.count(faults_between(old.status, new.status)))
    world.machines.fail(world.jobs["job"].job.pods.node_of(0), sickness)
    world.agenda.run(2 * DAY)
    (count,) = known.faults.values()
    (claim,) = world.cluster.claims["job"].values()
    assert claim.status.usage.running_seconds >= DAY - 60
    trained = 4 * claim.status.usage.running_seconds / DAY
    assert (count.faults, count.node_days) == (1, pytest.approx(trained, abs=0.1))


def test_a_node_that_the_author_gives_up_is_no_fault():
    assert faults_between(status_after(None), status_after("NodeGone")) == {"gpu": FaultCount(faults=1)}
    assert faults_between(status_after(None), status_after("ReplaceRequested")) == {}
