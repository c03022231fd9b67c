"""docs/reference/reasons.md."""

from enum import StrEnum

from admission.api.conditions import ConditionType
from admission.api.phases import Phase, Reason
from hack.generate.markdown import meanings, page, table


def reason_reference() -> str:
    return page(
        "Phases and reasons",
        "A claim has a phase, a reason and a message with the details. `flexkeeper explain` says what to do.",
        "## Phases",
        _table("Phase", Phase),
        "## Reasons",
        _table("Reason", Reason),
        "## Conditions",
        "Every claim has `Ready`, and the others only while they are true.",
        _table("Condition", ConditionType),
    )


def _table(head: str, members: type[StrEnum]) -> str:
    return table((head, "Meaning"), ((f"`{member}`", text) for member, text in meanings(members).items()))
