"""A simulated Compute Engine API for TPU instance groups, on loopback. See docs/reference/simulator.md."""

from admission.sandbox.compute.groups import GroupStatus
from admission.sandbox.compute.settings import ComputeSettings
from admission.sandbox.compute.simulator import ComputeSimulator, Resize

__all__ = ["ComputeSettings", "ComputeSimulator", "GroupStatus", "Resize"]
