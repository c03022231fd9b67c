"""Choosing the partitions for dynamic Slices: the tightest fit, in line order, starving nobody.

A job that must wait holds the partitions with the fewest Slices in its way, and later jobs keep off them.
Nothing is remembered between calls, and nothing needs to be: what the first in line holds only loses Slices,
so its choice moves only to a set that is nearer to free, and it is served in the end. Then the next is first.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

from admission.api.text import counted, listed, plain
from admission.demand.node_filter import NodeFilter
from admission.sources.dynamic_slice.fleet import CUBE, CUBE_HOSTS, HOSTS, Fleet, Partition, hosts_of

# Sharing blocks among super-slices of several sizes is bin packing, so the search has to stop somewhere.
_MOST_DEAD_ENDS = 200
_LARGER = {size: [other for other in HOSTS if HOSTS[other] > HOSTS[size]] for size in HOSTS}


@dataclass(frozen=True)
class Need:
    """One Slice. If pinned, it uses exactly the partitions of the nodes with these values of the label."""

    topology: str
    pinned_label: str = ""
    pinned_values: tuple[str, ...] = ()
    nodes: NodeFilter = field(default_factory=NodeFilter)


@dataclass(frozen=True)
class Want:
    """One job's Slices, all or nothing."""

    needs: tuple[Need, ...]
    allow_degraded: bool = False
    kept: frozenset[str] = frozenset()
    """The partitions of its other Slices. They do not come free while it waits."""


_Masks = list[int]
"""A set of nodes: a mask for each cube."""
_Rooms = dict[NodeFilter, _Masks]
"""The nodes that are open to a want's needs, by their filter."""
_Plan = list[Sequence[Partition]]
"""The partitions for each need."""


class _InUse:
    def __init__(self, fleet: Fleet, taken: Iterable[str]) -> None:
        self.nodes: _Masks = [0] * len(fleet.cubes)
        self._first_nodes = self.nodes.copy()
        self.add(fleet.find(taken))

    def add(self, partitions: Iterable[Partition]) -> None:
        for partition in partitions:
            self.nodes[partition.cube] |= partition.mask
            self._first_nodes[partition.cube] |= partition.mask & -partition.mask

    def slices_on(self, partition: Partition) -> int:
        """How many must end before it is free. Counting nodes would favour holding cubes that small jobs can use."""
        if not partition.mask & self.nodes[partition.cube]:
            return 0
        return (partition.mask & self._first_nodes[partition.cube]).bit_count() or 1


def assign(
    fleet: Fleet, wants: Sequence[Want], taken: Collection[str], avoid: Collection[str] = ()
) -> dict[int, tuple[tuple[str, ...], ...]]:
    """For each want that can start now, by its index, the partition ids for each of its needs.

    `wants` are in line order. `taken` partitions will come free; those to `avoid` are not waited for.
    """
    in_use, barred = _InUse(fleet, taken), _masks(fleet, avoid)
    closed = in_use.nodes.copy()
    granted, waiting = {}, set()
    for index, want in enumerate(wants):
        # Room only shrinks, so the like of a want that waits must wait too, and for the same partitions.
        if want in waiting:
            continue
        rooms = _rooms(fleet, want, barred)
        plan = _fit(fleet, want, {nodes: _without(room, closed) for nodes, room in rooms.items()})
        if plan is None:
            awaited = _awaited(fleet, want, rooms, in_use)
            parts = [partition for chosen in awaited or () for partition in chosen]
            if awaited is None or any(partition.mask & closed[partition.cube] for partition in parts):
                waiting.add(want)
                _add(closed, parts)
                continue
            plan = awaited
        for chosen in plan:
            in_use.add(chosen)
            _add(closed, chosen)
        granted[index] = tuple(tuple(partition.id for partition in chosen) for chosen in plan)
    return granted


def why_waiting(fleet: Fleet, want: Want, avoid: Collection[str] = ()) -> str | None:
    """Why the want would not fit even if no Slice existed, or None if it would."""
    try:
        shapes = [_shape(need) for need in want.needs]
    except ValueError as error:
        return str(error)
    rooms = _rooms(fleet, want, _masks(fleet, avoid))
    if _fit(fleet, want, rooms) is not None:
        return None
    if not fleet.cubes:
        return "The cluster has no nodes for dynamic slicing."
    for nodes in rooms:
        if not any(fleet.passing(replace(nodes, terms=None))):
            selector = listed([plain(f"{key}={value}", 128) for key, value in nodes.labels])
            return f"No node for dynamic slicing has all the labels that the pods select: {selector}."
        if not any(fleet.passing(nodes)):
            return "No node for dynamic slicing suits the pods' required node affinity."
    for need, (size, count) in dict(zip(want.needs, shapes, strict=True)).items():
        room = rooms[need.nodes]
        if need.pinned_label and (fault := _pin_fault(fleet, want, need, room)):
            return f"Kueue assigned nodes to a {need.topology} slice, but {fault}."
        if count > 1 and not need.pinned_label:
            most = max(map(len, _open_cubes(fleet, want, room)))
            if most < count:
                return (
                    f"A {need.topology} slice needs {counted(count, 'usable cube')} in one block and "
                    f"reservation, and the largest has {most}."
                )
        elif not any(_fits(partition, want, room) for partition in _sized(fleet, size, room)):
            return f"No {size} partition is complete, healthy and open to this job."
    slices = Counter(need.topology for need in want.needs)
    asked = listed([f"{count} of {topology}" for topology, count in slices.items()])
    return f"The usable partitions cannot hold all the job's slices at once ({asked})."


def _shape(need: Need) -> tuple[str, int]:
    """The size of the partitions that it is made of, and their number."""
    hosts = hosts_of(need.topology)
    return (need.topology, 1) if hosts < CUBE_HOSTS else (CUBE, hosts // CUBE_HOSTS)


def _fit(fleet: Fleet, want: Want, rooms: _Rooms) -> _Plan | None:
    """A placement of all the needs. Those with the least choice of nodes go first."""
    if len(rooms) == 1:
        return _fit_alike(fleet, want, *rooms.values())
    alike: dict[tuple[bool, NodeFilter], list[int]] = {}
    for index, need in enumerate(want.needs):
        alike.setdefault((not need.pinned_label, need.nodes), []).append(index)
    plan: _Plan = [()] * len(want.needs)
    used = [0] * len(fleet.cubes)
    for loose, nodes in sorted(alike, key=lambda key: (key[0], sum(map(int.bit_count, rooms[key[1]])))):
        indexes = alike[loose, nodes]
        part = replace(want, needs=tuple(want.needs[index] for index in indexes))
        if (placed := _fit_alike(fleet, part, _without(rooms[nodes], used))) is None:
            return None
        for index, chosen in zip(indexes, placed, strict=True):
            plan[index] = chosen
            _add(used, chosen)
    return plan


def _fit_alike(fleet: Fleet, want: Want, room: _Masks) -> _Plan | None:
    """The tightest placement within `room`: pinned Slices, then super-slices, then the rest, largest first."""
    try:
        shapes = [_shape(need) for need in want.needs]
    except ValueError:
        return None
    if sum(HOSTS[size] * count for size, count in shapes) > sum(map(int.bit_count, room)):
        return None
    room = room.copy()
    plan: _Plan = [()] * len(shapes)

    def place(index: int, chosen: Sequence[Partition]) -> None:
        plan[index] = chosen
        for partition in chosen:
            room[partition.cube] &= ~partition.mask

    for index, need in enumerate(want.needs):
        if need.pinned_label:
            if _pin_fault(fleet, want, need, room):
                return None
            place(index, fleet.under(shapes[index][0], need.pinned_label, need.pinned_values))

    loose = [index for index, chosen in enumerate(plan) if not chosen]
    loose.sort(key=lambda index: -HOSTS[shapes[index][0]] * shapes[index][1])
    if joined := [index for index in loose if shapes[index][0] == CUBE]:
        blocks = _open_cubes(fleet, want, room)
        homes = _pack([shapes[index][1] for index in joined], tuple(map(len, blocks)))
        if homes is None:
            return None
        for index, home in zip(joined, homes, strict=True):
            count = shapes[index][1]
            place(index, blocks[home][:count])
            del blocks[home][:count]

    for index in loose[len(joined) :]:
        if (partition := _tightest(fleet, want, shapes[index][0], room)) is None:
            return None
        place(index, [partition])
    return plan


def _pin_fault(fleet: Fleet, want: Want, need: Need, room: _Masks) -> str | None:
    size, count = _shape(need)
    chosen = fleet.under(size, need.pinned_label, need.pinned_values)
    if len(chosen) != count:
        return f"they lie in {counted(len(chosen), f'{size} partition')}, and it takes {count}"
    if len({fleet.cubes[partition.cube].domain for partition in chosen}) > 1:
        return "they are not all in one block and reservation"
    for partition in chosen:
        if not partition.usable(want.allow_degraded):
            return f"partition {partition.id} is {partition.health.lower()}"
        if not _fits(partition, want, room):
            return f"partition {partition.id} is quarantined or lacks a label that the pods select"
    return None


def _pack(counts: Sequence[int], capacities: tuple[int, ...]) -> tuple[int, ...] | None:
    """A block for each count of cubes: the tightest that fits, unless that leaves no room for the rest."""
    stack: list[tuple[tuple[int, ...], tuple[int, ...]]] = [((), capacities)]
    dead_ends = 0
    while stack and dead_ends < _MOST_DEAD_ENDS:
        homes, left = stack.pop()
        if len(homes) == len(counts):
            return homes
        rest = counts[len(homes) :]
        count = rest[0]
        # Blocks with equal room are alike, so only the first of them is tried.
        options = {cubes: home for home, cubes in reversed(list(enumerate(left))) if cubes >= count}
        if not options or sum(cubes // count for cubes in left) < rest.count(count):
            dead_ends += 1
            continue
        for cubes, home in sorted(options.items(), reverse=True):
            stack.append(((*homes, home), (*left[:home], cubes - count, *left[home + 1 :])))
    return None


def _tightest(fleet: Fleet, want: Want, size: str, room: _Masks) -> Partition | None:
    """The free sub-partition that breaks up the smallest free partition, in the fullest cube."""
    hosts = HOSTS[size]
    best, best_breaks = None, CUBE_HOSTS + 1
    started = [
        (free, index)
        for index, mask in enumerate(room)
        if (free := mask.bit_count()) >= hosts
        and not (free == CUBE_HOSTS and fleet.cubes[index].whole.usable(want.allow_degraded))
    ]
    for _, index in sorted(started):
        partitions = fleet.cubes[index].partitions
        larger = [other for name in _LARGER[size] for other in partitions[name] if _fits(other, want, room)]
        for partition in partitions[size]:
            if _fits(partition, want, room):
                breaks = max((HOSTS[o.size] for o in larger if o.mask & partition.mask), default=hosts)
                if breaks == hosts:
                    return partition
                if breaks < best_breaks:
                    best, best_breaks = partition, breaks
    if best:
        return best
    # A whole cube has to be broken: one in the block that has the fewest, so that long runs survive.
    spare = (
        partition
        for block in sorted(_open_cubes(fleet, want, room), key=len)
        for whole in block
        for partition in fleet.cubes[whole.cube].partitions[size]
    )
    return next((partition for partition in spare if _fits(partition, want, room)), None)


def _awaited(fleet: Fleet, want: Want, rooms: _Rooms, in_use: _InUse) -> _Plan | None:
    """What a want that does not fit should wait for, or None if waiting would not help."""
    need = want.needs[0]
    if need.pinned_label or len(set(want.needs)) > 1:
        # Nearest-first might miss the only packing of unlike Slices. The one for an empty fleet never moves.
        return _fit(fleet, want, rooms)
    try:
        size, count = _shape(need)
    except ValueError:
        return None

    load, room = in_use.slices_on, rooms[need.nodes]
    options: _Plan = []
    if size == CUBE:
        for block in _open_cubes(fleet, want, room):
            block.sort(key=load)
            options += (block[start : start + count] for start in range(0, len(block) - count + 1, count))
        options.sort(key=lambda option: sum(map(load, option)))
    else:
        fitting = sorted((each for each in _sized(fleet, size, room) if _fits(each, want, room)), key=load)
        options += ([partition] for partition in fitting[: len(want.needs)])
    return options[: len(want.needs)] if len(options) >= len(want.needs) else None


def _open_cubes(fleet: Fleet, want: Want, room: _Masks) -> list[list[Partition]]:
    return [[whole for whole in domain if _fits(whole, want, room)] for domain in fleet.domains]


def _sized(fleet: Fleet, size: str, room: _Masks) -> Iterable[Partition]:
    return (partition for cube in compress(fleet.cubes, room) for partition in cube.partitions[size])


def _fits(partition: Partition, want: Want, room: _Masks) -> bool:
    return room[partition.cube] & partition.mask == partition.mask and partition.usable(want.allow_degraded)


def _rooms(fleet: Fleet, want: Want, barred: _Masks) -> _Rooms:
    barred = barred.copy()
    _add(barred, fleet.find(want.kept))
    filters = dict.fromkeys(need.nodes for need in want.needs)
    return {nodes: _without(fleet.passing(nodes), barred) for nodes in filters}


def _masks(fleet: Fleet, partition_ids: Iterable[str]) -> _Masks:
    masks = [0] * len(fleet.cubes)
    _add(masks, fleet.find(partition_ids))
    return masks


def _add(masks: _Masks, partitions: Iterable[Partition]) -> None:
    for partition in partitions:
        masks[partition.cube] |= partition.mask


def _without(masks: Sequence[int], others: _Masks) -> _Masks:
    return [mask & ~other for mask, other in zip(masks, others, strict=True)]
