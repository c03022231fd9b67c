"""One sandbox and one controller for the whole suite, and a fresh `world` for each test."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from admission.sandbox.attach import refuse_rival
from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.compute import ComputeSimulator
from admission.sandbox.gke import GkeSettings
from admission.sandbox.regions import Regions, why_unavailable
from admission.sandbox.trouble.mailbox import open_mailbox
from e2e.support.regions import Race
from e2e.support.world import World


def pytest_addoption(parser):
    parser.addoption("--kubeconfig", help="Attach to this test cluster instead of starting one.")
    parser.addoption("--stand-ins", action="store_true", help="Even if kueue and jobset are on PATH.")


def pytest_terminal_summary(terminalreporter):
    reports = [report for group in terminalreporter.stats.values() for report in group]
    for description in {getattr(report, "ran_against", None) for report in reports} - {None}:
        terminalreporter.write_line(f"Ran against: {description}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    # On the report, since that is all that a parallel worker sends back.
    if sandbox := (getattr(item, "funcargs", None) or {}).get("sandbox"):
        report.ran_against = str(sandbox.description)
    fixtures = getattr(item, "funcargs", None) or {}
    if report.failed and (world := fixtures.get("world") or fixtures.get("race")):
        report.sections.append(("flexkeeper's log", world.log()[-6000:]))
    return report


def _options(request, tmp_path_factory):
    kubeconfig = request.config.getoption("--kubeconfig")
    return SandboxOptions(
        kubeconfig=kubeconfig and request.config.invocation_params.dir / kubeconfig,
        stand_ins=request.config.getoption("--stand-ins"),
        # GKE acts quickly, while nodes, bookings and backoffs last as long as a test wants them to.
        gke=GkeSettings(speed=1, pass_seconds=0.1, time_to_capacity_seconds=0.2, **_BRIEF),
        logs=tmp_path_factory.mktemp("logs"),
    )


@pytest.fixture(scope="session")
async def sandbox(request, tmp_path_factory):
    async with Sandbox.start(_options(request, tmp_path_factory)) as started:
        await refuse_rival(started.client)
        yield started


_BRIEF = {"cancel_delay_seconds": 0.2, "placement_grace_seconds": 1, "backoff_initial_seconds": 1}


@pytest.fixture(scope="session")
async def compute():
    async with ComputeSimulator.run(token="static-token") as simulator:
        yield simulator


@pytest.fixture(scope="session")
async def controller(sandbox, compute):
    token = sandbox.directory / "compute-token"
    token.write_text(compute.token)
    simulated = (
        f"--compute-endpoint={compute.endpoint}",
        f"--compute-token-file={token}",
        "--compute-poll-seconds=0.1",
    )
    # Without the Lease a restart takes no 15 s. Failover has tests of its own.
    async with sandbox.run_controller("--no-leader-elect", *simulated) as running:
        yield running


@pytest.fixture
async def world(sandbox, controller):
    async with World.open(sandbox, controller) as opened:
        yield opened


@pytest.fixture
async def answering(world):
    """Lets the commands of `flexkeeper sandbox` stage trouble."""
    async with open_mailbox(world.client, world.gke) as answer:
        task = asyncio.ensure_future(answer())
        yield
        task.cancel()
        await asyncio.wait([task])


@pytest.fixture(scope="module")
async def regions(request, tmp_path_factory):
    """A MultiKueue manager and two workers, and the workers' controllers."""
    options = _options(request, tmp_path_factory)
    if why := why_unavailable(options):
        pytest.skip(why)
    async with Regions.start(options) as started, AsyncExitStack() as stack:
        controllers = {
            name: await stack.enter_async_context(box.run_controller("--no-leader-elect"))
            for name, box in started.workers.items()
        }
        yield started, controllers


@pytest.fixture
async def race(regions):
    async with Race.open(*regions) as opened:
        yield opened
