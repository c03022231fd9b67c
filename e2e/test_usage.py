"""A job's story outlives the job, and only its own namespace reads it."""

import asyncio

import pytest

from admission.kube import resources as r
from admission.kube.client import ApiError, connect
from e2e.support.commands import flexkeeper, report, tenant_of
from e2e.support.renewals import renewing
from e2e.support.repairs import is_whole, nodes_under, resilient_job
from e2e.support.world import name_of


async def test_a_tenant_reads_a_deleted_jobs_story_and_cost_and_cannot_change_them(world):
    # One GPU costs 1 a second.
    await world.queue(renewing() | {"prices": {"perAcceleratorHour": {"nvidia-l4": 3600}}})
    tenant, rival = await tenant_of(world, "admin"), await world.add_namespace(f"{world.name}-rival")

    async def told(figure):
        (job,) = (await report("usage", "job/train", kubeconfig=tenant))["jobs"]
        return job if figure(job) else None

    await world.submit(resilient_job("train", 2))
    first = await nodes_under(world, "train", 2)
    await world.claim("train", where=lambda status: is_whole(status) and "trainingSince" in status)
    await world.until(lambda: told(lambda job: job["runningSeconds"]))
    world.gke.stock_out()
    await world.gke.lose_node(lost := min(first))
    await world.until(lambda: told(lambda job: job["lostSeconds"].get("Repair")))
    world.gke.restock()
    second = await nodes_under(world, "train", 2, avoiding={lost})
    await world.claim("train", where=lambda status: "trainingSince" in status)
    await world.kubectl("delete", "job/train")

    async def ended():
        return [each for each in await world.list(r.USAGE_RECORDS) if "endedAt" in each["status"]]

    (record,) = await world.until(ended)
    job, everyone, text, refused = await asyncio.gather(
        told(bool),
        report("usage", "-A", "--since", "1h", kubeconfig=world.sandbox.kubeconfig),
        flexkeeper("usage", "job/train", kubeconfig=tenant),
        flexkeeper("usage", "-n", rival, kubeconfig=tenant, exits=1),
    )

    assert {node["name"] for node in job["nodes"]} == first | second
    assert [node["name"] for node in job["nodes"] if "cause" in node] == [lost]
    assert 0 < job["goodput"] < 1
    cost = job["cost"]["USD"]
    assert (cost["spent"] - cost["wasted"], cost["wasted"] > 0) == (2 * job["runningSeconds"], True)
    (row,) = (each for each in everyone["namespaces"] if each["namespace"] == world.name)
    assert (row["jobs"], row["cost"]) == (1, job["cost"])
    assert "lost to repair" in text
    assert "forbidden" in refused
    async with connect(tenant) as client:
        forged = {"metadata": {"name": "forged", "namespace": world.name}}
        for write in (
            client.create(r.USAGE_RECORDS, forged),
            client.patch(r.USAGE_RECORDS, name_of(record), {"status": {"periods": None}}, world.name),
            client.delete(r.USAGE_RECORDS, name_of(record), world.name),
        ):
            with pytest.raises(ApiError, match="forbidden"):
                await write
