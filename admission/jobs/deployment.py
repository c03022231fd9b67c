"""A Deployment. Each of its pods has a Workload, so it is only the parent whose settings those take."""

from admission.jobs.kind import JobKind


class Deployment(JobKind):
    # Kubernetes copies a Deployment's annotations to its ReplicaSet, which is the pod's owner.
    api_version, kind, plural = "apps/v1", "ReplicaSet", "replicasets"
