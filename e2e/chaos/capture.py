"""Captures the fixtures of tests/stored from real runs: `pytest e2e/chaos/capture.py`.

Each is a whole cluster at rest. A file that exists is kept, since later releases must go on reading it:
give a new state a new name. It goes in a folder named after the commit that wrote it.
"""

import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from admission.kube import resources as r
from admission.sandbox.controller import NAMESPACE
from e2e.chaos.lifecycles import InstanceGroup, SliceRecovery
from e2e.support.invariants import CLAIM_UID
from e2e.support.jobs import DURATION, job, pod
from e2e.support.renewals import (
    LIFE,
    make_due,
    on_generation,
    renewing,
)
from e2e.support.repairs import is_whole, nodes_under, resilient_job, resilient_jobset
from e2e.support.tpus import (
    arrivals,
    host,
    launcher,
    multislice,
)
from e2e.support.world import name_of

STORED = Path(__file__).parents[2] / "tests" / "stored"
_SETTINGS = (
    r.CAPACITY_POLICIES,
    r.RESIZE_REQUEST_QUOTAS,
    r.ADMISSION_CHECKS,
    r.RESOURCE_FLAVORS,
    r.CLUSTER_QUEUES,
)
_OF_JOBS = (
    r.LOCAL_QUEUES,
    r.CAPACITY_CLAIMS,
    r.PROVISIONING_REQUESTS,
    r.POD_TEMPLATES,
    r.WORKLOADS,
    r.JOBSETS,
    r.JOBS,
    r.PODS,
)
_OBJECT_QUOTAS = r.Resource("v1", "ResourceQuota", "resourcequotas")
_PATIENT = {"retryStrategy": {"backoffBaseSeconds": 600}}


@pytest.fixture
def save(world, proxy, request):
    name = f"{request.node.name.removeprefix('test_')}.yaml"
    if any(STORED.glob(f"*/{name}")):
        pytest.skip(f"{name} exists")
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], cwd=STORED, text=True)
    path = STORED / commit.strip() / name
    path.parent.mkdir(exist_ok=True)

    async def read():
        found = {kind: await world.client.list(kind) for kind in (*_SETTINGS, r.SLICES)}
        found |= {kind: await world.list(kind) for kind in _OF_JOBS}
        found[r.LEASES] = await world.list(r.LEASES, NAMESPACE, labels=CLAIM_UID)
        found[r.NODES] = [
            node for node in await world.client.list(r.NODES) if "default-pool" not in name_of(node)
        ]
        objects = [{"apiVersion": k.api_version, "kind": k.kind} | obj for k in found for obj in found[k]]
        for obj in objects:
            obj["metadata"].pop("managedFields", None)
        return objects

    async def at_rest():
        objects = await read()
        await proxy.quiet(1.2)
        return objects if objects == await read() else None

    async def write():
        objects = await world.until(at_rest)
        captured = {"at": datetime.now(UTC).isoformat(), "objects": objects}
        text = yaml.safe_dump(captured, default_flow_style=None, width=160)
        path.write_text(f"# Captured by e2e/chaos/capture.py. Never edit it.\n{text}")

    return write


async def test_queued(world, save):
    await world.queue(_PATIENT | {"runDuration": {"defaultSeconds": 86400}, "ignoredResources": ["cpu"]})
    await world.set_quota(1, perNamespace={"default": 5}, displacement={"minPriority": 1000})
    await world.submit(job("finished", pod(seconds=0.1)), job("running"))
    await world.submit(job("rejected", annotations={DURATION: "long"}))
    await world.phases(Released=1, Ready=1, Rejected=1)
    world.gke.fail_next("InternalError", "Try again.")
    await world.submit(job("backing-off"))
    await world.phases(BackingOff=1)
    world.gke.stock_out()
    await world.submit(job("queued"))
    await world.in_googles_queue(1)
    await world.submit(job("waiting"))
    await world.phases(Provisioning=1, Waiting=1)
    await save()


async def test_refused(world, save):
    await world.queue()
    await world.set_quota(5)
    world.gke.set_quota(1)
    world.gke.stock_out()
    await world.submit(job("queued"))
    await world.in_googles_queue(1)
    await world.submit(job("refused"))
    await world.claim("refused", where=lambda status: "setback" in status)
    await save()


async def test_renewing(world, save):
    await world.queue(renewing())
    await world.set_quota(5)
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train"))
    await on_generation(world, "train", 1, 1)
    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "train")
    await on_generation(world, "train", 2, 1)
    world.gke.stock_out()
    await make_due(world, r.JOBS, "train")
    await world.claim("train", "Renewing", "WaitingForCapacity")
    await save()


async def test_handing_over(world, save):
    await world.queue(renewing(graceSeconds=600))
    await world.set_quota(5)
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train"))
    await on_generation(world, "train", 1, 1)
    await make_due(world, r.JOBS, "train")
    await world.claim("train", "HandingOver")
    await save()


async def test_multislice(world, save):
    await world.queue()
    await world.set_quota(5)
    await world.submit(multislice("running", 2))
    await world.running_pods(8)
    world.gke.stock_out()
    world.gke.release(1)
    await world.submit(multislice("half", 2))
    await world.claim("half", where=arrivals)
    await save()


async def test_node_by_node(world, save):
    await world.queue({"source": "NodeByNode"})
    await world.set_quota(1)
    flex = pod(selector={"cloud.google.com/gke-flex-start": "true"})
    await world.submit(job("running", flex))
    await world.running_pods(1)
    world.gke.stock_out()
    await world.submit(
        job("granted", pod(gpus=8, selector=flex["spec"]["nodeSelector"])), job("waiting", flex)
    )
    await world.phases(Ready=2, Waiting=1)
    await save()


async def test_dynamic_slice(world, compute, save):
    lifecycle = SliceRecovery(world, compute)
    for step in (lifecycle.set_up, lifecycle.stage, lifecycle.play):
        await step()
    await world.submit(job("waiting", host("4x4x4"), pods=16))
    await world.claim("waiting", "Waiting")
    await save()


async def test_instance_group(world, compute, save):
    lifecycle = InstanceGroup(world, compute)
    await lifecycle.set_up()
    await lifecycle.start_job(launcher("train"))
    await world.submit(launcher("waiting"))
    await world.claim("waiting", "Waiting")
    await save()


async def running(world, *jobs):
    """Start jobs of two pods each, and return the name of a node of each."""
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(*jobs)
    for name in map(name_of, jobs):
        await world.claim(name, "Ready", where=is_whole)
    return [min(await nodes_under(world, name, 2)) for name in map(name_of, jobs)]


async def test_mid_renewal(world, save):
    await world.queue(renewing(graceSeconds=600))
    await world.set_quota(1)
    await running(world, *(resilient_job(name, 2) for name in ("noticed", "asking", "in-line")))
    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "noticed")
    await world.claim("noticed", "HandingOver")
    world.gke.stock_out()
    for name, reason in (("asking", "WaitingForCapacity"), ("in-line", "WaitingForSlot")):
        await make_due(world, r.JOBS, name)
        await world.claim(name, "Renewing", reason)
    await save()


async def test_mid_stop(world, save):
    await world.queue(renewing())
    await world.set_quota(5)
    await running(world, resilient_job("train", 2))
    world.gke.settings.pod_termination_seconds = 15
    world.gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "train")
    await world.claim("train", where=lambda status: "stoppingSince" in status.get("handover", {}))
    await save()


async def test_mid_repair(world, save):
    await world.queue(renewing())
    await world.set_quota(5)
    due, first, second = await running(
        world, resilient_job("maintained", 2), resilient_jobset("gang", 2), resilient_job("solo", 2)
    )
    world.gke.stock_out()
    await world.gke.lose_node(first)
    await world.claim("gang", "Provisioning", "WaitingForCapacity")
    await world.gke.lose_node(second)
    await world.claim("solo", "Provisioning", "WaitingForCapacity")
    await world.gke.schedule_maintenance(due, time.time() + LIFE / 4)
    await world.in_googles_queue(3)
    await save()


async def test_warned(world, save):
    await world.queue()
    await world.set_quota(5)
    lost, due, *_ = await running(
        world, *(resilient_job(name, 2) for name in ("lost", "maintained", "ending", "revoked"))
    )
    await world.gke.lose_node(lost)
    await world.gke.schedule_maintenance(due, time.time() + 1800)
    await make_due(world, r.JOBS, "ending")
    await world.gke.move_end(await nodes_under(world, "revoked", 2), time.time() + 3)
    for name, reason in (("lost", "NodeLost"), ("maintained", "Maintenance"), ("ending", "NodesEnding")):
        await world.claim(name, "Ready", reason)
    await world.claim("revoked", reason="CapacityRevoked")
    await save()


async def test_create_failed(world, save):
    await world.queue(_PATIENT)
    await world.set_quota(5)
    none = {
        "metadata": {"name": "none", "namespace": world.name},
        "spec": {"hard": {"count/podtemplates": 0}},
    }
    await world.client.create(_OBJECT_QUOTAS, none)
    counted = {"status": none["spec"] | {"used": none["spec"]["hard"]}}
    await world.client.patch(_OBJECT_QUOTAS, "none", counted, world.name, subresource="status")
    await world.submit(job("train"))
    await world.claim("train", "BackingOff", "CreateFailed")
    await save()


async def test_check_inactive(world, save):
    await world.queue()
    await world.set_quota(0)
    await world.submit(job("train"))
    await world.claim("train", "Waiting", "WaitingForSlot")
    await world.client.delete(r.CAPACITY_POLICIES, world.name)
    await world.claim("train", "Waiting", "CheckInactive")
    await save()


async def test_unsupported(world, save):
    world.require_real_kueue("concurrent admission")
    await world.queue(concurrentAdmissionPolicy={"migration": {"mode": "TryPreferredFlavors"}})
    await world.set_quota(5)
    await world.submit(job("train"))
    await world.until(lambda: any(status["reason"] == "Unsupported" for status in world.claims().values()))
    await save()


async def test_waiting_for_hardware(world, compute, save):
    lifecycle = InstanceGroup(world, compute)
    await lifecycle.set_up()
    await lifecycle.start_job(launcher("train"))
    await world.submit(launcher("waiting"))
    await world.claim("waiting", "Waiting", "WaitingForHardware")
    await save()
