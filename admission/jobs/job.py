"""A batch Job."""

from admission.api.base import Json
from admission.api.core import Job
from admission.jobs.kind import JobKind


class BatchJob(JobKind):
    api_version, kind, plural = "batch/v1", "Job", "jobs"
    metadata_only = False
    suspendable = True

    def read(self, raw: Json) -> Job:
        return Job.read(raw)
