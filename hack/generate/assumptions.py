"""docs/reference/assumptions.md."""

from collections.abc import Iterable

from admission.cli.verify.assumptions import CHECKS, UNTESTED, Assumption
from hack.generate.markdown import page, table


def assumption_reference() -> str:
    return page(
        "Assumptions about GKE",
        "These come from Google's documentation and source. None has been confirmed on a real cluster.",
        "## Tested by verify",
        "[`flexkeeper verify`](../admin/install.md#4-verify) reports each as `passed`, `failed` or `unsettled`, "
        "or as `untested` if the queue's policy rules it out.",
        _table(CHECKS),
        "## Not tested",
        _table(UNTESTED),
    )


def _table(assumptions: Iterable[Assumption]) -> str:
    rows = ((f"`{each.id}`", each.statement, each.needed_for) for each in assumptions)
    return table(("Id", "Assumption", "Needed for"), rows)
