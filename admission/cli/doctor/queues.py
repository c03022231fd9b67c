"""Faults in how AdmissionChecks, ClusterQueues and flavors are put together. Pure."""

from collections.abc import Iterator

from admission.api import names
from admission.api.base import Json, find_condition
from admission.api.kueue import AdmissionCheck, ClusterQueue
from admission.api.policy import SourceName
from admission.api.text import counted, listed
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup

BUILT_IN = f"{names.KUEUE_GROUP}/provisioning-request"
_SOURCES_WITH_STANDING_NODES = ("DynamicSlice",)


def sources_by_check(setup: Setup) -> dict[str, str]:
    """Our checks, and where each gets its capacity."""
    policies = {_name(policy): policy.get("spec", {}).get("source") for policy in setup.policies or ()}
    sources = {}
    for check in _served_by(setup, names.CONTROLLER_NAME):
        reference = check["spec"].get("parameters", {})
        chosen = reference.get("kind") == "CapacityPolicy" and policies.get(reference.get("name"))
        sources[_name(check)] = chosen or SourceName.QUEUED
    return sources


def checks(setup: Setup) -> Iterator[Finding]:
    if setup.checks is None:
        yield unseen("Checks", "list AdmissionChecks")
        return
    ours = _served_by(setup, names.CONTROLLER_NAME)
    if not ours:
        message = f"No AdmissionCheck has controllerName {names.CONTROLLER_NAME}."
        yield finding("Checks", Level.WARNING, message, "Create one, as manifests/examples/queue.yaml does.")
    for raw in ours:
        name = _name(raw)
        try:
            active = find_condition(AdmissionCheck.read(raw).status.conditions, "Active", None)
        except ValueError as error:
            yield finding("Checks", Level.ERROR, f"{name} cannot be read: {error}.", "Correct that field.")
            continue
        if active is None:
            fix = f"See that the controller runs: kubectl -n {setup.namespace} logs deployment/flexkeeper"
            yield finding("Checks", Level.ERROR, f"{name} has not been taken up by flexkeeper.", fix)
        elif active.status != "True":
            fix = (
                f"Its queues admit nothing until that is mended. See: kubectl describe admissioncheck {name}"
            )
            yield finding("Checks", Level.ERROR, f"{name} is inactive: {active.message}", fix)
        else:
            yield finding("Checks", Level.OK, f"{name} is active.")


def queues(setup: Setup) -> Iterator[Finding]:
    if setup.checks is None or setup.queues is None or setup.flavors is None:
        yield unseen("Queues", "list ClusterQueues, ResourceFlavors and AdmissionChecks")
        return
    sources = sources_by_check(setup)
    ours = [queue for queue in setup.queues if sources.keys() & _flavors_by_check(queue).keys()]
    faults = [fault for queue in ours for fault in _faults(queue, setup, sources)]
    yield from faults
    if sources and not ours:
        fix = f"Add {listed(sorted(sources))} to a ClusterQueue's spec.admissionChecksStrategy."
        yield finding("Queues", Level.WARNING, "No ClusterQueue uses a check of flexkeeper's.", fix)
    elif ours and not faults:
        yield finding("Queues", Level.OK, f"No fault in {counted(len(ours), 'ClusterQueue')} with our check.")


def _faults(queue: Json, setup: Setup, sources: dict[str, str]) -> Iterator[Finding]:
    name, covered = _name(queue), _flavors_by_check(queue)
    flavors = {_name(flavor): flavor.get("spec", {}) for flavor in setup.flavors or ()}
    absent = [f"AdmissionCheck {c}" for c in sorted(covered.keys() - set(map(_name, setup.checks or ())))]
    absent += [f"ResourceFlavor {flavor}" for flavor in sorted(_flavors(queue) - flavors.keys())]
    for what in absent:
        message = f"ClusterQueue {name} admits nothing, as its {what} does not exist."
        yield finding("Queues", Level.ERROR, message, "Create it, or take it out of the ClusterQueue.")

    for check in sorted(sources.keys() & covered.keys()):
        for rival in map(_name, _served_by(setup, BUILT_IN)):
            if shared := sorted(covered[check] & covered.get(rival, frozenset())):
                message = (
                    f"ClusterQueue {name} has both {check} and Kueue's built-in check {rival} on flavor "
                    f"{listed(shared)}, so a job asks for its capacity twice."
                )
                fix = f"Take {rival} out of its admissionChecksStrategy, or part the two with onFlavors."
                yield finding("Queues", Level.ERROR, message, fix)
        topology_aware = sorted(f for f in covered[check] if flavors.get(f, {}).get("topologyName"))
        if topology_aware and sources[check] not in _SOURCES_WITH_STANDING_NODES:
            message = (
                f"In ClusterQueue {name}, topology-aware flavor {listed(topology_aware)} cannot scale from "
                f"zero under {check}: Kueue reserves quota only where nodes exist already."
            )
            fix = "Use a flavor without topologyName, or leave that flavor to Kueue's built-in check."
            yield finding("Queues", Level.ERROR, message, fix)


def _flavors(queue: Json) -> frozenset[str]:
    groups = queue.get("spec", {}).get("resourceGroups", ())
    return frozenset(flavor["name"] for group in groups for flavor in group.get("flavors", ()))


def _flavors_by_check(raw: Json) -> dict[str, frozenset[str]]:
    queue = ClusterQueue.read(raw)
    rules = queue.spec.admission_checks_strategy.admission_checks
    return {rule.name: queue.flavors_under(rule.name) or _flavors(raw) for rule in rules}


def _served_by(setup: Setup, controller: str) -> list[Json]:
    return [
        check for check in setup.checks or () if check.get("spec", {}).get("controllerName") == controller
    ]


def _name(raw: Json) -> str:
    return str(raw["metadata"]["name"])
