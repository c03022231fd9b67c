"""docs/reference/reports.md, written from the models that the commands print."""

from collections.abc import Iterator

from admission.api.base import Json, Model
from admission.cli.common import changes
from admission.cli.common.overview.report import Overview
from admission.cli.doctor.findings import Diagnosis
from admission.cli.explain.report import Explanation
from admission.cli.lint import report as lint
from admission.cli.replay import report as replay
from admission.cli.retry.several import Outcomes
from admission.cli.shutdown import report as shutdown
from admission.cli.usage import report as usage
from admission.cli.verify import report as verify
from admission.cli.waits import report as waits
from hack.generate.markdown import page, table

REPORTS: dict[str, type[Model]] = {
    "status": Overview,
    "explain": Explanation,
    "retry, renew and replace": changes.Outcome,
    "retry, of several jobs": Outcomes,
    "usage": usage.Report,
    "waits": waits.Summary,
    "doctor": Diagnosis,
    "verify": verify.Report,
    "shutdown": shutdown.Report,
    "lint": lint.Report,
    "replay": replay.Report,
}


def report_reference() -> str:
    parts = [
        "These are the fields that `-o json` and `-o yaml` print. A field that has no value is left out."
    ]
    shown: dict[str, str] = {}
    for command, model in REPORTS.items():
        schema = model.model_json_schema(mode="serialization")
        definitions = schema.get("$defs", {})
        root = _shape(schema, definitions)[2] or {}  # A report that contains itself is only a reference.
        shown.setdefault(repr(root["properties"]), f"the report of {command}")
        rows = _fields(root, definitions, "", command, shown)
        parts += [f"## {command}", table(("Field", "Type", "Note"), rows)]
    return page("Reports", *parts)


def _fields(
    schema: Json, definitions: Json, prefix: str, command: str, shown: dict[str, str]
) -> Iterator[tuple[str, str, str]]:
    for name, field in schema["properties"].items():
        kind, suffix, inner = _shape(field, definitions)
        path, note = prefix + name, " ".join(field.get("description", "").split())
        here = f"`{path}` of {command}"
        first = inner and shown.setdefault(repr(inner["properties"]), here)
        if first and first != here:
            note = f"{note} Its fields are those of {first}.".strip()
        yield f"`{path}`", kind, note
        if inner and first == here:
            yield from _fields(inner, definitions, f"{path}{suffix}.", command, shown)


def _shape(field: Json, definitions: Json) -> tuple[str, str, Json | None]:
    """The type in words, how a path leads into it, and the object that is there."""
    if "$ref" in field:
        return _shape(definitions[field["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in field:
        shapes = [_shape(each, definitions) for each in field["anyOf"] if each.get("type") != "null"]
        return " or ".join(kind for kind, _, _ in shapes), *shapes[0][1:]
    for key, words, step in (("items", "list of", "[]"), ("additionalProperties", "map to", ".*")):
        if isinstance(field.get(key), dict):
            kind, suffix, inner = _shape(field[key], definitions)
            return f"{words} {kind}", step + suffix, inner
    if values := field.get("enum") or ("const" in field and [field["const"]]):
        return ", ".join(f"`{value}`" for value in values), "", None
    kind = "time" if field.get("format") == "date-time" else field.get("type", "any")
    return kind, "", field if "properties" in field else None
