"""Faults in how ClusterQueues, their checks and their flavors are put together. Pure."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence

from admission.api import names
from admission.api.names import SourceName
from admission.api.text import counted, listed
from admission.cli.doctor.checks import capacity_checks
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup, name_of
from admission.demand.templates import ACCELERATOR_PREFIXES
from admission.preflight import labels
from admission.preflight import queues as rules
from admission.preflight.queues import CapacityCheck, Flavor, Queue

_FLEX_START_SOURCES = (SourceName.QUEUED, SourceName.NODE_BY_NODE)

Checks = Mapping[str, CapacityCheck | None]


def queues(setup: Setup) -> Iterator[Finding]:
    if setup.checks is None or setup.queues is None or setup.flavors is None:
        yield unseen("Queues", "list ClusterQueues, ResourceFlavors and AdmissionChecks")
        return
    checks = capacity_checks(setup)
    flavors = {name_of(raw): Flavor.read(raw) for raw in setup.flavors}
    every = list(map(Queue.of, setup.queues))
    our_checks = sorted(name for name, check in checks.items() if check and check.ours)
    ours = [queue for queue in every if not queue.flavors_by_check.keys().isdisjoint(our_checks)]
    faults = [fault for queue in ours for fault in _faults(queue, checks, flavors)]
    yield from faults
    if our_checks and not ours:
        fix = _adoption(every, checks, flavors, our_checks[0]) or (
            f"Add {listed(our_checks)} to a ClusterQueue's spec.admissionChecksStrategy."
        )
        yield finding("Queues", Level.WARNING, "No ClusterQueue uses a check of flexkeeper's.", fix)
    elif ours and not faults:
        yield finding("Queues", Level.OK, f"No fault in {counted(len(ours), 'ClusterQueue')} with our check.")
    if unlabelled := sorted({name for queue in ours for name in _unlabelled(queue, checks, flavors)}):
        message = (
            f"Flavor {listed(unlabelled)} does not select {names.FLEX_START_LABEL}. That matters only if GKE "
            "creates node pools for you: it makes them flex-start only for pods that select it."
        )
        yield finding("Queues", Level.OK, message)


def _faults(queue: Queue, checks: Checks, flavors: Mapping[str, Flavor]) -> Iterator[Finding]:
    absent = [f"AdmissionCheck {name}" for name in sorted(queue.flavors_by_check.keys() - checks.keys())]
    absent += [f"ResourceFlavor {name}" for name in sorted(queue.flavors.keys() - flavors.keys())]
    for what in absent:
        message = f"ClusterQueue {queue.name} admits nothing, as its {what} does not exist."
        yield finding("Queues", Level.ERROR, message, "Create it, or take it out of the ClusterQueue.")
    for found in rules.check(queue, checks, flavors):
        yield finding("Queues", Level(found.severity), found.message, found.fix)


def _adoption(every: Sequence[Queue], checks: Checks, flavors: Mapping[str, Flavor], ours: str) -> str | None:
    """Puts our check in the place of a built-in one. Only the name changes, so its onFlavors stay."""
    for queue in every:
        for index, rule in enumerate(queue.queue.spec.admission_checks_strategy.admission_checks):
            theirs = checks.get(rule.name)
            if theirs is None or (theirs.policy and not rules.managed_by(theirs.policy, queue)):
                continue
            if any(
                flavors[name].spec.topology_name
                for name in queue.flavors_by_check[rule.name] & flavors.keys()
            ):
                continue  # That flavor would no longer scale from zero.
            path = f"/spec/admissionChecksStrategy/admissionChecks/{index}/name"
            patch = [
                {"op": "test", "path": path, "value": rule.name},
                {"op": "replace", "path": path, "value": ours},
            ]
            command = [
                "kubectl",
                "patch",
                "clusterqueue",
                queue.name,
                "--type",
                "json",
                "--patch",
                json.dumps(patch),
            ]
            return (
                f"Swap {rule.name} for {ours}, which costs waiting jobs their place in Google's queue: "
                f"{shlex.join(command)}"
            )
    return None


def _unlabelled(queue: Queue, checks: Checks, flavors: Mapping[str, Flavor]) -> Iterator[str]:
    """Accelerator flavors on flex-start that name neither that nor a node pool."""
    for name, under in queue.flavors_by_check.items():
        check = checks.get(name)
        if check and check.ours and check.policy and check.policy.source in _FLEX_START_SOURCES:
            for flavor in under & flavors.keys() & queue.flavors.keys():
                given = flavors[flavor].spec.node_labels
                accelerated = any(
                    r.name.startswith(ACCELERATOR_PREFIXES) for r in queue.flavors[flavor].resources
                )
                if accelerated and not (labels.names_flex_start(given) or names.POOL_LABEL in given):
                    yield flavor
