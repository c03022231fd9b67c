"""Reading the fields of a manifest that nothing has validated."""

from typing import TypeVar

from admission.api.base import Model
from admission.api.settings import FieldPath
from admission.api.text import quoted
from admission.api.workload import PodSet as WorkloadPodSet
from admission.cli.common.manifests.documents import spelt
from admission.cli.common.manifests.manifests import Manifest
from admission.demand.errors import RejectedError
from admission.demand.templates import Template, read_template
from admission.preflight import PodSet
from admission.preflight.subject import Number

M = TypeVar("M", bound=Model)


class InvalidFieldError(Exception):
    def __init__(self, path: FieldPath, message: str, fix: str) -> None:
        super().__init__(message)
        self.path, self.fix = path, fix


def template_at(manifest: Manifest, path: FieldPath, name: str) -> Template:
    return template_from(manifest.get(*path), path, name)


def template_from(raw: object, path: FieldPath, name: str) -> Template:
    if not isinstance(raw, dict):
        raise InvalidFieldError(path, "There is no pod template here.", "Add one, or check the indentation.")
    try:
        return read_template(WorkloadPodSet.read({"name": name, "template": raw}))
    except RejectedError as error:
        cause = str(error.__cause__).rstrip(".")
        raise InvalidFieldError(
            (*path, *_steps_in(cause)), f"The pod template cannot be read: {cause}.", "Correct it."
        ) from error


def pod_set_at(
    manifest: Manifest,
    name: object,
    path: FieldPath,
    count: int | None,
    replicas: int | None = None,
    count_path: FieldPath | None = None,
) -> PodSet:
    name = str(name or "main")
    template = template_at(manifest, path, name)
    return PodSet(name, count, replicas, template, template_path=path, count_path=count_path)


def spec_as(model: type[M], manifest: Manifest) -> M:
    try:
        return model.read(manifest.get("spec") or {})
    except ValueError as error:
        raise unreadable(manifest, error, ("spec",)) from error


def unreadable(manifest: Manifest, error: ValueError, path: FieldPath = ()) -> InvalidFieldError:
    message = f"The {manifest.kind} cannot be read: {error}."
    return InvalidFieldError((*path, *_steps_in(str(error))), message, "Correct it.")


def count_at(manifest: Manifest, path: FieldPath, default: int) -> int:
    value = manifest.get(*path)
    if value is None:
        return default
    if type(value) is not int or not 0 <= value < 2**31:
        shown = quoted(spelt(value))
        raise InvalidFieldError(
            path, f"{path[-1]} is {shown}.", "Write a whole number from 0, without quotes."
        )
    return value


def number_at(manifest: Manifest, path: FieldPath) -> Number | None:
    """A positive number, also as the text of a label. None for anything else."""
    text = spelt(manifest.get(*path))
    return Number(int(text), path) if text.isdecimal() and len(text) < 19 and int(text) else None


def items_at(manifest: Manifest, path: FieldPath, *, required: bool = True) -> list[FieldPath]:
    items = manifest.get(*path)
    if items is None and not required:
        return []
    if not isinstance(items, list):
        raise InvalidFieldError(path, f"{path[-1]} is not a list.", "Make it one, or check the indentation.")
    return [(*path, index) for index in range(len(items))]


def strings_at(manifest: Manifest, path: FieldPath) -> dict[str, str]:
    found = manifest.get(*path) or {}
    if not isinstance(found, dict) or not all(isinstance(value, str | None) for value in found.values()):
        raise InvalidFieldError(
            path, f"{path[-1]} is not a mapping of strings.", 'Write each as key: "value".'
        )
    return {key: value or "" for key, value in found.items()}


def _steps_in(cause: str) -> FieldPath:
    """The start of the field that a model's error names."""
    field, colon, _ = cause.partition(": ")
    return tuple(int(step) if step.isdecimal() else step for step in field.split(".")[:3]) if colon else ()
