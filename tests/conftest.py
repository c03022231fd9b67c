"""Seeds hypothesis, and hands out simulated clusters."""

from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.simulation import Simulation

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def simulate():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Simulation(*arguments, **options))


@pytest.fixture
def sim(simulate):
    return simulate()
