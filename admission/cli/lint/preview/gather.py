"""Reads the cluster once into the controller's caches, and previews each policy against them. Writes nothing."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from itertools import product

from admission import clock
from admission.api import names
from admission.api.base import Condition, Json
from admission.api.kueue import ClusterQueue
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.api.text import plain
from admission.api.workload import Admission, CheckEntry, CheckState, Workload
from admission.cli.cluster import Connection
from admission.cli.lint.preview.compare import compare
from admission.cli.lint.preview.report import Effect, JobPreview, Preview
from admission.controller.caches import Caches
from admission.errors import UserError
from admission.kube import resources
from admission.kube.client import ApiError
from admission.kube.informer import Key, key_of
from admission.lifecycle.checks import Configuration, configuration_from
from admission.lifecycle.snapshot import Snapshot
from admission.quota.line import ClaimKey


async def preview(connection: Connection, policies: Mapping[str, PolicySpec]) -> list[Preview]:
    caches = Caches(connection.client, connection.controller_namespace)
    try:
        for informer in caches.informers:
            await informer.relist()
        # The caches keep neither a LocalQueue's ClusterQueue, nor the pod templates of a job without quota.
        workloads = await connection.client.list(resources.WORKLOADS)
        queues = await connection.client.list(resources.LOCAL_QUEUES)
    except ApiError as error:
        if error.status != HTTPStatus.FORBIDDEN:
            raise
        raise UserError(
            f"a preview reads every namespace, so run it as an admin: {plain(str(error))}"
        ) from error
    now = clock.now()
    live = list(
        _live(workloads, {key_of(raw): raw["spec"].get("clusterQueue", "") for raw in queues}, caches, now)
    )
    return [_preview(name, spec, caches, live, now) for name, spec in policies.items()]


def _preview(
    name: str, spec: PolicySpec, caches: Caches, live: list[tuple[Workload, bool]], now: datetime
) -> Preview:
    proposed = configuration_from(f"CapacityPolicy {name}", spec, caches)
    checks = sorted(
        check.metadata.name
        for check in caches.checks.values()
        if check.spec.controller_name == names.CONTROLLER_NAME
        and (named := check.spec.parameters)
        and (named.kind, named.name) == ("CapacityPolicy", name)
    )
    found = Preview(policy=name, checks=checks, problem=proposed.problem if checks else None)
    for (workload, awaits_quota), check in product(live, checks):
        if workload.check(check) is None:
            continue
        present = _snapshot(workload, check, caches, {})
        changed = _snapshot(workload, check, caches, dict.fromkeys(checks, proposed))
        if (difference := compare(present, changed, now)) is None:
            found.unaffected += 1
            continue
        owner, (effect, changes) = workload.owner, difference
        job = f"{owner.kind.lower()}/{owner.name}" if owner else f"workload/{workload.metadata.name}"
        found.jobs.append(
            JobPreview(
                namespace=workload.metadata.namespace,
                job=job,
                effect=effect,
                changes=changes,
                awaits_quota=awaits_quota,
            )
        )
    found.jobs.sort(key=lambda job: (job.effect is not Effect.REJECTED, job.namespace, job.job))
    return found


def _live(
    workloads: list[Json], cluster_queues: Mapping[Key, str], caches: Caches, now: datetime
) -> Iterator[tuple[Workload, bool]]:
    """Each comes with whether it has yet to get quota."""
    for raw in workloads:
        with suppress(ValueError):
            workload = Workload.read(raw)
            if workload.finished or not workload.spec.active:
                continue
            if awaits_quota := not workload.holds_quota:
                queue = cluster_queues.get((workload.metadata.namespace, workload.spec.queue_name), "")
                _reserve(workload, caches.queues.get(queue), now)
            yield workload, awaits_quota


def _reserve(workload: Workload, queue: ClusterQueue | None, now: datetime) -> None:
    """Make it look as if Kueue had just given it quota, in no flavor in particular."""
    rules = queue.spec.admission_checks_strategy.admission_checks if queue else ()
    status = workload.status
    status.admission = Admission(cluster_queue=queue.metadata.name) if queue else None
    status.conditions = (Condition(type="QuotaReserved", status="True", last_transition_time=now),)
    status.admission_checks = tuple(CheckEntry(name=rule.name, state=CheckState.PENDING) for rule in rules)


def _snapshot(
    workload: Workload, check: str, caches: Caches, instead: Mapping[str, Configuration]
) -> Snapshot:
    metadata, admission = workload.metadata, workload.status.admission
    key = ClaimKey(metadata.namespace, metadata.uid, check)
    claim, quota = caches.claim(key), caches.quotas.get(names.QUOTA_NAME)
    configurations = {
        entry.name: instead.get(entry.name) or caches.configuration(entry.name)
        for entry in workload.status.admission_checks
    }
    return Snapshot(
        key=key,
        cluster=caches,
        workload=workload,
        claim=claim,
        job=caches.jobs.of(workload, {}),
        children=caches.children_of(claim) if claim else (),
        configuration=configurations.pop(check),
        queue=caches.queues.get(admission.cluster_queue) if admission else None,
        flavors={flavor.metadata.name: flavor for flavor in caches.flavors.values()},
        quota=quota.spec if quota else QuotaSpec(),
        local_queue=lambda name: caches.local_queues.get(name, metadata.namespace),
        topology=caches.topologies.get,
        siblings=[other for other in caches.claims_by_workload[metadata.uid] if other is not claim],
        other_checks={name: found.policy for name, found in configurations.items() if found},
        related=[each for each in caches.related_claims(metadata.uid) if each.spec.admission_check == check],
    )
