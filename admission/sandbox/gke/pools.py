"""Node pools: what their machines hold, and the labels and taints that GKE gives them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from admission.sandbox.gke import wire
from admission.sandbox.gke.wire import Json

ZONES = tuple(f"{wire.REGION}-{letter}" for letter in "abc")

PoolStatus = Literal["RUNNING", "PROVISIONING", "RECONCILING", "STOPPING"]


@dataclass(frozen=True, slots=True)
class NodePool:
    name: str
    # A queued pool grows for ProvisioningRequests, a flex-start one for unschedulable pods,
    # and a fixed one (on demand or reserved) always has max_nodes.
    mode: Literal["queued", "flex-start", "fixed"] = "queued"
    max_nodes: int = 300
    zones: tuple[str, ...] = ZONES[:1]
    machine_type: str = "n2-standard-32"
    cpu: str = "32"
    memory: str = "128Gi"
    max_pods: int = 110
    accelerator: str | None = None
    accelerators_per_node: int = 1
    tpu_topology: str | None = None
    bulk: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    taints: tuple[Json, ...] = ()
    extra_resources: Mapping[str, str] = field(default_factory=dict)
    # Simulated seconds. The life of a flex-start node, and the most that a bulk pool can be asked for.
    run_seconds: int | None = None
    # Real seconds, since readers of the label compare it with a wall-clock annotation.
    recycle_lead_seconds: int | None = None
    status: PoolStatus = "RUNNING"

    def __post_init__(self) -> None:
        if not self.zones or self.max_nodes < 0:
            raise ValueError(f"pool {self.name} needs a zone and a maximum size of 0 or more")
        if self.slice_hosts and (self.max_nodes != self.slice_hosts or len(self.zones) > 1):
            raise ValueError(f"pool {self.name} is one slice: {self.slice_hosts} nodes in one zone")

    @classmethod
    def tpu_slice(
        cls,
        name: str,
        topology: str = "4x4",
        *,
        accelerator: str = "tpu-v6e-slice",
        machine_type: str = "ct6e-standard-4t",
        mode: Literal["queued", "flex-start", "fixed"] = "queued",
        labels: Mapping[str, str] | None = None,
    ) -> "NodePool":
        """A pool that is one slice of four-chip hosts."""
        return cls(
            name,
            mode,
            max_nodes=_chips(topology) // 4,
            machine_type=machine_type,
            cpu="180",
            memory="720Gi",
            accelerator=accelerator,
            accelerators_per_node=4,
            tpu_topology=topology,
            labels=labels or {},
        )

    @property
    def slice_hosts(self) -> int | None:
        """The hosts of a multi-host TPU slice, which come and go together. None for any other pool."""
        hosts = _chips(self.tpu_topology) // self.accelerators_per_node if self.tpu_topology else 0
        return hosts if hosts > 1 else None

    @property
    def left_out(self) -> bool:
        """Whether the autoscaler passes over the pool without recording why."""
        return self.slice_hosts is not None if self.status == "RECONCILING" else self.status != "RUNNING"

    @property
    def is_tpu(self) -> bool:
        # A cube for dynamic slicing has no topology until a Slice gives it one.
        return bool(self.tpu_topology) or self.labels.get(wire.TOPOLOGY_MODE) == wire.PROVISION_ONLY

    @property
    def accelerator_resource(self) -> str:
        return wire.TPU if self.is_tpu else wire.GPU

    def instance_group(self, zone: str) -> str:
        return f"{wire.NODE_PREFIX}{self.name}-{zone}-grp"

    def allocatable(self) -> dict[str, str]:
        resources = {
            "cpu": self.cpu,
            "memory": self.memory,
            "ephemeral-storage": "1Ti",
            "pods": str(self.max_pods),
        }
        if self.accelerator:
            resources[self.accelerator_resource] = str(self.accelerators_per_node)
        return {**resources, **self.extra_resources}

    def node_labels(self, zone: str) -> dict[str, str]:
        labels = {
            "kubernetes.io/os": "linux",
            "kubernetes.io/arch": "amd64",
            "node.kubernetes.io/instance-type": self.machine_type,
            "cloud.google.com/machine-family": self.machine_type.partition("-")[0],
            "topology.kubernetes.io/region": wire.REGION,
            wire.ZONE: zone,
            wire.NODE_POOL: self.name,
        }
        if self.accelerator:
            labels[wire.TPU_ACCELERATOR if self.is_tpu else wire.GPU_ACCELERATOR] = self.accelerator
        if self.tpu_topology:
            labels[wire.TPU_TOPOLOGY] = self.tpu_topology
        if self.mode != "fixed":
            labels |= {wire.FLEX_START: "true", wire.PROVISIONING: "flex-start"}
        if self.mode == "queued":
            labels[wire.QUEUED] = "true"
        if self.run_seconds:
            labels[wire.RUN_DURATION] = str(self.run_seconds)
        if self.recycle_lead_seconds:
            labels[wire.RECYCLE_LEAD_TIME] = str(self.recycle_lead_seconds)
        return {**labels, **self.labels}

    def node_taints(self) -> list[Json]:
        taints = list(self.taints)
        if self.accelerator:
            taints.append({"key": self.accelerator_resource, "value": "present", "effect": "NoSchedule"})
        if self.mode == "queued":
            taints.append({"key": wire.QUEUED, "value": "true", "effect": "NoSchedule"})
        return taints


def _chips(topology: str) -> int:
    return math.prod(int(side) for side in topology.split("x"))


DEFAULT_POOLS = (
    NodePool("default-pool", "fixed", max_nodes=3, machine_type="n2-standard-128", cpu="128", memory="512Gi"),
    NodePool("l4-queued", zones=ZONES, machine_type="g2-standard-32", accelerator="nvidia-l4"),
    NodePool(
        "h100-queued",
        machine_type="a3-highgpu-8g",
        cpu="208",
        memory="1872Gi",
        accelerator="nvidia-h100-80gb",
        accelerators_per_node=8,
    ),
    NodePool("h4d-queued", machine_type="h4d-standard-192", cpu="192", memory="720Gi"),
    *(NodePool.tpu_slice(f"v6e-{index}") for index in range(4)),
    NodePool("l4-flex", "flex-start", machine_type="g2-standard-32", accelerator="nvidia-l4"),
)
