"""What the sandbox does before it has a cluster: programs, schemas, processes and refusals."""

import asyncio
import sys
from pathlib import Path

import pytest
import rattler
import yaml
from rattler import exceptions

from admission.errors import InputError
from admission.sandbox import attach, programs, schemas
from admission.sandbox.cluster import SandboxOptions
from admission.sandbox.errors import SandboxError
from admission.sandbox.processes import Supervisor, child_environment
from admission.sandbox.regions import Regions


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(programs.CACHE_VARIABLE, str(tmp_path))


@pytest.mark.usefixtures("cache")
async def test_an_interrupted_installation_is_redone_once_for_all_who_wait(monkeypatch):
    found = []

    async def install(prefix, downloads, progress):
        found.append(prefix.exists())
        (prefix / "bin").mkdir(parents=True)
        for name in ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"):
            (prefix / "bin" / name).touch()
        await asyncio.sleep(0)  # Lets the others try for the lock.
        if len(found) == 1:
            raise SandboxError("interrupted")

    monkeypatch.setattr(programs, "_install", install)
    with pytest.raises(SandboxError, match="interrupted"):
        await programs.ensure_programs(print)
    installed = await asyncio.gather(*(programs.ensure_programs(print) for _ in range(3)))
    assert found == [False, False]
    assert all(each.complete for each in installed)


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize(
    ("error", "remedy"),
    [(exceptions.GatewayError, "Check the network"), (exceptions.SolverError, "x86-64 Linux")],
)
async def test_a_failed_download_is_one_line_with_a_remedy(monkeypatch, error, remedy):
    async def solve(*args, **kwargs):
        raise error("first line\nsecond line")

    monkeypatch.setattr(rattler, "solve", solve)
    with pytest.raises(SandboxError, match=remedy) as raised:
        await programs.ensure_programs(print)
    assert "\n" not in str(raised.value)


def test_a_folders_crds_replace_ours_and_ours_fill_the_gaps(tmp_path):
    name = "workloads.kueue.x-k8s.io"
    versions = [{"name": "v1beta1", "storage": False}, {"name": "v1beta2", "storage": True}]
    crd = {
        "kind": "CustomResourceDefinition",
        "metadata": {"name": name},
        "spec": {"group": "kueue.x-k8s.io", "versions": versions},
    }
    (tmp_path / "kueue").mkdir()
    (tmp_path / "kueue" / "all.yaml").write_text(yaml.safe_dump_all([{"kind": "Namespace"}, None, crd]))
    chosen = {crd["metadata"]["name"]: crd for crd in schemas.choose_crds(tmp_path)}
    assert chosen[name]["spec"]["versions"] == versions[1:]
    assert len(chosen) == len(schemas.permissive_crds())


@pytest.mark.parametrize(("content", "message"), [("kind: Pod", "no CRDs in"), ("a: [", "not valid YAML")])
def test_a_useless_folder_of_crds_is_an_error(tmp_path, content, message):
    (tmp_path / "file.yaml").write_text(content)
    with pytest.raises(InputError, match=message):
        schemas.choose_crds(tmp_path)


async def test_a_dead_component_ends_the_wait_with_its_log_and_takes_the_others_along(tmp_path):
    started = []

    async def run():
        async with Supervisor.open(tmp_path) as supervisor:
            started.append(
                await supervisor.spawn("sound", [sys.executable, "-c", "import signal; signal.pause()"])
            )
            await supervisor.spawn("doomed", [sys.executable, "-c", "raise SystemExit('port is taken')"])
            await supervisor.guard(asyncio.Event().wait())

    with pytest.raises(SandboxError, match=r"(?s)doomed exited with status 1.*port is taken"):
        await run()
    assert started[0].returncode is not None


def test_children_do_not_inherit_the_users_kubeconfig(monkeypatch):
    monkeypatch.setenv("KUBECONFIG", "production")
    assert "KUBECONFIG" not in child_environment()


@pytest.mark.parametrize(
    ("name", "user"),
    [("gke_project_region_prod", {}), ("renamed", {"exec": {"command": "gke-gcloud-auth-plugin"}})],
)
def test_a_gke_kubeconfig_is_refused(name, user):
    view = {"clusters": [{"name": name, "cluster": {}}], "users": [{"user": user}]}
    with pytest.raises(SandboxError, match="real GKE"):
        attach.refuse_gke_kubeconfig(Path("config"), view)


async def test_a_gke_server_is_refused_whatever_the_kubeconfig_calls_it():
    class Server:
        async def request(self, method, path):
            return {"gitVersion": "v1.34.1-gke.1000"}

    with pytest.raises(SandboxError, match="real GKE"):
        await attach.refuse_gke_server(Path("config"), Server())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "no program named kueue on PATH"),
        ({"stand_ins": True}, "Leave --stand-ins out"),
        ({"kubeconfig": Path("kind")}, "Leave --kubeconfig out"),
    ],
)
async def test_multikueue_is_refused_without_real_kueue(monkeypatch, tmp_path, options, message):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match=message):
        async with Regions.start(SandboxOptions(**options)):
            pass
