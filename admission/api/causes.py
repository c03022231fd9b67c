"""Why a job needs other nodes, and what is done about each cause."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from admission.api.claim import Reason


class Cause(StrEnum):
    """The value is shown in the claim, and is the label of the metrics."""

    GONE = "NodeGone"
    NOT_READY = "NotReady"
    FLAPPING = "LostTwice"
    SLICE_FAILED = "SliceFailed"
    MAINTENANCE = "Maintenance"
    ENDING = "NodesEnding"
    REQUESTED = "RenewalRequested"
    SIGNAL_IGNORED = "SignalIgnored"


class Remedy(Enum):
    REPORT = auto()
    REPLACE_NODE = auto()
    """Where nodes are of use only together, that is their whole slice."""
    REPLACE_ALL = auto()


@dataclass(frozen=True)
class CauseRule:
    remedy: Remedy
    reason: Reason
    """What the claim stores for the stop. Earlier releases know no other values than those in use here."""
    message: str
    """May have {node}, {detail} and {deadline}."""
    advice: str = ""
    """For the job's author, where flexkeeper does not mend it."""
    notice: bool = False
    """The job trains on until other nodes have come, and is told before it is stopped."""
    unhealthy: bool = False
    """The node is never taken back, and repair.unhealthy.action says whether it is given up at all."""


_LOST = Reason.CAPACITY_LOST
_SAVE = "Finish or write a checkpoint before then."

CAUSES = {
    Cause.GONE: CauseRule(Remedy.REPLACE_NODE, _LOST, "Node {node} has gone."),
    Cause.NOT_READY: CauseRule(Remedy.REPLACE_NODE, _LOST, "Node {node} is not Ready."),
    Cause.FLAPPING: CauseRule(
        Remedy.REPLACE_NODE,
        _LOST,
        "Node {node} has dropped out for the second time in a day.",
        unhealthy=True,
    ),
    Cause.SLICE_FAILED: CauseRule(Remedy.REPLACE_NODE, _LOST, "{detail}"),
    Cause.MAINTENANCE: CauseRule(
        Remedy.REPLACE_NODE,
        Reason.MAINTENANCE,
        "Google will stop node {node} for maintenance at {deadline}.",
        _SAVE,
        notice=True,
    ),
    Cause.ENDING: CauseRule(
        Remedy.REPLACE_ALL, Reason.NODES_ENDING, "The job's nodes end at {deadline}.", _SAVE, notice=True
    ),
    Cause.REQUESTED: CauseRule(
        Remedy.REPLACE_ALL, Reason.RENEWAL_REQUESTED, "Fresh nodes were asked for by hand.", notice=True
    ),
    Cause.SIGNAL_IGNORED: CauseRule(
        Remedy.REPORT,
        _LOST,
        "Node {node} shows {detail}, but so do too many others, so none is replaced for it.",
        "Ask an admin to check the agent that sets it.",
    ),
}
