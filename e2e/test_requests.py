"""What GKE is asked for, given a policy and a job, and how the job's pods are bound to it."""

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.support.jobs import CONSUME, DURATION, H100, MAX_EXECUTION, cpu_pod, job, jobset, pod, role, workload
from e2e.support.world import ACCELERATOR_TOLERATIONS, check_of, name_of

POOL = "cloud.google.com/gke-nodepool"
ZONE = "topology.kubernetes.io/zone"


async def test_the_template_has_the_flavor_and_lacks_ignored_resources(world):
    policy = {"ignoredResources": ["example.com/nic"]}
    await world.queue(policy, quotas={"example.com/nic": 9}, flavor_labels={POOL: "l4-queued"})
    template = pod(limits={"example.com/nic": 1, "memory": "1Gi"}, tolerations=ACCELERATOR_TOLERATIONS[:1])
    await world.submit(job("train", template))

    await world.admitted("train")

    (made,) = await world.list(r.POD_TEMPLATES)
    (request,) = await world.requests()
    spec = made["template"]["spec"]
    assert spec["nodeSelector"][POOL] == "l4-queued"
    assert spec["tolerations"] == ACCELERATOR_TOLERATIONS
    assert spec["containers"][0]["resources"] == {
        "requests": {"cpu": "100m", "memory": "1Gi", "nvidia.com/gpu": "1"},
        "limits": {"memory": "1Gi", "nvidia.com/gpu": "1"},
    }
    assert made["metadata"]["labels"]["cloud.google.com/apply-warden-policies"] == "true"
    assert int(made["metadata"]["resourceVersion"]) < int(request["metadata"]["resourceVersion"])
    assert [owner["kind"] for owner in request["metadata"]["ownerReferences"]] == ["CapacityClaim"]
    for reason in ("ProvisioningRequestCreated", "AdmissionCheckUpdated"):
        await world.told(name_of(await world.workload("train")), reason)


async def test_kueues_config_is_reused_and_a_job_that_overrides_it_makes_one_request(world):
    config = {
        "provisioningClassName": "queued-provisioning.gke.io",
        "managedResources": ["nvidia.com/gpu"],
        "parameters": {"maxRunDurationSeconds": "3600", "ValidUntilSeconds": "900"},
        "podSetUpdates": {
            "nodeSelector": [{"key": ZONE, "valueFromProvisioningClassDetail": "SelectedZone"}]
        },
    }
    await world.queue(config, parameters=r.PROVISIONING_REQUEST_CONFIGS)
    await world.submit(job("train", annotations={DURATION: "7200"}), job("report", cpu_pod()))

    pods = await world.running_pods(2)

    (request,) = await world.requests()
    assert request["spec"]["parameters"] == {"maxRunDurationSeconds": "7200", "ValidUntilSeconds": "900"}
    (bound,) = (pod for pod in pods if CONSUME in pod["metadata"]["annotations"])
    assert (
        bound["spec"]["nodeSelector"][ZONE] == request["status"]["provisioningClassDetails"]["SelectedZone"]
    )
    await world.claim("report", "Ready", "NothingNeeded")
    assert len(world.gke.record.requests) == 1


async def test_the_run_duration_is_the_annotation_else_the_execution_time_else_the_policy(world):
    await world.queue({"runDuration": {"defaultSeconds": 5000, "startupMarginSeconds": 100}})
    limited = {MAX_EXECUTION: "2000"}
    await world.submit(
        job("on-the-job", pod(annotations={DURATION: "900"}), annotations={DURATION: "700"}, labels=limited),
        job("on-the-pods", pod(annotations={DURATION: "900"})),
        job("limited", labels=limited),
        job("silent"),
    )

    for name, seconds in {"on-the-job": 700, "on-the-pods": 900, "limited": 2100, "silent": 5000}.items():
        await world.claim(name, "Ready")
        assert (await world.request_of(name))["spec"]["parameters"] == {"maxRunDurationSeconds": str(seconds)}


async def test_jobs_of_unusual_shapes_get_what_they_need(world):
    await world.queue()
    half_empty = workload("half-empty", pod(), pod(gpus=8, selector=H100))
    half_empty["spec"]["podSets"][1]["count"] = 0
    await world.submit(
        half_empty,
        workload("empty", pods=0),
        job("h4d", cpu_pod(cpu="150", selector={POOL: "h4d-queued"}), pods=2),
        jobset("mixed", role("small"), role("large", pod(gpus=8, selector=H100), pods=2)),
    )

    pods = await world.running_pods(5)

    partly, _ = await world.admitted("half-empty", "empty")
    assert [update["name"] for update in check_of(partly)["podSetUpdates"]] == ["set-0"]
    await world.claim("empty", "Ready", "NothingNeeded")
    pools = {
        name_of(request): request["status"]["provisioningClassDetails"]["NodePoolName"]
        for request in await world.requests()
    }
    assert len(pools) == 4
    assert sorted(pools[pod["metadata"]["annotations"][CONSUME]] for pod in pods) == [
        *["h100-queued"] * 2,
        *["h4d-queued"] * 2,
        "l4-queued",
    ]


async def test_a_partly_admitted_job_asks_only_for_what_was_admitted(world):
    await world.queue(quotas={"nvidia.com/gpu": 3})
    await world.submit(job("train", pods=5, annotations={"kueue.x-k8s.io/job-min-parallelism": "2"}))

    await world.running_pods(3)

    assert [request.pods for request in world.gke.record.requests] == [3]


async def test_a_check_limited_to_a_flavor_leaves_jobs_on_a_reservation_alone(world):
    await world.gke.add_pool(NodePool("reserved", "fixed", max_nodes=1, accelerator="nvidia-l4"))
    reserved = f"{world.name}-reserved"
    await world.add(r.CAPACITY_POLICIES, world.name, spec={})
    await world.add_check(world.name)
    await world.add_flavor(reserved, {POOL: "reserved"})
    await world.add_flavor(world.name)
    checks = [{"name": world.name, "onFlavors": [world.name]}]
    await world.add_cluster_queue({reserved: {"nvidia.com/gpu": 1}, world.name: {}}, checks)

    await world.submit(job("first"))
    await world.running_pods(1)
    await world.submit(job("spilled"))
    await world.running_pods(2)

    assert list(world.claims()) == ["spilled"]
    assert len(world.gke.record.requests) == 1
