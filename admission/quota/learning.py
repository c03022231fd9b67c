"""Learning the room that is really there, since other clusters and tools use the quota unseen.

A refusal lowers the effective limit to what Google had accepted. Accepted requests raise it again.
Probes are rare, because each one that overflows also backs off its node pool.
"""

from datetime import datetime, timedelta

from admission.api.quota import QuotaSpec, Refusal
from admission.api.times import after

# Failed requests stay in the cluster for a week, and say little about the quota after this long.
_NEWS = timedelta(minutes=15)
_QUICK_PROBES = 6


def effective_limit(quota: QuotaSpec, refusal: Refusal | None) -> int:
    if refusal is None or refusal.fitted is None:
        return quota.usable
    return min(quota.usable, refusal.fitted + max(0, quota.usable - refusal.limit))


def after_refusal(
    last: Refusal | None, at: datetime, accepted: int, quota: QuotaSpec, now: datetime
) -> Refusal | None:
    if now - at > _NEWS or (last and at <= last.at):
        return last
    backoff = quota.refusal_backoff
    if last is None or last.fitted is None:
        streak = 1
    else:
        # Requests sent together are refused together, and count once.
        streak = last.streak + (at >= last.next_probe_at.replace(microsecond=0))
    streak = max(1, streak)
    # With nothing of ours in Google's queue, a refused probe holds nobody up and waiting gains little.
    doublings = min(streak - 1, 30) if accepted else int(streak > _QUICK_PROBES)
    delay = min(backoff.probe_base_seconds * 2**doublings, backoff.probe_max_seconds)
    return Refusal(
        at=at,
        streak=streak,
        fitted=accepted,
        limit=quota.usable,
        paused_until=after(now, backoff.pause_seconds),
        next_probe_at=after(now, max(delay, backoff.pause_seconds)),
    )


def after_acceptance(last: Refusal | None, accepted: int, quota: QuotaSpec, now: datetime) -> Refusal | None:
    if last is None or last.fitted is None or accepted < min(quota.usable, effective_limit(quota, last) + 1):
        return last
    streak = max(0, last.streak - 1) if now >= last.next_probe_at else last.streak
    limit = max(last.limit, quota.usable)
    if accepted <= last.fitted:
        return last
    return last.model_copy(
        update={"fitted": accepted if accepted < limit else None, "limit": limit, "streak": streak}
    )
