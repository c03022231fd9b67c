"""The standard conditions on our own kinds, which `kubectl wait` reads."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from admission.api.base import Model
from admission.api.times import stamp

READY = "Ready"


class ConditionType(StrEnum):
    """The conditions of a claim. Rules read these, and never the claim's reason."""

    READY = READY
    """The job may run, and lacks no node."""
    IN_LINE = "InLine"
    """Some request awaits a slot or hardware."""
    DEGRADED = "Degraded"
    """The job has lost a node, and has not been stopped."""
    EXPIRING = "Expiring"
    """Nodes will stop with no replacement."""
    BLOCKED = "Blocked"
    """Someone must act."""
    REVOKED = "Revoked"
    """The nodes ended under the job."""


class StatusCondition(Model):
    type: str
    """What it is about."""
    status: Literal["True", "False", "Unknown"]
    """Whether that holds."""
    reason: str
    """Why, in a word."""
    message: str = ""
    """Why, and what to do."""
    last_transition_time: AwareDatetime
    """When the status last changed."""
    observed_generation: int | None = None
    """The generation of the spec that it describes. Claims have none."""


Conditions = Annotated[
    list[StatusCondition],
    Field(json_schema_extra={"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"]}),
]


def with_ready(
    conditions: list[StatusCondition],
    ready: bool,
    reason: str,
    message: str,
    now: datetime,
    generation: int | None = None,
) -> list[StatusCondition]:
    """The conditions with this Ready among them. Its time moves only when its status does."""
    status: Literal["True", "False"] = "True" if ready else "False"
    old = next((c for c in conditions if (c.type, c.status) == (READY, status)), None)
    if old and (old.reason, old.message, old.observed_generation) == (reason, message, generation):
        return list(conditions)
    new = StatusCondition(
        type=READY,
        status=status,
        reason=reason,
        message=message,
        last_transition_time=old.last_transition_time if old else stamp(now),
        observed_generation=generation,
    )
    return [new, *(condition for condition in conditions if condition.type != READY)]
