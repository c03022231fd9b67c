"""The chart's values. Their schema is the source of `values.yaml` and of the reference page."""

import json
import textwrap
from collections.abc import Iterator, Sequence

import yaml

from admission.api.base import Json
from admission.api.crds import KINDS, schema_of
from admission.api.policy import CapacityPolicy
from hack.generate.documents import NOTICE

_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array", dict: "object"}
_STRINGS = {"additionalProperties": {"type": "string"}}
_OBJECTS = {"items": {"type": "object"}}
_SUBJECT = {
    "type": "object",
    "additionalProperties": False,
    "required": ["kind", "name"],
    "properties": {
        "kind": {"enum": ["User", "Group", "ServiceAccount"]},
        **{field: {"type": "string"} for field in ("name", "namespace", "apiGroup")},
    },
    "if": {"properties": {"kind": {"const": "ServiceAccount"}}},
    "then": {"required": ["namespace"]},
}
_NAME = r"[a-z0-9]([-a-z0-9.]*[a-z0-9])?"
_NAME_OR_EMPTY = f"^({_NAME})?$"


def values_schema(deployment: Json) -> Json:
    """The defaults are those of the kustomization's Deployment."""
    pod = deployment["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    schema = _section(
        image=_section(
            repository=_value(
                "", "The image, without a tag. It is required.", pattern=r"^([^@\s]*/)?[^/:@\s]*$"
            ),
            tag=_value("", "The image's tag. If empty, it is the chart's version.", pattern=r"^[\w.-]*$"),
            digest=_value("", "A digest that pins the image.", pattern="^(sha256:[0-9a-f]{64})?$"),
            pullPolicy=_value("IfNotPresent", "When to pull it.", enum=["IfNotPresent", "Always", "Never"]),
        ),
        imagePullSecrets=_value([], "The pod's imagePullSecrets.", **_OBJECTS),
        replicas=_value(
            deployment["spec"]["replicas"], "One replica leads, and the others stand by.", minimum=0
        ),
        extraArgs=_value([], "More options for `flexkeeper run`.", items={"type": "string"}),
        resources=_value(container["resources"], "The container's resources."),
        nodeSelector=_value({}, "The pod's nodeSelector.", **_STRINGS),
        tolerations=_value([], "The pod's tolerations.", **_OBJECTS),
        affinity=_value({}, "The pod's affinity."),
        topologySpreadConstraints=_value(
            pod["topologySpreadConstraints"], "The pod's topologySpreadConstraints.", **_OBJECTS
        ),
        podAnnotations=_value({}, "The pod's annotations.", **_STRINGS),
        priorityClass=_section(
            create=_value(True, "Whether to create the PriorityClass. It never preempts another pod."),
            name=_value(
                pod["priorityClassName"],
                "The pod's PriorityClass. If empty, it has none.",
                pattern=_NAME_OR_EMPTY,
            ),
        ),
        serviceAccount=_section(
            annotations=_value({}, "The account's annotations, such as Workload Identity's.", **_STRINGS)
        ),
        writePolicy=_section(
            enabled=_value(True, "Whether to narrow the account to the fields that flexkeeper writes."),
            action=_value("Deny", "What the API server does about any other write.", enum=["Deny", "Audit"]),
        ),
        nodeIsolation=_section(
            enabled=_value(True, "Whether to keep other namespaces' new pods off the nodes of a job.")
        ),
        multiKueue=_section(
            worker=_value(
                False,
                "Whether this is a MultiKueue worker. If so, flexkeeper may delete dispatched jobs' pods.",
            )
        ),
        viewers=_value(
            [], "RBAC subjects who may read the quota, the waits and the leader's Lease.", items=_SUBJECT
        ),
        shutdown=_section(
            extraArgs=_value(
                [],
                "More options for `flexkeeper shutdown`, which `helm uninstall` runs.",
                items={"type": "string"},
            )
        ),
        monitoring=_section(
            provider=_value(
                "None",
                "What scrapes the metrics. Its CRDs must be installed.",
                enum=["None", "PrometheusOperator", "ManagedPrometheus"],
            ),
            alerts=_value(True, "Whether to install the alerts for that provider."),
            labels=_value({}, "Labels by which Prometheus selects the monitor and the alerts.", **_STRINGS),
        ),
        dashboards=_section(
            enabled=_value(False, "Whether to install the dashboards as ConfigMaps, for Grafana's sidecar."),
            namespace=_value("", "Where to put them. If empty, it is the release's.", pattern=_NAME_OR_EMPTY),
            labels=_value({"grafana_dashboard": "1"}, "Labels by which the sidecar finds them.", **_STRINGS),
            annotations=_value({}, "Their annotations, such as the sidecar's for a folder.", **_STRINGS),
        ),
        check=_section(
            create=_value(
                False, "Whether to create an AdmissionCheck. It does nothing until a queue names it."
            ),
            name=_value("flex", "The name of the check, and of its CapacityPolicy.", pattern=f"^{_NAME}$"),
            provisioningRequestConfig=_value(
                "", "A ProvisioningRequestConfig to use instead of a CapacityPolicy.", pattern=_NAME_OR_EMPTY
            ),
            policy=_closed(_policy_spec()) | _value({}, "The spec of the CapacityPolicy."),
        ),
    )
    schema["properties"]["global"] = {"type": "object"}  # Helm gives it to every subchart.
    return {"$schema": "http://json-schema.org/draft-07/schema#"} | schema


def values_file(schema: Json) -> str:
    return f"# {NOTICE}\n" + "".join(f"\n{block}" for block in _blocks(schema))


def values_rows(schema: Json, prefix: str = "") -> Iterator[Sequence[str]]:
    for name, value in schema["properties"].items():
        if "default" in value:
            yield f"`{prefix}{name}`", f"`{json.dumps(value['default'])}`", _meaning(value)
        elif "properties" in value:
            yield from values_rows(value, f"{prefix}{name}.")


def _blocks(schema: Json) -> Iterator[str]:
    for name, value in schema["properties"].items():
        if "default" in value:
            yield f"# {_meaning(value)}\n" + yaml.safe_dump({name: value["default"]}, sort_keys=False)
        elif "properties" in value:
            yield f"{name}:\n" + textwrap.indent("".join(_blocks(value)), "  ")


def _meaning(value: Json) -> str:
    choices = ", ".join(f"`{choice}`" for choice in value.get("enum", ()))
    return str(value["description"]) + (f" One of {choices}." if choices else "")


def _value(default: object, description: str, **constraints: object) -> Json:
    return {"description": description, "type": _TYPES[type(default)], "default": default, **constraints}


def _section(**values: Json) -> Json:
    # Helm drops a value that is set to null. That is how a map or a list is emptied, and a mistake otherwise.
    required = [name for name, value in values.items() if not isinstance(value.get("default"), dict | list)]
    return {"type": "object", "additionalProperties": False, "required": required, "properties": values}


def _policy_spec() -> Json:
    (kind,) = (kind for kind in KINDS if kind.model is CapacityPolicy)
    return dict(schema_of(kind)["properties"]["spec"])


def _closed(schema: Json) -> Json:
    """Refuses a misspelt field, which the API server may drop with only a warning."""
    if "properties" in schema:
        fields = {name: _closed(field) for name, field in schema["properties"].items()}
        return schema | {"properties": fields, "additionalProperties": False}
    return schema | {"items": _closed(schema["items"])} if "items" in schema else schema
