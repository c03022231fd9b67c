"""Which TPU slices a podSet asks for."""

from dataclasses import dataclass

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.generation import Shape
from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.settings import FieldPath
from admission.preflight.subject import PodSet


@dataclass(frozen=True)
class SliceUse:
    pods: PodSet
    accelerator: str | None
    topology: Topology
    topology_path: FieldPath
    chips: int
    """Of one pod."""
    hosts: int
    """Of one slice."""
    shapes: list[Shape]
    """What the catalogue has under these selectors."""

    @property
    def catalogued(self) -> bool:
        """Whether the catalogue has a machine that each pod fills, which makes `hosts` certain."""
        return any(shape.machine.chips == self.chips for shape in self.shapes)

    @property
    def kind(self) -> tuple[str | None, Topology]:
        return self.accelerator, self.topology


def slice_use(pods: PodSet, catalogue: Catalogue) -> SliceUse | None:
    """None unless the pods ask for TPUs in a topology that can be read."""
    template = pods.template
    chips = int(template.requests.get(names.TPU_RESOURCE, 0))
    if chips < 1:
        return None
    # Under dynamic slicing the selector names the building block, and an annotation the slice.
    if text := template.annotations.get(names.SLICE_TOPOLOGY_ANNOTATION):
        path = (*pods.path, "metadata", "annotations", names.SLICE_TOPOLOGY_ANNOTATION)
    else:
        text, path = template.selects(names.TPU_TOPOLOGY_LABEL), pods.selector_path(names.TPU_TOPOLOGY_LABEL)
    topology = Topology.parse(text)
    if topology is None:
        return None
    accelerator = template.selects(names.TPU_LABEL)
    hosts = catalogue.hosts_per_slice(accelerator, text, chips)
    return SliceUse(pods, accelerator, topology, path, chips, hosts, catalogue.shapes(accelerator, topology))
