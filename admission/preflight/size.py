"""Rules for jobs that are larger than Kueue or the gate can take."""

from collections.abc import Iterator, Sequence

from admission.api.names import SourceName
from admission.demand.selection import MAX_POD_SETS
from admission.demand.slices import MAX_SLICES
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import SliceUse
from admission.preflight.subject import Subject

SLICES = Rule("too-many-slices", Severity.ERROR, "The job needs more slices than the gate gets for one job.")
POD_SETS = Rule(
    "too-many-pod-sets",
    Severity.ERROR,
    "A job in a queue has more pod templates than a Workload holds, so Kueue cannot make one for it.",
)
RULES = (SLICES, POD_SETS)


def check(subject: Subject, uses: Sequence[SliceUse]) -> Iterator[Finding]:
    sliced = [use for use in uses if use.hosts > 1 and not use.pods.elsewhere]
    total = sum((use.pods.count or 0) // use.hosts for use in sliced)
    # These two sources record no slice on the claim.
    if total > MAX_SLICES and subject.source not in (SourceName.NODE_BY_NODE, SourceName.INSTANCE_GROUP):
        yield SLICES.finding(
            sliced[0].topology_path,
            f"The job needs {total} slices, and flexkeeper gets at most {MAX_SLICES} for one job.",
            "Ask for fewer, or for larger ones.",
        )
    if subject.queue and len(subject.pod_sets) > MAX_POD_SETS:
        yield POD_SETS.finding(
            subject.pod_sets[MAX_POD_SETS].path,
            f"The job has {len(subject.pod_sets)} pod templates, and Kueue takes at most {MAX_POD_SETS}.",
            "Use replicas of one template where they are alike, or split the job.",
        )
