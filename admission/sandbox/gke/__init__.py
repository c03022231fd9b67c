"""A simulated GKE: flex-start capacity, its quotas, nodes that end, and a kubelet.

It is a client of the API server that follows GKE's documentation and the source of its autoscaler, and it has
never been compared with real GKE. `GkeSimulator` has the controls, `GkeSettings` the durations, and `Record` what
happened. Run one for each cluster: it owns every node named gke-sandbox-*, and removes them when it stops.

It does not simulate pool auto-creation, ComputeClass objects, the autoscaler's Events, TPU environment variables,
graceful eviction before maintenance, maintenance that the user starts, or consolidation of nodes that still run
pods. Disruption budgets block an eviction, but not the choice of a node to recycle.

Where Google publishes nothing, it assumes that:

- A pool backs off in each zone as upstream's does, for 5 minutes and doubling to 30.
- A request takes the first pool that fits, in its emptiest zone.
- The autoscaler removes a silent node after 20 minutes, unless it is held or the whole cluster is silent.
- Maintenance lasts three hours, so by default the autoscaler removes the node first.
- Requests with the same node selector and extended resources form a shard. A pass serves one shard, and a
  request that cannot be placed holds up those behind it.
- Compute refuses part of a slice, a run duration over seven days and a name with a dot as InvalidArgument.
- A partition is as healthy as its worst node, and a Slice on an unhealthy one fails while forming. Mixed blocks
  give SliceCreationFailed, although Google's guide says FAILED.
- A deleted request keeps its slot for one more pass.
- The pod webhook adds the queued toleration, and multi-host slices are not recycled.

The names of accelerator quotas are assumed too, and so is the wording of messages other than those for
acceptance, provisioning, placement, stock-outs and the slot quota.
"""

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
