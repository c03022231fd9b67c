"""Figures about the machines themselves: when nodes end, and what dynamic slicing has to offer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from itertools import chain

from prometheus_client.metrics_core import Metric
from sortedcontainers import SortedList

from admission.api.core import Node
from admission.api.slices import Slice
from admission.sources.dynamic_slice.fleet import HOSTS, Fleet, Health
from admission.telemetry import catalogue
from admission.telemetry.labels import LabelLimiter

_SLICE_STATES = ("ACTIVATING", "ACTIVE", "ACTIVE_DEGRADED", "DEACTIVATING", "FAILED", "INCOMPLETE")
_NO_STATE = "NEW"
_state_label = LabelLimiter((*_SLICE_STATES, "SliceNotCreated", "SliceCreationFailed", _NO_STATE))


class NodeEnds:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._ends: SortedList[float] = SortedList()

    def node_changed(self, old: Node | None, new: Node | None) -> None:
        if old and old.ends_at:
            self._ends.remove(old.ends_at.timestamp())
        if new and new.ends_at:
            self._ends.add(new.ends_at.timestamp())

    def collect(self) -> Iterator[Metric]:
        now = self._now().timestamp()
        yield catalogue.NODES_ENDING.samples(
            {
                (within,): self._ends.bisect_right(now + seconds)
                for within, seconds in catalogue.HORIZONS.items()
            }
        )


def dynamic_slicing(fleet: Fleet, slices: Iterable[Slice], quarantined: Collection[str]) -> Iterator[Metric]:
    """Nothing, in a cluster without it."""
    slices = list(slices)
    if not (fleet.cubes or slices):
        return
    states: Counter[tuple[str, ...]] = Counter({(state,): 0 for state in _SLICE_STATES})
    states.update(
        (_state_label(ready.reason if (ready := each.readiness) else _NO_STATE),) for each in slices
    )
    yield catalogue.DYNAMIC_SLICES.samples(states)

    taken: defaultdict[int, int] = defaultdict(int)
    for partition in fleet.find(chain(quarantined, *(each.spec.partition_ids for each in slices))):
        taken[partition.cube] |= partition.mask
    free = Counter(p.size for p in fleet if p.health is Health.HEALTHY and not p.mask & taken[p.cube])
    suspect = Counter(partition.size for partition in fleet.find(quarantined))
    yield catalogue.PARTITIONS.samples(
        {(size, health.value): n for (size, health), n in fleet.count_by_state().items()}
    )
    yield catalogue.FREE_PARTITIONS.samples({(size,): free[size] for size in HOSTS})
    yield catalogue.QUARANTINED.samples({(size,): suspect[size] for size in HOSTS})
