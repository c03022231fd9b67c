"""Where each kind of job keeps its pod templates, and how many pods it makes of them, as Kueue counts."""

from collections.abc import Callable, Iterator

from admission.api.text import quoted
from admission.api.workload import PodSet as WorkloadPodSet
from admission.cli.lint.documents import spelt
from admission.cli.lint.manifests import Manifest
from admission.demand.errors import RejectedError
from admission.demand.templates import Template, read_template
from admission.preflight import JobFacts, PodSet, labels
from admission.preflight.findings import FieldPath

_DEFAULT_BACKOFF_LIMIT = 6
_JOBSET_NODE_SELECTOR = "alpha.jobset.sigs.k8s.io/node-selector"

Reader = Callable[[Manifest], Iterator[PodSet]]


class InvalidFieldError(Exception):
    def __init__(self, path: FieldPath, message: str, fix: str) -> None:
        super().__init__(message)
        self.path, self.fix = path, fix


def reader_of(manifest: Manifest) -> Reader | None:
    return next((reader for (group, kind), reader in READERS.items() if manifest.is_a(group, kind)), None)


def template_at(manifest: Manifest, path: FieldPath, name: str) -> Template:
    raw = manifest.get(*path)
    if not isinstance(raw, dict):
        raise InvalidFieldError(path, "There is no pod template here.", "Add one, or check the indentation.")
    try:
        return read_template(WorkloadPodSet.read({"name": name, "template": raw}))
    except RejectedError as error:
        cause = str(error.__cause__).rstrip(".")
        field, colon, _ = cause.partition(": ")
        steps = [int(step) if step.isdecimal() else step for step in field.split(".")] if colon else []
        raise InvalidFieldError(
            (*path, *steps[:3]), f"The pod template cannot be read: {cause}.", "Correct it."
        ) from error


def count_at(manifest: Manifest, path: FieldPath, default: int) -> int:
    value = manifest.get(*path)
    if value is None:
        return default
    if type(value) is not int or not 0 <= value < 2**31:
        shown = quoted(spelt(value))
        raise InvalidFieldError(
            path, f"{path[-1]} is {shown}.", "Write a whole number from 0, without quotes."
        )
    return value


def items_at(manifest: Manifest, path: FieldPath) -> list[FieldPath]:
    items = manifest.get(*path)
    if not isinstance(items, list):
        raise InvalidFieldError(path, f"{path[-1]} is not a list.", "Make it one, or check the indentation.")
    return [(*path, index) for index in range(len(items))]


def _pod_set(
    manifest: Manifest, name: object, path: FieldPath, count: int | None, replicas: int | None
) -> PodSet:
    name = str(name or "main")
    return PodSet(name, count, replicas, template_at(manifest, path, name), template_path=path)


def _of_job(
    manifest: Manifest, name: str, spec: FieldPath, replicas: int, mode: str, exclusive: str | None
) -> PodSet:
    parallelism = count_at(manifest, (*spec, "parallelism"), 1)
    completions = None
    if manifest.get(*spec, "completions") is not None or manifest.get(*spec, "parallelism") is None:
        completions = count_at(manifest, (*spec, "completions"), 1)
    facts = JobFacts(
        parallelism,
        completions,
        count_at(manifest, (*spec, "backoffLimit"), _DEFAULT_BACKOFF_LIMIT),
        str(manifest.get(*spec, "completionMode") or mode),
        exclusive,
    )
    count = replicas * (parallelism if completions is None else min(parallelism, completions))
    path = (*spec, "template")
    return PodSet(name, count, replicas, template_at(manifest, path, name), facts, template_path=path)


def _job(*spec: str) -> Reader:
    def read(manifest: Manifest) -> Iterator[PodSet]:
        yield _of_job(manifest, manifest.name or "main", spec, 1, "NonIndexed", None)

    return read


def _jobset(manifest: Manifest) -> Iterator[PodSet]:
    for path in items_at(manifest, ("spec", "replicatedJobs")):
        places = ((*path, "template", "metadata", "annotations"), ("metadata", "annotations"))
        exclusive = next(
            filter(None, (manifest.get(*place, labels.EXCLUSIVE_TOPOLOGY) for place in places)), ""
        )
        by_selector = any(manifest.get(*place, _JOBSET_NODE_SELECTOR) for place in places)
        replicas = count_at(manifest, (*path, "replicas"), 1)
        name = str(manifest.get(*path, "name") or "main")
        spec = (*path, "template", "spec")
        yield _of_job(manifest, name, spec, replicas, "Indexed", None if by_selector else str(exclusive))


def _uncounted(*path: str) -> Reader:
    """Pods that may be one of a group, whose size is not in this object."""

    def read(manifest: Manifest) -> Iterator[PodSet]:
        yield _pod_set(manifest, manifest.name, path, None, None)

    return read


def _ray(*cluster: str) -> Reader:
    def read(manifest: Manifest) -> Iterator[PodSet]:
        if manifest.get(*cluster) is None:
            return  # A RayJob may name an existing cluster instead.
        yield _pod_set(manifest, "head", (*cluster, "headGroupSpec", "template"), 1, None)
        if manifest.get(*cluster, "workerGroupSpecs") is not None:
            for path in items_at(manifest, (*cluster, "workerGroupSpecs")):
                replicas = count_at(manifest, (*path, "replicas"), 1)
                count = replicas * count_at(manifest, (*path, "numOfHosts"), 1)
                yield _pod_set(
                    manifest, manifest.get(*path, "groupName"), (*path, "template"), count, replicas
                )

    return read


def _kubeflow(field: str) -> Reader:
    def read(manifest: Manifest) -> Iterator[PodSet]:
        roles = manifest.get("spec", field)
        for role in roles if isinstance(roles, dict) else ():
            count = count_at(manifest, ("spec", field, role, "replicas"), 1)
            yield _pod_set(manifest, role, ("spec", field, role, "template"), count, None)

    return read


def _leader_worker_set(manifest: Manifest) -> Iterator[PodSet]:
    # One group, as each is admitted by itself.
    group = ("spec", "leaderWorkerTemplate")
    size = count_at(manifest, (*group, "size"), 1)
    if manifest.get(*group, "leaderTemplate") is not None:
        yield _pod_set(manifest, "leader", (*group, "leaderTemplate"), 1, None)
        size = max(0, size - 1)
    yield _pod_set(manifest, "worker", (*group, "workerTemplate"), size, None)


def _workload(manifest: Manifest) -> Iterator[PodSet]:
    for path in items_at(manifest, ("spec", "podSets")):
        count = count_at(manifest, (*path, "count"), 1)
        replicas = count_at(manifest, (*path, "topologyRequest", "subGroupCount"), 0) or None
        yield _pod_set(manifest, manifest.get(*path, "name"), (*path, "template"), count, replicas)


READERS: dict[tuple[str, str], Reader] = {
    ("batch", "Job"): _job("spec"),
    ("batch", "CronJob"): _job("spec", "jobTemplate", "spec"),
    ("jobset.x-k8s.io", "JobSet"): _jobset,
    ("", "Pod"): _uncounted(),
    ("", "PodTemplate"): _uncounted("template"),
    ("apps", "Deployment"): _uncounted("spec", "template"),
    ("apps", "StatefulSet"): _uncounted("spec", "template"),
    ("leaderworkerset.x-k8s.io", "LeaderWorkerSet"): _leader_worker_set,
    ("ray.io", "RayCluster"): _ray("spec"),
    ("ray.io", "RayJob"): _ray("spec", "rayClusterSpec"),
    ("ray.io", "RayService"): _ray("spec", "rayClusterConfig"),
    ("kubeflow.org", "JAXJob"): _kubeflow("jaxReplicaSpecs"),
    ("kubeflow.org", "MPIJob"): _kubeflow("mpiReplicaSpecs"),
    ("kubeflow.org", "PyTorchJob"): _kubeflow("pytorchReplicaSpecs"),
    ("kubeflow.org", "TFJob"): _kubeflow("tfReplicaSpecs"),
    ("kueue.x-k8s.io", "Workload"): _workload,
}
