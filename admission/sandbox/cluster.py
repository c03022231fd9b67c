"""The sandbox as a whole: a control plane, Kueue, JobSet, simulated GKE and flexkeeper's manifests."""

import asyncio
import itertools
import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

import orjson
import yaml

from admission.kube.client import ApiError, Json, KubeClient, connect
from admission.kube.resources import Resource
from admission.sandbox import attach
from admission.sandbox.controller import NAMESPACE, SERVICE_ACCOUNT, Controller, manifests_directory
from admission.sandbox.controlplane import ControlPlane, Service
from admission.sandbox.credentials import write_kubeconfig
from admission.sandbox.errors import SandboxError
from admission.sandbox.gke import GkeSettings, GkeSimulator
from admission.sandbox.kubectl import Kubectl
from admission.sandbox.managers import RealJobSet, RealKueue
from admission.sandbox.processes import Supervisor, concurrently
from admission.sandbox.programs import Programs, Progress, ensure_programs
from admission.sandbox.schemas import CRDS_VARIABLE, choose_crds, install_crds, read_crds
from admission.sandbox.standins.jobset import JobSetStandIn
from admission.sandbox.standins.kueue import KueueStandIn
from admission.sandbox.standins.suspension import suspend_on_create

_SERVICE_ACCOUNTS = Resource("v1", "ServiceAccount", "serviceaccounts")
_TOKEN_SECONDS = 30 * 24 * 3600


def _crds_from_environment() -> Path | None:
    return Path(folder) if (folder := os.environ.get(CRDS_VARIABLE)) else None


class Role(StrEnum):
    """A cluster's part in MultiKueue."""

    MANAGER = "manager"
    WORKER = "worker"


@dataclass(frozen=True)
class SandboxOptions:
    crds: Path | None = None
    """A folder of upstream's CRDs. Else $FLEXKEEPER_CRDS, else permissive ones."""
    kubeconfig: Path | None = None
    """A test cluster to attach to, instead of starting one."""
    stand_ins: bool = False
    """Use the stand-ins even if the real `kueue` and `jobset` are on PATH."""
    gke: GkeSettings = field(default_factory=GkeSettings)
    simulate: bool = True
    """False leaves GKE and any stand-ins to a sandbox that attaches, as two of each would fight."""
    manifests: bool = True
    """Install flexkeeper's CRDs and RBAC."""
    logs: Path | None = None
    """Where to keep the components' logs. By default they go with the sandbox."""
    role: Role | None = None


class Implementation(StrEnum):
    REAL = "real"
    STAND_IN = "stand-in"
    INSTALLED = "the cluster's own"


@dataclass(frozen=True)
class Description:
    kueue: Implementation
    jobset: Implementation
    schemas: str

    def __str__(self) -> str:
        return f"Kueue: {self.kueue}. JobSet: {self.jobset}. Schemas: {self.schemas}. GKE: simulated."


class Sandbox:
    """Made by `Sandbox.start`."""

    kubeconfig: Path
    client: KubeClient
    gke: GkeSimulator
    description: Description
    _kubectl: Kubectl
    _cluster: Json

    def __init__(self, programs: Programs, directory: Path, supervisor: Supervisor) -> None:
        self.directory = directory
        self.logs = supervisor.logs
        self.kubectl = programs.path("kubectl")
        # Those of "kube-apiserver", "kueue" and "jobset" that the sandbox itself runs.
        self.services: dict[str, Service] = {}
        self._programs = programs
        self._supervisor = supervisor
        self._replicas = itertools.count(1)

    @classmethod
    @asynccontextmanager
    async def start(
        cls, options: SandboxOptions | None = None, progress: Progress = lambda _: None
    ) -> AsyncIterator[Self]:
        options = options or SandboxOptions()
        programs = await ensure_programs(progress)
        async with AsyncExitStack() as stack:
            directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="flexkeeper-")))
            supervisor = await stack.enter_async_context(Supervisor.open(options.logs or directory / "logs"))
            sandbox = cls(programs, directory, supervisor)
            if options.kubeconfig:
                await supervisor.guard(
                    sandbox._attach(options.kubeconfig.absolute(), options, stack, progress)
                )
            else:
                await supervisor.guard(sandbox._create(options, stack, progress))
            if options.simulate:
                progress("Starting the GKE simulator")
                # Any other cluster has a node lifecycle controller, which takes silent nodes for dead.
                gke = replace(options.gke, node_heartbeats=True) if options.kubeconfig else options.gke
                sandbox.gke = await stack.enter_async_context(GkeSimulator.run(sandbox.client, gke))
            yield sandbox

    async def wait(self) -> None:
        """Raises a SandboxError when a component dies; never returns."""
        await self._supervisor.wait()

    @property
    def pids(self) -> dict[str, int]:
        """The programs that the sandbox runs, apart from flexkeeper."""
        return {name: process.pid for name, process in self._supervisor.processes.items()}

    async def run_kubectl(self, *args: str | Path, stdin: str | None = None) -> str:
        return await self._kubectl(*args, stdin=stdin)

    async def apply(self, manifests: Path | Json | Iterable[Json]) -> None:
        """`kubectl apply` of a file, a folder, an object or several objects."""
        if isinstance(manifests, Path):
            await self.run_kubectl("apply", "--filename", manifests)
        else:
            items = [manifests] if isinstance(manifests, dict) else list(manifests)
            listed = orjson.dumps({"apiVersion": "v1", "kind": "List", "items": items})
            await self.run_kubectl("apply", "--filename", "-", stdin=listed.decode())

    async def service_account_kubeconfig(self, namespace: str, name: str) -> Path:
        path = _SERVICE_ACCOUNTS.path(namespace, name, "token")
        try:
            issued = await self.client.request(
                "POST", path, body={"spec": {"expirationSeconds": _TOKEN_SECONDS}}
            )
        except ApiError as error:
            raise SandboxError(
                f"Cannot get a token for ServiceAccount {namespace}/{name}: {error}"
            ) from error
        kubeconfig = self.directory / f"{namespace}.{name}.kubeconfig"
        return write_kubeconfig(kubeconfig, self._cluster, issued["status"]["token"])

    @asynccontextmanager
    async def run_controller(self, *extra_args: str, wait_ready: bool = True) -> AsyncIterator[Controller]:
        """Runs one replica of `flexkeeper run`. Nest it for more."""
        kubeconfig = await self.service_account_kubeconfig(NAMESPACE, SERVICE_ACCOUNT)
        controller = Controller(kubeconfig, self.logs / f"flexkeeper-{next(self._replicas)}.log", extra_args)
        try:
            await controller.start(wait_ready=wait_ready)
            yield controller
        finally:
            if controller.running:
                await controller.stop()

    async def _create(self, options: SandboxOptions, stack: AsyncExitStack, progress: Progress) -> None:
        progress("Starting etcd and the API server")
        plane = ControlPlane(self._programs, self.directory, self._supervisor)
        folder = options.crds or _crds_from_environment()
        reading = asyncio.ensure_future(asyncio.to_thread(_crds_to_install, folder, options.manifests))
        starting = asyncio.ensure_future(plane.start_api_server())
        await concurrently(reading, starting)
        crds, self.services["kube-apiserver"] = reading.result(), starting.result()
        await self._use(plane.kubeconfig)
        await self._connect(stack)

        kueue_program, jobset_program = (
            None if options.stand_ins else shutil.which(name) for name in ("kueue", "jobset")
        )
        kueue = (
            RealKueue(Path(kueue_program), self.directory, multikueue=bool(options.role))
            if kueue_program
            else None
        )
        jobset = RealJobSet(Path(jobset_program), self.directory) if jobset_program else None
        self.description = Description(
            kueue=Implementation.REAL if kueue else Implementation.STAND_IN,
            jobset=Implementation.REAL if jobset else Implementation.STAND_IN,
            schemas=_describe_schemas(folder),
        )
        progress("Installing CRDs")
        if kueue:
            kueue.add_conversion(crds)
        await install_crds(self.client, crds)

        async def start_controllers() -> None:
            manager = await plane.start_controllers(scheduler=options.role is not Role.MANAGER)
            await manager.until(self._can_run_pods)

        progress("Starting Kubernetes' controllers, Kueue and JobSet")
        steps = [start_controllers(), self._start_stand_ins(stack, options)]
        steps += [
            real.start(self.client, self.kubeconfig, self._supervisor) for real in (kueue, jobset) if real
        ]
        if options.manifests:
            steps.append(self._install_manifests())
        if options.manifests and options.role is Role.WORKER:
            steps.append(self.apply(manifests_directory() / "components/multikueue-worker/rbac.yaml"))
        await concurrently(*steps)
        self.services |= {real.name: real.service for real in (kueue, jobset) if real}

    async def _attach(
        self, kubeconfig: Path, options: SandboxOptions, stack: AsyncExitStack, progress: Progress
    ) -> None:
        progress(f"Attaching to the cluster of {kubeconfig}")
        if not kubeconfig.is_file():  # noqa: ASYNC240
            raise SandboxError(f"There is no kubeconfig at {kubeconfig}. Give the path of a test cluster's.")
        attach.refuse_gke_kubeconfig(kubeconfig, await self._use(kubeconfig))
        await self._connect(stack)
        await attach.refuse_gke_server(kubeconfig, self.client)

        folder = options.crds or _crds_from_environment()
        try:
            present = await attach.installed_crds(self.client)
            # Never the real programs: this API server may be unable to reach their webhooks on our loopback.
            kueue, jobset = [
                Implementation.INSTALLED
                if await attach.runs_manager(self.client, name)
                else Implementation.STAND_IN
                for name in ("kueue", "jobset")
            ]
        except ApiError as error:
            raise SandboxError(
                f"Cannot inspect the cluster: {error}. Use an administrator's kubeconfig."
            ) from error
        self.description = Description(kueue, jobset, f"the cluster's own, else {_describe_schemas(folder)}")
        crds = await asyncio.to_thread(_crds_to_install, folder, options.manifests)
        await install_crds(self.client, [crd for crd in crds if crd["metadata"]["name"] not in present])
        if options.manifests:
            await self._install_manifests(attached=True)
        await self._start_stand_ins(stack, options)

    async def _use(self, kubeconfig: Path) -> Json:
        """Adopts a kubeconfig, and returns the part of it that its current context uses."""
        self.kubeconfig = kubeconfig
        self._kubectl = Kubectl(self.kubectl, kubeconfig, self.directory / "kubectl-cache")
        view: Json = orjson.loads(await self.run_kubectl("config", "view", "--minify", "--flatten", "-ojson"))
        self._cluster = view["clusters"][0]["cluster"]
        return view

    async def _connect(self, stack: AsyncExitStack) -> None:
        self.client = await stack.enter_async_context(
            connect(self.kubeconfig, user_agent="flexkeeper-sandbox")
        )

    async def _can_run_pods(self) -> bool:
        return await self.client.find(_SERVICE_ACCOUNTS, "default", "default") is not None

    async def _install_manifests(self, *, attached: bool = False) -> None:
        """flexkeeper runs as our child process, so its Deployment must start no rival."""
        items = list(yaml.safe_load_all(await self.run_kubectl("kustomize", manifests_directory())))
        (deployment,) = (item for item in items if item["kind"] == "Deployment")
        if attached:
            items.remove(deployment)  # The cluster may have its own.
        deployment["spec"]["paused"] = True
        # The API server validates strictly anyway; kubectl would first have it build its OpenAPI document.
        flags = ("--server-side", "--force-conflicts", "--validate=false", "--filename=-")
        await self.run_kubectl("apply", *flags, stdin=yaml.safe_dump_all(items))

    async def _start_stand_ins(self, stack: AsyncExitStack, options: SandboxOptions) -> None:
        played = self.description.kueue, self.description.jobset
        if not options.simulate or Implementation.STAND_IN not in played:
            return
        # Connections of their own, so that a test's burst of calls cannot starve them.
        client = await stack.enter_async_context(connect(self.kubeconfig, user_agent="sandbox-stand-ins"))
        stack.push_async_callback(self._supervisor.stop_tasks)
        if self.description.jobset is Implementation.STAND_IN:
            self._supervisor.run("The JobSet stand-in", JobSetStandIn(client).run())
        if self.description.kueue is Implementation.STAND_IN:
            self._supervisor.run("The Kueue stand-in", KueueStandIn(client).run())
            await stack.enter_async_context(suspend_on_create(client, self.directory / "stand-ins"))


def _crds_to_install(folder: Path | None, with_flexkeepers: bool) -> list[Json]:
    return choose_crds(folder) + (read_crds(manifests_directory() / "crds") if with_flexkeepers else [])


def _describe_schemas(folder: Path | None) -> str:
    return f"upstream's, from {folder}" if folder else "permissive"
