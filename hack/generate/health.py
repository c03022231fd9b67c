"""docs/reference/health.md, written from the tables of causes and signals."""

from collections.abc import Iterable

from admission.api.causes import CAUSES, Cause, Remedy
from admission.api.signals import SHIPPED, Signal, SignalAction
from hack.generate.markdown import meanings, page, table

_REMEDIES = {
    Remedy.REPORT: "It is only reported.",
    Remedy.REPLACE_NODE: "The node is replaced.",
    Remedy.REPLACE_ALL: "All nodes are replaced.",
}


def health_reference() -> str:
    causes = (
        (f"`{cause}`", meaning, _REMEDIES[CAUSES[cause].remedy], "Yes" if CAUSES[cause].notice else "No")
        for cause, meaning in meanings(Cause).items()
    )
    signals = ((f"`{each.name}`", _shown(each), each.action or SignalAction.REPLACE) for each in SHIPPED)
    return page(
        "Node health",
        "## Causes",
        "These appear in a claim's `nodeIssues`, in `explain` and in the metrics. The remedies are for a job that "
        "[renews](../jobs/long-jobs.md).",
        table(("Cause", "Meaning", "Remedy", "With notice"), causes),
        "## Signals",
        "These follow the agents' published sources, and have not been seen on a real cluster. Only Nodes are read, "
        "and not Events or ResourceSlices. [A policy](../admin/quota.md#the-policy) can change or add entries.",
        table(("Signal", "On the Node", "Action"), signals),
        "A signal that shows on over a fifth of all jobs' nodes, and on at least three, more likely means a broken "
        "agent. No node is replaced for it until it shows on fewer. The same goes for missing accelerators.",
    )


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
