"""Two replicas with the shipped Lease timings. Take-over times are reported, not asserted."""

import asyncio
import signal
import time

import pytest

from admission.controller.permissions import LEASE_NAME
from admission.kube import resources as r
from admission.sandbox.controller import NAMESPACE
from admission.sandbox.probes import answers_ok
from e2e.chaos.crowd import Crowd
from e2e.chaos.proxy import Hold
from e2e.chaos.replica import Replica
from e2e.support.jobs import job
from e2e.support.world import uids

pytestmark = pytest.mark.exhaustive


async def leads(world, replica):
    await world.until(lambda: world.metric("flexkeeper_leader", replica))


@pytest.fixture(scope="module")
async def second(sandbox, compute):
    async with Replica.open("second", sandbox, compute) as opened:
        opened.elects = True
        yield opened


@pytest.fixture
async def leader(world, replica):
    await replica.stop()
    await world.client.delete(r.LEASES, LEASE_NAME, NAMESPACE)
    replica.elects = True
    await replica.start()
    await leads(world, replica)
    return replica


@pytest.fixture
async def standby(world, leader, second):
    second.proxy.witness = world.auditor.witness
    second.proxy.start_recording()
    await second.start()
    yield second
    # The world's own controller cleans up.
    await second.stop()
    await leader.kill()
    leader.elects = False
    assert "crashed" not in second.log.read_text()


@pytest.mark.parametrize("end", ["kill", "stop"])
async def test_the_standby_carries_on_from_a_leader_that_ends(world, leader, standby, end, record_property):
    crowd = await Crowd.gather(world)
    made = len(world.gke.record.requests)
    assert standby.proxy.writes == []
    world.gke.restock()
    await world.until(lambda: len(world.gke.record.requests) > made)

    began = time.monotonic()
    await getattr(leader, end)()
    await leads(world, standby)
    record_property(f"take-over after a {end}", f"{time.monotonic() - began:.1f} s")

    await crowd.all_run()


async def test_a_leader_frozen_past_its_lease_wakes_to_write_nothing(world, leader, standby, record_property):
    crowd = await Crowd.gather(world)
    await leader.proxy.quiet(1.2)

    leader.signal(signal.SIGSTOP)
    began = time.monotonic()
    leader.proxy.start_recording()
    world.gke.release(1)
    await leads(world, standby)
    record_property("take-over after a freeze", f"{time.monotonic() - began:.1f} s")
    await world.phases(Ready=2)
    leader.signal(signal.SIGCONT)

    await crowd.all_run()
    await world.until(lambda: "lost the lease" in world.log())
    assert (leader.running, leader.proxy.writes) == (True, [])


async def test_the_control_plane_goes_away_and_no_replica_exits_and_no_job_stops(world, leader, second):
    api_server = world.sandbox.services.get("kube-apiserver") or pytest.skip("it is not the sandbox's")
    await world.queue()
    await world.submit(job("runs"))
    running = await world.running_pods(1)
    world.gke.stock_out()
    await world.submit(job("waits"))
    await world.in_googles_queue(1)
    second.sabotage = "import os; os.environ['KUBERNETES_SERVICE_HOST'] = '127.0.0.1'"  # As in a pod.

    try:
        async with api_server.down():
            starting = asyncio.create_task(second.start())
            await world.until(lambda: "lost the lease" in world.log())
            await world.until(lambda: "waiting for the API server" in second.log.read_text())
            for replica in (leader, second):
                await world.until(lambda replica=replica: answers_ok(f"{replica.url}/healthz"))
                assert not await answers_ok(f"{replica.url}/readyz")
        await starting
        assert (leader.running, second.running) == (True, True)
        await second.stop()
        world.gke.restock()

        assert uids(await world.running_pods(2)) > uids(running)
        assert len(world.gke.record.requests) == 2
    finally:
        second.sabotage = ""
        await second.kill()


HELD = {
    "grant": lambda call: call.kind == r.CAPACITY_CLAIMS.plural and "grantedAt" in str(call.body),
    "request": lambda call: (call.verb, call.kind) == ("create", r.PROVISIONING_REQUESTS.plural),
}


@pytest.mark.parametrize("held", HELD)
async def test_a_frozen_leaders_write_arrives_after_the_next_has_filled_the_quota(
    world, leader, standby, held
):
    await world.queue()
    await world.set_quota(0)
    world.gke.set_quota(1)
    world.gke.stock_out()
    await world.submit(job("modest"))
    await world.claim("modest", "Waiting")
    hold = leader.proxy.before = Hold(HELD[held])
    await world.set_quota(1)
    await world.until(lambda: hold.call)

    leader.signal(signal.SIGSTOP)
    # The next leader ranks this one first, so the two disagree on whose slot it is.
    await world.submit(job("urgent", labels=await world.add_priority(100)))
    await leads(world, standby)
    await world.in_googles_queue(1)
    hold.release()
    await world.until(lambda: hold.call.status)
    leader.signal(signal.SIGCONT)
    assert await asyncio.wait_for(leader.exited(), 30) == 1
    await standby.proxy.quiet(1.5)

    assert world.gke.record.overflows == []
    world.gke.restock()
    await world.running_pods(2)
    assert len(world.gke.record.requests) == 2


async def test_deleting_the_lease_makes_no_second_leader(world, leader, standby):
    crowd = await Crowd.gather(world)

    await world.client.delete(r.LEASES, LEASE_NAME, NAMESPACE)
    await crowd.all_run()

    await world.until(lambda: world.client.find(r.LEASES, LEASE_NAME, NAMESPACE))
    assert await world.metric("flexkeeper_leader", leader) == 1
    assert standby.proxy.writes == []
