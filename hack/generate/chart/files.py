"""The chart's generated files. Whatever a kustomization lists is in the chart too."""

import json
import tomllib
from collections.abc import Callable
from pathlib import PurePosixPath

import yaml

from hack.generate.chart.templates import dashboard, shutdown_hook, template_file, templated
from hack.generate.chart.values import values_file, values_rows, values_schema
from hack.generate.documents import NOTICE, yaml_file
from hack.generate.markdown import table

CHART = "charts/flexkeeper"

# Each kustomization, and the conditions on which the chart installs it.
_PARTS = {
    "manifests": (),
    "manifests/components/multikueue-worker": (".Values.multiKueue.worker",),
    "manifests/components/prometheus-operator": ('eq .Values.monitoring.provider "PrometheusOperator"',),
    "manifests/components/managed-prometheus": ('eq .Values.monitoring.provider "ManagedPrometheus"',),
}


def chart_files(read: Callable[[str], str]) -> dict[str, str]:
    """`read` gives the text of one of the project's files, as it will be once all are generated."""
    deployment = next(yaml.safe_load_all(read("manifests/controller.yaml")))
    schema = values_schema(deployment)
    files = {
        "Chart.yaml": _description(read("pyproject.toml")),
        "values.yaml": values_file(schema),
        "values.schema.json": json.dumps(schema, indent=2) + "\n",
    }
    for folder, conditions in _PARTS.items():
        for name in yaml.safe_load(read(f"{folder}/kustomization.yaml"))["resources"]:
            if name != "namespace.yaml":  # Helm keeps its record of the release there, so it comes first.
                path = PurePosixPath(folder, name)
                documents = yaml.load_all(read(str(path)), yaml.CSafeLoader)
                files[f"templates/{path.relative_to('manifests')}"] = template_file(
                    templated(document, *conditions) for document in documents
                )
    files["templates/shutdown.yaml"] = template_file(shutdown_hook(deployment))
    config_maps = []
    for entry in yaml.safe_load(read("dashboards/kustomization.yaml"))["configMapGenerator"]:
        (name,) = entry["files"]
        source = f"dashboards/{name}"
        files[source] = json.dumps(json.loads(read(source)), separators=(",", ":")) + "\n"
        config_maps.append(dashboard(entry["name"], source))
    files["templates/dashboards.yaml"] = template_file(config_maps)
    reference = [
        f"<!-- {NOTICE} -->",
        "# Chart values",
        "",
        f"These are the values of the Helm chart in `{CHART}`. [Install](../admin/install.md) shows how to use it,",
        "and the [API reference](api.md#capacitypolicy) has the fields of `check.policy`.",
        "",
        table(("Value", "Default", "Meaning"), values_rows(schema)),
    ]
    return {f"{CHART}/{name}": text for name, text in files.items()} | {
        "docs/reference/chart.md": "\n".join(reference) + "\n"
    }


def _description(pyproject: str) -> str:
    project = tomllib.loads(pyproject)["project"]
    description = {
        "apiVersion": "v2",
        "name": project["name"],
        "description": project["description"],
        "type": "application",
        "version": project["version"],
        "appVersion": project["version"],
        # The first with ValidatingAdmissionPolicy. The -0 admits versions like 1.32.2-gke.1652000.
        "kubeVersion": ">=1.30.0-0",
        "keywords": ["kueue", "gke", "flex-start", "gpu", "tpu"],
    }
    return yaml_file([description])
