"""Moving running jobs to fresh nodes.

Nodes last long in all but one test, and `make_due` starts a renewal by raising the job's lead time.
Whole weeks, with the default timings, pass in tests/lifecycle/disruption.
"""

from datetime import UTC, datetime, timedelta

import pytest
import yaml

from admission.kube import resources as r
from admission.sandbox.controller import manifests_directory
from e2e.support.jobs import H100, MAX_EXECUTION, job, jobset, pod, role
from e2e.support.renewals import (
    LIFE,
    NO_SCALE_DOWN,
    NOTICE,
    assert_no_failure,
    make_due,
    marked_nodes,
    on_generation,
    renewing,
)
from e2e.support.world import evictions_of, is_true, name_of


@pytest.mark.parametrize("strategy", ["BestEffortFIFO", "StrictFIFO"])
async def test_a_job_and_a_jobset_live_through_three_generations_while_a_rival_waits(world, strategy):
    await world.queue(renewing(), quotas={"nvidia.com/gpu": 6}, queueingStrategy=strategy)
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("job", pods=2), jobset("set", role("workers", pods=2, replicas=2)))
    jobs = {"job": (r.JOBS, 2), "set": (r.JOBSETS, 4)}
    uids = [workload["metadata"]["uid"] for workload in await world.admitted(*jobs)]
    await world.submit(job("rival", pods=2))
    await world.workload("rival")
    timed = await world.metric("flexkeeper_handover_gap_seconds_count")

    for generation in (1, 2):
        old = {name: (await on_generation(world, name, generation, n))[0] for name, (_, n) in jobs.items()}
        world.gke.settings.node_life_seconds += LIFE
        for name, (kind, _) in jobs.items():
            await make_due(world, kind, name)
        for name, request in old.items():
            # The old nodes end the moment that they are given up, so that any pod left there is killed.
            await world.claim(name, where=lambda status, n=generation: status["renewals"] == n)
            await world.gke.end_nodes(world.name, request)
    last = [(await on_generation(world, name, 3, n))[0] for name, (_, n) in jobs.items()]

    assert "rival" not in world.claims()
    assert not is_true(await world.workload("rival"), "QuotaReserved")
    workloads = await world.admitted(*jobs)
    assert [workload["metadata"]["uid"] for workload in workloads] == uids
    assert [evictions_of(workload) for workload in workloads] == [0, 0]
    assert sorted(map(name_of, await world.requests())) == sorted(last)
    assert len(world.gke.record.requests) == 6
    assert await world.metric("flexkeeper_handover_gap_seconds_count") == timed + 4

    await world.gke.finish_pods(world.name)
    await world.completed(2)
    await world.admitted("rival")
    await assert_no_failure(world)


def checkpointing_example():
    path = manifests_directory() / "examples" / "checkpointing-job.yaml"
    _, example = yaml.safe_load_all(path.read_text())
    volume = example["spec"]["template"]["spec"]["volumes"][0]
    volume["emptyDir"] = {}  # The sandbox binds no volumes.
    del volume["persistentVolumeClaim"]
    return example


async def test_the_checkpointing_example_gets_notice_while_its_successor_is_held(world):
    await world.queue({"recycling": {"graceSeconds": 600}})
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(checkpointing_example())
    request, (old,) = await on_generation(world, "long-train", 1, 1)

    await make_due(world, r.JOBS, "long-train")

    (noticed,) = await world.running_pods(1, lambda pod: NOTICE in pod["metadata"]["annotations"])
    stop_at = (await world.claim("long-train", "HandingOver", "SuccessorReady"))["handover"]["stopAt"]
    assert name_of(noticed) == name_of(old)
    assert noticed["metadata"]["annotations"][NOTICE] == stop_at
    (item,) = noticed["spec"]["volumes"][1]["downwardAPI"]["items"]
    assert item["fieldRef"]["fieldPath"] == f"metadata.annotations['{NOTICE}']"
    (event,) = await world.told("long-train", "HandoverScheduled")
    assert stop_at in event["message"]
    (held,) = await marked_nodes(world)
    assert held["metadata"]["annotations"][NO_SCALE_DOWN] == "true"
    assert name_of(held) != old["spec"]["nodeName"]

    # Its owner thinks better of it.
    await world.kubectl("annotate", "--overwrite", "job/long-train", "flexkeeper.dev/renew=false")

    await world.running_pods(1, lambda pod: NOTICE not in pod["metadata"]["annotations"])

    async def let_go():
        return list(map(name_of, await world.requests())) == [request] and not await marked_nodes(world)

    await world.until(let_go)
    node = await world.client.get(r.NODES, name_of(held))
    assert NO_SCALE_DOWN not in node["metadata"]["annotations"]


@pytest.mark.parametrize(("method", "evictions"), [("Pause", 0), ("Requeue", 1)])
async def test_a_handover_does_not_reset_the_execution_limit(world, method, evictions):
    limit, used = 100_000, 1200  # Less than the half hour that Kueue gives pods to become ready.
    await world.queue(renewing(handover=method))
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(jobset("set", role("workers", pods=2), labels={MAX_EXECUTION: str(limit)}))
    await on_generation(world, "set", 1, 2)
    (workload,) = await world.admitted("set")
    index = [condition["type"] for condition in workload["status"]["conditions"]].index("Admitted")
    earlier = (datetime.now(UTC) - timedelta(seconds=used)).strftime("%Y-%m-%dT%H:%M:%SZ")
    backdate = (
        f'[{{"op":"replace","path":"/status/conditions/{index}/lastTransitionTime","value":"{earlier}"}}]'
    )
    await world.kubectl(
        "patch", "workload", name_of(workload), "--subresource=status", "--type=json", "-p", backdate
    )
    world.gke.settings.node_life_seconds = None

    await make_due(world, r.JOBSETS, "set")
    await on_generation(world, "set", 2, 2)

    (workload,) = await world.admitted("set")
    assert used <= workload["status"]["accumulatedPastExecutionTimeSeconds"] < used + 120
    assert evictions_of(workload) == evictions
    first, second = (int(seen.parameters["maxRunDurationSeconds"]) for seen in world.gke.record.requests)
    assert used <= first - second < used + 120
    await assert_no_failure(world)


async def test_with_no_stock_or_no_room_jobs_stop_before_their_nodes_end_and_resume_later(world):
    await world.queue(renewing(leadTimeSeconds=1))
    await world.gke.resize_pool("h100-queued", 1)
    world.gke.settings.node_life_seconds = 20
    await world.submit(job("unstocked"), job("cramped", pod(gpus=8, selector=H100)))
    names = ("unstocked", "cramped")
    await world.admitted(*names)
    old = {name: await world.claim(name, "Ready") for name in names}
    world.gke.settings.node_life_seconds = None
    world.gke.stock_out("l4-queued")

    # The one scene in which the clock counts. Each job is stopped when half of its nodes' life is left.
    for name in names:
        await make_due(world, r.JOBS, name)
    await world.told("cramped", "PoolFull")
    stopped = {name: await world.claim(name, where=lambda status: status.get("resuming")) for name in names}
    for name in names:
        assert datetime.now(UTC) < datetime.fromisoformat(old[name]["expiresAt"])
        await world.gke.end_nodes(world.name, old[name]["capacity"]["requests"][0]["name"])
    world.gke.restock()

    resumed_on, _ = await on_generation(world, "unstocked", 2, 1)
    await on_generation(world, "cramped", 2, 1)
    assert resumed_on == stopped["unstocked"]["capacity"]["requests"][0]["name"]
    assert [evictions_of(workload) for workload in await world.admitted(*names)] == [0, 0]
    await assert_no_failure(world)


async def test_the_marks_of_a_job_deleted_while_the_controller_is_down_are_swept(world):
    await world.queue(renewing(graceSeconds=600))
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("job"))
    await world.admitted("job")
    await make_due(world, r.JOBS, "job")
    (held,) = await world.until(lambda: marked_nodes(world))

    await world.controller.kill()
    await world.kubectl("delete", "job/job")
    await world.until(lambda: not world.claims())
    assert await marked_nodes(world)
    await world.controller.start()

    await world.nothing_held()
    metadata = (await world.client.get(r.NODES, name_of(held)))["metadata"]
    assert NO_SCALE_DOWN not in metadata["annotations"]
    assert not [
        key for key in metadata["labels"] | metadata["annotations"] if key.startswith("flexkeeper.dev/")
    ]
