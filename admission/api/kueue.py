"""Narrow views of Kueue's cluster-scoped objects (v1beta2)."""

from fractions import Fraction

from admission.api.base import Condition, Json, Object, View
from admission.api.policy import PolicySpec
from admission.quantity import parse_quantity


class Parameters(View):
    api_group: str
    kind: str
    name: str


class AdmissionCheckSpec(View):
    controller_name: str
    parameters: Parameters | None = None


class AdmissionCheckStatus(View):
    conditions: tuple[Condition, ...] = ()


class AdmissionCheck(Object):
    spec: AdmissionCheckSpec
    status: AdmissionCheckStatus = AdmissionCheckStatus()


class ProvisioningRequestConfig(Object):
    # CapacityPolicy names its fields after this kind's, so one model reads both. podSetMergePolicy has
    # no counterpart: whatever it would merge, we merge anyway.
    spec: PolicySpec


class Named(View):
    """Metadata without a version, for objects whose status changes often and means nothing to us."""

    name: str


class FlavorSpec(View):
    node_labels: dict[str, str] = {}
    node_taints: tuple[Json, ...] = ()
    tolerations: tuple[Json, ...] = ()
    topology_name: str = ""


class ResourceFlavor(View):
    metadata: Named
    spec: FlavorSpec = FlavorSpec()


class TopologyLevel(View):
    node_label: str


class TopologySpec(View):
    levels: tuple[TopologyLevel, ...] = ()


class Topology(View):
    metadata: Named
    spec: TopologySpec = TopologySpec()


class CheckRule(View):
    name: str
    on_flavors: tuple[str, ...] = ()


class CheckStrategy(View):
    admission_checks: tuple[CheckRule, ...] = ()


class Amount(View):
    name: str
    nominal_quota: str | int = 0
    total: str | int = 0


class FlavorAmounts(View):
    name: str
    resources: tuple[Amount, ...] = ()


class ResourceGroup(View):
    flavors: tuple[FlavorAmounts, ...] = ()


class ClusterQueueStatus(View):
    flavors_reservation: tuple[FlavorAmounts, ...] = ()


class QueueSpec(View):
    stop_policy: str = "None"

    @property
    def held(self) -> bool:
        """Kueue takes the quota from every job of a held queue that is not admitted."""
        return self.stop_policy != "None"


class LocalQueue(View):
    metadata: Named
    spec: QueueSpec = QueueSpec()


class ClusterQueueSpec(QueueSpec):
    resource_groups: tuple[ResourceGroup, ...] = ()
    admission_checks_strategy: CheckStrategy = CheckStrategy()


class ClusterQueue(View):
    metadata: Named
    spec: ClusterQueueSpec = ClusterQueueSpec()
    status: ClusterQueueStatus = ClusterQueueStatus()

    def flavors_before(self, name: str) -> tuple[FlavorAmounts, ...]:
        """Those that Kueue tries first."""
        for group in self.spec.resource_groups:
            order = [flavor.name for flavor in group.flavors]
            if name in order:
                return group.flavors[: order.index(name)]
        return ()

    def room_in(self, flavor: FlavorAmounts) -> dict[str, Fraction]:
        """Nominal quota that nothing has reserved, by resource. What could be borrowed is not counted."""
        reserved = (r for f in self.status.flavors_reservation if f.name == flavor.name for r in f.resources)
        taken = {resource.name: parse_quantity(resource.total) for resource in reserved}
        return {r.name: parse_quantity(r.nominal_quota) - taken.get(r.name, 0) for r in flavor.resources}

    def flavors_under(self, check: str) -> frozenset[str]:
        """The flavors that a check is limited to. Empty means all."""
        rules = [rule for rule in self.spec.admission_checks_strategy.admission_checks if rule.name == check]
        if not all(rule.on_flavors for rule in rules):
            return frozenset()
        return frozenset(flavor for rule in rules for flavor in rule.on_flavors)
