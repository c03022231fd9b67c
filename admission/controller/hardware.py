"""What we know of partitions, Slices and instance groups: the rules' `sources.protocol.Hardware`."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from admission.api import names
from admission.api.core import Node
from admission.api.groups import GroupLease, GroupReport, lease_name
from admission.api.slices import Slice
from admission.kube.informer import Informer
from admission.sources.dynamic_slice.fleet import Fleet


class Inventory:
    def __init__(self, nodes: Informer[Node], slices: Informer[Slice], leases: Informer[GroupLease]) -> None:
        self._slices = slices
        self._leases = leases
        self._nodes_in_cubes = nodes.index(lambda node: [names.CUBE_LABEL in node.labels])
        self._fleet: Fleet | None = None
        self._reports: dict[str, GroupReport] = {}
        self._inventory_listeners: list[Callable[[], None]] = []
        self._use_listeners: list[Callable[[], None]] = []
        self._report_listeners: list[Callable[[GroupLease], None]] = []
        nodes.on_change(self._node_changed)
        slices.on_change(lambda old, new: self._use_changed(old and old.spec, new and new.spec))
        slices.on_served_change(self._inventory_changed)
        leases.on_change(lambda old, new: self._use_changed(old and old.path, new and new.path))

    def on_inventory_change(self, listener: Callable[[], None]) -> None:
        """What there is, or its health."""
        self._inventory_listeners.append(listener)

    def on_use_change(self, listener: Callable[[], None]) -> None:
        """A Slice or a lease has come or gone."""
        self._use_listeners.append(listener)

    def on_report(self, listener: Callable[[GroupLease], None]) -> None:
        """There is news of the group that this lease is on."""
        self._report_listeners.append(listener)

    def report_group(self, path: str, report: GroupReport | None) -> None:
        old = self._reports.pop(path, GroupReport())
        if report:
            self._reports[path] = report
        changed = replace(report or GroupReport(), at=old.at) != old
        if changed:
            self._inventory_changed()
        if lease := self.group_lease(path):
            first_since_resize = lease.resized_at and not (old.at and old.at >= lease.resized_at)
            for listener in self._report_listeners if changed or first_since_resize else ():
                listener(lease)

    def serves_slices(self) -> bool:
        return self._slices.served

    def slice(self, name: str) -> Slice | None:
        return self._slices.get(name)

    def slices(self) -> Iterable[Slice]:
        return self._slices.values()

    def fleet(self) -> Fleet:
        if self._fleet is None:
            self._fleet = Fleet.of(self._nodes_in_cubes[True])
        return self._fleet

    def group_lease(self, path: str) -> GroupLease | None:
        return self._leases.get(lease_name(path), self._leases.namespace or "")

    def group_report(self, path: str) -> GroupReport:
        return self._reports.get(path, GroupReport())

    def _node_changed(self, old: Node | None, new: Node | None) -> None:
        if _as_partition(old) != _as_partition(new):
            self._fleet = None
            self._inventory_changed()

    def _inventory_changed(self) -> None:
        for listener in self._inventory_listeners:
            listener()

    def _use_changed(self, old: object, new: object) -> None:
        for listener in self._use_listeners if old != new else ():
            listener()


def _as_partition(node: Node | None) -> object:
    if node is None or names.CUBE_LABEL not in node.labels:
        return None
    # Forming a Slice relabels many nodes, and changes no partition.
    passing = (names.SLICE_LABEL, names.TPU_TOPOLOGY_LABEL, f"{names.GROUP}/")
    return node.usable, {key: value for key, value in node.labels.items() if not key.startswith(passing)}
