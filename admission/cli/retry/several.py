"""Retries several jobs. One that is refused does not stop the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Group

from admission import clock
from admission.api.base import Model
from admission.api.text import counted
from admission.cli.cluster import Connection
from admission.cli.common.changes import Outcome, apply, heading_of, require_local
from admission.cli.common.job.details import JobDetails, Target
from admission.cli.common.job.gather import investigate
from admission.cli.options import Format
from admission.cli.retry.plan import needs_retry, plan_retry
from admission.cli.terminal import open_console, show, show_data, text
from admission.errors import UserError
from admission.kube.client import KubeClient


class Refusal(Model):
    namespace: str
    job: str
    message: str


class Outcomes(Model):
    dry_run: bool
    retried: list[Outcome] = []
    refused: list[Refusal] = []
    left_alone: int = 0
    """Selected jobs that are neither rejected nor backing off."""


async def retry_named(connection: Connection, targets: Sequence[Target], *, dry_run: bool) -> Outcomes:
    outcomes = Outcomes(dry_run=dry_run)
    for target in targets:
        with _noting_refusal(outcomes, connection.namespace, target):
            await _retry(connection.client, await investigate(connection, target), outcomes)
    return outcomes


async def retry_selected(client: KubeClient, jobs: Sequence[JobDetails], *, dry_run: bool) -> Outcomes:
    due = [job for job in jobs if needs_retry(job, clock.now())]
    outcomes = Outcomes(dry_run=dry_run, left_alone=len(jobs) - len(due))
    for job in due:
        with _noting_refusal(outcomes, job.namespace, job.target):
            await _retry(client, job, outcomes)
    return outcomes


async def _retry(client: KubeClient, job: JobDetails, outcomes: Outcomes) -> None:
    require_local("retry", job)
    plan = plan_retry(job, clock.now())
    outcomes.retried.append(await apply(client, "retry", job, plan, dry_run=outcomes.dry_run))


@contextmanager
def _noting_refusal(outcomes: Outcomes, namespace: str, target: Target) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        outcomes.refused.append(Refusal(namespace=namespace, job=str(target), message=str(error)))


def show_outcomes(outcomes: Outcomes, output: Format) -> None:
    if output is not Format.TEXT:
        show_data(outcomes, output)
        return
    lines = [text(f"{each.namespace} {each.job}: {heading_of(each)}") for each in outcomes.retried]
    lines += [text(f"{each.namespace} {each.job}: {each.message}", "red") for each in outcomes.refused]
    total = f"{'Would retry' if outcomes.dry_run else 'Retried'} {counted(len(outcomes.retried), 'job')}."
    total += f" {len(outcomes.refused)} refused." if outcomes.refused else ""
    total += f" {outcomes.left_alone} needed no retry." if outcomes.left_alone else ""
    show(open_console(), Group(*lines, text(total, "bold")))
