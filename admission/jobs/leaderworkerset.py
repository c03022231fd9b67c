"""A LeaderWorkerSet. Each group has a Workload, which outlives its pods and carries their templates."""

from admission.jobs.kind import JobKind


class LeaderWorkerSet(JobKind):
    api_version, kind, plural = "leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "leaderworkersets"
    optional = True
    gated_pods = True
