"""What a detector is given, and what it yields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from admission.api.capacity import Request
from admission.api.causes import CAUSES, Cause, CauseRule
from admission.api.claim import ClaimStatus
from admission.api.core import Node, Pod
from admission.api.policy import Repair
from admission.api.text import moment
from admission.api.times import stamp


@dataclass(frozen=True, slots=True)
class NodeIssue:
    node: str | None
    """None if no single node is known."""
    cause: Cause
    deadline: datetime
    """From then on, the node is lost. Until then it is suspect: it is not replaced, and no job starts on it."""
    detail: str = ""

    @property
    def rule(self) -> CauseRule:
        return CAUSES[self.cause]

    @property
    def message(self) -> str:
        return self.rule.message.format(node=self.node, detail=self.detail, deadline=moment(self.deadline))


@dataclass(frozen=True, slots=True)
class Facts:
    """One request's nodes, and their job."""

    request: Request
    nodes: Sequence[Node]
    """Without those that the job has given up."""
    pods: Sequence[Pod]
    """All of the job's own pods, on any node, ended or not."""
    annotations: Mapping[str, str]
    """The job's own, with those of its Workload."""
    status: ClaimStatus
    repair: Repair
    now: datetime
    in_use: bool
    """The job is admitted on these nodes."""
    reachable_since: datetime | None
    """When the cluster last went from no Ready node to some. None while none is Ready."""
    claimed_nodes: Callable[[], Sequence[Node]]
    """The nodes of all jobs. It is slow, so call it only once a node looks wrong."""

    def first_seen(self, node: str | None, cause: Cause) -> datetime:
        """When this issue began, as far as the claim has recorded it."""
        found = (
            each.since for each in self.status.node_issues or () if each.node == node and each.cause == cause
        )
        return next(found, stamp(self.now))


Detector = Callable[[Facts], Iterable[NodeIssue]]
"""Pure. It runs at every decision, so it must be quick where nothing is wrong."""
