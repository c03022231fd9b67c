"""Times the gap in a handover that is ours to keep short: from the last old pod gone to the check Ready."""

import time
from collections.abc import Callable

from admission.api.claim import CapacityClaim
from admission.api.core import Pod
from admission.api.phases import Phase
from admission.api.workload import CheckState, Workload


class HandoverTimer:
    def __init__(self, observe: Callable[[float], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._observe = observe
        self._clock = clock
        self._quiet_since: dict[str, tuple[str, float]] = {}

    def claim_changed(self, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if new and new.status.handover and new.status.handover.stopping_since:
            self._quiet_since.setdefault(new.spec.workload.uid, (new.spec.admission_check, self._clock()))
        elif old and not (new and new.status.phase is Phase.READY):
            # It now waits for capacity, which is another measure.
            self._quiet_since.pop(old.spec.workload.uid, None)

    def pod_changed(self, old: Pod | None, new: Pod | None) -> None:
        if old and (new is None or new.ended) and (timed := self._quiet_since.get(old.workload_uid)):
            self._quiet_since[old.workload_uid] = (timed[0], self._clock())

    def workload_changed(self, old: Workload | None, new: Workload | None) -> None:
        if old and new and (timed := self._quiet_since.get(new.metadata.uid)):
            before, after = old.check(timed[0]), new.check(timed[0])
            if (
                after
                and after.state is CheckState.READY
                and not (before and before.state is CheckState.READY)
            ):
                self._observe(self._clock() - self._quiet_since.pop(new.metadata.uid)[1])
