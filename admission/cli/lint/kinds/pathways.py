"""PathwaysJob, which names machines and slices, and leaves the pod templates to its controller."""

from collections.abc import Iterator

from admission.api import names
from admission.cli.common.manifests.documents import spelt
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import count_at, items_at, template_from
from admission.cli.lint.inputs import Inputs
from admission.preflight import PodSet

_USUAL_CHIPS = 4


def workers(manifest: Manifest, inputs: Inputs) -> Iterator[PodSet]:
    for path in items_at(manifest, ("spec", "workers")):
        machine_type, topology = (spelt(manifest.get(*path, field)) for field in ("type", "topology"))
        machine = inputs.catalogue.machine(machine_type)
        accelerator = (machine and machine.accelerator) or machine_type
        chips = machine.chips if machine else _USUAL_CHIPS
        spec = {
            "nodeSelector": {names.TPU_LABEL: accelerator, names.TPU_TOPOLOGY_LABEL: topology},
            "containers": [{"resources": {"limits": {names.TPU_RESOURCE: chips}}}],
        }
        slices = count_at(manifest, (*path, "numSlices"), 1)
        yield PodSet(
            "worker",
            slices * inputs.catalogue.hosts_per_slice(accelerator, topology, chips),
            slices,
            template_from({"spec": spec}, path, "worker"),
            template_path=path,
            written_at={
                names.TPU_LABEL: (*path, "type"),
                names.TPU_RESOURCE: (*path, "type"),
                names.TPU_TOPOLOGY_LABEL: (*path, "topology"),
            },
        )
