"""`status` and `explain` against a MultiKueue manager, with three small servers for the clusters."""

import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from admission.api.names import MULTIKUEUE_ORIGIN_LABEL
from admission.cli.cluster import open_cluster
from admission.cli.common.changes import carry_out
from admission.cli.common.gather import look
from admission.cli.common.job.details import Target
from admission.cli.common.overview.gather import read_overview
from admission.cli.common.overview.render import Canvas
from admission.cli.common.overview.render import render as render_overview
from admission.cli.common.regions import workers as workers_module
from admission.cli.common.regions.workers import Workers, context_for, named_contexts
from admission.cli.explain.regions import read_explanation
from admission.cli.explain.render import render
from admission.cli.retry.plan import plan_retry
from admission.errors import InputError, UserError
from admission.forecast.history import History
from tests.support.builders import NAMESPACE, at, condition, iso, reserved, workload
from tests.support.cli_objects import ADMITTED, HOSTILE, RESERVED, capacity, claim, drawn, running
from tests.support.fake_server import status, until
from tests.support.waits import waits

QUEUED = claim("job", "Provisioning", "WaitingForCapacity", capacity=capacity(granted="r"))
REJECTED = claim("job", "Rejected", "PoolTooSmall", message=f"Too small. {HOSTILE}")


class Cluster:
    """Serves one namespace, and refuses the rest, as to a job's author."""

    def __init__(self, *, installed):
        self.installed, self.objects, self.calls, self.trouble = installed, {}, 0, None
        self.objects["localqueues"] = [{"metadata": {"name": ""}}]

    def dispatched(self, *conditions, **fields):
        raw = reserved(workload("wl"), **fields)
        raw["metadata"] |= {"uid": "original", "creationTimestamp": iso(at(0))}
        raw["metadata"]["ownerReferences"][0]["name"] = "train"
        raw["status"]["conditions"] += conditions
        self.objects["workloads"] = [raw]

    def copy(self, held, *conditions):
        raw = reserved(workload("wl")) if RESERVED in conditions else workload("wl")
        raw["metadata"] |= {
            "uid": "job",
            "labels": {MULTIKUEUE_ORIGIN_LABEL: "multikueue"},
            "ownerReferences": [],
        }
        raw["status"]["conditions"] = conditions
        self.objects["workloads"] = [raw]
        self.objects["capacityclaims"] = [held.to_json()] if held else []
        for each in self.objects["capacityclaims"]:
            each["spec"]["workload"]["name"] = "wl"
            del each["spec"]["job"]

    async def handle(self, request):
        self.calls += 1
        if self.trouble:
            return await self.trouble(request)
        if request.path == "/apis/flexkeeper.dev/v1alpha1":
            return web.json_response({"resources": []}) if self.installed else status(404)
        if request.path.endswith("/admissionchecks") and "admissionchecks" in self.objects:
            return web.json_response({"metadata": {}, "items": self.objects["admissionchecks"]})
        plural, _, name = request.path.partition(f"/namespaces/{NAMESPACE}/")[2].partition("/")
        if "capacityclaims" in request.path and "admissionchecks" in self.objects:
            return status(404)
        if not plural or (plural == "capacityclaims" and not self.installed):
            return status(403)
        items = [each for each in self.objects.get(plural, ()) if name in ("", each["metadata"]["name"])]
        if name:
            return web.json_response(items[0]) if items else status(404)
        return web.json_response({"metadata": {}, "items": items})


class Scene:
    def __init__(self, kubeconfig):
        self.kubeconfig, self.named = kubeconfig, {}
        self.manager = Cluster(installed=False)
        self.east, self.west, self.unrelated = (Cluster(installed=True) for _ in range(3))
        self.manager.dispatched(nominatedClusterNames=["west", "east"])
        self.east.copy(QUEUED, RESERVED)

    @asynccontextmanager
    async def watching(self):
        async with (
            open_cluster(self.kubeconfig, None, NAMESPACE) as connection,
            Workers(connection, self.kubeconfig, self.named, look) as workers,
        ):
            yield lambda: read_overview(connection, False, workers=workers)

    async def status(self):
        async with self.watching() as read:
            overview = await read()
        return overview, flat(render_overview(overview, Canvas(300)))

    async def explain(self):
        async with open_cluster(self.kubeconfig, None, NAMESPACE) as connection:
            report = await read_explanation(connection, Target("job", "train"), self.kubeconfig, self.named)
        return report, flat(render(report))


def flat(renderable):
    return " ".join(drawn(renderable, 400).split())


def rows(overview):
    return {entry.region: (entry.job, entry.state) for entry in overview.entries()}


@pytest.fixture
async def scene(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # Loading the usual ones would take most of the time.
    made = Scene(tmp_path / "kubeconfig")
    config = {"current-context": "manager", "contexts": [], "clusters": [], "users": []}
    async with AsyncExitStack() as stack:
        for name in ("manager", "east", "west", "unrelated"):
            server = RawTestServer(getattr(made, name).handle, host="127.0.0.1")
            await stack.enter_async_context(server)
            config["contexts"].append({"name": name, "context": {"cluster": name}})
            config["clusters"].append(
                {"name": name, "cluster": {"server": f"http://127.0.0.1:{server.port}"}}
            )
        made.kubeconfig.write_text(yaml.safe_dump(config))
        yield made
    assert not made.unrelated.calls


async def test_each_region_shows_its_own_wait_and_estimate(scene, monkeypatch):
    async def history(connection):
        return History(waits([{"east": 600, "west": 60}[connection.cluster]] * 10, start=-1000))

    monkeypatch.setattr("admission.cli.common.gather.stored_history", history)
    monkeypatch.setattr("admission.clock.now", lambda: at(250))
    scene.west.copy(claim("job"), RESERVED)

    overview, shown = await scene.status()
    assert rows(overview) == {"east": ("job/train", "Provisioning"), "west": ("job/train", "Waiting")}
    assert "east, l4, 1 pod: median 10m" in shown
    assert "west, l4, 1 pod: median 1m" in shown
    report, shown = await scene.explain()
    assert (report.state, report.region, report.estimate.median_seconds) == ("WaitingForRegion", None, 60)
    assert shown.index("Region east") < shown.index("median 10m") < shown.index("Region west")


@pytest.mark.parametrize(
    ("held", "conditions", "state", "said"),
    [
        (REJECTED, [RESERVED], "Rejected", "Too small."),
        (None, [condition("QuotaReserved", "False", message="No quota")], "WaitingForKueue", "No quota."),
        (None, None, "NoWorkload", "has not copied"),
    ],
)
async def test_a_region_that_does_not_ask_says_why(scene, held, conditions, state, said):
    if conditions:
        scene.west.copy(held, *conditions)

    (overview, in_status), (report, in_explain) = await scene.status(), await scene.explain()
    assert rows(overview)["west"] == ("job/train", state)
    assert [each.explanation.state for each in report.regions] == ["Provisioning", state]
    assert (report.state, "Every region" in in_status) == ("WaitingForRegion", False)
    assert all(said in shown and "\x1b" not in shown for shown in (in_status, in_explain))


async def test_a_job_that_every_region_rejects_is_rejected(scene):
    for worker in (scene.east, scene.west):
        worker.copy(REJECTED, RESERVED)

    report, shown = await scene.explain()
    assert report.state == "Rejected"
    assert "Every region has rejected job/train" in (await scene.status())[1]
    assert "What to do With --context west: " in shown


async def test_the_winner_alone_is_read_and_speaks_for_the_job(scene):
    scene.manager.dispatched(ADMITTED, clusterName="west")
    scene.west.copy(running(), RESERVED, ADMITTED)

    (overview, _), (report, shown) = await scene.status(), await scene.explain()
    assert [(entry.job, entry.region) for entry in overview.running] == [("job/train", "west")]
    assert (report.job, report.region, report.state) == ("job/train", "west", "Running")
    assert "Region west State Running" in shown
    assert "Nodes end" in shown
    assert not scene.east.calls


async def test_a_winner_that_cannot_be_read_is_not_said_to_train(scene):
    scene.manager.dispatched(ADMITTED, clusterName="north")

    (overview, _), (report, shown) = await scene.status(), await scene.explain()
    assert rows(overview) == {"north": ("job/train", "Admitted")}
    assert (report.region, report.state) == ("north", "Admitted")
    assert "Give --worker north=CONTEXT" in shown

    scene.named = {"north": "east"}
    assert (await scene.status())[0].regions[0].problem is None


async def test_a_change_is_refused_on_the_manager_which_would_not_pass_it_on(scene):
    cluster = (scene.kubeconfig, None, NAMESPACE)
    with pytest.raises(UserError, match=r"to east, west.*flexkeeper retry workload/wl"):
        await carry_out("retry", plan_retry, Target("job", "train"), cluster, dry_run=False)


async def forbids(_):
    return status(403)


async def hangs_up(request):
    request.transport.close()
    return status(500)


async def hangs(_):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("trouble", "named", "said"),
    [
        (forbids, {}, "Ask an admin for the rights"),
        (hangs_up, {}, "no answer from"),
        (None, {"west": "typo"}, "no context 'typo'"),
    ],
)
async def test_a_worker_that_cannot_be_read_costs_one_line(scene, trouble, named, said):
    scene.west.trouble, scene.named = trouble, named

    (overview, in_status), (report, in_explain) = await asyncio.gather(scene.status(), scene.explain())
    assert rows(overview) == {
        "east": ("job/train", "Provisioning"),
        "west": ("job/train", "WaitingForRegion"),
    }
    assert report.regions[0].explanation.state == "Provisioning"
    assert all(said in shown for shown in (in_status, in_explain, report.to_json()["regions"][1]["problem"]))


async def test_a_worker_that_hangs_is_given_up(scene, monkeypatch):
    monkeypatch.setattr(workers_module, "_SILENCE_SECONDS", 0.05)
    scene.west.trouble = hangs
    assert "west: Context west cannot be read: it did not answer in time" in (await scene.status())[1]


async def test_a_watch_does_not_wait_for_a_worker_that_failed_and_sees_it_return(scene):
    back = asyncio.Event()

    async def returns(request):
        await back.wait()
        scene.west.trouble = None
        return await scene.west.handle(request)

    scene.west.trouble = forbids
    scene.west.copy(QUEUED, RESERVED)
    async with scene.watching() as read, asyncio.timeout(20):
        first = await read()
        scene.west.trouble = returns
        assert (await read()).regions[1].problem == first.regions[1].problem
        back.set()
        await until(lambda: not scene.west.trouble)
        while rows(await read())["west"] != ("job/train", "Provisioning"):
            pass


async def test_a_cluster_without_flexkeeper_is_an_error_only_if_it_is_known_to_be_no_manager(scene):
    scene.manager.objects["workloads"] = []
    assert "right only for a MultiKueue manager. No job" in (await scene.status())[1]
    scene.manager.objects["admissionchecks"] = []
    with pytest.raises(UserError, match="lacks flexkeeper's or Kueue's CRDs"):
        await scene.status()


@pytest.mark.parametrize(
    ("contexts", "expected"),
    [
        (["east", "gke_p_us-east1_east"], "east"),
        (["gke_p_us-east1_east", "gke_q_us-east1_east"], "gke_p_us-east1_east"),
        (["gke_p_us-east1_east", "gke_p_us-east4_east"], None),
        (["gke_q_us-east1_east", "gke_p_us-east1_north-east", "east-2", "East"], None),
    ],
)
def test_only_a_clear_match_is_taken(contexts, expected):
    assert context_for("east", contexts, "gke_p_us-central1_manager") == expected


def test_the_option_names_one_context_for_each_worker():
    assert named_contexts(["a=x=1", " b = y", "b=y"]) == {"a": "x=1", "b": "y"}
    for pairs in (["a"], ["a="], ["=x"], ["a=x", "a=y"]):
        with pytest.raises(InputError, match="NAME=CONTEXT"):
            named_contexts(pairs)
