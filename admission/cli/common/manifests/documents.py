"""YAML and JSON text as values that remember their lines.

Values are built from the parser's events, because PyYAML's own composer has no limits on nesting or aliases,
and refuses an anchor that is defined twice, which kubectl accepts.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

import yaml

from admission.api.settings import FieldPath
from admission.api.text import quoted
from admission.cli.common.manifests.files import UnreadableError

MAX_DEPTH = 100
MAX_ALIAS_BYTES = 4 * 2**20
MAX_VALUES = 500_000
_BYTES_PER_VALUE = 8
_TOO_DEEP = f"Values are nested deeper than the limit of {MAX_DEPTH} levels. Check for unclosed brackets."

PLACEHOLDER = re.compile(r"\$\{[^{}\n]{1,80}\}|\$[A-Z][A-Z0-9_]+|\{\{[^{}\n]{0,80}\}\}|\{%|^<[\w -]{2,40}>$")
FILL_IN = "Fill it in first, such as with envsubst or helm template."

# A template's directive, or a placeholder that stands for whole lines. The parser may stumble only after it.
_DIRECTIVE = re.compile(r"""^[^#"']*?(\{\{.{0,60}|\{%.{0,60})|^ *(?:- +)?(\$\{?[A-Za-z_]\w*\}?) *$""")
_HELM = re.compile(r"(\{\{(?:-|/\*).{0,60})")

# By words of the parser's, which speaks of tokens and scalars.
_CAUSES = {
    "escape": "A backslash in double quotes begins an escape. Double it, or use single quotes.",
    "quoted scalar": "The quote that opens on line {began} is never closed.",
    "flow": "The bracket that opens on line {began} is never closed, or a comma is missing or stray.",
    "simple key": "Line {began} has no colon and space after its key.",
    "mapping values": "A colon is out of place. Check the indentation here and above, or quote the value.",
    "cannot start any token": "A value begins with a character that YAML reserves. Put it in quotes.",
    "block": "This line does not fit what begins on line {began}. Check its indentation and its quotes.",
    "document start": "Another document begins here. Check the indentation, or put a line of --- before it.",
}

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_SCALARS = yaml.SafeLoader("")
_TYPED = tuple(f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float"))
_JSON_OPENING = re.compile(r"\s*[{\[]")
_JSON_SURROGATES = re.compile(r"\\\\|(?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})+")


class Mapping(dict[str, Any]):
    """A dict that knows the line of each key."""

    __slots__ = ("line", "lines", "repeated")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str | int, int] = {}
        self.repeated: list[str] = []


class Sequence(list[Any]):
    """A list that knows the line of each item."""

    __slots__ = ("line", "lines")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str | int, int] = {}


def line_of(root: Mapping, path: FieldPath) -> int:
    """The line of a field, or of the nearest one around it if it is absent."""
    line = root.line
    value: Any = root
    for step in path:
        if not isinstance(value, Mapping | Sequence) or step not in value.lines:
            break
        line, value = value.lines[step], value[step]  # type: ignore[index]
    return line


def parse(text: str) -> list[tuple[int, object]]:
    """Each document that is not empty, with its first line."""
    if spaces := re.search(r"^(?:[\w./-]+:)?[\u00a0\u2000-\u200a\u3000]", text, re.MULTILINE):
        raise UnreadableError(
            "This line has special spaces, as text copied from a web page can be. Use ordinary ones.",
            text.count("\n", 0, spaces.start()) + 1,
        )
    builder = _Builder()
    try:
        chunks = _json_values(text) or [(1, text)]
        if len(text) > MAX_VALUES:
            _check_size(event for _, chunk in chunks for event in yaml.parse(chunk, Loader=_LOADER))
        for first_line, chunk in chunks:
            builder.first_line = first_line
            builder.read(yaml.parse(chunk, Loader=_LOADER))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = builder.first_line + (mark.line if mark else 0)
        if "nesting depth" in (
            error.problem or ""
        ):  # libyaml reads ahead, and can reach its own limit first.
            raise UnreadableError(_TOO_DEEP, line) from error
        began = builder.first_line + error.context_mark.line if error.context_mark else line
        said = f"{error.problem} {error.context}"
        cause = next((cause for words, cause in _CAUSES.items() if words in said), "Check its punctuation.")
        raise _explained(text, line, f"Broken YAML or JSON. {cause.format(began=began)}") from error
    except yaml.reader.ReaderError as error:
        control = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise UnreadableError(
            "There is a control character here, which YAML forbids. Remove it.", line
        ) from error
    except _NotAKeyError as error:
        raise _explained(text, error.line, "A key must be plain text, not a list or a mapping.") from error
    return builder.documents


def _check_size(events: Iterator[yaml.Event]) -> None:
    """Counting takes a fraction of the time that building does, and no memory. Other faults are left for that."""
    values = depth = 0
    with suppress(yaml.YAMLError):
        for event in events:
            values += isinstance(event, yaml.NodeEvent)
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH + 1:
                return
            if values > MAX_VALUES:
                raise UnreadableError(
                    f"It has more than the limit of {MAX_VALUES:,} keys and values. Split it."
                )


def _explained(text: str, line: int, message: str) -> UnreadableError:
    """The parser's words are about tokens. Name the usual causes instead, where one is on that line."""
    lines = text.split("\n")
    line = min(line, len(lines))
    source = lines[line - 1][:4096]
    nearby = "\n".join(lines[max(0, line - 2) : line])  # The parser may only notice a line later.
    if re.match(r" *\t", source):
        message = "This line is indented with a tab, which YAML forbids. Use spaces."
    elif fence := re.search(r"^```", text, re.MULTILINE):
        line = text.count("\n", 0, fence.start()) + 1
        message = "This is a Markdown code fence, not YAML. Remove the ``` lines."
    elif ":\u00a0" in nearby:
        message = "A colon here or just above is followed by a no-break space. Use an ordinary one."
    elif re.search(r"^ *(//|/\*)", nearby, re.MULTILINE):
        message = "Neither YAML nor JSON has // or /* comments. Remove the one here or just above."
    elif found := _placeholder_at(lines, line):
        line, placeholder = found
        message = f"{quoted(placeholder)} looks like an unfilled placeholder, and breaks the YAML. {FILL_IN}"
    return UnreadableError(message, line)


def _placeholder_at(lines: list[str], line: int) -> tuple[int, str] | None:
    """On this line, on the last one before it that is neither empty nor a comment, or of Helm's further up."""
    earlier = (at for at in range(line - 1, 0, -1) if lines[at - 1].lstrip()[:1] not in ("", "#"))
    for at in (*islice(earlier, 1), line):
        if found := _DIRECTIVE.match(lines[at - 1][:4096]):
            return at, found[1] or found[2]
    if found := PLACEHOLDER.search(lines[line - 1][:4096]):
        return line, found[0]
    of_helm = ((at, _HELM.match(source[:4096])) for at, source in enumerate(lines[:line], 1))
    return next(((at, found[1]) for at, found in of_helm if found), None)


def _json_values(text: str) -> list[tuple[int, str]]:
    """A stream of JSON values, each respelt as YAML on the same lines. Empty if the text is not one."""
    decoder, values, position, line = json.JSONDecoder(), [], 0, 1
    while opening := _JSON_OPENING.match(text, position):
        try:
            _, end = decoder.raw_decode(text, opening.end() - 1)
        except (ValueError, RecursionError):
            return []
        chunk = text[position:end].replace("\t", " ")
        values.append((line, _JSON_SURROGATES.sub(_joined_surrogates, chunk)))
        position, line = end, line + chunk.count("\n")
    return [] if text[position:].strip() else values


def _joined_surrogates(escape: re.Match[str]) -> str:
    if escape[0] == "\\\\":
        return escape[0]
    return bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be", "replace")


class _NotAKeyError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


@dataclass(slots=True)
class _Value:
    value: Any
    size: int = _BYTES_PER_VALUE
    depth: int = 0


class _Builder:
    def __init__(self) -> None:
        self.documents: list[tuple[int, object]] = []
        self.first_line = 1
        self._anchors: dict[str, _Value] = {}
        self._alias_bytes = 0

    def read(self, events: Iterator[yaml.Event]) -> None:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                document = self._value(event, events, 0).value
                if document is not None:
                    self.documents.append((self._line(event), document))

    def _line(self, event: yaml.Event) -> int:
        return self.first_line + (event.start_mark.line if event.start_mark else 0)

    def _value(self, event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> _Value:
        line = self._line(event)
        if isinstance(event, yaml.AliasEvent):
            built = self._alias(event.anchor or "", line)
            _check_depth(depth + built.depth, line)
            return built
        _check_depth(depth, line)
        if isinstance(event, yaml.ScalarEvent):
            built = _Value(_scalar(event), _BYTES_PER_VALUE + len(event.value))
        else:
            built = _Value(Mapping(line) if isinstance(event, yaml.MappingStartEvent) else Sequence(line))
            children = []
            while not isinstance(start := next(events), yaml.CollectionEndEvent):
                child = self._value(start, events, depth + 1)
                built.size, built.depth = built.size + child.size, max(built.depth, child.depth + 1)
                children.append((self._line(start), child.value))
            _fill(built.value, children)
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            self._anchors[event.anchor] = built
        return built

    def _alias(self, anchor: str, line: int) -> _Value:
        if anchor not in self._anchors:
            raise UnreadableError(
                f"The alias {quoted('*' + anchor)} has no complete anchor before it. Define one, or quote the text.",
                line,
            )
        self._alias_bytes += self._anchors[anchor].size
        if self._alias_bytes > MAX_ALIAS_BYTES:
            limit = f"{MAX_ALIAS_BYTES // 2**20} MiB"
            raise UnreadableError(f"Aliases expand to more than the limit of {limit}. Use fewer.", line)
        return self._anchors[anchor]


def _check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise UnreadableError(_TOO_DEEP, line)


def _fill(target: Mapping | Sequence, children: list[tuple[int, Any]]) -> None:
    if isinstance(target, Sequence):
        target.extend(value for _, value in children)
        target.lines.update((index, line) for index, (line, _) in enumerate(children))
        return
    merged = []
    for (line, key), (_, value) in zip(children[::2], children[1::2], strict=True):
        if isinstance(key, Mapping | Sequence):
            raise _NotAKeyError(line)
        if key == "<<":
            merged += value if isinstance(value, Sequence) else [value]
            if not all(
                isinstance(source, Mapping) for source in (value if isinstance(value, list) else [value])
            ):
                raise UnreadableError("`<<` merges only mappings. Give it an alias of one.", line)
            continue
        key = spelt(key)
        if key in target:
            target.repeated.append(key)
        target[key], target.lines[key] = value, line
    for source in merged:
        for key in [key for key in source if key not in target]:
            target[key], target.lines[key] = source[key], source.lines[key]


def spelt(scalar: object) -> str:
    """A scalar as it would be written."""
    return scalar if isinstance(scalar, str) else json.dumps(scalar)


def _scalar(event: yaml.ScalarEvent) -> object:
    """As kubectl reads it: dates and times of day stay text, and 4.0 is a whole number."""
    text = event.value
    if len(text) > 64 or ":" in text:
        return text
    return _typed(text, event.tag, event.implicit)


@lru_cache(maxsize=1024)
def _typed(text: str, given_tag: str | None, implicit: tuple[bool, bool]) -> object:
    tag = given_tag or _SCALARS.resolve(yaml.ScalarNode, text, implicit)  # type: ignore[no-untyped-call]
    if tag not in _TYPED:
        return text
    try:
        value = _SCALARS.yaml_constructors[tag](_SCALARS, yaml.ScalarNode(tag, text))
    except (ValueError, LookupError):
        return text
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return float(value) if isinstance(value, int) and abs(value) >= 2**63 else value
