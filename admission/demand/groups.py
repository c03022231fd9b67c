"""Which of a Workload's pods need capacity, and which of those can share nodes."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import orjson

from admission.api import names
from admission.api.capacity import Request
from admission.api.kueue import ResourceFlavor
from admission.api.names import SourceName
from admission.api.phases import Reason
from admission.api.policy import PolicySpec
from admission.api.text import counted, listed
from admission.api.workload import Placement, Workload
from admission.demand.errors import BlockedError, RejectedError
from admission.demand.selection import colocated, select
from admission.demand.templates import (
    Template,
    covering,
    read_template,
    toleration_key,
    without_resources,
    without_selectors,
)
from admission.quantity import format_quantity


@dataclass(frozen=True)
class Member:
    """A podSet, as Kueue placed it."""

    name: str
    count: int
    flavors: frozenset[str]
    template: Template
    declared: int = 0
    """Its count before any pod had finished."""
    placement: Placement | None = None
    delayed: bool = False
    """Kueue places its pods only once every check is Ready."""
    compact: bool = False
    """They must share a topology domain that a request for one more node cannot name."""

    def is_under(self, on_flavors: Collection[str]) -> bool:
        """Whether a check applies to it that is limited to these flavors. Empty means all."""
        return not (on_flavors and self.flavors and self.flavors.isdisjoint(on_flavors))


@dataclass(frozen=True)
class Group:
    """PodSets that need the same nodes, with one template that stands for them all."""

    members: tuple[Member, ...]
    template: Template

    @property
    def pod_sets(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def count(self) -> int:
        return sum(member.count for member in self.members)

    def request(self, slots: int) -> Request:
        """An ask for all of the group."""
        wanted = {
            name: format_quantity(amount) for name, amount in self.template.requests.items() if amount > 0
        }
        return Request(
            pod_sets=self.pod_sets,
            count=self.count,
            accelerator=self.template.accelerator,
            slots=slots,
            pod_requests=wanted,
            compact=any(member.compact for member in self.members) or None,
        )


def is_compact(required_level: str | None) -> bool:
    """Whether a required topology level is one that a request for one more node cannot name."""
    return required_level not in (None, names.ZONE_LABEL, names.POOL_LABEL)


def members_of(workload: Workload, flavors: Mapping[str, ResourceFlavor]) -> list[Member]:
    if workload.problem:
        raise RejectedError(
            Reason.INVALID_WORKLOAD, f"The Workload cannot be read: {workload.problem}. Correct that field."
        )
    members = []
    for pod_set in workload.spec.pod_sets:
        assignment = workload.assignment(pod_set.name)
        assigned = sorted(set(assignment.flavors.values())) if assignment else []
        if missing := [name for name in assigned if name not in flavors]:
            raise BlockedError(
                Reason.FLAVOR_MISSING,
                f"ResourceFlavor {missing[0]} does not exist. Ask an admin to restore it.",
            )
        template = read_template(pod_set, [flavors[name] for name in assigned])
        if workload.elastic:
            # The Workload of a job that has grown is made from the running job, which we have bound.
            template = without_selectors(template, (names.CAPACITY_LABEL, names.NAMESPACE_LABEL))
        delayed = bool(assignment and assignment.delayed_topology_request)
        level = pod_set.topology_request.required if pod_set.topology_request else None
        members.append(
            Member(
                pod_set.name,
                workload.pods_needed(pod_set),
                frozenset(assigned),
                template,
                pod_set.count,
                assignment.topology_assignment if assignment else None,
                delayed,
                delayed and is_compact(level),
            )
        )
    return members


def groups_of(members: Iterable[Member], policy: PolicySpec, on_flavors: Collection[str] = ()) -> list[Group]:
    """`on_flavors` are those that the check is limited to; pods on any other have their nodes already."""
    members = list(members)
    covered = {index for index, member in enumerate(members) if member.is_under(on_flavors)}
    alike: dict[bytes, list[Member]] = {}
    for index in select(members, covered, policy, policy.source).with_nodes:
        nodes = nodes_needed(without_resources(members[index].template, policy.ignored_resources))
        alike.setdefault(nodes, []).append(members[index])
    return [group_of(same, policy.ignored_resources) for same in alike.values()]


def group_of(members: list[Member], ignored_resources: Collection[str]) -> Group:
    templates = [without_resources(member.template, ignored_resources) for member in members]
    return Group(tuple(members), covering(templates))


def colocated_among(members: Sequence[Member], source: SourceName) -> dict[str, str]:
    """The podSets that add no node, each with the podSet to whose nodes it has to be bound."""
    return {members[head].name: members[host].name for head, host in colocated(members, source).items()}


def placement_of(groups: Collection[Group], *, pinned: bool) -> str:
    """Equal for two reservations whose pods can use the same capacity, counts aside.

    Where Kueue has put the pods matters only if the capacity is `pinned` to that place.
    """
    members = [member for group in groups for member in group.members]
    placed = [
        (
            m.name,
            sorted(m.flavors),
            nodes_needed(m.template).decode(),
            list(m.placement.values) if pinned and m.placement else None,
        )
        for m in members
    ]
    sizes = [
        sorted((name, str(amount)) for name, amount in group.template.requests.items()) for group in groups
    ]
    return hashlib.sha256(orjson.dumps([placed, sizes])).hexdigest()[:16]


def summary_of(groups: Iterable[Group]) -> str:
    """Such as `16 nvidia-h100-80gb` or `4 cpu pods`."""
    parts = [
        f"{group.count * group.template.chips} {group.template.accelerator}"
        if group.template.accelerators
        else counted(group.count, "cpu pod")
        for group in groups
    ]
    return listed(parts, 3) or "nothing"


def nodes_needed(template: Template) -> bytes:
    # Accelerators decide how many pods a node takes. Without any, every request does.
    sizing = template.accelerators or template.requests
    needs = {
        "selector": template.node_selector,
        "affinity": template.spec.get("affinity", {}).get("nodeAffinity"),
        "tolerations": sorted(set(map(toleration_key, template.spec.get("tolerations", [])))),
        "runtime": template.spec.get("runtimeClassName"),
        "claims": template.spec.get("resourceClaims"),
        "sizing": {name: str(amount) for name, amount in sizing.items()},
    }
    return orjson.dumps(needs, option=orjson.OPT_SORT_KEYS)
