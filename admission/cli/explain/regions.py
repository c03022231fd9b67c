"""Explains a manager's job by what its workers say of their copies."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from shlex import quote

from admission import clock
from admission.api.phases import Phase
from admission.api.text import listed
from admission.cli.cluster import Connection
from admission.cli.common.forecast import Forecast
from admission.cli.common.job.details import JobDetails, Target
from admission.cli.common.job.gather import investigate
from admission.cli.common.job.verdicts import NO_COPY
from admission.cli.common.regions.workers import Reading, Workers
from admission.cli.explain.report import Explanation, RegionReport, explanation_of
from admission.kube.resources import WORKLOADS

_OF_THE_MANAGER = {"at", "job", "workload", "queue", "region", "regions", "notes"}


async def read_explanation(
    connection: Connection, target: Target, kubeconfig: Path | None, named: Mapping[str, str]
) -> Explanation:
    details = await investigate(connection, target)
    if not (details.workload and details.workload.holds_quota and details.dispatch):
        return explanation_of(details, clock.now())
    copy = Target("workload", details.workload.metadata.name)

    async def read_copy(worker: Connection) -> JobDetails:
        if await worker.client.find(WORKLOADS, copy.name, worker.namespace):
            return await investigate(worker, copy)
        return JobDetails(copy, worker.namespace)

    async with Workers(connection, kubeconfig, named, read_copy) as workers:
        return with_regions(details, await workers.read(details.dispatch.workers), clock.now())


def with_regions(
    details: JobDetails, readings: Mapping[str, Reading[JobDetails]], now: datetime
) -> Explanation:
    report = explanation_of(details, now)
    report.regions = [_region(name, reading, now) for name, reading in readings.items()]
    seen = {each.name: each.explanation for each in report.regions if each.explanation}
    if winner := seen.get(report.region or ""):
        report.notes += winner.notes
        return report.model_copy(update={key: value for key, value in winner if key not in _OF_THE_MANAGER})
    estimates = filter(None, (each.estimate for each in seen.values()))
    report.estimate = min(estimates, key=Forecast.slowness, default=None)
    if rejected := [name for name, each in seen.items() if each.state == Phase.REJECTED]:
        report.why += f" It was rejected in {listed(rejected, len(rejected))}."
    if len(rejected) == len(readings):
        report.state, report.since = Phase.REJECTED, None
        report.advice = "It never starts as it is. Do what one of the regions says."
    return report


def _region(name: str, reading: Reading[JobDetails], now: datetime) -> RegionReport:
    region = RegionReport(name=name, context=reading.context, problem=reading.problem)
    if reading.found and reading.context:
        there = region.explanation = explanation_of(reading.found, now)
        if reading.found.workload is None:
            there.state, there.why, there.advice = NO_COPY.state, NO_COPY.why, NO_COPY.advice
        if "kubectl " in there.advice or f" -n {there.namespace}" in there.advice:
            there.advice = f"With --context {quote(reading.context)}: {there.advice}"
    return region
