import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admission.forecast.estimate import Sample, Survival


def curve(finished=(), unfinished=()):
    return Survival([*map(Sample, finished), *(Sample(seconds, False) for seconds in unfinished)])


def test_the_curve_is_that_of_the_textbook_example():
    # Weeks of remission under 6-MP (Freireich et al., 1963).
    survival = curve([6, 6, 6, 7, 10, 13, 16, 22, 23], [6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35])

    shares = [round(float(survival.share_longer_than(weeks)), 3) for weeks in (5, 6, 7, 10, 13, 16, 22, 23)]

    assert shares == [1, 0.857, 0.807, 0.753, 0.69, 0.627, 0.538, 0.448]
    assert survival.estimate().median_seconds == 23


@pytest.mark.parametrize(
    ("finished", "unfinished", "median", "bound"),
    [
        (range(1, 11), [], 6, 10),
        (range(1, 101), [], 51, 91),
        (range(1, 11), [0] * 50, 6, 10),
        (range(1, 11), [500], 6, 10),
        (range(1, 11), [500] * 5, 8, None),
        (range(1, 11), [500] * 11, None, None),
        ([], [500] * 10, None, None),
    ],
)
def test_unfinished_waits_count_for_as_long_as_they_lasted(finished, unfinished, median, bound):
    estimate = curve(finished, unfinished).estimate()

    assert (estimate.median_seconds, estimate.upper_bound_seconds) == (median, bound)
    assert (estimate.waits, estimate.unfinished) == (len(finished) + len(unfinished), len(unfinished))


def test_nine_waits_are_too_few():
    assert curve(range(9)).estimate() is None


def test_the_bound_holds_nine_times_in_ten_though_half_of_the_waits_are_cancelled():
    chance = random.Random(1)
    held = 0
    for _ in range(500):
        pairs = [(chance.expovariate(1 / 3600), chance.expovariate(1 / 3600)) for _ in range(60)]
        estimate = Survival(Sample(min(pair), pair[0] <= pair[1]) for pair in pairs).estimate()
        held += chance.expovariate(1 / 3600) <= (estimate.upper_bound_seconds or float("inf"))

    assert 0.86 <= held / 500 <= 0.96


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.builds(Sample, st.integers(0, 50), st.booleans()), min_size=1, max_size=30))
def test_a_wait_is_never_completed_as_shorter_than_it_was_seen_to_be(samples):
    survival = Survival(samples)

    assert all(sample.seconds <= survival.likely_length(sample) <= 50 for sample in samples)
    assert survival.share_longer_than(-1) == Fraction(1)
