"""Adds a manager's jobs to its overview, as its workers see them: one entry for each job and region. Pure."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from admission.accounting.others import job_of
from admission.api.text import listed
from admission.api.workload import Workload
from admission.cli.common.entries import Entry
from admission.cli.common.job.details import JobDetails, QueuedWorkload, Target
from admission.cli.common.job.verdicts import NO_COPY, verdict_of, verdict_of_dispatch
from admission.cli.common.overview.report import (
    Overview,
    Region,
    longest_wait_first,
    overview_of,
    soonest_end_first,
)
from admission.cli.common.regions.workers import Reading
from admission.cli.common.visible import VisibleObjects
from admission.views.parts import State

_CLAIMS_SECTIONS = ("line", "provisioning", "running", "held_up")


def sent_to_workers(visible: VisibleObjects, namespace: str | None) -> dict[str, list[Workload]]:
    sent: dict[str, list[Workload]] = {}
    for uid, dispatch in visible.dispatches.items():
        workload = visible.workloads[uid]
        if workload.holds_quota and namespace in (None, workload.metadata.namespace):
            for worker in dispatch.workers:
                sent.setdefault(worker, []).append(workload)
    return sent


def add_regions(
    overview: Overview, manager: VisibleObjects, readings: Mapping[str, Reading[VisibleObjects]]
) -> None:
    sent = sent_to_workers(manager, overview.namespace)
    for name, reading in readings.items():
        region = Region(name=name, context=reading.context, problem=reading.problem)
        overview.regions = [*(overview.regions or ()), region]
        unseen = sent[name]
        if reading.found:
            there = overview_of(reading.found, overview.namespace, overview.at)
            region.stale, region.slots, region.estimates = there.stale, there.slots, there.estimates
            overview.notes += (f"{name}: {note}" for note in there.notes)
            unseen = _add_claims(overview, there, name, reading.found, sent[name])
        overview.dispatched += _without_claims(overview, name, manager, reading.found, unseen)
    overview.notes += _rejected_everywhere(overview)
    overview.provisioning = longest_wait_first(overview.provisioning, overview.at)
    overview.running = soonest_end_first(overview.running, overview.at)


def _rejected_everywhere(overview: Overview) -> Iterator[str]:
    """The manager goes on showing such a job as waiting."""
    jobs: dict[bool, set[str]] = {True: set(), False: set()}
    for entry in overview.entries():
        if entry.region:
            name = entry.job if overview.namespace else f"{entry.namespace} {entry.job}"
            jobs[entry.state == State.REJECTED].add(name)
    if stuck := sorted(jobs[True] - jobs[False]):
        yield f"Every region has rejected {listed(stuck)}, so no nodes are asked for. See flexkeeper explain."


def _add_claims(
    overview: Overview, there: Overview, region: str, worker: VisibleObjects, sent: list[Workload]
) -> list[Workload]:
    """Returns the jobs that have no entry in the worker's overview."""
    originals = {_key(workload): workload for workload in sent}
    copied = {
        (claim.metadata.namespace, claim.metadata.name): (claim.metadata.namespace, claim.spec.workload.name)
        for claim in worker.claims
        if claim.spec.workload.uid in worker.workloads
    }
    unseen = dict(originals)
    for section in _CLAIMS_SECTIONS:
        for entry in getattr(there, section):
            if (key := copied.get((entry.namespace, entry.claim))) in originals:
                # Until it wins, a worker has only the Workload, and cannot name the job.
                entry.job, entry.region = _job(originals[key]), region
                getattr(overview, section).append(entry)
                unseen.pop(key, None)
    return list(unseen.values())


def _without_claims(
    overview: Overview,
    region: str,
    manager: VisibleObjects,
    worker: VisibleObjects | None,
    sent: list[Workload],
) -> Iterator[Entry]:
    copies = {_key(each): each for each in (worker.workloads.values() if worker else ())}
    for workload in sent:
        namespace, name = _key(workload)
        verdict = verdict_of_dispatch(manager.dispatches[workload.metadata.uid], workload)
        if worker and isinstance(copy := copies.get((namespace, name)), QueuedWorkload):
            details = JobDetails(Target("workload", name), namespace, workload=copy, visible=worker)
            verdict = verdict_of(details, overview.at)
        elif worker:
            verdict = replace(NO_COPY, since=verdict.since)
        yield Entry(
            namespace=namespace,
            job=_job(workload),
            region=region,
            claim="",
            phase="",
            reason=verdict.state,
            message=verdict.why,
            state=verdict.state,
            since=verdict.since,
            why=verdict.why,
            usual=worker is None,
        )


def _key(workload: Workload) -> tuple[str, str]:
    """A copy has its original's namespace and name."""
    return workload.metadata.namespace, workload.metadata.name


def _job(workload: Workload) -> str:
    kind, name = job_of(workload)
    return f"{kind.lower()}/{name}"
