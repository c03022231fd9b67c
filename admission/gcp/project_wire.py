"""Narrow views of what GKE, Compute Engine and Service Usage say of a project. Enums stay strings."""

from admission.api.base import View


class Switch(View):
    enabled: bool = False


class Sharing(View):
    max_shared_clients_per_gpu: int = 1


class Accelerator(View):
    accelerator_type: str = ""
    accelerator_count: int = 0
    gpu_partition_size: str = ""
    gpu_sharing_config: Sharing = Sharing()


class Taint(View):
    key: str = ""
    value: str = ""


class NodeConfig(View):
    machine_type: str = ""
    flex_start: bool = False
    accelerators: tuple[Accelerator, ...] = ()
    labels: dict[str, str] = {}
    taints: tuple[Taint, ...] = ()


class PoolAutoscaling(View):
    enabled: bool = False
    autoprovisioned: bool = False
    max_node_count: int = 0
    """In each zone."""
    total_max_node_count: int = 0


class Management(View):
    auto_repair: bool = False


class Placement(View):
    tpu_topology: str = ""
    policy_name: str = ""


class NodePool(View):
    name: str
    status: str = ""
    version: str = ""
    locations: tuple[str, ...] = ()
    instance_group_urls: tuple[str, ...] = ()
    config: NodeConfig = NodeConfig()
    autoscaling: PoolAutoscaling = PoolAutoscaling()
    management: Management = Management()
    placement_policy: Placement = Placement()
    queued_provisioning: Switch = Switch()


class ClusterAutoscaling(View):
    enable_node_autoprovisioning: bool = False


class Cluster(View):
    name: str
    autopilot: Switch = Switch()
    autoscaling: ClusterAutoscaling = ClusterAutoscaling()
    node_pools: tuple[NodePool, ...] = ()


class WorkloadPolicy(View):
    accelerator_topology: str = ""
    accelerator_topology_mode: str = ""


class ResourcePolicy(View):
    workload_policy: WorkloadPolicy = WorkloadPolicy()


class Page(View):
    next_page_token: str = ""


class Group(View):
    name: str
    target_size: int = 0


class GroupsInScope(View):
    instance_group_managers: tuple[Group, ...] = ()


class GroupPage(Page):
    items: dict[str, GroupsInScope] = {}
    """By zones/Z or regions/R."""
    unreachables: tuple[str, ...] = ()


class ResizeRequest(View):
    state: str = ""


class ResizeRequestPage(Page):
    items: tuple[ResizeRequest, ...] = ()


class RegionalQuota(View):
    metric: str = ""
    limit: float = 0
    usage: float = 0


class Region(View):
    quotas: tuple[RegionalQuota, ...] = ()


class Bucket(View):
    effective_limit: int = 0
    """-1 means no limit."""
    dimensions: dict[str, str] = {}


class Limit(View):
    quota_buckets: tuple[Bucket, ...] = ()


class Metric(View):
    metric: str = ""
    display_name: str = ""
    consumer_quota_limits: tuple[Limit, ...] = ()


class MetricPage(Page):
    metrics: tuple[Metric, ...] = ()
