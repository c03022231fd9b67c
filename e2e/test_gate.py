"""The main job: from a submitted job to pods on the nodes that were asked for."""

from admission.kube import resources as r
from e2e.support.jobs import CONSUME, DURATION, H100, cpu_pod, job, jobset, pod, role
from e2e.support.world import name_of


async def test_thirty_jobs_against_a_quota_of_ten_all_run_with_one_request_each(world):
    await world.queue()
    await world.set_quota(10)
    world.gke.set_quota(10)
    world.gke.stock_out()

    await world.submit(*(job(f"train-{n}", pod(seconds=0.1)) for n in range(30)))
    await world.until(lambda: world.gke.record.active_resize_requests == 10)
    await world.claim("train-29", "Waiting", "WaitingForSlot")
    world.gke.restock()
    workloads = await world.completed(30)

    assert len(world.gke.record.requests) == 30
    assert world.gke.record.peak_resize_requests == 10
    assert world.gke.record.overflows == []
    assert not any(workload["status"].get("schedulingStats") for workload in workloads)
    await world.nothing_held()


async def test_a_head_is_left_out_and_alike_workers_share_one_request(world):
    await world.queue()
    eight = pod(gpus=8, selector=H100)
    roles = role("head", cpu_pod()), role("leader", eight), role("workers", eight, pods=2)
    await world.submit(jobset("pretrain", *roles, annotations={DURATION: "7200"}))

    pods = await world.running_pods(4)

    (request,) = await world.requests()
    assert [pod_set["count"] for pod_set in request["spec"]["podSets"]] == [3]
    assert request["spec"]["parameters"] == {"maxRunDurationSeconds": "7200"}
    bound = sorted(pod["metadata"]["annotations"].get(CONSUME, "") for pod in pods)
    assert bound == ["", *[name_of(request)] * 3]
    nodes = await world.client.list(r.NODES, labels="cloud.google.com/gke-nodepool=h100-queued")
    ends = min(node["metadata"]["annotations"]["node.gke.io/machine-termination-datetime"] for node in nodes)
    await world.claim("pretrain", "Ready", where=lambda status: status["expiresAt"] == ends)
