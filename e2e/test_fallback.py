"""Jobs that move between a reservation, which has no check, and flex-start, which has ours."""

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.support.jobs import CONSUME, job, jobset, role
from e2e.support.renewals import assert_no_failure
from e2e.support.world import evictions_of, is_true, name_of

POOL = "cloud.google.com/gke-nodepool"
FLEX_START = "cloud.google.com/gke-flex-start"
GPU = "nvidia.com/gpu"
FALL_BACK = {"fallBack": {"intervalSeconds": 1}}


async def reservation_then_flex_start(world, policy, **spec):
    await world.gke.add_pool(NodePool("reserved", "fixed", max_nodes=2, accelerator="nvidia-l4"))
    reserved = f"{world.name}-reserved"
    await world.add(r.CAPACITY_POLICIES, world.name, spec=policy)
    await world.add_check(world.name)
    await world.add_flavor(reserved, {POOL: "reserved"})
    await world.add_flavor(world.name, {FLEX_START: "true"})
    checks = [{"name": world.name, "onFlavors": [world.name]}]
    await world.add_cluster_queue({reserved: {GPU: 2}, world.name: {GPU: 2}}, checks, **spec)


async def waiting_behind_a_holder(world):
    """Returns the request of the job that waits."""
    world.gke.stock_out()
    await world.submit(job("holder", pods=2))
    await world.admitted("holder")
    await world.submit(job("waiter", pods=2))
    await world.in_googles_queue(1)
    return await world.request_of("waiter")


def on_the_reservation(pod):
    return pod["spec"]["nodeSelector"].get(POOL) == "reserved"


async def test_a_waiting_job_takes_a_reservation_that_frees_up_and_its_request_is_cancelled(world):
    await reservation_then_flex_start(world, FALL_BACK)
    await world.set_quota(100)
    await waiting_behind_a_holder(world)

    await world.client.delete(r.JOBS, "holder", world.name)

    await world.running_pods(2, lambda pod: name_of(pod).startswith("waiter") and on_the_reservation(pod))
    await world.claim("waiter", "Released")
    await world.nothing_held()
    await world.in_googles_queue(0)
    assert len(world.gke.record.requests) == 1


async def test_the_request_keeps_its_place_when_kueue_picks_flex_start_again(world):
    await reservation_then_flex_start(world, FALL_BACK, queueingStrategy="StrictFIFO")
    request = await waiting_behind_a_holder(world)
    # It fits nowhere, and holds up the line until the reservation has been taken again.
    await world.submit(job("blocker", pods=3, labels=await world.add_priority(1)))
    await world.workload("blocker")

    await world.client.delete(r.JOBS, "holder", world.name)
    await world.workload_where("waiter", lambda w: evictions_of(w) and not is_true(w, "QuotaReserved"))
    await world.claim("waiter", "HandingOver", "FallingBack")
    await world.submit(job("quicker", pods=2, labels=await world.add_priority(2)))
    await world.admitted("quicker")
    await world.client.delete(r.JOBS, "blocker", world.name)
    await world.claim("waiter", "Provisioning")
    world.gke.restock()

    await world.running_pods(
        2, lambda pod: pod["metadata"].get("annotations", {}).get(CONSUME) == name_of(request)
    )
    assert len(world.gke.record.requests) == 1
    assert world.gke.record.cancels == []


async def test_a_jobset_moves_between_flavors_without_stranding_its_pods(world):
    await reservation_then_flex_start(world, {})
    await world.submit(jobset("set", role("workers", replicas=2)))

    async def set_active(active):
        workload = name_of(await world.workload("set"))
        await world.client.patch(r.WORKLOADS, workload, {"spec": {"active": active}}, world.name)

    async def stop(*, reserved_gpus):
        await set_active(False)
        await world.workload_where("set", lambda workload: not is_true(workload, "QuotaReserved"))
        groups = (await world.client.get(r.CLUSTER_QUEUES, world.name))["spec"]["resourceGroups"]
        next(q for q in groups[0]["flavors"][0]["resources"] if q["name"] == GPU)["nominalQuota"] = (
            reserved_gpus
        )
        await world.client.patch(r.CLUSTER_QUEUES, world.name, {"spec": {"resourceGroups": groups}})

        async def stopped():
            return not await world.list(r.PODS)

        await world.until(stopped)

    async def children():
        return {child["metadata"]["uid"]: child["spec"]["template"] for child in await world.list(r.JOBS)}

    async def clean():
        templates = (await children()).values()
        return not any(
            CONSUME in t["metadata"]["annotations"] or FLEX_START in t["spec"]["nodeSelector"]
            for t in templates
        )

    async def move_to_flex_start():
        await stop(reserved_gpus=0)
        await set_active(True)
        await world.running_pods(2, lambda pod: not on_the_reservation(pod))

    await world.running_pods(2, on_the_reservation)
    original = (await children()).keys()
    await move_to_flex_start()

    await stop(reserved_gpus=2)
    await world.until(clean)
    await set_active(True)
    await world.running_pods(2, on_the_reservation)
    assert (await children()).keys() == original

    # If they resume before they can be cleaned, only new child Jobs will do.
    await move_to_flex_start()
    await world.controller.kill()
    await stop(reserved_gpus=2)
    await set_active(True)
    await world.until(lambda: world.list(r.PODS, fields="status.phase=Pending"))
    await world.controller.start()
    await world.running_pods(2, on_the_reservation)
    assert (await children()).keys().isdisjoint(original)
    await assert_no_failure(world)
