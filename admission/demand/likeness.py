"""Which jobs are alike enough to run on the same nodes, one after the other."""

import hashlib
import zlib
from collections.abc import Hashable

import orjson

from admission.api.base import shared
from admission.api.core import settings_among
from admission.api.workload import Workload
from admission.demand.groups import Group, nodes_needed
from admission.demand.templates import for_the_autoscaler

_REQUIRED_TOPOLOGY = "kueue.x-k8s.io/podset-required-topology"


def node_kind_of(group: Group) -> str:
    """Equal for pods that GKE would buy the same nodes for, and put as many of on each."""
    spec = for_the_autoscaler(group.template)["spec"]
    ports = (port for container in spec["containers"] for port in _objects(container.get("ports")))
    parts = [
        nodes_needed(group.template).decode(),
        sorted({flavor for member in group.members for flavor in member.flavors}),
        group.template.annotations.get(_REQUIRED_TOPOLOGY),
        # Each of these keeps two pods off one node.
        "podAntiAffinity" in spec.get("affinity", {}),
        any(port.get("hostPort") or spec.get("hostNetwork") for port in ports),
        # A volume may be in one zone only.
        sorted(
            str(v["persistentVolumeClaim"])
            for v in _objects(spec.get("volumes"))
            if "persistentVolumeClaim" in v
        ),
    ]
    return hashlib.sha256(orjson.dumps(parts)).hexdigest()[:16]


def likeness_of(pod_sets: object) -> str:
    """A guess at the same from a Workload's raw podSets, before it has flavors. It only sizes a request."""
    parts: list[object] = []
    for pod_set in _objects(pod_sets):
        match pod_set:
            case {"template": {"spec": dict(spec)}}:
                resources = [container.get("resources") for container in _objects(spec.get("containers"))]
                selection = spec.get("nodeSelector"), spec.get("tolerations")
                parts.append((pod_set.get("count"), resources, selection))
        match pod_set:
            case {"template": {"metadata": {"annotations": dict(annotations)}}} if own := settings_among(
                annotations
            ):
                parts.append(own)
    return shared(f"{zlib.crc32(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)):08x}")


def waits_among(workload: Workload) -> list[Hashable]:
    """The group of like jobs in which it waits for quota or for nodes, if it does."""
    waits = workload.spec.active and not (workload.admitted or workload.finished)
    return [(workload.metadata.namespace, workload.spec.queue_name, workload.likeness)] if waits else []


def _objects(listed: object) -> list[dict[str, object]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
