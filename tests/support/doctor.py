"""A cluster in which the doctor finds no fault, and the parts to change it with."""

import yaml

from admission.api.crds import KINDS, definition_of
from admission.cli.doctor.setup import Setup
from tests.support.builders import START, admission_check, condition, iso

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
