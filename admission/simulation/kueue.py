"""Kueue's part in one job: it has quota for everyone, and follows our check."""

from dataclasses import replace

from admission.api import names
from admission.api.base import Condition
from admission.api.core import Job
from admission.api.workload import CheckEntry, CheckState, Counted, SchedulingStats, Workload
from admission.simulation.agenda import Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.gke import ACCELERATOR, RESOURCES
from admission.simulation.pods import TERMINATION_SECONDS, Pods
from admission.simulation.scenario import JobSpec

CHECK = "flex"
_PENDING = CheckEntry(name=CHECK, state=CheckState.PENDING)


class QueuedJob:
    def __init__(
        self, agenda: Agenda, cluster: SimulatedCluster, namespace: str, spec: JobSpec, pods: Pods
    ) -> None:
        self._agenda, self._cluster, self._namespace, self._spec = agenda, cluster, namespace, spec
        self._pods = pods
        self._evictions = 0
        annotations = {names.RENEW_ANNOTATION: str(spec.renew).lower()}
        if spec.spare_nodes:
            annotations[names.SPARE_NODES_ANNOTATION] = str(spec.spare_nodes)
        self.job = Job(namespace, annotations, suspended=True)
        self.workload = self._first_workload()
        self._admission = self.workload.status.admission
        self._reserve()

    def annotate(self, key: str, value: str) -> None:
        if self.job.annotations.get(key) != value:
            self.job = replace(self.job, annotations=self.job.annotations | {key: value})
            self._cluster.changed(self._namespace)

    def set_check(self, entry: CheckEntry) -> None:
        self._update(admission_checks=(entry,))
        self._agenda.later(0, self._follow_check)

    def pause(self, entry: CheckEntry, execution_seconds: int) -> None:
        self._update({"Admitted": False}, accumulated_past_execution_time_seconds=execution_seconds)
        self.set_check(entry)

    def _follow_check(self) -> None:
        workload = self.workload
        (entry,) = workload.status.admission_checks
        if not workload.holds_quota:
            return
        if entry.state in (CheckState.RETRY, CheckState.REJECTED):
            self._evict(requeue=entry.state is CheckState.RETRY)
        elif entry.state is CheckState.READY and not workload.admitted:
            self._update({"Admitted": True})
            self.job = replace(self.job, suspended=False)
            self._pods.start(entry.pod_set_updates[0])
            if self._spec.run_seconds:
                self._agenda.later(self._spec.run_seconds, self._finish)
        elif not workload.admitted:
            self._suspend()

    def _reserve(self) -> None:
        self._update(
            {"QuotaReserved": True, "Evicted": False}, admission=self._admission, admission_checks=(_PENDING,)
        )

    def _evict(self, *, requeue: bool) -> None:
        self._evictions += 1
        stats = SchedulingStats(evictions=(Counted(count=self._evictions),))
        self._update({"Evicted": True}, scheduling_stats=stats, admission_checks=(_PENDING,))
        self.workload.spec.active = requeue
        self._suspend()
        self._agenda.later(TERMINATION_SECONDS, self._release_quota)

    def _release_quota(self) -> None:
        self._update({"QuotaReserved": False, "Admitted": False}, admission=None)
        if self.workload.spec.active:
            self._agenda.later(1, self._reserve)

    def _suspend(self) -> None:
        if not self.job.suspended:
            self.job = replace(self.job, suspended=True)
            self._pods.stop()
            self._cluster.changed(self._namespace)

    def _finish(self) -> None:
        self._pods.stop(finished=True)
        self._update({"Finished": True})

    def _update(self, conditions: dict[str, bool] | None = None, **fields: object) -> None:
        status = self.workload.status
        merged = {each.type: each for each in status.conditions} | {
            kind: Condition(type=kind, status=str(holds), last_transition_time=self._agenda.now)
            for kind, holds in (conditions or {}).items()
        }
        status = status.model_copy(update=fields | {"conditions": tuple(merged.values())})
        self.workload = self.workload.model_copy(update={"status": status})
        self._cluster.changed(self._namespace)

    def _first_workload(self) -> Workload:
        name = self._namespace
        pod = {
            "containers": [{"name": "train", "resources": {"limits": RESOURCES}}],
            "nodeSelector": {names.GPU_LABEL: ACCELERATOR},
            "terminationGracePeriodSeconds": TERMINATION_SECONDS,
        }
        owner = {"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": name, "controller": True}
        metadata = {"name": name, "namespace": name, "uid": name, "ownerReferences": [owner]}
        return Workload.model_validate(
            {
                "metadata": metadata | {"creationTimestamp": self._agenda.now},
                "spec": {"podSets": [{"count": self._spec.nodes, "template": {"spec": pod}}]},
                "status": {"admission": {"clusterQueue": "flex", "podSetAssignments": [{"name": "main"}]}},
            }
        )
