"""Keeps the history of waits of all the cluster's queued requests and of its jobs' faults, and saves it in a ConfigMap.

Changes are gathered and saved together, so that a job costs no write of its own.
"""

import asyncio
from contextlib import suppress

import structlog

from admission import clock
from admission.api.claim import CapacityClaim
from admission.api.provisioning import ProvisioningRequest
from admission.api.times import stamp
from admission.forecast.faults import FaultCount, faults_between
from admission.forecast.history import History, Wait
from admission.forecast.requests import waits_between
from admission.forecast.stored import CONFIG_MAP_NAME, StoredHistory
from admission.kube.client import ApiError, KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import CONFIG_MAPS

_SAVE_AFTER_SECONDS = 20
_LAST_SAVE_SECONDS = 2

log = structlog.get_logger()


class WaitRecorder:
    def __init__(
        self,
        client: KubeClient,
        requests: Informer[ProvisioningRequest],
        namespace: str,
        save_after_seconds: float = _SAVE_AFTER_SECONDS,
    ) -> None:
        self.history = History()
        self._client = client
        self._namespace = namespace
        self._save_after_seconds = save_after_seconds
        self._saved: list[Wait] | None = None
        """None until the ConfigMap has been read. Saving before that would erase what it holds."""
        self._saved_faults: dict[str, FaultCount] = {}
        self._changed = asyncio.Event()
        for request in requests.values():
            self._request_changed(None, request)
        requests.on_change(self._request_changed)

    async def run(self) -> None:
        await self._sync(save=False)
        try:
            while True:
                await self._changed.wait()
                await asyncio.sleep(self._save_after_seconds)
                await self._sync()
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._sync(), _LAST_SAVE_SECONDS)

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        counts = faults_between(old.status, new.status) if old and new else {}
        self.history.count(counts)
        # Time without a fault is saved with the next wait.
        if any(count.faults for count in counts.values()):
            self._changed.set()

    def _request_changed(self, old: ProvisioningRequest | None, new: ProvisioningRequest | None) -> None:
        for wait in waits_between(old, new, clock.now()):
            self._record(wait)

    def _record(self, wait: Wait) -> None:
        if self.history.record(wait):
            self._changed.set()

    async def _sync(self, *, save: bool = True) -> None:
        try:
            if self._saved is None:
                await self._load()
            if save:
                await self._save()
        except ApiError as error:
            log.warning("cannot keep the history of waits", error=str(error))
            self._changed.set()

    async def _load(self) -> None:
        raw = await self._client.find(CONFIG_MAPS, CONFIG_MAP_NAME, self._namespace)
        self._saved = []
        try:
            stored = raw and StoredHistory.from_config_map(raw)
        except ValueError as error:
            log.warning("starting the history of waits afresh, as it cannot be read", error=str(error))
            return
        if stored:
            self._saved = stored.waits
            self._saved_faults = stored.faults or {}
            self.history.count(self._saved_faults)
            going_on = {wait.id for wait in self.history if wait.seconds is None}
            for wait in stored.waits:
                # Its request went while no controller ran, so it lasted at least until the last save.
                unseen = wait.seconds is None and wait.id not in going_on
                self._record(wait.ended(stored.saved_at, finished=False) if unseen else wait)

    async def _save(self) -> None:
        self._changed.clear()
        self.history.trim()
        waits, faults = list(self.history), dict(self.history.faults)
        if (waits, faults) != (self._saved, self._saved_faults):
            stored = StoredHistory(saved_at=stamp(clock.now()), waits=waits, faults=faults or None)
            await self._client.apply(CONFIG_MAPS, stored.to_config_map(self._namespace), manager="flexkeeper")
            self._saved, self._saved_faults = waits, faults
