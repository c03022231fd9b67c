"""What a job has used and spent, under all of its claims. Pure."""

from collections.abc import Sequence
from datetime import datetime

from admission.accounting.cost import HOUR, cost_of
from admission.accounting.usage import usage_at
from admission.api.base import Model
from admission.api.claim import CapacityClaim
from admission.api.workload import Workload


class AcceleratorCost(Model):
    accelerator: str
    running_hours: float
    overlap_hours: float
    idle_hours: float
    currency: str | None = None
    spent: float | None = None
    """Absent if the policy has no price for it."""
    wasted: float | None = None
    """The part of that for overlap and idle hours."""


class Cost(Model):
    waiting_seconds: int
    running_seconds: int
    stopped_seconds: int
    lost_seconds: dict[str, int] = {}
    """The stopped time by cause."""
    goodput: float | None = None
    """The share of the time since its first start for which it trained. Time deactivated is left out."""
    accelerators: list[AcceleratorCost] = []


def cost_of_job(claims: Sequence[CapacityClaim], workload: Workload, now: datetime) -> Cost | None:
    usages = [usage_at(claim.status, workload, now) for claim in claims]
    if not usages:
        return None
    # The claims share one timeline, and the job runs only while all of them have their nodes.
    most_stopped = max(usages, key=lambda usage: usage.stopped_seconds)
    cost = Cost(
        waiting_seconds=max(usage.waiting_seconds for usage in usages),
        running_seconds=min((usage.running_seconds for usage in usages if usage.running_seconds), default=0),
        stopped_seconds=most_stopped.stopped_seconds,
        lost_seconds=most_stopped.lost_seconds or {},
        goodput=most_stopped.goodput and round(most_stopped.goodput, 4),
    )
    for usage in usages:
        for accelerator, seconds in sorted((usage.accelerator_seconds or {}).items()):
            unused = seconds.overlap + seconds.idle
            spent, wasted = (
                cost_of(accelerator, each, usage.prices) for each in (seconds.running + unused, unused)
            )
            cost.accelerators.append(
                AcceleratorCost(
                    accelerator=accelerator,
                    running_hours=round(seconds.running / HOUR, 4),
                    overlap_hours=round(seconds.overlap / HOUR, 4),
                    idle_hours=round(seconds.idle / HOUR, 4),
                    currency=usage.prices.currency if usage.prices and spent is not None else None,
                    spent=spent and round(spent, 4),
                    wasted=wasted and round(wasted, 4),
                )
            )
    return cost
