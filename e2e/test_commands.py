"""status, explain and doctor, run as people run them, against the live controller."""

import asyncio
import json
import os
import signal
import sys

import yaml

from admission import clock
from admission.cli.cluster import open_cluster
from admission.cli.explain.case import Target
from admission.cli.explain.gather import investigate
from admission.cli.explain.report import explanation_of
from admission.kube import resources as r
from admission.kube.resources import Resource
from e2e.support.jobs import DURATION, job, jobset, pod, role

HOSTILE = "[bold red]:boom:[/] \x1b[2J\x1b]0;title\x07 \x9b31m \u202e"
CLUSTER_ROLES = Resource("rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles", namespaced=False)


async def start(*args, kubeconfig, **environment):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "admission", *args, "--kubeconfig", kubeconfig),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8"} | environment,
        # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


async def flexkeeper(*args, kubeconfig, exits=0, **environment):
    process = await start(*args, kubeconfig=kubeconfig, **environment)
    out, err = await process.communicate()
    assert process.returncode == exits, (out + err).decode()
    return (out or err).decode()


async def report(*args, **options):
    return json.loads(await flexkeeper(*args, "-o", "json", **options))


async def tenant_of(world):
    """The kubeconfig of a ServiceAccount with `view` and Kueue's read rights, in the world's namespace."""
    kueue = {"apiGroups": ["kueue.x-k8s.io"], "resources": ["workloads", "localqueues"]}
    await world.add(CLUSTER_ROLES, world.name, rules=[kueue | {"verbs": ["get", "list", "watch"]}])
    kubectl, here = world.sandbox.run_kubectl, f"--namespace={world.name}"
    await kubectl("create", "serviceaccount", "tenant", here)
    for name in ("view", world.name):
        account = f"--serviceaccount={world.name}:tenant"
        await kubectl("create", "rolebinding", name, f"--clusterrole={name}", account, here)
    path = await world.sandbox.service_account_kubeconfig(world.name, "tenant")
    config = yaml.safe_load(path.read_text())
    config["contexts"][0]["context"]["namespace"] = world.name
    path.write_text(yaml.safe_dump(config))
    return path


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
    await world.claim("steady", "Ready")
    await world.claim("refused", "Rejected")
    await world.workload_where("refused", lambda workload: workload["spec"].get("active") is False)
    await world.running_pods(1)
    workload = (await world.workload("steady"))["metadata"]["name"]
    states = {
        "job/done": "Finished",
        "jobset/steady": "Running",
        "job/steady-workers-0": "Running",
        f"workload/{workload}": "Running",
        "job/refused": "Rejected",
        "job/huge": "WaitingForKueue",
        "job/astray": "QueueMissing",
    }

    # In this process, as seven interpreters would take seconds to start.
    async with open_cluster(tenant, None) as connection:
        cases = {name: await investigate(connection, Target.parse([name])) for name in states}

    said = {name: explanation_of(case, clock.now()).to_json() for name, case in cases.items()}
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
    assert unknown == {"Permissions", "Controller", "Checks", "Queues"}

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
