"""Moving a queue from Kueue's built-in provisioning check to ours, both ways of docs/tasks/migrate.md."""

import pytest

from admission.kube import resources as r
from admission.sandbox.cluster import Implementation
from e2e.support.jobs import job
from e2e.support.world import evictions_of, name_of

CONFIGS = r.PROVISIONING_REQUEST_CONFIGS


@pytest.fixture
async def running_pod(world):
    """One job runs under the built-in and one is in Google's queue. Our check reuses the built-in's config."""
    if world.sandbox.description.kueue is Implementation.STAND_IN:
        pytest.skip("needs real Kueue: the stand-in has no built-in provisioning check")
    await world.add(CONFIGS, world.name, spec={"provisioningClassName": "queued-provisioning.gke.io"})
    parameters = {"apiGroup": CONFIGS.group, "kind": CONFIGS.kind, "name": world.name}
    spec = {"controllerName": "kueue.x-k8s.io/provisioning-request", "parameters": parameters}
    await world.add(r.ADMISSION_CHECKS, f"{world.name}-old", spec=spec)
    await world.add_check(world.name, CONFIGS)
    for flavor in (f"{world.name}-old", world.name):
        await world.add_flavor(flavor)
    await world.add_cluster_queue({f"{world.name}-old": {}}, [{"name": f"{world.name}-old"}])
    await world.submit(job("running"))
    (pod,) = await world.running_pods(1)
    world.gke.stock_out()
    await world.submit(job("queued"))
    await world.in_googles_queue(1)
    return pod


async def edit_queue(world, checks, **spec):
    spec["admissionChecksStrategy"] = {"admissionChecks": checks}
    await world.client.patch(r.CLUSTER_QUEUES, world.name, {"spec": spec})


async def all_three_run_undisturbed(world, running_pod):
    await world.submit(job("new"))
    await world.claim("new", "Provisioning")
    world.gke.restock()
    assert name_of(running_pod) in map(name_of, await world.running_pods(3))
    assert list(map(evictions_of, await world.list(r.WORKLOADS))) == [0, 0, 0]


async def test_swapping_the_check_leaves_running_jobs_alone_and_asks_again_for_queued_ones(
    world, running_pod
):
    theirs = set(map(name_of, await world.requests()))

    await edit_queue(world, [{"name": world.name}])

    await world.claim("queued", "Provisioning")
    await world.until(lambda: world.gke.record.cancels)
    await all_three_run_undisturbed(world, running_pod)
    assert sorted(world.claims()) == ["new", "queued"]
    assert theirs.isdisjoint(map(name_of, await world.requests()))
    assert len(world.gke.record.requests) == 4


async def test_a_second_flavor_lets_queued_jobs_keep_their_place(world, running_pod):
    (group,) = (await world.client.get(r.CLUSTER_QUEUES, world.name))["spec"]["resourceGroups"]
    (old,) = group["flavors"]
    closed = old | {"resources": [quota | {"nominalQuota": 0} for quota in old["resources"]]}
    checks = [{"name": name, "onFlavors": [name]} for name in (world.name, old["name"])]

    await edit_queue(
        world, checks, resourceGroups=[group | {"flavors": [old | {"name": world.name}, closed]}]
    )

    await world.set_quota(10)
    await world.quota_shows(others=1)
    await all_three_run_undisturbed(world, running_pod)
    assert list(world.claims()) == ["new"]
    assert (len(world.gke.record.requests), world.gke.record.cancels) == (3, [])
