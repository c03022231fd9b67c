"""What a preview found, and how it is shown."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from rich.text import Text

from admission.api.base import Model
from admission.api.text import counted, listed
from admission.cli.terminal import text


class Effect(StrEnum):
    REJECTED = "rejected"
    CHANGED = "changed"


class JobPreview(Model):
    namespace: str
    job: str
    effect: Effect
    changes: list[str]
    awaits_quota: bool = False
    """It happens only if Kueue reserves quota for the job under this policy's check."""


class Preview(Model):
    policy: str
    checks: list[str]
    """The AdmissionChecks that name the policy."""
    problem: str | None = None
    """Why they would be inactive."""
    jobs: list[JobPreview] = []
    unaffected: int = 0

    @property
    def harms(self) -> bool:
        return bool(self.problem) or any(job.effect is Effect.REJECTED for job in self.jobs)


def lines_of(preview: Preview) -> Iterator[Text]:
    title = f"CapacityPolicy/{preview.policy}"
    if not preview.checks:
        yield text(f"No AdmissionCheck in the cluster names {title}, so it would affect no job.")
        return
    for job in preview.jobs:
        when = " once it has quota" if job.awaits_quota else ""
        style = "bold red" if job.effect is Effect.REJECTED else "bold yellow"
        yield text(f"{job.namespace} {job.job}: ", "bold") + text(f"would be {job.effect}{when}", style)
        yield from (text(f"  {change}") for change in job.changes)
    if preview.problem:
        yield text(f"Its checks would be inactive: {preview.problem}", "bold red")
    effects = Counter(job.effect for job in preview.jobs)
    total = counted(len(preview.jobs) + preview.unaffected, "job")
    yield text(
        f"Of {total} under check {listed(preview.checks)}, {title} would reject {effects[Effect.REJECTED]} "
        f"and change {effects[Effect.CHANGED]}. Nothing was applied."
    )
