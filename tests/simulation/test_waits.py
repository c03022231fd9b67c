import pytest

from admission.simulation.agenda import DAY, HOUR
from admission.simulation.waits import Row, Trace, generated


@pytest.mark.parametrize(("nodes", "over_an_hour", "over_a_day"), [(1, 0.25, 0.03), (16, 0.45, 0.11)])
def test_the_generator_has_the_tails_of_the_spot_traces(nodes, over_an_hour, over_a_day):
    wait = generated("seed")
    waits = [wait(at, nodes) for at in range(0, 5000 * DAY, 7 * HOUR)]
    assert sum(each > HOUR for each in waits) / len(waits) == pytest.approx(over_an_hour, rel=0.15)
    assert sum(each > DAY for each in waits) / len(waits) == pytest.approx(over_a_day, rel=0.3)


def test_a_trace_is_played_in_order_and_entered_again_at_a_random_offset():
    wait = Trace(Row(1000 + 10 * index, index) for index in reversed(range(10)))("seed")
    passes = [[wait(at, 1) for at in range(start, start + 100, 10)] for start in range(0, 2000, 100)]
    assert all(each == [(each[0] + index) % 10 for index in range(10)] for each in passes)
    assert len({each[0] for each in passes}) > 5


def test_rows_of_one_offset_are_all_used():
    wait = Trace([Row(0, 1), Row(0, 2)])("seed")
    assert {wait(at, 1) for at in range(50)} == {1, 2}


def test_a_request_waits_as_those_of_the_nearest_size_did():
    wait = Trace([Row(0, 5, nodes=1), Row(60, 500, nodes=32)])("seed")
    assert {(wait(at, 2), wait(at, 16)) for at in range(0, 600, 7)} == {(5, 500)}
