"""What the doctor reports. These models are also its JSON."""

from enum import StrEnum

from admission.api.base import Model
from admission.api.text import sentence
from admission.gcp.errors import ComputeError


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


def unread(topic: str, what: str, error: ComputeError, permission: str) -> Finding:
    fix = (
        f"It takes {permission}, and that API enabled in the project."
        if error.lasting
        else "Try again later."
    )
    return finding(topic, Level.UNKNOWN, f"{what} is unknown: {sentence(str(error))}", fix)
