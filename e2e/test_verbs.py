"""retry and renew, run as people run them, against the live controller."""

import asyncio

from admission.kube import resources as r
from e2e.support.commands import explanation, flexkeeper, report, tenant_of
from e2e.support.jobs import DURATION, job, jobset, role
from e2e.support.renewals import assert_no_failure, on_generation
from e2e.support.world import uids


def as_admin(world, *args, **options):
    return flexkeeper(*args, "-n", world.name, kubeconfig=world.sandbox.kubeconfig, **options)


async def test_retry_gives_a_rejected_job_a_fresh_try_in_place(world):
    await world.queue()
    tenant, typo = await tenant_of(world), {DURATION: "soon"}
    await world.submit(
        job("train", annotations=typo),
        jobset("set", role("workers"), annotations=typo),
    )
    targets = ("job/train", "jobset/set")
    for target in targets:
        assert "flexkeeper retry" in await world.rejected(target.partition("/")[2], "InvalidAnnotation")
        await world.kubectl("annotate", "--overwrite", target, f"{DURATION}=3600")
    stuck = await world.workload_where("train", lambda found: "admission" not in found["status"])
    await world.client.patch(r.WORKLOADS, stuck["metadata"]["name"], {"spec": {"active": True}}, world.name)
    jobs, workloads = uids(await world.list(r.JOBS)), uids(await world.list(r.WORKLOADS))

    said = await explanation(world, "job/train", state="Rejected")
    forbidden, rehearsed = await asyncio.gather(
        flexkeeper("retry", "job/train", "--dry-run", kubeconfig=tenant, exits=1),
        as_admin(world, "retry", "job/train", "--dry-run"),
    )

    assert "set active again" in said["why"]
    assert forbidden.startswith("flexkeeper: you may not delete workload/")
    assert forbidden.endswith(f"Ask an admin to run: flexkeeper retry job/train -n {world.name}\n")
    assert rehearsed.startswith("Dry run. This would delete workload/")
    assert (
        uids(w for w in await world.list(r.WORKLOADS) if "deletionTimestamp" not in w["metadata"])
        == workloads
    )

    await asyncio.gather(*(as_admin(world, "retry", target) for target in targets))

    await world.running_pods(2)
    assert jobs <= uids(await world.list(r.JOBS))
    assert "nothing to retry" in await as_admin(world, "retry", "job/train", exits=1)


async def test_a_jobs_owner_can_end_its_backoff_and_renew_it(world):
    slow = {"backoffBaseSeconds": 600, "backoffMaxSeconds": 600}
    await world.queue({"retryStrategy": slow, "recycling": {"graceSeconds": 0}})
    owner = await tenant_of(world, "edit")
    world.gke.fail_next("SomethingNew", "Try later.")
    await world.submit(job("train"))
    await world.claim("train", "BackingOff")

    retried = await report("retry", "job/train", kubeconfig=owner)

    assert retried["changes"] == ["patch job/train"]
    _, (old,) = await on_generation(world, "train", 1, 1)
    rehearsed = await flexkeeper("renew", "job/train", "--dry-run", kubeconfig=owner)
    assert "not set to renew" in rehearsed
    annotations = (await world.client.get(r.JOBS, "train", world.name))["metadata"]["annotations"]
    assert "flexkeeper.dev/renew-request" not in annotations

    world.gke.stock_out()
    undo = (await flexkeeper("renew", "job/train", kubeconfig=owner)).splitlines()[-1]
    await explanation(world, "job/train", state="Renewing")
    await world.sandbox.run_kubectl(*undo.split()[1:])
    await explanation(world, "job/train", state="Running")
    await flexkeeper("renew", "job/train", kubeconfig=owner)
    await explanation(world, "job/train", state="Renewing")
    assert (await report("renew", "job/train", kubeconfig=owner))["changes"] == []
    world.gke.restock()

    _, (new,) = await on_generation(world, "train", 2, 1)
    assert new["spec"]["nodeName"] != old["spec"]["nodeName"]
    assert "successor" not in await world.claim("train", "Ready")
    await assert_no_failure(world)
