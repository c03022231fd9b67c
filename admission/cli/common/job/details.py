"""What is known about one job, and how people name it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import AwareDatetime

from admission.api import names
from admission.api.base import Json, View, find_condition
from admission.api.claim import CapacityClaim
from admission.api.text import quoted
from admission.api.workload import Workload, WorkloadStatus
from admission.cli.common.regions.dispatch import Dispatch
from admission.cli.common.visible import VisibleObjects
from admission.errors import InputError
from admission.jobs.pod import Pods
from admission.jobs.registry import KINDS, kind_of
from admission.kube.resources import DEPLOYMENTS, Resource

READABLE = {
    resource.kind.lower(): resource
    for resource in (
        DEPLOYMENTS,
        *(Resource(each.api_version, each.kind, each.plural) for each in KINDS if each.plural),
    )
}
"""Any other kind is known only as a Workload's owner."""
_ALIASES = {
    alias: kind
    for kind, short_names in {
        "job": (),
        "jobset": (),
        "workload": ("wl", "kwl"),
        "pod": ("po",),
        "deployment": ("deploy",),
        "statefulset": ("sts",),
        "leaderworkerset": ("lws",),
    }.items()
    for alias in (f"{kind}s", *short_names)
}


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
            raise InputError(
                f"{quoted(typed)} names no job. Give job/NAME, jobset/NAME, pod/NAME or workload/NAME."
            )
        kind = match[1].lower()
        return cls(_ALIASES.get(kind, kind), match[2])

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}"


class _Requeue(View):
    requeue_at: AwareDatetime | None = None


class _Status(WorkloadStatus):
    requeue_state: _Requeue = _Requeue()


class QueuedWorkload(Workload):
    """With a field that matters before Kueue reserves quota, which the controller has no use for."""

    status: _Status = _Status()

    @property
    def deactivated_by_kueue(self) -> bool:
        """Kueue 0.19 never requeues such a Workload, even once it is set active again."""
        requeued = find_condition(self.status.conditions, "Requeued", "False")
        return requeued is not None and requeued.reason.startswith("DeactivatedDueTo") and not self.reserved

    @property
    def owned_by_pods(self) -> bool:
        """It lasts only as long as they do, and Kueue stops it by deleting them."""
        return isinstance(kind_of(self.owner), Pods)


@dataclass(frozen=True)
class JobDetails:
    target: Target
    namespace: str
    job: Json | None = None
    """The Job, JobSet or other object that Kueue queues, if the caller may read it."""
    workload: QueuedWorkload | None = None
    queue_missing: bool = False
    claims: Sequence[CapacityClaim] = ()
    events: Mapping[str, str] = field(default_factory=dict)
    """The message of the latest warning of each reason, about the Workload or the job."""
    pods_refused: str | None = None
    """The latest FailedCreate message of the job, or of a child Job, that lacks pods."""
    note: str | None = None
    """Which of the target's several Workloads this is."""
    visible: VisibleObjects = field(default_factory=VisibleObjects)
    cluster: str = ""
    """Its name in the kubeconfig."""
    dispatch: Dispatch | None = None
    """Where MultiKueue has sent it."""

    @property
    def workload_is_made_again(self) -> bool:
        """Whether Kueue makes a new Workload from the job if this one is deleted."""
        owner = self.workload.owner if self.workload else None
        metadata = self.job["metadata"] if self.job else {}
        prebuilt = names.PREBUILT_WORKLOAD in metadata.get("labels", {}) | metadata.get("annotations", {})
        return (
            bool(owner and owner.uid == metadata.get("uid")) and kind_of(owner).suspendable and not prebuilt
        )
