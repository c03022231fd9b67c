"""Cutting a group of pods into TPU slices."""

import math
from collections import Counter
from collections.abc import Mapping

from admission.accelerators.catalogue import Catalogue
from admission.api import names
from admission.api.kueue import ResourceFlavor
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.text import counted
from admission.api.workload import Workload
from admission.demand.errors import PartialSliceError, RejectedError
from admission.demand.groups import Group, members_of
from admission.demand.templates import Template

# Each slice is recorded on the claim, which must fit one etcd value.
MAX_SLICES = 1000
_BUILT_IN = Catalogue()


def catalogue_of(policy: PolicySpec) -> Catalogue:
    return Catalogue.extended(policy.tpu_generations) if policy.tpu_generations else _BUILT_IN


def hosts_per_slice(template: Template, policy: PolicySpec) -> int:
    """1 for anything but a multi-host TPU slice."""
    if names.TPU_RESOURCE not in template.accelerators:
        return 1
    accelerator, topology = template.selects(names.TPU_LABEL), template.selects(names.TPU_TOPOLOGY_LABEL)
    return catalogue_of(policy).hosts_per_slice(accelerator, topology, template.chips)


def slices_of(group: Group, hosts: int) -> list[list[str]]:
    """The podSets that each slice is for. Those that fill whole slices keep them to themselves."""
    total = math.ceil(group.count / hosts)
    if total > MAX_SLICES:
        raise RejectedError(
            Reason.INVALID_WORKLOAD,
            f"The job needs {total} slices. Ask for at most {MAX_SLICES}, or for larger ones.",
        )
    if all(member.count % hosts == 0 for member in group.members):
        return [[member.name] for member in group.members for _ in range(member.count // hosts)]
    return [group.pod_sets] * total


def require_whole_slices(
    workload: Workload, flavors: Mapping[str, ResourceFlavor], policy: PolicySpec
) -> None:
    """Raises PartialSliceError if partial admission has left a slice with fewer pods than hosts."""
    # Kueue also leaves out the pods that have finished, and no later reservation would have those.
    finished = {pods.name: pods.count for pods in workload.status.reclaimable_pods}
    partial = {
        pod_set.name
        for pod_set in workload.spec.pod_sets
        if workload.pods_needed(pod_set) < pod_set.count - finished.get(pod_set.name, 0)
    }
    if not partial:
        return
    admitted, cut = Counter[tuple[str, int]](), set()
    for member in members_of(workload, flavors):
        template = member.template
        topology = template.annotations.get(names.SLICE_TOPOLOGY_ANNOTATION) or template.selects(
            names.TPU_TOPOLOGY_LABEL
        )
        if topology and names.TPU_RESOURCE in template.accelerators:
            accelerator = template.selects(names.TPU_LABEL)
            shape = topology, catalogue_of(policy).hosts_per_slice(accelerator, topology, template.chips)
            admitted[shape] += member.count
            if member.name in partial:
                cut.add(shape)
    for topology, hosts in sorted(cut):
        if (pods := admitted[topology, hosts]) % hosts:
            raise PartialSliceError(
                Reason.PARTIAL_SLICE,
                f"Kueue has quota for only {counted(pods, 'pod')}, and a {topology} slice works only with a pod on "
                f"each of its {hosts} hosts. The job is requeued from time to time until Kueue has more. Remove "
                f"{names.MIN_PARALLELISM_ANNOTATION} or minCount, so that it holds no quota meanwhile.",
            )
