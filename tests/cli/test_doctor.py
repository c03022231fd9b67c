"""Each of the doctor's rules speaks when it should, and only then."""

import json
import shlex
from dataclasses import replace

import pytest

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.cli.doctor.rules import diagnose
from tests.support.builders import START, at, condition
from tests.support.doctor import (
    GPU,
    RECIPE,
    SOUND,
    TOPOLOGY_AWARE,
    TPU,
    TWO_OF_OURS,
    crds,
    flavors,
    kueue_config,
    lease,
    managing,
    ours,
    policy,
    queue,
    source,
)

NODE_BY_NODE = {"policies": source("NodeByNode")}
OLD_KUEUE = {"kueue_images": ["kueue:v0.17.1"]}
STORAGE = {"flavors": [{"name": "b", "resources": [{"name": "ephemeral-storage", "nominalQuota": "1Ti"}]}]}


def checked(**change):
    """What is found without a project, but for the note that it was skipped."""
    return [one for one in diagnose(replace(SOUND, **change), START).findings if one.topic != "Project"]


def caps(field, name):
    return {"quotas": policy(**{field: {"overrides": {name: 1}}}), "namespaces": ["research"]}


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
    (RECIPE | NODE_BY_NODE | OLD_KUEUE, "error", "cannot scale from zero under flex"),
    (TWO_OF_OURS, "error", "flex, the first by name, gets them"),
    ({"queues": queue({"concurrentAdmissionPolicy": {}}, flex=[])}, "error", "concurrent admission"),
    ({"policies": managing(GPU)}, "warning", "quota for google.com/tpu in flavor a"),
    (kueue_config("v1beta2", blockAdmission=True), "error", "blockAdmission is on"),
    (kueue_config("v1beta1", enable=True), "error", "every other job"),
    ({"kueue_config_maps": None}, "unknown", "read Kueue's configuration"),
    ({"kueue_images": ["kueue:v0.17.0"]}, "warning", "supported versions are 0.17.1 to 0.19"),
    ({"kueue_images": ["kueue:v0.20.0"]}, "warning", "v0.20.0 is not tested"),
    ({"jobset_images": ["jobset/jobset:v0.10.0"]}, "warning", "supported versions are 0.10.1 to 0.12"),
    ({"jobset_images": ["jobset/jobset:v1.0.0"]}, "warning", "JobSet v1.0.0 is not tested"),
    (
        NODE_BY_NODE | kueue_config("v1beta2", recoveryTimeout="0s"),
        "warning",
        "waitForPodsReady.timeout is 30m",
    ),
    (
        NODE_BY_NODE | kueue_config("v1beta2", timeout="24h", recoveryTimeout="1h30m"),
        "warning",
        "recoveryTimeout is 1h30m",
    ),
    (kueue_config("v1beta2", timeout="2m"), "warning", "before a repair can begin"),
    (caps("perAccelerator", "h100"), "warning", "'h100', which is no known accelerator"),
    (caps("perNamespace", "reserch"), "warning", "no such namespace"),
    (
        {"policies": policy(prices={"perAcceleratorHour": {"v6e": 1}})},
        "warning",
        "perAcceleratorHour has 'v6e'",
    ),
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

    (found,) = [finding for finding in checked(**change) if finding.level != "ok"]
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
        OLD_KUEUE | {"jobset_images": ["jobset:v0.10.1"]},
        {"kueue_images": ["kueue:v0.19.9"], "jobset_images": ["jobset:v0.12.3"]},
        NODE_BY_NODE | OLD_KUEUE,
        NODE_BY_NODE | kueue_config("v1beta2", timeout="9999h0m0s"),
        NODE_BY_NODE | {"kueue_arguments": ["--feature-gates=A=false,DisableWaitForPodsReady=true"]},
        {"policies": policy(source="NodeByNode", waitLimitSeconds=600)}
        | kueue_config("v1beta2", recoveryTimeout="0s"),
        caps("perNamespace", "research"),
        caps("perAccelerator", "nvidia-new") | {"flavors": flavors(nodeLabels={"gpu": "nvidia-new"})},
        {"node_name": "gke-train-pool-1-abcd"},
    ],
)
def test_a_sound_cluster_has_no_fault(change):
    assert {finding.level for finding in checked(**change)} == {"ok"}


def fix_for(**change):
    (found,) = [one for one in checked(**change) if one.level != "ok"]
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


def test_without_a_project_it_says_what_it_skipped():
    diagnosis = diagnose(SOUND, START)
    (skipped,) = [one for one in diagnosis.findings if one.level != "ok"]
    assert (skipped.level, diagnosis.ok, "--project" in skipped.fix) == ("unknown", True, True)
    assert "node pools and Google's quotas" in skipped.message


@pytest.mark.parametrize(
    ("change", "length"),
    [({}, "30m"), (OLD_KUEUE | kueue_config("v1beta1", enable=True, blockAdmission=False), "5m")],
)
def test_both_of_kueues_default_timeouts_are_too_short_for_node_by_node(change, length):
    found = [one for one in checked(**NODE_BY_NODE, **change) if one.level != "ok"]
    assert [one.message.partition(",")[0] for one in found] == [
        f"Kueue's waitForPodsReady.{field} is {length}" for field in ("timeout", "recoveryTimeout")
    ]
    assert all("Set it to 24h" in one.fix for one in found)


def test_autopilot_is_told_what_cannot_work_and_what_its_queues_need():
    def on_autopilot(**change):
        return [one.message for one in checked(node_name="gk3-a-pool-1", **change) if one.level != "ok"]

    limits, storage, toleration = on_autopilot(flavors=flavors(tolerations=[{"key": GPU}]))
    assert all(words in limits for words in ("spare nodes", "Multislice", "elastic jobs", "cannot work"))
    assert ("ephemeral-storage" in storage, "flavor a can give" in toleration) == (True, True)
    mended = queue(flex=[])
    mended[0]["spec"]["resourceGroups"].append(STORAGE)
    assert on_autopilot(queues=mended) == [limits]
