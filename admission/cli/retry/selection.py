"""Finds the jobs that names, a selector or a queue stand for. The number of calls does not grow with the jobs."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.text import quoted
from admission.cli.cluster import if_available
from admission.cli.common.job.details import JobDetails, QueuedWorkload, Target
from admission.errors import InputError, UserError
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import CAPACITY_CLAIMS, WORKLOADS, Resource


def targets_in(words: Sequence[str]) -> list[Target]:
    """From `job/a jobset/b` or `job a b`, as kubectl takes them."""
    if len(words) > 1 and "/" not in words[0]:
        words = [f"{words[0]}/{name}" for name in words[1:]]
    return list(dict.fromkeys(Target.parse([word]) for word in words))


async def select(
    client: KubeClient, namespace: str | None, selector: str, queue: str | None
) -> list[JobDetails]:
    """Oldest first. The selector is for the job's labels, as Kueue copies none of them to the Workload."""
    labelled = await _labelled_workloads(client, namespace, selector)
    workloads = []
    for raw in await client.list(WORKLOADS, namespace) if selector else labelled.values():
        with suppress(ValueError):  # `explain` names the field.
            workloads.append(QueuedWorkload.read(raw))
    workloads = [each for each in workloads if queue in (None, each.spec.queue_name)]

    jobs: dict[str, Json] = {}
    for version, kind in {(each.owner.api_version, each.owner.kind) for each in workloads if each.owner}:
        # Every kind that Kueue queues has a regular plural.
        listing = client.list(Resource(version, kind, f"{kind.lower()}s"), namespace, labels=selector)
        jobs |= {raw["metadata"]["uid"]: raw for raw in await if_available(listing) or ()}
    claims = defaultdict(list)
    for raw in await client.list(CAPACITY_CLAIMS, namespace):
        with suppress(ValueError):
            claim = CapacityClaim.read(raw)
            claims[claim.spec.workload.uid].append(claim)

    chosen = []
    for workload in sorted(
        workloads, key=lambda each: (each.metadata.creation_timestamp, each.metadata.name)
    ):
        metadata, owner = workload.metadata, workload.owner
        job = jobs.get(owner.uid) if owner else None
        if not selector or (job if owner else metadata.uid in labelled):
            target = Target(owner.kind.lower(), owner.name) if owner else Target("workload", metadata.name)
            chosen.append(JobDetails(target, metadata.namespace, job, workload, claims=claims[metadata.uid]))
    if not chosen:
        where = f"namespace {namespace}" if namespace else "any namespace"
        raise UserError(
            f"no queued job that you may read in {where} matches. Check the selector and the queue."
        )
    return chosen


async def _labelled_workloads(client: KubeClient, namespace: str | None, selector: str) -> dict[str, Json]:
    try:
        return {
            raw["metadata"]["uid"]: raw for raw in await client.list(WORKLOADS, namespace, labels=selector)
        }
    except ApiError as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
        raise InputError(
            f"{quoted(selector)} is no label selector. Write it like sweep=a,size!=big."
        ) from error
