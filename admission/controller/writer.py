"""Carries out decisions, and remembers for the next one what the API server refused or left in doubt."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from admission import clock
from admission.controller.actuator import Actuator, CreateFailedError
from admission.controller.caches import Caches
from admission.controller.deferred import DeferredWriter
from admission.controller.slots import Slots
from admission.kube.client import ApiError, KubeClient
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.actions import Action, Decision, RecordEvent, SaveClaim
from admission.lifecycle.execution import PATCHES, Execution
from admission.lifecycle.snapshot import CreateError, Refusal, Snapshot
from admission.quota.line import ClaimKey

_PATCHES_AT_ONCE = 16
_LASTING = timedelta(seconds=10)
"""A server error counts as a refusal once it has gone on for this long, as that of a broken webhook does."""


class DecisionWriter:
    def __init__(self, client: KubeClient, caches: Caches, slots: Slots, queue: WorkQueue[ClaimKey]) -> None:
        self._client = client
        self._caches = caches
        self._slots = slots
        self._queue = queue
        self._actuator = Actuator(client, caches)
        self.deferred = DeferredWriter(self._actuator, queue.add)
        self.create_errors: dict[ClaimKey, CreateError] = {}
        self.refusals: dict[ClaimKey, tuple[Refusal, ...]] = {}
        self._failing_since: dict[ClaimKey, datetime] = {}
        self._unconfirmed: dict[ClaimKey, str] = {}
        """The name of each claim whose last save is under way or has failed."""

    def in_doubt(self, key: ClaimKey) -> bool:
        return key in self._unconfirmed

    async def settle_doubts(self, key: ClaimKey) -> None:
        """Read what a failed write may have made all the same.

        A claim's offer stays counted until we know. A request must be seen before its claim can drop it, or
        nothing would delete it.
        """
        claims, requests = self._caches.claims, self._caches.requests
        if name := self._unconfirmed.get(key):
            if found := await self._client.find(claims.resource, name, key.namespace):
                claims.absorb(found)
            del self._unconfirmed[key]
        error = self.create_errors.get(key)
        unanswered = (
            error.request if error and not error.refused and error.kind == requests.resource.kind else ""
        )
        if unanswered and (found := await self._client.find(requests.resource, unanswered, key.namespace)):
            requests.absorb(found)

    async def carry_out(self, snapshot: Snapshot, decision: Decision) -> None:
        """Make every write that needs no failed one. Then raise the first failure, so that it is tried again."""
        key, execution = snapshot.key, Execution(decision.actions)
        self.deferred.decided(decision.actions, snapshot)
        errors: list[ApiError] = []
        for batch in execution.batches():
            for action, error in await self._perform_all(batch, snapshot, decision.wake_at):
                if error is None:
                    execution.postpone(action)
                    continue
                errors.append(error)
                if isinstance(action, SaveClaim):
                    await self._save_failed(snapshot, error)
                if _ends_the_decision(action, error):
                    raise error
                if self._is_refusal(key, error):
                    execution.refuse(action, str(error))
                else:
                    execution.postpone(action)
        if not any(isinstance(error, CreateFailedError) for error in errors):
            self.create_errors.pop(key, None)
        self._remember(key, execution.refusals)
        if errors:
            raise errors[0]
        self._failing_since.pop(key, None)

    async def _perform_all(
        self, batch: Sequence[Action], snapshot: Snapshot, until: datetime | None
    ) -> list[tuple[Action, ApiError | None]]:
        """Return what failed, and with None what was left because the next decision is due."""
        if len(batch) == 1:
            error = await self._perform(batch[0], snapshot)
            return [(batch[0], error)] if error else []
        remaining = iter(enumerate(batch))
        failed: dict[int, ApiError] = {}

        async def work() -> None:
            for index, action in remaining:
                if error := await self._perform(action, snapshot):
                    failed[index] = error
                if until and clock.now() >= until:
                    return

        async with asyncio.TaskGroup() as group:
            for _ in batch[:_PATCHES_AT_ONCE]:
                group.create_task(work())
        return [
            *((batch[i], failed[i]) for i in sorted(failed)),
            *((action, None) for _, action in remaining),
        ]

    async def _perform(self, action: Action, snapshot: Snapshot) -> ApiError | None:
        key = snapshot.key
        if self.deferred.hold(action, snapshot):
            return None
        if isinstance(action, SaveClaim):
            self._unconfirmed[key] = action.claim.metadata.name
        try:
            await self._actuator.perform(action, snapshot)
        except CreateFailedError as error:
            self.create_errors[key] = error.observed
            if error.observed.refused:
                self._slots.allocation.allocator.ledger.forgive((key.namespace, error.observed.request))
            return error
        except ApiError as error:
            return error
        self._unconfirmed.pop(key, None)
        if not isinstance(action, RecordEvent):
            self._queue.progressed(key)
        return None

    async def _save_failed(self, snapshot: Snapshot, error: ApiError) -> None:
        if error.refused:
            # Such as in a namespace that is being deleted. The offer goes to someone who can use it.
            self._slots.decided(snapshot.key, Decision())
            self._slots.allocate()
            if snapshot.claim is None:
                await self._actuator.report_refused_claim(snapshot, error)

    def _is_refusal(self, key: ClaimKey, error: ApiError) -> bool:
        now = clock.now()
        lasting = now - self._failing_since.setdefault(key, now) >= _LASTING or key in self.refusals
        return error.refused or (lasting and bool(error.status))

    def _remember(self, key: ClaimKey, refusals: Sequence[Refusal]) -> None:
        # The first message stays. One that differed each time would have the claim rewritten each time.
        known = {each.kind: each for each in self.refusals.pop(key, ())}
        if refusals:
            self.refusals[key] = tuple(known.get(each.kind, each) for each in refusals)
        if known.keys() != {each.kind for each in refusals}:
            self._queue.add(key)


def _ends_the_decision(action: Action, error: ApiError) -> bool:
    """Tell whether the rest needs this write, rests on a stale cache, or rests on a write that is in doubt."""
    if isinstance(action, PATCHES):
        return error.conflict or error.not_found
    if isinstance(error, CreateFailedError):
        return False
    return isinstance(action, SaveClaim) or error.conflict or error.not_found or not error.status
