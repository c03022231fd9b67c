"""Rules about how a manifest is written. Only `lint` needs them: the API server stands before the gate."""

from collections.abc import Iterator

from admission.api import names
from admission.api.settings import FieldPath
from admission.api.text import quoted
from admission.cli.common.manifests.documents import FILL_IN, PLACEHOLDER, Mapping, Sequence, line_of, spelt
from admission.cli.common.manifests.files import UnreadableError
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.common.manifests.schema import unknown_fields
from admission.preflight import Finding, Rule, Severity
from admission.preflight.findings import field_name

INVALID = Rule(
    "invalid-field",
    Severity.ERROR,
    "A pod template or a count is missing or malformed, so the object's other rules cannot run.",
)
NOT_A_STRING = Rule(
    "not-a-string",
    Severity.ERROR,
    "An annotation, label, selector or parameter is an unquoted number or boolean, which the API server refuses.",
)
UNFILLED = Rule(
    "placeholder",
    Severity.WARNING,
    "A name, label or image has an unfilled placeholder. In a field that rules read, one makes the object unreadable.",
)
REPEATED = Rule("repeated-key", Severity.WARNING, "A mapping has one key twice. Only the last is checked.")
UNKNOWN = Rule(
    "unknown-field",
    Severity.ERROR,
    "A CapacityPolicy or ResizeRequestQuota has a misspelt or misplaced field, which the API server refuses or drops.",
)
RULES = (INVALID, UNKNOWN, NOT_A_STRING, UNFILLED, REPEATED)

_STRING_MAPS = {
    ("metadata", "annotations"),
    ("metadata", "labels"),
    ("spec", "nodeSelector"),
    ("spec", "parameters"),
    ("spec", "nodeLabels"),
}
_READ_WITHIN = {"nodeSelector", "nodeAffinity", "resources", "resourcesPerNode", "priorities", "parameters"}
_COUNTS = {
    "replicas",
    "parallelism",
    "completions",
    "backoffLimit",
    "numOfHosts",
    "count",
    "size",
    "numNodes",
    "numSlices",
    "instances",
    "quantity",
}
_HARDWARE = {"topology", names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL, names.GPU_LABEL}
_SETTINGS = (
    names.PARAMETER_PREFIX,
    f"{names.GROUP}/",
    names.EXCLUSIVE_TOPOLOGY_ANNOTATION,
    names.SLICE_TOPOLOGY_ANNOTATION,
)
_NAMES = {"name", "generateName", "namespace", "image", "serviceAccountName", "claimName"}
# In these, a dollar sign is for the container's shell. The last two are the API server's own.
_NOT_OURS = {"command", "args", "env", "status", "managedFields"}


def check_and_mend(manifest: Manifest) -> list[Finding]:
    """Also quotes what should have been quoted, so that the other rules can go on."""
    unknown = [UNKNOWN.finding(each.path, each.message, each.fix) for each in unknown_fields(manifest)]
    return [*unknown, *_visit(manifest, manifest.body, ())]


def _visit(manifest: Manifest, holder: Mapping | Sequence, path: FieldPath) -> Iterator[Finding]:
    if isinstance(holder, Mapping):
        for key in holder.repeated:
            yield REPEATED.finding((*path, key), f"{quoted(key)} is given twice.", "Merge the two.")
        if path[-2:] in _STRING_MAPS:
            for key, value in holder.items():
                if isinstance(value, int | float):
                    holder[key] = spelt(value)
                    message = f"{quoted(key)} is {holder[key]}, which is not a string."
                    yield NOT_A_STRING.finding((*path, key), message, "Put it in quotes.")
    for step, value in holder.items() if isinstance(holder, Mapping) else enumerate(holder):
        if step in _NOT_OURS:
            continue
        if isinstance(value, Mapping | Sequence):
            yield from _visit(manifest, value, (*path, step))
        elif isinstance(value, str) and (found := PLACEHOLDER.search(value)):
            yield from _placeholder(manifest, (*path, step), found[0])


def _placeholder(manifest: Manifest, path: FieldPath, placeholder: str) -> Iterator[Finding]:
    said = f"{quoted(placeholder)} looks like an unfilled placeholder"
    # A ClusterQueue has quotas under `resources`, and no rule reads their amounts.
    within = _READ_WITHIN.intersection(path) and manifest.kind != "ClusterQueue"
    if path[-1] in _COUNTS | _HARDWARE or within or str(path[-1]).startswith(_SETTINGS):
        message = f"{said}, so {field_name(path)} cannot be checked. {FILL_IN}"
        raise UnreadableError(message, line_of(manifest.body, path))
    if path[-1] in _NAMES or "labels" in path:
        yield UNFILLED.finding(path, f"{said}.", FILL_IN)
