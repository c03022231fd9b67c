"""Reading and resizing managed instance groups through Compute Engine's REST API.

Links in answers are reduced to a resource path and asked of our own endpoint, so no answer can steer
the credentials to another host.
"""

import asyncio
import re
import uuid
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Self, TypeVar

import aiohttp

from admission.api.base import View
from admission.api.compute import GROUP_PATTERN, PROJECT_PATTERN, InstanceGroup
from admission.api.text import plain, quoted
from admission.gcp import wire
from admission.gcp.credentials import ApplicationDefault, TokenFile
from admission.gcp.errors import ComputeError
from admission.gcp.ownership import owned_by_gke
from admission.gcp.transport import Patience, Transport, base_url

__all__ = ["ComputeClient", "ComputeError", "Patience"]

_Answer = TypeVar("_Answer", bound=View)

_NAME = "[a-z0-9][-a-z0-9]*"
_LINK = re.compile(rf"(?:^|/)(projects/{PROJECT_PATTERN}/(?:global|regions/{_NAME})/(?P<kind>\w+)/{_NAME})\Z")
_ZONE = re.compile(f"/zones/({_NAME})/instances/")
_MAX_ERROR = 600
_DEFAULT_PATIENCE = Patience()


@dataclass(frozen=True)
class _Blueprint:
    """The immutable resources that a group refers to."""

    key: tuple[str, ...]
    templates: list[wire.Template]
    topology: str | None


class ComputeClient:
    def __init__(self, transport: Transport, patience: Patience) -> None:
        self._transport = transport
        self._patience = patience
        self._blueprints: dict[str, _Blueprint] = {}

    @classmethod
    @asynccontextmanager
    async def open(
        cls, endpoint: str | None, token_file: Path | None, patience: Patience = _DEFAULT_PATIENCE
    ) -> AsyncIterator[Self]:
        """Makes no call and looks for no credentials. An unfit endpoint is a UserError."""
        base = base_url(endpoint, google_only=token_file is None)
        credentials = ApplicationDefault() if token_file is None else TokenFile(token_file)
        async with aiohttp.ClientSession(
            headers={"User-Agent": "flexkeeper"},
            timeout=aiohttp.ClientTimeout(total=patience.call_seconds, sock_connect=5),
        ) as session:
            yield cls(Transport(session, base, credentials, patience), patience)

    async def describe(self, path: str) -> InstanceGroup:
        """The group is read before its VMs, so the counts may be a moment newer than the state."""
        _, _, scope, location, _, name = _parts(path)
        group = await self._read(wire.Group, "GET", path)
        members = await self._members(path)
        blueprint = await self._blueprint(path, group)
        existing = [member for member in members if member.instance_status]
        regional = scope == "regions"
        applied = next(iter(group.status.applied_accelerator_topologies), wire.AcceleratorTopology())
        problems = (
            group.status.bulk_instance_operation.last_progress_check.error,
            applied.state_details.error,
            *(member.last_attempt.errors for member in members),
        )
        machine_types = {t.properties.machine_type.rpartition("/")[2] for t in blueprint.templates}
        return InstanceGroup(
            path=path,
            name=name,
            zone=_zone_of(existing) if regional else location,
            regional=regional,
            target_size=group.target_size,
            instances=len(existing),
            running=sum(member.instance_status == "RUNNING" for member in existing),
            stable=group.status.is_stable,
            state=applied.state,
            error=plain(next((problem.text for problem in problems if problem.errors), ""), _MAX_ERROR),
            bulk=group.target_size_policy.mode == "BULK",
            topology=blueprint.topology,
            machine_type=",".join(sorted(machine_types)),
            distribution_shape=group.distribution_policy.target_shape,
            owned_by_gke=owned_by_gke(group, blueprint.templates),
        )

    async def resize(self, path: str, size: int, request_id: uuid.UUID) -> None:
        """Return once the target size is set; the VMs follow later.

        A request id seen before does nothing and gives its first outcome again, even a failure.
        """
        location = "/".join(_parts(path)[:4])
        query = {"size": str(size), "requestId": str(request_id)}
        operation = await self._read(wire.Operation, "POST", f"{path}/resize", query)
        if not re.fullmatch(_NAME, operation.name):
            raise ComputeError(0, f"Compute Engine gave an operation the odd name {quoted(operation.name)}")
        address, pause = f"{location}/operations/{operation.name}", self._patience.first_poll_seconds
        try:
            async with asyncio.timeout(self._patience.operation_seconds):
                while operation.status != "DONE":
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, self._patience.max_poll_seconds)
                    operation = await self._read(wire.Operation, "GET", address)
        except TimeoutError:
            waited = f"{self._patience.operation_seconds:g} s"
            raise ComputeError(0, f"resizing {path} to {size} has not finished after {waited}") from None
        if operation.error or operation.http_error_status_code >= HTTPStatus.BAD_REQUEST:
            cause = (operation.error and operation.error.text) or operation.http_error_message
            status = operation.http_error_status_code or HTTPStatus.INTERNAL_SERVER_ERROR.value
            codes = [each.code for each in operation.error.errors] if operation.error else []
            raise ComputeError(status, f"resizing {path} to {size} failed: {cause or 'no details'}", codes)

    async def _members(self, path: str) -> list[wire.ManagedInstance]:
        members: list[wire.ManagedInstance] = []
        query: dict[str, str] = {}
        seen: set[str] = set()
        while True:
            page = await self._read(wire.InstancePage, "POST", f"{path}/listManagedInstances", query)
            members += page.managed_instances
            if not page.next_page_token:
                return members
            if page.next_page_token in seen:
                raise ComputeError(0, f"Compute Engine repeats a page of the VMs of {path}")
            seen.add(page.next_page_token)
            query = {"pageToken": page.next_page_token}

    async def _blueprint(self, path: str, group: wire.Group) -> _Blueprint:
        policy = group.resource_policies.workload_policy
        # With the id, as a group may be made anew from new resources of the old names.
        key = (group.id, policy, *group.templates)
        if (known := self._blueprints.get(path)) and known.key == key:
            return known
        templates = [
            await self._read(wire.Template, "GET", _path_in(link, "instanceTemplates"))
            for link in group.templates
        ]
        topology = None
        if policy:
            found = await self._read(wire.ResourcePolicy, "GET", _path_in(policy, "resourcePolicies"))
            topology = found.workload_policy.accelerator_topology or None
        self._blueprints[path] = _Blueprint(key, templates, topology)
        return self._blueprints[path]

    async def _read(
        self, view: type[_Answer], method: str, path: str, query: Mapping[str, str] | None = None
    ) -> _Answer:
        answer = await self._transport.call(method, path, query)
        try:
            return view.read(answer)
        except ValueError as error:
            raise ComputeError(0, f"cannot read Compute Engine's answer for {path}: {error}") from error


def _parts(path: str) -> list[str]:
    if not re.fullmatch(GROUP_PATTERN, path):
        raise ComputeError(
            HTTPStatus.BAD_REQUEST.value,
            f"{quoted(path)} is not an instance group. Write projects/P/zones/Z/instanceGroupManagers/N, "
            "with regions/R for a regional one.",
        )
    return path.split("/")


def _path_in(link: str, kind: str) -> str:
    found = _LINK.search(link)
    if not found or found["kind"] != kind:
        raise ComputeError(0, f"Compute Engine gave {quoted(link)} where one of its {kind} was expected")
    return found[1]


def _zone_of(members: list[wire.ManagedInstance]) -> str | None:
    zones = {found[1] for member in members if (found := _ZONE.search(member.instance))}
    return zones.pop() if len(zones) == 1 else None
