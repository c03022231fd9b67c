"""Rules for caps and prices whose names match nothing, shared by `lint` and `doctor`."""

import difflib
import re
from collections.abc import Collection, Iterable, Iterator

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.gpus import GPUS_PER_NODE, gpus_per_node
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.settings import FieldPath
from admission.api.text import quoted
from admission.demand.templates import ACCELERATOR_PREFIXES
from admission.preflight.findings import Finding, Rule, Severity, field_name

ACCELERATOR = Rule(
    "unmatched-accelerator",
    Severity.WARNING,
    "A cap, a price or `gpusPerNode` names no accelerator type that the catalogue has, so it applies to nothing.",
)
NAMESPACE = Rule(
    "unmatched-namespace",
    Severity.WARNING,
    "A cap has a name that no namespace can have or, if Namespaces are among the inputs, that none of them has.",
)
RULES = (ACCELERATOR, NAMESPACE)

# What a request counts under if it has no accelerator, or is for an instance group.
_OTHER_TYPES = ("cpu", "tpu-vm")


def check_policy(policy: PolicySpec, catalogue: Catalogue, in_use: Collection[str] = ()) -> Iterator[Finding]:
    prices = policy.prices.per_accelerator_hour if policy.prices else {}
    yield from _types(("spec", "prices", "perAcceleratorHour"), prices, catalogue, in_use)
    yield from _types(
        ("spec", "nodeByNode", "gpusPerNode"), policy.node_by_node.gpus_per_node, catalogue, in_use
    )


def check_quota(
    quota: QuotaSpec, catalogue: Catalogue, namespaces: Collection[str] | None, in_use: Collection[str] = ()
) -> Iterator[Finding]:
    """`namespaces` is None if they are not known."""
    for field, cap in (
        ("perAccelerator", quota.per_accelerator),
        ("extraAccelerators", quota.extra_accelerators),
    ):
        yield from _types(("spec", field, "overrides"), cap.overrides, catalogue, in_use)
    path = ("spec", "perNamespace", "overrides")
    for name in quota.per_namespace.overrides:
        tidy = re.sub("[^a-z0-9]+", "-", name[:63].lower()).strip("-")
        if namespaces is None:
            unmatched, close = not re.fullmatch("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", name), [tidy]
        else:
            unmatched, close = name not in namespaces, difflib.get_close_matches(tidy, namespaces, n=1)
        if unmatched:
            yield NAMESPACE.finding(
                (*path, name),
                f"{field_name(path)} has {quoted(name)}, but there is no such namespace, so it caps nothing.",
                f"{_guess(close)}Each entry is one namespace's exact name.",
            )


def _types(
    path: FieldPath, given: Iterable[str], catalogue: Catalogue, in_use: Collection[str]
) -> Iterator[Finding]:
    for name in given:
        known = name in (*_OTHER_TYPES, *in_use) or gpus_per_node(name) or catalogue.with_label(name)
        if not (known or name.startswith(ACCELERATOR_PREFIXES)):
            yield ACCELERATOR.finding(
                (*path, name),
                f"{field_name(path)} has {quoted(name)}, which is no known accelerator type, so it matches no job.",
                f"{_guess(_likely(name[:63].lower(), catalogue))}A type is the value of the nodes' "
                "gke-accelerator or gke-tpu-accelerator label.",
            )


def _likely(name: str, catalogue: Catalogue) -> list[str]:
    """People write a model or a generation for its label."""
    generation = catalogue.named(name.removeprefix("tpu-"))
    labels = (
        [machine.accelerator for machine in generation.machines if machine.accelerator] if generation else []
    )
    model = name.removeprefix("nvidia-").removeprefix("tesla-")
    return (
        list(dict.fromkeys(labels))
        or [known for known in GPUS_PER_NODE if f"-{model}-" in f"{known}-"]
        or difflib.get_close_matches(name, [*GPUS_PER_NODE, *catalogue.labels], n=1)
    )


def _guess(names: Collection[str]) -> str:
    return f"Did you mean {' or '.join(names)}? " if any(names) else ""
