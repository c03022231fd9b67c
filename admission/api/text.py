"""Putting values into messages. Other people's text is bounded and never acts as a control code."""

from collections.abc import Sequence
from datetime import UTC, datetime


def plain(text: str, limit: int = 4096) -> str:
    """One printable line."""
    line = text[:limit]
    if not line.isprintable():
        line = "".join(char if char.isprintable() else " " for char in line)
    return line + "..." if len(text) > limit else line


def quoted(text: str) -> str:
    return repr(text[:64]) + ("..." if len(text) > 64 else "")


def sentence(text: str) -> str:
    text = plain(text).strip()
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], limit: int = 5) -> str:
    more = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + more


def moment(when: datetime) -> str:
    return when.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def span(seconds: float) -> str:
    """A duration as kubectl would show it, without losing any of it: 90m is 1h30m."""
    left, parts = int(seconds), []
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)):
        amount, left = divmod(left, size)
        if amount:
            parts.append(f"{amount}{unit}")
    return "".join(parts) or "0s"
