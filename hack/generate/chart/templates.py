"""Turns a manifest into a template: the release's namespace, and the chart's values where they apply."""

import copy
import json
import re
import sys
from collections.abc import Iterable, Iterator

import yaml

from admission.api import names
from admission.api.base import Json
from hack.generate.documents import NOTICE, Dumper
from hack.generate.write_policy import NAME as WRITE_POLICY

LABELS = {"app.kubernetes.io/name": "flexkeeper"}

_NODE_ISOLATION = "flexkeeper-node-isolation"
_SHUTDOWN = "flexkeeper-shutdown"
_RBAC = "rbac.authorization.k8s.io"
_ALERTS = {"PrometheusRule", "Rules"}
_MONITORING = {"ServiceMonitor", "PodMonitoring", *_ALERTS}


class Template:
    """Holds the place of each action with a plain word, until the YAML around it has been written."""

    def __init__(self) -> None:
        self._actions: list[str] = []

    def value(self, pipeline: str) -> str:
        return self._word("VALUE", pipeline)

    def optional(self, pipeline: str) -> str:
        """The field is left out if the value is empty."""
        return self._word("OPTIONAL", pipeline)

    def labels_and(self, more: str) -> str:
        pairs = " ".join(json.dumps(text) for pair in LABELS.items() for text in pair)
        return self.value(f"merge (dict {pairs}) ({more} | default dict)")

    def text(self, document: Json, *conditions: str) -> str:
        text = yaml.dump(document, Dumper=Dumper, sort_keys=False, width=sys.maxsize)
        text = text.replace("{{", '{{ "{{" }}')  # Alerts hold templates of Prometheus's.
        text = text.replace(f": {names.DEFAULT_NAMESPACE}\n", ": {{ .Release.Namespace | quote }}\n")
        text = text.replace(names.DEFAULT_NAMESPACE, "{{ .Release.Namespace }}")
        text = re.sub(r"__VALUE_(\d+)__", lambda m: f"{{{{ {self._actions[int(m[1])]} | toJson }}}}", text)
        text = re.sub(
            r"^( +)(\w+): __OPTIONAL_(\d+)__$",
            lambda m: "\n".join(
                m[1] + line
                for line in (
                    f"{{{{- with {self._actions[int(m[3])]} }}}}",
                    m[2] + ": {{ toJson . }}",
                    "{{- end }}",
                )
            ),
            text,
            flags=re.M,
        )
        text = f"---\n{text}"
        for condition in reversed(conditions):
            text = f"{{{{- if {condition} }}}}\n{text}{{{{- end }}}}\n"
        return text

    def _word(self, sort: str, pipeline: str) -> str:
        self._actions.append(pipeline)
        return f"__{sort}_{len(self._actions) - 1}__"


def template_file(texts: Iterable[str]) -> str:
    return f"{{{{- /* {NOTICE} */}}}}\n" + "".join(texts)


def templated(document: Json, *conditions: str) -> str:
    template, kind, metadata = Template(), document["kind"], document["metadata"]
    metadata["labels"] = LABELS | metadata.get("labels", {})
    if kind in _MONITORING:
        metadata["labels"] = template.labels_and(".Values.monitoring.labels")
    if kind in _ALERTS:
        conditions += (".Values.monitoring.alerts",)
    if metadata["name"] == WRITE_POLICY:
        conditions += (".Values.writePolicy.enabled",)
        if "validationActions" in document["spec"]:
            document["spec"]["validationActions"] = [template.value(".Values.writePolicy.action")]
    if metadata["name"] == _NODE_ISOLATION:
        conditions += (".Values.nodeIsolation.enabled",)
    match kind:
        case "CustomResourceDefinition":
            # Deleting a CRD would delete every claim, and so cancel every request.
            metadata["annotations"] = metadata.get("annotations", {}) | {"helm.sh/resource-policy": "keep"}
        case "RoleBinding" | "ClusterRoleBinding" if not document["subjects"]:
            document["subjects"] = template.value(".Values.viewers | default list")
        case "ServiceAccount" if metadata["name"] == "flexkeeper":
            metadata["annotations"] = template.optional(".Values.serviceAccount.annotations")
        case "PriorityClass":
            conditions += ("and .Values.priorityClass.create .Values.priorityClass.name",)
            metadata["name"] = template.value(".Values.priorityClass.name")
        case "Deployment":
            _fill_deployment(document["spec"], template)
    return template.text(document, *conditions)


def dashboard(name: str, path: str) -> str:
    template = Template()
    metadata = {
        "name": name,
        "namespace": template.value(".Values.dashboards.namespace | default .Release.Namespace"),
        "labels": template.labels_and(".Values.dashboards.labels"),
        "annotations": template.optional(".Values.dashboards.annotations"),
    }
    data = {path.rpartition("/")[2]: template.value(f'.Files.Get "{path}"')}
    document = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
    return template.text(document, ".Values.dashboards.enabled")


def shutdown_hook(deployment: Json) -> Iterator[str]:
    """Runs `flexkeeper shutdown` before an uninstall, as the controller's account, which Compute Engine knows."""
    name, pod = deployment["metadata"]["name"], copy.deepcopy(deployment["spec"]["template"]["spec"])
    account = {
        "kind": "ServiceAccount",
        "name": pod["serviceAccountName"],
        "namespace": names.DEFAULT_NAMESPACE,
    }
    scale = {
        "apiGroups": ["apps"],
        "resources": ["deployments/scale"],
        "resourceNames": [name],
        "verbs": ["get", "patch"],
    }
    binding = {"roleRef": {"apiGroup": _RBAC, "kind": "Role", "name": _SHUTDOWN}, "subjects": [account]}
    # The account may stop the controller only while the hook runs.
    brief = {"weight": "-1", "delete-policy": "before-hook-creation,hook-succeeded"}
    yield Template().text(_pre_delete(f"{_RBAC}/v1", "Role", brief) | {"rules": [scale]})
    yield Template().text(_pre_delete(f"{_RBAC}/v1", "RoleBinding", brief) | binding)

    template = Template()
    (container,) = pod["containers"]
    for field in ("ports", "startupProbe", "livenessProbe", "readinessProbe"):
        del container[field]
    del pod["topologySpreadConstraints"]
    container |= {"name": "shutdown", "args": ["shutdown", "--yes"]}
    _fill_pod(pod, template, ".Values.shutdown.extraArgs")
    job = {
        "backoffLimit": 0,
        "activeDeadlineSeconds": 270,  # Within Helm's five minutes, so that it never runs on unwatched.
        "ttlSecondsAfterFinished": 86400,  # Its log lists what is still billed.
        "template": {
            # Not the controller's labels, by which its Deployment and the monitors select pods.
            "metadata": {
                "labels": {"app.kubernetes.io/name": _SHUTDOWN},
                "annotations": template.optional(".Values.podAnnotations"),
            },
            "spec": pod | {"restartPolicy": "Never"},
        },
    }
    shown = {"delete-policy": "before-hook-creation", "output-log-policy": "hook-succeeded,hook-failed"}
    yield template.text(_pre_delete("batch/v1", "Job", shown) | {"spec": job})


def _pre_delete(api_version: str, kind: str, settings: dict[str, str]) -> Json:
    annotations = {"helm.sh/hook": "pre-delete"} | {f"helm.sh/hook-{k}": v for k, v in settings.items()}
    metadata = {
        "name": _SHUTDOWN,
        "namespace": names.DEFAULT_NAMESPACE,
        "labels": LABELS,
        "annotations": annotations,
    }
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata}


def _fill_deployment(spec: Json, template: Template) -> None:
    spec["replicas"] = template.value(".Values.replicas")
    spec["template"]["metadata"]["annotations"] = template.optional(".Values.podAnnotations")
    pod = spec["template"]["spec"]
    pod["topologySpreadConstraints"] = template.optional(".Values.topologySpreadConstraints")
    _fill_pod(pod, template, ".Values.extraArgs")


def _fill_pod(pod: Json, template: Template, extra_arguments: str) -> None:
    pod["priorityClassName"] = template.optional(".Values.priorityClass.name")
    for field in ("imagePullSecrets", "nodeSelector", "tolerations", "affinity"):
        pod[field] = template.optional(f".Values.{field}")
    (container,) = pod["containers"]
    arguments = " ".join(map(json.dumps, container["args"]))
    container |= {
        "image": template.value('include "flexkeeper.image" .'),
        "imagePullPolicy": template.value(".Values.image.pullPolicy"),
        "args": template.value(f"concat (list {arguments}) ({extra_arguments} | default list)"),
        "resources": template.optional(".Values.resources"),
    }
