"""Queued node pools, and the two sorts of machine that they have."""

from collections.abc import Mapping
from dataclasses import dataclass

from admission.api import names

ZONE = "us-central1-a"
_TOPOLOGIES = {2: "2x4", 4: "4x4", 8: "4x8", 16: "8x8"}


@dataclass(frozen=True)
class Pool:
    name: str = "flex"
    max_nodes: int | None = None
    slice_hosts: int = 0
    """The hosts of the one TPU slice that it is, which come and go together. With none, it has GPUs."""

    @property
    def accelerator(self) -> str:
        return "tpu-v6e-slice" if self.slice_hosts else "nvidia-h100-80gb"

    @property
    def selector(self) -> dict[str, str]:
        """What a pod selects to run on such nodes."""
        if not self.slice_hosts:
            return {names.GPU_LABEL: self.accelerator}
        return {names.TPU_LABEL: self.accelerator, names.TPU_TOPOLOGY_LABEL: _TOPOLOGIES[self.slice_hosts]}

    @property
    def resources(self) -> dict[str, str]:
        return {names.TPU_RESOURCE: "4"} if self.slice_hosts else {"nvidia.com/gpu": "8"}

    @property
    def labels(self) -> dict[str, str]:
        return self.selector | {names.POOL_LABEL: self.name, names.ZONE_LABEL: ZONE}

    def suits(self, selector: Mapping[str, str]) -> bool:
        return selector.items() <= self.labels.items()

    def has_room(self, taken: int, nodes: int) -> bool:
        size = self.slice_hosts or self.max_nodes
        return size is None or taken + nodes <= size
