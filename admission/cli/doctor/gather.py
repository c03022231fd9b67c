"""Reads a cluster's setup. It changes nothing, and goes on past whatever it may not read."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from admission.api import names
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.crds import KINDS, definition_of
from admission.api.workload import CheckState, Workload
from admission.cli.cluster import if_available, if_permitted
from admission.cli.common.gather import is_installed
from admission.cli.doctor.isolation import would_be_refused
from admission.cli.doctor.setup import RunningJob, Setup, name_of
from admission.controller.permissions import (
    CLUSTER_WIDE,
    IN_OWN_NAMESPACE,
    LEASE_NAME,
    ON_WORKERS,
    SUBJECT_REVIEWS,
    Permission,
)
from admission.controller.prerequisites import missing_apis
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource
from admission.preflight.isolation import EXEMPT, EXEMPTION_LABEL

_KUEUE_LABELS = "app.kubernetes.io/name=kueue"
# As its chart and its manifests label it.
_JOBSET_LABELS = ("app.kubernetes.io/name=jobset", "app.kubernetes.io/part-of=jobset")
_KUEUE_CONFIG = ("kueue-manager-config", "kueue-system")
_MULTIKUEUE_CONFIGS, _MULTIKUEUE_CLUSTERS = (
    Resource(resources.WORKLOADS.api_version, kind, f"{kind.lower()}s", namespaced=False)
    for kind in ("MultiKueueConfig", "MultiKueueCluster")
)


async def examine(
    client: KubeClient, namespace: str, service_account: str, *, with_pools: bool = False
) -> Setup:
    async def all_of(resource: Resource, within: str | None = None, **selectors: str) -> list[Json] | None:
        try:
            return await if_permitted(client.list(resource, within, **selectors))
        except ApiError as error:
            if error.not_found:
                return []  # The missing CRD is a finding of its own.
            raise

    version = await client.request("GET", "/version")
    kueue = await if_available(client.request("GET", f"/apis/{resources.WORKLOADS.api_version}"))
    deployments = await all_of(resources.DEPLOYMENTS, labels=_KUEUE_LABELS) or []
    jobset = [
        d for labels in _JOBSET_LABELS for d in await all_of(resources.DEPLOYMENTS, labels=labels) or ()
    ]
    namespaces = await all_of(resources.NAMESPACES)
    crd_names = [definition_of(kind)["metadata"]["name"] for kind in KINDS]
    crds = [await if_available(client.get(resources.CRDS, name)) for name in crd_names]
    nodes = await if_available(client.request("GET", resources.NODES.path(), query={"limit": "1"}))
    copies = await all_of(resources.WORKLOADS, labels=names.MULTIKUEUE_ORIGIN_LABEL) or ()
    return Setup(
        namespace=namespace,
        service_account=service_account,
        version=version.get("gitVersion", ""),
        missing_apis=await missing_apis(client),
        installed=await is_installed(client),
        kueue_served=kueue is not None,
        kueue_images=[c["image"] for c in _containers(deployments)],
        kueue_arguments=[argument for c in _containers(deployments) for argument in c.get("args", ())],
        jobset_images=[c["image"] for c in _containers(jobset)],
        kueue_config_maps=await if_permitted(_kueue_config_maps(client, deployments)),
        node_name=next((node["metadata"]["name"] for node in (nodes or {}).get("items") or ()), ""),
        crds={crd["spec"]["names"]["kind"]: crd for crd in crds if crd},
        denied=await if_permitted(
            _denied(client, namespace, service_account, CLUSTER_WIDE, IN_OWN_NAMESPACE)
        ),
        denied_as_worker=await if_permitted(_denied(client, namespace, service_account, ON_WORKERS)),
        leases=await all_of(resources.LEASES, namespace, fields=f"metadata.name={LEASE_NAME}"),
        checks=await all_of(resources.ADMISSION_CHECKS),
        policies=await all_of(resources.CAPACITY_POLICIES),
        configs=await all_of(resources.PROVISIONING_REQUEST_CONFIGS),
        queues=await all_of(resources.CLUSTER_QUEUES),
        flavors=await all_of(resources.RESOURCE_FLAVORS),
        local_queues=await all_of(resources.LOCAL_QUEUES),
        multikueue_configs=await all_of(_MULTIKUEUE_CONFIGS),
        multikueue_clusters=await all_of(_MULTIKUEUE_CLUSTERS),
        queues_of_copies={f"{raw['metadata']['namespace']}/{raw['spec'].get('queueName')}" for raw in copies},
        quotas=await all_of(resources.RESIZE_REQUEST_QUOTAS),
        refused_pods=await if_permitted(_refused_pods(client, namespace)),
        namespaces=None if namespaces is None else list(map(name_of, namespaces)),
        running=await if_available(_running(client)),
        renewing=(await if_available(_renewing(client)) if with_pools else None) or {},
    )


def _containers(deployments: list[Json]) -> list[Json]:
    return [container for each in deployments for container in each["spec"]["template"]["spec"]["containers"]]


async def _running(client: KubeClient) -> list[RunningJob]:
    jobs = []
    async for page in client.pages(resources.WORKLOADS):
        for raw in page["items"] or ():
            with suppress(ValueError):
                workload = Workload.read(raw | {"spec": {}})
                if workload.admitted and (admission := workload.status.admission):
                    flavors = (
                        name for each in admission.pod_set_assignments for name in each.flavors.values()
                    )
                    pending = (
                        c.name for c in workload.status.admission_checks if c.state is CheckState.PENDING
                    )
                    name = f"{workload.metadata.namespace}/{(workload.owner or workload.metadata).name}"
                    jobs.append(
                        RunningJob(name, admission.cluster_queue, frozenset(flavors), frozenset(pending))
                    )
    return jobs


async def _renewing(client: KubeClient) -> dict[str, Counter[str]]:
    job_of: dict[str | None, str] = {}
    for raw in await client.list(resources.CAPACITY_CLAIMS):
        with suppress(ValueError):
            claim = CapacityClaim.read(raw)
            capacity = claim.status.capacity
            if (
                capacity
                and capacity.renewing
                and not (claim.status.successor and claim.status.successor.started)
            ):
                job = f"{claim.metadata.namespace}/{(claim.spec.job or claim.spec.workload).name}"
                job_of |= {request.node_label: job for request in capacity.requests}
    found: dict[str, Counter[str]] = defaultdict(Counter)
    async for page in client.pages(resources.NODES, labels=names.REQUEST_NODE_LABEL, metadata_only=True):
        for labels in (node["metadata"]["labels"] for node in page["items"] or ()):
            if owner := job_of.get(labels[names.REQUEST_NODE_LABEL]):
                found[owner][labels.get(names.POOL_LABEL, "")] += 1
    return found


async def _refused_pods(client: KubeClient, own_namespace: str) -> list[str]:
    labelled = await client.list(resources.NAMESPACES, labels=f"{EXEMPTION_LABEL}={EXEMPT}")
    exempt = {own_namespace, *map(name_of, labelled)}
    return [
        f"{pod['metadata']['namespace']}/{name_of(pod)}"
        async for page in client.pages(resources.PODS, fields="status.phase!=Succeeded,status.phase!=Failed")
        for pod in page["items"] or ()
        if pod["metadata"]["namespace"] not in exempt and would_be_refused(pod)
    ]


async def _kueue_config_maps(client: KubeClient, deployments: list[Json]) -> list[Json]:
    """Those that Kueue's Deployment mounts, or else the one that Kueue ships."""
    mounted = {
        (volume["configMap"]["name"], deployment["metadata"]["namespace"])
        for deployment in deployments
        for volume in deployment["spec"]["template"]["spec"].get("volumes", ())
        if "name" in volume.get("configMap", ())
    }
    found = [await client.find(resources.CONFIG_MAPS, *key) for key in sorted(mounted) or [_KUEUE_CONFIG]]
    return list(filter(None, found))


async def _denied(
    client: KubeClient,
    namespace: str,
    service_account: str,
    cluster_wide: Sequence[Permission],
    in_namespace: Sequence[Permission] = (),
) -> list[str]:
    """What the controller needs and its ServiceAccount may not do. The caller's own rights do not matter."""
    subject = {
        "user": f"system:serviceaccount:{namespace}:{service_account}",
        "groups": ["system:authenticated", "system:serviceaccounts", f"system:serviceaccounts:{namespace}"],
    }

    async def refused(permission: Permission, verb: str, within: str) -> str:
        attributes = {
            "group": permission.resource.group,
            "resource": permission.resource.plural,
            "subresource": permission.subresource,
            "name": permission.name,
            "namespace": within,
            "verb": verb,
        }
        answer = await client.create(SUBJECT_REVIEWS, {"spec": subject | {"resourceAttributes": attributes}})
        return "" if answer["status"]["allowed"] else f"{verb} {permission.target}"

    first, *rest = [
        (permission, verb, within)
        for permissions, within in ((cluster_wide, ""), (in_namespace, namespace))
        for permission in permissions
        for verb in permission.verbs
    ]
    # One alone first, so that a caller who may not ask is refused once and not fifty times.
    answers = [await refused(*first), *await asyncio.gather(*(refused(*question) for question in rest))]
    return list(filter(None, answers))
