"""What the reports share on the way to a terminal or a pipe.

Other people's text is made printable by `plain` and wrapped in `Text`, so it is never read as markup, an
emoji code or an escape sequence.
"""

import json
import os
import sys
from datetime import datetime
from typing import Any

from rich.console import Console, Group
from rich.text import Text

from admission.api.base import Model
from admission.api.text import plain, span
from admission.cli.columns import Columns
from admission.cli.options import Format
from admission.cli.yaml_text import as_yaml

_PIPE_WIDTH = 10_000


def open_console(*, stderr: bool = False, fits_columns: bool = False) -> Console:
    """`fits_columns` has even piped output keep to $COLUMNS, as `watch` needs."""
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not (console.is_terminal or (fits_columns and os.environ.get("COLUMNS", "").isdecimal())):
        console.width = _PIPE_WIDTH  # Nothing is cut or wrapped on its way to grep.
    return console


def show(console: Console, renderable: object) -> None:
    """Print, with no word or command broken or cut, and without the spaces that pad each line of a table."""
    with console.capture() as capture:
        console.print(_unbroken(renderable), crop=False)
    console.file.write("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))
    console.file.flush()


def _unbroken(renderable: Any) -> Any:
    if isinstance(renderable, Group):
        return Group(*map(_unbroken, renderable.renderables))
    return Columns().add_row(renderable) if isinstance(renderable, Text) else renderable


def show_data(report: Model, output: str, *, stream: bool = False) -> None:
    """Print a report as `json` or `yaml`. One of a `stream` is a line of JSON, or a YAML document."""
    if output == Format.YAML:
        sys.stdout.write("---\n" * stream + as_yaml(report.to_json()))
    else:
        # ASCII only: JSON itself lets C1 controls and direction overrides through.
        sys.stdout.write(json.dumps(report.to_json(), indent=None if stream else 2) + "\n")
    sys.stdout.flush()


def text(value: object, style: str = "") -> Text:
    return Text(plain(str(value)), style)


def roughly(seconds: float) -> str:
    """A duration in its two largest units."""
    seconds = max(0, int(seconds))
    return span(seconds - seconds % (3600 if seconds >= 86400 else 60 if seconds >= 3600 else 1))


def age(since: datetime | None, now: datetime) -> str:
    return roughly((now - since).total_seconds()) if since else ""
