"""The kinds of job that `lint` reads, and where the gate finds the settings of each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from admission.api.settings import FieldPath
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import InvalidFieldError, count_at, items_at, pod_set_at
from admission.cli.lint.inputs import Inputs
from admission.cli.lint.kinds import batch, kubeflow, pathways, pods, ray
from admission.preflight import PodSet

_DEADLINE = ("spec", "activeDeadlineSeconds")


@dataclass(frozen=True)
class Kind:
    read: Callable[[Manifest, Inputs], Iterator[PodSet]]
    reads_own_settings: bool = False
    """Whether flexkeeper.dev annotations count on the object. Kueue passes on only its own."""
    job_at: FieldPath = ()
    """The object that Kueue sees."""
    deadline: FieldPath | None = None
    """A limit that the gate sizes the run from."""
    other_deadline: FieldPath | None = None
    """One that it cannot see."""
    is_job: bool = True
    """False for a template or a Workload, which may stand for any kind."""
    serves: bool = False
    """It usually runs outside Kueue, even with accelerators."""


def kind_of(manifest: Manifest) -> Kind | None:
    return next((found for (group, kind), found in KINDS.items() if manifest.is_a(group, kind)), None)


def wrapped_in(manifest: Manifest) -> list[FieldPath]:
    """Where an AppWrapper has its objects."""
    if manifest.kind != "AppWrapper":
        return []
    return [(*component, "template") for component in items_at(manifest, ("spec", "components"))]


def _app_wrapper(manifest: Manifest, inputs: Inputs) -> Iterator[PodSet]:
    for path in wrapped_in(manifest):
        inner = manifest.inner(path)
        if inner and (kind := kind_of(inner)):
            try:
                yield from [found.under(path) for found in kind.read(inner, inputs)]
            except InvalidFieldError as error:
                raise InvalidFieldError((*path, *error.path), str(error), error.fix) from error
            continue
        # For a kind that it does not know, an AppWrapper is told where the pod templates are.
        for declared in items_at(manifest, (*path[:-1], "podSets"), required=False):
            steps = re.findall(r"\[([0-9]{1,9})\]|([^.\[]+)", str(manifest.get(*declared, "path")))
            template = (*path[:-1], *(int(index) if index else key for index, key in steps))
            count = count_at(manifest, (*declared, "replicas"), 1)
            yield pod_set_at(manifest, manifest.name, template, count, None, (*declared, "replicas"))


def _training_operator(roles: str) -> Kind:
    return Kind(kubeflow.by_role(roles), other_deadline=("spec", "runPolicy", "activeDeadlineSeconds"))


_CRON_JOB = ("spec", "jobTemplate")
KINDS: dict[tuple[str, str], Kind] = {
    ("batch", "Job"): Kind(batch.job(), reads_own_settings=True, deadline=_DEADLINE),
    ("batch", "CronJob"): Kind(
        batch.job(*_CRON_JOB), reads_own_settings=True, job_at=_CRON_JOB, deadline=(*_CRON_JOB, *_DEADLINE)
    ),
    ("jobset.x-k8s.io", "JobSet"): Kind(batch.jobset, reads_own_settings=True),
    ("", "Pod"): Kind(pods.uncounted(), reads_own_settings=True),
    ("", "PodTemplate"): Kind(pods.uncounted("template"), reads_own_settings=True, is_job=False),
    ("apps", "Deployment"): Kind(pods.uncounted("spec", "template"), reads_own_settings=True, serves=True),
    ("apps", "StatefulSet"): Kind(pods.stateful_set, reads_own_settings=True, serves=True),
    ("leaderworkerset.x-k8s.io", "LeaderWorkerSet"): Kind(
        pods.leader_worker_set, reads_own_settings=True, serves=True
    ),
    ("ray.io", "RayCluster"): Kind(ray.cluster("spec")),
    ("ray.io", "RayJob"): Kind(ray.cluster("spec", "rayClusterSpec"), other_deadline=_DEADLINE),
    ("ray.io", "RayService"): Kind(ray.cluster("spec", "rayClusterConfig"), serves=True),
    ("kubeflow.org", "JAXJob"): _training_operator("jaxReplicaSpecs"),
    ("kubeflow.org", "MPIJob"): _training_operator("mpiReplicaSpecs"),
    ("kubeflow.org", "PaddleJob"): _training_operator("paddleReplicaSpecs"),
    ("kubeflow.org", "PyTorchJob"): _training_operator("pytorchReplicaSpecs"),
    ("kubeflow.org", "TFJob"): _training_operator("tfReplicaSpecs"),
    ("kubeflow.org", "XGBoostJob"): _training_operator("xgbReplicaSpecs"),
    ("trainer.kubeflow.org", "TrainJob"): Kind(kubeflow.train_job, other_deadline=_DEADLINE),
    ("trainer.kubeflow.org", "TrainingRuntime"): Kind(kubeflow.runtime, is_job=False),
    ("trainer.kubeflow.org", "ClusterTrainingRuntime"): Kind(kubeflow.runtime, is_job=False),
    ("sparkoperator.k8s.io", "SparkApplication"): Kind(kubeflow.spark_application),
    ("pathways-job.pathways.domain", "PathwaysJob"): Kind(pathways.workers, reads_own_settings=True),
    ("workload.codeflare.dev", "AppWrapper"): Kind(_app_wrapper),
    ("kueue.x-k8s.io", "Workload"): Kind(
        pods.workload, reads_own_settings=True, deadline=("spec", "maximumExecutionTimeSeconds"), is_job=False
    ),
}
