"""Each way in which a request can fail or a job can lose its capacity, and what the job's owner is told."""

from datetime import datetime

from admission.kube import resources as r
from admission.kube.resources import Resource
from admission.sandbox.gke import NodePool
from e2e.support.jobs import CONSUME, job, pod, workload
from e2e.support.world import check_of, evictions_of, name_of

RESOURCE_QUOTAS = Resource("v1", "ResourceQuota", "resourcequotas")


async def test_unknown_failures_are_retried_with_the_quota_kept_until_retries_run_out(world):
    strategy = {"backoffLimitCount": 2, "backoffBaseSeconds": 1, "backoffMaxSeconds": 1}
    await world.queue({"retryStrategy": strategy})
    unlucky = await world.add_namespace(f"{world.name}-unlucky")
    world.gke.fail_next("ConditionNotMet", "Try again.", count=2, namespace=world.name, after_acceptance=True)
    world.gke.fail_next("ConditionNotMet", "Try again.", count=9, namespace=unlucky)
    await world.submit(job("lucky"))
    await world.submit(job("unlucky"), namespace=unlucky)

    (admitted,) = await world.admitted("lucky")
    status = await world.claim("unlucky", "Rejected", "RetriesExhausted")

    assert evictions_of(admitted) == 0
    assert "Try again" not in check_of(admitted)["message"]
    assert "3 attempts" in status["message"]
    for namespace in (world.name, unlucky):
        assert len({request.name for request in world.gke.record.requests_in(namespace)}) == 3


async def test_a_permanent_failure_is_rejected_at_once_and_kubectl_shows_the_remedy(world):
    await world.queue()
    world.gke.fail_next("ZoneNotSupported", "This zone has none.")
    await world.submit(job("no-room"))
    await world.rejected("no-room", "RequestFailed")

    await world.told("no-room", "RequestFailed")
    for shown in (await world.kubectl("describe", "job", "no-room"), await world.kubectl("get", "capclaim")):
        assert "This zone has none" in shown
        assert "Use a node pool in a zone" in shown
    assert len(world.gke.record.requests) == 1
    await world.nothing_held()


async def test_a_job_with_no_pool_keeps_asking_at_no_cost_and_runs_once_there_is_one(world):
    await world.queue({"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    await world.submit(job("train", pod(selector={"cloud.google.com/gke-accelerator": "nvidia-b200"})))

    (event, *_) = await world.told("train", "RequestFailed")
    assert "node pool" in event["message"]
    assert "keeps asking until" in event["message"]

    await world.gke.add_pool(NodePool("b200", accelerator="nvidia-b200"))
    assert evictions_of(*await world.admitted("train")) == 0


async def test_the_wait_limit_rejects_a_job_and_cancels_its_request(world):
    await world.queue({"waitLimitSeconds": 3})
    await world.set_quota(5)
    world.gke.stock_out()
    await world.submit(job("train"))

    assert "waitLimitSeconds" in await world.rejected("train", "WaitLimitExceeded")

    await world.nothing_held()
    await world.in_googles_queue(0)


async def test_a_booking_that_expires_while_another_check_holds_the_job_is_asked_for_again(world):
    other = f"{world.name}-other"
    await world.add(r.CAPACITY_POLICIES, world.name, spec={"retryStrategy": {"backoffBaseSeconds": 1}})
    await world.add_check(world.name)
    await world.add_foreign_check(other)
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [{"name": world.name}, {"name": other}])
    await world.submit(job("train"))
    await world.workload_where("train", lambda w: check_of(w, world.name).get("state") == "Ready")
    first = await world.request_of("train")

    world.gke.stock_out()
    world.gke.settings.booking_seconds = 0
    await world.told("train", "BookingExpired")
    world.gke.settings.booking_seconds = 600
    held = await world.workload_where("train", lambda w: check_of(w, world.name)["state"] == "Pending")
    assert check_of(held, other)["state"] == "Pending"
    answer = {
        "metadata": {"name": name_of(held), "namespace": world.name},
        "status": {"admissionChecks": [check_of(held, other) | {"state": "Ready"}]},
    }
    await world.client.apply(r.WORKLOADS, answer, manager="by-hand", subresource="status")
    world.gke.restock()

    (running,) = await world.running_pods(1)
    assert running["metadata"]["annotations"][CONSUME] == world.gke.record.requests[1].name != name_of(first)


async def test_a_running_job_outlives_its_booking_but_not_a_revocation(world):
    await world.queue()
    await world.submit(workload("train"))
    await world.admitted("train")
    world.gke.settings.booking_seconds = 0

    async def expired():
        request = await world.request_of("train")
        return any(c["type"] == "BookingExpired" for c in request["status"]["conditions"])

    await world.until(expired)
    await world.submit(workload("later", pods=0))
    running, _ = await world.admitted("train", "later")
    assert check_of(running)["state"] == "Ready"

    # Seven days pass in a second.
    world.gke.settings.speed = 7 * 24 * 3600
    assert "checkpoint" in await world.rejected("train", "CapacityRevoked")
    assert len(world.gke.record.requests) == 1
    await world.nothing_held()


async def test_a_preempted_job_gives_up_its_request_and_later_gets_a_new_one(world):
    await world.queue(quotas={"nvidia.com/gpu": 1}, preemption={"withinClusterQueue": "LowerPriority"})
    await world.submit(job("modest"))
    await world.running_pods(1)
    first = name_of(await world.request_of("modest"))

    await world.submit(job("urgent", labels=await world.add_priority(100)))
    await world.claim("modest", "Released", "Evicted")
    await world.admitted("urgent")
    assert first not in map(name_of, await world.requests())
    await world.running_pods(1, lambda pod: name_of(pod).startswith("urgent"))
    await world.gke.finish_pods(world.name, {"job-name": "urgent"})

    (again,) = await world.running_pods(1, lambda pod: name_of(pod).startswith("modest"))
    await world.claim("urgent", "Released", "Finished")
    assert again["metadata"]["annotations"][CONSUME] == world.gke.record.requests[2].name != first


async def test_a_deleted_request_is_replaced_only_while_the_job_waits(world):
    await world.queue({"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    await world.set_quota(5)
    world.gke.stock_out()
    await world.submit(job("train"))
    await world.client.delete(r.PROVISIONING_REQUESTS, name_of(await world.request_of("train")), world.name)
    await world.told("train", "RequestDeleted")
    world.gke.restock()
    await world.running_pods(1)

    await world.client.delete(r.PROVISIONING_REQUESTS, name_of(await world.request_of("train")), world.name)
    await world.submit(job("later"))
    await world.running_pods(2)

    assert evictions_of(await world.workload("train")) == 0
    assert [request.name.split("-")[1] for request in world.gke.record.requests] == [
        "train",
        "train",
        "later",
    ]


async def test_a_refused_creation_is_shown_holds_no_slot_and_is_forgotten_once_mended(world):
    await world.queue()
    await world.set_quota(1)
    none = {"count/podtemplates": "0"}
    quota = {"metadata": {"name": "none", "namespace": world.name}, "spec": {"hard": none}}
    await world.client.create(RESOURCE_QUOTAS, quota)
    # The sandbox runs no quota controller to fill this in.
    status = {"status": {"hard": none, "used": none}}
    await world.client.patch(RESOURCE_QUOTAS, "none", status, world.name, subresource="status")
    await world.submit(job("refused"))

    await world.workload_where("refused", lambda w: "exceeded quota" in check_of(w).get("message", ""))
    await world.submit(job("neighbour"), namespace=await world.add_namespace(f"{world.name}-b"))
    await world.claim("neighbour", "Ready")
    assert await world.requests() == []

    await world.client.delete(RESOURCE_QUOTAS, "none", world.name)
    (admitted,) = await world.admitted("refused")
    assert "exceeded quota" not in check_of(admitted)["message"]


async def test_a_job_is_warned_once_before_its_nodes_end_even_across_a_restart(world):
    await world.queue()
    world.gke.settings.node_life_seconds = 3000
    await world.submit(job("calm"), job("due"))
    ready = await world.claim(
        "due", "Ready", where=lambda s: "endEstimated" not in s["capacity"]["requests"][0]
    )
    (request,) = ready["capacity"]["requests"]
    life = datetime.fromisoformat(request["endsAt"]) - datetime.fromisoformat(request["provisionedAt"])
    assert life.total_seconds() <= 3001  # The nodes' own word, where seven days were asked for.

    lead_time = {"flexkeeper.dev/lead-time-seconds": str(life.seconds - 1)}
    await world.client.patch(r.JOBS, "due", {"metadata": {"annotations": lead_time}}, world.name)
    status = await world.claim("due", "Ready", "NodesEnding")

    await world.controller.kill()
    await world.controller.start()
    await world.submit(job("later"))
    await world.running_pods(3)

    (warning,) = await world.events("due", "NodesEnding")
    assert (warning["type"], warning["count"]) == ("Warning", 1)
    assert status["expiresAt"] in warning["message"]
    assert status["expiresAt"] in await world.kubectl("get", "capacityclaims")
    # Its life is shorter than the policy's lead time, which is shortened to suit.
    assert await world.events("calm", "NodesEnding") == []
