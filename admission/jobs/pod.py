"""A bare Pod, a pod group, or a pod of a Deployment. Only Pods own such a Workload, and it goes with them."""

from dataclasses import replace

from admission.api import names
from admission.api.base import Json, Metadata
from admission.api.core import Job
from admission.jobs.kind import JobKind


class Pods(JobKind):
    api_version, kind, plural = "v1", "Pod", "pods"
    label = names.MANAGED_LABEL
    gated_pods = True
    why_not_restartable = (
        "Kueue stops a Pod by deleting it, and nothing would resume it, so it is never moved. "
        "Run it as a Job or a StatefulSet to have that."
    )

    def read(self, raw: Json) -> Job:
        return replace(super().read(raw), parent=Metadata.read(raw["metadata"]).controller)
