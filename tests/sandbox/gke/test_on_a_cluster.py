"""The simulator against a real API server, scheduler and Job controller."""

import asyncio
import itertools
import time

import pytest

from admission.kube.resources import JOBS, LEASES, NAMESPACES, NODES, POD_TEMPLATES, PODS
from admission.kube.resources import PROVISIONING_REQUESTS as REQUESTS
from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.gke import (
    RUN_SECONDS,
    GkeSettings,
    GkeSimulator,
    NodePool,
    SimulatorCrashedError,
    wire,
)
from admission.sandbox.gke.cloud import Cloud
from tests.support.gke_builders import L4, pod_spec, request_object, states

_NAMESPACES = itertools.count()


@pytest.fixture(scope="module")
async def sandbox():
    async with Sandbox.start(SandboxOptions(stand_ins=True, manifests=False)) as started:
        yield started


@pytest.fixture
async def team(sandbox):
    await sandbox.gke.reset()
    team = Team(sandbox, f"team-{next(_NAMESPACES)}")
    await sandbox.client.create(NAMESPACES, {"metadata": {"name": team.namespace}})
    yield team
    await sandbox.run_kubectl("delete", "jobs,pods", "--all", "--wait=false", "-n", team.namespace)
    sandbox.gke.check()


class Team:
    def __init__(self, sandbox, namespace):
        self.client, self.gke, self.namespace = sandbox.client, sandbox.gke, namespace

    async def request(self, name, count=1, **parameters):
        metadata = {"name": f"{name}-0", "namespace": self.namespace}
        await self.client.create(POD_TEMPLATES, {"metadata": metadata, "template": {"spec": pod_spec()}})
        await self.client.create(REQUESTS, request_object(name, self.namespace, [count], parameters))

    async def job(self, name, spec, *, pods=1, consumes=None, run_seconds=None, retries=0):
        annotations = {RUN_SECONDS: run_seconds} if run_seconds else {}
        if consumes:
            annotations["autoscaling.x-k8s.io/consume-provisioning-request"] = consumes
            annotations["autoscaling.x-k8s.io/provisioning-class-name"] = "queued-provisioning.gke.io"
        template = {"metadata": {"annotations": annotations}, "spec": spec}
        job = {"parallelism": pods, "completions": pods, "backoffLimit": retries, "template": template}
        await self.client.create(JOBS, {"metadata": {"name": name, "namespace": self.namespace}, "spec": job})

    async def until(self, resource, condition, labels=""):
        async with asyncio.timeout(30):
            while not condition(items := await self.client.list(resource, self.namespace, labels=labels)):
                self.gke.check()
                await asyncio.sleep(0.05)
        return items

    async def until_all(self, resource, kind):
        return await self.until(resource, lambda items: items and all(is_true(i, kind) for i in items))

    async def nodes(self, pool, condition=lambda _: True):
        return await self.until(NODES, condition, labels=f"cloud.google.com/gke-nodepool={pool}")


def is_true(obj, kind):
    return any(
        c["type"] == kind and c["status"] == "True" for c in obj.get("status", {}).get("conditions", [])
    )


def taint_keys(node):
    return {taint["key"] for taint in node["spec"].get("taints", [])}


async def test_a_job_runs_on_the_nodes_of_its_request_which_then_go(team):
    team.gke.settings.unneeded_seconds = 30
    await team.request("train", 2, maxRunDurationSeconds="3600")
    [request] = await team.until_all(REQUESTS, "Provisioned")
    label = request["status"]["provisioningClassDetails"]["ResizeRequestName"]
    nodes = await team.nodes("l4-queued")
    assert [node["metadata"]["labels"]["autoscaling.gke.io/provisioning-request"] for node in nodes] == [
        label
    ] * 2
    assert taint_keys(nodes[0]) == {"nvidia.com/gpu", "cloud.google.com/gke-queued"}
    ends = nodes[0]["metadata"]["annotations"]["node.gke.io/machine-termination-datetime"]
    assert wire.parse_time(ends) - time.time() == pytest.approx(60, abs=5)

    await team.job("train", pod_spec(), pods=2, consumes="train", run_seconds="0.2")
    await team.until_all(JOBS, "Complete")
    pods = await team.client.list(PODS, team.namespace)
    assert {pod["spec"]["nodeName"] for pod in pods} == {node["metadata"]["name"] for node in nodes}
    assert pods[0]["spec"]["nodeSelector"] == {**L4, "autoscaling.gke.io/provisioning-request": label}
    assert pods[0]["metadata"]["annotations"]["cluster-autoscaler.kubernetes.io/safe-to-evict"] == "false"

    await team.client.delete(REQUESTS, "train", team.namespace)
    await team.nodes("l4-queued", lambda nodes: not nodes)
    assert not team.gke.record.killed_pods


async def test_requests_past_the_quota_fail_and_the_rest_wait_for_stock(team):
    team.gke.set_quota(3, unseen=1)
    team.gke.stock_out()
    for name in "abc":
        await team.request(name)
    await team.until(
        REQUESTS, lambda items: all(len(i.get("status", {}).get("conditions", [])) == 2 for i in items)
    )
    team.gke.release(1)
    requests = await team.until(REQUESTS, lambda items: is_true(items[0], "Provisioned"))
    assert [states(request["status"]["conditions"]) for request in requests[1:]] == [
        {"Accepted": "True/SuccessfullyQueued", "Provisioned": "False/ResourcePoolExhausted"},
        {"Accepted": "False/NotAccepted", "Failed": "True/QuotaExceeded"},
    ]
    record = team.gke.record
    assert (len(record.requests_in(team.namespace)), len(record.overflows)) == (3, 1)
    assert (record.active_resize_requests, record.peak_resize_requests) == (1, 2)

    await team.client.delete(REQUESTS, "b", team.namespace)
    await team.gke.wait_until(lambda: record.cancels)
    assert record.active_resize_requests == 0


@pytest.mark.parametrize("on_time", [True, False])
async def test_a_pod_dies_with_its_node(team, on_time):
    team.gke.settings.node_life_seconds = 300 if on_time else None
    await team.request("train")
    await team.job("train", pod_spec(), consumes="train")
    [pod] = await team.until_all(PODS, "Ready")
    if not on_time:
        assert await team.gke.end_nodes(team.namespace, "train") == [pod["spec"]["nodeName"]]
    await team.until_all(JOBS, "Failed")
    assert [killed.name for killed in team.gke.record.killed_pods] == [pod["metadata"]["name"]]
    assert not await team.nodes("l4-queued")


async def test_nodes_fall_silent_return_are_maintained_and_are_lost(team):
    gke, label = team.gke, "cloud.google.com/scheduled-maintenance-time"
    await gke.add_pool(NodePool("t4", "fixed", max_nodes=2))
    name, other = (node["metadata"]["name"] for node in await team.nodes("t4"))
    for pod, node in (("a", name), ("b", other), ("deleted", name)):
        metadata = {"name": pod, "namespace": team.namespace}
        await team.client.create(PODS, {"metadata": metadata, "spec": pod_spec({}, {}, nodeName=node)})
    await team.until_all(PODS, "Ready")

    await gke.set_cluster_ready(False)
    assert not any(is_true(node, "Ready") for node in await team.client.list(NODES))
    await team.until(PODS, lambda pods: not any(is_true(pod, "Ready") for pod in pods))
    await gke.set_cluster_ready(True)
    await team.until_all(PODS, "Ready")

    await gke.set_node_ready(name, False)
    assert wire.UNREACHABLE in taint_keys(await team.client.get(NODES, name))
    gke.settings.pod_termination_seconds = 0
    await team.client.delete(PODS, "deleted", team.namespace)
    pods = await team.until(
        PODS, lambda pods: [is_true(pod, "Ready") for pod in pods] == [False, True, False]
    )
    assert [pod["status"]["phase"] for pod in pods] == ["Running"] * 3
    await gke.set_node_ready(name, True)
    await team.until(PODS, lambda pods: [is_true(pod, "Ready") for pod in pods] == [True, True])

    for at, shown in ((2_000_000_000, "2000000000"), (2_100_000_000, "2100000000"), (None, None)):
        await gke.schedule_maintenance(name, at)
        assert (await team.client.get(NODES, name))["metadata"]["labels"].get(label) == shown
    assert not gke.record.killed_pods
    gke.settings.maintenance_seconds = 30
    await gke.schedule_maintenance(name, time.time())
    await gke.wait_until(lambda: gke.record.killed_pods)
    await team.nodes("t4", lambda nodes: all(is_true(node, "Ready") for node in nodes))

    await gke.lose_node(other)
    await gke.wait_until(lambda: len(gke.record.killed_pods) == 2)
    assert [pod.node for pod in gke.record.killed_pods] == [name, other]
    assert [node["metadata"]["name"] for node in await team.nodes("t4")] == [name]


async def test_a_sick_node_crashes_its_pod_first_and_the_peer_later_time_after_time(team):
    gke = team.gke
    gke.settings.crash_seconds, gke.settings.peer_crash_seconds = 1.5, 1
    await gke.add_pool(NodePool("t4", "fixed", max_nodes=2))
    sick, well = (node["metadata"]["name"] for node in await team.nodes("t4"))
    for name, node, more in (
        ("a", sick, {"restartPolicy": "OnFailure"}),
        ("b", well, {"restartPolicy": "Never"}),
        ("c", well, {"containers": [{"name": "main", "image": "example.invalid/train"}]}),
    ):
        metadata = {"name": name, "namespace": team.namespace, "labels": {wire.JOB_LABELS["job"]: "train"}}
        await team.client.create(PODS, {"metadata": metadata, "spec": pod_spec({}, {}, nodeName=node) | more})
    await team.until(PODS, lambda pods: [is_true(pod, "Ready") for pod in pods] == [True, True, False])

    def container(pod):
        return pod["status"]["containerStatuses"][0]

    gke.set_sickness(sick)
    a, *_ = await team.until(PODS, lambda pods: container(pods[0])["restartCount"])
    _, b, c = await team.until(PODS, lambda pods: container(pods[0])["restartCount"] >= 2)
    first, second = container(a)["lastState"]["terminated"], container(b)["state"]["terminated"]
    assert (first["exitCode"], second["exitCode"], b["status"]["phase"]) == (134, 1, "Failed")
    assert first["startedAt"] < first["finishedAt"] < second["finishedAt"]
    assert (c["status"]["phase"], container(c)["state"]["waiting"]["reason"]) == (
        "Pending",
        "ImagePullBackOff",
    )

    # An agent's condition outlives the kubelet's reports.
    await gke.set_node_condition(sick, "KernelDeadlock")
    await gke.set_node_ready(sick, False)
    await gke.set_node_ready(sick, True)
    node = await team.client.get(NODES, sick)
    assert (is_true(node, "Ready"), is_true(node, "KernelDeadlock")) == (True, True)


async def test_a_new_node_shows_its_accelerators_late_and_can_lose_them(team):
    team.gke.settings.node_driver_seconds = 90
    await team.request("train")
    [node] = await team.nodes("l4-queued", bool)
    assert (is_true(node, "Ready"), wire.GPU in node["status"]["allocatable"]) == (True, False)
    await team.nodes("l4-queued", lambda nodes: nodes[0]["status"]["allocatable"].get(wire.GPU) == "1")

    await team.gke.lose_accelerators(node["metadata"]["name"])
    [node] = await team.nodes("l4-queued")
    assert (node["status"]["capacity"][wire.GPU], node["status"]["allocatable"][wire.GPU]) == ("1", "0")


async def test_a_suspended_job_loses_its_pods_without_a_failure(team):
    await team.job("cpu", pod_spec({}, {"cpu": "1"}), pods=2)
    await team.until(PODS, lambda pods: sum(is_true(pod, "Ready") for pod in pods) == 2)
    await team.client.patch(JOBS, "cpu", {"spec": {"suspend": True}}, team.namespace)
    await team.until(PODS, lambda pods: not pods)
    await team.client.patch(JOBS, "cpu", {"spec": {"suspend": False}}, team.namespace)
    await team.until(PODS, lambda pods: sum(is_true(pod, "Ready") for pod in pods) == 2)
    assert len(await team.gke.finish_pods(team.namespace, {"job-name": "cpu"})) == 2
    [job] = await team.until_all(JOBS, "Complete")
    assert "failed" not in job["status"]


async def test_an_unreadable_run_time_fails_the_pod(team):
    await team.job("cpu", pod_spec({}, {"cpu": "1"}), run_seconds="soon")
    await team.until_all(JOBS, "Failed")
    [pod] = await team.client.list(PODS, team.namespace)
    assert "must be a number of seconds, not 'soon'" in pod["status"]["message"]


async def test_a_node_can_be_late_and_keeps_the_marks_of_others(team):
    settings = team.gke.settings
    settings.node_ready_seconds = settings.node_label_seconds = settings.node_annotation_seconds = 10**6
    await team.request("train")
    await team.until_all(REQUESTS, "Provisioned")
    [node] = await team.nodes("l4-queued")
    assert not is_true(node, "Ready")
    assert wire.NOT_READY in taint_keys(node)
    assert wire.REQUEST_LABEL not in node["metadata"]["labels"]
    assert wire.TERMINATION not in node["metadata"].get("annotations", {})

    taints = [*node["spec"]["taints"], {"key": "example.com/mine", "effect": "NoSchedule"}]
    await team.client.patch(NODES, node["metadata"]["name"], {"spec": {"taints": taints}})
    settings.node_ready_seconds = settings.node_label_seconds = settings.node_annotation_seconds = 0
    [node] = await team.nodes("l4-queued", lambda nodes: wire.NOT_READY not in taint_keys(nodes[0]))
    assert is_true(node, "Ready")
    assert "example.com/mine" in taint_keys(node)
    assert wire.REQUEST_LABEL in node["metadata"]["labels"]
    assert wire.TERMINATION in node["metadata"]["annotations"]


async def test_a_flex_start_node_comes_for_a_pod_and_is_recycled_before_its_end(team):
    pool = NodePool("t4", "flex-start", accelerator="nvidia-t4", run_seconds=1200, recycle_lead_seconds=16)
    await team.gke.add_pool(pool)
    await team.job("serve", pod_spec({"cloud.google.com/gke-accelerator": "nvidia-t4"}), retries=9)
    [first] = await team.until_all(PODS, "Ready")
    await team.nodes("t4", lambda nodes: any({wire.DEFRAG, wire.DEFRAG_SOFT} <= taint_keys(n) for n in nodes))
    await team.gke.wait_until(lambda: team.gke.record.recycled_nodes)
    assert team.gke.record.recycled_nodes == [first["spec"]["nodeName"]]
    assert not team.gke.record.killed_pods


async def test_pools_come_and_go_and_a_reset_restores_them(team):
    gke, before = team.gke, await team.nodes("default-pool")
    await gke.add_pool(NodePool("reserved", "fixed", max_nodes=2, accelerator="nvidia-l4"))
    assert [taint_keys(node) for node in await team.nodes("reserved")] == [{"nvidia.com/gpu"}] * 2
    await gke.resize_pool("reserved", 1)
    assert len(await team.nodes("reserved")) == 1
    await gke.remove_pool("l4-queued")
    gke.settings.speed = 600

    await gke.reset()
    assert not await team.nodes("reserved")
    assert "l4-queued" in gke.pools
    assert gke.settings.speed == 60
    assert [n["metadata"]["uid"] for n in await team.nodes("default-pool")] == [
        n["metadata"]["uid"] for n in before
    ]


async def test_heartbeats_renew_a_lease_for_each_node(team, monkeypatch):
    monkeypatch.setattr("admission.sandbox.gke.nodes._HEARTBEAT_SECONDS", 1)
    team.gke.settings.node_heartbeats = True
    team.namespace, own = "kube-node-lease", team.namespace
    leases = await team.until(LEASES, lambda leases: len(leases) == 3)
    team.namespace = own
    nodes = await team.nodes("default-pool")
    assert [lease["spec"]["holderIdentity"] for lease in leases] == [
        node["metadata"]["name"] for node in nodes
    ]


async def test_a_crash_interrupts_the_caller(sandbox, monkeypatch):
    run_pass, doomed = Cloud.run_pass, GkeSettings(pools=(), pod_webhook=False)

    def run_pass_or_crash(cloud, *args):
        return run_pass(cloud, *args) if cloud.compute.pools else 1 / 0

    async def wait_for_ever():
        async with GkeSimulator.run(sandbox.client, doomed):
            await asyncio.Event().wait()

    monkeypatch.setattr(Cloud, "run_pass", run_pass_or_crash)
    with pytest.raises(SimulatorCrashedError, match="ZeroDivisionError"):
        await wait_for_ever()
