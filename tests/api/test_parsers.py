"""Fuzzes the parsers of text that other people write. Quantities and the watch stream are fuzzed beside their tests."""

from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.core import Node
from admission.api.groups import RESIZED_ANNOTATION, SIZE_ANNOTATION, GroupLease
from admission.api.names import MIN_RUN_SECONDS, SourceName
from admission.api.policy import PolicySpec
from admission.demand.errors import RejectedError
from admission.demand.settings import read_settings, run_duration
from admission.sources.failures import classify
from tests.support.builders import container, pod_set
from tests.support.simulation import Simulation

# Random text alone seldom gets past the first check, so most of these are nearly right.
numbers = st.one_of(
    st.integers(-1, 700_000).map(str),
    st.text("0123456789+-_.e \n\N{ARABIC-INDIC DIGIT THREE}\N{SUPERSCRIPT TWO}", max_size=20),
    st.just("9" * 5000),
)
sides = st.sampled_from(["1", "2", "4", "8", "9999"])
topologies = st.one_of(
    st.lists(sides, min_size=2, max_size=3).map("x".join), st.lists(sides | numbers, max_size=5).map("x".join)
)
times = st.one_of(
    st.datetimes().map(lambda when: when.isoformat()),
    st.tuples(st.datetimes(), st.sampled_from(["Z", "+23:59", "-23:59"])).map(
        lambda t: t[0].isoformat() + t[1]
    ),
    st.sampled_from(["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59Z"]),
)
values = st.one_of(st.text(), numbers, topologies, st.sampled_from(["true", "False ", names.OBTAINABILITY]))
parameters = st.sampled_from(
    [names.RUN_DURATION_PARAMETER, names.VALID_UNTIL_PARAMETER, names.STRATEGY_PARAMETER]
)
keys = st.one_of(
    (parameters | st.text()).map(lambda name: names.PARAMETER_PREFIX + name),
    st.sampled_from([value for name, value in vars(names).items() if name.endswith("_ANNOTATION")]),
    st.sampled_from([names.LEAD_TIME_ANNOTATION, names.RENEW_ANNOTATION]),
)


@given(topologies | st.text())
def test_a_topology_is_refused_or_spelt_exactly_as_it_was_given(text):
    if topology := Topology.parse(text):
        assert str(topology) == text
        assert len(topology.sides) in (2, 3)
        assert topology.chips >= 1


@given(st.lists(st.integers(1, 9999), min_size=2, max_size=3))
def test_every_well_spelt_topology_is_read(sides):
    assert Topology.parse("x".join(map(str, sides))).sides == tuple(sides)


@settings(max_examples=300)
@given(st.dictionaries(keys, values, max_size=3))
def test_annotations_give_settings_within_the_policy_or_a_printable_rejection(annotations):
    policy = PolicySpec()
    try:
        read = read_settings(annotations, policy)
    except RejectedError as error:
        message = str(error)
    else:
        assert MIN_RUN_SECONDS <= run_duration(read, None, policy) <= policy.run_duration.max_seconds
        assert (
            read.lead_time_seconds is None
            or 0 < read.lead_time_seconds <= policy.recycling.max_lead_time_seconds
        )
        return
    assert message.isprintable()
    assert len(message) < 5000


@pytest.mark.parametrize("source", SourceName)
@settings(max_examples=15)
@given(shape=topologies, size=numbers, others=st.dictionaries(keys, values, max_size=1))
def test_whatever_a_job_says_of_its_shape_it_gets_an_answer(source, shape, size, others):
    annotations = {
        names.SLICE_TOPOLOGY_ANNOTATION: shape,
        names.GROUP_TOPOLOGY_ANNOTATION: shape,
        **({names.GROUP_INSTANCES_ANNOTATION: size} if len(shape) % 2 else {}),
        **others,
    }
    tpus = pod_set(
        annotations=annotations,
        containers=[container(limits={names.TPU_RESOURCE: 4})],
        nodeSelector={names.TPU_LABEL: "tpu7x", names.TPU_TOPOLOGY_LABEL: shape},
    )
    groups = {"groups": ["projects/example/zones/us-east5-a/instanceGroupManagers/one"]}
    with Simulation(policy={"source": source, "instanceGroup": groups}) as sim:
        job = sim.submit("job", tpus)
        sim.run(5)
        assert job.status.message
        assert job.status.message.isprintable()


@given(times | st.text())
def test_a_time_on_a_node_is_ignored_or_safe_to_reckon_with(text):
    node = Node.read({"metadata": {"name": "node", "annotations": {names.TERMINATION_ANNOTATION: text}}})
    if node.ends_at:
        assert node.ends_at.tzinfo
        assert node.ends_at - timedelta(days=366) < node.ends_at + timedelta(days=366)


@given(numbers | st.text(), times | st.text())
def test_a_lease_that_was_edited_by_hand_is_unreadable_or_safe_to_reckon_with(size, resized_at):
    annotations = {SIZE_ANNOTATION: size, RESIZED_ANNOTATION: resized_at}
    try:
        lease = GroupLease.read({"metadata": {"name": "group", "annotations": annotations}})
    except ValueError:
        return
    assert lease.size is None or lease.size >= 0
    assert lease.resized_at is None or lease.resized_at.tzinfo


@given(
    st.sampled_from(["QuotaExceeded", "NodepoolSizeReached", "InternalError"]) | st.text(),
    st.lists(st.sampled_from(["affected nodepools:", "pool-a", ",", "Quota 'X' exceeded"]) | st.text()).map(
        " ".join
    ),
)
def test_any_failure_from_gke_is_classified_in_printable_words(reason, message):
    failure = classify(reason, message)
    assert failure.cause.isprintable()
    assert all(pool in message and pool.isascii() and len(pool) <= 63 for pool in failure.pools)
