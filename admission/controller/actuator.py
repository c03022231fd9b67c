"""Carries out the actions of a decision. Every write has a precondition, so a stale decision does no harm."""

from datetime import datetime
from http import HTTPStatus
from typing import Any, assert_never

import structlog
from pydantic.alias_generators import to_camel

from admission import clock
from admission.api import names
from admission.api.base import Json
from admission.api.claim import CapacityClaim, Reference, Stall
from admission.api.core import Pod
from admission.api.text import moment, plain
from admission.api.tracked import Tracked
from admission.api.upgrade import DERIVED_FIELDS
from admission.api.workload import CheckEntry, CheckState, Workload
from admission.controller.caches import Caches
from admission.controller.nodes import mark_node
from admission.jobs.registry import kind_of
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient
from admission.kube.informer import Informer
from admission.lifecycle.actions import (
    Action,
    ChangeQueue,
    CleanChildJob,
    Create,
    Delete,
    DeleteClaim,
    DeletePod,
    DeleteWorkload,
    DryRunPodDeletion,
    FinishWorkload,
    MarkNode,
    NotifyPod,
    Pause,
    RecordEvent,
    ReplaceChildJob,
    SaveClaim,
    SetCheck,
    UntrackPod,
)
from admission.lifecycle.snapshot import CreateError, Snapshot
from admission.telemetry import events

log = structlog.get_logger()


class CreateFailedError(ApiError):
    def __init__(self, observed: CreateError) -> None:
        super().__init__(0, "CreateFailed", observed.message)
        self.observed = observed


class Actuator:
    def __init__(self, client: KubeClient, caches: Caches) -> None:
        self._client = client
        self._caches = caches
        self._children: dict[str, Informer[Any]] = {
            i.resource.kind: i
            for i in (caches.requests, caches.templates, caches.slice_objects, caches.group_leases)
        }

    async def perform(self, action: Action, snapshot: Snapshot) -> None:
        namespace = snapshot.key.namespace
        match action:
            case SaveClaim(claim):
                await self._save_claim(claim, snapshot.claim)
            case DeleteClaim(claim):
                await self._delete(self._caches.claims, claim.metadata.name, namespace, claim.metadata.uid)
            case SetCheck(entry):
                assert snapshot.workload is not None
                await self.set_check(snapshot.workload, entry)
            case Pause():
                assert snapshot.workload is not None
                await self._pause(snapshot.workload, action)
            case FinishWorkload(message):
                assert snapshot.workload is not None
                await self._finish(snapshot.workload, message)
            case UntrackPod(pod):
                await self._untrack(pod)
            case DryRunPodDeletion(pod):
                await self._dry_run_deletion(pod)
            case DeletePod(pod):
                await self._client.delete(resources.PODS, pod.name, namespace, uid=pod.uid)
            case MarkNode(node, marks):
                await mark_node(self._client, self._caches.nodes, node, marks)
            case NotifyPod(pod, at):
                notice = {"metadata": {"uid": pod.uid, "annotations": {names.HANDOVER_ANNOTATION: at}}}
                cache = self._caches.pods if pod.workload_uid else self._caches.unlabelled_pods.informer
                cache.absorb(await self._client.patch(resources.PODS, pod.name, notice, namespace))
            case CleanChildJob():
                await self._clean_child_job(action, namespace)
            case ReplaceChildJob(job):
                await self._client.delete(
                    resources.JOBS, job.name, namespace, uid=job.uid, resource_version=job.resource_version
                )
            case ChangeQueue(job, queue):
                label = {"metadata": {"uid": job.uid, "labels": {names.QUEUE_LABEL: queue}}}
                jobs = self._caches.jobs.informers[kind_of(job)]
                jobs.absorb(await self._client.patch(jobs.resource, job.name, label, namespace))
            case DeleteWorkload(workload):
                metadata = workload.metadata
                await self._client.delete(
                    resources.WORKLOADS,
                    metadata.name,
                    namespace,
                    uid=metadata.uid,
                    resource_version=metadata.resource_version,
                )
            case Create(body, request):
                await self._create(body, request)
            case Delete(child):
                await self._delete(self._children[child.kind], child.name, namespace, child.uid)
            case RecordEvent():
                await self.record_event(namespace, action, clock.now())
            case _:
                assert_never(action)

    async def record_event(self, namespace: str, event: RecordEvent, at: datetime) -> None:
        await events.record_event(self._client, namespace, event, at)

    async def report_refused_claim(self, snapshot: Snapshot, error: ApiError) -> None:
        """With no claim to say it on, the Workload has to."""
        workload = snapshot.workload
        entry = workload.check(snapshot.key.check) if workload else None
        message = plain(f"{names.CLAIM_REFUSED}, and will keep trying. Ask an admin to allow it: {error}")
        if workload and entry and entry.state is CheckState.PENDING and entry.message != message:
            metadata = workload.metadata
            about = Reference(
                api_version=resources.WORKLOADS.api_version,
                kind="Workload",
                name=metadata.name,
                uid=metadata.uid,
            )
            event = RecordEvent(
                about, "FailedCreate", message, warning=True, once=f"{metadata.uid}/{message}"
            )
            await self.set_check(workload, entry.model_copy(update={"message": message}))
            await self.record_event(metadata.namespace, event, clock.now())

    async def _save_claim(self, claim: CapacityClaim, old: CapacityClaim | None) -> None:
        body = claim.to_json()
        if old is None:
            body["metadata"] = claim.metadata.model_dump(mode="json", exclude_defaults=True)
            saved = await self._client.create(resources.CAPACITY_CLAIMS, body)
        else:
            # A patch, so that labels and annotations that other people added survive.
            patch = {
                "metadata": {"uid": old.metadata.uid, "resourceVersion": old.metadata.resource_version},
                "status": _status_patch(old.status.to_json(), body["status"]),
            }
            if claim.spec != old.spec:
                patch["spec"] = body["spec"]
            saved = await self._client.patch(
                resources.CAPACITY_CLAIMS, old.metadata.name, patch, old.metadata.namespace
            )
        self._caches.claims.absorb(saved)
        status = claim.status
        if old is None or (old.status.phase, old.status.reason) != (status.phase, status.reason):
            log.info(
                "claim changed",
                namespace=claim.metadata.namespace,
                claim=claim.metadata.name,
                phase=status.phase,
                reason=status.reason,
                detail=status.message,
            )

    async def set_check(self, workload: Workload, entry: CheckEntry) -> None:
        # A manager for each check: one apply would otherwise drop the fields of our other entries.
        await self._apply_status(
            workload, {"admissionChecks": [entry_json(entry)]}, f"flexkeeper/{entry.name}"
        )

    async def _finish(self, workload: Workload, message: str) -> None:
        finished = {
            "type": "Finished",
            "status": "True",
            "reason": "Failed",
            "message": message,
            "lastTransitionTime": moment(clock.now()),
        }
        await self._apply_status(workload, {"conditions": [finished]}, "flexkeeper")

    async def _apply_status(self, workload: Workload, status: Json, manager: str) -> None:
        metadata = workload.metadata
        body = {
            "metadata": {
                "name": metadata.name,
                "namespace": metadata.namespace,
                "uid": metadata.uid,
                "resourceVersion": metadata.resource_version,
            },
            "status": status,
        }
        saved = await self._client.apply(
            resources.WORKLOADS, body, manager=manager[:128], subresource="status"
        )
        self._caches.workloads.absorb(saved)

    async def _pause(self, workload: Workload, pause: Pause) -> None:
        # A merge patch, since applying Kueue's condition would make it ours to keep. That replaces whole
        # lists, so they are read in full first.
        metadata, entry = workload.metadata, pause.entry
        ended = ("Admitted", "QuotaReserved") if pause.gives_up_quota else ("Admitted",)
        status = (await self._client.get(resources.WORKLOADS, metadata.name, metadata.namespace))["status"]
        ours = entry_json(entry)
        paused = {
            "status": "False",
            "reason": "UnsatisfiedChecks",
            "message": f"Paused by admission check {entry.name}, to move the job to other nodes",
            "lastTransitionTime": moment(clock.now()),
        }
        patch = {
            "metadata": {"uid": metadata.uid, "resourceVersion": metadata.resource_version},
            "status": {
                "admissionChecks": [
                    c | ours if c["name"] == entry.name else c for c in status.get("admissionChecks", [])
                ],
                "conditions": [c | paused if c["type"] in ended else c for c in status["conditions"]],
                "accumulatedPastExecutionTimeSeconds": pause.execution_seconds,
                **(dict.fromkeys(["admission", "reclaimablePods"]) if pause.gives_up_quota else {}),
            },
        }
        saved = await self._client.patch(
            resources.WORKLOADS, metadata.name, patch, metadata.namespace, subresource="status"
        )
        self._caches.workloads.absorb(saved)

    async def _dry_run_deletion(self, pod: Pod) -> None:
        path = resources.PODS.path(pod.namespace, pod.name)
        await self._client.request("DELETE", path, body={"dryRun": ["All"]})

    async def _untrack(self, pod: Pod) -> None:
        path = resources.PODS.path(pod.namespace, pod.name)
        # A pod that could not then be deleted would run on, and its Job would never hear that it has succeeded.
        await self._dry_run_deletion(pod)
        metadata = {"uid": pod.uid, "$deleteFromPrimitiveList/finalizers": [names.JOB_TRACKING_FINALIZER]}
        strategic = {"Content-Type": "application/strategic-merge-patch+json"}
        saved = await self._client.request("PATCH", path, body={"metadata": metadata}, headers=strategic)
        self._caches.pods.absorb(saved)

    async def _clean_child_job(self, cleaning: CleanChildJob, namespace: str) -> None:
        job, version = cleaning.job, cleaning.job.resource_version
        if job.started:
            # The API server lets a template change only if its Job is suspended and has no start time.
            unstart = {"metadata": {"resourceVersion": version}, "status": {"startTime": None}}
            saved = await self._client.patch(
                resources.JOBS, job.name, unstart, namespace, subresource="status"
            )
            version = saved["metadata"]["resourceVersion"]
        template = {
            "metadata": {"annotations": dict.fromkeys(cleaning.annotations)},
            "spec": {"nodeSelector": dict.fromkeys(cleaning.node_selector)},
        }
        patch = {"metadata": {"resourceVersion": version}, "spec": {"template": template}}
        self._caches.child_jobs.absorb(await self._client.patch(resources.JOBS, job.name, patch, namespace))

    async def _create(self, body: Json, request: str) -> None:
        informer, metadata = self._children[body["kind"]], body["metadata"]
        if informer.namespace:
            metadata = metadata | {"namespace": informer.namespace}
        name, kind = metadata["name"], body["kind"]
        try:
            informer.absorb(await self._client.create(informer.resource, body | {"metadata": metadata}))
        except ApiError as error:
            if not error.conflict:
                # An admission policy or webhook answers 422 as well, but what it denies today it may allow tomorrow.
                invalid = (
                    error.status == HTTPStatus.UNPROCESSABLE_ENTITY
                    and kind == "PodTemplate"
                    and " denied " not in str(error)
                )
                raise CreateFailedError(
                    CreateError(request, kind, plain(str(error)), error.refused, invalid)
                ) from error
            # Almost always our own, made by a call whose reply was lost. That is no news to anyone.
            existing = await self._client.get(informer.resource, name, metadata.get("namespace"))
            if Tracked.read(existing).claim_uid != metadata["labels"][names.CLAIM_UID_LABEL]:
                raise CreateFailedError(
                    CreateError(request, kind, "its name is taken", refused=True)
                ) from error
            informer.absorb(existing)

    async def _delete(self, informer: Informer[Any], name: str, namespace: str, uid: str) -> None:
        if informer.get(name, namespace) and not informer.is_deleted(name, namespace):
            await self._client.delete(informer.resource, name, namespace, uid=uid)
            informer.mark_deleted(name, namespace)


def entry_json(entry: CheckEntry) -> Json:
    # Always the whole list, even an empty one: leaving it out would leave what Kueue co-owns.
    updates = [update.model_dump(mode="json", exclude_defaults=True) for update in entry.pod_set_updates]
    return entry.to_json() | {"podSetUpdates": updates}


def _status_patch(old: Json, new: Json) -> Json:
    """Add to the difference what reading may have derived, which the stored claim would then lack."""
    derived = {field: new.get(field) for field in DERIVED_FIELDS}
    if derived["stall"]:
        derived["stall"] = dict.fromkeys(map(to_camel, Stall.model_fields)) | new["stall"]
    return merge_patch(old, new) | derived


def merge_patch(old: Json, new: Json) -> Json:
    """The JSON merge patch (RFC 7386) that turns one document into the other."""
    patch: Json = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if nested := merge_patch(old[key], value):
                patch[key] = nested
        elif key not in old or old[key] != value:
            patch[key] = value
    return patch
