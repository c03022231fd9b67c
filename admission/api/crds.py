"""CustomResourceDefinitions, generated from the models so that the two cannot disagree."""

from dataclasses import dataclass

from admission.api.base import Json, Model
from admission.api.claim import CapacityClaim
from admission.api.names import GROUP, QUOTA_NAME, VERSION
from admission.api.policy import CapacityPolicy
from admission.api.quota import ResizeRequestQuota
from admission.api.record import UsageRecord


def _column(name: str, path: str, kind: str = "string", *, wide: bool = False) -> Json:
    return {"name": name, "jsonPath": path, "type": kind} | ({"priority": 1} if wide else {})


_AGE = _column("Age", ".metadata.creationTimestamp", "date")


@dataclass(frozen=True)
class Kind:
    model: type[Model]
    plural: str
    short_name: str
    scope: str
    columns: tuple[Json, ...]
    rules: tuple[Json, ...] = ()
    status_subresource: bool = False
    listed_with_the_rest: bool = True
    """Whether `kubectl get flexkeeper` shows it."""


KINDS = (
    Kind(
        CapacityClaim,
        "capacityclaims",
        "capclaim",
        "Namespaced",
        columns=(
            _column("Job", ".spec.job.name"),
            _column("Phase", ".status.phase"),
            _column("Asked", ".status.asked"),
            # kubectl prints a date in the future as <invalid>.
            _column("Expires", ".status.expiresAt"),
            _column("Reason", ".status.reason"),
            _AGE,
            _column("Message", ".status.message"),
            _column("Pool", ".status.capacity.requests[0].pool", wide=True),
            _column("Workload", ".spec.workload.name", wide=True),
        ),
    ),
    Kind(
        CapacityPolicy,
        "capacitypolicies",
        "cappolicy",
        "Cluster",
        columns=(
            _column("Source", ".spec.source"),
            _column("Recycling", ".spec.recycling.action"),
            _column("Lead-Time", ".spec.recycling.leadTimeSeconds", "integer"),
            _AGE,
        ),
        rules=(
            {
                "rule": "!has(self.spec.runDuration.defaultSeconds)"
                " || self.spec.runDuration.defaultSeconds <= self.spec.runDuration.maxSeconds",
                "message": "runDuration.defaultSeconds must not exceed runDuration.maxSeconds",
            },
        ),
        status_subresource=True,
    ),
    Kind(
        ResizeRequestQuota,
        "resizerequestquotas",
        "rrq",
        "Cluster",
        columns=(
            _column("Limit", ".spec.limit", "integer"),
            _column("Effective", ".status.effectiveLimit", "integer"),
            _column("Ours", ".status.used.ours", "integer"),
            _column("Others", ".status.used.others", "integer"),
            _column("Waiting", ".status.waiting", "integer"),
            _AGE,
        ),
        rules=(
            {
                "rule": f"self.metadata.name == '{QUOTA_NAME}'",
                "message": f"a cluster has one project and region, so one quota: name it {QUOTA_NAME}",
            },
        ),
        status_subresource=True,
    ),
    Kind(
        UsageRecord,
        "usagerecords",
        "usagerec",
        "Namespaced",
        columns=(
            _column("Kind", ".spec.job.kind"),
            _column("Job", ".spec.job.name"),
            _column("Ended", ".status.endedAt", "date"),
            _AGE,
        ),
        listed_with_the_rest=False,
    ),
)


def definition_of(kind: Kind) -> Json:
    name = kind.model.__name__
    version = {
        "name": VERSION,
        "served": True,
        "storage": True,
        "additionalPrinterColumns": list(kind.columns),
        **({"subresources": {"status": {}}} if kind.status_subresource else {}),
        "schema": {"openAPIV3Schema": schema_of(kind)},
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.plural}.{GROUP}"},
        "spec": {
            "group": GROUP,
            "scope": kind.scope,
            "names": {
                "kind": name,
                "listKind": f"{name}List",
                "plural": kind.plural,
                "singular": name.lower(),
                "shortNames": [kind.short_name],
                **({"categories": ["flexkeeper"]} if kind.listed_with_the_rest else {}),
            },
            "versions": [version],
        },
    }


def schema_of(kind: Kind) -> Json:
    source = kind.model.model_json_schema()
    schema = _structural(source, source["$defs"])
    envelope = {"apiVersion": {"type": "string"}, "kind": {"type": "string"}}
    schema["properties"] = envelope | schema["properties"] | {"metadata": {"type": "object"}}
    required = [field for field in schema.pop("required") if field != "metadata"]
    return (
        schema
        | ({"required": required} if required else {})
        | ({"x-kubernetes-validations": list(kind.rules)} if kind.rules else {})
    )


def _structural(node: Json, definitions: Json, *, defaults: bool = True) -> Json:
    """Rewrite JSON Schema as Kubernetes wants it: no references, no nulls, no unions."""
    node = dict(node)
    if "anyOf" in node:
        (present,) = (option for option in node.pop("anyOf") if option.get("type") != "null")
        node = present | node
    if "$ref" in node:
        node = definitions[node.pop("$ref").rpartition("/")[2]] | node
    default = node.get("default")
    schema = {key: value for key, value in node.items() if key not in ("title", "$defs", "default")}
    if "description" in schema:
        schema["description"] = " ".join(schema["description"].split())
    if "properties" in schema:
        # A default inside a status would be written back into what the controller recorded.
        schema["properties"] = {
            name: _structural(child, definitions, defaults=defaults and name != "status")
            for name, child in schema["properties"].items()
            if name != "metadata"
        }
    for nested in ("items", "additionalProperties"):
        if nested in schema:
            schema[nested] = _structural(schema[nested], definitions, defaults=defaults)
    if defaults and default not in (None, [], {}):
        schema["default"] = {} if "properties" in schema else default
    return schema
