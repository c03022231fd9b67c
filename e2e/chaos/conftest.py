"""Here `world` has a controller behind a proxy. Tests marked `exhaustive` run only with --all-faults."""

import pytest

from e2e.chaos.replica import Replica
from e2e.support.world import World


def pytest_addoption(parser):
    parser.addoption("--all-faults", action="store_true", help="Inject every fault, not just a sample.")
    parser.addoption("--fault-seed", type=int, default=0, help="Chooses the sample of faults.")
    parser.addoption(
        "--fault-spacing", type=int, default=3, help="Writes from one fault of a run to the next."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "exhaustive: runs only with --all-faults")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all-faults", default=False):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("exhaustive")])
        items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]


def pytest_terminal_summary(terminalreporter):
    for outcome in ("passed", "failed"):
        for report in terminalreporter.getreports(outcome):
            for name, value in report.user_properties if report.when == "call" else ():
                terminalreporter.write_line(f"{name}: {value}")


@pytest.fixture(scope="session")
async def _zygote(sandbox, compute):
    async with Replica.open("proxied", sandbox, compute) as opened:
        yield opened


@pytest.fixture(scope="module")
async def _alone(controller):
    """The rest of the suite shares a controller, which would do this one's work for it."""
    await controller.stop()
    yield
    await controller.start()


@pytest.fixture
async def replica(_zygote, _alone):
    _zygote.elects, _zygote.sabotage = False, ""
    await _zygote.start()
    yield _zygote
    await _zygote.kill()
    _zygote.proxy.heal()


@pytest.fixture
def proxy(replica):
    return replica.proxy


@pytest.fixture
async def world(sandbox, replica):
    async with World.open(sandbox, replica) as opened:
        replica.proxy.witness = opened.auditor.witness
        yield opened
        replica.proxy.heal()
    replica.proxy.witness = None
