"""The partitions that dynamic slicing offers, as the nodes' labels describe them.

Partitions nest, and none crosses a cube. So a partition is a bit mask over its cube's nodes, and two overlap
when their masks do, whatever their sizes.
"""

import math
import operator
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from admission.api import names
from admission.api.core import Node
from admission.api.text import quoted
from admission.demand.node_filter import NAME_FIELD, NodeFilter, Requirement, Term

MODE_LABEL = "cloud.google.com/gke-accelerator-topology-mode"
DYNAMIC_MODE = "PROVISION_ONLY"
BLOCK_LABEL = "cloud.google.com/gce-topology-block"

CUBE = "4x4x4"
HOSTS = {"2x2x1": 1, "2x2x2": 2, "2x2x4": 4, "2x4x4": 8, CUBE: 16}
"""The sizes of partition, smallest first."""
CUBE_HOSTS = HOSTS[CUBE]
CHIPS_PER_HOST = 4
MAX_CHIPS = 9216

_SHAPE = re.compile("x".join(["[1-9][0-9]{0,8}"] * 3))


def id_label(size: str) -> str:
    return f"cloud.google.com/gke-tpu-partition-{size}-id"


def state_label(size: str) -> str:
    return f"cloud.google.com/gke-tpu-partition-{size}-state"


def hosts_of(topology: str) -> int:
    """The nodes in a Slice of this shape. ValueError says why dynamic slicing cannot form it."""
    if topology in HOSTS:
        return HOSTS[topology]
    refusal = f"Dynamic slicing cannot form the topology {quoted(topology)}"
    sides = [int(side) for side in topology.split("x")] if _SHAPE.fullmatch(topology) else []
    if not sides or any(side % 4 for side in sides):
        raise ValueError(f"{refusal}: use 2x2x1, 2x2x2, 2x2x4, 2x4x4, or AxBxC with each a multiple of 4.")
    if (chips := math.prod(sides)) > MAX_CHIPS:
        raise ValueError(f"{refusal}: it has {chips} chips, and a slice has at most {MAX_CHIPS}.")
    if sides != sorted(sides):
        raise ValueError(f"{refusal}: put its sides in rising order, {'x'.join(map(str, sorted(sides)))}.")
    return chips // CHIPS_PER_HOST


class Health(StrEnum):
    HEALTHY = "Healthy"
    DEGRADED = "Degraded"
    UNHEALTHY = "Unhealthy"
    """GKE does not vouch for it, or one of its nodes is cordoned or not Ready."""
    INCOMPLETE = "Incomplete"


@dataclass(frozen=True, slots=True, eq=False)
class Partition:
    id: str
    size: str
    health: Health
    cube: int
    """An index into Fleet.cubes."""
    mask: int
    """Which of the cube's nodes it has."""

    def usable(self, allow_degraded: bool) -> bool:
        return self.health is Health.HEALTHY or (allow_degraded and self.health is Health.DEGRADED)


@dataclass(frozen=True, slots=True, eq=False)
class Cube:
    block: str
    reservation: str
    nodes: tuple[Node, ...]
    partitions: dict[str, tuple[Partition, ...]]
    """By size."""

    @property
    def whole(self) -> Partition:
        return self.partitions[CUBE][0]

    @property
    def domain(self) -> tuple[str, ...]:
        """Equal for cubes that can be joined. One whose block is unknown joins no other."""
        return (self.block, self.reservation) if self.block else ("", "", self.whole.id)


_Places = dict[str, dict[int, int]]
"""For each value of a label, the nodes that have it: a mask for each cube with any."""


class Fleet:
    """Never changes. It is the same whatever the order of the nodes, and so is every choice made from it."""

    def __init__(self, cubes: Sequence[Cube]) -> None:
        self.cubes = tuple(cubes)
        self._by_label: dict[str, _Places] = {}
        self._by_id: dict[str, list[Partition]] = defaultdict(list)
        for partition in self:
            self._by_id[partition.id].append(partition)

    @classmethod
    def of(cls, nodes: Iterable[Node]) -> "Fleet":
        members: dict[str, list[Node]] = defaultdict(list)
        cube_label = id_label(CUBE)
        for node in nodes:
            if node.labels.get(MODE_LABEL) == DYNAMIC_MODE and (cube_id := node.labels.get(cube_label)):
                members[cube_id].append(node)
        groups = [sorted(members[cube_id], key=lambda node: node.name) for cube_id in sorted(members)]
        masks = [_masks(group) for group in groups]
        uses = Counter(partition_id for cube in masks for _, partition_id in cube)
        return cls([_cube(index, group, masks[index], uses) for index, group in enumerate(groups)])

    def __iter__(self) -> Iterator[Partition]:
        return (partition for cube in self.cubes for sized in cube.partitions.values() for partition in sized)

    def find(self, partition_ids: Iterable[str]) -> Iterator[Partition]:
        """The partitions with these ids. Unknown ids are passed over."""
        return (partition for wanted in partition_ids for partition in self._by_id.get(wanted, ()))

    def nodes_of(self, partition_ids: Iterable[str]) -> frozenset[str]:
        return frozenset(
            node.name
            for partition in self.find(partition_ids)
            for bit, node in enumerate(self.cubes[partition.cube].nodes)
            if partition.mask >> bit & 1
        )

    def count_by_state(self) -> dict[tuple[str, Health], int]:
        """How many partitions there are of each size and health, zeros included."""
        counts = Counter((partition.size, partition.health) for partition in self)
        return {(size, health): counts[size, health] for size in HOSTS for health in Health}

    @cached_property
    def domains(self) -> tuple[tuple[Partition, ...], ...]:
        """The whole cubes, in the groups that can be joined."""
        groups: dict[tuple[str, ...], list[Partition]] = defaultdict(list)
        for cube in self.cubes:
            groups[cube.domain].append(cube.whole)
        return tuple(tuple(groups[domain]) for domain in sorted(groups))

    @cached_property
    def everything(self) -> tuple[int, ...]:
        """For each cube, the mask of all its nodes."""
        return tuple(cube.whole.mask for cube in self.cubes)

    def passing(self, nodes: NodeFilter) -> list[int]:
        """For each cube, the mask of its nodes that pass the filter."""
        masks = self._meeting(tuple(Requirement(key, "In", (value,)) for key, value in nodes.labels))
        if nodes.terms is None:
            return masks
        in_any_term = [0] * len(masks)
        for term in nodes.terms:
            in_any_term = list(map(operator.or_, in_any_term, self._meeting(term)))
        return list(map(operator.and_, masks, in_any_term))

    def under(self, size: str, label: str, values: Iterable[str]) -> list[Partition]:
        """The partitions of one size that hold the nodes with these values of a label, in the values' order."""
        places = self._labelled(label)
        found = (
            partition
            for value in values
            for index, mask in places.get(value, {}).items()
            for partition in self.cubes[index].partitions[size]
            if partition.mask & mask
        )
        return list(dict.fromkeys(found))

    def _meeting(self, term: Term) -> list[int]:
        masks = list(self.everything)
        for requirement in term:
            if requirement.on_field:
                places = self._named if requirement.key == NAME_FIELD else {}
            else:
                places = self._labelled(requirement.key)
            # Only the nodes that fare otherwise than one without the label need a look.
            by_default, exceptions = requirement.admits(None), [0] * len(masks)
            for value in requirement.values if requirement.operator in ("In", "NotIn") else places:
                if requirement.admits(value) != by_default:
                    for index, mask in places.get(value, {}).items():
                        exceptions[index] |= mask
            masks = list(
                map(operator.and_, masks, map(operator.invert, exceptions) if by_default else exceptions)
            )
        return masks

    def _labelled(self, label: str) -> _Places:
        # Only labels that some node has are indexed, so jobs cannot make the index grow.
        if label in self._labels and label not in self._by_label:
            self._by_label[label] = self._places(lambda node: node.labels.get(label))
        return self._by_label.get(label, {})

    @cached_property
    def _labels(self) -> set[str]:
        return set().union(*(node.labels for cube in self.cubes for node in cube.nodes))

    @cached_property
    def _named(self) -> _Places:
        return self._places(lambda node: node.name)

    def _places(self, value_of: Callable[[Node], str | None]) -> _Places:
        places: _Places = {}
        for index, cube in enumerate(self.cubes):
            for bit, node in enumerate(cube.nodes):
                if (value := value_of(node)) is not None:
                    masks = places.setdefault(value, {})
                    masks[index] = masks.get(index, 0) | 1 << bit
        return places


def _masks(nodes: Sequence[Node]) -> dict[tuple[str, str], int]:
    """One cube's partitions, by size and id."""
    masks: dict[tuple[str, str], int] = defaultdict(int)
    for size in HOSTS:
        label = id_label(size)
        for bit, node in enumerate(nodes):
            if partition_id := node.labels.get(label):
                masks[size, partition_id] |= 1 << bit
    return masks


def _cube(index: int, nodes: Sequence[Node], masks: dict[tuple[str, str], int], uses: Counter[str]) -> Cube:
    places = {
        (node.labels.get(BLOCK_LABEL, ""), node.labels.get(names.RESERVATION_LABEL, "")) for node in nodes
    }
    block, reservation = places.pop() if len(places) == 1 else ("", "")
    states = {size: _states(nodes, size) for size in HOSTS}
    partitions: dict[str, list[Partition]] = {size: [] for size in HOSTS}
    for (size, partition_id), mask in masks.items():
        # An id that names two partitions could not be put in a Slice safely.
        whole = mask.bit_count() == HOSTS[size] and uses[partition_id] == 1
        health = (
            next(health for health, found in states[size] if found & mask) if whole else Health.INCOMPLETE
        )
        partitions[size].append(Partition(partition_id, size, health, index, mask))
    return Cube(block, reservation, tuple(nodes), {size: tuple(found) for size, found in partitions.items()})


_STATES = {
    "HEALTHY": Health.HEALTHY,
    "DEGRADED": Health.DEGRADED,
    "UNSET": Health.INCOMPLETE,
    "INCOMPLETE": Health.INCOMPLETE,
}
_WORST_FIRST = (Health.INCOMPLETE, Health.UNHEALTHY, Health.DEGRADED, Health.HEALTHY)


def _states(nodes: Sequence[Node], size: str) -> list[tuple[Health, int]]:
    """The nodes that report each health for their partition of this size, worst first."""
    label, masks = state_label(size), dict.fromkeys(_WORST_FIRST, 0)
    for bit, node in enumerate(nodes):
        health = _STATES.get(node.labels.get(label, "")) if node.usable else None
        masks[health or Health.UNHEALTHY] |= 1 << bit
    return [(health, mask) for health, mask in masks.items() if mask]
