"""The table of shipped signals in docs/tasks/sick-nodes.md, written from the data."""

import re
from collections.abc import Iterable

from admission.api.signals import SHIPPED, Signal, SignalAction

_HEAD = "| Signal | On the Node | Action |\n|---|---|---|\n"


def with_signals(page: str) -> str:
    table = _HEAD + "".join(
        f"| `{signal.name}` | {_shown(signal)} | {signal.action or SignalAction.REPLACE} |\n"
        for signal in SHIPPED
    )
    start = page.index(_HEAD)
    return page[:start] + re.sub(r"\A(\|.*\n)+", lambda _: table, page[start:])


def _shown(signal: Signal) -> str:
    parts = [
        signal.conditions and f"Condition {_any_of(signal.conditions)}.",
        signal.label and f"Label `{signal.label}`{f' is {_any_of(signal.values)}' if signal.values else ''}.",
        signal.taint and f"Taint `{signal.taint}`.",
        signal.harmless_codes and f"With no code but {_any_of(signal.harmless_codes)}, it only warns.",
    ]
    return " ".join(part for part in parts if isinstance(part, str))


def _any_of(items: Iterable[object]) -> str:
    *others, last = (f"`{item}`" for item in items)
    return f"{', '.join(others)} or {last}" if others else last
