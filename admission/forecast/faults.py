"""Counts how often nodes fail under the cluster's jobs, from the changes of their claims."""

from collections import Counter

from pydantic import Field

from admission.api.base import Model
from admission.api.causes import Cause
from admission.api.claim import ClaimStatus

ASSUMED_FAULT_RATE = 4.2
"""Faults per 1,000 node-days, as in StepFun's InfiniteHBD trace of 400 GPU servers."""
_ASSUMED_NODE_DAYS = 1000
_MOST_NODE_DAYS = 20_000
# What a job's author says of a node must not buy spares for other people's jobs.
_FAULTS = {
    Cause.GONE,
    Cause.NOT_READY,
    Cause.FLAPPING,
    Cause.SIGNAL,
    Cause.FEWER_ACCELERATORS,
    Cause.REFUSES_PODS,
    Cause.CRASHES_FIRST,
}


class FaultCount(Model):
    faults: float = Field(0, ge=0, le=10**9)
    node_days: float = Field(0, ge=0, le=10**9)
    """How long jobs trained, times their nodes."""

    def plus(self, other: "FaultCount") -> "FaultCount":
        """Add the two. The sum is scaled down to a bounded length, so that old faults fade."""
        node_days = self.node_days + other.node_days
        scale = _MOST_NODE_DAYS / max(node_days, _MOST_NODE_DAYS)
        return FaultCount(faults=(self.faults + other.faults) * scale, node_days=node_days * scale)

    @property
    def per_node_day(self) -> float:
        """The rate, which moves from the assumed one to the counted one as the count grows."""
        assumed = ASSUMED_FAULT_RATE / 1000 * _ASSUMED_NODE_DAYS
        return (self.faults + assumed) / (self.node_days + _ASSUMED_NODE_DAYS)


def faults_between(old: ClaimStatus, new: ClaimStatus) -> dict[str, FaultCount]:
    """Count what one change of a claim adds, under the accelerator that most of the job's nodes have.

    Nodes that are lost together count once, as no spare makes up for the outage of a zone.
    """
    if not (old.capacity and old.usage and new.usage and new.started_at):
        return {}
    nodes = Counter[str]()
    for request in old.capacity.requests:
        if request.whole:
            nodes[request.accelerator] += max(0, request.size - (request.missing_nodes or 0))
    # The totals of an elastic job leap when it takes over those of its earlier claim.
    elapsed = (new.usage.at - old.usage.at).total_seconds()
    days = max(0, min(new.usage.running_seconds - old.usage.running_seconds, elapsed)) / 86400
    failed = (new.lost_nodes or 0) > (old.lost_nodes or 0) and any(
        issue.cause in _FAULTS for issue in new.node_issues or ()
    )
    return {
        accelerator: FaultCount(faults=int(failed), node_days=count * days)
        for accelerator, count in nodes.most_common(1)
        if failed or days
    }
