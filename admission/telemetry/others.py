"""The gauges' entries for jobs that have no claim, such as those of Kueue's built-in check."""

from collections.abc import Iterable
from datetime import datetime

from admission.accounting.holdings import Activity
from admission.accounting.others import Lookups, OtherJob, jobs_of_others
from admission.api.phases import Reason
from admission.api.provisioning import ProvisioningRequest
from admission.telemetry.entries import NOT_DUE, Entry, epoch
from admission.telemetry.labels import NO_ACCELERATOR, LabelLimiter

# As long before the end as our own jobs are warned by default.
_DUE_SECONDS = 3600


def accelerator_asked(request: ProvisioningRequest, label: LabelLimiter) -> str:
    return label(request.detail("AcceleratorType") or NO_ACCELERATOR)


def entries_of_others(
    requests: Iterable[ProvisioningRequest], cluster: Lookups, label: LabelLimiter, now: datetime
) -> dict[tuple[str, str], Entry]:
    """By namespace and UID: that of the Workload, or of a request that has none."""
    return {
        (job.namespace, job.uid): _entry(job, label, now)
        for job in jobs_of_others(requests, cluster, now)
        if not job.failed
    }


def _entry(job: OtherJob, label: LabelLimiter, now: datetime) -> Entry:
    since, end = job.queued_since, job.ends_at
    return Entry(
        job=(job.kind, job.name),
        accelerator=accelerator_asked(job.requests[0], label),
        activity=Activity.WAITING if since else Activity.RUNNING,
        reason=Reason.WAITING_FOR_CAPACITY.value,
        waiting_since=epoch(since),
        requested_at=epoch(since),
        expires_at=epoch(end),
        successor="none" if end and (end - now).total_seconds() <= _DUE_SECONDS else NOT_DUE,
    )
