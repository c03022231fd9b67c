"""A narrow view of GKE's ComputeClass: its priorities."""

from functools import cached_property

from admission.api import names
from admission.api.base import View
from admission.api.names import MAX_RUN_SECONDS


class NodeRecycling(View):
    lead_time_seconds: int | None = None


class FlexStart(View):
    enabled: bool = False
    node_recycling: NodeRecycling | None = None


class Reservations(View):
    affinity: str = "None"


class Accelerators(View):
    """Of one node."""

    type: str | None = None
    count: int | None = None
    topology: str | None = None
    gpu_sharing: object = None


class Priority(View):
    flex_start: FlexStart = FlexStart()
    spot: bool = False
    reservations: Reservations = Reservations()
    max_run_duration_seconds: int = MAX_RUN_SECONDS
    tpu: Accelerators = Accelerators()
    gpu: Accelerators = Accelerators()

    @property
    def node_labels(self) -> dict[str, str]:
        labels = {
            names.TPU_LABEL: self.tpu.type,
            names.TPU_TOPOLOGY_LABEL: self.tpu.topology,
            # A shared GPU is offered several times over, so its type says nothing of what fits.
            names.GPU_LABEL: None if self.gpu.gpu_sharing else self.gpu.type,
        }
        return {key: value for key, value in labels.items() if value}


class ComputeClassSpec(View):
    priorities: list[Priority] = []

    @cached_property
    def offers_flex_start(self) -> bool:
        return any(p.flex_start.enabled for p in self.priorities)

    @cached_property
    def offers_other_nodes(self) -> bool:
        return not all(p.flex_start.enabled for p in self.priorities)

    @cached_property
    def recycles(self) -> bool:
        return any(p.flex_start.enabled and p.flex_start.node_recycling for p in self.priorities)

    @cached_property
    def node_labels(self) -> dict[str, str]:
        """The accelerator labels that its nodes have, whichever priority makes them."""
        each = [set(priority.node_labels.items()) for priority in self.priorities]
        return dict(sorted(set.intersection(*each))) if each else {}
