"""The kinds that need more than the defaults. The controller's watches and permissions follow from this list."""

from admission.api.base import Owner
from admission.jobs.deployment import Deployment
from admission.jobs.job import BatchJob
from admission.jobs.jobset import JobSet
from admission.jobs.kind import JobKind
from admission.jobs.leaderworkerset import LeaderWorkerSet
from admission.jobs.pod import Pods
from admission.jobs.statefulset import StatefulSet
from admission.jobs.variant import Variant

KINDS = (BatchJob(), JobSet(), Pods(), Deployment(), StatefulSet(), LeaderWorkerSet(), Variant())
_OTHER = JobKind()


def kind_of(owner: Owner | None) -> JobKind:
    return next((kind for kind in KINDS if owner and kind.owns(owner)), _OTHER)
