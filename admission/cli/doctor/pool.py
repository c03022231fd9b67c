"""What follows from a node pool's description: its source, its nodes' labels and its room. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.names import SourceName
from admission.api.tpu import TpuMachine
from admission.cli.doctor.project import Project
from admission.demand.templates import GPU_RESOURCE
from admission.gcp import project_wire as wire
from admission.gcp.errors import ComputeError
from admission.preflight.labels import PROVISIONING

MACHINE_LABEL = "node.kubernetes.io/instance-type"
KNOWN_LABELS = frozenset(
    {
        names.POOL_LABEL,
        names.FLEX_START_LABEL,
        names.QUEUED_LABEL,
        names.GPU_LABEL,
        names.TPU_LABEL,
        MACHINE_LABEL,
    }
)
"""Those that `Pool.labels` has if the nodes have them."""


@dataclass(frozen=True)
class Pool:
    given: wire.NodePool
    policy: wire.WorkloadPolicy
    tpu: TpuMachine | None

    @property
    def name(self) -> str:
        return self.given.name

    @property
    def source(self) -> SourceName | None:
        """None for a pool whose nodes need no admission check."""
        if self.given.queued_provisioning.enabled:
            return SourceName.QUEUED
        if self.given.config.flex_start:
            return SourceName.NODE_BY_NODE
        if self.tpu and self.policy.accelerator_topology_mode == "PROVISION_ONLY":
            return SourceName.DYNAMIC_SLICE
        return None

    @property
    def gpu(self) -> wire.Accelerator | None:
        return next(iter(self.given.config.accelerators), None)

    @property
    def resource(self) -> str | None:
        return names.TPU_RESOURCE if self.tpu else GPU_RESOURCE if self.gpu else None

    @property
    def may_be_unknown_tpu(self) -> bool:
        return not self.resource and self.given.config.machine_type.startswith(("ct", "tpu"))

    @property
    def topology(self) -> str:
        return (self.given.placement_policy.tpu_topology or self.policy.accelerator_topology) * bool(self.tpu)

    @property
    def slice_hosts(self) -> int | None:
        """The hosts of a multi-host TPU slice, which come and go together."""
        topology = Topology.parse(self.topology)
        hosts = topology.chips // self.tpu.chips if topology and self.tpu else 0
        return hosts if hosts > 1 else None

    @cached_property
    def hardware(self) -> dict[str, str]:
        """The node labels that it shares with every pool that can take its jobs."""
        found = {
            MACHINE_LABEL: self.given.config.machine_type,
            names.GPU_LABEL: self.gpu and self.gpu.accelerator_type,
            names.TPU_LABEL: self.tpu and self.tpu.accelerator,
            names.TPU_TOPOLOGY_LABEL: self.topology,
        }
        return {key: value for key, value in found.items() if value}

    @cached_property
    def labels(self) -> dict[str, str]:
        found = self.given.config.labels | self.hardware | {names.POOL_LABEL: self.name}
        if self.given.config.flex_start:
            found |= {names.FLEX_START_LABEL: "true", PROVISIONING: "flex-start"}
        if self.source is SourceName.QUEUED:
            found[names.QUEUED_LABEL] = "true"
        return found

    def is_like(self, other: "Pool") -> bool:
        """Whether a job of this pool could get its nodes from the other."""
        mine, theirs = self.given.config, other.given.config
        same = (self.source, self.hardware, mine.accelerators) == (
            other.source,
            other.hardware,
            theirs.accelerators,
        )
        return same and all(taint in mine.taints for taint in theirs.taints)

    def rooms(self, sizes: Mapping[str, int]) -> list[int]:
        """The nodes that it can add, in each place that has its own maximum. A request must fit in one."""
        scaling = self.given.autoscaling
        if not scaling.enabled:
            return []
        used = [sizes.get(group, 0) for group in self.groups]
        if scaling.total_max_node_count:
            return [max(0, scaling.total_max_node_count - sum(used))]
        used += [0] * (len(self.given.locations) - len(used))
        return [max(0, scaling.max_node_count - count) for count in used]

    @property
    def groups(self) -> list[str]:
        return ["/".join(url.split("/")[-4:]) for url in self.given.instance_group_urls]


def pools_of(project: Project, catalogue: Catalogue) -> list[Pool]:
    if isinstance(project.cluster, ComputeError):
        return []
    readable = {name: each for name, each in project.policies.items() if not isinstance(each, ComputeError)}
    return [
        Pool(
            given,
            readable.get(given.placement_policy.policy_name, wire.WorkloadPolicy()),
            catalogue.machine(given.config.machine_type),
        )
        for given in project.cluster.node_pools
    ]
