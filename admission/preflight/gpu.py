"""Rules for fitting a pod to a GPU node."""

import difflib
import math
from collections.abc import Iterator

from admission.accelerators.gpus import GPUS_PER_NODE, gpus_per_node, most_gpus_per_node
from admission.api import names
from admission.api.text import counted, quoted
from admission.demand.templates import GPU_RESOURCE
from admission.preflight import labels
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.subject import PodSet

UNKNOWN = Rule(
    "gpu-unknown",
    Severity.WARNING,
    "The catalogue has no such `gke-accelerator` label: it is misspelt, or newer than this release.",
)
COUNT = Rule(
    "gpu-count",
    Severity.ERROR,
    "A pod asks for more GPUs than any node of the type has, or than the nodes that it selects by "
    "`gke-accelerator-count`. A warning where the type is not known. Shared and partitioned GPUs are not counted.",
)
RULES = (UNKNOWN, COUNT)


def check(pods: PodSet) -> Iterator[Finding]:
    yield from check_selector(pods)
    selects = pods.template.selects
    if any(map(selects, labels.GPU_SHARING)):
        return
    accelerator, selected = selects(names.GPU_LABEL), selects(labels.GPU_COUNT) or ""
    most, certain = most_gpus_per_node(accelerator), gpus_per_node(accelerator) is not None
    nodes = f"no {accelerator if certain else 'known'} node has more than {most}"
    if selected in map(str, range(1, most)):
        most, nodes, certain = int(selected), f"the nodes that it selects have {selected}", True
    wanted = math.ceil(pods.template.requests.get(GPU_RESOURCE, 0))
    if wanted > most:
        yield COUNT.finding(
            pods.request_path(GPU_RESOURCE),
            f"Each pod of {quoted(pods.name)} asks for {counted(wanted, 'GPU')}, but {nodes}.",
            f"Run {math.ceil(wanted / most)} pods of {most} in place of each. "
            f"{GPU_RESOURCE} counts the GPUs of one pod.",
            certain=certain,
        )


def check_selector(pods: PodSet) -> Iterator[Finding]:
    accelerator = pods.template.selects(names.GPU_LABEL)
    if accelerator and gpus_per_node(accelerator) is None:
        model = accelerator[:63].lower().removeprefix("nvidia-").removeprefix("tesla-")
        close = [known for known in GPUS_PER_NODE if f"-{model}-" in f"{known}-"]
        close = close or difflib.get_close_matches(accelerator[:63].lower(), GPUS_PER_NODE, n=1)
        yield UNKNOWN.finding(
            pods.selector_path(names.GPU_LABEL),
            f"The catalogue has no GPU with the label {quoted(accelerator)}.",
            (f"Did you mean {close[0]}? " if close else "") + "If it is new, turn this rule off.",
        )
