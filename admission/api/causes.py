"""Why a job needs other nodes, and what is done about each cause."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from admission.api.phases import Reason


class Cause(StrEnum):
    """The value is shown in the claim, and is the label of the metrics."""

    GONE = "NodeGone"
    """The Node was deleted."""
    NOT_READY = "NotReady"
    """The Node has not been Ready for `repair.notReadySeconds`, or for longer if it is under maintenance."""
    FLAPPING = "LostTwice"
    """The node was lost for the second time in a day."""
    SLICE_FAILED = "SliceFailed"
    """A TPU slice, a dynamic Slice or an instance group has failed."""
    MAINTENANCE = "Maintenance"
    """The node's `cloud.google.com/scheduled-maintenance-time` falls before its end."""
    ENDING = "NodesEnding"
    """The nodes are near the end of their run duration."""
    REQUESTED = "RenewalRequested"
    """Someone ran `flexkeeper renew`."""
    SIGNAL = "UnhealthySignal"
    """A health agent's signal has lasted for its toleration."""
    SIGNAL_WARNING = "SignalWarning"
    """A health agent's signal is only a warning."""
    SIGNAL_IGNORED = "SignalIgnored"
    """A signal shows on too many nodes at once to be believed."""
    FEWER_ACCELERATORS = "FewerAccelerators"
    """The node has offered too few accelerators for `repair.notReadySeconds`."""
    NO_ACCELERATORS_YET = "NoAcceleratorsYet"
    """A new node offers no accelerators. It is given up 30 minutes after its creation."""
    CORDONED = "Cordoned"
    """The node has been cordoned and without its pod for `repair.notReadySeconds`."""
    REFUSES_PODS = "RefusesPods"
    """Two pods failed there with `UnexpectedAdmissionError`, and none started for `repair.notReadySeconds`."""
    CRASHES_FIRST = "CrashesFirst"
    """The node's pod was the first to fail twice in a row, by two seconds or more."""
    CRASH_LOOP = "CrashLoop"
    """Four crashes blamed no node, or two more followed the replacement of one."""
    REPLACE_REQUESTED = "ReplaceRequested"
    """Someone ran `flexkeeper replace`."""
    REPORTED_BY_POD = "ReportedByPod"
    """A pod's termination message called its node bad."""
    REPORT_IGNORED = "ReportIgnored"
    """The node was named after the job had reached `repair.unhealthy.maxReportsPerDay`."""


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
    by_hand: bool = False
    """A person asked for it, so repair.unhealthy.action does not apply."""


_LOST = Reason.CAPACITY_LOST
_SAVE = "Finish or write a checkpoint before then."
_MOVE = "A job that renews leaves it, unless the policy only warns. Any other job must be submitted again."


def _unhealthy(message: str, *, by_hand: bool = False) -> CauseRule:
    return CauseRule(Remedy.REPLACE_NODE, _LOST, message, _MOVE, unhealthy=True, by_hand=by_hand)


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
    Cause.SIGNAL: _unhealthy("Node {node} is unhealthy: it shows {detail}."),
    Cause.SIGNAL_WARNING: CauseRule(
        Remedy.REPORT,
        _LOST,
        "Node {node} shows {detail}, which is only a warning.",
        "If the job is slow or fails there, replace the node with flexkeeper replace.",
    ),
    Cause.FEWER_ACCELERATORS: _unhealthy("Node {node} offers only {detail}."),
    Cause.NO_ACCELERATORS_YET: CauseRule(
        Remedy.REPLACE_NODE,
        _LOST,
        "Node {node} is new and offers no accelerators yet. Its drivers have until {deadline}.",
        "If they do not come, ask an admin to check how the node pool installs its drivers.",
    ),
    Cause.CORDONED: _unhealthy("Node {node} is cordoned, so no pod of the job can start there."),
    Cause.REFUSES_PODS: _unhealthy(
        "Node {node} keeps refusing the job's pods with UnexpectedAdmissionError."
    ),
    Cause.CRASHES_FIRST: _unhealthy("The pod on node {node} is the first to fail, time after time."),
    Cause.CRASH_LOOP: CauseRule(
        Remedy.REPLACE_ALL,
        _LOST,
        "The job keeps crashing, and no single node explains it.",
        "Read the failed pods' logs. If the nodes are at fault, flexkeeper renew gets new ones.",
        notice=True,
        unhealthy=True,
    ),
    Cause.REPLACE_REQUESTED: _unhealthy(
        "The replacement of node {node} was asked for by hand.", by_hand=True
    ),
    Cause.REPORTED_BY_POD: _unhealthy("Node {node} was named as bad by {detail}."),
    Cause.REPORT_IGNORED: CauseRule(
        Remedy.REPORT,
        _LOST,
        "Node {node} was named as bad, but the job is at its limit of {detail}.",
        "If a check names node after node, suspect the check. An admin can raise repair.unhealthy.maxReportsPerDay.",
    ),
}
