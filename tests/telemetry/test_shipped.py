"""The dashboards and the kustomize components, as committed. tests/test_manifests.py checks for drift."""

import json
import os
import re
import subprocess

import pytest
import yaml
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.cog.plugins import register_default_plugins
from grafana_foundation_sdk.models.dashboard import Dashboard

from admission.sandbox.programs import ensure_programs
from admission.telemetry.catalogue import SECTIONS
from hack.generate.monitoring.reference import LABELS
from tests.support.prometheus import ROOT, RULES, alert_rules, dashboards, panels_of

METRICS = {metric.name: metric for section in SECTIONS for metric in section.metrics}
each_dashboard = pytest.mark.parametrize("dashboard", dashboards().values(), ids=dashboards())


@each_dashboard
def test_grafanas_models_read_all_of_it(dashboard):
    register_default_plugins()
    again = json.loads(JSONEncoder().encode(Dashboard.from_json(dashboard)))
    assert again["panels"] == dashboard["panels"]
    assert again["templating"] == dashboard["templating"]


@each_dashboard
def test_panels_are_described_and_fill_the_grid_without_overlap(dashboard):
    for panel in panels_of(dashboard):
        assert panel["description"]
        assert panel["datasource"]["uid"] == "${datasource}"
        assert '"unit"' in json.dumps(panel["fieldConfig"])
    places = [panel["gridPos"] for panel in dashboard["panels"]]
    cells = [(p["x"] + x, p["y"] + y) for p in places for x in range(p["w"]) for y in range(p["h"])]
    assert sorted(cells) == [(x, y) for x in range(24) for y in range(len(cells) // 24)]
    assert len({panel["id"] for panel in dashboard["panels"]}) == len(places)


@each_dashboard
def test_every_variable_is_used_and_defined(dashboard):
    used = set(re.findall(r"\$\{?([a-z]\w*)", json.dumps(dashboard["panels"])))
    assert used == {variable["name"] for variable in dashboard["templating"]["list"]}


@each_dashboard
def test_nothing_needs_what_managed_prometheus_refuses_and_every_query_follows_the_cluster_filter(dashboard):
    assert "__name__" not in json.dumps(dashboard)
    for panel in panels_of(dashboard):
        for target in panel["targets"]:
            assert not re.search(r'flexkeeper_\w+\b(?!\{cluster=~"\$cluster")', target["expr"]), panel[
                "title"
            ]


@each_dashboard
def test_no_count_is_shortened_to_thousands(dashboard):
    assert '"short"' not in json.dumps(dashboard)


def test_queries_select_only_labels_that_their_metrics_have():
    queries = [t["expr"] for board in dashboards().values() for p in panels_of(board) for t in p["targets"]]
    queries += [rule["expr"] for rule in alert_rules().values()]
    for name, matchers in re.findall(r"(flexkeeper_\w+)(\{[^}]*\})?", " ".join(queries)):
        metric = METRICS[re.sub("_(bucket|count)$", "", name)]
        assert set(re.findall(r'(\w+)[=!~]+"', matchers)) <= {"cluster", "instance", *metric.labels}


def test_the_reference_explains_every_label():
    assert set(LABELS) == {label for metric in METRICS.values() for label in metric.labels}


@pytest.fixture(scope="module")
async def kustomize():
    kubectl = (await ensure_programs(lambda _: None)).path("kubectl")
    return lambda folder: list(yaml.safe_load_all(subprocess.check_output([kubectl, "kustomize", folder])))


def test_the_sidecars_configmaps_hold_every_dashboard(kustomize):
    maps = kustomize(ROOT / "dashboards")
    assert {each["metadata"]["labels"]["grafana_dashboard"] for each in maps} == {"1"}
    held = {name: json.loads(text) for each in maps for name, text in each["data"].items()}
    assert held == {f"flexkeeper-{name}.json": dashboard for name, dashboard in dashboards().items()}


@pytest.mark.parametrize(
    ("component", "scraper", "rules"),
    [
        ("prometheus-operator", "ServiceMonitor", "PrometheusRule"),
        ("managed-prometheus", "PodMonitoring", "Rules"),
    ],
)
def test_a_component_reaches_the_pods_port_and_has_the_same_rules(
    kustomize, tmp_path, component, scraper, rules
):
    manifests = os.path.relpath(ROOT / "manifests", tmp_path)
    overlay = {"resources": [manifests], "components": [f"{manifests}/components/{component}"]}
    (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump(overlay))
    built = {each["kind"]: each for each in kustomize(tmp_path)}

    pod, spec = built["Deployment"]["spec"]["template"], built[scraper]["spec"]
    selector, port = spec["selector"]["matchLabels"], spec["endpoints"][0]["port"]
    if service := built.get("Service"):
        assert selector.items() <= service["metadata"]["labels"].items()
        selector = service["spec"]["selector"]
        (port,) = (each["targetPort"] for each in service["spec"]["ports"] if each["name"] == port)
    assert selector.items() <= pod["metadata"]["labels"].items()
    assert port in [each["name"] for each in pod["spec"]["containers"][0]["ports"]]
    assert built[rules]["spec"] == yaml.safe_load(RULES.read_text())
