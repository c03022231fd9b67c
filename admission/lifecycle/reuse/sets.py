"""The sets of nodes that a job would leave to another."""

from dataclasses import dataclass
from datetime import datetime

from admission.api.capacity import Request
from admission.api.causes import Cause
from admission.api.claim import CapacityClaim, ClaimStatus
from admission.api.divisible import divisible
from admission.api.workload import Workload


@dataclass(frozen=True, eq=False)
class ReusableSet:
    """A slice, or all the nodes of some podSets. It goes to one job, and what that does not need is released."""

    job: str
    workload_uid: str
    reservation: str | None
    requests: tuple[Request, ...]
    distrusted: frozenset[str | None]
    """The nodes that the job has had trouble with, which they may no longer show."""
    left_at: datetime | None = None
    """None while the job's claim still lists them."""

    @property
    def labels(self) -> set[str | None]:
        return {request.node_label for request in self.requests}


def has_given_up(workload: Workload | None, reservation: str | None) -> bool:
    """Whether the job has ended or was preempted. After any other stop, its nodes are kept or released."""
    if workload is None or not workload.spec.active:
        return True
    if workload.finished:
        return not workload.replaced
    if workload.holds_quota and workload.reservation == reservation:
        # Kueue gives the quota of finished pods to the next job before it calls this one finished.
        return bool(workload.status.reclaimable_pods) and not any(
            map(workload.pods_needed, workload.spec.pod_sets)
        )
    return workload.evicted_for == "Preempted"


def has_reusable_nodes(status: ClaimStatus) -> bool:
    return any(map(_is_reusable, status.requests()))


def sets_of(
    claim: CapacityClaim, later: ClaimStatus | None = None, left_at: datetime | None = None
) -> list[ReusableSet]:
    """`later` is the status with which the claim let them go, which may know of a last crash."""
    statuses = [claim.status, *filter(None, [later])]
    if any(status.crashes and status.crashes.verdict for status in statuses):
        return []  # Any of the nodes may be behind its crashes.
    distrusted = frozenset(node for status in statuses for node in _troubled_nodes(status))
    together: dict[object, list[Request]] = {}
    for capacity in claim.status.capacities():
        for request in filter(_is_reusable, capacity.requests):
            key = (capacity.generation, *request.pod_sets) if divisible(request) else request.name
            together.setdefault(key, []).append(request)
    job, uid = claim.spec.job or claim.spec.workload, claim.spec.workload.uid
    name = f"{job.kind.lower()}/{job.name}"
    return [
        ReusableSet(name, uid, claim.status.reservation, tuple(requests), distrusted, left_at)
        for requests in together.values()
    ]


def _is_reusable(request: Request) -> bool:
    return bool(request.node_kind and request.whole and not request.lost)


def _troubled_nodes(status: ClaimStatus) -> list[str | None]:
    crashes = status.crashes.recent if status.crashes else []
    return [
        *(crash.node for crash in crashes if not crash.explained),
        *(report.node for report in status.reported_nodes or ()),
        *(issue.node for issue in status.node_issues or () if issue.cause == Cause.REPORT_IGNORED),
        *((status.crashes and status.crashes.refusals) or ()),
        *(status.recent_losses or ()),
    ]
