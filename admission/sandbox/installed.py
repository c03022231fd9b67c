"""Runs a flexkeeper that somebody installs in the sandbox, where pods themselves run nothing."""

import asyncio
import sys

from admission.kube.client import Json
from admission.kube.resources import PODS
from admission.sandbox.cluster import Sandbox
from admission.sandbox.controller import NAMESPACE, SERVICE_ACCOUNT
from admission.sandbox.processes import Process, concurrently

_NAME = "app.kubernetes.io/name"
_POLL_SECONDS = 0.25


async def run_installed(sandbox: Sandbox) -> None:
    """Never returns. Raises a SandboxError if the controller dies while its pods are meant to run."""
    await concurrently(_controller(sandbox), _shutdowns(sandbox))


async def _controller(sandbox: Sandbox) -> None:
    """One replica stands for the Deployment's. Its arguments are left out, as they name other interfaces."""
    while True:
        await _until_running(sandbox, "flexkeeper")
        async with sandbox.run_controller(wait_ready=False) as controller:
            while await _running(sandbox, "flexkeeper"):
                if not controller.running:
                    await controller.wait()
                await asyncio.sleep(_POLL_SECONDS)


async def _shutdowns(sandbox: Sandbox) -> None:
    """The Job that Helm runs before it uninstalls."""
    done: set[str] = set()
    while True:
        pod, *_ = await _until_running(sandbox, "flexkeeper-shutdown", done)
        done.add(pod["metadata"]["uid"])
        kubeconfig = await sandbox.service_account_kubeconfig(NAMESPACE, SERVICE_ACCOUNT)
        command = [sys.executable, "-P", "-m", "admission", "shutdown", "--yes", f"--kubeconfig={kubeconfig}"]
        process = await Process.spawn(
            "flexkeeper shutdown", command, sandbox.logs / "flexkeeper-shutdown.log"
        )
        try:
            status = await process.wait()
        finally:
            await process.stop()
        await sandbox.gke.finish_pods(NAMESPACE, {_NAME: "flexkeeper-shutdown"}, exit_code=abs(status))


async def _until_running(sandbox: Sandbox, name: str, but_for: set[str] | None = None) -> list[Json]:
    while True:
        if pods := [
            pod for pod in await _running(sandbox, name) if pod["metadata"]["uid"] not in (but_for or ())
        ]:
            return pods
        await asyncio.sleep(_POLL_SECONDS)


async def _running(sandbox: Sandbox, name: str) -> list[Json]:
    pods = await sandbox.client.list(PODS, NAMESPACE, labels=f"{_NAME}={name}", fields="status.phase=Running")
    return [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]
