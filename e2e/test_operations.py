"""Living with the controller: restarts, edits, failover, what it writes, and what it ships."""

import asyncio
import json
from pathlib import Path

import aiohttp
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from admission.kube import resources as r
from admission.kube.client import ApiError, connect
from e2e.support.jobs import job, pod
from e2e.support.world import ACCELERATOR_TOLERATIONS, check_of, evictions_of, is_true, name_of, uids

MANIFESTS = Path(__file__).parents[1] / "manifests"


async def running_queued_and_waiting(world):
    """One job at each stage, with every write about them made."""
    await world.queue()
    await world.set_quota(1)
    await world.submit(job("running"))
    pods = await world.running_pods(1)
    await world.claim("running", where=lambda s: "endEstimated" not in s["capacity"]["requests"][0])
    world.gke.stock_out()
    await world.submit(job("queued"))
    await world.workload_where("queued", lambda w: "GKE says" in check_of(w).get("message", ""))
    await world.submit(job("waiting"))
    await world.workload_where("waiting", lambda w: "in line" in check_of(w).get("message", ""))
    await world.quota_shows(ours=1, waiting=1)
    return pods


async def test_restarts_and_policy_edits_disturb_no_job_and_replace_no_request(world):
    pods = await running_queued_and_waiting(world)
    requests = await world.requests()

    await world.controller.kill()
    edit = {"spec": {"runDuration": {"defaultSeconds": 1234}, "ignoredResources": ["cpu"]}}
    await world.client.patch(r.CAPACITY_POLICIES, world.name, edit)
    await world.controller.start()
    await world.claim("waiting", where=lambda s: s["capacity"]["terms"]["runDurationSeconds"] == 1234)
    assert await world.controller.stop() == 0
    await world.controller.start()
    world.gke.restock()

    assert uids(await world.running_pods(3)) > uids(pods)
    assert uids(await world.requests()) > uids(requests)
    durations = [request.parameters["maxRunDurationSeconds"] for request in world.gke.record.requests]
    assert durations == ["604800", "604800", "1234"]
    assert sum(map(evictions_of, await world.list(r.WORKLOADS))) == 0


async def test_a_kill_in_the_midst_of_granting_makes_no_request_twice(world):
    await world.queue()
    await world.set_quota(0)
    world.gke.set_quota(5)
    await world.submit(*(job(f"train-{n}") for n in range(10)))
    await world.phases(Waiting=10)

    await world.set_quota(5)
    await world.controller.kill()
    await world.controller.start()

    await world.running_pods(10)
    assert len(world.gke.record.requests) == 10
    assert world.gke.record.overflows == []


async def test_nothing_is_written_while_nothing_changes_even_by_a_new_process(world):
    await running_queued_and_waiting(world)

    async def writes():
        """Calls and not versions, since a write that changes nothing makes no new version."""
        lines = (await world.sandbox.run_kubectl("get", "--raw", "/metrics")).splitlines()
        counters = "\n".join(line for line in lines if line.startswith("apiserver_request_total"))
        return sum(
            sample.value
            for family in text_string_to_metric_families(counters)
            for sample in family.samples
            if sample.labels["verb"] not in ("GET", "LIST", "WATCH")
            and sample.labels["resource"] in ("capacityclaims", "resizerequestquotas", "admissionchecks")
            # The namespaces of earlier tests are still being emptied.
            and (sample.labels["verb"], sample.labels["scope"]) != ("DELETE", "namespace")
        )

    async def versions():
        kinds = (r.WORKLOADS, r.PROVISIONING_REQUESTS, r.POD_TEMPLATES)
        objects = [one for kind in kinds for one in await world.list(kind)]
        objects += await world.list(r.EVENTS, fields="source=flexkeeper")
        ours = [one for one in objects if not is_true(one, "Admitted")]  # Kueue reports on running pods.
        return {one["metadata"]["uid"]: one["metadata"]["resourceVersion"] for one in ours}

    await world.controller.stop()
    before = await writes(), await versions()
    await world.controller.start()

    async def all_looked_at():
        return await world.metric("flexkeeper_line_length") == 1

    await world.until(all_looked_at)
    # Nothing can signal that a write will not come, so watch for a while.
    await asyncio.sleep(2)
    assert before[0] > 0
    assert (await writes(), await versions()) == before


async def test_a_check_added_under_a_running_job_asks_for_nothing(world):
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [])
    await world.submit(job("early"))
    pods = await world.running_pods(1)
    await world.add(r.CAPACITY_POLICIES, world.name, spec={})
    await world.add_check(world.name)

    strategy = {"admissionChecksStrategy": {"admissionChecks": [{"name": world.name}]}}
    await world.client.patch(r.CLUSTER_QUEUES, world.name, {"spec": strategy})
    await world.workload_where("early", lambda w: "admitted before" in check_of(w).get("message", ""))
    await world.submit(job("late"))

    assert uids(await world.running_pods(2)) > uids(pods)
    assert list(world.claims()) == ["late"]
    assert len(world.gke.record.requests) == 1


async def test_a_request_that_only_looks_like_ours_is_not_deleted(world):
    await world.queue()
    await world.submit(job("train"))
    await world.running_pods(1)
    ours = await world.request_of("train")
    template = pod(tolerations=ACCELERATOR_TOLERATIONS)
    copy = await world.add_foreign_request(f"{name_of(ours)}0", template, labels=ours["metadata"]["labels"])

    await world.gke.finish_pods(world.name)

    async def ours_gone():
        left = await world.requests() + await world.list(r.POD_TEMPLATES)
        return name_of(ours) not in map(name_of, left)

    await world.until(ours_gone)
    assert uids(await world.requests()) == uids([copy])
    assert list(map(name_of, await world.list(r.POD_TEMPLATES))) == [name_of(copy)]


async def test_a_warm_standby_takes_over_when_the_leader_is_told_to_stop(world):
    await running_queued_and_waiting(world)
    requests = await world.requests()
    await world.controller.stop()

    async with world.sandbox.run_controller() as first:
        await world.until(lambda: world.metric("flexkeeper_leader", first))
        async with world.sandbox.run_controller() as second:
            for path in ("healthz", "readyz"):
                async with aiohttp.request("GET", f"{second.url}/{path}") as reply:
                    assert reply.status == 200
            assert await world.metric("flexkeeper_leader", second) == 0
            assert await world.metric("flexkeeper_resize_requests_active", second) is None
            assert await world.metric("flexkeeper_resize_requests_active", first) == 1
            assert await world.metric("flexkeeper_resize_requests_limit", first) == 1
            assert await world.metric("flexkeeper_claims", first, phase="Waiting") == 1

            assert await first.stop() == 0
            world.gke.restock()

            await world.running_pods(3)
            assert await world.metric("flexkeeper_leader", second) == 1

    assert uids(await world.requests()) > uids(requests)
    assert len(world.gke.record.requests) == 3
    for replica in (first, second):
        entries = [json.loads(line) for line in replica.log.read_text().splitlines()]
        assert {"started", "leading", "stopped"} <= {entry["message"] for entry in entries}
        assert "ERROR" not in {entry["severity"] for entry in entries}


async def test_the_shipped_pod_passes_restricted_pod_security(sandbox):
    shipped = yaml.safe_load_all(await sandbox.run_kubectl("kustomize", MANIFESTS))
    (deployment,) = (one for one in shipped if one["kind"] == "Deployment")
    spec = deployment["spec"]["template"]["spec"]

    async def try_pod(spec):
        body = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "trial"}, "spec": spec}
        path = r.PODS.path(deployment["metadata"]["namespace"])
        await sandbox.client.request("POST", path, body=body, query={"dryRun": "All"})

    await try_pod(spec)
    with pytest.raises(ApiError, match="restricted"):
        await try_pod(spec | {"securityContext": {}})


async def test_a_tenant_reads_its_claims_but_neither_writes_them_nor_reads_the_quota(world):
    await world.queue()
    await world.set_quota(5)
    await world.submit(job("train"))
    await world.kubectl("create", "serviceaccount", "tenant")
    await world.kubectl(
        "create", "rolebinding", "tenant", "--clusterrole=admin", f"--serviceaccount={world.name}:tenant"
    )
    await world.claim("train")

    async with connect(await world.sandbox.service_account_kubeconfig(world.name, "tenant")) as tenant:
        (claim,) = await tenant.list(r.CAPACITY_CLAIMS, world.name)
        with pytest.raises(ApiError, match="forbidden"):
            await tenant.get(r.RESIZE_REQUEST_QUOTAS, "default")
        with pytest.raises(ApiError, match="forbidden"):
            await tenant.patch(r.CAPACITY_CLAIMS, name_of(claim), {"status": {"failures": 0}}, world.name)
        with pytest.raises(ApiError, match="forbidden"):
            await tenant.delete(r.CAPACITY_CLAIMS, name_of(claim), world.name)
        with pytest.raises(ApiError, match="forbidden"):
            await tenant.patch(r.RESIZE_REQUEST_QUOTAS, "default", {"spec": {"limit": 1000}})


async def test_the_examples_run_to_completion(world):
    queue, *jobs = (MANIFESTS / "examples" / f"{name}.yaml" for name in ("queue", "job", "jobset"))
    try:
        for example in (queue, *jobs):
            await world.sandbox.apply(example)

        await world.completed(2, namespace="default")

        assert sorted(request.pods for request in world.gke.record.requests) == [2, 3]
    finally:
        files = [f"--filename={example}" for example in (*jobs, queue)]
        await world.sandbox.run_kubectl("delete", "--ignore-not-found", "--wait=false", *files)
