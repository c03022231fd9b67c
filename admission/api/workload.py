"""A narrow view of Kueue's Workload (v1beta2)."""

import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, Any, Self

import orjson
from pydantic import AwareDatetime, BeforeValidator

from admission.api.base import Condition, Json, Metadata, Owner, View, find_condition
from admission.api.names import ELASTIC_ANNOTATION, MULTIKUEUE_ORIGIN_LABEL


class CheckState(StrEnum):
    PENDING = "Pending"
    READY = "Ready"
    RETRY = "Retry"
    REJECTED = "Rejected"


class PodSetUpdate(View):
    name: str
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    node_selector: dict[str, str] = {}
    tolerations: tuple[Json, ...] = ()


class CheckEntry(View):
    name: str
    state: CheckState
    message: str = ""
    last_transition_time: AwareDatetime | None = None
    pod_set_updates: tuple[PodSetUpdate, ...] = ()


def unpack_template(packed: bytes) -> Any:
    return orjson.loads(zlib.decompress(packed))


class TopologyRequest(View):
    sub_group_count: int | None = None
    required: str | None = None


class PodSet(View):
    name: str = "main"
    count: int = 1
    min_count: int | None = None
    topology_request: TopologyRequest | None = None
    # Packed: it is most of a Workload's size, and is seldom read.
    template: Annotated[bytes, BeforeValidator(lambda template: zlib.compress(orjson.dumps(template), 1))]


class _Listed(View):
    prefix: str = ""
    suffix: str = ""
    roots: tuple[str, ...] = ()


class _LevelValues(View):
    universal: str | None = None
    individual: _Listed = _Listed()


class _Domains(View):
    values_per_level: tuple[_LevelValues, ...] = ()


class Placement(View):
    """Where topology-aware scheduling has put a podSet."""

    levels: tuple[str, ...] = ()
    slices: tuple[_Domains, ...] = ()

    @property
    def label(self) -> str:
        """The node label of the lowest level."""
        return self.levels[-1] if self.levels else ""

    @property
    def values(self) -> Iterator[str]:
        for lowest in (domains.values_per_level[-1] for domains in self.slices if domains.values_per_level):
            each = lowest.individual
            yield from (
                [lowest.universal]
                if lowest.universal
                else (each.prefix + root + each.suffix for root in each.roots)
            )


class Assignment(View):
    topology_assignment: Placement | None = None
    delayed_topology_request: str | None = None
    """Set if Kueue places the pods only once every check is Ready."""
    name: str = "main"
    count: int | None = None
    flavors: dict[str, str] = {}


class Admission(View):
    cluster_queue: str
    pod_set_assignments: tuple[Assignment, ...] = ()


class Counted(View):
    name: str = ""
    count: int = 0


class SchedulingStats(View):
    evictions: tuple[Counted, ...] = ()


class WorkloadMetadata(Metadata):
    annotations: dict[str, str] = {}


class WorkloadSpec(View):
    active: bool = True
    queue_name: str = ""
    priority: int = 0
    maximum_execution_time_seconds: int | None = None
    pod_sets: tuple[PodSet, ...] = ()


class WorkloadStatus(View):
    conditions: tuple[Condition, ...] = ()
    admission: Admission | None = None
    admission_checks: tuple[CheckEntry, ...] = ()
    reclaimable_pods: tuple[Counted, ...] = ()
    accumulated_past_execution_time_seconds: int = 0
    scheduling_stats: SchedulingStats | None = None


class Workload(View):
    metadata: WorkloadMetadata
    spec: WorkloadSpec = WorkloadSpec()
    status: WorkloadStatus = WorkloadStatus()
    problem: str = ""
    """Why the spec cannot be read. The status still can, so the job can be told."""
    dispatched: bool = False
    """It is a copy that a MultiKueue manager has sent. It has no job until it has won the race for admission."""
    likeness: str = ""
    """Equal for Workloads whose pods ask for the same. It outlasts the podSets, which a pending one does not keep."""

    @classmethod
    def read(cls, raw: object) -> Self:
        try:
            workload = super().read(raw)
        except ValueError as error:
            if not isinstance(raw, dict):
                raise
            workload = super().read(raw | {"spec": {}, "problem": str(error)})
        if isinstance(raw, dict):
            workload.dispatched = MULTIKUEUE_ORIGIN_LABEL in (raw["metadata"].get("labels") or ())
        if not (workload.holds_quota and workload.status.admission_checks):
            workload.spec.pod_sets = ()  # Most of its size, and nothing reads it.
        return workload

    def condition(self, kind: str) -> Condition | None:
        return find_condition(self.status.conditions, kind)

    def check(self, name: str) -> CheckEntry | None:
        return next((entry for entry in self.status.admission_checks if entry.name == name), None)

    @property
    def finished(self) -> bool:
        return bool(self.condition("Finished") or self.metadata.deletion_timestamp)

    @property
    def replaced(self) -> bool:
        """Its elastic job has grown, and has a larger Workload."""
        finished = self.condition("Finished")
        return finished is not None and finished.reason == "WorkloadSliceReplaced"

    @property
    def reserved(self) -> bool:
        return bool(self.condition("QuotaReserved") and self.status.admission)

    @property
    def holds_quota(self) -> bool:
        """Whether Kueue listens to checks. An evicted Workload stays reserved until its job has stopped."""
        true = [condition.type for condition in self.status.conditions if condition.status == "True"]
        ended = "Evicted" in true or "Finished" in true or self.metadata.deletion_timestamp
        return "QuotaReserved" in true and self.status.admission is not None and not ended

    @property
    def admitted(self) -> bool:
        return find_condition(self.status.conditions, "Admitted") is not None and self.holds_quota

    @property
    def elastic(self) -> bool:
        return self.metadata.annotations.get(ELASTIC_ANNOTATION) == "true"

    @property
    def owner(self) -> Owner | None:
        """The job. The Workload of a pod group or a StatefulSet has no controller, and every pod is an owner."""
        owners = self.metadata.owner_references
        return self.metadata.controller or min(owners, key=lambda owner: owner.kind == "Pod", default=None)

    @property
    def pod_label(self) -> str:
        """What we label its pods with. Those of an elastic job outlive each of its Workloads."""
        return owner.uid if self.elastic and (owner := self.owner) else self.metadata.uid

    @property
    def evicted_for(self) -> str | None:
        """The reason for its last eviction, which Requeued keeps under the next reservation."""
        last = self.condition("Evicted") or self.condition("Requeued")
        return last.reason if last else None

    @property
    def placed_by_kueue(self) -> bool:
        """Its pods are tied to particular nodes for as long as this reservation lasts."""
        admission = self.status.admission
        return admission is not None and any(a.topology_assignment for a in admission.pod_set_assignments)

    @property
    def awaits_placement(self) -> bool:
        """Every check is Ready, and topology-aware scheduling has yet to find nodes for its pods."""
        assignments = self.status.admission.pod_set_assignments if self.status.admission else ()
        return (
            self.holds_quota
            and all(entry.state is CheckState.READY for entry in self.status.admission_checks)
            and any(
                a.delayed_topology_request == "Pending" and not a.topology_assignment for a in assignments
            )
        )

    @property
    def reserved_at(self) -> datetime | None:
        reserved = self.condition("QuotaReserved")
        return reserved.last_transition_time if reserved else None

    @property
    def reservation(self) -> str:
        """Tells reservations apart: two can share a second, and one can end without an eviction."""
        stats = self.status.scheduling_stats
        evictions = sum(eviction.count for eviction in stats.evictions) if stats else 0
        return f"{evictions}@{int(self.reserved_at.timestamp()) if self.reserved_at else 0}"

    def assignment(self, pod_set: str) -> Assignment | None:
        assignments = self.status.admission.pod_set_assignments if self.status.admission else ()
        return next((assignment for assignment in assignments if assignment.name == pod_set), None)

    def pods_needed(self, pod_set: PodSet) -> int:
        """Partial admission lowers the count, and so do pods that have finished for good."""
        assignment = self.assignment(pod_set.name)
        admitted = assignment.count if assignment and assignment.count is not None else pod_set.count
        done = sum(pods.count for pods in self.status.reclaimable_pods if pods.name == pod_set.name)
        return max(0, min(admitted, pod_set.count - done))

    def seconds_admitted(self, now: datetime) -> int:
        admitted = self.condition("Admitted")
        since = admitted.last_transition_time if admitted else None
        return max(0, int((now - since).total_seconds())) if since else 0

    @property
    def execution_deadline(self) -> datetime | None:
        """When Kueue will stop the running job for having used up its execution time."""
        limit, admitted = self.spec.maximum_execution_time_seconds, self.condition("Admitted")
        if limit is None or admitted is None or admitted.last_transition_time is None:
            return None
        left = limit - self.status.accumulated_past_execution_time_seconds
        return admitted.last_transition_time + timedelta(seconds=left)

    def execution_seconds_left(self, now: datetime) -> int | None:
        limit = self.spec.maximum_execution_time_seconds
        if limit is None:
            return None
        return max(
            0, limit - self.status.accumulated_past_execution_time_seconds - self.seconds_admitted(now)
        )
