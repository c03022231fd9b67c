"""Reads a cluster's setup. It changes nothing, and goes on past whatever it may not read."""

import asyncio

from admission.api.base import Json
from admission.api.crds import KINDS, definition_of
from admission.cli.cluster import if_available, if_permitted
from admission.cli.doctor.isolation import would_be_refused
from admission.cli.doctor.setup import Setup, name_of
from admission.controller.permissions import (
    CLUSTER_WIDE,
    IN_OWN_NAMESPACE,
    LEASE_NAME,
    SUBJECT_REVIEWS,
    Permission,
)
from admission.controller.prerequisites import missing_apis
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource
from admission.preflight.isolation import EXEMPT, EXEMPTION_LABEL

_KUEUE_LABELS = "app.kubernetes.io/name=kueue"
_KUEUE_CONFIG = ("kueue-manager-config", "kueue-system")


async def examine(client: KubeClient, namespace: str, service_account: str) -> Setup:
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
    crd_names = [definition_of(kind)["metadata"]["name"] for kind in KINDS]
    crds = [await if_available(client.get(resources.CRDS, name)) for name in crd_names]
    nodes = await if_available(client.request("GET", resources.NODES.path(), query={"limit": "1"}))
    return Setup(
        namespace=namespace,
        service_account=service_account,
        version=version.get("gitVersion", ""),
        missing_apis=await missing_apis(client),
        kueue_served=kueue is not None,
        kueue_images=[c["image"] for d in deployments for c in d["spec"]["template"]["spec"]["containers"]],
        kueue_config_maps=await if_permitted(_kueue_config_maps(client, deployments)),
        node_name=next((node["metadata"]["name"] for node in (nodes or {}).get("items") or ()), ""),
        crds={crd["spec"]["names"]["kind"]: crd for crd in crds if crd},
        denied=await if_permitted(_denied(client, namespace, service_account)),
        leases=await all_of(resources.LEASES, namespace, fields=f"metadata.name={LEASE_NAME}"),
        checks=await all_of(resources.ADMISSION_CHECKS),
        policies=await all_of(resources.CAPACITY_POLICIES),
        configs=await all_of(resources.PROVISIONING_REQUEST_CONFIGS),
        queues=await all_of(resources.CLUSTER_QUEUES),
        flavors=await all_of(resources.RESOURCE_FLAVORS),
        quotas=await all_of(resources.RESIZE_REQUEST_QUOTAS),
        refused_pods=await if_permitted(_refused_pods(client, namespace)),
    )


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


async def _denied(client: KubeClient, namespace: str, service_account: str) -> list[str]:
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
        for permissions, within in ((CLUSTER_WIDE, ""), (IN_OWN_NAMESPACE, namespace))
        for permission in permissions
        for verb in permission.verbs
    ]
    # One alone first, so that a caller who may not ask is refused once and not fifty times.
    answers = [await refused(*first), *await asyncio.gather(*(refused(*question) for question in rest))]
    return list(filter(None, answers))
