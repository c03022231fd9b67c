"""Rules, and what they report."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from admission.api.settings import FieldPath
from admission.api.text import plain


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    id: str
    severity: Severity
    path: FieldPath
    message: str
    fix: str

    @property
    def field(self) -> str:
        return field_name(self.path)

    def __str__(self) -> str:
        return f"{self.message} {self.fix} [{self.id}]"


@dataclass(frozen=True)
class Rule:
    id: str
    """Public: people name it to turn the rule off."""
    severity: Severity
    """The worst that it reports."""
    summary: str
    """For the rule reference, in Markdown."""

    def finding(self, path: FieldPath, message: str, fix: str, *, certain: bool = True) -> Finding:
        """What is not certain to fail is only a warning, since an error rejects somebody's job."""
        found = Finding(self.id, self.severity, path, plain(message), plain(fix))
        return found if certain else replace(found, severity=Severity.WARNING)


def field_name(path: FieldPath) -> str:
    """Such as `spec.replicatedJobs[0].template.metadata.annotations[example.com/key]`."""
    parts = (
        f".{step}" if re.fullmatch(r"[A-Za-z]\w{0,63}", str(step)) else f"[{plain(str(step), 317)}]"
        for step in path
    )
    return "".join(parts).removeprefix(".")
