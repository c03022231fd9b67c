"""Rules for what flex-start does not sell, or does not do."""

import math
import re
from collections.abc import Iterator

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.gpus import most_gpus_per_node
from admission.api import names
from admission.api.names import MAX_RUN_SECONDS, MIN_RUN_SECONDS, SourceName
from admission.api.settings import STRATEGY_KEY
from admission.api.text import listed, quoted
from admission.preflight import labels
from admission.preflight.annotations import RUN_DURATION
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import slice_use
from admission.preflight.subject import PodSet, Subject, objects_in

MAX_VMS = 1000

TOO_MANY_VMS = Rule(
    "too-many-vms",
    Severity.ERROR,
    "The job needs more VMs than [one request brings](limits.md#a-job). A warning where pods may share a node.",
)
SPOT = Rule(
    "spot",
    Severity.ERROR,
    "Pods select Spot or preemptible nodes, or one ComputeClass priority has both `spot` and `flexStart`.",
)
RESERVATION = Rule(
    "reservation",
    Severity.ERROR,
    "Pods select a reservation, which flex-start cannot use. A warning for a ComputeClass priority.",
)
ANTI_AFFINITY = Rule(
    "pod-anti-affinity",
    Severity.WARNING,
    "GKE ignores required inter-pod anti-affinity when it counts nodes, so pods may not fit those that come.",
)
EPHEMERAL_VOLUME = Rule(
    "ephemeral-volume",
    Severity.WARNING,
    "Google lists ephemeral volumes as unsupported, without saying which kinds. `ephemeral` is reported; "
    "`emptyDir` is not.",
)
GENERATION = Rule("flex-start-generation", Severity.ERROR, "Flex-start does not sell this TPU generation.")
ZONE = Rule(
    "flex-start-zone",
    Severity.WARNING,
    "Pods select a zone or region where the catalogue does not list this TPU generation for flex-start.",
)
OBTAINABILITY = Rule(
    "obtainability-zone",
    Severity.ERROR,
    "GKE fails a request that has both the `OBTAINABILITY` strategy and a zone in its node selector.",
)
INDEXED = Rule(
    "indexed-recycling",
    Severity.WARNING,
    "Google asks for Indexed mode in a Job whose nodes GKE recycles.",
)
COMPUTE_CLASS = Rule(
    "queued-compute-class", Severity.WARNING, "Queued provisioning does not support custom ComputeClasses."
)
SINGLE_HOST = Rule(
    "queued-single-host-tpu",
    Severity.WARNING,
    "Google documents queued provisioning only for multi-host TPU slices. Whether a single-host request fails is "
    "not confirmed.",
)
AUTOPILOT = Rule(
    "autopilot",
    Severity.WARNING,
    "Pods select one of Autopilot's own classes, but use `hostNetwork` or a privileged container, which it denies.",
)
RULES = (
    TOO_MANY_VMS,
    SPOT,
    RESERVATION,
    ANTI_AFFINITY,
    EPHEMERAL_VOLUME,
    GENERATION,
    ZONE,
    OBTAINABILITY,
    INDEXED,
    COMPUTE_CLASS,
    SINGLE_HOST,
    AUTOPILOT,
)

_SPOT_SELECTORS = {
    labels.SPOT: ("true",),
    labels.PREEMPTIBLE: ("true",),
    labels.PROVISIONING: ("spot", "preemptible"),
}


def check(subject: Subject, catalogue: Catalogue) -> Iterator[Finding]:
    for pods in subject.on_flex_start:
        yield from check_selectors(pods, catalogue)
        yield from _pod_features(pods)
        yield from _autopilot(pods)
        if subject.source == SourceName.QUEUED:
            yield from _size(pods, catalogue)
            yield from _queued_selectors(pods, subject)
            yield from _single_host(pods, catalogue)
        if subject.recycling and pods.job.completion_mode == "NonIndexed":
            yield INDEXED.finding(
                pods.beside_template("completionMode"),
                f"{quoted(pods.name)} runs on nodes that GKE recycles, but is not an Indexed Job.",
                "Set completionMode: Indexed, as Google asks for node recycling.",
            )


def check_selectors(pods: PodSet, catalogue: Catalogue) -> Iterator[Finding]:
    yield from _selectors(pods)
    yield from _tpu_offer(pods, catalogue)


def _selectors(pods: PodSet) -> Iterator[Finding]:
    selects = pods.template.selects
    for label, values in _SPOT_SELECTORS.items():
        if selects(label) in values:
            yield SPOT.finding(
                pods.selector_path(label),
                f"{quoted(pods.name)} selects Spot or preemptible nodes, which flex-start nodes never are.",
                f"Remove the {label} selector, or run the job without flex-start.",
            )
    for label in (names.RESERVATION_LABEL, labels.RESERVATION_AFFINITY):
        value = selects(label)
        if value and value.lower() not in ("none", "no_reservation"):
            yield RESERVATION.finding(
                pods.selector_path(label),
                f"{quoted(pods.name)} selects a reservation, which flex-start cannot use.",
                f"Remove the {label} selector, or run the job without flex-start.",
            )
    run = selects(labels.RUN_DURATION)
    if run and not (re.fullmatch(r"[0-9]{1,12}", run) and MIN_RUN_SECONDS <= int(run) <= MAX_RUN_SECONDS):
        yield RUN_DURATION.finding(
            pods.selector_path(labels.RUN_DURATION),
            f"{quoted(pods.name)} selects nodes with a run duration of {quoted(run)}.",
            f"Set it to a whole number of seconds from {MIN_RUN_SECONDS} to {MAX_RUN_SECONDS}.",
        )


def _pod_features(pods: PodSet) -> Iterator[Finding]:
    for path, _ in pods.required_terms("podAntiAffinity")[:1]:
        yield ANTI_AFFINITY.finding(
            path,
            f"{quoted(pods.name)} has inter-pod anti-affinity. Flex-start ignores it when counting nodes, "
            "so pods may stay Pending once those come.",
            "Remove it. To get a node for each pod, request all of a node's accelerators.",
        )
    for index, volume in objects_in(pods.template.spec, "volumes"):
        if "ephemeral" in volume:
            yield EPHEMERAL_VOLUME.finding(
                pods.in_spec("volumes", index, "ephemeral"),
                f"{quoted(pods.name)} has an ephemeral volume, which Google lists as unsupported on flex-start.",
                "Use a PersistentVolumeClaim.",
            )


def _autopilot(pods: PodSet) -> Iterator[Finding]:
    if pods.template.selects(names.COMPUTE_CLASS_LABEL) not in labels.AUTOPILOT_CLASSES:
        return
    spec = pods.template.spec
    denied = [pods.in_spec("hostNetwork")] if spec.get("hostNetwork") is True else []
    for index, container in objects_in(spec, "containers"):
        match container:
            case {"securityContext": {"privileged": True}}:
                denied.append(pods.in_spec("containers", index, "securityContext", "privileged"))
    for path in denied[:1]:
        yield AUTOPILOT.finding(
            path,
            f"{quoted(pods.name)} selects an Autopilot class, and Autopilot denies pods that set {path[-1]}.",
            "Run it on a Standard cluster, or remove the field if the job does not need it.",
        )


def _tpu_offer(pods: PodSet, catalogue: Catalogue) -> Iterator[Finding]:
    selects = pods.template.selects
    generation = catalogue.with_label(selects(names.TPU_LABEL))
    if generation is None:
        return
    if generation.spec.flex_start is False:
        sold = [other.name for other in catalogue.generations if other.spec.flex_start]
        yield GENERATION.finding(
            pods.selector_path(names.TPU_LABEL),
            f"Flex-start does not sell TPU {generation.name}.",
            f"Use a generation that it sells ({listed(sold, 8)}), or run the job without flex-start.",
            certain=not pods.has_other_priorities,
        )
        return
    regions = [zone.rpartition("-")[0] for zone in generation.zones]
    for label, known in ((names.ZONE_LABEL, generation.zones), (labels.REGION, regions)):
        place = selects(label)
        if place and known and place not in known:
            yield ZONE.finding(
                pods.selector_path(label),
                f"Flex-start is not known to sell TPU {generation.name} in {quoted(place)}.",
                f"Use one of {listed(generation.zones, 8)}, or add the zone to the policy's tpuGenerations.",
            )


def _size(pods: PodSet, catalogue: Catalogue) -> Iterator[Finding]:
    tpus = slice_use(pods, catalogue)
    if tpus and tpus.hosts > 1:
        if tpus.hosts > MAX_VMS:  # Each slice is a request of its own.
            yield TOO_MANY_VMS.finding(
                tpus.topology_path,
                f"One {tpus.topology} slice has {tpus.hosts} VMs, and a request brings at most {MAX_VMS}.",
                "Use several smaller slices.",
                certain=tpus.catalogued,
            )
    elif pods.count and pods.count > MAX_VMS:
        chips, per_node = pods.template.chips, 0
        if tpus:
            per_node = tpus.topology.chips // tpus.chips
        elif chips > 1:  # Pods that ask for one GPU may share it, by time or by partition.
            per_node = most_gpus_per_node(pods.template.selects(names.GPU_LABEL)) // chips
        fewest = math.ceil(pods.count / per_node) if per_node else 1
        need = f"need at least {fewest}" if fewest > MAX_VMS else f"may need more than {MAX_VMS}"
        yield TOO_MANY_VMS.finding(
            pods.beside_template("parallelism"),
            f"The {pods.count} pods of {quoted(pods.name)} {need} VMs, and a request brings at most {MAX_VMS}.",
            "Split the job, or use larger machines.",
            certain=fewest > MAX_VMS,
        )


def _single_host(pods: PodSet, catalogue: Catalogue) -> Iterator[Finding]:
    tpus = slice_use(pods, catalogue)
    if tpus and any(shape.hosts == 1 for shape in tpus.shapes) and tpus.hosts == 1:
        yield SINGLE_HOST.finding(
            tpus.topology_path,
            f"{quoted(pods.name)} asks for single-host {tpus.topology} slices, and Google documents queued "
            "provisioning only for multi-host ones.",
            "If GKE refuses the request, use a queue whose policy has source NodeByNode.",
        )


def _queued_selectors(pods: PodSet, subject: Subject) -> Iterator[Finding]:
    own = subject.setting(STRATEGY_KEY)
    strategy = own.value if own else subject.policy.parameters.get(names.STRATEGY_PARAMETER)
    if strategy == names.OBTAINABILITY and names.ZONE_LABEL in pods.template.node_selector:
        yield OBTAINABILITY.finding(
            pods.selector_path(names.ZONE_LABEL),
            f"{quoted(pods.name)} selects one zone, but the {names.OBTAINABILITY} strategy searches them all.",
            f'Remove the selector, or set {STRATEGY_KEY} to "".',
        )
    compute_class = pods.template.selects(names.COMPUTE_CLASS_LABEL)
    if compute_class and compute_class not in labels.AUTOPILOT_CLASSES:
        yield COMPUTE_CLASS.finding(
            pods.selector_path(names.COMPUTE_CLASS_LABEL),
            f"{quoted(pods.name)} selects ComputeClass {quoted(compute_class)}, which queued provisioning "
            "does not support.",
            "Select the accelerator instead, or use a queue whose policy has source NodeByNode.",
        )
