"""The chart's life under real Helm, by the install page, in a cluster that has never had flexkeeper."""

import shutil

import pytest
import yaml

from admission.forecast.stored import CONFIG_MAP_NAME
from admission.kube import resources as r
from admission.kube.resources import Resource
from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.controller import NAMESPACE
from admission.sandbox.gke import GkeSettings
from e2e.support.jobs import job
from e2e.support.manual import ROOT, blocks, shell
from e2e.support.world import World, evictions_of, is_true, uids

DEPLOYMENTS = Resource("apps/v1", "Deployment", "deployments")
PAGE = "install.md"


@pytest.fixture
async def bare(request):
    gke = GkeSettings(speed=1, pass_seconds=0.1, time_to_capacity_seconds=0.2)
    options = SandboxOptions(manifests=False, stand_ins=request.config.getoption("--stand-ins"), gke=gke)
    async with Sandbox.start(options) as sandbox:
        yield sandbox


@pytest.fixture
def older_checkout(tmp_path):
    """Its chart has an earlier version, and its CapacityPolicy lacks the field `repair`."""
    chart = shutil.copytree(ROOT / "charts", tmp_path / "charts") / "flexkeeper"
    for name, old, new in (
        ("Chart.yaml", "ersion: 0.", "ersion: 0.0.0-0."),
        ("templates/crds/capacitypolicies.yaml", " repair:\n", " unused:\n"),
    ):
        (chart / name).write_text((chart / name).read_text().replace(old, new))
    (tmp_path / "values.yaml").write_text(blocks(PAGE, "3. Make a queue and run a job", "yaml")[0])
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


async def test_jobs_live_through_an_upgrade_an_uninstall_and_a_move_from_kustomize(bare, older_checkout):
    install = blocks(PAGE, "1. Try it beside the built-in check")[0].strip()
    _, uninstall, purge, tidy, *_ = blocks(PAGE, "Uninstall")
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
        await world.running_pods(1)
        world.gke.stock_out()
        await world.submit(job("waiting"))
        await world.in_googles_queue(1)
    kinds = r.CAPACITY_POLICIES, r.CAPACITY_CLAIMS, r.PROVISIONING_REQUESTS, r.PODS
    before = [uids(await world.list(kind)) for kind in kinds]
    assert list(map(len, before)) == [1, 2, 2, 1]

    await shell(bare, blocks(PAGE, "Upgrade")[0].strip() + " --set check.policy.repair.maxSpareNodes=1")

    image, fields = await installed(bare)
    assert (image, "repair" in fields) == (f"example.com/flexkeeper:{version}", True)
    policy = (await bare.client.get(r.CAPACITY_POLICIES, "flex"))["spec"]
    assert (policy["recycling"]["action"], policy["repair"]["maxSpareNodes"]) == ("Renew", 1)
    released = await of_the_chart(bare)

    await shell(bare, uninstall)

    assert (len(released) >= 5, await of_the_chart(bare)) == (True, set())
    assert [uids(await world.list(kind)) for kind in kinds] == before

    kustomize, take_over = blocks(PAGE, "With kustomize instead of Helm")[:2]
    (older_checkout / "manifests").symlink_to(ROOT / "manifests")
    await shell(bare, kustomize, cwd=older_checkout, IMAGE="example.com/by-hand")
    assert (await installed(bare))[0] == f"example.com/by-hand:{version}"
    await shell(
        bare, f"{take_over.strip()} --values {older_checkout}/values.yaml", IMAGE="example.com/flexkeeper"
    )

    assert ((await installed(bare))[0], await of_the_chart(bare)) == (image, released)
    async with bare.run_controller("--no-leader-elect"):
        world.gke.restock()
        await world.running_pods(2)
    workloads = await world.list(r.WORKLOADS)
    assert [(is_true(each, "Admitted"), evictions_of(each)) for each in workloads] == [(True, 0)] * 2
    assert (len(world.gke.record.requests), world.gke.record.cancels) == (2, [])

    assert await bare.client.find(r.CONFIG_MAPS, CONFIG_MAP_NAME, NAMESPACE)
    await shell(bare, uninstall + tidy)
    assert not await bare.client.find(r.CONFIG_MAPS, CONFIG_MAP_NAME, NAMESPACE)
    await shell(bare, purge)
    assert "flexkeeper" not in await bare.run_kubectl("get", "crds,namespaces", "-oname")
