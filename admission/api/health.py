"""The health of a job's nodes and pods: the policy's settings, and what a claim records."""

from enum import StrEnum

from pydantic import AwareDatetime, Field, field_validator

from admission.api.base import Model
from admission.api.signals import Signal, check_entries


class UnhealthyAction(StrEnum):
    REPLACE = "Replace"
    WARN = "Warn"


class Unhealthy(Model):
    action: UnhealthyAction = UnhealthyAction.REPLACE
    """Replace moves a renewing job off an unhealthy node. Warn only names the node and the cause in an Event."""
    signals: list[Signal] = Field([], max_length=32)
    """Additions and changes to the shipped table of what health agents write on a Node."""
    crash_free_seconds: int = Field(6 * 3600, ge=1, le=2**31 - 1)
    """Crashes buy one node and one whole set at most, until the job has trained this long without one."""
    max_reports_per_day: int = Field(3, ge=0, le=32)
    """How many of its nodes a job may have replaced in a day by flexkeeper replace and by its pods' reports."""

    @field_validator("signals")
    @classmethod
    def _can_match(cls, entries: list[Signal]) -> list[Signal]:
        check_entries(entries)
        return entries


class NodeIssueRecord(Model):
    node: str | None = None
    """Absent if no single node is known."""
    # Not the enum: a release must be able to read the causes of the next one after a rollback.
    cause: str
    """What is wrong, in a word."""
    detail: str | None = None
    """What was seen, such as the name of a signal."""
    since: AwareDatetime
    """When it was first seen."""
    deadline: AwareDatetime
    """From then on, the node is lost."""


class Crash(Model):
    """One failure of the job. The pods that fail because the first has are part of it."""

    at: AwareDatetime
    """When the first pod failed."""
    node: str | None = None
    """Where, if one pod was clearly the first."""
    exit_code: int
    """That pod's exit code."""
    started_at: AwareDatetime | None = None
    """When its container had started."""
    alone: bool | None = None
    """The job had no pod on any other node, so being first says little."""
    explained: str | None = None
    """Why other nodes would not help: the cause of a node's issue, OOMKilled, or OtherNode for a node that
    flexkeeper did not get."""


class CrashVerdict(StrEnum):
    NODE = "Node"
    WHOLE_SET = "WholeSet"
    SET_TRIED = "SetTried"
    OWN_BUG = "OwnBug"


class Refusals(Model):
    first_at: AwareDatetime
    """When the node's kubelet first refused a pod."""
    last_at: AwareDatetime
    """When it last did."""
    over: bool | None = None
    """A pod has started there since."""


class CrashHistory(Model):
    recent: list[Crash] = []
    """The latest crashes, oldest first."""
    # Not the enum, as for a cause.
    verdict: str | None = None
    """What the crashes have led to: Node (one is blamed), WholeSet (a new set is wanted), SetTried, and then
    OwnBug, for which nothing is bought. It is cleared once the job has trained for crashFreeSeconds."""
    blamed_node: str | None = None
    """The one node that was blamed."""
    since: AwareDatetime | None = None
    """When the verdict was reached or cleared. Only later crashes lead to the next."""
    refusals: dict[str, Refusals] | None = None
    """The nodes on which pods have failed with UnexpectedAdmissionError."""

    @property
    def own_bug(self) -> bool:
        return self.verdict == CrashVerdict.OWN_BUG


class ReportedNode(Model):
    node: str
    """Its name."""
    at: AwareDatetime
    """When the report was accepted."""
    pod: str | None = None
    """The pod that named it. Absent if a person did."""
    reason: str | None = None
    """What the pod said."""
