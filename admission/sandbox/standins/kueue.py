"""The Kueue stand-in: caches in, the rules of `jobs`, `workloads` and `scheduling`, writes out.

One queue serves each Workload together with its job, and another each ClusterQueue. Every write
carries a resourceVersion, so one made from a stale cache fails and is tried again.
"""

import functools
from datetime import UTC, datetime

from admission.kube import resources
from admission.kube.client import Json, KubeClient
from admission.kube.informer import Informer, Key, key_of
from admission.kube.resources import EVENTS, WORKLOAD_PRIORITY_CLASSES, WORKLOADS, Resource
from admission.kube.workqueue import WorkQueue
from admission.sandbox.processes import concurrently
from admission.sandbox.standins import scheduling, workloads
from admission.sandbox.standins.jobs import (
    PRIORITY_CLASS_LABEL,
    QUEUE_LABEL,
    BatchJob,
    JobSet,
    QueuedJob,
    is_queued,
    workload_key,
)
from admission.sandbox.standins.objects import (
    clone,
    controller_reference,
    is_true,
    labels_of,
    section,
    set_condition,
    timestamp,
)
from admission.sandbox.standins.templates import ConflictError

_PRIORITY_CLASSES = Resource("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses", namespaced=False)
_MAX_EVENT_LENGTH = 1024
_WORKERS = 8


class KueueStandIn:
    def __init__(self, client: KubeClient) -> None:
        self._client = client
        self._workloads: Informer[Json] = Informer(client, WORKLOADS, dict)
        self._local_queues: Informer[Json] = Informer(client, resources.LOCAL_QUEUES, dict)
        self._cluster_queues: Informer[Json] = Informer(client, resources.CLUSTER_QUEUES, dict)
        self._flavors: Informer[Json] = Informer(client, resources.RESOURCE_FLAVORS, dict)
        self._checks: Informer[Json] = Informer(client, resources.ADMISSION_CHECKS, dict)
        self._jobs: dict[type[QueuedJob], Informer[Json]] = {
            kind: Informer(client, kind.resource, dict, labels=QUEUE_LABEL) for kind in (BatchJob, JobSet)
        }
        self._jobs_by_workload = {
            kind: jobs.index(functools.partial(_workload_keys, kind.resource))
            for kind, jobs in self._jobs.items()
        }
        self._work: WorkQueue[Key] = WorkQueue("stand-in workloads")
        self._passes: WorkQueue[str] = WorkQueue("stand-in scheduler")
        self._announced: dict[Key, str] = {}

        self._workloads.on_change(self._workload_changed)
        for kind, jobs in self._jobs.items():
            jobs.on_change(functools.partial(self._job_changed, kind.resource))
        self._configuration = (self._local_queues, self._cluster_queues, self._flavors, self._checks)
        for informer in self._configuration:
            informer.on_change(self._configuration_changed)

    async def run(self) -> None:
        informers = (self._workloads, *self._jobs.values(), *self._configuration)
        await concurrently(*(informer.relist() for informer in informers))
        await concurrently(
            *(informer.run() for informer in informers),
            self._work.run(self._reconcile, workers=_WORKERS),
            self._passes.run(self._schedule),
        )

    def _workload_changed(self, old: Json | None, new: Json | None) -> None:
        for workload in filter(None, (old, new)):
            self._work.add(key_of(workload))
            if name := self._queue_name(workload):
                self._passes.add(name)

    def _job_changed(self, resource: Resource, _: Json | None, new: Json | None) -> None:
        if new:
            self._work.add(workload_key(resource, new))

    def _configuration_changed(self, old: Json | None, new: Json | None) -> None:
        for cluster_queue in self._cluster_queues.values():
            self._passes.add(cluster_queue["metadata"]["name"])
        if not old or not new or old.get("spec") != new.get("spec"):
            for workload in self._workloads.values():
                self._work.add(key_of(workload))

    def _queue_name(self, workload: Json) -> str:
        """The ClusterQueue that a Workload is in or waits for, if there is one."""
        if admission := section(workload, "status", "admission"):
            return str(admission["clusterQueue"])
        return str(section(self._local_queue(workload) or {}, "spec").get("clusterQueue", ""))

    def _local_queue(self, workload: Json) -> Json | None:
        return self._local_queues.get(section(workload, "spec").get("queueName", ""), key_of(workload)[0])

    async def _schedule(self, name: str) -> None:
        if not (cluster_queue := self._cluster_queues.get(name)):
            return
        members = [
            workload
            for workload in self._workloads.values()
            if self._queue_name(workload) == name
            and (workloads.holds_quota(workload) or not workloads.is_stopped(self._local_queue(workload)))
        ]
        flavors = _by_name(self._flavors)
        inactive = scheduling.inactivity(cluster_queue, flavors, _by_name(self._checks))
        waiting = list(filter(workloads.is_waiting, members))
        decisions: list[scheduling.Decision] = (
            [scheduling.Wait(workload, f"ClusterQueue {name} is inactive") for workload in waiting]
            if inactive
            else list(scheduling.schedule(cluster_queue, flavors, members))
        )
        for decision in decisions:
            workload, now = clone(decision.workload), datetime.now(UTC)
            match decision:
                case scheduling.Reserve(admission=admission):
                    workloads.reserve(workload, admission, cluster_queue, now)
                    workloads.defer_new_checks(workload, decision.workload)
                case scheduling.Preempt(preemptor=preemptor):
                    workloads.preempt(workload, preemptor, now)
                case scheduling.Wait(message=message):
                    workloads.explain_wait(workload, message, now)
            if workload != decision.workload:
                await self._write(self._workloads, workload, "status")

        reported = clone(cluster_queue)
        reason, message = inactive or ("Ready", "")
        message = f"Can't admit new workloads: {message}." if inactive else "Can admit new workloads"
        set_condition(reported, "Active", not inactive, reason, message, datetime.now(UTC))
        reported["status"].update(
            pendingWorkloads=len(waiting),
            reservingWorkloads=sum(map(workloads.holds_quota, members)),
            flavorsReservation=scheduling.reservations(cluster_queue, members),
        )
        if reported != cluster_queue:
            await self._write(self._cluster_queues, reported, "status")

    async def _reconcile(self, key: Key) -> float | None:
        """Makes at most one change to the Workload; the watch brings it back for the next."""
        cached, job = self._workloads.get(key[1], key[0]), self._job_for(key)
        if cached is None:
            self._announced.pop(key, None)
            if job and not job.outcome:
                await self._create_workload(job)
            return None
        workload = clone(cached)
        if workloads.must_deactivate(workload):
            workload["spec"]["active"] = False
            await self._write(self._workloads, workload)
            return None

        cluster_queue = self._cluster_queues.get(self._queue_name(workload))
        deadline = workloads.advance(workload, cluster_queue, datetime.now(UTC), self._local_queue(workload))
        if workload == cached and job and not is_true(workload, "Finished"):
            await self._follow(job, workload)
        if workload != cached:
            await self._write(self._workloads, workload, "status")
        return deadline

    def _job_for(self, key: Key) -> QueuedJob | None:
        for kind, index in self._jobs_by_workload.items():
            for raw in index[key]:
                if is_queued(raw) and "deletionTimestamp" not in raw["metadata"]:
                    return kind(raw)
        return None

    async def _follow(self, job: QueuedJob, workload: Json) -> None:
        """Brings a job in line with its Workload, and edits the Workload's status to suit the job."""
        now, flavors = datetime.now(UTC), _by_name(self._flavors)
        reclaimable = job.reclaimable_pods()
        if outcome := job.outcome:
            set_condition(workload, "Finished", True, *outcome, now)
        elif not job.matches(workload, flavors):
            await self._stop(job, workload)
            namespace, name = key_of(workload)
            await self._client.delete(WORKLOADS, name, namespace, uid=workload["metadata"]["uid"])
        elif reclaimable != section(workload, "status").get("reclaimablePods", []):
            workload["status"]["reclaimablePods"] = reclaimable
        elif is_true(workload, "Evicted") or not is_true(workload, "Admitted"):
            await self._stop(job, workload)
            if not is_true(workload, "QuotaReserved"):
                await self._follow_queue_label(job, workload)
            elif not is_true(workload, "Evicted"):
                await self._announce_checks(job, workload)
            elif not job.has_active_pods:
                workloads.release(workload, now)
        elif job.suspended:
            await self._stop(job, workload)  # Finishes a stop that a conflict cut short.
            try:
                job.start(workload, flavors)
            except ConflictError as error:
                set_condition(workload, "Finished", True, "FailedToStart", str(error), now)
            else:
                await self._write_job(job)

    async def _follow_queue_label(self, job: QueuedJob, workload: Json) -> None:
        if (queue := labels_of(job.raw)[QUEUE_LABEL]) != workload["spec"]["queueName"]:
            await self._write(self._workloads, workload | {"spec": workload["spec"] | {"queueName": queue}})

    async def _create_workload(self, job: QueuedJob) -> None:
        if not job.suspended:
            job.raw["spec"]["suspend"] = True
            await self._write_job(job)
        workload = job.workload()
        workload["spec"] |= await self._priority(job)
        self._workloads.absorb(await self._client.create(WORKLOADS, workload))

    async def _priority(self, job: QueuedJob) -> Json:
        kind, name = WORKLOAD_PRIORITY_CLASSES, labels_of(job.raw).get(PRIORITY_CLASS_LABEL)
        if not name:
            names = (
                section(template, "spec").get("priorityClassName") for template in job.templates.values()
            )
            kind, name = _PRIORITY_CLASSES, next(filter(None, names), None)
        if not name:
            return {"priority": 0}
        value = (await self._client.get(kind, name))["value"]
        return {"priority": value, "priorityClassRef": {"group": kind.group, "kind": kind.kind, "name": name}}

    async def _stop(self, job: QueuedJob, workload: Json) -> None:
        if isinstance(job, BatchJob):
            # The API server lets a Job's template change only while it is suspended and has no start time.
            if not job.suspended:
                job.raw["spec"]["suspend"] = True
                await self._write_job(job)
            if section(job.raw, "status").pop("startTime", None):
                await self._write_job(job, "status")
        if job.started_by_kueue or not job.suspended:
            job.raw["spec"]["suspend"] = True
            job.restore(workload)
            await self._write_job(job)

    async def _announce_checks(self, job: QueuedJob, workload: Json) -> None:
        pending = [check for check in workloads.checks_of(workload) if check["state"] == "Pending"]
        message = "; ".join(
            f"{check['name']}: {check['message']}" for check in pending if check.get("message")
        )
        key = key_of(workload)
        if not message or self._announced.get(key) == message:
            return
        owner, now = controller_reference(job.resource, job.raw), timestamp(datetime.now(UTC))
        involved = {field: owner[field] for field in ("apiVersion", "kind", "name", "uid")}
        event = {
            "metadata": {"generateName": f"{owner['name']}-", "namespace": key[0]},
            "involvedObject": involved | {"namespace": key[0]},
            "type": "Normal",
            "reason": "UpdatedAdmissionCheck",
            "message": message[:_MAX_EVENT_LENGTH],
            "source": {"component": "kueue-stand-in"},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        await self._client.create(EVENTS, event)
        self._announced[key] = message

    async def _write_job(self, job: QueuedJob, subresource: str = "") -> None:
        job.raw = clone(await self._write(self._jobs[type(job)], job.raw, subresource))

    async def _write(self, cache: Informer[Json], body: Json, subresource: str = "") -> Json:
        written = await self._client.replace(cache.resource, body, subresource=subresource)
        cache.absorb(written)
        return written


def _workload_keys(resource: Resource, job: Json) -> list[Key]:
    return [workload_key(resource, job)]


def _by_name(cache: Informer[Json]) -> dict[str, Json]:
    return {value["metadata"]["name"]: value for value in cache.values()}
