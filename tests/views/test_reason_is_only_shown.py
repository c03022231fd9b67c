"""A claim's reason holds one fact of many, so only its view and the upgrade may branch on it."""

import ast
from pathlib import Path

import pytest

import admission

SOURCE = Path(admission.__file__).parent
MAY_COMPARE = ("views/", "api/upgrade.py")


def is_claims_reason(node):
    if not (isinstance(node, ast.Attribute) and node.attr == "reason"):
        return False
    return ast.unparse(node.value).rpartition(".")[2] in ("status", "recorded")


def comparisons(source):
    """The lines that test a claim's reason against anything but another object's reason."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            if any(map(is_claims_reason, sides)) and not all(
                getattr(s, "attr", "") == "reason" for s in sides
            ):
                yield node.lineno
        elif isinstance(node, ast.Match) and is_claims_reason(node.subject):
            yield node.lineno


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("claim.status.reason == Reason.NODE_LOST", True),
        ("Reason.NODE_LOST != draft.recorded.reason", True),
        ("status.reason in _USUAL", True),
        ("match status.reason:\n case Reason.GROWING: pass", True),
        ("status.handover.reason == Reason.MAINTENANCE", False),
        ("old.status.reason != new.status.reason", False),
    ],
)
def test_what_counts_as_a_comparison(source, found):
    assert bool(list(comparisons(source))) is found


def test_no_rule_or_reader_branches_on_the_reason():
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    found = [
        f"{name}:{line}"
        for name, path in sorted(files.items())
        if not name.startswith(MAY_COMPARE)
        for line in comparisons(path.read_text())
    ]

    assert found == [], "read a condition, or views.claim.view_of"
