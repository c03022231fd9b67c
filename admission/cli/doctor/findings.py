"""What the doctor reports. These models are also its JSON."""

from enum import StrEnum

from admission.api.base import Model


class Level(StrEnum):
    OK = "ok"
    UNKNOWN = "unknown"
    WARNING = "warning"
    ERROR = "error"


class Finding(Model):
    topic: str
    level: Level
    message: str
    fix: str | None = None


class Diagnosis(Model):
    ok: bool
    findings: list[Finding]


def finding(topic: str, level: Level, message: str, fix: str | None = None) -> Finding:
    return Finding(topic=topic, level=level, message=message, fix=fix)


def unseen(topic: str, what: str) -> Finding:
    return finding(topic, Level.UNKNOWN, f"You may not {what}.", "Run this as a cluster admin.")
