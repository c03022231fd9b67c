"""The doctor on a MultiKueue manager, and on a worker."""

from dataclasses import replace

import pytest
import yaml

from admission.api.names import MULTIKUEUE_CONTROLLER
from admission.cli.common.regions.workers import Reading
from admission.cli.doctor.rules import diagnose
from admission.cli.doctor.setup import Setup
from tests.support.builders import START, at, condition
from tests.support.doctor import SOUND, flavors, kueue_config, lease, ours, queue, source

ACTIVE, INACTIVE = condition("Active"), condition("Active", "False", message="It broke")
GATE = "MultiKueueWaitForWorkloadAdmitted"


def having(name, *conditions, **spec):
    return {"metadata": {"name": name}, "spec": spec, "status": {"conditions": list(conditions)}}


def check(*conditions):
    parameters = {"apiGroup": "kueue.x-k8s.io", "kind": "MultiKueueConfig", "name": "config"}
    return having("regions", *conditions, controllerName=MULTIKUEUE_CONTROLLER, parameters=parameters)


def local(namespace="team", cluster_queue="queue"):
    return {"metadata": {"name": "flex", "namespace": namespace}, "spec": {"clusterQueue": cluster_queue}}


def gates(**switches):
    text = yaml.safe_dump({"kind": "Configuration", "featureGates": switches})
    return {"kueue_config_maps": [{"metadata": {"name": "c", "namespace": "k"}, "data": {"c.yaml": text}}]}


PATIENT = kueue_config("v1beta2", recoveryTimeout="0s")
MANAGER = Setup(
    **PATIENT,
    installed=False,
    missing_apis=["the cluster has no flexkeeper.dev CRD. Install it."],
    denied=["list nodes"],
    checks=[check(ACTIVE)],
    queues=queue(regions=[]),
    flavors=flavors(),
    local_queues=[local(), local("stays-here", "other")],
    multikueue_configs=[having("config", clusters=["east"])],
    multikueue_clusters=[having("east", ACTIVE), having("unused", INACTIVE)],
)
WORKER = replace(SOUND, local_queues=[local()], **PATIENT)
OLD = {"kueue_images": ["kueue:v0.17.1"]}
OF_A_WORKER = [
    ({"denied_as_worker": ["delete pods"]}, "error", "may not delete pods"),
    ({"denied_as_worker": None}, "unknown", "You may not ask"),
    ({"kueue_config_maps": []}, "warning", "recoveryTimeout is 30m"),
    ({"local_queues": [local("other")]}, "error", "LocalQueue team/flex is missing"),
    ({"local_queues": [local(cluster_queue="typo")]}, "error", "has no ClusterQueue"),
    ({"queues": queue()}, "warning", "wins a race as soon as it has quota"),
    ({"queues": queue(theirs=[])}, "warning", "nothing renews or repairs its jobs."),
    ({"policies": source("NodeByNode")}, "error", "NodeByNode"),
    ({"local_queues": None}, "unknown", "You may not list LocalQueues"),
]


def faults(manager=MANAGER, east=WORKER):
    reading = Reading("ctx", east) if east else Reading(None, problem="It is away.")
    found = diagnose(manager, START, workers={"east": reading}).findings
    return [(each.level, f"{each.message} {each.fix}") for each in found if each.level != "ok"]


@pytest.mark.parametrize("change", [{}, OLD, gates(**{GATE: True}) | OLD])
def test_a_sound_manager_needs_no_flexkeeper(change):
    assert faults(replace(MANAGER, **change)) == []


@pytest.mark.parametrize(
    ("change", "level", "said"),
    [
        ({"checks": [check(INACTIVE)]}, "error", "regions is inactive, so it admits nothing: It broke."),
        ({"checks": [check()]}, "error", "has not taken it up"),
        ({"multikueue_clusters": []}, "error", "no such MultiKueueCluster"),
        ({"multikueue_clusters": [having("east", INACTIVE)]}, "error", "east is not connected"),
        ({"multikueue_clusters": None}, "unknown", "list MultiKueueConfigs"),
        ({"queues": queue()}, "warning", "No ClusterQueue sends"),
        (
            {"checks": [check(ACTIVE), ours(ACTIVE)], "queues": queue(regions=[], flex=["a"])},
            "error",
            "wait for nodes on the manager",
        ),
        ({"kueue_images": ["kueue:v0.15.2"]}, "error", "Under Kueue v0.15.2, the first worker wins"),
        (OLD | gates(**{GATE: False}), "error", f"{GATE} is off"),
        ({"kueue_arguments": [f"--feature-gates=A=true,{GATE}=false"]}, "error", f"{GATE} is off"),
        (kueue_config("v1beta2", blockAdmission=True), "error", "blockAdmission is on"),
        ({"kueue_config_maps": []}, "warning", "recoveryTimeout is 30m"),
        ({"checks": None}, "unknown", "whether this is a manager"),
    ],
)
def test_faults_of_the_manager(change, level, said):
    assert [found for found, text in faults(replace(MANAGER, **change)) if said in text] == [level]


def test_a_manager_may_gate_other_flavors_itself():
    both = {"checks": [check(ACTIVE), ours(ACTIVE)], "queues": queue(regions=["b"], flex=["a"])}
    assert not [text for _, text in faults(replace(MANAGER, **both)) if "on the manager" in text]


@pytest.mark.parametrize(
    ("change", "level", "said"),
    [*OF_A_WORKER, ({"leases": lease(at(-300))}, "error", "kubectl --context ctx -n flexkeeper-system")],
)
def test_the_manager_finds_the_faults_of_a_worker(change, level, said):
    ((found, text),) = faults(east=replace(WORKER, **change))
    assert (found, text.startswith("On worker east: "), said in text) == (level, True, True)


def test_a_worker_that_cannot_be_read_is_not_checked():
    assert faults(east=None) == [("unknown", "Worker east is not checked. It is away. None")]


@pytest.mark.parametrize(("change", "level", "said"), [*OF_A_WORKER, ({}, "ok", "This is a worker")])
def test_a_cluster_that_was_sent_jobs_is_checked_as_a_worker(change, level, said):
    def found(**more):
        findings = diagnose(replace(WORKER, **change, **more), START).findings
        return [(each.level, said in each.message) for each in findings if each.topic == "MultiKueue"]

    assert found(queues_of_copies={"team/flex"}) == [(level, True)]
    assert found() == []
