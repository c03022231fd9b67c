"""Runs the real Kueue and JobSet managers, with their webhooks, outside a pod."""

import base64
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from admission.kube.client import Json, KubeClient
from admission.kube.resources import (
    CLUSTER_QUEUES,
    CONFIG_MAPS,
    DEPLOYMENTS,
    JOBS,
    JOBSETS,
    NAMESPACES,
    PODS,
    RESOURCE_FLAVORS,
    STATEFUL_SETS,
    WORKLOADS,
    Resource,
)
from admission.sandbox.controlplane import Service
from admission.sandbox.credentials import Certificate, issue_certificate, named_authority
from admission.sandbox.ports import LOOPBACK, free_port
from admission.sandbox.probes import answers_ok
from admission.sandbox.processes import Supervisor
from admission.sandbox.webhooks import MUTATING, VALIDATING, Hook, webhook_configuration

SECRETS = Resource("v1", "Secret", "secrets")
_WRITES = ("CREATE", "UPDATE")
KUEUE_NAMESPACE = "kueue-system"


class _Manager:
    """What the two have in common, as controller-runtime programs."""

    name: str
    service: Service
    """Once it is started."""

    def __init__(self, program: Path, directory: Path) -> None:
        self.program = program
        self._directory = directory / self.name
        self._webhook_port = free_port()

    async def _run(
        self,
        client: KubeClient,
        kubeconfig: Path,
        supervisor: Supervisor,
        certificate: Certificate,
        config: Json,
        mutating: Sequence[Hook],
        validating: Sequence[Hook],
    ) -> None:
        for kind, verb, hooks in ((MUTATING, "mutating", mutating), (VALIDATING, "validating", validating)):
            name = f"{self.name}-{verb}-webhook-configuration"
            await client.create(
                kind, webhook_configuration(kind, name, hooks, self._webhook_port, certificate)
            )
        health = f"{LOOPBACK}:{free_port()}"
        shared = {
            "kind": "Configuration",
            "leaderElection": {"leaderElect": False},
            "health": {"healthProbeBindAddress": health},
            "metrics": {"bindAddress": "0"},
            "webhook": {"host": LOOPBACK, "port": self._webhook_port, "certDir": str(certificate.directory)},
            "clientConnection": {"qps": 300, "burst": 500},
        }
        path = self._directory / "config.yaml"
        path.write_text(yaml.safe_dump(shared | config))
        self.service = Service(
            supervisor,
            self.name,
            [self.program, f"--config={path}", f"--kubeconfig={kubeconfig}", "--zap-log-level=2"],
            lambda: answers_ok(f"http://{health}/readyz"),
        )
        await self.service.start()


class RealKueue(_Manager):
    name = "kueue"

    def __init__(self, program: Path, directory: Path, *, multikueue: bool = False) -> None:
        super().__init__(program, directory)
        # Otherwise Kueue takes a job that waits for a replacement node away from its worker.
        self._settings = (
            {"waitForPodsReady": {"timeout": "30m", "recoveryTimeout": "0s"}} if multikueue else {}
        )

    def add_conversion(self, crds: Iterable[Json]) -> None:
        """Kueue waits at start-up until it has put its CA in its CRDs' conversion webhooks."""
        for crd in crds:
            if crd["spec"]["group"] == WORKLOADS.group:
                crd["spec"]["conversion"] = {
                    "strategy": "Webhook",
                    "webhook": {
                        "conversionReviewVersions": ["v1"],
                        "clientConfig": {"url": f"https://{LOOPBACK}:{self._webhook_port}/convert"},
                    },
                }

    async def start(self, client: KubeClient, kubeconfig: Path, supervisor: Supervisor) -> None:
        # With its certificate management off, Kueue insists on files under /etc. So it stays on, and
        # finds a Secret that it has no reason to replace, whose certificate is also good for loopback.
        authority = named_authority("kueue-ca")
        certificate = issue_certificate(
            self._directory, f"kueue-webhook-service.{KUEUE_NAMESPACE}.svc", authority=authority
        )
        files = {path.name: path.read_bytes() for path in (certificate.ca, certificate.cert, certificate.key)}
        files["ca.key"] = authority.private_key_pem.bytes()
        await client.create(NAMESPACES, {"metadata": {"name": KUEUE_NAMESPACE}})
        await client.create(
            SECRETS,
            {
                "metadata": {"name": "kueue-webhook-server-cert", "namespace": KUEUE_NAMESPACE},
                "data": {name: base64.b64encode(content).decode() for name, content in files.items()},
            },
        )
        # Kueue refuses a gate that it does not know, and has no option that lists them.
        gates = {"ConcurrentAdmission": True} if b"ConcurrentAdmission" in self.program.read_bytes() else {}
        config = {
            "apiVersion": "config.kueue.x-k8s.io/v1beta2",
            "namespace": KUEUE_NAMESPACE,
            **self._settings,
            "integrations": {
                "frameworks": ["batch/job", "jobset.x-k8s.io/jobset", "pod", "deployment", "statefulset"]
            },
            # The visibility server listens on every interface and writes under /.
            "featureGates": {"VisibilityOnDemand": False} | gates,
            "controller": {
                "groupKindConcurrency": {
                    "Job.batch": 5,
                    "JobSet.jobset.x-k8s.io": 5,
                    "Workload.kueue.x-k8s.io": 10,
                }
            },
        }
        kinds = (JOBS, JOBSETS, CLUSTER_QUEUES, RESOURCE_FLAVORS, WORKLOADS)
        mutating = [Hook(kind) for kind in kinds]
        validating = [Hook(kind, _WRITES, with_status=kind == WORKLOADS) for kind in kinds]
        # Kueue leaves a Job's pods alone, and they are still made while a test has stopped it.
        of_pod_kinds = [
            Hook(PODS, only_without_label="batch.kubernetes.io/job-name"),
            *(
                Hook(kind, _WRITES, only_with_label="kueue.x-k8s.io/queue-name")
                for kind in (DEPLOYMENTS, STATEFUL_SETS)
            ),
        ]
        mutating, validating = mutating + of_pod_kinds, validating + of_pod_kinds
        # As an installation has it, for the doctor to read.
        metadata = {"name": "kueue-manager-config", "namespace": KUEUE_NAMESPACE}
        data = {"config.yaml": yaml.safe_dump({"kind": "Configuration", **config})}
        await client.create(CONFIG_MAPS, {"metadata": metadata, "data": data})
        await self._run(client, kubeconfig, supervisor, certificate, config, mutating, validating)


class RealJobSet(_Manager):
    name = "jobset"

    async def start(self, client: KubeClient, kubeconfig: Path, supervisor: Supervisor) -> None:
        config = {
            "apiVersion": "config.jobset.x-k8s.io/v1alpha1",
            "internalCertManagement": {"enable": False},
        }
        pods = Hook(PODS, only_with_label="jobset.sigs.k8s.io/jobset-name")
        certificate = issue_certificate(self._directory)
        mutating, validating = [Hook(JOBSETS), pods], [Hook(JOBSETS, _WRITES), pods]
        await self._run(client, kubeconfig, supervisor, certificate, config, mutating, validating)
