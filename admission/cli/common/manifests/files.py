"""Finding manifest files, and decoding them however they were saved."""

import json
import math
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

MAX_BYTES = 8 * 2**20
STDIN = Path("-")
_SUFFIXES = (".yaml", ".yml", ".json")


class UnreadableError(Exception):
    """Input that cannot be checked. The message names the cause and the remedy."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class EmptyError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("It is empty. Check the command that wrote it.")


def files_under(path: Path) -> list[Path]:
    """The path itself, or a folder's manifests at any depth, leaving out what is hidden."""
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on some errors)
        return [path]
    if found := list(_walk(path)):
        return found
    raise UnreadableError("The folder has no .yaml, .yml or .json file. Name the files themselves.")


def _walk(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UnreadableError(f"Cannot list {error.filename}: {error.strerror}.")

    for folder, folders, files in os.walk(top, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            path = Path(folder, name)
            if name.lower().endswith(_SUFFIXES) and not name.startswith(".") and not path.is_fifo():
                yield path


def read_text(path: Path) -> str:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read it: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"It is larger than the limit of {MAX_BYTES // 2**20} MiB. Split it.")
    return _decode(data)


def _decode(data: bytes) -> str:
    # The likeliest of more candidates is often wrong for a short file, so the first of these that fits wins.
    candidates = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    fitting = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    match = min(fitting, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise UnreadableError("It is not text in Unicode or Windows-1252. Save it as UTF-8 text.")
    if (zero := (text := str(match)).find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise UnreadableError(
            "There is a zero byte here, so it is not plain text. Save it as UTF-8 text.", line
        )
    # Files joined with `cat` keep their BOMs.
    return re.sub(r"\r\n?", "\n", text).replace("\n\ufeff", "\n")
