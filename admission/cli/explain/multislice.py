"""The Cloud Logging filter that gathers the logs of all of a Multislice job's workers."""

import json
import re

from admission.api.base import Json
from admission.api.names import TPU_RESOURCE
from admission.cli.common.job.details import JobDetails


def log_filter(details: JobDetails) -> str | None:
    owner = details.workload.metadata.controller if details.workload else None
    if owner is None or owner.kind != "JobSet" or _slices(details) < 2:
        return None
    # gcloud names a cluster gke_PROJECT_LOCATION_NAME. Under any other name we cannot tell which it is.
    cluster = re.fullmatch(r"(?:gke|connectgateway)_[^_]+_[^_]+_([^_]+)", details.cluster)
    terms = {
        "resource.type": "k8s_container",
        "resource.labels.cluster_name": cluster and cluster[1],
        "resource.labels.namespace_name": details.namespace,
        'labels."k8s-pod/jobset_sigs_k8s_io/jobset-name"': owner.name,
    }
    return "\n".join(f"{field}={json.dumps(value)}" for field, value in terms.items() if value)


def _slices(details: JobDetails) -> int:
    if details.job and details.job["kind"] == "JobSet":
        roles = details.job["spec"].get("replicatedJobs", ())
        return sum(role.get("replicas", 1) for role in roles if _spans_tpu_hosts(role["template"]["spec"]))
    held = [claim.status.capacity for claim in details.claims if claim.status.capacity]
    return sum(bool(request.shape) for capacity in held for request in capacity.requests)


def _spans_tpu_hosts(job: Json) -> bool:
    containers = job["template"]["spec"]["containers"]
    uses_tpus = any(TPU_RESOURCE in c.get("resources", {}).get("limits", {}) for c in containers)
    return uses_tpus and job.get("parallelism", 1) > 1
