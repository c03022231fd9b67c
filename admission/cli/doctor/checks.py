"""The AdmissionChecks that get nodes, and whether ours are active. Pure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from admission.accelerators.catalogue import Catalogue
from admission.api import names
from admission.api.base import Json, find_condition
from admission.api.kueue import AdmissionCheck
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup, name_of
from admission.demand.templates import ACCELERATOR_PREFIXES
from admission.preflight.queues import CapacityCheck, Flavor, Queue, capacity_check


@dataclass(frozen=True)
class Gate:
    """A flavor of a ClusterQueue, under a check of ours."""

    queue: Queue
    flavor: str
    node_labels: dict[str, str]
    check: str
    policy: PolicySpec

    @property
    def accelerators(self) -> set[str]:
        """Those that it has quota for, and that the check manages."""
        return {
            amount.name
            for amount in self.queue.flavors[self.flavor].resources
            if amount.name.startswith(ACCELERATOR_PREFIXES)
            and amount.name in (self.policy.managed_resources or [amount.name])
            and str(amount.nominal_quota) != "0"
        }


def gates(setup: Setup) -> list[Gate]:
    known = capacity_checks(setup)
    labels = {name_of(raw): Flavor.read(raw).spec.node_labels for raw in setup.flavors or ()}
    return [
        Gate(queue, flavor, labels[flavor], name, check.policy)
        for queue in map(Queue.of, setup.queues or ())
        for name, under in queue.flavors_by_check.items()
        if (check := known.get(name)) and check.ours and check.policy and not check.broken
        for flavor in sorted(under & queue.flavors.keys() & labels.keys())
    ]


def policies_in(setup: Setup) -> dict[str, PolicySpec]:
    found = {}
    for raw in setup.policies or ():
        with suppress(ValueError):
            found[name_of(raw)] = PolicySpec.read(raw.get("spec") or {})
    return found


def catalogue_in(setup: Setup) -> Catalogue:
    return Catalogue.extended(
        each for policy in policies_in(setup).values() for each in policy.tpu_generations
    )


def capacity_checks(setup: Setup) -> dict[str, CapacityCheck | None]:
    """Every check by name. None stands for one of some other controller."""
    visible = {"CapacityPolicy": setup.policies, "ProvisioningRequestConfig": setup.configs}
    policies = {}
    for kind, objects in visible.items():
        for raw in objects or ():
            with suppress(ValueError):  # Its check is inactive, which is a finding of its own.
                policies[kind, name_of(raw)] = PolicySpec.read(raw.get("spec") or {})
    found: dict[str, CapacityCheck | None] = {}
    for raw in setup.checks or ():
        found[name_of(raw)] = None
        with suppress(ValueError):
            check = capacity_check(raw, lambda kind, name: policies.get((kind, name)))
            if (
                check
                and check.policy is None
                and visible.get(raw["spec"]["parameters"]["kind"], ()) is not None
            ):
                check = replace(check, policy=PolicySpec(), broken=True)
            found[name_of(raw)] = check
    return found


def sources_in_use(setup: Setup) -> set[SourceName]:
    ours = (check for check in capacity_checks(setup).values() if check and check.ours)
    return {check.policy.source if check.policy else SourceName.QUEUED for check in ours}


def checks(setup: Setup) -> Iterator[Finding]:
    if setup.checks is None:
        yield unseen("Checks", "list AdmissionChecks")
        return
    ours = [raw for raw in setup.checks if raw.get("spec", {}).get("controllerName") == names.CONTROLLER_NAME]
    if not ours:
        message = (
            f"No AdmissionCheck has controllerName {names.CONTROLLER_NAME}, so this is a trial: flexkeeper reports "
            "on the requests that others make, and gates no job."
        )
        fix = "None is needed. To gate jobs, create such a check, as manifests/examples/queue.yaml does."
        yield finding("Checks", Level.WARNING, message, fix)
    for raw in ours:
        yield _activity(raw, setup.namespace)


def _activity(raw: Json, namespace: str) -> Finding:
    name = name_of(raw)
    try:
        active = find_condition(AdmissionCheck.read(raw).status.conditions, "Active", None)
    except ValueError as error:
        return finding("Checks", Level.ERROR, f"{name} cannot be read: {error}.", "Correct that field.")
    if active is None:
        fix = f"See that the controller runs: kubectl -n {namespace} logs deployment/flexkeeper"
        return finding("Checks", Level.ERROR, f"{name} has not been taken up by flexkeeper.", fix)
    if active.status != "True":
        fix = f"Its queues admit nothing until that is mended. See: kubectl describe admissioncheck {name}"
        return finding("Checks", Level.ERROR, f"{name} is inactive: {active.message}", fix)
    return finding("Checks", Level.OK, f"{name} is active.")
