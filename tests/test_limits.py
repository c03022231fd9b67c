"""The page of limits against the code."""

from pathlib import Path

import pytest

from admission.api import policy
from admission.cli.common.manifests import documents, files
from admission.demand import selection, slices, templates
from admission.preflight import flex_start

PAGE = Path(__file__).parents[1] / "docs/reference/limits.md"
LIMITS = {
    "Run duration": f"{policy.MIN_RUN_SECONDS} to {policy.MAX_RUN_SECONDS:,} seconds",
    "VMs in one request": f"{flex_start.MAX_VMS:,} |",
    "Parameters of a request": f"{policy.MAX_PARAMETERS}, each of up to {policy.MAX_PARAMETER_LENGTH} ",
    "Pod templates": f"{selection.MAX_POD_SETS} |",
    "TPU slices": f"{slices.MAX_SLICES:,} |",
    "Kinds of resource that one pod requests": f"{templates.MAX_RESOURCES} |",
    "A file that `lint`, `replay` or `--policy` reads": f"{files.MAX_BYTES // 2**20} MiB",
    "Keys and values in one YAML or JSON file": f"{documents.MAX_VALUES:,} |",
    "Levels of nesting": f"{documents.MAX_DEPTH} |",
    "What the aliases of one file expand to": f"{documents.MAX_ALIAS_BYTES // 2**20} MiB",
}


@pytest.mark.parametrize(("what", "limit"), LIMITS.items(), ids=LIMITS)
def test_the_page_states_the_limit_that_the_code_has(what, limit):
    assert f"| {what} | {limit}" in PAGE.read_text()
