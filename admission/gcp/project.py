"""Reading a cluster's node pools and its region's quotas. Every call is a GET."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Self, TypeVar

import aiohttp

from admission.api.base import View
from admission.api.names import RESIZE_QUOTA
from admission.api.text import quoted
from admission.gcp import project_wire as wire
from admission.gcp.credentials import ApplicationDefault, TokenFile
from admission.gcp.errors import ComputeError
from admission.gcp.transport import Patience, Transport, base_url

_Answer = TypeVar("_Answer", bound=View)
_Page = TypeVar("_Page", bound=wire.Page)

COMPUTE, GKE, SERVICE_USAGE = "Compute Engine", "GKE", "Service Usage"
# Cloud Quotas has the same limits as Service Usage, but Google's client has no discovery document for it.
APIS = {
    COMPUTE: ("https://compute.googleapis.com", "compute/v1"),
    GKE: ("https://container.googleapis.com", "v1"),
    SERVICE_USAGE: ("https://serviceusage.googleapis.com", "v1beta1"),
}
NAME = "[a-z][-a-z0-9]{0,62}"

_ACTIVE = ("CREATING", "ACCEPTED", "PROVISIONING")
_CALLS_AT_ONCE = 8
# Somebody is waiting at a terminal.
_PATIENCE = Patience(tries=3, max_backoff_seconds=5)


@dataclass(frozen=True)
class Address:
    project: str
    location: str
    cluster: str

    @property
    def region(self) -> str:
        return re.sub("-[a-z]$", "", self.location)

    @property
    def path(self) -> str:
        return f"projects/{self.project}/locations/{self.location}/clusters/{self.cluster}"


@dataclass(frozen=True)
class Groups:
    sizes: dict[str, int]
    """Target sizes, which count what is queued too, by zones/Z/instanceGroupManagers/NAME or regions/R/..."""
    complete: bool = True


class ProjectClient:
    def __init__(self, address: Address, transports: dict[str, Transport]) -> None:
        self.address = address
        self._transports = transports
        self._project = f"projects/{address.project}"

    @classmethod
    @asynccontextmanager
    async def open(
        cls, address: Address, endpoint: str | None, token_file: Path | None
    ) -> AsyncIterator[Self]:
        """Makes no call and looks for no credentials. An endpoint stands for all three APIs."""
        bases = {
            api: base_url(f"{(endpoint or host).rstrip('/')}/{root}", google_only=token_file is None)
            for api, (host, root) in APIS.items()
        }
        credentials = ApplicationDefault() if token_file is None else TokenFile(token_file)
        timeout = aiohttp.ClientTimeout(total=_PATIENCE.call_seconds, sock_connect=5)
        async with aiohttp.ClientSession(headers={"User-Agent": "flexkeeper"}, timeout=timeout) as session:
            yield cls(
                address,
                {api: Transport(session, base, credentials, _PATIENCE, api) for api, base in bases.items()},
            )

    async def cluster(self) -> wire.Cluster:
        """With its pools. Autopilot refuses to list those by themselves."""
        return await self._read(wire.Cluster, GKE, self.address.path)

    async def workload_policy(self, name: str) -> wire.WorkloadPolicy:
        path = f"{self._project}/regions/{self.address.region}/resourcePolicies/{_checked(name)}"
        return (await self._read(wire.ResourcePolicy, COMPUTE, path)).workload_policy

    async def regional_quotas(self) -> dict[str, wire.RegionalQuota]:
        region = await self._read(wire.Region, COMPUTE, f"{self._project}/regions/{self.address.region}")
        return {quota.metric: quota for quota in region.quotas}

    async def groups(self) -> Groups:
        """All of the project's in the region, since they share its quota."""
        in_region = re.compile(rf"(?:^|/)(regions|zones)/{self.address.region}(-[a-z0-9]+)?(/|\Z)")
        sizes, complete = {}, True
        path = f"{self._project}/aggregated/instanceGroupManagers"
        async for page in self._pages(wire.GroupPage, COMPUTE, path):
            complete &= not any(map(in_region.search, page.unreachables))
            for scope in filter(in_region.fullmatch, page.items):
                for group in page.items[scope].instance_group_managers:
                    sizes[f"{scope}/instanceGroupManagers/{_checked(group.name)}"] = group.target_size
        return Groups(sizes, complete)

    async def active_requests(self, groups: Iterable[str]) -> dict[str, int]:
        """By group. No API is known to report this quota's use, so the requests are counted."""
        turns = asyncio.Semaphore(_CALLS_AT_ONCE)

        async def count(group: str) -> int:
            pages = self._pages(wire.ResizeRequestPage, COMPUTE, f"{self._project}/{group}/resizeRequests")
            try:
                async with turns:
                    return sum([each.state in _ACTIVE async for page in pages for each in page.items])
            except ComputeError as error:
                if error.status == HTTPStatus.NOT_FOUND:  # Deleted since it was listed.
                    return 0
                raise

        try:
            async with asyncio.TaskGroup() as tasks:
                counts = {group: tasks.create_task(count(group)) for group in groups}
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return {group: task.result() for group, task in counts.items()}

    async def request_limit(self) -> int | None:
        """Negative if there is none, and None if it is not listed. Its id is unconfirmed, so names are searched."""
        path = f"{self._project}/services/compute.googleapis.com/consumerQuotaMetrics"
        applies: tuple[dict[str, str], ...] = ({}, {"region": self.address.region})
        async for page in self._pages(wire.MetricPage, SERVICE_USAGE, path):
            for metric in filter(_is_resize_quota, page.metrics):
                # Buckets run from the least specific to the most, and every limit is enforced.
                limits = [
                    buckets[-1].effective_limit
                    for limit in metric.consumer_quota_limits
                    if (buckets := [each for each in limit.quota_buckets if each.dimensions in applies])
                ]
                if limits:
                    return min((limit for limit in limits if limit >= 0), default=-1)
        return None

    async def _pages(self, view: type[_Page], api: str, path: str) -> AsyncIterator[_Page]:
        seen: set[str] = set()
        token = ""
        while token not in seen:
            seen.add(token)
            page = await self._read(view, api, path, {"pageToken": token} if token else None)
            yield page
            if not (token := page.next_page_token):
                return
        raise ComputeError(0, f"{api} repeats a page of {path}")

    async def _read(
        self, view: type[_Answer], api: str, path: str, query: dict[str, str] | None = None
    ) -> _Answer:
        answer = await self._transports[api].call("GET", path, query)
        try:
            return view.read(answer)
        except ValueError as error:
            raise ComputeError(0, f"cannot read the answer of {api} for {path}: {error}") from error


def _is_resize_quota(metric: wire.Metric) -> bool:
    spellings = metric.metric.rpartition("/")[2], metric.display_name.replace(" ", "_")
    return RESIZE_QUOTA in map(str.upper, spellings)


def _checked(name: str) -> str:
    """A name from an answer, which is about to become part of a path."""
    if not re.fullmatch(NAME, name):
        raise ComputeError(0, f"Google gave the odd name {quoted(name)}")
    return name
