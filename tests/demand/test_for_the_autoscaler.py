"""The template of a request, against the simulated autoscaler."""

import pytest

from admission.api.workload import PodSet
from admission.demand.templates import for_the_autoscaler, read_template
from tests.support.builders import container, pod_set
from tests.support.gke_builders import World, pod_spec

CLAIMS = [{"name": "rdma", "resourceClaimTemplateName": "all-mrdma"}]


def prepared(spec):
    template = read_template(PodSet.read({"template": {"spec": spec}}))
    before = repr(template.body)
    result = for_the_autoscaler(template)["spec"]
    assert repr(template.body) == before, "the cached template was edited"
    return result


def nodes_for(spec):
    world = World()
    world.request((spec, 2))
    world.run(60)
    return len(world.vms())


def test_a_pod_with_a_network_claim_gets_its_nodes():
    spec = pod_spec(resourceClaims=CLAIMS, initContainers=[container(name="init")])
    for each in (*spec["containers"], *spec["initContainers"]):
        each["resources"]["claims"] = [{"name": "rdma"}]

    assert (nodes_for(spec), nodes_for(prepared(spec))) == (0, 2)
    assert "rdma" not in repr(prepared(spec))


@pytest.mark.parametrize("containers", ["containers", "initContainers"])
@pytest.mark.parametrize("field", ["volumeMounts", "volumeDevices"])
def test_only_mounts_of_the_templates_own_volumes_are_kept(containers, field):
    uses = container(**{field: [{"name": "from-a-claim-template"}, {"name": "shm"}]})
    spec = pod_set(volumes=[{"name": "shm", "emptyDir": {}}], **{containers: [uses]})["template"]["spec"]
    assert prepared(spec)[containers][0][field] == [{"name": "shm"}]


@pytest.mark.parametrize("odd", [7, "text", [7], [{}], [{"name": ["a"]}]])
def test_malformed_volumes_are_left_for_the_api_server_to_refuse(odd):
    spec = pod_set(volumes=odd, containers=[container(volumeMounts=odd)])["template"]["spec"]
    assert prepared(spec)["volumes"] == odd
