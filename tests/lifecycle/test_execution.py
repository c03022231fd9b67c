"""Which actions go together, and which are skipped after a refusal."""

import pytest

from admission.api.claim import Reference
from admission.api.core import Marks, Node, Pod
from admission.api.workload import CheckEntry, CheckState, PodSetUpdate
from admission.lifecycle import actions
from admission.lifecycle.execution import Execution
from admission.lifecycle.snapshot import Child
from tests.support.builders import START

ABOUT = Reference(api_version="v1", kind="Workload", name="job", uid="uid")
SELECTS = PodSetUpdate(name="main", node_selector={"flexkeeper.dev/capacity": "shared"})
ACTIONS = {
    "save": actions.SaveClaim(None),
    "hold": actions.MarkNode(Node("a"), Marks("claim", held_until=START)),
    "label": actions.MarkNode(Node("b"), Marks("claim", "shared")),
    "notice": actions.NotifyPod(Pod("team", "pod", "uid"), "soon"),
    "ready": actions.SetCheck(CheckEntry(name="flex", state=CheckState.READY, pod_set_updates=(SELECTS,))),
    "consume": actions.SetCheck(CheckEntry(name="flex", state=CheckState.READY)),
    "pending": actions.SetCheck(CheckEntry(name="flex", state=CheckState.PENDING)),
    "updated": actions.RecordEvent(ABOUT, "AdmissionCheckUpdated", ""),
    "pause": actions.Pause(CheckEntry(name="flex", state=CheckState.PENDING), 0),
    "template": actions.Create({"kind": "PodTemplate"}, "request"),
    "request": actions.Create({"kind": "ProvisioningRequest"}, "request"),
    "delete": actions.Delete(Child("ProvisioningRequest", "old", "uid")),
}
NAMES = {id(action): name for name, action in ACTIONS.items()}


@pytest.mark.parametrize(
    ("planned", "refused", "tried", "reported"),
    [
        ("save hold label notice pause delete", "", "save pause hold+label notice delete", []),
        ("save hold ready updated notice", "hold", "save hold ready updated notice", ["Node"]),
        ("save label ready updated notice", "label", "save label notice", ["Node"]),
        ("label consume", "label", "label consume", ["Node"]),
        ("label pending notice", "label notice", "label pending notice", ["Node", "Pod"]),
        ("ready updated template request", "ready", "ready template request", ["Workload"]),
        ("template request delete", "template", "template delete", []),
        ("save hold label ready delete", "save", "save", ["CapacityClaim"]),
    ],
)
def test_a_refusal_stops_only_what_needs_it(planned, refused, tried, reported):
    execution, batches = Execution([ACTIONS[name] for name in planned.split()]), []
    for batch in execution.batches():
        batches.append("+".join(NAMES[id(action)] for action in batch))
        for action in (each for each in batch if NAMES[id(each)] in refused.split()):
            execution.refuse(action, "no")
    assert (" ".join(batches), [refusal.kind for refusal in execution.refusals]) == (tried, reported)
