"""Whose waiting requests are cancelled for a job that finds no room."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from admission.api.names import LOWEST_PRIORITY
from admission.api.quota import QuotaSpec
from admission.quota.limits import Amounts
from admission.quota.line import NO_END, ClaimKey, Rank


@dataclass(frozen=True, slots=True)
class Displaceable:
    """A claim that would lose nothing but its place in Google's queue."""

    rank: Rank
    granted_at: datetime
    requests: tuple[str, ...]
    protected: bool = False
    """It has been displaced before in this wait. If it has trained, it is not displaced again."""


def may_displace(rank: Rank, quota: QuotaSpec) -> bool:
    return rank.priority > LOWEST_PRIORITY and (rank.due is not None or _is_urgent(rank, quota))


def candidates_for(
    rank: Rank, holders: Mapping[ClaimKey, Displaceable], quota: QuotaSpec, *, ahead_of_new: bool
) -> list[ClaimKey]:
    """List those that must give way, in order: new jobs, and then the running jobs that are due last.

    Of the new jobs the newest go first, as they lose the shortest wait, and urgent ones last.
    """
    urgent = rank.due is None and _is_urgent(rank, quota)

    def gives_way(other: Displaceable) -> bool:
        if other.rank.due is None:
            return ahead_of_new or (urgent and other.rank.priority < rank.priority)
        return rank.due is not None and rank.due < other.rank.due and not other.protected

    found = [
        (
            each.rank.due or NO_END,
            each.rank.due is None,
            not _is_urgent(each.rank, quota),
            each.granted_at,
            key,
        )
        for key, each in holders.items()
        if gives_way(each)
    ]
    return [key for *_, key in sorted(found, reverse=True)]


def choose_victims(
    short: Amounts, candidates: list[ClaimKey], held_by: Callable[[ClaimKey], Amounts]
) -> list[ClaimKey]:
    """Nobody, if all of them would not be enough: they would lose their places, and the job would still wait."""
    victims: list[ClaimKey] = []
    short = short.copy()
    # What is freed under a cap is free in the quota as well, so caps come first.
    for limit in sorted(short):
        for key in candidates:
            if short[limit] <= 0:
                break
            if key not in victims and limit in (held := held_by(key)):
                victims.append(key)
                short.subtract(held)
        if short[limit] > 0:
            return []
    return victims


def _is_urgent(rank: Rank, quota: QuotaSpec) -> bool:
    return quota.displacement is not None and rank.priority >= quota.displacement.min_priority
