"""The Kubernetes objects in a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from admission.api.settings import FieldPath
from admission.cli.common.manifests.documents import Mapping, Sequence, parse
from admission.cli.common.manifests.files import STDIN, EmptyError, UnreadableError, read_text


@dataclass(frozen=True)
class Manifest:
    file: str
    body: Mapping
    group: str | None
    """None if it has no apiVersion."""
    kind: str

    @property
    def name(self) -> str:
        return str(self.get("metadata", "name") or self.get("metadata", "generateName") or "")

    @property
    def namespace(self) -> str:
        return str(self.get("metadata", "namespace") or "")

    @property
    def title(self) -> str:
        return f"{self.kind}/{self.name}" if self.name else self.kind

    def is_a(self, group: str, kind: str) -> bool:
        return self.kind == kind and self.group in (group, None)

    def inner(self, path: FieldPath) -> "Manifest | None":
        """An object that this one wraps."""
        body = self.get(*path)
        return (
            next(_objects(body, self.body.line, self.file, ""), None)
            if isinstance(body, Mapping) and not _is_list(body)
            else None
        )

    def get(self, *path: str | int) -> object:
        return value_at(self.body, path)


def value_at(value: object, path: FieldPath) -> object:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def file_name(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path)


def read_manifests(path: Path, *, named: bool = True) -> list[Manifest]:
    """A file that was only found in a folder, not `named`, may be anything else."""
    documents = parse(read_text(path))
    if named and not documents:
        raise EmptyError
    found = [m for line, document in documents for m in _objects(document, line, file_name(path), "")]
    if named and not found and not any(_is_list(document) for _, document in documents):
        raise UnreadableError(
            "It has no Kubernetes object: nothing has an apiVersion and a kind.", documents[0][0]
        )
    return found


def _is_list(document: object) -> bool:
    return (
        isinstance(document, Mapping) and str(document.get("kind")).endswith("List") and "items" in document
    )


def _objects(document: object, line: int, file: str, implied_kind: str) -> Iterator[Manifest]:
    if isinstance(document, Sequence):
        for index, item in enumerate(document):
            yield from _objects(item, document.lines[index], file, implied_kind)
    elif not isinstance(document, Mapping):
        return
    elif _is_list(document):
        # The API server leaves the kind out of the items of a JobList.
        yield from _objects(document["items"], line, file, document["kind"].removesuffix("List"))
    elif isinstance(kind := document.get("kind") or implied_kind or None, str):
        if "kind" in document.repeated:
            raise UnreadableError(
                "Two objects run together here. Put a line of --- between them.", document.lines["kind"]
            )
        version = document.get("apiVersion")
        yield Manifest(file, document, version.rpartition("/")[0] if isinstance(version, str) else None, kind)
    elif "apiVersion" in document and "spec" in document:
        raise UnreadableError("This object has no kind. Add one.", line)
