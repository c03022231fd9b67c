"""Follows a job to its Workload, claims, requests and pods. Only the Workloads must be readable."""

from collections.abc import Callable
from dataclasses import replace

from admission.api import names
from admission.api.base import Json, Metadata, Owner
from admission.api.text import counted, sentence
from admission.cli.cluster import Connection, if_available, if_permitted
from admission.cli.common.gather import look
from admission.cli.common.job.details import READABLE, JobDetails, QueuedWorkload, Target
from admission.cli.common.regions.dispatch import Dispatch
from admission.errors import UserError
from admission.kube import resources
from admission.kube.client import KubeClient

_TEMPLATE_HASH_LABEL = "pod-template-hash"
_MAX_OWNERS = 4


async def investigate(connection: Connection, target: Target) -> JobDetails:
    client, namespace = connection.client, connection.namespace
    subject, note = (
        await _pod_of(client, target, namespace) if target.kind == "deployment" else (target, None)
    )
    lineage = await _lineage(client, subject, namespace)
    raw, shared = await _workload(client, lineage, namespace)
    job = next((found for found in reversed(lineage.values()) if found), None)
    if raw is None and job is None:
        raise UserError(f"there is no {target} in namespace {namespace}. Check the name, or give -n.")
    details = JobDetails(target, namespace, job, cluster=connection.cluster, note=note)
    if raw is None:
        return details
    try:
        workload = QueuedWorkload.read(raw)
    except ValueError as error:
        name = raw["metadata"]["name"]
        raise UserError(f"Workload {name} cannot be read: {error}. Try kubectl describe workload.") from error
    if workload.owner:
        owner = Target(workload.owner.kind.lower(), workload.owner.name)
        job = lineage.get(owner) or await _read(client, owner, namespace)
    if shared > 1:
        note = f"It has {shared} Workloads, and any that is not running is shown first. Name a pod to choose one."

    visible = await look(connection)
    dispatch = Dispatch.read(raw.get("status") or {})
    queues = await if_permitted(client.list(resources.LOCAL_QUEUES, namespace))
    uids = (workload.metadata.uid, *([job["metadata"]["uid"]] if job else ()))
    return replace(
        details,
        job=job,
        workload=workload,
        queue_missing=queues is not None
        and workload.spec.queue_name not in [q["metadata"]["name"] for q in queues],
        claims=[claim for claim in visible.claims if claim.spec.workload.uid == workload.metadata.uid],
        events={reason: said for uid in uids for reason, said in await _warnings(client, namespace, uid)},
        pods_refused=await _pods_refused(client, namespace, workload.owner, job),
        note=note,
        visible=visible,
        dispatch=dispatch if dispatch.workers else None,
    )


async def _read(client: KubeClient, target: Target, namespace: str) -> Json | None:
    resource = READABLE.get(target.kind)
    return await if_available(client.get(resource, target.name, namespace)) if resource else None


async def _lineage(client: KubeClient, target: Target, namespace: str) -> dict[Target, Json | None]:
    """The target and its controllers. Kueue queues one of them as a whole: a pod's Job, or that Job's JobSet."""
    lineage: dict[Target, Json | None] = {}
    following: Target | None = target
    while following and following not in lineage and len(lineage) < _MAX_OWNERS:
        lineage[following] = found = await _read(client, following, namespace)
        following = _owner(found) if found else None
    return lineage


async def _pod_of(client: KubeClient, deployment: Target, namespace: str) -> tuple[Target, str | None]:
    """Each of a Deployment's pods is queued by itself. The one that has waited longest stands for it."""

    def is_its(pod: Json) -> bool:
        metadata = pod["metadata"]
        replica_set = Target("replicaset", f"{deployment.name}-{metadata['labels'][_TEMPLATE_HASH_LABEL]}")
        return _owner(pod) == replica_set and "deletionTimestamp" not in metadata

    pages = client.pages(resources.PODS, namespace, labels=_TEMPLATE_HASH_LABEL)
    pods = [
        (
            pod["status"].get("phase") != "Pending",
            pod["metadata"]["creationTimestamp"],
            pod["metadata"]["name"],
        )
        async for page in pages
        for pod in page["items"] or ()
        if is_its(pod)
    ]
    if not pods:
        return deployment, None
    pod, pending = Target("pod", min(pods)[2]), sum(not started for started, *_ in pods)
    return (
        pod,
        f"Each pod is queued by itself. It has {counted(len(pods), 'pod')}, {pending} pending. This is {pod}.",
    )


async def _workload(
    client: KubeClient, lineage: dict[Target, Json | None], namespace: str
) -> tuple[Json | None, int]:
    """That of the nearest owner that has one, and how many unfinished ones that owner has."""
    target, first = next(iter(lineage.items()))
    if target.kind == "workload":
        return await client.find(resources.WORKLOADS, target.name, namespace), 1

    tests = [_named_by(first)] if first else []
    tests += [_owned_by(subject, found) for subject, found in lineage.items()]
    matches: list[list[Json]] = [[] for _ in tests]
    async for page in client.pages(resources.WORKLOADS, namespace):
        for test, matched in zip(tests, matches, strict=True):
            matched += filter(test, page["items"] or ())
    owned = next(filter(None, matches), [])

    def urgency(workload: Json) -> tuple[bool, bool, str]:
        return (
            not _is(workload, "Finished"),
            not _is(workload, "Admitted"),
            workload["metadata"]["creationTimestamp"],
        )

    return max(owned, key=urgency, default=None), sum(not _is(workload, "Finished") for workload in owned)


def _named_by(raw: Json) -> Callable[[Json], bool]:
    """A pod of a kind that we cannot read, or a job with a prebuilt Workload, names its Workload itself."""
    said = raw["metadata"].get("annotations", {}) | raw["metadata"].get("labels", {})
    uid, name = said.get(names.WORKLOAD_UID_LABEL), said.get(names.PREBUILT_WORKLOAD)
    return lambda workload: workload["metadata"]["uid"] == uid or workload["metadata"]["name"] == name


def _owned_by(subject: Target, found: Json | None) -> Callable[[Json], bool]:
    # The Workload of an earlier job of this name may linger.
    uid = found["metadata"]["uid"] if found else None
    return lambda workload: any(
        Target(owner["kind"].lower(), owner["name"]) == subject and uid in (None, owner["uid"])
        for owner in workload["metadata"].get("ownerReferences", ())
    )


def _is(workload: Json, kind: str) -> bool:
    conditions = workload.get("status", {}).get("conditions") or ()
    return any((each["type"], each["status"]) == (kind, "True") for each in conditions)


def _owner(raw: Json) -> Target | None:
    owner = Metadata.read(raw["metadata"]).controller
    return Target(owner.kind.lower(), owner.name) if owner else None


async def _pods_refused(
    client: KubeClient, namespace: str, owner: Owner | None, job: Json | None
) -> str | None:
    makers = [job] if job else []
    # The caller may be able to read a JobSet's Jobs, and not the JobSet.
    if owner and owner.kind == "JobSet":
        label = f"{names.JOBSET_UID_LABEL}={owner.uid}"
        makers = await if_permitted(client.list(resources.JOBS, namespace, labels=label)) or []
    lacking = {maker["metadata"]["uid"] for maker in makers if _lacks_pods(maker)}
    events = await _events(client, namespace, "reason=FailedCreate") if lacking else []
    latest = next((each for each in reversed(events) if each["involvedObject"].get("uid") in lacking), None)
    if latest is None:
        return None
    maker = latest["involvedObject"]
    return f"{maker.get('kind')} {maker.get('name')} cannot create its pods: {sentence(latest.get('message', ''))}"


def _lacks_pods(maker: Json) -> bool:
    """For a Job, or a kind with replicas."""
    spec, status = maker.get("spec") or {}, maker.get("status") or {}
    wanted = spec.get("parallelism", spec.get("replicas", 0))
    if spec.get("completions") is not None:
        wanted = min(wanted, spec["completions"] - status.get("succeeded", 0))
    return bool(status.get("active", status.get("replicas", 0)) < wanted)


async def _warnings(client: KubeClient, namespace: str, uid: str) -> list[tuple[str, str]]:
    """Reason and message, oldest first."""
    events = await _events(client, namespace, f"involvedObject.uid={uid}")
    return [(each.get("reason", ""), each.get("message", "")) for each in events]


async def _events(client: KubeClient, namespace: str, fields: str) -> list[Json]:
    """Returns the warnings that match, oldest first."""

    def last_seen(event: Json) -> str:
        times = ((event.get("series") or {}).get("lastObservedTime"), event.get("lastTimestamp"))
        return str(next(filter(None, times), event["metadata"]["creationTimestamp"]))

    events = await if_permitted(client.list(resources.EVENTS, namespace, fields=f"{fields},type=Warning"))
    return sorted(events or (), key=last_seen)
