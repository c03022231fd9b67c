"""Kubeflow's kinds: those of the training operator, TrainJob with its runtime, and SparkApplication."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from admission.api.base import Json
from admission.api.settings import FieldPath
from admission.cli.common.manifests.manifests import Manifest, value_at
from admission.cli.lint.fields import count_at, items_at, pod_set_at, strings_at, template_from
from admission.cli.lint.inputs import Inputs
from admission.preflight import PodSet
from admission.preflight.subject import objects_in

_STEP_LABEL = "trainer.kubeflow.org/trainjob-ancestor-step"
_TRAINER = "node"
_ROLES = ("template", "spec", "replicatedJobs")
_POD_TEMPLATE = ("template", "spec", "template")
_REPLACED = ("affinity", "tolerations", "volumes")


def by_role(field: str) -> Callable[[Manifest, Inputs], Iterator[PodSet]]:
    def read(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
        roles = manifest.get("spec", field)
        for role in roles if isinstance(roles, dict) else ():
            replicas = ("spec", field, role, "replicas")
            count = count_at(manifest, replicas, 1)
            yield pod_set_at(manifest, role, ("spec", field, role, "template"), count, None, replicas)

    return read


def runtime(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    for role in items_at(manifest, ("spec", *_ROLES)):
        pods = pod_set_at(manifest, manifest.get(*role, "name"), (*role, *_POD_TEMPLATE), None)
        yield replace(pods, incomplete=True)


def train_job(manifest: Manifest, inputs: Inputs) -> Iterator[PodSet]:
    """The trainer's pods: the runtime's template if that is among the inputs, with the job's changes."""
    kind = str(manifest.get("spec", "runtimeRef", "kind") or "ClusterTrainingRuntime")
    used = inputs.find(kind, manifest.get("spec", "runtimeRef", "name"), manifest)
    base = inputs.read(used, _trainer_of)
    name = base.name if base else _TRAINER
    draft = _Draft(base.template.body if base else {"spec": {"containers": [{"name": _TRAINER}]}})
    path: FieldPath = ("spec", "trainer")
    for metadata, spec in _patches(manifest, name):
        draft.patch(manifest, metadata, spec)
        path = metadata[:-1]
    draft.set_container(manifest, "resources", ("spec", "trainer", "resourcesPerNode"))
    draft.set_container(manifest, "env", ("spec", "trainer", "env"))
    nodes = ("spec", "trainer", "numNodes")
    count = base.count if base else None
    if manifest.get(*nodes) is not None:
        count = count_at(manifest, nodes, 1)
    yield replace(draft.pod_set(name, count, path, nodes), incomplete=base is None)


def _trainer_of(manifest: Manifest, inputs: Inputs) -> PodSet | None:
    for pods in runtime(manifest, inputs):
        if (
            pods.name == _TRAINER
            or manifest.get(*pods.path[:-2], "metadata", "labels", _STEP_LABEL) == "trainer"
        ):
            return replace(pods, count=count_at(manifest, ("spec", "mlPolicy", "numNodes"), 1))
    return None


def _patches(manifest: Manifest, role: str) -> Iterator[tuple[FieldPath, FieldPath]]:
    """The pod metadata and spec of each, in the three forms that Trainer has had."""
    for field, spec in (("podSpecOverrides", ()), ("podTemplateOverrides", ("spec",))):
        for path in items_at(manifest, ("spec", field), required=False):
            if any(target.get("name") == role for _, target in objects_in(manifest.get(*path), "targetJobs")):
                yield (*path, "metadata"), (*path, *spec)
    for patch in items_at(manifest, ("spec", "runtimePatches"), required=False):
        for path in items_at(manifest, (*patch, "trainingRuntimeSpec", *_ROLES), required=False):
            if manifest.get(*path, "name") == role:
                yield (*path, *_POD_TEMPLATE, "metadata"), (*path, *_POD_TEMPLATE, "spec")


def spark_application(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    for role in ("driver", "executor"):
        path = ("spec", role)
        draft = _Draft({"spec": {"containers": [{}]}})
        draft.patch(manifest, (*path, "template", "metadata"), (*path, "template", "spec"))
        draft.select(manifest, ("spec", "nodeSelector"))
        draft.patch(manifest, path, path)
        if resource := manifest.get(*path, "gpu", "name"):
            amount = (*path, "gpu", "quantity")
            draft.container["resources"] = {"limits": {str(resource): count_at(manifest, amount, 1)}}
            draft.written_at[str(resource)] = amount
        count = count_at(manifest, (*path, "instances"), 1)
        yield replace(draft.pod_set(role, count, path, (*path, "instances")), incomplete=True)


class _Draft:
    """A pod template that is put together from several places, and remembers them."""

    def __init__(self, base: Json) -> None:
        self.metadata: Json = {
            part: dict(base.get("metadata", {}).get(part, {})) for part in ("labels", "annotations")
        }
        containers = [dict(container) for container in base["spec"]["containers"]]
        selector = dict(base["spec"].get("nodeSelector", {}))
        self.spec: Json = base["spec"] | {"containers": containers, "nodeSelector": selector}
        self.container: Json = next((c for c in containers if c.get("name") == _TRAINER), containers[0])
        self.written_at: dict[str, FieldPath] = {}

    def patch(self, manifest: Manifest, metadata: FieldPath, spec: FieldPath) -> None:
        for part, values in self.metadata.items():
            values.update(strings_at(manifest, (*metadata, part)))
        self.select(manifest, (*spec, "nodeSelector"))
        self.spec |= {field: value for field in _REPLACED if (value := manifest.get(*spec, field))}

    def select(self, manifest: Manifest, path: FieldPath) -> None:
        for label, value in strings_at(manifest, path).items():
            self.spec["nodeSelector"][label] = value
            self.written_at[label] = (*path, label)

    def set_container(self, manifest: Manifest, field: str, path: FieldPath) -> None:
        if (value := manifest.get(*path)) is None:
            return
        self.container[field] = value
        for block in ("requests", "limits"):
            if isinstance(amounts := value_at(value, (block,)), dict):
                self.written_at |= {resource: (*path, block, resource) for resource in amounts}

    def pod_set(self, name: str, count: int | None, path: FieldPath, count_path: FieldPath) -> PodSet:
        template = template_from({"metadata": self.metadata, "spec": self.spec}, path, name)
        return PodSet(
            name, count, None, template, template_path=path, written_at=self.written_at, count_path=count_path
        )
