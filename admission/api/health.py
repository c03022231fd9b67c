"""The health of a job's nodes and pods: the policy's settings, and what a claim records."""

from enum import StrEnum

from pydantic import AwareDatetime

from admission.api.base import Model


class UnhealthyAction(StrEnum):
    REPLACE = "Replace"
    WARN = "Warn"


class Unhealthy(Model):
    action: UnhealthyAction = UnhealthyAction.REPLACE
    """Replace moves a renewing job off an unhealthy node. Warn only names the node and the cause in an Event."""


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
    at: AwareDatetime
    """When the first pod failed."""
    node: str | None = None
    """Where, if one pod was clearly the first."""
    exit_code: int
    """That pod's exit code."""


class CrashHistory(Model):
    recent: list[Crash] = []
    """The latest crashes, oldest first."""
