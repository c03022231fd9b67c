"""The history of waits: what is recorded, when it is written, and what a restart keeps."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from admission import clock
from admission.api.provisioning import ProvisioningRequest
from admission.controller.waits import WaitRecorder
from admission.forecast.stored import StoredHistory
from admission.kube.client import ApiError
from admission.kube.informer import Informer
from admission.kube.resources import PROVISIONING_REQUESTS
from tests.support.builders import at
from tests.support.waits import queued_request, status_after


class Cluster:
    """One ConfigMap, and requests that reach the cache at once."""

    def __init__(self):
        self.config_map, self.calls, self.down, self.second = None, [], False, 0
        self.requests, self._version = {}, 0
        self._informer = None

    async def find(self, *_):
        self._answer("find")
        return self.config_map

    async def apply(self, _, body, **__):
        self._answer("apply")
        self.config_map = body

    async def pages(self, *_, **__):
        self._version += 1
        version = {"resourceVersion": str(self._version)}
        items = [raw | {"metadata": raw["metadata"] | version} for raw in self.requests.values()]
        yield {"metadata": version, "items": items}

    def _answer(self, call):
        self.calls.append(call)
        if self.down:
            raise ApiError(503, "Unavailable", "down")

    async def show(self, **requests):
        self.requests = {name: queued_request(name, **conditions) for name, conditions in requests.items()}
        if self._informer:
            await self._informer.relist()

    @asynccontextmanager
    async def controller(self):
        self._informer = Informer(self, PROVISIONING_REQUESTS, ProvisioningRequest.read)
        await self._informer.relist()
        recorder = WaitRecorder(self, self._informer, "ours", save_after_seconds=0)
        task = asyncio.create_task(recorder.run())
        await settle()
        yield recorder
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        self._informer = None

    def saved(self):
        waits = StoredHistory.from_config_map(self.config_map).waits
        return sorted((-1 if wait.seconds is None else wait.seconds, wait.finished) for wait in waits)


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture
def cluster(monkeypatch):
    cluster = Cluster()
    monkeypatch.setattr(clock, "now", lambda: at(cluster.second))
    return cluster


QUEUED, SERVED = {"Accepted": 1}, {"Accepted": 1, "Provisioned": 30}


async def test_a_burst_is_one_write_and_idleness_or_a_restart_is_none(cluster):
    async with cluster.controller():
        assert cluster.config_map is None
        await cluster.show(**{f"r{n}": SERVED for n in range(300)}, waiting=QUEUED)
        await settle()
        cluster.second = 5000
        await settle()
    async with cluster.controller():
        pass

    assert cluster.calls.count("apply") == 1


async def test_a_fault_is_saved_and_a_restart_adds_to_the_count(cluster):
    whole, short = (SimpleNamespace(status=status_after(cause)) for cause in (None, "NodeGone"))
    for count in (1, 2):
        async with cluster.controller() as recorder:
            recorder.claim_changed(whole, short)
            await settle()
            assert StoredHistory.from_config_map(cluster.config_map).faults["gpu"].faults == count


async def test_waits_end_as_served_cancelled_or_gone_while_no_controller_ran(cluster):
    async with cluster.controller():
        await cluster.show(served=QUEUED, cancelled=QUEUED, unseen=QUEUED, later=QUEUED, waiting=QUEUED)
        cluster.second = 40
        await cluster.show(served=SERVED, unseen=QUEUED, later=QUEUED, waiting=QUEUED)
        cluster.second = 50
    cluster.second = 900
    await cluster.show(later={"Accepted": 1, "Provisioned": 800}, waiting=QUEUED)

    async with cluster.controller():
        assert cluster.saved() == [(-1, False), (30, True), (40, False), (50, False), (800, True)]


async def test_a_history_that_could_not_be_fetched_is_not_overwritten(cluster):
    await cluster.show(first=SERVED)
    async with cluster.controller():
        pass
    await cluster.show(second=QUEUED)
    cluster.down = True

    async with cluster.controller():
        cluster.down = False
        await settle()
        assert cluster.saved() == [(-1, False), (30, True)]


async def test_a_spoilt_history_is_begun_afresh(cluster):
    cluster.config_map = {"data": {"history.json": "nonsense"}}
    await cluster.show(first=SERVED)

    async with cluster.controller():
        assert cluster.saved() == [(30, True)]
