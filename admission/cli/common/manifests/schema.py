"""Finds the fields of our own kinds that their CRDs lack, and that the API server would refuse or drop."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from admission.api.base import Json
from admission.api.crds import KINDS, schema_of
from admission.api.names import GROUP
from admission.api.settings import FieldPath
from admission.api.text import quoted
from admission.cli.common.manifests.manifests import Manifest
from admission.preflight.findings import field_name

_METADATA = (
    "name generateName namespace labels annotations finalizers ownerReferences uid resourceVersion generation "
    "creationTimestamp deletionTimestamp deletionGracePeriodSeconds managedFields selfLink"
)


@dataclass(frozen=True)
class UnknownField:
    path: FieldPath
    message: str
    fix: str


def unknown_fields(manifest: Manifest) -> Iterator[UnknownField]:
    schema = _schema(manifest.kind) if manifest.is_a(GROUP, manifest.kind) else {}
    for path, known in _unknown(manifest.body, schema, ()):
        message = f"A {manifest.kind} has no field {quoted(field_name(path))}."
        yield UnknownField(path, message, _fix(path, known, schema))


@cache
def _schema(kind: str) -> Json:
    for each in KINDS:
        if each.model.__name__ == kind:
            schema = schema_of(each)
            metadata: Json = {"properties": {name: {} for name in _METADATA.split()}}
            schema["properties"] |= {"metadata": metadata, "status": {}}
            return schema
    return {}


def _unknown(value: object, schema: Json, path: FieldPath) -> Iterator[tuple[FieldPath, list[str]]]:
    """Each comes with the fields that are allowed beside it."""
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            yield from _unknown(item, schema["items"], (*path, index))
    elif isinstance(value, dict) and schema:
        known = schema.get("properties")
        for key, child in value.items():
            if known is None:
                yield from _unknown(child, schema.get("additionalProperties", {}), (*path, key))
            elif key in known:
                yield from _unknown(child, known[key], (*path, key))
            else:
                yield (*path, key), list(known)


def _fix(path: FieldPath, beside: list[str], schema: Json) -> str:
    name = str(path[-1])[:100]
    if homes := [
        f"under {field_name(each)}" if each else "at the top level" for each in _holders(name, schema, ())
    ]:
        return f"It belongs {' or '.join(homes)}. Check the indentation."
    if close := difflib.get_close_matches(name, beside, n=1):
        return f"Did you mean {close[0]}?"
    return f"Remove it. The fields there are {', '.join(beside)}."


def _holders(name: str, schema: Json, path: FieldPath) -> Iterator[FieldPath]:
    for key, child in schema.get("items", schema).get("properties", {}).items():
        if key == name:
            yield path
        yield from _holders(name, child, (*path, key))
