"""The five rules that keep a job and its money safe, each under the trouble that it is for."""

from datetime import UTC, datetime, timedelta

import pytest

from admission.api.text import moment
from admission.kube import resources as r
from admission.kube.client import ApiError
from admission.sandbox.cluster import Implementation
from e2e.support.deadlines import FALLBACK, ON_DEMAND, add_on_demand_queue, impatient
from e2e.support.jobs import cpu_pod, job, jobset, pod, role
from e2e.support.refusals import refuse_our_updates
from e2e.support.renewals import LIFE, NO_SCALE_DOWN, make_due, on_generation, renewing
from e2e.support.repairs import is_whole, nodes_under, pods_asked, resilient_job, resilient_jobset
from e2e.support.world import evictions_of, is_true, name_of

ROLE = "jobset.sigs.k8s.io/replicatedjob-name"


async def held_nodes(world):
    marked = await world.client.list(r.NODES, labels="flexkeeper.dev/claim-uid")
    return {name_of(node) for node in marked if NO_SCALE_DOWN in node["metadata"]["annotations"]}


async def holds(world, nodes):
    async def held():
        return await held_nodes(world) == nodes

    await world.until(held)


async def stopped_for_one_node(world, submitted, pods=3, failures=0):
    await world.submit(submitted)
    lost, *survivors = sorted(await nodes_under(world, "train", pods))
    await world.claim("train", "Ready", where=is_whole)
    world.gke.stock_out()
    for _ in range(failures):
        world.gke.fail_next("InternalError", "Try again.")
    await world.gke.lose_node(lost)
    return lost, set(survivors)


def require_real_jobset(world):
    if world.sandbox.description.jobset is Implementation.STAND_IN:
        pytest.skip("needs real JobSet: the stand-in has no stages and no restarts")


async def test_a_repair_keeps_its_nodes_and_its_request_through_a_hold_and_failed_requests(world):
    async def set_stop_policy(policy):
        await world.client.patch(r.CLUSTER_QUEUES, world.name, {"spec": {"stopPolicy": policy}})

    await world.queue(renewing())
    lost, survivors = await stopped_for_one_node(world, resilient_job("train", 3), failures=4)

    # The missing node, and after its failures a whole set too.
    await world.in_googles_queue(2)
    await holds(world, set(survivors))
    asked = pods_asked(world, "train")
    await set_stop_policy("Hold")
    await world.claim("train", "Waiting", "QueueHeld")
    await set_stop_policy("None")
    await world.claim("train", "Provisioning")

    assert (await held_nodes(world), pods_asked(world, "train")) == (set(survivors), asked)
    assert world.gke.record.active_resize_requests == 2
    world.gke.restock()
    await nodes_under(world, "train", 3, [lost])
    assert pods_asked(world, "train") == asked


async def test_kueues_recovery_timeout_costs_a_job_none_of_its_good_nodes(world):
    world.require_real_kueue("pods-ready timeouts")
    await world.queue()
    await world.submit(resilient_job("train", 3))
    lost, *others = sorted(await nodes_under(world, "train", 3))
    survivors = set(others)
    conditions = (await world.workload("train"))["status"]["conditions"]
    if not any(each["type"] == "PodsReady" for each in conditions):
        pytest.skip("this Kueue does not wait for pods by default")
    await world.workload_where("train", lambda workload: is_true(workload, "PodsReady"))
    world.gke.stock_out()
    await world.gke.lose_node(lost)

    async def backdate(condition, edit):
        """Moves one of Kueue's own timers, so that its default timeouts need not be waited for."""
        workload = await world.workload_where("train", condition)
        patch = {
            "metadata": {"resourceVersion": workload["metadata"]["resourceVersion"]},
            "status": edit(workload["status"]),
        }
        try:
            return await world.client.patch(
                r.WORKLOADS, name_of(workload), patch, world.name, subresource="status"
            )
        except ApiError as error:
            if not error.conflict:
                raise

    past = moment(datetime.now(UTC) - timedelta(minutes=31))

    def unready_for_long(status):
        return {
            "conditions": [
                c | {"lastTransitionTime": past} if c["type"] == "PodsReady" else c
                for c in status["conditions"]
            ]
        }

    await world.until(lambda: backdate(lambda w: not is_true(w, "PodsReady"), unready_for_long))
    status = await world.claim("train", "HandingOver", "Evicted")
    assert status["eviction"]["reason"] == "PodsReadyTimeout"
    await holds(world, survivors)
    world.gke.restock()
    await world.until(lambda: world.claims("Ready"), 120)  # Kueue backs off for a minute.

    assert survivors < await nodes_under(world, "train", 3, [lost])
    assert (pods_asked(world, "train"), evictions_of(await world.workload("train"))) == ([3, 1], 1)


async def test_workers_keep_their_nodes_while_an_earlier_stage_runs(world):
    require_real_jobset(world)
    await world.queue({"bindSeconds": 1})
    after_download = {"dependsOn": [{"name": "download", "status": "Complete"}]}
    await world.submit(jobset("train", role("download", cpu_pod()), role("workers", pods=2) | after_download))
    await world.claim("train", "Ready", where=lambda s: s.get("stall", {}).get("reason") == "EarlierStage")
    nodes = world.gke.flex_start_nodes()
    await holds(world, nodes)
    # The autoscaler now removes any idle node that is not held, as that of another job shows.
    world.gke.settings.booking_seconds = world.gke.settings.unneeded_seconds = 2
    await world.submit(job("brief", pod(seconds=1)))
    await world.completed(1)
    await world.until(lambda: world.gke.flex_start_nodes() == nodes)

    world.gke.settings.unneeded_seconds = 600
    await world.gke.finish_pods(world.name, {ROLE: "download"})

    assert await nodes_under(world, "train-workers", 2) == nodes
    await holds(world, set())
    assert pods_asked(world, "train") == [2]


async def test_a_jobset_that_restarts_gets_a_node_again_for_a_replica_that_had_finished(world):
    require_real_jobset(world)
    await world.queue(renewing())
    await world.submit(jobset("train", role("parts", replicas=3), failurePolicy={"maxRestarts": 3}))
    pods = {p["metadata"]["labels"]["jobset.sigs.k8s.io/job-index"]: p for p in await world.running_pods(3)}
    await world.claim("train", "Ready", where=is_whole)
    await world.gke.finish_pods(world.name, {"jobset.sigs.k8s.io/job-index": "0"})
    await world.workload_where("train", lambda w: w["status"].get("reclaimablePods"))
    await world.gke.lose_node(emptied := pods["0"]["spec"]["nodeName"])

    await world.gke.finish_pods(world.name, {"jobset.sigs.k8s.io/job-index": "1"}, exit_code=1)

    await nodes_under(world, "train", 3, [emptied])
    assert pods_asked(world, "train") == [3, 1]


async def test_a_job_whose_pods_cannot_be_placed_stops_buying_until_it_is_retried(world):
    await world.queue(renewing() | {"bindSeconds": 1})
    world.gke.settings.booking_seconds = world.gke.settings.unneeded_seconds = 3
    await world.submit(job("train", pod(schedulerName="nobody")))

    status = await world.until(lambda: world.claims("BackingOff").get("train"), 90)

    blocked = next(each for each in status["conditions"] if each["type"] == "Blocked")
    assert (blocked["reason"], pods_asked(world, "train")) == ("NoProgress", [1, 1, 1])
    await world.told("train", "NoProgress")
    retry = {"flexkeeper.dev/retry": status["budget"]["at"]}
    await world.client.patch(r.JOBS, "train", {"metadata": {"annotations": retry}}, world.name)
    await world.until(lambda: len(pods_asked(world, "train")) > 3)


async def test_a_repair_displaces_new_jobs_and_a_cause_that_passes_rejects_none(world):
    await world.queue(renewing() | {"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    await world.set_quota(1)
    await world.submit(resilient_job("train", 2))
    lost, _ = sorted(await nodes_under(world, "train", 2))
    await world.claim("train", "Ready", where=is_whole)
    world.gke.stock_out()
    world.gke.fail_next("NodepoolInBackoff", "Nodepool in backoff after failed scale-up")
    world.gke.fail_next("IPSpaceExhausted", "No addresses are left.", after_acceptance=True)
    await world.submit(job("new"))
    await world.claim("new", "Provisioning", where=lambda status: status["waits"] == 2)
    await world.in_googles_queue(1)

    await world.gke.lose_node(lost)

    await world.told("new", "Displaced")
    await world.until(lambda: pods_asked(world, "train") == [2, 1])
    world.gke.restock()
    await nodes_under(world, "train", 2, [lost])
    await world.admitted("new")


async def test_a_job_moves_though_its_nodes_and_pods_cannot_be_patched_and_its_claim_says_so(world):
    await world.queue(renewing(graceSeconds=2))
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train", pods=2))
    _, (first, _) = await on_generation(world, "train", 1, 2)
    await refuse_our_updates(world, first)
    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "train")

    status = await world.claim(
        "train", "HandingOver", where=lambda status: "was refused" in status["message"]
    )

    assert "Change freeze" in status["message"]
    await on_generation(world, "train", 2, 2)
    assert pods_asked(world, "train") == [2, 2]
    assert await world.told("train", "WriteRefused")


async def test_a_repaired_jobset_runs_in_its_fallback_queue(world):
    await world.set_quota(100)  # With a short cool-down.
    await world.queue(renewing())
    await add_on_demand_queue(world)
    await world.gke.add_pool(ON_DEMAND)
    submitted = resilient_jobset("train", 2)
    submitted["spec"]["replicatedJobs"][0]["template"]["spec"]["backoffLimit"] = 9
    lost, _ = await stopped_for_one_node(world, submitted, 2)
    world.gke.restock()
    await world.claim("train", "Ready", where=lambda status: status["repairs"] == 1 and is_whole(status))
    again = min(await nodes_under(world, "train", 2, [lost]))
    await world.client.patch(
        r.JOBSETS, "train", {"metadata": {"annotations": impatient(2, FALLBACK)}}, world.name
    )
    world.gke.stock_out()

    await world.gke.lose_node(again)

    await world.running_pods(2, lambda each: "on-demand" in each["spec"]["nodeName"])
