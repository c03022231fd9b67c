"""Jobs and queues as people write them, through the gate and `doctor`."""

import shlex

from admission import clock
from admission.api import names
from admission.cli.doctor.gather import examine
from admission.cli.doctor.rules import diagnose
from admission.kube import resources as r
from e2e.support.jobs import CONSUME, DURATION, cpu_pod, job, jobset, pod, role
from e2e.support.world import name_of

TPU = names.TPU_RESOURCE
SLICE = {names.TPU_LABEL: "tpu-v6e-slice", names.TPU_TOPOLOGY_LABEL: "4x4"}
HOST = pod(gpus=0, selector=SLICE, limits={TPU: 4})


async def test_a_head_that_selects_the_slice_runs_beside_its_workers(world):
    await world.queue()
    head = role("head", cpu_pod(selector=SLICE, tolerations=[{"key": TPU, "operator": "Exists"}]))
    workers = role("workers", HOST, pods=4)
    workers["template"]["metadata"] = {"annotations": {DURATION: "3600"}}
    await world.submit(jobset("train", head, workers))

    pods = await world.running_pods(5)

    (request,) = await world.requests()
    assert request["spec"]["podSets"][0]["count"] == 4
    assert {each["metadata"]["annotations"][CONSUME] for each in pods} == {name_of(request)}
    assert len({each["spec"]["nodeName"] for each in pods}) == 4
    status = await world.claim("train", "Ready", "Provisioned")
    assert [f"{DURATION} has no effect" in warning for warning in status["warnings"]] == [True]


async def test_half_a_slice_is_not_started_and_a_job_that_no_node_will_come_for_is_rejected(world):
    await world.queue({"managedResources": [TPU]}, quotas={TPU: 8})
    await world.submit(
        job("half", HOST, pods=4, annotations={names.MIN_PARALLELISM_ANNOTATION: "1"}),
        job("unmanaged", pod(selector={names.QUEUED_LABEL: "true"})),
    )

    await world.claim("half", "Waiting", "PartialSlice")
    await world.rejected("unmanaged", "PreflightFailed")

    assert await world.requests() == await world.list(r.PODS) == []


async def test_doctors_patch_keeps_on_flavors_and_it_reads_kueues_configuration(world):
    async def faults():
        findings = diagnose(
            await examine(world.client, "flexkeeper-system", "flexkeeper"), clock.now()
        ).findings
        return [one for one in findings if one.topic == "Queues" and one.level != "ok"]

    built_in, other = f"{world.name}-built-in", f"{world.name}-other"
    await world.add(r.CAPACITY_POLICIES, world.name, spec={})
    await world.add_check(world.name)
    await world.add_check(built_in, r.PROVISIONING_REQUEST_CONFIGS, "kueue.x-k8s.io/provisioning-request")
    for flavor in (other, world.name):
        await world.add_flavor(flavor)
    await world.add_cluster_queue(
        {other: {}, world.name: {}}, [{"name": built_in, "onFlavors": [world.name]}]
    )

    (unused,) = await faults()
    await world.kubectl(*shlex.split(unused.fix.partition("kubectl")[2]))

    spec = (await world.client.get(r.CLUSTER_QUEUES, world.name))["spec"]
    assert spec["admissionChecksStrategy"]["admissionChecks"] == [
        {"name": world.name, "onFlavors": [world.name]}
    ]
    assert await faults() == []

    metadata = {"name": "kueue", "namespace": world.name, "labels": {"app.kubernetes.io/name": "kueue"}}
    await world.client.create(
        r.CONFIG_MAPS, {"metadata": metadata, "data": {"c": "waitForPodsReady: {blockAdmission: true}"}}
    )
    template = cpu_pod(restartPolicy="Always", volumes=[{"name": "config", "configMap": {"name": "kueue"}}])
    template["metadata"] = {"labels": metadata["labels"]}
    spec = {"replicas": 0, "selector": {"matchLabels": metadata["labels"]}, "template": template}
    await world.client.create(r.DEPLOYMENTS, {"metadata": metadata, "spec": spec})
    try:
        assert [(one.level, "blockAdmission" in one.message) for one in await faults()] == [("error", True)]
    finally:
        await world.client.delete(r.DEPLOYMENTS, "kueue", world.name)
