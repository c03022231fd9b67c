"""Detect the conditions, labels and taints by which health agents call a node unhealthy."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from typing import NamedTuple

from admission.api.causes import Cause
from admission.api.core import Node
from admission.api.signals import Signal, SignalAction, merged
from admission.api.text import plain
from admission.health import widespread
from admission.health.issues import Facts, NodeIssue

_TOLERATION_SECONDS = 30
_LONGEST_DETAIL = 200


class _Match(NamedTuple):
    detail: str
    fatal: bool


def signalled(facts: Facts) -> Iterator[NodeIssue]:
    signals = [s for s in merged(facts.repair.unhealthy.signals) if s.action is not SignalAction.IGNORE]
    # One issue for each node and cause: that with the first deadline.
    issues: dict[tuple[str | None, Cause], NodeIssue] = {}
    nodes = _worth_a_look(facts.nodes, signals)
    for signal in signals if nodes else ():
        for issue in _issues_of(signal, nodes, facts):
            known = issues.setdefault((issue.node, issue.cause), issue)
            if issue.deadline < known.deadline:
                issues[issue.node, issue.cause] = issue
    for issue in issues.values():
        # A record of another signal that is still ignored must not put this one off for ever.
        recovering = issue.cause is Cause.SIGNAL and (issue.node, Cause.SIGNAL_IGNORED) not in issues
        yield widespread.after_recovery(facts, issue) if recovering else issue


def _worth_a_look(nodes: Sequence[Node], signals: list[Signal]) -> list[Node]:
    """Leave out healthy nodes quickly. They share the same few conditions and taints."""
    labels = {signal.label for signal in signals}
    shown: dict[object, bool] = {}
    found = []
    for node in nodes:
        key = node.conditions, node.taints
        if key not in shown:
            shown[key] = any(_match(signal, node) for signal in signals)
        if shown[key] or not node.labels.keys().isdisjoint(labels):
            found.append(node)
    return found


def _issues_of(signal: Signal, nodes: list[Node], facts: Facts) -> Iterator[NodeIssue]:
    matches = [(node, match) for node in nodes if (match := _match(signal, node))]
    distrusted = any(match.fatal for _, match in matches) and widespread.is_widespread(
        facts, partial(_is_fatal, signal)
    )
    seconds = _TOLERATION_SECONDS if signal.toleration_seconds is None else signal.toleration_seconds
    for node, match in matches:
        detail = plain(match.detail, _LONGEST_DETAIL)
        if not match.fatal:
            yield NodeIssue(
                node.name, Cause.SIGNAL_WARNING, facts.first_seen(node.name, Cause.SIGNAL_WARNING), detail
            )
        elif distrusted:
            yield widespread.ignored(facts, node, detail)
        else:
            deadline = facts.first_seen(node.name, Cause.SIGNAL) + timedelta(seconds=seconds)
            yield NodeIssue(node.name, Cause.SIGNAL, deadline, detail)


def _is_fatal(signal: Signal, node: Node) -> bool:
    match = _match(signal, node)
    return match is not None and match.fatal


def _match(signal: Signal, node: Node) -> _Match | None:
    fatal = signal.action is not SignalAction.WARN
    value = node.labels.get(signal.label) if signal.label else None
    if value is not None and (signal.values is None or value in signal.values):
        return _Match(f"the label {signal.label}={value}", fatal)
    if signal.taint in node.taints:
        return _Match(f"the taint {signal.taint}", fatal)
    if not (node.conditions and signal.conditions):
        return None
    match = _match_conditions(node.conditions, tuple(signal.conditions), tuple(signal.harmless_codes or ()))
    return match and _Match(match.detail, match.fatal and fatal)


@lru_cache(maxsize=1024)
def _match_conditions(
    conditions: tuple[tuple[str, str], ...], patterns: tuple[str, ...], harmless: tuple[int, ...]
) -> _Match | None:
    matches = []
    for kind, reason in conditions:
        if any(fnmatchcase(kind, pattern) for pattern in patterns):
            codes = {int(code) for code in re.findall(r"[0-9]+", reason)}
            detail = f"the condition {kind} ({reason})" if reason else f"the condition {kind}"
            matches.append(_Match(detail, not (codes and codes.issubset(harmless))))
    return max(matches, key=lambda match: match.fatal, default=None)
