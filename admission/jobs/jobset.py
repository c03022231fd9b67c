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
from admission.api.workload import Counted, Workload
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

    def with_true_counts(self, workload: Workload, children: Sequence[ChildJob]) -> Workload:
        """A restart makes finished Jobs anew, but Kueue never lowers its count of them."""
        status = workload.status
        if not (status.reclaimable_pods and status.admission and children):
            return workload
        counts = {pod_set.name: pod_set.count for pod_set in workload.spec.pod_sets}
        done = []
        for pods in status.reclaimable_pods:
            jobs = [child for child in children if child.role == pods.name]
            complete = counts.get(pods.name, 0) * sum(child.complete for child in jobs) // max(1, len(jobs))
            done.append(Counted(name=pods.name, count=min(pods.count, complete)))
        # A later reservation leaves out what Kueue takes for finished.
        whole = tuple(
            each.model_copy(update={"count": None}) for each in status.admission.pod_set_assignments
        )
        admission = status.admission.model_copy(update={"pod_set_assignments": whole})
        status = status.model_copy(update={"reclaimable_pods": tuple(done), "admission": admission})
        return workload.model_copy(update={"status": status})

    def awaiting_earlier_stage(self, children: Sequence[ChildJob], pod_sets: Collection[str]) -> list[str]:
        """Under dependsOn a later stage has no Jobs yet, and under an InOrder start it has suspended ones."""
        if not any(child.running and not child.ended for child in children):
            return []
        begun = {child.role for child in children if child.ended or not child.suspended}
        return [name for name in pod_sets if name not in begun]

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
