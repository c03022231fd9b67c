"""Checks at start-up that the cluster has what the controller needs, and says in one line if not."""

import asyncio
from collections.abc import Iterable
from http import HTTPStatus

import structlog

from admission.api import names
from admission.api.text import listed
from admission.controller.permissions import CLUSTER_WIDE, IN_OWN_NAMESPACE, Permission
from admission.errors import UserError
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import ACCESS_REVIEWS, PROVISIONING_REQUESTS, TOPOLOGIES, Resource

# Never the bare manifests, which would replace the image of an installation with a placeholder.
HOW_TO_INSTALL = "use Helm or kubectl apply -k, as docs/admin/install.md shows."
_REMEDIES = {
    names.GROUP: f"Install flexkeeper's CRDs: {HOW_TO_INSTALL}",
    names.KUEUE_GROUP: "Install Kueue 0.17.1 or later.",
    PROVISIONING_REQUESTS.group: "GKE installs it with the cluster autoscaler; upgrade the cluster if it is old.",
}
_RETRY_SECONDS = 2
# A server that has only just come back answers before it has loaded its CRDs and roles.
_TRIES_AFTER_AN_OUTAGE = 15

log = structlog.get_logger()


async def require_prerequisites(client: KubeClient, lease_namespace: str | None, *, patient: bool) -> None:
    """A `patient` check waits for an API server that is away, as it is while a zonal cluster is upgraded."""
    tries_left = 0
    while True:
        try:
            problems = await missing_apis(client) or await missing_permissions(client, lease_namespace)
        except ApiError as error:
            problems = [str(unreachable(error))]
            if patient and error.unavailable:
                log.warning("waiting for the API server", error=str(error))
                tries_left = _TRIES_AFTER_AN_OUTAGE
        if not problems:
            return
        if not tries_left:
            raise UserError(problems[0])
        tries_left -= 1
        await asyncio.sleep(_RETRY_SECONDS)


def unreachable(error: ApiError) -> UserError:
    if error.status == HTTPStatus.UNAUTHORIZED:
        return UserError("the API server refused the credentials. Renew them, or pass another --kubeconfig.")
    return UserError(f"cannot use the API server: {error}. Check the kubeconfig, and that the cluster is up.")


async def missing_apis(client: KubeClient) -> list[str]:
    needed: dict[str, set[Resource]] = {}
    for permission in CLUSTER_WIDE:
        if permission.resource.group in _REMEDIES and permission.resource != TOPOLOGIES:
            needed.setdefault(permission.resource.api_version, set()).add(permission.resource)
    problems = []
    for api_version, kinds in needed.items():
        served = await _served(client, api_version)
        if absent := sorted(kind.qualified_name for kind in kinds if kind.plural not in served):
            remedy = _REMEDIES[api_version.partition("/")[0]]
            problems.append(f"the cluster has no {api_version} CRD for {listed(absent, 3)}. {remedy}")
    return problems


async def missing_permissions(client: KubeClient, lease_namespace: str | None) -> list[str]:
    wanted = list(_reviews(CLUSTER_WIDE, ""))
    if lease_namespace:
        wanted += _reviews(IN_OWN_NAMESPACE, lease_namespace)
    answers = await asyncio.gather(
        *(
            client.create(ACCESS_REVIEWS, {"spec": {"resourceAttributes": attributes}})
            for _, attributes in wanted
        )
    )
    denied = [
        what for (what, _), answer in zip(wanted, answers, strict=True) if not answer["status"]["allowed"]
    ]
    return (
        [f"these credentials may not {listed(denied, 3)}. Install flexkeeper's RBAC: {HOW_TO_INSTALL}"]
        if denied
        else []
    )


async def _served(client: KubeClient, api_version: str) -> set[str]:
    try:
        return {
            resource["name"]
            for resource in (await client.request("GET", f"/apis/{api_version}"))["resources"]
        }
    except ApiError as error:
        if error.not_found:
            return set()
        raise


def _reviews(permissions: Iterable[Permission], namespace: str) -> Iterable[tuple[str, dict[str, str]]]:
    for permission in permissions:
        for verb in permission.verbs:
            attributes = {
                "group": permission.resource.group,
                "resource": permission.resource.plural,
                "subresource": permission.subresource,
                "name": permission.name,
                "namespace": namespace,
                "verb": verb,
            }
            yield f"{verb} {permission.target}" + (f" in {namespace}" if namespace else ""), attributes
