"""Writes the files that are generated from the code: `make generate`. A test fails if they drift."""

import sys
from collections.abc import Iterable
from pathlib import Path

from admission.api import names
from admission.api.base import Json
from admission.api.crds import KINDS, definition_of
from admission.controller.permissions import CLUSTER_WIDE, IN_OWN_NAMESPACE, ON_WORKERS, Permission
from hack.generate.assumptions import assumption_reference
from hack.generate.chart.files import chart_files
from hack.generate.documents import yaml_file
from hack.generate.health import health_reference
from hack.generate.limits import limit_reference
from hack.generate.monitoring.alerts import rule_documents
from hack.generate.monitoring.dashboards import dashboard_files
from hack.generate.monitoring.reference import metric_reference
from hack.generate.monitoring.runbook import runbook
from hack.generate.reasons import reason_reference
from hack.generate.references import api_reference, command_reference
from hack.generate.reports import report_reference
from hack.generate.rule_reference import rule_reference
from hack.generate.write_policy import write_policy

_ROOT = Path(__file__).parents[2]
_PAGES = {
    "api": api_reference,
    "assumptions": assumption_reference,
    "cli": command_reference,
    "health": health_reference,
    "limits": limit_reference,
    "metrics": metric_reference,
    "reasons": reason_reference,
    "reports": report_reference,
    "rules": rule_reference,
    "runbook": runbook,
}


def generated_files() -> dict[str, str]:
    files = {f"manifests/crds/{kind.plural}.yaml": yaml_file([definition_of(kind)]) for kind in KINDS}
    files["manifests/rbac/roles.yaml"] = yaml_file(
        [
            _role("ClusterRole", {"name": "flexkeeper"}, CLUSTER_WIDE),
            _role("Role", {"name": "flexkeeper", "namespace": names.DEFAULT_NAMESPACE}, IN_OWN_NAMESPACE),
        ]
    )
    files["manifests/components/multikueue-worker/rbac.yaml"] = yaml_file(_worker_rights())
    files["manifests/rbac/write-policy.yaml"] = yaml_file(write_policy())
    files |= {f"docs/reference/{name}.md": write() for name, write in _PAGES.items()}
    files |= {name: yaml_file([rules]) for name, rules in rule_documents().items()}
    files |= dashboard_files()
    return files | chart_files(lambda name: files.get(name) or (_ROOT / name).read_text())


def _worker_rights() -> list[Json]:
    role = _role("ClusterRole", {"name": "flexkeeper-multikueue-worker"}, ON_WORKERS)
    binding = {
        "apiVersion": role["apiVersion"],
        "kind": "ClusterRoleBinding",
        "metadata": dict(role["metadata"]),
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", **role["metadata"]},
        "subjects": [{"kind": "ServiceAccount", "name": "flexkeeper", "namespace": names.DEFAULT_NAMESPACE}],
    }
    return [role, binding]


def _role(kind: str, metadata: Json, permissions: Iterable[Permission]) -> Json:
    rules = [
        {
            "apiGroups": [permission.resource.group],
            "resources": [permission.target],
            "verbs": list(permission.verbs),
        }
        | ({"resourceNames": [permission.name]} if permission.name else {})
        for permission in permissions
    ]
    return {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": metadata, "rules": rules}


if __name__ == "__main__":
    for name, text in generated_files().items():
        path = Path(sys.argv[1], name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
