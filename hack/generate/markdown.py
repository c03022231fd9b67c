"""What the generated pages share."""

import ast
import inspect
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import pairwise
from typing import TypeVar

from hack.generate.documents import NOTICE

_Member = TypeVar("_Member", bound=Enum)


def page(title: str, *parts: str) -> str:
    return "\n\n".join([f"<!-- {NOTICE} -->\n# {title}", *parts]) + "\n"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def meanings(members: type[_Member]) -> dict[_Member, str]:
    """The docstring below each member, which Python does not keep."""
    (definition,) = ast.parse(inspect.getsource(members)).body
    found = dict.fromkeys(members, "")
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.Assign(targets=[ast.Name(id=name)]), ast.Expr(value=ast.Constant(value=str(text))):
                found[members[name]] = " ".join(text.split())
    return found
