"""The Workloads that Kueue makes for jobs, and edits to them."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from admission.api import names
from admission.api.base import Condition, Json
from admission.api.workload import Workload
from admission.demand.likeness import likeness_of
from admission.simulation.pools import Pool
from admission.simulation.scenario import JobSpec, Kind

TERMINATION_SECONDS = 30
WORKERS, STAGE = "main", "prepare"
_API_VERSIONS = {Kind.JOB: "batch/v1", Kind.JOBSET: "jobset.x-k8s.io/v1alpha2", Kind.POD: "v1"}


class State(NamedTuple):
    """What a condition says."""

    holds: bool
    reason: str = ""
    message: str = ""


def pool_for(spec: JobSpec) -> Pool:
    """The sort of pool that the job's workers select."""
    return Pool(slice_hosts=spec.slices and spec.nodes // spec.slices)


def workload_for(
    job: str, spec: JobSpec, number: int, queue: str, now: datetime, replaces: Workload | None = None
) -> Workload:
    """`number` counts the job's earlier Workloads."""
    name = f"{job}-{number}" if number else job
    annotations = {names.ELASTIC_ANNOTATION: "true"} if spec.elastic else {}
    if replaces:
        annotations[names.REPLACEMENT_ANNOTATION] = f"{replaces.metadata.namespace}/{replaces.metadata.name}"
    owner = {"apiVersion": _API_VERSIONS[spec.kind], "kind": spec.kind.value, "name": job, "uid": job}
    metadata = {
        "name": name,
        "namespace": spec.namespace or job,
        "uid": f"workload-{name}",
        "creationTimestamp": now,
        "annotations": annotations,
        "ownerReferences": [owner | {"controller": True}],
    }
    own = {"queueName": queue, "priority": spec.priority, "maximumExecutionTimeSeconds": spec.limit_seconds}
    pod_sets = _pod_sets(spec)
    return Workload.model_validate(
        {"metadata": metadata, "spec": own | {"podSets": pod_sets}, "likeness": likeness_of(pod_sets)}
    )


def edited(workload: Workload, now: datetime, states: Mapping[str, State], **fields: object) -> Workload:
    """The Workload with these conditions and fields in its status."""
    conditions = {each.type: each for each in workload.status.conditions}
    for kind, (holds, reason, message) in states.items():
        old = conditions.get(kind)
        since = old.last_transition_time if old and old.status == str(holds) else now
        conditions[kind] = Condition(
            type=kind, status=str(holds), reason=reason, message=message, last_transition_time=since
        )
    status = workload.status.model_copy(update=fields | {"conditions": tuple(conditions.values())})
    return workload.model_copy(update={"status": status})


def _pod_sets(spec: JobSpec) -> list[Json]:
    pool = pool_for(spec)
    pod = {
        "containers": [{"name": "train", "resources": {"limits": pool.resources}}],
        "nodeSelector": pool.selector,
        "terminationGracePeriodSeconds": TERMINATION_SECONDS,
    }
    workers = {"name": WORKERS, "count": spec.nodes, "template": {"spec": pod}}
    if spec.slices:
        workers["topologyRequest"] = {"subGroupCount": spec.slices}
    stage = {"containers": [{"name": STAGE, "resources": {"requests": {"cpu": "1"}}}]}
    return [{"name": STAGE, "template": {"spec": stage}}, workers] if spec.stage_seconds else [workers]
