"""Hands out things that are not interchangeable, as slots are: TPU partitions and instance groups.

Which of them suit a job is the source's business. This sees to it that each goes to one claim.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from admission.quota.line import Ask, Assets, ClaimKey

Chooser = Callable[[Sequence[Hashable], Collection[str], Sequence[str]], Mapping[int, Assets]]
"""From wants in order, what is taken and what to avoid, to the assets for each want that can be met.

What to avoid comes in the order in which its quarantine ends.
"""


@dataclass(frozen=True, slots=True)
class QuarantinedAssets:
    assets: tuple[str, ...]
    until: datetime


class HardwareAllocator:
    def __init__(self, choose: Chooser) -> None:
        self.waiting: dict[ClaimKey, Ask] = {}
        self.offers: dict[ClaimKey, Ask] = {}
        self._choose = choose
        self._held: dict[ClaimKey, frozenset[str]] = {}
        self._quarantines: dict[ClaimKey, tuple[QuarantinedAssets, ...]] = {}
        self._stale = False

    @property
    def quarantined(self) -> set[str]:
        return {asset for quarantine in self._all_quarantines() for asset in quarantine.assets}

    @property
    def next_release(self) -> datetime | None:
        return min((quarantine.until for quarantine in self._all_quarantines()), default=None)

    def invalidate(self) -> None:
        """Something changed in the cluster that may let a want be met."""
        self._stale = True

    def record(
        self, key: ClaimKey, assets: frozenset[str], quarantines: tuple[QuarantinedAssets, ...]
    ) -> None:
        self._stale |= assets != self._held.pop(key, frozenset())
        if assets:
            self._held[key] = assets
        # A faulty partition stays faulty when the claim that found it goes.
        if quarantines and quarantines != self._quarantines.get(key):
            self._quarantines[key] = quarantines
            self._stale = True

    def ask(self, key: ClaimKey, ask: Ask | None) -> None:
        offer = self.offers.get(key)
        if (ask and offer and ask.same_need(offer)) or (not offer and self.waiting.get(key) == ask):
            return
        self._stale = True
        self.offers.pop(key, None)
        self.waiting.pop(key, None)
        if ask:
            self.waiting[key] = ask

    def allocate(self, now: datetime) -> list[ClaimKey]:
        if (release := self.next_release) and release <= now:
            current = {
                key: tuple(s for s in all_of if s.until > now) for key, all_of in self._quarantines.items()
            }
            self._quarantines = {key: quarantines for key, quarantines in current.items() if quarantines}
            self._stale = True
        if not (self._stale and self.waiting):
            return []
        self._stale = False
        order = sorted(self.waiting, key=lambda key: (self.waiting[key].rank.order, key))
        offered = (asset for offer in self.offers.values() for assets in offer.given for asset in assets)
        taken = set(offered).union(*self._held.values())
        quarantines = sorted(self._all_quarantines(), key=lambda quarantine: quarantine.until)
        avoid = [asset for quarantine in quarantines for asset in quarantine.assets]
        chosen = self._choose([self.waiting[key].want for key in order], taken, avoid)
        for index, given in chosen.items():
            self.offers[order[index]] = replace(self.waiting.pop(order[index]), given=given)
        return [order[index] for index in chosen]

    def _all_quarantines(self) -> Iterable[QuarantinedAssets]:
        return (quarantine for quarantines in self._quarantines.values() for quarantine in quarantines)
