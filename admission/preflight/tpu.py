"""Rules for fitting pods to one TPU slice."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.names import SourceName
from admission.api.text import counted, quoted
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import SliceUse
from admission.preflight.subject import PodSet, Subject, objects_in

UNKNOWN = Rule(
    "tpu-unknown",
    Severity.WARNING,
    "The catalogue has no such accelerator label: it is misspelt, or newer than this release.",
)
TOPOLOGY = Rule(
    "tpu-topology",
    Severity.ERROR,
    "The generation has no such topology. A warning for one made of whole cubes that Google does not document, "
    "or where pods name no generation.",
)
CHIPS = Rule(
    "tpu-chips",
    Severity.ERROR,
    "Each pod takes all the chips of one host. A warning for part of a single-host slice.",
)
PODS = Rule(
    "tpu-pods",
    Severity.ERROR,
    "A multi-host slice needs one pod on each host. A warning where the pods add up to whole slices some other "
    "way, or set the TPU runtime's bounds themselves.",
)
INDEXED = Rule(
    "tpu-indexed",
    Severity.WARNING,
    "GKE tells the hosts of a slice about each other only in an Indexed Job.",
)
SELECTORS = Rule(
    "tpu-selectors",
    Severity.WARNING,
    "GKE refuses TPU pods that do not select both an accelerator and a topology, unless a ResourceFlavor, a "
    "ComputeClass or a dynamic slice supplies them.",
)
PARTIAL = Rule(
    "tpu-partial-admission",
    Severity.WARNING,
    "Partial admission lets Kueue reserve quota for part of a multi-host slice, which the gate never starts.",
)
DYNAMIC = Rule(
    "dynamic-slice-source",
    Severity.ERROR,
    "A dynamic slice is formed from a reservation, so flex-start cannot bring one, and source DynamicSlice needs "
    "its annotation. A warning where the pods also select an ordinary topology.",
)
RULES = (UNKNOWN, SELECTORS, TOPOLOGY, CHIPS, PODS, PARTIAL, INDEXED, DYNAMIC)

# With these, a pod can use its host's chips without the rest of the slice.
_OWN_BOUNDS = ("TPU_HOST_BOUNDS", "TPU_PROCESS_BOUNDS")


def check(subject: Subject, uses: Sequence[SliceUse], catalogue: Catalogue) -> Iterator[Finding]:
    for pods in subject.pod_sets:
        yield from check_selectors(pods, catalogue)
        if pods.template.requests.get(names.TPU_RESOURCE, 0) > 0 and pods.count != 0:
            yield from _missing_selectors(pods, subject)
    yield from _dynamic_slices(subject)
    # A leader and its workers may share a slice, even if only one of them names the generation.
    together = Counter[Topology]()
    for use in uses:
        together[use.topology] += use.pods.count or 0
    for use in uses:
        generation = catalogue.with_label(use.accelerator)
        if use.shapes and not use.catalogued:
            yield _chips(use)
        elif use.hosts > 1 and (use.shapes or not (generation and generation.knows_topologies)):
            yield from _pods(use, together[use.topology])
            yield from _partial(use)
            yield from _indexed(use)


def check_selectors(pods: PodSet, catalogue: Catalogue) -> Iterator[Finding]:
    accelerator = pods.template.selects(names.TPU_LABEL)
    generation = catalogue.with_label(accelerator)
    if accelerator and not generation:
        # People write the generation's name for its label.
        named = catalogue.named(accelerator.removeprefix("tpu-"))
        close = [m.accelerator for m in named.machines if m.accelerator] if named else []
        close = close or difflib.get_close_matches(accelerator[:63], catalogue.labels, n=1)
        yield UNKNOWN.finding(
            pods.selector_path(names.TPU_LABEL),
            f"The catalogue has no TPU with the label {quoted(accelerator)}.",
            (f"Did you mean {close[0]}? " if close else "")
            + "If it is new, add it to the policy's tpuGenerations.",
        )
    text = pods.template.selects(names.TPU_TOPOLOGY_LABEL)
    if text is None:
        return
    path, topology = pods.selector_path(names.TPU_TOPOLOGY_LABEL), Topology.parse(text)
    if generation and generation.knows_topologies:
        fix = f"Use {generation.describe_topologies()}."
        if topology and (same_size := generation.topologies_of(topology.chips)):
            fix = f"For {counted(topology.chips, 'chip')}, use {' or '.join(map(str, same_size[:4]))}."
        if not (topology and generation.is_documented(topology)):
            possible = bool(topology and generation.is_made_of_cubes(topology))
            verdict = "is not a documented" if possible else "is not a"
            message = f"{quoted(text)} {verdict} topology of TPU {generation.name}."
            yield TOPOLOGY.finding(path, message, fix, certain=not possible)
        elif not catalogue.shapes(accelerator, topology):
            others = [shape.machine.accelerator for shape in generation.shapes(topology)]
            fix = f"Select {others[0]}." if others else "Check the machines in the policy's tpuGenerations."
            yield TOPOLOGY.finding(
                path, f"No {accelerator} machine is known to form {topology}.", fix, certain=False
            )
    elif topology is None:
        yield TOPOLOGY.finding(
            path,
            f"{quoted(text)} is not a TPU topology.",
            "Write it as 4x4 or 2x2x4.",
            certain=not accelerator,
        )
    elif not accelerator and not catalogue.shapes(None, topology):
        yield TOPOLOGY.finding(
            path,
            f"No TPU generation in the catalogue has the topology {topology}.",
            "`flexkeeper tpu show GENERATION` lists the topologies.",
            certain=False,
        )


def _missing_selectors(pods: PodSet, subject: Subject) -> Iterator[Finding]:
    template = pods.template
    dynamic = (
        subject.source == SourceName.DYNAMIC_SLICE or names.SLICE_TOPOLOGY_ANNOTATION in template.annotations
    )
    if dynamic or pods.incomplete or template.selects(names.COMPUTE_CLASS_LABEL):
        return
    named = {
        e.get("key")
        for term in template.affinity_terms
        for _, e in objects_in(term, "matchExpressions")
        if isinstance(e.get("key"), str)
    }
    named |= template.node_selector.keys()
    if missing := [label for label in (names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL) if label not in named]:
        yield SELECTORS.finding(
            pods.in_spec("nodeSelector"),
            f"{quoted(pods.name)} requests TPUs but does not select {' or '.join(missing)}, and GKE refuses such pods.",
            "Add what is missing to nodeSelector, unless the queue's ResourceFlavor does. "
            "`flexkeeper tpu show GENERATION` lists the values.",
        )


def _dynamic_slices(subject: Subject) -> Iterator[Finding]:
    key = names.SLICE_TOPOLOGY_ANNOTATION
    for pods in subject.on_flex_start:
        if key in pods.template.annotations:
            yield DYNAMIC.finding(
                (*pods.path, "metadata", "annotations", key),
                f"{quoted(pods.name)} asks for a dynamic slice, which is formed from reserved nodes. Source "
                f"{subject.source} cannot bring one.",
                f"Use a queue whose policy has source DynamicSlice, or select {names.TPU_TOPOLOGY_LABEL} in its place.",
                certain=pods.template.selects(names.TPU_TOPOLOGY_LABEL) is None,
            )
    for index in subject.selection.with_nodes if subject.source == SourceName.DYNAMIC_SLICE else ():
        pods = subject.pod_sets[index]
        if names.TPU_RESOURCE in pods.template.accelerators and key not in pods.template.annotations:
            yield DYNAMIC.finding(
                (*pods.path, "metadata", "annotations"),
                f"{quoted(pods.name)} names no shape for source DynamicSlice to form.",
                f"Give its pod template the annotation {key}, such as 4x4x8.",
                certain=not pods.incomplete,
            )


def _partial(use: SliceUse) -> Iterator[Finding]:
    least = use.pods.min_count
    if least and least.value < (use.pods.count or 0):
        yield PARTIAL.finding(
            least.path,
            f"Kueue may admit {quoted(use.pods.name)} with as few as {counted(least.value, 'pod')}, but a "
            f"{use.topology} slice works only with all {use.hosts}.",
            "Remove it, so that Kueue waits until it has quota for every pod.",
        )


def _chips(use: SliceUse) -> Finding:
    sizes = sorted({shape.machine.chips for shape in use.shapes})
    part_of_one_host = any(shape.hosts == 1 and shape.machine.chips > use.chips for shape in use.shapes)
    per_host = " or ".join(map(str, sizes))
    path = use.pods.request_path(names.TPU_RESOURCE)
    fix = f"Set {names.TPU_RESOURCE} to {per_host}. It counts the chips of one pod."
    if path[-1] == "type":  # A kind that names the machine, not the chips.
        fix = f"Use {' or '.join(shape.machine.name for shape in use.shapes)}."
    return CHIPS.finding(
        path,
        f"Each pod of {quoted(use.pods.name)} asks for {counted(use.chips, 'chip')}, but a host of a "
        f"{use.topology} slice has {per_host}.",
        fix,
        certain=use.accelerator is not None and not part_of_one_host,
    )


def _pods(use: SliceUse, together: int) -> Iterator[Finding]:
    pods = use.pods
    if not pods.count:
        return
    each = pods.count // (pods.replicas or 1)
    if each == use.hosts:
        return
    own_pool = pods.job.exclusive_topology == names.POOL_LABEL
    whole_slices = together % use.hosts == 0
    if whole_slices and not own_pool and (pods.replicas is None or together != pods.count):
        return  # Nothing says that these pods are meant to fill exactly one slice by themselves.
    short_by_choice = each < use.hosts and pods.sets_variable(*_OWN_BOUNDS)
    owner = f"Each replica of {quoted(pods.name)}" if (pods.replicas or 1) > 1 else quoted(pods.name)
    is_job = pods.job.parallelism is not None
    limiting = "completions" if is_job and each != pods.job.parallelism else "parallelism"
    if is_job:
        path = pods.beside_template(limiting)
        fix = f"Set parallelism and completions to {use.hosts}. For more slices, raise a JobSet's replicas."
    elif pods.count_path:
        path, fix = pods.count_path, f"Set {pods.count_path[-1]} so that each slice has {use.hosts} pods."
    else:
        path, fix = pods.path[:-1], f"Run {use.hosts} pods for each slice."
    yield PODS.finding(
        path,
        f"{owner} has {counted(each, 'pod')}, but a {use.topology} slice has {use.hosts} hosts.",
        fix,
        certain=use.catalogued and (own_pool or not whole_slices) and not short_by_choice,
    )


def _indexed(use: SliceUse) -> Iterator[Finding]:
    pods = use.pods
    if pods.job.completion_mode == "NonIndexed" and not pods.sets_variable("TPU_WORKER_ID", *_OWN_BOUNDS):
        yield INDEXED.finding(
            pods.beside_template("completionMode"),
            f"{quoted(pods.name)} spans {use.hosts} hosts but is not an Indexed Job, so GKE will not set "
            "TPU_WORKER_ID and TPU_WORKER_HOSTNAMES.",
            "Set completionMode: Indexed, and give the pods the subdomain of a headless Service.",
        )
