"""Notices when every node is NotReady at once, which says nothing about any one of them."""

from datetime import UTC, datetime

from admission import clock
from admission.api.core import Node
from admission.kube.informer import Informer


class Reachability:
    def __init__(self, nodes: Informer[Node]) -> None:
        self._ready = self._not_ready = 0
        self._since = datetime.min.replace(tzinfo=UTC)
        nodes.on_change(self._node_changed)

    def since(self) -> datetime | None:
        """None for as long as it lasts."""
        return None if self._none_ready else self._since

    @property
    def _none_ready(self) -> bool:
        return self._not_ready > 1 and not self._ready

    def _node_changed(self, old: Node | None, new: Node | None) -> None:
        if self._none_ready and old and new and new.ready:
            self._since = clock.now()
        for node, sign in ((old, -1), (new, 1)):
            if node:
                self._ready += sign * node.ready
                self._not_ready += sign * (not node.ready)
