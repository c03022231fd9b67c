"""Bad input gets a clear message on the object at fault, and harms nothing else."""

import asyncio
import socket
import sys

import pytest
import yaml

from admission.kube import resources as r
from admission.kube.client import ApiError
from e2e.support.jobs import CONSUME, DURATION, job, pod, workload
from e2e.support.world import name_of


async def active_condition(world, check, status, reason):
    async def shown():
        found = await world.client.get(r.ADMISSION_CHECKS, check)
        conditions = found.get("status", {}).get("conditions", [])
        wanted = ("Active", status, reason)
        return next((c for c in conditions if (c["type"], c["status"], c["reason"]) == wanted), None)

    return (await world.until(shown))["message"]


async def test_a_check_is_inactive_with_the_cause_until_its_parameters_are_mended(world):
    bare, strange, late = (f"{world.name}-{suffix}" for suffix in ("bare", "strange", "late"))
    await world.add(r.ADMISSION_CHECKS, bare, spec={"controllerName": "flexkeeper.dev/capacity"})
    await world.add_check(strange, r.RESOURCE_FLAVORS)
    await world.add_check(late)

    for check in (bare, strange):
        assert "must name a CapacityPolicy" in await active_condition(
            world, check, "False", "BadParametersRef"
        )
    assert "does not exist" in await active_condition(world, late, "False", "BadParametersRef")

    await world.add(r.CAPACITY_POLICIES, late, spec={"parameters": {"maxRunDurationSeconds": "a day"}})
    assert "whole number of seconds" in await active_condition(world, late, "False", "InvalidPolicy")
    await world.queue()
    await world.submit(workload("unharmed"))
    await world.admitted("unharmed")

    await world.client.patch(r.CAPACITY_POLICIES, late, {"spec": {"parameters": None}})
    await active_condition(world, late, "True", "Active")


async def test_a_bad_annotation_rejects_its_job_and_no_other(world):
    await world.queue({"runDuration": {"maxSeconds": 3600}})
    bad = {
        "words": (DURATION, "\x1b[31mone hour"),
        "brief": (DURATION, "599"),
        "greedy": (DURATION, "3601"),
        "negative": ("flexkeeper.dev/lead-time-seconds", "-1"),
        "strategy": ("provreq.kueue.x-k8s.io/capacitySearchStrategy", "FASTEST"),
    }
    await world.submit(*(job(name, annotations=dict([pair])) for name, pair in bad.items()))
    await world.submit(job("bound", pod(annotations={CONSUME: "another"})), job("good"))

    for name, (key, _) in bad.items():
        message = await world.rejected(name, "InvalidAnnotation")
        assert key in message
        assert message.isprintable()
    assert CONSUME in await world.rejected("bound", "PodSetConflict")
    await world.running_pods(1)
    assert len(world.gke.record.requests) == 1


async def test_long_and_dotted_names_get_capacity(world):
    await world.queue()
    names = ["v1.2.train", *("a." * 125 + ending for ending in ("one", "two"))]
    await world.submit(*map(workload, names), job("j" * 63))

    await world.admitted(*names)
    await world.running_pods(1)

    assert world.gke.record.failures == []
    assert len(world.gke.record.requests) == 4


async def test_a_workload_that_cannot_be_read_says_so_and_harms_no_other(world):
    await world.queue()
    await world.submit(workload("good"))
    await world.admitted("good")
    # Kueue reserves quota for the init container, and does not miss the others.
    hollow = pod()
    hollow["spec"] |= {"initContainers": hollow["spec"]["containers"], "containers": []}
    await world.submit(workload("hollow", hollow), workload("later"))

    assert "cannot be read" in await world.rejected("hollow", "InvalidWorkload")
    assert "containers" in (await world.told("hollow", "InvalidWorkload"))[0]["message"]
    await world.admitted("later")


@pytest.mark.parametrize(
    ("resource", "name", "spec", "complaint"),
    [
        (r.CAPACITY_POLICIES, "bad", {"source": "Spot"}, "spec.source"),
        (r.CAPACITY_POLICIES, "bad", {"runDuration": {"maxSeconds": 604_801}}, "maxSeconds"),
        (r.CAPACITY_POLICIES, "bad", {"runDuration": {"defaultSeconds": 900, "maxSeconds": 600}}, "exceed"),
        (r.RESIZE_REQUEST_QUOTAS, "default", {"limit": -1}, "spec.limit"),
        (r.RESIZE_REQUEST_QUOTAS, "second", {"limit": 1}, "name it default"),
    ],
)
async def test_the_api_server_refuses_invalid_settings(sandbox, resource, name, spec, complaint):
    with pytest.raises(ApiError, match=complaint):
        await sandbox.client.create(resource, {"metadata": {"name": name}, "spec": spec})


async def failure_of_run(kubeconfig):
    """The one line that `flexkeeper run` prints as it gives up."""
    arguments = ("run", "--kubeconfig", kubeconfig, "--metrics-address", "127.0.0.1:0")
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "admission", *arguments, stderr=asyncio.subprocess.PIPE
    )
    try:
        _, errors = await asyncio.wait_for(child.communicate(), 60)
    finally:
        if child.returncode is None:
            child.kill()
    assert child.returncode != 0
    (line,) = errors.decode().splitlines()
    return line


async def test_a_bad_kubeconfig_or_a_missing_permission_is_one_line(sandbox, tmp_path):
    powerless = await sandbox.service_account_kubeconfig("default", "default")
    (tmp_path / "garbled").write_text("clusters: [")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        config = yaml.safe_load(powerless.read_text())
        config["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{deaf.getsockname()[1]}"
        (tmp_path / "down").write_text(yaml.safe_dump(config))
        expected = {
            tmp_path / "absent": "absent",
            tmp_path / "garbled": "garbled",
            tmp_path / "down": "cannot use the API server",
            powerless: "Install flexkeeper's RBAC",
        }

        lines = await asyncio.gather(*map(failure_of_run, expected))

    for line, cause in zip(lines, expected.values(), strict=True):
        assert cause in line


async def test_a_missing_crd_is_one_line(world):
    crd = await world.client.get(r.CRDS, r.CAPACITY_POLICIES.qualified_name)

    async def serve(served):
        versions = [version | {"served": served} for version in crd["spec"]["versions"]]
        await world.client.patch(r.CRDS, name_of(crd), {"spec": {"versions": versions}})

        async def discovered():
            kinds = await world.client.request("GET", f"/apis/{r.CAPACITY_POLICIES.api_version}")
            return ("CapacityPolicy" in [kind["kind"] for kind in kinds["resources"]]) == served

        await world.until(discovered)

    await world.controller.stop()
    try:
        await serve(False)
        line = await failure_of_run(world.sandbox.kubeconfig)
    finally:
        await serve(True)

    assert name_of(crd) in line
    assert "kubectl apply -k" in line
