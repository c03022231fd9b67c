"""A StatefulSet. Its Workload outlives its pods, which it makes again after an eviction."""

from admission.api.base import Json
from admission.api.core import Job, settings_among
from admission.api.settings import misplaced_in
from admission.jobs.kind import JobKind


class StatefulSet(JobKind):
    api_version, kind, plural = "apps/v1", "StatefulSet", "statefulsets"
    metadata_only = False
    gated_pods = True

    def read(self, raw: Json) -> Job:
        # Kueue leaves the template's metadata out of the Workload.
        of_template = raw.get("spec", {}).get("template", {}).get("metadata", {}).get("annotations") or {}
        metadata = raw["metadata"]
        settings = settings_among(of_template | metadata.get("annotations", {}))
        return Job(metadata["uid"], settings, misplaced=misplaced_in(raw))
