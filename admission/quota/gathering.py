"""How long slots may stand idle while they gather for a job that needs several.

When the time is up, the requests that are still in the way are called slow, and smaller jobs pass. The job gathers
again once enough of those have gone, and for twice as long, so it is served however long requests take to come.
Nothing here is stored, so a new leader starts with gatherSeconds.
"""

from dataclasses import dataclass, field
from datetime import datetime

from admission.api.times import after
from admission.quota.ledger import Ledger, RequestId
from admission.quota.limits import Limit, amounts_of
from admission.quota.line import ClaimKey

_MAX_DOUBLINGS = 12


@dataclass
class _Attempts:
    failed: int = 0
    slow: dict[Limit, list[RequestId]] = field(default_factory=dict)


class Gathering:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._attempts: dict[ClaimKey, _Attempts] = {}
        # These two belong to the limit, or a stream of wide jobs could each start the wait afresh.
        self._since: dict[Limit, datetime] = {}
        self._slow: dict[Limit, list[RequestId]] = {}
        self._until: dict[Limit, datetime] = {}
        self._gatherers: dict[Limit, ClaimKey] = {}

    @property
    def next_end(self) -> datetime | None:
        return min(self._until.values(), default=None)

    def may_gather(self, key: ClaimKey, limit: Limit, spare: int, seconds: int, now: datetime) -> bool:
        """`spare` is how many of the limit's slots others can hold with the job still fitting."""
        attempts = self._attempts.get(key) or _Attempts()
        if self._slots(attempts.slow.get(limit, self._slow.get(limit, []))) > spare:
            return False
        self._gatherers[limit] = key
        until = after(self._since.setdefault(limit, now), seconds << min(attempts.failed, _MAX_DOUBLINGS))
        if now < until:
            self._until[limit] = until
            return True
        slow = [request for request, held in self._ledger.held.items() if limit in amounts_of([held])]
        if self._slots(slow) <= spare:
            self._until[limit] = self._ledger.next_release or now
            return True  # The rest is cooling down, or has only just been offered.
        attempts.failed += 1
        attempts.slow[limit] = self._slow[limit] = slow
        self._attempts[key] = attempts
        return False

    def begin_pass(self) -> None:
        self._until.clear()

    def end_passes(self) -> None:
        """Once nobody more can be served. A limit's clock runs for as long as anyone gathers under it."""
        self._since = {limit: since for limit, since in self._since.items() if limit in self._until}
        self._gatherers = {limit: key for limit, key in self._gatherers.items() if limit in self._until}
        self._slow = {limit: slow for limit, slow in self._slow.items() if self._slots(slow)}

    def served(self, key: ClaimKey) -> None:
        for limit, gatherer in self._gatherers.items():
            if gatherer == key:
                self._since.pop(limit, None)

    def forget(self, key: ClaimKey) -> None:
        self._attempts.pop(key, None)

    def _slots(self, requests: list[RequestId]) -> int:
        return sum(map(self._ledger.slots_in, requests))
