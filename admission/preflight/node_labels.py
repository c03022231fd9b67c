"""The rules for jobs, applied to the node labels that a ResourceFlavor or a ComputeClass gives them."""

from collections.abc import Iterator, Mapping

from admission.accelerators.catalogue import Catalogue
from admission.api.settings import FieldPath
from admission.demand.templates import Template
from admission.preflight import flex_start, gpu, tpu
from admission.preflight.findings import Finding
from admission.preflight.subject import PodSet


def check(
    name: str,
    node_labels: Mapping[str, str],
    written_at: Mapping[str, FieldPath],
    catalogue: Catalogue,
    *,
    on_flex_start: bool,
) -> Iterator[Finding]:
    template = Template({"spec": {"containers": [], "nodeSelector": node_labels}}, {})
    pods = PodSet(name, None, None, template, written_at=written_at)
    yield from tpu.check_selectors(pods, catalogue)
    yield from gpu.check_selector(pods)
    if on_flex_start:
        yield from flex_start.check_selectors(pods, catalogue)
