"""Pods that exit with 0 on SIGTERM, as Lightning and Transformers do."""

import pytest

from admission.kube import resources as r
from e2e.support.jobs import job, jobset, role
from e2e.support.renewals import LIFE, assert_no_failure, make_due, on_generation, renewing
from e2e.support.repairs import resilient_job
from e2e.support.world import evictions_of, is_true, name_of, uids

KEEP = "example.com/keep"


async def set_finalizers(world, pod, finalizers):
    patch = {"metadata": {"finalizers": finalizers}}
    await world.client.patch(r.PODS, name_of(pod), patch, world.name)


async def exit_with_0_once_deleted(world, pods):
    """Plays the kubelet, as the simulated one reports 143."""

    async def all_deleted():
        return uids(pods) <= uids(p for p in await world.list(r.PODS) if "deletionTimestamp" in p["metadata"])

    await world.until(all_deleted)
    for pod in pods:
        exited = {"ready": False, "started": False, "state": {"running": None, "terminated": {"exitCode": 0}}}
        containers = [container | exited for container in pod["status"]["containerStatuses"]]
        status = {"phase": "Succeeded", "containerStatuses": containers}
        await world.client.patch(r.PODS, name_of(pod), {"status": status}, world.name, subresource="status")


@pytest.mark.parametrize("method", ["Pause", "Requeue"])
async def test_a_handover_completes_no_job_whose_pods_exit_with_0_though_a_drain_does(world, method):
    await world.queue(renewing(handover=method))
    world.gke.settings.node_life_seconds = LIFE
    world.gke.settings.pod_termination_seconds = 30
    await world.submit(
        job("plain", pods=2), resilient_job("indexed", 2), jobset("set", role("workers", replicas=2))
    )
    jobs = {"plain": r.JOBS, "indexed": r.JOBS, "set": r.JOBSETS}
    old = [pod for name in jobs for pod in (await on_generation(world, name, 1, 2))[1]]
    for pod in old:  # So that the Job controller is sure to see them as Succeeded.
        await set_finalizers(world, pod, [*pod["metadata"]["finalizers"], KEEP])

    world.gke.settings.node_life_seconds += LIFE
    try:
        for name, kind in jobs.items():
            await make_due(world, kind, name)
        await exit_with_0_once_deleted(world, old)
        new = {name: (await on_generation(world, name, 2, 2))[1] for name in jobs}
    finally:
        for pod in old:
            await set_finalizers(world, pod, None)

    assert [child["status"].get("succeeded", 0) for child in await world.list(r.JOBS)] == [0] * 4
    assert [evictions_of(each) for each in await world.admitted(*jobs)] == [int(method == "Requeue")] * 3
    await assert_no_failure(world)

    # The Job controller discounts only the pods that it deletes itself.
    for pod in new["indexed"]:
        await world.client.delete(r.PODS, name_of(pod), world.name)
    await exit_with_0_once_deleted(world, new["indexed"])

    async def completed():
        return is_true(await world.client.get(r.JOBS, "indexed", world.name), "Complete")

    await world.until(completed)
    world.gke.settings.pod_termination_seconds = 0
