"""Writes a policy, a check and a queue for a node pool. Pure."""

from collections.abc import Sequence

import yaml

from admission.accelerators.catalogue import Catalogue
from admission.api import names
from admission.api.base import Json
from admission.api.names import SourceName
from admission.api.text import listed, plain, quoted, sentence
from admission.cli.doctor.google import HOW_TO_SIGN_IN
from admission.cli.doctor.pool import Pool, pools_of
from admission.cli.doctor.pools import FLEX_START
from admission.cli.doctor.project import Project
from admission.errors import UserError
from admission.gcp.errors import ComputeError
from admission.kube.resources import WORKLOADS

_ORDINARY = {"cpu": 100000, "memory": "1000Ti", "ephemeral-storage": "1000Ti"}
_MOST_PARTITIONS = 7


def queue_for(name: str, project: Project) -> str:
    """YAML to apply as it is. The pools like this one serve it too, which gives renewals their room."""
    pools = pools_of(project, Catalogue())
    pool = _chosen(name, project, pools)
    alike = [other for other in pools if pool.is_like(other)]
    nodes = sum(room for each in alike for room in each.rooms({}))
    heading = (
        f"# For node pool {plain(listed([each.name for each in alike]))}. "
        f"Give jobs the label {names.QUEUE_LABEL}: flex-{plain(name)}\n"
    )
    if pool.resource:
        heading += "# The quota is all that fits there. Lower it to limit the bill, and to leave room for renewals.\n"
    if pool.source is SourceName.NODE_BY_NODE:
        heading += "# Jobs wait for nodes after admission, so run doctor again to check Kueue's timeouts.\n"
    return heading + yaml.safe_dump_all(
        _objects(pool, nodes), sort_keys=False, default_flow_style=None, width=110
    )


def _chosen(name: str, project: Project, pools: Sequence[Pool]) -> Pool:
    if isinstance(project.cluster, ComputeError):
        raise UserError(
            f"cannot read {project.address.path}: {sentence(str(project.cluster))} {HOW_TO_SIGN_IN}"
        )
    if project.cluster.autopilot.enabled:
        raise UserError(
            "Autopilot makes and deletes its own pools. Apply manifests/examples/queue.yaml there."
        )
    usable = [pool for pool in pools if pool.source in FLEX_START]
    pool = next((pool for pool in usable if pool.name == name), None)
    if pool is None:
        remedy = (
            f"Choose from {listed([each.name for each in usable], 20)}."
            if usable
            else "Make one, as docs/admin/install.md shows."
        )
        raise UserError(f"the cluster has no flex-start node pool named {quoted(name)}. {remedy}")
    policy = project.policies.get(pool.given.placement_policy.policy_name)
    if pool.tpu and isinstance(policy, ComputeError):
        raise UserError(
            f"cannot read the topology of {name}: {sentence(str(policy))} It takes compute.resourcePolicies.get."
        )
    if pool.may_be_unknown_tpu:
        machine = quoted(pool.given.config.machine_type)
        raise UserError(
            f"this release does not know the TPU machine {machine}. Start from manifests/examples/queue.yaml."
        )
    if not any(pool.rooms({})):
        raise UserError(f"{name} cannot grow. Turn its autoscaling on, with a maximum above 0.")
    return pool


def _objects(pool: Pool, nodes: int) -> list[Json]:
    name = f"flex-{pool.name}"

    def made(kind: str, spec: Json, called: str = name) -> Json:
        version = names.API_VERSION if kind == "CapacityPolicy" else WORKLOADS.api_version
        return {"apiVersion": version, "kind": kind, "metadata": {"name": called}, "spec": spec}

    def group(flavor: str, quotas: Json) -> Json:
        resources = [{"name": resource, "nominalQuota": quota} for resource, quota in quotas.items()]
        return {"coveredResources": list(quotas), "flavors": [{"name": flavor, "resources": resources}]}

    flavors = [made("ResourceFlavor", _flavor(pool))]
    groups = [group(name, _ORDINARY)]
    if pool.resource:
        # Apart, so that pods without accelerators neither select these nodes nor wait for them.
        flavors.append(made("ResourceFlavor", {}, f"{name}-ordinary"))
        groups = [group(f"{name}-ordinary", _ORDINARY), group(name, {pool.resource: nodes * _per_node(pool)})]
    parameters = {"apiGroup": names.GROUP, "kind": "CapacityPolicy", "name": name}
    strategy = {"admissionChecks": [{"name": name, "onFlavors": [name]}]}
    return [
        made("CapacityPolicy", _policy(pool)),
        made("AdmissionCheck", {"controllerName": names.CONTROLLER_NAME, "parameters": parameters}),
        *flavors,
        made(
            "ClusterQueue",
            {"namespaceSelector": {}, "resourceGroups": groups, "admissionChecksStrategy": strategy},
        ),
        made("LocalQueue", {"clusterQueue": name}),
    ]


def _policy(pool: Pool) -> Json:
    spec: Json = {"source": str(pool.source)}
    if pool.resource:
        spec["managedResources"] = [pool.resource]
    if pool.source is SourceName.NODE_BY_NODE and pool.gpu and _per_node(pool) == pool.gpu.accelerator_count:
        spec["nodeByNode"] = {"gpusPerNode": {pool.gpu.accelerator_type: pool.gpu.accelerator_count}}
    return spec


def _flavor(pool: Pool) -> Json:
    # A queued pool from before flex-start has only the second label.
    mode = names.FLEX_START_LABEL if pool.given.config.flex_start else names.QUEUED_LABEL
    # The source tolerates the queued taint itself, and only for pods that have their own nodes.
    keys = {pool.resource, *(taint.key for taint in pool.given.config.taints)} - {names.QUEUED_LABEL}
    tolerations = [{"key": key, "operator": "Exists"} for key in sorted(filter(None, keys))]
    return {"nodeLabels": {mode: "true"} | pool.hardware} | (
        {"tolerations": tolerations} if tolerations else {}
    )


def _per_node(pool: Pool) -> int:
    if gpu := pool.gpu:
        parts = _MOST_PARTITIONS if gpu.gpu_partition_size else 1
        return gpu.accelerator_count * parts * max(1, gpu.gpu_sharing_config.max_shared_clients_per_gpu)
    return pool.tpu.chips if pool.tpu else 0
