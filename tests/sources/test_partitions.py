"""The choice of partitions for dynamic Slices."""

import random
from dataclasses import replace

import pytest

from admission.api import names
from admission.demand.node_filter import NodeFilter
from admission.sources.dynamic_slice.fleet import (
    BLOCK_LABEL,
    HOSTS,
    MODE_LABEL,
    Fleet,
    Health,
    hosts_of,
    id_label,
    state_label,
)
from admission.sources.dynamic_slice.partitions import Need, Want, assign, why_waiting
from tests.support.cubes import HOSTNAME, block


def want(*topologies, node_labels=(), **options):
    return Want(tuple(Need(topology, nodes=NodeFilter(node_labels)) for topology in topologies), **options)


def pinned(topology, *hosts):
    return Want((Need(topology, HOSTNAME, hosts),))


def relabel(nodes, prefix, labels):
    return [replace(n, labels=n.labels | labels) if n.name.startswith(prefix) else n for n in nodes]


def ids(granted):
    return {index: [each for chosen in plan for each in chosen] for index, plan in granted.items()}


@pytest.mark.parametrize(
    ("topology", "hosts"), [("2x2x1", 1), ("2x4x4", 8), ("4x4x4", 16), ("4x4x8", 32), ("16x24x24", 2304)]
)
def test_hosts(topology, hosts):
    assert hosts_of(topology) == hosts


@pytest.mark.parametrize(
    ("topology", "remedy"),
    [
        *((bad, "multiple of 4") for bad in ("", "4x4", "2x2x8", "4x4x6", "0x4x4", "04x4x4", "4x4x4\n")),
        ("4x4x" + "4" * 5000, "multiple of 4"),
        ("8x4x4", "rising order, 4x4x8"),
        ("24x24x24", "at most 9216"),
    ],
    ids=lambda value: value[:16],
)
def test_a_shape_that_cannot_form_is_explained_and_holds_nobody_up(topology, remedy):
    with pytest.raises(ValueError, match=remedy) as refusal:
        hosts_of(topology)
    fleet = Fleet.of(block("a", 1))
    assert why_waiting(fleet, want(topology)) == str(refusal.value)
    assert list(assign(fleet, [want(topology), want("4x4x4")], ())) == [1]


def test_nodes_of_nested_and_unknown_partitions():
    assert Fleet.of(block("a", 1)).nodes_of(["a0-2x2x2-1", "a0-2x2x1-2", "gone"]) == {"a0-02", "a0-03"}


@pytest.mark.parametrize(
    ("spoil", "health"),
    [
        (lambda node: [], Health.INCOMPLETE),
        (lambda node: relabel([node], "", {MODE_LABEL: "AUTO_CONNECT"}), Health.INCOMPLETE),
        (lambda node: relabel([node], "", {state_label("4x4x4"): "UNSET"}), Health.INCOMPLETE),
        (lambda node: relabel([node], "", {state_label("4x4x4"): "DEGRADED"}), Health.DEGRADED),
        (lambda node: relabel([node], "", {state_label("4x4x4"): "NOVEL"}), Health.UNHEALTHY),
        (lambda node: [replace(node, ready=False)], Health.UNHEALTHY),
        (lambda node: [replace(node, cordoned=True)], Health.UNHEALTHY),
    ],
)
def test_one_node_spoils_its_cube_but_not_the_other_half(spoil, health):
    first, *rest = block("a", 1)
    fleet = Fleet.of([*spoil(first), *rest])
    assert fleet.count_by_state()["4x4x4", health] == 1
    assert fleet.count_by_state()["4x4x4", Health.HEALTHY] == 0
    assert not assign(fleet, [want("4x4x4")], ())
    assert bool(assign(fleet, [want("4x4x4", allow_degraded=True)], ())) == (health is Health.DEGRADED)
    assert assign(fleet, [want("2x4x4")], ["a0-2x4x4-0"]) == {0: (("a0-2x4x4-1",),)}


def test_an_id_that_names_two_partitions_is_not_used():
    fleet = Fleet.of(relabel(block("a", 1), "a0-00", {id_label("2x2x1"): "a0-2x2x2-7"}))
    assert "a0-2x2x2-7" not in str(assign(fleet, [want("2x2x1")] * 16, ()))


@pytest.mark.parametrize(
    ("wanted", "taken", "expected"),
    [
        (want("4x4x8"), [], ["b0", "b1"]),
        (want("4x4x8"), ["b1-2x2x1-9"], ["a0", "a1"]),
        (want("4x4x12"), ["a2"], None),
        (want("4x4x8", "4x4x12"), [], ["b0", "b1", "a0", "a1", "a2"]),
        (want("4x4x8", "4x4x8", "4x4x8"), [], None),
        (want("2x2x1"), [], ["b0-2x2x1-0"]),
        (want("2x2x1"), ["a1-2x4x4-0", "a2-2x2x1-6"], ["a2-2x2x1-7"]),
        (want("2x2x4"), ["a1-2x4x4-0", "a2-2x2x1-6", "gone"], ["a2-2x2x4-0"]),
        (want("2x4x4", node_labels=((BLOCK_LABEL, "a"),)), [], ["a0-2x4x4-0"]),
        (pinned("2x2x2", "a1-04", "a1-05"), [], ["a1-2x2x2-2"]),
        (pinned("2x2x2", "a1-04", "a1-05"), ["a1"], None),
        (Want((Need("4x4x8", id_label("4x4x4"), ("a2", "a0")),)), [], ["a2", "a0"]),
        (Want((Need("4x4x4"), Need("4x4x4", HOSTNAME, ("b0-00",)))), [], ["b1", "b0"]),
        (want(), [], []),
    ],
)
def test_the_choice(wanted, taken, expected):
    assert ids(assign(Fleet.of(block("a", 3) + block("b", 2)), [wanted], taken)).get(0) == expected


def test_a_packing_that_the_tightest_block_would_miss():
    fleet = Fleet.of(block("a", 5) + block("b", 4))
    assert len(set(ids(assign(fleet, [want("4x4x12", "4x4x8", "4x4x8", "4x4x8")], ()))[0])) == 9


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        (want("4x4x12"), "needs 3 usable cubes in one block and reservation, and the largest has 2"),
        (want("4x4x8", "4x4x8"), "at once (2 of 4x4x8)"),
        (want("2x2x1", node_labels=(("zone", "x\n"),)), "pods select: zone=x ."),
        (pinned("2x2x2", "a0-01", "a0-02"), "lie in 2 2x2x2 partitions, and it takes 1"),
        (pinned("2x2x1", "gone"), "lie in 0"),
        (pinned("4x4x8", "a0-00", "a2-00"), "not all in one block and reservation"),
        (pinned("4x4x4", "b0-00"), "partition b0 is unhealthy"),
        (want("4x4x4", node_labels=((BLOCK_LABEL, "b"),)), "No 4x4x4 partition"),
    ],
)
def test_what_could_never_fit_is_explained_and_holds_nobody_up(wanted, reason):
    nodes = relabel(block("a", 3) + block("b", 1), "a2", {names.RESERVATION_LABEL: "other"})
    fleet = Fleet.of(relabel(nodes, "b0", {state_label("4x4x4"): "UNHEALTHY"}))
    assert reason in why_waiting(fleet, wanted)
    assert list(assign(fleet, [wanted, *[want("2x2x1")] * 64], ())) == list(range(1, 65))


def test_an_empty_cluster():
    assert "no nodes" in why_waiting(Fleet.of([]), want("2x2x1"))
    assert assign(Fleet.of([]), [want("2x2x1"), want("4x4x8")], ["gone"]) == {}


def test_a_waiting_job_holds_the_cubes_with_fewest_slices_and_leaves_the_rest():
    fleet, line = Fleet.of(block("a", 3)), [want("4x4x8"), want("2x4x4"), want("2x4x4")]
    assert why_waiting(fleet, line[0]) is None
    taken = ["a0-2x2x1-0", "a0-2x2x1-1", "a1-2x4x4-0"]
    assert ids(assign(fleet, line, taken)) == {1: ["a0-2x4x4-1"]}
    # A tie goes to the first cube.
    assert ids(assign(fleet, line, taken[1:])) == {1: ["a1-2x4x4-1"]}


def test_quarantine_is_not_waited_for():
    fleet, line = Fleet.of(block("a", 2)), [want("4x4x8"), want("4x4x4")]
    assert assign(fleet, line, ["a0-2x2x1-3"]) == {}
    assert ids(assign(fleet, line, (), avoid=["a0-2x2x1-3"])) == {1: ["a1"]}
    assert "largest has 1" in why_waiting(fleet, line[0], avoid=["a0-2x2x1-3"])


def test_a_job_does_not_wait_for_the_slice_that_it_keeps():
    fleet, taken = Fleet.of(block("a", 3)), ["a0", "a2-2x2x1-0", "a2-2x2x1-1"]
    assert assign(fleet, [want("4x4x4", kept=frozenset({"a0"})), want("2x2x1")], taken, avoid=["a1"]) == {}


def test_the_slice_with_least_choice_is_placed_first():
    in_a = Need("4x4x4", nodes=NodeFilter(((BLOCK_LABEL, "a"),)))
    fleet = Fleet.of(block("a", 1) + block("b", 1))
    assert ids(assign(fleet, [Want((Need("4x4x4"), in_a))], ())) == {0: ["b0", "a0"]}


def random_nodes(rng):
    nodes = [node for name in "abc"[: rng.randint(1, 3)] for node in block(name, rng.randint(2, 5))]
    for _ in range(rng.randint(0, 3)):
        state = {state_label(rng.choice(list(HOSTS))): rng.choice(["DEGRADED", "UNHEALTHY"])}
        nodes = relabel(nodes, rng.choice(nodes).name, state)
    return rng.sample(nodes, len(nodes) - rng.randint(0, 1))


def random_want(rng, nodes):
    shapes = [*HOSTS, "4x4x8", "4x4x12"]
    if rng.random() < 0.15:
        return pinned(rng.choice(list(HOSTS)), rng.choice(nodes).name)
    replicas = rng.choice([1, 1, 2, 3])
    topologies = rng.choices(shapes, k=replicas) if rng.random() < 0.3 else [rng.choice(shapes)] * replicas
    labels = ((BLOCK_LABEL, rng.choice("ab")),) if rng.random() < 0.2 else ()
    return want(*topologies, allow_degraded=rng.random() < 0.3, node_labels=labels)


@pytest.mark.parametrize("seed", range(30))
def test_every_slice_is_sound_and_no_node_is_ever_in_two(seed):
    rng = random.Random(seed)
    nodes = random_nodes(rng)
    fleet, shuffled = Fleet.of(nodes), Fleet.of(rng.sample(nodes, len(nodes)))

    # Judged from the labels, and not by the fleet.
    def members(partition_id):
        return [node for node in nodes if partition_id in (node.labels[id_label(size)] for size in HOSTS)]

    avoid = [rng.choice(nodes).labels[id_label(rng.choice(list(HOSTS)))]]
    in_use = {node.name for node in members(avoid[0])}
    line, running, served = [], [], 0
    for _ in range(60):
        line.append(random_want(rng, nodes))
        taken = [each for job in running for each in job]
        granted = assign(fleet, line, taken, avoid)
        assert granted == assign(shuffled, line, taken[::-1], avoid)
        for index, plan in granted.items():
            wanted = line[index]
            states = {"HEALTHY", "DEGRADED"} if wanted.allow_degraded else {"HEALTHY"}
            for need, chosen in zip(wanted.needs, plan, strict=True):
                hosts = [node for each in chosen for node in members(each)]
                named = {node.name for node in hosts}
                size = need.topology if need.topology in HOSTS else "4x4x4"
                assert len(hosts) == len(named) == hosts_of(need.topology)
                assert {node.labels[id_label(size)] for node in hosts} == set(chosen)
                assert {node.labels[state_label(size)] for node in hosts} <= states
                assert len({node.labels[BLOCK_LABEL] for node in hosts}) == 1
                assert all(set(need.nodes.labels) <= node.labels.items() for node in hosts)
                assert named >= set(need.pinned_values)
                assert not named & in_use
                in_use |= named
        served += len(granted)
        running += ids(granted).values()
        line = [wanted for index, wanted in enumerate(line) if index not in granted]
        for job in [job for job in running if rng.random() < 0.3]:
            running.remove(job)
            in_use -= {node.name for each in job for node in members(each)}
    assert served >= 10


@pytest.mark.parametrize("seed", range(30))
def test_every_feasible_job_is_served_though_small_jobs_never_stop_coming(seed):
    rng = random.Random(seed)
    nodes = random_nodes(rng)
    fleet = Fleet.of(nodes)
    small = [want("2x2x1")] * len(nodes)
    running = list(ids(assign(fleet, small, ())).values())
    line = [random_want(rng, nodes) for _ in range(12)]
    hopeless = [wanted for wanted in line if why_waiting(fleet, wanted)]
    assert len(hopeless) < len(line)
    for _ in range(600):
        running = [job for job in running if rng.random() > 0.25]
        granted = assign(fleet, line + small, [each for job in running for each in job])
        running += ids(granted).values()
        line = [wanted for index, wanted in enumerate(line) if index not in granted]
        if line == hopeless:
            break
    assert line == hopeless
