"""What real Helm makes of the chart, against what kustomize makes of the manifests."""

import json
import os
from pathlib import Path

import pytest
import yaml

from admission.sandbox.kubectl import Kubectl
from admission.sandbox.programs import ensure_programs
from tests.support.helm import CHART, Helm, HelmError

ROOT = Path(__file__).parent.parent
IMAGE = {"image": {"repository": "flexkeeper"}}


def by_name(text):
    documents = list(filter(None, yaml.load_all(text, yaml.CSafeLoader)))
    named = {f"{each['kind']}/{each['metadata']['name']}": each for each in documents}
    assert len(named) == len(documents)
    return named


@pytest.fixture
def render(tmp_path):
    async def rendered(values, *more, namespace="flexkeeper-system"):
        options = f"--namespace={namespace}", "--kube-version=1.32.2-gke.1652000", *more
        return by_name(await Helm(tmp_path)("template", "flexkeeper", CHART, *options, values=IMAGE | values))

    return rendered


@pytest.fixture
async def kustomize(tmp_path):
    kubectl = Kubectl((await ensure_programs(lambda _: None)).path("kubectl"), Path(os.devnull), tmp_path)

    (tmp_path / "project").symlink_to(ROOT)

    async def built(resources, components):
        overlay = {
            "resources": [f"project/{name}" for name in resources],
            "components": [f"project/manifests/components/{name}" for name in components],
            "labels": [{"pairs": {"app.kubernetes.io/name": "flexkeeper"}}],
        }
        (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump(overlay))
        return by_name(await kubectl("kustomize", tmp_path))

    return built


def comparable(objects):
    objects.pop("Namespace/flexkeeper-system", None)
    for each in objects.values():
        if each["kind"] == "CustomResourceDefinition":
            each["metadata"].pop("annotations", None)
        if each["kind"] == "ConfigMap":
            each["data"] = {name: json.loads(text) for name, text in each["data"].items()}
    return objects


@pytest.mark.parametrize(
    ("values", "resources", "components"),
    [
        ({}, [], []),
        (
            {"monitoring": {"provider": "PrometheusOperator"}, "dashboards": {"enabled": True}},
            ["dashboards"],
            ["prometheus-operator"],
        ),
        (
            {"monitoring": {"provider": "ManagedPrometheus"}},
            [],
            ["managed-prometheus", "node-isolation"],
        ),
    ],
    ids=["defaults", "prometheus-operator", "managed-prometheus"],
)
async def test_the_chart_and_the_kustomization_install_the_same_objects_and_rights(
    render, kustomize, values, resources, components
):
    expected = comparable(await kustomize(["manifests", *resources], components))
    assert {"ClusterRole/flexkeeper", "ValidatingAdmissionPolicy/flexkeeper-writes"} <= expected.keys()
    assert comparable(await render(values, "--no-hooks")) == expected


@pytest.mark.parametrize("provider", ["None", "PrometheusOperator", "ManagedPrometheus"])
async def test_by_default_only_named_service_accounts_have_rights_and_nodes_are_isolated(render, provider):
    objects = await render({"monitoring": {"provider": provider}})

    subjects = [subject for each in objects.values() for subject in each.get("subjects", ())]
    assert {subject["kind"] for subject in subjects} == {"ServiceAccount"}
    # Left out, they would keep their old subjects after `kubectl apply`.
    assert objects["ClusterRoleBinding/flexkeeper-quota-viewer"]["subjects"] == []
    assert objects["RoleBinding/flexkeeper-wait-viewer"]["subjects"] == []
    binding = objects["ValidatingAdmissionPolicyBinding/flexkeeper-node-isolation"]
    assert binding["spec"]["validationActions"] == ["Deny"]
    assert ("Secret/flexkeeper-metrics-reader" in objects) is (provider != "None")


@pytest.mark.parametrize(
    ("provider", "kind"), [("PrometheusOperator", "ServiceMonitor"), ("ManagedPrometheus", "PodMonitoring")]
)
async def test_a_monitor_sends_the_token_of_the_account_that_may_read_the_metrics(render, provider, kind):
    objects = await render({"monitoring": {"provider": provider}})

    (endpoint,) = objects[f"{kind}/flexkeeper"]["spec"]["endpoints"]
    credentials = endpoint["authorization"]["credentials"]
    reference = credentials["secret"] if kind == "PodMonitoring" else credentials
    secret = objects[f"Secret/{reference['name']}"]
    assert (secret["type"], reference["key"]) == ("kubernetes.io/service-account-token", "token")
    (reader,) = objects["ClusterRoleBinding/flexkeeper-metrics-reader"]["subjects"]
    assert secret["metadata"]["annotations"] == {"kubernetes.io/service-account.name": reader["name"]}
    if kind == "PodMonitoring":
        (rule,) = objects["Role/flexkeeper-metrics-token-reader"]["rules"]
        assert (rule["resourceNames"], rule["verbs"]) == ([reference["name"]], ["get", "list", "watch"])


async def test_each_value_reaches_its_field_and_any_namespace_will_do(render):
    odd = 'a: "b" {{ c }} # é\n'
    placement = {
        "nodeSelector": {"pool": "true"},
        "tolerations": [{"key": "system", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {}},
        "imagePullSecrets": [{"name": "pull"}],
    }
    viewers = [{"kind": "Group", "name": odd}, {"kind": "ServiceAccount", "name": "a", "namespace": "b"}]
    digest = "sha256:" + "0" * 64
    objects = await render(
        placement
        | {
            "image": {
                "repository": "example.com:5000/a",
                "tag": "1.0",
                "digest": digest,
                "pullPolicy": "Never",
            },
            "replicas": 0,
            "extraArgs": ["--log-level=debug"],
            "resources": {"limits": None, "requests": {"cpu": 1}},
            "topologySpreadConstraints": None,
            "podAnnotations": {"note": odd},
            "priorityClass": {"create": False, "name": "theirs"},
            "serviceAccount": {"annotations": {"note": odd}},
            "writePolicy": {"action": "Audit"},
            "viewers": viewers,
            "shutdown": {"extraArgs": ["--wait-seconds=5"]},
            "monitoring": {"provider": "PrometheusOperator", "alerts": False, "labels": {"release": "kps"}},
            "dashboards": {"enabled": True, "namespace": "grafana", "annotations": {"folder": odd}},
            "check": {"create": True, "name": "007", "policy": {"runDuration": {"defaultSeconds": 604800}}},
        },
        namespace="123",
    )

    deployment = objects["Deployment/flexkeeper"]["spec"]
    pod = deployment["template"]["spec"]
    (container,) = pod["containers"]
    assert (deployment["replicas"], deployment["template"]["metadata"]["annotations"]) == (0, {"note": odd})
    assert (placement | {"priorityClassName": "theirs"}).items() <= pod.items()
    assert "topologySpreadConstraints" not in pod
    assert (container["image"], container["imagePullPolicy"]) == (f"example.com:5000/a:1.0@{digest}", "Never")
    assert container["args"] == ["run", "--metrics-address=:8080", "--log-level=debug"]
    assert container["resources"] == {"requests": {"cpu": 1, "memory": "256Mi"}}
    assert objects["ServiceAccount/flexkeeper"]["metadata"]["annotations"] == {"note": odd}
    assert objects["ValidatingAdmissionPolicyBinding/flexkeeper-writes"]["spec"]["validationActions"] == [
        "Audit"
    ]
    assert "annotations" not in objects["ServiceAccount/flexkeeper-metrics-reader"]["metadata"]
    assert objects["ClusterRoleBinding/flexkeeper-quota-viewer"]["subjects"] == viewers
    assert objects["RoleBinding/flexkeeper-wait-viewer"]["subjects"] == viewers
    hook = objects["Job/flexkeeper-shutdown"]["spec"]["template"]
    assert (placement | {"serviceAccountName": "flexkeeper"}).items() <= hook["spec"].items()
    assert hook["spec"]["containers"][0]["image"] == container["image"]
    assert hook["spec"]["containers"][0]["args"] == ["shutdown", "--yes", "--wait-seconds=5"]
    assert not deployment["selector"]["matchLabels"].items() <= hook["metadata"]["labels"].items()
    assert objects["ServiceMonitor/flexkeeper"]["metadata"]["labels"]["release"] == "kps"
    assert objects["ConfigMap/flexkeeper-dashboard-queue"]["metadata"]["annotations"] == {"folder": odd}
    assert objects["CapacityPolicy/007"]["spec"] == {"runDuration": {"defaultSeconds": 604800}}
    assert objects["AdmissionCheck/007"]["spec"]["parameters"]["name"] == "007"
    assert {each["kind"] for each in objects.values()}.isdisjoint({"PriorityClass", "PrometheusRule"})
    assert {each["metadata"].get("namespace") for each in objects.values()} == {None, "123", "grafana"}
    assert "flexkeeper-system" not in json.dumps(objects)
    assert "system:serviceaccount:123:flexkeeper" in json.dumps(objects)


async def test_only_a_multikueue_worker_gets_the_right_to_delete_pods(render):
    def may_delete_pods(objects):
        rules = (rule for each in objects.values() for rule in each.get("rules", ()))
        return any("pods" in rule.get("resources", ()) and "delete" in rule["verbs"] for rule in rules)

    assert not may_delete_pods(await render({}))
    assert may_delete_pods(await render({"multiKueue": {"worker": True}}))


async def test_a_check_can_reuse_a_config_and_the_policies_can_be_left_out(render):
    check = {"create": True, "provisioningRequestConfig": "dws"}
    off = {"writePolicy": {"enabled": False}, "nodeIsolation": {"enabled": False}}
    objects = await render({"check": check, "priorityClass": {"name": ""}} | off)

    parameters = {"apiGroup": "kueue.x-k8s.io", "kind": "ProvisioningRequestConfig", "name": "dws"}
    assert objects["AdmissionCheck/flex"]["spec"]["parameters"] == parameters
    assert [
        name for name in objects if name.partition("/")[0].endswith(("Policy", "PolicyBinding", "Class"))
    ] == []
    assert "priorityClassName" not in objects["Deployment/flexkeeper"]["spec"]["template"]["spec"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"image": {}}, "Set image.repository"),
        ({"image": {"repository": "example.com/flexkeeper:1"}}, "/image/repository"),
        ({"viewers": ["alice"]}, "/viewers/0"),
        ({"viewers": [{"kind": "ServiceAccount", "name": "a"}]}, "namespace"),
        ({"replicaCount": 3}, "replicaCount"),
        ({"monitoring": {"provider": "gmp"}}, "ManagedPrometheus"),
        ({"check": {"policy": {"recycling": {"acton": "Renew"}}}}, "acton"),
        ({"check": {"policy": {"source": "Spot"}}}, "NodeByNode"),
        ({"check": {"policy": {"source": "Queued"}, "provisioningRequestConfig": "dws"}}, "not both"),
    ],
)
async def test_a_mistake_in_the_values_is_named(render, values, message):
    with pytest.raises(HelmError, match=message):
        await render(values)
