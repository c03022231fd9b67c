"""What a decision can call for. Actions are carried out in order, and the first failure stops the rest."""

from dataclasses import dataclass
from datetime import datetime

from admission.api.base import Json, Owner
from admission.api.claim import CapacityClaim, Reference
from admission.api.core import ChildJob, Marks, Node, Pod
from admission.api.workload import CheckEntry, Workload
from admission.lifecycle.reuse.fit import Want
from admission.lifecycle.snapshot import Child
from admission.quota.displacement import Displaceable
from admission.quota.line import Ask
from admission.quota.locks import LockRequest


@dataclass(frozen=True)
class SaveClaim:
    claim: CapacityClaim


@dataclass(frozen=True)
class DeleteClaim:
    claim: CapacityClaim


@dataclass(frozen=True)
class SetCheck:
    entry: CheckEntry


@dataclass(frozen=True)
class Pause:
    """Set our check and Admitted=False in one write, so that Kueue suspends the job and keeps its quota."""

    entry: CheckEntry
    execution_seconds: int
    """All the time that the job has been admitted, which Kueue would otherwise forget."""
    gives_up_quota: bool = False
    """Also end the reservation, and with it Kueue's count of finished pods, which cannot fall while that lasts."""


@dataclass(frozen=True)
class FinishWorkload:
    """Fail a dispatched Workload, which its MultiKueue manager then does too."""

    message: str


@dataclass(frozen=True)
class UntrackPod:
    """Take the Job controller's finalizer off a pod that is about to be deleted."""

    pod: Pod


@dataclass(frozen=True)
class DryRunPodDeletion:
    pod: Pod


@dataclass(frozen=True)
class DeletePod:
    pod: Pod


@dataclass(frozen=True)
class MarkNode:
    node: Node
    marks: Marks | None


@dataclass(frozen=True)
class NotifyPod:
    pod: Pod
    handover_at: str | None


@dataclass(frozen=True)
class CleanChildJob:
    """Take keys of an earlier admission out of the template of a JobSet's suspended Job."""

    job: ChildJob
    annotations: tuple[str, ...]
    node_selector: tuple[str, ...]


@dataclass(frozen=True)
class ReplaceChildJob:
    """Delete a JobSet's Job that was resumed with such keys, and so cannot be edited. JobSet makes it again."""

    job: ChildJob


@dataclass(frozen=True)
class ChangeQueue:
    job: Owner
    queue: str


@dataclass(frozen=True)
class DeleteWorkload:
    """Unless it has changed since, as it has if Kueue has admitted it."""

    workload: Workload


@dataclass(frozen=True)
class Create:
    body: Json
    request: str


@dataclass(frozen=True)
class Delete:
    child: Child


@dataclass(frozen=True)
class RecordEvent:
    """A Kubernetes Event."""

    about: Reference
    reason: str
    message: str
    warning: bool = False
    once: str | None = None
    """Names the occasion, so that a crash can neither lose the Event nor repeat it."""
    routine: bool = False
    """Nobody has to act on it, so it may come late."""


Action = (
    SaveClaim
    | DeleteClaim
    | SetCheck
    | Pause
    | FinishWorkload
    | UntrackPod
    | DeletePod
    | DryRunPodDeletion
    | Create
    | Delete
    | MarkNode
    | NotifyPod
    | CleanChildJob
    | ReplaceChildJob
    | ChangeQueue
    | DeleteWorkload
    | RecordEvent
)


@dataclass(frozen=True)
class Decision:
    actions: tuple[Action, ...] = ()
    wake_at: datetime | None = None
    ask: Ask | None = None
    """Slots that the claim wants, and has not yet recorded."""
    displaceable: Displaceable | None = None
    lock: LockRequest | None = None
    reuse_want: Want | None = None
    """Nodes of other jobs that the claim would take."""
