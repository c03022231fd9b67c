"""What the lifecycle needs to know about a kind of job."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from admission.api import names
from admission.api.base import Json, Owner
from admission.api.core import ChildJob, Job, Steering
from admission.api.kueue import ResourceFlavor
from admission.api.workload import Workload


@dataclass(frozen=True)
class Leftover:
    """What an earlier admission has left on a child Job."""

    child: ChildJob
    annotations: tuple[str, ...]
    node_selector: tuple[str, ...]
    strands: bool
    """It sends the pods to capacity that has gone."""


class JobKind:
    """The defaults suit a kind that is known by its Workload alone, such as a RayJob or a PyTorchJob.

    Kueue suspends it on eviction and resumes it under the same Workload, so Requeue moves it.
    """

    api_version = ""
    kind = ""
    plural = ""
    """If set, the controller watches the objects, and reads their settings."""
    label = names.QUEUE_LABEL
    """Those that Kueue manages have it."""
    optional = False
    """Its CRD may be absent."""
    metadata_only = True
    suspendable = False
    """It has `spec.suspend`, and Kueue makes its Workload again. So it can pause, and change queue."""
    gated_pods = False
    """Its pods exist before admission, so a webhook that acts on new pods never sees how we bind them."""
    why_not_restartable = ""
    why_unsupported = ""

    def owns(self, owner: Owner) -> bool:
        return (owner.api_version, owner.kind) == (self.api_version, self.kind)

    def read(self, raw: Json) -> Job:
        return Job.read({"metadata": raw["metadata"]})

    def with_true_counts(self, workload: Workload, children: Sequence[ChildJob]) -> Workload:
        """Correct what Kueue says of the pods that have finished for good."""
        return workload

    def awaiting_earlier_stage(self, children: Sequence[ChildJob], pod_sets: Collection[str]) -> list[str]:
        """Those of the podSets that have no pods yet, because an earlier stage of the job still runs."""
        return []

    def quiet_at(self, job: Job, children: Sequence[ChildJob]) -> datetime | None:
        """Until when the suspended job may yet create pods."""
        return None

    def leftovers(
        self,
        children: Sequence[ChildJob],
        wanted: Mapping[str, Steering],
        policy_selectors: Collection[str],
        flavors: Mapping[str, ResourceFlavor],
    ) -> list[Leftover]:
        """`wanted` is how the pods of each podSet are to be steered from now on."""
        return []
