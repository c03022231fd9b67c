"""Follows a job to its Workload, claims, requests and pods. Only the Workloads must be readable."""

from dataclasses import replace

from admission.api import names
from admission.api.base import Json, Metadata
from admission.api.provisioning import claim_uid_of
from admission.cli.cluster import Connection, if_available, if_permitted
from admission.cli.explain.case import Case, QueuedWorkload, Target
from admission.cli.status.gather import look
from admission.errors import UserError
from admission.kube import resources
from admission.kube.client import KubeClient

_JOB_KINDS = {"job": resources.JOBS, "jobset": resources.JOBSETS}


async def investigate(connection: Connection, target: Target) -> Case:
    client, namespace = connection.client, connection.namespace
    job = await _job(client, target, namespace)
    # Kueue queues a JobSet as a whole, so one of its Jobs is explained by it.
    if job and (parent := _owner(job)):
        subjects, job = [target, parent], await _job(client, parent, namespace) or job
    else:
        subjects = [target]
    raw = await _workload(client, subjects, namespace, job)
    if raw is None and job is None:
        raise UserError(f"there is no {target} in namespace {namespace}. Check the name, or give -n.")
    case = Case(target, namespace, job, cluster=connection.cluster)
    if raw is None:
        return case
    try:
        workload = QueuedWorkload.read(raw)
    except ValueError as error:
        name = raw["metadata"]["name"]
        raise UserError(f"Workload {name} cannot be read: {error}. Try kubectl describe workload.") from error
    if job is None and (owner := _owner(raw)):
        job = await _job(client, owner, namespace)

    sight = await look(client, namespace)
    claims = [claim for claim in sight.claims if claim.spec.workload.uid == workload.metadata.uid]
    claim_uids = {claim.metadata.uid for claim in claims}
    queues = await if_permitted(client.list(resources.LOCAL_QUEUES, namespace))
    ours = f"{names.WORKLOAD_UID_LABEL}={workload.metadata.uid}"
    pods = await if_permitted(
        client.list(resources.PODS, namespace, labels=ours, fields="status.phase=Pending")
    )
    return replace(
        case,
        job=job,
        workload=workload,
        queue_missing=queues is not None
        and workload.spec.queue_name not in [q["metadata"]["name"] for q in queues],
        claims=claims,
        requests=[request for request in sight.requests if claim_uid_of(request) in claim_uids],
        pending_pods=pods or (),
        sight=sight,
    )


async def _job(client: KubeClient, target: Target, namespace: str) -> Json | None:
    resource = _JOB_KINDS.get(target.kind)
    return await if_available(client.get(resource, target.name, namespace)) if resource else None


async def _workload(
    client: KubeClient, subjects: list[Target], namespace: str, job: Json | None
) -> Json | None:
    if subjects[0].kind == "workload":
        return await client.find(resources.WORKLOADS, subjects[0].name, namespace)

    def belongs(workload: Json) -> bool:
        for owner in workload["metadata"].get("ownerReferences", ()):
            # The Workload of an earlier job of this name may linger.
            stale = job and owner["kind"] == job["kind"] and owner["uid"] != job["metadata"]["uid"]
            if Target(owner["kind"].lower(), owner["name"]) in subjects and not stale:
                return True
        return False

    pages = client.pages(resources.WORKLOADS, namespace)
    owned = [workload async for page in pages for workload in page["items"] or () if belongs(workload)]
    return max(owned, key=lambda workload: workload["metadata"]["creationTimestamp"], default=None)


def _owner(raw: Json) -> Target | None:
    owner = Metadata.read(raw["metadata"]).controller
    return Target(owner.kind.lower(), owner.name) if owner else None
