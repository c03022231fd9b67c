"""Each of the doctor's rules speaks when it should, and only then."""

from dataclasses import replace

import pytest

from admission.api.crds import KINDS, definition_of
from admission.cli.doctor.rules import diagnose
from admission.cli.doctor.setup import Setup
from tests.support.builders import START, admission_check, at, condition, iso


def ours(*conditions):
    return admission_check() | {"status": {"conditions": list(conditions)}}


def queue(**flavors_by_check):
    rules = [{"name": name, "onFlavors": flavors} for name, flavors in flavors_by_check.items()]
    groups = [{"flavors": [{"name": "a"}, {"name": "b"}]}]
    spec = {"resourceGroups": groups, "admissionChecksStrategy": {"admissionChecks": rules}}
    return [{"metadata": {"name": "queue"}, "spec": spec}]


def flavors(**spec_of_a):
    return [{"metadata": {"name": "a"}, "spec": spec_of_a}, {"metadata": {"name": "b"}}]


def source(name):
    return [{"metadata": {"name": "flex"}, "spec": {"source": name}}]


def lease(renewed, holder="replica"):
    return [{"spec": {"holderIdentity": holder, "renewTime": iso(renewed)}}]


def crds(without=None):
    found = {crd["spec"]["names"]["kind"]: crd for crd in map(definition_of, KINDS)}
    schema = found["ResizeRequestQuota"]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    schema["properties"]["spec"]["properties"].pop(without, None)
    return found


BUILT_IN = {"metadata": {"name": "theirs"}, "spec": {"controllerName": "kueue.x-k8s.io/provisioning-request"}}
SOUND = Setup(
    version="v1.33.1-gke.100",
    kueue_images=["example.com:5000/kueue/kueue:v0.19.2@sha256:00"],
    crds=crds(),
    leases=lease(START),
    checks=[ours(condition("Active")), BUILT_IN],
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
    ({"checks": []}, "warning", "No AdmissionCheck"),
    ({"queues": queue(theirs=[])}, "warning", "No ClusterQueue"),
    ({"queues": queue(flex=[], theirs=["b"])}, "error", "built-in check theirs on flavor b"),
    ({"queues": queue(flex=[], typo=[])}, "error", "AdmissionCheck typo does not exist"),
    ({"flavors": flavors()[:1]}, "error", "ResourceFlavor b does not exist"),
    ({"flavors": flavors(topologyName="racks")}, "error", "flavor a cannot scale from zero"),
    ({"queues": None}, "unknown", "list ClusterQueues"),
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
        {"queues": queue(flex=["a"], theirs=["b"])},
        {"queues": queue(flex=["b"]), "flavors": flavors(topologyName="racks")},
    ],
)
def test_a_sound_cluster_has_no_fault(change):
    assert {finding.level for finding in diagnose(replace(SOUND, **change), START).findings} == {"ok"}
