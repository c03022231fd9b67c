"""The whole simulated cloud in memory: Compute, and the parts of the autoscaler in the order they run."""

from collections.abc import Iterator

from admission.sandbox.gke.backoff import Backoff
from admission.sandbox.gke.compute import Compute
from admission.sandbox.gke.flexstart import FlexStartProvisioner
from admission.sandbox.gke.queued import QueuedProvisioner, Templates
from admission.sandbox.gke.record import Record
from admission.sandbox.gke.recycling import Recycler
from admission.sandbox.gke.scaledown import ScaleDown
from admission.sandbox.gke.settings import GkeSettings
from admission.sandbox.gke.snapshot import Snapshot
from admission.sandbox.gke.wire import Json


class Cloud:
    def __init__(self, settings: GkeSettings, serials: Iterator[int] | None = None) -> None:
        self.compute = Compute(settings, Record(), serials)
        backoff = Backoff(settings)
        self.queued = QueuedProvisioner(self.compute, backoff)
        self._flex_start = FlexStartProvisioner(self.compute, backoff)
        self._recycler = Recycler(self.compute)
        self._scale_down = ScaleDown(
            self.compute, self.queued.protects, lambda uid: uid in self.queued.requests
        )

    def run_pass(self, snapshot: Snapshot, templates: Templates, now: float) -> list[Json]:
        """One loop of the autoscaler. Returns the pods to evict."""
        self.queued.run_pass(templates, now)
        moves = self._recycler.run_pass(snapshot, now)
        self._flex_start.run_pass(snapshot, moves.displaced, now)
        self._scale_down.run_pass(snapshot, now)
        return moves.to_evict
