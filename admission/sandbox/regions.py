"""Three sandboxes that MultiKueue joins: a manager, and two workers with a simulated GKE each."""

import asyncio
import base64
import shutil
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from admission.kube.resources import ADMISSION_CHECKS, Resource
from admission.sandbox.cluster import Role, Sandbox, SandboxOptions
from admission.sandbox.controller import manifests_directory
from admission.sandbox.credentials import merge_kubeconfigs
from admission.sandbox.errors import SandboxError
from admission.sandbox.managers import KUEUE_NAMESPACE, SECRETS
from admission.sandbox.processes import START_TIMEOUT_SECONDS, concurrently, eventually
from admission.sandbox.programs import Progress, ensure_programs

# Each name is that of a context, and a worker's also that of its MultiKueueCluster in the example.
MANAGER = "manager"
WORKERS = ("east", "west")
CHECK = "regions"

_CLUSTERS = Resource(
    ADMISSION_CHECKS.api_version, "MultiKueueCluster", "multikueueclusters", namespaced=False
)


def why_unavailable(options: SandboxOptions) -> str | None:
    if options.kubeconfig:
        return "MultiKueue needs three clusters of the sandbox's own. Leave --kubeconfig out."
    if options.stand_ins:
        return "MultiKueue needs real Kueue, as the stand-in has none. Leave --stand-ins out."
    if not shutil.which("kueue"):
        return (
            "MultiKueue needs real Kueue, and there is no program named kueue on PATH. "
            "Build Kueue's cmd/kueue, and put it there."
        )
    return None


@dataclass(frozen=True)
class Regions:
    """Made by `Regions.start`. The manager has the example queue. The workers have none, and no controller."""

    manager: Sandbox
    workers: Mapping[str, Sandbox]
    kubeconfig: Path
    """Has a context for each cluster. The manager's is the current one."""
    logs: Path
    """Has a folder for each cluster."""

    @classmethod
    @asynccontextmanager
    async def start(
        cls, options: SandboxOptions | None = None, progress: Progress = lambda _: None
    ) -> AsyncIterator[Self]:
        options = options or SandboxOptions()
        if why := why_unavailable(options):
            raise SandboxError(why)
        await ensure_programs(progress)
        async with AsyncExitStack() as stack:
            directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="flexkeeper-")))
            logs, boxes = options.logs or directory / "logs", {}
            # One after another: a simulator interrupts the task that started it when it crashes.
            for name in (MANAGER, *WORKERS):
                progress(f"Starting the cluster {name}")
                boxes[name] = await stack.enter_async_context(Sandbox.start(_options_of(name, options, logs)))
            kubeconfig = merge_kubeconfigs(
                directory / "kubeconfig", {name: box.kubeconfig for name, box in boxes.items()}
            )
            regions = cls(boxes[MANAGER], {name: boxes[name] for name in WORKERS}, kubeconfig, logs)
            progress("Connecting the manager to its workers")
            await regions._connect()
            yield regions

    async def wait(self) -> None:
        """Raises a SandboxError when a component dies; never returns."""
        await concurrently(*(box.wait() for box in (self.manager, *self.workers.values())))

    async def _connect(self) -> None:
        client = self.manager.client
        for name, worker in self.workers.items():
            content = base64.b64encode(await asyncio.to_thread(worker.kubeconfig.read_bytes)).decode()
            metadata = {"name": name, "namespace": KUEUE_NAMESPACE}
            await client.create(SECRETS, {"metadata": metadata, "data": {"kubeconfig": content}})
        await self.manager.apply(manifests_directory() / "examples/multikueue-manager.yaml")

        async def connected() -> bool:
            found = [*await client.list(_CLUSTERS), await client.get(ADMISSION_CHECKS, CHECK)]
            conditions = [each.get("status", {}).get("conditions", []) for each in found]
            return all(
                any((c["type"], c["status"]) == ("Active", "True") for c in each) for each in conditions
            )

        if not await eventually(connected, START_TIMEOUT_SECONDS):
            raise SandboxError(
                f"The manager cannot reach its workers. See {self.manager.logs / 'kueue.log'}."
            )


def _options_of(name: str, options: SandboxOptions, logs: Path) -> SandboxOptions:
    own = replace(options, logs=logs / name, gke=replace(options.gke))
    if name == MANAGER:
        return replace(own, role=Role.MANAGER, simulate=False, manifests=False)
    return replace(own, role=Role.WORKER)
