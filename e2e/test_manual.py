"""The manual's examples for the two TPU sources, and its commands for uninstalling, run as they are printed."""

import pytest
import yaml

from admission.api import names
from admission.kube import resources as r
from e2e.support.manual import ROOT, blocks, shell
from e2e.support.world import name_of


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


async def leave_everything_behind(world):
    """The controller dies and the jobs go. One node also gets the marks that only other sources make."""
    await world.controller.kill()
    await world.client.delete(r.JOBSETS, "two-slices", world.name)
    await world.client.delete(r.JOBS, "launcher", world.name)
    node, *_ = map(name_of, await world.client.list(r.NODES, labels=names.CLAIM_UID_LABEL))
    hold = f"{names.NO_SCALE_DOWN_ANNOTATION}=true", f"{names.HELD_UNTIL_ANNOTATION}=2100-01-01T00:00:00Z"
    await world.kubectl("annotate", "node", node, *hold)
    await world.kubectl("taint", "node", node, f"{names.ENDING_TAINT}=true:NoSchedule")
    assert len(await traces(world)) == 6


async def test_the_examples_run_and_uninstalling_lets_go_of_all_they_had(world, compute, running_examples):
    path, pods = running_examples
    (launcher,) = (pod for pod in pods if name_of(pod).startswith("launcher"))
    for variable in launcher["spec"]["containers"][0]["env"]:
        annotation = variable["valueFrom"]["fieldRef"]["fieldPath"].split("'")[1]
        assert launcher["metadata"]["annotations"][annotation] in path.split("/")
    assert [found["spec"]["topology"] for found in await world.client.list(r.SLICES)] == ["2x2x4"] * 2
    await leave_everything_behind(world)
    await world.controller.start()

    await shell(world.sandbox, blocks("install.md", "Uninstall")[0])

    assert (await traces(world), await world.client.list(r.SLICES)) == (set(), [])
    assert (compute.sizes(path), compute.group(path).instances) == ([4, 0], 0)


async def test_what_has_no_owner_can_be_let_go_of_by_hand(world, running_examples):
    path, _ = running_examples
    await leave_everything_behind(world)

    printed = await shell(world.sandbox, blocks("install.md", "Without the controller")[0])

    assert (await traces(world), await world.client.list(r.SLICES)) == (set(), [])
    assert path in printed.splitlines()
