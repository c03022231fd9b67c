"""Reads the cluster's project. Nothing else in the doctor looks for Google credentials."""

import re
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from admission.api.compute import PROJECT_PATTERN
from admission.api.text import quoted
from admission.errors import InputError
from admission.gcp import project_wire as wire
from admission.gcp.errors import ComputeError, NoCredentialsError
from admission.gcp.project import NAME, Address, Groups, ProjectClient

T = TypeVar("T")


@dataclass(frozen=True)
class Project:
    """An error stands for what could not be read."""

    address: Address
    cluster: wire.Cluster | ComputeError
    policies: Mapping[str, wire.WorkloadPolicy | ComputeError] = field(default_factory=dict)
    groups: Groups | ComputeError = field(default_factory=lambda: Groups({}))
    active_requests: Mapping[str, int] | ComputeError = field(default_factory=dict)
    request_limit: int | ComputeError | None = None
    quotas: Mapping[str, wire.RegionalQuota] | ComputeError = field(default_factory=dict)


def address_of(project: str, location: str | None, cluster: str | None, in_kubeconfig: str) -> Address:
    """What is not given comes from the name that gcloud gives a cluster in a kubeconfig."""
    if not re.fullmatch(PROJECT_PATTERN, project):
        raise InputError(f"{quoted(project)} is not a project's id or number. See: gcloud projects list")
    for option, value in (("--location", location), ("--cluster", cluster)):
        if value is not None and not re.fullmatch(NAME, value):
            raise InputError(f"{option} cannot be {quoted(value)}. See: gcloud container clusters list")
    if known := re.fullmatch(f"gke_([^_]+)_({NAME})_({NAME})", in_kubeconfig):
        address = Address(project, location or known[2], cluster or known[3])
        named = Address(project if project.isdecimal() else known[1], known[2], known[3])
        if address != named:
            raise InputError(
                f"the kubeconfig's cluster is {named.path}, and not {address.path}. Choose its context with "
                "--context, or correct the other options."
            )
        return address
    if not (location and cluster):
        raise InputError(
            f"the kubeconfig calls the cluster {quoted(in_kubeconfig)}, which does not say where it is. "
            "Give --cluster and --location too."
        )
    return Address(project, location, cluster)


async def read_pools(client: ProjectClient) -> Project:
    cluster = await _or_error(client.cluster())
    pools = () if isinstance(cluster, ComputeError) else cluster.node_pools
    names = sorted({pool.placement_policy.policy_name for pool in pools} - {""})
    policies = {name: await _or_error(client.workload_policy(name)) for name in names}
    return Project(client.address, cluster, policies)


async def read_project(client: ProjectClient) -> Project:
    known = await read_pools(client)
    if isinstance(known.cluster, ComputeError) and is_mistake(known.cluster):
        return known
    groups = await _or_error(client.groups())
    return Project(
        known.address,
        known.cluster,
        known.policies,
        groups,
        groups if isinstance(groups, ComputeError) else await _or_error(client.active_requests(groups.sizes)),
        await _or_error(client.request_limit()),
        await _or_error(client.regional_quotas()),
    )


def is_mistake(error: ComputeError) -> bool:
    """Whether the credentials or the cluster's name are wrong, so that nothing else is worth asking."""
    return isinstance(error, NoCredentialsError) or error.status in (400, 401, 404)


async def _or_error(call: Awaitable[T]) -> T | ComputeError:
    try:
        return await call
    except ComputeError as error:
        return error
