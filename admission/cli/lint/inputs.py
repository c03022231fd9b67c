"""The objects among the inputs that others refer to by name."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from admission.accelerators.catalogue import Catalogue
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import InvalidFieldError

T = TypeVar("T")


class Inputs:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._by_name: dict[tuple[str, str], dict[str, dict[str, Manifest]]] = {}
        self._read: dict[tuple[int, object], Any] = {}

    def add(self, manifest: Manifest) -> None:
        by_file = self._by_name.setdefault((manifest.kind, manifest.name), {})
        by_file.setdefault(manifest.file, {})[manifest.namespace] = manifest

    def find(self, kind: str, name: object, near: Manifest) -> Manifest | None:
        """The one in the same file, else the only one. Files may be meant for different clusters."""
        by_file = self._by_name.get((kind, str(name)), {})
        only = next(iter(by_file.values())) if len(by_file) == 1 else {}
        by_namespace = by_file.get(near.file, only)
        if not near.namespace and len(by_namespace) == 1:
            return next(iter(by_namespace.values()))
        return by_namespace.get(near.namespace) or by_namespace.get("")

    def every(self, kind: str) -> list[Manifest]:
        named = (by_file for (each, _), by_file in self._by_name.items() if each == kind)
        return [one for by_file in named for found in by_file.values() for one in found.values()]

    def read(self, manifest: Manifest | None, reader: Callable[[Manifest, "Inputs"], T]) -> T | None:
        """Once, however many refer to it. None if it cannot be read, which is reported in its own turn."""
        if manifest is None:
            return None
        key = (id(manifest), reader)
        if key not in self._read:
            self._read[key] = None
            with suppress(InvalidFieldError):
                self._read[key] = reader(manifest, self)
        found: T | None = self._read[key]
        return found
