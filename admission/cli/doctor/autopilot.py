"""What cannot work on Autopilot, and what a queue needs there. Pure."""

from collections.abc import Iterator

from admission.cli.doctor.checks import gates
from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.project import Project
from admission.cli.doctor.setup import Setup, name_of
from admission.demand.templates import GPU_RESOURCE
from admission.gcp.errors import ComputeError

_NODE_PREFIX = "gk3-"


def autopilot(setup: Setup, project: Project | None) -> Iterator[Finding]:
    if project and not isinstance(project.cluster, ComputeError):
        evidence = "This is an Autopilot cluster." * project.cluster.autopilot.enabled
    else:
        evidence = "The node names are Autopilot's." * setup.node_name.startswith(_NODE_PREFIX)
    if not evidence:
        return
    yield finding(
        "Autopilot",
        Level.WARNING,
        f"{evidence} Autopilot is reported to refuse changes to nodes, so spare nodes, Multislice, elastic jobs, "
        "the repair of single nodes, holds on idle nodes and the taint on ending nodes cannot work.",
        "Run such jobs on a Standard cluster. A plain job can start, renew and be repaired by a whole new set. "
        "See docs/admin/sources.md.",
    )
    specs = {name_of(raw): raw.get("spec") or {} for raw in setup.flavors or ()}
    for queue in {gate.queue.name: gate.queue for gate in gates(setup)}.values():
        if "ephemeral-storage" not in queue.resources:
            yield finding(
                "Autopilot",
                Level.WARNING,
                f"ClusterQueue {queue.name} has no quota for ephemeral-storage, which Autopilot has every pod "
                "request, so Kueue admits none.",
                "Cover it beside cpu and memory, as manifests/examples/queue.yaml does.",
            )
        for name, flavor in queue.flavors.items():
            tolerated = {each.get("key") for each in specs.get(name, {}).get("tolerations") or ()}
            served = {amount.name for amount in flavor.resources if str(amount.nominal_quota) != "0"}
            if GPU_RESOURCE in tolerated and served - {GPU_RESOURCE}:
                yield finding(
                    "Autopilot",
                    Level.WARNING,
                    f"In ClusterQueue {queue.name}, flavor {name} can give the {GPU_RESOURCE} toleration to pods "
                    "without GPUs, which Autopilot refuses.",
                    "Remove that toleration, or give the other resources a flavor of their own.",
                )
