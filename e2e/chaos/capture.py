"""Captures the fixtures of tests/stored from real runs: `pytest e2e/chaos/capture.py`.

Each is a whole cluster at rest. A file that exists is kept, since later releases must go on reading it:
give a new state a new name.
"""

from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from admission.api.names import VERSION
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
from e2e.support.tpus import (
    arrivals,
    host,
    launcher,
    multislice,
)
from e2e.support.world import name_of

FOLDER = Path(__file__).parents[2] / "tests" / "stored" / VERSION
_SETTINGS = (
    r.CAPACITY_POLICIES,
    r.RESIZE_REQUEST_QUOTAS,
    r.ADMISSION_CHECKS,
    r.RESOURCE_FLAVORS,
    r.CLUSTER_QUEUES,
)
_OF_JOBS = (
    r.CAPACITY_CLAIMS,
    r.PROVISIONING_REQUESTS,
    r.POD_TEMPLATES,
    r.WORKLOADS,
    r.JOBSETS,
    r.JOBS,
    r.PODS,
)
_PATIENT = {"retryStrategy": {"backoffBaseSeconds": 600}}


@pytest.fixture
def save(world, proxy, request):
    path = FOLDER / f"{request.node.name.removeprefix('test_')}.yaml"
    if path.exists():
        pytest.skip(f"{path.name} exists")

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
