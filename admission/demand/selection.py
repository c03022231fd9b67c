"""Which podSets of a job get nodes from a check, and which only run on the nodes of another podSet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from admission.api import names
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.demand.templates import GPU_RESOURCE, Template

MAX_POD_SETS = 18
"""Of one Workload, in Kueue."""

_HARDWARE_LABELS = frozenset({names.GPU_LABEL, names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL, names.POOL_LABEL})
# Every queued node has these, whether or not its pods select them.
_PROVISIONING_LABELS = frozenset({(names.QUEUED_LABEL, "true"), (names.FLEX_START_LABEL, "true")})


class Pods(Protocol):
    @property
    def count(self) -> int | None: ...
    @property
    def template(self) -> Template: ...


@dataclass(frozen=True)
class Selection:
    """PodSets by their index."""

    with_nodes: list[int]
    colocated: dict[int, int]
    """Those that take no accelerator and add no node, each with the podSet whose nodes it selects."""


def select(
    pod_sets: Sequence[Pods], covered: Collection[int], policy: PolicySpec, source: SourceName | None
) -> Selection:
    """`covered` are the podSets that the check applies to."""
    templates = {index: pods.template for index, pods in enumerate(pod_sets) if index in covered}
    if policy.managed_resources:
        wanted = {i for i, t in templates.items() if any(r in t.requests for r in policy.managed_resources)}
    else:
        wanted = {i for i, t in templates.items() if t.accelerators} or set(templates)

    hosts = colocated(pod_sets, source)
    if source is SourceName.QUEUED:
        # No such node comes unasked, whatever the pods request.
        wanted |= {
            index
            for index, template in templates.items()
            if not (template.accelerators or index in hosts)
            and needs_queued_nodes(template)
            and _manages_its_nodes(template, policy)
        }
    bound = {head: host for head, host in hosts.items() if host in wanted}
    return Selection(sorted(i for i in wanted - bound.keys() if pod_sets[i].count != 0), bound)


def colocated(pod_sets: Sequence[Pods], source: SourceName | None) -> dict[int, int]:
    """Each podSet that takes no accelerator but selects the nodes of one that does, with that one.

    It matters only for queued nodes, as they take no pod that is not bound to their request.
    """
    if source is not SourceName.QUEUED:
        return {}
    running = {index: pods.template for index, pods in enumerate(pod_sets) if pods.count != 0}
    workers = [index for index, template in running.items() if template.accelerators][:MAX_POD_SETS]
    return {
        index: host
        for index, template in running.items()
        if not template.accelerators
        for host in reversed(workers)  # So that the first one wins.
        if _selects_nodes_of(template, running[host])
    }


def needs_queued_nodes(template: Template) -> bool:
    return template.selects(names.QUEUED_LABEL) == "true"


def selected_accelerator(template: Template) -> str | None:
    """The resource that the selected nodes offer, whether or not the pod requests it."""
    if template.selects(names.TPU_LABEL) or template.selects(names.TPU_TOPOLOGY_LABEL):
        return names.TPU_RESOURCE
    return GPU_RESOURCE if template.selects(names.GPU_LABEL) else None


def tolerates_accelerator(template: Template, resource: str) -> bool:
    """GKE taints accelerator nodes, and adds the toleration only to pods that request the resource."""
    return template.tolerates({"key": resource, "value": "present", "effect": "NoSchedule"})


def _selects_nodes_of(head: Template, workers: Template) -> bool:
    required = head.required_labels
    if any(workers.selects(key) != value for key, value in required.items() - _PROVISIONING_LABELS):
        return False
    if not _HARDWARE_LABELS.isdisjoint(required):
        return True
    return not _PROVISIONING_LABELS.isdisjoint(required.items()) and all(
        tolerates_accelerator(head, resource) for resource in workers.accelerators
    )


def _manages_its_nodes(template: Template, policy: PolicySpec) -> bool:
    return not policy.managed_resources or selected_accelerator(template) in policy.managed_resources
