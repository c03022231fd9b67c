"""Rules for training across several TPU slices.

Nearly all are warnings: several slices in one job may just as well work independently.
"""

from collections.abc import Iterator, Sequence

from admission.accelerators.catalogue import Catalogue
from admission.api import names
from admission.api.base import Json
from admission.api.names import SourceName
from admission.api.settings import FieldPath
from admission.api.text import counted, quoted
from admission.preflight import labels
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import SliceUse
from admission.preflight.subject import PodSet, Subject, objects_in

SLICES = Rule(
    "multislice-slices",
    Severity.WARNING,
    "Slices that train together are multi-host, alike in generation and topology, and not v3.",
)
COMPLETIONS = Rule(
    "multislice-completions",
    Severity.WARNING,
    "`parallelism` and `completions` of a slice's Job are equal.",
)
BACKOFF = Rule(
    "multislice-backoff-limit",
    Severity.WARNING,
    "`backoffLimit` is 0, so that one failed pod restarts every slice.",
)
EXCLUSIVE = Rule(
    "multislice-exclusive-topology",
    Severity.WARNING,
    "JobSet's exclusive topology, by node pool, keeps each Job on a slice of its own. The gate relies on it.",
)
DNS = Rule(
    "host-network-dns",
    Severity.WARNING,
    "With `hostNetwork`, the hosts of a slice resolve each other's names only under `ClusterFirstWithHostNet`.",
)
GROUP_SIZE = Rule(
    "multislice-group-size",
    Severity.WARNING,
    "The `MultisliceGroupSize` selector equals the number of slices.",
)
AFFINITY = Rule(
    "multislice-affinity",
    Severity.WARNING,
    "Two JobSets can each take part of a `MultisliceGroup` and wait for ever, unless affinity keeps them apart. "
    "Reports it missing, naming another JobSet, or with the `Exists` test under `namespaceSelector`, as "
    "Google's published recipe has it, where it matches nothing.",
)
TOPOLOGY_KEY = Rule(
    "affinity-topology-key",
    Severity.ERROR,
    "A required inter-pod affinity term has no `topologyKey`, so the API server refuses the pods.",
)
RULES = (SLICES, COMPLETIONS, BACKOFF, EXCLUSIVE, DNS, GROUP_SIZE, AFFINITY, TOPOLOGY_KEY)

_REPEL_OTHER_JOBSETS = (
    f"In labelSelector, test {names.JOBSET_LABEL} with both Exists and NotIn; set namespaceSelector to {{}}."
)


def check(subject: Subject, uses: Sequence[SliceUse], catalogue: Catalogue) -> Iterator[Finding]:
    for pods in subject.pod_sets:
        yield from _topology_keys(pods)
    # Single-host replicas are an ordinary way to run many small jobs, unless they are set up as a group.
    running = (use for use in uses if use.pods.count != 0 and not use.pods.scaled_to_zero)
    slices = [use for use in running if (use.hosts > 1 or _in_group(use.pods))]
    total = sum(_slices_of(use) for use in slices)
    for use in slices:
        yield from _dns(use.pods)
        yield from _group_size(use.pods, total)
        yield from _affinity(use.pods, subject, total)
        if total > 1:
            yield from _alike(use, slices[0], catalogue)
            yield from _job_settings(use.pods)


def _in_group(pods: PodSet) -> bool:
    template = pods.template
    grouped = template.selects(labels.GROUP_SIZE) or template.selects(labels.GROUP)
    return bool(grouped) or pods.job.exclusive_topology == names.POOL_LABEL


def _slices_of(use: SliceUse) -> int:
    count, replicas = use.pods.count or 0, use.pods.replicas
    return replicas if replicas and count >= use.hosts else count // use.hosts


def _alike(use: SliceUse, first: SliceUse, catalogue: Catalogue) -> Iterator[Finding]:
    generation = catalogue.with_label(use.accelerator)
    if use.hosts == 1:
        message, fix = (
            f"A {use.topology} slice of {counted(use.chips, 'chip')} a pod is one host",
            "multi-host",
        )
    elif generation and generation.spec.multislice is False:
        message, fix = f"TPU {generation.name} has no Multislice", "newer"
    elif use.kind != first.kind:
        message, fix = (
            f"{quoted(use.pods.name)} and {quoted(first.pods.name)} ask for different slices",
            "equal",
        )
    else:
        return
    yield SLICES.finding(
        use.topology_path,
        f"{message}, so the slices cannot train together.",
        f"Use {fix} slices, unless they are meant to work independently.",
    )


def _job_settings(pods: PodSet) -> Iterator[Finding]:
    job = pods.job
    if job.parallelism is not None and job.completions != job.parallelism:
        yield COMPLETIONS.finding(
            pods.beside_template("completions"),
            f"{quoted(pods.name)} has parallelism {job.parallelism}, but completions is "
            f"{'not set' if job.completions is None else job.completions}.",
            "Set both to the hosts of one slice.",
        )
    if job.backoff_limit:
        yield BACKOFF.finding(
            pods.beside_template("backoffLimit"),
            f"With a backoffLimit of {job.backoff_limit}, a failed pod of {quoted(pods.name)} restarts alone "
            "while the other slices wait.",
            "Set backoffLimit: 0, and allow restarts with the JobSet's failurePolicy.maxRestarts.",
        )
    placed_otherwise = {
        labels.KUEUE_SLICE_TOPOLOGY,
        names.SLICE_TOPOLOGY_ANNOTATION,
    } & pods.template.annotations.keys()
    if job.exclusive_topology not in (None, names.POOL_LABEL) and not placed_otherwise:
        yield EXCLUSIVE.finding(
            ("metadata", "annotations", names.EXCLUSIVE_TOPOLOGY_ANNOTATION),
            f"Nothing keeps each Job of {quoted(pods.name)} on one slice, and a Job that is spread over two hangs.",
            f"Annotate the JobSet with {names.EXCLUSIVE_TOPOLOGY_ANNOTATION}: {names.POOL_LABEL}.",
        )


def _dns(pods: PodSet) -> Iterator[Finding]:
    spec = pods.template.spec
    if spec.get("hostNetwork") is True and spec.get("dnsPolicy") not in ("ClusterFirstWithHostNet", "None"):
        yield DNS.finding(
            pods.in_spec("hostNetwork"),
            f"On the host's network, the pods of {quoted(pods.name)} cannot resolve each other's names.",
            "Set dnsPolicy: ClusterFirstWithHostNet.",
        )


def _group_size(pods: PodSet, slices: int) -> Iterator[Finding]:
    size = pods.template.selects(labels.GROUP_SIZE)
    if size and slices and size != str(slices):
        yield GROUP_SIZE.finding(
            pods.selector_path(labels.GROUP_SIZE),
            f"{quoted(pods.name)} selects a group of size {quoted(size)}, but the job has {counted(slices, 'slice')}.",
            f'Select {labels.GROUP_SIZE}: "{slices}", or change replicas.',
        )


def _affinity(pods: PodSet, subject: Subject, slices: int) -> Iterator[Finding]:
    attracting, repelling = _on_jobset_name(pods, "podAffinity"), _on_jobset_name(pods, "podAntiAffinity")
    # The gate gives each job slices of its own, so under it there is no group to fight over.
    shared = subject.source != SourceName.QUEUED and pods.template.selects(labels.GROUP_SIZE)
    if shared and slices > 1 and not (attracting and repelling):
        yield AFFINITY.finding(
            pods.in_spec("affinity"),
            f"{quoted(pods.name)} can take part of a group while another JobSet takes the rest; neither then starts.",
            f"Require podAffinity to this JobSet's pods and podAntiAffinity to others', by {labels.GROUP}.",
        )
    for path, term in repelling:
        if "NotIn" not in _name_tests(term, "labelSelector"):
            continue
        if _name_tests(term, "namespaceSelector"):
            yield AFFINITY.finding(
                (*path, "namespaceSelector"),
                f"namespaceSelector tests the labels of Namespaces, which have no {names.JOBSET_LABEL}, so this "
                "anti-affinity matches no pod and prevents no deadlock.",
                _REPEL_OTHER_JOBSETS,
            )
        elif "Exists" not in _name_tests(term, "labelSelector"):
            yield AFFINITY.finding(
                (*path, "labelSelector"),
                "NotIn also matches pods of no JobSet, such as a DaemonSet's, which may be on every node.",
                _REPEL_OTHER_JOBSETS,
            )
    for terms, operator in ((attracting, "In"), (repelling, "NotIn")):
        for path, term in terms:
            values = _name_tests(term, "labelSelector").get(operator)
            if subject.name and isinstance(values, list) and subject.name not in values:
                yield AFFINITY.finding(
                    (*path, "labelSelector"),
                    f"This term is written for another JobSet: it does not name {quoted(subject.name)}.",
                    "Put this JobSet's name in its values.",
                )


def _on_jobset_name(pods: PodSet, kind: str) -> list[tuple[FieldPath, Json]]:
    return [(path, term) for path, term in pods.required_terms(kind) if _name_tests(term, "labelSelector")]


def _name_tests(term: Json, selector: str) -> dict[str, object]:
    """What a selector asks of the JobSet name label: values, by operator."""
    expressions = objects_in(term.get(selector), "matchExpressions")
    tests = {
        str(e.get("operator")): e.get("values") for _, e in expressions if e.get("key") == names.JOBSET_LABEL
    }
    match term.get(selector):
        case {"matchLabels": {names.JOBSET_LABEL: name}}:
            tests["In"] = [name]
    return tests


def _topology_keys(pods: PodSet) -> Iterator[Finding]:
    for path, term in pods.required_terms("podAffinity") + pods.required_terms("podAntiAffinity"):
        if not term.get("topologyKey"):
            yield TOPOLOGY_KEY.finding(
                path,
                f"An affinity term of {quoted(pods.name)} has no topologyKey.",
                "Put topologyKey beside labelSelector, not inside it.",
            )
