"""Everything about the simulated GKE that can be set. A change takes effect on the next tick."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from admission.sandbox.gke.deviations import Deviation
from admission.sandbox.gke.pools import DEFAULT_POOLS, NodePool


@dataclass(slots=True, kw_only=True)
class GkeSettings:
    speed: float = 60.0

    # Read at start and on reset.
    pools: tuple[NodePool, ...] = DEFAULT_POOLS
    # Read at start. Needs an API server that has MutatingAdmissionPolicies, or can reach this host's loopback.
    pod_webhook: bool = True
    # Needed where a node lifecycle controller runs, which takes silent nodes for dead.
    node_heartbeats: bool = False

    # The ACTIVE_RESIZE_REQUESTS quota, and how much of it other clusters hold.
    quota_limit: int = 100
    unseen_slots: int = 0
    stocked_out: bool = False
    # A stock-out fails a request as InvalidReservation, instead of keeping it queued.
    stock_outs_fail: bool = False
    max_cluster_nodes: int = 15_000

    # Behaviour that GKE keeps behind flags.
    multiple_pod_sets: bool = True
    obtainability: bool = True
    round_up_slices: bool = False
    unplaceable_blocks_shard: bool = True
    recycling_replacements: bool = True

    # By namespace, for the nodes of requests that are provisioned from now on.
    deviations: Mapping[str, frozenset[Deviation]] = field(default_factory=dict)

    # Simulated seconds: these are divided by speed.
    pass_seconds: float = 10
    time_to_capacity_seconds: float = 30
    placement_grace_seconds: float = 120
    missing_resize_request_seconds: float = 120
    missing_obtainability_seconds: float = 600
    # How long Compute keeps a request queued, unless it is for TPUs.
    max_queue_seconds: float = 1_209_600
    booking_seconds: float = 600
    cancel_delay_seconds: float = 10
    resize_request_retention_seconds: float = 3600
    request_retention_seconds: float = 604_800
    backoff_initial_seconds: float = 300
    backoff_max_seconds: float = 1800
    backoff_reset_seconds: float = 10_800
    unneeded_seconds: float = 600
    # How long the autoscaler leaves a node that is not ready, and how long maintenance stops a VM.
    unready_seconds: float = 1200
    maintenance_seconds: float = 10_800
    flex_wait_seconds: float = 900
    recycling_wait_seconds: float = 600
    recycling_retry_seconds: float = 60
    node_ready_seconds: float = 0
    node_label_seconds: float = 0
    node_annotation_seconds: float = 0
    # How long a new node is Ready without its accelerators. Read when the node is made.
    node_driver_seconds: float = 0
    # The kubelet's first delay before it restarts a failed container. Each further one doubles.
    restart_backoff_seconds: float = 10
    slice_forming_seconds: float = 15
    slice_label_seconds: float = 5
    slice_teardown_seconds: float = 15
    # The life of new flex-start and queued nodes, whatever was asked for.
    node_life_seconds: float | None = None

    # Real seconds, like the run time of a pod.
    pod_termination_seconds: float = 0.2
    # How long a pod runs on a sick node or with a bug, and how much longer the job's other pods last.
    crash_seconds: float = 5
    peer_crash_seconds: float = 3

    # Work done in one pass of the autoscaler.
    initialized_per_pass: int = 10
    queued_per_pass: int = 5
    unplaceable_per_pass: int = 1
    status_updates_per_pass: int = 10
    cancels_per_pass: int = 25
    deletions_per_pass: int = 20
    flex_vms_per_scale_up: int = 50
    recycling_candidates: int = 10

    def real(self, simulated_seconds: float) -> float:
        return simulated_seconds / self.speed
