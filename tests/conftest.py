"""Seeds hypothesis, marks the slow tests, and hands out simulated clusters."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.simulation import Simulation

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# These start a cluster or Prometheus, or play weeks of simulated time. A single test can carry the mark itself.
SLOW = [
    Path(__file__).parent / name
    for name in (
        "fleet/test_fleet.py",
        "sandbox/gke/test_on_a_cluster.py",
        "sandbox/gke/test_slices.py",
        "simulation/test_replay.py",
        "telemetry/test_alerts.py",
        "telemetry/test_panels.py",
    )
]


def pytest_itemcollected(item):
    if item.path in SLOW:
        item.add_marker("slow")


@pytest.fixture
def simulate():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Simulation(*arguments, **options))


@pytest.fixture
def sim(simulate):
    return simulate()
