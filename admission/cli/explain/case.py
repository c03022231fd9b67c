"""What is known about one job, and how people name it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import AwareDatetime

from admission.api.base import Json, View
from admission.api.claim import CapacityClaim
from admission.api.provisioning import ProvisioningRequest
from admission.api.text import quoted
from admission.api.workload import Workload, WorkloadSpec, WorkloadStatus
from admission.cli.status.line import Sight
from admission.errors import UserError

_ALIASES = {"jobs": "job", "jobsets": "jobset", "workloads": "workload", "wl": "workload", "kwl": "workload"}


@dataclass(frozen=True)
class Target:
    kind: str
    """In lower case."""
    name: str

    @classmethod
    def parse(cls, words: Sequence[str]) -> "Target":
        """From `job/train`, `job train` or `job.batch/train`, which is what `kubectl get -o name` prints."""
        typed = "/".join(words)
        match = re.fullmatch(r"([A-Za-z0-9]+)(?:\.[a-z0-9.-]+)?/([a-z0-9][a-z0-9.-]{0,252})", typed)
        if not match:
            raise UserError(f"{quoted(typed)} names no job. Give job/NAME, jobset/NAME or workload/NAME.")
        kind = match[1].lower()
        return cls(_ALIASES.get(kind, kind), match[2])

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}"


class _Requeue(View):
    requeue_at: AwareDatetime | None = None


class _Spec(WorkloadSpec):
    queue_name: str = ""


class _Status(WorkloadStatus):
    requeue_state: _Requeue = _Requeue()


class QueuedWorkload(Workload):
    """With the fields that matter before Kueue reserves quota, which the controller has no use for."""

    spec: _Spec = _Spec()
    status: _Status = _Status()


@dataclass(frozen=True)
class Case:
    target: Target
    namespace: str
    job: Json | None = None
    """The Job or JobSet, if the caller may read it."""
    workload: QueuedWorkload | None = None
    queue_missing: bool = False
    claims: Sequence[CapacityClaim] = ()
    requests: Sequence[ProvisioningRequest] = ()
    pending_pods: Sequence[Json] = ()
    sight: Sight = field(default_factory=Sight)
    cluster: str = ""
    """Its name in the kubeconfig."""
