"""`tpu jobset`: a JobSet with one Job for each slice and one pod for each host."""

import re
from collections.abc import Sequence

from admission.accelerators.generation import Shape
from admission.api import names
from admission.api.base import Json
from admission.api.text import quoted
from admission.demand.slices import MAX_SLICES
from admission.errors import InputError

_ROLE = "slice"
# It takes a few crashes to find each sick host, and a job that renews meets many.
_MAX_RESTARTS, _MAX_RESTARTS_IF_RENEWING = 10, 100
_MAX_NAME = 63


def choose_shape(shapes: Sequence[Shape], slices: int) -> Shape:
    """The most compact one that GKE offers, and that can train with others if it has to."""
    generation = shapes[0].generation
    offered = [shape for shape in shapes if shape.machine.accelerator]
    if not offered:
        raise InputError(
            f"GKE does not offer TPU {generation.name}. `flexkeeper tpu show` lists the generations."
        )
    if slices == 1:
        return offered[0]
    if slices > MAX_SLICES:
        raise InputError(
            f"flexkeeper gets at most {MAX_SLICES} slices for one job. Use fewer, or larger ones."
        )
    if generation.spec.multislice is False:
        raise InputError(
            f"TPU {generation.name} has no Multislice. Use one larger slice, or a newer generation."
        )
    if multi_host := [shape for shape in offered if shape.hosts > 1]:
        return multi_host[0]
    raise InputError(
        f"{offered[0].type_name} is a single host, and Multislice needs more. Use a larger type."
    )


def jobset(
    shape: Shape,
    slices: int,
    *,
    name: str | None,
    namespace: str | None,
    queue: str,
    image: str,
    command: Sequence[str],
    annotations: dict[str, str],
    renew: bool,
) -> Json:
    name = re.sub(r"[^a-z0-9]", "-", shape.type_name.lower()) if name is None else name
    _check_names(name, namespace, queue, longest_suffix=f"-{_ROLE}-{slices - 1}-{shape.hosts - 1}-abcde")
    if not image or not image.isprintable() or " " in image:
        raise InputError(f"--image {quoted(image)} is not an image reference. Give one such as python:3.12.")
    container = {
        "name": "train",
        "image": image,
        **({"command": list(command)} if command else {}),
        # The TPU runtime's port, and that of the Multislice coordinator.
        "ports": [{"containerPort": 8471}, {"containerPort": 8080}],
        "resources": {"limits": {names.TPU_RESOURCE: shape.machine.chips}},
    }
    pod = {
        "restartPolicy": "Never",
        "nodeSelector": {
            names.TPU_LABEL: shape.machine.accelerator,
            names.TPU_TOPOLOGY_LABEL: str(shape.topology),
        },
        "tolerations": [{"key": names.TPU_RESOURCE, "operator": "Exists", "effect": "NoSchedule"}],
        "containers": [container],
    }
    job = {
        "parallelism": shape.hosts,
        "completions": shape.hosts,
        "completionMode": "Indexed",
        "backoffLimit": 0,
        "podFailurePolicy": {
            "rules": [{"action": "FailJob", "onPodConditions": [{"type": "DisruptionTarget"}]}]
        },
        "template": {"spec": pod},
    }
    lost_node = {
        "name": "lostNode",
        "action": "RestartJobSetAndIgnoreMaxRestarts",
        "onJobFailureReasons": ["PodFailurePolicy"],
    }
    if renew:
        annotations = annotations | {names.RENEW_ANNOTATION: "true"}
    if shape.hosts > 1:  # A pool of single hosts holds many slices, and is not for one Job to keep.
        annotations = {names.EXCLUSIVE_TOPOLOGY_ANNOTATION: names.POOL_LABEL} | annotations
    return {
        "apiVersion": "jobset.x-k8s.io/v1alpha2",
        "kind": "JobSet",
        "metadata": {
            "name": name,
            **({"namespace": namespace} if namespace else {}),
            "labels": {names.QUEUE_LABEL: queue},
            **({"annotations": annotations} if annotations else {}),
        },
        "spec": {
            "suspend": True,
            "failurePolicy": {
                "maxRestarts": _MAX_RESTARTS_IF_RENEWING if renew else _MAX_RESTARTS,
                "rules": [lost_node],
            },
            "replicatedJobs": [{"name": _ROLE, "replicas": slices, "template": {"spec": job}}],
        },
    }


def _check_names(name: str, namespace: str | None, queue: str, longest_suffix: str) -> None:
    # JobSet refuses a name that would make any of its pods' names too long.
    room = _MAX_NAME - len(longest_suffix)
    for option, value, pattern, limit in (
        ("--name", name, r"[a-z]([-a-z0-9]*[a-z0-9])?", room),
        ("--namespace", namespace, r"[a-z0-9]([-a-z0-9]*[a-z0-9])?", _MAX_NAME),
        ("--queue", queue, r"[a-z0-9]([-.a-z0-9]*[a-z0-9])?", _MAX_NAME),
    ):
        if value is not None and (len(value) > limit or not re.fullmatch(pattern, value)):
            raise InputError(
                f"{option} {quoted(value)} is not a valid name. Use up to {limit} lower-case letters, digits and "
                "hyphens, starting with a letter."
            )
