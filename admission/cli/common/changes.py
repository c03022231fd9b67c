"""Makes the change that `retry` or `renew` has planned, or has the API server only check it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from pathlib import Path

from rich.console import Group

from admission import clock
from admission.api.base import Json, Model
from admission.api.text import listed, plain
from admission.api.workload import Workload
from admission.cli.cluster import open_cluster
from admission.cli.common.job.details import READABLE, JobDetails, Target
from admission.cli.common.job.gather import investigate
from admission.cli.options import Format
from admission.cli.terminal import open_console, show, show_data, text
from admission.errors import UserError
from admission.jobs.registry import kind_of
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource

_DONE = {"delete": "Deleted", "patch": "Patched"}


@dataclass(frozen=True)
class Write:
    resource: Resource
    name: str
    uid: str
    """So that it never reaches another object of that name."""
    patch: Json | None
    """None deletes the object."""
    subresource: str = ""

    def __str__(self) -> str:
        verb = "delete" if self.patch is None else "patch"
        part = f"the {self.subresource} of " if self.subresource else ""
        return f"{verb} {part}{self.resource.kind.lower()}/{self.name}"


@dataclass(frozen=True)
class Plan:
    writes: Sequence[Write]
    effects: Sequence[str]
    """What will happen, a sentence or two each."""
    undo: str | None = None
    """The command that calls it off."""
    if_forbidden: "Plan | None" = None
    """Another way, which takes fewer rights."""


class _ForbiddenError(UserError):
    pass


class Outcome(Model):
    namespace: str
    job: str
    dry_run: bool
    changes: list[str]
    """Empty if there was nothing to change."""
    effects: list[str]
    undo: str | None = None


def job_of(details: JobDetails, workload: Workload) -> tuple[Resource, Json] | None:
    """The Workload's owner, if it is of a kind whose annotations the controller reads."""
    owner, job = workload.owner, details.job
    if owner and job and owner.uid == job["metadata"]["uid"] and kind_of(owner).plural:
        return READABLE[owner.kind.lower()], job
    return None


def annotation(details: JobDetails, workload: Workload, key: str, value: str) -> Write:
    """On the job if it can be, as its owner may write there, and its annotation overrides the Workload's."""
    patch = {"metadata": {"annotations": {key: value}}}
    if found := job_of(details, workload):
        resource, job = found
        return Write(resource, job["metadata"]["name"], job["metadata"]["uid"], patch)
    return Write(resources.WORKLOADS, workload.metadata.name, workload.metadata.uid, patch)


async def carry_out(
    verb: str,
    plan_for: Callable[[JobDetails, datetime], Plan],
    target: Target,
    cluster: tuple[Path | None, str | None, str | None],
    *,
    dry_run: bool,
) -> Outcome:
    """`cluster` is the kubeconfig, the context and the namespace."""
    async with open_cluster(*cluster) as connection:
        details = await investigate(connection, target)
        require_local(verb, details)
        return await apply(connection.client, verb, details, plan_for(details, clock.now()), dry_run=dry_run)


def require_local(verb: str, details: JobDetails) -> None:
    if details.dispatch and details.workload and details.workload.holds_quota:
        raise UserError(
            f"MultiKueue has sent {details.target} to {listed(details.dispatch.workers)}, and passes on no later "
            f"change. Give a worker's --context: flexkeeper {verb} workload/{details.workload.metadata.name} "
            f"-n {details.namespace} --context CONTEXT"
        )


async def apply(client: KubeClient, verb: str, details: JobDetails, plan: Plan, *, dry_run: bool) -> Outcome:
    command = f"flexkeeper {verb} {details.target} -n {details.namespace}"
    try:
        # All are checked before any is made, so that a missing right leaves nothing half done.
        for checking in (True,) if dry_run else (True, False):
            for write in plan.writes:
                await _send(client, details.namespace, write, command, dry_run=checking)
    except _ForbiddenError:
        if plan.if_forbidden is None:
            raise
        return await apply(client, verb, details, plan.if_forbidden, dry_run=dry_run)
    return Outcome(
        namespace=details.namespace,
        job=str(details.target),
        dry_run=dry_run,
        changes=list(map(str, plan.writes)),
        effects=list(plan.effects),
        undo=plan.undo,
    )


def heading_of(outcome: Outcome) -> str:
    if not outcome.changes:
        return "Nothing was changed."
    if outcome.dry_run:
        return f"Dry run. This would {', and '.join(outcome.changes)}."
    return " ".join(
        f"{_DONE[verb]} {what}." for verb, what in (each.split(" ", 1) for each in outcome.changes)
    )


def show_outcome(outcome: Outcome, output: Format) -> None:
    if output is not Format.TEXT:
        show_data(outcome, output)
        return
    console = open_console()
    show(console, Group(text(heading_of(outcome), "bold"), *map(text, outcome.effects)))
    if outcome.undo:
        # Never wrapped, so that it can be copied.
        console.print(text("To call it off:"), text(f"  {outcome.undo}"), sep="\n", soft_wrap=True)


async def _send(client: KubeClient, namespace: str, write: Write, command: str, *, dry_run: bool) -> None:
    path = write.resource.path(namespace, write.name, write.subresource)
    try:
        if write.patch is None:
            options = {"propagationPolicy": "Background", "preconditions": {"uid": write.uid}}
            await client.request("DELETE", path, body=options | {"dryRun": ["All"] * dry_run})
        else:
            await client.request(
                "PATCH",
                path,
                body=write.patch | {"metadata": write.patch.get("metadata", {}) | {"uid": write.uid}},
                query={"dryRun": "All" * dry_run},
                headers={"Content-Type": "application/merge-patch+json"},
            )
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            raise _ForbiddenError(
                f"you may not {write}: {plain(str(error))}. Ask an admin to run: {command}"
            ) from error
        if error.not_found or error.conflict:
            raise UserError(
                "the job changed meanwhile. Look at it with flexkeeper explain, and try again."
            ) from error
        if error.refused:
            raise UserError(f"the cluster refused to {write}: {plain(str(error))}") from error
        raise
