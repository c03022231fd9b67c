"""Source InstanceGroup: a launcher job, and TPU VMs in a simulated Compute Engine."""

import math

import pytest

from admission.kube import resources as r
from e2e.support.tpus import (
    launcher,
)
from e2e.support.world import evictions_of, uids

GROUP_NAME = "flexkeeper.dev/instance-group-name"


@pytest.fixture
async def groups(world, compute):
    """Adds groups, and on `await groups.serve()` a queue whose policy lists them."""

    class Groups(list):
        def add(self, name, **options):
            self.append(compute.add_group(f"{world.name}-{name}", **options))
            return self[-1]

        async def serve(self, **policy):
            await world.queue({"source": "InstanceGroup", "instanceGroup": {"groups": list(self)}, **policy})

    yield Groups()
    compute.end_outage()
    assert compute.refused_resizes == []


async def active_condition(world, where):
    async def matching():
        check = await world.client.get(r.ADMISSION_CHECKS, world.name)
        return next(filter(where, check.get("status", {}).get("conditions", [])), None)

    return await world.until(matching)


async def polled(world, compute, times):
    calls = len(compute.calls)
    await world.until(lambda: len(compute.calls) >= calls + times)


async def test_a_group_goes_through_lease_host_fault_failure_recovery_and_release(
    world, compute, groups, monkeypatch
):
    other_shape, path = groups.add("large", topology="4x8"), groups.add("slice")
    await groups.serve()
    compute.lose_reply()
    await world.submit(launcher("first"))
    (pod,) = await world.running_pods(1)
    await world.submit(launcher("second"))
    await world.claim("second", "Waiting", "WaitingForHardware")

    annotations = pod["metadata"]["annotations"]
    assert annotations["flexkeeper.dev/instance-group"] == path
    assert [annotations["flexkeeper.dev/instance-group-zone"], annotations[GROUP_NAME]] == path.split("/")[
        3::2
    ]
    assert compute.group(path).state == "ACTIVE"

    # Neither a fault that heals itself nor an outage of the API disturbs the job.
    monkeypatch.setattr(compute.settings, "repair_seconds", math.inf)
    compute.host_fault(path)
    await polled(world, compute, 8)
    compute.outage(403)
    await polled(world, compute, 4)
    compute.end_outage()
    compute.settings.repair_seconds = 0
    await polled(world, compute, 8)
    assert (await world.running_pods(1))[0]["metadata"]["uid"] == pod["metadata"]["uid"]
    assert compute.sizes(path) == [4]

    compute.fail(path)
    (again,) = await world.running_pods(1, lambda p: p["metadata"]["uid"] != pod["metadata"]["uid"])
    assert again["metadata"]["labels"]["job-name"] == "first"
    assert compute.sizes(path) == [4, 0, 4]
    assert evictions_of(await world.workload("first")) == 0

    await world.client.delete(r.JOBS, "second", world.name)

    async def collected():
        return len(await world.list(r.WORKLOADS)) == 1

    await world.until(collected)
    await world.gke.finish_pods(world.name)
    await world.completed(1)
    await world.nothing_held()
    assert compute.sizes(path) == [4, 0, 4, 0]
    assert (compute.group(path).instances, compute.sizes(other_shape)) == (0, [])


async def test_a_single_host_group_takes_the_jobs_size_and_empties_though_we_were_down(
    world, compute, groups
):
    path = groups.add("hosts", topology=None)
    await groups.serve()
    await world.submit(launcher("job", **{"flexkeeper.dev/tpu-instances": "3"}))
    await world.running_pods(1)
    assert compute.group(path).running == 3

    await world.controller.kill()
    await world.client.delete(r.JOBS, "job", world.name)
    await world.until(lambda: not world.claims())
    await world.controller.start()

    await world.nothing_held()
    assert compute.sizes(path) == [3, 0]


async def test_a_preempted_group_is_filled_again_at_no_cost_in_retries(world, compute, groups):
    path = groups.add("spot")
    await groups.serve(retryStrategy={"backoffLimitCount": 0, "backoffBaseSeconds": 1})
    await world.submit(launcher("job"))
    pods = await world.running_pods(1)

    for state in ("INCOMPLETE", "FAILED"):
        compute.preempt(path, state)
        pods = await world.running_pods(1, lambda pod, old=pods: pod["metadata"]["uid"] not in uids(old))

    assert (await world.claim("job", "Ready"))["failures"] == 0
    assert compute.sizes(path) == [4, 0, 4, 0, 4]


async def test_unfit_and_busy_groups_are_reported_and_never_touched(world, compute, groups):
    busy = groups.add("busy", size=4)
    breaches = {
        groups.add("owned", gke_owned=True): "GKE owns it",
        groups.add("old", machine_type="ct5lp-hightpu-4t"): "is not v5p, v6e or TPU7x",
        groups.add("trickle", bulk=False): "is not BULK",
        groups.add("spread", regional=True, shape="BALANCED"): "is not ANY_SINGLE_ZONE",
        groups.add("shapeless", topology=None, bulk=True): "no workload policy",
    }
    unlisted = compute.add_group(f"{world.name}-unlisted")
    await groups.serve()
    await world.submit(launcher("job"), launcher("vague", note="none"))

    shown = await active_condition(world, lambda c: all(text in c["message"] for text in breaches.values()))
    assert shown["status"] == "True"
    await world.claim("job", "Waiting", "WaitingForHardware")
    await world.rejected("vague", "InvalidAnnotation")

    fewer = {"spec": {"instanceGroup": {"groups": [*list(breaches)[:1], f"{unlisted}-missing"]}}}
    await world.client.patch(r.CAPACITY_POLICIES, world.name, fewer)
    shown = await active_condition(world, lambda c: c["status"] == "False")
    assert shown["reason"] == "PreconditionFailed"
    assert [compute.sizes(path) for path in (busy, unlisted, *breaches)] == [[]] * 7
    assert not any(unlisted == path for _, path in compute.calls)
