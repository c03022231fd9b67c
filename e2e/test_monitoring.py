"""A real Prometheus answers every panel through a busy day and a failover, and in a trial with no check of ours."""

import re
import shutil
import subprocess
import time

import aiohttp
import pytest
import yaml

from admission import clock
from admission.accounting.usage import usage_at
from admission.api.claim import ClaimStatus
from admission.api.workload import Workload
from admission.forecast.stored import StoredHistory
from admission.kube import resources as r
from admission.sandbox.cluster import Implementation
from admission.telemetry.catalogue import SECTIONS
from admission.telemetry.labels import accelerator_labels
from e2e.support.commands import report
from e2e.support.jobs import H100, job, pod
from e2e.support.manual import blocks, shell
from e2e.support.renewals import (
    LIFE,
    make_due,
    renewing,
)
from e2e.support.repairs import SPARE
from e2e.support.tpus import (
    arrivals,
    host,
    multislice,
)
from e2e.support.world import ACCELERATOR_TOLERATIONS
from tests.support.builders import START
from tests.support.prometheus import RULES, Prometheus, dashboards, filled, panels_of, queries_of
from tests.support.waits import waits

L4, V6E, B200 = "nvidia-l4", "tpu-v6e-slice", "nvidia-b200"
PRICE = 3600  # So that one GPU costs 1 a second.
SLACK = 8  # GPU-seconds: claims count whole seconds, and increase() extrapolates.
RESOURCE_QUOTAS = r.Resource("v1", "ResourceQuota", "resourcequotas")
FIRING = ("QuotaSaturated", "IdleCapacityHeld", "NodeLost", "CreateRefused", "ReconcileErrors")

# By dashboard and panel: a number, or numbers by the values of each series' labels in the order of their names.
EXPECTED = {
    "at-a-glance": {
        "Lost nodes, no repair": 1,
        "Jobs at risk in 1 h": 0,
        "Jobs at risk in 12 h": 4,
        "Accelerators wasted now": 18,  # The early slice, a spare, and what is left of the broken job.
        "Accelerators beyond Kueue's quota": {("spare",): 1},
        "Nodes lost": {(L4,): 1, ("tpu7x",): 1},
        "Repairs": {("CapacityLost",): 1},
    },
    "queue": {
        "Quota is the bottleneck": 1,
        "Slots in use": 1,
        "In line for a slot": 2,
        "Waiting for Google": 3,  # With the request made by hand.
        "Backing off": 0,
        "Slots": {("ours",): 3, ("others",): 1},
        "Expected wait": {(B200, "1", "median"): 600},
        "Rejected jobs": {("RequestFailed",): 1},
        "What GKE said": {("reject", "PermissionDenied"): 1, ("wait", "InternalError"): 1},
        "Setbacks per hour": {("RequestFailed",): 1, ("CapacityLost",): 1},
        "Waiting jobs by reason": {("WaitingForSlot",): 2, ("WaitingForCapacity",): 3},
        "How requests ended": {
            (L4, "provisioned"): 4,
            (L4, "failed"): 2,
            (V6E, "provisioned"): 1,
            ("tpu7x", "provisioned"): 2,
        },
    },
    "lifetime": {
        "Jobs expiring in 12 h": 4,  # The slice that came early is ageing too.
        "Nodes ending in 12 h": 10,
        "Due, successor awaited": 1,
        "Due, no successor": 1,
        "Idle accelerators": 17,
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


async def play(world, prometheus):
    """Ends with all four slots taken, by a successor, a slice, a job and a stranger, and two jobs in line."""
    gke, dynamic = world.gke, f"{world.name}-dynamic"
    gke.settings.node_life_seconds = LIFE
    gke.settings.slice_forming_seconds = gke.settings.slice_label_seconds = 0.2
    gke.settings.slice_teardown_seconds = 0.2
    await gke.add_block("block", cubes=1)
    await world.queue(renewing() | {"prices": {"perAcceleratorHour": {L4: PRICE}}})
    await world.set_quota(4, cancelCooldownSeconds=0)
    await block_a_job_for_a_while(world, prometheus)
    await add_dynamic_queue(world, dynamic)
    await world.submit(job("sliced", host("2x2x1"), labels={"kueue.x-k8s.io/queue-name": dynamic}))

    gke.fail_next("PermissionDenied", "No.")
    await world.submit(job("denied"))
    await world.claim("denied", "Rejected")
    gke.fail_next("InternalError", "Try again.", after_acceptance=True)
    await world.submit(
        job("renewed", annotations=SPARE), job("mortal", annotations={"flexkeeper.dev/renew": "false"})
    )
    await world.running_pods(3)
    await lose_a_node_for_good(world)
    await have_a_claim_refused(world)

    (sliced,) = arrivals(await world.claim("sliced", "Ready"))
    await gke.fail_partition(sliced["assets"][0])
    gke.settings.node_life_seconds += LIFE
    await make_due(world, r.JOBS, "renewed")
    await world.claim(
        "renewed", "Ready", where=lambda status: status["renewals"] and "trainingSince" in status
    )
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


async def lose_a_node_for_good(world):
    before = world.gke.flex_start_nodes()
    await world.submit(job("broken", pods=2, backoffLimit=9, annotations={"flexkeeper.dev/renew": "false"}))
    await world.running_pods(5)
    await world.claim(
        "broken",
        where=lambda status: status["capacity"]["requests"][0].get("whole") and "startedAt" in status,
    )
    await world.gke.lose_node(min(world.gke.flex_start_nodes() - before))
    await world.claim("broken", "Ready", "NodeLost")


async def namespace_without(world, suffix, resource):
    namespace = await world.add_namespace(f"{world.name}-{suffix}")
    none = {f"count/{resource.qualified_name}": "0"}
    quota = {"metadata": {"name": "none", "namespace": namespace}, "spec": {"hard": none}}
    await world.client.create(RESOURCE_QUOTAS, quota)
    # The sandbox runs no quota controller to fill this in.
    status = {"status": {"hard": none, "used": none}}
    await world.client.patch(RESOURCE_QUOTAS, "none", status, namespace, subresource="status")
    return namespace


async def block_a_job_for_a_while(world, prometheus):
    namespace = await namespace_without(world, "blocked", r.POD_TEMPLATES)
    await world.submit(job("blocked", pod(selector=H100)), namespace=namespace)
    blocked = await world.until(lambda: shown(prometheus, "at-a-glance", "Blocked jobs"))
    assert list(blocked) == [("nvidia-h100-80gb", "Job", "blocked", namespace, "CreateFailed")]
    await world.client.delete(r.JOBS, "blocked", namespace)


async def have_a_claim_refused(world):
    namespace = await namespace_without(world, "locked", r.CAPACITY_CLAIMS)
    await world.submit(job("locked-out"), namespace=namespace)
    await world.until(
        lambda: world.metric("flexkeeper_refused_jobs", job_namespace=namespace, object="claim")
    )


async def remember_waits(world):
    yesterday = int((clock.now() - START).total_seconds()) - 86400
    history = StoredHistory(saved_at=clock.now(), waits=waits([600] * 40, accelerator=B200, start=yesterday))
    await world.client.apply(r.CONFIG_MAPS, history.to_config_map("flexkeeper-system"), manager="flexkeeper")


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
    result = await prometheus.query(queries_of(board, title, **chosen)[0])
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


async def assert_every_query_has_data(world, prometheus, since):
    """A wait that has only just begun shows as 0, which its panel leaves out."""

    async def none_is_empty():
        return not await queries_without_data(prometheus, since)

    try:
        await world.until(none_is_empty, seconds=20)
    except TimeoutError:
        assert await queries_without_data(prometheus, since) == []


async def queries_without_data(prometheus, since):
    empty = []
    for dashboard in dashboards().values():
        for panel in panels_of(dashboard):
            for target in panel["targets"]:
                query = filled(target["expr"], dashboard)
                instant = target["instant"] and panel["title"] != "Blocked jobs"  # None is any longer.
                span = {} if instant else {"start": since, "end": time.time(), "step": 1}
                found = (await prometheus.get("query_range" if span else "query", query=query, **span))[
                    "result"
                ]
                points = [point for each in found for point in each.get("values") or [each["value"]]]
                if not points or any(value in ("NaN", "+Inf") for _, value in points):
                    empty.append((panel["title"], query, points))
        for variable in dashboard["templating"]["list"]:
            if variable["type"] == "query":
                selector, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
                selector = filled(selector, dashboard)
                offered = await prometheus.get(f"label/{label}/values", **{"match[]": selector})
                assert offered or label == "cluster", variable["query"]
    return empty


async def assert_spending_matches_the_claims(world, prometheus):
    async def panel(title):
        return await shown(prometheus, "at-a-glance", title, accelerator=L4)

    # Each figure grows by the second, so the claims are read both before and after.
    def by_the_claims():
        used = [
            usage_at(ClaimStatus.read(status), Workload.read({"metadata": {"name": name}}), clock.now())
            for name, status in world.claims().items()
        ]
        on_l4 = [each.accelerator_seconds[L4] for each in used if L4 in (each.accelerator_seconds or ())]
        return sum(each.running for each in on_l4), sum(each.overlap + each.idle for each in on_l4)

    async def agree():
        least = by_the_claims()
        spent, wasted = await panel("Spending by namespace"), await panel("Waste by namespace")
        assert (list(spent), (world.name, "idle") in wasted) == ([(world.name,)], True)
        waste = sum(wasted.values())
        figures = zip(least, (spent[world.name,] - waste, waste), by_the_claims(), strict=True)
        return all(low - SLACK <= figure <= high + SLACK for low, figure, high in figures)

    await world.until(agree)  # A scrape may be late.
    assert 0 < (await panel("Goodput"))[()] < 1
    by_job = {key[1]: share for key, share in (await panel("Goodput by job")).items()}
    assert by_job["broken"] < by_job["mortal"] == 1
    assert (await panel("Lost time by cause"))["Repair",] > 0
    assert await shown(prometheus, "at-a-glance", "Spent", accelerator=V6E) == {}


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
    await remember_waits(world)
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
                await play(world, prometheus)
            finally:
                world.controller = shared

            await settles(world, prometheus, EXPECTED)
            await assert_every_query_has_data(world, prometheus, began)

            async def all_have_waited():
                found = await shown(prometheus, "queue", "Longest-waiting jobs")
                return found if all(found.values()) else None

            waiting = await world.until(all_have_waited)
            assert {key[2] for key in waiting} == {"train", "queued", "by-hand", "next", "last"}
            assert all(0 < seconds < time.time() - began for seconds in waiting.values())
            filtered = await shown(prometheus, "queue", "Longest-waiting jobs", accelerator=V6E)
            assert list(filtered) == [(V6E, "JobSet", "train", world.name, "WaitingForCapacity")]
            assert LIFE - 300 < (await shown(prometheus, "lifetime", "Next expiry"))[()] <= LIFE

            async def firing():
                raised = (await prometheus.get("alerts"))["alerts"]
                # One alert fires for two namespaces, in any order.
                raised = [a for a in raised if a["labels"].get("job_namespace") != f"{world.name}-blocked"]
                alerts = {a["labels"]["alertname"]: a for a in raised if a["labels"].get("accelerator") != L4}
                return alerts if {*alerts} == {f"Flexkeeper{name}" for name in FIRING} else None

            told = {
                name: alert["annotations"]["description"]
                for name, alert in (await world.until(firing)).items()
            }
            assert told["FlexkeeperIdleCapacityHeld"].startswith(f"16 {V6E} are held")
            assert told["FlexkeeperNodeLost"].startswith(f"Job {world.name}/broken lacks 1 of its nodes.")
            assert (
                f"claim cannot be created for 1 of the jobs in {world.name}-locked"
                in told["FlexkeeperCreateRefused"]
            )
            await assert_spending_matches_the_claims(world, prometheus)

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

            async def line_is_rebuilt():
                # The job whose claim is refused stands in line during each of its tries.
                return await world.metric("flexkeeper_line_length", standby) == 2

            await world.until(line_is_rebuilt)
            assert await world.metric("flexkeeper_renewals_total", standby, accelerator=L4) == 0
    assert "crashed" not in leader.log.read_text() + standby.log.read_text()


async def askers(world):
    """A function that asks for a node with no check of ours, and the kind of job that the panels then name."""
    if world.sandbox.description.kueue is Implementation.STAND_IN:  # It has no built-in check.
        template = pod(tolerations=ACCELERATOR_TOLERATIONS)
        return lambda name: world.add_foreign_request(name, template), "ProvisioningRequest"
    config = {
        "provisioningClassName": "queued-provisioning.gke.io",
        "retryStrategy": {"backoffLimitCount": 0},
    }
    await world.add(r.PROVISIONING_REQUEST_CONFIGS, world.name, spec=config)
    await world.add_check(world.name, r.PROVISIONING_REQUEST_CONFIGS, "kueue.x-k8s.io/provisioning-request")
    await world.add_flavor(world.name)
    await world.add_cluster_queue({world.name: {}}, [{"name": world.name}])
    return lambda name: world.submit(job(name)), "Job"


async def test_a_trial_shows_the_built_in_checks_slots_waits_refusals_and_expiries(world, tmp_path):
    ask, kind = await askers(world)
    gke, life = world.gke, 3000
    gke.settings.node_life_seconds = life
    gke.set_quota(1)
    async with Prometheus.run(tmp_path, [world.controller.address]) as prometheus:
        await ask("served")
        await world.until(gke.flex_start_nodes)
        gke.stock_out()
        began = time.time()
        await ask("patient")
        await world.in_googles_queue(1)
        await ask("refused")

        expected = {
            "at-a-glance": {"Jobs at risk in 1 h": 1, "Lost nodes, no repair": 0},
            "queue": {
                "Quota is the bottleneck": 1,
                "Slots": {("others",): 1, ("ours",): 0},
                "Slots by namespace": {(world.name,): 1},
                "Waiting for Google": 1,
                "Refused by Google": 1,
                "How requests ended": {(L4, "provisioned"): 1},
            },
            "lifetime": {"Jobs expiring in 12 h": 1, "Nodes ending in 12 h": 1, "Due, no successor": 1},
        }
        await settles(world, prometheus, expected)
        waiting = await shown(prometheus, "queue", "Longest-waiting jobs")
        assert list(waiting) == [(L4, kind, "patient", world.name, "WaitingForCapacity")]
        assert 0 < (await shown(prometheus, "queue", "Oldest request"))[()] <= time.time() - began + 1
        at_risk = await shown(prometheus, "at-a-glance", "Jobs at risk")
        assert at_risk == {(L4, kind, "served", world.name, "none"): pytest.approx(life, abs=120)}
    assert world.claims() == {}


async def test_the_manuals_prices_put_a_cost_on_a_job_and_its_spare(world):
    labels = {"job_namespace": world.name, "accelerator": "nvidia-h100-80gb"}

    async def explained():
        found = await report("explain", "job/train", "-n", world.name, kubeconfig=world.sandbox.kubeconfig)
        return next((each for each in found["cost"]["accelerators"] if each["runningHours"]), None)

    await world.queue(renewing())
    await shell(world.sandbox, blocks("admin/operate.md", "Costs")[0].replace(" flex ", f" {world.name} "))
    prices = (await world.client.get(r.CAPACITY_POLICIES, world.name))["spec"]["prices"]["perAcceleratorHour"]
    assert set(prices) <= set(accelerator_labels())

    spare = {"flexkeeper.dev/spare-nodes": "1"}
    await world.submit(job("train", pod(gpus=8, selector=H100), pods=4, annotations=spare))
    await world.running_pods(4)

    cost = await world.until(explained)
    assert cost["wasted"] == pytest.approx(4.79 * cost["idleHours"], abs=0.001)
    assert 0 < cost["wasted"] < cost["spent"]
    held = [await world.metric("flexkeeper_accelerators", **labels, use=use) for use in ("running", "idle")]
    assert held == [32, 8]
    assert await world.metric("flexkeeper_cost_total", **labels, use="idle") > 0
