"""Which of a decision's actions may still be carried out once the API server has refused one.

The controller and the simulation both go through this, and do the writing themselves.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from admission.api.names import CAPACITY_LABEL
from admission.api.text import plain
from admission.api.workload import CheckState
from admission.lifecycle import actions
from admission.lifecycle.actions import Action
from admission.lifecycle.snapshot import Refusal

PATCHES = (actions.MarkNode, actions.NotifyPod, actions.UntrackPod, actions.DeletePod)
"""A job has many of each, and none needs another."""
KINDS_WRITTEN: dict[type[Action], str] = {
    actions.SaveClaim: "CapacityClaim",
    actions.DeleteClaim: "CapacityClaim",
    actions.SetCheck: "Workload",
    actions.Pause: "Workload",
    actions.DeleteWorkload: "Workload",
    actions.FinishWorkload: "Workload",
    actions.MarkNode: "Node",
    actions.UntrackPod: "Pod",
    actions.DeletePod: "Pod",
    actions.DryRunPodDeletion: "Pod",
    actions.NotifyPod: "Pod",
    actions.CleanChildJob: "Job",
    actions.ReplaceChildJob: "Job",
    actions.ChangeQueue: "Job",
}


class Execution:
    """A conflict means that the decision was stale, and ends it. Only other errors are refusals."""

    def __init__(self, planned: Sequence[Action]) -> None:
        self._planned = _pause_first(planned)
        self._undone: list[Action] = []
        self._refusals: dict[str, Refusal] = {}

    @property
    def refusals(self) -> tuple[Refusal, ...]:
        """The first for each kind of object, for the next snapshot."""
        return tuple(self._refusals.values())

    def batches(self) -> Iterator[list[Action]]:
        """The actions of one batch may be carried out at once. Report its refusals before taking the next."""
        for kind, alike in groupby(self._planned, type):
            if kind in PATCHES:
                # They need the claim and nothing else, so one speaks for all.
                batch = list(alike)
                if self._allows(batch[0]):
                    yield batch
            else:
                yield from ([each] for each in alike if self._allows(each))

    def postpone(self, action: Action) -> None:
        """Skip what needs an action that was not carried out, for a cause that is not worth reporting."""
        self._undone.append(action)

    def refuse(self, action: Action, message: str) -> None:
        """Skip what needs an action, and report why."""
        self.postpone(action)
        kind = action.child.kind if isinstance(action, actions.Delete) else KINDS_WRITTEN.get(type(action))
        if kind:
            self._refusals.setdefault(kind, Refusal(kind, plain(message, 512)))

    def _allows(self, action: Action) -> bool:
        allowed = not any(_needs(action, undone) for undone in self._undone)
        if not allowed:
            self.postpone(action)
        return allowed


def _pause_first(planned: Sequence[Action]) -> Sequence[Action]:
    """Move a pause ahead of the patches, which take long for a large job while its stop is due."""
    pause = next((index for index, each in enumerate(planned) if isinstance(each, actions.Pause)), 0)
    before = sorted(planned[: pause + 1], key=lambda each: isinstance(each, PATCHES))
    return [*before, *planned[pause + 1 :]]


def _needs(action: Action, refused: Action) -> bool:
    turns_ready = isinstance(action, actions.SetCheck) and action.entry.state is CheckState.READY
    match refused:
        case actions.SaveClaim():
            return True  # After a crash, everything else is repeated from the claim.
        case actions.MarkNode(node, marks):
            # Pods select the label. A hold only keeps a node from scale-down.
            relabels = (marks and marks.shared_label) != (node.marks and node.marks.shared_label)
            return turns_ready and relabels and _selects_our_label(action)
        case actions.CleanChildJob():
            return turns_ready or isinstance(action, actions.DeleteWorkload)
        case actions.SetCheck():
            return isinstance(action, actions.RecordEvent) and action.reason == "AdmissionCheckUpdated"
        case actions.Create():
            return isinstance(action, actions.Create | actions.RecordEvent)
        case actions.Delete():
            return isinstance(action, actions.DeleteClaim)
        case _:
            return False


def _selects_our_label(action: Action) -> bool:
    updates = action.entry.pod_set_updates if isinstance(action, actions.SetCheck) else ()
    return any(CAPACITY_LABEL in update.node_selector for update in updates)
