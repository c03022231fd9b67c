"""The install guide's commands. Only this file knows its page and its headings."""

from e2e.support.manual import blocks

_PAGE = "admin/install.md"
_TRIAL, _POOLS, _QUEUE = (
    "1. Try it beside the built-in check",
    "2. Make node pools",
    "3. Make a queue and run a job",
)


def _between(first, end):
    found = blocks(_PAGE, first)
    return found[: len(found) - len(blocks(_PAGE, end))]


def first_hour():
    """Every block from the chart to the upgrade, but for the node pools, which the sandbox has already."""
    return _between(_TRIAL, _POOLS) + _between(_QUEUE, "Upgrade")


def install():
    return blocks(_PAGE, _TRIAL)[0].strip()


def values_with_a_check():
    return blocks(_PAGE, _QUEUE, "yaml")[0]


def upgrade():
    return blocks(_PAGE, "Upgrade")[0].strip()


def kustomize_and_take_over():
    return blocks(_PAGE, "With kustomize instead of Helm")[:2]


def uninstall_purge_and_tidy():
    return blocks(_PAGE, "Uninstall")[:3]


def shutdown():
    return blocks(_PAGE, "Without the controller")[0].strip()
