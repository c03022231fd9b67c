"""The work queue, in simulated time."""

import asyncio
from itertools import pairwise

import pytest
from structlog.testing import capture_logs

from admission.kube.workqueue import WorkQueue
from tests.support.simulation import simulated_loop


def work(arrange, reconcile, *, seconds=1000, workers=4):
    """The time and the key of each call."""
    calls = []

    async def main():
        queue = WorkQueue("test")

        async def recorded(key):
            calls.append((asyncio.get_running_loop().time(), key))
            return await reconcile(queue, key, len(calls))

        arrange(queue)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(queue.run(recorded, workers=workers), seconds)

    loop = simulated_loop()
    try:
        loop.run_until_complete(main())
    finally:
        loop.close()
    return calls


def adding(keys):
    return lambda queue: [queue.add(key) for key in keys]


def test_a_key_waits_only_once():
    assert work(adding("abab"), lambda *_: asyncio.sleep(0)) == [(0, "a"), (0, "b")]


def test_a_key_added_while_in_work_is_done_again_afterwards():
    async def reconcile(queue, key, call):
        if call == 1:
            queue.add(key)
        await asyncio.sleep(10)

    assert work(adding("a"), reconcile) == [(0, "a"), (10, "a")]


def test_only_the_latest_wish_to_be_woken_counts():
    def arrange(queue):
        queue.add("a")
        asyncio.get_running_loop().call_later(5, queue.add, "a")

    calls = work(arrange, lambda _, __, call: asyncio.sleep(0, {1: 10, 2: 100}.get(call)))
    assert calls == [(0, "a"), (5, "a"), (105, "a")]


def test_a_backoff_does_not_delay_the_time_that_was_asked_for():
    async def reconcile(queue, key, call):
        if call == 1:
            queue.add_after(key, 500)
        raise KeyError(key)

    with capture_logs():
        assert (500, "a") in work(adding("a"), reconcile)


def test_a_key_that_crashes_backs_off_and_holds_up_no_other():
    async def reconcile(_, key, __):
        if key == "a":
            raise KeyError(key)

    with capture_logs():
        calls = work(adding("ab"), reconcile, workers=1)
    gaps = [later - earlier for earlier, later in pairwise(time for time, key in calls if key == "a")]
    assert calls[1] == (0, "b")
    assert gaps[:3] + gaps[-2:] == pytest.approx([0.05, 0.07, 0.098, 60, 60])
