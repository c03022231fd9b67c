"""`doctor --project`, against a simulated project."""

import asyncio
import json
import shlex
from dataclasses import replace

import google.auth
import pytest
import yaml
from typer.testing import CliRunner

from admission.api.policy import CapacityPolicy
from admission.cli.doctor.project import address_of
from admission.cli.doctor.rules import diagnose
from admission.cli.doctor.starter import queue_for
from admission.cli.main import app
from admission.errors import UserError
from admission.gcp import transport
from admission.gcp.project import Address
from admission.sandbox.compute.project import Group
from admission.sandbox.gke.pools import DEFAULT_POOLS, ZONES, NodePool
from admission.sandbox.gke.wire import REGION
from tests.support.builders import START, condition
from tests.support.doctor import SOUND, flavors, kueue_config, managing, source
from tests.support.lint import run
from tests.support.project import ADDRESS, simulated_google

L4 = NodePool("l4", max_nodes=10, machine_type="g2-standard-8", accelerator="nvidia-l4")
L4_QUOTA = "PREEMPTIBLE_NVIDIA_L4_GPUS"
HERE = f"zones/{ZONES[0]}"


@pytest.fixture(autouse=True)
def _no_real_credentials_and_no_pauses(monkeypatch):
    monkeypatch.setattr(google.auth, "default", lambda **_: pytest.fail("looked for real credentials"))
    monkeypatch.setattr(transport, "sleep", lambda _: asyncio.sleep(0))


@pytest.fixture
async def project(tmp_path):
    async with simulated_google(tmp_path) as simulated:
        simulated.api.page_size = 2
        simulated.api.quotas[L4_QUOTA] = (16, 2)
        yield simulated


async def findings(project, **change):
    found = diagnose(replace(SOUND, **change), START, await project.read()).findings
    return [one for one in found if one.topic in ("Project", "Pools", "Quota", "Autopilot")]


async def said(project, **change):
    return " ".join(one.message for one in await findings(project, **change))


async def faults(project, **change):
    return [one for one in await findings(project, **change) if one.level != "ok"]


async def command(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, ["doctor", *arguments])


async def test_each_pool_is_given_its_source(project):
    for pool in DEFAULT_POOLS:
        project.api.add_pool(pool)
    cube = project.api.add_pool(NodePool("cube", "fixed", machine_type="tpu7x-standard-4t"))
    cube["placementPolicy"] = {"policyName": "cubes"}
    project.api.policies["cubes"] = {
        "acceleratorTopology": "4x4x4",
        "acceleratorTopologyMode": "PROVISION_ONLY",
    }

    text = await said(project)

    assert "l4-queued (g2-standard-32) needs source Queued, which flex gives it." in text
    assert "l4-flex (g2-standard-32) needs source NodeByNode. No queue gives it that." in text
    assert "cube (tpu7x-standard-4t) needs source DynamicSlice." in text
    assert text.count("can renew a job of up to 4 nodes") == 1  # For the four slices together.
    assert "No source is needed for default-pool," in text


@pytest.mark.parametrize(
    ("pools", "scaling", "words"),
    [
        ([L4], None, "l4 can renew a job of up to 5 nodes. Now 6 more nodes would fit."),
        ([replace(L4, zones=ZONES)], None, "up to 5 nodes. Now 6 more"),
        ([L4], {"maxNodeCount": 9}, "up to 4 nodes. Now 5 more"),
        ([replace(L4, zones=ZONES)], {"maxNodeCount": 9}, "up to 9 nodes. Now 9 more"),
        (
            [L4, replace(L4, name="twin", max_nodes=7)],
            None,
            "l4, with twin, can renew a job of up to 7 nodes",
        ),
        (
            [L4, replace(L4, name="other", accelerators_per_node=2)],
            None,
            "l4 can renew a job of up to 5 nodes",
        ),
        ([replace(L4, max_nodes=1)], None, "l4 has no room for a renewal"),
        ([NodePool.tpu_slice("a"), NodePool.tpu_slice("b", "4x8")], None, "a has no room for a renewal"),
        ([NodePool.tpu_slice("a"), NodePool.tpu_slice("b")], None, "up to 4 nodes. Now 4 more"),
        ([replace(L4, mode="flex-start", max_nodes=4)], None, "l4 has room for 0 more nodes"),
    ],
)
async def test_the_room_for_a_renewal(project, pools, scaling, words):
    first = project.api.add_pool(pools[0], size=4)
    if scaling:
        first["autoscaling"] = {"enabled": True, **scaling}
    for pool in pools[1:]:
        project.api.add_pool(pool)
    assert words in await said(project)


@pytest.mark.parametrize(("nodes", "fits"), [(5, True), (6, False)])
async def test_a_job_that_renews_is_named_if_its_successor_would_not_fit(project, nodes, fits):
    project.api.add_pool(L4, size=nodes)
    found = await faults(project, renewing={"team/train": {"l4": nodes}})
    assert ["team/train renews" in one.message and "--total-max-nodes" in one.fix for one in found] == [
        True
    ] * (not fits)


@pytest.mark.parametrize(("empty", "fits"), [(1, False), (2, True)])
async def test_multislice_needs_an_empty_pool_for_each_slice(project, empty, fits):
    for index in range(2 + empty):
        project.api.add_pool(NodePool.tpu_slice(f"v6e-{index}"), size=4 * (index < 2))
    text = await said(project, renewing={"team/slices": {"v6e-0": 4, "v6e-1": 4}})
    assert ("team/slices renews" not in text) is fits


@pytest.mark.parametrize(
    ("pool", "change", "words"),
    [
        ({"queuedProvisioning": {}}, {}, "error: l4, which it selects, needs NodeByNode"),
        ({}, {"policies": source("NodeByNode")}, "error: l4, which it selects, needs Queued"),
        (
            {},
            {"flavors": flavors(nodeLabels={"cloud.google.com/gke-nodepool": "l5"})},
            "warning: selects no flex",
        ),
        ({}, {"policies": managing("google.com/tpu")}, "warning: selects no flex-start pool"),
        ({"autoscaling": {}}, {}, "error: cannot grow"),
        ({"version": "1.31.9-gke.1"}, {}, "error: flex-start GPUs need 1.32.2"),
        ({"management": {"autoRepair": True}}, {}, "warning: auto-repair"),
        ({"status": "ERROR"}, {}, "warning: in state ERROR"),
        ({}, {"flavors": flavors(nodeLabels={"topology.kubernetes.io/zone": "z"})}, None),
        ({}, {}, None),
    ],
)
async def test_a_fault_of_a_pool_is_found_once(project, pool, change, words):
    project.api.add_pool(L4).update(pool)
    found = await faults(project, **change)
    level, _, phrase = (words or "").partition(": ")
    assert [(one.level, phrase in one.message, bool(one.fix)) for one in found] == [
        (level, True, True)
    ] * bool(words)


async def test_a_flavor_needs_no_pool_where_gke_creates_them(project):
    assert [one.level for one in await faults(project)] == ["warning"]
    project.api.cluster["autoscaling"] = {"enableNodeAutoprovisioning": True}
    assert await faults(project) == []
    project.api.add_pool(replace(L4, max_nodes=1), size=1)["autoscaling"]["autoprovisioned"] = True
    assert await faults(project, renewing={"team/train": {"l4": 1}}) == []


async def test_autopilot_is_known_from_the_project_and_not_from_the_names_of_nodes(project):
    project.api.add_pool(L4)
    assert await faults(project, node_name="gk3-a") == []
    project.api.cluster["autopilot"] = {"enabled": True}
    assert "spare nodes, Multislice" in (await faults(project))[0].message


async def test_active_requests_are_counted_over_the_whole_region_and_no_further(project):
    project.api.add_pool(L4)
    states = ["ACCEPTED", "SUCCEEDED", "FAILED", "CANCELLED", "CREATING"]
    project.api.groups |= {
        (HERE, L4.instance_group(ZONES[0])): Group(2, states),
        (f"zones/{ZONES[1]}", "another-cluster"): Group(0, ["ACCEPTED"] * 3),
        (f"regions/{REGION}", "regional"): Group(0, ["ACCEPTED"]),
        (HERE, "deleted"): Group(0, ["ACCEPTED"], vanishes=True),
        (f"zones/{REGION}0-a", "elsewhere"): Group(0, ["ACCEPTED"]),
    }
    assert f"{REGION} has 6 active resize requests, 4 of them outside this cluster." in await said(project)
    project.api.unreachable = [f"zones/{ZONES[1]}"]
    text = await said(project)
    assert "has at least 3 active" in text
    assert "would fit" not in text


def ours(**spec):
    return [{"metadata": {"name": "default"}, "spec": spec}]


@pytest.mark.parametrize(
    ("limits", "outside", "quotas", "level", "words"),
    [
        ({"": 100}, 0, [], "ok", "is 100, and ours is 100"),
        ({"": 100, REGION: 20}, 0, [], "warning", "is 20, but ours is 100"),
        ({"": 100, "europe-west4": 20}, 0, [], "ok", "is 100"),
        ({"": 100, REGION: 0}, 0, [], "warning", "is 0, but"),
        ({"": 20}, 0, ours(limit=30, headroom=10), "ok", "ours, less headroom, is 20"),
        ({"": 20}, 3, ours(limit=20), "warning", "others leave 17 now"),
        ({"": -1}, 0, [], "ok", "is lifted"),
        ({}, 0, [], "unknown", "is unknown, as Google does not list it"),
        ({"": 20}, 0, None, "unknown", "compare it with Google's 20"),
    ],
)
async def test_our_limit_against_googles(project, limits, outside, quotas, level, words):
    project.api.request_limits = limits
    project.api.groups[HERE, "theirs"] = Group(0, ["ACCEPTED"] * outside)
    (found,) = [one for one in await findings(project, quotas=quotas) if words in one.message]
    assert found.level == level


async def test_the_patch_for_our_limit_ends_the_warning(project):
    project.api.add_pool(L4)
    project.api.request_limits = {"": 20}
    project.api.groups[HERE, "theirs"] = Group(0, ["ACCEPTED"] * 3)
    (found,) = await faults(project, quotas=ours(limit=100))
    patch = json.loads(shlex.split(found.fix.partition("kubectl")[2])[-1])
    assert await faults(project, quotas=ours(**patch["spec"])) == []


@pytest.mark.parametrize(
    ("quotas", "levels"), [({L4_QUOTA: (4, 3)}, []), ({L4_QUOTA: (4, 4)}, ["warning"]), ({}, ["unknown"])]
)
async def test_the_quota_for_gpus(project, quotas, levels):
    project.api.add_pool(L4)
    project.api.quotas = quotas
    assert [one.level for one in await faults(project)] == levels


@pytest.mark.parametrize(
    ("ending", "status", "api", "fix"),
    [
        ("clusters/sandbox", 403, "GKE", "container.clusters.get"),
        ("aggregated/instanceGroupManagers", 403, "Compute Engine", "compute.instanceGroupManagers.list"),
        ("resizeRequests", 503, "Compute Engine", "Try again"),
        ("consumerQuotaMetrics", 403, "Service Usage", "serviceusage.quotas.get"),
        (f"regions/{REGION}", 403, "Compute Engine", "compute.regions.get"),
    ],
)
async def test_what_google_refuses_is_unknown_and_the_rest_is_checked(project, ending, status, api, fix):
    project.api.add_pool(L4)
    project.api.refusals[ending] = status
    (found,) = await faults(project)
    assert (found.level, f"{api} answered {status}" in found.message, fix in found.fix) == (
        "unknown",
        True,
        True,
    )


@pytest.mark.parametrize("mistake", ["token", "no token", "cluster"])
async def test_wrong_credentials_or_names_are_one_error_and_end_the_calls(project, mistake):
    project.token_file.write_text({"token": "wrong", "no token": ""}.get(mistake, "secret"))
    read = await project.read(replace(ADDRESS, cluster="typo") if mistake == "cluster" else ADDRESS)
    (found,) = [one for one in diagnose(SOUND, START, read).findings if one.level != "ok"]
    assert (found.topic, found.level) == ("Project", "error")
    assert all("/clusters/" in call for call in project.api.calls)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (("p", None, None, "gke_p_us-east5-b_train"), Address("p", "us-east5-b", "train")),
        (("123", None, "train", "gke_p_us-east5_train"), Address("123", "us-east5", "train")),
        (("p", "us-east5", "train", "mine"), Address("p", "us-east5", "train")),
        (("p", None, "train", "mine"), "Give --cluster and --location"),
        (("q", None, None, "gke_p_us-east5_train"), "--context"),
        (("p", None, "other", "gke_p_us-east5_train"), "--context"),
        (("p/../q", "us-east5", "train", ""), "not a project's id"),
        (("", "us-east5", "train", ""), "not a project's id"),
        (("p", "us-east5", "a/b", ""), "--cluster cannot be"),
    ],
)
def test_the_cluster_is_found_by_its_name_in_the_kubeconfig(given, expected):
    if isinstance(expected, Address):
        assert (address_of(*given), expected.region) == (expected, "us-east5")
    else:
        with pytest.raises(UserError, match=expected):
            address_of(*given)


@pytest.mark.parametrize("option", ["--print-queue", "--cluster", "--google-token-file"])
async def test_an_option_about_the_project_does_not_stand_for_it(option):
    result = await command(f"{option}=x")
    assert (result.exit_code, "needs --project" in result.output) == (2, True)


async def test_default_credentials_go_to_no_other_server(project):
    result = await command(*project.options[:-1], "--print-queue=l4")
    assert ("will not send Google credentials" in str(result.exception), project.api.calls) == (True, [])


POOLS = {
    "queued GPUs": (replace(L4, accelerators_per_node=2), "Queued", {"nvidia.com/gpu": 20}),
    "flex-start GPUs": (replace(L4, mode="flex-start"), "NodeByNode", {"nvidia.com/gpu": 10}),
    "a slice": (NodePool.tpu_slice("v6e"), "Queued", {"google.com/tpu": 16}),
    "xpk's slice": (NodePool.tpu_slice("v6e", mode="flex-start"), "NodeByNode", {"google.com/tpu": 16}),
    "CPUs": (NodePool("h4d", machine_type="h4d-standard-192"), "Queued", {"cpu": 100000}),
}


@pytest.mark.parametrize(("pool", "needed", "quota"), POOLS.values(), ids=list(POOLS))
async def test_the_printed_queue_fits_its_pool_and_neither_lint_nor_doctor_finds_a_fault(
    project, tmp_path, pool, needed, quota
):
    pool = replace(pool, taints=({"key": "team", "value": "a"},))
    project.api.add_pool(pool)

    result = await command(*project.options, f"--print-queue={pool.name}")

    assert result.exit_code == 0, result.exception
    made = {}
    for each in yaml.safe_load_all(result.stdout):
        made.setdefault(each["kind"], []).append(each)
    body = {key: made["CapacityPolicy"][0][key] for key in ("metadata", "spec")}
    assert CapacityPolicy.model_validate(body, extra="forbid").spec.source == needed
    flavor = made["ResourceFlavor"][0]["spec"]
    assert flavor["nodeLabels"].items() <= pool.node_labels(ZONES[0]).items()
    taints = {taint["key"] for taint in pool.node_taints()} - {"cloud.google.com/gke-queued"}
    assert {toleration["key"] for toleration in flavor["tolerations"]} == taints
    (given,) = made["ClusterQueue"][0]["spec"]["resourceGroups"][-1]["flavors"]
    assert quota.items() <= {each["name"]: each["nominalQuota"] for each in given["resources"]}.items()

    (path := tmp_path / "queue.yaml").write_text(result.stdout)
    linted = json.loads(run(path, "-ojson").stdout)
    assert (linted["findings"], len(linted["checked"])) == ([], sum(map(len, made.values())))
    applied = replace(
        SOUND,
        checks=[made["AdmissionCheck"][0] | {"status": {"conditions": [condition("Active")]}}],
        policies=made["CapacityPolicy"],
        flavors=made["ResourceFlavor"],
        queues=made["ClusterQueue"],
        **kueue_config("v1beta2", timeout="24h"),
    )
    found = diagnose(applied, START, await project.read()).findings
    assert f"which flex-{pool.name} gives it" in " ".join(one.message for one in found)
    # A slice by itself has no room for a renewal, whatever its queue.
    assert [one for one in found if one.level in ("warning", "error") and "no room" not in one.message] == []


async def test_a_printed_queue_takes_in_the_pools_alike_and_reads_a_topology_from_its_policy(project):
    project.api.policies["small"] = {"acceleratorTopology": "2x2x2"}
    for name in ("a", "b"):
        pool = NodePool.tpu_slice(name, "2x2x2", accelerator="tpu7x", machine_type="tpu7x-standard-4t")
        project.api.add_pool(pool)["placementPolicy"] = {"policyName": "small"}
    text = queue_for("a", await project.read())
    assert "cloud.google.com/gke-tpu-topology: 2x2x2" in " ".join(text.split())
    assert "{name: google.com/tpu, nominalQuota: 16}" in text
    project.api.refusals["small"] = 403
    with pytest.raises(UserError, match="cannot read the topology"):
        queue_for("a", await project.read())


@pytest.mark.parametrize(
    ("name", "cluster", "words"),
    [
        ("l5", {}, "Choose from l4, v9, fixed-size."),
        ("default-pool", {}, "no flex-start node pool named 'default-pool'"),
        ("v9", {}, "does not know the TPU machine"),
        ("fixed-size", {}, "cannot grow"),
        ("l4", {"autopilot": {"enabled": True}}, "Autopilot"),
        ("l4", {"name": "other"}, "404"),
    ],
)
async def test_no_queue_is_printed_that_would_not_work(project, name, cluster, words):
    odd = NodePool("v9", machine_type="tpu9-standard-4t"), replace(L4, name="fixed-size", max_nodes=0)
    for pool in (DEFAULT_POOLS[0], L4, *odd):
        project.api.add_pool(pool)
    project.api.cluster |= cluster
    with pytest.raises(UserError, match=words):
        queue_for(name, await project.read())
