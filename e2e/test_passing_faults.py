"""What passes by itself, or is another's doing, costs a job neither its place nor its nodes."""

import pytest

from admission.kube import resources as r
from admission.kube.client import ApiError
from e2e.support.jobs import job, jobset, pod, role
from e2e.support.refusals import BINDINGS, POLICIES
from e2e.support.renewals import LIFE, assert_no_failure, make_due, on_generation, renewing
from e2e.support.repairs import is_whole, nodes_under
from e2e.support.world import check_of, evictions_of, is_true, name_of, uids


@pytest.mark.parametrize("kind", [r.CLUSTER_QUEUES, r.LOCAL_QUEUES], ids=lambda kind: kind.kind)
async def test_a_renewal_waits_for_a_hold_to_end_and_keeps_its_successor(world, kind):
    async def set_stop_policy(policy):
        where = ("flex", world.name) if kind.namespaced else (world.name, None)
        await world.client.patch(kind, where[0], {"spec": {"stopPolicy": policy}}, where[1])

    await world.queue(renewing())
    await world.set_quota(5)
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train"))
    _, old = await on_generation(world, "train", 1, 1)
    world.gke.stock_out()
    await world.submit(job("waiting"))
    await world.claim("waiting", "Provisioning")
    await make_due(world, r.JOBS, "train")
    await world.in_googles_queue(2)

    await set_stop_policy("Hold")
    await world.claim("waiting", "Waiting", "QueueHeld")
    await world.client.delete(r.JOBS, "waiting", world.name)
    world.gke.settings.node_life_seconds += LIFE
    world.gke.restock()

    held = await world.claim("train", "Renewing", "QueueHeld")
    assert uids(await world.running_pods(1)) == uids(old)

    await set_stop_policy("None")
    request, _ = await on_generation(world, "train", 2, 1)
    assert request == held["successor"]["requests"][0]["name"]
    assert evictions_of(await world.workload("train")) == 0
    await assert_no_failure(world)


async def test_an_admission_policy_that_refuses_requests_for_a_while_rejects_no_job(world):
    await world.queue({"retryStrategy": {"backoffLimitCount": 0, "backoffBaseSeconds": 1}})
    rule = {"apiGroups": [r.PROVISIONING_REQUESTS.group], "apiVersions": ["*"], "operations": ["CREATE"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule | {"resources": [r.PROVISIONING_REQUESTS.plural]}]},
        "validations": [{"expression": f"request.namespace != '{world.name}'", "message": "Change freeze"}],
    }
    await world.add(POLICIES, world.name, spec=policy)
    await world.add(BINDINGS, world.name, spec={"policyName": world.name, "validationActions": ["Deny"]})

    async def refused():
        pod_sets = [{"count": 1, "podTemplateRef": {"name": "probe"}}]
        probe = {
            "apiVersion": r.PROVISIONING_REQUESTS.api_version,
            "kind": r.PROVISIONING_REQUESTS.kind,
            "metadata": {"name": "probe"},
            "spec": {"provisioningClassName": "probe", "podSets": pod_sets},
        }
        try:
            path = r.PROVISIONING_REQUESTS.path(world.name)
            await world.client.request("POST", path, body=probe, query={"dryRun": "All"})
        except ApiError as error:
            return error.status
        return None

    assert await world.until(refused) == 422
    names = [f"train-{number}" for number in range(3)]
    await world.submit(*map(job, names))
    for name in names:
        await world.claim(name, where=lambda status: status["waits"] >= 2)
        await world.workload_where(name, lambda w: "Change freeze" in check_of(w).get("message", ""))

    await world.client.delete(BINDINGS, world.name)

    assert [evictions_of(each) for each in await world.admitted(*names)] == [0, 0, 0]
    assert len(world.gke.record.requests) == 3


async def test_a_deleted_claim_is_rebuilt_and_its_job_is_undisturbed_and_renewed(world):
    await world.queue(renewing())
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train", pods=2))
    _, pods = await on_generation(world, "train", 1, 2)
    before = await world.claim("train", "Ready", where=is_whole)
    ((uid, claim),) = world.auditor.claims.items()

    await world.client.delete(r.CAPACITY_CLAIMS, name_of(claim), world.name)

    await world.until(lambda: world.auditor.claims and uid not in world.auditor.claims)
    await world.claim("train", "Ready", where=lambda status: status.get("expiresAt") == before["expiresAt"])
    assert uids(await world.running_pods(2)) == uids(pods)
    assert len(world.gke.record.requests) == 1

    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "train")
    await nodes_under(world, "train", 2, {each["spec"]["nodeName"] for each in pods})
    await assert_no_failure(world)


async def test_jobs_under_way_keep_their_terms_when_their_policy_is_deleted(world):
    await world.queue(renewing() | {"runDuration": {"defaultSeconds": 5000}})
    await world.set_quota(5)
    await world.submit(job("running"))
    pods = await world.running_pods(1)
    renews_at = (await world.claim("running", where=lambda s: is_whole(s) and "renewsAt" in s))["renewsAt"]
    world.gke.stock_out()
    await world.submit(job("queued"))
    request = await world.request_of("queued")
    await world.in_googles_queue(1)

    await world.client.delete(r.CAPACITY_POLICIES, world.name)

    async def inactive():
        return not is_true(await world.client.get(r.ADMISSION_CHECKS, world.name), "Active")

    await world.until(inactive)
    await world.client.delete(r.PROVISIONING_REQUESTS, name_of(request), world.name)
    await world.told("queued", "RequestDeleted")
    world.gke.restock()

    assert uids(await world.running_pods(2)) > uids(pods)
    assert world.claims()["running"]["renewsAt"] == renews_at
    assert [each.parameters for each in world.gke.record.requests] == [{"maxRunDurationSeconds": "5000"}] * 3


@pytest.mark.parametrize("method", ["Pause", "Requeue"])
async def test_when_one_check_renews_its_part_of_a_job_the_other_part_keeps_its_nodes(world, method):
    gpus, tpus = f"{world.name}-gpus", f"{world.name}-tpus"
    for name, resource in ((gpus, "nvidia.com/gpu"), (tpus, "google.com/tpu")):
        policy = renewing(handover=method) | {"managedResources": [resource]}
        await world.add(r.CAPACITY_POLICIES, name, spec=policy)
        await world.add_check(name)
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [{"name": gpus}, {"name": tpus}])
    v6e = {
        "cloud.google.com/gke-tpu-accelerator": "tpu-v6e-slice",
        "cloud.google.com/gke-tpu-topology": "4x4",
    }
    host = pod(gpus=0, selector=v6e, limits={"google.com/tpu": 4})
    await world.submit(jobset("rl", role("sampler"), role("learner", host, pods=4)))
    sampler, learners = await nodes_under(world, "rl-sampler", 1), await nodes_under(world, "rl-learner", 4)
    (claim,) = (each for each in world.auditor.claims.values() if each["spec"]["admissionCheck"] == gpus)

    renew = {"flexkeeper.dev/renew-request": claim["status"]["capacity"]["requests"][0]["name"]}
    await world.client.patch(r.JOBSETS, "rl", {"metadata": {"annotations": renew}}, world.name)

    await nodes_under(world, "rl-sampler", 1, sampler)
    assert await nodes_under(world, "rl-learner", 4) == learners
    assert sorted(request.pods for request in world.gke.record.requests) == [1, 1, 4]
    await assert_no_failure(world)
