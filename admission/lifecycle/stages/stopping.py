"""Carry a stop that is on record through, whatever has happened to its cause since."""

from contextlib import suppress

from admission.api.phases import Reason
from admission.api.workload import CheckState
from admission.demand.errors import UnservableError
from admission.lifecycle import progress
from admission.lifecycle.capacity.acquire import acquire
from admission.lifecycle.capacity.observation import observe, record_requests
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft
from admission.lifecycle.multikueue import pod_pause


def reconcile(draft: Draft) -> None:
    stop = draft.status.handover
    assert stop is not None
    if (capacity := draft.status.capacity) and draft.running:
        # The job trains until it has stopped, and a stop that was refused has not begun.
        successor = draft.status.successor
        nowhere_to_go = stop.reason == Reason.SUCCESSOR_READY and not (successor and successor.assembled)
        if nowhere_to_go and draft.stop_is_refused and draft.entry and draft.entry.state is CheckState.READY:
            handover.call_off(draft)
            pod_pause.stop_buying_if_refused(draft, capacity)
            return
        progress.record_running(draft, capacity, progress.pods_on(draft, capacity))
    handover.continue_stop(draft, stop)
    if draft.status.handover is None or stop.reason == Reason.FALLING_BACK:
        return
    # What the job will resume on is asked for while its pods stop. Any obstacle is reported once they have.
    capacity = handover.next_capacity(draft, stop)
    for other in draft.status.capacities():
        if other is not capacity and not draft.in_use(other):
            # The job may yet need these, so they stay, but one that has come no longer holds a slot.
            seen = observe(draft, other).observations
            record_requests(draft, other, [one for one in seen if one.record.pending_addition])
    if capacity and not draft.in_use(capacity):
        with suppress(UnservableError):
            acquire(draft, capacity)
