"""Kueue's part in one job: its Workloads, admission by our check, evictions and timeouts."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from admission.api.workload import (
    Admission,
    Assignment,
    CheckEntry,
    CheckState,
    Counted,
    SchedulingStats,
    Workload,
)
from admission.simulation.agenda import HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.job import BatchJob
from admission.simulation.workloads import WORKERS, State, edited, workload_for

CHECK = QUEUE = "flex"
FALLBACK_QUEUE = "on-demand"
"""It has ordinary nodes for everyone, and no check."""
_PENDING = (CheckEntry(name=CHECK, state=CheckState.PENDING),)
_PODS_READY_TIMEOUT = "PodsReadyTimeout"
_REQUEUE_SECONDS, _LONGEST_REQUEUE_SECONDS = 60, HOUR


class QueuedJob:
    def __init__(
        self,
        agenda: Agenda,
        cluster: SimulatedCluster,
        job: BatchJob,
        pods_ready_seconds: int | None,
        schedule: Callable[[], None],
    ) -> None:
        self._agenda, self._cluster, self._schedule = agenda, cluster, schedule
        self._pods_ready_seconds = pods_ready_seconds
        self.job, self.name = job, job.name
        self.workloads: dict[str, Workload] = {}
        """By UID. An elastic job's earlier ones stay, finished."""
        self.requeue_at = self.queued_at = agenda.seconds
        self.growing = False
        self._made = self._evictions = self._timeouts = self._readiness = 0
        job.view = replace(job.view, queue=QUEUE)
        job.on_end, job.on_readiness = self._ended, self._readiness_changed
        self._make_workload()

    @property
    def pending(self) -> bool:
        workload = self.workload
        return workload.spec.active and not (workload.reserved or self.job.outcome)

    def annotate(self, key: str, value: str) -> None:
        self.job.edit(replace(self.job.view, annotations=self.job.view.annotations | {key: value}))

    def set_check(self, entry: CheckEntry) -> None:
        self._update(admission_checks=(entry,))
        self._agenda.later(0, self._follow_check)

    def pause(self, entry: CheckEntry, execution_seconds: int) -> None:
        paused = {"Admitted": State(False, "UnsatisfiedChecks")}
        self._update(paused, accumulated_past_execution_time_seconds=execution_seconds)
        self.set_check(entry)

    def reserve(self) -> None:
        workload = self.workload
        assignments = tuple(Assignment(name=each.name, count=each.count) for each in workload.spec.pod_sets)
        states = {"QuotaReserved": State(True, "QuotaReserved")}
        states |= {
            kind: State(False, "QuotaReserved")
            for kind in ("Evicted", "Preempted")
            if workload.condition(kind)
        }
        if workload.condition("Evicted") and not workload.condition("Requeued"):
            states["Requeued"] = State(True, "BackoffFinished")
        checked = workload.spec.queue_name == QUEUE
        self._update(
            states,
            admission=Admission(cluster_queue=workload.spec.queue_name, pod_set_assignments=assignments),
            admission_checks=(workload.status.admission_checks or _PENDING) if checked else (),
        )
        if checked:
            self._agenda.later(0, self._follow_check)
        else:
            self._admit(None)

    def unreserve(self) -> None:
        """Take the quota without an eviction, as a Hold does. The checks stay as they are."""
        self._update({"QuotaReserved": State(False, "Inadmissible")}, admission=None)
        self.job.suspend()

    def evict(self, reason: str, message: str = "") -> None:
        if not self.workload.holds_quota:
            return
        self._evictions += 1
        states = {"Evicted": State(True, reason, message)}
        if reason == "Preempted":
            states["Preempted"] = State(True, "InClusterQueue", message)
        elif reason in (_PODS_READY_TIMEOUT, "AdmissionCheck"):
            self.queued_at = self._agenda.seconds
        stats = SchedulingStats(evictions=(Counted(count=self._evictions),))
        self._update(states, scheduling_stats=stats, admission_checks=_PENDING)
        self.growing = False
        self.job.suspend()
        self._agenda.later(1, self._release_quota, self.workload.metadata.uid, reason)

    def set_active(self, active: bool, reason: str = "Deactivated") -> None:
        evicted = self.workload.condition("Evicted")
        if active and evicted and evicted.reason.startswith("DeactivatedDueTo"):
            return  # Kueue revives only what a person deactivated.
        self._put(
            self.workload.model_copy(
                update={"spec": self.workload.spec.model_copy(update={"active": active})}
            )
        )
        if active:
            self._schedule()
        else:
            self.evict(reason)

    def resize(self, nodes: int) -> None:
        """Scale an elastic job that runs. Growth makes a new Workload, and Kueue finishes the old one at once."""
        old, job = self.workload, self.job
        grows, job.spec = nodes > job.spec.nodes, replace(job.spec, nodes=nodes)
        job.pods.resize(nodes)
        if grows:
            self._update({"Finished": State(True, "WorkloadSliceReplaced")})
            self.growing = True
            self._make_workload(old)
            self.reserve()
        else:
            pod_sets = (old.spec.pod_sets[0].model_copy(update={"count": nodes}),)
            self._put(old.model_copy(update={"spec": old.spec.model_copy(update={"pod_sets": pod_sets})}))
            self._schedule()

    def delete_workload(self) -> None:
        """Kueue stops the job, and makes it a new one."""
        self.job.suspend()
        while self.workloads:
            del self._cluster.workloads[self.workloads.popitem()[0]]
        self.growing = False
        self._cluster.changed(self.name)
        if not self.job.outcome:
            self._make_workload()
        self._schedule()

    def _make_workload(self, replaces: Workload | None = None) -> None:
        job = self.job
        self._put(workload_for(self.name, job.spec, self._made, job.view.queue, self._agenda.now, replaces))
        self._made, self._evictions = self._made + 1, 0

    def _follow_check(self) -> None:
        workload = self.workload
        entry = workload.check(CHECK)
        if entry is None or not workload.holds_quota:
            return
        if entry.state is CheckState.REJECTED:
            self.set_active(False, "DeactivatedDueToAdmissionCheck")
        elif entry.state is CheckState.RETRY:
            self.evict("AdmissionCheck")
        elif entry.state is CheckState.READY and not workload.admitted:
            self._admit(entry)
        elif not (workload.admitted or self.growing or self.job.view.suspended):
            self.job.suspend()

    def _admit(self, entry: CheckEntry | None) -> None:
        self._update({"Admitted": State(True, "Admitted")})
        if self.growing:
            self.growing, self.job.pods.due = False, self.job.spec.nodes
            self.job.halted(saved=True)  # Until the added pods are Ready.
            self.job.pods.sync()
        else:
            updates = entry.pod_set_updates if entry else ()
            self.job.resume(next((each for each in updates if each.name == WORKERS), None))
        if deadline := self.workload.execution_deadline:
            self._agenda.at(deadline, self._check_execution_time)
        self._readiness_changed()

    def _check_execution_time(self) -> None:
        if self.workload.admitted and self.workload.execution_seconds_left(self._agenda.now) == 0:
            self.set_active(False, "DeactivatedDueToMaximumExecutionTimeExceeded")

    def _readiness_changed(self) -> None:
        self._readiness += 1
        if self._pods_ready_seconds and self.job.training_since is None and self.workload.check(CHECK):
            self._agenda.later(self._pods_ready_seconds, self._time_out, self._readiness)
        self._cluster.changed(self.name)

    def _time_out(self, readiness: int) -> None:
        if readiness == self._readiness and self.workload.admitted:
            delay = min(_REQUEUE_SECONDS << min(self._timeouts, 10), _LONGEST_REQUEUE_SECONDS)
            self._timeouts, self.requeue_at = self._timeouts + 1, self._agenda.seconds + delay
            self._agenda.later(delay, self._schedule)
            self.evict(_PODS_READY_TIMEOUT, f"Exceeded the PodsReady timeout {self.workload.metadata.name}")

    def _release_quota(self, uid: str, reason: str) -> None:
        workload = self.workload
        if workload.metadata.uid != uid:
            return
        states = {
            "QuotaReserved": State(False, "Pending"),
            "Admitted": State(False, "NoReservation"),
            "Requeued": State(reason == "Preempted", reason),
        }
        seconds = workload.status.accumulated_past_execution_time_seconds + workload.seconds_admitted(
            self._agenda.now
        )
        self._update(states, admission=None, accumulated_past_execution_time_seconds=seconds)
        self._agenda.later(1, self._schedule)

    def _ended(self) -> None:
        self.growing = False
        if self.job.outcome == "Deleted":
            self.delete_workload()
        else:
            self._update({"Finished": State(True, self.job.outcome or "")})
            self._schedule()

    def _update(self, states: Mapping[str, State] | None = None, **fields: object) -> None:
        if self.workloads:
            self._put(edited(self.workload, self._agenda.now, states or {}, **fields))

    def _put(self, workload: Workload) -> None:
        if self.job.outcome != "Deleted":
            self.workload = self.workloads[workload.metadata.uid] = workload
            self._cluster.workloads[workload.metadata.uid] = workload
            self._cluster.changed(self.name)
