"""A JobSet, and its child Jobs between two admissions.

Kueue restores a suspended JobSet's template, but JobSet only ever merges it into the children. Whatever
steered their pods under an earlier admission stays, and strands them under the next.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from admission.api import names
from admission.api.core import ChildJob, Job, Steering
from admission.api.kueue import ResourceFlavor
from admission.api.times import after
from admission.jobs.job import BatchJob
from admission.jobs.kind import Leftover

# Each of these names one job's capacity, and is of no use once that has gone.
_POINTERS = {
    names.CONSUME_ANNOTATION,
    names.INSTANCE_GROUP_ANNOTATION,
    names.CAPACITY_LABEL,
    names.SLICE_LABEL,
}
_STRAY_SECONDS = 3


class JobSet(BatchJob):
    api_version, kind, plural = "jobset.x-k8s.io/v1alpha2", "JobSet", "jobsets"
    optional = True

    def quiet_at(self, job: Job, children: Sequence[ChildJob]) -> datetime | None:
        """Kueue suspends the children first, so JobSet may resume them for a moment, on the old nodes.

        The pods of that moment can be created late. If a child shows no proof that none will be, time must do.
        """
        if job.suspended_at is None or all(child.at_rest for child in children):
            return None
        return after(job.suspended_at, _STRAY_SECONDS)

    def leftovers(
        self,
        children: Sequence[ChildJob],
        wanted: Mapping[str, Steering],
        policy_selectors: Collection[str],
        flavors: Mapping[str, ResourceFlavor],
    ) -> list[Leftover]:
        found = (
            _leftover(child, wanted[child.role], policy_selectors, flavors)
            for child in children
            if child.role in wanted
        )
        return [each for each in found if each.annotations or each.node_selector]


def _leftover(
    child: ChildJob,
    wanted: Steering,
    policy_selectors: Collection[str],
    flavors: Mapping[str, ResourceFlavor],
) -> Leftover:
    has = child.steering
    extra = {key: value for key, value in has.node_selector.items() if key not in wanted.node_selector}
    # Only what an admission can have put there: other webhooks add selectors of their own.
    ours = {*names.BINDING_SELECTORS, *policy_selectors}
    if not _POINTERS.isdisjoint(has.node_selector):
        ours.add(names.TPU_TOPOLOGY_LABEL)  # It comes with a Slice.
    selectors = tuple(
        key
        for key, value in extra.items()
        if key in ours or any(flavor.spec.node_labels.get(key) == value for flavor in flavors.values())
    )
    annotations = tuple(
        key
        for key in has.annotations
        if key not in wanted.annotations
        and (key != names.SAFE_TO_EVICT_ANNOTATION or names.CAPACITY_LABEL in selectors)
    )
    return Leftover(child, annotations, selectors, not _POINTERS.isdisjoint((*annotations, *selectors)))
