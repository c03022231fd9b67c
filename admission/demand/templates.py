"""Reading a podSet's template, and preparing the one that GKE will simulate."""

from collections import OrderedDict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import orjson

from admission.api import names
from admission.api.base import Json, View
from admission.api.kueue import ResourceFlavor
from admission.api.phases import Reason
from admission.api.text import plain, quoted
from admission.api.workload import PodSet, unpack_template
from admission.demand.errors import RejectedError
from admission.quantity import format_quantity, parse_quantity

Amounts = dict[str, Fraction]

GPU_RESOURCE = "nvidia.com/gpu"
ACCELERATOR_PREFIXES = (GPU_RESOURCE, "nvidia.com/mig-", "amd.com/gpu", names.TPU_RESOURCE)
# Each request on a claim records them, and a claim must fit one etcd value.
MAX_RESOURCES = 32
_CACHE_BYTES = 2 * 2**20
# Parsing is most of the time that a large template takes, and few amounts are in use.
_amount = lru_cache(maxsize=256, typed=True)(parse_quantity)


class _Resources(View):
    requests: dict[str, str | int | float] = {}
    limits: dict[str, str | int | float] = {}


class _Container(View):
    resources: _Resources = _Resources()


class _PodSpec(View):
    containers: list[_Container]
    init_containers: list[_Container] = []
    resources: _Resources = _Resources()
    node_selector: dict[str, str] = {}
    tolerations: list[Json] = []
    affinity: dict[str, Json] = {}
    termination_grace_period_seconds: int = 30


class _PodMetadata(View):
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}


class _Shape(View):
    """The parts of a template that we rely on."""

    metadata: _PodMetadata = _PodMetadata()
    spec: _PodSpec


@dataclass(frozen=True)
class Template:
    """A pod template with its flavors applied. `body` keeps every field, including those we do not read."""

    body: Json
    requests: Amounts

    @property
    def spec(self) -> Json:
        spec: Json = self.body["spec"]
        return spec

    @property
    def labels(self) -> dict[str, str]:
        return dict(self.body.get("metadata", {}).get("labels", {}))

    @property
    def annotations(self) -> dict[str, str]:
        return dict(self.body.get("metadata", {}).get("annotations", {}))

    @property
    def node_selector(self) -> dict[str, str]:
        return dict(self.spec.get("nodeSelector", {}))

    @cached_property
    def accelerators(self) -> Amounts:
        return {
            name: amount
            for name, amount in self.requests.items()
            if amount > 0 and name.startswith(ACCELERATOR_PREFIXES)
        }

    @cached_property
    def affinity_terms(self) -> list[object]:
        """Of the required node affinity. A node must match one of them."""
        match self.spec.get("affinity", {}).get("nodeAffinity"):
            case {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": list(terms)}}:
                return terms
        return []

    @cached_property
    def required_labels(self) -> Mapping[str, str]:
        """The node labels that must have one value, by selector or by required affinity."""
        terms = [set(_single_values(term).items()) for term in self.affinity_terms]
        return dict(sorted(set.intersection(*terms)) if terms else ()) | self.node_selector

    @property
    def chips(self) -> int:
        return int(sum(self.accelerators.values()))

    @property
    def accelerator(self) -> str:
        """The type if the pod selects one, else the resource it asks for."""
        if not self.accelerators:
            return "cpu"
        return plain(
            self.selects(names.GPU_LABEL) or self.selects(names.TPU_LABEL) or min(self.accelerators), 63
        )

    @property
    def termination_grace_seconds(self) -> int:
        seconds = int(self.spec.get("terminationGracePeriodSeconds", 30))
        return 1 if seconds < 0 else seconds  # As the API server does when it creates the pod.

    def tolerates(self, taint: Json, added: Iterable[Json] = ()) -> bool:
        return any(
            key in ("", taint.get("key"))
            and effect in ("", taint.get("effect"))
            and (operator == "Exists" or value == taint.get("value", ""))
            for key, operator, value, effect in map(
                toleration_key, [*self.spec.get("tolerations", []), *added]
            )
        )

    def selects(self, label: str) -> str | None:
        return self.required_labels.get(label)


class _TemplateCache:
    """A job is decided on several times in quick succession. Bounded by bytes, as a template can be large."""

    def __init__(self) -> None:
        self._entries: OrderedDict[object, tuple[Template, int]] = OrderedDict()
        self._bytes = 0

    def get(self, pod_set: PodSet, flavors: Iterable[ResourceFlavor]) -> Template:
        flavors = list(flavors)
        key = (pod_set.template, *(flavor.model_dump_json() for flavor in flavors))
        if key not in self._entries:
            template = _read_template(pod_set, flavors)
            size = len(orjson.dumps(template.body))
            while self._entries and self._bytes + size > _CACHE_BYTES:
                self._bytes -= self._entries.popitem(last=False)[1][1]
            self._entries[key] = template, size
            self._bytes += size
        self._entries.move_to_end(key)
        return self._entries[key][0]


_CACHE = _TemplateCache()


def read_template(pod_set: PodSet, flavors: Iterable[ResourceFlavor] = ()) -> Template:
    """The result is shared, and must not be changed."""
    return _CACHE.get(pod_set, flavors)


def _read_template(pod_set: PodSet, flavors: Iterable[ResourceFlavor]) -> Template:
    try:
        body = _without_nulls(unpack_template(pod_set.template))
        _Shape.read(body)
        if not body["spec"]["containers"]:
            raise ValueError("spec.containers is empty")
        _default_requests(body["spec"])
        template = Template(body, _pod_requests(body["spec"]))
        if len(template.requests) > MAX_RESOURCES:
            raise ValueError(
                f"it requests {len(template.requests)} kinds of resource, and the limit is {MAX_RESOURCES}"
            )
    except ValueError as error:
        raise RejectedError(
            Reason.INVALID_WORKLOAD,
            f"The pod template of podSet {quoted(pod_set.name)} cannot be read: {plain(str(error))}. Correct it.",
        ) from error
    for flavor in flavors:
        _apply_flavor(template.spec, flavor, pod_set.name)
    return template


def _default_requests(spec: Json) -> None:
    """Fills in the requests that the API server gives a pod, but not a template."""
    for container, _ in _containers(spec):
        if limits := container.get("resources", {}).get("limits"):
            container["resources"]["requests"] = limits | container["resources"].get("requests", {})
    if limits := spec.get("resources", {}).get("limits"):
        # A pod's own limit stands in only for what no container requests, and for huge pages.
        summed = {
            name: format_quantity(amount)
            for name, amount in _container_requests(spec).items()
            if name in limits and name in ("cpu", "memory")
        }
        spec["resources"]["requests"] = limits | summed | spec["resources"].get("requests", {})


def with_labels(template: Template, labels: Mapping[str, str]) -> Template:
    """As if it also selected these, for node labels that follow from something else that it selects."""
    added = {key: value for key, value in labels.items() if template.selects(key) is None}
    if not added:
        return template
    spec = template.spec | {"nodeSelector": template.node_selector | added}
    return Template(template.body | {"spec": spec}, template.requests)


def without_selectors(template: Template, keys: Collection[str]) -> Template:
    kept = {key: value for key, value in template.node_selector.items() if key not in keys}
    if kept == template.node_selector:
        return template
    return Template(template.body | {"spec": template.spec | {"nodeSelector": kept}}, template.requests)


def without_resources(template: Template, ignored: Collection[str]) -> Template:
    if not any(name in template.requests for name in ignored):
        return template
    body = _copy(template.body)
    for resources in _resource_blocks(body["spec"]):
        for name in ignored:
            resources.get("requests", {}).pop(name, None)
            resources.get("limits", {}).pop(name, None)
    return Template(body, _pod_requests(body["spec"]))


def for_the_autoscaler(template: Template) -> Json:
    """Leave out what refers to objects that the autoscaler's imagined pods do not have."""
    body = _copy(template.body)
    _drop_pod_affinity(body["spec"])
    _drop_resource_claims(body["spec"])
    _drop_mounts_without_volumes(body["spec"])
    return body


def _drop_resource_claims(spec: Json) -> None:
    """The autoscaler makes no ResourceClaims for them, so they would never fit."""
    spec.pop("resourceClaims", None)
    for resources in _resource_blocks(spec):
        resources.pop("claims", None)


def _drop_mounts_without_volumes(spec: Json) -> None:
    """A StatefulSet or a JobSet adds the volumes of its claim templates only to its pods."""
    listed = spec.get("volumes")
    volumes = [_name_of(volume) for volume in listed] if isinstance(listed, list) else []
    for container, _ in _containers(spec):
        for field in ("volumeMounts", "volumeDevices"):
            if isinstance(uses := container.get(field), list):
                container[field] = [use for use in uses if _name_of(use) in volumes]


def _name_of(item: object) -> object:
    return item.get("name") if isinstance(item, dict) else None


def _drop_pod_affinity(spec: Json) -> None:
    """Anti-affinity between hosts stays, since it bears on how many nodes are needed."""
    affinity = spec.pop("affinity", {})
    required = "requiredDuringSchedulingIgnoredDuringExecution"
    kept = {"nodeAffinity": affinity["nodeAffinity"]} if "nodeAffinity" in affinity else {}
    match affinity.get("podAntiAffinity", {}).get(required):
        case list(terms):
            per_host = [
                t for t in terms if isinstance(t, dict) and t.get("topologyKey") == "kubernetes.io/hostname"
            ]
            kept |= {"podAntiAffinity": {required: per_host}} if per_host else {}
    if kept:
        spec["affinity"] = kept


def covering(templates: list[Template]) -> Template:
    """The first template, grown until a place for it is a place for any of the others."""
    first = templates[0]
    if len(templates) == 1:
        return first
    body = _copy(first.body)
    running = [container for container, stays in _containers(body["spec"]) if stays]
    others = [_requests_of(c) for c in running if c is not body["spec"]["containers"][0]]
    for name in sorted({name for template in templates for name in template.requests}):
        largest = max(template.requests.get(name, Fraction(0)) for template in templates)
        if largest > first.requests.get(name, 0):
            _raise_request(body["spec"], name, largest, others)
    return Template(body, _pod_requests(body["spec"]))


def _raise_request(spec: Json, name: str, total: Fraction, others: Iterable[Amounts]) -> None:
    """`others` are the requests of what runs beside the first container."""
    if name in spec.get("resources", {}).get("requests", {}):
        resources, amount = spec["resources"], total
    else:
        resources = spec["containers"][0].setdefault("resources", {})
        amount = total - sum(requests[name] for requests in others if name in requests)
    resources.setdefault("requests", {})[name] = format_quantity(amount)
    # A limit may not be below its request, and for anything but these three it must equal it.
    if name in resources.get("limits", {}) or name not in ("cpu", "memory", "ephemeral-storage"):
        resources.setdefault("limits", {})[name] = format_quantity(amount)


def _apply_flavor(spec: Json, flavor: ResourceFlavor, pod_set: str) -> None:
    for key, value in flavor.spec.node_labels.items():
        own = spec.setdefault("nodeSelector", {}).setdefault(key, value)
        if own != value:
            raise RejectedError(
                Reason.POD_SET_CONFLICT,
                f"PodSet {quoted(pod_set)} selects {key}={quoted(own)}, but its flavor {flavor.metadata.name} "
                f"sets {quoted(value)}. Remove the selector, or use another queue.",
            )
    for toleration in flavor.spec.tolerations:
        if toleration_key(toleration) not in map(toleration_key, spec.get("tolerations", [])):
            spec.setdefault("tolerations", []).append(dict(toleration))


def toleration_key(toleration: Json) -> tuple[str, ...]:
    """Equal for tolerations that mean the same, whether or not the default operator is spelt out."""
    defaults = {"key": "", "operator": "Equal", "value": "", "effect": ""}
    return tuple(str(toleration.get(field) or default) for field, default in defaults.items())


def _pod_requests(spec: Json) -> Amounts:
    """What the scheduler reserves."""
    return _container_requests(spec) | _requests_of(spec)


def _container_requests(spec: Json) -> Amounts:
    """The larger of what runs together and of each init container's turn."""
    running: Amounts = {}
    peak: Amounts = {}
    for container, stays in _containers(spec):
        for name, amount in _requests_of(container).items():
            total = running.get(name, Fraction(0)) + amount
            peak[name] = max(peak.get(name, total), total)
            if stays:
                running[name] = total
    return peak


def _containers(spec: Json) -> Iterator[tuple[Json, bool]]:
    """In the order in which they start, each with whether it keeps running."""
    yield from ((c, c.get("restartPolicy") == "Always") for c in spec.get("initContainers", []))
    yield from ((c, True) for c in spec["containers"])


def _requests_of(holder: Json) -> Amounts:
    requests: Mapping[str, str | float] = holder.get("resources", {}).get("requests", {})
    return {name: _amount(amount) for name, amount in requests.items()}


def _resource_blocks(spec: Json) -> Iterator[Json]:
    for holder in [spec, *spec.get("initContainers", []), *spec["containers"]]:
        if "resources" in holder:
            yield holder["resources"]


def _single_values(term: object) -> dict[str, str]:
    found: dict[str, str] = {}
    match term:
        case {"matchExpressions": list(expressions)}:
            for expression in expressions:
                match expression:
                    case {"key": str(key), "operator": "In", "values": [str(value)]}:
                        found.setdefault(key, value)
    return found


def _copy(body: Json) -> Json:
    copied: Json = orjson.loads(orjson.dumps(body))
    return copied


def _pruned(value: object) -> object:
    if isinstance(value, dict):
        return {key: _pruned(child) for key, child in value.items() if child is not None}
    return [_pruned(child) for child in value] if isinstance(value, list) else value


def _without_nulls(body: Json) -> Json:
    pruned = _pruned(body) if b"null" in orjson.dumps(body) else body
    if not isinstance(pruned, dict):
        raise ValueError("it is not an object")
    return pruned
