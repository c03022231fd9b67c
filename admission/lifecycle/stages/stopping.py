"""A stop that is on record is carried through, whatever has happened to its cause since."""

from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft


def reconcile(draft: Draft) -> None:
    assert draft.status.handover is not None
    handover.continue_stop(draft, draft.status.handover)
