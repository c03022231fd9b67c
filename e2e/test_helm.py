"""The install guide word for word, and the chart's life under real Helm, in a cluster that has never had flexkeeper."""

import asyncio
import shlex
import shutil

import pytest
import yaml

from admission.api import names
from admission.cli.sandbox.serve import open_sandbox
from admission.controller.permissions import SUBJECT_REVIEWS
from admission.forecast.stored import CONFIG_MAP_NAME
from admission.kube import resources as r
from admission.kube.resources import Resource
from admission.sandbox.cluster import Implementation, SandboxOptions
from admission.sandbox.controller import NAMESPACE
from admission.sandbox.gke import GkeSettings
from e2e.support import install_guide as guide
from e2e.support.isolation import (
    DAEMON_SET_CONTROLLER,
    EVERYTHING,
    OF_A_DAEMON_SET,
    SERVICE_ACCOUNTS,
    guest,
    refuses,
)
from e2e.support.jobs import job
from e2e.support.manual import ROOT, shell
from e2e.support.tpus import HOSTS, multislice
from e2e.support.world import World, evictions_of, is_true, name_of, uids

DEPLOYMENTS = Resource("apps/v1", "Deployment", "deployments")


@pytest.fixture
async def served(request):
    """What `flexkeeper sandbox --no-install` starts."""
    gke = GkeSettings(speed=1, pass_seconds=0.1, time_to_capacity_seconds=0.2)
    options = SandboxOptions(manifests=False, stand_ins=request.config.getoption("--stand-ins"), gke=gke)
    async with open_sandbox(options) as opened:
        yield opened


async def follow_the_guide(sandbox):
    *setting_up, verify = guide.first_hour()
    printed = [await shell(sandbox, block, IMAGE="example.com/flexkeeper") for block in setting_up]

    assert "this is a trial" in "".join(printed)
    assert "job/train in namespace default" in "".join(printed)
    await sandbox.run_kubectl("wait", "job/train", "--for=condition=Complete", "--timeout=50s")
    assert "0 errors" in await shell(sandbox, "flexkeeper doctor")
    await sandbox.run_kubectl("delete", "job/train", "--cascade=foreground")
    # It lasts as long as its nodes do. With less, a renewal would collide with the end of a booking.
    settings = sandbox.gke.settings
    settings.node_life_seconds, settings.booking_seconds, settings.unneeded_seconds = 50, 14, 6
    assert "0 failed, 0 unsettled" in await shell(sandbox, verify, seconds=150)
    await sandbox.run_kubectl("delete", "--filename", ROOT / "manifests/examples/queue.yaml")
    uninstall, purge, _ = guide.uninstall_purge_and_tidy()
    await shell(sandbox, uninstall + purge)
    assert "flexkeeper" not in await sandbox.run_kubectl("get", "crds,namespaces,clusterroles", "-oname")
    await sandbox.gke.reset()


@pytest.fixture
def older_checkout(tmp_path):
    """Its chart has an earlier version and that release's defaults, and its policy lacks the field `repair`."""
    chart = shutil.copytree(ROOT / "charts", tmp_path / "charts") / "flexkeeper"
    for name, old, new in (
        ("Chart.yaml", "ersion: 0.", "ersion: 0.0.0-0."),
        ("templates/crds/capacitypolicies.yaml", " repair:\n", " unused:\n"),
        ("values.yaml", "job.\n  enabled: true", "job.\n  enabled: false"),
        ("values.yaml", "viewers: []", "viewers: [{kind: Group, name: 'system:authenticated'}]"),
    ):
        assert old in (chart / name).read_text()
        (chart / name).write_text((chart / name).read_text().replace(old, new))
    (tmp_path / "values.yaml").write_text(guide.values_with_a_check())
    return tmp_path


async def installed(sandbox):
    """The image, and the fields of a policy."""
    deployment = await sandbox.client.get(DEPLOYMENTS, "flexkeeper", NAMESPACE)
    (version,) = (await sandbox.client.get(r.CRDS, r.CAPACITY_POLICIES.qualified_name))["spec"]["versions"]
    fields = version["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    return deployment["spec"]["template"]["spec"]["containers"][0]["image"], fields


async def of_the_chart(sandbox):
    kinds = "deployments,clusterroles,clusterrolebindings,priorityclasses,validatingadmissionpolicies"
    found = await sandbox.run_kubectl("get", kinds, "-A", "-lapp.kubernetes.io/managed-by=Helm", "-oname")
    return set(found.split())


async def what_anyone_reads(sandbox):
    """The quota and the waits, for someone who has only signed in."""
    targets = (
        {"group": names.GROUP, "resource": r.RESIZE_REQUEST_QUOTAS.plural, "name": names.QUOTA_NAME},
        {"resource": "configmaps", "name": CONFIG_MAP_NAME, "namespace": NAMESPACE},
    )
    stranger = {"user": "stranger", "groups": ["system:authenticated"]}
    questions = ({"spec": stranger | {"resourceAttributes": each | {"verb": "get"}}} for each in targets)
    return [(await sandbox.client.create(SUBJECT_REVIEWS, each))["status"]["allowed"] for each in questions]


async def other_peoples_pods(world, node):
    """Starts a pod on our job's node from another namespace, and there a job of the built-in check if Kueue has one."""
    other = f"{world.name}-other"
    await world.add_namespace(other)
    await world.until(lambda: world.client.find(SERVICE_ACCOUNTS, "default", other))
    await world.client.create(r.PODS, guest(EVERYTHING | {"nodeName": node}, namespace=other, name="agent"))
    if world.sandbox.description.kueue is Implementation.STAND_IN:
        return await world.running_pods(1, namespace=other)
    configs = r.PROVISIONING_REQUEST_CONFIGS
    await world.add(configs, other, spec={"provisioningClassName": names.QUEUED_CLASS})
    await world.add_check(other, configs, "kueue.x-k8s.io/provisioning-request")
    await world.add_cluster_queue({world.name: {}}, [{"name": other}], other)
    queue = {"metadata": {"name": "theirs", "namespace": other}, "spec": {"clusterQueue": other}}
    await world.client.create(r.LOCAL_QUEUES, queue)
    await world.submit(job("theirs", labels={names.QUEUE_LABEL: "theirs"}, backoffLimit=1), namespace=other)
    return await world.running_pods(2, namespace=other)


async def see_that_isolation_spares(world, pods):
    agent, *of_the_built_in = pods
    other = agent["metadata"]["namespace"]
    await world.until(lambda: refuses(world.client, other, guest(EVERYTHING)))

    assert uids(await world.running_pods(len(pods), namespace=other)) == uids(pods)
    await world.client.patch(r.PODS, "agent", {"metadata": {"labels": {"still": "writable"}}}, other)
    assert not await refuses(world.client, other, guest(EVERYTHING, **OF_A_DAEMON_SET), DAEMON_SET_CONTROLLER)
    assert not await refuses(world.client, "kube-system", guest(EVERYTHING))
    for old in of_the_built_in:
        await world.client.delete(r.PODS, name_of(old), other)
        await world.running_pods(1, lambda new: new["metadata"]["uid"] not in uids(pods), other)
    said = await shell(world.sandbox, "flexkeeper doctor || true")
    assert f"1 pod that could run on another namespace's nodes: {other}/agent." in said


async def held_nodes(world, at_least=0, of=""):
    nodes = await world.client.list(r.NODES, labels=of)
    held = [
        node for node in nodes if names.NO_SCALE_DOWN_ANNOTATION in node["metadata"].get("annotations", ())
    ]
    return held if len(held) >= at_least else []


async def uninstall_as_kubelets_would(world, uninstall, controller):
    """The sandbox runs no container, so this runs the hook's command, and ends the replica that is scaled away."""
    sandbox, client = world.sandbox, world.client

    async def scaled_away():
        return (await client.get(DEPLOYMENTS, "flexkeeper", NAMESPACE))["spec"]["replicas"] == 0

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(shell(sandbox, uninstall))
        (hook,) = await world.until(lambda: client.list(r.PODS, NAMESPACE, labels="job-name"))
        account = await sandbox.service_account_kubeconfig(NAMESPACE, hook["spec"]["serviceAccountName"])
        command = shlex.join(["flexkeeper", *hook["spec"]["containers"][0]["args"]])
        running = tasks.create_task(shell(sandbox, command, KUBECONFIG=str(account)))
        await world.until(scaled_away)
        assert (running.done(), bool(await held_nodes(world))) == (False, True)
        await controller.stop()
        report = await running
        succeeded = {"status": {"phase": "Succeeded"}}
        await client.patch(r.PODS, name_of(hook), succeeded, NAMESPACE, subresource="status")
    return report


@pytest.mark.timeout(480)
async def test_the_guide_runs_and_jobs_live_through_an_upgrade_an_uninstall_and_a_move(
    served, older_checkout
):
    bare, keep_running = served
    async with asyncio.TaskGroup() as tasks:
        serving = tasks.create_task(keep_running())
        await follow_the_guide(bare)
        serving.cancel()  # From here on, the test decides when the controller runs.

    install = guide.install()
    uninstall, purge, tidy = guide.uninstall_purge_and_tidy()
    version = yaml.safe_load((ROOT / "charts/flexkeeper/Chart.yaml").read_text())["version"]
    with_check = f"{install} --values {older_checkout}/values.yaml"

    await shell(bare, with_check, cwd=older_checkout, IMAGE="example.com/flexkeeper")

    assert "repair" not in (await installed(bare))[1]
    async with bare.run_controller("--no-leader-elect") as controller:
        world = World(bare, controller)
        await world.add_namespace(world.name)
        await world.add_flavor(world.name)
        await world.add_cluster_queue({world.name: {}}, [{"name": "flex"}])
        await world.submit(job("running"))
        (running,) = await world.running_pods(1)
        others = await other_peoples_pods(world, running["spec"]["nodeName"])
        world.gke.stock_out()
        await world.submit(job("waiting"))
        await world.in_googles_queue(1)
    kinds = r.CAPACITY_POLICIES, r.CAPACITY_CLAIMS, r.PROVISIONING_REQUESTS, r.PODS
    before = [uids(await world.list(kind)) for kind in kinds]
    assert list(map(len, before)) == [1, 2, 2, 1]
    assert await what_anyone_reads(bare) == [True, True]

    await shell(bare, guide.upgrade() + " --set check.policy.repair.maxSpareNodes=1")

    image, fields = await installed(bare)
    assert (image, "repair" in fields) == (f"example.com/flexkeeper:{version}", True)
    policy = (await bare.client.get(r.CAPACITY_POLICIES, "flex"))["spec"]
    assert (policy["recycling"]["action"], policy["repair"]["maxSpareNodes"]) == ("Renew", 1)
    released = await of_the_chart(bare)
    assert [uids(await world.list(kind)) for kind in kinds] == before
    assert await what_anyone_reads(bare) == [False, False]
    await see_that_isolation_spares(world, others)

    async with bare.run_controller() as controller:
        await world.submit(multislice("slices", 2))
        await world.in_googles_queue(3)
        assert world.gke.record.cancels == []
        world.gke.release(2)
        pods = await world.running_pods(2)
        await world.until(lambda: held_nodes(world, at_least=HOSTS, of=names.TPU_LABEL))

        report = await uninstall_as_kubelets_would(world, uninstall, controller)

    assert (len(released) >= 5, await of_the_chart(bare)) == (True, set())
    assert "shutdown" not in await bare.run_kubectl("get", "roles,rolebindings", "-n", NAMESPACE)
    assert (await held_nodes(world), uids(await world.running_pods(2))) == ([], uids(pods))
    await world.in_googles_queue(0)
    assert len(world.gke.record.cancels) == 1
    idle, _, kept = report.partition("Kept, as jobs run on them:")
    assert f"jobset/slices  {HOSTS} Nodes" in idle
    assert "jobset/slices  ProvisioningRequest" in idle
    assert all(each["spec"]["nodeName"] in kept for each in pods)
    assert f"Still waiting for flexkeeper's check: {world.name} jobset/slices." in kept

    kustomize, take_over = guide.kustomize_and_take_over()
    (older_checkout / "manifests").symlink_to(ROOT / "manifests")
    await shell(bare, kustomize, cwd=older_checkout, IMAGE="example.com/by-hand")
    assert (await installed(bare))[0] == f"example.com/by-hand:{version}"
    await shell(
        bare, f"{take_over.strip()} --values {older_checkout}/values.yaml", IMAGE="example.com/flexkeeper"
    )

    assert ((await installed(bare))[0], await of_the_chart(bare)) == (image, released)
    async with bare.run_controller("--no-leader-elect"):
        world.gke.restock()
        await world.running_pods(2 + 2 * HOSTS)
    workloads = await world.list(r.WORKLOADS)
    assert [(is_true(each, "Admitted"), evictions_of(each)) for each in workloads] == [(True, 0)] * 3
    assert len(world.gke.record.cancels) == 1

    assert await bare.client.find(r.CONFIG_MAPS, CONFIG_MAP_NAME, NAMESPACE)
    await shell(bare, f"{uninstall.strip()} --no-hooks\n{tidy}")
    assert not await bare.client.find(r.CONFIG_MAPS, CONFIG_MAP_NAME, NAMESPACE)
    await shell(bare, purge)
    assert "flexkeeper" not in await bare.run_kubectl("get", "crds,namespaces", "-oname")
