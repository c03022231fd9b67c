"""status, explain and doctor, run as people run them, against the live controller."""

import asyncio
import json
import signal

import pytest

from admission.controller.permissions import LEASE_NAME
from admission.forecast.stored import CONFIG_MAP_NAME
from admission.kube import resources as r
from admission.kube.resources import Resource
from e2e.support.commands import explanation, flexkeeper, overview, report, start, tenant_of
from e2e.support.jobs import DURATION, H100, job, jobset, pod, role
from e2e.support.viewers import add_viewer
from e2e.support.world import ACCELERATOR_TOLERATIONS, name_of

HOSTILE = "[bold red]:boom:[/] \x1b[2J\x1b]0;title\x07 \x9b31m \u202e"
QUOTAS = Resource("v1", "ResourceQuota", "resourcequotas")


async def test_the_line_is_shown_in_the_order_of_grants_and_a_tenant_sees_only_its_own(world):
    await world.queue()
    await world.set_quota(1)
    urgent = await world.add_priority(100)
    rival = await world.add_namespace(f"{world.name}-rival")
    admin, tenant = world.sandbox.kubeconfig, await tenant_of(world)
    world.gke.stock_out()
    await world.submit(job("first"))
    await world.claim("first", "Provisioning", where=lambda status: "GKE says" in status["message"])
    await world.submit(job("older"), job("urgent", labels=urgent))
    await world.submit(job("secret"), namespace=rival)
    for name in ("older", "urgent", "secret"):
        await world.claim(name, "Waiting", "WaitingForSlot")

    own, seen, explained, queued = await asyncio.gather(
        report("status", "-n", world.name, kubeconfig=admin),
        flexkeeper("status", "-A", kubeconfig=tenant),
        flexkeeper("explain", "job/older", kubeconfig=tenant),
        report("explain", "job/first", kubeconfig=tenant),
    )

    assert [(e["job"], e["position"]) for e in own["line"]] == [("job/urgent", 1), ("job/older", 3)]
    assert "1 job/urgent" in seen
    assert "2 job/older" in seen
    assert "positions are within it" in seen
    assert f"2 of 2 within namespace {world.name}" in explained
    assert not any(word in seen + explained for word in ("secret", "rival", "\x1b"))
    assert (queued["state"], "GKE says" in queued["why"]) == ("Provisioning", True)

    watch = await start("status", "-A", "--watch", "-o", "json", kubeconfig=admin)
    try:
        everything = json.loads(await watch.stdout.readline())
        await world.set_quota(2)
        await world.claim("urgent", "Provisioning")
        await world.set_quota(3)
        await world.claim("secret", "Provisioning")
        while [entry["job"] for entry in json.loads(await watch.stdout.readline())["line"]] != ["job/older"]:
            pass
    finally:
        watch.send_signal(signal.SIGINT)
        _, err = await watch.communicate()
    assert (watch.returncode, err.strip()) == (130, b"")
    assert [entry["job"] for entry in everything["line"]] == ["job/urgent", "job/secret", "job/older"]

    # The runbook's way to move a job up the line.
    await world.submit(job("newest"))
    await world.claim("newest", "Waiting")
    await world.client.patch(
        r.WORKLOADS, name_of(await world.workload("newest")), {"spec": {"priority": 9}}, world.name
    )
    assert [entry["job"] for entry in (await overview(world))["line"]] == ["job/newest", "job/older"]
    await world.set_quota(4)
    await world.claim("newest", "Provisioning")


async def test_explain_covers_a_job_from_before_its_quota_to_its_end(world):
    await world.queue(quotas={"nvidia.com/gpu": 8})
    tenant = await tenant_of(world)
    await world.submit(
        job("done", pod(seconds=0.1)),
        jobset("steady", role("workers")),
        job("refused", annotations={DURATION: "soon"}),
        job("huge", pods=9),
        job("astray", labels={"kueue.x-k8s.io/queue-name": "nowhere"}),
    )
    await world.completed(1)
    await world.claim("steady", "Ready", where=lambda status: "trainingSince" in status)
    await world.claim("refused", "Rejected")
    await world.workload_where("refused", lambda workload: workload["spec"].get("active") is False)
    (worker,) = await world.running_pods(1)
    workload = (await world.workload("steady"))["metadata"]["name"]
    states = {
        "job/done": "Finished",
        "jobset/steady": "Running",
        "job/steady-workers-0": "Running",
        f"pod/{name_of(worker)}": "Running",
        f"workload/{workload}": "Running",
        "job/refused": "Rejected",
        "job/huge": "WaitingForKueue",
        "job/astray": "QueueMissing",
    }

    said = {name: await explanation(world, name, kubeconfig=tenant) for name in states}

    assert {name: answer["state"] for name, answer in said.items()} == states
    assert "maxRunDurationSeconds" in said["job/refused"]["why"]
    assert said["jobset/steady"]["checks"][0]["claim"]["expiresAt"]
    absent, elsewhere = await asyncio.gather(
        flexkeeper("explain", "job/absent", kubeconfig=tenant, exits=1),
        flexkeeper("explain", "job/done", "-n", "default", kubeconfig=tenant, exits=1),
    )
    assert (
        absent
        == f"flexkeeper: there is no job/absent in namespace {world.name}. Check the name, or give -n.\n"
    )
    assert ("forbidden" in elsewhere, elsewhere.count("\n")) == (True, 1)


async def test_a_job_that_lost_a_node_is_not_said_to_run_and_its_cost_is_shown(world):
    await world.queue({"prices": {"perAcceleratorHour": {"nvidia-h100-80gb": 3600}}})
    tenant = await tenant_of(world)
    await world.submit(job("train", pod(gpus=8, selector=H100), pods=2, backoffLimit=5))
    lost, kept = await world.running_pods(2)
    await world.gke.lose_node(lost["spec"]["nodeName"])
    # The pod garbage collector would take 40 s to do this.
    await world.client.delete(r.PODS, name_of(lost), world.name, grace_seconds=0)

    shown = await overview(
        world,
        lambda shown: any(
            e["lostNodes"] and e["pendingPods"] and e["pendingPods"][0]["message"] for e in shown["heldUp"]
        ),
    )
    said = await explanation(world, f"pod/{name_of(kept)}", kubeconfig=tenant, state="Degraded")
    narrow = await flexkeeper("status", kubeconfig=tenant, COLUMNS="80")

    (pending,) = shown["heldUp"][0]["pendingPods"]
    assert all(words in said["why"] for words in (f"Pod {pending['name']} ", "nodes are available"))
    assert 'flexkeeper.dev/renew: "true"' in said["advice"]
    assert "lost 1 node" in narrow
    assert pending["name"] in narrow
    assert max(map(len, narrow.splitlines())) <= 80
    (cost,) = (await explanation(world, "job/train"))["cost"]["accelerators"]
    assert cost["spent"] > 0
    assert cost["spent"] == pytest.approx(3600 * (cost["runningHours"] + cost["idleHours"]), abs=0.5)


async def test_a_claim_that_cannot_be_created_is_shown(world):
    await world.queue()
    hard = {"count/capacityclaims.flexkeeper.dev": "0"}
    await world.client.create(
        QUOTAS, {"metadata": {"name": "none", "namespace": world.name}, "spec": {"hard": hard}}
    )
    await world.client.patch(
        QUOTAS, "none", {"status": {"hard": hard, "used": hard}}, world.name, subresource="status"
    )
    await world.submit(job("train"))

    said = await explanation(world, "job/train", state="ClaimRefused")

    assert "exceeded quota" in said["why"]
    assert [(e["job"], e["reason"]) for e in (await overview(world))["heldUp"]] == [
        ("job/train", "CreateFailed")
    ]


async def test_the_estimate_survives_a_restart_and_can_be_exported(world):
    await world.controller.kill()
    await world.client.delete(r.CONFIG_MAPS, CONFIG_MAP_NAME, "flexkeeper-system")
    await world.controller.start()
    await world.queue()
    await world.set_quota(100)
    tenant = await tenant_of(world)
    await add_viewer(world)
    await world.submit(*(job(f"sweep-{n}") for n in range(10)))
    await overview(world, lambda shown: len(shown["running"]) == 10)
    assert "job/sweep-* (10)" in await flexkeeper("status", kubeconfig=tenant)
    await world.kubectl("delete", "jobs", "--all")
    await world.nothing_held()

    await world.controller.stop()
    await world.controller.start()
    world.gke.stock_out()
    await world.submit(job("next"))
    await world.claim("next", "Provisioning", where=lambda status: "GKE says" in status["message"])
    await world.controller.stop()  # It saves what it has loaded, with the new wait.
    vacant = {
        "metadata": {"name": LEASE_NAME, "namespace": "flexkeeper-system"},
        "spec": {"holderIdentity": ""},
    }
    await world.client.apply(r.LEASES, vacant, manager="e2e")
    said, shown, exported = await asyncio.gather(
        report("explain", "job/next", kubeconfig=tenant),
        report("status", kubeconfig=tenant),
        flexkeeper("waits", "-o", "csv", "--accelerator", "nvidia-l4", kubeconfig=tenant),
    )
    await world.client.delete(r.LEASES, LEASE_NAME, "flexkeeper-system")

    assert said["stale"].startswith("flexkeeper is not running")
    estimate = said["estimate"]
    assert (estimate["waits"], estimate["unfinished"]) == (11, 1)
    assert estimate["medianSeconds"] <= estimate["longestSeconds"]
    assert shown["provisioning"][0]["estimate"]["waits"] == 11
    header, *rows = exported.splitlines()
    assert (header, len(rows)) == ("offset_seconds,wait_seconds", 11)


async def test_with_no_check_of_ours_status_shows_other_peoples_requests(world):
    await world.set_quota(10)
    await world.add_foreign_request("served", pod(tolerations=ACCELERATOR_TOLERATIONS))
    await overview(world, lambda shown: any("expiresAt" in entry for entry in shown["others"]))
    world.gke.stock_out()
    world.gke.set_quota(1)
    await world.add_foreign_request("queued", pod(tolerations=ACCELERATOR_TOLERATIONS))
    await world.in_googles_queue(1)
    await world.add_foreign_request("refused", pod(tolerations=ACCELERATOR_TOLERATIONS))
    await world.quota_shows(others=1)

    shown = await overview(
        world, lambda shown: "refusedAt" in shown["slots"] and shown["slots"]["others"] == 1
    )
    week, tonight = await asyncio.gather(
        *(
            flexkeeper(
                "status", "-n", world.name, "--ending-within", time, kubeconfig=world.sandbox.kubeconfig
            )
            for time in ("8 days", "12h")
        )
    )

    assert {entry["job"].partition("/")[2]: entry["reason"] for entry in shown["others"]} == {
        "served": "Provisioned",
        "queued": "WaitingForCapacity",
        "refused": "ResizeQuotaExceeded",
    }
    assert shown["slots"]["ours"] == 0
    assert ("/served" in week, "/queued" in week) == (True, False)
    assert "has nodes that end within 12h" in tonight


async def test_googles_words_reach_a_terminal_as_text(world):
    await world.queue({"retryStrategy": {"backoffBaseSeconds": 600, "backoffMaxSeconds": 600}})
    world.gke.fail_next("SomethingNew", HOSTILE)
    await world.submit(job("train"))
    await world.claim("train", "BackingOff")
    terminal = {"kubeconfig": world.sandbox.kubeconfig, "FORCE_COLOR": "1", "COLUMNS": "400"}

    for shown in await asyncio.gather(
        flexkeeper("status", "-n", world.name, **terminal),
        flexkeeper("explain", "job/train", "-n", world.name, **terminal),
    ):
        assert "[bold red]:boom:[/]" in shown
        assert not any(code in shown for code in ("\x1b[2J", "\x1b]", "\x07", "\x9b", "\u202e"))


async def test_doctor_passes_a_sound_cluster_and_finds_each_fault(world):
    await world.queue()
    admin, tenant = world.sandbox.kubeconfig, await tenant_of(world)

    async def active(name, status):
        check = await world.client.get(r.ADMISSION_CHECKS, name)
        return any(c["status"] == status for c in check.get("status", {}).get("conditions", ()))

    await world.until(lambda: active(world.name, "True"))
    sound, limited = await asyncio.gather(
        report("doctor", kubeconfig=admin), report("doctor", kubeconfig=tenant)
    )
    passed = {finding["topic"] for finding in sound["findings"] if finding["level"] == "ok"}
    assert passed >= {"CRDs", "Kueue", "Permissions", "Checks", "Queues"}
    unknown = {finding["topic"] for finding in limited["findings"] if finding["level"] == "unknown"}
    assert unknown == {"Permissions", "Controller", "Checks", "Queues", "Isolation", "Project"}

    built_in, orphan = f"{world.name}-built-in", f"{world.name}-orphan"
    await world.add_check(built_in, r.PROVISIONING_REQUEST_CONFIGS, "kueue.x-k8s.io/provisioning-request")
    await world.add_check(orphan)
    both = {"admissionChecks": [{"name": world.name}, {"name": built_in}]}
    await world.client.patch(r.CLUSTER_QUEUES, world.name, {"spec": {"admissionChecksStrategy": both}})
    topology = {"topologyName": "racks", "nodeLabels": {"pool": "queued"}}
    await world.client.patch(r.RESOURCE_FLAVORS, world.name, {"spec": topology})
    await world.until(lambda: active(orphan, "False"))

    broken = await report("doctor", "--service-account", "default", kubeconfig=admin, exits=1)

    errors = [finding for finding in broken["findings"] if finding["level"] == "error"]
    phrases = (
        "default may not",
        f"{orphan} is inactive",
        f"built-in check {built_in}",
        "cannot scale from zero",
    )
    assert all(
        phrase in error["message"] and error["fix"] for phrase, error in zip(phrases, errors, strict=True)
    )


async def test_status_names_the_jobs_of_the_built_in_check(world):
    world.require_real_kueue("built-in provisioning check")
    await world.set_quota(10)
    configs = r.PROVISIONING_REQUEST_CONFIGS
    await world.add(configs, world.name, spec={"provisioningClassName": "queued-provisioning.gke.io"})
    await world.add_check(world.name, configs, "kueue.x-k8s.io/provisioning-request")
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [{"name": world.name}])
    await world.submit(job("running"))
    await world.running_pods(1)
    world.gke.stock_out()
    await world.submit(job("queued"))
    await world.in_googles_queue(1)

    shown = await overview(world, lambda shown: len(shown["others"]) == 2)

    assert {(each["job"], each["phase"], "expiresAt" in each) for each in shown["others"]} == {
        ("job/running", "Ready", True),
        ("job/queued", "Provisioning", False),
    }
    assert (shown["slots"]["ours"], shown["slots"]["others"]) == (0, 1)
    assert (await explanation(world, "job/running"))["other"]["expiresAt"]
