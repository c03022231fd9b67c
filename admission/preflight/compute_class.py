"""Rules for the priorities of a ComputeClass, which only `lint` sees."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.gpus import gpus_per_node
from admission.accelerators.topology import Topology
from admission.api import names
from admission.api.compute_class import ComputeClassSpec, Priority
from admission.api.names import MAX_RUN_SECONDS, MIN_RUN_SECONDS
from admission.api.settings import FieldPath
from admission.api.text import span
from admission.preflight import gpu, node_labels, tpu
from admission.preflight.annotations import RUN_DURATION
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.flex_start import RESERVATION, SPOT

LEAD_TIME = Rule(
    "compute-class-lead-time",
    Severity.ERROR,
    "`nodeRecycling.leadTimeSeconds` is from 1 to the longest run. A warning if it is not shorter than the "
    "run duration, which makes every node due from its birth.",
)
RULES = (LEAD_TIME,)


def check(spec: ComputeClassSpec, catalogue: Catalogue) -> Iterator[Finding]:
    hardware = []
    for index, priority in enumerate(spec.priorities):
        path = ("spec", "priorities", index)
        hardware.append([*_labels(priority, path, catalogue), *_counts(priority, path, catalogue)])
        if priority.flex_start.enabled:
            yield from _flex_start(priority, path)
    # GKE passes over a priority that it cannot serve, so the class works if any other does.
    doomed = all(any(finding.severity is Severity.ERROR for finding in found) for found in hardware)
    for finding in chain(*hardware):
        yield finding if doomed else replace(finding, severity=Severity.WARNING)


def _labels(priority: Priority, path: FieldPath, catalogue: Catalogue) -> Iterator[Finding]:
    written_at = {
        names.TPU_LABEL: (*path, "tpu", "type"),
        names.TPU_TOPOLOGY_LABEL: (*path, "tpu", "topology"),
        names.GPU_LABEL: (*path, "gpu", "type"),
    }
    return node_labels.check(
        "priority", priority.node_labels, written_at, catalogue, on_flex_start=priority.flex_start.enabled
    )


def _counts(priority: Priority, path: FieldPath, catalogue: Catalogue) -> Iterator[Finding]:
    tpus, gpus = priority.tpu, priority.gpu
    topology = Topology.parse(tpus.topology)
    sizes = (
        sorted({shape.machine.chips for shape in catalogue.shapes(tpus.type, topology)}) if topology else []
    )
    if tpus.count and sizes and tpus.count not in sizes:
        per_host = " or ".join(map(str, sizes))
        yield tpu.CHIPS.finding(
            (*path, "tpu", "count"),
            f"count is {tpus.count}, but a host of a {topology} slice has {per_host} chips.",
            f"Set it to {per_host}. It counts the chips of one node.",
            certain=tpus.type is not None,
        )
    if (most := gpus_per_node(gpus.type)) and (gpus.count or 0) > most:
        yield gpu.COUNT.finding(
            (*path, "gpu", "count"),
            f"count is {gpus.count}, but no {gpus.type} node has more than {most} GPUs.",
            f"Set it to at most {most}. It counts the GPUs of one node.",
        )


def _flex_start(priority: Priority, path: FieldPath) -> Iterator[Finding]:
    split = "Make them two priorities."
    if priority.spot:
        yield SPOT.finding((*path, "spot"), "One priority asks for both Spot and flex-start.", split)
    if priority.reservations.affinity != "None":
        message = "One priority asks for both a reservation and flex-start, so GKE creates no pool for it."
        yield RESERVATION.finding((*path, "reservations"), message, split, certain=False)
    run = priority.max_run_duration_seconds
    if not MIN_RUN_SECONDS <= run <= MAX_RUN_SECONDS:
        yield RUN_DURATION.finding(
            (*path, "maxRunDurationSeconds"),
            f"maxRunDurationSeconds is {run}.",
            f"Set it to a whole number of seconds from {MIN_RUN_SECONDS} to {MAX_RUN_SECONDS}.",
        )
    if recycling := priority.flex_start.node_recycling:
        lead, where = recycling.lead_time_seconds, (*path, "flexStart", "nodeRecycling", "leadTimeSeconds")
        if lead is None or not 1 <= lead <= MAX_RUN_SECONDS:
            message = f"leadTimeSeconds is {'not set' if lead is None else lead}."
            yield LEAD_TIME.finding(
                where, message, f"Set it from 1 to {MAX_RUN_SECONDS}, below the run duration."
            )
        elif lead >= run >= MIN_RUN_SECONDS:
            yield LEAD_TIME.finding(
                where,
                f"A lead time of {span(lead)} is not shorter than the run of {span(run)}, so every node is due "
                "for replacement as soon as it starts.",
                "Lower leadTimeSeconds, or raise maxRunDurationSeconds.",
                certain=False,
            )
