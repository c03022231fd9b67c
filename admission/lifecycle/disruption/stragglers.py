"""Whether a stopped job's pods are out of the way."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from admission.api.core import Pod
from admission.sources.protocol import Cluster


@dataclass(frozen=True)
class Stragglers:
    remain: list[Pod]
    look_again: datetime | None = None
    """When one of them stops counting, even if nothing about it changes."""


def stragglers_among(
    pods: Iterable[Pod], cluster: Cluster, now: datetime, overstay_seconds: int | None = None
) -> Stragglers:
    """A pod on a dead host stays Terminating for ever, so it counts only until its grace has run out.

    On a live host it counts until it is gone, or for `overstay_seconds` beyond its grace.
    """
    remain, deadlines = [], []
    for pod in pods:
        node = cluster.node(pod.node) if pod.node else None
        if (pod.ended and not pod.deleting) or (pod.node and node is None):
            continue
        patience = 0 if pod.ended or (node and not node.ready) else overstay_seconds
        if pod.grace_ends_at and patience is not None:
            if now >= (deadline := pod.grace_ends_at + timedelta(seconds=patience)):
                continue
            deadlines.append(deadline)
        remain.append(pod)
    return Stragglers(remain, min(deadlines, default=None))
