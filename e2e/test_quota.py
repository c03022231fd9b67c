"""The ACTIVE_RESIZE_REQUESTS quota: what is counted, what is learnt, and who goes next."""

import time
from datetime import datetime

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.support.jobs import H100, job, pod, workload
from e2e.support.world import ACCELERATOR_TOLERATIONS, evictions_of, name_of

EIGHT_H100 = pod(gpus=8, selector=H100)
OBTAINABILITY = {"provreq.kueue.x-k8s.io/capacitySearchStrategy": "OBTAINABILITY"}


def on(accelerator):
    return pod(selector={"cloud.google.com/gke-accelerator": accelerator})


async def scarce(world, limit, policy=None, **quota):
    """A queue with so many slots, and a cloud that has nothing to give."""
    await world.queue(policy)
    await world.set_quota(limit, **quota)
    world.gke.stock_out()


async def line_up(world, *jobs, phase="Waiting", namespace=None):
    for one in jobs:
        await world.submit(one, namespace=namespace)
        await world.claim(name_of(one), phase)


async def test_twenty_jobs_all_run_though_six_of_ten_slots_are_held_unseen(world):
    # The defaults, sixty times as fast: a minute's pause, ten to the first probe, five of pool backoff.
    backoff = {"pauseSeconds": 1, "probeBaseSeconds": 10, "probeMaxSeconds": 240}
    await scarce(world, 10, refusalBackoff=backoff)
    settings = world.gke.settings
    settings.backoff_initial_seconds, settings.backoff_max_seconds = 5, 30
    settings.placement_grace_seconds = 2
    world.gke.set_quota(10, unseen=6)

    await world.submit(*(job(f"train-{n:02}", pod(seconds=0.1)) for n in range(20)))
    refusal = (await world.quota_shows(effectiveLimit=4, ours=4, waiting=16))["refusal"]
    await world.controller.restart()
    assert await world.until(lambda: world.metric("flexkeeper_resize_requests_effective_limit")) == 4
    probe_at = datetime.fromisoformat(refusal["nextProbeAt"]).timestamp()
    await world.until(lambda: world.gke.record.overflows[-1].at >= probe_at)
    assert len(world.gke.record.overflows) <= 8

    world.gke.restock()
    workloads = await world.completed(20, seconds=120)
    assert sum(map(evictions_of, workloads)) == 0


async def test_a_flood_from_one_namespace_does_not_keep_another_from_the_next_slot(world):
    await scarce(world, 3)
    await world.submit(*(job(f"flood-{n:03}") for n in range(200)))
    await world.until(lambda: len(world.claims("Waiting")) == 197, seconds=120)
    await line_up(world, job("single"), namespace=await world.add_namespace(f"{world.name}-b"))
    await world.in_googles_queue(3)
    waiting = {job for job in world.claims("Waiting") if job != "single"}

    async def versions():
        claims = [c for c in await world.list(r.CAPACITY_CLAIMS) if c["spec"]["job"]["name"] in waiting]
        names = {claim["spec"]["workload"]["name"] for claim in claims}
        workloads = [w for w in await world.list(r.WORKLOADS) if name_of(w) in names]
        told = all("Waiting in line" in w["status"]["admissionChecks"][0]["message"] for w in workloads)
        return told and {name_of(one): one["metadata"]["resourceVersion"] for one in claims + workloads}

    before = await world.until(versions)
    world.gke.release(1)

    await world.claim("single", "Provisioning")
    await world.quota_shows(ours=3, waiting=197)
    assert len(world.gke.record.requests_in(world.name)) == 3
    assert await versions() == before


async def test_the_line_goes_by_priority_then_age_and_kubectl_says_why_jobs_wait(world):
    await scarce(world, 0)
    await line_up(world, job("z-old"))
    # Kubernetes keeps ages in whole seconds.
    second = int(time.time())
    await world.until(lambda: time.time() >= second + 1)
    await line_up(world, job("a-young"), job("urgent", labels=await world.add_priority(100)))

    await world.told("a-young", "WaitingForSlot")
    for shown in (await world.kubectl("describe", "job", "a-young"), await world.kubectl("get", "capclaim")):
        assert "WaitingForSlot" in shown
        assert "until an admin raises that in the ResizeRequestQuota" in shown
    await world.set_quota(1)
    world.gke.restock()

    await world.phases(Ready=3)
    assert [request.name.split("-")[1] for request in world.gke.record.requests] == ["urgent", "z", "a"]


async def test_a_job_of_several_slots_gets_all_or_none_and_is_not_passed(world):
    await scarce(world, 2)
    await line_up(world, workload("a-small"), phase="Provisioning")
    await line_up(world, workload("b-double", pod(), EIGHT_H100), workload("c-small"))
    await world.submit(workload("triple", pod(), EIGHT_H100, on("nvidia-b200")))

    too_wide = await world.claim("triple", "Waiting", "ExceedsQuota")
    assert "needs 3 resize-request slots" in too_wide["message"]
    await world.quota_shows(ours=1, waiting=2)
    world.gke.release(1)

    await world.claim("b-double", "Provisioning")
    await world.quota_shows(ours=2, waiting=1)
    await world.until(lambda: len(world.gke.record.requests) == 3)
    assert sorted(world.claims("Waiting")) == ["c-small", "triple"]


async def test_other_peoples_requests_and_headroom_count_and_edits_cancel_nothing(world):
    await scarce(world, 4, headroom=1)
    await world.add_foreign_request("by-hand", pod(tolerations=ACCELERATOR_TOLERATIONS))
    await world.quota_shows(others=1)
    await world.submit(*(workload(f"train-{n}") for n in range(6)))

    await world.quota_shows(effectiveLimit=3, ours=2, others=1, waiting=4)
    header, row = map(str.split, (await world.kubectl("get", "resizerequestquota")).splitlines())
    assert header[1:6] == ["LIMIT", "EFFECTIVE", "OURS", "OTHERS", "WAITING"]
    assert row[1:6] == ["4", "3", "2", "1", "4"]

    await world.set_quota(5)
    await world.in_googles_queue(5)
    await world.set_quota(2)
    world.gke.release(1)
    await world.quota_shows(effectiveLimit=2, ours=4, others=0, waiting=2)
    assert world.gke.record.cancels == []


async def test_the_built_in_check_is_counted_and_leaves_our_requests_alone(world):
    world.require_real_kueue("built-in provisioning check")
    built_in, configs = f"{world.name}-built-in", r.PROVISIONING_REQUEST_CONFIGS
    await world.add(configs, built_in, spec={"provisioningClassName": "queued-provisioning.gke.io"})
    await world.add_check(built_in, configs, "kueue.x-k8s.io/provisioning-request")
    await world.add(r.CAPACITY_POLICIES, world.name, spec={})
    await world.add_check(world.name)
    for flavor in (built_in, world.name):
        await world.add_flavor(flavor)
    checks = [{"name": name, "onFlavors": [name]} for name in (built_in, world.name)]
    await world.add_cluster_queue({built_in: {"nvidia.com/gpu": 1}, world.name: {}}, checks)
    await world.set_quota(2)
    world.gke.stock_out()

    await world.submit(job("theirs"))
    await world.quota_shows(others=1)
    await world.submit(job("ours-1"), job("ours-2"))
    await world.quota_shows(ours=1, others=1, waiting=1)
    world.gke.restock()

    await world.running_pods(3)
    assert (len(world.gke.record.requests), world.gke.record.peak_resize_requests) == (3, 2)


async def test_obtainability_costs_a_slot_for_each_zone_and_bulk_mode_none(world):
    await world.gke.add_pool(NodePool("a4x", accelerator="nvidia-gb200", bulk=True, run_seconds=604_800))
    await scarce(world, 4, obtainabilityZones=4)
    await line_up(world, workload("bulk", on("nvidia-gb200")), phase="Provisioning")
    await line_up(world, workload("spread", annotations=OBTAINABILITY), phase="Provisioning")
    await world.submit(workload("plain-1"), workload("plain-2"))

    await world.quota_shows(ours=4, waiting=1)
    await world.in_googles_queue(4)

    spread = await world.claim("spread")
    assert spread["capacity"]["requests"][0]["slots"] == 4
    assert len(await world.requests()) == 3


async def test_a_cancelled_request_keeps_its_slot_until_gke_has_let_go_of_it(world):
    await scarce(world, 1, cancelCooldownSeconds=3)
    world.gke.set_quota(1)
    world.gke.settings.cancel_delay_seconds = 1
    await line_up(world, workload("cancelled"), phase="Provisioning")
    await line_up(world, workload("next"))
    await world.in_googles_queue(1)

    deleted_at = time.time()
    await world.client.delete(r.WORKLOADS, "cancelled", world.name)

    await world.until(lambda: len(world.gke.record.requests) == 2)
    assert world.gke.record.requests[1].at >= deleted_at + 3
    await world.set_quota(2)
    world.gke.restock()
    await world.admitted("next")
    assert world.gke.record.overflows == []


async def test_a_gpu_quota_holds_back_only_its_own_jobs_and_costs_no_retry(world):
    await world.queue({"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    await world.set_quota(5)
    world.gke.set_accelerator_quota("nvidia-h100-80gb", 0)
    await world.submit(job("large", EIGHT_H100))
    await world.told("large", "CloudQuotaExceeded")

    await world.submit(job("small"))
    await world.admitted("small")
    assert "refusal" not in await world.quota_shows(effectiveLimit=5)

    world.gke.set_accelerator_quota("nvidia-h100-80gb", None)
    await world.admitted("large")


async def test_caps_keep_one_namespace_or_one_accelerator_from_taking_every_slot(world):
    caps = {"perNamespace": {"default": 2}, "perAccelerator": {"overrides": {"nvidia-h100-80gb": 1}}}
    await scarce(world, 10, **caps)
    await line_up(world, workload("h100-1", EIGHT_H100), phase="Provisioning")
    await line_up(world, workload("h100-2", EIGHT_H100))
    await line_up(world, workload("l4-1"), phase="Provisioning")
    await line_up(world, workload("l4-2"))
    other = await world.add_namespace(f"{world.name}-b")
    await line_up(world, workload("l4-3"), phase="Provisioning", namespace=other)

    await world.quota_shows(ours=3, waiting=2)
    assert sorted(world.claims("Waiting")) == ["h100-2", "l4-2"]


async def test_an_urgent_job_displaces_the_newest_request_which_loses_no_retry(world):
    await scarce(world, 2, {"retryStrategy": {"backoffLimitCount": 0}}, displacement={"minPriority": 100})
    await line_up(world, job("z-older"), phase="Provisioning")
    second = int(time.time())
    await world.until(lambda: time.time() >= second + 1)
    await line_up(world, job("a-newer"), phase="Provisioning")
    await line_up(world, job("keen", labels=await world.add_priority(99)))

    await world.submit(job("urgent", labels=await world.add_priority(100)))

    await world.claim("urgent", "Provisioning")
    await world.told("a-newer", "Displaced")
    assert sorted(world.claims("Provisioning")) == ["urgent", "z-older"]
    world.gke.restock()
    await world.phases(Ready=4)


async def test_a_full_pool_names_its_occupant_and_a_job_that_can_never_fit_is_rejected(world):
    for accelerator in ("nvidia-a", "nvidia-b"):
        await world.gke.add_pool(NodePool(accelerator, max_nodes=1, accelerator=accelerator))
    await world.queue({"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    await world.set_quota(5)
    await line_up(world, workload("occupant", on("nvidia-a")), phase="Ready")
    await world.submit(job("next", on("nvidia-a")), job("huge", on("nvidia-b"), pods=2))

    full = (await world.told("next", "PoolFull"))[0]
    assert name_of(await world.request_of("occupant")) in full["message"]
    assert "can never fit" in await world.rejected("huge", "PoolTooSmall")

    await world.gke.resize_pool("nvidia-a", 2)
    await world.admitted("next")


async def test_node_by_node_admits_on_slots_and_frees_them_as_pods_get_nodes(world):
    await scarce(world, 3, {"source": "NodeByNode"})
    await line_up(world, job("first", pods=2), phase="Ready")
    await line_up(world, job("second", pods=2))
    await world.in_googles_queue(2)
    await world.quota_shows(ours=2, waiting=1)

    world.gke.restock()

    await world.running_pods(4)
    await world.quota_shows(ours=0, waiting=0)
    assert world.gke.record.requests == []
    assert world.gke.record.peak_resize_requests <= 3
