"""A fault at each write that a clean run was seen to make. Every run must end as the clean one did."""

import asyncio
import random
import signal
from contextlib import suppress

import pytest

from admission.kube import resources as r
from e2e.chaos.lifecycles import LIFECYCLES
from e2e.chaos.proxy import Cut

FAULTS = ("crash before", "crash after", "lost reply of")
# Longer than the pause between two writes of the quota's status.
QUIET_SECONDS = 1.2


class Traps:
    """One sort of fault, which strikes once at each of some writes."""

    def __init__(self, replica, fault, points):
        self._replica, self._crashes = replica, fault.startswith("crash")
        self._unsprung = set(points)
        self._all_sprung = asyncio.Event()
        self._restart = None
        self._dying = False
        setattr(replica.proxy, "before" if fault == "crash before" else "after", self._spring)

    async def _spring(self, call):
        if call.point not in self._unsprung or self._dying:
            return
        self._unsprung.remove(call.point)
        if self._crashes:
            self._dying = True
            self._replica.signal(signal.SIGKILL)
            self._restart = asyncio.create_task(self._start_again(self._restart))
        if not self._unsprung:
            self._all_sprung.set()
        raise Cut

    async def _start_again(self, last_restart):
        if last_restart:
            await last_restart
        # A dead process's slow write can spring a trap while the next is not yet there to be signalled.
        await self._replica.kill()
        self._dying = False
        await self._replica.start()

    async def disarm(self):
        """Returns the writes that never came. The last ones of a run may still be on their way."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._all_sprung.wait(), QUIET_SECONDS)
        self._replica.proxy.heal()
        if self._restart:
            await self._restart
        return self._unsprung


def is_of_the_quota(point):
    return point.kind.startswith(r.RESIZE_REQUEST_QUOTAS.plural)


async def stage(lifecycle, proxy, *, with_quota):
    """The quota's status lags by up to a second, so it is waited for only where its writes matter."""
    await lifecycle.stage()
    if with_quota:
        await lifecycle.world.quota_shows(ours=lifecycle.slots_when_staged)
    await proxy.quiet(1 if with_quota else 0.05)
    proxy.start_recording()


async def clean_run(lifecycle, replica):
    """Returns its writes and its outcome. A new process that finds that outcome must have nothing to write."""
    proxy, world = replica.proxy, lifecycle.world
    await lifecycle.set_up()
    await stage(lifecycle, proxy, with_quota=True)
    await lifecycle.play()
    await world.quota_shows(ours=0)
    await proxy.quiet(QUIET_SECONDS)
    points, outcome = [write.point for write in proxy.writes if write.succeeded], await lifecycle.outcome()
    assert not outcome["harm"]
    assert all(count == 1 for _, count in outcome["events"])
    async with world.auditor.at_rest():
        await replica.kill()
        await replica.start()
        await proxy.quiet(0.5)
    assert await lifecycle.outcome() == outcome
    await lifecycle.clear()
    return points, outcome


async def ends_as(expected, lifecycle):
    async def same():
        return await lifecycle.outcome() == expected

    try:
        await lifecycle.world.until(same, seconds=20)
    except TimeoutError:
        assert await lifecycle.outcome() == expected


async def faulty_run(lifecycle, replica, fault, points, expected):
    """Returns those of the points that this run did not have."""
    with_quota = any(map(is_of_the_quota, points))
    await stage(lifecycle, replica.proxy, with_quota=with_quota)
    traps = Traps(replica, fault, points)
    try:
        await lifecycle.play()
        missed = await traps.disarm()
        await ends_as(expected, lifecycle)
        if with_quota:
            await lifecycle.world.quota_shows(ours=0, waiting=0)
        await lifecycle.clear()
    except Exception as error:
        writes = "\n".join(f"  {write.point}: {write.status}" for write in replica.proxy.writes)
        error.add_note(f"With {fault} {', '.join(map(str, points))}. The writes and their answers:\n{writes}")
        raise
    return missed


def spread(points, spacing):
    """Shares the points out among runs, so that the faults of one run are so many writes apart."""
    of_the_job = [point for point in points if not is_of_the_quota(point)]
    runs = [of_the_job[first::spacing] for first in range(spacing)]
    # These come at their own pace and slow a run down, so one run has them all.
    runs[-1] += filter(is_of_the_quota, points)
    return list(filter(None, runs))


@pytest.mark.parametrize("name", ["admit", "renew", "instance-group"])
async def test_a_sample_of_faults_changes_no_outcome(world, replica, compute, name, request):
    lifecycle = LIFECYCLES[name](world, compute)
    points, expected = await clean_run(lifecycle, replica)
    chance = random.Random(f"{request.config.getoption('--fault-seed', default=0)}/{name}")
    points = sorted(point for point in points if not is_of_the_quota(point))

    for fault in (chance.choice(FAULTS[:2]), FAULTS[2]):
        assert len(await faulty_run(lifecycle, replica, fault, chance.sample(points, 3), expected)) < 3


@pytest.mark.exhaustive
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("name", LIFECYCLES)
async def test_no_fault_at_any_write_changes_the_outcome(
    world, replica, compute, name, request, record_property
):
    lifecycle = LIFECYCLES[name](world, compute)
    points, expected = await clean_run(lifecycle, replica)
    missed = []

    for fault in FAULTS:
        for chosen in spread(points, request.config.getoption("--fault-spacing")):
            absent = await faulty_run(lifecycle, replica, fault, chosen, expected)
            # An earlier fault may have cost the run that write, as it does an Event.
            if 0 < len(absent) < len(chosen):
                absent = await faulty_run(lifecycle, replica, fault, absent, expected)
            missed += [f"{fault} {point}" for point in absent]

    planned = len(points) * len(FAULTS)
    struck = f"{len(points)} writes, {planned - len(missed)} of {planned} faults struck"
    record_property(name, struck + "".join(f"; no {each}" for each in missed))
    # Timing gives one run a write that another lacks, but only now and then.
    assert len(missed) < planned / 3, missed
