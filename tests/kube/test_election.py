"""Leader election, with a clock for each replica that only the test moves."""

import asyncio

import pytest

from admission.kube.client import ApiError
from admission.kube.election import Elector, LeaseTiming
from admission.kube.resources import PODS
from tests.support.fake_server import item, status, until

TIMING = LeaseTiming(duration=15, renew_deadline=10, renew_every=0.002, poll_every=0.002)


class Replica(Elector):
    def __init__(self, client, identity, time=0, timing=TIMING):
        self.time = time
        super().__init__(client, "system", "lease", identity, timing, lambda: self.time)


async def after_more_tries(server):
    seen = len(server.calls)
    await until(lambda: len(server.calls) >= seen + 4)


@pytest.fixture
async def leader(client):
    replica = Replica(client, "leader")
    await replica.acquire()
    return replica


async def test_of_several_that_start_together_one_leads(server, client, background):
    replicas = [Replica(client, name) for name in "abc"]
    await asyncio.wait([background(each.acquire()) for each in replicas], return_when=asyncio.FIRST_COMPLETED)
    await after_more_tries(server)
    assert sum(each.leading for each in replicas) == 1


@pytest.mark.parametrize("deleted", [False, True], ids=["lease left", "lease deleted"])
async def test_a_standby_takes_over_after_a_full_duration_by_its_own_clock(
    server, client, leader, background, deleted
):
    standby = Replica(client, "standby", time=1_000_000)
    acquiring = background(standby.acquire())
    await after_more_tries(server)
    if deleted:
        server.lease = None
    standby.time += 14.9
    await after_more_tries(server)
    assert not standby.leading
    standby.time += 0.2
    await acquiring
    assert server.lease["spec"]["holderIdentity"] == "standby"


async def test_renewals_keep_the_lead_until_another_holds_the_lease(server, leader, background):
    holding = background(leader.hold())
    for _ in range(3):
        leader.time += 6
        await after_more_tries(server)
        assert leader.leading
    server.lease = {"metadata": {"resourceVersion": "999"}, "spec": {"holderIdentity": "usurper"}}
    await holding
    assert not leader.leading


async def test_a_released_lease_is_taken_at_once_and_only_its_holder_releases_it(server, client):
    first, second = (Replica(client, name, timing=LeaseTiming()) for name in "ab")
    await first.acquire()
    await second.release()
    assert server.lease["spec"]["holderIdentity"] == "a"
    await first.release()
    await asyncio.wait_for(second.acquire(), 20)
    assert (first.leading, server.lease["spec"]["leaseTransitions"]) == (False, 1)


async def test_a_leader_that_was_frozen_refuses_to_write(server, client, leader):
    guarded = client.fork()
    guarded.write_guard = leader.require
    await guarded.create(PODS, item("in-time", 1))
    leader.time += 10
    server.calls.clear()
    with pytest.raises(ApiError, match="does not hold the lease"):
        await guarded.create(PODS, item("too-late", 1))
    await leader.hold()
    assert server.calls == []


async def test_a_leader_that_cannot_renew_steps_down(server, leader, background):
    server.replies.extend(status(500) for _ in range(2000))
    holding = background(leader.hold())
    leader.time += 9
    await after_more_tries(server)
    assert leader.leading
    leader.time += 1
    await holding
    assert not leader.leading
