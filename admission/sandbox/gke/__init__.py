"""A simulated GKE: flex-start capacity, its quotas, nodes that end, and a kubelet. See docs/reference/simulator.md."""

from admission.sandbox.gke.compute import Sickness
from admission.sandbox.gke.deviations import Deviation
from admission.sandbox.gke.loop import SimulatorCrashedError
from admission.sandbox.gke.pools import DEFAULT_POOLS, NodePool
from admission.sandbox.gke.record import Record
from admission.sandbox.gke.settings import GkeSettings
from admission.sandbox.gke.simulator import GkeSimulator
from admission.sandbox.gke.wire import RUN_SECONDS

__all__ = [
    "DEFAULT_POOLS",
    "RUN_SECONDS",
    "Deviation",
    "GkeSettings",
    "GkeSimulator",
    "NodePool",
    "Record",
    "Sickness",
    "SimulatorCrashedError",
]
