"""Source DynamicSlice: Slices formed on the partitions of a simulated TPU7x block."""

from collections import defaultdict

import pytest

from admission.kube import resources as r
from e2e.support.jobs import job, jobset, role
from e2e.support.tpus import (
    host,
    slices_of,
)
from e2e.support.world import evictions_of, is_true, name_of, uids

SLICE = "cloud.google.com/gke-tpu-slice"


def of(name):
    return lambda pod: pod["metadata"]["name"].startswith(f"{name}-")


@pytest.fixture(autouse=True)
def _slices_form_quickly(world):
    settings = world.gke.settings
    settings.slice_forming_seconds = settings.slice_label_seconds = settings.slice_teardown_seconds = 0.2


async def slices_under(world, pods):
    """By the name of the pods' Job."""
    labels = {name_of(node): node["metadata"]["labels"] for node in await world.client.list(r.NODES)}
    found = defaultdict(set)
    for each in pods:
        found[each["metadata"]["labels"]["job-name"]].add(labels[each["spec"]["nodeName"]].get(SLICE))
    return found


async def test_a_cube_fails_under_the_big_job_which_resumes_on_a_spare_while_the_rest_run_on(world):
    cubes = await world.gke.add_block("block", cubes=4)
    await world.queue({"source": "DynamicSlice"})
    exclusive = {"alpha.jobset.sigs.k8s.io/exclusive-topology": SLICE}
    await world.submit(
        job("big", host("4x4x8"), pods=32),
        job("one", host("2x2x1")),
        job("four", host("2x2x4"), pods=4),
        jobset("pair", role("workers", host("2x2x2"), pods=2, replicas=2), annotations=exclusive),
    )
    pods = await world.running_pods(41)

    under = await slices_under(world, pods)
    assert all(len(names) == 1 for names in under.values())
    assert len(set().union(*under.values()) - {None}) == 5
    (first,) = await slices_of(world, "big")
    assert under["big"] == {name_of(first)}
    good, bad = first["spec"]["partitionIds"]

    await world.gke.fail_partition(bad)
    before = uids(pods)
    moved = await world.running_pods(32, lambda p: p["metadata"]["uid"] not in before)

    (second,) = await slices_of(world, "big")
    (spare,) = set(second["spec"]["partitionIds"]) - {good}
    assert spare in set(cubes) - {bad}
    assert await slices_under(world, moved) == {"big": {name_of(second)}}
    assert uids(await world.running_pods(9, lambda p: not of("big")(p))) <= before
    assert [q["assets"] for q in (await world.claim("big"))["quarantines"]] == [[bad]]
    workload = await world.workload("big")
    assert is_true(workload, "QuotaReserved")
    assert evictions_of(workload) == 0
    assert not (await world.client.get(r.JOBS, "big", world.name))["status"].get("failed")
    assert world.gke.record.slice_overlaps == []


async def test_a_slice_that_never_forms_is_replaced_alone_and_orphans_are_swept(world):
    await world.gke.add_block("block", cubes=1)
    await world.queue({"source": "DynamicSlice", "dynamicSlice": {"formationTimeoutSeconds": 4}})
    theirs, stalled, *_ = (partition.id for partition in world.gke.partitions("2x2x4"))
    await world.add(
        r.SLICES,
        f"{world.name}-theirs",
        spec={"type": "tpu7x", "topology": "2x2x4", "partitionIds": [theirs]},
    )
    await world.gke.stall_partition(stalled)
    exclusive = {"alpha.jobset.sigs.k8s.io/exclusive-topology": SLICE}
    await world.submit(
        jobset("pair", role("workers", host("2x2x4"), pods=4, replicas=2), annotations=exclusive)
    )

    await world.running_pods(8)

    status = await world.claim("pair", "Ready")
    assert (status["grants"], status["failures"]) == (3, 0)
    used = {partition for request in status["capacity"]["requests"] for partition in request["assets"]}
    assert used.isdisjoint({theirs, stalled})

    await world.controller.kill()
    await world.client.delete(r.JOBSETS, "pair", world.name)
    await world.until(lambda: not world.claims())
    await world.controller.start()
    await world.nothing_held()
    assert list(map(name_of, await world.client.list(r.SLICES))) == [f"{world.name}-theirs"]
    assert world.gke.record.slice_overlaps == []


async def test_jobs_that_cannot_have_a_slice_are_told_why(world):
    await world.gke.add_block("block", cubes=1)
    await world.queue({"source": "DynamicSlice"})
    await world.submit(
        job("shapeless", host(None)),
        job("misshapen", host("3x3x3")),
        job("short", host("2x2x4"), pods=3),
        job("huge", host("4x4x8"), pods=32),
    )
    await world.claim("huge", "Waiting", "WaitingForHardware")
    await world.submit(job("small", host("2x2x1")))

    await world.rejected("shapeless", "InvalidAnnotation")
    await world.rejected("misshapen", "InvalidAnnotation")
    await world.rejected("short", "InvalidWorkload")
    await world.running_pods(1, of("small"))
