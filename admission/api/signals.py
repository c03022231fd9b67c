"""What health agents write on a Node, as data: the shipped table, and how a policy changes it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from admission.api.base import Model

_Key = Annotated[str, Field(min_length=1, max_length=317)]
_Value = Annotated[str, Field(max_length=63)]


class SignalAction(StrEnum):
    REPLACE = "Replace"
    WARN = "Warn"
    IGNORE = "Ignore"


class Signal(Model):
    name: str = Field(max_length=63, pattern=r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$")
    """With the name of a shipped signal, only the fields given here are replaced."""
    conditions: list[_Key] | None = Field(None, max_length=16)
    """Types of node condition, any of which is the signal while it is True. * stands for any text."""
    harmless_codes: list[int] | None = Field(None, max_length=64)
    """A condition whose reason has only these numbers in it is a warning."""
    label: _Key | None = None
    """A node label that is the signal."""
    values: list[_Value] | None = Field(None, max_length=16)
    """The values of that label that count. Absent means any."""
    taint: _Key | None = None
    """The key of a node taint that is the signal."""
    action: SignalAction | None = None
    """Replace calls the node unhealthy, Warn only reports it, and Ignore switches the signal off.
    Absent in a new signal means Replace."""
    toleration_seconds: int | None = Field(None, ge=0, le=86400)
    """How long it must last. Absent means 30, in which a broken agent can show itself on other nodes."""


_CHECK_STATUS = "cloud.google.com/health-check-status"

SHIPPED = (
    # GKE's device plugin. Xid 63 is a row remapping, and the others are errors of the job's own.
    Signal(name="gke-xid", conditions=["XidCriticalError"], harmless_codes=[13, 31, 43, 45, 63, 68, 109]),
    # Cluster Toolkit's check also sets GPUUnhealthy for a mere warning, so only its label tells.
    Signal(name="gke-health-check", label=_CHECK_STATUS, values=["failure", "fatal"]),
    Signal(
        name="gke-health-check-warning", label=_CHECK_STATUS, values=["warning"], action=SignalAction.WARN
    ),
    Signal(
        name="nvsentinel-syslog", conditions=["SysLogsXIDError", "SysLogsSXIDError", "SysLogsGPUFallenOff"]
    ),
    # Not Gpu*, as GpuDcgmConnectivityFailure means only that the monitor cannot connect.
    Signal(name="nvsentinel-gpu", conditions=["Gpu*Watch"]),
    Signal(name="ibm-autopilot", label="autopilot.ibm.com/gpuhealth", values=["EVICT"]),
    Signal(
        name="node-problem-detector",
        conditions=[
            "KernelDeadlock",
            "XfsShutdown",
            "CperHardwareErrorFatal",
            "ReadonlyFilesystem",
            "ReadOnlyRootFileSystem",
        ],
    ),
)


def merged(entries: Sequence[Signal]) -> Sequence[Signal]:
    """Return the shipped signals with a policy's entries applied."""
    if not entries:
        return SHIPPED
    table = {signal.name: signal for signal in SHIPPED}
    for entry in entries:
        known = table.get(entry.name)
        table[entry.name] = (
            known.model_copy(update=entry.model_dump(by_alias=False, exclude_none=True)) if known else entry
        )
    return list(table.values())


def check_entries(entries: Sequence[Signal]) -> None:
    """Raise a ValueError for an entry that could never match, as a misspelt name would give."""
    for signal in merged(entries):
        if not (signal.conditions or signal.label or signal.taint):
            shipped = ", ".join(each.name for each in SHIPPED)
            raise ValueError(
                f"signal {signal.name} needs conditions, a label or a taint, or one of these names: {shipped}"
            )
        if signal.values is not None and not signal.label:
            raise ValueError(f"signal {signal.name} has values, so it needs a label")
