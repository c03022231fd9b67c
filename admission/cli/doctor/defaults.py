"""Finds defaults of earlier releases that the API server stored, and that therefore still apply. Pure."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from admission.api.base import Json
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.setup import Setup, name_of

_POLICY, _QUOTA = "CapacityPolicy", "ResizeRequestQuota"


@dataclass(frozen=True)
class OldDefault:
    kind: str
    field: str
    value: int


OLD_DEFAULTS = (
    OldDefault(_POLICY, "holdSeconds", 3600),
    OldDefault(_POLICY, "recycling.leadTimeSeconds", 3600),
    OldDefault(_POLICY, "repair.maxIdleSeconds", 86400),
    OldDefault(_POLICY, "repair.maxSpareNodes", 1),
    OldDefault(_QUOTA, "maxOverlappingRenewals", 10),
)


def old_defaults(setup: Setup) -> Iterator[Finding]:
    for kind, objects, today in (
        (_POLICY, setup.policies, PolicySpec().to_json()),
        (_QUOTA, setup.quotas, QuotaSpec().to_json()),
    ):
        for raw in objects or ():
            stored = [
                old
                for old in OLD_DEFAULTS
                if old.kind == kind and _at(raw.get("spec"), old.field) == old.value != _at(today, old.field)
            ]
            if stored:
                yield _finding(kind, name_of(raw), stored, today)


def _finding(kind: str, name: str, stored: list[OldDefault], today: Json) -> Finding:
    # Removing a field has the API server store today's default in its place.
    patch: Json = {}
    for old in stored:
        *parents, leaf = old.field.split(".")
        section = patch
        for parent in parents:
            section = section.setdefault(parent, {})
        section[leaf] = None
    command = [
        "kubectl",
        "patch",
        kind.lower(),
        name,
        "--type",
        "merge",
        "--patch",
        json.dumps({"spec": patch}),
    ]
    values = ", ".join(f"{old.field} {old.value} (now {_at(today, old.field) or 'unset'})" for old in stored)
    return finding(
        "Defaults",
        Level.WARNING,
        f"{kind} {name} keeps the defaults of an earlier release: {values}.",
        f"Unless you chose them, take them out of your own manifest and run: {shlex.join(command)}",
    )


def _at(spec: object, field: str) -> object:
    for key in field.split("."):
        spec = spec.get(key) if isinstance(spec, dict) else None
    return spec
