"""A simulated Compute Engine API for TPU instance groups, on loopback.

A test holds its answers to Google's discovery document, but it has never been compared with real Compute Engine.
It assumes that part of a slice is refused with a 400, that an empty group has no topology state, and that a slice
resized to 0 and straight back is first deleted in full. No group replaces a lost VM.
"""

from admission.sandbox.compute.groups import GroupStatus
from admission.sandbox.compute.settings import ComputeSettings
from admission.sandbox.compute.simulator import ComputeSimulator, Resize

__all__ = ["ComputeSettings", "ComputeSimulator", "GroupStatus", "Resize"]
