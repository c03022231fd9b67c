"""The released controller leaves a busy cluster, and today's takes it over."""

import os
import subprocess
from pathlib import Path

import pytest

from admission.kube import resources as r
from admission.sandbox.controller import manifests_directory
from e2e.chaos.replica import Replica
from e2e.support.jobs import job
from e2e.support.renewals import LIFE, make_due, on_generation, renewing
from e2e.support.repairs import is_whole, nodes_under, pods_asked, resilient_jobset
from e2e.support.tpus import multislice
from e2e.support.world import evictions_of, uids

RELEASES = [pytest.param("63af6ed", marks=pytest.mark.exhaustive), "390325f"]
KEPT = ("phase", "reason", "expiresAt", "waitingSince", "handover", "failures", "renewals")


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    """A folder with the release's code and manifests."""
    archive = subprocess.run(
        ["git", "archive", request.param, "admission", "manifests"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip(f"Commit {request.param} is not in this checkout: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    return tmp_path


async def install_crds(sandbox, manifests):
    await sandbox.run_kubectl("apply", "--server-side", "--force-conflicts", "-f", manifests / "crds")


@pytest.fixture
async def released(release, world, compute, monkeypatch):
    """The release's controller and CRDs, in place of today's."""
    await world.controller.stop()
    await install_crds(world.sandbox, release / "manifests")
    monkeypatch.setenv("PYTHONPATH", str(release), prepend=os.pathsep)
    async with Replica.open("released", world.sandbox, compute) as old:
        old.proxy.witness = world.auditor.witness
        old.sabotage = f"import admission; assert admission.__file__.startswith({str(release)!r})"
        await old.start()
        yield old
    await install_crds(world.sandbox, manifests_directory())


async def at_stake(world):
    return {
        "claims": {name: {key: status.get(key) for key in KEPT} for name, status in world.claims().items()},
        "objects": [uids(await world.list(kind)) for kind in (r.WORKLOADS, r.PROVISIONING_REQUESTS)],
        "pods": uids(await world.running_pods(13)),
        "requests ever made": len(world.gke.record.requests),
    }


async def test_a_cluster_that_the_release_left_is_taken_over_with_no_job_disturbed(released, world, replica):
    await world.queue(renewing(graceSeconds=600))
    await world.add(r.RESIZE_REQUEST_QUOTAS, "default", spec={"limit": 2})
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("running"), job("renewing"), job("noticed"), resilient_jobset("gang", 2))
    await world.submit(multislice("slices", 2))
    await world.running_pods(13)
    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "noticed")
    await world.claim("noticed", "HandingOver", "SuccessorReady")
    world.gke.stock_out()
    await make_due(world, r.JOBS, "renewing")
    await world.claim("renewing", "Renewing", "WaitingForCapacity")
    for name, phase in (("queued", "Provisioning"), ("waiting", "Waiting")):
        await world.submit(job(name))
        await world.claim(name, phase)
    await world.in_googles_queue(2)
    await released.proxy.quiet(1.2)
    before = await at_stake(world)

    await install_crds(world.sandbox, manifests_directory())
    await released.stop()
    await replica.start()
    await world.until(lambda: world.metric("flexkeeper_line_length"))
    await replica.proxy.quiet(1.2)

    assert await at_stake(world) == before

    # What was under way is finished, and a job that the release admitted can be repaired.
    await world.client.patch(r.CAPACITY_POLICIES, world.name, {"spec": renewing()})
    world.gke.restock()
    for name, generation in (("renewing", 2), ("queued", 1), ("waiting", 1)):
        await on_generation(world, name, generation, 1)
        assert len(pods_asked(world, name)) == generation
    lost, survivor = sorted(await nodes_under(world, "gang", 2))
    await world.gke.lose_node(lost)
    await world.claim("gang", "Ready", where=lambda status: status.get("repairs") == 1 and is_whole(status))
    assert survivor in await nodes_under(world, "gang", 2, [lost])
    assert sum(map(evictions_of, await world.list(r.WORKLOADS))) == 0
    assert [pod.node for pod in world.gke.record.killed_pods] == [lost]


@pytest.mark.exhaustive
@pytest.mark.parametrize("release", ["390325f"], indirect=True)
async def test_a_repair_that_the_release_began_is_finished_on_the_same_nodes(released, world, replica):
    await world.queue(renewing())
    await world.submit(resilient_jobset("gang", 2))
    lost, survivor = sorted(await nodes_under(world, "gang", 2))
    await world.claim("gang", "Ready", where=is_whole)
    world.gke.stock_out()
    await world.gke.lose_node(lost)
    await world.claim("gang", "Provisioning", "WaitingForCapacity")

    await install_crds(world.sandbox, manifests_directory())
    await released.stop()
    await replica.start()
    world.gke.restock()

    assert survivor in await nodes_under(world, "gang", 2, [lost])
    assert (pods_asked(world, "gang"), evictions_of(await world.workload("gang"))) == ([2, 1], 0)
