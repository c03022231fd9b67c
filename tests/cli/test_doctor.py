"""Each of the doctor's rules speaks when it should, and only then."""

import json
import shlex
from dataclasses import replace

import pytest
import yaml

from admission.api.crds import KINDS, definition_of
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.cli.doctor.rules import diagnose
from admission.cli.doctor.setup import Setup
from tests.support.builders import START, admission_check, at, condition, iso

GPU, TPU = "nvidia.com/gpu", "google.com/tpu"


def ours(*conditions):
    return admission_check() | {"status": {"conditions": list(conditions)}}


def queue(spec=None, **flavors_by_check):
    rules = [{"name": name, "onFlavors": flavors} for name, flavors in flavors_by_check.items()]
    quotas = [{"name": name, "nominalQuota": 8} for name in (GPU, TPU)]
    groups = [{"flavors": [{"name": "a", "resources": quotas}, {"name": "b"}]}]
    spec = (spec or {}) | {"resourceGroups": groups, "admissionChecksStrategy": {"admissionChecks": rules}}
    return [{"metadata": {"name": "queue"}, "spec": spec}]


def flavors(**spec_of_a):
    return [{"metadata": {"name": "a"}, "spec": spec_of_a}, {"metadata": {"name": "b"}}]


def source(name):
    return [{"metadata": {"name": "flex"}, "spec": {"source": name}}]


def policy(**spec):
    return [{"metadata": {"name": "flex"}, "spec": spec}]


def managing(*resources, name="flex"):
    return [{"metadata": {"name": name}, "spec": {"managedResources": list(resources)}}]


def kueue_config(version, **wait):
    text = yaml.safe_dump({"apiVersion": f"config.kueue.x-k8s.io/{version}", "waitForPodsReady": wait})
    return {"kueue_config_maps": [{"metadata": {"name": "c", "namespace": "k"}, "data": {"c.yaml": text}}]}


def lease(renewed, holder="replica"):
    return [{"spec": {"holderIdentity": holder, "renewTime": iso(renewed)}}]


def crds(without=None):
    found = {crd["spec"]["names"]["kind"]: crd for crd in map(definition_of, KINDS)}
    schema = found["ResizeRequestQuota"]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    schema["properties"]["spec"]["properties"].pop(without, None)
    return found


BUILT_IN = admission_check("theirs", "ProvisioningRequestConfig", "kueue.x-k8s.io")
BUILT_IN["spec"]["controllerName"] = "kueue.x-k8s.io/provisioning-request"
SECOND = admission_check("zeta") | {"status": {"conditions": [condition("Active")]}}
TWO_OF_OURS = {"checks": [ours(condition("Active")), SECOND], "queues": queue(zeta=[], flex=[])}
TOPOLOGY_AWARE = {"flavors": flavors(topologyName="racks"), "queues": queue(flex=[], theirs=["a"])}
RECIPE = TOPOLOGY_AWARE | {"configs": managing("example.com/nothing", name="theirs")}
SOUND = Setup(
    version="v1.33.1-gke.100",
    kueue_images=["example.com:5000/kueue/kueue:v0.19.2@sha256:00"],
    crds=crds(),
    leases=lease(START),
    checks=[ours(condition("Active")), BUILT_IN],
    policies=managing(),
    configs=managing(GPU, name="theirs"),
    queues=queue(flex=[]),
    flavors=flavors(),
)

FAULTS = [
    ({"missing_apis": ["the cluster has no v1 CRD for a.b. Install it."]}, "error", "no v1 CRD for a.b."),
    ({"crds": crds(without="headroom")}, "error", "would drop spec.headroom"),
    ({"kueue_images": ["kueue:v0.9.1"]}, "error", "v0.9.1 is older"),
    ({"kueue_served": False}, "error", "v1beta2"),
    ({"version": "v1.32.2-gke.999999"}, "error", "needs GKE 1.32.2-gke.1652000"),
    ({"version": "v1.32.2-gke.1652000"}, "warning", "1.33.0-gke.1712000 for flex-start TPUs"),
    ({"version": "v1.34.3"}, "warning", "not GKE"),
    ({"policies": source("DynamicSlice")}, "error", "1.35.2-gke.1842000"),
    ({"policies": source("DynamicSlice"), "version": "v1.35.3-gke.1"}, "warning", "smaller than 4x4x4"),
    ({"denied": ["list nodes"]}, "error", "may not list nodes"),
    ({"denied": None}, "unknown", "You may not ask"),
    ({"leases": []}, "warning", "no Lease"),
    ({"leases": lease(at(-300))}, "error", "5m ago"),
    ({"leases": lease(START, holder="")}, "error", "No replica"),
    ({"checks": [ours()]}, "error", "not been taken up"),
    ({"checks": [ours(condition("Active", "False", message="No policy."))]}, "error", "inactive: No policy."),
    ({"checks": []}, "warning", "this is a trial"),
    ({"queues": queue(theirs=[])}, "warning", "No ClusterQueue"),
    ({"queues": queue(flex=[], theirs=["b"])}, "error", "built-in check theirs on flavor b"),
    ({"queues": queue(flex=[], typo=[])}, "error", "AdmissionCheck typo does not exist"),
    ({"flavors": flavors()[:1]}, "error", "ResourceFlavor b does not exist"),
    ({"flavors": flavors(topologyName="racks")}, "error", "flavor a cannot scale from zero"),
    (TOPOLOGY_AWARE, "error", "asks for its capacity twice"),
    (RECIPE | {"policies": source("NodeByNode")}, "error", "cannot scale from zero under flex"),
    (TWO_OF_OURS, "error", "flex, the first by name, gets them"),
    ({"queues": queue({"concurrentAdmissionPolicy": {}}, flex=[])}, "error", "concurrent admission"),
    ({"policies": managing(GPU)}, "warning", "quota for google.com/tpu in flavor a"),
    (kueue_config("v1beta2", blockAdmission=True), "error", "blockAdmission is on"),
    (kueue_config("v1beta1", enable=True), "error", "every other job"),
    ({"kueue_config_maps": None}, "unknown", "read Kueue's configuration"),
    ({"node_name": "gk3-train-pool-1-abcd"}, "warning", "Autopilot"),
    ({"queues": None}, "unknown", "list ClusterQueues"),
    ({"policies": policy(holdSeconds=3600)}, "warning", "holdSeconds 3600 (now 21600)"),
    ({"policies": policy(repair={"maxIdleSeconds": 86400})}, "warning", "maxIdleSeconds 86400 (now 21600)"),
    ({"policies": policy(repair={"maxSpareNodes": 1})}, "warning", "repair.maxSpareNodes 1 (now 4)"),
    (
        {"policies": policy(recycling={"leadTimeSeconds": 3600})},
        "warning",
        "leadTimeSeconds 3600 (now unset)",
    ),
    ({"quotas": policy(maxOverlappingRenewals=10)}, "warning", "maxOverlappingRenewals 10 (now unset)"),
    ({"refused_pods": ["team/agent"]}, "warning", "refuse to replace 1 pod"),
    ({"refused_pods": None}, "unknown", "list pods and namespaces"),
]


@pytest.mark.parametrize(("change", "level", "words"), FAULTS, ids=[words for *_, words in FAULTS])
def test_a_fault_is_found_once_with_its_fix(change, level, words):
    diagnosis = diagnose(replace(SOUND, **change), START)

    (found,) = [finding for finding in diagnosis.findings if finding.level != "ok"]
    assert found.level == level
    assert words in found.message
    assert found.fix
    assert diagnosis.ok is (level != "error")


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"version": "v1.33.0-gke.1712000"},
        {"kueue_images": ["kueue:main"]},
        {"policies": source("FromTheFuture")},
        {"policies": policy(**PolicySpec().to_json()), "quotas": policy(**QuotaSpec().to_json())},
        {"policies": policy(holdSeconds=3601, repair="spoilt")},
        {"queues": queue(flex=["a"], theirs=["b"])},
        {"queues": queue(flex=["b"]), "flavors": flavors(topologyName="racks")},
        RECIPE,
        TOPOLOGY_AWARE | {"configs": None},
        TWO_OF_OURS | {"policies": managing(GPU) + managing(TPU, name="zeta")},
        {"policies": managing(TPU), "queues": queue(flex=[], theirs=[])},
        {"policies": managing(GPU), "queues": queue(flex=["b"])},
        kueue_config("v1beta2", timeout="5m"),
        kueue_config("v1beta1", enable=True, blockAdmission=False),
        kueue_config("v1beta1", blockAdmission=True),
        {"node_name": "gke-train-pool-1-abcd"},
    ],
)
def test_a_sound_cluster_has_no_fault(change):
    assert {finding.level for finding in diagnose(replace(SOUND, **change), START).findings} == {"ok"}


def fix_for(**change):
    (found,) = [one for one in diagnose(replace(SOUND, **change), START).findings if one.level != "ok"]
    return found.fix


@pytest.mark.parametrize("change", [{"flavors": flavors(topologyName="racks")}, TOPOLOGY_AWARE])
def test_a_topology_aware_flavor_is_given_the_recipe(change):
    assert "managedResources: [example.com/nothing]" in fix_for(**change)


def test_the_patch_that_adopts_our_check_changes_only_the_name_of_the_built_in_one():
    other = {"metadata": {"name": "audit"}, "spec": {"controllerName": "example.com/audit"}}
    fix = fix_for(checks=[*SOUND.checks, other], queues=queue(audit=[], theirs=["a"]))
    *command, patch = shlex.split(fix[fix.index("kubectl") :])
    path = "/spec/admissionChecksStrategy/admissionChecks/1/name"
    assert command == ["kubectl", "patch", "clusterqueue", "queue", "--type", "json", "--patch"]
    assert json.loads(patch) == [
        {"op": "test", "path": path, "value": "theirs"},
        {"op": "replace", "path": path, "value": "flex"},
    ]


def test_one_patch_removes_every_old_default_of_a_policy_and_nothing_that_was_chosen():
    repair = {"maxIdleSeconds": 86400, "maxSpareNodes": 1, "notReadySeconds": 60}
    fix = fix_for(policies=policy(holdSeconds=3600, repair=repair, recycling={"leadTimeSeconds": 7200}))
    *command, patch = shlex.split(fix[fix.index("kubectl") :])
    assert command == ["kubectl", "patch", "capacitypolicy", "flex", "--type", "merge", "--patch"]
    removed = {"holdSeconds": None, "repair": {"maxIdleSeconds": None, "maxSpareNodes": None}}
    assert json.loads(patch) == {"spec": removed}


def test_no_patch_takes_the_built_in_check_off_a_topology_aware_flavor():
    assert "kubectl" not in fix_for(queues=queue(theirs=[]), flavors=flavors(topologyName="racks"))


@pytest.mark.parametrize(
    ("labels", "noted"), [({}, True), ({"cloud.google.com/gke-flex-start": "true"}, False)]
)
def test_a_flavor_that_does_not_select_flex_start_is_noted(labels, noted):
    findings = diagnose(replace(SOUND, flavors=flavors(nodeLabels=labels)), START).findings
    assert any("Flavor a does not select" in one.message for one in findings) is noted
