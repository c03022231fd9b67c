"""Every rule, and running them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain

from admission.accelerators.catalogue import Catalogue
from admission.preflight import (
    annotations,
    compute_class,
    flex_start,
    gpu,
    keys,
    lifetime,
    multikueue,
    multislice,
    nodes,
    queues,
    size,
    tpu,
    unmatched,
)
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import slice_use
from admission.preflight.subject import Subject

RULES: dict[str, tuple[Rule, ...]] = {
    "Annotations": annotations.RULES + keys.RULES,
    "Renewal and waiting": lifetime.RULES,
    "Flex-start": flex_start.RULES + nodes.RULES + compute_class.RULES,
    "GPU": gpu.RULES,
    "TPU": tpu.RULES,
    "Multislice": multislice.RULES,
    "MultiKueue": multikueue.RULES,
    "Size": size.RULES,
    "Queues": queues.RULES + unmatched.RULES,
}


def check(subject: Subject, catalogue: Catalogue, disabled: Collection[str] = ()) -> list[Finding]:
    """What is wrong with a job, errors first."""
    uses = [use for pods in subject.pod_sets if (use := slice_use(pods, catalogue))]
    found = chain(
        keys.check(subject),
        annotations.check(subject),
        lifetime.check(subject, uses),
        multikueue.check(subject),
        nodes.check(subject),
        size.check(subject, uses),
        *map(gpu.check, subject.pod_sets),
        flex_start.check(subject, catalogue),
        tpu.check(subject, uses, catalogue),
        multislice.check(subject, uses, catalogue),
    )
    # A job can run without the podSets that have no pods, whatever is wrong with them.
    empty = {pods.path[:-1] for pods in subject.pod_sets if pods.scaled_to_zero and not pods.autoscaled}
    softened = (
        replace(f, severity=Severity.WARNING)
        if any(f.path[:n] in empty for n in range(len(f.path) + 1))
        else f
        for f in found
    )
    return enabled(softened, disabled)


def enabled(findings: Iterable[Finding], disabled: Collection[str]) -> list[Finding]:
    wanted = (finding for finding in findings if finding.id not in disabled)
    return sorted(wanted, key=lambda finding: finding.severity != Severity.ERROR)
