"""What people's own clusters have: Autopilot, resource claims, and volumes from claim templates."""

import pytest
import yaml

from admission.kube import resources as r
from admission.kube.resources import Resource
from admission.sandbox.controller import manifests_directory
from admission.sandbox.gke.autopilot import autopilot
from e2e.support.jobs import cpu_pod, job, pod, replicated, workload
from e2e.support.repairs import RENEW, is_whole, nodes_under, pods_asked, resilient_job
from e2e.support.world import name_of

CLAIM_TEMPLATES = Resource("resource.k8s.io/v1", "ResourceClaimTemplate", "resourceclaimtemplates")
TPU = {"cloud.google.com/gke-tpu-accelerator": "tpu-v6e-slice", "cloud.google.com/gke-tpu-topology": "4x4"}


async def add_the_example_queue(world):
    """Under the test's own names."""
    kinds = {each.kind: each for each in (r.CAPACITY_POLICIES, r.RESOURCE_FLAVORS, r.CLUSTER_QUEUES)}
    for each in yaml.safe_load_all((manifests_directory() / "examples/queue.yaml").read_text()):
        name, spec = f"{world.name}-{name_of(each)}", each.get("spec", {})
        if each["kind"] == r.CLUSTER_QUEUES.kind:
            spec["admissionChecksStrategy"]["admissionChecks"][0]["name"] = world.name
            for flavor in (flavor for group in spec["resourceGroups"] for flavor in group["flavors"]):
                flavor["name"] = f"{world.name}-{flavor['name']}"
        if resource := kinds.get(each["kind"]):
            await world.add(resource, name if resource == r.RESOURCE_FLAVORS else world.name, spec=spec)
    await world.add_check(world.name)


async def test_on_autopilot_the_example_queue_starts_jobs_and_one_that_loses_a_node_gets_a_new_set(world):
    if "kube-apiserver" not in world.sandbox.services:
        pytest.skip("another cluster's API server may not reach this host's loopback")
    await add_the_example_queue(world)
    async with autopilot(world.client):
        await world.submit(
            resilient_job("train", 2, annotations=RENEW),
            job("slice", pod(gpus=0, selector=TPU, limits={"google.com/tpu": 4}), pods=4),
            job("cpu", cpu_pod()),
        )
        first = await nodes_under(world, "train", 2)
        await nodes_under(world, "slice", 4)
        await world.admitted("cpu")
        await world.claim("train", "Ready", where=lambda status: is_whole(status) and "startedAt" in status)

        await world.gke.lose_node(min(first))

        await nodes_under(world, "train", 2, avoiding=first)
        assert pods_asked(world, "train")[-1] == 2
        assert not await world.client.list(r.NODES, labels="flexkeeper.dev/claim-uid")


async def test_a_statefulset_with_volume_claim_templates_gets_its_nodes(world):
    world.require_real_kueue("Pod kinds")
    await world.queue()
    serve = replicated("StatefulSet", 2)
    storage = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    serve["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": storage}]
    serve["spec"]["template"]["spec"]["containers"][0]["volumeMounts"] = [
        {"name": "data", "mountPath": "/data"}
    ]

    await world.submit(serve)

    await world.admitted("serve")
    assert pods_asked(world, "serve") == [2]


def claiming(name, **options):
    template = pod(resourceClaims=[{"name": "devices", "resourceClaimTemplateName": "devices"}], **options)
    template["spec"]["containers"][0]["resources"]["claims"] = [{"name": "devices"}]
    return workload(name, template)


async def test_a_network_claim_is_left_out_of_the_request_and_gpus_only_by_claim_are_rejected(world):
    await world.queue({"managedResources": ["nvidia.com/gpu"]})
    devices = {"requests": [{"name": "all", "exactly": {"deviceClassName": "mrdma.google.com"}}]}
    metadata = {"name": "devices", "namespace": world.name}
    await world.client.create(CLAIM_TEMPLATES, {"metadata": metadata, "spec": {"spec": {"devices": devices}}})

    await world.submit(claiming("network"), claiming("only", gpus=0))

    answered = await world.workload_where("network", lambda each: each.get("status", {}).get("conditions"))
    if any("DeviceClass" in each["message"] for each in answered["status"]["conditions"]):
        pytest.skip(
            "this Kueue reserves no quota for a claim whose device class its configuration does not map"
        )
    await world.admitted("network")
    assert "[accelerator-by-claim]" in await world.rejected("only", "PreflightFailed")
    assert len(world.gke.record.requests) == 1
