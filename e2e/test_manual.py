"""The manual's TPU examples, its commands for uninstalling and doctor's queues, run as they are printed."""

import json

import pytest
import yaml

from admission.api import names
from admission.kube import resources as r
from admission.sandbox.gke.pools import DEFAULT_POOLS
from e2e.support import install_guide
from e2e.support.commands import flexkeeper, report
from e2e.support.jobs import job, pod
from e2e.support.manual import ROOT, shell
from e2e.support.world import name_of, uids
from tests.support.project import simulated_google


@pytest.fixture
async def example(world):
    """Applies a shipped example in the test's namespace, and removes its queue afterwards."""
    applied = []

    async def apply(name, replacing=("", "")):
        applied.append((ROOT / "manifests/examples" / name).read_text().replace(*replacing))
        await world.kubectl("apply", "--filename=-", stdin=applied[-1])

    yield apply
    for text in applied:
        await world.kubectl("delete", "--ignore-not-found", "--wait=false", "--filename=-", stdin=text)
    # Kueue's finalizers hold a queue and its check for a moment, and the next test uses the same names.
    for text in applied:
        await world.kubectl("delete", "--ignore-not-found", "--timeout=40s", "--filename=-", stdin=text)


@pytest.fixture
async def running_examples(world, compute, example):
    """Returns the path of the launcher's group, and the running pods."""
    settings = world.gke.settings
    settings.slice_forming_seconds = settings.slice_label_seconds = settings.slice_teardown_seconds = 0.2
    await world.gke.add_block("block", cubes=1)
    path = compute.add_group(world.name)
    policy, *_ = yaml.safe_load_all((ROOT / "manifests/examples/instance-group.yaml").read_text())
    (placeholder,) = policy["spec"]["instanceGroup"]["groups"]
    await example("dynamic-slices.yaml")
    await example("instance-group.yaml", (placeholder, path))
    return path, await world.running_pods(9)


async def traces(world):
    """The keys that flexkeeper has left on nodes."""
    keys = set()
    for node in await world.client.list(r.NODES):
        keys |= {*node["metadata"]["labels"], *node["metadata"].get("annotations", {})}
        keys |= {taint["key"] for taint in node["spec"].get("taints", [])}
    return {key for key in keys if "flexkeeper" in key or key == names.NO_SCALE_DOWN_ANNOTATION}


@pytest.fixture
async def shutdown(world, compute):
    """Runs the manual's command, against the simulated Compute Engine."""
    token = world.sandbox.directory / "compute-token"

    async def run(*options):
        simulated = f"--compute-endpoint={compute.endpoint}", f"--compute-token-file={token}"
        command = install_guide.shutdown()
        return await shell(world.sandbox, " ".join([command, *simulated, *options]))

    # Another test's replica may have left one.
    await world.client.delete(r.LEASES, "flexkeeper", names.DEFAULT_NAMESPACE)
    return run


async def test_the_examples_run_and_a_shutdown_releases_their_hardware_only_once_it_is_idle(
    world, compute, running_examples, shutdown
):
    path, pods = running_examples
    (launcher,) = (pod for pod in pods if name_of(pod).startswith("launcher"))
    for variable in launcher["spec"]["containers"][0]["env"]:
        annotation = variable["valueFrom"]["fieldRef"]["fieldPath"].split("'")[1]
        assert launcher["metadata"]["annotations"][annotation] in path.split("/")
    slices = await world.client.list(r.SLICES)
    assert [found["spec"]["topology"] for found in slices] == ["2x2x4"] * 2
    await world.controller.kill()
    labels = await traces(world)

    printed = await shutdown()

    assert "Nothing was idle." in printed
    assert f"gcloud compute instance-groups managed resize {world.name} --size 0 --zone" in printed
    assert all(f"delete slices.accelerator.gke.io {name_of(found)}" in printed for found in slices)
    assert (uids(await world.client.list(r.SLICES)), compute.sizes(path)) == (uids(slices), [4])
    assert (uids(await world.running_pods(9)), await traces(world)) == (uids(pods), labels)

    # The jobs go. One node also gets the marks that only other sources make.
    await world.kubectl("delete", "jobset/two-slices", "job/launcher", "--cascade=foreground")
    node, *_ = map(name_of, await world.client.list(r.NODES, labels=names.CLAIM_UID_LABEL))
    hold = f"{names.NO_SCALE_DOWN_ANNOTATION}=true", f"{names.HELD_UNTIL_ANNOTATION}=2100-01-01T00:00:00Z"
    await world.kubectl("annotate", "node", node, *hold)
    await world.kubectl("taint", "node", node, f"{names.ENDING_TAINT}=true:NoSchedule")
    assert len(await traces(world)) == 6
    foreseen = json.loads(await shutdown("--dry-run", "--output=json"))
    assert (len(await traces(world)), compute.sizes(path)) == (6, [4])

    done = json.loads(await shutdown("--output=json"))

    assert done == foreseen | {"dryRun": False}
    assert [item["kind"] for item in done["released"]] == ["Node", "Slice", "Slice", "InstanceGroup"]
    assert (done["kept"], await traces(world), compute.sizes(path)) == ([], set(), [4, 0])
    assert await world.client.list(r.LEASES, labels=names.CLAIM_UID_LABEL) == []

    async def slices_gone():
        return not await world.client.list(r.SLICES)

    await world.until(slices_gone)


async def test_the_queues_that_doctor_prints_run_jobs_on_their_pools(world, tmp_path):
    pools, admin = ("l4-queued", "l4-flex"), world.sandbox.kubeconfig
    async with simulated_google(tmp_path) as google:
        described = {pool.name: google.api.add_pool(pool, size=1) for pool in DEFAULT_POOLS}
        printed = [
            await flexkeeper("doctor", *google.options, "--print-queue", p, kubeconfig=admin) for p in pools
        ]
        queues = "---\n".join(printed)
        await world.kubectl("apply", "--filename=-", stdin=queues)
        try:
            for name in pools:
                renews = {names.RENEW_ANNOTATION: "true"} if name == "l4-queued" else {}
                labels = {names.QUEUE_LABEL: f"flex-{name}"}
                await world.submit(job(name, pod(selector={}), labels=labels, annotations=renews))

            for running in await world.running_pods(2):
                node = await world.client.get(r.NODES, running["spec"]["nodeName"])
                assert name_of(running).startswith(node["metadata"]["labels"][names.POOL_LABEL])
            described["l4-queued"]["autoscaling"]["totalMaxNodeCount"] = 1
            found = (await report("doctor", *google.options, kubeconfig=admin))["findings"]
            said = " ".join(one["message"] for one in found)
            assert all(f"which flex-{name} gives it" in said for name in pools)
            assert f"{world.name}/l4-queued renews, but there is no room now for 1 more node" in said
        finally:
            await world.kubectl("delete", "jobs", "--all")
            await world.kubectl("delete", "--wait=false", "--filename=-", stdin=queues)
