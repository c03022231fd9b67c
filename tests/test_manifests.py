"""What is shipped: generated files, the Deployment, the workflows and the lock."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

from admission.api.names import GROUP
from admission.controller.permissions import CLUSTER_WIDE, ON_WORKERS
from admission.sandbox.programs import ACTIONLINT, ensure_programs
from hack.generate.files import generated_files
from hack.generate.write_policy import RULES

ROOT = Path(__file__).parent.parent
CRDS = sorted((ROOT / "manifests/crds").glob("*.yaml"))


def shipped(kind):
    (found,) = (
        d for d in yaml.safe_load_all((ROOT / "manifests/controller.yaml").read_text()) if d["kind"] == kind
    )
    return found["spec"]


def fields(schema, path=""):
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}", field
        yield from fields(field, f"{path}.{name}")
    for nested in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(nested, dict):
            yield from fields(nested, path)


def test_generated_files_have_not_drifted():
    files = generated_files()
    assert [name for name, text in files.items() if (ROOT / name).read_text() != text] == [], (
        "run make generate"
    )
    assert {path.relative_to(ROOT).as_posix() for path in CRDS} <= files.keys()
    in_chart = {path for path in ROOT.glob("charts/**/*") if path.is_file()}
    by_hand = in_chart - {ROOT / name for name in files}
    assert {path.name for path in by_hand} == {"_helpers.tpl", "check.yaml", "NOTES.txt"}


def test_every_right_to_write_other_peoples_objects_is_narrowed():
    operations = {"create": "CREATE", "patch": "UPDATE", "update": "UPDATE", "delete": "DELETE"}
    granted = {
        (permission.resource.group, permission.target, operations[verb])
        for permission in (*CLUSTER_WIDE, *ON_WORKERS)
        for verb in operations.keys() & permission.verbs
        if permission.resource.group != GROUP
    }
    narrowed = {(rule.resource.group, rule.target, each) for rule in RULES for each in rule.operations}
    harmless = {
        ("", "events", "CREATE"),
        ("authentication.k8s.io", "tokenreviews", "CREATE"),
        ("authorization.k8s.io", "subjectaccessreviews", "CREATE"),
    }
    assert granted - narrowed == harmless, "add a rule to hack/generate/write_policy.py"


@pytest.mark.parametrize("path", CRDS, ids=lambda path: path.stem)
def test_every_field_is_described_and_every_column_exists(path):
    (version,) = yaml.safe_load(path.read_text())["spec"]["versions"]
    found = dict(fields(version["schema"]["openAPIV3Schema"]))
    assert ".spec" in found
    undescribed = {name for name, field in found.items() if not field.get("description")}
    assert undescribed <= {".apiVersion", ".kind", ".metadata", ".metadata.name"}
    columns = {column["jsonPath"].replace("[0]", "") for column in version["additionalPrinterColumns"]}
    assert columns - found.keys() <= {".metadata.creationTimestamp"}


def test_two_unprivileged_replicas_with_probes():
    deployment = shipped("Deployment")
    pod = deployment["template"]["spec"]
    (container,) = pod["containers"]
    security = pod["securityContext"] | container["securityContext"]
    assert deployment["replicas"] == 2
    assert (security["runAsNonRoot"], security["readOnlyRootFilesystem"]) == (True, True)
    assert (security["allowPrivilegeEscalation"], security["capabilities"]) == (False, {"drop": ["ALL"]})
    (port,) = container["ports"]
    assert f"--metrics-address=:{port['containerPort']}" in container["args"]
    assert container["livenessProbe"]["httpGet"] == {"path": "/healthz", "port": port["name"]}
    assert container["readinessProbe"]["httpGet"] == {"path": "/readyz", "port": port["name"]}


def test_the_disruption_budget_keeps_one_replica():
    budget = shipped("PodDisruptionBudget")
    assert budget["maxUnavailable"] == 1
    assert budget["selector"] == shipped("Deployment")["selector"]


@pytest.fixture
async def actionlint():
    return (await ensure_programs(lambda _: None, ACTIONLINT)).path("actionlint")


def test_the_workflows_are_valid(actionlint):
    workflows = list(ROOT.glob(".github/workflows/*.yaml"))
    found = subprocess.run([actionlint, *workflows], capture_output=True, text=True)
    assert (found.returncode, found.stdout) == (0, "")


def test_the_kustomization_names_this_version():
    (image,) = yaml.safe_load((ROOT / "manifests/kustomization.yaml").read_text())["images"]
    assert image["newTag"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def test_the_lock_pins_every_dependency_and_holds_no_address():
    def name_in(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    lines = (ROOT / "requirements.lock").read_text().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.!]+( ; [^/@]+)?", line)] == []
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = set(project["dependencies"]).union(*project["optional-dependencies"].values())
    assert set(map(name_in, declared)) - {project["name"]} - set(map(name_in, lines)) == set()
