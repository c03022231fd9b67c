"""A real Prometheus scrapes a leader and a standby through a busy day, and answers every panel."""

import re
import shutil
import subprocess
import time

import aiohttp
import pytest
import yaml

from admission.kube import resources as r
from admission.telemetry.catalogue import SECTIONS
from e2e.support.jobs import H100, job, pod
from e2e.support.renewals import (
    LIFE,
    make_due,
    on_generation,
    renewing,
)
from e2e.support.tpus import (
    arrivals,
    host,
    multislice,
)
from e2e.support.world import ACCELERATOR_TOLERATIONS
from tests.support.prometheus import RULES, Prometheus, dashboards, filled, panels_of

L4, V6E = "nvidia-l4", "tpu-v6e-slice"

# By dashboard and panel: a number, or numbers by the values of each series' labels in the order of their names.
EXPECTED = {
    "queue": {
        "Quota is the bottleneck": 1,
        "Slots in use": 1,
        "In line for a slot": 2,
        "Waiting for Google": 2,
        "Backing off": 0,
        "Slots": {("ours",): 3, ("others",): 1},
        "Rejected jobs": {("RequestFailed",): 1},
        "What GKE said": {("reject", "PermissionDenied"): 1, ("retry", "InternalError"): 1},
        "Setbacks per hour": {("RequestFailed",): 1, ("CapacityLost",): 1},
        "Waiting jobs by reason": {("WaitingForSlot",): 2, ("WaitingForCapacity",): 2},
        "How requests ended": {
            (L4, "provisioned"): 3,
            (L4, "failed"): 2,
            (V6E, "provisioned"): 1,
            ("tpu7x", "provisioned"): 2,
        },
    },
    "lifetime": {
        "Jobs expiring in 12 h": 3,  # The slice that came early is ageing too.
        "Nodes ending in 12 h": 7,
        "Due, successor awaited": 1,
        "Due, no successor": 1,
        "Idle accelerators": 16,
        "Renewals": 1,
        "Handovers": {("Pause", "SuccessorReady"): 1, ("Pause", "CapacityLost"): 1},
    },
    "slices": {
        "Slices ready": 1,
        "Slices awaited": 1,
        "Slices held": 1,
        "Jobs assembling": 1,
        "Idle chips": 16,
        "Capacity lost": 1,
        "Slice objects": {("ACTIVE",): 1},
        "Cubes by health": {("Unhealthy",): 1},
        "Free partitions": {("2x2x1",): 14, ("2x2x2",): 7},
        "Quarantined partitions": {("2x2x1",): 1},
    },
    "controller": {"Leaders": 1, "Replicas": 2, "Unreadable objects": 0},
}


async def play(world):
    """Ends with all four slots taken, by a successor, a slice, a job and a stranger, and two jobs in line."""
    gke, dynamic = world.gke, f"{world.name}-dynamic"
    gke.settings.node_life_seconds = LIFE
    gke.settings.slice_forming_seconds = gke.settings.slice_label_seconds = 0.2
    gke.settings.slice_teardown_seconds = 0.2
    await gke.add_block("block", cubes=1)
    await world.queue(renewing())
    await world.set_quota(4, cancelCooldownSeconds=0)
    await add_dynamic_queue(world, dynamic)
    await world.submit(job("sliced", host("2x2x1"), labels={"kueue.x-k8s.io/queue-name": dynamic}))

    gke.fail_next("PermissionDenied", "No.")
    await world.submit(job("denied"))
    await world.claim("denied", "Rejected")
    gke.fail_next("InternalError", "Try again.", after_acceptance=True)
    await world.submit(job("renewed"), job("mortal", annotations={"flexkeeper.dev/renew": "false"}))
    await world.running_pods(3)

    (sliced,) = arrivals(await world.claim("sliced", "Ready"))
    await gke.fail_partition(sliced["assets"][0])
    gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "renewed")
    await on_generation(world, "renewed", 2, 1)
    await world.claim("sliced", "Ready", where=lambda status: status["grants"] == 2)

    gke.stock_out()
    await world.submit(multislice("train", 2))
    await world.in_googles_queue(2)
    gke.release(1)
    await world.claim("train", where=arrivals)
    for name in ("renewed", "mortal"):
        await make_due(world, r.JOBS, name)
    await world.add_foreign_request("by-hand", pod(tolerations=ACCELERATOR_TOLERATIONS))
    await world.submit(job("queued"))
    await world.in_googles_queue(4)
    await world.submit(job("next", pod(selector=H100)), job("last", pod(selector=H100)))


async def add_dynamic_queue(world, name):
    await world.add(r.CAPACITY_POLICIES, name, spec={"source": "DynamicSlice"})
    await world.add_check(name)
    spec = (await world.client.get(r.CLUSTER_QUEUES, world.name))["spec"]
    checks = {"admissionChecksStrategy": {"admissionChecks": [{"name": name}]}}
    await world.add(r.CLUSTER_QUEUES, name, spec=spec | checks)
    queue = {"metadata": {"name": name, "namespace": world.name}, "spec": {"clusterQueue": name}}
    await world.client.create(r.LOCAL_QUEUES, queue)


def impatient_rules():
    rules = yaml.safe_load(RULES.read_text())
    for group in rules["groups"]:
        group["interval"] = "1s"
        for rule in group["rules"]:
            del rule["for"]
    return rules


async def shown(prometheus, board, title, **chosen):
    """What a panel's first query gives."""
    dashboard = dashboards()[board]
    (panel,) = (each for each in panels_of(dashboard) if each["title"] == title)
    result = await prometheus.query(filled(panel["targets"][0]["expr"], dashboard, **chosen))
    return {tuple(labels[name] for name in sorted(labels)): value for labels, value in result}


async def mismatches(prometheus, expected):
    found = {}
    for board, panels in expected.items():
        for title, values in panels.items():
            actual = await shown(prometheus, board, title)
            if not (values if isinstance(values, dict) else {(): values}).items() <= actual.items():
                found[title] = actual
    return found


async def settles(world, prometheus, expected):
    wrong = {}

    async def right():
        wrong.clear()
        wrong.update(await mismatches(prometheus, expected))
        return not wrong

    try:
        await world.until(right, seconds=20)
    except TimeoutError:
        pytest.fail(f"these panels show something else: {wrong}")


async def assert_every_query_has_data(prometheus, since):
    empty = []
    for dashboard in dashboards().values():
        for panel in panels_of(dashboard):
            for target in panel["targets"]:
                query = filled(target["expr"], dashboard)
                span = {} if target["instant"] else {"start": since, "end": time.time(), "step": 1}
                found = (await prometheus.get("query_range" if span else "query", query=query, **span))[
                    "result"
                ]
                points = [point for each in found for point in each.get("values") or [each["value"]]]
                if not points or any(value in ("NaN", "+Inf") for _, value in points):
                    empty.append((panel["title"], query, points))
        for variable in dashboard["templating"]["list"]:
            if variable["type"] == "query":
                selector, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
                offered = await prometheus.get(f"label/{label}/values", **{"match[]": selector})
                assert offered or label == "cluster", variable["query"]
    assert empty == []


async def exposition(controller):
    async with aiohttp.request("GET", f"{controller.url}/metrics") as reply:
        return await reply.text()


def families(text):
    return set(re.findall(r"^# TYPE (flexkeeper_\w+)", text, re.MULTILINE))


def assert_promtool_approves(text):
    if shutil.which("promtool"):
        done = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


async def test_every_panel_has_data_and_neither_a_standby_nor_a_failover_doubles_any(world, tmp_path):
    await world.controller.stop()
    async with world.sandbox.run_controller() as leader:
        await world.until(lambda: world.metric("flexkeeper_leader", leader))
        async with (
            world.sandbox.run_controller() as standby,
            Prometheus.run(
                tmp_path, [leader.address, standby.address], rules=impatient_rules()
            ) as prometheus,
        ):
            shared, world.controller, began = world.controller, leader, time.time()
            try:
                await play(world)
            finally:
                world.controller = shared

            await settles(world, prometheus, EXPECTED)
            await assert_every_query_has_data(prometheus, began)
            waiting = await shown(prometheus, "queue", "Longest-waiting jobs")
            assert {key[2] for key in waiting} == {"train", "queued", "next", "last"}
            assert all(0 < seconds < time.time() - began for seconds in waiting.values())
            filtered = await shown(prometheus, "queue", "Longest-waiting jobs", accelerator=V6E)
            assert list(filtered) == [(V6E, "JobSet", "train", world.name, "WaitingForCapacity")]
            assert LIFE - 300 < (await shown(prometheus, "lifetime", "Next expiry"))[()] <= LIFE

            async def firing():
                alerts = {a["labels"]["alertname"]: a for a in (await prometheus.get("alerts"))["alerts"]}
                return (
                    alerts
                    if {*alerts} == {"FlexkeeperQuotaSaturated", "FlexkeeperIdleCapacityHeld"}
                    else None
                )

            idle = (await world.until(firing))["FlexkeeperIdleCapacityHeld"]
            assert idle["annotations"]["description"].startswith(f"16 {V6E} are held")

            everything = {metric.name for section in SECTIONS for metric in section.metrics}
            own = {
                metric.name for section in SECTIONS if not section.leader_only for metric in section.metrics
            }
            assert families(await exposition(leader)) == everything
            assert own < families(await exposition(standby))
            assert await world.metric("flexkeeper_line_length", standby) is None
            assert_promtool_approves(await exposition(leader))

            await leader.stop()
            await settles(world, prometheus, EXPECTED | {"controller": {"Leaders": 1, "Replicas": 1}})
            assert await world.metric("flexkeeper_line_length", standby) == 2
            assert await world.metric("flexkeeper_renewals_total", standby, accelerator=L4) == 0
    assert "crashed" not in leader.log.read_text() + standby.log.read_text()
