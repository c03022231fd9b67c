"""A real Kubernetes control plane on loopback, tuned to start fast and be thrown away."""

import platform
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from admission.sandbox.credentials import issue_certificate, write_kubeconfig, write_signing_key
from admission.sandbox.ports import LOOPBACK, free_port
from admission.sandbox.probes import answers_ok
from admission.sandbox.processes import Process, Supervisor
from admission.sandbox.programs import Programs

# No node lifecycle controller, as fake nodes send no heartbeats.
_CONTROLLERS = (
    "clusterrole-aggregation-controller",
    "deployment-controller",
    "garbage-collector-controller",
    "job-controller",
    "namespace-controller",
    "pod-garbage-collector-controller",
    "replicaset-controller",
    "serviceaccount-controller",
    "statefulset-controller",
    "taint-eviction-controller",
    "ttl-after-finished-controller",
)
_CLIENT_FLAGS = ("--leader-elect=false", "--secure-port=0", "--kube-api-qps=1000", "--kube-api-burst=2000")
# Go's collector takes much of the start-up time on a small machine.
GO_TUNING = {"GOGC": "200"}


class Service:
    """A supervised program that a test may take down for a while. Any other death of it is an error."""

    def __init__(
        self,
        supervisor: Supervisor,
        name: str,
        command: Sequence[str | Path],
        ready: Callable[[], Awaitable[bool]],
    ) -> None:
        self._supervisor = supervisor
        self._name = name
        self._command = command
        self._ready = ready
        self._taken_down: set[Process] = set()

    async def start(self) -> None:
        log = self._supervisor.logs / f"{self._name}.log"
        process = await Process.spawn(self._name, self._command, log, GO_TUNING)
        self._supervisor.processes[self._name] = process
        self._supervisor.run(self._name, self._watch(process))
        await process.until(self._ready)

    @asynccontextmanager
    async def down(self) -> AsyncIterator[None]:
        """Kills it, and afterwards starts it again on the same ports."""
        process = self._supervisor.processes[self._name]
        self._taken_down.add(process)
        await process.kill()
        try:
            yield
        finally:
            await self.start()

    async def _watch(self, process: Process) -> None:
        status = await process.wait()
        if process not in self._taken_down:
            raise process.error(f"exited with status {status}")


class ControlPlane:
    def __init__(self, programs: Programs, directory: Path, supervisor: Supervisor) -> None:
        self._programs = programs
        self._directory = directory
        self._supervisor = supervisor
        self.kubeconfig = directory / "kubeconfig"

    async def start_api_server(self) -> Service:
        """Starts etcd and kube-apiserver, and writes an administrator's kubeconfig."""
        pki = self._directory / "pki"
        serving, storage = issue_certificate(pki / "apiserver"), issue_certificate(pki / "etcd")
        signing_key = write_signing_key(pki / "service-accounts.key")
        token = secrets.token_urlsafe()
        tokens = pki / "tokens.csv"
        tokens.write_text(f"{token},admin,admin,system:masters\n")
        port = free_port()
        server, etcd, peer = (f"https://{LOOPBACK}:{number}" for number in (port, free_port(), free_port()))

        await self._spawn(
            "etcd",
            f"--data-dir={self._directory / 'etcd'}",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            # Loopback is shared with the machine's other users, so etcd asks for a certificate too.
            *(
                flag
                for side in ("", "peer-")
                for flag in (
                    f"--{side}client-cert-auth",
                    f"--{side}trusted-ca-file={storage.ca}",
                    f"--{side}cert-file={storage.cert}",
                    f"--{side}key-file={storage.key}",
                )
            ),
            "--enable-grpc-gateway=false",
            "--unsafe-no-fsync",
            # A lone member still waits out one election.
            "--heartbeat-interval=20",
            "--election-timeout=100",
            "--logger=zap",
            "--log-level=warn",
        )
        command: list[str | Path] = [
            self._programs.path("kube-apiserver"),
            f"--etcd-servers={etcd}",
            f"--etcd-cafile={storage.ca}",
            f"--etcd-certfile={storage.cert}",
            f"--etcd-keyfile={storage.key}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            "--endpoint-reconciler-type=none",  # Endpoints may not hold a loopback address.
            f"--secure-port={port}",
            f"--tls-cert-file={serving.cert}",
            f"--tls-private-key-file={serving.key}",
            f"--token-auth-file={tokens}",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={signing_key}",
            f"--service-account-signing-key-file={signing_key}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
            # Nothing here would lift the not-ready taint that this plugin puts on new nodes.
            "--disable-admission-plugins=TaintNodesByCondition",
            "--allow-privileged",
            "--enable-priority-and-fairness=false",
            "--profiling=false",
            # Both need progress notifications that this etcd lacks.
            "--feature-gates=SizeBasedListCostEstimate=false,WatchList=false",
        ]
        api_server = Service(
            self._supervisor,
            "kube-apiserver",
            command,
            lambda: answers_ok(f"{server}/readyz", ca=serving.ca, token=token),
        )
        await api_server.start()
        cluster = {"server": server, "certificate-authority-data": serving.ca_bundle}
        write_kubeconfig(self.kubeconfig, cluster, token)
        return api_server

    async def start_controllers(self, *, scheduler: bool = True) -> Process:
        """Starts the scheduler and the controller manager, and returns the latter.

        Install CRDs first: the garbage collector looks for new ones only every 30 s.
        """
        if scheduler:
            await self._spawn("kube-scheduler", f"--kubeconfig={self.kubeconfig}", *_CLIENT_FLAGS)
        return await self._spawn(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig}",
            f"--controllers={','.join(_CONTROLLERS)}",
            "--concurrent-job-syncs=20",
            *_CLIENT_FLAGS,
        )

    async def _spawn(self, name: str, *flags: str) -> Process:
        env = dict(GO_TUNING)
        if name == "etcd" and platform.machine() in ("aarch64", "arm64"):
            env["ETCD_UNSUPPORTED_ARCH"] = "arm64"
        return await self._supervisor.spawn(name, [self._programs.path(name), *flags], env)
