"""People delete things: jobs, Workloads, and each kind of object that the controller keeps."""

import asyncio
from contextlib import suppress

import pytest

from admission.kube import resources as r
from admission.sandbox.controller import NAMESPACE
from e2e.chaos.crowd import LIMIT, Crowd
from e2e.chaos.lifecycles import InstanceGroup, Multislice, SliceRecovery
from e2e.support.invariants import CLAIM_UID
from e2e.support.jobs import H100, job, pod, workload
from e2e.support.renewals import (
    marked_nodes,
)
from e2e.support.tpus import (
    CAPACITY,
    host,
    launcher,
    slices_of,
)
from e2e.support.world import check_of, name_of, uids

pytestmark = pytest.mark.exhaustive


async def delete_claim(world, name):
    (claim,) = (each for each in await world.list(r.CAPACITY_CLAIMS) if each["spec"]["job"]["name"] == name)
    await world.client.delete(r.CAPACITY_CLAIMS, name_of(claim), world.name)


@pytest.mark.parametrize("controller_is", ["watching", "stale", "down"])
async def test_a_workload_made_again_under_its_name_inherits_nothing(world, replica, proxy, controller_is):
    await world.queue()
    await world.set_quota(1)
    world.gke.stock_out()
    await world.submit(workload("train"))
    old = await world.request_of("train")
    await world.in_googles_queue(1)

    if controller_is == "stale":
        proxy.stall_watches(r.WORKLOADS)
    if controller_is == "down":
        await replica.kill()
    await world.client.delete(r.WORKLOADS, "train", world.name)
    await world.submit(workload("train", pod(gpus=8, selector=H100), pods=2))
    await world.workload_where("train", check_of)
    await world.in_googles_queue(0)
    with suppress(TimeoutError):  # The auditor says what went on for so long.
        await asyncio.wait_for(proxy.quiet(0.5), 3)
    proxy.heal()
    if not replica.running:
        await replica.start()
    world.gke.restock()

    (admitted,) = await world.admitted("train")
    (new,) = await world.requests()
    assert new["spec"]["podSets"][0]["count"] == 2
    assert name_of(new) in str(check_of(admitted)["podSetUpdates"])
    assert name_of(new) != name_of(old)
    assert world.gke.record.peak_resize_requests == 1


async def test_claims_are_deleted_at_each_stage(world):
    crowd = await Crowd.gather(world)

    for name in ("running", crowd.queued[0], min(world.claims("Waiting"))):
        await delete_claim(world, name)
    await world.until(lambda: len(world.gke.record.requests) > 1 + LIMIT)

    await crowd.all_run(lost_requests=1)


async def test_a_queued_request_and_the_template_of_another_are_deleted(world):
    crowd = await Crowd.gather(world)
    queued = crowd.queued
    first, second = [await world.request_of(name) for name in queued]

    await world.client.delete(r.PROVISIONING_REQUESTS, name_of(first), world.name)
    template = second["spec"]["podSets"][0]["podTemplateRef"]["name"]
    await world.client.delete(r.POD_TEMPLATES, template, world.name)
    await world.told(queued[0], "RequestDeleted")

    await crowd.all_run(lost_requests=1)


async def test_the_policy_is_deleted_and_made_again(world):
    crowd = await Crowd.gather(world)
    spec = (await world.client.get(r.CAPACITY_POLICIES, world.name))["spec"]

    await world.client.delete(r.CAPACITY_POLICIES, world.name)

    async def inactive():
        check = await world.client.get(r.ADMISSION_CHECKS, world.name)
        return check["status"]["conditions"][0]["status"] == "False"

    await world.until(inactive)
    await world.add(r.CAPACITY_POLICIES, world.name, spec=spec)

    await crowd.all_run()


async def test_without_the_quota_the_limit_is_a_hundred(world):
    crowd = await Crowd.gather(world)
    world.gke.set_quota(100)

    await world.client.delete(r.RESIZE_REQUEST_QUOTAS, "default")

    await world.phases(Waiting=0)
    await crowd.all_run()


async def test_a_mark_taken_off_a_node_is_put_back(world, compute):
    lifecycle = Multislice(world, compute)
    for step in (lifecycle.set_up, lifecycle.stage, lifecycle.play):
        await step()
    pods, (node, *others) = await world.running_pods(4), await marked_nodes(world)

    unmark = {"metadata": {"labels": {CLAIM_UID: None, CAPACITY: None}}}
    await world.client.patch(r.NODES, name_of(node), unmark)

    async def marked():
        return len(await marked_nodes(world)) == len(others) + 1

    await world.until(marked)
    assert uids(await world.running_pods(4)) == uids(pods)


@pytest.mark.parametrize("deleted", ["slice", "claim"])
async def test_a_job_on_a_slice_outlives_a_deletion(world, proxy, compute, deleted):
    lifecycle = SliceRecovery(world, compute)
    await lifecycle.set_up()
    await lifecycle.stage()
    pods = await lifecycle.start_job(job("train", host("2x2x1")))
    (first,) = await slices_of(world, "train")

    if deleted == "slice":
        await world.client.delete(r.SLICES, name_of(first))
        await world.running_pods(1, lambda pod: pod["metadata"]["uid"] not in uids(pods))
        assert uids(await slices_of(world, "train")).isdisjoint(uids([first]))
    else:
        await delete_claim(world, "train")
        await proxy.quiet(1.5)
        assert uids(await world.running_pods(1)) == uids(pods)
        assert uids(await slices_of(world, "train")) == uids([first])
    assert world.gke.record.slice_overlaps == []


@pytest.mark.parametrize("deleted", ["lease", "claim"])
async def test_an_instance_group_is_emptied_in_the_end_despite_a_deletion(world, proxy, compute, deleted):
    lifecycle = InstanceGroup(world, compute)
    await lifecycle.set_up()
    pods = await lifecycle.start_job(launcher("train"))

    if deleted == "lease":
        (lease,) = await world.client.list(r.LEASES, NAMESPACE, labels=CLAIM_UID)
        await world.client.delete(r.LEASES, name_of(lease), NAMESPACE)
    else:
        await delete_claim(world, "train")
    await proxy.quiet(1.5)

    assert uids(await world.running_pods(1)) == uids(pods)
    assert compute.sizes(lifecycle.path) == [4]
    await world.client.delete(r.JOBS, "train", world.name)
    await world.until(lambda: compute.sizes(lifecycle.path) == [4, 0], seconds=20)
