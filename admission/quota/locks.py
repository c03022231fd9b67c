"""Named locks that one claim holds at a time. Those who wait for one keep their places in the line for slots."""

from dataclasses import dataclass

from admission.quota.line import ClaimKey, Rank


@dataclass(frozen=True, slots=True)
class LockRequest:
    """A claim holds a lock, or waits for it."""

    name: str
    rank: Rank
    held: bool


class Locks:
    def __init__(self) -> None:
        self._requests: dict[ClaimKey, LockRequest] = {}
        self._holders: dict[str, ClaimKey] = {}

    def taken_from(self, key: ClaimKey) -> frozenset[str]:
        return frozenset(name for name, holder in self._holders.items() if holder != key)

    def update(self, key: ClaimKey, lock: LockRequest | None) -> list[ClaimKey]:
        """Returns those who waited for a lock that has just become free, in order."""
        old = self._requests.pop(key, None)
        if lock:
            self._requests[key] = lock
            if lock.held:
                self._holders[lock.name] = key
        if old is None or self._holders.get(old.name) != key or (lock and lock.held):
            return []
        del self._holders[old.name]
        waiting = [
            (each.rank.order, other) for other, each in self._requests.items() if each.name == old.name
        ]
        return [other for _, other in sorted(waiting)]
